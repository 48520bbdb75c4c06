# Normal and exponential samples, by Marsaglia and Tsang's ziggurat: 256 layers of equal area cover the density.

"The layers over a density. The first is the base with its tail, and the others run from the peak down."
struct Ziggurat
    # What turns the random bits into a position in each layer.
    scales::Vector{Float64}
    # Bits below this give a position that is certainly under the density.
    safe_below::Vector{Int}
    heights::Vector{Float64}
    tail_start::Float64
end

function Ziggurat(density::Function, edges::Vector{Float64}, bits::Int)
    inner = Float64[i == 1 ? edges[end] : i == 2 ? 0.0 : edges[i-1] for i in 1:256]
    return Ziggurat(Float64[ldexp(edge, -bits) for edge in edges],
        Int[trunc(Int, ldexp(inner[i] / edges[i], bits)) for i in 1:256],
                    Float64[i == 1 ? 1.0 : density(edges[i]) for i in 1:256], edges[end])
end

normal_density(x::Float64) = exp(-0.5 * x * x)
const NORMAL = Ziggurat(normal_density, NORMAL_EDGES, 51)
const EXPONENTIAL = Ziggurat(x -> exp(-x), EXPONENTIAL_EDGES, 52)

"Whether a random height in a layer lies under the density."
is_under(rng::AbstractRNG, table::Ziggurat, layer::Int, density::Float64) =
    (table.heights[layer-1] - table.heights[layer]) * rand(rng) + table.heights[layer] < density

@inline function normal_from(rng::AbstractRNG, bits::UInt64)
    magnitude = (bits >> 0x01) % Int
    layer = magnitude & 255 + 1
    x = ifelse(isodd(bits), -magnitude, magnitude) * @inbounds NORMAL.scales[layer]
    return magnitude < @inbounds(NORMAL.safe_below[layer]) ? x : normal_at_edge(rng, layer, magnitude, x)
end

@noinline function normal_at_edge(rng::AbstractRNG, layer::Int, magnitude::Int, x::Float64)::Float64
    layer > 1 && return is_under(rng, NORMAL, layer, normal_density(x)) ? x : randn(rng)
    while true
        excess = -inv(NORMAL.tail_start) * log1p(-rand(rng))
        -2 * log1p(-rand(rng)) > excess^2 && return flipsign(NORMAL.tail_start + excess, -(magnitude & 256))
    end
end

@inline function exponential_from(rng::AbstractRNG, bits::UInt64)
    magnitude = bits % Int
    layer = magnitude & 255 + 1
    x = magnitude * @inbounds EXPONENTIAL.scales[layer]
    return magnitude < @inbounds(EXPONENTIAL.safe_below[layer]) ? x : exponential_at_edge(rng, layer, x)
end

@noinline function exponential_at_edge(rng::AbstractRNG, layer::Int, x::Float64)::Float64
    layer == 1 && return EXPONENTIAL.tail_start - log1p(-rand(rng))
    return is_under(rng, EXPONENTIAL, layer, exp(-x)) ? x : randexp(rng)
end

"""
`randexp([rng,] [T = Float64,] [dims...])` is a sample of the exponential distribution of scale 1, or an array of them.
"""
function randexp end
"`randn!([rng,] array)` fills an array with samples of the standard normal distribution."
function randn! end
"`randexp!([rng,] array)` fills an array with samples of the exponential distribution of scale 1."
function randexp! end

"Fill a long array with 52 random bits for each element, faster than one by one. Gives whether it did."
prefill_bits!(::AbstractRNG, ::AbstractArray) = false
prefill_bits!(rng::AnyXoshiro, array::Array{Float64}) =
    length(array) >= 7 && (fill_array!(word -> word >> 12, rng, array); true)
prefill_bits!(rng::MersenneTwister, array::Array{Float64}) =
    length(array) >= 13 && (fill_floats!(bits -> reinterpret(Float64, bits & FRACTION_MASK), rng, array); true)

for (sample, sample!, from_bits) in ((:randn, :randn!, :normal_from), (:randexp, :randexp!, :exponential_from))
    @eval begin
        @inline $sample(rng::AbstractRNG=default_rng()) = $from_bits(rng, fraction_bits(rng))
        $sample(rng::AbstractRNG, ::Type{T}) where {T<:IEEEFloat} = T($sample(rng))
        $sample(rng::AbstractRNG, ::Type{T}, dims::Dims) where {T} = $sample!(rng, Array{T}(undef, dims))
        $sample(rng::AbstractRNG, T::Type, first::Integer, rest::Integer...) = $sample(rng, T, Dims((first, rest...)))
        $sample(rng::AbstractRNG, first::Union{Integer,Dims}, rest::Integer...) = $sample(rng, Float64, first, rest...)
        $sample(first::Union{Type,Integer,Dims}, rest...) = $sample(default_rng(), first, rest...)
        $sample!(array::AbstractArray) = $sample!(default_rng(), array)
        function $sample!(rng::AbstractRNG, array::AbstractArray{T}) where {T}
            prefilled = prefill_bits!(rng, array)
            @inbounds for i in eachindex(array)
                array[i] = prefilled ? $from_bits(rng, reinterpret(UInt64, array[i])) : $sample(rng, T)
            end
            return array
        end
    end
end

randn(rng::AbstractRNG, ::Type{Complex{T}}) where {T<:AbstractFloat} =
    sqrt(T(0.5)) * Complex(randn(rng, T), randn(rng, T))
randexp(rng::AbstractRNG, ::Type{T}) where {T<:AbstractFloat} = -log1p(-rand(rng, T))

# Marsaglia's polar method serves any precision.
function randn(rng::AbstractRNG, ::Type{T}) where {T<:AbstractFloat}
    while true
        point = Complex(2 * rand(rng, T) - 1, 2 * rand(rng, T) - 1)
        0 < abs2(point) < 1 && return real(point) * sqrt(-2 * log(abs2(point)) / abs2(point))
    end
end
