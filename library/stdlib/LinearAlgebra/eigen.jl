# Eigenvalues and eigenvectors.

export Eigen, GeneralizedEigen, eigen, eigen!, eigvals, eigvals!, eigvecs, eigmax, eigmin

"Eigenvalues in `values`, and an eigenvector of norm one for each in the columns of `vectors`."
struct Eigen{T,V,S<:AbstractMatrix,U<:AbstractVector} <: Factorization{T}
    values::U
    vectors::S
end

"The solutions of `A * v == λ * B * v`, in `values` and the columns of `vectors`."
struct GeneralizedEigen{T,V,S<:AbstractMatrix,U<:AbstractVector} <: Factorization{T}
    values::U
    vectors::S
end

for Kind in (:Eigen, :GeneralizedEigen)
    @eval $Kind(values::AbstractVector{V}, vectors::AbstractMatrix{T}) where {T,V} =
        $Kind{T,V,typeof(vectors),typeof(values)}(values, vectors)
end

const AnyEigen = Union{Eigen,GeneralizedEigen}

parts(::AnyEigen) = (:values, :vectors)
headings(::AnyEigen) = (:values => "values", :vectors => "vectors")
size(F::Eigen) = size(F.vectors)
Matrix(F::Eigen) = F.vectors * Diagonal(F.values) / F.vectors
solve!(F::Eigen, B::AbstractVecOrMat) = F.vectors * (Diagonal(F.values) \ (F.vectors \ B))

eigsortby(λ::Real) = λ
eigsortby(λ::Complex) = reim(λ)

sorted_order(values::AbstractVector, sortby) =
    sortby === nothing ? collect(eachindex(values)) : sortperm(values; by=sortby)

"The eigenvalues and eigenvectors of a matrix, or with `B` those of `A * v == λ * B * v`, in the order of `sortby`."
function eigen(A::AbstractMatrix; sortby=A isa Diagonal ? nothing : eigsortby, permute::Bool=true, scale::Bool=true)
    checksquare(A)
    values, vectors = isdiag(A) &&
        !(A isa SelfAdjoint) ? (float(diag(A)), Matrix{float(number_type(eltype(A)))}(I, size(A))) :
                      ishermitian(A) ? hermitian_eigen(A, true) : general_eigen(A)
    order = sorted_order(values, sortby)
    return Eigen(values[order], vectors[:, order])
end
eigen(x::Number) = Eigen([x], fill(one(x), 1, 1))

function eigen(A::SelfAdjoint, selection::UnitRange)
    values, vectors = eigen(A)
    return Eigen(values[selection], vectors[:, selection])
end
eigen(A::SelfAdjoint, low::Real, high::Real) =
    (values = eigvals(A); eigen(A, searchsortedlast(values, low)+1:searchsortedlast(values, high)))

function eigen(A::AbstractMatrix, B::AbstractMatrix; sortby=eigsortby)
    if ishermitian(A) && isposdef(B)
        U = cholesky(B).U
        values, vectors = eigen(Hermitian(U' \ Matrix(A) / U); sortby)
        return GeneralizedEigen(values, U \ vectors)
    end
    values, vectors = eigen(B \ A; sortby)
    return GeneralizedEigen(values, vectors ./ maximum(magnitude, vectors; dims=1))
end

"The eigenvalues of a matrix, in the order of `sortby`."
function eigvals(A::AbstractMatrix; sortby=A isa Diagonal ? nothing : eigsortby, permute::Bool=true, scale::Bool=true)
    checksquare(A)
    values = A isa Diagonal ? diag(A) : ishermitian(A) ? hermitian_eigen(A, false)[1] :
        schur_form!(balanced(A)[1], false).values
    return values[sorted_order(values, sortby)]
end
eigvals(x::Number; options...) = isreal(x) ? real(x) : x
eigvals(F::Union{AnyEigen,Schur}) = F.values
eigvals(A::AbstractMatrix, other, rest...; options...) = eigen(A, other, rest...; options...).values

"The eigenvectors of a matrix, as columns."
eigvecs(A::Union{Number,AbstractMatrix}, rest...; options...) = eigen(A, rest...; options...).vectors
eigvecs(F::AnyEigen) = F.vectors

"As `eigen`, and free to overwrite its arguments."
eigen!(arguments...; options...) = eigen(arguments...; options...)
"As `eigvals`, and free to overwrite its arguments."
eigvals!(arguments...; options...) = eigvals(arguments...; options...)

function real_eigenvalues(A)
    values = eigvals(A)
    eltype(values) <: Real || throw(DomainError(A, "`A` cannot have complex eigenvalues."))
    return values
end

"The largest eigenvalue of a matrix, all of which must be real."
eigmax(A::Union{Number,AbstractMatrix}) = maximum(real_eigenvalues(A))
"The smallest eigenvalue of a matrix, all of which must be real."
eigmin(A::Union{Number,AbstractMatrix}) = minimum(real_eigenvalues(A))

# Reduces to a real tridiagonal matrix, from the last row upwards, and diagonalizes that.
function hermitian_eigen(A::AbstractMatrix, with_vectors::Bool)
    n = size(A, 1)
    H = reverse!(floating_copy(A))
    check_finite(H)
    Q = reduce_to_hessenberg!(H, with_vectors)
    diagonal = real(diag(H))
    Z = Matrix{eltype(diagonal)}(I, size(Q))
    diagonalize_tridiagonal!(diagonal, real(diag(H, -1)), Z)
    with_vectors || return (sort!(diagonal), Q)
    # The sign of each vector is a convention: the first of its largest elements is positive.
    for z in eachcol(Z)
        largest = maximum(abs, z) * (1 - 16 * eps(eltype(z)))
        z[findfirst(x -> abs(x) >= largest, z)] < 0 && map!(-, z)
    end
    order = sortperm(diagonal)
    values, vectors = diagonal[order], (Q * Z)[n:-1:1, order]
    return (values, n == 2 && eltype(vectors) <: Real ? orient_pair!(vectors, values) : vectors)
end

# The convention for two real vectors: that of the dominant eigenvalue points left or up, and the other is a quarter
# turn on.
function orient_pair!(vectors::Matrix, values::Vector)
    dominant = abs(values[1]) > abs(values[2]) ? 1 : 2
    x, y = vectors[:, dominant]
    (abs(x) > abs(y) ? x > 0 : y < 0) && ((x, y) = (-x, -y))
    vectors[:, dominant], vectors[:, 3-dominant] = [x, y], [-y, x]
    return vectors
end

# QR iteration with Wilkinson's shift. The rotations are gathered in the columns of `Z`.
function diagonalize_tridiagonal!(d::Vector{T}, e::Vector{T}, Z::Matrix{T}) where {T}
    negligible(k) = abs(e[k]) <= eps(T) / 2 * (abs(d[k]) + abs(d[k+1]))
    high, sweeps = length(d), 0
    while high > 1
        low = high
        while low > 1 && !negligible(low - 1)
            low -= 1
        end
        if low == high
            high -= 1
        elseif low == high - 1
            diagonalize_pair!(d, e, Z, low)
        else
            (sweeps += 1) > 30 * length(d) && throw(LAPACKException(high))
            tridiagonal_sweep!(d, e, Z, low, high)
        end
    end
    return d
end

# The tangent of the smaller rotation that makes `[a b; b c]` diagonal.
function jacobi_tangent(a::T, b::T, c::T) where {T}
    half = (a - c) / 2
    return b / (half + copysign(hypot(half, b), half))
end

function diagonalize_pair!(d::Vector{T}, e::Vector{T}, Z::Matrix{T}, k::Int) where {T}
    t = jacobi_tangent(d[k], e[k], d[k+1])
    c = inv(sqrt(1 + t * t))
    d[k], d[k+1], e[k] = d[k] + t * e[k], d[k+1] - t * e[k], 0
    return rotate_columns!(Z, k, k + 1, c, t * c)
end

function tridiagonal_sweep!(d::Vector{T}, e::Vector{T}, Z::Matrix{T}, low::Int, high::Int) where {T}
    shift = d[high] - jacobi_tangent(d[high-1], e[high-1], d[high]) * e[high-1]
    above, bulge = d[low] - shift, e[low]
    for k in low:high-1
        c, s, r = plane_rotation(above, bulge)
        k > low && (e[k-1] = r)
        mixed = s * (d[k+1] - d[k]) + 2 * c * e[k]
        d[k] += s * mixed
        d[k+1] -= s * mixed
        above = e[k] = c * mixed - e[k]
        k < high - 1 && ((bulge, e[k+1]) = (s * e[k+1], c * e[k+1]))
        rotate_columns!(Z, k, k + 1, c, s)
    end
    return Z
end

# A similar matrix in which each row has about the norm of its column, and the powers of two that made it so.
function balanced(A::AbstractMatrix)
    B = floating_copy(A)
    check_finite(B)
    scales = ones(real(eltype(B)), size(B, 1))
    changed = true
    while changed
        changed = false
        for i in axes(B, 1)
            column, row = norm(view(B, :, i)), norm(view(B, i, :))
            (iszero(column) || iszero(row)) && continue
            factor = ldexp(one(row), div(exponent(row) - exponent(column), 2))
            column * factor + row / factor < 0.9 * (column + row) || continue
            rmul!(view(B, :, i), factor)
            rmul!(view(B, i, :), inv(factor))
            scales[i] *= factor
            changed = true
        end
    end
    return (B, scales)
end

function general_eigen(A::AbstractMatrix)
    B, scales = balanced(A)
    F = schur!(B)
    T, Z = triangular_schur(F)
    vectors = scales .* (Z * triangular_eigenvectors(T))
    for (k, v) in enumerate(eachcol(vectors))
        normalize!(v)
        eltype(v) <: Real && continue
        if eltype(B) <: Real && imag(F.values[k]) < 0
            v .= conj.(view(vectors, :, k - 1))
        elseif eltype(B) <: Real && isreal(F.values[k])
            v .= real.(v)
        else
            largest = argmax(i -> abs2(v[i]), eachindex(v))
            rmul!(v, conj(sign(v[largest])))
            v[largest] = real(v[largest])
        end
    end
    return (F.values, vectors)
end

function triangular_eigenvectors(T::AbstractMatrix{E}) where {E}
    X = Matrix{E}(I, size(T))
    for k in axes(T, 2)
        smallest = max(eps(real(E)) * magnitude(T[k, k]), floatmin(real(E)) / eps(real(E)))
        for i in k-1:-1:1
            gap = T[k, k] - T[i, i]
            X[i, k] = sum_of_terms(j -> T[i, i+j] * X[i+j, k], k - i) / (magnitude(gap) < smallest ? -smallest : gap)
            magnitude(X[i, k]) > inv(eps(real(E))) && rmul!(view(X, :, k), inv(magnitude(X[i, k])))
        end
    end
    return X
end
