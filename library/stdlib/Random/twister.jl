# The stream of `twister.rs` is floats from 1 up to 2, from which this makes every other kind of value.

const STATE_WORDS = 385
const SHORTEST_DIRECT_FILL = 384
const FLOAT_BATCH = 1002
const INTEGER_BATCH = 501

"`MersenneTwister([seed])` is a generator with a very long period and a large state."
mutable struct MersenneTwister <: AbstractRNG
    seed::Any
    const state::Vector{UInt64}
    # Floats and integers are made in separate batches, and each is handed out until its batch is spent.
    const floats::Vector{UInt64}
    floats_used::Int
    const integers::Vector{UInt128}
    integer_bytes_left::Int
end

MersenneTwister(seed=nothing) =
    seed!(MersenneTwister(seed, zeros(UInt64, STATE_WORDS), zeros(UInt64, FLOAT_BATCH), 0,
        zeros(UInt128, INTEGER_BATCH), 0), seed)

function seed!(rng::MersenneTwister, seed)
    rng.seed = seed === nothing ? rand(RandomDevice(), UInt128) : deepcopy(seed)
    ccall(:limpid_twister_seed, Cvoid, (Ptr{UInt64}, Ptr{UInt64}), rng.state, hash_seed(rng.seed))
    rng.floats_used, rng.integer_bytes_left = FLOAT_BATCH, 0
    fill!(rng.floats, 0)
    fill!(rng.integers, 0)
    return rng
end

"Fill the start of an array with the next `count` pairs of words."
fill_pairs!(rng::MersenneTwister, array::Array, count::Int) =
    ccall(:limpid_twister_fill, Cvoid, (Ptr{UInt64}, Ptr{Cvoid}, Int), rng.state, array, count)

@inline function next_float_bits!(rng::MersenneTwister)
    if rng.floats_used == FLOAT_BATCH
        @noinline fill_pairs!(rng, rng.floats, FLOAT_BATCH ÷ 2)
        rng.floats_used = 0
    end
    return @inbounds rng.floats[rng.floats_used+=1]
end

# Each word has twelve bits that are not random, so one more pair is spent on mending every four.
@noinline function refill_integers!(rng::MersenneTwister)
    fillers = Vector{UInt128}(undef, cld(INTEGER_BATCH, 4))
    fill_pairs!(rng, rng.integers, INTEGER_BATCH)
    fill_pairs!(rng, fillers, length(fillers))
    for i in 0:INTEGER_BATCH-1
        rng.integers[i+1] ⊻= fillers[i>>2+1] << (48 - 12(i & 3))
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
    return float_pair_bits(rng, 52)
end

"Fill an array from the generator's floats. A long one takes all but its end straight from the stream, past the batch."
function fill_floats!(shape::Function, rng::MersenneTwister, array::Array{Float64})
    direct = length(array) < SHORTEST_DIRECT_FILL ? 0 : (length(array) - 2) & -2
    direct > 0 && fill_pairs!(rng, array, direct ÷ 2)
    for i in 1:direct
        @inbounds array[i] = shape(reinterpret(UInt64, array[i]))
    end
    for i in direct+1:length(array)
        @inbounds array[i] = shape(next_float_bits!(rng))
    end
    return array
end
rand!(rng::MersenneTwister, array::Array{Float64}, ::SamplerTrivial{CloseOpen01{Float64}}) =
    fill_floats!(bits -> low_bits_as_float(Float64, bits), rng, array)

# Arrays of other types are made in blocks of 16 bytes, each from two floats, and their last few elements one by one.

function raw_blocks(rng::MersenneTwister, count::Int)
    floats = fill_floats!(bits -> reinterpret(Float64, bits), rng, Vector{Float64}(undef, 2count))
    return collect(reinterpret(UInt128, floats))
end

"Two floats of one batch, side by side or overlapping."
function float_pair_bits(rng::MersenneTwister, shift::Int)
    rng.floats_used == FLOAT_BATCH - 1 && (rng.floats_used += 1)
    return UInt128(next_float_bits!(rng)) << shift ⊻ next_float_bits!(rng)
end

"Blocks whose every bit is random. Each one at the front mends four at the back, and is then drawn again."
function whole_blocks(rng::MersenneTwister, count::Int)
    blocks = raw_blocks(rng, count)
    unmended = count
    while unmended >= 5
        spent = unmended ÷ 5
        for filler in 1:spent, place in 0:3
            blocks[unmended-4(filler-1)-place] ⊻= blocks[filler] << (48 - 12place)
        end
        unmended -= 4spent
        copyto!(blocks, raw_blocks(rng, spent))
    end
    filler = unmended > 0 ? float_pair_bits(rng, 64) : UInt128(0)
    for i in 1:unmended
        blocks[i] ⊻= filler << 12i
    end
    return blocks
end

function fill_from_blocks!(rng::MersenneTwister, array::Array{T}, elements::AbstractVector{T}) where {T}
    copyto!(array, elements)
    for i in length(elements)+1:length(array)
        array[i] = rand(rng, T)
    end
    return array
end

rand!(rng::MersenneTwister, array::Array{T}, ::SamplerType{T}) where {T<:BitInteger} =
    fill_from_blocks!(rng, array, reinterpret(T, whole_blocks(rng, sizeof(array) ÷ 16)))

function rand!(rng::MersenneTwister, array::Array{T}, ::SamplerTrivial{CloseOpen01{T}}) where {T<:Union{Float16,Float32}}
    words = reinterpret(uinttype(T), map(block -> block ⊻ block << 26, raw_blocks(rng, sizeof(array) ÷ 16)))
    return fill_from_blocks!(rng, array, T[low_bits_as_float(T, UInt64(word)) for word in words])
end

function rand!(rng::MersenneTwister, flags::Array{Bool}, ::SamplerType{Bool})
    blocks = raw_blocks(rng, length(flags) ÷ 16)
    spare = isempty(blocks) ? next_float_bits!(rng) : blocks[1] % UInt64 ⊻ (blocks[1] % UInt64) >> 17
    bytes = reinterpret(UInt8, map(block -> block ⊻ block << 5, blocks))
    for i in eachindex(flags)
        flags[i] = i <= length(bytes) ? isodd(bytes[i]) : isodd(spare >> (i - 1 - length(bytes)))
    end
    return flags
end

stream_state(rng::MersenneTwister) = (rng.state, rng.floats, rng.floats_used, rng.integers, rng.integer_bytes_left)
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
