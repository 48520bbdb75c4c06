"Random numbers. A seeded `Xoshiro` or `MersenneTwister` gives the same stream as it does in Julia."
module Random

using Base: @native, BytePointer, BitInteger, BitInteger64, IEEEFloat, uinttype, top_set_bit
import Base: rand, randn

export rand, randn, rand!, randn!, randexp, randexp!, bitrand, randstring, randsubseq, randsubseq!, shuffle, shuffle!,
       randperm, randperm!, randcycle, randcycle!, AbstractRNG, Xoshiro, TaskLocalRNG, MersenneTwister, RandomDevice
public seed!, default_rng, Sampler, SamplerType, SamplerTrivial, SamplerSimple

include("samplers.jl")
include("seeds.jl")
include("xoshiro.jl")
include("twister.jl")
include("uniform.jl")
include("ziggurat_edges.jl")
include("ziggurat.jl")
include("permutations.jl")

end
