# Passing strings to C, and other encodings of text.

export Cstring, Cwstring, transcode, ascii, bytes2hex, hex2bytes, hex2bytes!, @b_str, @raw_str

"A C pointer to text that ends with a zero. A string passed as one must hold no other zero."
primitive type Cstring 64 end

Cstring(p::Union{Ptr{UInt8},Ptr{Int8},Ptr{Nothing}}) = bitcast(Cstring, p)
Ptr{T}(p::Cstring) where {T<:Union{UInt8,Int8,Nothing}} = bitcast(Ptr{T}, p)
convert(::Type{Cstring}, p::Union{Ptr{UInt8},Ptr{Int8},Ptr{Nothing}}) = Cstring(p)
convert(::Type{Ptr{T}}, p::Cstring) where {T<:Union{UInt8,Int8}} = Ptr{T}(p)
pointer(p::Cstring) = Ptr{Int8}(p)
==(a::Cstring, b::Ptr) = pointer(a) == b
==(a::Ptr, b::Cstring) = a == pointer(b)
unsafe_string(p::Cstring) = unsafe_string(pointer(p))

function without_zeros(s::AbstractString)
    return '\0' in s ? throw(ArgumentError("embedded NULs are not allowed in C strings: $(repr(s))")) : s
end

cconvert(::Type{Cstring}, s::AbstractString) = String(s)
cconvert(::Type{Cstring}, s::Symbol) = s
unsafe_convert(::Type{Cstring}, s::Symbol) = Cstring(Core.string_pointer(s))
unsafe_convert(::Type{Cstring}, s::String) = Cstring(pointer(without_zeros(s)))

"A C pointer to wide characters that end with a zero."
primitive type Cwstring 64 end

Cwstring(p::Union{Ptr{Cwchar_t},Ptr{Nothing}}) = bitcast(Cwstring, p)
convert(::Type{Cwstring}, p::Union{Ptr{Cwchar_t},Ptr{Nothing}}) = Cwstring(p)
pointer(p::Cwstring) = bitcast(Ptr{Cwchar_t}, p)
cconvert(::Type{Cwstring}, s::AbstractString) = push!(transcode(Cwchar_t, without_zeros(s)), 0)
unsafe_convert(::Type{Cwstring}, units::Vector{Cwchar_t}) = Cwstring(pointer(units))

cconvert(::Type{<:Union{Ptr{UInt8},Ptr{Int8}}}, s::AbstractString) = as_bytes(s)
unsafe_convert(::Type{Ptr{T}}, s::StringView) where {T} = bitcast(Ptr{T}, pointer(s))

# The vector has no owner, so it cannot read the string in place and stay safe.
unsafe_wrap(::Type{Vector{UInt8}}, s::String) = Vector{UInt8}(s)

"`raw\"...\"` is a string with no escapes or interpolation."
macro raw_str(text::String)
    return text
end

"`b\"...\"` is the bytes of a string."
macro b_str(text::String)
    return QuoteNode(codeunits(unescape_string(text)))
end

"A `String` of `s`, which must be ASCII."
function ascii(s::AbstractString)
    text = String(s)
    i = findfirst(!isascii, text)
    i === nothing || throw(ArgumentError("invalid ASCII at index $i in $(repr(text))"))
    return text
end

const CodeUnit = Union{UInt8,UInt16,UInt32,Int32}

"Converts text between `String` and vectors of UTF-8, UTF-16 or UTF-32 code units."
transcode(::Type{String}, s::AbstractString) = String(s)
transcode(::Type{String}, units::AbstractVector{UInt8}) = String(units)
transcode(::Type{String}, units::AbstractVector{<:Union{UInt32,Int32}}) = join(Char(unit) for unit in units)
function transcode(::Type{String}, units::AbstractVector{UInt16})
    out = IOBuffer()
    i = firstindex(units)
    while i <= lastindex(units)
        code = UInt32(units[i])
        if code >> 10 == 0x36 && i < lastindex(units) && units[i+1] >> 10 == 0x37
            code = 0x10000 + (code & 0x3ff) << 10 + units[i+=1] & 0x3ff
        end
        write(out, Char(code))
        i += 1
    end
    return take_string!(out)
end

transcode(::Type{UInt8}, s::AbstractString) = codeunits(String(s))
transcode(::Type{T}, s::AbstractString) where {T<:Union{UInt32,Int32}} = T[codepoint(c) for c in s]
function transcode(::Type{UInt16}, s::AbstractString)
    units = UInt16[]
    for c in s
        if ismalformed(c)
            append!(units, codeunits(string(c)))
        elseif (code = decode_bits(Char(c))) < 0x10000
            push!(units, code)
        else
            push!(units, 0xd800 + (code - 0x10000) >> 10, 0xdc00 + code & 0x3ff)
        end
    end
    return units
end

function transcode(::Type{T}, units::AbstractVector{S}) where {T<:CodeUnit,S<:CodeUnit}
    return T === S ? units : convert(Vector{T}, transcode(T, transcode(String, view(units, :))))
end

"Two hexadecimal digits for each byte, as a string or written to an `io` given first."
bytes2hex(bytes) = sprint(bytes2hex, bytes)
function bytes2hex(io::IO, bytes)
    eltype(bytes) === UInt8 || throw(ArgumentError("eltype of iterator not UInt8"))
    digits = "0123456789abcdef"
    for byte in bytes
        write(io, codeunit(digits, byte >> 4 + 1), codeunit(digits, byte & 0x0f + 1))
    end
end

# The value of a hexadecimal digit, or 16.
function hex_digit_value(c::Char)
    return '0' <= c <= '9' ? c - '0' : 'a' <= c <= 'f' ? c - 'a' + 10 : 'A' <= c <= 'F' ? c - 'A' + 10 : 16
end

"The bytes that pairs of hexadecimal digits spell."
hex2bytes(digits) = hex2bytes!(Vector{UInt8}(undef, length(digits) ÷ 2), digits)

"As `hex2bytes`, into a vector of the right length."
function hex2bytes!(bytes::AbstractVector{UInt8}, digits)
    isodd(length(digits)) && throw(ArgumentError("length of iterable must be even"))
    2length(bytes) == length(digits) || throw(ArgumentError("the output must hold one byte for each two digits"))
    for (k, digit) in enumerate(digits)
        value = hex_digit_value(Char(digit))
        value < 16 || throw(ArgumentError("byte is not an ASCII hexadecimal digit"))
        i = firstindex(bytes) + (k - 1) >> 1
        bytes[i] = isodd(k) ? value << 4 : bytes[i] | value
    end
    return bytes
end
