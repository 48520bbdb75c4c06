# Joining arrays and single values along dimensions: the meaning of `[a; b]`, `[a b]` and their relatives.

export vcat, hcat, hvcat, hvncat, cat, stack

# Anything but an array counts as one element.
piece_eltype(::Type{A}) where {A} = A <: AbstractArray ? eltype(A) : A
piece_ndims(piece) = piece isa AbstractArray ? ndims(piece) : 0
block_size(piece, d::Int) = piece isa AbstractArray ? Int(size(piece, d)) : 1

joined_eltype(pieces::Tuple) = promoted_field_type(piece_eltype, typeof(pieces))

# A piece such as an identity matrix takes its size from the arrays beside it, which `sized_blocks(rows, pieces)` works
# out.
takes_block_size(::Type) = false
function sized_blocks end

@assume_effects :foldable function needs_sizing(tuple_type::Type)
    return has_array(tuple_type) && any(takes_block_size, tuple_type.parameters)
end

# The first piece chooses the kind of the result.
joined_similar(piece, ::Type{T}, dims::Dims) where {T} =
    piece isa AbstractArray ? similar(piece, T, dims) : Array{T}(undef, dims)

# The number of dimensions of the piece that has most.
@assume_effects :foldable function most_dimensions(tuple_type::Type)
    most = 0
    for A in tuple_type.parameters
        A <: AbstractArray && (most = max(most, ndims(A)))
    end
    return most
end
joined_ndims(pieces::Tuple) = most_dimensions(typeof(pieces))
joined_ndims(pieces::AbstractVector) = maximum(piece_ndims, pieces; init=0)

@noinline throw_cat_mismatch(d::Int, expected::Int, found::Int) =
    throw(DimensionMismatch("mismatch in dimension $d (expected $expected got $found)"))

# The size along `d` of the result: the sum of the pieces' if they are joined along it, and otherwise the one they
# share.
function joined_size(pieces, d::Int, joined::Bool)
    n = joined ? 0 : block_size(first(pieces), d)
    for piece in pieces
        found = block_size(piece, d)
        joined ? (n += found) : found == n || throw_cat_mismatch(d, n, found)
    end
    return n
end

# Joins along dimension `along` into `N` dimensions. Each piece is a run of blocks that lie a fixed distance apart.
@inline function join_along(::Type{T}, along::Int, ::Val{N}, pieces) where {T,N}
    dims = ntuple(d -> joined_size(pieces, d, d == along), Val(N))
    result = joined_similar(first(pieces), T, dims)
    inner, outer = 1, 1
    for d in 1:N
        d < along ? (inner *= dims[d]) : d > along && (outer *= dims[d])
    end
    position = 1
    for piece in pieces
        block = inner * block_size(piece, along)
        place_blocks!(result, position, inner * dims[along], piece, block, outer)
        position += block
    end
    return result
end

function place_blocks!(result::AbstractArray, position::Int, distance::Int, piece, block::Int, count::Int)
    piece isa AbstractArray || return setindex!(result, piece, position)
    count == 1 && return copyto!(result, position, piece, firstindex(piece), block)
    for k in 0:count-1
        copyto!(result, position + k * distance, piece, firstindex(piece) + k * block, block)
    end
    return result
end

# Joining along several dimensions at once puts the pieces on a diagonal, with zeros elsewhere.
function join_diagonally(::Type{T}, along::Tuple, pieces::Tuple) where {T}
    N = max(maximum(along), joined_ndims(pieces))
    result = joined_similar(first(pieces), T, ntuple(d -> joined_size(pieces, d, d in along), N))
    length(pieces) > 1 && fill!(result, zero(T))
    corner = zeros(Int, N)
    for piece in pieces
        block = ntuple(d -> corner[d]+1:corner[d]+block_size(piece, d), N)
        piece isa AbstractArray ? copyto!(view(result, block...), piece) : fill!(view(result, block...), piece)
        foreach(d -> corner[d] = last(block[d]), along)
    end
    return result
end

"Joins arrays and single values along dimension `dims`; along several dimensions, as the blocks of a diagonal."
cat(pieces...; dims) = typed_cat(isempty(pieces) ? Any : joined_eltype(pieces), dims, pieces)

typed_cat(::Type{T}, ::Val{dims}, pieces) where {T,dims} = typed_cat(T, dims, pieces)
@inline function typed_cat(::Type{T}, dims, pieces) where {T}
    all(>(0), dims) || throw(ArgumentError("All cat dimensions must be positive integers, but got $dims"))
    isempty(pieces) && return T[]
    dims isa Integer && return join_along(T, Int(dims), Val(max(Int(dims), joined_ndims(pieces))), pieces)
    along = Tuple(unique(map(Int, collect(dims))))
    return length(along) == 1 ? typed_cat(T, along[1], pieces) : join_diagonally(T, along, pieces)
end

"Joins arrays and single values along the first dimension: `[a; b]`."
vcat() = Any[]
function vcat(pieces...)
    needs_sizing(typeof(pieces)) && return vcat(sized_blocks(map(_ -> 1, pieces), pieces)...)
    return typed_vcat(joined_eltype(pieces), pieces...)
end
vcat(r::AbstractRange) = collect(r)
function vcat(a::Vector{T}, b::Vector{T}) where {T}
    m, n = length(a), length(b)
    return Core.array_copy!(Core.array_copy!(Core.array_new(Vector{T}, m + n), 1, a, 1, m), m + 1, b, 1, n)
end

typed_vcat(::Type{T}) where {T} = T[]
typed_vcat(::Type{T}, values::Number...) where {T} = vector_of(T, values)
typed_vcat(::Type{T}, pieces...) where {T} = join_vertically(T, pieces)

function join_vertically(::Type{T}, pieces) where {T}
    if pieces isa Tuple{Vararg{AbstractVecOrMat}} && joined_ndims(pieces) == 2 &&
        !allequal(piece -> size(piece, 2), pieces)
        throw(DimensionMismatch("number of columns of each array must match (got $(map(piece -> size(piece, 2), pieces)))"))
    end
    return join_along(T, 1, Val(max(1, joined_ndims(pieces))), pieces)
end

"Joins arrays and single values along the second dimension: `[a b]`."
hcat() = Any[]
function hcat(pieces...)
    needs_sizing(typeof(pieces)) && return hcat(sized_blocks((length(pieces),), pieces)...)
    return typed_hcat(joined_eltype(pieces), pieces...)
end

typed_hcat(::Type{T}) where {T} = T[]
typed_hcat(::Type{T}, values::Number...) where {T} = store_all!(Matrix{T}(undef, 1, length(values)), values)
typed_hcat(::Type{T}, pieces...) where {T} = join_horizontally(T, pieces)

function join_horizontally(::Type{T}, pieces) where {T}
    if pieces isa Tuple{Vararg{AbstractVecOrMat}} && !allequal(piece -> size(piece, 1), pieces)
        pieces isa Tuple{Vararg{Vector}} && throw(DimensionMismatch("vectors must have same lengths"))
        throw(DimensionMismatch("number of rows of each array must match (got $(map(piece -> size(piece, 1), pieces)))"))
    end
    return join_along(T, 2, Val(max(2, joined_ndims(pieces))), pieces)
end

# These join all the pieces at once, where a fold would copy each many times.
reduce(::typeof(vcat), pieces::AbstractVector{<:AbstractVecOrMat}; options...) = join_all(vcat, 1, pieces; options...)
reduce(::typeof(hcat), pieces::AbstractVector{<:AbstractVecOrMat}; options...) = join_all(hcat, 2, pieces; options...)

function join_all(op, along::Int, pieces::AbstractVector{A}; options...) where {A}
    isempty(options) && !isempty(pieces) || return mapreduce(identity, op, pieces; options...)
    isconcretetype(A) && return join_along(eltype(A), along, Val(max(along, ndims(A))), pieces)
    return typed_cat(mapreduce(eltype, promote_type, pieces), along, pieces)
end

"Joins pieces into rows, with `rows[i]` of them in row `i`, and then the rows: `[a b; c d]`."
function hvcat(rows::Union{Integer,Tuple{Vararg{Integer}}}, pieces...)
    needs_sizing(typeof(pieces)) && return hvcat(rows, sized_blocks(rows, pieces)...)
    return typed_hvcat(isempty(pieces) ? Any : joined_eltype(pieces), rows, pieces...)
end

# `[a b...; c d]`, where the length of a row is not known until it runs.
hvcat_rows(rows::Tuple...) = hvcat(map(length, rows), Iterators.flatten(rows)...)
typed_hvcat_rows(T::Type, rows::Tuple...) = typed_hvcat(T, map(length, rows), Iterators.flatten(rows)...)

function typed_hvcat(::Type{T}, columns::Integer, pieces...) where {T}
    n = length(pieces)
    if columns <= 0 || rem(n, columns) != 0
        throw(ArgumentError("$n pieces cannot be laid out in rows of $columns"))
    end
    return typed_hvcat(T, ntuple(_ -> Int(columns), div(n, columns)), pieces...)
end

@inline function typed_hvcat(::Type{T}, rows::Tuple{Vararg{Integer}}, pieces...) where {T}
    isempty(pieces) && return T[]
    has_array(typeof(pieces)) && return join_in_stages(T, (2, 1), (rows, (length(rows),)), pieces)::AbstractArray{T}
    m, n = length(rows), Int(rows[1])
    (all(==(n), rows) && m * n == length(pieces)) || throw_ragged_rows(rows, length(pieces))
    A = Matrix{T}(undef, m, n)
    for i in 1:m, j in 1:n
        @inbounds A[i, j] = getfield(pieces, (i - 1) * n + j)
    end
    return A
end

@assume_effects :foldable has_array(tuple_type::Type) = any(A -> A <: AbstractArray, tuple_type.parameters)

@noinline function throw_ragged_rows(rows::Tuple, count::Int)
    expected = length(rows) * rows[1]
    expected == count ||
        throw(ArgumentError("argument count does not match specified shape (expected $expected, got $count)"))
    i = findfirst(!=(rows[1]), rows)
    throw(DimensionMismatch("row $i has mismatched number of columns (expected $(rows[1]), got $(rows[i]))"))
end

# At each stage, consecutive groups of the given sizes are joined along that stage's dimension.
function join_in_stages(::Type{T}, dimensions, group_sizes, pieces::Tuple) where {T}
    parts = vector_of(Any, pieces)
    for (d, sizes) in zip(dimensions, group_sizes)
        sum(sizes) == length(parts) || throw(ArgumentError("argument count does not match specified shape"))
        parts = Any[typed_cat(T, d, parts[stop-n+1:stop]) for (n, stop) in zip(sizes, cumsum(sizes))]
    end
    return only(parts)
end

"""
    hvncat(dim::Int, pieces...)
    hvncat(counts, row_first, pieces...)

Joins pieces along many dimensions: the meaning of `[a; b;; c; d]` and `[a b;;; c d]`. `counts` gives the number of
pieces along each dimension, or for each dimension a tuple with the number of pieces in each of its groups.
"""
hvncat(dim::Int, pieces...) = typed_hvncat(isempty(pieces) ? Any : joined_eltype(pieces), dim, pieces...)
hvncat(counts::Tuple, row_first::Bool, pieces...) =
    typed_hvncat(isempty(pieces) ? Any : joined_eltype(pieces), counts, row_first, pieces...)

function typed_hvncat(::Type{T}, dim::Int, pieces...) where {T}
    dim < 0 && throw(ArgumentError("concatenation dimension must be non-negative"))
    isempty(pieces) && dim > 0 && return Array{T}(undef, ntuple(_ -> 0, dim))
    dim > 0 && return typed_cat(T, dim, pieces)
    length(pieces) == 1 || throw(ArgumentError("a 0-dimensional array may only contain exactly one element"))
    return pieces[1] isa AbstractArray ? convert(AbstractArray{T}, pieces[1]) : fill!(Array{T}(undef), pieces[1])
end

function typed_hvncat(::Type{T}, counts::Tuple, row_first::Bool, pieces...) where {T}
    N = length(counts)
    N == 0 && return typed_hvncat(T, 0, pieces...)
    dimensions = [row_first && (N > 1 || !(counts isa Dims)) && d <= 2 ? 3 - d : d for d in 1:N]
    all(count -> all(>(0), count), counts) || throw(ArgumentError("`dims` argument must contain positive integers"))
    sizes = counts isa Dims ? even_groups(counts, dimensions, length(pieces)) : nested_groups(counts)
    return join_in_stages(T, dimensions, sizes, pieces)
end

function even_groups(counts::Dims, dimensions::Vector{Int}, n::Int)
    if element_count(counts) != n
        throw(ArgumentError("argument count does not match specified shape (expected $(element_count(counts)), got $n)"))
    end
    return [fill(counts[d], div(n, prod(counts[dimensions[1:stage]]))) for (stage, d) in enumerate(dimensions)]
end

# From the number of pieces in each group to the number of groups of the stage before.
function nested_groups(counts::Tuple)
    ends = collect(1:sum(counts[1]))
    return map(collect(counts)) do level
        level_ends = cumsum(collect(level))
        issubset(level_ends, ends) || throw(DimensionMismatch("shape argument does not nest evenly"))
        sizes = diff([0; Int[findfirst(==(stop), ends) for stop in level_ends]])
        ends = level_ends
        sizes
    end
end

"""
    stack(collections; dims)
    stack(f, collections...; dims)

One array whose slices are the given collections, or the results of `f`, all of one size. They lie along new last
dimensions, or along dimension `dims`.
"""
function stack(collections; dims=:)
    slices = map(as_shaped, as_shaped(collections))
    if isempty(slices)
        throw(ArgumentError("`stack` on an empty collection is not allowed"))
    end
    model = first(slices)
    T = isconcretetype(eltype(slices)) ? eltype(model) : mapreduce(eltype, promote_type, slices)
    dims isa Colon || 1 <= dims <= ndims(model) + 1 ||
        throw(ArgumentError("cannot stack slices ndims(x) = $(ndims(model)) along dims = $dims"))
    result = similar(model, T, (axes(model)..., (dims isa Colon ? axes(slices) : (linear_axis(slices),))...))
    position = Int(firstindex(result))
    for slice in slices
        axes(slice) == axes(model) || throw_uneven_slices(axes(slice), axes(model))
        copyto!(result, position, slice)
        position += length(slice)
    end
    (dims isa Colon || dims == ndims(result)) && return result
    return permutedims(result, ntuple(d -> d < dims ? d : d == dims ? ndims(result) : d - 1, Val(ndims(result))))
end
stack(f, collection; dims=:) = stack(Generator(f, collection); dims)
stack(f, a, b, rest...; dims=:) = stack(Generator(f, a, b, rest...); dims)

as_shaped(A::AbstractArray) = A
as_shaped(collection) = collect(collection)

@noinline throw_uneven_slices(found::Tuple, expected::Tuple) = throw(DimensionMismatch(
    "stack expects uniform slices, got axes(x) == $(map(UnitRange, found)) while first had $(map(UnitRange, expected))"))
