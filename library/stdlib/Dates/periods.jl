# Whole numbers of one unit of time.

export Period, DatePeriod, TimePeriod, Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond,
    Nanosecond

abstract type AbstractTime end

"A length of time, as a whole number of one unit."
abstract type Period <: AbstractTime end

"A period of days or longer units."
abstract type DatePeriod <: Period end

"A period of hours or shorter units."
abstract type TimePeriod <: Period end

# `scale` is the length of a unit: in months for the first three, in nanoseconds for the rest.
for (P, Kind, length) in ((:Year, DatePeriod, 12), (:Quarter, DatePeriod, 3), (:Month, DatePeriod, 1),
                          (:Week, DatePeriod, 604_800_000_000_000), (:Day, DatePeriod, 86_400_000_000_000),
                          (:Hour, TimePeriod, 3_600_000_000_000), (:Minute, TimePeriod, 60_000_000_000),
                          (:Second, TimePeriod, 1_000_000_000), (:Millisecond, TimePeriod, 1_000_000),
                          (:Microsecond, TimePeriod, 1_000), (:Nanosecond, TimePeriod, 1))
    unit = lowercase(String(P))
    @eval @doc $("A whole number of $(unit)s. Given a date or a time, it takes that part of it.") struct $P <: $Kind
        value::Int64
        $P(count::Number) = new(count)
    end
    @eval scale(::Type{$P}) = $length
    @eval unit_name(::Type{$P}) = $unit
    @eval $P(text::AbstractString) = $P(parse(Int64, text))
    @eval $P(period::Period) = convert($P, period)
    @eval Base.typemin(::Type{$P}) = $P(typemin(Int64))
    @eval Base.typemax(::Type{$P}) = $P(typemax(Int64))
end

const UNITS = (Year, Quarter, Month, Week, Day, Hour, Minute, Second, Millisecond, Microsecond, Nanosecond)

# Units of a fixed length convert into each other, and so do those that count months.
const FixedPeriod = Union{Week,Day,Hour,Minute,Second,Millisecond,Microsecond,Nanosecond}
const OtherPeriod = Union{Year,Quarter,Month}

"The number of units in a period, or since the epoch of a date or time."
value(period::Period) = period.value

scaled(period::Period) = widemul(value(period), scale(typeof(period)))
default(::Union{P,Type{P}}) where {P<:Period} = P(P <: DatePeriod ? 1 : 0)

print(io::IO, period::Period) =
    print(io, value(period), ' ', unit_name(typeof(period)), abs(value(period)) == 1 ? "" : "s")
show(io::IO, period::Period) = print(io, typeof(period), '(', value(period), ')')
show(io::IO, ::MIME"text/plain", period::Period) = print(io, period)
Base.is_evident(::Type{P}) where {P<:Period} = isconcretetype(P)
Base.broadcastable(x::AbstractTime) = Ref(x)

zero(::Union{P,Type{P}}) where {P<:Period} = P(0)
Base.one(::Union{P,Type{P}}) where {P<:Period} = 1
Base.oneunit(::Union{P,Type{P}}) where {P<:Period} = P(1)
Base.iszero(period::Period) = value(period) == 0
Base.isfinite(::Union{AbstractTime,Type{<:AbstractTime}}) = true
Base.abs(period::P) where {P<:Period} = P(abs(value(period)))
Base.sign(period::Period) = sign(value(period))
Base.signbit(period::Period) = signbit(value(period))

function rescale(::Type{P}, period::Q) where {P<:Period,Q<:Period}
    scale(Q) >= scale(P) && return P(widemul(value(period), scale(Q) ÷ scale(P)))
    count, rest = divrem(value(period), scale(P) ÷ scale(Q))
    rest == 0 || throw(InexactError(:divexact, Int64, value(period) / (scale(P) ÷ scale(Q))))
    return P(count)
end

for Family in (FixedPeriod, OtherPeriod)
    @eval convert(::Type{P}, period::$Family) where {P<:$Family} = period isa P ? period : rescale(P, period)
    @eval Base.promote_rule(::Type{P}, ::Type{Q}) where {P<:$Family,Q<:$Family} = scale(P) <= scale(Q) ? P : Q
end

is_comparable(a::Period, b::Period) = (a isa FixedPeriod) == (b isa FixedPeriod)

==(a::P, b::P) where {P<:Period} = value(a) == value(b)
==(a::Period, b::Period) = is_comparable(a, b) ? scaled(a) == scaled(b) : iszero(a) && iszero(b)
hash(period::Period, h::UInt) = hash(scaled(period), h + 0x51d3a7c2)
isless(a::P, b::P) where {P<:Period} = value(a) < value(b)
isless(a::Period, b::Period) = is_comparable(a, b) ? scaled(a) < scaled(b) : throw(MethodError(isless, (a, b)))

+(period::Period) = period
-(period::P) where {P<:Period} = P(-value(period))
*(period::P, factor::Real) where {P<:Period} = P(value(period) * factor)
*(factor::Real, period::Period) = period * factor
*(factors::AbstractArray, period::Period) = factors .* period
*(factors::OrdinalRange{<:Integer}, period::Period) = first(factors)*period:step(factors)*period:last(factors)*period
*(period::Period, factors::AbstractArray) = factors * period
/(many::AbstractArray{<:Period}, period::Period) = many ./ period
rem(period::P, divisor::Real) where {P<:Period} = P(rem(value(period), Int64(divisor)))
mod(period::P, divisor::Real) where {P<:Period} = P(mod(value(period), Int64(divisor)))
/(period::P, divisor::Real) where {P<:Period} = P(value(period) / divisor)
div(period::P, divisor::Real, mode::RoundingMode=RoundToZero) where {P<:Period} =
    P(div(value(period), Int64(divisor), mode))

for operation in (:+, :-, :rem, :mod, :(Base.gcd), :(Base.lcm))
    @eval $operation(a::P, b::P) where {P<:Period} = P($operation(value(a), value(b)))
end
/(a::P, b::P) where {P<:Period} = value(a) / value(b)
div(a::P, b::P, mode::RoundingMode) where {P<:Period} = div(value(a), value(b), mode)

for operation in (:/, :rem, :mod, :(Base.gcd), :(Base.lcm))
    @eval $operation(a::Period, b::Period) = $operation(promote(a, b)...)
end
div(a::Period, b::Period, mode::RoundingMode=RoundToZero) = div(promote(a, b)..., mode)

function Base.gcdx(a::P, b::P) where {P<:Period}
    divisor, u, v = gcdx(value(a), value(b))
    return P(divisor), u, v
end

# The length of a period in units of `P`, rounded toward zero; a month counts as its mean length.
in_units(::Type{P}, period::FixedPeriod) where {P} = Int64(scaled(period) ÷ scale(P))
in_units(::Type{P}, period::OtherPeriod) where {P} = scaled(period) * 30.436875 * (scale(Day) ÷ scale(P))

tons(period::Period) = in_units(Nanosecond, period)
toms(period::Period) = in_units(Millisecond, period)
toms(period::Union{Microsecond,Nanosecond}) =
    div(value(period), scale(Millisecond) ÷ scale(typeof(period)), RoundNearest)
days(period::Period) = in_units(Day, period)
seconds(period::Period) = in_units(Second, period)
seconds(period::Union{Millisecond,Microsecond,Nanosecond}) = value(period) / (scale(Second) ÷ scale(typeof(period)))
