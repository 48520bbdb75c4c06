# The submodules by which programs know some of these names.

export StackTraces
public Filesystem

"Paths, files and directories."
module Filesystem

export unlink, cptree, sendfile

for name in (:StatStruct, :abspath, :basename, :cd, :chmod, :chown, :contractuser, :cp, :ctime, :dirname, :diskstat,
             :expanduser, :filemode, :filesize, :gperm, :hardlink, :homedir, :isabspath, :isblockdev, :ischardev,
             :isdir, :isdirpath, :isfifo, :isfile, :islink, :ismount, :ispath, :issetgid, :issetuid, :issocket,
             :issticky, :joinpath, :lstat, :mkdir, :mkpath, :mktemp, :mktempdir, :mtime, :mv, :normpath, :operm, :pwd,
             :readdir, :readlink, :realpath, :relpath, :rename, :rm, :samefile, :splitdir, :splitdrive, :splitext,
             :splitpath, :stat, :symlink, :tempdir, :tempname, :touch, :uperm, :walkdir, :write)
    @eval import Base: $name
    @eval export $name
end

for (class, suffix, shift) in (("the owner", "USR", 6), ("the group", "GRP", 3), ("others", "OTH", 0))
    for (action, bits, name) in (("read", 4, "R$suffix"), ("write", 2, "W$suffix"), ("run", 1, "X$suffix"),
                                 ("read, write and run", 7, "RWX$(suffix[1])"))
        @eval @doc $("The part of a file's mode that lets $class $action it.") const $(Symbol("S_I", name)) = $(UInt16(bits << shift))
        @eval export $(Symbol("S_I", name))
    end
end

"Removes a file or a symbolic link, but never a directory."
unlink(path::AbstractString) = (Base.checked(ccall(:limpid_remove_file, Int, (Cstring,), path), "unlink", path); nothing)

"Copies a directory and all that is in it, with the keywords of `cp`."
function cptree(source::AbstractString, destination::AbstractString; options...)
    isdir(source) || throw(ArgumentError("'$source' is not a directory. Use `cp(src, dst)`"))
    cp(source, destination; options...)
    return nothing
end

"Writes the contents of one file to another."
sendfile(source::AbstractString, destination::AbstractString) = (write(destination, read(source)); nothing)

const path_separator = "/"
pathsep() = path_separator
end

module Multimedia
import Base: AbstractDisplay, MIME, TextDisplay, display, displayable, displays, istextmime, popdisplay, pushdisplay,
    redisplay, showable
end

"The frames of stack traces."
module StackTraces
import Base: StackFrame, stacktrace

export StackFrame, StackTrace, stacktrace

"The frames of one trace, innermost first."
const StackTrace = Vector{StackFrame}
end
