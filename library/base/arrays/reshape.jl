# The same elements in another shape.

export reshape, vec, dropdims, insertdims, StridedArray, StridedVector, StridedMatrix, StridedVecOrMat

# What `reshape` gives for anything but an `Array`. `MI` is there for programs that name all four parameters.
struct ReshapedArray{T,N,P<:AbstractArray,MI<:Tuple} <: AbstractArray{T,N}
    parent::P
    dims::Dims{N}
end

"An array of other dimensions that shares the elements of `A`. One dimension may be `:`, and is then computed."
reshape(A::AbstractArray, dims::Union{Integer,Colon,AbstractUnitRange}...) = reshape(A, dims)
reshape(A::AbstractArray, dims::Tuple{Vararg{Union{Integer,OneTo,Colon}}}) = reshape(A, resolved_dims(length(A), dims))
reshape(v::AbstractVector, ::Tuple{Colon}) = v

function reshape(A::AbstractArray{T}, dims::Dims{N}) where {T,N}
    A isa AbstractVector && N == 1 && axes(A) == (OneTo(dims[1]),) && return A
    if !has_element_count(dims, length(A))
        throw(DimensionMismatch("parent has $(length(A)) elements, which is incompatible with size $dims"))
    end
    source = A isa ReshapedArray ? A.parent : A
    return ReshapedArray{T,N,typeof(source),Tuple{}}(source, dims)
end

function reshape(A::BuiltinArray{T}, dims::Dims{N}) where {T,N}
    has_element_count(dims, length(A)) || throw_reshape_mismatch(dims, length(A))
    return A isa Array{T,N} && size(A) == dims ? A : Core.array_share(Array{T,N}, A, dims...)
end

@noinline throw_reshape_mismatch(dims::Dims, n::Int) =
    throw(DimensionMismatch("new dimensions $dims must be consistent with array length $n"))

function has_element_count(dims::Dims, n::Integer)
    count, overflowed = 1, false
    for d in dims
        d < 0 && throw(ArgumentError("invalid Array dimensions"))
        count, wrapped = checked_smul_int(count, d)
        overflowed |= wrapped
    end
    return count == n && (!overflowed || 0 in dims)
end

function resolved_dims(n::Integer, dims::Tuple)
    known = map(d -> d isa Colon ? 1 : to_shape(d), dims)
    colons = count(d -> d isa Colon, dims)
    colons == 0 && return known
    if colons > 1
        throw(DimensionMismatch("new dimensions $dims may have at most one omitted dimension specified by `Colon()`"))
    end
    product = element_count(known)
    if n != 0 && (product == 0 || rem(n, product) != 0)
        throw(DimensionMismatch("array size $n must be divisible by the product of the new dimensions $dims"))
    end
    return map((d, k) -> d isa Colon ? (n == 0 ? 0 : Int(div(n, product))) : k, dims, known)
end

# To `N` dimensions, by adding some of length one or merging the last ones.
function reshape(A::AbstractArray{T,M}, ::Val{N}) where {T,M,N}
    M == N && return A
    merged = N == 0 ? 1 : element_count(drop_axes(size(A), Val(N - 1)))
    return reshape(A, ntuple(d -> d < N ? Int(size(A, d)) : Int(merged), Val(N)))
end

"The elements of an array as a vector that shares them."
vec(A::AbstractArray) = reshape(A, (Int(length(A)),))
vec(v::AbstractVector) = v

parent(A::ReshapedArray) = A.parent
parentindices(A::ReshapedArray) = map(axis_of_length, size(A.parent))
size(A::ReshapedArray) = A.dims
length(A::ReshapedArray) = length(A.parent)
IndexStyle(::Type{<:ReshapedArray}) = IndexLinear()
similar(A::ReshapedArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
elsize(::Type{<:ReshapedArray{T,N,P}}) where {T,N,P} = elsize(P)
dataids(A::ReshapedArray) = dataids(A.parent)
unaliascopy(A::ReshapedArray) = typeof(A)(unaliascopy(A.parent), A.dims)
unsafe_convert(::Type{Ptr{T}}, A::ReshapedArray) where {T} = unsafe_convert(Ptr{T}, A.parent)

# Each new dimension has to lie within a run of the parent's dimensions that are evenly spaced together.
function strides(A::ReshapedArray)
    runs = Tuple{Int,Int}[]
    for (n, step) in zip(size(A.parent), strides(A.parent))
        n == 1 && continue
        continues = !isempty(runs) && prod(last(runs)) == step
        continues ? (runs[end] = (runs[end][1] * n, runs[end][2])) : push!(runs, (n, step))
    end
    (isempty(runs) || isempty(A)) && return size_to_strides(1, A.dims...)
    return map(A.dims) do n
        first(runs)[1] == 1 && length(runs) > 1 && popfirst!(runs)
        remaining, step = first(runs)
        rem(remaining, n) == 0 || throw(ArgumentError("Input is not strided."))
        runs[1] = (div(remaining, n), step * n)
        step
    end
end

@inline function getindex(A::ReshapedArray, i::Int)
    @boundscheck checkbounds(A, i)
    return @inbounds read_at(A.parent, (i - 1 + Int(firstindex(A.parent)),))
end

@inline function setindex!(A::ReshapedArray, x, i::Int)
    @boundscheck checkbounds(A, i)
    @inbounds write_at!(A.parent, x, (i - 1 + Int(firstindex(A.parent)),))
    return A
end

"`A` without the dimensions `dims`, each of which has length one. The elements are shared."
function dropdims(A::AbstractArray{T,N}; dims) where {T,N}
    dropped = Tuple(dims)
    all(d -> 1 <= d <= N, dropped) || throw(ArgumentError("dropped dims must be in range 1:ndims(A)"))
    all(d -> size(A, d) == 1, dropped) || throw(ArgumentError("dropped dims must all be size 1"))
    allunique(dropped) || throw(ArgumentError("dropped dims must be unique"))
    kept = filter(d -> !(d in dropped), 1:N)
    return reshape(A, ntuple(k -> size(A, kept[k]), Val(N - length(dropped))))
end

"`A` with new dimensions of length one, at the places `dims` of the result. The elements are shared."
function insertdims(A::AbstractArray{T,N}; dims) where {T,N}
    added = Tuple(dims)
    all(>=(1), added) || throw(ArgumentError("the smallest entry in dims must be ≥ 1"))
    all(<=(N + length(added)), added) ||
        throw(ArgumentError("an inserted dim lies past the last dimension of the result"))
    allunique(added) || throw(ArgumentError("inserted dims must be unique"))
    return reshape(A, ntuple(d -> d in added ? 1 : size(A, d - count(<(d), added)), Val(N + length(added))))
end

# The bytes of one array read as elements of another type. With `IsReshaped`, the first dimension is added or removed.
struct ReinterpretArray{T,N,S,A<:AbstractArray{S},IsReshaped} <: AbstractArray{T,N}
    parent::A
end

function check_reinterpretable(S::Type, T::Type)
    for U in (T, S)
        isbitstype(U) || throw(ArgumentError("cannot reinterpret `$S` as `$T`, type `$U` is not a bits type"))
    end
    if (sizeof(S) == 0) != (sizeof(T) == 0)
        throw(ArgumentError("cannot reinterpret `$S` as `$T`, since only one of them is a singleton type"))
    end
end

function reinterpret(::Type{T}, A::AbstractArray{S,N}) where {T,S,N}
    T === S && return A
    A isa ReinterpretArray{S,N,<:Any,<:Any,false} && return reinterpret(T, A.parent)
    check_reinterpretable(S, T)
    if sizeof(S) != sizeof(T)
        N == 0 && throw(ArgumentError("cannot reinterpret a zero-dimensional `$S` array to `$T` which is of a different size"))
        first(axes(A, 1)) == 1 ||
            throw(ArgumentError("cannot reinterpret a `$S` array to `$T` when the first axis is $(axes(A, 1)). Try reshaping first."))
        rem(size(A, 1) * sizeof(S), sizeof(T)) == 0 || throw(ArgumentError(
            "cannot reinterpret an `$S` array to `$T` whose first dimension has size `$(size(A, 1))`. " *
            "The resulting array would have a non-integral first dimension."))
    end
    return ReinterpretArray{T,N,S,typeof(A),false}(A)
end

function reinterpret(::typeof(reshape), ::Type{T}, A::AbstractArray{S,N}) where {T,S,N}
    T === S && return A
    A isa ReinterpretArray{S,N,T,<:Any,true} && return A.parent
    check_reinterpretable(S, T)
    small, large = minmax(sizeof(S), sizeof(T))
    if small != large && rem(large, small) != 0
        throw(ArgumentError("`reinterpret(reshape, T, a)` requires that one of `sizeof(T)` (got $(sizeof(T))) and " *
                            "`sizeof(eltype(a))` (got $(sizeof(S))) be an integer multiple of the other"))
    end
    if sizeof(T) > sizeof(S) && axes(A, 1) != 1:div(large, small)
        throw(ArgumentError("`reinterpret(reshape, $T, a)` where `eltype(a)` is $S requires that `axes(a, 1)` " *
                            "(got $(axes(A, 1))) be equal to 1:$(div(large, small)) (from the ratio of element sizes)"))
    end
    return ReinterpretArray{T,N + cmp(sizeof(S), sizeof(T)),S,typeof(A),true}(A)
end

function size(A::ReinterpretArray{T,N,S,P,IsReshaped}) where {T,N,S,P,IsReshaped}
    dims = size(A.parent)
    sizeof(S) == sizeof(T) && return dims
    IsReshaped || return (div(dims[1] * sizeof(S), sizeof(T)), tail(dims)...)
    return sizeof(S) > sizeof(T) ? (div(sizeof(S), sizeof(T)), dims...) : tail(dims)
end

function axes(A::ReinterpretArray{T,N,S,P,IsReshaped}) where {T,N,S,P,IsReshaped}
    ranges = axes(A.parent)
    sizeof(S) == sizeof(T) && return ranges
    IsReshaped && sizeof(S) < sizeof(T) && return tail(ranges)
    return (OneTo(size(A)[1]), (IsReshaped ? ranges : tail(ranges))...)
end

parent(A::ReinterpretArray) = A.parent
IndexStyle(::Type{<:ReinterpretArray}) = IndexLinear()
similar(A::ReinterpretArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
elsize(::Type{<:ReinterpretArray{T}}) where {T} = sizeof(T)
sizeof(A::ReinterpretArray) = length(A) * elsize(A)
dataids(A::ReinterpretArray) = dataids(A.parent)
unaliascopy(A::ReinterpretArray) = typeof(A)(unaliascopy(A.parent))
unsafe_convert(::Type{Ptr{T}}, A::ReinterpretArray) where {T} = unsafe_convert(Ptr{T}, A.parent)

function strides(A::ReinterpretArray)
    strides(A.parent) == size_to_strides(1, size(A.parent)...) || throw(ArgumentError("Parent must be contiguous."))
    return size_to_strides(1, size(A)...)
end

# Element `i` as a contiguous array that holds it, its offset there in bytes, and the parent's indices that were copied.
@inline function bytes_of_element(A::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    offset = (i - Int(firstindex(A))) * sizeof(T)
    is_contiguous(A.parent) && return (storage(A.parent), storage_offset(A.parent) * sizeof(S) + offset, nothing)
    sizeof(S) == 0 && return (S[], 0, nothing)
    covering = (div(offset, sizeof(S)):div(offset + sizeof(T) - 1, sizeof(S))) .+ firstindex(A.parent)
    return (S[A.parent[k] for k in covering], rem(offset, sizeof(S)), covering)
end

@inline function getindex(A::ReinterpretArray{T}, i::Int) where {T}
    @boundscheck checkbounds(A, i)
    holder, offset, _ = bytes_of_element(A, i)
    return GC.@preserve holder unsafe_load(Ptr{T}(pointer(holder)) + offset)
end

@inline function setindex!(A::ReinterpretArray{T}, x, i::Int) where {T}
    @boundscheck checkbounds(A, i)
    holder, offset, copied = bytes_of_element(A, i)
    GC.@preserve holder unsafe_store!(Ptr{T}(pointer(holder)) + offset, x)
    copied === nothing || (A.parent[copied] = holder)
    return A
end

const DenseView{T,N} = ContiguousView{T,N,<:DenseArray}
const StridedReinterpreted{T,N} = ReinterpretArray{T,N,S,<:Union{DenseArray,DenseView}} where {S}
const StridedReshaped{T,N} = ReshapedArray{T,N,<:Union{DenseArray,DenseView,StridedReinterpreted}}
const StridedView{T,N} =
    SubArray{T,N,<:Union{DenseArray,StridedReshaped,StridedReinterpreted},<:Tuple{Vararg{Union{Integer,AbstractRange{<:Integer}}}}}

"The arrays whose elements lie in memory at a fixed distance along each dimension."
const StridedArray{T,N} = Union{DenseArray{T,N},StridedView{T,N},StridedReshaped{T,N},StridedReinterpreted{T,N}}
"A one-dimensional `StridedArray`."
const StridedVector{T} = StridedArray{T,1}
"A two-dimensional `StridedArray`."
const StridedMatrix{T} = StridedArray{T,2}
"A `StridedArray` of one or two dimensions."
const StridedVecOrMat{T} = Union{StridedVector{T},StridedMatrix{T}}
