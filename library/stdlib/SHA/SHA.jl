"The SHA-1, SHA-2 and SHA-3 hashes, and HMAC over them."
module SHA

export update!, digest!, HMAC_CTX, shake128, shake256, SHAKE_128_CTX, SHAKE_256_CTX

abstract type SHA_CTX end

# The state is a hasher of the `natives` crate, which holds no pointers.
function fresh_state(algorithm::Int)
    state = Vector{UInt8}(undef, ccall(:limpid_sha_state_size, Int, ()))
    ccall(:limpid_sha_start, Cvoid, (Ptr{UInt8}, Int), state, algorithm)
    return state
end

"Adds bytes to what a hash context has seen."
function update!(context::SHA_CTX, data::Union{Vector{UInt8},String,SubString{String}})
    context.used && error("Cannot update CTX after `digest!` has been called on it")
    ccall(:limpid_sha_update, Cvoid, (Ptr{UInt8}, Ptr{UInt8}, Int), context.state, data, sizeof(data))
    return nothing
end

update!(context::SHA_CTX, data::AbstractString) = update!(context, String(data))
update!(context::SHA_CTX, data::Union{AbstractVector{UInt8},Tuple{Vararg{UInt8}}}) =
    update!(context, collect(UInt8, data))
update!(context::SHA_CTX, data::AbstractVector{UInt8}, count::Integer) = update!(context, first(data, count))

"Finishes a hash context, and gives the bytes of its hash."
function digest!(context::SHA_CTX, size::Integer=digestlen(typeof(context)))
    context.used = true
    digest = zeros(UInt8, size)
    ccall(:limpid_sha_finish, Cvoid, (Ptr{UInt8}, Ptr{UInt8}, Int), context.state, digest, length(digest))
    return digest
end

Base.copy(context::T) where {T<:SHA_CTX} = T(copy(context.state), context.used)

"The state of a keyed hash, from a fresh hash context and a key."
struct HMAC_CTX{T<:SHA_CTX}
    context::T
    outer_key::Vector{UInt8}

    function HMAC_CTX(context::T, key::AbstractVector{UInt8}, block_size::Integer=blocklen(T)) where {T<:SHA_CTX}
        short = length(key) > block_size ? digest!(absorb!(T(), key)) : key
        padded = copyto!(zeros(UInt8, block_size), short)
        return new{T}(absorb!(context, padded .⊻ 0x36), padded .⊻ 0x5c)
    end
end

update!(keyed::HMAC_CTX, data...) = update!(keyed.context, data...)
digest!(keyed::HMAC_CTX{T}) where {T} = digest!(absorb!(T(), vcat(keyed.outer_key, digest!(keyed.context))))

absorb!(context::Union{SHA_CTX,HMAC_CTX}, data) = (update!(context, data); context)

function absorb!(context::Union{SHA_CTX,HMAC_CTX}, io::IO)
    while !eof(io)
        update!(context, read(io, 1 << 16))
    end
    return context
end

# In the order of their numbers in the `natives` crate: name, title, and the bytes of a digest and of a block.
const ALGORITHMS = ((:sha1, "SHA1", 20, 64), (:sha2_224, "SHA2 224-bit", 28, 64), (:sha2_256, "SHA2 256-bit", 32, 64),
                    (:sha2_384, "SHA2 384-bit", 48, 128), (:sha2_512, "SHA2 512-bit", 64, 128),
                    (:sha2_512_224, "SHA2 512/224-bit", 28, 128), (:sha2_512_256, "SHA2 512/256-bit", 32, 128),
                    (:sha3_224, "SHA3 224-bit", 28, 144), (:sha3_256, "SHA3 256-bit", 32, 136),
                    (:sha3_384, "SHA3 384-bit", 48, 104), (:sha3_512, "SHA3 512-bit", 64, 72),
                    (:shake_128, "SHAKE128", 16, 168), (:shake_256, "SHAKE256", 32, 136))

context_name(name::Symbol) = Symbol(uppercase(String(name)), "_CTX")

for (number, (name, title, digest_size, block_size)) in enumerate(ALGORITHMS)
    Context, keyed = context_name(name), Symbol(:hmac_, name)
    @eval @doc $("The state of a $title hash, for `update!` and `digest!`.") mutable struct $Context <: SHA_CTX
        const state::Vector{UInt8}
        used::Bool
    end
    @eval $Context() = $Context(fresh_state($(number - 1)), false)
    @eval digestlen(::Type{$Context}) = $digest_size
    @eval blocklen(::Type{$Context}) = $block_size
    @eval Base.show(io::IO, ::$Context) = print(io, $title, " hash state")
    startswith(title, "SHAKE") && continue
    @eval export $Context, $name, $keyed
    @eval @doc $("The $title hash of a string, bytes or a stream.") $name(data) = digest!(absorb!($Context(), data))
    @eval @doc $("The HMAC of a message under a key, with the $title hash.") $keyed(key::AbstractVector{UInt8},
                                                                                    message) =
        digest!(absorb!(HMAC_CTX($Context(), key), message))
end

for bits in (224, 256, 384, 512)
    short, long = Symbol(:sha, bits), Symbol(:sha2_, bits)
    for (alias, name) in (short => long, Symbol(:hmac_, short) => Symbol(:hmac_, long),
                          context_name(short) => context_name(long))
        @eval export $alias
        @eval @doc $("Another name for `$name`.") const $alias = $name
    end
end

"The first `size` bytes of the SHAKE128 hash of some bytes."
shake128(data, size::Integer) = digest!(absorb!(SHAKE_128_CTX(), data), size)

"The first `size` bytes of the SHAKE256 hash of some bytes."
shake256(data, size::Integer) = digest!(absorb!(SHAKE_256_CTX(), data), size)

end
