# Pipes. A task that reads or writes one lets the others run while it waits.

export Pipe
public PipeEndpoint, link_pipe!

"One end of a pipe."
mutable struct PipeEndpoint <: AbstractPipe
    # Holds the descriptor, and what has been read ahead. It is closed until the pipe is linked.
    stream::IOStream
    is_linked::Bool
end

PipeEndpoint() = PipeEndpoint(IOStream(-1, "<pipe>", false, false), false)

"A pipe: what is written to its `in` can be read from its `out`. Giving it to `pipeline` links its ends."
mutable struct Pipe <: AbstractPipe
    const in::PipeEndpoint
    const out::PipeEndpoint
end

Pipe() = Pipe(PipeEndpoint(), PipeEndpoint())

pipe_reader(endpoint::PipeEndpoint) = endpoint.stream
pipe_writer(endpoint::PipeEndpoint) = endpoint.stream
pipe_reader(pipe::Pipe) = pipe.out
pipe_writer(pipe::Pipe) = pipe.in
fd(endpoint::PipeEndpoint) = fd(endpoint.stream)

system_failure(action::String, code::Int) = IOError("$action: $(error_reason(code)) ($(error_name(code)))", code)

"Joins the two ends of a `Pipe`, and gives it."
function link_pipe!(pipe::Pipe; reader_supports_async::Bool=false, writer_supports_async::Bool=false)
    pipe.in.is_linked && return pipe
    ends = ccall(:limpid_pipe, Int, ())
    if ends == -Libc.EMFILE
        GC.gc()
        ends = ccall(:limpid_pipe, Int, ())
    end
    ends < 0 && throw(system_failure("pipe", ends))
    pipe.out.stream = finalizer(close, IOStream(ends % Int32, "<pipe>", true, false))
    pipe.in.stream = finalizer(close, IOStream(ends >> 32, "<pipe>", false, true))
    pipe.in.is_linked = pipe.out.is_linked = true
    return pipe
end

# A pipe that has room at all has room for this much, so a write of no more never blocks.
const PIPE_PORTION = 4096

function unsafe_write(endpoint::PipeEndpoint, from::BytePointer, n::UInt)
    done = 0
    while done < n
        iswritable(endpoint) && await_descriptor(endpoint.stream.fd, WRITABLE)
        iswritable(endpoint) || throw(IOError("stream is closed or unusable", 0))
        written = ccall(:limpid_write_some, Int, (Int32, BytePointer, Int), endpoint.stream.fd, from + done, min(n - done, PIPE_PORTION))
        written < 0 && throw(system_failure("write", written))
        done += written
    end
    return done
end

write(endpoint::PipeEndpoint, byte::UInt8) = write(endpoint, Ref(byte))
close(endpoint::PipeEndpoint) = (forget_descriptor(endpoint.stream.fd); close(endpoint.stream))
closewrite(endpoint::PipeEndpoint) = close(endpoint)

# Reading in bulk goes straight to the stream that holds the input.
read(pipe::AbstractPipe, ::Type{String}) = read(pipe_reader(pipe), String)
read_line(pipe::AbstractPipe, keep::Bool) = read_line(pipe_reader(pipe), keep)
peek(pipe::AbstractPipe, ::Type{T}) where {T} = peek(pipe_reader(pipe), T)
readuntil(pipe::AbstractPipe, delimiter::UInt8; keep::Bool=false) = readuntil(pipe_reader(pipe), delimiter; keep)
readbytes!(pipe::AbstractPipe, bytes::AbstractVector{UInt8}, n::Integer=length(bytes)) = readbytes!(pipe_reader(pipe), bytes, n)

function endpoint_state(endpoint::PipeEndpoint)
    return string(fd(endpoint), !endpoint.is_linked ? " init" : isopen(endpoint) ? " open" : " closed")
end

function show(io::IO, endpoint::PipeEndpoint)
    print(io, "Base.PipeEndpoint(", endpoint_state(endpoint), ", ", bytesavailable(endpoint), " bytes waiting)")
end

function show(io::IO, pipe::Pipe)
    print(io, "Pipe(", endpoint_state(pipe.in), " => ", endpoint_state(pipe.out), ", ", bytesavailable(pipe), " bytes waiting)")
end

# A redirection to a pipe links it first. With no stream named, it makes the pipe and gives it.
for redirect in (:redirect_stdin, :redirect_stdout, :redirect_stderr)
    @eval $redirect(pipe::Pipe=Pipe()) = ($redirect(link_pipe!(pipe).$(redirect === :redirect_stdin ? :out : :in)); pipe)
end

iterate(pipe::Pipe, i::Int=1) = i == 1 ? (pipe.out, 2) : i == 2 ? (pipe.in, 3) : nothing
