export BLAS

"The commonest routines of the BLAS, under their traditional names. Products run on one thread."
module BLAS

using ..LinearAlgebra: LinearAlgebra, mul!, rmul!, norm, dot, axpy!, axpby!

export asum, gemm, gemm!, gemv, gemv!, ger!, iamax, nrm2, scal!

"The number of threads that a product uses, which is one."
get_num_threads() = 1

"Accepts a limit on the threads of a product. One is within every limit."
set_num_threads(::Union{Integer,Nothing}) = nothing

function oriented(code::AbstractChar, A::AbstractVecOrMat)
    code in "NTC" ||
        throw(ArgumentError("trans argument must be 'N' (no transpose), 'T' (transpose), or 'C' (conjugate transpose), got '$code'"))
    return code == 'N' ? A : code == 'T' ? transpose(A) : A'
end

"Replaces `C` by `α * A * B + β * C`, with each factor as it is (`'N'`), transposed (`'T'`) or adjoint (`'C'`)."
gemm!(a::AbstractChar, b::AbstractChar, α::Number, A::AbstractVecOrMat, B::AbstractVecOrMat, β::Number,
      C::AbstractVecOrMat) =
    mul!(C, oriented(a, A), oriented(b, B), α, β)
"`α * A * B`, with the factors oriented as in `gemm!`."
gemm(a::AbstractChar, b::AbstractChar, α::Number, A::AbstractMatrix, B::AbstractMatrix) = α * gemm(a, b, A, B)
gemm(a::AbstractChar, b::AbstractChar, A::AbstractMatrix, B::AbstractMatrix) = oriented(a, A) * oriented(b, B)

"Replaces `y` by `α * A * x + β * y`, with `A` oriented as in `gemm!`."
gemv!(a::AbstractChar, α::Number, A::AbstractVecOrMat, x::AbstractVector, β::Number, y::AbstractVector) =
    mul!(y, oriented(a, A), x, α, β)
"`α * A * x`, with `A` oriented as in `gemm!`."
gemv(a::AbstractChar, α::Number, A::AbstractMatrix, x::AbstractVector) = α * gemv(a, A, x)
gemv(a::AbstractChar, A::AbstractMatrix, x::AbstractVector) = oriented(a, A) * x

"Replaces `A` by `α * x * y' + A`."
ger!(α::Number, x::AbstractVector, y::AbstractVector, A::AbstractMatrix) = mul!(A, x, y', α, true)
"Replaces `x` by `α * x`."
scal!(α::Number, x::AbstractArray) = rmul!(x, α)
"The Euclidean norm of `x`."
nrm2(x::AbstractArray) = norm(x)
"The sum of the magnitudes of the real and imaginary parts of `x`."
asum(x::AbstractArray) = sum(LinearAlgebra.magnitude, x)
"The index of the element of `x` of greatest magnitude."
iamax(x::AbstractArray) = argmax(vec(map(LinearAlgebra.magnitude, x)))

include("blas_structured.jl")

end
