export sin, cos, tan, sec, csc, cot, asin, acos, atan, asec, acsc, acot, sincos, sinpi, cospi, tanpi
export sincospi, sinc, cosc
export sind, cosd, tand, secd, cscd, cotd, asind, acosd, atand, asecd, acscd, acotd, sincosd, deg2rad
export rad2deg, mod2pi, rem2pi

"The sine of an angle in radians."
function sin end
"The cosine of an angle in radians."
function cos end
"The tangent of an angle in radians."
function tan end
"The inverse sine, in radians."
function asin end
"The inverse cosine, in radians."
function acos end
"`atan(x)` is the inverse tangent, in radians; `atan(y, x)` is the angle of the point `(x, y)`."
function atan end

for f in (:sin, :cos, :tan, :asin, :acos, :atan)
    define_from_c(f)
end

@noinline throw_infinite_angle(f, x::Real) = throw(DomainError(x, string(f, "(x) is only defined for finite x.")))
check_domain(f::Union{typeof(sin),typeof(cos),typeof(tan)}, x::Real) = isinf(x) && throw_infinite_angle(f, x)
check_domain(::typeof(asin), x::Real) = abs(x) > one(x) && throw_domain(x, "asin(x) is not defined for |x| > 1.")
check_domain(::typeof(acos), x::Real) = abs(x) > one(x) && throw_domain(x, "acos(x) not defined for |x| > 1")

@assume_effects :foldable atan(y::Float64, x::Float64) = ccall(:atan2, Float64, (Float64, Float64), y, x)
atan(y::T, x::T) where {T<:Union{Float16,Float32}} = T(atan(Float64(y), Float64(x)))
atan(y::T, x::T) where {T<:AbstractFloat} = throw_undefined_operation(:atan, T)
atan(y::Real, x::Real) = atan(promote(float(y), float(x))...)

"`sincos(x)` is `(sin(x), cos(x))`."
sincos(x) = (sin(x), cos(x))
"The secant of an angle in radians."
sec(x::Number) = inv(cos(x))
"The cosecant of an angle in radians."
csc(x::Number) = inv(sin(x))
"The cotangent of an angle in radians."
cot(x::Number) = inv(tan(x))
"The inverse secant, in radians."
asec(x::Number) = acos(inv(x))
"The inverse cosecant, in radians."
acsc(x::Number) = asin(inv(x))
"The inverse cotangent, in radians."
acot(x::Number) = atan(inv(x))

"Convert degrees to radians."
deg2rad(x::AbstractFloat) = x * (oftype(x, π) / 180)
deg2rad(x::Real) = deg2rad(float(x))
deg2rad(x::Number) = (x / 180) * π
"Convert radians to degrees."
rad2deg(x::AbstractFloat) = x * (180 / oftype(x, π))
rad2deg(x::Real) = rad2deg(float(x))
rad2deg(x::Number) = (x / π) * 180

# Angles in half turns or degrees reduce exactly to an eighth of a turn about an axis. Only then do they become radians.

"The sine and cosine of `x`, in units of which `quarter` make a right angle."
function sine_and_cosine(f, x::AbstractFloat, quarter::Real)
    isinf(x) && throw_infinite_angle(f, x)
    isnan(x) && return (x, x)
    within_turn = rem(abs(x), 4 * quarter)
    quadrant = round(Int, within_turn / quarter)
    s, c = small_sine_and_cosine(within_turn - quadrant * quarter, quarter)
    sine, cosine = isodd(quadrant) ? (c, zero(s) - s) : (s, c)
    if quadrant & 2 != 0
        sine, cosine = zero(s) - sine, zero(s) - cosine
    end
    return (flipsign(sine, x), cosine)
end
sine_and_cosine(f, x::T, quarter::Real) where {T<:Union{Float16,Float32}} =
    map(T, sine_and_cosine(f, Float64(x), quarter))

small_sine_and_cosine(x::AbstractFloat, quarter::Real) = sincos(x * oftype(x, π) / (2 * quarter))
function small_sine_and_cosine(x::Float64, quarter::Real)
    abs(x) == 30.0 && return (copysign(0.5, x), sqrt(0.75))
    abs(x) == quarter / 2 && return (copysign(sqrt(0.5), x), sqrt(0.5))
    unit, unit_error = quarter == 90 ?
        (0.017453292519943295, 2.9486522708701687e-19) : (3.141592653589793, 1.2246467991473532e-16)
    radians = x * unit
    correction = fma(x, unit, -radians) + x * unit_error
    s, c = sincos(radians)
    return (fma(correction, c, s), fma(-correction, s, c))
end

"`sincospi(x)` is `(sinpi(x), cospi(x))`."
sincospi(x::Real) = sine_and_cosine(sincospi, float(x), 0.5)
"`sinpi(x)` is `sin(π * x)`, exact at the multiples of one half."
sinpi(x::Real) = sine_and_cosine(sinpi, float(x), 0.5)[1]
"`cospi(x)` is `cos(π * x)`, exact at the multiples of one half."
cospi(x::Real) = sine_and_cosine(cospi, float(x), 0.5)[2]
"`tanpi(x)` is `tan(π * x)`, exact at the multiples of one quarter."
tanpi(x::Number) = sinpi(x) / cospi(x)

"`sinc(x)` is `sinpi(x) / (π * x)`, and 1 at zero."
function sinc(x::Number)
    isinf(real(x)) && isfinite(imag(x)) && return zero(float(x))
    return isone(1 + abs2(π * x)) ? one(float(x)) : sinpi(x) / (π * x)
end
sinc(x::Float16) = Float16(sinc(Float32(x)))
sinc(n::Integer) = iszero(n) ? one(n) : zero(n)

"The derivative of `sinc`."
function cosc(x::Number)
    x isa Float16 && return Float16(cosc(Float32(x)))
    isinf(real(x)) && isfinite(imag(x)) && return zero(float(x))
    radians = π * float(x)
    abs(float(x)) < 0.5 || return (radians * cospi(x) - sinpi(x)) / (radians * x)
    # The closed form cancels near zero, where the Taylor series is quick.
    term = total = -radians / 3
    order = 1
    while abs(term) > eps(abs(total))
        term *= -radians * radians / (2 * order * (2 * order + 3))
        total += term
        order += 1
    end
    return π * total
end

"`sincosd(x)` is `(sind(x), cosd(x))`."
sincosd(x::Real) = sine_and_cosine(sincosd, float(x), 90)
sincosd(x) = (sind(x), cosd(x))
"The sine of an angle in degrees."
sind(x::Real) = sine_and_cosine(sind, float(x), 90)[1]
sind(x) = sin(deg2rad.(x))
"The cosine of an angle in degrees."
cosd(x::Real) = sine_and_cosine(cosd, float(x), 90)[2]
cosd(x) = cos(deg2rad.(x))
"The tangent of an angle in degrees."
tand(x) = sind(x) / cosd(x)
"The secant of an angle in degrees."
secd(x::Number) = inv(cosd(x))
"The cosecant of an angle in degrees."
cscd(x::Number) = inv(sind(x))
"The cotangent of an angle in degrees."
cotd(x::Number) = inv(tand(x))
"The inverse sine, in degrees."
asind(x) = rad2deg.(asin(x))
"The inverse cosine, in degrees."
acosd(x) = rad2deg.(acos(x))
"The inverse tangent, in degrees, of a number or of a point `(y, x)`."
atand(x) = rad2deg.(atan(x))
atand(y, x) = rad2deg.(atan(y, x))
"The inverse secant, in degrees."
asecd(x) = rad2deg.(asec(x))
"The inverse cosecant, in degrees."
acscd(x) = rad2deg.(acsc(x))
"The inverse cotangent, in degrees."
acotd(x) = rad2deg.(acot(x))

"`mod2pi(x)` is the remainder of `x` by the exact 2π, from 0 to 2π."
mod2pi(x::Real) = rem2pi(x, RoundDown)

"`rem2pi(x, mode)` is the remainder of `x` by the exact 2π, with the quotient rounded as `mode` says."
rem2pi(x::T, mode::RoundingMode) where {T<:Union{Float16,Float32}} = T(rem2pi(Float64(x), mode))
function rem2pi(x::Real, mode::RoundingMode)
    x isa Integer && float(x) != x && throw(ArgumentError(string("Integer argument to rem2pi is too large: ", x)))
    return apply_to_float(y -> rem2pi(y, mode), x)
end
function rem2pi(x::Float64, mode::RoundingMode)
    isfinite(x) || return isnan(x) ? x : NaN
    abs(x) < 0x1p26 || return Float64(rem2pi(BigFloat(x; precision=128), mode))
    turns = round(x / 6.283185307179586)
    remainder = less_turns(x, turns)
    mode isa NearestRounding && return remainder
    wants_negative = rounds_away(mode, x < 0.0, 0, false) != (x < 0.0)
    (iszero(remainder) || (remainder < 0.0) == wants_negative) && return remainder
    return less_turns(x, wants_negative ? turns + 1.0 : turns - 1.0)
end

"`x - 2π * turns`, with 2π held in three floats."
function less_turns(x::Float64, turns::Float64)
    iszero(turns) && return x
    whole = turns * 6.283185307179586
    rough = x - whole
    absorbed = rough - x
    lost = (x - (rough - absorbed)) - (whole + absorbed) - fma(turns, 6.283185307179586, -whole)
    return rough + fma(-turns, -5.989539619436679e-33, fma(-turns, 2.4492935982947064e-16, lost))
end
