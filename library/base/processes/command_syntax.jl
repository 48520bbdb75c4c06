# Between the text in backticks and a list of words.

export @cmd
public shell_split, shell_escape, shell_escape_posixly

# A shell would act on these. In backticks they must be quoted, so that nobody expects the same here.
const SHELL_OPERATORS = "#{}()[]<>|&*?~;"

# Gathers words. Each is a list of pieces: text, and the expressions that are interpolated.
mutable struct WordReader
    const text::String
    # Where the text stands in a program, if it interpolates.
    const source::Union{LineNumberNode,Nothing}
    position::Int
    const words::Vector{Vector{Any}}
    const pieces::Vector{Any}
    const literal::IOBuffer
    # Quotes make a word even when nothing stands in them.
    has_literal::Bool
end

peek_char(reader::WordReader) = reader.position <= ncodeunits(reader.text) ? reader.text[reader.position] : nothing

function next_char!(reader::WordReader, missed::String)
    c = peek_char(reader)
    c === nothing && error(missed)
    reader.position = nextind(reader.text, reader.position)
    return c
end

add_char!(reader::WordReader, c::Char) = (print(reader.literal, c); reader.has_literal = true)

function end_piece!(reader::WordReader)
    reader.has_literal && push!(reader.pieces, String(take!(reader.literal)))
    reader.has_literal = false
end

function end_word!(reader::WordReader)
    end_piece!(reader)
    isempty(reader.pieces) || push!(reader.words, copy(reader.pieces))
    empty!(reader.pieces)
end

function read_interpolation!(reader::WordReader)
    c = peek_char(reader)
    c === nothing && error("\$ right before end of command")
    isspace(c) && error("space not allowed right after \$")
    (; file, line) = reader.source
    ex, offset = Core.parse(reader.text, something(file, :none), line, reader.position - 1, :atom)
    isexpr(ex, (:error, :incomplete)) && throw(ex.args[1])
    reader.position = offset + 1
    end_piece!(reader)
    push!(reader.pieces, ex)
end

# After a backslash, a line break and the indentation that follows it stand for nothing.
function skip_continuation!(reader::WordReader)
    peek_char(reader) === '\n' || return false
    reader.position += 1
    while peek_char(reader) in (' ', '\t')
        reader.position += 1
    end
    return true
end

function read_quoted!(reader::WordReader, mark::Char)
    missed = mark == '"' ? "unterminated double quote" : "unterminated single quote"
    peek_char(reader) === mark && (reader.has_literal = true)
    while (c = next_char!(reader, missed)) != mark
        if mark == '"' && c == '$' && reader.source !== nothing
            read_interpolation!(reader)
        elseif mark == '"' && c == '\\' && peek_char(reader) in ('"', '$', '\\', '\n')
            skip_continuation!(reader) || add_char!(reader, next_char!(reader, missed))
        else
            add_char!(reader, c)
        end
    end
end

function read_words(text::AbstractString, source::Union{LineNumberNode,Nothing})
    reader = WordReader(String(text), source, 1, Vector{Any}[], Any[], IOBuffer(), false)
    while peek_char(reader) !== nothing
        c = next_char!(reader, "")
        if isspace(c)
            end_word!(reader)
        elseif c == '"' || c == '\''
            read_quoted!(reader, c)
        elseif c == '\\'
            skip_continuation!(reader) || add_char!(reader, next_char!(reader, "dangling backslash"))
        elseif source !== nothing && c == '$'
            read_interpolation!(reader)
        elseif source !== nothing && c in SHELL_OPERATORS
            error("parsing command `$text`: special characters \"$SHELL_OPERATORS\" must be quoted in commands")
        else
            add_char!(reader, c)
        end
    end
    end_word!(reader)
    return reader.words
end

"The words of a command line, with quotes and backslashes read as a shell reads them."
shell_split(text::AbstractString) = String[join(pieces) for pieces in read_words(text, nothing)]

# The texts that one interpolated value stands for.
alternatives(text::AbstractString) = String[without_nul(text)]

function alternatives(command::Cmd)
    command == Cmd(command.exec) ||
        throw(ArgumentError("Non-default environment behavior is only permitted for the first interpolant."))
    return command.exec
end

function alternatives(value)
    applicable(iterate, value) && return String[without_nul(string(each)) for each in value]
    value === nothing && throw(ArgumentError("`nothing` can not be interpolated into commands (`Cmd`)"))
    return String[without_nul(string(value))]
end

# Every way to join one alternative of each piece.
function expand_word(pieces::Vector{Any})
    return foldl((heads, piece) -> String[head * tail for head in heads for tail in alternatives(piece)], pieces; init=[""])
end

# A command that stands first passes its settings on.
function build_command(words::Vector{Any}...)
    lead = !isempty(words) && length(words[1]) == 1 && words[1][1] isa Cmd ? words[1][1] : nothing
    lead === nothing || (words[1][1] = lead.exec)
    exec = String[word for pieces in words for word in expand_word(pieces)]
    return lead === nothing ? Cmd(exec) : Cmd(exec, lead.ignorestatus, lead.is_detached, lead.env, lead.dir)
end

raw"""
The command that backticks stand for. An interpolated string is one word whatever it holds, and a collection is a word
for each element.

```julia
julia> names = ["a", "b c"]; `ls -l $names`
`ls -l a 'b c'`
```
"""
macro cmd(text::String)
    esc(Expr(:call, build_command, (Expr(:ref, Any, pieces...) for pieces in read_words(text, __source__))...))
end

function quoted_word(word::AbstractString, special::AbstractString)
    is_plain(c) = !(isspace(c) || c in "\\'\"\$" || c in special)
    !isempty(word) && all(is_plain, word) && return String(word)
    '\'' in word || return "'$word'"
    return string('"', replace(word, '"' => "\\\"", '$' => "\\\$", '\\' => "\\\\"), '"')
end

"Words as one line, quoted so that `shell_split` gives them back. Those with a `special` character are quoted too."
shell_escape(words::AbstractString...; special::AbstractString="") = join((quoted_word(word, special) for word in words), ' ')
shell_escape(command::Cmd; special::AbstractString="") = shell_escape(command.exec...; special)

function posix_word(word::AbstractString)
    is_plain(c) = isascii(c) && (isletter(c) || isdigit(c) || c in "_/+-.")
    return !isempty(word) && all(is_plain, word) ? String(word) : string('\'', replace(word, '\'' => "'\\''"), '\'')
end

"Words as one line that a POSIX shell reads as just those words."
shell_escape_posixly(words::AbstractString...) = join((posix_word(word) for word in words), ' ')
shell_escape_posixly(command::Cmd) = shell_escape_posixly(command.exec...)
