# Reduction to Hessenberg form, and from there to triangular form by QR iteration.

export Hessenberg, hessenberg, hessenberg!, Schur, schur, schur!

"The factorization `A == F.Q * F.H * F.Q'`, where `H` is zero below its first subdiagonal."
struct Hessenberg{T,S<:AbstractMatrix} <: Factorization{T}
    Q::Matrix{T}
    H::S
end

parts(::Hessenberg) = (:Q, :H)
headings(::Hessenberg) = (:Q => "Q factor", :H => "H factor")
size(F::Hessenberg) = size(F.H)
Matrix(F::Hessenberg) = F.Q * F.H * F.Q'
solve!(F::Hessenberg, B::AbstractVecOrMat) = F.Q * (F.H \ (F.Q' * B))

"The Hessenberg factorization of a square matrix."
hessenberg(A::AbstractMatrix) = hessenberg!(floating_copy(A))
function hessenberg(A::SelfAdjoint)
    Q, H = hessenberg!(floating_copy(A))
    return Hessenberg(Q, SymTridiagonal(real(diag(H)), real(diag(H, -1))))
end

"As `hessenberg`, working in `A`."
hessenberg!(A::AbstractMatrix) = (Q = reduce_to_hessenberg!(A, true); Hessenberg(Q, UpperHessenberg(A)))

# Gives the unitary matrix of the reduction, or a matrix with no rows if it is not wanted.
function reduce_to_hessenberg!(A::AbstractMatrix{T}, with_basis::Bool) where {T}
    n = checksquare(A)
    Q = Matrix{T}(I, with_basis ? n : 0, n)
    for k in 1:n-1
        v = view(A, k+1:n, k)
        τ = make_reflection!(v)
        reflect_rows!(view(A, k+1:n, k+1:n), v, conj(τ))
        reflect_columns!(view(A, :, k+1:n), v, τ)
        reflect_columns!(view(Q, :, k+1:n), v, τ)
        fill!(view(A, k+2:n, k), 0)
    end
    return Q
end

"""
The factorization `A == F.Z * F.T * F.Z'`. `T` is triangular, but for a 2×2 block for each complex pair of a real
matrix.
"""
struct Schur{Ty,S<:AbstractMatrix,C<:AbstractVector} <: Factorization{Ty}
    T::S
    Z::S
    values::C
end

parts(::Schur) = (:T, :Z, :values)
headings(::Schur) = (:T => "T factor", :Z => "Z factor", :values => "eigenvalues")
size(F::Schur) = size(F.T)
Matrix(F::Schur) = F.Z * F.T * F.Z'
getproperty(F::Schur, name::Symbol) = getfield(F, name === :Schur ? :T : name === :vectors ? :Z : name)

"The Schur factorization of a square matrix."
schur(A::AbstractMatrix) = schur!(floating_copy(A))

"As `schur`, working in `A`."
schur!(A::AbstractMatrix) = schur_form!(A, true)

function schur_form!(H::AbstractMatrix{T}, with_basis::Bool) where {T}
    check_finite(H)
    Z = reduce_to_hessenberg!(H, with_basis)
    high, sweeps = size(H, 1), 0
    while high > 1
        low = split_point!(H, high)
        if low == high || (low == high - 1 && T <: Real)
            low < high && standardize_block!(H, Z, low)
            high, sweeps = low - 1, 0
        else
            (sweeps += 1) > 30 * max(10, size(H, 1)) && throw(LAPACKException(high))
            chase_bulge!(H, Z, low, high, shifted_column(H, low, high, sweeps % 10 == 0))
        end
    end
    values = block_eigenvalues(H)
    return Schur{T,typeof(Z),typeof(values)}(H, Z, values)
end

# The first row of the last block that is not yet split off, with the negligible element before it set to zero.
function split_point!(H::AbstractMatrix{T}, high::Int) where {T}
    for k in high:-1:2
        beside = magnitude(H[k-1, k-1]) + magnitude(H[k, k])
        iszero(beside) &&
            (beside = (k > 2 ? magnitude(H[k-1, k-2]) : beside) + (k < high ? magnitude(H[k+1, k]) : beside))
        if magnitude(H[k, k-1]) <= max(eps(real(T)) * beside, floatmin(real(T)))
            H[k, k-1] = 0
            return k
        end
    end
    return 1
end

# The direction of the first column of the block once shifted by the eigenvalues of its last corner: both for a real
# matrix, and the nearer for a complex one. An arbitrary shift now and then breaks cycles.
function shifted_column(H::AbstractMatrix{T}, low::Int, high::Int, arbitrary::Bool) where {T}
    scale = sum(magnitude, view(H, high-1:high, high-1:high)) + sum(magnitude, view(H, low:low+1, low:low+1))
    a, b, c, d = (H[high-1, high-1], H[high-1, high], H[high, high-1], H[high, high]) ./ scale
    arbitrary && ((a, b, d) = (d + 3 * magnitude(c) / 4, -c / 2, d + 3 * magnitude(c) / 4))
    corner, under = H[low, low] / scale, H[low+1, low] / scale
    if T <: Real
        return T[(corner - a) * (corner - d) - b * c + under * (H[low, low+1] / scale),
                 under * (corner + H[low+1, low+1] / scale - a - d), under * (H[low+2, low+1] / scale)]
    end
    half = (a - d) / 2
    root = sqrt(half^2 + b * c)
    far = real(conj(half) * root) < 0 ? half - root : half + root
    return T[corner - (iszero(far) ? d : d - b * c / far), under]
end

function chase_bulge!(H::AbstractMatrix, Z::AbstractMatrix, low::Int, high::Int, bulge::Vector)
    n, depth = size(H, 1), length(bulge)
    for k in low:high-1
        span = k:min(k + depth - 1, high)
        v = k == low ? bulge : H[span, k-1]
        τ = make_reflection!(v)
        if k > low
            fill!(view(H, span, k - 1), 0)
            H[k, k-1] = v[1]
        end
        reflect_rows!(view(H, span, k:n), v, conj(τ))
        reflect_columns!(view(H, 1:min(k + depth, high), span), v, τ)
        reflect_columns!(view(Z, :, span), v, τ)
    end
    return H
end

function rotate_basis!(H::AbstractMatrix, Z::AbstractMatrix, k::Int, c::Number, s::Number)
    rotate_rows!(H, k, k + 1, c, s, k:size(H, 2))
    rotate_columns!(H, k, k + 1, c, s, 1:k+1)
    return rotate_columns!(Z, k, k + 1, c, s)
end

# Makes a real 2×2 block triangular if its eigenvalues are real, and otherwise makes its diagonal equal.
function standardize_block!(H::AbstractMatrix, Z::AbstractMatrix, k::Int)
    a, b, c, d = H[k, k], H[k, k+1], H[k+1, k], H[k+1, k+1]
    half = (a - d) / 2
    scale = max(abs(half), abs(b), abs(c))
    discriminant = (half / scale) * half + (b / scale) * c
    if discriminant >= 0
        far = half + copysign(sqrt(scale) * sqrt(discriminant), half)
        radius = hypot(c, far)
        rotate_basis!(H, Z, k, far / radius, c / radius)
        H[k, k], H[k+1, k], H[k+1, k+1] = d + far, 0, iszero(far) ? d : d - (b / far) * c
    elseif !iszero(half)
        angle = atan(-2 * half / (b + c)) / 2
        rotate_basis!(H, Z, k, cos(angle), sin(angle))
        H[k, k] = H[k+1, k+1] = (a + d) / 2
        H[k, k+1] * H[k+1, k] >= 0 && !iszero(H[k+1, k]) && standardize_block!(H, Z, k)
    end
    return H
end

function block_eigenvalues(H::AbstractMatrix)
    istriu(H) && return diag(H)
    values = complex(diag(H))
    for k in findall(!iszero, diag(H, -1))
        imaginary = sqrt(abs(H[k, k+1])) * sqrt(abs(H[k+1, k]))
        values[k], values[k+1] = complex(H[k, k], imaginary), complex(H[k, k], -imaginary)
    end
    return values
end

# The triangular matrix and the basis of a Schur form, made complex if it has any 2×2 block.
function triangular_schur(F::Schur)
    istriu(F.T) && return (F.T, F.Z)
    T, Z = complex(F.T), complex(F.Z)
    for k in findall(!iszero, diag(F.T, -1))
        c, s, _ = plane_rotation(F.values[k] - T[k+1, k+1], T[k+1, k])
        rotate_basis!(T, Z, k, c, s)
        T[k, k], T[k+1, k], T[k+1, k+1] = F.values[k], 0, F.values[k+1]
    end
    return (T, Z)
end
