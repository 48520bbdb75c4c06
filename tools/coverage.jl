# Prints the table of docs/compatibility.md: `limpid tools/coverage.jl`.

function with_public_submodules(m::Module)
    values = [getglobal(m, name) for name in names(m) if isdefined(m, name)]
    children = [child for child in values if child isa Module && child !== m && parentmodule(child) === m]
    return [m; mapreduce(with_public_submodules, vcat, children; init=Module[])]
end

function print_row(m::Module)
    path = Base.module_path(m)
    defined = count(name -> name !== nameof(m) && isdefined(m, name), names(m))
    lacking = vcat(Base.missing_names(path)...)
    println("| `", path, "` | ", defined, " | ", length(lacking), " | ", join(("`$name`" for name in lacking), ", "), " |")
end

libraries = filter(!isnothing, map(Base.loaded_module, Base.JULIA_STANDARD_LIBRARIES))

println("| Module | Defined | Missing | Missing names |\n| --- | ---: | ---: | --- |")
for root in (Core, Base, libraries...)
    foreach(print_row, with_public_submodules(root))
end
