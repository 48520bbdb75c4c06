# Factorizations into a unitary and a triangular matrix, and least squares.

export QR, QRPivoted, LQ, qr, qr!, lq, lq!

"The factorization `A == F.Q * F.R`."
struct QR{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: Factorization{T}
    # `R`, above the vectors of the reflections that make up `Q`.
    factors::S
    τ::C
end

"The factorization `A[:, F.p] == F.Q * F.R`, in which the diagonal of `R` shrinks."
struct QRPivoted{T,S<:AbstractMatrix{T},C<:AbstractVector{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    τ::C
    jpvt::P
end

# A square unitary matrix, held as a product of reflections. `Matrix` gives only as many columns as `R` has rows.
abstract type AbstractQ{T} end

struct QRPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
end

struct AdjointQ{T,S<:AbstractQ{T}} <: AbstractQ{T}
    Q::S
end

eltype(::Type{<:AbstractQ{T}}) where {T} = T
size(Q::QRPackedQ) = (size(Q.factors, 1), size(Q.factors, 1))
size(Q::AdjointQ) = size(Q.Q)
size(Q::AbstractQ, d::Integer) = d <= 2 ? size(Q)[d] : 1
axes(Q::AbstractQ, d::Integer) = Base.OneTo(size(Q, d))
adjoint(Q::AbstractQ) = AdjointQ(Q)
adjoint(Q::AdjointQ) = Q.Q
transpose(Q::AbstractQ{<:Real}) = Q'
inv(Q::AbstractQ) = Q'
Matrix(Q::QRPackedQ{T}) where {T} = lmul!(Q, Matrix{T}(I, size(Q, 1), length(Q.τ)))
Matrix(Q::AdjointQ) = copy(Matrix(Q.Q)')
Matrix{T}(Q::AbstractQ) where {T} = convert(Matrix{T}, Matrix(Q))
Array(Q::AbstractQ) = Matrix(Q)
Base.collect(Q::AbstractQ{T}) where {T} = lmul!(Q, Matrix{T}(I, size(Q)))
getindex(Q::AbstractQ, indices...) = collect(Q)[indices...]
isapprox(A::Union{AbstractQ,AbstractMatrix}, Q::AbstractQ; options...) = isapprox(collect(A), collect(Q); options...)
isapprox(Q::AbstractQ, A::AbstractMatrix; options...) = isapprox(collect(Q), A; options...)
show(io::IO, ::MIME"text/plain", Q::AbstractQ) = print(io, size(Q, 1), '×', size(Q, 2), ' ', typeof(Q))

function lmul!(Q::AbstractQ, B::AbstractVecOrMat)
    check_rows(Q, B)
    packed, m = Q isa AdjointQ ? Q.Q : Q, size(Q, 1)
    for k in (Q isa AdjointQ ? (1:1:length(packed.τ)) : (length(packed.τ):-1:1))
        reflect_rows!(view(B, k:m, :), view(packed.factors, k:m, k), Q isa AdjointQ ? conj(packed.τ[k]) : packed.τ[k])
    end
    return B
end
rmul!(A::AbstractMatrix, Q::AbstractQ) = copyto!(A, A * Q)

function *(Q::AbstractQ{T}, B::AbstractVecOrMat) where {T}
    X = Array{promote_type(T, eltype(B))}(B)
    thin = Q isa QRPackedQ && size(B, 1) == length(Q.τ)
    return lmul!(Q, thin ? vcat(X, zeros(eltype(X), size(Q, 1) - size(B, 1), Base.tail(size(B))...)) : X)
end
*(A::AbstractMatrix, Q::AbstractQ) = copy((Q' * A')')
*(P::AbstractQ, Q::AbstractQ) = P * collect(Q)
*(Q::AbstractQ, x::Union{Number,UniformScaling}) = collect(Q) * x
*(x::Union{Number,UniformScaling}, Q::AbstractQ) = x * collect(Q)
\(Q::AbstractQ, B::AbstractVecOrMat) = Q' * B

const AnyQR{T} = Union{QR{T},QRPivoted{T}}

parts(::QR) = (:Q, :R)
parts(::QRPivoted) = (:Q, :R, :p)
headings(::QR) = (:Q => "Q factor", :R => "R factor")
headings(::QRPivoted) = (:Q => "Q factor", :R => "R factor", :p => "permutation")
size(F::AnyQR) = size(F.factors)
Matrix(F::QR) = F.Q * F.R
Matrix(F::QRPivoted) = (F.Q * F.R)[:, invperm(F.p)]

function getproperty(F::AnyQR{T}, name::Symbol) where {T}
    A, τ = getfield(F, :factors), getfield(F, :τ)
    name === :Q && return QRPackedQ(A, τ)
    name === :R && return triu!(A[eachindex(τ), :])
    name === :P && return Matrix{T}(I, size(A, 2), size(A, 2))[:, getfield(F, :jpvt)]
    return getfield(F, name === :p ? :jpvt : name)
end

"The QR factorization of a matrix, with columns exchanged if `pivot` is `ColumnNorm()`."
qr(A::AbstractVecOrMat, pivot::PivotingStrategy=NoPivot(); blocksize::Integer=0) =
    qr!(floating_copy(A isa AbstractVector ? reshape(A, :, 1) : A), pivot)

"As `qr`, working in `A`."
function qr!(A::AbstractMatrix{T}, pivot::PivotingStrategy=NoPivot(); blocksize::Integer=0) where {T}
    m, n = size(A)
    τ, order = zeros(T, min(m, n)), collect(1:n)
    for k in 1:min(m, n)
        if pivot isa ColumnNorm
            best = argmax(j -> norm(view(A, k:m, j)), k:n)
            order[k], order[best] = order[best], order[k]
            A[:, k], A[:, best] = A[:, best], A[:, k]
        end
        v = view(A, k:m, k)
        τ[k] = make_reflection!(v)
        reflect_rows!(view(A, k:m, k+1:n), v, conj(τ[k]))
    end
    return pivot isa ColumnNorm ? QRPivoted(A, τ, order) : QR(A, τ)
end

leading_rows(B::AbstractVector, rows::AbstractVector) = B[rows]
leading_rows(B::AbstractMatrix, rows::AbstractVector) = B[rows, :]

# The least-squares solution, and of those the shortest.
function solve!(F::AnyQR{T}, B::AbstractVecOrMat) where {T}
    n = size(F, 2)
    r = F isa QRPivoted ? rank(F) : length(F.τ)
    Y = leading_rows(lmul!(F.Q', B), 1:r)
    if r == n
        X = ldiv!(UpperTriangular(view(F.factors, 1:n, 1:n)), Y)
    else
        G = qr(F.R[1:r, :]')
        X = G.Q * ldiv!(UpperTriangular(G.R)', Y)
    end
    return F isa QRPivoted ? leading_rows(X, invperm(F.p)) : X
end

"The factorization `A == F.L * F.Q`, where the rows of `Q` are orthonormal."
struct LQ{T} <: Factorization{T}
    L::Matrix{T}
    Q::Matrix{T}
end

parts(::LQ) = (:L, :Q)
headings(::LQ) = (:L => "L factor", :Q => "Q factor")
size(F::LQ) = (size(F.L, 1), size(F.Q, 2))
Matrix(F::LQ) = F.L * F.Q
solve!(F::LQ, B::AbstractVecOrMat) = F.Q' * (F.L \ B)

"The LQ factorization of a matrix."
lq(A::AbstractMatrix) = (F = qr(A'); LQ(copy(F.R'), Matrix(F.Q')))
"As `lq`, and free to overwrite `A`."
lq!(A::AbstractMatrix) = lq(A)
