# Gaussian elimination.

export LU, lu, lu!

"The factorization `A[F.p, :] == F.L * F.U`, or `F.P * A == F.L * F.U`."
struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    # Row `k` was exchanged with row `ipiv[k]`, in turn.
    ipiv::P
    info::Int
end

parts(::LU) = (:L, :U, :p)
headings(::LU) = (:L => "L factor", :U => "U factor")
size(F::LU) = size(F.factors)
Matrix(F::LU) = (F.L * F.U)[invperm(F.p), :]

function getproperty(F::LU{T}, name::Symbol) where {T}
    A, exchanges = getfield(F, :factors), getfield(F, :ipiv)
    name === :U && return triu!(A[eachindex(exchanges), :])
    name === :L && return tril!(A[:, eachindex(exchanges)], -1) + Matrix{T}(I, size(A, 1), length(exchanges))
    name === :p && return exchange_rows!(collect(axes(A, 1)), exchanges)
    name === :P && return exchange_rows!(Matrix{T}(I, size(A, 1), size(A, 1)), exchanges)
    return getfield(F, name)
end

function exchange_rows!(B::AbstractVecOrMat, exchanges::AbstractVector{<:Integer})
    for j in axes(B, 2), (k, other) in enumerate(exchanges)
        @inbounds B[k, j], B[other, j] = B[other, j], B[k, j]
    end
    return B
end

# A type of number that has no magnitude can ask for `RowNonZero()` here.
lupivottype(::Type) = RowMaximum()

"The LU factorization of a matrix. Unless `check` is false, a singular one throws."
lu(A::AbstractMatrix, pivot::PivotingStrategy=lupivottype(eltype(A)); options...) =
    lu!(divisible_copy(A), pivot; options...)
lu(x::Number; options...) = lu(fill(x, 1, 1); options...)
lu(F::LU) = F

# Columns are eliminated in panels of this width, so that most of the work is one matrix product.
const PANEL_WIDTH = 16

"As `lu`, working in `A`."
function lu!(A::AbstractMatrix{T}, pivot::PivotingStrategy=lupivottype(T); check::Bool=true,
             allowsingular::Bool=false) where {T}
    require_one_based_indexing(A)
    check && T <: BlasFloat && check_finite(A)
    m, n = size(A)
    exchanges = collect(1:min(m, n))
    width = T <: BlasFloat && is_strided(A) && n > 2 * PANEL_WIDTH ? PANEL_WIDTH : max(n, 1)
    totals = Vector{T}(undef, m)
    info = 0
    for start in 1:width:min(m, n)
        panel = start:min(start + width - 1, m, n)
        right = min(start + width - 1, n)
        for k in start:right
            update_column!(A, k, start, totals)
            k > m || eliminate_column!(A, k, exchanges, pivot) || info != 0 || (info = k)
        end
        right < n || continue
        beside, below = view(A, panel, right+1:n), last(panel)+1:m
        ldiv!(UnitLowerTriangular(view(A, panel, panel)), beside)
        mul!(view(A, below, right+1:n), view(A, below, panel), beside, -one(T), one(T))
    end
    if check && info != 0
        pivot isa NoPivot && throw(ZeroPivotException(info))
        allowsingular || throw(SingularException(info))
    end
    return LU(A, exchanges, info)
end

# Applies to column `j` the eliminations of the columns from `start` up to it, summing them before subtracting.
function update_column!(A::AbstractMatrix, j::Int, start::Int, totals::Vector)
    j == start && return A
    m = size(A, 1)
    for k in start:min(j - 1, m)
        factor = k == start ? A[k, j] : (A[k, j] -= totals[k])
        for i in k+1:m
            @inbounds totals[i] = k == start ? A[i, k] * factor : totals[i] + A[i, k] * factor
        end
    end
    for i in j:m
        @inbounds A[i, j] -= totals[i]
    end
    return A
end

# Picks the pivot of column `k`, and divides what is below by it. False if there is none.
function eliminate_column!(A::AbstractMatrix, k::Int, exchanges::Vector{Int}, pivot::PivotingStrategy)
    m = size(A, 1)
    best = exchanges[k] = pivot_row(A, k, pivot)
    iszero(A[best, k]) && return false
    if best != k
        for j in axes(A, 2)
            @inbounds A[k, j], A[best, j] = A[best, j], A[k, j]
        end
    end
    reciprocal = inv(A[k, k])
    for i in k+1:m
        @inbounds A[i, k] *= reciprocal
    end
    return true
end

pivot_row(::AbstractMatrix, k::Int, ::NoPivot) = k
pivot_row(A::AbstractMatrix, k::Int, ::RowNonZero) = k - 1 + something(findfirst(!iszero, view(A, k:size(A, 1), k)), 1)
function pivot_row(A::AbstractMatrix, k::Int, ::RowMaximum)
    best, largest = k, magnitude(A[k, k])
    for i in k+1:size(A, 1)
        found = magnitude(@inbounds A[i, k])
        found > largest && ((best, largest) = (i, found))
    end
    return best
end

# A cheap stand-in for `abs`.
magnitude(x) = abs(x)
magnitude(z::Complex) = abs(real(z)) + abs(imag(z))

function solve!(F::LU, B::AbstractVecOrMat)
    checksquare(F)
    return ldiv!(UpperTriangular(F.factors), ldiv!(UnitLowerTriangular(F.factors), exchange_rows!(B, F.ipiv)))
end

# Inverts `U`, and then solves `X * L == inv(U)` a column at a time.
function inv(F::LU)
    n = checksquare(F)
    issuccess(F) || throw(SingularException(F.info))
    X = triu(F.factors)
    for j in 1:n
        X[j, j] = inv(X[j, j])
        X[1:j-1, j] = (UpperTriangular(view(X, 1:j-1, 1:j-1)) * X[1:j-1, j]) * -X[j, j]
    end
    for j in n-1:-1:1
        view(X, :, j) .-= view(X, :, j+1:n) * view(F.factors, j+1:n, j)
    end
    return X[:, invperm(F.p)]
end

exchange_sign(F::LU) = isodd(count(k -> F.ipiv[k] != k, eachindex(F.ipiv))) ? -1 : 1
