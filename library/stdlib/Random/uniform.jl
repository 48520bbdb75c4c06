# Uniform draws from types and collections, all built on a generator's 64-bit words.

function rand(rng::AbstractRNG, sampler::SamplerType{T}) where {T<:Union{Bool,BitInteger}}
    T === UInt64 && throw(MethodError(rand, (rng, sampler)))
    word = rand(rng, SamplerType{UInt64}())
    sizeof(T) <= 8 && return (word >> (64 - 8sizeof(T))) % T
    return (UInt128(word) << 64 | rand(rng, SamplerType{UInt64}())) % T
end

const FRACTION_MASK = 0x000fffffffffffff

"52 random bits."
fraction_bits(rng::AbstractRNG) = rand(rng, SamplerType{UInt64}()) & FRACTION_MASK

"Julia asks a new generator to define this. Nothing here needs it, since all are drawn from as `UInt64`s."
function rng_native_52 end

low_bits_as_float(::Type{T}, bits::UInt64) where {T<:IEEEFloat} =
    reinterpret(T, bits % uinttype(T) & Base.significand_mask(T) | Base.exponent_one(T)) - one(T)
rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen01{T}}) where {T<:IEEEFloat} = low_bits_as_float(T, fraction_bits(rng))
function rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen01{BigFloat}})
    words = rand(rng, UInt64, cld(precision(BigFloat), 64))
    words[1] <<= -precision(BigFloat) & 63
    return ldexp(BigFloat(from_words(words, UInt64(0))), -64 * length(words))
end

from_words(lower::Vector{UInt64}, highest::UInt64) = foldr((word, above) -> above << 64 + word, lower; init=BigInt(highest))

rand(rng::AbstractRNG, ::SamplerType{Complex{T}}) where {T<:Real} = Complex(rand(rng, T), rand(rng, T))
rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:Tuple} = map(Field -> rand(rng, Field), fieldtypes(T))
rand(rng::AbstractRNG, ::SamplerType{Pair{A,B}}) where {A,B} = Pair{A,B}(rand(rng, A), rand(rng, B))
function rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:AbstractChar}
    code = rand(rng, 0x00000000:0x0010f7ff)
    return T(code < 0xd800 ? code : code + 0x0800)
end

@noinline throw_empty() = throw(ArgumentError("collection must be non-empty"))

"A word below `count`, where zero stands for no limit, by Lemire's method of multiplying and rarely dividing."
@inline function word_below(rng::AbstractRNG, count::U) where {U<:Union{UInt32,UInt64}}
    iszero(count) && return rand(rng, SamplerType{U}())
    while true
        product = widemul(rand(rng, SamplerType{U}()), count)
        fraction = product % U
        (fraction >= count || fraction >= rem(-count, count)) && return (product >> 8sizeof(U)) % U
    end
end

"A number up to `limit`, found by drawing as many bits as it has until they are in range."
@inline function masked_up_to(draw::Function, limit::U) where {U<:Unsigned}
    mask = typemax(U) >> leading_zeros(limit)
    while true
        candidate = draw() & mask
        candidate <= limit && return candidate
    end
end

@inline function draw(rng::AbstractRNG, range::AbstractUnitRange{T}) where {T<:BitInteger64}
    span = unsigned(last(range) - first(range))
    return first(range) + word_below(rng, sizeof(T) == 8 ? span + 0x01 : UInt32(span) + 0x01) % T
end

function draw(rng::AbstractRNG, range::AbstractUnitRange{T}) where {T<:Union{Int128,UInt128}}
    span = unsigned(last(range) - first(range))
    return first(range) + masked_up_to(() -> wide_bits(rng, top_set_bit(span)), span) % T
end

"A word whose lowest `count` bits, at least, are random."
wide_bits(rng::AbstractRNG, count::Int) = count <= 64 ? UInt128(rand(rng, UInt64)) : rand(rng, UInt128)

function draw(rng::AbstractRNG, range::AbstractUnitRange{BigInt})
    span = last(range) - first(range)
    iszero(span) && return first(range)
    lower = Vector{UInt64}(undef, Base.limb_count(span) - 1)
    while true
        rand!(rng, lower)
        highest = rand(rng, UInt64(0):Base.limb(span, length(lower) + 1))
        offset = from_words(lower, highest)
        offset <= span && return first(range) + offset
    end
end

@inline draw(rng::AbstractRNG, array::AbstractArray) = @inbounds array[draw(rng, firstindex(array):lastindex(array))]

function draw(rng::AbstractRNG, choices::Tuple)
    count = length(choices)
    count == 1 && return choices[1]
    count == 2 && return choices[1+rand(rng, Bool)]
    while count == 3
        index = fraction_bits(rng) ÷ 0x0005555555555555
        index < 3 && return choices[1+index]
    end
    return choices[ispow2(count) ? 1 + rand(rng, UInt32) & (count - 1) : draw(rng, 1:count)]
end

function draw(rng::AbstractRNG, text::AbstractString)
    while true
        i = draw(rng, 1:(text isa String ? ncodeunits(text) : lastindex(text)))
        isvalid(text, i) && return text[i]
    end
end

function draw(rng::AbstractRNG, set::BitSet)
    while true
        candidate = draw(rng, first(set):last(set))
        candidate in set && return candidate
    end
end

const Unindexed = Union{AbstractDict,AbstractSet,Base.ValueIterator}
draw(rng::AbstractRNG, collection::Unindexed) = first(Iterators.drop(collection, draw(rng, 1:length(collection)) - 1))

const Collection = Union{AbstractArray,Tuple,AbstractString,Unindexed}

Sampler(::Type{<:AbstractRNG}, source::Collection, ::Repetition) =
    isempty(source) ? throw_empty() : SamplerTrivial(source)
Sampler(RNG::Type{<:AbstractRNG}, source::Union{AbstractString,Unindexed}, many::Val{Inf}) =
    source isa BitSet && !isempty(source) ? SamplerTrivial(source) : Sampler(RNG, collect(source), many)
rand(rng::AbstractRNG, sampler::SamplerTrivial{<:Collection}) = draw(rng, sampler.self)

# The commonest sources skip the protocol.
@inline rand(rng::AnyXoshiro, source::Union{UnitRange{Int},Array}) =
    isempty(source) ? throw_empty() : draw(state_of(rng), source)

function rand!(rng::AbstractRNG, bits::BitArray, ::SamplerType{Bool})
    isempty(bits) && return bits
    rand!(rng, bits.chunks)
    bits.chunks[end] &= typemax(UInt64) >> (-length(bits) & 63)
    return bits
end

"`bitrand([rng,] dims...)` is a `BitArray` of random bits."
bitrand(rng::AbstractRNG, dims...) = rand!(rng, BitArray(undef, dims...))
bitrand(dims...) = bitrand(default_rng(), dims...)

const ALPHANUMERIC = Vector{UInt8}("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")

"`randstring([rng,] [chars,] n = 8)` is a string of `n` random characters, letters and digits unless `chars` is given."
randstring(rng::AbstractRNG, chars=ALPHANUMERIC, n::Integer=8) = String(rand(rng, chars, n))
randstring(rng::AbstractRNG, n::Integer) = randstring(rng, ALPHANUMERIC, n)
randstring(chars=ALPHANUMERIC, n::Integer=8) = randstring(default_rng(), chars, n)
randstring(n::Integer) = randstring(default_rng(), n)
