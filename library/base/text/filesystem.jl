# Changing the file system, and walking it.

export pwd, cd, readdir, walkdir, mkdir, mkpath, rm, cp, mv, touch, symlink, hardlink, readlink, realpath, chmod, chown,
    tempdir, tempname, mktemp, mktempdir

"The current directory."
pwd() = found_text(checked(ccall(:limpid_current_directory, Int, ()), "pwd"))

"Changes the current directory, for good or while `f`, given first, runs."
cd(path::AbstractString=homedir()) =
    (checked(ccall(:limpid_change_directory, Int, (Cstring,), path), "cd", path); nothing)
function cd(f::Function, path::AbstractString=homedir())
    previous = pwd()
    cd(path)
    try
        return f()
    finally
        cd(previous)
    end
end

found_entries(length::Int) = String[entry for entry in eachsplit(found_text(length), '\0'; keepempty=false)]

"The names in a directory, sorted unless `sort` is false. With `join`, each follows the directory's path."
readdir(; join::Bool=false, sort::Bool=true) = readdir(join ? pwd() : "."; join, sort)
function readdir(directory::AbstractString; join::Bool=false, sort::Bool=true)
    names = found_entries(checked(ccall(:limpid_read_directory, Int, (Cstring,), directory), "readdir", directory))
    sort && sort!(names)
    return join ? String[joinpath(directory, name) for name in names] : names
end

const DirectoryListing = Tuple{String,Vector{String},Vector{String}}

# `pending` holds paths to list, and listings to give once those above them in it are done.
struct DirectoryWalk
    pending::Vector{Union{String,DirectoryListing}}
    topdown::Bool
    follow_symlinks::Bool
    onerror::Any
end

"""
The `(path, directories, files)` of a directory and of each one below it. Parents come first unless `topdown` is false.
"""
function walkdir(path::AbstractString=pwd(); topdown::Bool=true, follow_symlinks::Bool=false, onerror=throw)
    return DirectoryWalk(Union{String,DirectoryListing}[String(path)], topdown, follow_symlinks, onerror)
end

function iterate(walk::DirectoryWalk, _=nothing)
    while !isempty(walk.pending)
        path = pop!(walk.pending)
        path isa String || return path, nothing
        names = try
            readdir(path)
        catch failure
            failure isa IOError || rethrow()
            walk.onerror(failure)
            continue
        end
        is_below = Bool[isdir(walk.follow_symlinks ? stat(path, name) : lstat(path, name)) for name in names]
        listing = (path, names[is_below], names[map(!, is_below)])
        walk.topdown || push!(walk.pending, listing)
        append!(walk.pending, String[joinpath(path, name) for name in reverse(listing[2])])
        walk.topdown && return listing, nothing
    end
    return nothing
end

eltype(::Type{DirectoryWalk}) = DirectoryListing
IteratorSize(::Type{DirectoryWalk}) = SizeUnknown()
take!(walk::DirectoryWalk) = first(walk)

octal_text(mode::Integer) = "0o" * string(mode; base=8)

function make_directory(path::AbstractString, mode::Integer)
    0 <= mode <= 0o7777 || throw(ArgumentError("Mode must be between 0 and 511 = 0o777"))
    return ccall(:limpid_make_directory, Int, (Cstring, UInt32), path, mode)
end

"Makes a directory, and gives its path."
function mkdir(path::AbstractString; mode::Integer=0o777)
    result = make_directory(path, mode)
    return result < 0 ? throw_io_error(result, "mkdir($(repr(path)); mode=$(octal_text(mode)))") : path
end

"Makes a directory and those above it, where they are lacking."
function mkpath(path::AbstractString; mode::Integer=0o777)
    (isempty(path) || isdir(path)) && return path
    mkpath(dirname(rstrip(path, '/')); mode)
    # Another process may make it first, which is no failure.
    return make_directory(path, mode) == 0 || isdir(path) ? path : mkdir(path; mode)
end

"Removes a file, a link or an empty directory; with `recursive`, any directory. With `force`, it need not exist."
function rm(path::AbstractString; force::Bool=false, recursive::Bool=false)
    is_directory = isdir(lstat(path))
    is_directory && recursive && foreach(name -> rm(joinpath(path, name); force, recursive), readdir(path))
    result = is_directory ? ccall(:limpid_remove_directory, Int, (Cstring,), path) :
        ccall(:limpid_remove_file, Int, (Cstring,), path)
    force && result == -Libc.ENOENT || checked(result, is_directory ? "rm" : "unlink", path)
    return nothing
end

# Where a path is, with a closing slash. A link in last place stands for itself.
function true_place(path::AbstractString)
    directory, name = splitdir(rstrip(abspath(path), '/'))
    return joinpath(isdir(directory) ? realpath(directory) : abspath("/", directory), name, "")
end

# Whether `inner` is `outer` or lies below it.
is_inside(inner::AbstractString, outer::AbstractString) = startswith(true_place(inner), true_place(outer))

# Nothing is removed unless there is a source, which the removal would not take with it.
function clear_destination(source::AbstractString, destination::AbstractString, action::String, force::Bool)
    ispath(lstat(destination)) || return
    force || throw(ArgumentError("'$destination' exists. `force=true` is required to remove '$destination' before $action."))
    ispath(lstat(source)) || return
    if samefile(source, destination) || is_inside(source, destination)
        throw(ArgumentError("removing '$destination' would remove the source, '$source'"))
    end
    rm(destination; recursive=true)
end

"Copies a file, link or directory, and gives the destination. `force` removes what is there first."
function cp(source::AbstractString, destination::AbstractString; force::Bool=false, follow_symlinks::Bool=false)
    clear_destination(source, destination, "copying", force)
    if !follow_symlinks && islink(source)
        symlink(readlink(source), destination)
    elseif isdir(source)
        is_inside(destination, source) && throw(ArgumentError("cannot copy '$source' into itself"))
        mkdir(destination)
        foreach(name -> cp(joinpath(source, name), joinpath(destination, name); follow_symlinks), readdir(source))
    else
        checked(ccall(:limpid_copy_file, Int, (Cstring, Cstring), source, destination), "cp", source, destination)
    end
    return destination
end

"Gives a file another path on the same file system."
function rename(source::AbstractString, destination::AbstractString)
    checked(ccall(:limpid_rename, Int, (Cstring, Cstring), source, destination), "rename", source, destination)
    return destination
end

"Moves a file, link or directory, and gives the destination. `force` removes what is there first."
function mv(source::AbstractString, destination::AbstractString; force::Bool=false)
    clear_destination(source, destination, "moving", force)
    try
        rename(source, destination)
    catch failure
        failure isa IOError && failure.code == -Libc.EXDEV || rethrow()
        cp(source, destination)
        rm(source; recursive=true)
    end
    return destination
end

"Sets a file's times to now, making it if it is not there."
function touch(path::AbstractString)
    ispath(path) || close_descriptor(Int32(checked(open_descriptor(path, 2 + 4, 0o666), "open", path)))
    checked(ccall(:limpid_touch, Int, (Cstring,), path), "touch", path)
    return path
end

"Makes `link` a symbolic link to `target`."
function symlink(target::AbstractString, link::AbstractString; dir_target=nothing)
    checked(ccall(:limpid_symlink, Int, (Cstring, Cstring), target, link), "symlink", target, link)
    return nothing
end

"Makes `link` another name of the file `target`."
function hardlink(target::AbstractString, link::AbstractString)
    checked(ccall(:limpid_hard_link, Int, (Cstring, Cstring), target, link), "hardlink", target, link)
    return nothing
end

"What a symbolic link points to."
readlink(path::AbstractString) = found_text(checked(ccall(:limpid_read_link, Int, (Cstring,), path), "readlink", path))

"The path from the root to a file that exists, with no links in it."
realpath(path::AbstractString) = found_text(checked(ccall(:limpid_real_path, Int, (Cstring,), path), "realpath", path))

"Sets the permissions of a file, and with `recursive` of all below it."
function chmod(path::AbstractString, mode::Integer; recursive::Bool=false)
    result = ccall(:limpid_chmod, Int, (Cstring, UInt32), path, mode)
    result < 0 && throw_io_error(result, "chmod($(repr(path)), $(octal_text(mode)))")
    recursive && isdir(path) &&
        foreach(child -> islink(child) || chmod(child, mode; recursive), readdir(path; join=true))
    return path
end

"Sets the owner and group of a file. -1 leaves one as it is."
function chown(path::AbstractString, owner::Integer, group::Integer=-1)
    checked(ccall(:limpid_chown, Int, (Cstring, Int, Int), path, owner, group), "chown", path, owner, group)
    return path
end

"The directory for temporary files."
function tempdir()
    for name in ("TMPDIR", "TMP", "TEMP", "TEMPDIR")
        path = get(ENV, name, "")
        isempty(path) || return path == "/" ? path : String(rstrip(path, '/'))
    end
    return "/tmp"
end

const PATHS_TO_CLEAN = String[]

function remove_at_exit(path::String)
    isempty(PATHS_TO_CLEAN) && atexit(() -> foreach(path -> rm(path; force=true, recursive=true), PATHS_TO_CLEAN))
    push!(PATHS_TO_CLEAN, abspath(path))
end

# From the system's randomness, so that a seeded program neither repeats its names nor has its stream moved.
function random_name()
    bytes = Vector{UInt8}(undef, 6)
    systemerror("getentropy", ccall(:getentropy, Cint, (BytePointer, Int), bytes, length(bytes)) != 0)
    return bytes2hex(bytes)
end

"A path that nothing is at yet. What is put there is removed at exit, unless `cleanup` is false."
function tempname(parent::AbstractString=tempdir(); cleanup::Bool=true, suffix::AbstractString="")
    isdir(parent) || throw(ArgumentError("$(repr(parent)) is not a directory"))
    path = joinpath(parent, "jl_$(random_name())$suffix")
    cleanup && remove_at_exit(path)
    return path
end

"A new temporary file, as its path and a stream. `mktemp(f)` calls `f` on them and then removes it."
function mktemp(parent::AbstractString=tempdir(); cleanup::Bool=true)
    path = tempname(parent; cleanup=false)
    fd = checked(open_descriptor(path, 1 + 2 + 4 + OPEN_EXCLUSIVE, 0o600), "mktemp", parent)
    cleanup && remove_at_exit(path)
    return path, fdio(fd, true)
end

function mktemp(f::Function, parent::AbstractString=tempdir())
    path, io = mktemp(parent; cleanup=false)
    try
        return f(path, io)
    finally
        close(io)
        rm(path; force=true)
    end
end

"A new temporary directory. `mktempdir(f)` calls `f` on its path and then removes it."
function mktempdir(parent::AbstractString=tempdir(); prefix::AbstractString="jl_", cleanup::Bool=true)
    path = mkdir(joinpath(parent, prefix * random_name()); mode=0o700)
    cleanup && remove_at_exit(path)
    return path
end

function mktempdir(f::Function, parent::AbstractString=tempdir(); prefix::AbstractString="jl_")
    path = mktempdir(parent; prefix, cleanup=false)
    try
        return f(path)
    finally
        rm(path; force=true, recursive=true)
    end
end
