# Ranges of dates. Each element counts from the start, so a monthly range from the 31st returns to the 31st.

const MomentRange = StepRange{<:TimeType,<:Period}

(::Colon)(start::Date, stop::Date) = start:Day(1):stop

function steps_within(start::TimeType, step::FixedPeriod, stop::TimeType)
    size = start isa DateTime ? toms(step) * scale(Millisecond) : scaled(step)
    return Int64(Int128(value(stop) - Int128(value(start))) * scale(typeof(eps(start))) ÷ size)
end

function steps_within(start::TimeType, step::OtherPeriod, stop::TimeType)
    (y, m), (last_y, last_m) = yearmonth(start), yearmonth(stop)
    count = Int64((12(last_y - y) + last_m - m) ÷ scaled(step))
    reached = start + count * step
    return count - (value(step) > 0 ? reached > stop : reached < stop)
end

function Base.step_range_stop(start::T, step::Period, stop::T) where {T<:TimeType}
    iszero(step) && throw(ArgumentError("step cannot be zero"))
    stop == start && return stop
    (value(step) > 0) == (stop > start) && return start + steps_within(start, step, stop) * step
    # A step back from a time of day may wrap round midnight, and then the range would not be empty.
    return T === Time ? stop : start - step
end

Base.length(r::MomentRange) = isempty(r) ? 0 : steps_within(first(r), step(r), last(r)) + 1
Base.iterate(r::MomentRange) = iterate(r, (0, length(r)))
Base.iterate(r::MomentRange, (done, count)::Tuple{Int,Int}) =
    done < count ? (first(r) + done * step(r), (done + 1, count)) : nothing

function Base.in(moment::T, r::StepRange{T,<:Period}) where {T<:TimeType}
    i = steps_within(first(r), step(r), moment) + 1
    return 1 <= i <= length(r) && r[i] == moment
end

+(r::AbstractRange{<:TimeType}, period::Period) = first(r)+period:step(r):last(r)+period
+(period::Period, r::AbstractRange{<:TimeType}) = r + period
-(r::AbstractRange{<:TimeType}, period::Period) = r + -period
-(r::StepRange{<:TimeType}, s::StepRange{<:TimeType}) = collect(r) - collect(s)
/(r::StepRange{<:Period}, period::Period) = range(first(r) / period; step=step(r) / period, length=length(r))

function Base.extrema(r::StepRange{<:AbstractTime})
    isempty(r) && throw(ArgumentError("range must be non-empty"))
    return minmax(first(r), last(r))
end

Base.minimum(r::StepRange{<:AbstractTime}) = first(extrema(r))
Base.maximum(r::StepRange{<:AbstractTime}) = last(extrema(r))
