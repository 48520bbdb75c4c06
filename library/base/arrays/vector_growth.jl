# Growing and shrinking vectors. The first part moves the storage of a `Vector`; the rest suits any resizable vector.

export push!, pop!, pushfirst!, popfirst!, append!, prepend!, insert!, deleteat!, keepat!, popat!, splice!,
       resize!, sizehint!, empty!

# Growth is geometric: quick while a vector is small, and by half once it is large.
grown_capacity(needed::Int) = needed < 4 ? 8 : needed < 4096 ? 3 * needed : needed + (needed >> 1)

@noinline function make_room_at_end!(v::Vector, needed::Int)
    n = length(v)
    front = Core.vector_front_room(v)
    if front >= needed
        # A queue reuses the room that it has left behind.
        Core.vector_shift!(v, -front)
        Core.array_copy!(v, 1, v, front + 1, n)
        Core.array_unset!(v, n + 1, front)
        Core.vector_set_length!(v, n)
    else
        Core.vector_reserve!(v, front, max(needed, grown_capacity(n)))
    end
    return nothing
end

@noinline function make_room_at_front!(v::Vector, extra::Int)
    n = length(v)
    spare = min(Core.vector_capacity(v) - n, n)
    Core.vector_reserve!(v, max(extra, grown_capacity(n) - n), n + spare)
    return nothing
end

@inline function grow_end!(v::Vector, extra::Int)
    needed = Core.array_length(v) + extra
    needed > Core.vector_capacity(v) && make_room_at_end!(v, needed)
    Core.vector_set_length!(v, needed)
    return v
end

@inline function grow_front!(v::Vector, extra::Int)
    extra > Core.vector_front_room(v) && make_room_at_front!(v, extra)
    Core.vector_shift!(v, -extra)
    return v
end

@inline function shrink_end!(v::Vector, count::Int)
    kept = Core.array_length(v) - count
    Core.array_unset!(v, kept + 1, count)
    Core.vector_set_length!(v, kept)
    return v
end

@inline function shrink_front!(v::Vector, count::Int)
    Core.array_unset!(v, 1, count)
    Core.vector_shift!(v, count)
    return v
end

# Opens `count` slots at index `i`, by moving the shorter side.
function open_gap!(v::Vector, i::Int, count::Int)
    n = length(v)
    if i - 1 < n >> 1
        Core.array_copy!(grow_front!(v, count), 1, v, count + 1, i - 1)
    else
        Core.array_copy!(grow_end!(v, count), i + count, v, i, n - i + 1)
    end
    return v
end

function close_gap!(v::Vector, i::Int, count::Int)
    after = length(v) - (i + count) + 1
    i - 1 < after && return shrink_front!(Core.array_copy!(v, count + 1, v, 1, i - 1), count)
    return shrink_end!(Core.array_copy!(v, i, v, i + count, after), count)
end

function open_gap!(v::AbstractVector, i::Int, count::Int)
    old_last = lastindex(v)
    resize!(v, length(v) + count)
    for k in old_last:-1:i
        v[k+count] = v[k]
    end
    return v
end

function close_gap!(v::AbstractVector, i::Int, count::Int)
    for k in i+count:lastindex(v)
        v[k-count] = v[k]
    end
    return resize!(v, length(v) - count)
end

@noinline throw_empty_array() = throw(ArgumentError("array must be non-empty"))
@noinline throw_unsorted_indices() = throw(ArgumentError("indices must be unique and sorted"))

"Changes the length of a vector. New elements are uninitialised."
function resize!(v::Vector, n::Integer)
    change = Int(n) - length(v)
    n < 0 && throw(ArgumentError("new length must be ≥ 0"))
    return change >= 0 ? grow_end!(v, change) : shrink_end!(v, -change)
end

"Reserves room for `n` elements, so that growing to that length moves nothing."
function sizehint!(v::Vector, n::Integer; first::Bool=false, shrink::Bool=true)
    wanted, capacity = max(Int(n), length(v)), Core.vector_capacity(v)
    if first
        wanted - length(v) > Core.vector_front_room(v) && Core.vector_reserve!(v, wanted - length(v), capacity)
    elseif wanted > capacity || (shrink && wanted < capacity >> 1 && capacity > 64)
        Core.vector_reserve!(v, 0, wanted)
    end
    return v
end
sizehint!(v::AbstractVector, ::Integer; first::Bool=false, shrink::Bool=true) = v

"Removes every element of a collection."
empty!(v::Vector) = shrink_end!(v, length(v))
empty!(v::AbstractVector) = resize!(v, 0)

"Adds items at the end of a collection, and gives the collection."
@inline function push!(v::Vector{T}, item) where {T}
    value = item isa T ? item : convert(T, item)::T
    n = add_int(Core.array_length(v), 1)
    slt_int(Core.vector_capacity(v), n) && make_room_at_end!(v, n)
    Core.vector_set_length!(v, n)
    return @inbounds Core.array_set!(v, value, n)
end
function push!(v::AbstractVector{T}, item) where {T}
    value = convert(T, item)
    resize!(v, length(v) + 1)
    v[end] = value
    return v
end
push!(v::AbstractVector) = v
push!(collection, a, b, rest...) = fold_arguments(push!, collection, a, b, rest...)

"Adds items at the front of a collection, in the order given."
function pushfirst!(v::Vector{T}, item) where {T}
    value = item isa T ? item : convert(T, item)::T
    return @inbounds Core.array_set!(grow_front!(v, 1), value, 1)
end
pushfirst!(v::AbstractVector, item) = insert!(v, firstindex(v), item)
pushfirst!(v::AbstractVector) = v
pushfirst!(v::Vector, a, b, rest...) = prepend!(v, (a, b, rest...))
pushfirst!(collection, a, b, rest...) = pushfirst!(pushfirst!(collection, b, rest...), a)

"Removes and gives the last item of a collection, or the one with a given key."
@inline function pop!(v::Vector)
    n = Core.array_length(v)
    n === 0 && throw_empty_array()
    item = @inbounds Core.array_get(v, n)
    Core.array_unset!(v, n, 1)
    Core.vector_set_length!(v, sub_int(n, 1))
    return item
end

"Removes and gives the first item of a collection."
@inline function popfirst!(v::Vector)
    Core.array_length(v) === 0 && throw_empty_array()
    item = @inbounds Core.array_get(v, 1)
    shrink_front!(v, 1)
    return item
end

"Removes and gives the item at index `i`; or `default`, if one is given and there is no such index."
popat!(v::AbstractVector, i::Integer) = (item = v[i]; close_gap!(v, Int(i), 1); item)
popat!(v::AbstractVector, i::Integer, default) = checkbounds(Bool, v, i) ? popat!(v, i) : default

"Adds the elements of each collection at the end of a vector."
function append!(v::Vector{T}, items::BuiltinArray{T}) where {T}
    n, count = length(v), length(items)
    return Core.array_copy!(grow_end!(v, count), n + 1, items, 1, count)
end
function append!(v::AbstractVector, items)
    for item in (items isa AbstractArray ? unalias(v, items) : items)
        push!(v, item)
    end
    return v
end
append!(v::AbstractVector, collections...) = foldl(append!, collections; init=v)

"Adds the elements of each collection at the front of a vector, in the order given."
prepend!(v::AbstractVector, items) = replace_span!(v, firstindex(v), 0, items)
prepend!(v::AbstractVector, collections...) = foldr((items, v) -> prepend!(v, items), collections; init=v)

# Puts `items` in place of the `count` elements from index `i`. They are converted first, so a failure changes nothing.
function replace_span!(v::AbstractVector{T}, i::Int, count::Int, items) where {T}
    values = items isa Vector{T} ? unalias(v, items) : append!(T[], items)
    change = length(values) - count
    change > 0 && open_gap!(v, i, change)
    change < 0 && close_gap!(v, i, -change)
    return copyto!(v, i, values, 1, length(values))
end

"Inserts an item so that it has index `i`."
function insert!(v::AbstractVector{T}, i::Integer, item) where {T}
    value = convert(T, item)
    index = to_index(i)
    firstindex(v) <= index <= lastindex(v) + 1 || throw_boundserror(v, (index,))
    open_gap!(v, index, 1)[index] = value
    return v
end

"Removes the elements at an index, at sorted indices, or where a mask is true."
function deleteat!(v::AbstractVector, i::Integer)
    checkbounds(v, to_index(i))
    return close_gap!(v, Int(i), 1)
end

function deleteat!(v::AbstractVector, r::AbstractUnitRange{<:Integer})
    eltype(r) === Bool && return deleteat!(v, collect(r))
    isempty(r) && return v
    checkbounds(v, first(r))
    checkbounds(v, last(r))
    return close_gap!(v, Int(first(r)), Int(length(r)))
end

deleteat!(v::AbstractVector, indices) = keep_positions!(v, mask_of(v, indices), false)

"Keeps only the elements at sorted indices, or where a mask is true."
keepat!(v::AbstractVector, indices) = keep_positions!(v, mask_of(v, indices), true)

function mask_of(v::AbstractVector, indices)
    if indices isa AbstractVector{Bool}
        length(indices) == length(v) || throw(BoundsError(v, indices))
        return indices
    end
    mask = fill(false, length(v))
    previous = firstindex(v) - 1
    for i in indices
        checkbounds(v, to_index(i))
        i > previous || throw_unsorted_indices()
        mask[i-firstindex(v)+1] = true
        previous = Int(i)
    end
    return mask
end

function keep_positions!(v::AbstractVector, mask::AbstractVector{Bool}, wanted::Bool)
    kept = firstindex(v) - 1
    for (i, marked) in zip(eachindex(v), mask)
        marked == wanted || continue
        kept += 1
        kept == i || copyto!(v, kept, v, i, 1)
    end
    return resize!(v, kept - firstindex(v) + 1)
end

"Removes and gives the elements at an index or range, and puts those of `replacement` in their place."
function splice!(v::AbstractVector, i::Integer, replacement=())
    item = v[i]
    replace_span!(v, Int(i), 1, replacement)
    return item
end

function splice!(v::AbstractVector, r::AbstractUnitRange{<:Integer}, replacement=())
    removed = v[r]
    firstindex(v) <= first(r) <= lastindex(v) + 1 || throw_boundserror(v, (r,))
    replace_span!(v, Int(first(r)), Int(length(r)), replacement)
    return removed
end

function splice!(v::AbstractVector, indices)
    removed = v[collect(indices)]
    deleteat!(v, indices)
    return removed
end
