# Integers of any size. Their limbs are ordinary memory, so they need no finalizers.

export BigInt, big

const Limbs = Memory{UInt64}
const LimbPointer = Ptr{UInt64}

"An integer of any size."
mutable struct BigInt <: Signed
    # The number of limbs in use, negated for a negative number. The last of them is not zero.
    size::Int
    limbs::Limbs

    BigInt(; nbits::Integer=0) = new(0, Core.array_new(Limbs, 0))
end

@native add_limbs!(to::LimbPointer, a::LimbPointer, m::Int, b::LimbPointer, n::Int)::Int = limpid_big_add
@native multiply_limbs!(to::LimbPointer, a::LimbPointer, m::Int, b::LimbPointer, n::Int)::Int = limpid_big_multiply
@native shift_limbs!(to::LimbPointer, room::Int, a::LimbPointer, m::Int, count::Int)::Int = limpid_big_shift
@native compare_limbs(a::LimbPointer, m::Int, b::LimbPointer, n::Int)::Int = limpid_big_compare
@native operate_on_limbs!(to::LimbPointer, a::LimbPointer, m::Int, b::LimbPointer, n::Int, op::UInt8)::Int =
    limpid_big_operation
@native power_modulo_limbs!(modulus::LimbPointer, size::Int, a::LimbPointer, m::Int, b::LimbPointer, n::Int)::Int =
    limpid_big_power_modulo

limb_count(x::BigInt) = abs(x.size)
limb_pointer(x::BigInt) = Core.array_pointer(x.limbs)
limb(x::BigInt, i::Int) = i <= limb_count(x) ? x.limbs[i] : UInt64(0)

"The result that `kernel` writes into `room` limbs."
@inline function big_result(kernel, room::Int, a::BigInt, b::BigInt, b_size::Int, extra...)
    limbs = Core.array_new(Limbs, room)
    a_limbs, b_limbs = a.limbs, b.limbs
    size = GC.@preserve a_limbs b_limbs begin
        kernel(Core.array_pointer(limbs), Core.array_pointer(a_limbs), a.size, Core.array_pointer(b_limbs), b_size,
            extra...)
    end
    return Core.new(BigInt, size, limbs)
end
big_operation(letter::Char, room::Int, a::BigInt, b::BigInt) =
    big_result(operate_on_limbs!, room, a, b, b.size, UInt8(letter))

function BigInt(n::Union{Bool,BitInteger64})
    limbs = Core.array_new(Limbs, 1)
    Core.array_set!(limbs, UInt64(uabs(n)), 1)
    return Core.new(BigInt, iszero(n) ? 0 : signbit(n) ? -1 : 1, limbs)
end
function BigInt(n::Union{Int128,UInt128})
    limbs = Core.array_new(Limbs, 2)
    limbs[1] = rem(uabs(n), UInt64)
    limbs[2] = rem(uabs(n) >> 64, UInt64)
    return Core.new(BigInt, flipsign(cld(top_set_bit(uabs(n)), 64), n), limbs)
end
BigInt(n::BigInt) = n
BigInt(n::Integer) = iszero(n) ? BigInt() : n == -1 ? BigInt(-1) : (BigInt(n >> 32) << 32) + rem(n, UInt32)
function BigInt(x::AbstractFloat)
    isinteger(x) || throw_inexact(BigInt, x)
    mantissa, power, direction = decompose(x)
    return BigInt(flipsign(mantissa, direction)) << power
end
unsafe_trunc(::Type{BigInt}, x::AbstractFloat) = BigInt(trunc(x))
Signed(n::BigInt) = n

"`big(x)` converts a number to `BigInt`, `BigFloat`, or a rational or complex of those; `big(T)` is that type."
big(n::Integer) = convert(BigInt, n)
big(x::Rational) = unsafe_rational(big(x.num), big(x.den))
big(z::Complex) = Complex(big(z.re), big(z.im))
big(::Type{T}) where {T<:Number} = typeof(big(zero(T)))
big(::Type{<:Integer}) = BigInt
big(::Type{Complex{T}}) where {T<:Real} = Complex{big(T)}

promote_rule(::Type{BigInt}, ::Type{<:Integer}) = BigInt
widen(::Type{BigInt}) = BigInt
signed(::Type{BigInt}) = BigInt
hastypemax(::Type{BigInt}) = false
clamp(x, ::Type{BigInt}) = convert(BigInt, x)

function rem(x::BigInt, ::Type{T}) where {T<:BitInteger}
    magnitude = sizeof(T) <= 8 ? rem(limb(x, 1), T) : rem(UInt128(limb(x, 2)) << 64 | limb(x, 1), T)
    return signbit(x) ? -magnitude : magnitude
end
rem(x::BigInt, ::Type{Bool}) = isodd(x)
for T in BitInteger_types
    @eval $T(x::BigInt) = (n = rem(x, $T); x == n ? n : throw_inexact($T, x))
end

function (::Type{T})(x::BigInt) where {T<:IEEEFloat}
    count = limb_count(x)
    count <= 1 && return flipsign(T(limb(x, 1)), x)
    leading = UInt128(x.limbs[count]) << 64 | x.limbs[count-1] | (trailing_zeros(x) < 64 * (count - 2))
    return flipsign(ldexp(T(leading), 64 * (count - 2)), x)
end

iszero(x::BigInt) = x.size == 0
isone(x::BigInt) = x.size == 1 && x.limbs[1] == 1
isodd(x::BigInt) = isodd(limb(x, 1))
iseven(x::BigInt) = !isodd(x)
signbit(x::BigInt) = x.size < 0
sign(x::BigInt) = BigInt(sign(x.size))
-(x::BigInt) = Core.new(BigInt, -x.size, x.limbs)
abs(x::BigInt) = signbit(x) ? -x : x
flipsign(x::BigInt, y::Real) = signbit(y) ? -x : x
copysign(x::BigInt, y::Real) = signbit(x) == signbit(y) ? x : -x

cmp(a::BigInt, b::BigInt) = GC.@preserve a b compare_limbs(limb_pointer(a), a.size, limb_pointer(b), b.size)
function cmp(a::BigInt, n::BitInteger64)
    limb_count(a) > 1 && return sign(a.size)
    return cmp(flipsign(Int128(limb(a, 1)), a), Int128(n))
end
cmp(n::BitInteger64, a::BigInt) = -cmp(a, n)
function cmp(a::BigInt, x::IEEEFloat)
    isfinite(x) || return isnan(x) || x > 0 ? -1 : 1
    order = cmp(a, BigInt(trunc(x)))
    return order != 0 ? order : Int(trunc(x) > x) - Int(trunc(x) < x)
end
cmp(x::IEEEFloat, a::BigInt) = -cmp(a, x)
for op in (:(==), :<, :<=), (A, B) in ((BigInt, BigInt), (BigInt, BitInteger64), (BitInteger64, BigInt),
                                       (BigInt, IEEEFloat), (IEEEFloat, BigInt))
    @eval $op(a::$A, b::$B) = !isnan(a) && !isnan(b) && $op(cmp(a, b), 0)
end

one_limb_more(a::BigInt, b::BigInt) = max(limb_count(a), limb_count(b)) + 1
+(a::BigInt, b::BigInt) = big_result(add_limbs!, one_limb_more(a, b), a, b, b.size)
-(a::BigInt, b::BigInt) = big_result(add_limbs!, one_limb_more(a, b), a, b, -b.size)
*(a::BigInt, b::BigInt) = big_result(multiply_limbs!, limb_count(a) + limb_count(b), a, b, b.size)
(&)(a::BigInt, b::BigInt) = big_operation('&', one_limb_more(a, b), a, b)
(|)(a::BigInt, b::BigInt) = big_operation('|', one_limb_more(a, b), a, b)
xor(a::BigInt, b::BigInt) = big_operation('x', one_limb_more(a, b), a, b)
div(a::BigInt, b::BigInt) =
    iszero(b) ? throw(DivideError()) : big_operation('/', max(limb_count(a) - limb_count(b) + 1, 0), a, b)
rem(a::BigInt, b::BigInt) = iszero(b) ? throw(DivideError()) : big_operation('%', limb_count(b), a, b)
div(a::BigInt, b::BigInt, ::RoundingMode{:ToZero}) = div(a, b)
divrem(a::BigInt, b::Integer) = (quotient = div(a, b); (quotient, a - quotient * b))

for op in (:+, :-, :*, :div, :rem, :mod)
    @eval $op(a::BigInt, n::Int) = $op(a, BigInt(n))
    @eval $op(n::Int, a::BigInt) = $op(BigInt(n), a)
end
for (flagged, op) in ((:add_with_overflow, :+), (:sub_with_overflow, :-), (:mul_with_overflow, :*))
    @eval $flagged(a::BigInt, b::BigInt) = ($op(a, b), false)
end

# Past this, a result could not be held in memory, and the attempt to make it would end the process.
const MOST_BIG_BITS = 1 << 37

function limbs_for(bits::Integer)
    bits > MOST_BIG_BITS && throw(OutOfMemoryError())
    return Int(bits) >> 6 + 1
end

"`x * 2^count`, rounded towards zero."
function shift_magnitude(x::BigInt, count::Int)
    (iszero(x) || count == 0) && return x
    room = limbs_for(max(64 * limb_count(x) + Int128(count), 0))
    limbs, source = Core.array_new(Limbs, room), x.limbs
    size = GC.@preserve source shift_limbs!(Core.array_pointer(limbs), room, Core.array_pointer(source), x.size, count)
    return Core.new(BigInt, size, limbs)
end

<<(x::BigInt, n::UInt) = shift_magnitude(x, clamp(n, Int))
function >>(x::BigInt, n::UInt)
    truncated = shift_magnitude(x, -clamp(n, Int))
    return signbit(x) && trailing_zeros(x) < n ? truncated - 1 : truncated
end
>>>(x::BigInt, n::UInt) = x >> n

function top_set_bit(x::BigInt)
    iszero(x) && return 0
    return 64 * limb_count(x) - leading_zeros(x.limbs[limb_count(x)])
end
function trailing_zeros(x::BigInt)
    for i in 1:limb_count(x)
        iszero(x.limbs[i]) || return 64 * (i - 1) + trailing_zeros(x.limbs[i])
    end
    throw(DomainError(x, "`x` must be non-zero"))
end
function count_ones(x::BigInt)
    signbit(x) && throw(DomainError(x, "`x` cannot be negative"))
    return sum(i -> count_ones(x.limbs[i]), 1:limb_count(x); init=0)
end

function big_power(x::BigInt, n::Integer)
    n < 0 && throw(DomainError(n, "`y` cannot be negative."))
    iszero(n) && return BigInt(1)
    top_set_bit(x) <= 1 && return isodd(n) ? x : abs(x)
    n > typemax(UInt) && throw(OverflowError("exponent $n is too large and computation will overflow"))
    return big_operation('^', limbs_for(widemul(UInt(n), UInt(top_set_bit(x)))), x, BigInt(n))
end
^(x::BigInt, n::Integer) = isone(x) || x == -1 ? big_power(x, uabs(n)) : big_power(x, n)
^(x::BigInt, n::BigInt) = isone(x) || x == -1 ? big_power(x, abs(n)) : big_power(x, n)
^(x::BigInt, n::Bool) = n ? x : BigInt(1)
^(x::Integer, n::BigInt) = x isa Bool ? Bool(BigInt(x)^n) : BigInt(x)^n

gcd(a::BigInt, b::BigInt) =
    iszero(a) ? abs(b) : iszero(b) ? abs(a) : big_operation('g', min(limb_count(a), limb_count(b)), a, b)

function isqrt(x::BigInt)
    signbit(x) && throw(DomainError(x, "`x` cannot be negative."))
    return big_operation('r', limb_count(x) >> 1 + 1, x, x)
end

powermod(x::Integer, p::Integer, m::BigInt) = big_powermod(BigInt(x), BigInt(p), m)
function big_powermod(x::BigInt, p::BigInt, m::BigInt)
    iszero(m) && throw(DivideError())
    signbit(p) && !isone(gcd(x, m)) && throw(DivideError())
    base = signbit(p) ? invmod(x, m) : x
    limbs = copy(m.limbs)
    size = GC.@preserve base p begin
        power_modulo_limbs!(Core.array_pointer(limbs), m.size, limb_pointer(base), base.size, limb_pointer(p), p.size)
    end
    residue = Core.new(BigInt, size, limbs)
    return signbit(m) ? mod(residue, m) : residue
end

"The product of the integers from `low` to `high`, multiplied in halves of like size."
function range_product(low::Integer, high::Integer)
    high - low < 16 && return prod(BigInt, low:high; init=BigInt(1))
    middle = low + (high - low) >> 1
    return range_product(low, middle) * range_product(middle + 1, high)
end

factorial(n::BigInt) = signbit(n) ? throw(DomainError(n, "`n` must not be negative.")) : range_product(2, Int(n))

function binomial(n::BigInt, k::BigInt)
    signbit(k) && return BigInt()
    signbit(n) && return flipsign(binomial(k - n - 1, k), -isodd(k))
    k > n && return BigInt()
    chosen = min(k, n - k)
    chosen > typemax(Int) && throw(OverflowError("binomial($n, $k) is too large to compute"))
    return div(range_product(n - chosen + 1, n), factorial(chosen))
end

function hash_magnitude(x::BigInt, h::UInt)
    for i in 1:limb_count(x)
        h = hash_word(x.limbs[i], h)
    end
    return h
end
hash(x::BigInt, h::UInt) = top_set_bit(x) < 64 ? hash(rem(x, Int), h) : invoke(hash, Tuple{Real,UInt}, x, h)

module GMP
import Base: BigInt
export BigInt

"Arithmetic that stores its result in its first argument, under the names that programs know from GMP."
module MPZ
import Base: BigInt

# A number's limbs never change and may be shared, so the target takes over those of the result.
set!(target::BigInt, n::Integer) = (value = BigInt(n); target.limbs = value.limbs; target.size = value.size; target)
set(n::BigInt) = set!(BigInt(), n)
const set_si! = set!
const set_ui! = set!
neg!(target::BigInt, n::BigInt=target) = set!(target, -n)
sqrt!(target::BigInt, n::BigInt=target) = set!(target, isqrt(n))

for (names, op) in (((:add, :add_ui), +), ((:sub, :sub_ui), -), ((:mul, :mul_ui, :mul_si), *), ((:tdiv_q,), div),
                    ((:tdiv_r,), rem), ((:fdiv_q,), fld), ((:fdiv_r,), mod), ((:cdiv_q,), cld), ((:gcd,), Base.gcd),
                    ((:lcm,), Base.lcm), ((:and,), &), ((:ior,), |), ((:xor,), Base.xor), ((:mul_2exp,), <<),
                    ((:fdiv_q_2exp,), >>), ((:pow_ui,), ^)), name in names
    @eval $name(a::BigInt, b::Integer) = set!(BigInt(), $op(a, b))
    @eval $(Symbol(name, :!))(target::BigInt, a::BigInt, b::Integer) = set!(target, $op(a, b))
    @eval $(Symbol(name, :!))(target::BigInt, b::Integer) = set!(target, $op(target, b))
end
end
end
