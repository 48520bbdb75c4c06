# Times each benchmark in Limpid and in the given Julia, and checks what both print.
using Printf
using Statistics

const USAGE = """
    Usage: limpid benchmarks/compare.jl <julia> [--steady] [--runs=<n>] [group or benchmark...]

    Times are of the whole process, and the least of <n> runs (3 unless given). With --steady they are the time at
    scale 3 less that at scale 1, which leaves out start-up and compiling; the scripts, which have no scale, are skipped.
    """

"A difference of two times that is smaller than this is noise."
const SHORTEST_SECONDS = 0.01

struct Settings
    limpid::Cmd
    julia::Cmd
    is_steady::Bool
    runs::Int
    names::Vector{String}
end

struct Benchmark
    group::String
    name::String
end

source(benchmark::Benchmark, extension::String) = joinpath(@__DIR__, benchmark.group, benchmark.name * extension)

function refuse(problem::String)
    print(stderr, problem, "\n\n", USAGE)
    exit(2)
end

function read_settings(arguments::Vector{String})
    is_steady, runs, operands = false, 3, String[]
    for argument in arguments
        if argument == "--steady"
            is_steady = true
        elseif startswith(argument, "--runs=")
            runs = something(tryparse(Int, chopprefix(argument, "--runs=")), 0)
            runs > 0 || refuse("--runs takes a positive number.")
        elseif startswith(argument, "-")
            refuse("There is no option $argument.")
        else
            push!(operands, argument)
        end
    end
    isempty(operands) && refuse("Name the julia to compare with.")
    julia = Sys.which(first(operands))
    julia === nothing && refuse("$(first(operands)) is not a program.")
    return Settings(Base.julia_cmd(), `$julia --startup-file=no`, is_steady, runs, operands[2:end])
end

function chosen_benchmarks(settings::Settings)
    groups = filter(group -> isdir(joinpath(@__DIR__, group)), readdir(@__DIR__))
    found = [Benchmark(group, chopsuffix(file, ".jl"))
             for group in groups for file in readdir(joinpath(@__DIR__, group)) if endswith(file, ".jl")]
    for name in settings.names
        any(each -> name in (each.group, each.name), found) || refuse("There is no group or benchmark named $name.")
    end
    is_named(each::Benchmark) = isempty(settings.names) || each.group in settings.names || each.name in settings.names
    return filter(each -> is_named(each) && !(settings.is_steady && each.group == "script"), found)
end

"The least seconds that Limpid and Julia took, run in turn. Each must print `expected`, or else what Julia prints."
function side_by_side(settings::Settings, arguments::Cmd, expected::Union{String,Nothing})
    least = [Inf, Inf]
    for _ in 1:settings.runs, (side, name, program) in ((2, "Julia", settings.julia), (1, "Limpid", settings.limpid))
        seconds = @elapsed output = read(`$program $arguments`, String)
        expected = something(expected, output)
        output == expected || error("$name printed the wrong output")
        least[side] = min(least[side], seconds)
    end
    return least
end

function measure(settings::Settings, benchmark::Benchmark)
    threads = benchmark.group == "threads" ? `--threads=2` : ``
    arguments = `$threads $(source(benchmark, ".jl"))`
    whole = side_by_side(settings, arguments, read(source(benchmark, ".out"), String))
    settings.is_steady || return whole
    return max.(side_by_side(settings, `$arguments 3`, nothing) - whole, SHORTEST_SECONDS)
end

function (@main)(arguments::Vector{String})
    settings = read_settings(arguments)
    benchmarks = chosen_benchmarks(settings)
    speedups = Dict{String,Vector{Float64}}()
    failures = 0
    @printf("%-36s%10s%10s%10s\n", "", "Limpid, s", "Julia, s", "speed-up")
    for benchmark in benchmarks
        @printf("%-36s", "$(benchmark.group)/$(benchmark.name)")
        try
            ours, theirs = measure(settings, benchmark)
            push!(get!(Vector{Float64}, speedups, benchmark.group), theirs / ours)
            @printf("%10.3f%10.3f%9.2fx\n", ours, theirs, theirs / ours)
        catch failure
            failure isa Union{ErrorException,ProcessFailedException} || rethrow()
            failures += 1
            println("FAILED: ", sprint(showerror, failure))
        end
        flush(stdout)
    end
    println()
    for (group, ratios) in sort(collect(speedups); by=first)
        @printf("%-56s%9.2fx\n", "$group, geometric mean of $(length(ratios))", exp(mean(log, ratios)))
    end
    return failures == 0 ? 0 : 1
end
