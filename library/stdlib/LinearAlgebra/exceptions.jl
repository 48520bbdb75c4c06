export SingularException, PosDefException, ZeroPivotException, RankDeficientException, LAPACKException
public checksquare

"A matrix has no inverse. `info` is the position of a zero on the diagonal of its triangular factor."
struct SingularException <: Exception
    info::Int
end

"""
A matrix is not positive definite. `info` is the order of the first leading block that is not, or -1 if it is not
Hermitian.
"""
struct PosDefException <: Exception
    info::Int
end

"A factorization without pivoting met a zero at position `info` of the diagonal."
struct ZeroPivotException <: Exception
    info::Int
end

"A matrix has a lower rank than an operation needs."
struct RankDeficientException <: Exception
    info::Int
end

"An iteration for eigenvalues or singular values did not converge."
struct LAPACKException <: Exception
    info::Int
end

showerror(io::IO, e::PosDefException) =
    print(io, "PosDefException: matrix is not ", e.info == -1 ? "Hermitian" :
          "positive definite", "; Factorization failed.")
showerror(io::IO, e::ZeroPivotException) =
    print(io, "ZeroPivotException: factorization encountered one or more zero pivots. ",
          "Consider switching to a pivoted LU factorization.")

"The order of a square matrix, or of each of several; a `DimensionMismatch` for any other."
function checksquare(A)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch("matrix is not square: dimensions are $(size(A))"))
    return size(A, 1)
end
checksquare(matrices...) = Int[checksquare(A) for A in matrices]

check_finite(A::AbstractMatrix) = all(isfinite, A) || throw(ArgumentError("matrix contains Infs or NaNs"))

function check_rows(A, B::AbstractVecOrMat)
    size(A, 1) == size(B, 1) || throw(DimensionMismatch("arguments must have the same number of rows"))
    return nothing
end
