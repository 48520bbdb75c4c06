# The variables of the process's environment.

export ENV, withenv

struct EnvDict <: AbstractDict{String,String} end

"The environment's variables, as a dictionary. A change reaches the processes that this one starts."
const ENV = EnvDict()

function get(default::Callable, ::EnvDict, name::AbstractString)
    value = ccall(:getenv, BytePointer, (Cstring,), name)
    return value == C_NULL ? default() : unsafe_string(value)
end

get(::EnvDict, name::AbstractString, default) = get(() -> default, ENV, name)
get!(default::Callable, ::EnvDict, name::AbstractString) = get(() -> (ENV[name] = default(); ENV[name]), ENV, name)
getindex(::EnvDict, name::AbstractString) = get(() -> throw(KeyError(name)), ENV, name)
haskey(::EnvDict, name::AbstractString) = get(ENV, name, nothing) !== nothing

function setindex!(::EnvDict, value, name::AbstractString)
    status = ccall(:setenv, Cint, (Cstring, Cstring, Cint), name, string(value), 1)
    return status == 0 ? ENV : systemerror("setenv", Libc.EINVAL)
end

function delete!(::EnvDict, name::AbstractString)
    return ccall(:unsetenv, Cint, (Cstring,), name) == 0 ? ENV : systemerror("unsetenv", Libc.EINVAL)
end

pop!(::EnvDict, name::AbstractString) = (value = ENV[name]; delete!(ENV, name); value)
pop!(::EnvDict, name::AbstractString, default) = haskey(ENV, name) ? pop!(ENV, name) : default

environment_entries() = found_entries(ccall(:limpid_environment, Int, ()))

length(::EnvDict) = length(environment_entries())
copy(::EnvDict) = Dict{String,String}(ENV)

function iterate(::EnvDict, (entries, i)::Tuple{Vector{String},Int}=(environment_entries(), 1))
    i > length(entries) && return nothing
    name, value = split(entries[i], '='; limit=2)
    return Pair{String,String}(name, value), (entries, i + 1)
end

show(io::IO, ::EnvDict) = foreach(entry -> println(io, entry), environment_entries())

set_variable!((name, value)::Pair) = value === nothing ? delete!(ENV, name) : setindex!(ENV, value, name)

"Calls `f` with some variables set, or unset where the value is `nothing`, and then puts them back."
function withenv(f, changes::Pair{<:AbstractString}...)
    previous = [name => get(ENV, name, nothing) for (name, _) in changes]
    try
        foreach(set_variable!, changes)
        return f()
    finally
        foreach(set_variable!, previous)
    end
end

# `nothing` if the variable is set to something that is neither a yes nor a no.
function get_bool_env(name::String, default::Bool)
    value = lowercase(get(ENV, name, ""))
    isempty(value) && return default
    return value in ("t", "true", "y", "yes", "1") ? true : value in ("f", "false", "n", "no", "0") ? false : nothing
end
