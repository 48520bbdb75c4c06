# Products of matrices and vectors.

export mul!

multiply_add(x, y) = x * y + x * y

product_eltype(::Type{T}, ::Type{T}) where {T<:Union{BlasFloat,Int}} = T
function product_eltype(::Type{A}, ::Type{B}) where {A,B}
    simple = Union{IEEEFloat,Base.BitInteger,Bool,BlasComplex}
    return isconcretetype(A) && isconcretetype(B) && A <: simple && B <: simple ? typeof(multiply_add(one(A), one(B))) :
           promote_op(multiply_add, A, B)
end

@noinline function throw_product_mismatch(A::AbstractVecOrMat, B::AbstractVecOrMat)
    shape = (size(A, 1), size(A, 2))
    start = "incompatible dimensions for matrix multiplication: tried to multiply a matrix of size $shape with a "
    throw(DimensionMismatch(start * (B isa AbstractVector ?
        "vector of length $(length(B)). The second dimension of the matrix: $(shape[2]), does not match the length of the vector: $(length(B))." :
        "matrix of size $(size(B)). The second dimension of the first matrix: $(shape[2]), does not match the first dimension of the second matrix: $(size(B, 1)).")))
end

check_product_sizes(A::AbstractVecOrMat, B::AbstractVecOrMat) = size(A, 2) == size(B, 1) || throw_product_mismatch(A, B)

function matrix_product(A::AbstractVecOrMat, B::AbstractVecOrMat)
    dims = B isa AbstractVector ? (size(A, 1),) : (size(A, 1), size(B, 2))
    C = mul!(similar(B, product_eltype(eltype(A), eltype(B)), dims), A, B, true, false)
    # Rounding must not keep the product of a complex matrix and its adjoint from being Hermitian.
    C isa Matrix{<:Complex} && A isa AbstractMatrix && (A' === B || A === B') && return Matrix(Hermitian(C))
    return C
end

*(A::AbstractMatrix, B::AbstractMatrix) = matrix_product(A, B)
*(A::AbstractMatrix, v::AbstractVector) = matrix_product(A, v)
*(v::AbstractVector, A::AbstractMatrix) = A isa RowVector ? v .* A : matrix_product(v, A)
*(u::RowVector, A::AbstractMatrix) = (flip = flip_of(u); flip(flip(A) * u.parent))
function *(u::RowVector, v::AbstractVector)
    u isa Adjoint{<:Number} && eltype(v) <: Number && return dot(u.parent, v)
    return matrix_product(u, v)[1]
end

# Multiplying from the right keeps each intermediate result a vector.
*(A::AbstractMatrix, B::AbstractMatrix, v::AbstractVector) = A isa RowVector ? (A * B) * v : A * (B * v)

function Base.muladd(A::AbstractMatrix, B::AbstractVecOrMat, C::Union{Number,AbstractArray})
    product = A * B
    return product isa Number ? product + C : product .+ C
end

"Stores `A * B` in `C`; with `α` and `β`, stores `A * B * α + C * β`. `C` must share no memory with `A` or `B`."
mul!(C, A, B) = mul!(C, A, B, true, false)
mul!(C::AbstractArray, A::AbstractArray, x::Number, α::Number, β::Number) = accumulate_into!(C, A * x, α, β)
mul!(C::AbstractArray, x::Number, A::AbstractArray, α::Number, β::Number) = accumulate_into!(C, x * A, α, β)
mul!(C::AbstractArray, A::AbstractArray, J::UniformScaling, α::Number, β::Number) = mul!(C, A, J.λ, α, β)
mul!(C::AbstractArray, J::UniformScaling, A::AbstractArray, α::Number, β::Number) = mul!(C, J.λ, A, α, β)

function accumulate_into!(C::AbstractArray, product::AbstractArray, α::Number, β::Number)
    check_same_length(C, product)
    return iszero(β) ? map!(x -> x * α, C, product) : map!((x, c) -> x * α + c * β, C, product, C)
end

function mul!(C::AbstractVecOrMat{T}, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number) where {T}
    check_product_sizes(A, B)
    m, inner, n = size(A, 1), size(A, 2), size(B, 2)
    if size(C, 1) != m || size(C, 2) != n
        throw(DimensionMismatch("incompatible destination size: the destination has size $(size(C)), but the product has size $((m, n))"))
    end
    require_one_based_indexing(C, A, B)
    if C === A || C === B
        throw(ArgumentError("output matrix must not be aliased with input matrix"))
    end
    tiny = m == inner == n <= 3
    if T <: BlasFloat && n > 1 && !tiny && is_strided(C) && !(A isa Banded || B isa Banded) && eltype(A) <: Number &&
        eltype(B) <: Number
        promote_type(T, eltype(A), eltype(B), typeof(α), typeof(β)) === T &&
            return gemm!(C, as_strided(T, A), as_strided(T, B), T(α), T(β))
    end
    by_columns = T <: Number && isconcretetype(T) && !tiny && !(A isa AdjOrTrans) && !(C isa Structured)
    return by_columns ? multiply_by_columns!(C, A, B, α, β) : multiply_by_elements!(C, A, B, α, β)
end

is_strided(A::AbstractVecOrMat) = A isa StridedArray && !(A isa DenseArray && !(A isa Array))
is_strided(A::Union{Adjoint{<:Real},Transpose}) = is_strided(A.parent)

as_strided(::Type{T}, A::AbstractVecOrMat) where {T} = eltype(A) === T && is_strided(A) ? A : Array{T}(A)

for (T, name) in ((Float32, :limpid_sgemm), (Float64, :limpid_dgemm), (ComplexF32, :limpid_cgemm),
                  (ComplexF64, :limpid_zgemm))
    @eval function gemm!(C::AbstractVecOrMat{$T}, A::AbstractVecOrMat{$T}, B::AbstractVecOrMat{$T}, α::$T, β::$T)
        layout = Int[size(A, 1), size(A, 2), size(B, 2), stride(A, 1), stride(A, 2), stride(B, 1), stride(B, 2),
                     stride(C, 1), stride(C, 2)]
        ccall($(QuoteNode(name)), Cvoid, (Ptr{Int}, Ptr{$T}, Ptr{$T}, Ptr{$T}, Ptr{$T}), layout, [α, β], A, B, C)
        return C
    end
end

# Each column of `C` gathers multiples of the columns of `A`, which is the order in which they lie in memory.
function multiply_by_columns!(C::AbstractVecOrMat{T}, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number,
                              β::Number) where {T}
    iszero(β) ? fill!(C, zero(T)) : isone(β) || rmul!(C, β)
    factor(k, j) = @inbounds α === true ? B[k, j] : B[k, j] * α
    for j in axes(B, 2)
        columns = stored_rows(B, j)
        # Four columns at a time read and write `C` a quarter as often.
        single = A isa Banded ? first(columns) : first(columns) + (length(columns) & -4)
        for k in first(columns):4:single-1
            a, b, c, d = factor(k, j), factor(k + 1, j), factor(k + 2, j), factor(k + 3, j)
            @inbounds for i in axes(A, 1)
                total = muladd(A[i, k+1], b, muladd(A[i, k], a, C[i, j]))
                C[i, j] = muladd(A[i, k+3], d, muladd(A[i, k+2], c, total))
            end
        end
        for k in single:last(columns)
            a = factor(k, j)
            for i in stored_rows(A, k)
                @inbounds C[i, j] = muladd(A[i, k], a, C[i, j])
            end
        end
    end
    return C
end

function multiply_by_elements!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number)
    inner = size(A, 2)
    for j in axes(C, 2), i in axes(C, 1)
        total = inner == 0 ? zero(eltype(C)) : sum_of_terms(k -> @inbounds(A[i, k] * B[k, j]), inner)
        term = α === true ? total : total * α
        C[i, j] = iszero(β) ? term : term + C[i, j] * β
    end
    return C
end

lmul!(A::Union{Banded,UniformScaling}, B::AbstractVecOrMat) = copyto!(B, A * B)
rmul!(A::AbstractMatrix, B::Union{Banded,UniformScaling}) = copyto!(A, A * B)

kron(x::Number, y::Union{Number,AbstractVecOrMat}) = x * y
kron(A::AbstractVecOrMat, x::Number) = A * x
kron(a::AbstractVector, b::AbstractVector) = [x * y for x in a for y in b]
kron(u::RowVector, v::RowVector) = flip_of(u)(kron(u.parent, flip_of(u)(v)[:]))
kron(A::Diagonal, B::Diagonal) = Diagonal(kron(A.diag, B.diag))
kron(a, b, c, rest...) = kron(kron(a, b), c, rest...)
function kron(A::AbstractVecOrMat, B::AbstractVecOrMat)
    blocks = [A[i, j] * B[k, l] for k in axes(B, 1), i in axes(A, 1), l in axes(B, 2), j in axes(A, 2)]
    return reshape(blocks, size(A, 1) * size(B, 1), size(A, 2) * size(B, 2))
end

function kron!(C::AbstractVecOrMat, A::Union{Number,AbstractVecOrMat}, B::Union{Number,AbstractVecOrMat})
    product = kron(A, B)
    size(C) == size(product) || throw(DimensionMismatch("kron! needs a destination of size $(size(product))"))
    return copyto!(C, product)
end

public peakflops

"The floating-point operations per second in the fastest of `ntrials` products of two `n` by `n` matrices."
function peakflops(n::Integer=4096; eltype::Type=Float64, ntrials::Integer=3)
    A, product = ones(eltype, n, n), zeros(eltype, n, n)
    return 2 * Float64(n)^3 / minimum(_ -> @elapsed(mul!(product, A, A)), 1:ntrials)
end
