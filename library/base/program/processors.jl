# What Linux tells of the processors and of the user.

export cpu_info, cpu_summary, username, detectwsl
public CPUinfo

const STATES = ("user", "nice", "sys", "idle", "irq")

"A processor's `model`, its `speed` in MHz, and the milliseconds that it has spent in each state, such as `cpu_times!idle`."
CPUinfo

@eval struct CPUinfo
    model::String
    speed::Int32
    $((:($(Symbol("cpu_times!", state))::UInt64) for state in STATES)...)
end

# The value that each processor has for one heading of /proc/cpuinfo.
processor_facts(heading::String) = [strip(split(line, ':'; limit=2)[2]) for line in eachline("/proc/cpuinfo") if startswith(line, heading)]

"A `CPUinfo` for each logical processor."
function cpu_info()
    models, speeds = processor_facts("model name"), processor_facts("cpu MHz")
    rows = [split(line) for line in eachline("/proc/stat") if startswith(line, "cpu") && isdigit(line[4])]
    return map(enumerate(rows)) do (i, row)
        times = parse.(UInt64, row[[2, 3, 4, 5, 7]]) .* 1000 .÷ sysconf(CLOCK_TICKS)
        CPUinfo(get(models, i, "unknown"), trunc(Int32, parse(Float64, get(speeds, i, "0"))), times...)
    end
end

function print_processor(io::IO, label::String, cpu::CPUinfo)
    print(io, label, lpad(cpu.speed, 6), " MHz")
    foreach(field -> print(io, lpad(getfield(cpu, field) ÷ 1000, 11), " s"), 3:7)
end

function print_processor_heading(io::IO, cpu::CPUinfo, indent::Int)
    println(io, cpu.model, ": \n", ' '^indent, lpad("speed", 10), lpad.(STATES, 13)...)
end

Base.show(io::IO, ::MIME"text/plain", cpu::CPUinfo) = (print_processor_heading(io, cpu, 0); print_processor(io, "", cpu))

"Prints a table of the processors, with the time that each has spent in each state."
function cpu_summary(io::IO=stdout, cpus::AbstractVector{CPUinfo}=cpu_info())
    width = ndigits(length(cpus)) + 1
    for (i, cpu) in enumerate(cpus)
        i > 1 && cpus[i-1].model == cpu.model || print_processor_heading(io, cpu, width)
        print_processor(io, rpad("#$i", width), cpu)
        println(io)
    end
end

"The name of the user who runs this process."
function username()
    entry = ccall(:getpwuid, Ptr{Ptr{UInt8}}, (Cuint,), ccall(:geteuid, Cuint, ()))
    entry == C_NULL && error("the user of this process has no name")
    return unsafe_string(unsafe_load(entry))
end

"Whether this is the Windows Subsystem for Linux."
detectwsl() = any(occursin(lowercase(String(system_name(3)))), ("microsoft", "wsl"))
