export ~, ⊻, nand, ⊼, nor, ⊽, <<, >>, >>>, bswap, bitreverse, bitrotate, ntoh, hton, ltoh, htol, ENDIAN_BOM
export count_ones, count_zeros, leading_zeros, leading_ones, trailing_zeros, trailing_ones

"`~x` flips every bit."
~(x::Integer) = -x - one(x)
~(x::Union{Bool,BitInteger}) = not_int(x)
(&)(x::T, y::T) where {T<:BitInteger} = and_int(x, y)
(|)(x::T, y::T) where {T<:BitInteger} = or_int(x, y)
"`xor(x, y)`, or `x ⊻ y`, keeps the bits set in exactly one."
xor(x::T, y::T) where {T<:BitInteger} = xor_int(x, y)
xor(x::Bool, y::Bool) = xor_int(x, y)
for op in (:&, :|, :xor)
    @eval $op(x::Integer) = x
    @eval $op(x, y, z, rest...) = $op($op(x, y), z, rest...)
end
"`nand(x, y)`, or `x ⊼ y`, is `~(x & y)`."
nand(values...) = ~((&)(values...))
"`nor(x, y)`, or `x ⊽ y`, is `~(x | y)`."
nor(values...) = ~((|)(values...))
"The operator for `xor`."
const ⊻ = xor
"The operator for `nand`."
const ⊼ = nand
"The operator for `nor`."
const ⊽ = nor

"`x << n` shifts left by `n` bits, or right if `n` is negative."
<<(x::BitInteger, n::BitUnsigned64) = shl_int(x, n)
"`x >> n` shifts right by `n` bits, keeping the sign, or left if `n` is negative."
>>(x::BitSigned, n::BitUnsigned64) = ashr_int(x, n)
>>(x::BitUnsigned, n::BitUnsigned64) = lshr_int(x, n)
"`x >>> n` shifts right by `n` bits, filling with zeros, or left if `n` is negative."
>>>(x::BitInteger, n::BitUnsigned64) = lshr_int(x, n)

<<(x::BitSigned, n::Int) = Core.ifelse(sle_int(0, n), shl_int(x, n), ashr_int(x, neg_int(n)))
<<(x::BitUnsigned, n::Int) = Core.ifelse(sle_int(0, n), shl_int(x, n), lshr_int(x, neg_int(n)))
>>(x::BitSigned, n::Int) = Core.ifelse(sle_int(0, n), ashr_int(x, n), shl_int(x, neg_int(n)))
>>(x::BitUnsigned, n::Int) = Core.ifelse(sle_int(0, n), lshr_int(x, n), shl_int(x, neg_int(n)))
>>>(x::BitInteger, n::Int) = Core.ifelse(sle_int(0, n), lshr_int(x, n), shl_int(x, neg_int(n)))

# Any other integer type need only shift by a `UInt`.
for (op, opposite) in ((:<<, :>>), (:>>, :<<), (:>>>, :<<))
    @eval begin
        $op(x::Integer, n::Integer) = $op(x, clamp(n, Int))
        $op(x::Integer, n::Int) = n >= 0 ? $op(x, unsigned(n)) : $opposite(x, unsigned(-n))
        function $op(x::Integer, n::Unsigned)
            n isa UInt && !(x isa Bool) && throw(MethodError($op, (x, n)))
            return $op(x isa Bool ? Int(x) : x, clamp(n, UInt))
        end
    end
end

"The number of bits set in an integer."
count_ones(x::BitInteger) = rem(ctpop_int(x), Int)
"The number of zero bits above the highest set bit."
leading_zeros(x::BitInteger) = rem(ctlz_int(x), Int)
"The number of zero bits below the lowest set bit."
trailing_zeros(x::BitInteger) = rem(cttz_int(x), Int)
count_ones(x::Int) = ctpop_int(x)
leading_zeros(x::Int) = ctlz_int(x)
trailing_zeros(x::Int) = cttz_int(x)
"The number of clear bits in an integer."
count_zeros(x::Integer) = count_ones(~x)
"The number of one bits above the highest clear bit."
leading_ones(x::Integer) = leading_zeros(~x)
"The number of one bits below the lowest clear bit."
trailing_ones(x::Integer) = trailing_zeros(~x)

"The position of the highest set bit, counted from 1, or 0 if there is none."
top_set_bit(x::BitInteger) = bit_width(x) - leading_zeros(x)
top_set_bit(x::Integer) = iszero(x) ? 0 : ndigits(x; base=2)

"`bswap(x)` reverses the order of the bytes of a number."
bswap(x::Union{Bool,Int8,UInt8}) = x
bswap(x::Union{Int16,UInt16,Int32,UInt32,Int64,UInt64,Int128,UInt128}) = bswap_int(x)
bswap(x::IEEEFloat) = bitcast(typeof(x), bswap_int(float_bits(x)))

"`bitreverse(x)` reverses the order of the bits of an integer."
function bitreverse(x::BitInteger)
    bits = bswap(unsigned(x))
    each_byte = div(typemax(bits), 0xff)
    bits = swap_fields(bits, each_byte * 0x0f, 4)
    bits = swap_fields(bits, each_byte * 0x33, 2)
    return rem(swap_fields(bits, each_byte * 0x55, 1), typeof(x))
end
swap_fields(bits::T, low::T, width::Int) where {T<:BitUnsigned} = ((bits & low) << width) | ((bits >> width) & low)

"`bitrotate(x, n)` rotates the bits of `x` left by `n` places, or right if `n` is negative."
function bitrotate(x::BitInteger, n::Integer)
    mask = bit_width(x) - 1
    places = rem(n, Int)
    return or_int(shl_int(x, places & mask), lshr_int(x, -places & mask))
end

"The 32-bit mark `0x04030201`, which says that the machine is little-endian."
const ENDIAN_BOM = 0x04030201
"Convert from network (big-endian) byte order."
ntoh(x) = bswap(x)
"Convert to network (big-endian) byte order."
hton(x) = bswap(x)
"Convert from little-endian byte order."
ltoh(x) = x
"Convert to little-endian byte order."
htol(x) = x
