export ^, ispow2, nextpow, prevpow

"`x^y` raises `x` to the power `y`."
^(x::Number, y::Number) = ^(promote(x, y)...)
^(x::T, y::T) where {T<:Number} = throw_undefined_operation(:^, T)
^(x::Number, n::Integer) = power_by_squaring(x, n)
^(x::T, n::T) where {T<:Integer} = power_by_squaring(x, n)
^(x::Integer, n::Bool) = n ? x : one(x)
^(x::Bool, n::Bool) = x | !n

function ^(x::Int, n::Int)
    n < 0 && return power_by_squaring(x, n)
    result = 1
    while n != 0
        result = Core.ifelse(and_int(n, 1) == 0, result, result * x)
        x *= x
        n = ashr_int(n, 1)
    end
    return result
end

"`x^n` for anything that can be multiplied by itself, in about `log2(n)` products."
power_by_squaring(x, n::Integer) = repeated_squaring(*, x, n)

function repeated_squaring(times, x, n::Integer)
    if n <= 0
        (n == 0 || isone(x)) && return one(x)
        isone(-x) && return iseven(n) ? one(x) : copy(x)
        throw_negative_power(x, n)
    end
    n == 1 && return copy(x)
    square = x
    while iseven(n)
        square = times(square, square)
        n >>= 1
    end
    result = square
    while n > 1
        n >>= 1
        square = times(square, square)
        isodd(n) && (result = times(result, square))
    end
    return result
end

@noinline function throw_negative_power(x, n::Integer)
    advice = x isa Integer ?
        string("Make x or ", n, " a float by adding a zero decimal (e.g., 2.0^", n, " or 2^", float(n),
        " instead of 2^", n,
               ") or write 1/x^", -n, ", float(x)^", n, ", x^float(", n, ") or (x//1)^", n, ".") :
        "Convert input to float."
    throw(DomainError(n, string("Cannot raise an integer x to a negative power ", n, ".\n", advice)))
end

# Beyond this exponent the C library's `pow` is quicker than squaring.
const LONGEST_SQUARING = 4096

@assume_effects :foldable c_power(x::Float64, y::Float64) = ccall(:pow, Float64, (Float64, Float64), x, y)

^(x::Float64, n::Integer) = integer_power(x, n)

@inline function integer_power(x::Float64, n::Integer)
    n == 2 && return x * x
    n == 3 && return x * x * x
    n == -2 && return abs2(inv(x))
    -LONGEST_SQUARING <= n <= LONGEST_SQUARING && return compensated_power(x, rem(n, Int))
    magnitude = c_power(abs(x), Float64(n))
    return isodd(n) ? copysign(magnitude, x) : magnitude
end

"A float and the error by which it falls short of the value that it stands for."
const Compensated = Tuple{Float64,Float64}

@inline carried_error(a::Compensated, b::Compensated) = fma_float(a[1], b[2], a[2] * b[1])
@inline function compensated_product(a::Compensated, b::Compensated)
    product = a[1] * b[1]
    return (product, fma_float(a[1], b[1], -product) + carried_error(a, b))
end

# Julia's results, which programs print in full, are those of squaring from the lowest bit and rounding the last
# product.
@inline function compensated_power(x::Float64, n::Int)
    n == 0 && return 1.0
    square = n > 0 ? (x, 0.0) : (inv(x), fma_float(-x, inv(x), 1.0) * inv(x))
    others = (1.0, 0.0)
    remaining = abs(n)
    while remaining > 1
        isodd(remaining) && (others = compensated_product(others, square))
        square = compensated_product(square, square)
        remaining = lshr_int(remaining, 1)
    end
    product, error = others[1] * square[1], carried_error(others, square)
    # Past either end of the range the error means nothing.
    return ifelse(isfinite(error), product + error, product)
end

function ^(x::Float64, y::Float64)
    if trunc_llvm(y) == y
        abs(y) <= 4096.0 && return x^fptosi(Int, y)
    elseif x < 0.0 && !isnan(y)
        throw_complex_power(x)
    end
    return c_power(x, y)
end
@noinline throw_complex_power(x::Real) = throw(DomainError(x,
    "Exponentiation yielding a complex result requires a complex argument.\nReplace x^y with (x+0im)^y, Complex(x)^y, or similar."))

^(x::T, y::T) where {T<:Union{Float16,Float32}} = y == 3 || y == -2 ? x^Int(y) : T(Float64(x)^Float64(y))
^(x::T, n::Integer) where {T<:Union{Float16,Float32}} = n == 3 ? x * x * x : n == -2 ? abs2(inv(x)) : T(Float64(x)^n)

"What `x^n` calls when `n` is an integer literal, which arrives as `Val(n)`."
literal_pow(f, x, ::Val{n}) where {n} = f(x, n)
function literal_pow(::typeof(^), x, ::Val{n}) where {n}
    n >= 0 && return x^n
    return x isa BitInteger64 ? Float64(x)^n : inv(x)^-n
end

const HardwareReal = Union{BitInteger64,HardwareFloat}
literal_pow(::typeof(^), x::Float64, ::Val{2}) = mul_float(x, x)
literal_pow(::typeof(^), x::Int, ::Val{2}) = mul_int(x, x)
literal_pow(::typeof(^), x::HardwareReal, power::Val) = small_power(x, power)

@inline function small_power(x::Number, ::Val{n}) where {n}
    n === 0 && return one(x)
    n === 1 && return x
    n === 2 && return x * x
    n === 3 && return x * x * x
    n === -1 && return inv(x)
    n === -2 && return inv(x) * inv(x)
    # Inlined with its exponent known, the squaring unrolls.
    x isa Float64 && n isa Int && return integer_power(x, n)
    n > 0 && return x^n
    return x isa Real ? float(x)^n : inv(x)^-n
end

"Whether `x` is 2 raised to a whole power."
ispow2(x::Number) = isreal(x) && ispow2(real(x))
ispow2(x::Integer) = x > 0 && count_ones(x) == 1
ispow2(x::Bool) = x
ispow2(x::Real) = x > 0 && isfinite(x) && significand(float(x)) == 1

"`nextpow(a, x)` is the least `a^n` that is at least `x`, for a whole `n` from 0."
function nextpow(a::Real, x::Real)
    x > 0 || throw(DomainError(x, "`x` must be positive."))
    a > 1 || throw(DomainError(a, "`a` must be greater than 1."))
    if a == 2 && x isa Integer
        power = one(x) << top_set_bit(x - one(x))
        power >= x || throw(OverflowError("result is beyond the range of type of the base"))
        return power
    end
    x <= 1 && return one(a)
    below = power_at_most(a, x)
    below == x && return below
    below isa BitInteger || return a^(round(Int, log(a, below)) + 1)
    x > typemax(below) && throw(DomainError(x, "result is beyond the range of type of the base"))
    return checked_mul(below, a)
end

"`prevpow(a, x)` is the greatest `a^n` that is at most `x`, for a whole `n` from 0."
function prevpow(a::Real, x::Real)
    x >= 1 || throw(DomainError(x, "`x` must be ≥ 1."))
    a > 1 || throw(DomainError(a, "`a` must be greater than 1."))
    a == 2 && x isa Integer && return one(x) << (top_set_bit(x) - 1)
    return power_at_most(a, x)
end

function power_at_most(a::BitInteger, x::Real)
    power = one(a)
    while true
        following, overflowed = mul_with_overflow(power, a)
        overflowed && x > typemax(a) && throw(DomainError(x, "result is beyond the range of type of the base"))
        (overflowed || following > x) && return power
        power = following
    end
end
function power_at_most(a::Real, x::Real)
    n = floor(Int, log(a, x)) + 1
    while a^n > x
        n -= 1
    end
    return a^n
end
