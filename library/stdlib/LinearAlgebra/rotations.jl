# Reflections and plane rotations: the unitary steps that the other factorizations are made of.

export givens
public Givens

# Finds the reflection `I - τ * v * v'` whose adjoint takes `x` to a real multiple of the first unit vector. That
# multiple replaces `x[1]`, and the rest of `v`, whose first element is one, replaces the rest. Gives `τ`.
function make_reflection!(x::AbstractVector{T}) where {T}
    leading, rest = x[1], view(x, 2:length(x))
    rest_norm = norm(rest)
    iszero(rest_norm) && isreal(leading) && return zero(T)
    target = -copysign(hypot(abs(leading), rest_norm), real(leading))
    rest ./= leading - target
    x[1] = target
    return convert(T, (target - leading) / target)
end

# Replaces `A` by `(I - τ * v * v') * A`, taking `v[1]` to be one.
function reflect_rows!(A::AbstractVecOrMat, v::AbstractVector, τ::Number)
    iszero(τ) && return A
    n = length(v)
    for j in axes(A, 2)
        weight = τ * (n == 1 ? A[1, j] : A[1, j] + sum_of_terms(i -> @inbounds(conj(v[i+1]) * A[i+1, j]), n - 1))
        A[1, j] -= weight
        for i in 2:n
            @inbounds A[i, j] = muladd(v[i], -weight, A[i, j])
        end
    end
    return A
end

# Replaces `A` by `A * (I - τ * v * v')`, taking `v[1]` to be one.
function reflect_columns!(A::AbstractMatrix, v::AbstractVector, τ::Number)
    iszero(τ) && return A
    weights = A[:, 1]
    for j in 2:length(v), i in axes(A, 1)
        @inbounds weights[i] = muladd(A[i, j], v[j], weights[i])
    end
    for j in 1:length(v)
        factor = j == 1 ? -τ : -τ * conj(v[j])
        for i in axes(A, 1)
            @inbounds A[i, j] = muladd(weights[i], factor, A[i, j])
        end
    end
    return A
end

# The real `c`, and the `s` and `r`, for which `[c s; -conj(s) c] * [f, g] == [r, 0]`.
function plane_rotation(f::T, g::T) where {T<:Number}
    iszero(g) && return (one(real(T)), zero(T), f)
    iszero(f) && return (zero(real(T)), conj(g) / abs(g), T(abs(g)))
    radius, phase = hypot(abs(f), abs(g)), f / abs(f)
    return (abs(f) / radius, phase * conj(g) / radius, phase * radius)
end

function rotate_rows!(A::AbstractVecOrMat, i::Int, k::Int, c::Number, s::Number, columns::AbstractUnitRange=axes(A, 2))
    for j in columns
        @inbounds A[i, j], A[k, j] = c * A[i, j] + s * A[k, j], c * A[k, j] - conj(s) * A[i, j]
    end
    return A
end

# Multiplies on the right by the adjoint of the rotation.
function rotate_columns!(A::AbstractMatrix, j::Int, k::Int, c::Number, s::Number, rows::AbstractUnitRange=axes(A, 1))
    for i in rows
        @inbounds A[i, j], A[i, k] = c * A[i, j] + conj(s) * A[i, k], c * A[i, k] - s * A[i, j]
    end
    return A
end

"A rotation in the plane of rows `i1` and `i2`."
struct Givens{T}
    i1::Int
    i2::Int
    c::T
    s::T
end

"The rotation that takes `f` at index `i1` and `g` at `i2` to `r` and zero, and that `r`."
function givens(f::Number, g::Number, i1::Integer, i2::Integer)
    i1 == i2 && throw(ArgumentError("Indices must be distinct."))
    c, s, r = plane_rotation(promote(float(f), float(g))...)
    r isa Real && r < 0 && abs(g) >= abs(f) && ((c, s, r) = (-c, -s, -r))
    return (Givens{typeof(r)}(i1, i2, c, s), r)
end
givens(x::AbstractVector, i1::Integer, i2::Integer) = givens(x[i1], x[i2], i1, i2)
givens(A::AbstractMatrix, i1::Integer, i2::Integer, j::Integer) = givens(A[i1, j], A[i2, j], i1, i2)

adjoint(G::Givens) = Givens(G.i1, G.i2, G.c, -G.s)
lmul!(G::Givens, A::AbstractVecOrMat) = (checkbounds(A, [G.i1, G.i2], :); rotate_rows!(A, G.i1, G.i2, G.c, G.s))
rmul!(A::AbstractMatrix, G::Givens) = (checkbounds(A, :, [G.i1, G.i2]); rotate_columns!(A, G.i1, G.i2, G.c, -G.s))
*(G::Givens{T}, A::AbstractVecOrMat) where {T} = lmul!(G, Array{promote_type(T, eltype(A))}(A))
*(A::AbstractMatrix, G::Givens{T}) where {T} = rmul!(Matrix{promote_type(T, eltype(A))}(A), G)
