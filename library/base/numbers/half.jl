# Float16 is computed in a wider type and rounded back.

function Float64(x::Float16)
    bits = float_bits(x)
    fields = UInt64(bits & 0x7fff)
    magnitude = if fields >= 0x7c00
        bitcast(Float64, (fields << 42) | exponent_mask(Float64))
    elseif fields < 0x0400
        Float64(fields) * 0x1p-24
    else
        bitcast(Float64, (fields + ((1023 - 15) << 10)) << 42)
    end
    return ifelse(bits >= 0x8000, -magnitude, magnitude)
end
Float32(x::Float16) = Float32(Float64(x))

function Float16(x::Float64)
    magnitude = abs(x)
    fields = if isnan(x)
        0x7e00 | rem(float_bits(x) >> 42, UInt16) & 0x03ff
    elseif magnitude >= 65520.0
        0x7c00
    elseif magnitude < 0x1p-14
        unsafe_trunc(UInt16, rint_llvm(magnitude * 0x1p24))
    else
        bits = bitcast(Int64, magnitude)
        nearest_even = (bits + (1 << 41) - 1 + ((bits >> 42) & 1)) >> 42
        rem(nearest_even - ((1023 - 15) << 10), UInt16)
    end
    return bitcast(Float16, ifelse(signbit(x), fields | 0x8000, fields))
end
Float16(x::Union{Bool,BitInteger,Float32}) = Float16(Float64(x))

for op in (:+, :-, :*, :/)
    @eval $op(x::Float16, y::Float16) = Float16($op(Float64(x), Float64(y)))
end
for op in (:(==), :<, :<=)
    @eval $op(x::Float16, y::Float16) = $op(Float64(x), Float64(y))
end
-(x::Float16) = bitcast(Float16, xor(float_bits(x), 0x8000))
abs(x::Float16) = bitcast(Float16, float_bits(x) & 0x7fff)
isnan(x::Float16) = float_bits(x) & 0x7fff > 0x7c00
isfinite(x::Float16) = float_bits(x) & 0x7fff < 0x7c00
fma(x::Float16, y::Float16, z::Float16) = Float16(fma(Float64(x), Float64(y), Float64(z)))
unsafe_trunc(::Type{T}, x::Float16) where {T<:BitInteger} = unsafe_trunc(T, Float64(x))
