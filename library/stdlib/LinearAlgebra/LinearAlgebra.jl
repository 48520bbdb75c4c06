"Dense linear algebra: products, norms, solvers, factorizations, and matrices with a structure."
module LinearAlgebra

using Base: IEEEFloat, @propagate_inbounds, copymutable, require_one_based_indexing, promote_op
import Base: ==, +, -, *, /, \, ^, adjoint, transpose, size, axes, length, getindex, setindex!, parent, similar, copy,
             convert, eltype, iterate, getproperty, propertynames, show, showerror, summary, inv, conj, real, imag, one,
             zero, oneunit, isone, iszero, isapprox, exp, log, sqrt, cbrt, sin, cos, tan, sinh, cosh, tanh, sincos, cis,
             asin, acos, atan, asinh, acosh, atanh,
             map, vec, hcat, vcat, hvcat, strides, ndims, copyto!, fill!, kron, kron!, literal_pow, permutedims,
             IndexStyle, Matrix, Array, AbstractArray

export adjoint, transpose, kron, kron!, /, \, convert, copyto!

const BlasReal = Union{Float32,Float64}
const BlasComplex = Union{ComplexF32,ComplexF64}
const BlasFloat = Union{BlasReal,BlasComplex}
const BlasInt = Int

include("exceptions.jl")
include("adjoint.jl")
include("structured.jl")
include("structured_arithmetic.jl")
include("uniform_scaling.jl")
include("matrix_parts.jl")
include("vectors.jl")
include("products.jl")
include("triangular_solves.jl")
include("factorization.jl")
include("lu.jl")
include("cholesky.jl")
include("rotations.jl")
include("qr.jl")
include("schur.jl")
include("eigen.jl")
include("svd.jl")
include("solving.jl")
include("matrix_functions.jl")
include("blas.jl")

end
