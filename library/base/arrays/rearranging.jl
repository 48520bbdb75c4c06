# The same elements in another order: reversing, rotating, shifting and repeating.

export reverse!, rotl90, rotr90, rot180, circshift, circshift!, circcopy!, repeat

"Reverses an array in place: all of it, along the dimensions `dims`, or a vector from index `start` to `stop`."
function reverse!(v::AbstractVector, start::Integer, stop::Integer=lastindex(v))
    i, j = Int(start), Int(stop)
    i < j || return v
    checkbounds(v, i)
    checkbounds(v, j)
    for k in 0:(j-i-1)>>1
        @inbounds v[i+k], v[j-k] = v[j-k], v[i+k]
    end
    return v
end

function reverse!(A::AbstractArray{T,N}; dims=:) where {T,N}
    if A isa AbstractVector
        dims isa Colon || all(==(1), dims) || throw(ArgumentError("invalid dimension $dims ≠ 1"))
        return dims === () ? A : reverse!(A, firstindex(A), lastindex(A))
    end
    dims isa Colon && return reverse!(A; dims=ntuple(identity, Val(N)))
    check_reversed_dims(dims, N)
    mirrored(at) = CartesianIndex(ntuple(d -> d in dims ? firstindex(A, d) + lastindex(A, d) - at[d] : at[d], Val(N)))
    for at in CartesianIndices(A)
        other = mirrored(at)
        isless(at, other) && (@inbounds (A[at], A[other]) = (A[other], A[at]))
    end
    return A
end

"A reversed copy. An array may be reversed along some `dims`, and a vector from index `start` to `stop`."
reverse(A::AbstractArray; dims=:) = dims isa Colon ? reverse!(copymutable(A)) : reverse!(copymutable(A); dims)
reverse(v::AbstractVector, start::Integer, stop::Integer=lastindex(v)) = reverse!(copymutable(v), start, stop)
function reverse(R::CartesianIndices{N}; dims=:) where {N}
    dims isa Colon && return CartesianIndices(map(reverse, R.indices))
    check_reversed_dims(dims, N)
    return CartesianIndices(ntuple(d -> d in dims ? reverse(R.indices[d]) : R.indices[d], Val(N)))
end

check_reversed_dims(dims, N::Int) =
    (all(in(1:N), dims) && allunique(dims)) || throw(ArgumentError("invalid dimensions $(Tuple(dims)) in reverse!"))

reverseind(v::AbstractVector, i::Integer) = firstindex(v) + lastindex(v) - i

"A matrix turned a quarter anticlockwise, `turns` times."
function rotl90(A::AbstractMatrix, turns::Integer=1)
    quarter = mod(turns, 4)
    quarter == 0 && return copymutable(A)
    quarter == 2 && return reverse(A)
    return reverse!(permutedims(A, (2, 1)); dims=quarter == 1 ? 1 : 2)
end

"A matrix turned a quarter clockwise, `turns` times."
rotr90(A::AbstractMatrix, turns::Integer=1) = rotl90(A, 4 - mod(turns, 4))

"A matrix turned upside down, `turns` times."
rot180(A::AbstractMatrix, turns::Integer=1) = rotl90(A, 2 * mod(turns, 2))

"A copy of `A` with its elements moved on by `shifts` along each dimension, wrapping around at the ends."
circshift(A::AbstractArray, shifts) = circshift!(similar(A), A, shifts)

"Stores `circshift(src, shifts)` in `dest`, or shifts a vector in place."
function circshift!(dest::AbstractArray, src::AbstractArray{T,N}, shifts) where {T,N}
    mightalias(dest, src) && throw(ArgumentError("dest and src must not share memory"))
    axes(dest) == axes(src) ||
        throw(ArgumentError("indices of src and dest must match (got $(axes(src)) and $(axes(dest)))"))
    isempty(src) && return dest
    amounts = ntuple(d -> d <= length(shifts) ? mod(Int(shifts[d]), size(src, d)) : 0, Val(N))
    if N == 1
        n, by = length(src), amounts[1]
        copyto!(dest, firstindex(dest) + by, src, firstindex(src), n - by)
        return copyto!(dest, firstindex(dest), src, firstindex(src) + n - by, by)
    end
    sources = map((axis, by) -> circshift(collect(axis), by), axes(src), amounts)
    foreach_position(Gathering(dest, src), 0, sources)
    return dest
end

function circshift!(v::AbstractVector, shift::Integer)
    isempty(v) && return v
    turn = firstindex(v) + mod(shift, length(v))
    return reverse!(reverse!(reverse!(v), firstindex(v), turn - 1), turn)
end

"Copies `src` into an array of the same size, taking each index modulo the size where their axes differ."
function circcopy!(dest::AbstractArray, src::AbstractArray)
    size(dest) == size(src) ||
        throw(DimensionMismatch("src and dest must have the same sizes (got $(size(src)) and $(size(dest)))"))
    dest === src && throw(ArgumentError("dest and src must be separate arrays"))
    for at in CartesianIndices(dest)
        dest[at] = src[map(mod, at.I, map(UnitRange, axes(src)))...]
    end
    return dest
end

"""
    repeat(A, counts...)
    repeat(A; inner, outer)

Repeats each element of `A` as often as `inner` says along each dimension, and the whole as `outer` or `counts` says.
"""
repeat(A::AbstractArray, counts::Integer...) = repeated(A, (), counts)
function repeat(A::AbstractArray; inner=nothing, outer=nothing)
    for (name, counts) in (("inner", inner), ("outer", outer))
        counts === nothing || length(counts) >= ndims(A) || counts isa Integer && inner === nothing ||
            throw(ArgumentError("number of $name repetitions ($(length(counts))) cannot be less than number of dimensions of input array ($(ndims(A)))"))
    end
    return repeated(A, inner === nothing ? () : Tuple(inner), outer === nothing ? () : Tuple(outer))
end

function repeated(A::AbstractArray, inner::Tuple, outer::Tuple)
    inner === () || require_one_based_indexing(A)
    any(<(0), inner) && throw(ArgumentError("no inner repetition count may be negative; got $inner"))
    any(<(0), outer) && throw(ArgumentError("no outer repetition count may be negative; got $outer"))
    if A isa AbstractVector && inner === () && length(outer) == 1
        result = similar(A, length(A) * outer[1])
        for k in 0:outer[1]-1
            copyto!(result, 1 + k * length(A), A)
        end
        return result
    end
    sources = ntuple(Val(max(ndims(A), length(inner), length(outer)))) do d
        Int[i for _ in 1:get(outer, d, 1) for i in axes(A, d) for _ in 1:get(inner, d, 1)]
    end
    return sources === () ? copymutable(A) : gather(A, sources)
end
