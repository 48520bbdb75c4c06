# Numbers that are `isequal` hash alike, whatever their types: as a machine integer if they equal one, else as a
# Float64 if they equal one, else as a fraction in lowest terms.

"Mix 64 bits into the hash `h`."
function hash_word(bits::UInt64, h::UInt)
    mixed = add_int(bits, mul_int(add_int(h, 0x0000000000000001), 0x9e3779b97f4a7c15))
    mixed = mul_int(xor_int(mixed, lshr_int(mixed, 32)), 0xd6e8feb86659fd93)
    mixed = mul_int(xor_int(mixed, lshr_int(mixed, 32)), 0xd6e8feb86659fd93)
    return xor_int(mixed, lshr_int(mixed, 32))
end

hash(x::Int, h::UInt) = hash_word(bitcast(UInt64, x), h)
hash(x::Union{Bool,BitInteger64}, h::UInt) = hash_word(rem(x, UInt64), h)
hash(x::Union{Float16,Float32}, h::UInt) = hash(Float64(x), h)

function hash(x::Float64, h::UInt)
    if trunc_llvm(x) == x && -0x1p63 <= x < 0x1p64 && x !== -0.0
        return hash_word(x < 0.0 ? bitcast(UInt64, fptosi(Int, x)) : fptoui(UInt64, x), h)
    end
    return hash_word(float_bits(ifelse(isnan(x), NaN, x)), xor(h, 0x51ed270b0a1f3c47))
end

function hash(x::Real, h::UInt)
    top, power, bottom = decompose(x)
    iszero(bottom) && return hash(iszero(top) ? NaN : flipsign(Inf, top), h)
    iszero(top) && return hash(flipsign(0.0, bottom), h)
    negative = signbit(top) != signbit(bottom)
    top, bottom = uabs(top), uabs(bottom)
    power += trailing_zeros(top) - trailing_zeros(bottom)
    top >>= trailing_zeros(top)
    bottom >>= trailing_zeros(bottom)
    if isone(bottom)
        width = top_set_bit(top)
        if power >= 0 && width + power <= 64 - negative
            magnitude = rem(top, UInt64) << power
            return hash_word(ifelse(negative, -magnitude, magnitude), h)
        elseif width <= 53 && power >= -1074 && width + power <= 1024
            return hash(ldexp(negative ? -Float64(top) : Float64(top), power), h)
        end
    end
    return hash_magnitude(top, hash_magnitude(bottom, hash(2 * power + negative, h)))
end

function hash_magnitude(n::Integer, h::UInt)
    while !iszero(n)
        h = hash_word(rem(n, UInt64), h)
        n >>= 64
    end
    return h
end
