# Sums of periods of different units.

export canonicalize

"A sum of periods, which holds at most one of each unit, longest first."
struct CompoundPeriod <: AbstractTime
    periods::Vector{Period}

    function CompoundPeriod(parts::AbstractVector{<:Period})
        merged = Period[]
        for P in UNITS
            total = 0
            for part in parts
                part isa P && (total += value(part))
            end
            total == 0 || push!(merged, P(total))
        end
        return new(merged)
    end
end

CompoundPeriod(parts::Period...) = CompoundPeriod(Period[parts...])

const AnyPeriod = Union{Period,CompoundPeriod}

"The periods that a compound period is the sum of."
periods(compound::CompoundPeriod) = compound.periods
periods(period::Period) = Period[period]

convert(::Type{CompoundPeriod}, period::Period) = CompoundPeriod(period)
convert(::Type{P}, compound::CompoundPeriod) where {P<:Period} =
    P === Period ? throw(MethodError(convert, (P, compound))) : sum(P, compound.periods; init=zero(P))
Base.promote_rule(::Type{CompoundPeriod}, ::Type{<:Period}) = CompoundPeriod
zero(::Union{CompoundPeriod,Type{CompoundPeriod}}) = CompoundPeriod()
show(io::IO, compound::CompoundPeriod) =
    isempty(compound.periods) ? print(io, "empty period") : join(io, compound.periods, ", ")

+(a::AnyPeriod, b::AnyPeriod) = CompoundPeriod(vcat(periods(a), periods(b)))
-(a::AnyPeriod, b::AnyPeriod) = a + -b
+(compound::CompoundPeriod) = compound
-(compound::CompoundPeriod) = CompoundPeriod(Period[-period for period in compound.periods])

# The months of a period, and its nanoseconds besides.
function extent(sum::AnyPeriod)
    months = nanoseconds = Int128(0)
    for period in periods(sum)
        period isa OtherPeriod ? (months += scaled(period)) : (nanoseconds += scaled(period))
    end
    return months, nanoseconds
end

==(a::AnyPeriod, b::AnyPeriod) = extent(a) == extent(b)
Base.isequal(a::CompoundPeriod, b::AnyPeriod) = a.periods == filter(!iszero, periods(b))
Base.isequal(a::Period, b::CompoundPeriod) = isequal(b, a)
hash(compound::CompoundPeriod, h::UInt) =
    isempty(compound.periods) ? hash(Day(0), h) : foldr(hash, compound.periods; init=h)

function isless(a::AnyPeriod, b::AnyPeriod)
    (months, nanoseconds), (other_months, other_nanoseconds) = extent(a), extent(b)
    months == other_months || nanoseconds == other_nanoseconds || throw(MethodError(isless, (a, b)))
    return months + nanoseconds < other_months + other_nanoseconds
end

for total in (:tons, :toms, :days, :seconds)
    @eval $total(compound::CompoundPeriod) = sum($total, compound.periods; init=0.0)
end

"The same length of time in the longest units that fit, with one sign for the months and one for the rest."
function canonicalize(sum::AnyPeriod)
    months, nanoseconds = extent(sum)
    parts = Period[]
    for P in UNITS
        P === Quarter && continue
        if P <: OtherPeriod
            count, months = divrem(months, scale(P))
        else
            count, nanoseconds = divrem(nanoseconds, scale(P))
        end
        push!(parts, P(count))
    end
    return CompoundPeriod(parts)
end
