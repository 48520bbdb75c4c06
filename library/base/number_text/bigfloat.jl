# Floats of any precision. Each operation finds its exact result, or enough of it, as a `BigInt`, and rounds once.

export BigFloat

"""
    BigFloat(x, mode = rounding(BigFloat); precision = precision(BigFloat))

A binary floating-point number with any number of bits, 256 unless `setprecision` says otherwise.
"""
struct BigFloat <: AbstractFloat
    # The value is `mantissa * 2^power`. The mantissa is odd, or zero for a zero, an infinity or NaN.
    mantissa::BigInt
    power::Int
    prec::Int
    # A zero, infinity or NaN itself, else ±1. So `Float64` arithmetic settles every special case.
    outline::Float64
end

const LARGEST_BIG_EXPONENT = (1 << 62) - 1

precision_in_bits(::Type{BigFloat}) = BIG_PRECISION[]
precision_in_bits(x::BigFloat) = x.prec
rounding(::Type{BigFloat}) = BIG_ROUNDING[]

checked_precision(bits::Integer) =
    bits >= 1 ? Int(bits) : throw(DomainError(bits, "`precision` cannot be less than 1."))

singular(outline::Float64, bits::Int=BIG_PRECISION[]) = BigFloat(BigInt(), 0, bits, outline)
issingular(x::BigFloat) = iszero(x.mantissa)

"The position just above the highest bit."
top_place(x::BigFloat) = top_set_bit(x.mantissa) + x.power

"`n / 2^dropped`, rounded to an integer."
function round_off(n::BigInt, dropped::Int, mode::RoundingMode)
    iszero(n) && return n
    lowest = trailing_zeros(n)
    kept = shift_magnitude(n, -dropped)
    lowest >= dropped && return kept
    half = isodd(limb(n, (dropped - 1) >> 6 + 1) >> ((dropped - 1) & 63))
    excess = !half ? -1 : lowest == dropped - 1 ? 0 : 1
    return rounds_away(mode, signbit(n), excess, isodd(kept))::Bool ? kept + sign(n.size) : kept
end

"`n * 2^power`, rounded."
function rounded_big(n::BigInt, power::Int, bits::Int=BIG_PRECISION[], mode::RoundingMode=BIG_ROUNDING[])
    iszero(n) && return singular(0.0, bits)
    dropped = top_set_bit(n) - bits
    if dropped > 0
        n = round_off(n, dropped, mode)
        power += dropped
    end
    direction = signbit(n) ? -1.0 : 1.0
    top = Int128(power) + top_set_bit(n)
    abs(top) > LARGEST_BIG_EXPONENT && return singular(direction * (top > 0 ? Inf : 0.0), bits)
    spare = trailing_zeros(n)
    return BigFloat(shift_magnitude(n, -spare), power + spare, bits, direction)
end

"Append a bit that says whether anything was lost, so that rounding to fewer bits sees no false tie."
function with_sticky_bit(n::BigInt, inexact::Bool)
    doubled = shift_magnitude(n, 1)
    inexact && (doubled.limbs[1] |= 1)
    return doubled
end

function rounded_ratio(top::BigInt, bottom::BigInt, power::Int, bits::Int=BIG_PRECISION[],
        mode::RoundingMode=BIG_ROUNDING[])
    shift = max(bits + 2 + top_set_bit(bottom) - top_set_bit(top), 0)
    dividend = top << shift
    quotient = div(dividend, bottom)
    return rounded_big(with_sticky_bit(quotient, quotient * bottom != dividend), power - shift - 1, bits, mode)
end

function to_big_float(x::Real, bits::Int, mode::RoundingMode)
    top, power, bottom = decompose(x)
    isnan(x) && return singular(flipsign(NaN, x), bits)
    (iszero(top) || iszero(bottom)) && return singular(Float64(sign(top)) / Float64(sign(bottom)), bits)
    isone(abs(bottom)) && return rounded_big(flipsign(BigInt(top), bottom), power, bits, mode)
    return rounded_ratio(BigInt(top), BigInt(bottom), power, bits, mode)
end

for Source in (Integer, AbstractFloat, BigFloat, Rational, AbstractIrrational, AbstractString)
    @eval BigFloat(x::$Source, mode::RoundingMode=BIG_ROUNDING[]; precision::Integer=BIG_PRECISION[]) =
        to_big_float(x, checked_precision(precision), mode)
end
BigFloat(; precision::Integer=BIG_PRECISION[]) = singular(NaN, checked_precision(precision))
BigFloat(x::Union{Real,AbstractString}, bits::Integer) = BigFloat(x; precision=bits)

"A `BigFloat` of as many bits as it takes to equal `x`."
exactly(x::BigFloat) = x
exactly(x::IEEEFloat) = to_big_float(x, 53, RoundNearest)
exactly(n::Integer) = (wide = BigInt(n); rounded_big(wide, 0, max(top_set_bit(wide), 1), RoundNearest))

big(x::Union{AbstractFloat,AbstractIrrational}) = convert(BigFloat, x)
big(::Type{<:Union{AbstractFloat,AbstractIrrational}}) = BigFloat
AbstractFloat(n::BigInt) = BigFloat(n)
AbstractFloat(x::Rational{BigInt}) = BigFloat(x)
Integer(x::BigFloat) = BigInt(x)
Signed(x::BigFloat) = BigInt(x)
Rational(x::BigFloat) = Rational{BigInt}(x)
widen(::Type{BigFloat}) = BigFloat
promote_rule(::Type{BigFloat}, ::Type{<:Real}) = BigFloat
promote_rule(::Type{BigInt}, ::Type{<:AbstractFloat}) = BigFloat

function decompose(x::BigFloat)
    issingular(x) || return (x.mantissa, x.power, 1)
    top, _, bottom = decompose(x.outline)
    return (BigInt(top), 0, bottom)
end

function (::Type{T})(x::BigFloat, mode::RoundingMode=BIG_ROUNDING[]) where {T<:IEEEFloat}
    issingular(x) && return T(x.outline)
    last_place = max(top_place(x), exponent(floatmin(T)) + 1) - precision_in_bits(T)
    kept = round_off(x.mantissa, max(last_place - x.power, 0), mode)
    magnitude = T(ldexp(abs(Float64(kept)), max(last_place, x.power)))
    return flipsign(isinf(magnitude) && !rounds_away(mode, signbit(x), 1, false) ? floatmax(T) : magnitude, x)
end

function (::Type{T})(x::BigFloat) where {T<:BitInteger}
    isinteger(x) && typemin(T) <= x <= typemax(T) || throw_inexact(T, x)
    return rem(BigInt(x), T)
end
unsafe_trunc(::Type{T}, x::BigFloat) where {T<:BitInteger} = isfinite(x) ? clamp(trunc(x), T) : zero(T)

for f in (:isnan, :isinf, :isfinite, :iszero, :signbit)
    @eval $f(x::BigFloat) = $f(x.outline)
end
isinteger(x::BigFloat) = isfinite(x) && x.power >= 0
issubnormal(::BigFloat) = false
sign(x::BigFloat) = BigFloat(sign(x.outline))
zero(::Union{BigFloat,Type{BigFloat}}) = singular(0.0)
typemax(::Type{BigFloat}) = singular(Inf)
typemin(::Type{BigFloat}) = singular(-Inf)
floatmin(::Type{BigFloat}) = rounded_big(BigInt(1), -LARGEST_BIG_EXPONENT - 1)
floatmax(::Type{BigFloat}) = prevfloat(singular(Inf))
maxintfloat(::Type{BigFloat}) = rounded_big(BigInt(1), BIG_PRECISION[])
maxintfloat(x::BigFloat) = rounded_big(BigInt(1), x.prec)
eps(::Type{BigFloat}) = rounded_big(BigInt(1), 1 - BIG_PRECISION[])
eps(x::BigFloat) = !isfinite(x) ? singular(NaN) : iszero(x) ?
    floatmin(x) : rounded_big(BigInt(1), top_place(x) - x.prec)
exponent(x::BigFloat) = issingular(x) ? exponent(x.outline) : top_place(x) - 1
function ldexp(x::BigFloat, n::Integer)
    issingular(x) && return x
    return rounded_big(x.mantissa, Int(clamp(Int128(x.power) + clamp(n, Int), -3 << 61, 3 << 61)))
end

function nextfloat(x::BigFloat, n::Integer)
    n < 0 && return negated(nextfloat(negated(x), -n))
    for _ in 1:n
        x = following_float(x)
    end
    return x
end
prevfloat(x::BigFloat, n::Integer) = nextfloat(x, -n)

function following_float(x::BigFloat)
    iszero(x) && return rounded_big(BigInt(1), -LARGEST_BIG_EXPONENT - 1, x.prec)
    x.outline == -Inf && return rounded_big(1 - BigInt(1) << x.prec, LARGEST_BIG_EXPONENT - x.prec, x.prec)
    issingular(x) && return x
    shift = x.prec + 2 - top_set_bit(x.mantissa)
    return rounded_big(x.mantissa << shift + 1, x.power - shift, x.prec, RoundUp)
end

function cmp(x::BigFloat, y::BigFloat)
    (issingular(x) || issingular(y) || x.outline != y.outline) && return cmp(x.outline, y.outline)
    top_place(x) == top_place(y) || return flipsign(cmp(top_place(x), top_place(y)), x)
    lowest = min(x.power, y.power)
    return cmp(x.mantissa << (x.power - lowest), y.mantissa << (y.power - lowest))
end

negated(x::BigFloat) = BigFloat(-x.mantissa, x.power, x.prec, -x.outline)
in_current_precision(x::BigFloat) = issingular(x) ? singular(x.outline) : rounded_big(x.mantissa, x.power)
-(x::BigFloat) = in_current_precision(negated(x))
abs(x::BigFloat) = signbit(x) ? -x : x
flipsign(x::BigFloat, y::Real) = signbit(y) ? -x : x
copysign(x::BigFloat, y::Real) = signbit(x) == signbit(y) ? x : -x

function sum_to(x::BigFloat, y::BigFloat, bits::Int)
    if issingular(x) || issingular(y)
        outline = x.outline + y.outline
        (iszero(outline) || !isfinite(outline)) && return singular(outline)
        return to_big_float(iszero(x) ? y : x, bits, BIG_ROUNDING[])
    end
    long, short = top_place(x) < top_place(y) ? (y, x) : (x, y)
    # A term wholly below the rounding position matters only by its sign.
    floor_place = min(long.power, top_place(long) - bits - 2) - 1
    top_place(short) < floor_place && (short = BigFloat(sign(short.mantissa), floor_place - 1, 1, short.outline))
    lowest = min(long.power, short.power)
    total = long.mantissa << (long.power - lowest) + short.mantissa << (short.power - lowest)
    return iszero(total) && BIG_ROUNDING[] === RoundDown ? singular(-0.0) : rounded_big(total, lowest, bits)
end
+(x::BigFloat, y::BigFloat) = sum_to(x, y, BIG_PRECISION[])
-(x::BigFloat, y::BigFloat) = x + negated(y)

function product_to(x::BigFloat, y::BigFloat, bits::Int)
    (issingular(x) || issingular(y)) && return singular(x.outline * y.outline)
    return rounded_big(x.mantissa * y.mantissa, x.power + y.power, bits)
end
full_product(x::BigFloat, y::BigFloat) = product_to(x, y, x.prec + y.prec)
*(x::BigFloat, y::BigFloat) = product_to(x, y, BIG_PRECISION[])
fma(x::BigFloat, y::BigFloat, z::BigFloat) = full_product(x, y) + z

function /(x::BigFloat, y::BigFloat)
    (issingular(x) || issingular(y)) && return singular(x.outline / y.outline)
    return rounded_ratio(x.mantissa, y.mantissa, x.power - y.power)
end

const ExactOperand = Union{BitInteger,BigInt,IEEEFloat}
for op in (:+, :-, :*, :/)
    @eval $op(x::BigFloat, y::ExactOperand) = $op(x, exactly(y))
    @eval $op(x::ExactOperand, y::BigFloat) = $op(exactly(x), y)
end
/(a::BigInt, b::BigInt) = exactly(a) / exactly(b)
for op in (:(==), :<, :<=), (X, Y) in ((BigFloat, BigFloat), (BigFloat, ExactOperand), (ExactOperand, BigFloat))
    @eval $op(x::$X, y::$Y) = !isnan(x) && !isnan(y) && $op(iszero(x) && iszero(y) ? 0 : cmp(exactly(x), exactly(y)), 0)
end

function rem(x::BigFloat, y::BigFloat)
    (!isfinite(x) || isnan(y) || iszero(y)) && return singular(NaN)
    (iszero(x) || isinf(y) || top_place(x) < top_place(y)) && return in_current_precision(x)
    lowest = min(x.power, y.power)
    divisor = abs(y.mantissa) << (y.power - lowest)
    remainder = rem(x.mantissa * powermod(2, x.power - lowest, divisor), divisor)
    return copysign(rounded_big(remainder, lowest), x)
end

function div(x::BigFloat, y::BigFloat, mode::RoundingMode)
    (issingular(x) || issingular(y)) && return x / y
    # With this many bits, the quotient stays on its own side of every whole number and half.
    quotient = rounded_ratio(x.mantissa, y.mantissa, x.power - y.power, BIG_PRECISION[] + x.prec + y.prec, RoundNearest)
    return in_current_precision(round(quotient, mode))
end

function round(x::BigFloat, mode::RoundingMode)
    x.power >= 0 && return x
    return copysign(rounded_big(round_off(x.mantissa, -x.power, mode), 0, x.prec), x)
end

function factorial(x::BigFloat)
    x >= 0 && isinteger(x) || throw(DomainError(x, "Must be a non-negative integer."))
    return BigFloat(factorial(BigInt(x)))
end

function sqrt(x::BigFloat)
    x < 0 && throw(DomainError(x, "NaN result for non-NaN input."))
    issingular(x) && return singular(x.outline)
    shift = 2 * BIG_PRECISION[] + 4 + isodd(x.power)
    radicand = x.mantissa << shift
    root = isqrt(radicand)
    return rounded_big(with_sticky_bit(root, root * root != radicand), (x.power - shift) >> 1 - 1)
end
