# What can be said of a range without visiting its elements.

function ==(r::AbstractRange, s::AbstractRange)
    (isempty(r) || isempty(s)) && return isempty(r) & isempty(s)
    (first(r) == first(s) && last(r) == last(s) && length(r) == length(s)) || return false
    r isa OrdinalRange && s isa OrdinalRange && return true
    return r === s || all(pair -> pair[1] == pair[2], zip(r, s))
end
==(r::OneTo{Int}, s::OneTo{Int}) = r === s

in(x::Int, r::Union{UnitRange{Int},OneTo{Int}}) = (first(r) <= x) & (x <= last(r))
in(x::Integer, r::AbstractUnitRange{<:Integer}) = (first(r) <= x) & (x <= last(r))
in(x::Real, r::AbstractRange{<:Real}) = range_position(x, r) !== nothing
in(x::AbstractChar, r::AbstractRange{<:AbstractChar}) = range_position(x, r) !== nothing

# The index of `x` in `r`, or `nothing`.
function range_position(x, r::AbstractRange)
    isempty(r) && return nothing
    start, by = first(r), step(r)
    x == start && return Int(firstindex(r))
    (min(start, last(r)) <= x <= max(start, last(r)) && !iszero(by)) || return nothing
    if eltype(r) <: Union{Integer,AbstractChar}
        x isa AbstractChar || isinteger(x) || return nothing
        value = convert(eltype(r), x)
        span = value > start ? value - start : start - value
        return iszero(overshoot(span, by)) ? Int(firstindex(r)) + whole_steps(span, by) % Int : nothing
    end
    i = clamp(firstindex(r) + round(Int, (x - start) / by), firstindex(r), lastindex(r))
    return r[i] == x ? i : nothing
end

@noinline throw_empty_range() = throw(ArgumentError("range must be non-empty"))

minimum(r::AbstractRange{<:Real}; options...) = isempty(options) ? extrema(r)[1] : minimum(identity, r; options...)
maximum(r::AbstractRange{<:Real}; options...) = isempty(options) ? extrema(r)[2] : maximum(identity, r; options...)
function extrema(r::AbstractRange{<:Real}; options...)
    isempty(options) || return extrema(identity, r; options...)
    isempty(r) && throw_empty_range()
    return r isa AbstractUnitRange ? (first(r), last(r)) : minmax(first(r), last(r))
end
argmin(r::AbstractRange) = isempty(r) ? throw_empty_range() : step(r) < zero(step(r)) ? lastindex(r) : firstindex(r)
argmax(r::AbstractRange) = isempty(r) ? throw_empty_range() : step(r) > zero(step(r)) ? lastindex(r) : firstindex(r)

sum(r::AbstractRange{<:Real}; options...) = isempty(options) ? range_sum(r) : sum(identity, r; options...)

# The sum of `0:n-1`, halving the even factor first so that only the result can overflow.
triangle_number(n::Integer) = iseven(n) ? (n >> 1) * (n - one(n)) : n * ((n - one(n)) >> 1)

range_sum(r::AbstractRange) = length(r) * first(r) + step(r) * triangle_number(length(r))
function range_sum(r::StepRangeLen{T}) where {T<:AbstractFloat}
    steps = triangle_number(widen(r.len)) - widen(r.len) * (r.offset - 1)
    return T(r.ref * r.len + r.step * steps)
end

reverse(r::OrdinalRange) = last(r):negated_step(step(r)):first(r)
reverse(r::StepRangeLen{T}) where {T} =
    StepRangeLen{T}(r.ref, negated_step(r.step), r.len, r.len == 0 ? r.offset : r.len - r.offset + 1)
reverse(r::LinRange) = typeof(r)(r.stop, r.start, r.len)

negated_step(step) = -step
negated_step(step::Unsigned) = -convert(signed(typeof(step)), step)

ascending(r::AbstractRange) = step(r) < zero(step(r)) ? reverse(r) : r

allunique(r::AbstractRange) = length(r) <= 1 || !iszero(step(r))
allequal(r::AbstractRange) = length(r) <= 1 || iszero(step(r))

intersect(r::OneTo, s::OneTo) = OneTo(min(r.stop, s.stop))
intersect(r::AbstractUnitRange{<:Integer}, s::AbstractUnitRange{<:Integer}) =
    max(first(r), first(s)):min(last(r), last(s))
intersect(r::AbstractUnitRange{<:Integer}, i::Integer) = i < first(r) ? (first(r):i) : i > last(r) ? (i:last(r)) : (i:i)
intersect(i::Integer, r::AbstractUnitRange{<:Integer}) = intersect(r, i)

# The common values of two progressions are a progression, whose step is the least common multiple.
function intersect(r::OrdinalRange{<:Integer,<:Integer}, s::OrdinalRange{<:Integer,<:Integer})
    T = promote_type(eltype(r), eltype(s))
    S = promote_type(typeof(step(r)), typeof(step(s)))
    none = StepRange{T,S}(first(r), step(r), step(r) > 0 ? first(r) - one(T) : first(r) + one(T))
    (isempty(r) || isempty(s)) && return none
    a, b = (T <: BitInteger && sizeof(T) <= 8 ? Int128(first(r)) : big(first(r))), first(s)
    r_step, s_step = abs(oftype(a, step(r))), abs(oftype(a, step(s)))
    divisor, multiplier, _ = gcdx(r_step, s_step)
    rem(b - a, divisor) == 0 || return none
    period = div(r_step, divisor) * s_step
    common = a + r_step * mod(multiplier * div(b - a, divisor), div(s_step, divisor))
    low, high = max(minimum(r), minimum(s)), min(maximum(r), maximum(s))
    start, stop = low + mod(common - low, period), high - mod(high - common, period)
    return step(r) > 0 ? StepRange{T,S}(start, period, stop) : StepRange{T,S}(stop, -period, start)
end

# A range may be far too long to collect.
function intersect(r::OrdinalRange{<:Integer}, v::Vector{<:Integer})
    common = Vector{promote_type(eltype(r), eltype(v))}(unique!(filter(in(r), v)))
    return sort!(common; rev=step(r) < 0)
end

function intersect(r::AbstractRange, s::AbstractRange, t::AbstractRange, rest::AbstractRange...)
    return intersect(intersect(r, s), t, rest...)
end

first(r::OneTo{T}, n::Integer) where {T} = OneTo{T}(taken_count(r, n))

union(r::OneTo, s::OneTo) = OneTo(max(r.stop, s.stop))

issubset(r::AbstractUnitRange{<:Integer}, s::AbstractUnitRange{<:Integer}) =
    isempty(r) || (first(r) >= first(s) && last(r) <= last(s))
isdisjoint(r::OrdinalRange{<:Integer,<:Integer}, s::OrdinalRange{<:Integer,<:Integer}) = isempty(intersect(r, s))

mod(i::Integer, r::AbstractUnitRange{<:Integer}) = mod(i - first(r), length(r)) + first(r)
clamp(x::Integer, r::AbstractUnitRange{<:Integer}) = clamp(x, first(r), last(r))

-(r::OrdinalRange) = range_of_length(-first(r), negated_step(step(r)), length(r))
-(r::StepRangeLen{T}) where {T} = StepRangeLen{T}(-r.ref, -r.step, r.len, r.offset)
-(r::LinRange) = typeof(r)(-r.start, -r.stop, r.len)

# The range of `x + value` for each value of `r`.
shifted_range(r::AbstractRange, x::Number) = range_of_length(first(r) + x, step(r), length(r))
shifted_range(r::AbstractUnitRange, x::Real) = range_of_length(first(r) + x, length(r))
shifted_range(r::AbstractUnitRange{<:Integer}, x::Integer) = (first(r) + x):(last(r) + x)
shifted_range(r::StepRange{<:Integer}, x::Integer) = (first(r) + x):step(r):(last(r) + x)
shifted_range(r::LinRange, x::Number) = LinRange(r.start + x, r.stop + x, r.len)
function shifted_range(r::StepRangeLen{T}, x::Number) where {T}
    r.ref isa TwicePrecision && !fits_precise_range(T, x) && return StepRangeLen(first(r) + x, step(r), r.len)
    return StepRangeLen{typeof(first(r) + x)}(r.ref + x, r.step, r.len, r.offset)
end

fits_precise_range(::Type{T}, x::Number) where {T} = promote_type(T, typeof(x)) === T

# The range of `op(value, x)` for each value of `r`, where `op` multiplies or divides.
function scaled_range(op, r::AbstractRange, x::Number)
    start, by = op(first(r), x), op(step(r), x)
    return start isa IEEEFloat ? range_of_length(start, by, length(r)) : StepRangeLen(start, by, length(r))
end
scaled_range(op, r::LinRange, x::Number) = LinRange(op(r.start, x), op(r.stop, x), r.len)
function scaled_range(op, r::StepRangeLen{T}, x::Number) where {T}
    r.ref isa TwicePrecision && !fits_precise_range(T, x) && return StepRangeLen(op(first(r), x), op(step(r), x), r.len)
    return StepRangeLen{typeof(op(first(r), x))}(op(r.ref, x), op(r.step, x), r.len, r.offset)
end

with_exact_steps(r::StepRangeLen) = typeof(r)(r.ref, exact_multiples(r.step, r.len, r.offset), r.len, r.offset)

*(r::PreciseRange, x::Real) = with_exact_steps(scaled_range(*, r, x))
*(x::Real, r::PreciseRange) = r * x
/(r::PreciseRange, x::Real) = with_exact_steps(scaled_range(/, r, x))

+(r::BasicRange, s::BasicRange) = combined_range(+, r, s)
-(r::BasicRange, s::BasicRange) = combined_range(-, r, s)

function combined_range(op, r::AbstractRange, s::AbstractRange)
    len = length(r)
    if len != length(s)
        throw(DimensionMismatch("the ranges have different lengths, $len and $(length(s))"))
    end
    if r isa StepRangeLen || s isa StepRangeLen
        a, b = promote(r, s)
        a isa StepRangeLen || return StepRangeLen(op(first(r), first(s)), op(step(r), step(s)), len)
        ref = op(a.ref, b.ref + (a.offset - b.offset) * b.step)
        return StepRangeLen{eltype(a)}(ref, exact_multiples(op(a.step, b.step), len, a.offset), len, a.offset)
    end
    (r isa LinRange || s isa LinRange) && return LinRange(op(first(r), first(s)), op(last(r), last(s)), len)
    return StepRangeLen(op(first(r), first(s)), op(step(r), step(s)), len)
end
