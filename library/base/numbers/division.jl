export div, ÷, rem, %, fld, cld, mod, divrem, fldmod, mod1, fld1, fldmod1

"`div(x, y, mode = RoundToZero)`, or `x ÷ y`, is the quotient rounded to a whole number."
div(x, y) = div(x, y, RoundToZero)
"`rem(x, y, mode = RoundToZero)`, or `x % y`, is what `div` leaves. `x % T` wraps an integer into the type `T`."
rem(x::Real, y::Real) = rem(promote(x, y)...)
"`mod(x, y)` is what `fld` leaves: a remainder with the sign of `y`."
mod(x::Real, y::Real) = mod(promote(x, y)...)
"`fld(x, y)` is the quotient rounded down."
fld(x, y) = div(x, y, RoundDown)
"`cld(x, y)` is the quotient rounded up."
cld(x, y) = div(x, y, RoundUp)
"The operator for `div`."
const ÷ = div
"The operator for `rem`."
const % = rem

rem(x::T, y::T) where {T<:Real} = throw_undefined_operation(:rem, T)
mod(x::T, y::T) where {T<:Real} = throw_undefined_operation(:mod, T)

function div(x::Real, y::Real, mode::RoundingMode)
    typeof(x) === typeof(y) && throw(MethodError(div, (x, y, mode)))
    a, b = promote(x, y)
    return mode === RoundToZero ? div(a, b) : div(a, b, mode)
end

function rem(x, y, mode::RoundingMode)
    mode === RoundToZero && return rem(x, y)
    mode === RoundDown && return mod(x, y)
    mode === RoundUp && return mod(x, -y)
    mode === RoundFromZero && return signbit(x) == signbit(y) ? mod(x, -y) : mod(x, y)
    return nearest_remainder(x, y, mode)
end
nearest_remainder(x, y, mode::RoundingMode) = x - y * div(x, y, mode)

"`divrem(x, y, mode = RoundToZero)` is `(div(x, y, mode), rem(x, y, mode))`."
divrem(x, y) = (div(x, y), rem(x, y))
function divrem(x, y, mode::RoundingMode)
    mode === RoundToZero && return divrem(x, y)
    mode === RoundDown && return (fld(x, y), mod(x, y))
    return (div(x, y, mode), rem(x, y, mode))
end
"`fldmod(x, y)` is `(fld(x, y), mod(x, y))`."
fldmod(x, y) = (fld(x, y), mod(x, y))

"`mod1(x, y)` is `mod(x, y)`, with `y` in place of zero: the remainder for counting from 1."
mod1(x::Real, y::Real) = mod1(promote(x, y)...)
function mod1(x::T, y::T) where {T<:Real}
    remainder = mod(x, y)
    return ifelse(iszero(remainder), y, remainder)
end
"`fld1(x, y)` is the quotient that goes with `mod1`, counted from 1."
fld1(x::Real, y::Real) = fld1(promote(x, y)...)
fld1(x::T, y::T) where {T<:Real} = fld(x + y - mod1(x, y), y)
fld1(x::T, y::T) where {T<:Integer} = cld(x, y)
"`fldmod1(x, y)` is `(fld1(x, y), mod1(x, y))`."
fldmod1(x, y) = (fld1(x, y), mod1(x, y))

# Integers

div(x::T, y::T) where {T<:BitSigned} = checked_sdiv_int(x, y)
rem(x::T, y::T) where {T<:BitSigned} = checked_srem_int(x, y)
div(x::T, y::T) where {T<:BitUnsigned} = checked_udiv_int(x, y)
rem(x::T, y::T) where {T<:BitUnsigned} = checked_urem_int(x, y)
mod(x::T, y::T) where {T<:BitUnsigned} = checked_urem_int(x, y)
div(x::Bool, y::Bool) = y ? x : throw(DivideError())
rem(x::Bool, y::Bool) = y ? false : throw(DivideError())
mod(x::Bool, y::Bool) = rem(x, y)

div(x::Bool, y::Bool, ::RoundingMode) = div(x, y)

function mod(x::T, y::T) where {T<:Integer}
    remainder = rem(x, y)
    return !iszero(remainder) && signbit(remainder) != signbit(y) ? remainder + y : remainder
end
function mod(x::T, y::T) where {T<:BitSigned}
    remainder = checked_srem_int(x, y)
    wraps = signbit(xor_int(remainder, y)) & ne_int(remainder, zero(x))
    return Core.ifelse(wraps, add_int(remainder, y), remainder)
end
function fld(x::T, y::T) where {T<:BitSigned}
    quotient = checked_sdiv_int(x, y)
    return sub_int(quotient, rem(signbit(xor_int(x, y)) & ne_int(mul_int(quotient, y), x), T))
end
function cld(x::T, y::T) where {T<:BitSigned}
    quotient = checked_sdiv_int(x, y)
    return add_int(quotient, rem(!signbit(xor_int(x, y)) & ne_int(mul_int(quotient, y), x), T))
end

# With mixed signedness, a quotient and `rem` follow the dividend's, and `mod` the divisor's.
div(x::BitSigned, y::BitUnsigned) = flipsign(signed(div(uabs(x), y)), x)
div(x::BitUnsigned, y::BitSigned) = flipsign(div(x, uabs(y)), y)
rem(x::BitSigned, y::BitUnsigned) = flipsign(signed(rem(uabs(x), y)), x)
rem(x::BitUnsigned, y::BitSigned) = rem(x, uabs(y))
function mod(x::BitSigned, y::BitUnsigned)
    magnitude = rem(uabs(x), y)
    return ifelse(signbit(x) & !iszero(magnitude), y - magnitude, magnitude)
end
function mod(x::BitUnsigned, y::BitSigned)
    magnitude = signed(rem(x, uabs(y)))
    return ifelse(signbit(y) & !iszero(magnitude), magnitude + y, magnitude)
end

function div(x::Integer, y::Integer, mode::RoundingMode)
    if mode === RoundToZero
        typeof(x) === typeof(y) || return div(promote(x, y)...)
        x isa Union{Bool,BitInteger} || throw(MethodError(div, (x, y, mode)))
    end
    return rounded_quotient(x, y, mode)
end
div(x::BitInteger, y::BitInteger, mode::RoundingMode) =
    mode === RoundToZero && (x isa Signed) == (y isa Signed) ? div(promote(x, y)...) : rounded_quotient(x, y, mode)

function rounded_quotient(x::Integer, y::Integer, mode::RoundingMode)
    quotient, remainder = divrem(x, y)
    iszero(remainder) && return quotient
    negative = signbit(x) != signbit(y)
    dropped = uabs(remainder)
    excess = mode isa NearestRounding ? cmp(dropped, uabs(y) - dropped) : 0
    rounds_away(mode, negative, excess, isodd(quotient)) || return quotient
    return negative ? quotient - one(quotient) : quotient + one(quotient)
end

# Floats

function rem(x::Float64, y::Float64)
    dividend = abs_float(x)
    divisor = abs_float(y)
    dividend < divisor && return x
    quotient = trunc_llvm(dividend / divisor)
    quotient < 0x1p52 || return ccall(:fmod, Float64, (Float64, Float64), x, y)
    # The quotient is right or one too large, and either way the fused product leaves an exact remainder.
    remainder = fma_float(-quotient, divisor, dividend)
    return copysign_float(ifelse(remainder < 0.0, remainder + divisor, remainder), x)
end
rem(x::T, y::T) where {T<:Union{Float16,Float32}} = T(rem(Float64(x), Float64(y)))

function mod(x::T, y::T) where {T<:AbstractFloat}
    remainder = rem(x, y)
    iszero(remainder) && return copysign(remainder, y)
    return signbit(remainder) == signbit(y) ? remainder : remainder + y
end

function nearest_remainder(x::T, y::T, mode::RoundingMode) where {T<:AbstractFloat}
    remainder = rem(x, y)
    dropped = abs(remainder)
    (iszero(dropped) || isnan(dropped)) && return remainder
    odd = abs(rem(x, 2 * y)) >= abs(y)
    away = rounds_away(mode, signbit(x) != signbit(y), cmp(dropped, abs(y) - dropped), odd)
    return away ? remainder - copysign(y, x) : remainder
end

div(x::T, y::T, mode::RoundingMode) where {T<:AbstractFloat} = round((x - rem(x, y, mode)) / y)
div(x::T, y::T, mode::RoundingMode) where {T<:Union{Float16,Float32}} = T(round(Float64(x) / Float64(y), mode))
