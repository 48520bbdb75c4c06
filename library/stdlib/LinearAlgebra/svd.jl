# The singular value decomposition, and what is computed from it.

export SVD, svd, svd!, svdvals, svdvals!, rank, pinv, nullspace, opnorm, cond, condskeel

"The factorization `A == F.U * Diagonal(F.S) * F.Vt`, with `S` in descending order. It destructures as `U, S, V`."
struct SVD{T,Tr,M<:AbstractArray{T},C<:AbstractVector{Tr}} <: Factorization{T}
    U::M
    S::C
    Vt::M
end

parts(::SVD) = (:U, :S, :V)
headings(::SVD) = (:U => "U factor", :S => "singular values", :Vt => "Vt factor")
size(F::SVD) = (size(F.U, 1), size(F.Vt, 2))
getproperty(F::SVD, name::Symbol) = name === :V ? getfield(F, :Vt)' : getfield(F, name)
Matrix(F::SVD) = F.U[:, eachindex(F.S)] * Diagonal(F.S) * F.Vt[eachindex(F.S), :]
adjoint(F::SVD) = SVD(copy(F.Vt'), F.S, copy(F.U'))
solve!(F::SVD, B::AbstractVecOrMat) = pinv(F) * B

"The singular value decomposition of a matrix. With `full`, `U` and `V` are square."
function svd(A::AbstractVecOrMat; full::Bool=false, alg=nothing)
    size(A, 1) < size(A, 2) && return svd(copy(A'); full)'
    B = floating_copy(reshape(A, size(A, 1), size(A, 2)))
    m, n = size(B)
    d, e, τ, V = bidiagonalize!(B, true)
    U = lmul!(QRPackedQ(B, τ), Matrix{eltype(B)}(I, m, full ? m : n))
    diagonalize_bidiagonal!(d, e, U, V)
    for k in findall(signbit, d)
        d[k] = -d[k]
        map!(-, view(V, :, k))
    end
    order = sortperm(d; rev=true)
    return SVD(U[:, [order; n+1:size(U, 2)]], d[order], copy(V[:, order]'))
end
svd(x::Number; options...) = svd(fill(x, 1, 1); options...)

"The singular values of a matrix, in descending order."
function svdvals(A::AbstractVecOrMat)
    size(A, 1) < size(A, 2) && return svdvals(copy(A'))
    d, e, _, none = bidiagonalize!(floating_copy(reshape(A, size(A, 1), size(A, 2))), false)
    return sort!(abs.(diagonalize_bidiagonal!(d, e, none, none)); rev=true)
end
svdvals(x::Number) = abs(x)
svdvals(F::SVD) = F.S

"As `svd`, and free to overwrite `A`."
svd!(A::AbstractVecOrMat; options...) = svd(A; options...)
"As `svdvals`, and free to overwrite `A`."
svdvals!(A::AbstractVecOrMat) = svdvals(A)

# For a matrix no wider than it is tall: the two real diagonals, the left reflections as in `QR`, and the right basis.
function bidiagonalize!(A::Matrix{T}, with_basis::Bool) where {T}
    check_finite(A)
    m, n = size(A)
    τ, above = zeros(T, n), zeros(real(T), max(n - 1, 0))
    V = Matrix{T}(I, with_basis ? n : 0, n)
    for k in 1:n
        column = view(A, k:m, k)
        τ[k] = make_reflection!(column)
        reflect_rows!(view(A, k:m, k+1:n), column, conj(τ[k]))
        k < n || break
        row = conj(A[k, k+1:n])
        σ = make_reflection!(row)
        above[k] = real(row[1])
        reflect_columns!(view(A, k+1:m, k+1:n), row, σ)
        reflect_columns!(view(V, :, k+1:n), row, σ)
    end
    return (real(diag(A)), above, τ, V)
end

function diagonalize_bidiagonal!(d::Vector{T}, e::Vector{T}, U::Matrix, V::Matrix) where {T}
    tiny = eps(T) / 2 * max(norm(d, Inf), norm(e, Inf))
    high, sweeps = length(d), 0
    while high > 1
        low = high
        while low > 1 && abs(e[low-1]) > eps(T) / 2 * (abs(d[low-1]) + abs(d[low]))
            low -= 1
        end
        low == high && (high -= 1; continue)
        (sweeps += 1) > 60 * length(d) && throw(LAPACKException(high))
        vanishing = findfirst(x -> abs(x) <= tiny * eps(T), view(d, low:high-1))
        vanishing === nothing ? bidiagonal_sweep!(d, e, U, V, low, high) :
            clear_row!(d, e, U, low + vanishing - 1, high)
    end
    return d
end

# A zero on the diagonal lets the rest of its row be rotated away, which splits the matrix.
function clear_row!(d::Vector{T}, e::Vector{T}, U::Matrix, k::Int, high::Int) where {T}
    stray, d[k], e[k] = e[k], 0, 0
    for j in k+1:high
        c, s, d[j] = plane_rotation(d[j], stray)
        j < high && ((stray, e[j]) = (-s * e[j], c * e[j]))
        rotate_columns!(U, j, k, c, s)
    end
    return d
end

# One implicit QR step, shifted by the smaller singular value of the last corner.
function bidiagonal_sweep!(d::Vector{T}, e::Vector{T}, U::Matrix, V::Matrix, low::Int, high::Int) where {T}
    a, b, last = abs(d[high-1]), e[high-1], abs(d[high])
    shift = a * (2 * last / (hypot(a + last, b) + hypot(a - last, b)))
    lead, bulge = (abs(d[low]) - shift) * (sign(d[low]) + shift / d[low]), e[low]
    for k in low:high-1
        c, s, r = plane_rotation(lead, bulge)
        k > low && (e[k-1] = r)
        lead, e[k], bulge, d[k+1] = c * d[k] + s * e[k], c * e[k] - s * d[k], s * d[k+1], c * d[k+1]
        rotate_columns!(V, k, k + 1, c, s)
        c, s, d[k] = plane_rotation(lead, bulge)
        lead, d[k+1] = c * e[k] + s * d[k+1], c * d[k+1] - s * e[k]
        k < high - 1 && ((bulge, e[k+1]) = (s * e[k+1], c * e[k+1]))
        rotate_columns!(U, k, k + 1, c, s)
    end
    e[high-1] = lead
    return d
end

# How many of some descending magnitudes are not negligible, for a matrix of size `dims`.
function count_significant(values::AbstractVector{T}, dims::Tuple; atol::Real=0, rtol::Real=atol > 0 ? 0 :
                           minimum(dims) * eps(T)) where {T}
    return isempty(values) ? 0 : count(>(max(atol, rtol * values[1])), values)
end

"The number of singular values above `atol`, and above `rtol` times the largest."
rank(A::AbstractVecOrMat; tolerances...) = count_significant(svdvals(A), size(A); tolerances...)
rank(A::AbstractMatrix, rtol::Real) = rank(A; rtol)
rank(F::SVD; tolerances...) = count_significant(F.S, size(F); tolerances...)
rank(F::QRPivoted; tolerances...) = count_significant(abs.(diag(F.factors)), size(F); tolerances...)
rank(x::Number) = iszero(x) ? 0 : 1

"The Moore-Penrose pseudoinverse. The keywords are those of `rank`."
pinv(A::AbstractMatrix; tolerances...) = pinv(svd(A); tolerances...)
pinv(A::AbstractMatrix, rtol::Real) = pinv(A; rtol)
pinv(A::Diagonal) = Diagonal(pinv.(A.diag))
pinv(v::AbstractVector) = iszero(v) ? float(v)' : (v / norm(v)^2)'
pinv(x::Number) = isfinite(inv(x)) ? inv(x) : zero(inv(x))
function pinv(F::SVD; tolerances...)
    kept = 1:rank(F; tolerances...)
    return F.Vt[kept, :]' * (F.U[:, kept]' ./ F.S[kept])
end

"An orthonormal basis, as columns, of the vectors that `A` takes to zero. The keywords are those of `rank`."
function nullspace(A::AbstractVecOrMat; tolerances...)
    F = svd(A; full=true)
    return copy(F.Vt[rank(F; tolerances...)+1:end, :]')
end

"The norm of a matrix as an operator, where `p` is 1, 2 or `Inf`."
function opnorm(A::AbstractMatrix, p::Real=2)
    p in (1, 2, Inf) || throw(ArgumentError("invalid p-norm p=$p. Valid: 1, 2, Inf"))
    isempty(A) && return float(norm(zero(eltype(A))))
    return p == 2 ? svdvals(A)[1] : maximum(sum(norm, A; dims=p == 1 ? 1 : 2))
end
opnorm(x::Number, p::Real=2) = norm(x, p)
opnorm(J::UniformScaling, p::Real=2) = norm(J.λ, p)

"The condition number of a matrix in the operator `p`-norm."
function cond(A::AbstractMatrix, p::Real=2)
    if p == 2
        values = svdvals(A)
        return isempty(values) ? zero(eltype(values)) : iszero(values[1]) ? oftype(values[1], Inf) :
            values[1] / values[end]
    end
    forward = opnorm(A, p)
    F = lu(A; check=false)
    return issuccess(F) ? forward * opnorm(inv(F), p) : oftype(forward, Inf)
end
cond(x::Number, p::Real=2) = iszero(x) ? Inf : 1.0

"Skeel's condition number of a matrix, or of it with respect to the vector `x`."
condskeel(A::AbstractMatrix, p::Real=Inf) = opnorm(abs.(inv(A)) * abs.(A), p)
condskeel(A::AbstractMatrix, x::AbstractVector, p::Real=Inf) = norm(abs.(inv(A)) * (abs.(A) * abs.(x)), p) / norm(x, p)
