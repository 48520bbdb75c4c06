export Libc, getpid, gethostname

"Parts of the C library."
module Libc

export errno, strerror, malloc, calloc, realloc, free, memcpy, memmove, memset, getpid, gethostname, flush_cstdio,
    mkfifo, time, transcode

const ENOENT = 2
const EBADF = 9
const EACCES = 13
const EEXIST = 17
const EXDEV = 18
const ENOTDIR = 20
const EISDIR = 21
const EINVAL = 22
const EMFILE = 24

"The code of the last failure in C on this thread."
errno() = ccall(:limpid_errno, Cint, ())

"The text for an `errno`."
strerror(code::Integer=errno()) = unsafe_string(ccall(:strerror, Cstring, (Cint,), code))

"C's `malloc`."
malloc(size::Integer) = ccall(:malloc, Ptr{Cvoid}, (Csize_t,), size)

"C's `calloc`."
calloc(count::Integer, size::Integer) = ccall(:calloc, Ptr{Cvoid}, (Csize_t, Csize_t), count, size)

"C's `realloc`."
realloc(p::Ptr, size::Integer) = ccall(:realloc, Ptr{Cvoid}, (Ptr{Cvoid}, Csize_t), p, size)

"C's `free`."
free(p::Ptr) = ccall(:free, Cvoid, (Ptr{Cvoid},), p)
free(p::Cstring) = free(pointer(p))

"C's `memcpy`."
memcpy(to::Ptr, from::Ptr, n::Integer) = ccall(:memcpy, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, n)

"C's `memmove`."
memmove(to::Ptr, from::Ptr, n::Integer) = ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, n)

"C's `memset`."
memset(to::Ptr, byte::Integer, n::Integer) = ccall(:memset, Ptr{Cvoid}, (Ptr{Cvoid}, Cint, Csize_t), to, byte, n)

"Flushes the streams of C's own `stdio`."
flush_cstdio() = (ccall(:fflush, Cint, (Ptr{Cvoid},), C_NULL); nothing)

"The number of this process."
getpid() = ccall(:getpid, Cint, ())

"The name of this machine."
function gethostname()
    name = zeros(UInt8, 257)
    systemerror("gethostname", ccall(:gethostname, Cint, (Ptr{UInt8}, Csize_t), name, 256) != 0)
    return String(name[1:findfirst(iszero, name)-1])
end

"Makes a named pipe with the given permissions, and gives its path."
function mkfifo(path::AbstractString, mode::Integer=0o666)
    systemerror("mkfifo", ccall(:mkfifo, Cint, (Cstring, Cuint), path, mode) != 0)
    return path
end

end

import .Libc: getpid, gethostname
