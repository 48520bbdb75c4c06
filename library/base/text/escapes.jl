# Characters and strings as they are written in source code.

export escape_string, unescape_string

const ESCAPE_LETTERS = "abtnvfr"

print_hex_escape(io::IO, letter::Char, code::Integer, digits::Int) =
    print(io, '\\', letter, string(code; base=16, pad=digits))

# `next` is the character that follows, which must not be read as part of the escape.
function print_escaped(io::IO, c::Char, next::Char, only_ascii::Bool, full_hex::Bool)
    if c == '\\'
        print(io, "\\\\")
    elseif isprint(c) && (isascii(c) || !only_ascii)
        print(io, c)
    elseif c == '\0'
        print(io, '0' <= next <= '7' ? "\\x00" : "\\0")
    elseif c == '\e'
        print(io, "\\e")
    elseif '\a' <= c <= '\r'
        print(io, '\\', ESCAPE_LETTERS[c-'\a'+1])
    elseif isascii(c) || !has_codepoint(c)
        foreach(byte -> print_hex_escape(io, 'x', byte, 2), codeunits(string(c)))
    else
        is_short = codepoint(c) <= 0xffff
        digits = full_hex || isxdigit(next) ? (is_short ? 4 : 8) : 2
        print_hex_escape(io, is_short ? 'u' : 'U', codepoint(c), digits)
    end
end

"""
A string with escapes for backslashes and what does not print. Characters in `extra` get a backslash too, and those in
`keep` are left alone.
"""
escape_string(s::AbstractString, extra=('"',); options...) = sprint(io -> escape_string(io, s, extra; options...))
function escape_string(io::IO, s::AbstractString, extra=(); keep=(), ascii::Bool=false, fullhex::Bool=false)
    step = iterate(s)
    while step !== nothing
        c = Char(step[1])
        step = iterate(s, step[2])
        if c in extra
            print(io, '\\', c)
        elseif c in keep
            print(io, c)
        else
            print_escaped(io, c, step === nothing ? ' ' : Char(step[1]), ascii, fullhex)
        end
    end
end

# Reads up to `limit` digits from `i`, and gives their value and the index after them.
function scan_digits(s::AbstractString, i::Int, base::Int, limit::Int)
    value = 0
    for _ in 1:limit
        (i <= ncodeunits(s) && (digit = hex_digit_value(Char(s[i]))) < base) || break
        value, i = value * base + digit, nextind(s, i)
    end
    return value, i
end

# Writes what the escape stands for whose letter is at `i`, and gives the index after it.
function write_unescaped(io::IO, s::AbstractString, i::Int)
    c, after = s[i], nextind(s, i)
    if c in ('x', 'u', 'U')
        code, stop = scan_digits(s, after, 16, c == 'x' ? 2 : c == 'u' ? 4 : 8)
        kind = c == 'x' ? "hex (\\x)" : "unicode (\\$c)"
        (stop == after || code > 0x10ffff) && throw(ArgumentError("invalid $kind escape sequence"))
        write(io, c == 'x' ? UInt8(code) : Char(code))
        return stop
    elseif '0' <= c <= '7'
        code, stop = scan_digits(s, i, 8, 3)
        code > 255 && throw(ArgumentError("octal escape sequence out of range"))
        write(io, UInt8(code))
        return stop
    end
    k = findfirst(c, ESCAPE_LETTERS)
    k === nothing && !(c in "e\\\"") && throw(ArgumentError("invalid escape sequence \\$c"))
    print(io, k !== nothing ? '\a' + (k - 1) : c == 'e' ? '\e' : c)
    return after
end

"The text that a string of escapes stands for. A backslash before a character of `keep` stays."
unescape_string(s::AbstractString, keep=()) = sprint(unescape_string, s, keep)
function unescape_string(io::IO, s::AbstractString, keep=())
    i = 1
    while i <= ncodeunits(s)
        c, i = s[i], nextind(s, i)
        if c != '\\' || i > ncodeunits(s)
            print(io, c)
        elseif s[i] in keep
            print(io, c, s[i])
            i = nextind(s, i)
        else
            i = write_unescaped(io, s, i)
        end
    end
end

# As a string macro reads it: backslashes are doubled only where they would escape the delimiter.
"Escapes text so that it reads back unchanged within a `raw` string."
escape_raw_string(s::AbstractString, delimiter::Char='"') = sprint(escape_raw_string, s, delimiter)
function escape_raw_string(io::IO, s::AbstractString, delimiter::Char='"')
    backslashes = 0
    for c in s
        c == delimiter && print(io, '\\'^(backslashes + 1))
        print(io, c)
        backslashes = c == '\\' ? backslashes + 1 : 0
    end
    print(io, '\\'^backslashes)
end

is_plain_byte(byte::UInt8) = 0x20 <= byte <= 0x7e && byte != 0x22 && byte != 0x24 && byte != 0x5c

function is_plain_text(s::ByteString)
    for i in 1:ncodeunits(s)
        is_plain_byte(codeunit(s, i)) || return false
    end
    return true
end

function show(io::IO, s::AbstractString)
    print(io, '"')
    s isa ByteString && is_plain_text(s) ? print(io, s) : escape_string(io, s, ('"', '$'))
    print(io, '"')
end

function show(io::IO, c::AbstractChar)
    print(io, '\'')
    c == '\'' ? print(io, "\\'") : print_escaped(io, Char(c), ' ', false, false)
    print(io, '\'')
end

function show(io::IO, ::MIME"text/plain", c::AbstractChar)
    show(io, c)
    get(io, :compact, false)::Bool && return
    if ismalformed(c)
        print(io, ": Malformed UTF-8")
    else
        code = decode_bits(Char(c))
        print(io, ": ", isoverlong(c) ? "[overlong] " : "", code < 0x80 ? "ASCII/" : "")
        print(io, "Unicode U+", uppercase(string(code; base=16, pad=4)))
    end
    print(io, " (category ", CATEGORIES[category_code(ismalformed(c) ? c : decode_bits(Char(c)))+1], ')')
end

# A long string loses its middle when the display is limited.
function show(io::IO, ::MIME"text/plain", s::AbstractString; limit::Union{Int,Nothing}=nothing)
    if limit === nothing
        get(io, :limit, false)::Bool || return show(io, s)
        limit = max(20, displaysize(io)[2]) * (get(io, :typeinfo, nothing) === nothing ? 7 : 1)
    end
    gap(n::Int) = " ⋯ $n $(codeunit(s) === UInt8 ? "byte" : "code unit")s ⋯ "
    room = max(0, limit - 4 - length(gap(ncodeunits(s))))
    (ncodeunits(s) <= limit - 2 || length(s) <= limit - 2) && return show(io, s)
    head, tail = first(s, cld(room, 2)), last(s, room ÷ 2)
    hidden = ncodeunits(s) - ncodeunits(head) - ncodeunits(tail)
    hidden <= length(gap(hidden)) + 2 && return show(io, s)
    show(io, head)
    printstyled(io, gap(hidden); color=:light_yellow, bold=true)
    show(io, tail)
end
