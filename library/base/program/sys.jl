export Sys

"Facts about the machine and its operating system."
module Sys

export CPU_THREADS, WORD_SIZE, ARCH, KERNEL, MACHINE, islinux, isunix, isapple, isbsd, iswindows, isfreebsd, isnetbsd,
    isopenbsd, isdragonfly, isjsvm, total_memory, free_memory, loadavg, uptime, total_physical_memory, free_physical_memory, PAGESIZE,
    which, isexecutable, isreadable, iswritable

# The numbers that `sysconf` takes on Linux.
const CLOCK_TICKS, PAGE_SIZE, PROCESSORS_ONLINE, PHYSICAL_PAGES, FREE_PAGES = 2, 30, 84, 85, 86

sysconf(name::Int) = ccall(:sysconf, Clong, (Cint,), name)

# Field `i` of C's `utsname`, whose fields have 65 bytes each.
function system_name(i::Int)
    fields = zeros(UInt8, 65, 6)
    ccall(:uname, Cint, (Ptr{UInt8},), fields)
    return Symbol(String(filter(!iszero, fields[:, i])))
end

"The name of the operating system's kernel."
const KERNEL = system_name(1)

"The processor's architecture."
const ARCH = system_name(5)

"The target triple."
const MACHINE = "$ARCH-linux-gnu"

"The number of bits in an `Int`."
const WORD_SIZE = 8 * sizeof(Int)

"The number of logical processors."
global CPU_THREADS::Int = 1

count_processors() = (global CPU_THREADS = sysconf(PROCESSORS_ONLINE))

for (question, kernel) in (:islinux => :Linux, :isfreebsd => :FreeBSD, :isnetbsd => :NetBSD, :isopenbsd => :OpenBSD,
                           :isdragonfly => :DragonFly, :isjsvm => :Emscripten)
    @eval @doc $("Whether the kernel is that of $kernel.") $question(kernel::Symbol=KERNEL) = kernel === $(QuoteNode(kernel))
end

"Whether the kernel is that of macOS."
isapple(kernel::Symbol=KERNEL) = kernel in (:Apple, :Darwin)

"Whether the kernel is that of Windows."
iswindows(kernel::Symbol=KERNEL) = kernel in (:Windows, :NT)

"Whether the kernel descends from BSD."
isbsd(kernel::Symbol=KERNEL) = isapple(kernel) || kernel in (:FreeBSD, :NetBSD, :OpenBSD, :DragonFly)

"Whether the kernel offers Unix's interface."
isunix(kernel::Symbol=KERNEL) = islinux(kernel) || isbsd(kernel)

"The absolute path of the program that a shell would run for `name`, or `nothing`."
function which(name::AbstractString)
    folders = '/' in name ? [""] : split(get(ENV, "PATH", ""), ':')
    candidates = [abspath(folder, name) for folder in folders]
    index = findfirst(path -> isfile(path) && isexecutable(path), candidates)
    return index === nothing ? nothing : candidates[index]
end

"The bytes of memory in the machine."
total_memory() = UInt64(sysconf(PHYSICAL_PAGES) * sysconf(PAGE_SIZE))

"The bytes of memory that are not in use."
free_memory() = UInt64(sysconf(FREE_PAGES) * sysconf(PAGE_SIZE))

"The bytes of memory in the machine, whatever limits this process has."
total_physical_memory() = total_memory()

"The bytes of the machine's memory that are not in use, whatever limits this process has."
free_physical_memory() = free_memory()

"The bytes in a page of memory."
const PAGESIZE = sysconf(PAGE_SIZE)

"The load averages over 1, 5 and 15 minutes."
function loadavg()
    averages = zeros(3)
    ccall(:getloadavg, Cint, (Ptr{Cdouble}, Cint), averages, 3)
    return averages
end

"The seconds since the machine started."
uptime() = Base.read_clock(Base.BOOT_CLOCK) / 1e9

include("processors.jl")

end
