# Saito and Matsumoto's generator dSFMT19937, which makes floats from 1 up to 2 directly.

const TWISTER_WORDS = 382
const TWISTER_LAG = 234
const FLOAT_BATCH = 1002
const INTEGER_BATCH = 501
const FRACTION_MASK = 0x000fffffffffffff

"`MersenneTwister([seed])` is a generator with a very long period and a large state."
mutable struct MersenneTwister <: AbstractRNG
    seed::Any
    # A ring of the latest words, the index of the oldest, and the pair of words that is carried from step to step.
    const ring::Vector{UInt64}
    oldest::Int
    carried::NTuple{2,UInt64}
    # Floats and integers are made in separate batches, and each is handed out until its batch is spent.
    const floats::Vector{UInt64}
    floats_used::Int
    const integers::Vector{UInt128}
    integer_bytes_left::Int
end

MersenneTwister(seed=nothing) = seed!(MersenneTwister(
    seed, zeros(UInt64, TWISTER_WORDS), 1, (0, 0), zeros(UInt64, FLOAT_BATCH), 0, zeros(UInt128, INTEGER_BATCH), 0), seed)

function seed!(rng::MersenneTwister, seed)
    rng.seed = seed === nothing ? rand(RandomDevice(), UInt128) : deepcopy(seed)
    words = reinterpret(UInt64, scrambled_state(reinterpret(UInt32, hash_seed(rng.seed))))
    map!(word -> word & FRACTION_MASK | 0x3ff0000000000000, rng.ring, words[1:TWISTER_WORDS])
    low, high = words[end-1], words[end]
    # Odd parity here proves that the period is full.
    parity = count_ones((low ⊻ 0x90014964b32f4329) & 0x3d84e1ac0dc82880) + count_ones((high ⊻ 0x3b8d12ac548a7c7a) & 0x01)
    rng.carried = (low, high ⊻ iseven(parity))
    rng.oldest, rng.floats_used, rng.integer_bytes_left = 1, FLOAT_BATCH, 0
    fill!(rng.floats, 0)
    fill!(rng.integers, 0)
    return rng
end

"Spread a key over the whole state, in one pass that adds and another that xors."
function scrambled_state(key::AbstractVector{UInt32})
    size = 2 * TWISTER_WORDS + 4
    state = fill(0x8b8b8b8b, size)
    for step in 0:2size-1
        here = step % size
        own, before, middle, beyond = here + 1, (here + size - 1) % size + 1, (here + 378) % size + 1, (here + 389) % size + 1
        if step < size
            mixed = state[own] ⊻ state[middle] ⊻ state[before]
            mixed = (mixed ⊻ (mixed >> 27)) * 0x0019660d
            state[middle] += mixed
            state[own] = mixed + (step == 0 ? length(key) : step <= length(key) ? key[step] + step : step) % UInt32
            state[beyond] += state[own]
        else
            mixed = state[own] + state[middle] + state[before]
            mixed = (mixed ⊻ (mixed >> 27)) * 0x5d588b65
            state[middle] ⊻= mixed
            state[own] = mixed - here % UInt32
            state[beyond] ⊻= state[own]
        end
    end
    return state
end

@inline function next_pair!(rng::MersenneTwister)
    ring, i = rng.ring, rng.oldest
    j = ifelse(i + TWISTER_LAG > TWISTER_WORDS, i + TWISTER_LAG - TWISTER_WORDS, i + TWISTER_LAG)
    @inbounds begin
        low = (ring[i] << 19) ⊻ bitrotate(rng.carried[2], 32) ⊻ ring[j]
        high = (ring[i+1] << 19) ⊻ bitrotate(rng.carried[1], 32) ⊻ ring[j+1]
        ring[i] ⊻= (low >> 12) ⊻ (low & 0x000ffafffffffb3f)
        ring[i+1] ⊻= (high >> 12) ⊻ (high & 0x000ffdfffc90fffd)
        rng.carried = (low, high)
        rng.oldest = ifelse(i + 2 > TWISTER_WORDS, 1, i + 2)
        return (ring[i], ring[i+1])
    end
end

function fill_pairs!(shape::Function, rng::MersenneTwister, array::Array, count::Int)
    for i in 1:2:count
        low, high = next_pair!(rng)
        @inbounds array[i], array[i+1] = shape(low), shape(high)
    end
end

@inline function next_float_bits!(rng::MersenneTwister)
    if rng.floats_used == FLOAT_BATCH
        @noinline fill_pairs!(identity, rng, rng.floats, FLOAT_BATCH)
        rng.floats_used = 0
    end
    return @inbounds rng.floats[rng.floats_used+=1]
end

# Each word has twelve bits that are not random, so one more pair is spent on mending every four.
@noinline function refill_integers!(rng::MersenneTwister)
    wide() = ((low, high) = next_pair!(rng); UInt128(high) << 64 | low)
    map!(_ -> wide(), rng.integers, rng.integers)
    for group in Iterators.partition(1:INTEGER_BATCH, 4)
        filler = wide()
        for (place, i) in enumerate(group)
            rng.integers[i] ⊻= filler << (60 - 12place)
        end
    end
    rng.integer_bytes_left = 16 * INTEGER_BATCH
end

function rand(rng::MersenneTwister, ::SamplerType{T}) where {T<:Union{Bool,BitInteger}}
    sizeof(T) < 8 && return next_float_bits!(rng) % T
    rng.integer_bytes_left < sizeof(T) && refill_integers!(rng)
    offset = rng.integer_bytes_left = (rng.integer_bytes_left - sizeof(T)) & -sizeof(T)
    return (rng.integers[offset>>4+1] >> 8(offset & 15)) % T
end

fraction_bits(rng::MersenneTwister) = next_float_bits!(rng) & FRACTION_MASK

function wide_bits(rng::MersenneTwister, count::Int)
    count > 104 && return rand(rng, UInt128)
    count <= 52 && return UInt128(next_float_bits!(rng))
    # Both halves come from one batch.
    rng.floats_used == FLOAT_BATCH - 1 && (rng.floats_used += 1)
    return UInt128(next_float_bits!(rng)) << 52 ⊻ next_float_bits!(rng)
end

low_bits_as_float(::Type{T}, bits::UInt64) where {T<:IEEEFloat} =
    reinterpret(T, bits % uinttype(T) & Base.significand_mask(T) | reinterpret(Unsigned, one(T))) - one(T)
rand(rng::MersenneTwister, ::SamplerTrivial{CloseOpen01{T}}) where {T<:IEEEFloat} = low_bits_as_float(T, next_float_bits!(rng))

"Fill an array from the generator's floats. A long one takes all but its end straight from the stream, past the batch."
function fill_floats!(shape::Function, rng::MersenneTwister, array::Array)
    direct = length(array) < TWISTER_WORDS + 2 ? 0 : (length(array) - 2) & -2
    fill_pairs!(shape, rng, array, direct)
    for i in direct+1:length(array)
        @inbounds array[i] = shape(next_float_bits!(rng))
    end
    return array
end
rand!(rng::MersenneTwister, array::Array{Float64}, ::SamplerTrivial{CloseOpen01{Float64}}) =
    fill_floats!(bits -> low_bits_as_float(Float64, bits), rng, array)

stream_state(rng::MersenneTwister) =
    (rng.ring, rng.oldest, rng.carried, rng.floats, rng.floats_used, rng.integers, rng.integer_bytes_left)
Base.copy(rng::MersenneTwister) = MersenneTwister(rng.seed, deepcopy(stream_state(rng))...)
Base.:(==)(a::MersenneTwister, b::MersenneTwister) = stream_state(a) == stream_state(b)
Base.hash(rng::MersenneTwister, h::UInt) = hash(stream_state(rng), h)
Base.show(io::IO, rng::MersenneTwister) = print(io, MersenneTwister, "(", repr(rng.seed), ")")

function Base.copy!(target::MersenneTwister, source::MersenneTwister)
    for name in fieldnames(MersenneTwister)
        value = getfield(source, name)
        isconst(MersenneTwister, name) ? copyto!(getfield(target, name), value) : setfield!(target, name, value)
    end
    return target
end
