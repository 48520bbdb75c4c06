# Taking floats apart, and stepping between neighbours.

export exponent, significand, frexp, ldexp, modf, nextfloat, prevfloat, eps, issubnormal
export get_zero_subnormals, set_zero_subnormals

"`2^n` as a `T`, for an `n` in the normal range."
power_of_two(::Type{T}, n::Int) where {T<:IEEEFloat} =
    bitcast(T, rem(n + exponent_bias(T), uinttype(T)) << significand_bits(T))

"""
    decompose(x::Real)

Integers `(numerator, power, denominator)` such that `x == numerator * 2^power / denominator`. An infinity or NaN has a
zero denominator. A type that defines this hashes like the equal numbers of other types.
"""
decompose(x::Integer) = (x, 0, 1)
function decompose(x::T) where {T<:IEEEFloat}
    isfinite(x) || return (isnan(x) ? 0 : signbit(x) ? -1 : 1, 0, 0)
    bits = float_bits(x)
    field = rem((bits & exponent_mask(T)) >> significand_bits(T), Int)
    mantissa = rem(bits & significand_mask(T), Int) | (Int(field != 0) << significand_bits(T))
    return (mantissa, max(field, 1) - exponent_bias(T) - significand_bits(T), ifelse(signbit(x), -1, 1))
end

"Whether a float is nonzero and below `floatmin` in magnitude."
issubnormal(x::IEEEFloat) = !iszero(x) & (abs(x) < floatmin(x))

"The largest integer `n` for which `2^n <= abs(x)`."
function exponent(x::IEEEFloat)
    isfinite(x) || throw(DomainError(x, "Cannot be NaN or Inf."))
    iszero(x) && throw(DomainError(x, "Cannot be ±0.0."))
    mantissa, power, _ = decompose(x)
    return top_set_bit(mantissa) - 1 + power
end
exponent(x::Real) = apply_to_float(exponent, x)
exponent(x::Integer) = iszero(x) ? exponent(0.0) : top_set_bit(uabs(x)) - 1

"`x` scaled by a power of two to a magnitude from 1 up to 2."
significand(x::AbstractFloat) = iszero(x) || !isfinite(x) ? x : ldexp(x, -exponent(x))

"`frexp(x)` gives `(fraction, n)` with `x == fraction * 2^n` and a fraction from 1/2 up to 1 in magnitude."
function frexp(x::AbstractFloat)
    (iszero(x) || !isfinite(x)) && return (x, 0)
    n = exponent(x) + 1
    return (ldexp(x, -n), n)
end

"`ldexp(x, n)` is `x * 2^n`."
function ldexp(x::Float64, n::Integer)
    -1022 <= n <= 1023 && return x * power_of_two(Float64, rem(n, Int))
    return ccall(:scalbn, Float64, (Float64, Int32), x, clamp(n, Int32))
end
ldexp(x::Union{Float16,Float32}, n::Integer) = oftype(x, ldexp(Float64(x), n))

"`modf(x)` gives the fractional and the whole part of `x`, each with its sign."
modf(x::Real) = (isinf(x) ? zero(x) : rem(x, one(x)), trunc(x))
modf(x::AbstractFloat) = (copysign(isinf(x) ? zero(x) : x - trunc(x), x), trunc(x))

"`nextfloat(x, n = 1)` is the float `n` steps above `x`."
nextfloat(x::AbstractFloat) = nextfloat(x, 1)
nextfloat(x::IEEEFloat, n::Integer) = step_float(x, Int128(clamp(n, -(Int128(1) << 65), Int128(1) << 65)))
"`prevfloat(x, n = 1)` is the float `n` steps below `x`."
prevfloat(x::AbstractFloat) = prevfloat(x, 1)
prevfloat(x::AbstractFloat, n::Integer) = -nextfloat(-x, n)

function step_float(x::T, steps::Int128) where {T<:IEEEFloat}
    isnan(x) && return x
    limit = Int128(exponent_mask(T))
    place = clamp(flipsign(Int128(float_bits(abs(x))), x) + steps, -limit, limit)
    magnitude = bitcast(T, rem(abs(place), uinttype(T)))
    return iszero(place) ? copysign(magnitude, x) : flipsign(magnitude, place)
end

"`eps(x)` is the gap between floats at `x`; `eps(T = Float64)` is the gap above one."
eps() = eps(Float64)
eps(::Type{T}) where {T<:IEEEFloat} = power_of_two(T, -significand_bits(T))
function eps(x::AbstractFloat)
    isfinite(x) || return oftype(x, NaN)
    return abs(x) < floatmin(x) ? nextfloat(zero(x)) : ldexp(eps(typeof(x)), exponent(x))
end

"`set_zero_subnormals(on)` gives whether the request was met. Subnormals are never flushed to zero, so only `false` is."
set_zero_subnormals(on::Bool) = !on
"Whether subnormal numbers are flushed to zero, which they never are."
get_zero_subnormals() = false
