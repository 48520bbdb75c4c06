"Assertions, and sets of them that print a summary."
module Test

using Base: isexpr

export @test, @test_broken, @test_skip, @test_throws, @test_warn, @test_nowarn, @test_logs, @test_deprecated,
    @inferred, @testset, TestSetException, TestLogger, LogRecord, GenericString, GenericSet, GenericDict, GenericArray,
    GenericOrder, detect_ambiguities, detect_unbound_args

include("results.jl")
include("sets.jl")
include("summary.jl")
include("testset_macro.jl")
include("assertions.jl")
include("throws.jl")
include("logs.jl")
include("methods.jl")
include("generic_types.jl")

end
