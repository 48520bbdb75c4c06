# An array seen as a collection of its rows, columns or other slices.

export AbstractSlices, Slices, RowSlices, ColumnSlices, eachslice, eachrow, eachcol, mapslices

"An array whose elements are slices of another."
abstract type AbstractSlices{T,N} <: AbstractArray{T,N} end

"""
The array of views that `eachslice` gives. `slicemap` has, for each dimension of the parent, `:` or the index that picks
it.
"""
struct Slices{P,SM,AX,S,N} <: AbstractSlices{S,N}
    parent::P
    slicemap::SM
    axes::AX
end

function Slices(A::AbstractArray, slicemap::Tuple, ranges::Tuple)
    indices = map(d -> d isa Colon ? d : 1, slicemap)
    S = typeof(@inbounds view(A, indices...))
    return Slices{typeof(A),typeof(slicemap),typeof(ranges),S,length(ranges)}(A, slicemap, ranges)
end

"What `eachrow` gives."
const RowSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Int,Colon},AX,S,1}
"What `eachcol` gives."
const ColumnSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Colon,Int},AX,S,1}

parent(s::Slices) = s.parent
axes(s::Slices) = s.axes
size(s::Slices) = map(length, s.axes)
dataids(s::Slices) = dataids(s.parent)
unaliascopy(s::Slices) = typeof(s)(unaliascopy(s.parent), s.slicemap, s.axes)

slice_indices(s::Slices, at::Tuple) = map(d -> d isa Colon ? d : at[d], s.slicemap)

@inline function getindex(s::Slices{P,SM,AX,S,N}, at::Vararg{Int,N}) where {P,SM,AX,S,N}
    @boundscheck checkbounds(s, at...)
    return @inbounds view(s.parent, slice_indices(s, at)...)
end

@inline function setindex!(s::Slices{P,SM,AX,S,N}, values, at::Vararg{Int,N}) where {P,SM,AX,S,N}
    @boundscheck checkbounds(s, at...)
    s.parent[slice_indices(s, at)...] = values
    return s
end

"""
A view for each index of the dimensions `dims`. Unless `drop`, the collection keeps the other dimensions, with length
one.
"""
@inline function eachslice(A::AbstractArray{T,N}; dims, drop::Bool=true) where {T,N}
    along = Tuple(dims)
    all(d -> 1 <= d <= N, along) || throw(DimensionMismatch("Invalid dimensions $along for $N-dimensional array"))
    allunique(along) || throw(DimensionMismatch("Dimensions $along are not unique"))
    if drop
        return Slices(A, ntuple(d -> something(findfirst(==(d), along), :), Val(N)), map(d -> axes(A, d), along))
    end
    return Slices(A, ntuple(d -> d in along ? d : (:), Val(N)),
                  ntuple(d -> d in along ? axes(A, d) : reduced_axis(axes(A, d)), Val(N)))
end

"The rows of a matrix, as views."
eachrow(A::AbstractMatrix) = Slices(A, (1, :), (axes(A, 1),))
eachrow(v::AbstractVector) = eachrow(reshape(v, size(v, 1), 1))

"The columns of a matrix, as views."
eachcol(A::AbstractMatrix) = Slices(A, (:, 1), (axes(A, 2),))
eachcol(v::AbstractVector) = eachcol(reshape(v, size(v, 1), 1))

"Applies `f` to a copy of each slice that spans the dimensions `dims`, and lays the results out along those."
function mapslices(f, A::AbstractArray{T,N}; dims) where {T,N}
    isempty(dims) && return map(f, A)
    all(d -> d isa Integer && 1 <= d <= N, dims) || throw(ArgumentError("mapslices needs dims within 1:$N, got $dims"))
    spanned = [d in dims for d in 1:N]
    places = [ntuple(d -> spanned[d] ? (:) : at[d], Val(N)) for at in CartesianIndices(reduced_indices(A, dims))]
    results = [(result = f(A[place...]); result isa AbstractArray ? result : [result]) for place in places]
    model = isempty(results) ? throw(BoundsError(A, ntuple(d -> spanned[d] ? (:) : 1, N))) : first(results)
    if any(d -> size(model, d) > 1, count(spanned)+1:ndims(model))
        throw(DimensionMismatch("mapslices cannot assign slice f(x) of size $(size(model)) into output of fewer dimensions"))
    end
    shape = ntuple(d -> spanned[d] ? size(model, count(view(spanned, 1:d))) : size(A, d), Val(N))
    joined = similar(model, mapreduce(eltype, promote_type, results), shape)
    for (place, result) in zip(places, results)
        joined[place...] = result
    end
    return joined
end

unique_dims(A::AbstractArray, dims::Integer) =
    dims > ndims(A) ? copy(A) : copy(selectdim(A, dims, unique(i -> selectdim(A, dims, i), axes(A, dims))))
