# Evaluating files, and finding the modules that `using` names.

export LOAD_PATH, pathof, pkgdir, pkgversion, include_string, evalfile, include_dependency, __precompile__, @__MODULE__, @__FILE__, @__DIR__, @__LINE__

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

"The folders in which `using Name` looks for `Name.jl` or `Name/src/Name.jl`. Entries that start with `@` are skipped."
const LOAD_PATH = ["@", "@v#.#", "@stdlib"]

const PACKAGE_FILES = IdDict{Module,String}()

"The file from which the top-level module around `m` was loaded; `nothing` for one that is built in."
pathof(m::Module) = get(PACKAGE_FILES, moduleroot(m), nothing)

"The folder of the package around `m`, or a path within it."
pkgdir(m::Module, parts::String...) = pathof(m) === nothing ? nothing : joinpath(dirname(dirname(pathof(m))), parts...)

"The version in the project file of the package around `m`, or `nothing` if there is none."
function pkgversion(m::Module)
    pathof(m) === nothing && return nothing
    for file in (pkgdir(m, "JuliaProject.toml"), pkgdir(m, "Project.toml"))
        isfile(file) || continue
        version = get(require(Base, :TOML).parsefile(file), "version", nothing)
        return version === nothing ? nothing : VersionNumber(version)
    end
end

function loaded_module(name::Symbol)
    found = isdefinedglobal(__toplevel__, name) ? getglobal(__toplevel__, name) : nothing
    return found isa Module ? found : nothing
end

const PACKAGES_BEING_LOADED = Symbol[]

function load_package(name::Symbol, file::String)
    name in PACKAGES_BEING_LOADED && error("Package ", name, " depends on itself, through ", join(PACKAGES_BEING_LOADED, ", "))
    push!(PACKAGES_BEING_LOADED, name)
    try
        include(__toplevel__, file)
    finally
        pop!(PACKAGES_BEING_LOADED)
    end
    package = invokelatest(loaded_module, name)
    package === nothing && error("package `", name, "` did not define the expected module `", name, "`")
    PACKAGE_FILES[package] = file
    return package
end

"The top-level module of that name, loading it if need be."
function require(into::Module, name::Symbol)
    found = invokelatest(loaded_module, name)
    found === nothing || return found
    for folder in filter(!startswith('@'), LOAD_PATH), file in ("$name.jl", "$name/src/$name.jl", "$name.jl/src/$name.jl")
        isfile(joinpath(folder, file)) && return load_package(name, abspath(folder, file))
    end
    name in JULIA_STANDARD_LIBRARIES &&
        throw_argument_error(name, " is a standard library of Julia that Limpid does not have yet.")
    hint = isdefined(into, name) && getglobal(into, name) isa Module ? " Perhaps you meant `using .$name`." : ""
    throw_argument_error("Package ", name, " not found in current path.", hint)
end
