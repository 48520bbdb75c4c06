# Where a generator's first state comes from.

"A generator that reads the operating system's entropy, and cannot be seeded."
struct RandomDevice <: AbstractRNG end
RandomDevice(::Nothing) = RandomDevice()

function rand(::RandomDevice, ::SamplerType{UInt64})
    word = Ref(UInt64(0))
    systemerror("getentropy", ccall(:getentropy, Cint, (Ptr{UInt64}, Csize_t), word, 8) != 0)
    return word[]
end

@native sha256!(to::BytePointer, from::BytePointer, size::Int)::BytePointer = limpid_sha256

"Four words that depend on every bit of the seed."
function hash_seed(seed)
    bytes = seed_bytes(seed)
    words = Vector{UInt64}(undef, 4)
    GC.@preserve bytes words sha256!(BytePointer(pointer(words)), pointer(bytes), length(bytes))
    return words
end

function append_word!(bytes::Vector{UInt8}, word::Unsigned)
    for i in 0:sizeof(word)-1
        push!(bytes, (word >> 8i) % UInt8)
    end
    return bytes
end

# The last byte of each kind of seed keeps it apart from the other kinds.
function seed_bytes(seed::Integer)
    bytes = UInt8[]
    magnitude = seed < 0 ? ~seed : seed
    for i in 1:max(cld(top_set_bit(magnitude), 32), 1)
        append_word!(bytes, (magnitude >> 32(i - 1)) % UInt32)
    end
    return seed < 0 ? push!(bytes, 0x01) : bytes
end
seed_bytes(seed::Union{AbstractArray{UInt32},AbstractArray{UInt64}}) =
    push!(foldl((bytes, word) -> append_word!(bytes, UInt64(word)), seed; init=UInt8[]), 0x10)
function seed_bytes(seed::AbstractString)
    bytes = Vector{UInt8}(String(seed))
    padding = 4 - length(bytes) % 4
    return push!(append!(bytes, fill(UInt8(padding), padding)), 0x05)
end

"`Random.seed!([rng,] seed)` restarts a generator on the stream that a seed names, or on an unpredictable one."
seed!(seed=nothing) = seed!(default_rng(), seed)
seed!(rng::AbstractRNG) = seed!(rng, nothing)
seed!(device::RandomDevice, ::Nothing) = device
