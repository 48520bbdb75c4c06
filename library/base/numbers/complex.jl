export Complex, ComplexF16, ComplexF32, ComplexF64, complex, im

"A complex number whose real and imaginary parts have type `T`."
struct Complex{T<:Real} <: Number
    re::T
    im::T
end
"`Complex{Float16}`."
const ComplexF16 = Complex{Float16}
"`Complex{Float32}`."
const ComplexF32 = Complex{Float32}
"`Complex{Float64}`."
const ComplexF64 = Complex{Float64}

"The imaginary unit."
const im = Core.new(Complex{Bool}, false, true)

Complex(x::Real, y::Real) = Complex(promote(x, y)...)
Complex(x::Real) = Complex(x, zero(x))
Complex(z::Complex) = z
Complex{T}(x::Real) where {T<:Real} = Complex{T}(x, 0)
Complex{T}(z::Complex) where {T<:Real} = Complex{T}(z.re, z.im)
Complex{T}(z::Complex{T}) where {T<:Real} = z
(::Type{T})(z::Complex) where {T<:Real} = isreal(z) ? T(z.re)::T : throw_inexact(T, z)

"`complex(x, y = 0)` is the complex number `x + y * im`; `complex(T)` is the complex type for `T`."
complex(x::Real, y::Real) = Complex(x, y)
complex(x::Real) = Complex(x)
complex(z::Complex) = z
complex(::Type{T}) where {T<:Real} = Complex{T}
complex(::Type{Complex{T}}) where {T<:Real} = Complex{T}

promote_rule(::Type{Complex{T}}, ::Type{S}) where {T<:Real,S<:Real} = Complex{promote_type(T, S)}
promote_rule(::Type{Complex{T}}, ::Type{Complex{S}}) where {T<:Real,S<:Real} = Complex{promote_type(T, S)}
widen(::Type{Complex{T}}) where {T} = Complex{widen(T)}
float(::Type{Complex{T}}) where {T} = Complex{float(T)}
float(z::Complex) = Complex(float(z.re), float(z.im))
real(C::Type{<:Complex}) = fieldtype(C, 1)

real(z::Complex) = getfield(z, :re)
imag(z::Complex) = getfield(z, :im)
conj(z::Complex) = Complex(z.re, -z.im)
abs(z::Complex) = hypot(z.re, z.im)
abs2(z::Complex) = z.re * z.re + z.im * z.im
angle(z::Complex) = atan(z.im, z.re)
flipsign(z::Complex, y::Real) = ifelse(signbit(y), -z, z)
bswap(z::Complex) = Complex(bswap(z.re), bswap(z.im))

isreal(z::Complex) = iszero(z.im)
isinteger(z::Complex) = isreal(z) & isinteger(z.re)
isfinite(z::Complex) = isfinite(z.re) & isfinite(z.im)
isnan(z::Complex) = isnan(z.re) | isnan(z.im)
isinf(z::Complex) = isinf(z.re) | isinf(z.im)
iszero(z::Complex) = iszero(z.re) & iszero(z.im)
isone(z::Complex) = isone(z.re) & iszero(z.im)

==(z::Complex, w::Complex) = (z.re == w.re) & (z.im == w.im)
==(z::Complex, x::Real) = isreal(z) && z.re == x
==(x::Real, z::Complex) = z == x
isequal(z::Complex, w::Complex) = isequal(z.re, w.re) & isequal(z.im, w.im)
isequal(z::Complex, x::Real) = isequal(z.re, x) & isequal(z.im, zero(x))
isequal(x::Real, z::Complex) = isequal(z, x)
hash(z::Complex, h::UInt) = hash(z.re, isequal(z.im, 0) ? h : hash(z.im, xor(h, 0x3c6ef372fe94f82b)))

+(z::Complex) = Complex(+z.re, +z.im)
-(z::Complex) = Complex(-z.re, -z.im)
+(z::Complex, w::Complex) = Complex(z.re + w.re, z.im + w.im)
-(z::Complex, w::Complex) = Complex(z.re - w.re, z.im - w.im)
*(z::Complex, w::Complex) = Complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re)
+(z::Complex, x::Real) = Complex(z.re + x, z.im)
+(x::Real, z::Complex) = Complex(x + z.re, z.im)
-(z::Complex, x::Real) = Complex(z.re - x, z.im)
function -(x::Real, z::Complex)
    difference = x - z.re
    return Complex(difference, -oftype(difference, z.im))
end
*(z::Complex, x::Real) = Complex(z.re * x, z.im * x)
*(x::Real, z::Complex) = Complex(x * z.re, x * z.im)
/(z::Complex, x::Real) = Complex(z.re / x, z.im / x)
/(x::Real, z::Complex) = x * inv(convert(promote_typeof(x, z), z))

muladd(z::Complex, w::Complex, addend::Complex) =
    Complex(muladd(z.re, w.re, -muladd(z.im, w.im, -addend.re)), muladd(z.re, w.im, muladd(z.im, w.re, addend.im)))
muladd(x::Real, z::Complex, addend::Complex) = Complex(muladd(x, z.re, addend.re), muladd(x, z.im, addend.im))
muladd(z::Complex, x::Real, addend::Complex) = muladd(x, z, addend)

/(z::Complex, w::Complex) = complex_quotient(promote(z, w)...)
complex_quotient(z::Complex{T}, w::Complex{T}) where {T<:Rational} = z * conj(w) / abs2(w)

# Smith's method: dividing through by the larger part of the divisor avoids squaring it.
function complex_quotient(z::Complex{T}, w::Complex{T}) where {T<:Real}
    (isinf(w) && isfinite(z)) && return vanishing_quotient(z, w)
    if abs(w.re) <= abs(w.im)
        ratio = w.re / w.im
        return Complex(z.re * ratio + z.im, z.im * ratio - z.re) / (w.im + w.re * ratio)
    end
    ratio = w.im / w.re
    return Complex(z.re + z.im * ratio, z.im - z.re * ratio) / (w.re + w.im * ratio)
end
vanishing_quotient(z::Complex{T}, w::Complex{T}) where {T} =
    Complex(zero(T) * sign(z.re) * sign(w.re), -zero(T) * sign(z.im) * sign(w.im))

function complex_quotient(z::Complex{T}, w::Complex{T}) where {T<:Union{Float16,Float32}}
    isinf(w) && return Complex{T}(widen(z) / widen(w))
    return Complex{T}(ComplexF64(z) * conj(ComplexF64(w)) / abs2(ComplexF64(w)))
end
function complex_quotient(z::ComplexF64, w::ComplexF64)
    top, bottom = largest_part(z), largest_part(w)
    (0x1p-500 < top < 0x1p500 && 0x1p-500 < bottom < 0x1p500) && return scaled_quotient(z, w)
    isinf(w) && return isfinite(z) ? vanishing_quotient(z, w) : Complex(NaN, NaN)
    top_scale, bottom_scale = rescaling(top), rescaling(bottom)
    return scaled_quotient(z * top_scale, w * bottom_scale) * (bottom_scale / top_scale)
end

largest_part(z::Complex) = max(abs(z.re), abs(z.im))
rescaling(magnitude::Float64) = magnitude >= 0x1p1022 ? 0.5 : magnitude <= 0x1p-968 ? 0x1p107 : 1.0

# Baudin and Smith's refinement keeps its accuracy when the ratio, or a product with it, underflows.
function scaled_quotient(z::ComplexF64, w::ComplexF64)
    if abs(w.im) > abs(w.re)
        return conj(scaled_quotient(Complex(z.im, z.re), Complex(w.im, w.re)))
    end
    ratio = w.im / w.re
    scale = inv(w.re + w.im * ratio)
    function part(main::Float64, other::Float64)
        iszero(ratio) && return (main + w.im * (other / w.re)) * scale
        return iszero(other * ratio) ? main * scale + (other * scale) * ratio : (main + other * ratio) * scale
    end
    return Complex(part(z.re, z.im), part(z.im, -z.re))
end

inv(z::Complex{<:Integer}) = inv(float(z))
inv(z::Complex{<:Union{Float16,Float32}}) = oftype(z, inv(ComplexF64(z)))
function inv(z::Complex)
    isinf(z) && return Complex(copysign(zero(z.re), z.re), flipsign(-zero(z.im), z.im))
    z isa ComplexF64 && !(0x1p-500 < largest_part(z) < 0x1p500) && return Complex(1.0, flipsign(-0.0, z.im)) / z
    return conj(z) / abs2(z)
end

numerator(z::Complex{<:Integer}) = z
numerator(z::Complex{<:Rational}) = Complex(numerator.(reim(z * denominator(z)))...)
denominator(z::Complex) = lcm(denominator(z.re), denominator(z.im))
//(z::Complex, x::Real) = Complex(z.re // x, z.im // x)
//(x::Number, z::Complex) = (x * conj(z // 1)) // abs2(z // 1)
rationalize(::Type{T}, z::Complex; options...) where {T<:Integer} =
    Complex(rationalize(T, z.re; options...), rationalize(T, z.im; options...))
rationalize(z::Complex; options...) = rationalize(Int, z; options...)

round(z::Complex, real_mode::RoundingMode=RoundNearest, imaginary_mode::RoundingMode=real_mode; options...) =
    Complex(round(z.re, real_mode; options...), round(z.im, imaginary_mode; options...))

literal_pow(::typeof(^), z::Complex{<:HardwareReal}, power::Val) = small_power(z, power)
^(z::Complex{<:Union{AbstractFloat,Rational}}, n::Integer) =
    n >= 0 ? power_by_squaring(z, n) : power_by_squaring(inv(z), uabs(n))
^(z::Complex{Bool}, n::Integer) = power_by_squaring(Complex{Int}(z), n)
