# Linear systems, inverses and determinants, each by the factorization that suits the matrix.

export factorize, det, logdet, logabsdet, sylvester, lyap

# A square matrix as a triangular one if it happens to be, and otherwise as it is.
triangular_if_so(A::Substitutable) = A
triangular_if_so(A::AbstractMatrix) = istriu(A) ? UpperTriangular(A) : istril(A) ? LowerTriangular(A) : A

"`A` in the form in which it is quickest to solve with."
function factorize(A::AbstractMatrix)
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm())
    isdiag(A) && return Diagonal(A)
    shaped = triangular_if_so(A)
    shaped isa Substitutable && return shaped
    F = cholesky(A; check=false)
    return issuccess(F) ? F : lu(A)
end

function \(A::AbstractMatrix, B::AbstractVecOrMat)
    check_rows(A, B)
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm()) \ B
    A isa Union{Tridiagonal,SymTridiagonal} && return solve_tridiagonal(A, concrete(B))
    shaped = triangular_if_so(concrete(A))
    return shaped isa Substitutable ? substitute(shaped, concrete(B)) : lu(A) \ B
end
\(v::AbstractVector, B::AbstractVecOrMat) = pinv(v) * B
/(A::AbstractVecOrMat, B::AbstractVecOrMat) = copy((B' \ A')')
/(x::Number, v::AbstractVector) = x * pinv(v)

# Elimination with row exchanges, which fill in one more diagonal above.
function solve_tridiagonal(A::AbstractMatrix, B::AbstractVecOrMat)
    T, n = quotient_type(eltype(A), eltype(B)), size(A, 1)
    X = Array{T}(B)
    element(i, j) = i <= n && j <= n ? T(A[i, j]) : zero(T)
    rows = Vector{NTuple{3,T}}(undef, n)
    current = (element(1, 1), element(1, 2), zero(T))
    for k in 1:n
        next = (element(k + 1, k), element(k + 1, k + 1), element(k + 1, k + 2))
        exchange = magnitude(next[1]) > magnitude(current[1])
        exchange && ((current, next) = (next, current))
        iszero(current[1]) && throw(SingularException(k))
        rows[k], factor = current, next[1] / current[1]
        current = (next[2] - factor * current[2], next[3] - factor * current[3], zero(T))
        k < n || break
        for j in axes(X, 2)
            exchange && ((X[k, j], X[k+1, j]) = (X[k+1, j], X[k, j]))
            X[k+1, j] -= factor * X[k, j]
        end
    end
    for j in axes(X, 2), k in n:-1:1
        X[k, j] = (X[k, j] - rows[k][2] * get(X, (k + 1, j), zero(T)) - rows[k][3] * get(X, (k + 2, j),
                                                                                         zero(T))) / rows[k][1]
    end
    return X
end

function inv(A::AbstractMatrix)
    checksquare(A)
    shaped = triangular_if_so(divisible_copy(A))
    inverse = shaped isa AbstractTriangular ? Matrix(inv(shaped)) : inv(lu!(shaped))
    return A isa HermOrSym ? rewrap(A, inverse) : inverse
end

"The determinant of a square matrix, or of a factorization of one."
function det(A::AbstractMatrix{T}) where {T}
    checksquare(A)
    A isa Substitutable && return prod(diag(A))
    T === BigInt && return exact_determinant(Matrix(A))
    shaped = triangular_if_so(divisible_copy(A))
    value = det(shaped isa AbstractTriangular ? shaped : lu!(shaped; check=false))
    return A isa Hermitian ? real(value) : value
end
function det(A::Union{Tridiagonal{T},SymTridiagonal{T}}) where {T}
    before, minor = zero(T), one(T)
    for k in axes(A, 1)
        before, minor = minor, A[k, k] * minor - (k == 1 ? before : A[k, k-1] * A[k-1, k] * before)
    end
    return minor
end
det(x::Number) = x
det(F::LU{T}) where {T} = (checksquare(F); issuccess(F) ? exchange_sign(F) * prod(diag(F.factors)) : zero(T))
det(F::Cholesky) = abs2(prod(diag(F.factors)))
det(F::Eigen) = prod(F.values)
det(Q::AbstractQ) = det(collect(Q))
det(J::UniformScaling) = isone(J) || iszero(J) ? J.λ :
    throw(ArgumentError("Determinant of UniformScaling is only well-defined when λ = 0 or 1."))

# Bareiss's elimination, in which every division is exact.
function exact_determinant(A::Matrix{T}) where {T}
    n, sign, previous = size(A, 1), 1, one(T)
    for k in 1:n
        best = pivot_row(A, k, RowNonZero())
        iszero(A[best, k]) && return zero(T)
        best == k || ((A[k, :], A[best, :], sign) = (A[best, :], A[k, :], -sign))
        for j in k+1:n, i in k+1:n
            A[i, j] = div(A[i, j] * A[k, k] - A[i, k] * A[k, j], previous)
        end
        previous = A[k, k]
    end
    return sign * previous
end

"The logarithm of the magnitude of the determinant, and its sign. Neither overflows where `det` would."
logabsdet(A::AbstractMatrix) = A isa Substitutable ? log_and_sign(diag(A), 1) : logabsdet(lu(A; check=false))
logabsdet(F::LU) = (checksquare(F); log_and_sign(diag(F.factors), exchange_sign(F)))
logabsdet(F::Cholesky{T}) where {T} = (2 * log_and_sign(diag(F.factors), 1)[1], one(T))
logabsdet(x::Number) = (log(abs(x)), sign(x))

log_and_sign(factors::AbstractVector, first_sign::Int) = (sum(log.(abs.(factors))), first_sign * prod(sign.(factors)))

"The logarithm of the determinant, without overflow."
logdet(A::Union{Number,AbstractMatrix,Factorization}) = ((magnitude, phase) = logabsdet(A); magnitude + log(phase))

"The `X` for which `A * X + X * B + C` is zero."
function sylvester(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    (S, U), (T, V) = triangular_schur(schur(A)), triangular_schur(schur(B))
    Y = -(U' * C * V)
    for j in axes(Y, 2)
        Y[:, j] = UpperTriangular(S + T[j, j] * I) \ (Y[:, j] - Y[:, 1:j-1] * T[1:j-1, j])
    end
    X = U * Y * V'
    return promote_type(eltype(A), eltype(B), eltype(C)) <: Real ? real(X) : X
end
sylvester(a::Number, b::Number, c::Number) = -c / (a + b)

"The `X` for which `A * X + X * A' + C` is zero."
lyap(A::Union{Number,AbstractMatrix}, C::Union{Number,AbstractMatrix}) = sylvester(A, A', C)
