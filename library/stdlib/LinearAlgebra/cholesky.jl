# The factorization of positive definite matrices.

export Cholesky, cholesky, cholesky!, isposdef, isposdef!, lowrankupdate, lowrankupdate!, lowrankdowndate,
    lowrankdowndate!,
       LDLt, ldlt, ldlt!

"The factorization `A == F.L * F.U`, where `F.L == F.U'`."
struct Cholesky{T,S<:AbstractMatrix} <: Factorization{T}
    factors::S
    uplo::Char
    info::Int
end

Cholesky(factors::AbstractMatrix{T}, uplo::Union{Symbol,Char}, info::Integer) where {T} =
    Cholesky{T,typeof(factors)}(factors, char_uplo(uplo), info)
Cholesky(U::UpperTriangular) = Cholesky(U.data, 'U', 0)
Cholesky(L::LowerTriangular) = Cholesky(L.data, 'L', 0)

parts(::Cholesky) = (:L, :U)
headings(F::Cholesky) = (:UL => "$(F.uplo) factor",)
size(F::Cholesky) = size(F.factors)
Matrix(F::Cholesky) = Matrix(F.L * F.U)
copy(F::Cholesky) = Cholesky(copy(F.factors), F.uplo, F.info)
adjoint(F::Cholesky) = F
solve!(F::Cholesky, B::AbstractVecOrMat) = ldiv!(F.U, ldiv!(F.L, B))

function getproperty(F::Cholesky, name::Symbol)
    A, is_upper = getfield(F, :factors), getfield(F, :uplo) == 'U'
    name === :U && return UpperTriangular(is_upper ? A : copy(A'))
    name === :L && return LowerTriangular(is_upper ? copy(A') : A)
    name === :UL && return is_upper ? UpperTriangular(A) : LowerTriangular(A)
    return getfield(F, name)
end

"The Cholesky factorization of a Hermitian, positive definite matrix. Unless `check` is false, any other throws."
cholesky(A::AbstractMatrix, ::NoPivot=NoPivot(); check::Bool=true) =
    cholesky!(A isa HermOrSym ? rewrap(A, floating_copy(A)) : floating_copy(A); check)
cholesky(x::Number) = cholesky(fill(x, 1, 1))

"As `cholesky`, working in `A`."
function cholesky!(A::AbstractMatrix, ::NoPivot=NoPivot(); check::Bool=true)
    checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    info = !ishermitian(A) ? -1 : uplo == 'U' ? upper_root!(data) : upper_root!(data')
    check && info != 0 && throw(PosDefException(info))
    return Cholesky(data, uplo, info)
end

# Gives zero, or the order of the first leading block that is not positive definite.
function upper_root!(U::AbstractMatrix{T}) where {T}
    remainder(i, j) = i == 1 ? U[1, j] : U[i, j] - sum_of_terms(k -> @inbounds(conj(U[k, i]) * U[k, j]), i - 1)
    for j in axes(U, 2)
        for i in 1:j-1
            U[i, j] = remainder(i, j) / U[i, i]
        end
        square = real(remainder(j, j))
        square > 0 || return j
        U[j, j] = sqrt(square)
    end
    return 0
end

"Whether a matrix is Hermitian and positive definite."
isposdef(A::AbstractMatrix) = size(A, 1) == size(A, 2) && isposdef(cholesky(A; check=false))
isposdef(F::Cholesky) = F.info == 0
isposdef(x::Number) = isreal(x) && real(x) > 0
isposdef(J::UniformScaling) = isposdef(J.λ)

"As `isposdef`, working in `A`."
isposdef!(A::AbstractMatrix) = ishermitian(A) && isposdef(cholesky!(A; check=false))

function change_by_rank_one!(F::Cholesky, v::AbstractVector, sign::Int)
    U, n = F.U, size(F, 1)
    length(v) == n || throw(DimensionMismatch("updating vector must fit size of factorization"))
    for k in 1:n
        pivot = real(U[k, k])
        square = pivot^2 + sign * abs2(v[k])
        square > 0 || throw(PosDefException(k))
        c, s = sqrt(square) / pivot, v[k] / pivot
        U[k, k] = sqrt(square)
        for j in k+1:n
            U[k, j] = (U[k, j] + sign * s * conj(v[j])) / c
            v[j] = c * v[j] - s * conj(U[k, j])
        end
    end
    return F
end

"Changes the factorization of `A` into that of `A + v * v'`, working in `v`."
lowrankupdate!(F::Cholesky, v::AbstractVector) = change_by_rank_one!(F, v, 1)
"Changes the factorization of `A` into that of `A - v * v'`, working in `v`."
lowrankdowndate!(F::Cholesky, v::AbstractVector) = change_by_rank_one!(F, v, -1)
"From the factorization of `A`, that of `A + v * v'`."
lowrankupdate(F::Cholesky{T}, v::AbstractVector) where {T} = lowrankupdate!(copy(F), Vector{T}(v))
"From the factorization of `A`, that of `A - v * v'`."
lowrankdowndate(F::Cholesky{T}, v::AbstractVector) where {T} = lowrankdowndate!(copy(F), Vector{T}(v))

"The factorization `A == F.L * F.D * F.Lt` of a symmetric tridiagonal matrix."
struct LDLt{T,S<:AbstractMatrix{T}} <: Factorization{T}
    # `D` on the diagonal, and beside it what `L` has below its own.
    data::S
end

parts(::LDLt) = (:L, :D, :Lt)
headings(::LDLt) = (:L => "L factor", :D => "D factor")
size(F::LDLt) = size(F.data)
Matrix(F::LDLt) = Matrix(F.L * F.D * F.Lt)
solve!(F::LDLt, B::AbstractVecOrMat) = ldiv!(F.Lt, ldiv!(F.D, ldiv!(F.L, B)))

function getproperty(F::LDLt, name::Symbol)
    A = getfield(F, :data)
    name === :D && return Diagonal(A.dv)
    name === :L || name === :Lt || return getfield(F, name)
    return Bidiagonal(one.(A.dv), A.ev[1:size(A, 1)-1], name === :L ? :L : :U)
end

"The LDLt factorization of a `SymTridiagonal` matrix, without pivoting."
ldlt(A::SymTridiagonal) = ldlt!(map_storage(divisible_copy, A))

"As `ldlt`, working in `A`."
function ldlt!(A::SymTridiagonal)
    for k in 1:size(A, 1)-1
        iszero(A.dv[k]) && throw(ZeroPivotException(k))
        A.ev[k] /= A.dv[k]
        A.dv[k+1] -= A.ev[k]^2 * A.dv[k]
    end
    return LDLt(A)
end
