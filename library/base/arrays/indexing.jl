# Reading and writing any array at any indices, by way of the one scalar method that its type defines.

# Whether these are the indices of the method that the array's own type must define.
is_canonical(A::AbstractArray, indices::Tuple) = false
is_canonical(A::AbstractArray{T,N}, ::Dims{M}) where {T,N,M} = M == (IndexStyle(A) isa IndexLinear ? 1 : N)

@noinline throw_not_canonical(name::String, A::AbstractArray) = throw(CanonicalIndexError(name, typeof(A)))

@propagate_inbounds function getindex(A::AbstractArray, indices...)
    is_canonical(A, indices) && throw_not_canonical("getindex", A)
    return read_at(A, to_indices(A, indices))
end

@propagate_inbounds function setindex!(A::AbstractArray, x, indices...)
    is_canonical(A, indices) && throw_not_canonical("setindex!", A)
    return write_at!(A, x, to_indices(A, indices))
end

@propagate_inbounds getindex(A::Array, index::CartesianIndex) = A[index.I...]
@propagate_inbounds setindex!(A::Array, x, index::CartesianIndex) = setindex!(A, x, index.I...)

# The same position, as the indices that the array's own method takes.
@inline function canonical_indices(A::AbstractArray{T,N}, at::Dims{M}) where {T,N,M}
    IndexStyle(A) isa IndexLinear && return (M == 0 ? Int(firstindex(A)) : linear_index(axes(A), at),)
    M == 1 && return subscripts_of(axes(A), at[1])
    return ntuple(d -> d <= M ? at[d] : Int(first(axes(A, d))), Val(N))
end

@propagate_inbounds function read_at(A::AbstractArray, at::Dims)
    is_canonical(A, at) && return A[at...]
    @boundscheck checkbounds(A, at...)
    return @inbounds A[canonical_indices(A, at)...]
end

@propagate_inbounds function write_at!(A::AbstractArray, x, at::Dims)
    is_canonical(A, at) && return setindex!(A, x, at...)
    @boundscheck checkbounds(A, at...)
    return @inbounds setindex!(A, x, canonical_indices(A, at)...)
end

@inline function read_at(A::AbstractArray, indices::Tuple)
    @boundscheck checkbounds(A, indices...)
    return gather(A, indices)
end

@inline function write_at!(A::AbstractArray, values, indices::Tuple)
    @boundscheck checkbounds(A, indices...)
    return scatter!(A, values, indices)
end

# Calls `visit(k, i, j, ...)` for each combination of indices in column order, with `k` counting up from `k + 1`.
@inline function foreach_position(visit, k::Int, indices::Tuple{Any})
    for i in indices[1]
        visit(k += 1, i)
    end
end
@inline function foreach_position(visit, k::Int, indices::Tuple{Any,Any})
    for j in indices[2], i in indices[1]
        visit(k += 1, i, j)
    end
end
@inline function foreach_position(visit, k::Int, indices::Tuple)
    for outer in Iterators.product(tail(indices)...), i in indices[1]
        visit(k += 1, i, outer...)
    end
end

struct Gathering{D,S}
    dest::D
    source::S
end
@inline (g::Gathering)(k::Int, i) = @inbounds g.dest[k] = g.source[i]
@inline (g::Gathering)(k::Int, i, j, rest...) = @inbounds g.dest[k] = g.source[i, j, rest...]

function gather(A::AbstractArray, indices::Tuple)
    dest = similar(A, index_shape(indices...))
    if A isa Array && indices[1] isa AbstractUnitRange{Int} && length(indices[1]) >= BULK_FILL_LENGTH &&
        all(is_int_index, indices)
        return gather_columns!(dest, A, indices)
    end
    foreach_position(Gathering(dest, A), Int(firstindex(dest)) - 1, indices)
    return dest
end

is_int_index(index) = eltype(index) === Int

function gather_columns!(dest::Array, A::Array, indices::Tuple)
    n = length(indices[1])
    foreach_position(0, (first(indices[1]), tail(indices)...)) do column, at...
        Core.array_copy!(dest, (column - 1) * n + 1, A, linear_index(axes(A), at), n)
    end
    return dest
end

function scatter!(A::AbstractArray, values::AbstractArray, indices::Tuple)
    setindex_shape_check(values, map(length, indices)...)
    source = unalias(A, values)
    foreach_position(Int(firstindex(source)) - 1, map(index -> unalias(A, index), indices)) do k, at...
        @inbounds A[at...] = source[k]
    end
    return A
end

scatter!(::AbstractArray, _, ::Tuple) =
    throw(ArgumentError("these indices select many places, so `=` needs an array; write `.=` to store one value in each"))

@inline function setindex!(A::Array{T}, values::Array{T}, r::UnitRange{Int}) where {T}
    @boundscheck checkbounds(A, r)
    setindex_shape_check(values, length(r))
    return isempty(r) ? A : Core.array_copy!(A, first(r), values, 1, length(r))
end

# Shapes agree when they do apart from dimensions of length one, or when either is flat and the lengths do.
function setindex_shape_check(values::AbstractArray, lengths::Integer...)
    if length(values) == element_count(lengths)
        (values isa AbstractVector || length(lengths) == 1 || size(values) == lengths) && return nothing
        found, wanted = filter(!isone, collect(size(values))), filter(!isone, collect(lengths))
        (found == wanted || length(found) <= 1) && return nothing
    end
    throw_setindex_mismatch(values, lengths)
end

@noinline function throw_setindex_mismatch(values::AbstractArray, lengths::Tuple)
    length(lengths) == 1 &&
        throw(DimensionMismatch("tried to assign $(length(values)) elements to $(lengths[1]) destinations"))
    found = values isa AbstractVector ? "$(length(values))-element" : join(size(values), '×')
    throw(DimensionMismatch("tried to assign $found array to $(join(lengths, '×')) destination"))
end
