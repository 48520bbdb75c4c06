# Permutations, of elements and of dimensions.

export isperm, invperm, permute!, invpermute!, permutedims, permutedims!, PermutedDimsArray

"Whether a collection holds each of `1:length(p)` once."
function isperm(p)
    seen = fill(false, length(p))
    for i in p
        (1 <= i <= length(seen) && !seen[i]) || return false
        seen[i] = true
    end
    return true
end

"The permutation that undoes `p`."
function invperm(p::AbstractVector)
    require_one_based_indexing(p)
    isperm(p) || throw(ArgumentError("argument is not a permutation"))
    inverse = similar(p)
    for (i, j) in enumerate(p)
        inverse[j] = i
    end
    return inverse
end
@assume_effects :foldable invperm(p::NTuple{N,Any}) where {N} =
    (inverse = invperm(collect(Int, p)); ntuple(i -> inverse[i], Val(N)))

"Rearranges `v` in place to `v[p]`."
function permute!(v::AbstractArray, p::AbstractVector)
    length(v) == length(p) || throw(DimensionMismatch("the permutation has length $(length(p)), not $(length(v))"))
    return copyto!(v, v[p])
end

"Undoes `permute!(v, p)`."
invpermute!(v::AbstractArray, p::AbstractVector) = (v[p] = v; v)

"A view of an array in which dimension `d` is the parent's dimension `perm[d]`."
struct PermutedDimsArray{T,N,perm,iperm,A<:AbstractArray} <: AbstractArray{T,N}
    parent::A
end

@inline function PermutedDimsArray(A::AbstractArray{T,N}, perm) where {T,N}
    (length(perm) == N && isperm(perm)) || throw(ArgumentError("$perm is not a valid permutation of dimensions 1:$N"))
    order = ntuple(d -> Int(perm[d]), Val(N))
    return PermutedDimsArray{T,N,order,invperm(order),typeof(A)}(A)
end

permuted(values::Tuple, order::Tuple) = map(d -> values[d], order)

parent(A::PermutedDimsArray) = A.parent
size(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(size(A.parent), perm)
axes(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(axes(A.parent), perm)
strides(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(strides(A.parent), perm)
similar(A::PermutedDimsArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
elsize(::Type{<:PermutedDimsArray{T,N,perm,iperm,A}}) where {T,N,perm,iperm,A} = elsize(A)
dataids(A::PermutedDimsArray) = dataids(A.parent)
unaliascopy(A::PermutedDimsArray) = typeof(A)(unaliascopy(A.parent))
unsafe_convert(::Type{Ptr{T}}, A::PermutedDimsArray) where {T} = unsafe_convert(Ptr{T}, A.parent)

@inline function getindex(A::PermutedDimsArray{T,N,perm,iperm}, at::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, at...)
    return @inbounds A.parent[permuted(at, iperm)...]
end

@inline function setindex!(A::PermutedDimsArray{T,N,perm,iperm}, x, at::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, at...)
    @inbounds A.parent[permuted(at, iperm)...] = x
    return A
end

function dimension_order(A::AbstractArray{T,N}, perm) where {T,N}
    length(perm) == N || throw(ArgumentError("expected permutation of size $N, but length(perm)=$(length(perm))"))
    isperm(perm) || throw(ArgumentError("no valid permutation of dimensions"))
    return ntuple(d -> Int(perm[d]), Val(N))
end

"""
    permutedims(A, perm)

A copy in which dimension `d` is dimension `perm[d]` of `A`. With no `perm`, swaps the rows and columns of a matrix,
or reshapes a vector into a row.
"""
permutedims(A::AbstractArray, perm) = permutedims!(similar(A, permuted(axes(A), dimension_order(A, perm))), A, perm)
permutedims(A::AbstractMatrix) = permutedims(A, (2, 1))
permutedims(v::AbstractVector) = reshape(v, (1, length(v)))

"Stores `permutedims(src, perm)` in `dest`."
function permutedims!(dest::AbstractArray, src::AbstractArray{T,N}, perm) where {T,N}
    order = dimension_order(src, perm)
    axes(dest) == permuted(axes(src), order) || throw(DimensionMismatch("destination tensor of incorrect size"))
    N == 0 && return copyto!(dest, src)
    N == 2 && order[1] == 2 && return copy_swapped!(identity, dest, src)
    steps = permuted(size_to_strides(1, map(Int, size(src))...), order)
    origin, corner = Int(firstindex(src)), first(CartesianIndices(dest))
    for at in CartesianIndices(dest)
        @inbounds dest[at] = src[origin+sum(map(*, (at - corner).I, steps))]
    end
    return dest
end

# Stores `f(src[j, i])` at `dest[i, j]`, in tiles that fit the cache.
function copy_swapped!(f, dest::AbstractMatrix, src::AbstractMatrix)
    rows, columns = axes(dest)
    for left in first(columns):32:last(columns), top in first(rows):32:last(rows)
        for j in left:min(left + 31, last(columns)), i in top:min(top + 31, last(rows))
            @inbounds dest[i, j] = f(src[j, i])
        end
    end
    return dest
end
