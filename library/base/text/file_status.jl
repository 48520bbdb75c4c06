# What the file system knows of a file.

export stat, lstat, ispath, isfile, isdir, islink, isfifo, issocket, ischardev, isblockdev, issetuid, issetgid,
    issticky, ismount, isexecutable, samefile, filesize, filemode, mtime, ctime, uperm, gperm, operm
public IOError

# The failure of a call to the file system. `code` is a negative `errno`.
struct IOError <: Exception
    msg::String
    code::Int32
end

showerror(io::IO, e::IOError) = print(io, "IOError: ", e.msg)

found_text(length::Int) = copy_text(found_text_pointer(), length)
error_name(code::Integer) = found_text(ccall(:limpid_error_name, Int, (Int32,), -code))
error_reason(code::Integer) = lowercasefirst(Libc.strerror(-code))

@noinline function throw_io_error(code::Integer, call::AbstractString)
    throw(IOError("$call: $(error_reason(code)) ($(error_name(code)))", code))
end

# The result of a native, unless it is a failure of the call that `name` and `arguments` describe.
function checked(result::Int, name::String, arguments...)
    return result < 0 ? throw_io_error(result, sprint(show_call, name, arguments...)) : result
end

"The facts of a file, which `stat` gives."
struct StatStruct
    desc::Union{String,RawFD}
    device::UInt
    inode::UInt
    mode::UInt
    nlink::Int
    uid::UInt
    gid::UInt
    rdev::UInt
    size::Int
    blksize::Int
    blocks::Int
    mtime::Float64
    ctime::Float64
    ioerrno::Int32
end

# `query` fills in the facts. A file that is not there has them all zero.
function query_status(query::Function, name::String, subject::Union{String,RawFD})
    facts = zeros(Int, 14)
    result = query(facts)::Int
    -result in (Libc.ENOENT, Libc.ENOTDIR, Libc.EINVAL) || checked(result, name, subject)
    device, inode, mode, links, user, group, special, size, block_size, blocks = facts
    return StatStruct(
        subject, device % UInt, inode % UInt, mode, links, user, group, special % UInt, size, block_size, blocks,
        facts[11] + facts[12] * 1e-9, facts[13] + facts[14] * 1e-9, result,
    )
end

function path_status(name::String, path::String, follows_links::Bool)
    return query_status(name, path) do facts
        ccall(:limpid_stat, Int, (Cstring, Bool, Ptr{Int}), path, follows_links, facts)
    end
end

"The facts of a file, such as `size`, `mode` and `mtime`. They are zero if it does not exist."
stat(path::AbstractString...) = path_status("stat", joinpath(path), true)
stat(status::StatStruct) = status
function stat(io::IOStream)
    isopen(io) || throw_io_error(-Libc.EBADF, "stat($io)")
    flush(io)
    return query_status(facts -> ccall(:limpid_fstat, Int, (Int32, Ptr{Int}), io.fd, facts), "stat", fd(io))
end

"As `stat`, but of a symbolic link itself."
lstat(path::AbstractString...) = path_status("lstat", joinpath(path), false)
lstat(status::StatStruct) = status

function show(io::IO, status::StatStruct)
    print(io, "StatStruct(", repr(status.desc))
    ispath(status) || return print(io, ' ', error_name(status.ioerrno), ": ", error_reason(status.ioerrno), ')')
    print(io, " size: ", status.size, " bytes mode: 0o", string(status.mode; base=8, pad=6))
    foreach(name -> print(io, ' ', name, ": ", getfield(status, name)), (:nlink, :uid, :gid, :mtime, :ctime))
    print(io, ')')
end

has_kind(status::StatStruct, kind::Integer) = status.mode & 0o170000 == kind

"Whether anything is at a path."
ispath(path...) = stat(path...).ioerrno == 0

"Whether a path leads to an ordinary file."
isfile(path...) = has_kind(stat(path...), 0o100000)

"Whether a path leads to a directory."
isdir(path...) = has_kind(stat(path...), 0o040000)

"Whether a path is a symbolic link."
islink(path...) = has_kind(lstat(path...), 0o120000)

"Whether a path leads to a named pipe."
isfifo(path...) = has_kind(stat(path...), 0o010000)

"Whether a path leads to a socket."
issocket(path...) = has_kind(stat(path...), 0o140000)

"Whether a path leads to a character device."
ischardev(path...) = has_kind(stat(path...), 0o020000)

"Whether a path leads to a block device."
isblockdev(path...) = has_kind(stat(path...), 0o060000)

"The kind and permissions of a file, as bits."
filemode(path...) = stat(path...).mode

"Whether a file runs as its owner."
issetuid(path...) = filemode(path...) & 0o4000 != 0

"Whether a file runs as its group."
issetgid(path...) = filemode(path...) & 0o2000 != 0

"Whether a file has the sticky bit."
issticky(path...) = filemode(path...) & 0o1000 != 0

"The owner's permissions: 4 to read, 2 to write and 1 to run."
uperm(path...) = UInt8(filemode(path...) >> 6 & 7)

"The group's permissions, as for `uperm`."
gperm(path...) = UInt8(filemode(path...) >> 3 & 7)

"Everyone else's permissions, as for `uperm`."
operm(path...) = UInt8(filemode(path...) & 7)

"The size of a file in bytes."
filesize(path...) = stat(path...).size

"When a file's contents last changed, in seconds since 1970."
mtime(path...) = stat(path...).mtime

"When a file's facts last changed, in seconds since 1970."
ctime(path...) = stat(path...).ctime

"Whether two paths lead to one file."
function samefile(a, b)
    left, right = stat(a), stat(b)
    return ispath(left) && ispath(right) && left.device == right.device && left.inode == right.inode
end

"Whether a file system is mounted at a path."
function ismount(parts...)
    path = joinpath(parts...)
    isdir(path) && !islink(path) || return false
    return samefile(path, joinpath(path, "..")) || stat(path).device != stat(path, "..").device
end

may_access(path::AbstractString, permission::Int) = ccall(:access, Cint, (Cstring, Cint), path, permission) == 0

isreadable(path::AbstractString) = may_access(path, 4)
iswritable(path::AbstractString) = may_access(path, 2)

"Whether this process may run a file."
isexecutable(path::AbstractString) = may_access(path, 1)
