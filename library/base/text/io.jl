# What every stream can do, given `read` and `write` of one byte and `eof`.

export read, read!, readbytes!, readavailable, readchomp, readeach, write, unsafe_read, unsafe_write, peek, eof, close,
    closewrite, flush, isopen, isreadable, iswritable, isreadonly, bytesavailable, position, seek, seekstart, seekend,
    skip, skipchars, truncate, mark, unmark, reset, ismarked, devnull
public AbstractPipe, pipe_reader, pipe_writer

"Whether a stream has nothing more to read. It waits for input if that is the only way to know."
function eof end

"Flushes a stream and closes it."
function close end

"Closes the writing half of a stream."
function closewrite end

"Whether a stream has not been closed."
function isopen end

"How many bytes can be read without waiting."
function bytesavailable end

"The bytes that can be read without waiting."
function readavailable end

"How many bytes of a stream lie before its cursor."
function position end

"Moves a stream's cursor to a position, counted from 0."
function seek end

"Moves a stream's cursor to its end."
function seekend end

"Moves a stream's cursor by a number of bytes."
function skip end

"Cuts a file or buffer to `n` bytes, or fills it out with zeros."
function truncate end

"Moves a stream's cursor to its start."
seekstart(io::IO) = seek(io, 0)

"Sends on what a stream has buffered."
flush(::IO) = nothing

"Whether a stream can be read."
isreadable(io::IO) = isopen(io)

"Whether a stream can be written."
iswritable(io::IO) = isopen(io)

"Whether a stream can be read but not written."
isreadonly(io) = isreadable(io) && !iswritable(io)

lock(::IO) = nothing
unlock(::IO) = nothing

const PlainNumber = Union{Int8,Int16,Int32,Int64,Int128,UInt16,UInt32,UInt64,UInt128,Float16,Float32,Float64}

"Writes the bytes that represent each value, and gives their number."
write(io::IO, ::UInt8) = error(typeof(io), " does not support byte I/O")
write(io::IO, x::PlainNumber) = write(io, Ref(x))
write(io::IO, x::Bool) = write(io, UInt8(x))
write(io::IO, p::Ptr) = write(io, UInt(p))
write(io::IO, z::Complex) = write(io, real(z), imag(z))
write(io::IO, x::Rational) = write(io, numerator(x), denominator(x))
write(io::IO, s::ByteString) = GC.@preserve s write_raw(io, pointer(s), ncodeunits(s))
write(io::IO, s::AbstractString) = write(io, String(s))
write(io::IO, s::Symbol) = write_piece(io, s)
write(io::IO, c::Char) = write_piece(io, c)
write(io::IO, units::CodeUnits{UInt8}) = write(io, units.s)
write(io::IO, first, second, more...) = sum(x -> write(io, x)::Int, (first, second, more...))

function write(io::IO, r::RefValue{T}) where {T}
    isbitstype(T) || error("write cannot copy from a Ptr")
    return GC.@preserve r write_raw(io, unsafe_convert(BytePointer, r), sizeof(T))
end

function write(io::IO, a::AbstractArray{T}) where {T}
    isbitstype(T) || error("`write` is not supported on non-isbits arrays")
    a isa Array && T !== Char && return GC.@preserve a write_raw(io, BytePointer(pointer(a)), sizeof(a))
    return sum(x -> write(io, x)::Int, a; init=0)
end
write(io::IO, bits::BitArray) = write(io, bits.chunks)

function write(to::IO, from::IO)
    to === from && throw(ArgumentError("a stream cannot be written to itself"))
    total = 0
    while !eof(from)
        total += write(to, readavailable(from))
    end
    return total
end

write_raw(io::IO, from::BytePointer, n::Int) = Int(unsafe_write(io, from, UInt(n)))
write_piece(io::IO, piece) = write(io, piece_string(piece))

"Writes `n` bytes from memory."
unsafe_write(io::IO, from::Ptr, n::Integer) = unsafe_write(io, BytePointer(from), UInt(n))
unsafe_write(io::IO, from::Ref, n::Integer) = GC.@preserve from unsafe_write(io, unsafe_convert(BytePointer, from), n)
function unsafe_write(io::IO, from::BytePointer, n::UInt)
    total = 0
    for i in 1:Int(n)
        total += write(io, pointerref(from, i))
    end
    return total
end

"Reads `n` bytes into memory."
unsafe_read(io::IO, to::Ptr, n::Integer) = unsafe_read(io, BytePointer(to), UInt(n))
unsafe_read(io::IO, to::Ref, n::Integer) = GC.@preserve to unsafe_read(io, unsafe_convert(BytePointer, to), n)
function unsafe_read(io::IO, to::BytePointer, n::UInt)
    for i in 1:Int(n)
        pointerset(to, read(io, UInt8)::UInt8, i)
    end
end

"Reads a value of type `T`, at most `n` bytes, or with neither all the bytes that are left."
read(io::IO, ::Type{UInt8}) = error(typeof(io), " does not support byte I/O")
read(io::IO, ::Type{T}) where {T<:PlainNumber} = read!(io, Ref{T}(0))[]
read(io::IO, ::Type{Bool}) = read(io, UInt8) != 0
read(io::IO, ::Type{Ptr{T}}) where {T} = Ptr{T}(read(io, UInt))
read(io::IO, ::Type{Complex{T}}) where {T} = Complex{T}(read(io, T), read(io, T))
read(io::IO, ::Type{Rational{T}}) where {T} = read(io, T) // read(io, T)
read(io::IO, ::Type{String}) = String(read(io))

function read(io::IO, n::Integer=typemax(Int))
    bytes = UInt8[]
    readbytes!(io, bytes, n)
    return bytes
end

function read(io::IO, ::Type{Char})
    lead = read(io, UInt8)
    bits = char_bits(byte_char(lead))
    for k in 1:announced_size(lead)-1
        (!eof(io) && is_continuation(peek(io, UInt8))) || break
        bits |= char_bits(byte_char(read(io, UInt8))) >> 8k
    end
    return bitcast(Char, bits)
end

"Fills an array from a stream."
function read!(io::IO, a::AbstractArray{T}) where {T}
    if a isa Array && isbitstype(T) && T !== Char
        GC.@preserve a unsafe_read(io, pointer(a), sizeof(a))
    else
        foreach(i -> a[i] = read(io, T), eachindex(a))
    end
    return a
end
read!(io::IO, r::RefValue{T}) where {T} = (unsafe_read(io, r, sizeof(T)); r)
read!(io::IO, bits::BitArray) = (read!(io, bits.chunks); bits)

"Reads at most `n` bytes into `bytes`, which grows if it must, and gives their number."
function readbytes!(io::IO, bytes::AbstractVector{UInt8}, n::Integer=length(bytes))
    count = 0
    while count < n && !eof(io)
        byte = read(io, UInt8)
        (count += 1) > length(bytes) ? push!(bytes, byte) : (bytes[begin+count-1] = byte)
    end
    return count
end

"All that is left of a stream or file as text, without its last line ending."
readchomp(source) = chomp(read(source, String))

struct ReadEachIterator{T,IOT<:IO}
    stream::IOT
end

"The values of type `T` in a stream, read one at a time."
readeach(io::IO, ::Type{T}) where {T} = ReadEachIterator{T,typeof(io)}(io)
iterate(values::ReadEachIterator{T}, _=nothing) where {T} =
    eof(values.stream) ? nothing : (read(values.stream, T), nothing)
eltype(::Type{<:ReadEachIterator{T}}) where {T} = T
IteratorSize(::Type{<:ReadEachIterator}) = SizeUnknown()
"Whether an iterator has ended, without advancing it; `missing` if it cannot tell."
isdone(values::ReadEachIterator, _=nothing) = eof(values.stream)

"Reads a value, a byte unless `T` is given, and leaves the cursor where it was."
peek(io) = peek(io, UInt8)
function peek(io::IO, ::Type{T}) where {T}
    mark(io)
    try
        return read(io, T)
    finally
        reset(io)
    end
end

"Skips the characters that pass `test`, and lines from `linecomment` on."
function skipchars(test, io::IO; linecomment=nothing)
    while !eof(io)
        c = peek(io, Char)
        c === linecomment ? readline(io) : test(c) ? read(io, Char) : break
    end
    return io
end

"Remembers the position of a stream for `reset`, and gives it."
mark(io::IO) = io.mark = position(io)

"Whether a stream has a mark."
ismarked(io::IO) = io.mark >= 0

"Forgets a stream's mark, and tells whether it had one."
unmark(io::IO) = ismarked(io) && (io.mark = -1; true)

"Returns a stream to its mark, forgets the mark and gives its position."
function reset(io::IO)
    ismarked(io) || throw(ArgumentError("$(typeof(io)) not marked"))
    marked = io.mark
    seek(io, marked)
    io.mark = -1
    return marked
end

struct DevNull <: IO end

"A stream that discards what is written and has nothing to read."
const devnull = DevNull()

write(::DevNull, ::UInt8) = 1
unsafe_write(::DevNull, ::BytePointer, n::UInt) = Int(n)
read(::DevNull, ::Type{UInt8}) = throw(EOFError())
eof(::DevNull) = true
isopen(::DevNull) = true
close(::DevNull) = nothing
bytesavailable(::DevNull) = 0
readavailable(::DevNull) = UInt8[]

# A stream that passes its work on to `pipe_reader(io)` and `pipe_writer(io)`.
"The supertype of streams that read from `pipe_reader` and write to `pipe_writer`."
abstract type AbstractPipe <: IO end

function pipe_reader end
function pipe_writer end

for f in (:eof, :isreadable, :bytesavailable, :readavailable, :mark, :unmark, :reset, :ismarked, :read)
    @eval $f(io::AbstractPipe) = $f(pipe_reader(io))
end
for f in (:flush, :iswritable, :closewrite)
    @eval $f(io::AbstractPipe) = $f(pipe_writer(io))
end

read(io::AbstractPipe, ::Type{UInt8}) = read(pipe_reader(io), UInt8)::UInt8
unsafe_read(io::AbstractPipe, to::BytePointer, n::UInt) = unsafe_read(pipe_reader(io), to, n)
write(io::AbstractPipe, byte::UInt8) = write(pipe_writer(io), byte)
unsafe_write(io::AbstractPipe, from::BytePointer, n::UInt) = unsafe_write(pipe_writer(io), from, n)
isopen(io::AbstractPipe) = isopen(pipe_writer(io)) || isopen(pipe_reader(io))
close(io::AbstractPipe) = (close(pipe_writer(io)); close(pipe_reader(io)))
