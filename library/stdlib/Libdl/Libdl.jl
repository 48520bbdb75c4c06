"Opening shared libraries, and finding the names in them."
module Libdl

import Base: DL_LOAD_PATH

export dlopen, dlopen_e, dlclose, dlsym, dlsym_e, dlpath, dllist, find_library, dlext, DL_LOAD_PATH

# Each flag is one bit, from the lowest up.
for (position, flag) in enumerate((:LOCAL, :GLOBAL, :LAZY, :NOW, :NODELETE, :NOLOAD, :DEEPBIND, :FIRST))
    name = Symbol(:RTLD_, flag)
    @eval @doc $("The flag for `dlopen` that the dynamic linker calls `$name`.") const $name = $(UInt32(1) << (position - 1))
    @eval export $name
end

"The extension of a shared library's file."
const dlext = "so"

const Name = Union{AbstractString,Symbol}

# The flags above are the same on every system, and these are Linux's own.
function system_flags(flags::Integer)
    has(flag) = flags & flag != 0
    return (has(RTLD_NOW) ? 2 : 1) | 4 * has(RTLD_NOLOAD) | 8 * has(RTLD_DEEPBIND) | 256 * has(RTLD_GLOBAL) |
           4096 * has(RTLD_NODELETE)
end

function found(search, throw_error::Bool)
    throw_error && return search()
    try
        return search()
    catch failure
        failure isa ErrorException || rethrow()
        return nothing
    end
end

"""
The handle of a library, whose extension may be left out. One that cannot be opened is an error, or `nothing` without
`throw_error`. Given a function first, it calls that with the handle and then closes the library.
"""
dlopen(name::Name, flags::Integer=RTLD_LAZY | RTLD_DEEPBIND; throw_error::Bool=true) =
    found(() -> Core.open_library(String(name), system_flags(flags)), throw_error)

function dlopen(use::Function, arguments...; keywords...)
    handle = dlopen(arguments...; keywords...)
    try
        return use(handle)
    finally
        dlclose(handle)
    end
end

"As `dlopen`, but a failure gives `C_NULL`."
dlopen_e(arguments...) = something(dlopen(arguments...; throw_error=false), C_NULL)

"The address of a name in an open library. A missing one is an error, or `nothing` without `throw_error`."
function dlsym(handle::Ptr, name::Name; throw_error::Bool=true)
    handle == C_NULL && throw(ArgumentError("NULL library handle"))
    return found(() -> Core.find_symbol(handle, String(name)), throw_error)
end

"As `dlsym`, but a missing name gives `C_NULL`."
dlsym_e(handle::Ptr, name::Name) = something(dlsym(handle, name; throw_error=false), C_NULL)

"Closes a library, and says whether that worked."
dlclose(handle::Ptr) = handle != C_NULL && ccall(:dlclose, Cint, (Ptr{Cvoid},), handle) == 0
dlclose(::Nothing) = nothing

# An entry in the dynamic linker's list of loaded files.
struct LinkMap
    offset::UInt
    path::Cstring
    dynamic_section::Ptr{Cvoid}
    next::Ptr{LinkMap}
end

const RTLD_DI_LINKMAP = 2

function link_map(handle::Ptr)
    entry = Ref{Ptr{LinkMap}}()
    is_known = handle != C_NULL && @ccall(dlinfo(handle::Ptr{Cvoid}, RTLD_DI_LINKMAP::Cint, entry::Ptr{Cvoid})::Cint) == 0
    is_known || throw(ArgumentError("not the handle of an open library"))
    return unsafe_load(entry[])
end

"The path of a library, from its handle or name."
dlpath(handle::Ptr) = unsafe_string(link_map(handle).path)
dlpath(name::Name) = dlopen(dlpath, name)

"The paths of the libraries that are loaded."
function dllist()
    paths = String[]
    entry = dlopen(link_map, "")
    while entry.next != C_NULL
        entry = unsafe_load(entry.next)
        push!(paths, unsafe_string(entry.path))
    end
    return paths
end

"The first of the names that can be opened, within one of the folders or as it is; `\"\"` if none can."
function find_library(names, folders=String[])
    for name in names, folder in [folders; ""]
        path = joinpath(folder, String(name))
        dlopen(!isnothing, path, RTLD_LAZY; throw_error=false) && return path
    end
    return ""
end
find_library(name::Name, folders=String[]) = find_library([name], folders)

end
