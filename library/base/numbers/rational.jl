export Rational, //, numerator, denominator, rationalize

"A fraction of two integers of type `T`, in lowest terms. Its arithmetic is exact, and throws on overflow."
struct Rational{T<:Integer} <: Real
    num::T
    den::T

    function Rational{T}(top::Integer, bottom::Integer) where {T<:Integer}
        iszero(top) && iszero(bottom) && throw_zero_over_zero(T)
        top, bottom = divgcd(top, bottom)
        signbit(bottom) && return new{T}(negated_as(T, top), negated_as(T, bottom))
        return new{T}(top, bottom)
    end
end

"A `Rational` of parts known to be in lowest terms, with a denominator that is not negative."
unsafe_rational(::Type{T}, top::Integer, bottom::Integer) where {T<:Integer} =
    Core.new(Rational{T}, convert(T, top), convert(T, bottom))
unsafe_rational(top::T, bottom::T) where {T<:Integer} = Core.new(Rational{T}, top, bottom)
unsafe_rational(top::Integer, bottom::Integer) = unsafe_rational(promote(top, bottom)...)

@noinline throw_zero_over_zero(T::Type) = throw(ArgumentError(string("invalid rational: zero(", T, ")//zero(", T, ")")))

negated_as(::Type{T}, n::Integer) where {T<:Integer} =
    T <: Unsigned && n <= 0 ? convert(T, uabs(n)) : checked_neg(convert(T, isconcretetype(T) ? n : signed(n)))

function divgcd(a::Integer, b::Integer)
    a isa Bool && b isa Bool && return (a, b)
    factor = gcd(uabs(a), uabs(b))
    return (div(a, factor), div(b, factor))
end

Rational(top::T, bottom::T) where {T<:Integer} = Rational{T}(top, bottom)
Rational(top::Integer, bottom::Integer) = Rational(promote(top, bottom)...)
Rational(n::Integer) = unsafe_rational(n, one(n))
Rational(x::Rational) = x
Rational(x::HardwareFloat) = Rational{Int}(x)
Rational{T}(n::Integer) where {T<:Integer} = unsafe_rational(T, n, one(n))
Rational{T}(x::Rational) where {T<:Integer} = unsafe_rational(T, x.num, x.den)
Rational{T}(x::Rational{T}) where {T<:Integer} = x
function Rational{T}(x::AbstractFloat) where {T<:Integer}
    fraction = rationalize(T, x; tol=0)
    convert(typeof(x), fraction) == x || throw_inexact(:Rational, Rational{T}, x)
    return fraction
end

(::Type{T})(x::Rational) where {T<:Integer} = isinteger(x) ? convert(T, x.num)::T : throw_inexact(T, x)
Bool(x::Rational) = iszero(x) ? false : isone(x) ? true : throw_inexact(Bool, x)
AbstractFloat(x::Rational) = float(x.num) / float(x.den)
function (::Type{T})(x::Rational{S}) where {T<:AbstractFloat,S}
    Wide = promote_type(T === Float16 || (T === Float32 && S === UInt128) ? Float64 : T, S)
    return convert(T, convert(Wide, x.num) / convert(Wide, x.den))::T
end

promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:Integer} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{Rational{S}}) where {T<:Integer,S<:Integer} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:AbstractFloat} = promote_type(T, S)
widen(::Type{Rational{T}}) where {T} = Rational{widen(T)}
typemax(::Type{Rational{T}}) where {T} = unsafe_rational(T, 1, 0)
typemin(::Type{Rational{T}}) where {T} = T <: Signed ? unsafe_rational(T, -1, 0) : unsafe_rational(T, 0, 1)

"`x // y` divides exactly, giving a `Rational`."
//(top::Integer, bottom::Integer) = Rational(top, bottom)
//(x::Rational, y::Union{Integer,Rational}) = x / y
//(x::Integer, y::Rational) = x / y
//(values::AbstractArray, y::Number) = values .// y

"The numerator of a rational or an integer."
numerator(x::Rational) = x.num
numerator(n::Integer) = n
"The denominator of a rational or an integer."
denominator(x::Rational) = x.den
denominator(n::Integer) = one(n)
decompose(x::Rational) = (x.num, 0, x.den)

iszero(x::Rational) = iszero(x.num)
isone(x::Rational) = isone(x.num) & isone(x.den)
isinteger(x::Rational) = isone(x.den)
isfinite(x::Rational) = !iszero(x.den)
isnan(::Rational) = false
ispow2(x::Rational) = ispow2(x.num) & ispow2(x.den)
signbit(x::Rational) = signbit(x.num)
sign(x::Rational) = oftype(x, sign(x.num))
abs(x::Rational) = unsafe_rational(checked_abs(x.num), x.den)
flipsign(x::Rational, y::Real) = signbit(y) ? -x : x
copysign(x::Rational, y::Real) = signbit(x) == signbit(y) ? x : -x
inv(x::Rational) = signbit(x) ? unsafe_rational(-x.den, checked_neg(x.num)) : unsafe_rational(x.den, x.num)
+(x::Rational) = unsafe_rational(+x.num, x.den)

function -(x::Rational{T}) where {T}
    T <: Unsigned && !iszero(x) && throw(OverflowError("cannot negate unsigned number"))
    T <: BitSigned && x.num == typemin(T) && throw(OverflowError(string("rational numerator is typemin(", T, ")")))
    return unsafe_rational(-x.num, x.den)
end

for (op, on_numerators) in ((:+, :checked_add), (:-, :checked_sub), (:rem, :rem), (:mod, :mod))
    @eval function $op(x::Rational{T}, y::Rational{T}) where {T<:Integer}
        iszero(x.den) && iszero(y.den) && return combine_infinities($op, x, y)
        x_only, y_only = divgcd(x.den, y.den)
        top = $on_numerators(checked_mul(x.num, y_only), checked_mul(y.num, x_only))
        return Rational(top, checked_mul(x.den, y_only))
    end
end
combine_infinities(op, x::Rational, y::Rational) =
    (op === (+) && x == y) || (op === (-) && x != y) ? x : throw(DivideError())

function *(x::Rational{T}, y::Rational{T}) where {T<:Integer}
    a, d = divgcd(x.num, y.den)
    b, c = divgcd(x.den, y.num)
    return unsafe_rational(checked_mul(a, c), checked_mul(b, d))
end
function /(x::Rational{T}, y::Rational{T}) where {T<:Integer}
    a, c = divgcd(x.num, y.num)
    b, d = divgcd(x.den, y.den)
    signbit(c) && ((a, c) = (checked_neg(a), checked_neg(c)))
    return unsafe_rational(checked_mul(a, d), checked_mul(b, c))
end
fma(x::Rational{T}, y::Rational{T}, z::Rational{T}) where {T<:Integer} = x * y + z

^(x::Rational, n::Integer) = n >= 0 ? power_by_squaring(x, n) : power_by_squaring(inv(x), uabs(n))
^(x::Number, y::Rational) = x^(y.num / y.den)
^(x::Rational{T}, y::Rational{T}) where {T<:Integer} = x^(y.num / y.den)
^(x::AbstractFloat, y::Rational) = x^oftype(x, y)

==(x::Rational, y::Rational) = (x.num == y.num) & (x.den == y.den)
==(x::Rational{T}, y::Rational{T}) where {T<:Integer} = (x.num == y.num) & (x.den == y.den)
==(x::Rational, n::Integer) = isone(x.den) & (x.num == n)
==(n::Integer, x::Rational) = x == n
==(x::Rational, y::AbstractFloat) = !isnan(y) && compare_exactly(x, y) == 0
==(x::AbstractFloat, y::Rational) = y == x

for op in (:<, :<=)
    @eval begin
        $op(x::Rational, y::Rational) = $op(compare_exactly(x, y), 0)
        $op(x::Rational{T}, y::Rational{T}) where {T<:Integer} = $op(compare_exactly(x, y), 0)
        $op(x::Rational, n::Integer) = $op(x.num, widemul(x.den, n))
        $op(n::Integer, x::Rational) = $op(widemul(x.den, n), x.num)
        $op(x::Rational, y::AbstractFloat) = !isnan(y) && $op(compare_exactly(x, y), 0)
        $op(x::AbstractFloat, y::Rational) = !isnan(x) && $op(0, compare_exactly(y, x))
    end
end

compare_exactly(x::Rational, y::Rational) =
    x.den == y.den ? cmp(x.num, y.num) : cmp(widemul(x.num, y.den), widemul(y.num, x.den))
function compare_exactly(x::Rational, y::AbstractFloat)
    isfinite(x) && isfinite(y) || return cmp(isfinite(x) ? 0 : sign(x.num), isfinite(y) ? 0 : Int(sign(y)))
    mantissa, power, direction = decompose(y)
    left = widen(x.num)
    right = widemul(flipsign(mantissa, direction), x.den)
    sign(left) == sign(right) && !iszero(left) || return cmp(sign(left), sign(right))
    # Only sides of equal bit length need shifting, so the shift cannot overflow.
    gap = top_set_bit(uabs(left)) - top_set_bit(uabs(right)) - power
    gap == 0 || return flipsign(sign(gap), left)
    left, right = promote(left, right)
    return power > 0 ? cmp(left, right << power) : cmp(left << -power, right)
end

function div(x::Rational{T}, y::Rational{T}, mode::RoundingMode) where {T<:Integer}
    ratio = x / y
    return div(ratio.num, ratio.den, mode)
end
round(x::Rational, mode::RoundingMode) = isfinite(x) ? oftype(x, div(x.num, x.den, mode)) : x
round(::Type{T}, x::Rational, mode::RoundingMode) where {T<:Integer} = convert(T, div(x.num, x.den, mode))

gcd(x::Rational) = abs(x)
lcm(x::Rational) = abs(x)
gcd(x::Rational{T}, y::Rational{T}) where {T<:Integer} = unsafe_rational(gcd(x.num, y.num), lcm(x.den, y.den))
lcm(x::Rational{T}, y::Rational{T}) where {T<:Integer} = unsafe_rational(lcm(x.num, y.num), gcd(x.den, y.den))
function gcdx(x::Rational{T}, y::Rational{T}) where {T<:Integer}
    divisor = gcd(x, y)
    iszero(divisor) && return (divisor, zero(T), zero(T))
    isfinite(divisor) || return (divisor, T(isinf(x)), T(isinf(y)))
    _, u, v = gcdx(T(x / divisor), T(y / divisor))
    return (divisor, u, v)
end

"`rationalize([T = Int,] x; tol = eps(x))` is the simplest `Rational{T}` within `tol` of `x`, or the nearest that fits."
rationalize(x::Real; options...) = rationalize(Int, x; options...)
rationalize(x::Union{Integer,Rational}; options...) = rationalize(typeof(numerator(x)), x; options...)
rationalize(::Type{T}, x::Integer; tol::Real=0) where {T<:Integer} =
    hastypemax(T) && !(typemin(T) <= x <= typemax(T)) ? unsafe_rational(T, sign(x), 0) : Rational{T}(x)
function rationalize(::Type{T},
        x::Union{AbstractFloat,Rational}; tol::Real=x isa Rational ? 0 : eps(x)) where {T<:Integer}
    tol < 0 && throw(ArgumentError(string("negative tolerance ", tol)))
    T <: Unsigned && x < 0 && throw(OverflowError("cannot negate unsigned number"))
    isnan(x) && return T(x) // one(T)
    isinf(x) && return unsafe_rational(T, x < 0 ? -1 : 1, 0)
    fraction = simplest_fraction(exact_fraction(abs(x)), isfinite(tol) ? exact_fraction(tol) : big(1) // 0,
                                 hastypemax(T) ? big(typemax(T)) : nothing)
    return unsafe_rational(T, flipsign(fraction.num, x), fraction.den)
end
rationalize(::Type{T}, x::AbstractFloat, tol::Real) where {T<:Integer} = rationalize(T, x; tol)

function exact_fraction(x::Real)
    top, power, bottom = decompose(x)
    return (big(top) << max(power, 0)) // (big(bottom) << max(-power, 0))
end

"Follow the continued fraction of `x` until it comes within `tolerance`, or a part passes `limit`."
function simplest_fraction(x::Rational, tolerance::Rational, limit::Union{Nothing,Integer})
    earlier_top, earlier_bottom, top, bottom = big(0), big(1), big(1), big(0)
    # Each gap is the error of its convergent, times both denominators.
    earlier_gap, gap = x.num, x.den
    allowed = tolerance.num * x.den
    while true
        term, next_gap = divrem(earlier_gap, gap)
        arrived = next_gap * tolerance.den <= allowed * (term * bottom + earlier_bottom)
        if arrived && !iszero(bottom)
            term = cld(earlier_gap * tolerance.den - allowed * earlier_bottom, gap * tolerance.den + allowed * bottom)
        end
        next_top, next_bottom = term * top + earlier_top, term * bottom + earlier_bottom
        limit !== nothing && max(next_top, next_bottom) > limit && return unsafe_rational(top, bottom)
        arrived && return unsafe_rational(next_top, next_bottom)
        earlier_top, earlier_bottom, top, bottom = top, bottom, next_top, next_bottom
        earlier_gap, gap = gap, next_gap
    end
end
