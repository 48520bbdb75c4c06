public BufferStream

"A stream in memory that gives back what was written to it. A read waits for another task to write, or to close it."
mutable struct BufferStream <: IO
    const bytes::Vector{UInt8}
    is_open::Bool
    const readers::TaskQueue

    BufferStream() = new(UInt8[], true, task_queue())
end

isopen(stream::BufferStream) = stream.is_open
isreadable(stream::BufferStream) = isopen(stream) || !isempty(stream.bytes)
bytesavailable(stream::BufferStream) = length(stream.bytes)
close(stream::BufferStream) = (stream.is_open = false; wake_all!(stream.readers); nothing)
closewrite(stream::BufferStream) = close(stream)

function show(io::IO, stream::BufferStream)
    print(io, "BufferStream(bytes waiting=", bytesavailable(stream), ", isopen=", isopen(stream), ')')
end

function eof(stream::BufferStream)
    while isempty(stream.bytes) && isopen(stream)
        wait_in(stream.readers)
    end
    return isempty(stream.bytes)
end

function deliver!(stream::BufferStream, bytes)
    isopen(stream) || throw(IOError("stream is closed or unusable", 0))
    append!(stream.bytes, bytes)
    wake_all!(stream.readers)
    return length(bytes)
end

write(stream::BufferStream, byte::UInt8) = deliver!(stream, (byte,))
unsafe_write(stream::BufferStream, from::BytePointer, n::UInt) = deliver!(stream, unsafe_wrap(Array, from, Int(n)))

peek(stream::BufferStream, ::Type{UInt8}) = eof(stream) ? throw(EOFError()) : stream.bytes[1]
read(stream::BufferStream, ::Type{UInt8}) = eof(stream) ? throw(EOFError()) : popfirst!(stream.bytes)
readavailable(stream::BufferStream) = eof(stream) ? UInt8[] : splice!(stream.bytes, 1:length(stream.bytes))
