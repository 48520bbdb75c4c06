# Streams over file descriptors: files, and the standard streams. Output is buffered by the natives, which flush it
# on every way out of the process.

export IOStream, RawFD, open, fd, fdio, systemerror, stdin, stdout, stderr,
    redirect_stdin, redirect_stdout, redirect_stderr, redirect_stdio

"A stream over a file or another descriptor."
mutable struct IOStream <: IO
    # -1 once closed.
    fd::Int32
    const name::String
    const readable::Bool
    const writable::Bool
    # Whether it is open, writable, and has read nothing ahead of its cursor.
    is_writing::Bool
    const input::IOBuffer
    mark::Int
end

function IOStream(fd::Integer, name::String, readable::Bool, writable::Bool)
    input = empty_buffer()
    input.append, input.seekable = true, false
    return IOStream(fd, name, readable, writable, writable, input, -1)
end

"The standard input stream."
global stdin::IO = IOStream(0, "<fd 0>", true, false)

"The standard output stream, where `print` writes unless it is given another."
global stdout::IO = IOStream(1, "<fd 1>", false, true)

"The standard error stream."
global stderr::IO = IOStream(2, "<fd 2>", false, true)

"A file descriptor of the operating system."
primitive type RawFD 32 end

RawFD(fd::Integer) = bitcast(RawFD, Int32(fd))
RawFD(fd::RawFD) = fd
cconvert(::Type{Int32}, fd::RawFD) = bitcast(Int32, fd)
show(io::IO, fd::RawFD) = print(io, "RawFD(", bitcast(Int32, fd), ')')

"The descriptor under a stream."
fd(io::IOStream) = RawFD(io.fd)

"An `IOStream` over a descriptor that is already open. If it is `own`, collecting the stream closes it."
fdio(fd::Integer, own::Bool=false) = fdio("<fd $fd>", fd, own)
function fdio(name::AbstractString, fd::Integer, own::Bool=false)
    io = IOStream(fd, String(name), true, true)
    own && finalizer(close, io)
    return io
end

"Throws a `SystemError` for an `errno`, or for the current one if `failed` is true."
systemerror(action, failed::Bool; extrainfo=nothing) = failed ? systemerror(action; extrainfo) : nothing
@noinline function systemerror(action, code::Integer=Libc.errno(); extrainfo=nothing)
    throw(SystemError(string(action), code, extrainfo))
end

const OPEN_MODES = (
    "r" => (read=true,), "r+" => (read=true, write=true), "w" => (truncate=true,),
    "w+" => (read=true, truncate=true), "a" => (append=true,), "a+" => (read=true, append=true),
)
const OPEN_EXCLUSIVE = 32

open_descriptor(path::AbstractString, access::Int, mode::Integer) =
    ccall(:limpid_open, Int, (Cstring, Int, UInt32), path, access, mode)

"""
Opens a file, with a mode among `"r"`, `"r+"`, `"w"`, `"w+"`, `"a"` and `"a+"` or with keywords. `open(f, ...)`
calls `f` on the stream and then closes it.
"""
function open(path::AbstractString; lock::Bool=true, options...)
    modes = open_flags(; options...)
    access = modes.read + 2modes.write + 4modes.create + 8modes.truncate + 16modes.append
    fd = open_descriptor(path, access, 0o666)
    if fd == -Libc.EMFILE
        # Streams that nobody closed give up their descriptors when they are collected.
        GC.gc()
        fd = open_descriptor(path, access, 0o666)
    end
    fd < 0 && systemerror("opening file $(repr(path))", -fd)
    modes.append && seek_descriptor(Int32(fd), 0, 2)
    return finalizer(close, IOStream(fd, "<file $path>", modes.read, modes.write))
end

function open(path::AbstractString, mode::AbstractString; lock::Bool=true)
    for (letters, options) in OPEN_MODES
        letters == mode && return open(path; options...)
    end
    throw(ArgumentError("invalid open mode: $mode"))
end

function open(f::Function, arguments...; options...)
    io = open(arguments...; options...)
    try
        return f(io)
    finally
        close(io)
    end
end

check_errno(action::String, code::Int32) = code === Int32(0) ? nothing : systemerror(action, code)

function close(io::IOStream)
    fd = io.fd
    io.fd, io.is_writing = -1, false
    discard_input!(io)
    io.input.data, io.input.room = NO_BYTES, 0
    fd < 0 || check_errno("close", close_descriptor(fd))
    return nothing
end

flush(io::IOStream) = io.is_writing ? check_errno("flush", flush_descriptor(io.fd)) : nothing
isopen(io::IOStream) = io.fd >= 0
isreadable(io::IOStream) = io.readable && isopen(io)
iswritable(io::IOStream) = io.writable && isopen(io)
show(io::IO, stream::IOStream) = print(io, "IOStream(", stream.name, ')')

@noinline function start_writing!(io::IOStream)
    iswritable(io) || throw(ArgumentError("write failed, IOStream is not writeable"))
    bytesavailable(io.input) > 0 && seek(io, position(io))
    discard_input!(io)
    io.is_writing = true
end

function write_raw(io::IOStream, from::BytePointer, n::Int)
    getfield(io, :is_writing) || start_writing!(io)
    code = write_descriptor(getfield(io, :fd), from, n)
    code === Int32(0) || systemerror("write", code)
    return n
end

write_piece(io::IOStream, s::Symbol) = write_raw(io, Core.string_pointer(s), Core.string_length(s))
function write_piece(io::IOStream, piece)
    scratch = thread_scratch()
    return write_raw(io, scratch, bitcast(Int, put_piece!(scratch, piece)) - bitcast(Int, scratch))
end

const READ_SIZE = 1 << 15

# Reads more into the stream's buffer, and tells whether there was any.
function refill!(io::IOStream)
    isreadable(io) || return false
    flush(io)
    io.is_writing = false
    input = io.input
    await_input(io.fd)
    isreadable(io) || return false
    reserve!(input, READ_SIZE)
    n = GC.@preserve input read_descriptor(io.fd, data_pointer(input, input.size + 1), input.room - input.size)
    n < 0 && systemerror("read", -n)
    input.size += n
    return n > 0
end

# Makes room at once for `n` more bytes, or for the rest of a file, so that the buffer need not keep growing.
function expect_input!(io::IOStream, n::Int)
    isreadable(io) && (here = seek_descriptor(io.fd, 0, 1)) >= 0 || return
    reserve!(io.input, clamp(filesize(io) - here, 0, n) + READ_SIZE)
    return
end

function move_cursor(io::IOStream, action::String, offset::Integer, origin::Int)
    flush(io)
    result = seek_descriptor(io.fd, Int(offset), origin)
    return result < 0 ? systemerror(action, -result) : result
end

position(io::IOStream) = move_cursor(io, "position", 0, 1) - bytesavailable(io.input)
seek(io::IOStream, target::Integer) = (move_cursor(io, "seek", target, 0); discard_input!(io))
seekend(io::IOStream) = (move_cursor(io, "seekend", 0, 2); discard_input!(io))
bytesavailable(io::IOStream) = bytesavailable(io.input)

function skip(io::IOStream, n::Integer)
    if 1 - io.input.ptr <= n <= bytesavailable(io.input) && bytesavailable(io.input) > 0
        io.input.ptr += n
    else
        move_cursor(io, "skip", n - bytesavailable(io.input), 1)
        discard_input!(io)
    end
    return io
end

discard_input!(io::IOStream) = (io.input.ptr = 1; io.input.size = 0; io)

function truncate(io::IOStream, n::Integer)
    seek(io, position(io))
    result = ccall(:limpid_truncate, Int, (Int32, Int), io.fd, n)
    return result < 0 ? systemerror("truncate", -result) : io
end

is_terminal(io::IOStream) = ccall(:isatty, Cint, (Cint,), io.fd) == 1

write(path::AbstractString, first, more...) = open(io -> write(io, first, more...), path, "w")
read(path::AbstractString, how...) = open(io -> read(io, how...), path)
read(path::AbstractString, ::Type{T}) where {T} = open(io -> read(io, T), path)::T
read!(path::AbstractString, a) = open(io -> read!(io, a), path)

for (redirect, name) in ((:redirect_stdin, :stdin), (:redirect_stdout, :stdout), (:redirect_stderr, :stderr))
    @eval function $redirect(io::IO)
        flush($name)
        global $name = io
        return io
    end
    @eval function $redirect(f::Function, io::IO)
        previous = $name
        $redirect(io)
        try
            return f()
        finally
            $redirect(previous)
        end
    end
end

"Makes `io` the program's `stdin`, for good or while `f`, given first, runs."
redirect_stdin

"Makes `io` the program's `stdout`, for good or while `f`, given first, runs."
redirect_stdout

"Makes `io` the program's `stderr`, for good or while `f`, given first, runs."
redirect_stderr

with_redirection(f, redirect, ::Nothing, mode::String) = f()
with_redirection(f, redirect, io::IO, mode::String) = redirect(() -> f(), io)
with_redirection(f, redirect, path::AbstractString, mode::String) = open(io -> redirect(() -> f(), io), path, mode)

"Redirects several standard streams, to streams or to files by name, for good or while `f` runs."
function redirect_stdio(f; stdin=nothing, stdout=nothing, stderr=nothing)
    if stdin isa AbstractString && stdin in (stdout, stderr)
        throw(ArgumentError("stdin and the output cannot be the same path"))
    end
    return with_redirection(redirect_stdin, stdin, "r") do
        with_redirection(redirect_stdout, stdout, "w") do
            with_redirection(f, redirect_stderr, stderr !== nothing && stderr == stdout ? Base.stdout : stderr, "w")
        end
    end
end

function redirect_stdio(; stdin=nothing, stdout=nothing, stderr=nothing)
    stdin === nothing || redirect_stdin(stdin)
    stdout === nothing || redirect_stdout(stdout)
    stderr === nothing || redirect_stderr(stderr)
    return nothing
end
