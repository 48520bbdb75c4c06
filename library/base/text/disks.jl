export diskstat

# The first 7 of the 15 words of C's `struct statfs`.
const STATFS_FIELDS = (:ftype, :bsize, :blocks, :bfree, :bavail, :files, :ffree)

"The space on a file system. Its `total`, `used` and `available` are in bytes."
struct DiskStat
    counts::NamedTuple{STATFS_FIELDS,NTuple{7,UInt64}}
end

function getproperty(disk::DiskStat, name::Symbol)
    name === :total && return Int(disk.bsize * disk.blocks)
    name === :available && return Int(disk.bsize * disk.bavail)
    return name === :used ? disk.total - disk.available : getfield(disk, :counts)[name]
end

propertynames(::DiskStat) = (STATFS_FIELDS..., :available, :total, :used)
show(io::IO, disk::DiskStat) = print(io, "DiskStat(total=", disk.total, ", used=", disk.used, ", available=", disk.available, ')')

"The `DiskStat` of the file system that holds a path."
function diskstat(path::AbstractString=pwd())
    words = zeros(UInt64, 15)
    ccall(:statfs, Cint, (Cstring, Ptr{UInt64}), path, words) == 0 || checked(-Int(Libc.errno()), "diskstat", path)
    return DiskStat(NamedTuple{STATFS_FIELDS}(Tuple(words[1:7])))
end
