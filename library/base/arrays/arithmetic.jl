# Arrays as values: comparison, hashing, and the arithmetic of a vector space.

export promote_shape, conj!, clamp!

function ==(A::AbstractArray, B::AbstractArray)
    axes(A) == axes(B) || return false
    unknown = false
    for i in eachindex(A, B)
        equal = @inbounds A[i] == B[i]
        equal === missing ? (unknown = true) : equal || return false
    end
    return unknown ? missing : true
end

function ==(A::Array{T,N}, B::Array{T,N}) where {T<:BitInteger,N}
    size(A) === size(B) || return false
    # A loop beats the call for a few elements.
    length(A) > 16 && return ccall(:memcmp, Cint, (Ptr{T}, Ptr{T}, Csize_t), A, B, sizeof(A)) == 0
    for i in 1:length(A)
        @inbounds A[i] === B[i] || return false
    end
    return true
end

function isequal(A::AbstractArray, B::AbstractArray)
    A === B && return true
    axes(A) == axes(B) || return false
    for i in eachindex(A, B)
        @inbounds isequal(A[i], B[i]) || return false
    end
    return true
end

# A longer array is hashed by a sample, so that a huge range hashes quickly and as its elements in a vector would.
const FULLY_HASHED_LENGTH = 1 << 15

function hash(A::AbstractArray, h::UInt)
    h = hash(Int(firstindex(A)), h + 0x51c3a97d2be8f046)
    for n in size(A)
        h = hash(n, h)
    end
    if length(A) <= FULLY_HASHED_LENGTH
        for x in A
            h = hash(x, h)
        end
        return h
    end
    for i in lastindex(A):-cld(length(A), FULLY_HASHED_LENGTH):firstindex(A)
        h = hash(A[i], h)
    end
    return h
end

function cmp(a::AbstractVector, b::AbstractVector)
    for (x, y) in zip(a, b)
        isequal(x, y) || return isless(x, y) ? -1 : 1
    end
    return cmp(length(a), length(b))
end

isless(a::AbstractVector, b::AbstractVector) = cmp(a, b) < 0
isless(a::AbstractArray{<:Any,0}, b::AbstractArray{<:Any,0}) = isless(a[], b[])

"The shape of two arrays, or the longer of two shapes, after checking that they differ only by trailing ones."
promote_shape(A::AbstractArray, B::AbstractArray) = promote_shape(axes(A), axes(B))
function promote_shape(a::Tuple, b::Tuple)
    a === b && return a
    length(a) < length(b) && return promote_shape(b, a)
    for d in 1:length(a)
        a[d] == (d <= length(b) ? b[d] : a[d] isa Integer ? 1 : 1:1) || throw_shape_mismatch(a, b, d)
    end
    return a
end

@noinline function throw_shape_mismatch(a::Tuple, b::Tuple, d::Int)
    describe(shape) = shape isa Tuple{Vararg{Union{Integer,OneTo}}} ? "size $(to_shape(shape))" : "axes $shape"
    throw(DimensionMismatch("a has $(describe(a)), b has $(describe(b)), mismatch at dim $d"))
end

+(A::AbstractArray, B::AbstractArray) = (promote_shape(A, B); broadcast_preserving_zero_d(+, A, B))
-(A::AbstractArray, B::AbstractArray) = (promote_shape(A, B); broadcast_preserving_zero_d(-, A, B))
+(A::Array, B::Array, C::Array) = (promote_shape(promote_shape(A, B), axes(C)); broadcast_preserving_zero_d(+, A, B, C))
+(A::AbstractArray{<:Number}) = A
*(A::AbstractArray{<:Number}) = A
-(A::AbstractArray) = broadcast_preserving_zero_d(-, A)
*(x::Number, A::AbstractArray) = broadcast_preserving_zero_d(*, x, A)
*(A::AbstractArray, x::Number) = broadcast_preserving_zero_d(*, A, x)
/(A::AbstractArray, x::Number) = broadcast_preserving_zero_d(/, A, x)
\(x::Number, A::AbstractArray) = broadcast_preserving_zero_d(\, x, A)

real(A::AbstractArray) = eltype(A) <: Real ? A : broadcast_preserving_zero_d(real, A)
imag(A::AbstractArray) = broadcast_preserving_zero_d(imag, A)
conj(A::AbstractArray) = eltype(A) <: Real ? A : broadcast_preserving_zero_d(conj, A)
reim(A::AbstractArray) = (real(A), imag(A))
isreal(A::AbstractArray) = eltype(A) <: Real || all(isreal, A)
iszero(A::AbstractArray) = all(iszero, A)

"Replaces each element by its complex conjugate."
conj!(A::AbstractArray) = eltype(A) <: Real ? A : map!(conj, A)

"Moves each element into the interval from `low` to `high`."
clamp!(A::AbstractArray, low, high) = map!(x -> clamp(x, low, high), A)

for f in (:float, :complex)
    @eval function $f(A::AbstractArray{T}) where {T}
        T <: $(f === :float ? AbstractFloat : Complex) && return A
        isconcretetype(nonmissingtype(T)) ||
            error($(QuoteNode(f)), " not defined on abstractly-typed arrays; please convert to a more specific type")
        return convert(AbstractArray{$f(T)}, A)
    end
end
big(A::AbstractArray{<:Number}) = big.(A)

zero(A::AbstractArray{T}) where {T} =
    nonmissingtype(T) <: Number ? fill!(similar(A, typeof(zero(T))), zero(T)) : map(zero, A)

one(A::AbstractMatrix{T}) where {T} = scaled_identity(A, one(T))
oneunit(A::AbstractMatrix{T}) where {T} = scaled_identity(A, oneunit(T))

function scaled_identity(A::AbstractMatrix, x)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch("multiplicative identity defined only for square matrices"))
    result = fill!(similar(A, typeof(x)), zero(x))
    for i in axes(result, 1)
        result[i, i] = x
    end
    return result
end

isone(A::AbstractMatrix) = size(A, 1) == size(A, 2) && all(at -> at[1] == at[2] ? isone(A[at]) : iszero(A[at]), keys(A))
