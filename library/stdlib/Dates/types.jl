# Dates and times, and their constructors.

export TimeType, Date, DateTime, Time, TimeZone, UTC

"A date, a time of day, or both."
abstract type TimeType <: AbstractTime end
abstract type AbstractDateTime <: TimeType end
abstract type Instant <: AbstractTime end

"The supertype of time zones."
abstract type TimeZone end

"Coordinated Universal Time, as in `now(UTC)`."
struct UTC <: TimeZone end

Base.broadcastable(zone::TimeZone) = Ref(zone)

struct UTInstant{P<:Period} <: Instant
    periods::P
end

UTD(days) = UTInstant(Day(days))
UTM(milliseconds) = UTInstant(Millisecond(milliseconds))

const MILLISECONDS_IN_DAY = 86_400_000

"A day, from a year, month and day, from periods, or from text and a format."
struct Date <: TimeType
    instant::UTInstant{Day}
    Date(instant::UTInstant{Day}) = new(instant)
end

"A day and a time to the millisecond, from its parts in order, from periods, or from text and a format."
struct DateTime <: AbstractDateTime
    instant::UTInstant{Millisecond}
    DateTime(instant::UTInstant{Millisecond}) = new(instant)
end

"A time of day to the nanosecond, from its parts in order, from periods, or from text and a format."
struct Time <: TimeType
    instant::Nanosecond
    Time(instant::Nanosecond) = new(Nanosecond(mod(value(instant), scale(Day))))
end

value(moment::Union{Date,DateTime}) = value(moment.instant.periods)
value(time::Time) = value(time.instant)

# Which half of the day an hour on a 12-hour clock is in.
struct AMPM
    name::Symbol
end

const AM, PM, TWENTYFOURHOUR = AMPM(:AM), AMPM(:PM), AMPM(:TWENTYFOURHOUR)
show(io::IO, half::AMPM) = print(io, half.name)

@noinline out_of_range(part::String, count::Int64, low::Int64, high::Int64) =
    ArgumentError("$part: $count out of range ($low:$high)")

# Each `…_fault` gives the exception for parts that are out of range, or `nothing`.
range_fault(part::String, count::Int64, low::Int64, high::Int64) =
    low <= count <= high ? nothing : out_of_range(part, count, low, high)

date_fault(y::Int64, m::Int64, d::Int64) =
    1 <= m <= 12 ? range_fault("Day", d, 1, daysinmonth(y, m)) : out_of_range("Month", m, 1, 12)

function clock_fault(h::Int64, mi::Int64, s::Int64, ms::Int64, half::AMPM)
    low, high = half === TWENTYFOURHOUR ? (0, 23) : (1, 12)
    low <= h <= high || return out_of_range("Hour", h, low, high)
    0 <= mi <= 59 || return out_of_range("Minute", mi, 0, 59)
    0 <= s <= 59 || return out_of_range("Second", s, 0, 59)
    return range_fault("Millisecond", ms, 0, 999)
end

validargs(::Type{Date}, y::Int64, m::Int64, d::Int64) = date_fault(y, m, d)

function validargs(::Type{DateTime}, y::Int64, m::Int64, d::Int64, h::Int64, mi::Int64, s::Int64, ms::Int64,
                   half::AMPM=TWENTYFOURHOUR)
    fault = date_fault(y, m, d)
    is_midnight = h == 24 && mi == s == ms == 0 && half === TWENTYFOURHOUR
    return fault !== nothing || is_midnight ? fault : clock_fault(h, mi, s, ms, half)
end

function validargs(::Type{Time}, h::Int64, mi::Int64, s::Int64, ms::Int64, us::Int64, ns::Int64,
                   half::AMPM=TWENTYFOURHOUR)
    0 <= us <= 999 || return out_of_range("Microsecond", us, 0, 999)
    0 <= ns <= 999 || return out_of_range("Nanosecond", ns, 0, 999)
    return clock_fault(h, mi, s, ms, half)
end

refuse(::Nothing) = nothing
refuse(fault::ArgumentError) = throw(fault)

function clock_milliseconds(h::Int64, mi::Int64, s::Int64, ms::Int64, half::AMPM)
    hours = half === TWENTYFOURHOUR ? h : h % 12 + (half === PM ? 12 : 0)
    return ((60hours + mi) * 60 + s) * 1000 + ms
end

function Date(y::Int64, m::Int64=1, d::Int64=1)
    refuse(date_fault(y, m, d))
    return Date(UTD(totaldays(y, m, d)))
end

function DateTime(y::Int64, m::Int64=1, d::Int64=1, h::Int64=0, mi::Int64=0, s::Int64=0, ms::Int64=0,
                  half::AMPM=TWENTYFOURHOUR)
    refuse(validargs(DateTime, y, m, d, h, mi, s, ms, half))
    return DateTime(UTM(totaldays(y, m, d) * MILLISECONDS_IN_DAY + clock_milliseconds(h, mi, s, ms, half)))
end

function Time(h::Int64, mi::Int64=0, s::Int64=0, ms::Int64=0, us::Int64=0, ns::Int64=0, half::AMPM=TWENTYFOURHOUR)
    refuse(validargs(Time, h, mi, s, ms, us, ns, half))
    return Time(Nanosecond((clock_milliseconds(h, mi, s, ms, half) * 1000 + us) * 1000 + ns))
end

Date(y, m=1, d=1) = Date(Int64(y), Int64(m), Int64(d))
DateTime(y, m=1, d=1, h=0, mi=0, s=0, ms=0, half::AMPM=TWENTYFOURHOUR) =
    DateTime(map(Int64, (y, m, d, h, mi, s, ms))..., half)
Time(h, mi=0, s=0, ms=0, us=0, ns=0, half::AMPM=TWENTYFOURHOUR) = Time(map(Int64, (h, mi, s, ms, us, ns))..., half)

units(::Type{Date}) = (Year, Month, Day)
units(::Type{DateTime}) = (Year, Month, Day, Hour, Minute, Second, Millisecond)
units(::Type{Time}) = (Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)

function from_periods(::Type{T}, parts::Tuple) where {T<:TimeType}
    all(part -> typeof(part) in units(T), parts) || throw(MethodError(T, parts))
    counts = map(units(T)) do P
        position = findlast(part -> part isa P, parts)
        value(position === nothing ? default(P) : parts[position])
    end
    return T(counts...)
end

# A method for each count of periods keeps these more specific than the constructors above, which take anything.
for T in (Date, DateTime, Time), count in 1:length(units(T))
    parts = [Symbol(:part, i) for i in 1:count]
    @eval (::Type{$T})($((:($part::Period) for part in parts)...)) = from_periods($T, ($(parts...),))
end

function DateTime(date::Date, time::Time)
    milliseconds, rest = divrem(value(time), scale(Millisecond))
    rest == 0 || throw(InexactError(:DateTime, DateTime, time))
    return DateTime(UTM(value(date) * MILLISECONDS_IN_DAY + milliseconds))
end

Date(moment::TimeType) = convert(Date, moment)
DateTime(moment::TimeType) = convert(DateTime, moment)
Time(moment::TimeType) = convert(Time, moment)

convert(::Type{DateTime}, date::Date) = DateTime(UTM(value(date) * MILLISECONDS_IN_DAY))
convert(::Type{Date}, moment::DateTime) = Date(UTD(days(moment)))
convert(::Type{Time}, moment::DateTime) = Time(Nanosecond(mod(value(moment), MILLISECONDS_IN_DAY) * scale(Millisecond)))
convert(::Type{Date}, count::Day) = Date(UTInstant(count))
convert(::Type{DateTime}, count::Millisecond) = DateTime(UTInstant(count))
convert(::Type{Day}, date::Date) = Day(value(date))
convert(::Type{Millisecond}, moment::DateTime) = Millisecond(value(moment))
Base.promote_rule(::Type{Date}, ::Type{DateTime}) = DateTime

for (T, U) in ((Date, Date), (DateTime, DateTime), (Time, Time), (Date, DateTime), (DateTime, Date)),
    compare in (:(==), :isless)
    Common = T === U ? T : DateTime
    @eval $compare(a::$T, b::$U) = $compare(value(convert($Common, a)), value(convert($Common, b)))
end

hash(moment::Union{Date,DateTime}, h::UInt) = hash(value(DateTime(moment)), h + 0x3c6ef372)
hash(time::Time, h::UInt) = hash(value(time), h + 0x1f83d9ab)

Base.min(x::AbstractTime) = x
Base.max(x::AbstractTime) = x
Base.minmax(x::AbstractTime) = (x, x)
Base.eps(::Type{T}) where {T<:TimeType} = last(units(T))(1)
Base.eps(moment::TimeType) = eps(typeof(moment))
zero(T::Union{TimeType,Type{<:TimeType}}) = zero(eps(T))
Base.typemax(::Union{Date,Type{Date}}) = Date(252522163911149, 12, 31)
Base.typemin(::Union{Date,Type{Date}}) = Date(-252522163911150, 1, 1)
Base.typemax(::Union{DateTime,Type{DateTime}}) = DateTime(146138512, 12, 31, 23, 59, 59)
Base.typemin(::Union{DateTime,Type{DateTime}}) = DateTime(-146138511)
Base.typemax(::Union{Time,Type{Time}}) = Time(Nanosecond(-1))
Base.typemin(::Union{Time,Type{Time}}) = Time(0)
