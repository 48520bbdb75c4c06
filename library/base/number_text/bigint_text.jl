# Big integers to and from text, and the literals that are too long for 64 bits.

export @big_str, @int128_str, @uint128_str

@native put_big_digits!(to::BytePointer, room::Int, limbs::LimbPointer, size::Int, base::UInt8)::Int = limpid_big_digits
@native parse_big_digits!(to::LimbPointer, text::BytePointer, size::Int, base::UInt8)::Int = limpid_big_parse

const LARGEST_NATIVE_BASE = 36

function magnitude_text(x::BigInt, base::Int)
    room = ceil(Int, top_set_bit(x) / log2(base)) + 2
    bytes = Memory{UInt8}(undef, room)
    return GC.@preserve x bytes begin
        unsafe_string(pointer(bytes), put_big_digits!(pointer(bytes), room, limb_pointer(x), x.size, UInt8(base)))
    end
end

function integer_text(x::BigInt, base::Int, pad::Int)
    (2 <= base <= LARGEST_NATIVE_BASE && !iszero(x)) ||
        return text_in_base(x, base, pad)
    text = magnitude_text(x, base)
    return signbit(x) || ncodeunits(text) < pad ? string(signbit(x) ? "-" : "", lpad(text, pad, '0')) : text
end
text_piece(x::BigInt) = integer_text(x, 10, 1)

function count_digits(x::BigInt, base::Integer)
    (base < 0 || iszero(x)) && return invoke(count_digits, Tuple{Integer,Integer}, x, base)
    dropped = max(top_set_bit(x) - 64, 0)
    logarithm = (log2(Float64(abs(x) >> dropped)) + dropped) / log2(Float64(base))
    nearest = round(Int, logarithm)
    # Only next to a power of the base can rounding have misled the logarithm.
    abs(logarithm - nearest) > 1e-12 * (logarithm + 1) && return floor(Int, logarithm) + 1
    return nearest + (abs(x) >= BigInt(base)^nearest)
end

function fill_digits!(vector::AbstractVector, x::BigInt, base::Integer)
    2 <= base <= LARGEST_NATIVE_BASE ||
        return invoke(fill_digits!, Tuple{AbstractVector,Integer,Integer}, vector, x, base)
    text = magnitude_text(x, Int(base))
    for (place, i) in enumerate(eachindex(vector))
        at = ncodeunits(text) + 1 - place
        vector[i] = at < 1 ? 0 : flipsign(digit_value(text[at], Int(base)), x)
    end
    return vector
end

function read_number(::Type{BigInt}, text::AbstractString, given_base::Int)
    negative, base, body = integer_parts(text, given_base, true)
    digits = String(filter(!isspace, body))
    if base > LARGEST_NATIVE_BASE
        magnitude = read_integer(BigInt, digits, base)
        return magnitude isa Misread ? Misread(:malformed) : flipsign(magnitude, -negative)
    end
    limbs = Limbs(undef, limbs_for(ncodeunits(digits) * top_set_bit(base)))
    size = GC.@preserve digits parse_big_digits!(pointer(limbs), pointer(digits), ncodeunits(digits), UInt8(base))
    return size < 0 ? Misread(:malformed) : Core.new(BigInt, negative ? -size : size, limbs)
end

"`big\"...\"` is a `BigInt` or `BigFloat` constant, read from its digits and so never rounded to a `Float64`."
macro big_str(text::String)
    if !startswith(text, '_') && !endswith(text, '_') && !occursin("_.", text) && !occursin("._", text)
        digits = replace(text, '_' => "")
        number = tryparse(BigInt, digits)
        number === nothing && (number = tryparse(BigFloat, digits))
        number === nothing || return number
    end
    return :(throw(ArgumentError($("invalid number format $text for BigInt or BigFloat"))))
end

"`int128\"...\"` is an `Int128` constant."
macro int128_str(text::String)
    return parse(Int128, text)
end

"`uint128\"...\"` is a `UInt128` constant."
macro uint128_str(text::String)
    return parse(UInt128, text)
end
