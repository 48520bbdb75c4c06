# Rounding to multiples of a period, which count from the start of year 0 (weeks, from its first Monday).

const DATEEPOCH = totaldays(0, 1, 1)
const WEEKEPOCH = totaldays(0, 1, 3)
const DATETIMEEPOCH = DATEEPOCH * MILLISECONDS_IN_DAY

epochdays2date(count::Integer) = Date(UTD(DATEEPOCH + count))
epochms2datetime(count::Integer) = DateTime(UTM(DATETIMEEPOCH + count))
date2epochdays(date::Date) = value(date) - DATEEPOCH
datetime2epochms(moment::DateTime) = value(moment) - DATETIMEEPOCH

# The greatest multiple of `precision` in `count`, where each unit of `precision` is `size` of what is counted.
function multiple_below(count::Integer, precision::Period, size::Integer)
    value(precision) < 1 && throw(DomainError(precision))
    return count - mod(count, value(precision) * size)
end

function floor(date::Date, precision::OtherPeriod)
    y, m = yearmonth(date)
    years, months = fldmod(multiple_below(12y + m - 1, precision, scale(typeof(precision))), 12)
    return Date(years, months + 1)
end

floor(date::Date, precision::Week) = Date(UTD(WEEKEPOCH + multiple_below(value(date) - WEEKEPOCH, precision, 7)))
floor(date::Date, precision::Day) = epochdays2date(multiple_below(date2epochdays(date), precision, 1))
floor(moment::DateTime, precision::DatePeriod) = DateTime(floor(Date(moment), precision))
floor(moment::DateTime, precision::TimePeriod) =
    epochms2datetime(multiple_below(datetime2epochms(moment), precision, toms(oneunit(precision))))
floor(time::Time, precision::TimePeriod) =
    Time(Nanosecond(multiple_below(value(time), precision, scale(typeof(precision)))))
floor(period::FixedPeriod, precision::P) where {P<:FixedPeriod} =
    P(multiple_below(scaled(period), precision, scale(P)) ÷ scale(P))

const Roundable = Union{TimeType,FixedPeriod}

function floorceil(x::Roundable, precision::Period)
    below = floor(x, precision)
    return below, below == x ? below : below + precision
end

ceil(x::Roundable, precision::Period) = floorceil(x, precision)[2]

# The distance from `a` on to `b`; a time of day may pass midnight on the way.
distance(a::Roundable, b::Roundable) = b - a
distance(a::Time, b::Time) = mod(b - a, Day(1))

function round(x::Roundable, precision::Period, mode::RoundingMode=RoundNearestTiesUp)
    x isa Period && precision isa OtherPeriod && throw(DomainError(precision))
    below, above = floorceil(x, precision)
    mode === RoundDown && return below
    mode === RoundUp && return above
    mode === RoundNearestTiesUp || throw(DomainError(mode))
    return distance(below, x) < distance(x, above) ? below : above
end

floor(x::Roundable, ::Type{P}) where {P<:Period} = floor(x, P(1))
ceil(x::Roundable, ::Type{P}) where {P<:Period} = ceil(x, P(1))
round(x::Roundable, ::Type{P}, mode::RoundingMode=RoundNearestTiesUp) where {P<:Period} = round(x, P(1), mode)
trunc(moment::TimeType, ::Type{P}) where {P<:Period} = floor(moment, P)

for rounding in (:floor, :ceil, :round)
    @eval $rounding(::Type{Date}, moment::TimeType, P::Type{<:DatePeriod}, mode::RoundingMode...) =
        $rounding(Date(moment), P, mode...)
    @eval $rounding(moment::TimeType, ::Type{Date}, mode::RoundingMode...) = Date($rounding(moment, Day, mode...))
end
