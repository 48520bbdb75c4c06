# A `Char` holds its UTF-8 bytes from the high end of 32 bits, so that invalid text survives being taken apart.

export codepoint, isvalid, isascii

struct InvalidCharError{T<:AbstractChar} <: Exception
    char::T
end

struct CodePointError{T<:Integer} <: Exception
    code::T
end

@noinline throw_invalid_char(c::AbstractChar) = throw(InvalidCharError(c))
@noinline throw_invalid_code(code::Integer) = throw(CodePointError(code))

char_bits(c::Char) = bitcast(UInt32, c)
byte_char(byte::UInt8) = bitcast(Char, shl_int(zext_int(UInt32, byte), 24))
lead_byte(c::Char) = trunc_int(UInt8, lshr_int(bitcast(UInt32, c), 24))
is_continuation(byte::UInt8) = slt_int(byte, 0xc0)

# How many bytes a character that starts with this one should have.
announced_size(byte::UInt8) = byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : byte < 0xf8 ? 4 : 1

ncodeunits(c::Char) = 4 - trailing_zeros(char_bits(c) | 0x01000000) >> 3
ncodeunits(c::AbstractChar) = ncodeunits(Char(c))

"Whether a character, or every character of a string, is among the first 128."
isascii(c::Char) = sle_int('\0', c)
isascii(c::AbstractChar) = isascii(Char(c))

function ismalformed(c::Char)
    size = announced_size(lead_byte(c))
    size == 1 && return !isascii(c) || ncodeunits(c) > 1
    size == ncodeunits(c) || return true
    present = 0xffffffff << (32 - 8size)
    return char_bits(c) & 0x00c0c0c0 != 0x00808080 & present
end
ismalformed(::AbstractChar) = false

# The number that the bytes of a well-formed character spell.
function decode_bits(c::Char)
    size = ncodeunits(c)
    size == 1 && return char_bits(c) >> 24
    bytes = (char_bits(c) << size >> size) >> (32 - 8size)
    return bytes & 0x3f | (bytes >> 8 & 0x3f) << 6 | (bytes >> 16 & 0x3f) << 12 | (bytes >> 24) << 18
end

encoded_size(code::UInt32) = code < 0x80 ? 1 : code < 0x0800 ? 2 : code < 0x00010000 ? 3 : 4

isoverlong(c::Char) = !ismalformed(c) && encoded_size(decode_bits(c)) < ncodeunits(c)
isoverlong(::AbstractChar) = false
has_codepoint(c::AbstractChar) = !ismalformed(c) && !isoverlong(c)

"The Unicode number of a character. Throws if its bytes spell none."
codepoint(c::Char) = isascii(c) ? lshr_int(char_bits(c), 24) : wide_codepoint(c)
wide_codepoint(c::Char) = has_codepoint(c) ? decode_bits(c) : throw_invalid_char(c)

Char(code::UInt32) = code < 0x00000080 ? bitcast(Char, shl_int(code, 24)) : wide_char(code)
function wide_char(code::UInt32)
    code < 0x00200000 || throw_invalid_code(code)
    size = encoded_size(code)
    spread = code & 0x3f | (code >> 6 & 0x3f) << 8 | (code >> 12 & 0x3f) << 16 | (code >> 18) << 24
    return bitcast(Char, (spread | 0x80808080) << (32 - 8size) | 0xffffffff << (32 - size))
end

Char(c::Char) = c
Char(code::Number) = Char(UInt32(code))
AbstractChar(code::Number) = Char(code)
AbstractChar(c::AbstractChar) = c
(::Type{T})(code::Number) where {T<:AbstractChar} = T(UInt32(code))
(::Type{T})(c::AbstractChar) where {T<:Union{Number,AbstractChar}} = T(codepoint(c))
(::Type{T})(c::T) where {T<:AbstractChar} = c
Int(c::Char) = zext_int(Int, codepoint(c))
UInt32(c::Char) = codepoint(c)

convert(::Type{T}, code::Number) where {T<:AbstractChar} = T(code)::T
convert(::Type{T}, c::AbstractChar) where {T<:Number} = T(c)::T
convert(::Type{T}, c::AbstractChar) where {T<:AbstractChar} = c isa T ? c : T(c)::T
rem(c::AbstractChar, ::Type{T}) where {T<:Number} = rem(codepoint(c), T)

"Whether a character or string is valid Unicode, or whether `isvalid(s, i)` starts a character of `s`."
isvalid(c::AbstractChar) = has_codepoint(c) && isvalid(Char, codepoint(c))
isvalid(::Type{<:AbstractChar}, code::Integer) = 0 <= code < 0xd800 || 0xdfff < code <= 0x10ffff
isvalid(::Type{<:AbstractChar}, c::AbstractChar) = isvalid(c)

==(a::Char, b::Char) = a === b
!=(a::Char, b::Char) = ne_int(a, b)
<(a::Char, b::Char) = ult_int(a, b)
<=(a::Char, b::Char) = ule_int(a, b)
>(a::Char, b::Char) = ult_int(b, a)
>=(a::Char, b::Char) = ule_int(b, a)
isless(a::Char, b::Char) = ult_int(a, b)
==(a::AbstractChar, b::AbstractChar) = Char(a) === Char(b)
isless(a::AbstractChar, b::AbstractChar) = Char(a) < Char(b)
hash(c::AbstractChar, h::UInt) = hash(zext_int(Int, bswap_int(char_bits(Char(c)))), h ⊻ 0x63f1a8d25c7e94b3)

-(a::AbstractChar, b::AbstractChar) = Int(a) - Int(b)
+(c::T, n::Integer) where {T<:AbstractChar} = T(Int32(c) + Int32(n))
-(c::T, n::Integer) where {T<:AbstractChar} = T(Int32(c) - Int32(n))
+(n::Integer, c::AbstractChar) = c + n

typemin(::Type{Char}) = '\0'
typemax(::Type{Char}) = bitcast(Char, 0xffffffff)
widen(::Type{T}) where {T<:AbstractChar} = T

# Like a number, a character is a collection of itself with no dimensions.
size(::AbstractChar) = ()
size(c::AbstractChar, d::Integer) = d < 1 ? throw(BoundsError(c, d)) : 1
ndims(::Union{AbstractChar,Type{<:AbstractChar}}) = 0
length(::AbstractChar) = 1
isempty(::AbstractChar) = false
firstindex(::AbstractChar) = 1
lastindex(::AbstractChar) = 1
first(c::AbstractChar) = c
last(c::AbstractChar) = c
getindex(c::AbstractChar, indices::Integer...) = all(isone, indices) ? c : throw(BoundsError(c, indices))
getindex(c::AbstractChar, index::CartesianIndex) = c[index.I...]
iterate(c::AbstractChar, done::Bool=false) = done ? nothing : (c, true)
in(a::AbstractChar, b::AbstractChar) = a == b
eltype(::Type{T}) where {T<:AbstractChar} = T
IteratorSize(::Type{Char}) = HasShape{0}()
