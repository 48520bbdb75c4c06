# Differences of dates, and dates moved by periods.

+(moment::Union{TimeType,Instant,AbstractArray{<:AbstractTime}}) = moment
-(a::T, b::T) where {T<:Instant} = a.periods - b.periods
-(a::T, b::T) where {T<:TimeType} = a.instant - b.instant

"The day that is some months after `date`, or the last of that month if it is too short."
function +(date::Date, period::OtherPeriod)
    y, m, d = yearmonthday(date)
    years, months = fldmod(m - 1 + value(period) * scale(typeof(period)), 12)
    return Date(y + years, months + 1, min(d, daysinmonth(y + years, months + 1)))
end

+(date::Date, period::Day) = Date(UTD(value(date) + value(period)))
+(date::Date, period::Week) = date + Day(7value(period))
+(moment::DateTime, period::OtherPeriod) = DateTime(Date(moment) + period, Time(moment))
+(moment::DateTime, period::FixedPeriod) = DateTime(UTM(value(moment) + toms(period)))
+(time::Time, period::TimePeriod) = Time(Nanosecond(value(time) + scaled(period) % scale(Day)))
+(moment::TimeType, compound::CompoundPeriod) = foldl(+, compound.periods; init=moment)
+(period::AnyPeriod, moment::TimeType) = moment + period
-(moment::TimeType, period::AnyPeriod) = moment + -period

# Periods apply longest first, in whatever order they are written.
+(moment::TimeType, a::Period, b::Period, rest::Period...) = moment + CompoundPeriod(a, b, rest...)

+(date::Date, time::Time) = DateTime(date, time)
+(time::Time, date::Date) = DateTime(date, time)

for operation in (:+, :-)
    @eval $operation(::AbstractTime, ::Missing) = missing
    @eval $operation(::Missing, ::AbstractTime) = missing
    @eval $operation(many::AbstractArray{<:AbstractTime}, one::AbstractTime) = broadcast($operation, many, one)
    @eval $operation(one::AbstractTime, many::AbstractArray{<:AbstractTime}) = broadcast($operation, one, many)
end
