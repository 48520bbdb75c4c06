# Reading and writing in bulk, for the streams whose input waits in an `IOBuffer`.

const BufferedIO = Union{IOBuffer,IOStream}

@noinline throw_unreadable() = throw(ArgumentError("read failed, IOBuffer is not readable"))

input_of(io::IOBuffer) = getfield(io, :readable) ? io : throw_unreadable()
input_of(io::IOStream) = getfield(io, :input)
refill!(::IOBuffer) = false

write_raw(io::IOBuffer, from::BytePointer, n::Int) = write_piece(io, RawBytes(from, n))
write(io::IOBuffer, s::ByteString) = write_piece(io, s)
write(io::BufferedIO, byte::UInt8) = write_piece(io, byte)
unsafe_write(io::BufferedIO, from::BytePointer, n::UInt) = write_raw(io, from, Int(n))

eof(io::IOBuffer) = io.ptr > io.size
eof(io::IOStream) = eof(io.input) && !refill!(io)

# Waits for `n` bytes, and gives how many of them there are.
function await_bytes(io::BufferedIO, n::Int)
    input = input_of(io)
    io isa IOStream && n - bytesavailable(input) > READ_SIZE && expect_input!(io, n)
    while bytesavailable(input) < n
        refill!(io) || return bytesavailable(input)
    end
    return n
end

# Moves the cursor past `n` bytes that are there, and points to them.
function consume!(io::BufferedIO, n::Int)
    input = input_of(io)
    input.ptr += n
    return data_pointer(input, input.ptr - n)
end

function peek(io::BufferedIO, ::Type{UInt8})
    input = input_of(io)
    eof(io) && throw(EOFError())
    return @inbounds input.data[input.ptr]
end

function peek(io::BufferedIO, ::Type{T}) where {T<:Union{PlainNumber,Char}}
    input = input_of(io)
    await_bytes(io, T === Char ? announced_size(peek(io, UInt8)) : sizeof(T))
    cursor = input.ptr
    value = read(input, T)
    input.ptr = cursor
    return value
end

function read(io::BufferedIO, ::Type{UInt8})
    byte = peek(io, UInt8)
    input_of(io).ptr += 1
    return byte
end

function read(io::BufferedIO, ::Type{T}) where {T<:PlainNumber}
    await_bytes(io, sizeof(T)) == sizeof(T) || throw(EOFError())
    return GC.@preserve io unsafe_load(Ptr{T}(consume!(io, sizeof(T))))
end

function unsafe_read(io::BufferedIO, to::BytePointer, count::UInt)
    wanted = Int(count)
    while wanted > 0
        await_bytes(io, 1) == 1 || throw(EOFError())
        n = min(wanted, bytesavailable(io))
        to = GC.@preserve io put_bytes!(to, consume!(io, n), n)
        wanted -= n
    end
end

read_text(io::BufferedIO, n::Int, skipped::Int=0) = GC.@preserve io copy_text(consume!(io, n), n - skipped)
read_bytes(io::BufferedIO, n::Int, skipped::Int=0) = GC.@preserve io copy_byte_vector(consume!(io, n), n - skipped)

read(io::BufferedIO, ::Type{String}) = read_text(io, await_bytes(io, typemax(Int)))
read(io::BufferedIO, n::Integer=typemax(Int); all::Bool=true) = read_bytes(io, readable_count(io, n, all))
readavailable(io::BufferedIO) = read(io; all=false)

function readable_count(io::BufferedIO, wanted::Integer, waits::Bool)
    n = Int(clamp(wanted, 0, typemax(Int)))
    return waits ? await_bytes(io, n) : min(n, await_bytes(io, min(n, 1)) * bytesavailable(io))
end

function readbytes!(io::BufferedIO, bytes::AbstractVector{UInt8}, wanted::Integer=length(bytes); all::Bool=true)
    n = readable_count(io, wanted, all)
    n > length(bytes) && resize!(bytes, n)
    input = input_of(io)
    copyto!(bytes, firstindex(bytes), input.data, input.ptr, n)
    input.ptr += n
    return n
end

# These look at what is ahead of the cursor, and do not move it.
occursin(byte::UInt8, io::IOBuffer) = await_delimiter(io, byte)[2]
function startswith(io::BufferedIO, prefix::TextValue)
    text = String(string(prefix))
    n = await_bytes(io, ncodeunits(text))
    input = input_of(io)
    return GC.@preserve input copy_text(data_pointer(input, input.ptr), n) == text
end

# How many bytes there are up to and with the next `delimiter`, or to the end; and whether it was found.
function await_delimiter(io::BufferedIO, delimiter::UInt8)
    input = input_of(io)
    searched = 0
    while true
        available = bytesavailable(input)
        skipped = GC.@preserve input find_byte(data_pointer(input, input.ptr + searched), available - searched,
            delimiter)
        skipped >= 0 && return searched + skipped + 1, true
        refill!(io) || return available, false
        searched = available
    end
end

function readuntil(io::BufferedIO, delimiter::UInt8; keep::Bool=false)
    n, found = await_delimiter(io, delimiter)
    return read_bytes(io, n, Int(found && !keep))
end

function read_line(io::BufferedIO, keep::Bool)
    n, found = await_delimiter(io, 0x0a)
    (keep || !found) && return read_text(io, n)
    input = input_of(io)
    return read_text(io, n, n > 1 && input.data[input.ptr+n-2] == 0x0d ? 2 : 1)
end
