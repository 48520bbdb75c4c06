# Substitution with triangular matrices.

export ldiv!, rdiv!

# The element type that holds the quotients of these two.
quotient_type(::Type{A}, ::Type{B}) where {A,B} = typeof(oneunit(number_type(A)) \ oneunit(number_type(B)))
number_type(::Type{T}) where {T} = isconcretetype(T) ? T : T <: Real || T === Any ? Float64 : ComplexF64

# An array of concrete element type with the same values.
concrete(A::AbstractArray{T}) where {T} =
    isconcretetype(T) || isempty(A) ? A : convert(AbstractArray{mapreduce(typeof, promote_type, A)}, A)

# A copy to work in, of a type that is closed under division, or under square roots too.
divisible_copy(A::AbstractArray) = (B = concrete(A); Array{quotient_type(eltype(B), eltype(B))}(B))
floating_copy(A::AbstractArray) = (B = concrete(A); Array{float(number_type(eltype(B)))}(B))

const Substitutable = Union{AbstractTriangular,Diagonal,Bidiagonal}

"Replaces `B` by `A \\ B`, for a triangular or factorized `A`; with three arguments, stores that in the first."
function ldiv!(A::Substitutable, B::AbstractVecOrMat)
    check_rows(A, B)
    n = size(A, 1)
    if !(A isa UnitShape)
        singular = findfirst(i -> iszero(A[i, i]), 1:n)
        singular === nothing || throw(SingularException(singular))
    end
    upper = bands(A)[1] == 0 && !(A isa LowerShape)
    elements = A isa AbstractTriangular ? A.data : A
    for j in axes(B, 2), k in (upper ? (n:-1:1) : (1:1:n))
        x = @inbounds A isa UnitShape ? B[k, j] : elements[k, k] \ B[k, j]
        @inbounds B[k, j] = x
        rows = stored_rows(A, k)
        for i in (upper ? (first(rows):k-1) : (k+1:last(rows)))
            @inbounds B[i, j] = muladd(elements[i, k], -x, B[i, j])
        end
    end
    return B
end
ldiv!(dest::AbstractVecOrMat, A, B::AbstractVecOrMat) = copyto!(dest, A \ B)
ldiv!(x::Number, B::AbstractArray) = map!(y -> x \ y, B)

"Replaces `A` by `A / B`."
rdiv!(A::AbstractVecOrMat, B) = copyto!(A, A / B)
rdiv!(A::AbstractArray, x::Number) = map!(y -> y / x, A)
rdiv!(A::AbstractVecOrMat, x::Number) = map!(y -> y / x, A)

function substitute(A::Substitutable, B::AbstractVecOrMat)
    T = A isa UnitShape ? promote_type(eltype(A), eltype(B)) : quotient_type(eltype(A), eltype(B))
    X = ldiv!(A, Array{T}(B))
    A isa Diagonal && B isa Diagonal && return Diagonal(X)
    A isa Union{UpperShape,Diagonal} && B isa UpperShape && return UpperTriangular(X)
    A isa Union{LowerShape,Diagonal} && B isa LowerShape && return LowerTriangular(X)
    return X
end

function inv(A::Diagonal)
    singular = findfirst(iszero, A.diag)
    singular === nothing || throw(SingularException(singular))
    return Diagonal(inv.(A.diag))
end
inv(A::AbstractTriangular) = rewrap(A, substitute(A, Matrix{eltype(A)}(I, size(A))))
