# Paths as text. Nothing here looks at the disk.

export joinpath, splitpath, splitdir, splitext, splitdrive, dirname, basename, normpath, abspath, relpath, isabspath,
    isdirpath, homedir, expanduser, contractuser

"Whether a path starts at the root."
isabspath(path::AbstractString) = startswith(path, '/')

"Whether a path's form says that it is a directory, as ending with a slash does."
isdirpath(path::AbstractString) = basename(path) in ("", ".", "..")

"The drive of a path, which is empty on this system, and the rest."
splitdrive(path::AbstractString) = ("", String(path))

"A path's directory and its last name."
function splitdir(path::AbstractString)
    slash = findlast('/', path)
    slash === nothing && return ("", String(path))
    directory = rstrip(span_view(path, 1, slash), '/')
    return (isempty(directory) ? "/" : String(directory), String(view_from(path, slash + 1)))
end

"A path without its last name."
dirname(path::AbstractString) = splitdir(path)[1]

"The last name of a path."
basename(path::AbstractString) = splitdir(path)[2]

"A path without its extension, and the extension with its dot. A leading dot starts no extension."
function splitext(path::AbstractString)
    dot = findlast('.', path)
    has_extension = dot !== nothing && dot > something(findlast('/', path), 0) + 1
    return has_extension ? (String(span_view(path, 1, dot)), String(view_from(path, dot))) : (String(path), "")
end

path_names(path::AbstractString) = String[name for name in eachsplit(path, '/'; keepempty=false)]

"The names in a path, after `\"/\"` if it starts at the root."
splitpath(path::AbstractString) =
    isempty(path) ? [""] : isabspath(path) ? pushfirst!(path_names(path), "/") : path_names(path)

"Joins paths. One that starts at the root drops those before it."
joinpath(first::AbstractString, more::AbstractString...) = joinpath((first, more...))
function joinpath(parts::Union{Tuple,AbstractVector})
    isempty(parts) && throw(ArgumentError("collection of paths must be non-empty"))
    path = ""
    for part::AbstractString in parts
        path = isabspath(part) ? String(part) : string(path, isempty(path) || endswith(path, '/') ? "" : "/", part)
    end
    return path
end

"A path with `.`, `..` and doubled slashes worked out."
function normpath(path::AbstractString, more::AbstractString...)
    whole = joinpath(path, more...)
    kept = String[]
    for name in path_names(whole)
        if name == ".." && !isempty(kept) && kept[end] != ".."
            pop!(kept)
        elseif name != "." && !(name == ".." && isabspath(whole))
            push!(kept, name)
        end
    end
    isempty(kept) && return isabspath(whole) ? "/" : "."
    return string(isabspath(whole) ? "/" : "", join(kept, '/'), isdirpath(whole) && kept[end] != ".." ? "/" : "")
end

"A path from the root, taking a relative one from the current directory."
function abspath(path::AbstractString, more::AbstractString...)
    whole = joinpath(path, more...)
    return isabspath(whole) ? normpath(whole) : normpath(pwd(), whole)
end

"The way to `path` from the directory `start`."
function relpath(path::AbstractString, start::AbstractString=".")
    isempty(path) && throw(ArgumentError("`path` must be non-empty"))
    isempty(start) && throw(ArgumentError("`startpath` must be non-empty"))
    to, from = path_names(abspath(path)), path_names(abspath(start))
    shared = 0
    while shared < min(length(to), length(from)) && to[shared+1] == from[shared+1]
        shared += 1
    end
    steps = vcat(fill("..", length(from) - shared), to[shared+1:end])
    return isempty(steps) ? "." : join(steps, '/')
end

"The user's home directory."
homedir() = found_text(checked(ccall(:limpid_home_directory, Int, ()), "homedir"))

"A path with the home directory in place of a leading `~`."
function expanduser(path::AbstractString)
    startswith(path, '~') || return path
    path == "~" || startswith(path, "~/") || throw(ArgumentError("~user tilde expansion not yet implemented"))
    return string(homedir(), view_from(path, 2))
end

"A path with `~` in place of the home directory."
function contractuser(path::AbstractString)
    home = rstrip(get(ENV, "HOME", ""), '/')
    is_inside = !isempty(home) && (path == home || startswith(path, home * "/"))
    return is_inside ? string('~', chopprefix(path, home)) : path
end
