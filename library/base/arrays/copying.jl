# Copying and filling arrays, with care for those that share memory.

export copyto!, copy!

# Numbers that identify the memory that an array can change.
dataids(A::AbstractArray) = (UInt(objectid(A)),)
dataids(A::BuiltinArray) = (bitcast(UInt, Core.array_pointer(A)),)
dataids(::Union{AbstractRange,CartesianIndices,LinearIndices}) = ()
dataids(L::LogicalIndex) = dataids(L.mask)
dataids(_) = ()

mightalias(A::AbstractArray, B::AbstractArray) = !isbits(A) && !isbits(B) && share_id(dataids(A), dataids(B))
mightalias(A::Array, B::Array) = Core.array_length(A) > 0 && dataids(A) === dataids(B)
mightalias(_, _) = false

share_id(::Tuple{}, ::Tuple) = false
share_id(a::Tuple, b::Tuple) = has_id(a[1], b) || share_id(tail(a), b)
has_id(id::UInt, ::Tuple{}) = false
has_id(id::UInt, ids::Tuple) = id === ids[1] || has_id(id, tail(ids))

# `A`, or a copy of the same type if writing to `dest` could change it.
unalias(dest, A::AbstractArray) = mightalias(dest, A) ? @noinline(unaliascopy(A)) : A
unalias(dest, x) = x

unaliascopy(x) = x
unaliascopy(L::LogicalIndex{T}) where {T} = LogicalIndex{T}(unaliascopy(L.mask))
function unaliascopy(A::AbstractArray)
    duplicate = copy(A)
    duplicate isa typeof(A) && return duplicate
    throw(ArgumentError("an array of type `$(typeof(A))` shares memory with another argument and must make a " *
                        "preventative copy of itself, but `copy` gives a `$(typeof(duplicate))`. Define `Base.unaliascopy` for it."))
end

copy(A::AbstractArray) = copymutable(A)
copymutable(A::AbstractArray) = copyto!(similar(A), A)
copymutable(iterable) = collect(iterable)

collect(A::Array) = copy(A)
collect(A::AbstractArray{T,N}) where {T,N} = copyto!(Array{T,N}(undef, map(Int, size(A))), A)

function collect(r::AbstractRange{T}) where {T}
    n = Int(checked_length(r))
    values = Core.array_new(Vector{T}, n)
    i = 0
    for x in r
        values[i+=1] = x
    end
    return values
end

@noinline throw_negative_count() = throw(ArgumentError("Number of elements to copy must be non-negative."))

"""
    copyto!(dest, src)
    copyto!(dest, i, src, j, n)

Copies the elements of `src` to the start of `dest`; or `n` of them, from index `j`, to index `i` onwards.
"""
function copyto!(dest::AbstractArray, i::Integer, src::AbstractArray, j::Integer, n::Integer)
    n == 0 && return dest
    n < 0 && throw_negative_count()
    to, from, count = Int(i), Int(j), Int(n)
    check_span(dest, to, count)
    check_span(src, from, count)
    if is_contiguous(dest) && is_contiguous(src) && eltype(dest) === eltype(src)
        Core.array_copy!(storage(dest), storage_offset(dest) + to, storage(src), storage_offset(src) + from, count)
    elseif dest isa BuiltinArray && src isa BuiltinArray
        unsafe_copyto!(dest, to, src, from, count)
    elseif dest === src && to > from
        for k in count-1:-1:0
            @inbounds dest[to+k] = src[from+k]
        end
    else
        source = dest === src ? src : unalias(dest, src)
        for k in 0:count-1
            @inbounds dest[to+k] = source[from+k]
        end
    end
    return dest
end

@inline function check_span(A::AbstractArray, i::Int, count::Int)
    (i >= firstindex(A) && count - 1 <= lastindex(A) - i) || throw_boundserror(A, (i:i+count-1,))
    return nothing
end

# Arrays whose elements lie in order within an `Array` or `Memory`, after some offset.
is_contiguous(A::AbstractArray) = A isa BuiltinArray
storage(A::BuiltinArray) = A
storage_offset(::BuiltinArray) = 0

function copyto!(dest::AbstractArray, src::AbstractArray)
    if iterates_linearly(dest) && iterates_linearly(src)
        return copyto!(dest, firstindex(dest), src, firstindex(src), length(src))
    end
    isempty(src) && return dest
    check_span(dest, Int(firstindex(dest)), Int(length(src)))
    source = unalias(dest, src)
    if iterates_linearly(dest)
        foreach_position(Gathering(dest, source), Int(firstindex(dest)) - 1, ndims(source) == 0 ? (1,) : axes(source))
    else
        for (index, x) in zip(eachindex(dest), source)
            @inbounds dest[index] = x
        end
    end
    return dest
end

copyto!(dest::AbstractArray, i::Integer, src::AbstractArray) = copyto!(dest, i, src, firstindex(src), length(src))
function copyto!(dest::AbstractArray, i::Integer, src::AbstractArray, j::Integer)
    checkbounds(src, j)
    return copyto!(dest, i, src, j, lastindex(src) - j + 1)
end

function copyto!(dest::AbstractArray, src)
    i, stop = Int(firstindex(dest)), lastindex(dest)
    for x in src
        i > stop && throw(ArgumentError("destination has fewer elements than required"))
        dest[i] = x
        i += 1
    end
    return dest
end

function copyto!(dest::AbstractArray, i::Integer, src)
    for (k, x) in enumerate(src)
        dest[i+k-1] = x
    end
    return dest
end

function copyto!(dest::AbstractArray, i::Integer, src, j::Integer, n::Union{Integer,Nothing}=nothing)
    n !== nothing && n < 0 && throw_negative_count()
    n == 0 && return dest
    j < 1 && throw(ArgumentError("source start offset ($j) is < 1"))
    remaining = Iterators.drop(src, j - 1)
    values = collect(n === nothing ? remaining : Iterators.take(remaining, n))
    isempty(values) && throw(ArgumentError("source has fewer elements than required, expected at least $j"))
    n === nothing || length(values) == n || throw(BoundsError(src, j:j+n-1))
    return copyto!(dest, i, values)
end

function copyto!(dest::AbstractArray, to::CartesianIndices, src::AbstractArray, from::CartesianIndices)
    if size(to) != size(from)
        throw(ArgumentError("source and destination must have same size (got $(size(from)) and $(size(to)))"))
    end
    isempty(to) || copyto!(view(dest, to), view(src, from))
    return dest
end

copyto!(dest::AbstractVecOrMat, rows::AbstractRange{Int}, columns::AbstractRange{Int}, src::AbstractVecOrMat,
        src_rows::AbstractRange{Int}, src_columns::AbstractRange{Int}) =
    copyto!(dest, CartesianIndices((rows, columns)), src, CartesianIndices((src_rows, src_columns)))

"Makes `dest` equal to `src`, resizing it if it is a vector."
function copy!(dest::AbstractVector, src::AbstractVector)
    firstindex(dest) == firstindex(src) ||
        throw(ArgumentError("vectors must have the same offset for copy! (consider using `copyto!`)"))
    length(dest) == length(src) || resize!(dest, length(src))
    return copyto!(dest, src)
end
function copy!(dest::AbstractArray, src::AbstractArray)
    axes(dest) == axes(src) ||
        throw(ArgumentError("arrays must have the same axes for copy! (consider using `copyto!`)"))
    return copyto!(dest, src)
end

function fill!(A::AbstractArray{T}, x) where {T}
    value = convert(T, x)
    if iterates_linearly(A)
        for i in linear_axis(A)
            @inbounds A[i] = value
        end
    else
        for outer in CartesianIndices(later_axes(axes(A))), i in axes(A, 1)
            @inbounds A[i, outer.I...] = value
        end
    end
    return A
end
