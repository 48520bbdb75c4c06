# Indices with one integer for each dimension, and their conversion to and from linear indices.

export CartesianIndex, CartesianIndices, LinearIndices

abstract type AbstractCartesianIndex{N} end

"One index that stands for several integers: `A[CartesianIndex(i, j)]` is `A[i, j]`."
struct CartesianIndex{N} <: AbstractCartesianIndex{N}
    I::NTuple{N,Int}

    CartesianIndex{N}(index::NTuple{N,Int}) where {N} = new(index)
end

CartesianIndex(i::Int, j::Int) = Core.new(CartesianIndex{2}, (i, j))
CartesianIndex(index::NTuple{N,Int}) where {N} = Core.new(CartesianIndex{N}, index)
CartesianIndex(parts::Tuple{Vararg{Union{Integer,CartesianIndex}}}) = CartesianIndex(flat_subscripts(parts...))
CartesianIndex(parts::Union{Integer,CartesianIndex}...) = CartesianIndex(parts)
CartesianIndex{N}(index::Tuple{Vararg{Integer}}) where {N} =
    length(index) > N ? throw(ArgumentError("input tuple of length $(length(index)), requested $N")) :
    CartesianIndex(ntuple(d -> d <= length(index) ? Int(index[d]) : 1, Val(N)))
CartesianIndex{N}(index::Integer...) where {N} = CartesianIndex{N}(index)
CartesianIndex{N}(index::CartesianIndex{N}) where {N} = index

flat_subscripts() = ()
flat_subscripts(i::Integer, rest...) = (Int(i), flat_subscripts(rest...)...)
flat_subscripts(index::CartesianIndex, rest...) = (index.I..., flat_subscripts(rest...)...)

Tuple(index::CartesianIndex) = getfield(index, :I)
convert(::Type{T}, index::CartesianIndex) where {T<:Tuple} = convert(T, index.I)
convert(::Type{T}, index::CartesianIndex{1}) where {T<:Number} = convert(T, index.I[1])

length(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = N
getindex(index::CartesianIndex, d::Integer) = index.I[d]
firstindex(::CartesianIndex) = 1
lastindex(index::CartesianIndex) = length(index)
eltype(::Type{<:CartesianIndex}) = Int
iterate(::CartesianIndex) =
    error("iteration is deliberately unsupported for CartesianIndex. Use `I` rather than `I...`, or use `Tuple(I)...`")
setindex(index::CartesianIndex, i::Integer, d::Integer) = CartesianIndex(setindex(index.I, i, d))

zero(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = CartesianIndex(ntuple(_ -> 0, Val(N)))
oneunit(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = CartesianIndex(ntuple(_ -> 1, Val(N)))

==(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = a === b
isless(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = isless(reverse(a.I), reverse(b.I))
hash(index::CartesianIndex, h::UInt) = hash(index.I, h + 0x2f6b1d0c9e87a353)

+(a::CartesianIndex) = a
-(a::CartesianIndex) = CartesianIndex(map(-, a.I))
for op in (:+, :-, :min, :max)
    @eval $op(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex(map($op, a.I, b.I))
end
*(n::Integer, a::CartesianIndex) = CartesianIndex(map(i -> n * i, a.I))
*(a::CartesianIndex, n::Integer) = n * a

getindex(ref::Ref, ::CartesianIndex{0}) = ref[]
setindex!(ref::Ref, x, ::CartesianIndex{0}) = setindex!(ref, x)

get(A::AbstractArray, index::CartesianIndex, default) = get(A, index.I, default)
get(f::Callable, A::AbstractArray, index::CartesianIndex) = get(f, A, index.I)

"Every `CartesianIndex` within some ranges, or within the axes of an array, as a lazy array."
struct CartesianIndices{N,R<:NTuple{N,OrdinalRange{Int,Int}}} <: AbstractArray{CartesianIndex{N},N}
    indices::R
end

as_index_range(n::Integer) = OneTo(Int(n))
as_index_range(r::OrdinalRange{Int,Int}) = r
as_index_range(r::OrdinalRange{<:Integer,<:Integer}) = OrdinalRange{Int,Int}(r)

CartesianIndices(::Tuple{}) = CartesianIndices{0,Tuple{}}(())
CartesianIndices(ranges::NTuple{N,Union{Integer,OrdinalRange{<:Integer,<:Integer}}}) where {N} =
    CartesianIndices(map(as_index_range, ranges))
CartesianIndices(corner::CartesianIndex) = CartesianIndices(corner.I)
CartesianIndices(A::AbstractArray) = CartesianIndices(axes(A))

(::Colon)(from::CartesianIndex{N}, to::CartesianIndex{N}) where {N} = CartesianIndices(map(:, from.I, to.I))
(::Colon)(from::CartesianIndex{N}, by::CartesianIndex{N}, to::CartesianIndex{N}) where {N} =
    CartesianIndices(map(:, from.I, by.I, to.I))

size(R::CartesianIndices) = map(length, R.indices)
axes(R::CartesianIndices) = map(axes1, R.indices)
first(R::CartesianIndices) = CartesianIndex(map(first, R.indices))
last(R::CartesianIndices) = CartesianIndex(map(last, R.indices))
step(R::CartesianIndices) = CartesianIndex(map(step, R.indices))
isempty(R::CartesianIndices) = any(isempty, R.indices)
copy(R::CartesianIndices) = R
in(index::CartesianIndex{N}, R::CartesianIndices{N}) where {N} = all(map(in, index.I, R.indices))
in(::CartesianIndex, ::CartesianIndices) = false
==(R::CartesianIndices{N}, S::CartesianIndices{N}) where {N} =
    R.indices == S.indices || (isempty(R) && axes(R) == axes(S))
intersect(R::CartesianIndices{N}, S::CartesianIndices{N}) where {N} =
    CartesianIndices(map(intersect, R.indices, S.indices))
issubset(R::CartesianIndices{N}, S::CartesianIndices{N}) where {N} =
    isempty(R) || all(map(issubset, R.indices, S.indices))
convert(::Type{CartesianIndices{N,R}}, S::CartesianIndices{N}) where {N,R} = CartesianIndices(convert(R, S.indices))
promote_rule(::Type{CartesianIndices{N,R}}, ::Type{CartesianIndices{N,S}}) where {N,R,S} =
    CartesianIndices{N,Tuple{map(promote_type, fieldtypes(R), fieldtypes(S))...}}
convert(::Type{T}, R::CartesianIndices) where {T<:Tuple} = convert(T, R.indices)

@inline function getindex(R::CartesianIndices{N}, position::Vararg{Int,N}) where {N}
    @boundscheck checkbounds(R, position...)
    return CartesianIndex(map(range_value, R.indices, position))
end
@inline function getindex(R::CartesianIndices{N},
                          parts::Vararg{Union{OrdinalRange{<:Integer,<:Integer},Colon},N}) where {N}
    @boundscheck checkbounds(R, parts...)
    return CartesianIndices(map(getindex, R.indices, parts))
end
getindex(::CartesianIndices{0}) = CartesianIndex()
getindex(R::CartesianIndices{N}, S::CartesianIndices{N}) where {N} = N == 0 ? R : R[S.indices...]

@inline iterate(R::CartesianIndices) = isempty(R) ? nothing : (index = first(R); (index, index))
@inline function iterate(R::CartesianIndices, index::CartesianIndex)
    more, subscripts = next_subscripts(index.I, R.indices)
    next = CartesianIndex(subscripts)
    return more ? (next, next) : nothing
end

# Counts up as an odometer does; the flag is false once every position has turned over.
next_subscripts(::Tuple{}, ::Tuple{}) = (false, ())
@inline next_subscripts(at::Tuple{Int}, ranges::Tuple{Any}) = (at[1] != last(ranges[1]), (at[1] + step(ranges[1]),))
@inline function next_subscripts(at::Tuple, ranges::Tuple)
    at[1] != last(ranges[1]) && return (true, (at[1] + step(ranges[1]), tail(at)...))
    more, outer = next_subscripts(tail(at), tail(ranges))
    return (more, (first(ranges[1]), outer...))
end

function nextind(A::AbstractArray{T,N}, index::CartesianIndex{N}) where {T,N}
    return CartesianIndex(next_subscripts(index.I, axes(A))[2])
end
function prevind(A::AbstractArray{T,N}, index::CartesianIndex{N}) where {T,N}
    return CartesianIndex(next_subscripts(index.I, map(reverse, axes(A)))[2])
end

# The number of elements before the one at these subscripts.
linear_offset(::Tuple, ::Tuple{}) = 0
linear_offset(::Tuple{}, ::Tuple) = 0
linear_offset(::Tuple{}, ::Tuple{}) = 0
@inline linear_offset(ranges::Tuple, at::Tuple) =
    at[1] - first(ranges[1]) + length(ranges[1]) * linear_offset(tail(ranges), tail(at))
@inline linear_offset(ranges::Tuple{Any,Any}, at::Tuple{Any,Any}) =
    at[1] - first(ranges[1]) + length(ranges[1]) * (at[2] - first(ranges[2]))

linear_index(ranges::Tuple{Any}, at::Tuple{Any,Vararg}) = at[1]
@inline linear_index(ranges::Tuple, at::Tuple) = linear_offset(ranges, at) + 1

# The subscripts of the element at a linear index, which is within bounds.
subscripts_of(::Tuple{Any}, i::Int) = (i,)
@inline subscripts_of(ranges::Tuple, i::Int) = subscripts_after(ranges, i - 1)

subscripts_after(::Tuple{}, offset::Int) = ()
subscripts_after(ranges::Tuple{Any}, offset::Int) = (offset + first(ranges[1]),)
@inline function subscripts_after(ranges::Tuple, offset::Int)
    n = Int(length(ranges[1]))
    outer = checked_udiv_int(offset, n)
    return (offset - outer * n + first(ranges[1]), subscripts_after(tail(ranges), outer)...)
end

"The linear index of each position within some axes, or within an array, as a lazy array."
struct LinearIndices{N,R<:NTuple{N,AbstractUnitRange{Int}}} <: AbstractArray{Int,N}
    indices::R
end

LinearIndices(::Tuple{}) = LinearIndices{0,Tuple{}}(())
LinearIndices(ranges::NTuple{N,Union{Integer,AbstractUnitRange{<:Integer}}}) where {N} =
    LinearIndices(map(as_index_range, ranges))
LinearIndices(A::Union{AbstractArray,SimpleVector}) = LinearIndices(axes(A))
function LinearIndices(R::CartesianIndices)
    all(r -> step(r) == 1, R.indices) ||
        throw(ArgumentError("LinearIndices for $(typeof(R)) with non-1 step size is not yet supported."))
    return LinearIndices(axes(R))
end

IndexStyle(::Type{<:LinearIndices}) = IndexLinear()
size(L::LinearIndices) = map(length, L.indices)
axes(L::LinearIndices) = map(axes1, L.indices)
first(L::LinearIndices) = first(linear_axis(L))
last(L::LinearIndices) = last(linear_axis(L))
copy(L::LinearIndices) = L
iterate(L::LinearIndices) = iterate(linear_axis(L))
iterate(L::LinearIndices, i::Int) = iterate(linear_axis(L), i)
in(i::Integer, L::LinearIndices) = i in linear_axis(L)

@inline getindex(L::LinearIndices, i::Int) = (@boundscheck checkbounds(L, i); i)
@inline getindex(L::LinearIndices, r::AbstractRange{<:Integer}) = (@boundscheck checkbounds(L, r); linear_axis(L)[r])
