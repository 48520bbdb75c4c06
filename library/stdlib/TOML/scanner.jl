# A position in TOML text, and its faults.

"A fault in TOML text, at `line` and `column`."
struct ParserError <: Exception
    message::String
    filepath::Union{String,Nothing}
    line::Int
    column::Int
    line_text::String
end

Base.showerror(io::IO, e::ParserError) =
    Base.print(io, "TOML Parser error:\n", something(e.filepath, "none"), ':', e.line, ':', e.column, " error: ",
               e.message,
               "\n  ", e.line_text, "\n  ", " "^textwidth(first(e.line_text, e.column - 1)), '^')

mutable struct Scanner
    const text::String
    const filepath::Union{String,Nothing}
    position::Int
    depth::Int
end

Scanner(text::String, filepath::Union{String,Nothing}) = Scanner(text, filepath, startswith(text, '\ufeff') ? 4 : 1, 0)

@noinline function fail(s::Scanner, message::String, at::Int=s.position)
    lines = split(SubString(s.text, 1, prevind(s.text, at)), '\n')
    line_text = readline(IOBuffer(SubString(s.text, at - ncodeunits(lines[end]))))
    throw(ParserError(message, s.filepath, length(lines), length(lines[end]) + 1, line_text))
end

at_end(s::Scanner) = s.position > ncodeunits(s.text)

# Syntax is all ASCII, so the scanner looks at bytes.
upcoming(s::Scanner) = at_end(s) ? '\0' : Char(codeunit(s.text, s.position))

function accept!(s::Scanner, c::Char)
    found = upcoming(s) == c
    s.position += found
    return found
end

function accept!(s::Scanner, word::String)
    found = upcoming(s) == word[1] && startswith(SubString(s.text, s.position), word)
    found && (s.position += ncodeunits(word))
    return found
end

function take_while!(wanted::Function, s::Scanner)
    start = s.position
    while !at_end(s) && wanted(upcoming(s))
        s.position += 1
    end
    return SubString(s.text, start, prevind(s.text, s.position))
end

is_control(c::Char) = c < ' ' && c != '\t' || c == '\x7f'
accept_newline!(s::Scanner) = accept!(s, '\n') || accept!(s, "\r\n")

function skip_spaces!(s::Scanner)
    while accept!(s, ' ') || accept!(s, '\t')
    end
end

function skip_comment!(s::Scanner)
    skip_spaces!(s)
    accept!(s, '#') && take_while!(!is_control, s)
    return nothing
end

function skip_blank_lines!(s::Scanner)
    skip_comment!(s)
    while accept_newline!(s)
        skip_comment!(s)
    end
end
