# Formats, and printing with them.

export DateFormat, @dateformat_str, format, ISODateTimeFormat, ISODateFormat, ISOTimeFormat, RFC1123Format

const CODES = "yYmuUeEdHIMSsp"
const LITERAL = '\0'

# A run of one code letter, or of literal text.
struct Directive
    code::Char
    text::String
end

"""
How a date or time is written, as in `DateFormat("yyyy-mm-dd HH:MM")`. The codes are `y` or `Y` (year), `m`, `u` or `U`
(month), `d` (day), `e` or `E` (weekday), `H` or `I` with `p` (hour), `M`, `S` and `s` (fraction of a second).
A backslash makes the next letter literal.
"""
struct DateFormat
    pattern::String
    directives::Vector{Directive}
    locale::DateLocale
end

function DateFormat(pattern::AbstractString, locale::Union{DateLocale,AbstractString}=ENGLISH)
    directives = Directive[]
    escaped = false
    for c in pattern
        if c == '\\' && !escaped
            escaped = true
            continue
        end
        code = !escaped && c in CODES ? c : LITERAL
        earlier = !isempty(directives) && directives[end].code == code ? pop!(directives).text : ""
        push!(directives, Directive(code, earlier * c))
        escaped = false
    end
    return DateFormat(pattern, directives, to_locale(locale))
end

"A `DateFormat` that is built once, when the code is read."
macro dateformat_str(pattern)
    DateFormat(pattern)
end

show(io::IO, layout::DateFormat) = print(io, "dateformat\"", layout.pattern, '"')
Base.broadcastable(layout::DateFormat) = Ref(layout)

"The format of `2020-01-31T12:30:00.5`."
const ISODateTimeFormat = DateFormat("yyyy-mm-dd\\THH:MM:SS.s")

"The format of `2020-01-31`."
const ISODateFormat = DateFormat("yyyy-mm-dd")

"The format of `12:30:00.5`."
const ISOTimeFormat = DateFormat("HH:MM:SS.s")

"The format of `Fri, 31 Jan 2020 12:30:00`."
const RFC1123Format = DateFormat("e, dd u yyyy HH:MM:SS")

default_format(::Type{DateTime}) = ISODateTimeFormat
default_format(::Type{Date}) = ISODateFormat
default_format(::Type{Time}) = ISOTimeFormat

clock_of(moment::TimeType) = Time(moment)
clock_of(::Date) = Time(0)

function written(moment::TimeType, directive::Directive, locale::DateLocale)
    code, pad = directive.code, ncodeunits(directive.text)
    code == LITERAL && return directive.text
    code == 'y' && return string(rem(year(moment), 10^min(pad, 18)); pad)
    code == 'Y' && return string(year(moment); pad)
    code == 'm' && return string(month(moment); pad)
    code == 'd' && return string(day(moment); pad)
    code == 'u' && return monthabbr(month(moment), locale)
    code == 'U' && return monthname(month(moment), locale)
    code == 'e' && return dayabbr(dayofweek(moment), locale)
    code == 'E' && return dayname(dayofweek(moment), locale)
    clock = clock_of(moment)
    code == 'H' && return string(hour(clock); pad)
    code == 'I' && return string(mod1(hour(clock), 12); pad)
    code == 'p' && return hour(clock) < 12 ? "AM" : "PM"
    code == 'M' && return string(minute(clock); pad)
    code == 'S' && return string(second(clock); pad)
    return rpad(rstrip(string(millisecond(clock); pad=3), '0'), pad, '0')
end

"A date or time as text, in a `DateFormat` or by the pattern of one."
function format(io::IO, moment::TimeType, layout::DateFormat)
    for directive in layout.directives
        print(io, written(moment, directive, layout.locale))
    end
end

format(moment::TimeType, layout::DateFormat) = sprint(format, moment, layout)
format(moment::TimeType, pattern::AbstractString; locale=ENGLISH) = format(moment, DateFormat(pattern, locale))

function print(io::IO, date::Date)
    y, m, d = yearmonthday(date)
    print(io, string(y; pad=4), m < 10 ? "-0" : "-", m, d < 10 ? "-0" : "-", d)
end

function print_seconds(io::IO, time::Time)
    h, mi, s = hour(time), minute(time), second(time)
    print(io, h < 10 ? "0" : "", h, mi < 10 ? ":0" : ":", mi, s < 10 ? ":0" : ":", s)
end

function print(io::IO, time::Time)
    print_seconds(io, time)
    fraction = value(time) % scale(Second)
    fraction == 0 || print(io, '.', rstrip(string(fraction; pad=9), '0'))
    return nothing
end

function print(io::IO, moment::DateTime)
    print(io, Date(moment), 'T')
    print_seconds(io, Time(moment))
    millisecond(moment) == 0 || print(io, '.', string(millisecond(moment); pad=3))
    return nothing
end

show(io::IO, ::MIME"text/plain", moment::Union{Dated,Time}) = print(io, moment)
show(io::IO, date::Dated) = print(io, typeof(date), "(\"", date, "\")")
Base.is_evident(::Union{Type{Date},Type{DateTime}}) = true

function show(io::IO, time::Time)
    get(io, :compact, false) && return print(io, time)
    parts = [value(P(time)) for P in units(Time)]
    print(io, Time, '(', join(parts[1:something(findlast(!iszero, parts), 1)], ", "), ')')
end
