# Gathering the elements of any iterator into an array.

export foreach

collect(iterator) = collect_as(IteratorEltype(iterator), iterator)
collect(g::Generator) = collect_widening(g, IteratorSize(g.iter))
collect(::Type{T}, iterator) where {T} = collect_typed(T, iterator, IteratorSize(iterator))

collect_as(::HasEltype, iterator) = collect_typed(eltype(iterator), iterator, IteratorSize(iterator))
collect_as(::EltypeUnknown, iterator) = collect_widening(iterator, IteratorSize(iterator))

const KnownSize = Union{HasLength,HasShape}

room_for(::Type{T}, iterator, ::HasLength) where {T} = Core.array_new(Vector{T}, Int(length(iterator)))
room_for(::Type{T}, iterator, ::HasShape{N}) where {T,N} = Array{T,N}(undef, size(iterator))
room_for(::Type{T}, iterator, ::HasShape{1}) where {T} = Core.array_new(Vector{T}, Int(length(iterator)))
room_for(::Type{T}, iterator, ::SizeUnknown) where {T} = Core.array_new(Vector{T}, 0)

function collect_typed(::Type{T}, iterator, extent::KnownSize) where {T}
    result = room_for(T, iterator, extent)
    i = 0
    for x in iterator
        result[i += 1] = x
    end
    return result
end

function collect_typed(::Type{T}, iterator, extent::SizeUnknown) where {T}
    result = room_for(T, iterator, extent)
    for x in iterator
        push!(result, x)
    end
    return result
end

function first_element(iterator)
    next = iterate(iterator)
    next === nothing && throw_argument_error("collection must be non-empty")
    return next[1]
end

# The element type of an iterator that has no element to look at.
inferred_eltype(iterator) =
    promote_typejoin_union(Core.return_type(Tuple{typeof(first_element),typeof(iterator)}))
inferred_eltype(::Generator{<:Any,Type{T}}) where {T} = T

@inline function collect_widening(iterator, extent::KnownSize)
    next = iterate(iterator)
    next === nothing && return room_for(inferred_eltype(iterator), iterator, extent)
    x = next[1]
    result = room_for(typeof(x), iterator, extent)
    Core.array_set!(result, x, 1)
    return fill_widening!(result, 1, iterator, next[2])
end

function collect_widening(iterator, extent::SizeUnknown)
    next = iterate(iterator)
    next === nothing && return room_for(inferred_eltype(iterator), iterator, extent)
    x = next[1]
    return push_widening!(push!(room_for(typeof(x), iterator, extent), x), iterator, next[2])
end

# An array of the size of `a`, with its elements before index `i` and then `x`, which `a` cannot hold.
@noinline widened(a::Array{T}, x, i::Int) where {T} = widened(a, similar(a, promote_typejoin(T, typeof(x))), x, i)

function fill_widening!(result::Array{T}, filled::Int, iterator, state) where {T}
    while true
        next = iterate(iterator, state)
        next === nothing && return result
        x = next[1]
        state = next[2]
        filled += 1
        x isa T || return fill_widening!(widened(result, x, filled), filled, iterator, state)
        Core.array_set!(result, x, filled)
    end
end

# A counted loop with no checks in it, which can be vectorised. `g.f` might shrink its source.
function fill_widening!(result::Array{T}, filled::Int, g::Generator{<:Union{Array,UnitRange{Int},OneTo{Int}}}, state) where {T}
    f, source, count = g.f, g.iter, length(result)
    while filled < (source isa Array ? min(count, length(source)) : count)
        filled += 1
        x = f(@inbounds source[filled])
        x isa T || return fill_widening!(widened(result, x, filled), filled, g, state)
        @inbounds Core.array_set!(result, x, filled)
    end
    return result
end

function push_widening!(result::Vector{T}, iterator, state) where {T}
    while true
        next = iterate(iterator, state)
        next === nothing && return result
        x = next[1]
        state = next[2]
        x isa T || return push_widening!(widened(resize!(result, length(result) + 1), x, length(result)), iterator, state)
        push!(result, x)
    end
end

first(iterator) = first_element(iterator)
last(collection) = collection[end]

function first(iterator, n::Integer)
    n < 0 && throw_argument_error("Number of elements must be non-negative")
    return collect(Iterators.take(iterator, n))
end

last(iterator, n::Integer) = reverse!(first(Iterators.reverse(iterator), n))

function only(iterator)
    next = iterate(iterator)
    next === nothing && throw_argument_error("Collection is empty, must contain exactly 1 element")
    iterate(iterator, next[2]) === nothing ||
        throw_argument_error("Collection has multiple elements, must contain exactly 1 element")
    return next[1]
end

rest(iterator, state...) = Iterators.rest(iterator, state...)

function split_rest(collection, n::Int, state...)
    remaining = rest(collection, state...)
    elements = remaining isa AbstractVector ? remaining : collect(remaining)
    check_enough_to_split(length(elements), n)
    return elements[begin:end-n], elements[end-n+1:end]
end

"Calls `f` on each element, or on corresponding elements of several collections."
function foreach(f, iterator)
    for x in iterator
        f(x)
    end
    return nothing
end

foreach(f, t::Tuple) = (foldl((_, x) -> (f(x); nothing), t; init=nothing); nothing)
foreach(f, a, b, more...) = foreach(splat(f), zip(a, b, more...))

# A range that is a constant gives a tuple of known length.
@inline function getindex(t::Tuple, indices::UnitRange{Int})
    before = first(indices) - 1
    return ntuple(i -> t[before+i], length(indices))
end
getindex(t::Tuple, index::CartesianIndex{1}) = t[index.I[1]]

# A collection needs only the methods for one item.
push!(collection, a, b, more...) = fold_arguments(push!, collection, a, b, more...)
pushfirst!(collection, a, b, more...) = fold_arguments(pushfirst!, collection, reverse((a, b, more...))...)
