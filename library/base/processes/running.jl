# Starting processes, and waiting for them.

export run, success, kill, process_running, process_exited, ProcessFailedException
public Process, ProcessChain

const SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGPIPE, SIGTERM = 1, 2, 3, 9, 13, 15
const NOT_EXITED = typemin(Int)

"A command that has been started. If it was opened, it is also the stream to its input and from its output."
mutable struct Process <: AbstractPipe
    const cmd::Cmd
    const pid::Int32
    in::IO
    out::IO
    exitcode::Int
    termsignal::Int32
    const has_ended::Event
    # The tasks that copy between the process and streams without a descriptor.
    const copiers::Vector{Task}
end

"The processes of a pipeline."
mutable struct ProcessChain <: AbstractPipe
    const processes::Vector{Process}
    in::IO
    out::IO
end

const Running = Union{Process,ProcessChain}

processes_of(process::Process) = Process[process]
processes_of(chain::ProcessChain) = chain.processes
pipe_reader(running::Running) = running.out
pipe_writer(running::Running) = running.in

# What the start of a command, or of all in a pipeline, has made so far.
struct Launch
    processes::Vector{Process}
    copiers::Vector{Task}
    # The streams that only the new processes go on needing.
    lent::Vector{IO}
end

lend!(launch::Launch, stream::IO) = (push!(launch.lent, stream); stream)

# The descriptor that a process gets for one of its three streams, or -1 for the null device.
descriptor_for(::Launch, ::DevNull, stream::Int) = Int32(-1)
descriptor_for(::Launch, fd::RawFD, stream::Int) = bitcast(Int32, fd)
descriptor_for(launch::Launch, io::IOContext, stream::Int) = descriptor_for(launch, io.io, stream)
descriptor_for(launch::Launch, io::PipeEndpoint, stream::Int) = descriptor_for(launch, io.stream, stream)
descriptor_for(launch::Launch, pipe::Pipe, stream::Int) = descriptor_for(launch, stream == 0 ? link_pipe!(pipe).out : link_pipe!(pipe).in, stream)
descriptor_for(launch::Launch, other::Running, stream::Int) = descriptor_for(launch, stream == 0 ? other.out : other.in, stream)

function descriptor_for(::Launch, io::IOStream, stream::Int)
    flush(io)
    return isopen(io) ? io.fd : throw(IOError("stream is closed or unusable", 0))
end

function descriptor_for(launch::Launch, file::FileRedirect, stream::Int)
    return lend!(launch, open(file.filename, stream == 0 ? "r" : file.append ? "a" : "w")).fd
end

function descriptor_for(launch::Launch, io::IO, stream::Int)
    pipe = link_pipe!(Pipe())
    own, lent = stream == 0 ? (pipe.in, pipe.out) : (pipe.out, pipe.in)
    push!(launch.copiers, schedule(Task() do
        try
            stream == 0 ? write(own, io) : write(io, own)
        catch exception
            # A process need not read all its input.
            stream == 0 && exception isa IOError || rethrow()
        finally
            close(own)
        end
    end))
    return lend!(launch, lent).stream.fd
end

const Descriptors = NTuple{3,Int32}

function start!(launch::Launch, command::Cmd, streams::Descriptors)
    isempty(command.exec) && throw(ArgumentError("cannot spawn empty command"))
    words = join([command.dir; map(without_nul, command.exec); something(command.env, environment_entries())], '\0')
    pid = ccall(:limpid_spawn, Int, (BytePointer, Int, Int, Ptr{Cvoid}, Bool),
        words, sizeof(words), length(command.exec), Ref(streams), command.is_detached)
    pid < 0 && throw(system_failure("could not spawn $command", pid))
    process = Process(command, pid, devnull, devnull, NOT_EXITED, 0, Event(), launch.copiers)
    push!(launch.processes, process)
    schedule(Task(() -> watch!(process)))
    return nothing
end

function start!(launch::Launch, redirect::CmdRedirect, streams::Descriptors)
    fd = descriptor_for(launch, redirect.handle, redirect.stream_no)
    start!(launch, redirect.cmd, setindex(streams, fd, redirect.stream_no + 1))
end

start!(launch::Launch, both::AndCmds, streams::Descriptors) = (start!(launch, both.a, streams); start!(launch, both.b, streams))

function start!(launch::Launch, both::Union{OrCmds,ErrOrCmds}, streams::Descriptors)
    pipe = lend!(launch, link_pipe!(Pipe()))
    start!(launch, both.a, setindex(streams, pipe.in.stream.fd, both isa OrCmds ? 2 : 3))
    start!(launch, both.b, setindex(streams, pipe.out.stream.fd, 1))
end

function start_processes(command::AbstractCmd, input::Redirectable, output::Redirectable, errors::Redirectable)
    launch = Launch(Process[], Task[], IO[])
    try
        streams = (descriptor_for(launch, input, 0), descriptor_for(launch, output, 1), descriptor_for(launch, errors, 2))
        start!(launch, command, streams)
    finally
        foreach(close, launch.lent)
    end
    return length(launch.processes) == 1 ? launch.processes[1] : ProcessChain(launch.processes, devnull, devnull)
end

# Takes the status of a process if it has ended, and says whether it has.
function reap!(process::Process)
    process.exitcode == NOT_EXITED || return true
    status, without_waiting = Ref{Cint}(0), 1
    ccall(:waitpid, Cint, (Cint, Ptr{Cint}, Cint), process.pid, status, without_waiting) == 0 && return false
    process.exitcode, process.termsignal = status[] >> 8 & 0xff, status[] & 0x7f
    return true
end

function watch!(process::Process)
    fd = reap!(process) ? -1 : ccall(:limpid_watch_process, Int, (Int32,), process.pid)
    while !reap!(process)
        # There is no descriptor if the program has run out of them.
        fd < 0 ? sleep(0.005) : await_descriptor(Int32(fd), READABLE)
    end
    fd < 0 || close_descriptor(Int32(fd))
    notify(process.has_ended)
end

wait(process::Process) = (wait(process.has_ended); foreach(wait, process.copiers))
wait(chain::ProcessChain) = foreach(wait, chain.processes)

"Whether a process, or all of a pipeline, has ended."
process_exited(running::Running) = all(reap!, processes_of(running))

"Whether a process, or any of a pipeline, is still running."
process_running(running::Running) = !process_exited(running)

process_signaled(process::Process) = process.termsignal > 0

"Sends a signal to a process, or to all of a pipeline, unless it has ended."
function kill(running::Running, signal::Integer=SIGTERM)
    for process in processes_of(running)
        reap!(process) || systemerror("kill", ccall(:kill, Cint, (Cint, Cint), process.pid, signal) != 0)
    end
end

Libc.getpid(process::Process) = reap!(process) ? throw(system_failure("getpid", -3)) : process.pid

has_succeeded(process::Process) = process.exitcode == 0 && process.termsignal == 0

"Runs a command, or waits for a process, and says whether it ended well."
success(running::Running) = (wait(running); all(has_succeeded, processes_of(running)))
success(command::AbstractCmd) = success(start_processes(command, devnull, devnull, devnull))

"Processes have ended badly. `procs` holds them."
struct ProcessFailedException <: Exception
    procs::Vector{Process}
end

ProcessFailedException(process::Process) = ProcessFailedException(Process[process])

function showerror(io::IO, e::ProcessFailedException)
    length(e.procs) == 1 && return println(io, "failed process: ", e.procs[1], " [", e.procs[1].exitcode, ']')
    println(io, "failed processes:")
    foreach(process -> println(io, "  ", process, " [", process.exitcode, ']'), e.procs)
end

function show(io::IO, process::Process)
    state = !reap!(process) ? "ProcessRunning" :
            process_signaled(process) ? "ProcessSignaled($(process.termsignal))" : "ProcessExited($(process.exitcode))"
    print(io, "Process(", process.cmd, ", ", state, ')')
end

function await_success(running::Running)
    wait(running)
    failed = filter(process -> !has_succeeded(process) && !process.cmd.ignorestatus, processes_of(running))
    return isempty(failed) ? running : throw(ProcessFailedException(failed))
end

"""
Runs a command on the program's own streams, or on those given, and throws if it fails. With `wait=false` it only starts
it, on the null device. Gives the process.
"""
function run(command::AbstractCmd, streams::Redirectable...; wait::Bool=true)
    usual = wait ? (stdin, stdout, stderr) : (devnull, devnull, devnull)
    running = start_processes(command, ntuple(i -> i <= length(streams) ? streams[i] : usual[i], 3)...)
    return wait ? await_success(running) : running
end

function open(command::AbstractCmd, other::Redirectable=devnull; write::Bool=false, read::Bool=!write)
    read && write && other !== devnull && throw_argument_error("a command that is both read and written takes no other stream")
    input, output = write ? link_pipe!(Pipe()) : other, read ? link_pipe!(Pipe()) : other
    try
        running = start_processes(command, input, output, stderr)
        write && (running.in = input.in)
        read && (running.out = output.out)
        return running
    finally
        write && close(input.out)
        read && close(output.in)
    end
end

function open(command::AbstractCmd, mode::AbstractString, other::Redirectable=devnull)
    mode in ("r", "w", "r+", "w+") || throw_argument_error("invalid open mode: ", mode)
    return open(command, other; read=mode != "w", write=mode != "r")
end

function open(f::Function, command::AbstractCmd, arguments...; options...)
    running = open(command, arguments...; options...)
    result = try
        f(running)
    catch
        close(running)
        timedwait(() -> process_exited(running), 2; pollint=0.005) === :ok || kill(running)
        rethrow()
    end
    close(running.in)
    eof(running.out) || (close(running); throw(system_failure("open(do)", -32)))
    await_success(running)
    close(running)
    return result
end

function read(command::AbstractCmd)
    running = open(command)
    output = read(running.out)
    close(running)
    await_success(running)
    return output
end

read(command::AbstractCmd, ::Type{String}) = String(read(command))

function eachline(command::AbstractCmd; keep::Bool=false)
    running = open(command)
    return EachLine(running.out; keep, ondone=() -> (close(running); await_success(running)))
end
