# Reports on the machine, on a module's variables and on docstrings.

export versioninfo, varinfo, apropos, peakflops

import LinearAlgebra: peakflops

"Prints the version of the language and facts about the machine; with `verbose`, its memory and load too."
function versioninfo(io::IO=stdout; verbose::Bool=false)
    cpus = Sys.cpu_info()
    println(io, "Julia Version ", VERSION, " (Limpid)\nPlatform Info:")
    println(io, "  OS: ", Sys.KERNEL, " (", Sys.MACHINE, ")\n  CPU: ", length(cpus), " × ", cpus[1].model)
    if verbose
        println(io, "  Memory: ", Sys.total_memory() / 2^30, " GB (", Sys.free_memory() / 2^20, " MB free)")
        println(io, "  Uptime: ", Sys.uptime(), " sec\n  Load Avg: ", join(Sys.loadavg(), "  "))
    end
    println(io, "  WORD_SIZE: ", Sys.WORD_SIZE, "\nThreads: ", Threads.nthreads())
end

struct VariableTable
    rows::Vector{@NamedTuple{name::String, size::Int, summary::String}}
end

function Base.show(io::IO, table::VariableTable)
    println(io, "| name | size | summary |\n|:---- | ----:|:------- |")
    foreach(row -> println(io, "| ", row.name, " | ", row.size, " bytes | ", row.summary, " |"), table.rows)
end

function variable_rows(m::Module, prefix::String, recursive::Bool; options...)
    rows = fieldtype(VariableTable, :rows)()
    for name in names(m; options...)
        isdefined(m, name) && !startswith(String(name), '#') || continue
        value = getglobal(m, name)
        push!(rows, (name="$prefix$name", size=Base.summarysize(value), summary=summary(value)))
        is_child = value isa Module && value !== m && parentmodule(value) === m
        recursive && is_child && append!(rows, variable_rows(value, "$prefix$name.", true; options...))
    end
    return rows
end

"A table of a module's public globals whose names match `pattern`, with their sizes. `sortby` names one of its columns."
function varinfo(m::Module=Main, pattern::Regex=Regex(""); all::Bool=false, imported::Bool=false, recursive::Bool=false,
                 sortby::Symbol=:name, minsize::Int=0)
    sortby in (:name, :size, :summary) || throw(ArgumentError("`sortby` must be `:name`, `:size` or `:summary`"))
    rows = filter(row -> occursin(pattern, row.name) && row.size >= minsize, variable_rows(m, "", recursive; all, imported))
    return VariableTable(sort!(rows; by=row -> row[sortby], rev=sortby === :size))
end
varinfo(pattern::Regex; options...) = varinfo(Main, pattern; options...)

"Prints the names whose docstrings match a regex, or hold some text in either case."
function apropos(io::IO, pattern::Regex)
    found = ["$m.$(binding.var)" for m in all_bound_values() if m isa Module
             for (binding, text) in Docs.meta(m) if occursin(pattern, string(binding.var, ' ', text))]
    foreach(name -> println(io, name), sort!(found))
end
apropos(io::IO, text) = apropos(io, Regex("", "i") * string(text))
apropos(pattern) = apropos(stdout, pattern)
