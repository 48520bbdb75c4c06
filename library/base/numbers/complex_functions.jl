# Elementary functions of complex numbers. Signed zeros choose the side of each branch cut.

export cis, cispi

# Any other type of part, such as a dual number, is computed with as it is.
const ExactComplex = Complex{<:Union{Integer,Rational,AbstractIrrational}}

"`cis(x)` is `exp(im * x)`."
cis(x::Real) = Complex(cos(x), sin(x))
cis(z::Complex) = exp(times_im(z))
"`cispi(x)` is `cis(π * x)`, exact at the multiples of one half."
cispi(x::Real) = Complex(cospi(x), sinpi(x))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

times_im(z::Complex) = Complex(-z.im, z.re)
over_im(z::Complex) = Complex(z.im, -z.re)

for f in (:sqrt, :exp, :expm1, :log, :log1p, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :acos)
    @eval $f(z::ExactComplex) = $f(float(z))
end

function sqrt(z::Complex{T}) where {T<:Real}
    x, y = z.re, z.im
    iszero(z) && return Complex(zero(T), y)
    isinf(y) && return Complex(T(Inf), y)
    if T <: IEEEFloat && isfinite(z)
        largest_part(z) > floatmax(T) / 4 && return 2 * sqrt(z / 4)
        largest_part(z) < 4 * floatmin(T) && return sqrt(z / eps(T) / eps(T)) * eps(T)
    end
    larger = sqrt((abs(x) + abs(z)) / 2)
    smaller = abs(y) / larger / 2
    return x < 0 ? Complex(smaller, copysign(larger, y)) : Complex(larger, copysign(smaller, y))
end

"The number of the given magnitude and phase. A zero or infinite magnitude stays so even if the phase is unknown."
function from_polar(magnitude::T, phase::T) where {T<:Real}
    iszero(phase) && return Complex(magnitude, phase)
    isfinite(phase) && return magnitude * cis(phase)
    iszero(magnitude) && return Complex(-magnitude, copysign(magnitude, phase))
    return Complex(isinf(magnitude) ? -magnitude : T(NaN), T(NaN))
end

exp(z::Complex) = from_polar(exp(z.re), z.im)
exp2(z::Complex) = (w = float(z); from_polar(exp2(w.re), w.im * log(oftype(w.re, 2))))
exp10(z::Complex) = (w = float(z); from_polar(exp10(w.re), w.im * log(oftype(w.re, 10))))

function expm1(z::Complex)
    iszero(z.im) && return Complex(expm1(z.re), z.im)
    abs(z.re) < 1 && isfinite(z.im) || return exp(z) - 1
    return Complex(expm1(z.re) * cos(z.im) - 2 * sin(z.im / 2)^2, exp(z.re) * sin(z.im))
end

function log(z::Complex{T}) where {T<:Real}
    short, long = minmax(abs(z.re), abs(z.im))
    magnitude = if 0.7 < long < 1.25
        log1p((long - 1) * (long + 1) + short * short) / 2
    elseif isfinite(z) && isinf(abs(z))
        log(abs(z / 2)) + log(T(2))
    else
        log(abs(z))
    end
    return Complex(magnitude, angle(z))
end
log2(z::Complex) = (w = log(z); w / log(oftype(w.re, 2)))
log10(z::Complex) = (w = log(z); w / log(oftype(w.re, 10)))

function log1p(z::Complex)
    largest_part(z) < 0.5 || return log(1 + z)
    iszero(z.im) && return Complex(log1p(z.re), z.im)
    return Complex(log1p(z.re * (2 + z.re) + z.im * z.im) / 2, atan(z.im, 1 + z.re))
end

function sinh(z::Complex{T}) where {T<:Real}
    x, y = z.re, z.im
    iszero(y) && return Complex(sinh(x), y)
    isfinite(y) || return Complex(iszero(x) || isinf(x) ? x : T(NaN), T(NaN))
    return Complex(sinh(x) * cos(y), cosh(x) * sin(y))
end

function cosh(z::Complex{T}) where {T<:Real}
    x, y = z.re, z.im
    iszero(y) && return Complex(cosh(x), isnan(x) ? abs(y) : flipsign(y, x))
    isfinite(y) || return Complex(isinf(x) ? T(Inf) : T(NaN), iszero(x) ? (isnan(y) ? abs(x) : flipsign(x, y)) : T(NaN))
    return Complex(cosh(x) * cos(y), sinh(x) * sin(y))
end

function tanh(z::Complex{T}) where {T<:Real}
    x, y = z.re, z.im
    iszero(y) && return Complex(tanh(x), y)
    stretch = sinh(x)
    if isinf(4 * stretch * stretch)
        return Complex(copysign(one(T), x), copysign(zero(T), isfinite(y) ? sin(y) * cos(y) : y))
    end
    (isnan(x) || isnan(y)) && return Complex(T(NaN), T(NaN))
    slope = tan(y)
    squared_secant = 1 + slope * slope
    square = stretch * stretch
    return Complex(squared_secant * sqrt(1 + square) * stretch, slope) / (1 + squared_secant * square)
end

sin(z::Complex) = over_im(sinh(times_im(float(z))))
cos(z::Complex) = cosh(times_im(float(z)))
tan(z::Complex) = over_im(tanh(times_im(float(z))))
asin(z::Complex) = isinf(z.re) && isnan(z.im) ? Complex(z.im, abs(z.re)) : over_im(asinh(times_im(float(z))))
atan(z::Complex) = over_im(atanh(times_im(float(z))))
sinpi(z::Complex) = !isfinite(z) ? sin(π * z) : Complex(sinpi(z.re) * cosh(π * z.im), cospi(z.re) * sinh(π * z.im))
cospi(z::Complex) = !isfinite(z) ? cos(π * z) : Complex(cospi(z.re) * cosh(π * z.im), -sinpi(z.re) * sinh(π * z.im))
sincospi(z::Complex) = (sinpi(z), cospi(z))

# The inverse functions follow Kahan, "Branch Cuts for Complex Elementary Functions" (1987).

function asinh(z::Complex{T}) where {T<:Real}
    isnan(z) && return Complex(isinf(z.re) ? z.re : isinf(z.im) ? T(Inf) : T(NaN), iszero(z.im) ? z.im : T(NaN))
    isinf(z) && return Complex(copysign(T(Inf), z.re), atan(z.im, abs(z.re)))
    w = times_im(z)
    below, above = sqrt(1 - w), sqrt(1 + w)
    return over_im(Complex(atan(w.re, real(below * above)), asinh(imag(conj(below) * above))))
end

function acos(z::Complex{T}) where {T<:Real}
    if isnan(z)
        return Complex(iszero(z.re) ? T(π) / 2 : T(NaN), isinf(z.im) ? -z.im : isinf(z.re) ? T(Inf) : T(NaN))
    end
    isinf(z) && return Complex(atan(abs(z.im), z.re), copysign(T(Inf), -z.im))
    below, above = sqrt(1 - z), sqrt(1 + z)
    return Complex(2 * atan(below.re, above.re), asinh(imag(conj(above) * below)))
end

function acosh(z::Complex{T}) where {T<:Real}
    isnan(z) && return Complex(isinf(z) ? T(Inf) : T(NaN), T(NaN))
    w = acos(z)
    return Complex(abs(w.im), copysign(w.re, z.im))
end

function atanh(z::Complex{T}) where {T<:Real}
    x, y = abs(z.re), z.im
    right_angle = isnan(y) ? y : copysign(T(π) / 2, y)
    isinf(z) && return Complex(copysign(zero(T), z.re), right_angle)
    isnan(z) && return Complex(iszero(x) ? z.re : T(NaN), T(NaN))
    isinf(16 * abs2(z)) && return Complex(real(inv(z)), right_angle)
    if isone(x)
        iszero(y) && return Complex(copysign(T(Inf), z.re), y)
        stretch = log(sqrt(hypot(2, y)) / sqrt(abs(y)))
    else
        stretch = log1p(4 * x / ((1 - x)^2 + y * y)) / 4
    end
    return Complex(copysign(stretch, z.re), atan(2 * y, (1 - x) * (1 + x) - y * y) / 2)
end

^(z::Complex, w::Complex) = complex_power(map(float, promote(z, w))...)
function ^(x::Real, w::Complex)
    z, power = promote(Complex(x), w)
    # A real base has no side of the axis to keep, so a zero imaginary part takes its sign from the exponent.
    x > 0 && isreal(w) && return Complex(float(z.re)^power.re, float(power.im) * sign(log(z.re)))
    return z^power
end
^(z::Complex, y::Real) = z^Complex(y)
^(z::Complex, y::Rational) = z^convert(float(promote_typeof(real(z), y)), y)
^(z::Complex, n::Integer) = power_by_squaring(z, n)

function complex_power(z::Complex{T}, w::Complex{T}) where {T<:Real}
    if isreal(w)
        p = w.re
        iszero(p) && return Complex(one(T), flipsign(copysign(zero(T), p), z.im))
        if isinteger(p) && abs(p) < typemax(Int32)
            return iszero(z) && p < 0 ? Complex(T(NaN), T(NaN)) : z^Int(p)
        end
        if isreal(z)
            isnan(z.re) && return z
            iszero(z) && return p > 0 ? z : Complex(T(NaN), T(NaN))
            z.re > 0 && return Complex(z.re^p, isnan(p) ? z.im : flipsign(z.im, p))
            isfinite(p) && return (-z.re)^p * Complex(cospi(p), flipsign(sinpi(p), z.im))
        end
        return power_from_polar(abs(z)^p, p * angle(z))
    end
    iszero(z) && return w.re > 0 ? z : Complex(T(NaN), T(NaN))
    radius, phase = abs(z), angle(z)
    turn = iszero(phase) ? w.im * log(radius) : w.re * phase + w.im * log(radius)
    return power_from_polar(radius^w.re * exp(-w.im * phase), turn)
end

power_from_polar(magnitude::T, phase::T) where {T<:Real} =
    isfinite(phase) ? magnitude * cis(phase) : iszero(magnitude) ? zero(Complex{T}) : Complex(T(NaN), T(NaN))
