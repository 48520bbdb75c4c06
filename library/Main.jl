# What Main has before a program runs.

eval(ex) = Core.eval(Main, ex)
include(path::AbstractString) = Base.include(Main, path)
include(transform::Function, path::AbstractString) = Base.include(transform, Main, path)

# Each standard library is a top-level module that `using` finds. A library comes after those it uses.
Base.load_standard_library(:Libdl)
Base.load_standard_library(:Logging)
Base.load_standard_library(:Unicode)
Base.load_standard_library(:Printf)
Base.load_standard_library(:LinearAlgebra)
Base.load_standard_library(:Random)
Base.load_standard_library(:Statistics)
Base.load_standard_library(:Test)
Base.load_standard_library(:Dates)
Base.load_standard_library(:TOML)
Base.load_standard_library(:Base64)
Base.load_standard_library(:SHA)
Base.load_standard_library(:UUIDs)
Base.load_standard_library(:DelimitedFiles)
Base.load_standard_library(:InteractiveUtils)
