"Bytes as Base64 text, and back."
module Base64

export Base64EncodePipe, Base64DecodePipe, base64encode, base64decode, stringmime

const DIGITS = UInt8['A':'Z'; 'a':'z'; '0':'9'; '+'; '/']
const PADDING = UInt8('=')
const NO_DIGIT = 0xff
const VALUES = setindex!(fill(NO_DIGIT, 256), 0:63, DIGITS .+ 1)

function encode(bytes::AbstractVector{UInt8})
    count = length(bytes)
    text = fill(PADDING, 4 * cld(count, 3))
    at = 1
    @inbounds for i in 1:3:count
        group = Int(bytes[i]) << 16 | (i < count ? Int(bytes[i+1]) << 8 : 0) | (i + 1 < count ? Int(bytes[i+2]) : 0)
        text[at] = DIGITS[group>>18+1]
        text[at+1] = DIGITS[group>>12&63+1]
        i < count && (text[at+2] = DIGITS[group>>6&63+1])
        i + 1 < count && (text[at+3] = DIGITS[group&63+1])
        at += 4
    end
    return text
end

"A stream that writes to another in Base64. Closing it writes the last bytes, and leaves the other open."
struct Base64EncodePipe <: IO
    io::IO
    # What does not yet fill a group of three.
    pending::Vector{UInt8}
    Base64EncodePipe(io::IO) = new(io, UInt8[])
end

function write_groups(pipe::Base64EncodePipe)
    length(pipe.pending) >= 3 && write(pipe.io, encode(splice!(pipe.pending, 1:length(pipe.pending)÷3*3)))
    return nothing
end

Base.write(pipe::Base64EncodePipe, byte::UInt8) = (push!(pipe.pending, byte); write_groups(pipe); 1)

function Base.unsafe_write(pipe::Base64EncodePipe, from::Ptr{UInt8}, count::UInt)
    append!(pipe.pending, unsafe_wrap(Array, from, Int(count)))
    write_groups(pipe)
    return Int(count)
end

function Base.close(pipe::Base64EncodePipe)
    isempty(pipe.pending) || write(pipe.io, encode(splice!(pipe.pending, 1:length(pipe.pending))))
    return nothing
end

Base.isreadable(::Base64EncodePipe) = false
Base.iswritable(pipe::Base64EncodePipe) = iswritable(pipe.io)

# Turns digits into bytes, skipping all other characters.
mutable struct Decoder
    bits::Int
    # The digits of the current group of four that have been seen.
    count::Int
end

function decode!(decoder::Decoder, out::Vector{UInt8}, text::AbstractVector{UInt8})
    (; bits, count) = decoder
    for character in text
        digit = VALUES[character+1]
        if digit != NO_DIGIT
            bits = bits << 6 | digit
            count > 0 && push!(out, (bits >> (6 - 2count)) % UInt8)
            count = (count + 1) & 3
        elseif character == PADDING
            count == 1 && malformed()
            count = 0
        end
    end
    decoder.bits, decoder.count = bits, count
    return out
end

malformed() = throw(ArgumentError("malformed base64 sequence"))

"A stream of the bytes that another holds in Base64."
struct Base64DecodePipe <: IO
    io::IO
    decoder::Decoder
    ready::Vector{UInt8}
    Base64DecodePipe(io::IO) = new(io, Decoder(0, 0), UInt8[])
end

function Base.eof(pipe::Base64DecodePipe)
    while isempty(pipe.ready) && !eof(pipe.io)
        decode!(pipe.decoder, pipe.ready, read(pipe.io, 4096))
    end
    isempty(pipe.ready) && pipe.decoder.count == 1 && malformed()
    return isempty(pipe.ready)
end

Base.read(pipe::Base64DecodePipe, ::Type{UInt8}) = eof(pipe) ? throw(EOFError()) : popfirst!(pipe.ready)
Base.peek(pipe::Base64DecodePipe, ::Type{UInt8}) = eof(pipe) ? throw(EOFError()) : first(pipe.ready)
Base.close(::Base64DecodePipe) = nothing
Base.isreadable(pipe::Base64DecodePipe) = !isempty(pipe.ready) || isreadable(pipe.io)
Base.iswritable(::Base64DecodePipe) = false

"The Base64 text of what `write`, or the function given first, writes for these arguments."
base64encode(writer::Function, args...; context=nothing) = String(encode(codeunits(sprint(writer, args...; context))))
base64encode(args...; context=nothing) = base64encode(write, args...; context)

"The bytes that Base64 text stands for."
function base64decode(text::Union{AbstractString,AbstractVector{UInt8}})
    decoder = Decoder(0, 0)
    encoded = text isa AbstractString ? codeunits(String(text)) : text
    bytes = decode!(decoder, sizehint!(UInt8[], length(encoded) ÷ 4 * 3), encoded)
    return decoder.count == 1 ? malformed() : bytes
end

"`x` shown in a MIME type, as a string; in Base64 if the type is not text."
function stringmime(mime::Union{MIME,AbstractString}, x; context=nothing)
    shown = repr(MIME(string(mime)), x; context)
    return istextmime(mime) ? shown : base64encode(shown)
end

end
