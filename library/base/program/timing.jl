# Clocks, and the macros that measure an expression.

export time, time_ns, @elapsed, @allocated, @allocations, @timed, @time, @timev, @showtime

# The numbers that `clock_gettime` takes on Linux.
const WALL_CLOCK, STEADY_CLOCK, BOOT_CLOCK = 0, 1, 7

function read_clock(clock::Int)
    reading = RefValue((0, 0))
    ccall(:clock_gettime, Cint, (Cint, Ptr{Cvoid}), clock, reading)
    return reading.x[1] * 1_000_000_000 + reading.x[2]
end

"The seconds since 1970 began, in UTC."
time() = read_clock(WALL_CLOCK) / 1e9

"The nanoseconds since some fixed moment, by a clock that never goes back."
time_ns() = UInt64(read_clock(STEADY_CLOCK))

"The seconds that the expression takes."
macro elapsed(ex)
    quote
        local start = time_ns()
        $(esc(ex))
        (time_ns() - start) / 1e9
    end
end

# Code that runs `ex` in the enclosing scope, leaving the collector's counters in `before` and `after`.
measured(ex) = quote
    local after
    Core.measuring(true)
    local before = Core.gc_counters()
    $(Expr(:tryfinally, ex, :(after = Core.gc_counters(); Core.measuring(false))))
end

"The bytes that the expression allocates."
macro allocated(ex)
    :($(measured(esc(ex))); after[1] - before[1])
end

"The number of objects that the expression allocates."
macro allocations(ex)
    :($(measured(esc(ex))); after[2] - before[2])
end

struct GC_Diff
    allocd::Int64
    poolalloc::Int64
    total_time::Int64
    pause::Int64
    full_sweep::Int64
end
gc_alloc_count(difference::GC_Diff) = difference.poolalloc

function timing_report(value, nanoseconds::UInt64, before::Tuple, after::Tuple)
    gcstats = GC_Diff(front(map(-, after, before))...)
    return (; value, time=nanoseconds / 1e9, bytes=gcstats.allocd, gctime=gcstats.total_time / 1e9, gcstats,
            lock_conflicts=0, compile_time=0.0, recompile_time=0.0)
end

timed(ex) = quote
    local start = time_ns()
    local value = $(measured(esc(ex)))
    timing_report(value, time_ns() - start, before, after)
end

"A named tuple of the expression's `value`, its `time`, the `bytes` it allocates and the collector's `gctime`."
macro timed(ex)
    timed(ex)
end

function with_decimals(x::Real, places::Int)
    whole, fraction = divrem(round(Int, x * 10^places), 10^places)
    return string(whole, '.', lpad(fraction, places, '0'))
end

# The amount in the largest of the units, each `step` times the last, of which there is at least one.
function in_units(amount::Integer, step::Int, places::Int, units::Tuple)
    power = 0
    while power + 1 < length(units) && amount >= step^(power + 1)
        power += 1
    end
    return string(power == 0 ? amount : with_decimals(amount / step^power, places), units[power+1])
end

format_bytes(bytes::Integer) = bytes == 1 ? "1 byte" : in_units(bytes, 1024, 3, (" bytes", " KiB", " MiB", " GiB", " TiB", " PiB"))

function print_timing(label, report::NamedTuple)
    seconds = with_decimals(report.time, 6)
    notes = String[]
    count = gc_alloc_count(report.gcstats)
    count > 0 && push!(notes, string(in_units(count, 1000, 2, ("", " k", " M", " G", " T")),
                                     count == 1 ? " allocation: " : " allocations: ", format_bytes(report.bytes)))
    report.gctime > 0 && push!(notes, with_decimals(100 * report.gctime / report.time, 2) * "% gc time")
    println(label === nothing ? lpad(seconds, 10) : "$label: $seconds", " seconds", isempty(notes) ? "" : " ($(join(notes, ", ")))")
    return report
end

function print_counters(report::NamedTuple)
    counters = report.gcstats
    for (name, count) in ("elapsed time (ns):" => round(Int, report.time * 1e9), "gc time (ns):" => counters.total_time,
                          "bytes allocated:" => counters.allocd, "pool allocs:" => counters.poolalloc,
                          "minor collections:" => counters.pause - counters.full_sweep, "full collections:" => counters.full_sweep)
        println(rpad(name, 20), count)
    end
    return report
end

timed_aloud(ex) = timed_aloud(nothing, ex)
timed_aloud(label, ex) = :(print_timing($(esc(label)), $(timed(ex))))

"Prints the time and the allocations of an expression, after an optional label, and gives its value."
macro time(arguments...)
    :($(timed_aloud(arguments...)).value)
end

"As `@time`, followed by each of the collector's counters."
macro timev(arguments...)
    :(print_counters($(timed_aloud(arguments...))).value)
end

"As `@time`, with the expression's text as the label."
macro showtime(ex)
    :($(timed_aloud(string(ex), ex)).value)
end
