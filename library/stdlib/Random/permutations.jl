# Random orders and subsets.

"An index from 1 to `count`, from as many bits as the larger of `reach` and 4 indices need."
@inline function random_index(rng::AbstractRNG, count::Int, reach::Int=count)
    mask = max(typemax(UInt64) >> leading_zeros(reach - 1), 0x03)
    while true
        offset = (fraction_bits(rng) & mask) % Int
        offset < count && return offset + 1
    end
end

"`shuffle!([rng,] array)` puts the elements of an array in a random order."
function shuffle!(rng::AbstractRNG, array::AbstractArray)
    Base.require_one_based_indexing(array)
    for i in 2:length(array)
        other = random_index(rng, i)
        @inbounds array[i], array[other] = array[other], array[i]
    end
    return array
end

# Flags are told apart only by value, so it is enough to scatter the rarer one.
function shuffle!(rng::AbstractRNG, flags::AbstractArray{Bool})
    rarer = 2 * count(flags) <= length(flags)
    unplaced = count(==(rarer), flags)
    fill!(flags, !rarer)
    while unplaced > 0
        place = rand(rng, eachindex(flags))
        flags[place] == rarer || (unplaced -= 1)
        flags[place] = rarer
    end
    return flags
end

"`shuffle([rng,] array)` is a copy of an array in a random order."
shuffle(rng::AbstractRNG, array::AbstractArray) = shuffle!(rng, copyto!(similar(array), array))

"`randperm!([rng,] array)` fills an array with a random permutation of its indices."
randperm!(rng::AbstractRNG, array::AbstractArray{<:Integer}) = shuffle!(rng, copyto!(array, 1:length(array)))
"`randperm([rng,] n)` is a random permutation of `1:n`."
randperm(rng::AbstractRNG, n::Integer) = randperm!(rng, Vector{typeof(n)}(undef, n))

"`randcycle!([rng,] array)` fills an array with a random permutation of its indices that is one cycle."
function randcycle!(rng::AbstractRNG, array::AbstractArray{<:Integer})
    copyto!(array, 1:length(array))
    for i in 2:length(array)
        other = random_index(rng, i - 1, i)
        array[i], array[other] = array[other], array[i]
    end
    return array
end
"`randcycle([rng,] n)` is a random permutation of `1:n` that is one cycle."
randcycle(rng::AbstractRNG, n::Integer) = randcycle!(rng, Vector{typeof(n)}(undef, n))

"`randsubseq!([rng,] chosen, array, p)` replaces the contents of `chosen` with `randsubseq(array, p)`."
function randsubseq!(rng::AbstractRNG, chosen::AbstractArray, array::AbstractArray, p::Real)
    0 <= p <= 1 || throw(ArgumentError("probability $p not in [0,1]"))
    empty!(chosen)
    if p > 0.15
        for element in array
            (p == 1 || rand(rng) <= p) && push!(chosen, element)
        end
    elseif p > 0
        # When few are kept, it is quicker to draw the gaps between them.
        mean_gap = -1 / log1p(-p)
        place = 0
        while (gap = randexp(rng) * mean_gap) < length(array) - place
            place += ceil(Int, gap)
            push!(chosen, array[begin+place-1])
        end
    end
    return chosen
end
"`randsubseq([rng,] array, p)` keeps each element with probability `p`, in order."
randsubseq(rng::AbstractRNG, array::AbstractArray, p::Real) = randsubseq!(rng, eltype(array)[], array, p)

for f in (:shuffle!, :shuffle, :randperm!, :randperm, :randcycle!, :randcycle, :randsubseq!, :randsubseq)
    @eval $f(first::Union{AbstractArray,Integer}, rest...) = $f(default_rng(), first, rest...)
end
