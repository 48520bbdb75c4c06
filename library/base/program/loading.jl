# Evaluating files, and finding the modules that `using` names.

export include_string, evalfile, include_dependency, __precompile__, @__MODULE__, @__FILE__, @__DIR__, @__LINE__

eval(ex) = Core.eval(Base, ex)
eval(m::Module, ex) = Core.eval(m, ex)

include(m::Module, path::AbstractString) = Core.include(m, String(path))

function include(transform::Function, m::Module, path::AbstractString)
    file = joinpath(dirname(source_path()), path)
    return include_string(transform, m, read(file, String), abspath(file))
end

"Evaluates source text in a module, and gives the value of its last expression."
include_string(m::Module, text::AbstractString, file::AbstractString="string") = Core.include_string(m, String(text), String(file))

function include_string(transform::Function, m::Module, text::AbstractString, file::AbstractString="string")
    result, line = nothing, LineNumberNode(1, Symbol(file))
    for statement in Meta.parseall(text; filename=file).args
        if statement isa LineNumberNode
            line = statement
        else
            result = Core.eval(m, Expr(:toplevel, line, invokelatest(transform, statement)))
        end
    end
    return result
end

"Evaluates a file in a new module, which sees `arguments` as `ARGS`."
function evalfile(path::AbstractString, arguments::Vector=String[])
    m = Module(:__anon__)
    Core.eval(m, :(const ARGS = $(collect(String, arguments))))
    return include(m, path)
end

"Accepted for packages' sake. Limpid keeps no cache that a file could outdate."
include_dependency(path::AbstractString; track_content::Bool=true) = nothing

"Accepted for packages' sake. Limpid loads every module from its source."
__precompile__(allowed::Bool=true) = nothing

source_path(default="") = something(Core.source_path(), Some(default))

"The module in which the macro stands."
macro __MODULE__()
    __module__
end

"The path of the file in which the macro stands."
macro __FILE__()
    __source__.file === nothing ? nothing : String(__source__.file)
end

"The folder of the file in which the macro stands, or else the working directory."
macro __DIR__()
    folder = __source__.file === nothing ? "" : dirname(String(__source__.file))
    isempty(folder) ? pwd() : abspath(folder)
end

"The line on which the macro stands."
macro __LINE__()
    __source__.line
end

const JULIA_STANDARD_LIBRARIES = (:ArgTools, :Artifacts, :Base64, :CRC32c, :Dates, :DelimitedFiles, :Distributed,
    :Downloads, :FileWatching, :Future, :InteractiveUtils, :JuliaSyntaxHighlighting, :LazyArtifacts, :LibCURL, :LibGit2,
    :Libdl, :LinearAlgebra, :Logging, :Markdown, :Mmap, :NetworkOptions, :Pkg, :Printf, :Profile, :REPL, :Random, :SHA,
    :Serialization, :SharedArrays, :Sockets, :SparseArrays, :Statistics, :StyledStrings, :SuiteSparse, :TOML, :Tar,
    :Test, :UUIDs, :Unicode)

# For Main.jl, whose folder the path starts from.
load_standard_library(name::Symbol) = (include(__toplevel__, "stdlib/$name/$name.jl"); nothing)

"The top-level module of that name."
function require(into::Module, name::Symbol)
    found = invokelatest(isdefinedglobal, __toplevel__, name) ? invokelatest(getglobal, __toplevel__, name) : nothing
    found isa Module && return found
    name in JULIA_STANDARD_LIBRARIES &&
        throw_argument_error(name, " is a standard library of Julia that Limpid does not have yet.")
    throw_argument_error("Package ", name, " not found in current path.")
end
