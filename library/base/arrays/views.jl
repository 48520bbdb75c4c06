# Views: parts of an array that share its elements.

export SubArray, view, selectdim, @view, @views

"The array that `view` gives. `L` tells whether its elements are evenly spaced in the linear order of its parent."
struct SubArray{T,N,P,I,L} <: AbstractArray{T,N}
    parent::P
    indices::I
    # When `L` holds, element `i` is `parent[offset1 + stride1 * i]`.
    offset1::Int
    stride1::Int
end

@inline function SubArray(parent::AbstractArray{T}, plain::Tuple) where {T}
    indices = map(indexable, plain)
    linear = IndexStyle(parent) isa IndexLinear && is_evenly_spaced(indices...)
    View = SubArray{T,length(index_shape(indices...)),typeof(parent),typeof(indices),linear}
    linear || return Core.new(View, parent, indices, 0, 0)
    stride = indices isa Dims ? 1 : first_stride(axes(parent), indices)
    start = indices === () ? 1 : linear_index(axes(parent), map(first, indices))
    shape = index_shape(indices...)
    return Core.new(View, parent, indices, Int(start - stride * (length(shape) == 1 ? first(shape[1]) : 1)), stride)
end

# Scalars aside, even spacing takes one range, or whole dimensions and then at most one unit range.
is_evenly_spaced() = true
is_evenly_spaced(::Integer, rest...) = is_evenly_spaced(rest...)
is_evenly_spaced(::Slice, rest...) = is_one_block(rest...)
is_evenly_spaced(::AbstractRange{<:Integer}, rest...) = rest isa Tuple{Vararg{Integer}}
is_evenly_spaced(::AbstractArray, rest...) = false

is_one_block() = true
is_one_block(::Slice, rest...) = is_one_block(rest...)
is_one_block(index, rest...) = index isa Union{Integer,AbstractUnitRange} && rest isa Tuple{Vararg{Integer}}

@inline first_stride(ranges::Tuple, indices::Tuple) =
    indices[1] isa Integer ? Int(length(leading_axis(ranges))) * first_stride(later_axes(ranges), tail(indices)) :
    Int(step(indices[1]))

const LinearView{T,N,P,I} = SubArray{T,N,P,I,true}
const ContiguousView{T,N,P,I<:Union{Tuple{AbstractUnitRange,Vararg{Any}},Tuple{Vararg{Integer}}}} =
    SubArray{T,N,P,I,true}

"The part of `A` at some indices, as an array that shares its elements. `@view A[indices...]` means the same."
@inline function view(A::AbstractArray, indices...)
    plain = to_indices(A, indices)
    @boundscheck checkbounds(A, plain...)
    separate = map(index -> unalias(A, index), plain)
    needed = without_trailing_ones(separate, Val(ndims(A)))
    return unchecked_view(with_rank(A, Val(spanned_count(needed...))), needed)
end

@inline function view(v::Vector{T}, r::UnitRange{Int}) where {T}
    @boundscheck checkbounds(v, r)
    return Core.new(SubArray{T,1,Vector{T},Tuple{UnitRange{Int}},true}, v, (r,), r.start - 1, 1)
end

const MatrixLine{T,I} = SubArray{T,1,Matrix{T},I,true}

# Whole columns and rows are common enough to deserve a short way.
@inline function view(A::Matrix{T}, ::Colon, j::Int) where {T}
    m, n = size(A)
    rows = Slice(axis_of_length(m))
    @boundscheck ult_int(j - 1, n) || throw_boundserror(A, (rows, j))
    return Core.new(MatrixLine{T,Tuple{typeof(rows),Int}}, A, (rows, j), (j - 1) * m, 1)
end

@inline function view(A::Matrix{T}, i::Int, ::Colon) where {T}
    m, n = size(A)
    columns = Slice(axis_of_length(n))
    @boundscheck ult_int(i - 1, m) || throw_boundserror(A, (i, columns))
    return Core.new(MatrixLine{T,Tuple{Int,typeof(columns)}}, A, (i, columns), i - m, m)
end

@propagate_inbounds getindex(A::Matrix, ::Colon, j::Int) = line_copy(view(A, :, j))
@propagate_inbounds getindex(A::Matrix, i::Int, ::Colon) = line_copy(view(A, i, :))

function line_copy(line::MatrixLine{T}) where {T}
    A, n = line.parent, length(line)
    values = Core.array_new(Vector{T}, n)
    line.stride1 == 1 && return Core.array_copy!(values, 1, A, line.offset1 + 1, n)
    for k in 1:n
        @inbounds values[k] = A[line.offset1+line.stride1*k]
    end
    return values
end

@propagate_inbounds view(r::AbstractRange, s::Union{OrdinalRange{<:Integer},Colon}) = r[s]
@propagate_inbounds view(R::CartesianIndices{N}, parts::Vararg{Union{OrdinalRange{Int,Int},Colon},N}) where {N} =
    N == 0 ? R : R[parts...]

# Integers past the last dimension can only be ones.
@inline without_trailing_ones(indices::Tuple, rank::Val{N}) where {N} =
    spanned_count(indices...) > N && indices[end] isa Int ? without_trailing_ones(front(indices), rank) : indices

spanned_count() = 0
spanned_count(index, rest...) = value_of(index_span(index)) + spanned_count(rest...)
value_of(::Val{N}) where {N} = N

with_rank(A::AbstractArray{T,N}, ::Val{M}) where {T,N,M} = M == N ? A : reshape(A, Val(M))

@inline unchecked_view(A::AbstractArray, indices::Tuple) = SubArray(A, indices)

# A view of a view is a view of the first parent, unless an index spans several dimensions.
@inline function unchecked_view(V::SubArray, indices::Tuple)
    any(index -> eltype(index) <: CartesianIndex, indices) && return SubArray(V, indices)
    return SubArray(V.parent, to_indices(V.parent, axes(V.parent), reindex(V.indices, map(indexable, indices))))
end

# The indices into a parent that `inner` stands for, in a view at `outer`.
reindex(::Tuple{}, ::Tuple) = ()
@inline function reindex(outer::Tuple, inner::Tuple)
    index = outer[1]
    index isa Integer && return (index, reindex(tail(outer), inner)...)
    index isa Slice && return (inner[1], reindex(tail(outer), tail(inner))...)
    index isa AbstractVector && return (@inbounds(index[inner[1]]), reindex(tail(outer), tail(inner))...)
    used, unused = split_axes(inner, Val(ndims(index)))
    return (@inbounds(index[used...]), reindex(tail(outer), unused)...)
end

parent(V::SubArray) = getfield(V, :parent)
parentindices(V::SubArray) = getfield(V, :indices)
axes(V::SubArray) = index_shape(V.indices...)
size(V::SubArray) = map(length, axes(V))
axes(V::SubArray{T,1,P,Tuple{UnitRange{Int}}}) where {T,P} = (axis_of_length(length(V)),)
length(V::SubArray{T,1,P,Tuple{UnitRange{Int}}}) where {T,P} = length(getfield(getfield(V, :indices), 1))
axes(V::MatrixLine{T,Tuple{Slice{OneTo{Int}},Int}}) where {T} = (V.indices[1].indices,)
axes(V::MatrixLine{T,Tuple{Int,Slice{OneTo{Int}}}}) where {T} = (V.indices[2].indices,)
length(V::SubArray{T,1}) where {T} = length(axes(V)[1])
IndexStyle(::Type{<:LinearView}) = IndexLinear()
similar(V::SubArray, ::Type{T}, dims::Dims) where {T} = similar(V.parent, T, dims)
elsize(::Type{<:SubArray{T,N,P}}) where {T,N,P} = elsize(P)
sizeof(V::SubArray{T}) where {T} = length(V) * Core.element_size(T)

is_contiguous(V::SubArray) = V isa ContiguousView && V.parent isa BuiltinArray && axes(V) isa Tuple{Vararg{OneTo}}
storage(V::SubArray) = V.parent
storage_offset(V::SubArray) = V.offset1

parent_position(V::LinearView, i::Int) = V isa ContiguousView ? V.offset1 + i : V.offset1 + V.stride1 * i

@inline function getindex(V::SubArray{T,N}, at::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(V, at...)
    return @inbounds V.parent[reindex(V.indices, at)...]
end

@inline function setindex!(V::SubArray{T,N}, x, at::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(V, at...)
    @inbounds V.parent[reindex(V.indices, at)...] = x
    return V
end

# The second signature settles which method a vector takes.
for View in (:LinearView, :(LinearView{<:Any,1}))
    @eval @inline function getindex(V::$View, i::Int)
        @boundscheck checkbounds(V, i)
        return @inbounds V.parent[parent_position(V, i)]
    end
    @eval @inline function setindex!(V::$View, x, i::Int)
        @boundscheck checkbounds(V, i)
        @inbounds V.parent[parent_position(V, i)] = x
        return V
    end
end

strides(V::SubArray) = view_strides(strides(V.parent), V.indices)

view_strides(::Tuple, ::Tuple{}) = ()
function view_strides(steps::Tuple, indices::Tuple)
    index, later = indices[1], view_strides(tail(steps), tail(indices))
    index isa Integer && return later
    index isa AbstractRange ||
        throw(ArgumentError("strides is invalid for SubArrays with indices of type $(typeof(index))"))
    return (steps[1] * Int(step(index)), later...)
end

function unsafe_convert(::Type{Ptr{S}},
                        V::SubArray{T,N,P,<:Tuple{Vararg{Union{Integer,AbstractRange}}}}) where {S,T,N,P}
    offsets = map((index, axis, step) -> (first(index) - first(axis)) * step, V.indices, axes(V.parent),
                  strides(V.parent))
    return unsafe_convert(Ptr{S}, V.parent) + sum(offsets; init=0) * elsize(V.parent)
end

dataids(V::SubArray) = (dataids(V.parent)..., all_dataids(V.indices...)...)
all_dataids() = ()
all_dataids(A, rest...) = (dataids(A)..., all_dataids(rest...)...)

mightalias(A::SubArray, B::SubArray) = share_id(dataids(A), dataids(B)) && views_might_overlap(A, B)

@noinline function views_might_overlap(A::SubArray, B::SubArray)
    Simple = Tuple{Vararg{Union{Integer,AbstractRange}}}
    A.parent === B.parent && A.parent isa Array && A.indices isa Simple && B.indices isa Simple || return true
    return all(map(might_overlap, A.indices, B.indices))
end

might_overlap(a, b) =
    max(min(first(a), last(a)), min(first(b), last(b))) <= min(max(first(a), last(a)), max(first(b), last(b)))

# Only the elements in view are copied, where indices of the same types can describe them.
function unaliascopy(V::SubArray)
    if V.parent isa Array && V.indices isa Tuple{Vararg{Union{Int,UnitRange{Int},StepRange{Int,Int},Slice{OneTo{Int}}}}}
        packed = copyto!(similar(V.parent, map(length, V.indices)), V)
        return SubArray(packed, map(packed_index, V.indices))::typeof(V)
    end
    return typeof(V)(unaliascopy(V.parent), map(unaliascopy, V.indices), V.offset1, V.stride1)
end

packed_index(::Int) = 1
packed_index(index::Slice) = index
packed_index(r::AbstractRange) = oftype(r, 1:length(r))

"A view of `A` in which the index of dimension `d` is `i`."
@inline function selectdim(A::AbstractArray{T,N}, d::Integer, i) where {T,N}
    d >= 1 || throw(ArgumentError("dimension must be ≥ 1, got $d"))
    d <= N || i == 1 || throw(BoundsError(A, ntuple(k -> k == d ? i : (:), d)))
    return view(A, ntuple(k -> k == d ? i : (:), Val(N))...)
end

# Indexing under `@views`, and on the left of `.=`: a view, unless the indices pick one element.
const ScalarIndex = Union{Number,AbstractCartesianIndex}

@propagate_inbounds maybeview(collection, indices...) = getindex(collection, indices...)
@propagate_inbounds maybeview(A::AbstractArray, indices...) =
    indices isa Tuple{Vararg{ScalarIndex}} ? getindex(A, indices...) : view(A, indices...)

# Indexing this applies a function instead, so that lowering still resolves `begin`, `end` and updates such as `+=`.
struct Viewing{F,A}
    take::F
    array::A
end

viewed(take, array) = Viewing(take, array)
viewed(::typeof(maybeview), collection) =
    collection isa Union{AbstractArray,AbstractString} ? Viewing(maybeview, collection) : collection

@propagate_inbounds getindex(v::Viewing, indices...) = v.take(v.array, indices...)
@propagate_inbounds getindex(v::Viewing, index) = v.take(v.array, index)
@propagate_inbounds setindex!(v::Viewing, x, indices...) = setindex!(v.array, x, indices...)
firstindex(v::Viewing) = firstindex(v.array)
firstindex(v::Viewing, d) = firstindex(v.array, d)
lastindex(v::Viewing) = lastindex(v.array)
lastindex(v::Viewing, d) = lastindex(v.array, d)

viewing(take::Symbol, ex::Expr) =
    Expr(:ref, Expr(:call, GlobalRef(Base, :viewed), GlobalRef(Base, take), ex.args[1]), ex.args[2:end]...)

"`@view A[indices...]` is a view of `A` rather than a copy. The indices may use `begin` and `end`."
macro view(ex)
    isexpr(ex, :ref) ||
        throw(ArgumentError("Invalid use of @view macro: argument must be a reference expression A[...]."))
    # The `&&` keeps the result from being assigned to.
    return esc(Expr(:&&, true, viewing(:view, ex)))
end

"Makes each slice of an array in an expression a view."
macro views(ex)
    return esc(with_views(ex))
end

with_views(x) = x
function with_views(ex::Expr)
    ex.head === :quote && return ex
    ex.head === :(=) && return Expr(:(=), assigned_with_views(ex.args[1]), with_views(ex.args[2]))
    ex.head === :(.=) && return Expr(:(.=), assigned_with_views(ex.args[1]), with_views(ex.args[2]))
    rewritten = Expr(ex.head, map(with_views, ex.args)...)
    return ex.head === :ref ? viewing(:maybeview, rewritten) : rewritten
end

# What is assigned to is not itself sliced, but its parts may be.
function assigned_with_views(target)
    isexpr(target, :ref) && return Expr(:ref, map(with_views, target.args)...)
    isexpr(target, :tuple) && return Expr(:tuple, map(assigned_with_views, target.args)...)
    return with_views(target)
end
