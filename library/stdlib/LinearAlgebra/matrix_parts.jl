# Diagonals and triangles of a matrix, and tests of its shape.

export diag, diagind, diagview, diagm, tr, triu, tril, triu!, tril!, istriu, istril, isdiag, issymmetric, ishermitian,
       copytrito!, copy_transpose!, copy_adjoint!
public isbanded, fillstored!

"The linear indices of the `k`th diagonal, counting upwards from the main one."
diagind(A::AbstractMatrix, k::Integer=0) = diagind(size(A, 1), size(A, 2), k)
diagind(m::Integer, n::Integer, k::Integer=0) =
    range(k <= 0 ? 1 - k : 1 + k * m; step=m + 1, length=max(0, k <= 0 ? min(m + k, n) : min(m, n - k)))
diagind(A::AbstractMatrix, ::IndexLinear) = diagind(A)
diagind(A::AbstractMatrix, ::IndexCartesian) = CartesianIndices(A)[diagind(A)]

"The `k`th diagonal of a matrix, counting upwards from the main one."
diag(A::AbstractMatrix, k::Integer=0) = A[diagind(A, k)]
diag(::AbstractVector) = throw(ArgumentError("use diagm instead of diag to construct a diagonal matrix"))

"A view of the `k`th diagonal."
diagview(A::AbstractMatrix, k::Integer=0) = view(A, diagind(A, k))

"""
A matrix with `v` on its diagonal, or with each vector of `k => v` on the `k`th. It is square unless a size comes first.
"""
diagm(v::AbstractVector) = diagm(0 => v)
diagm(m::Integer, n::Integer, v::AbstractVector) = diagm(m, n, 0 => v)
function diagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(((k, v),) -> length(v) + abs(k), diagonals; init=0)
    return diagm(n, n, diagonals...)
end
function diagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    A = zeros(promote_type(map(diagonal -> eltype(diagonal.second), diagonals)...), m, n)
    for (k, v) in diagonals
        places = diagind(A, k)
        length(v) <= length(places) || throw(DimensionMismatch("invalid size=$((m, n))"))
        for (i, x) in zip(places, v)
            A[i] = eltype(A) === Bool ? A[i] | x : A[i] + x
        end
    end
    return A
end

"The sum of the diagonal of a square matrix."
tr(A::AbstractMatrix) = (checksquare(A); reduce(+, diag(A)))
tr(x::Number) = x

function keep_bands!(A::AbstractMatrix, low::Integer, high::Integer)
    for j in axes(A, 2), i in axes(A, 1)
        low <= j - i <= high || (A[i, j] = eltype(A) <: Number ? zero(eltype(A)) : zero(A[i, j]))
    end
    return A
end

"Sets a matrix to zero below its `k`th diagonal."
triu!(A::AbstractMatrix, k::Integer=0) = keep_bands!(A, k, typemax(Int))
"Sets a matrix to zero above its `k`th diagonal."
tril!(A::AbstractMatrix, k::Integer=0) = keep_bands!(A, typemin(Int), k)
"A copy of a matrix that is zero below its `k`th diagonal."
triu(A::AbstractMatrix, k::Integer=0) = triu!(copymutable(A), k)
"A copy of a matrix that is zero above its `k`th diagonal."
tril(A::AbstractMatrix, k::Integer=0) = tril!(copymutable(A), k)

"Copies the upper (`'U'`) or lower (`'L'`) triangle of `A` into `dest`."
function copytrito!(dest::AbstractMatrix, A::AbstractMatrix, uplo::AbstractChar)
    upper = char_uplo(uplo) == 'U'
    m, n = size(A)
    all(size(dest) .>= (upper ? (min(m, n), n) : (m, min(m, n)))) ||
        throw(DimensionMismatch("the destination is too small"))
    for j in axes(A, 2), i in (upper ? (1:min(j, m)) : (j:m))
        dest[i, j] = A[i, j]
    end
    return dest
end

for (name, flip) in ((:copy_transpose!, :transpose), (:copy_adjoint!, :adjoint))
    @eval $name(dest::AbstractVecOrMat, rows::AbstractRange, columns::AbstractRange, A::AbstractVecOrMat,
                source_rows::AbstractRange, source_columns::AbstractRange) =
        copyto!(dest, rows, columns, $flip(A), source_columns, source_rows)
end

"Copies the transpose of some rows and columns of `A` to some rows and columns of `dest`."
copy_transpose!
"Copies the conjugate transpose of some rows and columns of `A` to some rows and columns of `dest`."
copy_adjoint!

"Stores `x` in every place of a matrix that its structure leaves free."
fillstored!(A::AbstractArray, x) = A isa Structured ? (map_storage(data -> fill!(data, x), A); A) : fill!(A, x)

"Whether a matrix is zero outside the diagonals from `low` to `high`."
function isbanded(A::AbstractMatrix, low::Integer, high::Integer)
    for j in axes(A, 2), i in stored_rows(A, j)
        low <= j - i <= high || iszero(A[i, j]) || return false
    end
    return true
end

"Whether a matrix is zero below its `k`th diagonal."
istriu(A::AbstractMatrix, k::Integer=0) = isbanded(A, k, typemax(Int))
"Whether a matrix is zero above its `k`th diagonal."
istril(A::AbstractMatrix, k::Integer=0) = isbanded(A, typemin(Int), k)
"Whether a matrix is zero off its diagonal."
isdiag(A::AbstractMatrix) = isbanded(A, 0, 0)

function equals_flipped(flip, A::AbstractMatrix)
    axes(A, 1) == axes(A, 2) || return false
    for j in axes(A, 2), i in first(axes(A, 1)):j
        A[i, j] == flip(A[j, i]) || return false
    end
    return true
end

"Whether a matrix equals its transpose."
issymmetric(A::AbstractMatrix) = A isa Symmetric || equals_flipped(transpose, A)
"Whether a matrix equals its conjugate transpose."
ishermitian(A::AbstractMatrix) = A isa SelfAdjoint || equals_flipped(adjoint, A)

for test in (:istriu, :istril, :isdiag)
    @eval $test(::Union{Number,UniformScaling}) = true
end
issymmetric(x::Number) = x == x
ishermitian(x::Number) = x == conj(x)
issymmetric(::UniformScaling) = true
ishermitian(J::UniformScaling) = isreal(J.λ)
