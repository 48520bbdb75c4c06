"`Xoshiro([seed])` is Blackman and Vigna's generator xoshiro256++: small, fast, and the default."
mutable struct Xoshiro <: AbstractRNG
    s0::UInt64
    s1::UInt64
    s2::UInt64
    s3::UInt64
    # What a new task's generator is split from.
    s4::UInt64
end
Xoshiro(a::Integer, b::Integer, c::Integer, d::Integer) = start_at!(unseeded(), UInt64[a, b, c, d])
Xoshiro(seed=nothing) = seed!(unseeded(), seed)
unseeded() = Xoshiro(0, 0, 0, 0, 0)

"The generator that `rand()` uses, which stands for the `Xoshiro` of the running task."
struct TaskLocalRNG <: AbstractRNG end

"The generator that is used when none is given."
default_rng() = TaskLocalRNG()
const GLOBAL_RNG = TaskLocalRNG()

const AnyXoshiro = Union{Xoshiro,TaskLocalRNG}

state_of(rng::Xoshiro) = rng
@inline function state_of(::TaskLocalRNG)
    rng = current_task().generator
    return rng isa Xoshiro ? rng : seed_task!(nothing)
end
@noinline seed_task!(seed) = (current_task().generator = Xoshiro(seed))::Xoshiro

# Julia's constants, so that a seeded program's tasks draw the same numbers. There is a pair for each word of state.
const SPLIT_MASKS = (0x214c146c88e47cb7, 0xa66d8cc21285aafa, 0x68c7ef2d7b1a54d4, 0xb053a7d7aa238c61)
const SPLIT_FACTORS = (0xaef17502108ef2d9, 0xf34026eeb86766af, 0x38fd70ad58dd9fbb, 0x6677f9b93ab0c04d)

# The output function of O'Neill's PCG-RXS-M-XS.
function permuted(word::UInt64, factor::UInt64)
    word = (word ⊻ word >> (word >> 59 + 5)) * factor
    return word ⊻ word >> 43
end

# The parent's own stream is left as it is.
function Base.split_generator(parent::Xoshiro)
    weight = parent.s4
    parent.s4 = weight * 0xd1342543de82ef95 + 1
    word(i::Int, old::UInt64) = permuted(old + (weight ⊻ SPLIT_MASKS[i]) * (2old + 1), SPLIT_FACTORS[i])
    return Xoshiro(word(1, parent.s0), word(2, parent.s1), word(3, parent.s2), word(4, parent.s3), parent.s4)
end

function start_at!(rng::Xoshiro, words::Vector{UInt64})
    rng.s0, rng.s1, rng.s2, rng.s3 = words
    rng.s4 = rng.s0 + 3 * rng.s1 + 5 * rng.s2 + 7 * rng.s3
    return rng
end

seed!(rng::Xoshiro, seed) = start_at!(rng, seed === nothing ? rand(RandomDevice(), UInt64, 4) : hash_seed(seed))
seed!(rng::TaskLocalRNG, seed) = (task_local_storage(SEED_KEY, copy(seed_task!(seed))); rng)

# The state that `seed!` last gave this task's generator, from which each test set starts.
const SEED_KEY = :__RANDOM_SEED__
get_tls_seed() = get!(() -> copy(default_rng()), task_local_storage(), SEED_KEY)::Xoshiro

words_of(rng::AnyXoshiro) = (state = state_of(rng); (state.s0, state.s1, state.s2, state.s3, state.s4))
Base.copy(rng::AnyXoshiro) = Xoshiro(words_of(rng)...)
Base.:(==)(a::AnyXoshiro, b::AnyXoshiro) = words_of(a) == words_of(b)
Base.hash(rng::AnyXoshiro, h::UInt) = hash(words_of(rng), h)
function Base.copy!(target::AnyXoshiro, source::AnyXoshiro)
    state = state_of(target)
    state.s0, state.s1, state.s2, state.s3, state.s4 = words_of(source)
    return target
end

rotated(word::UInt64, n::UInt) = (word << n) | (word >> (0x0000000000000040 - n))

@inline function next_word!(rng::Xoshiro)
    a, b, c, d = rng.s0, rng.s1, rng.s2, rng.s3
    setfield!(rng, :s0, a ⊻ (b ⊻ d))
    setfield!(rng, :s1, b ⊻ (a ⊻ c))
    setfield!(rng, :s2, (a ⊻ c) ⊻ (b << 0x11))
    setfield!(rng, :s3, rotated(b ⊻ d, UInt(45)))
    return rotated(a + d, UInt(23)) + a
end

unit_float(word::UInt64) = Float64((word >> 0x0b) % Int) * 0x1p-53
unit_float(word::UInt32) = Float32(word >> 0x08) * Float32(0x1p-24)
unit_float(word::UInt16) = Float16(Float32(word >> 0x05) * Float32(0x1p-11))

@inline rand(rng::AnyXoshiro, ::SamplerType{UInt64}) = next_word!(state_of(rng))
@inline fraction_bits(rng::AnyXoshiro) = next_word!(state_of(rng)) >> 0x0c
rand(rng::AnyXoshiro, ::SamplerTrivial{CloseOpen01{T}}) where {T<:IEEEFloat} =
    unit_float(rand(rng, SamplerType{uinttype(T)}()))
@inline rand(rng::AnyXoshiro) = unit_float(next_word!(state_of(rng)))
@inline rand() = unit_float(next_word!(state_of(TaskLocalRNG())))

# An array of 64 bytes or more is filled from eight generators side by side, which the processor runs as one.
const LANES = 8
const LANE_MULTIPLIERS = (0x02011ce34bce797f, 0x5a94851fb48a6e05, 0x3688cf5d48899fa7, 0x867b4bb4c42e5661)

"Fill `count` blocks with a word from each of the lanes that are split from `rng`, or with a `Float64`."
function fill_blocks!(rng::Xoshiro, to::Ptr{UInt64}, count::Int, as_floats::Bool)
    lanes = Vector{UInt64}(undef, 4LANES)
    for i in 0:4LANES-1
        lanes[i+1] = LANE_MULTIPLIERS[i÷LANES+1] * next_word!(rng)
    end
    ccall(:limpid_xoshiro_lanes, Cvoid, (Ptr{UInt64}, Ptr{UInt64}, Int, Bool), lanes, to, count, as_floats)
end

"Store the low `count` bytes of a word."
function store_bytes!(to::Ptr{UInt64}, word::UInt64, count::Int)
    count >= 8 && return unsafe_store!(to, word)
    foreach(i -> unsafe_store!(BytePointer(to), (word >> 8(i - 1)) % UInt8, i), 1:count)
    return to
end

function fill_words!(shape::Function, rng::Xoshiro, to::Ptr{UInt64}, size::Int)
    if size >= 8LANES
        words = size ÷ 8LANES * LANES
        fill_blocks!(rng, to, size ÷ 8LANES, shape === float_word)
        if shape !== identity && shape !== float_word
            for i in 1:words
                unsafe_store!(to, shape(unsafe_load(to, i)), i)
            end
        end
        to += 8words
    end
    left = size % 8LANES
    for offset in 0:8:left-1
        store_bytes!(to + offset, shape(next_word!(rng)), left - offset)
    end
end

"A word of random bits as a word of as many floats as fit in it."
@inline function packed_floats(::Type{T}, word::UInt64) where {T<:IEEEFloat}
    packed = UInt64(0)
    for shift in 0:8sizeof(T):63
        packed |= UInt64(reinterpret(Unsigned, unit_float((word >> shift) % uinttype(T)))) << shift
    end
    return packed
end
float_word(word::UInt64) = reinterpret(UInt64, unit_float(word))

const Contiguous{T} = Union{Array{T},Memory{T},Base.ContiguousView{T,<:Any,<:Array}}

function fill_array!(shape::Function, rng::AnyXoshiro, array::Contiguous)
    GC.@preserve array fill_words!(shape, state_of(rng), Ptr{UInt64}(pointer(array)), length(array) * sizeof(eltype(array)))
    return array
end
rand!(rng::AnyXoshiro, array::Contiguous{T}, ::SamplerType{T}) where {T<:BitInteger} = fill_array!(identity, rng, array)
rand!(rng::AnyXoshiro, array::Contiguous{T}, ::SamplerTrivial{CloseOpen01{T}}) where {T<:IEEEFloat} =
    fill_array!(T === Float64 ? float_word : word -> packed_floats(T, word), rng, array)

# One word gives 64 flags: each of its eight bit planes fills eight bytes.
bit_plane(word::UInt64, plane::Int) = (word >> plane) & 0x0101010101010101

function rand!(source::AnyXoshiro, flags::Contiguous{Bool}, ::SamplerType{Bool})
    rng = state_of(source)
    blocks = length(flags) < 640 ? 0 : length(flags) ÷ 64LANES
    GC.@preserve flags begin
        to = Ptr{UInt64}(pointer(flags))
        words = Vector{UInt64}(undef, blocks * LANES)
        blocks > 0 && GC.@preserve words fill_blocks!(rng, pointer(words), blocks, false)
        for block in 0:blocks-1, lane in 1:LANES
            word = words[block*LANES+lane]
            for plane in 0:7
                unsafe_store!(to, bit_plane(word, plane), (8block + plane) * LANES + lane)
            end
        end
        word = UInt64(0)
        for offset in blocks*64LANES:8:length(flags)-1
            left = length(flags) - offset
            plane = left < 8 ? 0 : (offset >> 3) & 7
            plane == 0 && (word = next_word!(rng))
            store_bytes!(to + offset, bit_plane(word, plane), left)
        end
    end
    return flags
end
