# Multiples of the identity matrix, of whatever size an operation needs.

export UniformScaling, I

"`λ` times an identity matrix that takes its size from what it meets."
struct UniformScaling{T<:Number}
    λ::T
end

"The identity matrix of any size. `I(n)` is the one of order `n`, as a `Diagonal`."
const I = UniformScaling(true)

(J::UniformScaling)(n::Integer) = Diagonal(fill(J.λ, n))

eltype(::Type{UniformScaling{T}}) where {T} = T
ndims(::UniformScaling) = 2
getindex(J::UniformScaling, i::Integer, j::Integer) = i == j ? J.λ : zero(J.λ)
getindex(J::UniformScaling, rows::AbstractVector{<:Integer}, columns::AbstractVector{<:Integer}) =
    [J[i, j] for i in rows, j in columns]
convert(::Type{UniformScaling{T}}, J::UniformScaling) where {T} = UniformScaling{T}(J.λ)
copy(J::UniformScaling) = J

function show(io::IO, ::MIME"text/plain", J::UniformScaling)
    text = string(J.λ)
    print(io, typeof(J), '\n', J.λ isa Complex ? "($text)" : text, "*I")
end

for f in (:-, :+, :adjoint, :transpose, :conj, :real, :imag, :inv, :one, :zero, :oneunit, :exp, :log, :sqrt, :sin, :cos)
    @eval $f(J::UniformScaling) = UniformScaling($f(J.λ))
end
iszero(J::UniformScaling) = iszero(J.λ)
isone(J::UniformScaling) = isone(J.λ)
^(J::UniformScaling, p::Number) = UniformScaling(J.λ^p)
literal_pow(::typeof(^), J::UniformScaling, p::Val) = UniformScaling(literal_pow(^, J.λ, p))

for op in (:+, :-, :*, :/, :\)
    @eval $op(J::UniformScaling, K::UniformScaling) = UniformScaling($op(J.λ, K.λ))
end
for op in (:+, :-)
    @eval $op(J::UniformScaling, x::Number) = $op(J.λ, x)
    @eval $op(x::Number, J::UniformScaling) = $op(x, J.λ)
end
*(x::Number, J::UniformScaling) = UniformScaling(x * J.λ)
*(J::UniformScaling, x::Number) = UniformScaling(J.λ * x)
/(J::UniformScaling, x::Number) = UniformScaling(J.λ / x)
*(J::UniformScaling, A::AbstractVecOrMat) = J.λ * A
*(A::AbstractMatrix, J::UniformScaling) = A * J.λ
*(v::AbstractVector, J::UniformScaling) = reshape(v, length(v), 1) * J.λ
/(A::AbstractMatrix, J::UniformScaling) = iszero(J) ? throw(SingularException(1)) : A / J.λ
\(J::UniformScaling, A::AbstractVecOrMat) = iszero(J) ? throw(SingularException(1)) : J.λ \ A
/(J::UniformScaling, A::AbstractMatrix) = J.λ * inv(A)
\(A::AbstractMatrix, J::UniformScaling) = inv(A) * J.λ

function +(A::AbstractMatrix{T}, J::UniformScaling) where {T}
    n = checksquare(A)
    A isa Structured && return A + J(n)
    B = Matrix{T <: Number && isconcretetype(T) ? typeof(zero(T) + J.λ) : Any}(A)
    for i in 1:n
        B[i, i] += J
    end
    return B
end
+(J::UniformScaling, A::AbstractMatrix) = A + J
-(A::AbstractMatrix, J::UniformScaling) = A + -J
-(J::UniformScaling, A::AbstractMatrix) = A isa Structured ? J(checksquare(A)) - A : J.λ * one(A) - A

==(J::UniformScaling, K::UniformScaling) = J.λ == K.λ
==(A::AbstractMatrix, J::UniformScaling) = size(A, 1) == size(A, 2) && A == J(size(A, 1))
==(J::UniformScaling, A::AbstractMatrix) = A == J

isapprox(J::UniformScaling, K::UniformScaling; options...) = isapprox(J.λ, K.λ; options...)
isapprox(A::AbstractMatrix, J::UniformScaling; options...) = isapprox(A, J(checksquare(A)); options...)
isapprox(J::UniformScaling, A::AbstractMatrix; options...) = isapprox(A, J; options...)

function copyto!(A::AbstractMatrix, J::UniformScaling)
    fill!(A, zero(J.λ))
    for i in 1:minimum(size(A))
        A[i, i] = J.λ
    end
    return A
end

Matrix{T}(J::UniformScaling, dims::Dims{2}) where {T} = copyto!(Matrix{T}(undef, dims), J)
Matrix{T}(J::UniformScaling, m::Integer, n::Integer) where {T} = Matrix{T}(J, (Int(m), Int(n)))
Matrix(J::UniformScaling, dims...) = Matrix{eltype(J)}(J, dims...)
Array{T}(J::UniformScaling, dims...) where {T} = Matrix{T}(J, dims...)
Array(J::UniformScaling, dims...) = Matrix(J, dims...)

# In a concatenation, each multiple of the identity is a square block whose order comes from its neighbours.
function Base.sized_blocks(rows::Tuple, blocks::Tuple)
    row_of = [row for (row, count) in enumerate(rows) for _ in 1:count]
    known = [!(block isa UniformScaling) for block in blocks]
    members(row) = findall(==(row), row_of)
    heights = [(k = findfirst(k -> known[k], members(row)); k === nothing ? -1 :
                size(blocks[members(row)[k]], 1)) for row in 1:length(rows)]
    sized_row = findfirst(>=(0), heights)
    sized_row === nothing && throw(ArgumentError("sizes of UniformScalings could not be inferred"))
    width = sum(k -> known[k] ? size(blocks[k], 2) : heights[sized_row], members(sized_row))
    for row in findall(<(0), heights)
        heights[row], left_over = divrem(width, rows[row])
        left_over == 0 || throw(DimensionMismatch("indivisible UniformScaling sizes"))
    end
    return ntuple(k -> known[k] ? blocks[k] : Matrix(blocks[k], heights[row_of[k]], heights[row_of[k]]), length(blocks))
end

Base.takes_block_size(::Type{<:UniformScaling}) = true
