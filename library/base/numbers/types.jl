export typemin, typemax, widen, signed, unsigned, float, floatmin, floatmax, maxintfloat, precision, reinterpret
export AbstractIrrational, Inf, Inf16, Inf32, Inf64, NaN, NaN16, NaN32, NaN64

"An exact real number that no fraction equals. It rounds to the precision of whatever it is computed with."
abstract type AbstractIrrational <: Real end

const BitSigned = Union{Int8,Int16,Int32,Int64,Int128}
const BitUnsigned = Union{UInt8,UInt16,UInt32,UInt64,UInt128}
const BitInteger = Union{BitSigned,BitUnsigned}
const BitSigned64 = Union{Int8,Int16,Int32,Int64}
const BitUnsigned64 = Union{UInt8,UInt16,UInt32,UInt64}
const BitInteger64 = Union{BitSigned64,BitUnsigned64}
const SmallSigned = Union{Int8,Int16,Int32}
const SmallUnsigned = Union{UInt8,UInt16,UInt32}
const BitSigned_types = (Int8, Int16, Int32, Int64, Int128)
const BitUnsigned_types = (UInt8, UInt16, UInt32, UInt64, UInt128)
const BitInteger_types = (BitSigned_types..., BitUnsigned_types...)
const BitSigned64_types = (Int8, Int16, Int32, Int64)
const BitUnsigned64_types = (UInt8, UInt16, UInt32, UInt64)
const BitInteger64_types = (BitSigned64_types..., BitUnsigned64_types...)
const BitIntegerType = Union{Type{Int8},Type{Int16},Type{Int32},Type{Int64},Type{Int128},
                             Type{UInt8},Type{UInt16},Type{UInt32},Type{UInt64},Type{UInt128}}
const IEEEFloat = Union{Float16,Float32,Float64}
const HardwareFloat = Union{Float32,Float64}

"Positive infinity as a `Float64`."
const Inf = bitcast(Float64, 0x7ff0000000000000)
"The `Float64` that is not a number."
const NaN = bitcast(Float64, 0x7ff8000000000000)
"Another name for `Inf`."
const Inf64 = Inf
"Another name for `NaN`."
const NaN64 = NaN
"Positive infinity as a `Float32`."
const Inf32 = bitcast(Float32, 0x7f800000)
"The `Float32` that is not a number."
const NaN32 = bitcast(Float32, 0x7fc00000)
"Positive infinity as a `Float16`."
const Inf16 = bitcast(Float16, 0x7c00)
"The `Float16` that is not a number."
const NaN16 = bitcast(Float16, 0x7e00)

"`typemin(T)` is the lowest value of a numeric type, or of the type of a number."
typemin(x::Real) = typemin(typeof(x))
"`typemax(T)` is the highest value of a numeric type, or of the type of a number."
typemax(x::Real) = typemax(typeof(x))
typemin(::Type{Bool}) = false
typemax(::Type{Bool}) = true

"`signed(x)` reads an integer as the signed type of its size, unchecked; `signed(T)` is that type."
signed(x) = x % typeof(convert(Signed, zero(x)))
"`unsigned(x)` reads an integer as the unsigned type of its size, unchecked; `unsigned(T)` is that type."
unsigned(x) = x % typeof(convert(Unsigned, zero(x)))
signed(x::Signed) = x
unsigned(x::Unsigned) = x
signed(::Type{T}) where {T<:Signed} = T
unsigned(::Type{T}) where {T<:Unsigned} = T
signed(::Type{Bool}) = Int
unsigned(::Type{Bool}) = UInt

for (S, U) in ((Int8, UInt8), (Int16, UInt16), (Int32, UInt32), (Int64, UInt64), (Int128, UInt128))
    ones = U === UInt8 ? 0xff : sext_int(U, 0xff)
    highest = bitcast(S, lshr_int(ones, 1))
    @eval begin
        typemin(::Type{$S}) = $(not_int(highest))
        typemax(::Type{$S}) = $highest
        typemin(::Type{$U}) = $(not_int(ones))
        typemax(::Type{$U}) = $ones
        signed(::Type{$U}) = $S
        unsigned(::Type{$S}) = $U
        signed(x::$U) = bitcast($S, x)
        unsigned(x::$S) = bitcast($U, x)
        Signed(x::$U) = $S(x)
        Unsigned(x::$S) = $U(x)
    end
end
Signed(x::Union{Bool,IEEEFloat}) = Int(x)
Unsigned(x::Union{Bool,IEEEFloat}) = UInt(x)
Integer(x::IEEEFloat) = Int(x)

"`widen(T)` is a type in which sums and differences of `T` cannot overflow; `widen(x)` converts to it."
widen(x) = convert(widen(typeof(x)), x)
widen(T::Type) = throw(MethodError(widen, (T,)))
for (Narrow, Wide) in ((Int8, Int16), (Int16, Int32), (Int32, Int64), (Int64, Int128), (UInt8, UInt16),
                       (UInt16, UInt32), (UInt32, UInt64), (UInt64, UInt128), (Float16, Float32), (Float32, Float64))
    @eval widen(::Type{$Narrow}) = $Wide
end
widen(::Union{Type{Int128},Type{UInt128}}) = BigInt
widen(::Type{Float64}) = BigFloat

"`float(x)` converts a number to floating point; `float(T)` is the type that this gives."
float(x) = AbstractFloat(x)
float(x::AbstractFloat) = x
float(x::Int) = sitofp(Float64, x)
float(::Type{T}) where {T<:Number} = typeof(float(zero(T)))
float(::Type{T}) where {T<:AbstractFloat} = T
AbstractFloat(x::Union{Bool,BitInteger}) = Float64(x)

"`floatmin(T = Float64)` is the smallest positive normal number of a floating-point type."
floatmin() = floatmin(Float64)
floatmin(x::AbstractFloat) = floatmin(typeof(x))
"`floatmax(T = Float64)` is the largest finite number of a floating-point type."
floatmax() = floatmax(Float64)
floatmax(x::AbstractFloat) = floatmax(typeof(x))
"`maxintfloat(T = Float64)` is the end of the run of consecutive integers that `T` holds exactly."
maxintfloat() = maxintfloat(Float64)
maxintfloat(x::AbstractFloat) = maxintfloat(typeof(x))
maxintfloat(::Type{T}, ::Type{I}) where {T<:AbstractFloat,I<:Integer} = min(maxintfloat(T), T(typemax(I)))

for (T, U, infinity, fraction, bias) in ((Float16, UInt16, Inf16, 10, 15), (Float32, UInt32, Inf32, 23, 127),
                                         (Float64, UInt64, Inf, 52, 1023))
    exponent_field = bitcast(U, infinity)
    unit = neg_int(not_int(xor_int(exponent_field, exponent_field)))
    sign_field = not_int(lshr_int(neg_int(unit), 1))
    lowest_normal = shl_int(unit, fraction)
    last_exact = shl_int(bias + fraction + 1, fraction)
    @eval begin
        uinttype(::Type{$T}) = $U
        significand_bits(::Type{$T}) = $fraction
        exponent_bits(::Type{$T}) = $(add_int(ctpop_int(bias), 1))
        exponent_bias(::Type{$T}) = $bias
        sign_mask(::Type{$T}) = $sign_field
        exponent_mask(::Type{$T}) = $exponent_field
        significand_mask(::Type{$T}) = $(sub_int(lowest_normal, unit))
        typemin(::Type{$T}) = $(bitcast(T, or_int(exponent_field, sign_field)))
        typemax(::Type{$T}) = $infinity
        floatmin(::Type{$T}) = $(bitcast(T, lowest_normal))
        floatmax(::Type{$T}) = $(bitcast(T, sub_int(exponent_field, unit)))
        maxintfloat(::Type{$T}) = $(bitcast(T, T === Float64 ? last_exact : trunc_int(U, last_exact)))
        float_bits(x::$T) = bitcast($U, x)
    end
end
inttype(::Type{T}) where {T<:IEEEFloat} = signed(uinttype(T))
exponent_one(::Type{T}) where {T<:IEEEFloat} = float_bits(one(T))
exponent_max(::Type{T}) where {T<:IEEEFloat} = exponent_bias(T)

"`precision(x; base = 2)` is the number of digits in the significand of a float or a floating-point type."
function precision(x::Union{AbstractFloat,Type{<:AbstractFloat}}; base::Integer=2)
    base > 1 || throw(DomainError(base, "`base` cannot be less than 2."))
    bits = precision_in_bits(x)
    return base == 2 ? bits : floor(Int, bits / log2(base))
end
precision_in_bits(::Type{T}) where {T<:IEEEFloat} = significand_bits(T) + 1
precision_in_bits(x::AbstractFloat) = precision(typeof(x))

const BitNumber = Union{Bool,BitInteger,IEEEFloat}
reinterpret(::Type{T}, x::BitNumber) where {T<:BitNumber} = bitcast(T, x)
reinterpret(::Type{Unsigned}, x::BitInteger) = unsigned(x)
reinterpret(::Type{Signed}, x::BitInteger) = signed(x)
reinterpret(::Type{Unsigned}, x::IEEEFloat) = float_bits(x)
reinterpret(::Type{Signed}, x::IEEEFloat) = signed(float_bits(x))

"Whether a numeric type has a highest value."
hastypemax(::Type{T}) where {T} = T <: BitNumber || applicable(typemax, T)

bit_width(x::BitInteger) = mul_int(Core.sizeof(x), 8)
