# Turning what a program writes between brackets into integers and arrays of them, and checking their bounds.

export to_indices, checkbounds, checkindex
public to_index

# The positions where a mask is true, which can be iterated but not indexed.
struct LogicalIndex{T,A<:AbstractArray{Bool}} <: AbstractVector{T}
    mask::A
    sum::Int
end

LogicalIndex{T}(mask::A) where {T,A<:AbstractArray{Bool}} = LogicalIndex{T,A}(mask, count(mask))
LogicalIndex(mask::AbstractArray{Bool}) = LogicalIndex{keytype(mask)}(mask)

size(L::LogicalIndex) = (L.sum,)
collect(L::LogicalIndex{T}) where {T} = copyto!(Vector{T}(undef, L.sum), Generator(identity, L))

@inline function iterate(L::LogicalIndex{T}, from::Int=Int(firstindex(L.mask))) where {T}
    i = next_true(L.mask, from)
    i === nothing && return nothing
    return (T === Int ? i : CartesianIndex(subscripts_of(axes(L.mask), i)), i + 1)
end

# The first linear index from `from` on that holds `true`, or `nothing`.
@inline function next_true(mask::AbstractArray{Bool}, from::Int)
    for i in from:lastindex(mask)
        @inbounds mask[i] && return i
    end
    return nothing
end

indexable(index) = index
indexable(L::LogicalIndex) = collect(L)

@noinline throw_invalid_index(i) = throw(ArgumentError("invalid index: $(repr(i)) of type $(typeof(i))"))
@noinline throw_boundserror(A, indices) = throw(BoundsError(A, indices))

"Converts one index to an `Int` or an array of indices. Extend it to give arrays a new kind of index."
to_index(A, i) = to_index(i)
to_index(i::Int) = i
to_index(i::Integer) = convert(Int, i)::Int
to_index(i::Bool) = throw_invalid_index(i)
to_index(mask::AbstractArray{Bool}) = LogicalIndex(mask)
to_index(indices::AbstractArray) = indices
to_index(indices::AbstractArray{Union{}}) = indices
to_index(::AbstractArray{<:Union{AbstractArray,Colon}}) =
    throw(ArgumentError("invalid index: an array of arrays or colons"))
to_index(::Colon) = throw(ArgumentError("colons must be converted by to_indices(...)"))
to_index(i) = throw_invalid_index(i)

# How many dimensions an index spans.
index_span(_) = Val(1)
index_span(::Union{CartesianIndex{N},AbstractArray{CartesianIndex{N}},AbstractArray{Bool,N}}) where {N} = Val(N)

# The first `N` of some axes, padded with `1:1`, and those that remain.
split_axes(ranges::Tuple, ::Val{N}) where {N} =
    (ntuple(d -> d <= length(ranges) ? ranges[d] : OneTo(1), Val(N)), drop_axes(ranges, Val(N)))
drop_axes(ranges::Tuple, ::Val{N}) where {N} = N <= 0 ? ranges : drop_axes(later_axes(ranges), Val(N - 1))
drop_axes(ranges::Tuple, ::Val{1}) = later_axes(ranges)

later_axes(::Tuple{}) = ()
later_axes(ranges::Tuple) = tail(ranges)
leading_axis(::Tuple{}) = OneTo(1)
leading_axis(ranges::Tuple) = ranges[1]

"Converts a tuple of indices into `A` so that each is an `Int` or an array of indices."
to_indices(A, indices::Tuple) = to_indices(A, axes(A), indices)
to_indices(A, indices::Tuple{Vararg{Int}}) = indices
to_indices(A, indices::Tuple{Int}) = indices
to_indices(A, indices::Tuple{Any}) = to_indices(A, (eachindex(IndexLinear(), A),), indices)
to_indices(A, indices::Tuple{CartesianIndex}) = indices[1].I
to_indices(A, indices::Tuple{AbstractArray{Bool}}) =
    (IndexStyle(A) isa IndexLinear ? LogicalIndex{Int}(indices[1]) : LogicalIndex(indices[1]),)

to_indices(A, ranges, ::Tuple{}) = ()
@inline to_indices(A, ranges, indices::Tuple) =
    (plain_indices(A, ranges, indices[1])...,
     to_indices(A, drop_axes(ranges, index_span(indices[1])), tail(indices))...)

plain_indices(A, ranges::Tuple, index) = (to_index(A, index),)
plain_indices(A, ranges::Tuple, ::Colon) = (Slice(leading_axis(ranges)),)
plain_indices(A, ranges::Tuple, index::CartesianIndex) = index.I
plain_indices(A, ranges::Tuple, block::CartesianIndices{N}) where {N} = N == 0 ? (block,) : block.indices

"""
    checkbounds(A, indices...)
    checkbounds(Bool, A, indices...)

Throws a `BoundsError` unless the indices are within `A`; with `Bool`, tells whether they are.
"""
@inline checkbounds(A::AbstractArray, indices...) =
    checkbounds(Bool, A, indices...) ? nothing : throw_boundserror(A, indices)
@inline checkbounds(A::AbstractArray, index) = checkbounds(Bool, A, index) ? nothing : throw_boundserror(A, (index,))

@inline checkbounds(::Type{Bool}, A::AbstractArray, indices...) = checkbounds_indices(Bool, axes(A), indices)
@inline function checkbounds(::Type{Bool}, A::AbstractArray, index)
    linear = index isa LogicalIndex ? index.mask isa AbstractVector : index_span(index) isa Val{1}
    return linear ? checkindex(Bool, linear_axis(A), index) : checkbounds_indices(Bool, axes(A), (index,))
end
checkbounds(::Type{Bool}, A::Array, r::UnitRange{Int}) = checkindex(Bool, axis_of_length(Core.array_length(A)), r)
checkbounds(::Type{Bool}, A::Array, i::Int) = ult_int(sub_int(i, 1), Core.array_length(A))

# Dimensions that no index reaches must have length one.
checkbounds_indices(::Type{Bool}, ranges::Tuple, ::Tuple{}) = all(axis -> length(axis) == 1, ranges)
checkbounds_indices(::Type{Bool}, ::Tuple{}, ::Tuple{}) = true
@inline function checkbounds_indices(::Type{Bool}, ranges::Tuple, indices::Tuple)
    index = indices[1]
    span = index_span(index isa LogicalIndex ? index.mask : index)
    if span isa Val{1}
        return checkindex(Bool, leading_axis(ranges), index) & checkbounds_indices(Bool, later_axes(ranges),
                                                                                   tail(indices))
    end
    spanned, others = split_axes(ranges, span)
    return checkindex(Bool, spanned, index) & checkbounds_indices(Bool, others, tail(indices))
end

"Whether an index is within one axis."
checkindex(::Type{Bool}, axis::OneTo{Int}, i::Int) = ult_int(sub_int(i, 1), getfield(axis, :stop))
checkindex(::Type{Bool}, axis::AbstractUnitRange, i::Real) = (first(axis) <= i) & (i <= last(axis))
checkindex(::Type{Bool}, ::AbstractUnitRange, ::Union{Colon,Slice}) = true
checkindex(::Type{Bool}, axis::AbstractUnitRange, index::CartesianIndex{1}) = checkindex(Bool, axis, index[1])
checkindex(::Type{Bool}, axis::AbstractUnitRange, index::LogicalIndex) = checkindex(Bool, axis, index.mask)
checkindex(::Type{Bool}, ::AbstractUnitRange, index) =
    throw(ArgumentError("unable to check bounds for indices of type $(typeof(index))"))
checkindex(::Type{Bool}, axis::OneTo{Int}, r::UnitRange{Int}) =
    (r.stop < r.start) | ((r.start >= 1) & (r.stop <= axis.stop))

@inline function checkindex(::Type{Bool}, axis::AbstractUnitRange, indices::AbstractArray)
    eltype(indices) === Bool && return axes(indices) == (axis,)
    if indices isa AbstractRange
        return isempty(indices) | (checkindex(Bool, axis, first(indices)) & checkindex(Bool, axis, last(indices)))
    end
    inside = true
    for i in indices
        inside &= checkindex(Bool, axis, i)
    end
    return inside
end

checkindex(::Type{Bool}, ranges::Tuple, index::CartesianIndex) = checkbounds_indices(Bool, ranges, index.I)
checkindex(::Type{Bool}, ranges::Tuple, index::LogicalIndex) = checkindex(Bool, ranges, index.mask)
checkindex(::Type{Bool}, ranges::Tuple, mask::AbstractArray{Bool}) = ranges == axes(mask)
checkindex(::Type{Bool}, ranges::Tuple, indices::AbstractArray) = all(index -> checkindex(Bool, ranges, index), indices)

# The axes of the result of indexing: those of the indices, end to end.
index_shape() = ()
@inline index_shape(::Integer, rest...) = index_shape(rest...)
@inline index_shape(index::AbstractArray, rest...) = (axes(index)..., index_shape(rest...)...)
