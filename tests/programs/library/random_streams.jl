# Seeded generators give Julia's streams, through every kind of source.
using Random
for make in (Xoshiro, MersenneTwister)
    rng = make(7)
    println(map(T -> rand(rng, T), (Float64, Float32, Float16, Int8, UInt32, Int, UInt128, Bool, Char, ComplexF64)))
    println(map(source -> rand(rng, source), (1:10, 0x01:0x09, Int128(1):Int128(10)^30, 1:0.5:9, "aéz", (1, 2), (1, 2, 3), (1, 2, 3, 4))))
    println((rand(rng, 400)[[1, 399, 400]], rand(rng, 1:9, 3), randn(rng, 20)[end], randexp(rng, 3), randn(rng, Float32)))
    println((shuffle(rng, 1:9), randperm(rng, 5), randcycle(rng, 6), randsubseq(rng, 1:40, 0.1), randstring(rng, 'a':'c', 5)))
    println((rand(make(-3)), rand(make(big(2)^80)), rand(make("seed")), rand(copy(rng)) == rand(rng)))
end
for rng in (Xoshiro(11), MersenneTwister(11))
    println((rand(rng, Float32, 19)[end-3:end], rand(rng, UInt8, 70)[end-7:end], rand(rng, Int16, 3), rand(rng, Float16, 9)))
    println((findall(rand(rng, Bool, 20)), sum(findall(rand(rng, Bool, 701))), findall(bitrand(rng, 9))))
    println((sum(rand(rng, Int, 457)), rand(rng, big(1):big(10)^45), setprecision(() -> rand(rng, BigFloat), 100)))
end

struct Die
    sides::Int
end
Random.rand(rng::AbstractRNG, ::Random.SamplerType{Die}) = Die(rand(rng, 4:20))
Random.rand(rng::AbstractRNG, die::Random.SamplerTrivial{Die}) = rand(rng, 1:die[].sides)
Base.eltype(::Type{Die}) = Int
Random.seed!(5)
println((rand(Die), rand(Die, 2), rand(Die(6), 3), rand(2, 2), rand(Int8, (1, 2)), rand((7, 8))))
