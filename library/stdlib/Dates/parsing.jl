# Reading dates and times. The text may stop after any directive; the parts after it keep their defaults.

mutable struct Reading
    const text::String
    position::Int
    year::Int64
    month::Int64
    day::Int64
    hour::Int64
    minute::Int64
    second::Int64
    nanoseconds::Int64
    half::AMPM
end

# The number that `least` to `most` digits spell, or -1.
function read_digits!(reading::Reading, least::Int, most::Int)
    number = count = 0
    while count < most && reading.position <= ncodeunits(reading.text)
        digit = codeunit(reading.text, reading.position) - UInt8('0')
        digit < 10 || break
        number = 10number + digit
        count += 1
        reading.position += 1
    end
    return count >= least ? number : -1
end

function read_literal!(reading::Reading, literal::String)
    before = reading.position - 1
    before + ncodeunits(literal) <= ncodeunits(reading.text) || return false
    for i in 1:ncodeunits(literal)
        codeunit(reading.text, before + i) == codeunit(literal, i) || return false
    end
    reading.position += ncodeunits(literal)
    return true
end

# The number of the longest of `names` that comes next, in any case, or -1.
function read_name!(reading::Reading, names::Vector{String})
    rest = SubString(reading.text, reading.position)
    found, size = -1, 0
    for (number, name) in enumerate(names)
        word = first(rest, length(name))
        ncodeunits(word) > size && lowercase(word) == lowercase(name) && ((found, size) = (number, ncodeunits(word)))
    end
    reading.position += size
    return found
end

@noinline function read_word!(reading::Reading, code::Char, locale::DateLocale)
    names = code == 'u' ? locale.months_abbr : code == 'U' ? locale.months :
            code == 'e' ? locale.days_of_week_abbr : code == 'E' ? locale.days_of_week : ["AM", "PM"]
    found = read_name!(reading, names)
    code in ('u', 'U') && (reading.month = found)
    code == 'p' && (reading.half = found == 1 ? AM : PM)
    return found > 0
end

# A number that another follows directly has as many digits as its directive has letters.
function read_directive!(reading::Reading, directive::Directive, is_packed::Bool, locale::DateLocale)
    code = directive.code
    code == LITERAL && return read_literal!(reading, directive.text)
    code in ('u', 'U', 'e', 'E', 'p') && return read_word!(reading, code, locale)
    is_year = code == 'y' || code == 'Y'
    is_negative = is_year && !read_literal!(reading, "+") && read_literal!(reading, "-")
    start, width = reading.position, ncodeunits(directive.text)
    number = is_packed ? read_digits!(reading, width, width) : read_digits!(reading, 1, code == 's' ? 9 : 18)
    is_year && (reading.year = is_negative ? -number : number)
    code == 'm' && (reading.month = number)
    code == 'd' && (reading.day = number)
    (code == 'H' || code == 'I') && (reading.hour = number)
    code == 'M' && (reading.minute = number)
    code == 'S' && (reading.second = number)
    code == 's' && (reading.nanoseconds = number * 10^max(0, 9 - (reading.position - start)))
    return number >= 0
end

parts(::Type{Date}, r::Reading) = (r.year, r.month, r.day)
parts(::Type{DateTime}, r::Reading) =
    (r.year, r.month, r.day, r.hour, r.minute, r.second, r.nanoseconds ÷ 1_000_000, r.half)
parts(::Type{Time}, r::Reading) =
    (r.hour, r.minute, r.second, r.nanoseconds ÷ 1_000_000, r.nanoseconds ÷ 1000 % 1000, r.nanoseconds % 1000, r.half)

# The `T` that `text` spells, or the exception that says why it spells none.
function read_moment(::Type{T}, text::String, layout::DateFormat) where {T<:TimeType}
    isempty(text) &&
        return ArgumentError("Cannot parse an empty string as a " * (T === DateTime ? "DateTime" : "Date or Time"))
    reading = Reading(text, 1, 1, 1, 1, 0, 0, 0, 0, TWENTYFOURHOUR)
    directives = layout.directives
    for (i, directive) in enumerate(directives)
        start = reading.position
        start > ncodeunits(text) && break
        read_directive!(reading, directive, i < length(directives) && directives[i+1].code != LITERAL, layout.locale) &&
            continue
        kind = directive.code == LITERAL ? "Delim" : "DatePart"
        return ArgumentError("Unable to parse date time. Expected directive $kind($(directive.text)) at char $start")
    end
    reading.position <= ncodeunits(text) &&
        return ArgumentError("Found extra characters at the end of date time string")
    T === DateTime && reading.nanoseconds % 1_000_000 != 0 &&
        return ArgumentError("A DateTime holds no part of a millisecond")
    fault = validargs(T, parts(T, reading)...)
    return fault === nothing ? T(parts(T, reading)...) : fault
end

function Base.parse(::Type{T}, text::AbstractString, layout::DateFormat=default_format(T)) where {T<:TimeType}
    moment = read_moment(T, String(text), layout)
    return moment isa T ? moment : throw(moment)
end

function Base.tryparse(::Type{T}, text::AbstractString, layout::DateFormat=default_format(T)) where {T<:TimeType}
    moment = read_moment(T, String(text), layout)
    return moment isa T ? moment : nothing
end

for T in (:Date, :DateTime, :Time)
    @eval $T(text::AbstractString, layout::DateFormat=default_format($T)) = parse($T, text, layout)
    @eval $T(text::AbstractString, pattern::AbstractString; locale=ENGLISH) =
        parse($T, text, DateFormat(pattern, locale))
end
