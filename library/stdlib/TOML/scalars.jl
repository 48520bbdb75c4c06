# Strings, numbers, dates and times.

const ESCAPES = ('b' => '\b', 't' => '\t', 'n' => '\n', 'f' => '\f', 'r' => '\r', '"' => '"', '\\' => '\\')

function read_escape!(s::Scanner, out::IOBuffer, is_multiline::Bool)
    start = s.position - 1
    for (letter, meaning) in ESCAPES
        accept!(s, letter) && return write(out, meaning)
    end
    size = accept!(s, 'u') ? 4 : accept!(s, 'U') ? 8 : 0
    if size > 0
        stop = s.position + size
        digits = take_while!(c -> s.position < stop && isxdigit(c), s)
        code = ncodeunits(digits) == size ? Base.parse(UInt32, digits; base=16) : typemax(UInt32)
        return isvalid(Char, code) ? write(out, Char(code)) : fail(s, "invalid unicode scalar", start)
    end
    skip_spaces!(s)
    is_multiline && accept_newline!(s) || fail(s, "invalid escape character", start)
    take_while!(in(" \t\r\n"), s)
    return 0
end

function read_string!(s::Scanner, may_be_multiline::Bool)
    mark = upcoming(s)
    is_multiline = may_be_multiline && accept!(s, mark == '"' ? "\"\"\"" : "'''")
    is_multiline ? accept_newline!(s) : accept!(s, mark)
    is_plain(c::Char) = c != mark && !is_control(c) && (c != '\\' || mark == '\'')
    opening = take_while!(is_plain, s)
    !is_multiline && accept!(s, mark) && return String(opening)
    out = IOBuffer()
    write(out, opening)
    while true
        write(out, take_while!(is_plain, s))
        if !is_multiline && accept!(s, mark)
            break
        elseif upcoming(s) == mark
            # Up to two quotes may stand just before the closing three.
            count = ncodeunits(take_while!(==(mark), s))
            count > 5 && fail(s, "too many quotes in a row")
            write(out, mark^(count % 3))
            count >= 3 && break
        elseif accept!(s, '\\')
            read_escape!(s, out, is_multiline)
        elseif is_multiline && accept_newline!(s)
            write(out, '\n')
        else
            fail(s, at_end(s) ? "string literal ended unexpectedly" :
                    upcoming(s) in "\r\n" ? "newline character in single quoted string" : "control character in string")
        end
    end
    return String(take!(out))
end

# Reads digits with single underscores between them, and tells whether there were any.
function accept_digits!(s::Scanner, is_digit::Function=isdigit)
    while is_digit(upcoming(s))
        while is_digit(upcoming(s))
            s.position += 1
        end
        accept!(s, '_') || return true
    end
    return false
end

accept_sign!(s::Scanner) = accept!(s, '+') || accept!(s, '-')

function digits_since(s::Scanner, start::Int)
    text = SubString(s.text, start, s.position - 1)
    return '_' in text ? SubString(replace(text, '_' => "")) : text
end

# An integer has the first of `T`, `Wide` and `BigInt` that can hold it.
function integer_value(::Type{T}, ::Type{Wide}, digits::SubString{String}, base::Int) where {T,Wide}
    return @something Base.tryparse(T, digits; base) Base.tryparse(Wide, digits; base) Base.parse(BigInt, digits; base)
end

function read_unsigned!(s::Scanner, base::Int, is_digit::Function)
    start = s.position
    return accept_digits!(s, is_digit) ? integer_value(UInt64, UInt128, digits_since(s, start), base) : nothing
end

# The number that comes next, or `nothing`.
function read_number!(s::Scanner)
    start = s.position
    accept!(s, "0x") && return read_unsigned!(s, 16, isxdigit)
    accept!(s, "0o") && return read_unsigned!(s, 8, in('0':'7'))
    accept!(s, "0b") && return read_unsigned!(s, 2, in('0':'1'))
    accept_sign!(s)
    accept!(s, "nan") && return NaN
    accept!(s, "inf") && return s.text[start] == '-' ? -Inf : Inf
    accept!(s, '0') || accept_digits!(s) || return nothing
    whole_end = s.position
    accept!(s, '.') && !accept_digits!(s) && return nothing
    (accept!(s, 'e') || accept!(s, 'E')) && (accept_sign!(s); !accept_digits!(s)) && return nothing
    digits = digits_since(s, start)
    return s.position == whole_end ? integer_value(Int64, Int128, digits, 10) : Base.tryparse(Float64, digits)
end

# Whether `text` has a digit for each `0` of `shape`, and its other characters.
has_shape(text::AbstractString, shape::String) = map(c -> isdigit(c) ? '0' : c, text) == shape

# Julia's times keep milliseconds, and TOML asks that further digits be dropped.
function time_value(word::AbstractString)
    clock, fraction... = split(word, '.'; limit=2)
    has_shape(clock, "00:00:00") && all(digits -> !isempty(digits) && all(isdigit, digits), fraction) || return nothing
    return Base.tryparse(Time, first(word, 12))
end

function moment_value(s::Scanner, word::AbstractString, start::Int)
    date = Base.tryparse(Date, word[1:10])
    (date === nothing || ncodeunits(word) == 10) && return date
    offset = findnext(in("+-"), word, 11)
    offset === nothing || fail(s, "offset date-time is not supported", start + offset - 1)
    time = word[11] in "Tt " ? time_value(word[12:end-(word[end] in "Zz")]) : nothing
    return time === nothing ? nothing : DateTime(date, time)
end

is_bare(c::Char) = 'a' <= c <= 'z' || 'A' <= c <= 'Z' || isdigit(c) || c == '_' || c == '-'
take_word!(s::Scanner) = take_while!(c -> is_bare(c) || c in ('+', '.', ':'), s)

function read_scalar!(s::Scanner)
    start = s.position
    word = take_word!(s)
    isempty(word) && fail(s, at_end(s) ? "unexpected end of file, expected a value" : "unexpected start of value")
    (word == "true" || word == "false") && return word == "true"
    if ncodeunits(word) >= 10 && word[5] == '-' && has_shape(word[1:10], "0000-00-00")
        has_time = ncodeunits(word) == 10 && has_shape(first(SubString(s.text, s.position), 4), " 00:")
        has_time && accept!(s, ' ') && take_word!(s)
        value = moment_value(s, SubString(s.text, start, s.position - 1), start)
    elseif ':' in word
        value = time_value(word)
    else
        stop, s.position = s.position, start
        number = read_number!(s)
        value = s.position == stop ? number : nothing
    end
    return value === nothing ? fail(s, "failed to parse value", start) : value
end
