# The protocol that joins generators to the things that they draw from.

"A generator of random numbers. A new one needs `rand(rng, ::Random.SamplerType{UInt64})`."
abstract type AbstractRNG end

Base.broadcastable(rng::AbstractRNG) = Ref(rng)

"""
    Sampler(RNG, source, repetition = Val(Inf))

A source of values of type `T`, made ready for one draw (`Val(1)`) or for many. `rand(rng, sampler)` draws from it.
"""
abstract type Sampler{T} end

const Repetition = Union{Val{1},Val{Inf}}

"The sampler of a type. Define `rand(rng::AbstractRNG, ::Random.SamplerType{T})` to make `rand(T)` work."
struct SamplerType{T} <: Sampler{T} end

"The sampler of any other source, which `sampler[]` gives back."
struct SamplerTrivial{S,T} <: Sampler{T}
    self::S
end
SamplerTrivial(source::S) where {S} = SamplerTrivial{S,gentype(S)}(source)

"A sampler that holds its source, as `sampler[]`, and what was computed for it in advance, as `sampler.data`."
struct SamplerSimple{S,D,T} <: Sampler{T}
    self::S
    data::D
end
SamplerSimple(source::S, data::D) where {S,D} = SamplerSimple{S,D,gentype(S)}(source, data)

Base.getindex(::SamplerType{T}) where {T} = T
Base.getindex(sampler::Union{SamplerTrivial,SamplerSimple}) = sampler.self
Base.eltype(::Type{<:Sampler{T}}) where {T} = T

"The type of the values that a source gives."
gentype(::Type{S}) where {S} = eltype(S)
gentype(source) = gentype(typeof(source))

"The floats from 0 up to 1."
struct CloseOpen01{T<:AbstractFloat} end
Base.eltype(::Type{CloseOpen01{T}}) where {T} = T

Sampler(rng::AbstractRNG, source, repetition::Repetition=Val(Inf)) = Sampler(typeof(rng), source, repetition)
Sampler(RNG::Type{<:AbstractRNG}, source) = Sampler(RNG, source, Val(Inf))
Sampler(::Type{<:AbstractRNG}, source, ::Repetition) = SamplerTrivial(source)
Sampler(::Type{<:AbstractRNG}, ::Type{T}, ::Repetition) where {T} = SamplerType{T}()
Sampler(::Type{<:AbstractRNG}, ::Type{T}, ::Repetition) where {T<:AbstractFloat} = SamplerTrivial(CloseOpen01{T}())
Sampler(RNG::Type{<:AbstractRNG}, sampler::Sampler, repetition::Repetition) =
    throw(MethodError(Sampler, (RNG, sampler, repetition)))

rand(rng::AbstractRNG, source) = rand(rng, Sampler(typeof(rng), source, Val(1)))
rand(rng::AbstractRNG) = rand(rng, Float64)
rand(source) = rand(default_rng(), source)

# A lone tuple of integers is a source, not a size.
rand(rng::AbstractRNG, source, dims::Dims) = rand!(rng, Array{element_type(source)}(undef, dims), source)
rand(rng::AbstractRNG, source, first::Integer, rest::Integer...) = rand(rng, source, Dims((first, rest...)))
rand(rng::AbstractRNG, first::Integer, rest::Integer...) = rand(rng, Float64, Dims((first, rest...)))
rand(rng::AbstractRNG, first::Integer, second::Integer, rest::Integer...) =
    rand(rng, Float64, Dims((first, second, rest...)))
rand(rng::AbstractRNG, source::Dims) = rand(rng, Sampler(typeof(rng), source, Val(1)))
rand(source, dims::Dims) = rand(default_rng(), source, dims)
rand(source, first::Integer, rest::Integer...) = rand(default_rng(), source, first, rest...)

element_type(::Type{T}) where {T} = T
element_type(source) = gentype(source)

"`rand!([rng,] array, source = eltype(array))` fills an array with random values."
rand!(rng::AbstractRNG, array::AbstractArray, source=eltype(array)) =
    rand!(rng, array, Sampler(typeof(rng), source, Val(Inf)))
rand!(array::AbstractArray, source=eltype(array)) = rand!(default_rng(), array, source)
rand!(rng::AbstractRNG, array::AbstractArray, sampler::Sampler) = draw_each!(rng, array, sampler)

function draw_each!(rng::AbstractRNG, array::AbstractArray, sampler::Sampler)
    for i in eachindex(array)
        @inbounds array[i] = rand(rng, sampler)
    end
    return array
end
