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
    is_multiline = may_be_multiline && accept!(s, mark^3)
    is_multiline ? accept_newline!(s) : accept!(s, mark)
    out = IOBuffer()
    while true
        write(out, take_while!(c -> c != mark && !is_control(c) && (c != '\\' || mark == '\''), s))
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

# Whether `text` is digits, with single underscores between them.
is_digits(text::AbstractString, is_digit::Function=isdigit) =
    all(group -> !isempty(group) && all(is_digit, group), eachsplit(text, '_'))

unsigned_part(text::AbstractString) = startswith(text, ('+', '-')) ? text[2:end] : text

# An integer has the first of these types that can hold it.
function narrowest(types::Tuple, digits::AbstractString, base::Int)
    for T in types
        value = Base.tryparse(T, replace(digits, '_' => ""); base)
        value === nothing || return value
    end
end

# The number that `word` spells, or `nothing`.
function number_value(word::AbstractString)
    ncodeunits(word) < 19 && word[1] != '0' && all(isdigit, word) && return Base.parse(Int64, word)
    for (prefix, base, is_digit) in (("0x", 16, isxdigit), ("0o", 8, in('0':'7')), ("0b", 2, in("01")))
        startswith(word, prefix) || continue
        return is_digits(word[3:end], is_digit) ? narrowest((UInt64, UInt128, BigInt), word[3:end], base) : nothing
    end
    size = unsigned_part(word)
    size == "nan" && return NaN
    size == "inf" && return word[1] == '-' ? -Inf : Inf
    mantissa, exponent... = split(size, ('e', 'E'); limit=2)
    whole, fraction... = split(mantissa, '.'; limit=2)
    is_digits(whole) && (whole == "0" || whole[1] != '0') && all(is_digits, fraction) &&
        all(is_digits ∘ unsigned_part, exponent) || return nothing
    isempty(exponent) && isempty(fraction) && return narrowest((Int64, Int128, BigInt), word, 10)
    return Base.tryparse(Float64, replace(word, '_' => ""))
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
take_word!(s::Scanner) = take_while!(c -> is_bare(c) || c in "+.:", s)

function read_scalar!(s::Scanner)
    start = s.position
    word = take_word!(s)
    isempty(word) && fail(s, at_end(s) ? "unexpected end of file, expected a value" : "unexpected start of value")
    (word == "true" || word == "false") && return word == "true"
    if ncodeunits(word) >= 10 && word[5] == '-' && has_shape(word[1:10], "0000-00-00")
        has_time = ncodeunits(word) == 10 && has_shape(first(SubString(s.text, s.position), 4), " 00:")
        has_time && accept!(s, ' ') && take_word!(s)
        value = moment_value(s, SubString(s.text, start, s.position - 1), start)
    else
        value = ':' in word ? time_value(word) : number_value(word)
    end
    return value === nothing ? fail(s, "failed to parse value", start) : value
end
