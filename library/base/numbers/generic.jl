# What holds for any number, in terms of the few operations that each numeric type defines.

export /, \, oneunit, iszero, isone, isinteger, isreal, isfinite, isinf, isnan, iseven, isodd
export abs, abs2, sign, signbit, copysign, flipsign, inv, muladd, fma, widemul, clamp
export real, imag, conj, reim, angle, isapprox, ≈, ≉, evalpoly, @evalpoly, rand, randn

@noinline throw_undefined_operation(name::Symbol, T::Type) = error(name, " not defined for ", T)

for op in (:+, :-, :*, :/)
    @eval begin
        function $op(x::Number, y::Number)
            a, b = promote(x, y)
            return $op(a, b)
        end
        $op(x::T, y::T) where {T<:Number} = throw_undefined_operation($(QuoteNode(op)), T)
    end
end
+(x::Number) = x
*(x::Number) = x

"`x \\ y` divides `y` by `x` on the left."
\(x, y) = adjoint(adjoint(y) / adjoint(x))
\(x::Number, y::Number) = y / x

function ==(x::Number, y::Number)
    a, b = promote(x, y)
    return a == b
end
==(x::T, y::T) where {T<:Number} = x === y

for op in (:<, :<=)
    @eval begin
        function $op(x::Real, y::Real)
            a, b = promote(x, y)
            return $op(a, b)
        end
    end
end
<(x::T, y::T) where {T<:Real} = throw_undefined_operation(:<, T)
<=(x::T, y::T) where {T<:Real} = (x < y) | (x == y)

isless(x::Real, y::Real) = x < y
for (X, Y) in ((Real, AbstractFloat), (AbstractFloat, Real), (AbstractFloat, AbstractFloat))
    @eval begin
        isless(x::$X, y::$Y) = !isnan(x) & (isnan(y) | (x < y) | (signbit(x) & !signbit(y)))
        isequal(x::$X, y::$Y) = (isnan(x) & isnan(y)) | ((x == y) & (signbit(x) == signbit(y)))
    end
end
cmp(less, x, y) = less(x, y) ? -1 : less(y, x) ? 1 : 0
cmp(x::Integer, y::Integer) = Int(y < x) - Int(x < y)

# A number is a collection of itself, with no dimensions.
size(::Number) = ()
size(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
axes(::Number) = ()
axes(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : OneTo(1)
ndims(::Union{Number,Type{<:Number}}) = 0
length(::Number) = 1
eltype(::Type{T}) where {T<:Number} = T
iterate(x::Number) = (x, nothing)
iterate(::Number, ::Any) = nothing
isempty(::Number) = false
keys(::Number) = OneTo(1)
firstindex(::Number) = 1
lastindex(::Number) = 1
firstindex(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
lastindex(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
first(x::Number) = x
last(x::Number) = x
copy(x::Number) = x
in(x::Number, y::Number) = x == y
map(f, x::Number, rest::Number...) = f(x, rest...)
getindex(x::Number) = x
getindex(x::Number, i::Integer) = i == 1 ? x : throw(BoundsError(x, i))
getindex(x::Number, indices::Integer...) = all(isone, indices) ? x : throw(BoundsError(x, indices))
get(x::Number, i::Integer, default) = i == 1 ? x : default
get(x::Number, indices::Tuple, default) = all(isone, indices) ? x : default
get(fallback::Union{Function,Type}, x::Number, i::Integer) = i == 1 ? x : fallback()
get(fallback::Union{Function,Type}, x::Number, indices::Tuple) = all(isone, indices) ? x : fallback()

zero(x::Number) = oftype(x, 0)
zero(::Type{T}) where {T<:Number} = convert(T, 0)
one(x::Number) = one(typeof(x))
one(::Type{T}) where {T<:Number} = convert(T, 1)
"`oneunit(x)` is `one(x)` in the type of `x`, units included."
oneunit(x) = typeof(x)(one(x))
oneunit(::Type{T}) where {T} = T(one(T))

"Whether `x` equals `zero(x)`."
iszero(x) = x == zero(x)
"Whether `x` equals `one(x)`."
isone(x) = x == one(x)
"Whether `x` is a whole number."
isinteger(::Integer) = true
isinteger(x::AbstractFloat) = iszero(x - trunc(x))
"Whether `x` has no imaginary part."
isreal(::Real) = true
"Whether `x` is not a number."
isnan(x::Number) = (x != x)::Bool
"Whether `x` is neither infinite nor NaN."
isfinite(x::Number) = iszero(x - x)
isfinite(x::Real) = decompose(x)[3] != 0
isfinite(x::AbstractFloat) = !isnan(x - x)
isfinite(::Integer) = true
"Whether `x` is an infinity."
isinf(x::Number) = !isnan(x) & !isfinite(x)
"Whether `x` is a whole number that 2 divides."
iseven(x::Number) = isreal(x) && iseven(real(x))
iseven(x::Real) = isinteger(x) && iszero(rem(x, 2))
"Whether `x` is a whole number that 2 does not divide."
isodd(x::Number) = isreal(x) && isodd(real(x))
isodd(x::Real) = isinteger(x) && !iszero(rem(x, 2))

"Whether the sign of `x` is negative, as it is for `-0.0`."
signbit(x::Real) = x < 0
"The magnitude of `x`."
abs(x::Real) = ifelse(signbit(x), -x, x)
"The squared magnitude of `x`."
abs2(x::Number) = abs(x)^2
abs2(x::Real) = x * x
"`sign(x)` is `x / abs(x)`, or `x` if it is zero."
sign(x::Number) = iszero(x) ? x / abs(oneunit(x)) : x / abs(x)
sign(x::Real) = ifelse(x < zero(x), oftype(one(x), -1), ifelse(x > zero(x), one(x), typeof(one(x))(x)))
sign(x::Unsigned) = ifelse(iszero(x), x, one(x))
"`flipsign(x, y)` is `-x` if the sign of `y` is negative, else `x`."
flipsign(x::Real, y::Real) = ifelse(signbit(y), -x, +x)
"`copysign(x, y)` has the magnitude of `x` and the sign of `y`."
copysign(x::Real, y::Real) = ifelse(signbit(x) != signbit(y), -x, +x)
"The multiplicative inverse of `x`."
inv(x::Number) = one(x) / x

"The real part of a number, or the type of that part."
real(x::Real) = x
real(T::Type) = typeof(real(zero(T)))
real(::Type{T}) where {T<:Real} = T
"The imaginary part of a number."
imag(x::Real) = zero(x)
"The complex conjugate of a number."
conj(x::Real) = x
"The real and imaginary parts of a number, as a tuple."
reim(z) = (real(z), imag(z))
"The phase of a number, in radians."
angle(x::Real) = atan(zero(x), x)
adjoint(x::Number) = conj(x)
transpose(x::Number) = x

"`muladd(x, y, z)` is `x * y + z`, rounded once where the processor can do that quickly."
muladd(x, y, z) = x * y + z
muladd(x::Number, y::Number, z::Number) = muladd(promote(x, y, z)...)
muladd(x::T, y::T, z::T) where {T<:Number} = x * y + z
"`fma(x, y, z)` is `x * y + z`, rounded once."
fma(x::Real, y::Real, z::Real) = fma(promote(x, y, z)...)
fma(x::T, y::T, z::T) where {T<:Real} = throw_undefined_operation(:fma, T)
fma(x::T, y::T, z::T) where {T<:Integer} = x * y + z

"`widemul(x, y)` multiplies in a type wide enough for the result."
widemul(x::Number, y::Number) = widen(x) * widen(y)
widemul(x::Signed, y::Unsigned) = widen(x) * signed(widen(y))
widemul(x::Unsigned, y::Signed) = widemul(y, x)
widemul(x::Bool, y::Bool) = x * y
widemul(x::Bool, y::Number) = x * y
widemul(x::Number, y::Bool) = x * y

min(x::T, y::T) where {T<:Real} = ifelse(y < x, y, x)
max(x::T, y::T) where {T<:Real} = ifelse(y < x, x, y)
min(x::T, y::T) where {T<:AbstractFloat} = isnan(x) || (!isnan(y) && isless(x, y)) ? x : y
max(x::T, y::T) where {T<:AbstractFloat} = isless(y, x) ? x : y
minmax(x::Real, y::Real) = (min(x, y), max(x, y))
minmax(x::Real) = (x, x)
min(x::Real, y::Real) = min(promote(x, y)...)
max(x::Real, y::Real) = max(promote(x, y)...)

"`clamp(x, lo, hi)` is the value from `lo` to `hi` nearest to `x`; `clamp(x, T)` uses the limits of an integer type."
function clamp(x, lo, hi)
    T = promote_type(promote_type(typeof(x), typeof(lo)), typeof(hi))
    return x > hi ? convert(T, hi) : x < lo ? convert(T, lo) : convert(T, x)
end
clamp(x::T, lo::T, hi::T) where {T<:BitNumber} = ifelse(hi < x, hi, ifelse(x < lo, lo, x))
clamp(x, ::Type{T}) where {T<:Integer} = x > typemax(T) ? typemax(T) : x < typemin(T) ? typemin(T) : convert(T, x)

"""
    isapprox(x, y; atol = 0, rtol, nans = false, norm = abs)
    x ≈ y

Whether `norm(x - y)` is within `atol`, or within `rtol` of the larger norm. Unless `atol` is given, `rtol` asks
that half the digits agree.
"""
function isapprox(x::Number, y::Number; atol::Real=0, rtol::Real=rtoldefault(x, y, atol), nans::Bool=false,
                  norm::Function=abs)
    x == y && return true
    (isfinite(x) && isfinite(y)) || return nans && isnan(x) && isnan(y)
    if x isa Integer && y isa Integer
        gap = signbit(x) == signbit(y) ? max(uabs(x), uabs(y)) - min(uabs(x), uabs(y)) : widen(uabs(x) + 0x00) + uabs(y)
        return norm(gap) <= max(atol, rtol * max(norm(uabs(x)), norm(uabs(y))))
    end
    a, b = promote(x, y)
    return norm(x - y) <= max(atol, rtol * max(norm(a), norm(b)))
end
isapprox(y; options...) = x -> isapprox(x, y; options...)
"The operator for `isapprox`."
const ≈ = isapprox
"`x ≉ y` is `!(x ≈ y)`."
≉(args...; options...) = !isapprox(args...; options...)

rtoldefault(::Type{T}) where {T<:AbstractFloat} = sqrt(eps(T))
rtoldefault(::Type{<:Real}) = 0
function rtoldefault(::Union{A,Type{A}}, ::Union{B,Type{B}}, atol::Real) where {A<:Number,B<:Number}
    tolerance = max(rtoldefault(real(A)), rtoldefault(real(B)))
    return atol > 0 ? zero(tolerance) : tolerance
end

"`evalpoly(x, coefficients)` evaluates a polynomial, constant term first, by Horner's rule."
evalpoly(x, coefficients::Tuple) = horner(x, coefficients[1], tail(coefficients)...)
function evalpoly(x, coefficients::AbstractArray{<:Any,1})
    total = coefficients[end]
    for i in lastindex(coefficients)-1:-1:firstindex(coefficients)
        total = muladd(x, total, coefficients[i])
    end
    return total
end
@inline horner(x, leading) = leading
@inline horner(x, constant, higher...) = muladd(x, horner(x, higher...), constant)

"`@evalpoly(x, c1, c2, ...)` is `evalpoly(x, (c1, c2, ...))`."
macro evalpoly(x, coefficients...)
    return :(evalpoly($(esc(x)), $(esc(Expr(:tuple, coefficients...)))))
end

"""
    rand([rng,] [source = Float64,] [dims...])

A random element of a collection or value of a type, or an array of them. A float lies from 0 up to 1.
"""
function rand end

"`randn([rng,] [T = Float64,] [dims...])` is a sample of the standard normal distribution, or an array of them."
function randn end
