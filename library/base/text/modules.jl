# The submodules by which programs know some of these names.

export StackTraces
public Filesystem

module Filesystem
import Base: StatStruct, abspath, basename, cd, chmod, chown, contractuser, cp, dirname, expanduser, filemode, filesize,
    homedir, isabspath, isdir, isfile, islink, ispath, joinpath, lstat, mkdir, mkpath, mktemp, mktempdir, mtime, mv,
    normpath, pwd, readdir, readlink, realpath, relpath, rename, rm, samefile, splitdir, splitext, splitpath, stat,
    symlink, tempdir, tempname, touch, walkdir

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

const StackTrace = Vector{StackFrame}
end
