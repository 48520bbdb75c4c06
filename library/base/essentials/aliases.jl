# Short names for types, and the small types that other parts' signatures mention.

export Vector, Matrix, VecOrMat, AbstractVector, AbstractMatrix, AbstractVecOrMat, DenseVector, DenseMatrix,
    DenseVecOrMat, Dims, AbstractDict, AbstractSet, Val, Colon, (:), Missing, missing, =>
export Cchar, Cuchar, Cshort, Cushort, Cint, Cuint, Clong, Culong, Clonglong, Culonglong, Cintmax_t,
    Cuintmax_t, Csize_t, Cssize_t, Cptrdiff_t, Coff_t, Cwchar_t, Cfloat, Cdouble

"An `Array` of one dimension."
const Vector{T} = Array{T,1}
"An `Array` of two dimensions."
const Matrix{T} = Array{T,2}
"A `Vector` or a `Matrix`."
const VecOrMat{T} = Union{Vector{T},Matrix{T}}
"Any array of one dimension."
const AbstractVector{T} = AbstractArray{T,1}
"Any array of two dimensions."
const AbstractMatrix{T} = AbstractArray{T,2}
"Any array of one or two dimensions."
const AbstractVecOrMat{T} = Union{AbstractVector{T},AbstractMatrix{T}}
"A `DenseArray` of one dimension."
const DenseVector{T} = DenseArray{T,1}
"A `DenseArray` of two dimensions."
const DenseMatrix{T} = DenseArray{T,2}
"A `DenseVector` or a `DenseMatrix`."
const DenseVecOrMat{T} = Union{DenseVector{T},DenseMatrix{T}}
"The size of an array of `N` dimensions."
const Dims{N} = NTuple{N,Int}

const Callable = Union{Function,Type}
const Bottom = Union{}

"C's `char`."
const Cchar = Int8
"C's `unsigned char`."
const Cuchar = UInt8
"C's `short`."
const Cshort = Int16
"C's `unsigned short`."
const Cushort = UInt16
"C's `int`."
const Cint = Int32
"C's `unsigned int`."
const Cuint = UInt32
"C's `long`."
const Clong = Int64
"C's `unsigned long`."
const Culong = UInt64
"C's `long long`."
const Clonglong = Int64
"C's `unsigned long long`."
const Culonglong = UInt64
"C's `intmax_t`."
const Cintmax_t = Int64
"C's `uintmax_t`."
const Cuintmax_t = UInt64
"C's `size_t`."
const Csize_t = UInt64
"C's `ssize_t`."
const Cssize_t = Int64
"C's `ptrdiff_t`."
const Cptrdiff_t = Int64
"C's `off_t`."
const Coff_t = Int64
"C's `wchar_t`."
const Cwchar_t = Int32
"C's `float`."
const Cfloat = Float32
"C's `double`."
const Cdouble = Float64

"The supertype of collections that map keys of type `K` to values of type `V`."
abstract type AbstractDict{K,V} end

"The supertype of collections of distinct values of type `T`."
abstract type AbstractSet{T} end

"Carries a value in its type, so that methods can dispatch on it: `Val(2) isa Val{2}`."
struct Val{x} end
Val(x) = Val{x}()

"The type of `:`, which makes ranges and stands for a whole dimension in an index."
struct Colon <: Function end
const (:) = Colon()

"The type of `missing`."
struct Missing end

"A value that exists but is not known. Most operations on it give `missing`."
const missing = Missing()

const (=>) = Pair

# Stands for an `init` keyword that was not given.
struct NoInit end
