# Integer arithmetic that throws where it would wrap around.

"`add_with_overflow(x, y)` is the wrapped sum, and whether it wrapped."
function add_with_overflow end
"`sub_with_overflow(x, y)` is the wrapped difference, and whether it wrapped."
function sub_with_overflow end
"`mul_with_overflow(x, y)` is the wrapped product, and whether it wrapped."
function mul_with_overflow end

for (Kind, add, subtract, multiply) in ((BitSigned, :checked_sadd_int, :checked_ssub_int, :checked_smul_int),
                                        (BitUnsigned, :checked_uadd_int, :checked_usub_int, :checked_umul_int))
    @eval begin
        add_with_overflow(x::T, y::T) where {T<:$Kind} = $add(x, y)
        sub_with_overflow(x::T, y::T) where {T<:$Kind} = $subtract(x, y)
        mul_with_overflow(x::T, y::T) where {T<:$Kind} = $multiply(x, y)
    end
end

@noinline throw_overflow(op::Symbol, x::Integer, y::Integer) =
    throw(OverflowError(string(x, " ", op, " ", y, " overflowed for type ", typeof(x))))

"`checked_add(x, y)` is `x + y`, or an `OverflowError`."
function checked_add end
"`checked_sub(x, y)` is `x - y`, or an `OverflowError`."
function checked_sub end
"`checked_mul(x, y)` is `x * y`, or an `OverflowError`."
function checked_mul end

for (checked, flagged, op) in ((:checked_add, :add_with_overflow, :+), (:checked_sub, :sub_with_overflow, :-),
                               (:checked_mul, :mul_with_overflow, :*))
    @eval begin
        $flagged(x::Bool, y::Bool) = ($op(x, y), false)
        $checked(x::Integer, y::Integer) = $checked(promote(x, y)...)
        function $checked(x::T, y::T) where {T<:Integer}
            outcome = $flagged(x, y)
            getfield(outcome, 2) && throw_overflow($(QuoteNode(op)), x, y)
            return getfield(outcome, 1)
        end
    end
end
checked_add(x::Integer) = +x
checked_mul(x::Integer) = x
checked_add(x::Integer, y::Integer, z::Integer, rest::Integer...) = checked_add(checked_add(x, y), z, rest...)
checked_mul(x::Integer, y::Integer, z::Integer, rest::Integer...) = checked_mul(checked_mul(x, y), z, rest...)

"`checked_neg(x)` is `-x`, or an `OverflowError`."
checked_neg(x::Integer) = checked_sub(zero(x), x)

"`checked_abs(x)` is `abs(x)`, or an `OverflowError`."
function checked_abs(x::Integer)
    magnitude = abs(x)
    signbit(magnitude) && throw_abs_overflow(x)
    return magnitude
end
@noinline throw_abs_overflow(x::Integer) =
    throw(OverflowError(string("checked arithmetic: cannot compute |x| for x = ", x, "::", typeof(x))))

"`checked_pow(x, n)` is `x^n`, or an `OverflowError`."
checked_pow(x::Integer, n::Integer) = repeated_squaring(checked_mul, x, n)

"As `div`, throwing a `DivideError` where there is no result."
checked_div(x::Integer, y::Integer) = div(x, y)
"As `rem`, throwing a `DivideError` where there is no result."
checked_rem(x::Integer, y::Integer) = rem(x, y)
"As `fld`, throwing a `DivideError` where there is no result."
checked_fld(x::Integer, y::Integer) = fld(x, y)
"As `mod`, throwing a `DivideError` where there is no result."
checked_mod(x::Integer, y::Integer) = mod(x, y)
"As `cld`, throwing a `DivideError` where there is no result."
checked_cld(x::Integer, y::Integer) = cld(x, y)
function checked_length end

"Integer arithmetic that throws on overflow."
module Checked
import Base: checked_neg, checked_abs, checked_add, checked_sub, checked_mul, checked_div, checked_rem, checked_fld,
             checked_mod, checked_cld, checked_pow, checked_length, add_with_overflow, sub_with_overflow,
                 mul_with_overflow
export checked_neg, checked_abs, checked_add, checked_sub, checked_mul, checked_div, checked_rem, checked_fld,
       checked_mod, checked_cld, checked_pow, checked_length, add_with_overflow, sub_with_overflow, mul_with_overflow
end
