# What is to be run: a command, and commands joined to each other and to files.

export Cmd, pipeline, setenv, addenv, ignorestatus, detach
public AbstractCmd

"The supertype of commands and pipelines."
abstract type AbstractCmd end

"""
A program and its arguments, usually written in backticks. `Cmd(command; dir, env, ignorestatus, detach)` gives a copy
with other settings.
"""
struct Cmd <: AbstractCmd
    exec::Vector{String}
    ignorestatus::Bool
    is_detached::Bool
    # Entries written `name=value`, or `nothing` for this process's own.
    env::Union{Vector{String},Nothing}
    dir::String
end

Cmd(words::AbstractVector{<:AbstractString}) = Cmd(collect(String, words), false, false, nothing, "")

function Cmd(command::Cmd; ignorestatus::Bool=command.ignorestatus, detach::Bool=command.is_detached, env=command.env,
    dir::AbstractString=command.dir, windows_verbatim::Bool=false, windows_hide::Bool=false)
    entries = env === nothing ? nothing : String[environment_entry(entry) for entry in env]
    return Cmd(command.exec, ignorestatus, detach, entries, without_nul(dir))
end

function without_nul(text::AbstractString)
    '\0' in text && throw(ArgumentError("strings containing NUL cannot be passed to spawned processes"))
    return String(text)
end

environment_entry(entry::AbstractString) = without_nul(entry)
environment_entry((name, value)::Union{Pair,Tuple}) = without_nul(string(name, '=', value))

"A copy of a command that runs in just the environment given, and in `dir` if that is set."
setenv(command::Cmd, env; dir::AbstractString=command.dir) = Cmd(command; env, dir)
setenv(command::Cmd, first::Pair, more::Pair...; dir::AbstractString=command.dir) = Cmd(command; env=(first, more...), dir)
setenv(command::Cmd; dir::AbstractString=command.dir) = Cmd(command; dir)

as_setting(entry::AbstractString) = Pair(split(entry, '='; limit=2)...)
as_setting(entry) = entry

"A copy of a command with more variables set, or unset where the value is `nothing`."
addenv(command::Cmd, changes::Pair...; inherit::Bool=true) = addenv(command, changes; inherit)
addenv(command::Cmd, change::Pair; inherit::Bool=true) = addenv(command, (change,); inherit)

function addenv(command::Cmd, changes; inherit::Bool=true)
    env = Dict{String,String}(as_setting(entry) for entry in something(command.env, inherit ? ENV : ()))
    for (name, value) in Iterators.map(as_setting, changes)
        value === nothing ? delete!(env, name) : (env[name] = string(value))
    end
    return Cmd(command; env)
end

"A copy of a command that runs in a process group of its own, and so can outlive this program."
detach(command::Cmd) = Cmd(command; detach=true)

settings_of(command::Cmd) = (command.exec, command.ignorestatus, command.is_detached, command.env, command.dir)
==(a::Cmd, b::Cmd) = settings_of(a) == settings_of(b)
hash(command::Cmd, h::UInt) = hash(settings_of(command), h)

eltype(::Type{Cmd}) = String
for f in (:length, :firstindex, :lastindex, :keys, :first, :last, :eachindex)
    @eval $f(command::Cmd) = $f(command.exec)
end
iterate(command::Cmd, state...) = iterate(command.exec, state...)
getindex(command::Cmd, index) = command.exec[index]

# The output of `a` is the input of `b`.
struct OrCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
end

# The error output of `a` is the input of `b`.
struct ErrOrCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
end

# The two run side by side, on the same streams.
struct AndCmds <: AbstractCmd
    a::AbstractCmd
    b::AbstractCmd
end

(&)(a::AbstractCmd, b::AbstractCmd) = AndCmds(a, b)

struct FileRedirect
    filename::String
    append::Bool
end

const Redirectable = Union{IO,FileRedirect,RawFD}

struct CmdRedirect <: AbstractCmd
    cmd::AbstractCmd
    handle::Redirectable
    # 0 for the input, 1 for the output, 2 for errors.
    stream_no::Int
end

"A copy of a command whose failure is not an error."
ignorestatus(command::Cmd) = Cmd(command; ignorestatus=true)
ignorestatus(both::Union{OrCmds,ErrOrCmds,AndCmds}) = typeof(both)(ignorestatus(both.a), ignorestatus(both.b))
ignorestatus(redirect::CmdRedirect) = CmdRedirect(ignorestatus(redirect.cmd), redirect.handle, redirect.stream_no)

redirected(command::AbstractCmd, ::Nothing, stream::Int, append::Bool) = command
redirected(command::AbstractCmd, handle::Redirectable, stream::Int, append::Bool) = CmdRedirect(command, handle, stream)

function redirected(command::AbstractCmd, path::AbstractString, stream::Int, append::Bool)
    return CmdRedirect(command, FileRedirect(path, append), stream)
end

function redirected(command::AbstractCmd, other::AbstractCmd, stream::Int, append::Bool)
    return stream == 0 ? OrCmds(other, command) : stream == 1 ? OrCmds(command, other) : ErrOrCmds(command, other)
end

"""
Joins commands, files and streams so that each feeds the next, or by keyword gives one command its streams. With
`append`, output is added to the end of a file.
"""
function pipeline(command::AbstractCmd; append::Bool=false, stdin=nothing, stdout=nothing, stderr=nothing)
    append && all(isnothing, (stdout, stderr)) && throw_argument_error("`append` needs `stdout` or `stderr` to be given")
    return redirected(redirected(redirected(command, stdin, 0, false), stdout, 1, append), stderr, 2, append)
end

pipeline(command::AbstractCmd, destination) = pipeline(command; stdout=destination)
pipeline(source::Union{Redirectable,AbstractString}, command::AbstractCmd) = pipeline(command; stdin=source)
pipeline(a, b, c, more...) = pipeline(pipeline(a, b), c, more...)

function show(io::IO, command::Cmd)
    has_settings = command.env !== nothing || !isempty(command.dir)
    print(io, has_settings ? "setenv(`" : "`")
    join(io, (replace(quoted_word(word, SHELL_OPERATORS), '`' => "\\`") for word in command.exec), ' ')
    print(io, '`')
    command.env === nothing || (print(io, ','); show(io, command.env))
    isempty(command.dir) || (print(io, "; dir="); show(io, command.dir))
    has_settings && print(io, ')')
    return nothing
end

show(io::IO, pipe::OrCmds) = print(io, "pipeline(", pipe.a, ", stdout=", pipe.b, ')')
show(io::IO, pipe::ErrOrCmds) = print(io, "pipeline(", pipe.a, ", stderr=", pipe.b, ')')
show(io::IO, both::AndCmds) = print(io, both.a, " & ", both.b)

function show(io::IO, redirect::CmdRedirect)
    print(io, "pipeline(", redirect.cmd, ", ", ("stdin<", "stdout>", "stderr>")[redirect.stream_no+1], redirect.handle, ')')
end

"The command that starts another process of this implementation."
julia_cmd() = Cmd([readlink("/proc/self/exe")])
