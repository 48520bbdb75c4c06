# What every array gets from defining `size` and `getindex`.

export IndexStyle, IndexLinear, IndexCartesian, ndims, eachindex, parent, parentindices, strides, stride,
       keytype, valtype, empty
public require_one_based_indexing, has_offset_axes

"Whether an array is best indexed by one integer (`IndexLinear`) or by one for each dimension (`IndexCartesian`)."
abstract type IndexStyle end
"The `IndexStyle` of arrays that define `getindex(A, i::Int)`."
struct IndexLinear <: IndexStyle end
"The `IndexStyle` of arrays that define `getindex` with an `Int` for each dimension. It is the default."
struct IndexCartesian <: IndexStyle end

IndexStyle(A::AbstractArray) = IndexStyle(typeof(A))
IndexStyle(::Type{<:AbstractArray}) = IndexCartesian()
IndexStyle(::Type{<:Union{Array,Memory,AbstractRange}}) = IndexLinear()
IndexStyle(A::AbstractArray, B::AbstractArray, rest::AbstractArray...) =
    IndexStyle(IndexStyle(A), IndexStyle(B, rest...))
IndexStyle(::IndexLinear, ::IndexLinear) = IndexLinear()
IndexStyle(::IndexStyle, ::IndexStyle) = IndexCartesian()

eltype(::Type{<:AbstractArray{T}}) where {T} = @isdefined(T) ? T : Any
eltype(::Array{T}) where {T} = T

"The number of dimensions of an array, or of arrays of a type."
ndims(::AbstractArray{T,N}) where {T,N} = N
ndims(::Type{<:AbstractArray{<:Any,N}}) where {N} = N

size(A::AbstractArray{T,N}, d) where {T,N} = d <= N ? size(A)[d] : 1
length(A::AbstractArray) = element_count(size(A))
isempty(A::AbstractArray) = length(A) == 0

element_count(::Tuple{}) = 1
element_count(dims::Tuple{Any}) = dims[1]
element_count(dims::Tuple{Any,Any}) = dims[1] * dims[2]
element_count(dims::Tuple) = dims[1] * element_count(tail(dims))

axes(A) = map(axis_of_length, size(A))
axes(A::Matrix) = (dims = size(A); (axis_of_length(dims[1]), axis_of_length(dims[2])))
axes(A::AbstractArray{T,N}, d) where {T,N} = d <= N ? axes(A)[d] : axis_of_length(1)
axes1(A) = axes(A, 1)

"Whether any index of any of the arrays starts elsewhere than at one."
has_offset_axes() = false
has_offset_axes(::Union{Array,Memory,Colon}) = false
has_offset_axes(A) = any(axis -> first(axis) != 1, axes(A))
has_offset_axes(A, rest...) = has_offset_axes(A) || has_offset_axes(rest...)

"Throws an `ArgumentError` unless all indices of all the arrays start at one."
function require_one_based_indexing(arrays...)
    has_offset_axes(arrays...) &&
        throw(ArgumentError("this operation needs arrays whose indices start at 1"))
    return true
end

# The range of linear indices: a vector's own axis, and otherwise from one.
linear_axis(v::AbstractVector) = axes(v)[1]
linear_axis(A::AbstractArray) = axis_of_length(length(A))
linear_axis(A::BuiltinArray) = axis_of_length(Core.array_length(A))

"The quickest way to visit each index of one array, or of several with the same indices."
eachindex(v::AbstractVector) = axes(v)[1]
eachindex(A::AbstractArray) = eachindex(IndexStyle(A), A)
eachindex(collections...) = keys(collections...)
eachindex(::IndexLinear, A::AbstractArray) = linear_axis(A)
eachindex(::IndexCartesian, A::AbstractArray) = CartesianIndices(axes(A))
eachindex(A::AbstractArray, B::AbstractArray, rest::AbstractArray...) =
    eachindex(IndexStyle(A, B, rest...), A, B, rest...)
function eachindex(style::IndexStyle, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    indices = eachindex(style, A)
    indices == eachindex(style, B, rest...) || throw_eachindex_mismatch(style, A, B, rest...)
    return indices
end

@noinline function throw_eachindex_mismatch(style::IndexStyle, arrays...)
    what, describe = style isa IndexLinear ? ("indices", linear_axis) : ("axes", axes)
    found = join(map(describe, arrays), ", ", " and ")
    throw(DimensionMismatch("all inputs to eachindex must have the same $what, got $found"))
end

keys(v::AbstractVector) = LinearIndices(axes(v))
keys(A::AbstractArray) = CartesianIndices(axes(A))
keys(style::IndexStyle, arrays::AbstractArray...) = eachindex(style, arrays...)
pairs(::IndexLinear, A::AbstractArray) = Pairs(A, LinearIndices(A))
pairs(::IndexCartesian, A::AbstractArray) = Pairs(A, CartesianIndices(A))

keytype(A::AbstractArray) = keytype(typeof(A))
keytype(::Type{A}) where {A<:AbstractArray} = ndims(A) == 1 ? Int : CartesianIndex{ndims(A)}
valtype(A::AbstractArray) = eltype(A)
valtype(::Type{A}) where {A<:AbstractArray} = eltype(A)

firstindex(A::AbstractArray) = first(linear_axis(A))
lastindex(A::AbstractArray) = last(linear_axis(A))
firstindex(A, d) = first(axes(A, d))
lastindex(A, d) = last(axes(A, d))
lastindex(A::Array, d::Int) = size(A, d)
nextind(::AbstractArray, i::Integer) = Int(i) + 1
prevind(::AbstractArray, i::Integer) = Int(i) - 1

first(A::AbstractArray) = A[first(eachindex(A))]
last(A::AbstractArray) = A[end]
first(v::AbstractVector, n::Integer) = v[begin:begin+(taken_count(v, n)-1)]
last(v::AbstractVector, n::Integer) = v[end-(taken_count(v, n)-1):end]

function taken_count(v::AbstractVector, n::Integer)
    n < 0 && throw(ArgumentError("Number of elements must be non-negative"))
    return Int(min(n, length(v)))
end

# The state is a linear index where that is quick, and otherwise the state of the array's `CartesianIndices`.
iterates_linearly(A::AbstractArray) = A isa AbstractVector || IndexStyle(A) isa IndexLinear

@inline iterate(A::AbstractArray) =
    iterates_linearly(A) ? iterate(A, Int(firstindex(A))) : with_element(A, iterate(CartesianIndices(A)))
@inline function iterate(A::AbstractArray, state)
    iterates_linearly(A) || return with_element(A, iterate(CartesianIndices(A), state))
    return checkindex(Bool, linear_axis(A), state) ? (@inbounds(A[state]), state + 1) : nothing
end

with_element(::AbstractArray, ::Nothing) = nothing
@inline with_element(A::AbstractArray, next::Tuple) = (@inbounds(A[next[1]]), next[2])

rest(A::Array, i::Int=1) = A[i:end]
rest(A::AbstractArray{T}, state...) where {T} = append!(T[], Iterators.rest(A, state...))

to_shape(dims::Dims) = dims
to_shape(dims::Tuple) = map(to_shape, dims)
to_shape(n::Integer) = Int(n)
to_shape(axis::OneTo) = Int(axis.stop)
to_shape(axis::AbstractUnitRange) = axis

similar(A::AbstractArray{T}) where {T} = similar(A, T)
similar(A::AbstractArray, ::Type{T}) where {T} = similar(A, T, to_shape(axes(A)))
similar(A::AbstractArray{T}, dims::Tuple) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray{T}, dims::DimOrAxis...) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray, ::Type{T}, dims::DimOrAxis...) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray, ::Type{T}, dims::Tuple{Vararg{Union{Integer,OneTo}}}) where {T} =
    similar(A, T, to_shape(dims))
similar(::AbstractArray, ::Type{T}, dims::Dims{N}) where {T,N} = Array{T,N}(undef, dims)
similar(::Type{A}, dims::DimOrAxis...) where {A<:AbstractArray} = similar(A, dims)
similar(::Type{A}, dims::Tuple{Vararg{Union{Integer,OneTo}}}) where {A<:AbstractArray} = similar(A, to_shape(dims))
similar(::Type{A}, dims::Dims) where {A<:AbstractArray} = A(undef, dims)

"An empty collection of the same kind, with the same element type unless another is given."
empty(v::AbstractVector{T}, ::Type{S}=T) where {T,S} = similar(v, S, 0)

AbstractArray{T}(A::AbstractArray{S,N}) where {T,S,N} = AbstractArray{T,N}(A)
AbstractArray{T,N}(A::AbstractArray{S,N}) where {T,N,S} = copyto!(similar(A, T), A)
convert(::Type{AbstractArray{T}}, A::AbstractArray) where {T} = eltype(A) === T ? A : AbstractArray{T}(A)
convert(::Type{AbstractArray{T,N}}, A::AbstractArray{S,N}) where {T,N,S} = S === T ? A : AbstractArray{T,N}(A)

"The array that a view or other wrapper shows; for any other array, itself."
parent(A::AbstractArray) = A

"The indices into its parent that a view stands for."
parentindices(A::AbstractArray) = map(axis_of_length, size(A))

"For each dimension, the distance in elements between neighbours in memory."
strides(A::DenseArray) = size_to_strides(1, size(A)...)

size_to_strides(stride::Int) = ()
size_to_strides(stride::Int, n::Integer, rest::Integer...) = (stride, size_to_strides(stride * Int(n), rest...)...)

"The distance in elements between neighbours in memory along dimension `d`."
function stride(A::AbstractArray, d::Integer)
    steps = strides(A)
    d <= ndims(A) && return steps[d]
    return isempty(steps) ? 1 : last(steps) * Int(last(size(A)))
end

pointer(A::AbstractArray{T}) where {T} = unsafe_convert(Ptr{T}, cconvert(Ptr{T}, A))
pointer(A::BuiltinArray{T}, i::Integer) where {T} = Core.array_pointer(A) + (Int(i) - 1) * Core.element_size(T)
function pointer(A::AbstractArray, i::Integer)
    position = subscripts_of(axes(A), Int(i))
    offsets = map((k, axis, step) -> (k - first(axis)) * step, position, axes(A), strides(A))
    return pointer(A) + sum(offsets; init=0) * elsize(A)
end

function isassigned(A::AbstractArray, indices...)
    checkbounds(Bool, A, indices...) || return false
    try
        A[indices...]
        return true
    catch exception
        exception isa Union{UndefRefError,BoundsError} || rethrow()
        return false
    end
end

get(A::AbstractArray, index::Integer, default) = checkbounds(Bool, A, index) ? A[index] : default
get(A::AbstractArray, index::Dims, default) = checkbounds(Bool, A, index...) ? A[index...] : default
get(f::Callable, A::AbstractArray, index::Integer) = checkbounds(Bool, A, index) ? A[index] : f()
get(f::Callable, A::AbstractArray, index::Dims) = checkbounds(Bool, A, index...) ? A[index...] : f()
function get(A::AbstractArray,
    indices::Union{AbstractRange,Tuple{AbstractVector{Int},Vararg{AbstractVector{Int}}},Vector{<:AbstractVector{Int}}},
    default)
    ranges = indices isa AbstractRange ? (indices,) : indices
    return typeof(default)[get(A, index, default) for index in Iterators.product(ranges...)]
end
