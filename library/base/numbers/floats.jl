# Arithmetic, comparison and conversion of Float32 and Float64.

export unsafe_trunc

for T in (Float32, Float64)
    nought = sitofp(T, 0)
    unit = sitofp(T, 1)
    @eval begin
        +(x::$T, y::$T) = add_float(x, y)
        -(x::$T, y::$T) = sub_float(x, y)
        *(x::$T, y::$T) = mul_float(x, y)
        /(x::$T, y::$T) = div_float(x, y)
        ==(x::$T, y::$T) = eq_float(x, y)
        !=(x::$T, y::$T) = ne_float(x, y)
        <(x::$T, y::$T) = lt_float(x, y)
        <=(x::$T, y::$T) = le_float(x, y)
        >(x::$T, y::$T) = lt_float(y, x)
        >=(x::$T, y::$T) = le_float(y, x)
        min(x::$T, y::$T) = min_float(x, y)
        max(x::$T, y::$T) = max_float(x, y)
        copysign(x::$T, y::$T) = copysign_float(x, y)
        muladd(x::$T, y::$T, z::$T) = muladd_float(x, y, z)
        fma(x::$T, y::$T, z::$T) = fma_float(x, y, z)
        zero(::Union{$T,Type{$T}}) = $nought
        one(::Union{$T,Type{$T}}) = $unit
        iszero(x::$T) = eq_float(x, $nought)
        inv(x::$T) = div_float($unit, x)
        isfinite(x::$T) = lt_float(abs_float(x), $(typemax(T)))
        isinf(x::$T) = eq_float(abs_float(x), $(typemax(T)))
        $T(x::BitSigned64) = sitofp($T, x)
        $T(x::BitUnsigned64) = uitofp($T, x)
        $T(x::Bool) = Core.ifelse(x, $unit, $nought)
        $T(x::Int128) = flipsign($T(uabs(x)), x)
        function $T(x::UInt128)
            dropped = max(top_set_bit(x) - 64, 0)
            sticky = trailing_zeros(x) < dropped
            return $T(rem(x >> dropped, UInt64) | sticky) * power_of_two($T, dropped)
        end
    end
end
-(x::HardwareFloat) = neg_float(x)
abs(x::HardwareFloat) = abs_float(x)
abs2(x::HardwareFloat) = mul_float(x, x)
isnan(x::HardwareFloat) = ne_float(x, x)
signbit(x::IEEEFloat) = signbit(signed(float_bits(x)))
Float64(x::Float32) = fpext(Float64, x)
Float32(x::Float64) = fptrunc(Float32, x)
convert(::Type{Float64}, x::Int) = sitofp(Float64, x)

for (op, intrinsic) in ((:+, :add_float), (:-, :sub_float), (:*, :mul_float), (:/, :div_float))
    @eval $op(x::Float64, y::Int) = $intrinsic(x, sitofp(Float64, y))
    @eval $op(x::Int, y::Float64) = $intrinsic(sitofp(Float64, x), y)
end

"An integer that sorts as the float does, with `-0.0` before `0.0`."
function ordered_bits(x::IEEEFloat)
    bits = signed(float_bits(x))
    return ifelse(signbit(bits), xor(bits, typemax(bits)), bits)
end
isless(x::T, y::T) where {T<:IEEEFloat} = !isnan(x) & (isnan(y) | (ordered_bits(x) < ordered_bits(y)))
isequal(x::T, y::T) where {T<:IEEEFloat} = (x === y) | (isnan(x) & isnan(y))


"`unsafe_trunc(T, x)` drops the fraction of `x`, giving an arbitrary `T` if the rest does not fit."
unsafe_trunc(::Type{T}, x::Integer) where {T<:Integer} = rem(x, T)
unsafe_trunc(::Type{Int}, x::HardwareFloat) = fptosi(Int, x)
unsafe_trunc(::Type{UInt}, x::HardwareFloat) = fptoui(UInt, x)
unsafe_trunc(::Type{Int32}, x::HardwareFloat) = fptosi(Int32, x)
unsafe_trunc(::Type{T}, x::HardwareFloat) where {T<:BitInteger64} = rem(fptosi(Int, x), T)
function unsafe_trunc(::Type{T}, x::HardwareFloat) where {T<:Union{Int128,UInt128}}
    mantissa, power, direction = decompose(Float64(x))
    magnitude = T(mantissa) << power
    return ifelse(direction < 0, -magnitude, magnitude)
end

"The least `Float64` above every value of an integer type."
beyond_range(::Type{T}) where {T<:BitInteger} = power_of_two(Float64, 8 * Core.sizeof(T) - (T <: Signed))
beyond_range(::Type{Int}) = 9.223372036854775808e18

for T in BitInteger_types
    @eval function $T(x::IEEEFloat)
        wide = Float64(x)
        (Float64(typemin($T)) <= wide) & (wide < beyond_range($T)) & (trunc_llvm(wide) == wide) || throw_inexact($T, x)
        return unsafe_trunc($T, wide)
    end
end

# A float and an integer compare as floats, unless they tie: then the way that the integer rounded decides.
function rounds_up(n::T) where {T<:BitInteger}
    rounded = Float64(n)
    return (rounded == beyond_range(T)) | (unsafe_trunc(T, rounded) > n)
end
rounds_down(n::T) where {T<:BitInteger} = (Float64(n) != beyond_range(T)) & (unsafe_trunc(T, Float64(n)) < n)

# Up to 64 bits, an integer is two exact floats, and these give the error with no conversion back.
function rounding_excess(n::BitInteger64)
    low = n & rem(2047, typeof(n))
    return (Float64(n) - Float64(n - low)) - Float64(low)
end
rounds_up(n::BitInteger64) = rounding_excess(n) > 0.0
rounds_down(n::BitInteger64) = rounding_excess(n) < 0.0

==(x::IEEEFloat, n::BitInteger) = Float64(x) == Float64(n) && !(rounds_up(n) | rounds_down(n))
==(n::BitInteger, x::IEEEFloat) = x == n
<(x::IEEEFloat, n::BitInteger) = Float64(x) == Float64(n) ? rounds_down(n) : Float64(x) < Float64(n)
<(n::BitInteger, x::IEEEFloat) = Float64(x) == Float64(n) ? rounds_up(n) : Float64(n) < Float64(x)
<=(x::IEEEFloat, n::BitInteger) = Float64(x) == Float64(n) ? !rounds_up(n) : Float64(x) < Float64(n)
<=(n::BitInteger, x::IEEEFloat) = Float64(x) == Float64(n) ? !rounds_down(n) : Float64(n) < Float64(x)
