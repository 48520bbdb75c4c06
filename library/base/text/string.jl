# `String` and `SubString`: UTF-8 bytes, which need not be valid.

export SubString, unsafe_string

"`SubString(s, i, j)` is `s[i:j]` without a copy."
struct SubString{T<:AbstractString} <: AbstractString
    string::T
    offset::Int
    ncodeunits::Int

    @propagate_inbounds function SubString{T}(s::T, i::Int, j::Int) where {T<:AbstractString}
        i > j && return new(s, 0, 0)
        @boundscheck check_char_span(s, i, j)
        return new(s, i - 1, nextind(s, j) - i)
    end
end

const StringView = SubString{String}
const ByteString = Union{String,StringView}

function check_char_span(s::AbstractString, i::Int, j::Int)
    1 <= i && j <= ncodeunits(s) || throw_string_bounds(s, i:j)
    isvalid(s, i) || throw_string_index(s, i)
    isvalid(s, j) || throw_string_index(s, j)
    return nothing
end

# The code units from `start` up to but not including `stop`, unchecked.
span_view(s::String, start::Int, stop::Int) = Core.new(StringView, s, start - 1, stop - start)
span_view(s::T, start::Int, stop::Int) where {T<:AbstractString} = Core.new(SubString{T}, s, start - 1, stop - start)
span_view(s::SubString, start::Int, stop::Int) = Core.new(typeof(s), s.string, s.offset + start - 1, stop - start)

@propagate_inbounds SubString(s::T, i::Int, j::Int) where {T<:AbstractString} = SubString{T}(s, i, j)
function SubString(s::SubString, i::Int, j::Int)
    i > j && return span_view(s, 1, 1)
    @boundscheck check_char_span(s, i, j)
    return span_view(s, i, nextind(s, j))
end
SubString(s::AbstractString, i::Integer, j::Integer=lastindex(s)) = SubString(s, Int(i), Int(j))
SubString(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, first(r), last(r))
SubString(s::AbstractString) = span_view(s, 1, ncodeunits(s) + 1)
SubString{T}(s::AbstractString) where {T<:AbstractString} = SubString(s isa SubString{T} ? s : convert(T, s))
view(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
maybeview(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
parent(s::SubString) = s.string
parentindices(s::SubString) = (s.offset+1:s.offset+lastindex(s),)
promote_rule(::Type{<:AbstractString}, ::Type{<:AbstractString}) = String

ncodeunits(s::String) = Core.string_length(s)
ncodeunits(s::SubString) = getfield(s, :ncodeunits)
sizeof(s::String) = Core.string_length(s)
codeunit(::String) = UInt8
codeunit(s::SubString) = codeunit(s.string)
codeunit(s::String, i::Int) = Core.string_byte(s, i)
@inline function codeunit(s::SubString, i::Int)
    @boundscheck 1 <= i <= ncodeunits(s) || throw_string_bounds(s, i)
    return @inbounds codeunit(getfield(s, :string), getfield(s, :offset) + i)
end

isvalid(s::SubString, i::Int) = 1 <= i <= ncodeunits(s) && isvalid(s.string, s.offset + i)
function iterate(s::SubString, i::Int)
    1 <= i <= ncodeunits(s) || return nothing
    c, next = iterate(s.string, s.offset + i)::Tuple
    return c, next - s.offset
end

pointer(s::String) = Core.string_pointer(s)
pointer(s::StringView) = Core.string_pointer(getfield(s, :string)) + getfield(s, :offset)
pointer(s::ByteString, i::Integer) = pointer(s) + (Int(i) - 1)

"A `String` copied from `n` bytes of memory, or from those before the first zero."
function unsafe_string(p::BytePointer, n::Int)
    p === BytePointer(0) && throw(ArgumentError("cannot convert NULL to string"))
    return copy_text(p, n)
end
unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}}, n::Integer) = unsafe_string(BytePointer(p), Int(n))
function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}})
    return unsafe_string(p, BytePointer(p) === BytePointer(0) ? 0 : c_string_length(BytePointer(p)))
end

function copy_text(from::BytePointer, n::Int)
    s = Core.string_new(n)
    GC.@preserve s put_bytes!(Core.string_pointer(s), from, n)
    return s
end

rest(s::ByteString, i::Int=1) = view_from(s, i)

as_bytes(s::AbstractString) = s isa ByteString ? s : String(s)

String(s::String) = s
String(s::StringView) = GC.@preserve s copy_text(pointer(s), ncodeunits(s))
String(s::Symbol) = GC.@preserve s copy_text(Core.string_pointer(s), Core.string_length(s))
String(s::AbstractString) = join(s)
String(chars::AbstractVector{<:AbstractChar}) = join(chars)
String(bytes::AbstractVector{UInt8}) = String(copyto!(Vector{UInt8}(undef, length(bytes)), bytes))
String(units::CodeUnits{UInt8,<:ByteString}) = String(units.s)

# Julia's `String` takes over the vector's bytes, and programs rely on the vector being left empty.
function String(bytes::Vector{UInt8})
    s = GC.@preserve bytes copy_text(Core.array_pointer(bytes), length(bytes))
    Core.vector_set_length!(bytes, 0)
    return s
end

function copy_byte_vector(from::BytePointer, n::Int)
    bytes = Core.array_new(Vector{UInt8}, n)
    GC.@preserve bytes put_bytes!(Core.array_pointer(bytes), from, n)
    return bytes
end

Vector{UInt8}(s::ByteString) = GC.@preserve s copy_byte_vector(pointer(s), ncodeunits(s))
Vector{UInt8}(s::AbstractString) = Vector{UInt8}(String(s))
Array{UInt8}(s::AbstractString) = Vector{UInt8}(s)
Vector{T}(s::AbstractString) where {T<:AbstractChar} = collect(T, s)
pointer(units::CodeUnits{UInt8,<:ByteString}, i::Integer=1) = pointer(units.s, i)
typemin(::Union{String,Type{String}}) = ""

# The character that starts at `i` with a byte past ASCII, and the index after it.
function decode_char(s::ByteString, i::Int, lead::UInt8)
    bits = char_bits(byte_char(lead))
    stop = min(i + announced_size(lead), ncodeunits(s) + 1)
    next = i + 1
    while next < stop
        byte = @inbounds codeunit(s, next)
        is_continuation(byte) || break
        bits |= char_bits(byte_char(byte)) >> (8 * (next - i) & 31)
        next += 1
    end
    return bitcast(Char, bits), next
end

for S in (String, StringView)
    @eval @inline function iterate(s::$S, i::Int)
        ult_int(i - 1, ncodeunits(s)) || return nothing
        byte = @inbounds codeunit(s, i)
        return byte < 0x80 ? (byte_char(byte), i + 1) : decode_char(s, i, byte)
    end
    @eval isvalid(s::$S, i::Int) = 1 <= i <= ncodeunits(s) && thisind(s, i) == i
end

@propagate_inbounds function getindex(s::ByteString, i::Int)
    byte = codeunit(s, i)
    return byte < 0x80 ? byte_char(byte) : wide_char_at(s, i, byte)
end
wide_char_at(s::ByteString, i::Int, byte::UInt8) = isvalid(s, i) ? decode_char(s, i, byte)[1] : throw_string_index(s, i)

function getindex(s::String, r::AbstractUnitRange{<:Integer})
    i, j = Int(first(r)), Int(last(r))
    i > j && return ""
    @boundscheck check_char_span(s, i, j)
    return GC.@preserve s copy_text(pointer(s) + (i - 1), nextind(s, j) - i)
end
getindex(::String, ::AbstractUnitRange{Bool}) = throw(ArgumentError("logical indexing not supported for strings"))

@inline function thisind(s::ByteString, i::Int)
    (i == 0 || i == ncodeunits(s) + 1) && return i
    return is_continuation(codeunit(s, i)) ? start_of_continued(s, i) : i
end

function start_of_continued(s::ByteString, i::Int)
    for back in 1:min(3, i - 1)
        byte = @inbounds codeunit(s, i - back)
        is_continuation(byte) || return back < announced_size(byte) ? i - back : i
    end
    return i
end

@inline function nextind(s::ByteString, i::Int)
    (i == 0 || codeunit(s, i) < 0x80) && return i + 1
    start = thisind(s, i)
    return decode_char(s, start, codeunit(s, start))[2]
end

length(s::ByteString) = GC.@preserve s count_chars(pointer(s), ncodeunits(s))
isascii(s::ByteString) = GC.@preserve s are_ascii(pointer(s), ncodeunits(s))
isvalid(s::ByteString) = GC.@preserve s are_utf8(pointer(s), ncodeunits(s))
isvalid(::Type{String}, bytes::AbstractVector{UInt8}) = isvalid(String(view(bytes, :)))
hash(s::ByteString, h::UInt) = GC.@preserve s hash_text_bytes(pointer(s), ncodeunits(s), h)
hash(s::Symbol, h::UInt) = hash_text_bytes(Core.string_pointer(s), Core.string_length(s), ~h)

# Whether the bytes of `part` stand in `s` after `offset` others. They must fit.
function has_bytes_at(s::ByteString, offset::Int, part::ByteString)
    return GC.@preserve s part compare_bytes(pointer(s) + offset, pointer(part), ncodeunits(part)) === Int32(0)
end

==(a::String, b::String) = a === b
==(a::ByteString, b::ByteString) = ncodeunits(a) == ncodeunits(b) && has_bytes_at(a, 0, b)

function cmp(a::ByteString, b::ByteString)
    m, n = ncodeunits(a), ncodeunits(b)
    order = GC.@preserve a b sext_int(Int, compare_bytes(pointer(a), pointer(b), min(m, n)))
    order == 0 && (order = m - n)
    return order < 0 ? -1 : order > 0 ? 1 : 0
end

cmp(a::Symbol, b::Symbol) = sign(Int(ccall(:strcmp, Cint, (BytePointer, BytePointer), a, b)))
isless(a::Symbol, b::Symbol) = cmp(a, b) < 0
