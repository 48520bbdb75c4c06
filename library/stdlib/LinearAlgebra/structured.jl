# Matrices whose type says that some elements are zero, or mirror others.

export Diagonal, Bidiagonal, Tridiagonal, SymTridiagonal, UpperTriangular, LowerTriangular, UnitUpperTriangular,
       UnitLowerTriangular, UpperHessenberg, Symmetric, Hermitian, hermitianpart, hermitianpart!
public AbstractTriangular, symmetric, hermitian, symmetric_type, hermitian_type

"A square matrix that is zero off its diagonal, made from a vector or from the diagonal of a matrix."
struct Diagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    diag::V
end

Diagonal(A::AbstractMatrix) = Diagonal(diag(A))
Diagonal{T}(A::AbstractVecOrMat) where {T} = Diagonal(convert(AbstractVector{T}, A isa AbstractVector ? A : diag(A)))
Diagonal{T}(::UndefInitializer, n::Integer) where {T} = Diagonal(Vector{T}(undef, n))

"A matrix with the diagonal `dv`, and `ev` just above it (`uplo` is `:U`) or just below (`:L`)."
struct Bidiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dv::V
    ev::V
    uplo::Char

    function Bidiagonal(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,Char})
        diagonal, beside = same_kind(dv, ev)
        check_band_length(diagonal, beside)
        return new{eltype(diagonal),typeof(diagonal)}(diagonal, beside, char_uplo(uplo))
    end
end

Bidiagonal(A::AbstractMatrix, uplo::Symbol) = Bidiagonal(diag(A), diag(A, uplo === :U ? 1 : -1), uplo)

"A matrix with the diagonal `d`, `dl` just below it, and `du` just above."
struct Tridiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dl::V
    d::V
    du::V

    function Tridiagonal(dl::AbstractVector, d::AbstractVector, du::AbstractVector)
        below, diagonal, above = same_kind(dl, d, du)
        if !(length(below) == length(above) == max(length(diagonal) - 1, 0))
            throw(ArgumentError("cannot construct Tridiagonal from incompatible lengths of subdiagonal, diagonal and " *
                                "superdiagonal: ($(length(dl)), $(length(d)), $(length(du)))"))
        end
        return new{eltype(diagonal),typeof(diagonal)}(below, diagonal, above)
    end
end

Tridiagonal(A::AbstractMatrix) = Tridiagonal(diag(A, -1), diag(A), diag(A, 1))

"A symmetric matrix with the diagonal `dv`, and `ev` on both sides of it."
struct SymTridiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dv::V
    ev::V

    function SymTridiagonal(dv::AbstractVector, ev::AbstractVector)
        diagonal, beside = same_kind(dv, ev)
        length(beside) == length(diagonal) || check_band_length(diagonal, beside)
        return new{eltype(diagonal),typeof(diagonal)}(diagonal, beside)
    end
end

function SymTridiagonal(A::AbstractMatrix)
    diag(A, 1) == diag(A, -1) || throw(ArgumentError("matrix is not symmetric; cannot convert to SymTridiagonal"))
    return SymTridiagonal(diag(A), diag(A, 1))
end

same_kind(vectors::V...) where {V<:AbstractVector} = vectors
same_kind(vectors::AbstractVector...) =
    (T = promote_type(map(eltype, vectors)...); map(v -> convert(Vector{T}, v), vectors))

function check_band_length(diagonal::AbstractVector, beside::AbstractVector)
    length(beside) == max(length(diagonal) - 1, 0) ||
        throw(DimensionMismatch("length of diagonal vector is $(length(diagonal)), length of off-diagonal vector is $(length(beside))"))
end

function char_uplo(uplo::Union{Symbol,Char})
    uplo in (:U, 'U') && return 'U'
    uplo in (:L, 'L') && return 'L'
    throw(ArgumentError("uplo argument must be either :U (upper) or :L (lower)"))
end

"A square matrix that is zero on one side of its diagonal."
abstract type AbstractTriangular{T} <: AbstractMatrix{T} end

for Shape in (:UpperTriangular, :LowerTriangular, :UnitUpperTriangular, :UnitLowerTriangular)
    @eval begin
        struct $Shape{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
            data::S

            $Shape{T,S}(data) where {T,S<:AbstractMatrix{T}} = (checksquare(data); new(data))
        end
        $Shape(A::AbstractMatrix{T}) where {T} = A isa $Shape ? A : $Shape{T,typeof(A)}(A)
        $Shape{T}(A::AbstractMatrix) where {T} = $Shape(convert(AbstractMatrix{T}, A))
        rewrap(::$Shape, data::AbstractMatrix) = $Shape(data)
    end
end

"A view of a square matrix as zero below its diagonal."
UpperTriangular
"A view of a square matrix as zero above its diagonal."
LowerTriangular
"A view of a square matrix as zero below its diagonal, and one on it."
UnitUpperTriangular
"A view of a square matrix as zero above its diagonal, and one on it."
UnitLowerTriangular

"A view of a matrix as zero below its first subdiagonal."
struct UpperHessenberg{T,S<:AbstractMatrix{T}} <: AbstractMatrix{T}
    data::S
end

"A symmetric view of the upper triangle of a matrix, or of the lower if `uplo` is `:L`."
struct Symmetric{T,S<:AbstractMatrix{<:T}} <: AbstractMatrix{T}
    data::S
    uplo::Char
end

"A Hermitian view of the upper triangle of a matrix, or of the lower if `uplo` is `:L`."
struct Hermitian{T,S<:AbstractMatrix{<:T}} <: AbstractMatrix{T}
    data::S
    uplo::Char
end

for Shape in (:Symmetric, :Hermitian)
    @eval function $Shape(A::AbstractMatrix{T}, uplo::Symbol=:U) where {T}
        A isa $Shape && return A
        checksquare(A)
        return $Shape{T,typeof(A)}(A, char_uplo(uplo))
    end
    @eval rewrap(A::$Shape, data::AbstractMatrix) = $Shape(data, Symbol(A.uplo))
end
rewrap(::UpperHessenberg, data::AbstractMatrix) = UpperHessenberg(data)

"`Symmetric(A, uplo)`, or a number as it is."
symmetric(A::Union{Number,AbstractMatrix}, uplo::Symbol=:U) = A isa Number ? A : Symmetric(A, uplo)
"`Hermitian(A, uplo)`, or the real part of a number."
hermitian(A::Union{Number,AbstractMatrix}, uplo::Symbol=:U) = A isa Number ? oftype(A, real(A)) : Hermitian(A, uplo)
"The type that `symmetric` gives."
symmetric_type(::Type{T}) where {T} = T <: Number ? T : Symmetric{eltype(T),T}
"The type that `hermitian` gives."
hermitian_type(::Type{T}) where {T} = T <: Number ? T : Hermitian{eltype(T),T}

"The Hermitian matrix `(A + A') / 2`."
hermitianpart(A::AbstractMatrix, uplo::Symbol=:U) = Hermitian((A + A') / 2, uplo)
"Replaces `A` by its Hermitian part."
hermitianpart!(A::AbstractMatrix, uplo::Symbol=:U) = Hermitian(copyto!(A, (A + A') / 2), uplo)

const UpperShape{T} = Union{UpperTriangular{T},UnitUpperTriangular{T}}
const LowerShape{T} = Union{LowerTriangular{T},UnitLowerTriangular{T}}
const UnitShape{T} = Union{UnitUpperTriangular{T},UnitLowerTriangular{T}}
const HermOrSym{T} = Union{Hermitian{T},Symmetric{T}}
const RealHermSym{T<:Real} = HermOrSym{T}
const SelfAdjoint = Union{Hermitian,Symmetric{<:Real},SymTridiagonal{<:Real}}
const Narrow{T} = Union{Diagonal{T},Bidiagonal{T},Tridiagonal{T},SymTridiagonal{T}}
const Banded{T} = Union{Narrow{T},AbstractTriangular{T},UpperHessenberg{T}}
const Wrapped{T} = Union{AbstractTriangular{T},UpperHessenberg{T},HermOrSym{T}}
const Structured{T} = Union{Narrow{T},Wrapped{T}}

# How far below and above the diagonal a matrix of this type may be other than zero.
bands(A::AbstractVecOrMat) = (size(A, 1), size(A, 2))
bands(::Diagonal) = (0, 0)
bands(A::Bidiagonal) = A.uplo == 'U' ? (0, 1) : (1, 0)
bands(::Union{Tridiagonal,SymTridiagonal}) = (1, 1)
bands(A::UpperShape) = (0, size(A, 2))
bands(A::LowerShape) = (size(A, 1), 0)
bands(A::UpperHessenberg) = (1, size(A, 2))

stored_rows(A::AbstractVecOrMat, j::Int) = axes(A, 1)
stored_rows(A::Banded, j::Int) = ((below, above) = bands(A); max(1, j - above):min(size(A, 1), j + below))

size(A::Diagonal) = (length(A.diag), length(A.diag))
size(A::Tridiagonal) = (length(A.d), length(A.d))
size(A::Union{Bidiagonal,SymTridiagonal}) = (length(A.dv), length(A.dv))
size(A::Wrapped) = size(A.data)
parent(A::Diagonal) = A.diag
parent(A::Wrapped) = A.data
Base.dataids(A::Union{Diagonal,Wrapped}) = Base.dataids(parent(A))

# The array and the indices at which an element within the bands is kept.
place(A::Diagonal, i::Int, j::Int) = (A.diag, (i,))
place(A::Union{Bidiagonal,SymTridiagonal}, i::Int, j::Int) = (i == j ? A.dv : A.ev, (min(i, j),))
place(A::Tridiagonal, i::Int, j::Int) = (i == j ? A.d : i < j ? A.du : A.dl, (min(i, j),))
place(A::Wrapped, i::Int, j::Int) = (A.data, (i, j))

@inline function getindex(A::Banded{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    A isa UnitShape && i == j && return oneunit(T)
    i in stored_rows(A, j) || return isconcretetype(T) && T <: Number ? zero(T) : structural_zero(A, i, j)
    store, at = place(A, i, j)
    return @inbounds store[at...]
end

function structural_zero(A::Banded{T}, i::Int, j::Int) where {T}
    T <: AbstractMatrix && return zeros(eltype(T), size(A[i, i], 1), size(A[j, j], 2))
    return T <: Number ? zero(T) : zero(A[i, i])
end

function setindex!(A::Banded, x, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    if (A isa UnitShape && i == j) || !(i in stored_rows(A, j))
        x == A[i, j] || throw_fixed_element(A, x, i, j)
    else
        A isa SymTridiagonal && i != j && throw(ArgumentError("cannot set off-diagonal entry ($i, $j)"))
        store, at = place(A, i, j)
        store[at...] = x
    end
    return A
end

@noinline function throw_fixed_element(A::Banded, x, i::Int, j::Int)
    A isa Diagonal && throw(ArgumentError("cannot set off-diagonal entry ($i, $j) to a nonzero value ($x)"))
    throw(ArgumentError("cannot set entry ($i, $j) of a $(nameof(typeof(A))) matrix to $x, since it is always $(A[i, j])"))
end

@propagate_inbounds function getindex(A::HermOrSym{T}, i::Int, j::Int) where {T}
    i == j && return A isa Hermitian && T <: Number ? convert(T, real(A.data[i, i])) : A.data[i, i]
    (i < j) == (A.uplo == 'U') && return A.data[i, j]
    return A isa Hermitian ? adjoint(A.data[j, i]) : transpose(A.data[j, i])
end

function setindex!(A::HermOrSym, x, i::Int, j::Int)
    kind = A isa Hermitian ? "Hermitian" : "symmetric"
    i == j || throw(ArgumentError("Cannot set a non-diagonal index in a $kind matrix"))
    A isa Symmetric || isreal(x) ||
        throw(ArgumentError("Cannot set a diagonal entry in a Hermitian matrix to a nonreal value"))
    A.data[i, i] = x
    return A
end

Base.replace_in_print_matrix(A::Banded, i::Integer, j::Integer, text::AbstractString) =
    i in stored_rows(A, Int(j)) ? text : Base.replace_with_centered_mark(text)

function show(io::IO, A::Narrow)
    parts = A isa Bidiagonal ? (A.dv, A.ev, Symbol(A.uplo)) : ntuple(i -> getfield(A, i), nfields(A))
    print(io, nameof(typeof(A)), '(')
    join(io, map(part -> sprint(show, part; context=IOContext(io, :typeinfo => Any)), parts), ", ")
    print(io, ')')
end
