using Test

@testset "outer" verbose = true showtiming = false begin
    @test 1 + 1 == 2
    @test 1.0 ≈ 1.05 atol = 0.1
    @test_broken 1 == 2
    @test error() skip = true
    @test_throws DomainError sqrt(-1)
    @test_throws "boom" error("a boom")
    @test_throws ErrorException("boom") error("boom")
    @test (@test_logs (:info, "a") (:warn, r"b") (@info "a"; @warn "abc"; 3)) == 3
    @testset "round $i" for i in 1:3
        i == 2 && continue
        @test i isa Int
    end
    @testset "empty" begin end
end

struct Keeper <: Test.AbstractTestSet
    description::String
    results::Vector{Any}
end
Keeper(description) = Keeper(description, [])
Test.record(set::Keeper, result) = push!(set.results, result)
Test.finish(set::Keeper) = Test.get_testset_depth() > 0 ? Test.record(Test.get_testset(), set) : set

kept = @testset Keeper "failures" begin
    x = 2
    @test x == 1
    @test !(1 < x < 3)
    @test isempty([x])
    @test iseven(x + 1)
    @test 1.0 ≈ x atol = 0.1
    @test x
    @test_broken true
    @test_throws ArgumentError x
    @test_throws "other" error("this")
    @testset let y = x + 1
        @test y == 4
    end
    @test_throws ErrorException error()
    @test_skip x
    @testset "inner" begin
        @test error("thrown")
        error("outside")
    end
end
foreach(result -> println(replace(string(result), r" at .*" => "")), kept.results[1:end-1])
println([result.test_type for result in kept.results[end].results])

Test.TESTSET_PRINT_ENABLE[] = false
try
    @testset failfast = true begin
        @test true
        @testset begin
            @test false
        end
        @test true
    end
catch e
    println(e)
end

using Random
Random.seed!(1)
draws = [rand()]
@testset for round in 1:2
    push!(draws, rand())
    Random.seed!(2)
end
println(push!(draws, rand()))
