# Streams in memory.

export IOBuffer, PipeBuffer, take!

"""
A stream over bytes in memory. With no argument it starts empty and can be written; given a string or a vector of
bytes, it reads them.
"""
mutable struct IOBuffer <: IO
    data::Vector{UInt8}
    size::Int
    ptr::Int
    # How far writing may go before anything has to be checked; -1 if it may not.
    room::Int
    maxsize::Int
    mark::Int
    readable::Bool
    writable::Bool
    seekable::Bool
    append::Bool
    # Whether `take!` may give `data` away.
    owns_data::Bool
end

const NO_BYTES = UInt8[]

empty_buffer() = Core.new(IOBuffer, NO_BYTES, 0, 1, 0, typemax(Int), -1, true, true, true, false, false)

# What each mode is when it is left as `nothing`.
function open_flags(; read=nothing, write=nothing, create=nothing, truncate=nothing, append=nothing)
    if write === true && read !== true && append !== true
        create, truncate = something(create, true), something(truncate, true)
    end
    if truncate === true || append === true
        write, create = something(write, true), something(create, true)
    end
    write = something(write, false)
    return (; read=something(read, !write), write, create=create === true, truncate=truncate === true,
        append=append === true)
end

function IOBuffer(
    data::AbstractVector{UInt8};
    read=nothing, write=nothing, append=nothing, truncate=nothing, maxsize::Integer=typemax(Int), sizehint=nothing,
)
    maxsize < 0 && throw(ArgumentError("negative maxsize"))
    modes = open_flags(; read, write, append, truncate)
    maxsize < length(data) && throw(ArgumentError("maxsize must not be smaller than data length"))
    bytes = data isa Vector{UInt8} ? data : collect(UInt8, data)
    size = modes.truncate ? 0 : length(bytes)
    room = modes.write ? length(bytes) : -1
    io = IOBuffer(bytes, size, 1, room, maxsize, -1, modes.read, modes.write, true, modes.append, false)
    sizehint !== nothing && modes.write && reserve!(io, Int(sizehint))
    return io
end

IOBuffer(s::AbstractString) = IOBuffer(Vector{UInt8}(s))
IOBuffer(; options...) = isempty(options) ? empty_buffer() : IOBuffer(UInt8[]; read=true, write=true, options...)

"An `IOBuffer` that writes at its end and forgets what has been read."
function PipeBuffer(data::AbstractVector{UInt8}=UInt8[]; maxsize::Integer=typemax(Int))
    io = IOBuffer(data; read=true, append=true, maxsize)
    io.seekable = false
    return io
end

data_pointer(io::IOBuffer, i::Int) = Core.array_pointer(getfield(io, :data)) + (i - 1)
write_position(io::IOBuffer) = getfield(io, :append) ? getfield(io, :size) + 1 : getfield(io, :ptr)

# Moves a pipe's unread bytes to its start, when that frees at least as much as it copies.
function drop_read_bytes!(io::IOBuffer)
    consumed = io.mark < 0 ? io.ptr - 1 : min(io.mark, io.ptr - 1)
    (consumed >= io.size - consumed || io.maxsize < typemax(Int)) || return
    Core.array_copy!(io.data, 1, io.data, consumed + 1, io.size - consumed)
    io.size -= consumed
    io.ptr -= consumed
    io.mark >= 0 && (io.mark -= consumed)
    return
end

# Makes room to write `n` bytes, and gives how many of them `maxsize` allows.
function reserve!(io::IOBuffer, n::Int)
    io.writable || throw(ArgumentError("ensureroom failed, IOBuffer is not writeable"))
    io.seekable || drop_read_bytes!(io)
    written = write_position(io) - 1
    n = min(n, io.maxsize - written)
    if written + n > io.room
        io.room = min(max(written + n, 2 * io.room, 64), io.maxsize)
        io.data = Core.array_copy!(Core.array_new(Vector{UInt8}, io.room), 1, io.data, 1, io.size)
        io.owns_data = true
    end
    return n
end

function write_piece(io::IOBuffer, piece)
    n = piece_size(piece)
    write_position(io) + n - 1 > io.room && (allowed = reserve!(io, n)) < n && return write_head(io, piece, allowed)
    start = write_position(io)
    GC.@preserve io put_piece!(data_pointer(io, start), piece)
    io.append || (io.ptr = start + n)
    start + n - 1 > io.size && (io.size = start + n - 1)
    return n
end

@noinline write_head(io::IOBuffer, piece, n::Int) = write(io, span_view(piece_string(piece), 1, n + 1))::Int

"Empties a buffer and gives its bytes."
function take!(io::IOBuffer)
    io.mark = -1
    io.seekable || return read(io)
    io.owns_data && Core.vector_set_length!(io.data, io.size)
    bytes = io.owns_data ? io.data : io.data[1:io.size]
    if io.writable
        io.data, io.size, io.ptr, io.room, io.owns_data = NO_BYTES, 0, 1, 0, false
    end
    return bytes
end

# All that was written to a buffer that is not used again.
take_string!(io::IOBuffer) = GC.@preserve io copy_text(data_pointer(io, 1), io.size)

function check_seekable(io::IOBuffer, action::String)
    io.seekable || throw(ArgumentError("$action failed, IOBuffer is not seekable"))
end

position(io::IOBuffer) = io.ptr - 1
filesize(io::IOBuffer) = io.seekable ? io.size : bytesavailable(io)
bytesavailable(io::IOBuffer) = io.size - io.ptr + 1
seekend(io::IOBuffer) = (io.ptr = io.size + 1; io)

function seek(io::IOBuffer, target::Integer)
    target == io.mark >= 0 || check_seekable(io, "seek")
    io.ptr = Int(clamp(target, 0, io.size)) + 1
    return io
end

function skip(io::IOBuffer, n::Integer)
    n < 0 && return seek(io, position(io) + max(n, -io.size))
    io.ptr += Int(min(n, bytesavailable(io)))
    return io
end

function truncate(io::IOBuffer, n::Integer)
    io.writable || throw(ArgumentError("truncate failed, IOBuffer is not writeable"))
    check_seekable(io, "truncate")
    n < 0 && throw(ArgumentError("truncate failed, the size $n is negative"))
    n > io.maxsize && throw(ArgumentError("truncate failed, $n bytes is more than the buffer's maxsize of $(io.maxsize)"))
    cursor = io.ptr
    n > io.size && write(seekend(io), zeros(UInt8, n - io.size))
    io.size, io.ptr = n, min(cursor, n + 1)
    io.mark >= n && unmark(io)
    return io
end

isopen(io::IOBuffer) = io.readable || io.writable || io.seekable || bytesavailable(io) > 0
isreadable(io::IOBuffer) = io.readable
iswritable(io::IOBuffer) = io.writable
closewrite(io::IOBuffer) = (io.writable = io.owns_data = false; io.room = -1; nothing)

function close(io::IOBuffer)
    closewrite(io)
    io.readable = io.seekable = false
    io.data, io.size, io.ptr, io.maxsize, io.mark = NO_BYTES, 0, 1, 0, -1
    return nothing
end

function copy(io::IOBuffer)
    twin = IOBuffer(ntuple(i -> getfield(io, i), nfields(io))...)
    twin.data = copy(io.data)
    return twin
end

function show(io::IO, buffer::IOBuffer)
    print(io, "IOBuffer(data=UInt8[...]")
    for name in (:readable, :writable, :seekable, :append, :size, :maxsize, :ptr, :mark)
        value = getfield(buffer, name)
        print(io, ", ", name, '=', value === typemax(Int) ? "Inf" : value)
    end
    print(io, ')')
end
