# Arrays of `Bool` packed into words. The bits past the last element are always zero.

export BitArray, BitVector, BitMatrix, trues, falses

"An array of `Bool`s that takes one bit for each. Dotted comparisons give these."
mutable struct BitArray{N} <: AbstractArray{Bool,N}
    const chunks::Vector{UInt64}
    len::Int
    # Unused by a vector, whose length changes.
    const dims::Dims{N}

    function BitArray{N}(::UndefInitializer, dims::Dims{N}) where {N}
        all(>=(0), dims) || throw(ArgumentError("dimension size must be ≥ 0, got $dims"))
        len = element_count(dims)
        chunks = Core.array_new(Vector{UInt64}, chunk_count(len))
        len > 0 && (@inbounds chunks[end] = 0)
        return new(chunks, len, dims)
    end
end

"A one-dimensional `BitArray`."
const BitVector = BitArray{1}
"A two-dimensional `BitArray`."
const BitMatrix = BitArray{2}

chunk_count(len::Int) = lshr_int(add_int(len, 63), 6)
chunk_index(i::Int) = add_int(lshr_int(sub_int(i, 1), 6), 1)
bit_mask(i::Int) = shl_int(0x0000000000000001, and_int(sub_int(i, 1), 63))
low_bits(count::Int) = sub_int(shl_int(0x0000000000000001, count), 0x0000000000000001)

BitArray{N}(::UndefInitializer, dims::NTuple{N,Integer}) where {N} = BitArray{N}(undef, map(Int, dims))
BitArray{N}(::UndefInitializer, dims::Vararg{Integer,N}) where {N} = BitArray{N}(undef, dims)
BitArray(::UndefInitializer, dims::NTuple{N,Integer}) where {N} = BitArray{N}(undef, dims)
BitArray(::UndefInitializer, dims::Vararg{Integer,N}) where {N} = BitArray{N}(undef, dims)
BitVector() = BitVector(undef, 0)
BitArray(A::AbstractArray{T,N}) where {T,N} = BitArray{N}(A)
BitArray{N}(A::AbstractArray{T,N}) where {T,N} = copyto!(BitArray{N}(undef, size(A)), A)
BitArray(iterable) = BitArray(collect(iterable))
BitArray{N}(iterable) where {N} = BitArray{N}(checked_rank(collect(iterable), N))
convert(::Type{B}, A::AbstractArray) where {B<:BitArray} = A isa B ? A : B(A)::B

checked_rank(A::AbstractArray, N::Int) =
    ndims(A) == N ? A : throw(DimensionMismatch("cannot create a BitArray{$N} from a $(ndims(A))-dimensional iterator"))

"A `BitArray` that is true throughout."
trues(dims::DimOrAxis...) = trues(dims)
trues(dims::Tuple{Vararg{DimOrAxis}}) = fill!(similar(BitArray, dims), true)
"A `BitArray` that is false throughout."
falses(dims::DimOrAxis...) = falses(dims)
falses(dims::Tuple{Vararg{DimOrAxis}}) = fill!(similar(BitArray, dims), false)

length(B::BitArray) = getfield(B, :len)
size(B::BitArray) = getfield(B, :dims)
size(B::BitVector) = (getfield(B, :len),)
sizeof(B::BitArray) = sizeof(B.chunks)
IndexStyle(::Type{<:BitArray}) = IndexLinear()
similar(::BitArray, ::Type{T}, dims::Dims{N}) where {T,N} =
    T === Bool ? BitArray{N}(undef, dims) : Array{T,N}(undef, dims)
dataids(B::BitArray) = dataids(B.chunks)
copy(B::BitArray) = Core.new(typeof(B), copy(B.chunks), B.len, B.dims)
==(A::BitArray, B::BitArray) = size(A) == size(B) && A.chunks == B.chunks

function reshape(B::BitArray, dims::Dims{N}) where {N}
    has_element_count(dims, length(B)) || throw_reshape_mismatch(dims, length(B))
    dims == size(B) && B isa BitArray{N} && return B
    # The header is separate, so that resizing one of the two leaves the other's length right.
    return Core.new(BitArray{N}, Core.array_share(Vector{UInt64}, B.chunks, length(B.chunks)), B.len, dims)
end

@inline function getindex(B::BitArray, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(B, :len)) || throw_boundserror(B, (i,))
    return and_int(@inbounds(Core.array_get(getfield(B, :chunks), chunk_index(i))), bit_mask(i)) !== 0x0000000000000000
end

@inline function setindex!(B::BitArray, x, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(B, :len)) || throw_boundserror(B, (i,))
    chunks, k, mask = getfield(B, :chunks), chunk_index(i), bit_mask(i)
    word = @inbounds Core.array_get(chunks, k)
    changed = Core.ifelse(convert(Bool, x), or_int(word, mask), and_int(word, not_int(mask)))
    @inbounds Core.array_set!(chunks, changed, k)
    return B
end

function clear_spare_bits!(B::BitArray)
    used = B.len & 63
    used == 0 || (B.chunks[end] &= low_bits(used))
    return B
end

function fill!(B::BitArray, x)
    fill!(B.chunks, convert(Bool, x) ? typemax(UInt64) : zero(UInt64))
    return clear_spare_bits!(B)
end

function resize!(B::BitVector, n::Integer)
    n >= 0 || throw(BoundsError(B, n))
    chunks = B.chunks
    old = length(chunks)
    resize!(chunks, chunk_count(Int(n)))
    for k in old+1:length(chunks)
        @inbounds chunks[k] = 0
    end
    B.len = n
    return clear_spare_bits!(B)
end

sizehint!(B::BitVector, n::Integer; options...) = (sizehint!(B.chunks, chunk_count(Int(n)); options...); B)

function push!(B::BitVector, item)
    bit = convert(Bool, item)
    B.len & 63 == 0 && push!(B.chunks, 0)
    return @inbounds setindex!(B, bit, B.len += 1)
end

pop!(B::BitVector) = isempty(B) ? throw(ArgumentError("argument must not be empty")) : popat!(B, B.len)
popfirst!(B::BitVector) = isempty(B) ? throw(ArgumentError("argument must not be empty")) : popat!(B, 1)

write(io::IO, B::BitArray) = write(io, B.chunks)
function read!(io::IO, B::BitArray)
    read!(io, B.chunks)
    stored = get(B.chunks, length(B.chunks), 0)
    clear_spare_bits!(B)
    stored == get(B.chunks, length(B.chunks), 0) ||
        throw(DimensionMismatch("read mismatch, found non-zero bits after BitArray length"))
    return B
end

function count_bits(B::BitArray)
    total = 0
    for word in B.chunks
        total += count_ones(word)
    end
    return total
end

count(B::BitArray; dims=:, init=0) = dims isa Colon ? add_sum(init, count_bits(B)) : count(identity, B; dims, init)
sum(B::BitArray; dims=:, init=0) = count(B; dims, init)
any(B::BitArray; dims=:) = dims isa Colon ? any(!iszero, B.chunks) : BitArray(any(identity, B; dims))
all(B::BitArray; dims=:) = dims isa Colon ? next_bit(~, B, 1) === nothing : BitArray(all(identity, B; dims))

next_true(B::BitArray, from::Int) = next_bit(identity, B, from)

# The first index from `from` on whose bit is set once `transform` has been applied to its word.
@inline function next_bit(transform, B::BitArray, from::Int)
    from > B.len && return nothing
    chunks, k = B.chunks, chunk_index(from)
    word = transform(@inbounds chunks[k]) & ~low_bits((from - 1) & 63)
    while word == 0
        k == length(chunks) && return nothing
        word = transform(@inbounds chunks[k+=1])
    end
    i = (k - 1) * 64 + trailing_zeros(word) + 1
    return i <= B.len ? i : nothing
end

# The state is the word being visited, without the bits already given, and its index.
@inline function iterate(L::LogicalIndex{Int,<:BitArray}, (word, k)::Tuple{UInt64,Int}=(zero(UInt64), 0))
    chunks = L.mask.chunks
    while word == 0
        k < length(chunks) || return nothing
        word = @inbounds chunks[k+=1]
    end
    return ((k - 1) * 64 + trailing_zeros(word) + 1, (word & (word - 0x01), k))
end

function findnext(B::BitArray, start::Integer)
    start > 0 || throw(BoundsError(B, start))
    return next_true(B, Int(start))
end

# Logic on whole words.
function combine_chunks!(op, dest::BitArray, A::BitArray, B::BitArray)
    to, a, b = dest.chunks, A.chunks, B.chunks
    for k in eachindex(to)
        @inbounds to[k] = op(a[k], b[k])
    end
    return clear_spare_bits!(dest)
end

~(B::BitArray) = combine_chunks!((word, _) -> ~word, similar(B), B, B)

function shift_bits(B::BitVector, by::Int)
    n = length(B)
    kept = n - min(abs(by), n)
    return copyto!(falses(n), max(by, 0) + 1, B, max(-by, 0) + 1, kept)
end
>>(B::BitVector, by::Int) = shift_bits(B, by)
>>>(B::BitVector, by::Int) = shift_bits(B, by)
<<(B::BitVector, by::Int) = shift_bits(B, -by)
