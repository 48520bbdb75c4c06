# Elementary functions of BigFloat, computed in fixed point: at scale `w`, the integer `n` stands for `n / 2^w`.

# The kernels lose well under a hundred of their last bits; this many more than the precision are computed.
const GUARD_BITS = 160

"Round the `(n, power)` that `estimate(w)` gives, raising the scale until cancellation has left enough bits."
function refined(estimate::Function, bits::Int=BIG_PRECISION[], mode::RoundingMode=BIG_ROUNDING[])
    w = bits + GUARD_BITS + 16
    while true
        n, power = estimate(w)::Tuple{BigInt,Int}
        lacking = bits + GUARD_BITS - top_set_bit(n)
        if lacking <= 0
            # Rounding away the noise first lets an exact result stay exact in a directed mode.
            clean = rounded_big(n, power, bits + 56, RoundNearest)
            return issingular(clean) ? clean : rounded_big(clean.mantissa, clean.power, bits, mode)
        end
        w += top_set_bit(n) < 100 ? w : lacking + 16
    end
end

scaled(x::BigFloat, w::Int) = x.mantissa << (x.power + w)
scaled_one(w::Int) = BigInt(1) << w
scaled_product(a::BigInt, b::BigInt, w::Int) = shift_magnitude(a * b, -w)
scaled_ratio(a::BigInt, b::BigInt, w::Int) = div(a << w, b)
scaled_root(a::BigInt, w::Int) = isqrt(a << w)

"The sum of `first * ratio^k / (2k + 1)`, where `advance` multiplies by the ratio: the series of `atan` and `atanh`."
function odd_series(advance::Function, first::BigInt)
    total = term = first
    divisor = 1
    while !iszero(term)
        term = advance(term)
        divisor += 2
        total += div(term, divisor)
    end
    return total
end
arctan_of_inverse(n::Int, w::Int) = odd_series(term -> div(term, -n * n), div(scaled_one(w), n))

"A constant, kept at the greatest scale that has been asked for."
mutable struct ScaledConstant
    known::Tuple{BigInt,Int}
end

function at_scale(compute::Function, constant::ScaledConstant, w::Int)
    value, scale = constant.known
    if scale < w + 32
        scale = w + 96
        value = compute(scale)
        constant.known = (value, scale)
    end
    return value >> (scale - w)
end

const SCALED_PI = ScaledConstant((BigInt(), 0))
const SCALED_LOG_2 = ScaledConstant((BigInt(), 0))
scaled_pi(w::Int) = at_scale(s -> 16 * arctan_of_inverse(5, s) - 4 * arctan_of_inverse(239, s), SCALED_PI, w)
scaled_log_2(w::Int) = at_scale(s -> 2 * odd_series(term -> div(term, 9), div(scaled_one(s), 3)), SCALED_LOG_2, w)

# Each kernel shrinks its argument this many times before its series.
const REDUCTIONS = 12

"`exp(x)` as `(n, power)`."
function scaled_exp(x::BigInt, w::Int)
    doublings, rest = divrem(x, scaled_log_2(w))
    top_set_bit(doublings) > 62 && return (scaled_one(w), flipsign(3 << 61, x))
    total = term = scaled_one(w)
    order = 0
    while !iszero(term)
        term = div(scaled_product(term, rest, w + REDUCTIONS), order += 1)
        total += term
    end
    for _ in 1:REDUCTIONS
        total = scaled_product(total, total, w)
    end
    return (total, Int(doublings) - w)
end
fixed_exp(x::BigInt, w::Int) = ((n, power) = scaled_exp(x, w); n << (power + w))

"The logarithm of `n * 2^power`."
function scaled_log(n::BigInt, power::Int, w::Int)
    near_one = n << (w + 1 - top_set_bit(n))
    for _ in 1:REDUCTIONS
        near_one = scaled_root(near_one, w)
    end
    ratio = scaled_ratio(near_one - scaled_one(w), near_one + scaled_one(w), w)
    square = scaled_product(ratio, ratio, w)
    series = odd_series(term -> scaled_product(term, square, w), ratio)
    return series << (REDUCTIONS + 1) + (top_set_bit(n) - 1 + power) * scaled_log_2(w)
end
scaled_log(x::BigFloat, w::Int) = scaled_log(x.mantissa, x.power, w)

"The angle of the point `(x, y)`, whose coordinates have any common scale."
function scaled_angle(y::BigInt, x::BigInt, w::Int)
    signbit(y) && return -scaled_angle(-y, x, w)
    signbit(x) && return scaled_pi(w) - scaled_angle(y, -x, w)
    y > x && return scaled_pi(w - 1) - scaled_angle(x, y, w)
    slope = scaled_ratio(y, x, w)
    for _ in 1:REDUCTIONS
        slope = scaled_ratio(slope, scaled_one(w) + isqrt(scaled_one(2w) + slope * slope), w)
    end
    square = -scaled_product(slope, slope, w)
    return odd_series(term -> scaled_product(term, square, w), slope) << REDUCTIONS
end

"`x` less the nearest multiple of `π * 2^halvings`, and that multiple."
function reduced_angle(x::BigFloat, halvings::Int, mode::RoundingMode, w::Int)
    extra = max(top_place(x), 0)
    count, rest = divrem(scaled(x, w + extra), scaled_pi(w + extra + halvings), mode)
    return (rest >> extra, count)
end

function scaled_sincos(x::BigFloat, w::Int)
    rest, quadrant = reduced_angle(x, -1, RoundNearest, w)
    square = -scaled_product(rest, rest, w)
    sine = term = rest
    order = 1
    while !iszero(term)
        term = div(scaled_product(term, square, w), (order + 1) * (order + 2))
        order += 2
        sine += term
    end
    cosine = isqrt(scaled_one(2w) - sine * sine)
    isodd(quadrant) && ((sine, cosine) = (cosine, -sine))
    return isodd(quadrant >> 1) ? (-sine, -cosine) : (sine, cosine)
end

"An exponent at scale `w`. One so large that its power overflows is cut down to another that does."
scaled_exponent(x::BigFloat, w::Int) = top_place(x) > 70 ? flipsign(scaled_one(w + 70), x) : scaled(x, w)

function exponential_sum(x::BigFloat, direction::Int, w::Int)
    n, power = scaled_exp(abs(scaled_exponent(x, w)), w)
    power > 0 && return (n, power - 1)
    return (n << (power + w) + direction * scaled_ratio(scaled_one(w), n << (power + w), w), -w - 1)
end

# `sqrt(x^2 + offset)`, for an offset of 1 or -1.
shifted_root(x::BigFloat, offset::Int, w::Int) = isqrt(abs(scaled(x, w) * scaled(x, w) + offset * scaled_one(2w)))
inverse_hyperbolic(x::BigFloat, offset::Int, w::Int) =
    top_place(x) > w ? scaled_log(abs(x.mantissa), x.power + 1, w) :
        scaled_log(abs(scaled(x, w)) + shifted_root(x, offset, w), -w, w)

approximate(::typeof(exp), x::BigFloat, w::Int) = scaled_exp(scaled_exponent(x, w), w)
approximate(::typeof(exp2), x::BigFloat, w::Int) =
    scaled_exp(scaled_product(scaled_exponent(x, w), scaled_log_2(w), w), w)
approximate(::typeof(exp10), x::BigFloat, w::Int) =
    scaled_exp(scaled_product(scaled_exponent(x, w), scaled_log(BigInt(10), 0, w), w), w)
approximate(::typeof(expm1), x::BigFloat, w::Int) =
    x > w ? approximate(exp, x, w) : (fixed_exp(scaled_exponent(x, w), w) - scaled_one(w), -w)
approximate(::typeof(log), x::BigFloat, w::Int) = (scaled_log(x, w), -w)
approximate(::typeof(log2), x::BigFloat, w::Int) = (scaled_ratio(scaled_log(x, w), scaled_log_2(w), w), -w)
approximate(::typeof(log10), x::BigFloat, w::Int) =
    (scaled_ratio(scaled_log(x, w), scaled_log(BigInt(10), 0, w), w), -w)
approximate(::typeof(log1p), x::BigFloat, w::Int) =
    (top_place(x) > w ? scaled_log(x, w) : scaled_log(scaled(x, w + x.prec) + scaled_one(w + x.prec), -w - x.prec, w),
        -w)
approximate(::typeof(cbrt), x::BigFloat, w::Int) =
    ((n, power) = scaled_exp(div(scaled_log(abs(x.mantissa), x.power, w), 3), w); (flipsign(n, x), power))
approximate(::typeof(sin), x::BigFloat, w::Int) = (scaled_sincos(x, w)[1], -w)
approximate(::typeof(cos), x::BigFloat, w::Int) = (scaled_sincos(x, w)[2], -w)
approximate(::typeof(tan), x::BigFloat, w::Int) = (scaled_ratio(scaled_sincos(x, w + x.prec)..., w), -w)
approximate(::typeof(asin), x::BigFloat, w::Int) =
    (scaled_angle(scaled(x, w + x.prec), shifted_root(x, -1, w + x.prec), w), -w)
approximate(::typeof(acos), x::BigFloat, w::Int) =
    (scaled_angle(shifted_root(x, -1, w + x.prec), scaled(x, w + x.prec), w), -w)
approximate(::typeof(sinh), x::BigFloat, w::Int) = ((n, power) = exponential_sum(x, -1, w); (flipsign(n, x), power))
approximate(::typeof(cosh), x::BigFloat, w::Int) = exponential_sum(x, 1, w)
approximate(::typeof(tanh), x::BigFloat, w::Int) =
    (flipsign(scaled_ratio(exponential_sum(x, -1, w)[1], exponential_sum(x, 1, w)[1], w), x), -w)
approximate(::typeof(asinh), x::BigFloat, w::Int) = (flipsign(inverse_hyperbolic(x, 1, w), x), -w)
approximate(::typeof(acosh), x::BigFloat, w::Int) = (inverse_hyperbolic(x, -1, w + x.prec) >> x.prec, -w)
function approximate(::typeof(atanh), x::BigFloat, w::Int)
    unit, value = scaled_one(w + x.prec), scaled(x, w + x.prec)
    return (scaled_log(unit + value, 0, w) - scaled_log(unit - value, 0, w), -w - 1)
end

"Whether `f(x.outline)` is exactly `f(x)`."
is_exact_point(f::Function, x::BigFloat) = issingular(x)
is_exact_point(::Union{typeof(log),typeof(log2),typeof(log10),typeof(acosh)}, x::BigFloat) = issingular(x) || isone(x)
is_exact_point(::typeof(log1p), x::BigFloat) = issingular(x) || x == -1
is_exact_point(::typeof(acos), x::BigFloat) = isnan(x) || isone(x)
is_exact_point(::typeof(atanh), x::BigFloat) = issingular(x) || isone(x) || x == -1

for f in (:exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :cbrt, :sin, :cos, :tan, :asin, :acos, :sinh, :cosh,
          :tanh, :asinh, :acosh, :atanh)
    @eval function $f(x::BigFloat)
        check_domain($f, x)
        is_exact_point($f, x) && return BigFloat($f(x.outline))
        return refined(w -> approximate($f, x, w))
    end
end

atan(x::BigFloat) = atan(x, exactly(1))
function atan(y::BigFloat, x::BigFloat)
    if issingular(x) || issingular(y)
        angle = atan(y.outline, x.outline)
        (iszero(angle) || isnan(angle)) && return singular(angle)
        return refined(w -> (round(Int, 4 * angle / π) * scaled_pi(w), -w - 2))
    end
    larger = max(top_place(x), top_place(y))
    return refined(w -> (flipsign(scaled_angle(abs(y.mantissa) << (y.power + w - larger), scaled(x, w - larger), w), y),
        -w))
end

function rem2pi(x::BigFloat, mode::RoundingMode)
    issingular(x) && return singular(iszero(x) ? x.outline : NaN)
    return refined(w -> (reduced_angle(x, 1, mode, w)[1], -w))
end

two_sided_length(x::BigFloat, y::BigFloat) =
    isinf(x) || isinf(y) ?
        singular(Inf) : sqrt(sum_to(full_product(x, x), full_product(y, y), 2 * BIG_PRECISION[] + 64))

^(x::BigFloat, n::Integer) = x^exactly(n)
function ^(x::BigFloat, y::BigFloat)
    negative = signbit(x) && isinteger(y) && y.power == 0 && !iszero(y)
    if issingular(x) || issingular(y) || isone(abs(x.mantissa)) && x.power == 0 && (isinteger(y) || x > 0)
        base = issingular(x) ? abs(x.outline) : 2.0^cmp(abs(x), exactly(1))
        return BigFloat(flipsign(base^y.outline, -negative))
    end
    signbit(x) && !isinteger(y) && return singular(NaN)
    # A short exact power is quicker than a logarithm.
    if isinteger(y) && top_place(y) < 24 && abs(x.power) < 1 << 36 &&
            abs(Int(y)) * top_set_bit(x.mantissa) < 64 * BIG_PRECISION[]
        n = Int(y)
        return n > 0 ? rounded_big(x.mantissa^n, x.power * n) : rounded_ratio(BigInt(1), x.mantissa^-n, x.power * n)
    end
    return refined() do w
        extra = clamp(top_place(y), 0, x.prec + 80)
        logarithm = exactly(scaled_log(abs(x.mantissa), x.power, w + extra))
        product = full_product(logarithm, y)
        n, power = scaled_exp(scaled_exponent(BigFloat(product.mantissa, product.power - w - extra, 1, product.outline),
            w), w)
        (flipsign(n, -negative), power)
    end
end

scaled_constant(::Irrational{:π}, w::Int) = scaled_pi(w)
scaled_constant(::Irrational{:ℯ}, w::Int) = fixed_exp(scaled_one(w), w)
scaled_constant(::Irrational{:φ}, w::Int) = (scaled_one(w) + isqrt(BigInt(5) << 2w)) >> 1

# Brent and McMillan's ratio of two Bessel sums, whose error falls as `exp(-4n)`.
function scaled_constant(::Irrational{:γ}, w::Int)
    n = w ÷ 5
    weighted = weighted_term = -scaled_log(BigInt(n), 0, w)
    plain = plain_term = scaled_one(w)
    for k in 1:4n
        plain_term = div(plain_term * (n * n), k * k)
        weighted_term = div(div(weighted_term * (n * n), k) + plain_term, k)
        weighted += weighted_term
        plain += plain_term
    end
    return scaled_ratio(weighted, plain, w)
end

# Ramanujan's series over the central binomial coefficients.
function scaled_constant(::Irrational{:catalan}, w::Int)
    series = BigInt()
    term = scaled_one(w)
    for k in 0:w
        series += div(term, (2k + 1)^2)
        term = div(term * (k + 1), 4k + 2)
    end
    return (scaled_product(scaled_pi(w), scaled_log(scaled_one(w + 1) + isqrt(BigInt(3) << 2w), -w, w), w) +
        3 * series) >> 3
end

"The value of a constant made by `@irrational`, in the current precision."
function compute_constant end

function to_big_float(x::AbstractIrrational, bits::Int, mode::RoundingMode)
    applicable(scaled_constant, x, bits) && return refined(w -> (scaled_constant(x, w), -w), bits, mode)
    return to_big_float(setprecision(() -> compute_constant(x), bits + 32), bits, mode)
end
