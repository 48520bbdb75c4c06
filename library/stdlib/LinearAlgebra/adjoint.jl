# Lazy transposes, with and without conjugation.

export Adjoint, Transpose, adjoint!, transpose!

"What `A'` gives: a view of the conjugate transpose."
struct Adjoint{T,S} <: AbstractMatrix{T}
    parent::S
end

"What `transpose(A)` gives: a view with rows and columns exchanged."
struct Transpose{T,S} <: AbstractMatrix{T}
    parent::S
end

flipped_eltype(flip, ::Type{T}) where {T} = T <: Number ? T : promote_op(flip, T)

Adjoint(A) = Adjoint{flipped_eltype(adjoint, eltype(A)),typeof(A)}(A)
Transpose(A) = Transpose{flipped_eltype(transpose, eltype(A)),typeof(A)}(A)

const AdjOrTrans{T,S} = Union{Adjoint{T,S},Transpose{T,S}}
const RowVector{T} = AdjOrTrans{T,<:AbstractVector}

# Rows whose elements are those of their parent, unchanged.
const PlainRow = Union{Transpose{<:Number,<:AbstractVector},Adjoint{<:Real,<:AbstractVector}}

# The operation that made a wrapper, which also undoes it.
flip_of(::Adjoint) = adjoint
flip_of(::Transpose) = transpose

adjoint(A::AbstractVecOrMat) = Adjoint(A)
transpose(A::AbstractVecOrMat) = Transpose(A)
adjoint(A::Adjoint) = A.parent
transpose(A::Transpose) = A.parent
adjoint(A::Transpose{<:Real}) = A.parent
transpose(A::Adjoint{<:Real}) = A.parent

parent(A::AdjOrTrans) = A.parent
length(A::AdjOrTrans) = length(A.parent)
size(A::AdjOrTrans) = (size(A.parent, 2), size(A.parent, 1))
axes(A::AdjOrTrans) = (axes(A.parent, 2), axes(A.parent, 1))
strides(A::Union{Adjoint{<:Real},Transpose}) = (stride(A.parent, 2), stride(A.parent, 1))
IndexStyle(::Type{<:RowVector}) = IndexLinear()
Base.dataids(A::AdjOrTrans) = Base.dataids(A.parent)
Base.unaliascopy(A::AdjOrTrans) = typeof(A)(Base.unaliascopy(A.parent))
Base.elsize(::Type{<:AdjOrTrans{T,S}}) where {T,S} = Base.elsize(S)
Base.unsafe_convert(::Type{Ptr{T}}, A::Union{Adjoint{<:Real},Transpose}) where {T} =
    Base.unsafe_convert(Ptr{T}, A.parent)

@propagate_inbounds getindex(v::RowVector, i::Int) = flip_of(v)(v.parent[i-1+firstindex(v.parent)])
@propagate_inbounds setindex!(v::RowVector, x, i::Int) = (v.parent[i-1+firstindex(v.parent)] = flip_of(v)(x); v)
@propagate_inbounds getindex(A::AdjOrTrans, i::Int, j::Int) = flip_of(A)(A.parent[j, i])
@propagate_inbounds setindex!(A::AdjOrTrans, x, i::Int, j::Int) = (A.parent[j, i] = flip_of(A)(x); A)
getindex(v::RowVector, ::Colon, columns::Union{Colon,AbstractVector{<:Integer}}) = flip_of(v)(v.parent[columns])

similar(v::RowVector, ::Type{T}) where {T} = flip_of(v)(similar(v.parent, flipped_eltype(flip_of(v), T)))
similar(A::AdjOrTrans, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
copy(v::RowVector) = flip_of(v)(copy(v.parent))
convert(::Type{Adjoint{T,S}}, A::Adjoint) where {T,S} = Adjoint{T,S}(convert(S, A.parent))
convert(::Type{Transpose{T,S}}, A::Transpose) where {T,S} = Transpose{T,S}(convert(S, A.parent))
vec(v::PlainRow) = v.parent
conj(A::Adjoint) = transpose(A.parent)
conj(A::Transpose) = adjoint(A.parent)

# A row stays a row under these.
map(f, v::RowVector) = (flip = flip_of(v); flip(map(x -> flip(f(flip(x))), v.parent)))
-(A::AdjOrTrans) = flip_of(A)(-A.parent)
*(x::Number, v::RowVector) = map(y -> x * y, v)
*(v::RowVector, x::Number) = map(y -> y * x, v)
/(v::RowVector, x::Number) = map(y -> y / x, v)
for op in (:+, :-), Wrapper in (:Adjoint, :Transpose)
    @eval $op(u::$Wrapper{<:Any,<:AbstractVector}, v::$Wrapper{<:Any,<:AbstractVector}) =
        flip_of(u)($op(u.parent, v.parent))
end

const NumberRow = Adjoint{<:Number,<:AbstractVector}

hcat(v::NumberRow, rest::Union{Number,NumberRow}...) = vcat(v', map(adjoint, rest)...)'
hcat(x::Number, v::NumberRow, rest::Union{Number,NumberRow}...) = vcat(x', v', map(adjoint, rest)...)'

show(io::IO, v::PlainRow) = (print(io, flip_of(v), '('); show(io, v.parent); print(io, ')'))

function Base.showarg(io::IO, A::AdjOrTrans, toplevel)
    print(io, flip_of(A), '(')
    Base.showarg(io, A.parent, false)
    print(io, ')')
    toplevel && print(io, " with eltype ", eltype(A))
    return nothing
end

"Stores the conjugate transpose of `A` in `dest`."
adjoint!(dest::AbstractVecOrMat, A::AbstractVecOrMat) = copy_flipped!(dest, adjoint(A))

"Stores the transpose of `A` in `dest`."
transpose!(dest::AbstractVecOrMat, A::AbstractVecOrMat) = copy_flipped!(dest, transpose(A))

function copy_flipped!(dest::AbstractVecOrMat, A::AbstractVecOrMat)
    (size(dest, 1), size(dest, 2)) == (size(A, 1), size(A, 2)) ||
        throw(DimensionMismatch("the destination has the wrong size"))
    return copyto!(dest, A)
end

# Text has no transpose of its own, but slices of the parent never ask for one.
Base.eachcol(A::Transpose{<:Union{AbstractChar,AbstractString,Symbol},<:AbstractMatrix}) = eachrow(parent(A))
Base.eachrow(A::Transpose{<:Union{AbstractChar,AbstractString,Symbol},<:AbstractMatrix}) = eachcol(parent(A))
