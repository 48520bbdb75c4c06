export gcd, lcm, gcdx, invmod, powermod, isqrt, factorial, binomial, nextprod

"The greatest common divisor of the arguments, or of the elements of an array."
function gcd(a::T, b::T) where {T<:Integer}
    while !iszero(b)
        a, b = b, rem(a, b)
    end
    return checked_abs(a)
end

function gcd(a::T, b::T) where {T<:BitInteger}
    (iszero(a) || iszero(b)) && return checked_abs(a | b)
    twos = cttz_int(a | b)
    small = lshr_int(uabs(a), cttz_int(a))
    large = lshr_int(uabs(b), cttz_int(b))
    while small != large
        gap = ifelse(small < large, large - small, small - large)
        shift = cttz_int(large - small)
        small = ifelse(small < large, small, large)
        large = lshr_int(gap, shift)
    end
    return checked_abs(rem(shl_int(small, twos), T))
end

"The least common multiple of the arguments, or of the elements of an array."
lcm(a::T, b::T) where {T<:Integer} = iszero(a) || iszero(b) ? zero(a) : checked_abs(checked_mul(a, div(b, gcd(a, b))))

for f in (:gcd, :lcm)
    @eval begin
        $f(a::Integer) = checked_abs(a)
        $f(a::Real, b::Real) = $f(promote(a, b)...)
        $f(a::T, b::T) where {T<:Real} = throw(MethodError($f, (a, b)))
        $f(a::BitUnsigned, b::BitSigned) = $f(promote(a, uabs(b) % promote_type(typeof(a), typeof(b)))...)
        $f(a::BitSigned, b::BitUnsigned) = $f(b, a)
        $f(a::Real, b::Real, c::Real, rest::Real...) = $f($f(a, b), c, rest...)
    end
end
gcd(values::AbstractArray{<:Real}) = foldl(gcd, values; init=zero(eltype(values)))
function lcm(values::AbstractArray{T}) where {T<:Real}
    isempty(values) || return abs(foldl(lcm, values))
    return T <: Rational ? throw(ArgumentError(string("lcm has no identity for ", T))) : one(T)
end

"`gcdx(a, b, ...)` gives the greatest common divisor, then coefficients that make it from the arguments."
function gcdx(a::Integer, b::Integer)
    T = promote_type(typeof(a), typeof(b))
    iszero(a) && iszero(b) && return (zero(T), zero(T), zero(T))
    if T <: Unsigned && (signbit(a) || signbit(b))
        divisor, u, v = gcdx(T(uabs(a)), T(uabs(b)))
        return (divisor, flipsign(u, a), flipsign(v, b))
    end
    # Each row is a value and the two coefficients that make it.
    upper = (T(a), one(T), zero(T))
    lower = (T(b), zero(T), one(T))
    while !iszero(lower[1])
        quotient, remainder = divrem(upper[1], lower[1])
        upper, lower = lower, (remainder, T(upper[2] - quotient * lower[2]), T(upper[3] - quotient * lower[3]))
    end
    return signbit(upper[1]) ? (checked_abs(upper[1]), -upper[2], -upper[3]) : upper
end
gcdx(a::Real) = (gcd(a), a isa Integer ? sign(a) : sign(numerator(a)))
gcdx(a::Real, b::Real) = typeof(a) === typeof(b) ? throw(MethodError(gcdx, (a, b))) : gcdx(promote(a, b)...)
function gcdx(a::Real, b::Real, c::Real, rest::Real...)
    partial, u, v = gcdx(a, b)
    divisor, scale, others... = gcdx(partial, c, rest...)
    return (divisor, u * scale, v * scale, others...)
end

"""
`invmod(n, m)` is the `y` for which `n * y` is 1 modulo `m`. With a type or nothing for `m`, it is the inverse under
wrapping.
"""
function invmod(n::Integer, m::Integer)
    iszero(m) && throw(DomainError(m, "`m` must not be 0."))
    T = promote_type(typeof(n), typeof(m))
    modulus = uabs(m)
    divisor, remainder = promote(modulus, uabs(mod(n, modulus)))
    # The coefficients alternate in sign, so only their magnitudes are kept, and these stay below the modulus.
    coefficient, following = zero(divisor), one(divisor)
    negative = true
    while !iszero(remainder)
        quotient, next_remainder = divrem(divisor, remainder)
        divisor, remainder = remainder, next_remainder
        coefficient, following = following, coefficient + quotient * following
        negative = !negative
    end
    isone(divisor) || throw(DomainError((n, m), string("Greatest common divisor is ", divisor, ".")))
    inverse = negative && !iszero(coefficient) ? modulus - coefficient : coefficient
    signbit(m) && !iszero(inverse) && return rem(inverse - modulus, signed(T))
    return rem(inverse, typeof(mod(one(T), m)))
end
invmod(n::BitInteger) = invmod(n, typeof(n))
function invmod(n::BitInteger, ::Type{T}) where {T<:BitInteger}
    isodd(n) || throw(DomainError(n, "Argument must be odd."))
    value = inverse = rem(n, T)
    while !isone(value * inverse)
        inverse *= T(2) - value * inverse
    end
    return inverse
end

"`powermod(x, p, m)` is `mod(x^p, m)`, without overflow."
function powermod(x::Integer, p::Integer, m::T) where {T<:Integer}
    square = convert(T, p < 0 ? invmod(x, m) : mod(x, m))
    result = mod(one(m), m)
    remaining = uabs(p)
    while !iszero(remaining)
        isodd(remaining) && (result = multiply_modulo(result, square, m))
        square = multiply_modulo(square, square, m)
        remaining >>= 1
    end
    return result
end

multiply_modulo(a::T, b::T, m::T) where {T<:Integer} = convert(T, mod(widemul(a, b), m))
function multiply_modulo(a::T, b::T, m::T) where {T<:BitInteger}
    product, overflowed = mul_with_overflow(a, b)
    return overflowed ? rem(mod(widemul(a, b), m), T) : mod(product, m)
end

"`isqrt(n)` is the largest integer whose square is at most `n`."
isqrt(n::Integer) = oftype(n, trunc(sqrt(n)))
function isqrt(n::Union{Int64,UInt64})
    root = min(unsafe_trunc(Int, sqrt(Float64(n))), 4294967295)
    return rem(root - (unsigned(root * root) > unsigned(n)), typeof(n))
end
function isqrt(n::Union{Int128,UInt128})
    estimate = unsafe_trunc(UInt128, sqrt(Float64(n)))
    iszero(estimate) && return n
    root = min((estimate + div(unsigned(n), estimate)) >> 1, UInt128(typemax(UInt64)))
    return rem(root - (root * root > n), typeof(n))
end

"`factorial(n)` is the product of the integers from 1 to `n`. It throws if that overflows; use `big(n)` then."
function factorial(n::Integer)
    n isa Bool && return true
    n < 0 && throw(DomainError(n, "`n` must not be negative."))
    limit = n isa Int128 ? 33 : n isa UInt128 ? 34 : 20
    n isa BitInteger && n > limit && throw(OverflowError(
        string("the factorial of ", n, " overflows; use `factorial(big(", n, "))`")))
    product = factor = n isa Union{SmallSigned,SmallUnsigned} ? 1 : one(n)
    while factor < n
        factor += one(factor)
        product *= factor
    end
    return product
end

"`binomial(n, k)` is the number of ways to choose `k` things from `n`, extended to any number `n`."
binomial(n::Integer, k::Integer) = binomial(promote(n, k)...)
binomial(n::Bool, k::Bool) = n >= k
function binomial(n::T, k::T) where {T<:Integer}
    k < 0 && return zero(T)
    pool = n < 0 ? widen(k) - widen(n) - one(T) : widen(n)
    k > pool && return zero(T)
    chosen = min(widen(k), pool - k)
    ways = taken = one(pool)
    while taken <= chosen
        ways = div(ways * (pool - chosen + taken), taken)
        T <: BitInteger && ways > typemax(T) && throw(OverflowError(string("binomial(", n, ", ", k, ") overflows")))
        taken += one(taken)
    end
    return convert(T, n < 0 && isodd(k) ? -ways : ways)
end
function binomial(x::Number, k::Integer)
    product = oftype(x / one(k), k >= 0)
    for i in 1:k
        product *= (x - (i - 1)) / i
    end
    return product
end

"`nextprod(factors, n)` is the least product of powers of the factors that is at least `n`."
function nextprod(factors, n::Real)
    n > typemax(Int) && throw(ArgumentError(string("unsafe for x > typemax(Int), got ", n)))
    best = least_product(collect(Int, factors), 1, Int128(1), ceil(Int, n))
    best > typemax(Int) && throw(OverflowError(string("nextprod overflows for ", n)))
    return Int(best)
end
function least_product(factors::Array{Int,1}, index::Int, product::Int128, target::Int)
    product >= target && return product
    index > length(factors) && return typemax(Int128)
    factors[index] > 1 || throw(DomainError(factors[index], "factors must be greater than 1."))
    return min(least_product(factors, index + 1, product, target),
        least_product(factors, index, product * factors[index], target))
end
