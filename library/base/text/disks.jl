export diskstat

"The space on a file system. Its `total`, `used` and `available` are in bytes."
struct DiskStat
    ftype::UInt64
    bsize::UInt64
    blocks::UInt64
    bfree::UInt64
    bavail::UInt64
    files::UInt64
    ffree::UInt64
end

function getproperty(disk::DiskStat, name::Symbol)
    name === :total && return Int(disk.bsize * disk.blocks)
    name === :available && return Int(disk.bsize * disk.bavail)
    return name === :used ? disk.total - disk.available : getfield(disk, name)
end

propertynames(::DiskStat) = (fieldnames(DiskStat)..., :available, :total, :used)
show(io::IO, disk::DiskStat) = print(io, "DiskStat(total=", disk.total, ", used=", disk.used, ", available=", disk.available, ')')

"The `DiskStat` of the file system that holds a path."
function diskstat(path::AbstractString=pwd())
    # C's `struct statfs` has 15 words, and starts with the fields of a `DiskStat`.
    words = zeros(UInt64, 15)
    ccall(:statfs, Cint, (Cstring, Ptr{UInt64}), path, words) == 0 || checked(-Int(Libc.errno()), "diskstat", path)
    return DiskStat(words[1:7]...)
end
