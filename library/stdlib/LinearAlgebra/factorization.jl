# What all factorizations share.

export Factorization, issuccess, NoPivot, RowMaximum, RowNonZero, ColumnNorm

"A matrix held as a product of simpler ones, which are its properties and its elements when destructured."
abstract type Factorization{T} end

abstract type PivotingStrategy end
"Factorize with no exchange of rows or columns."
struct NoPivot <: PivotingStrategy end
"Pivot on the element of greatest magnitude in each column."
struct RowMaximum <: PivotingStrategy end
"Pivot on the first element of each column that is not zero."
struct RowNonZero <: PivotingStrategy end
"Pivot on the column of greatest norm."
struct ColumnNorm <: PivotingStrategy end

"Whether a factorization made with `check=false` succeeded."
issuccess(F::Factorization; allowsingular::Bool=false) =
    !hasfield(typeof(F), :info) || F.info == 0 || (allowsingular && F.info > 0)

eltype(::Type{<:Factorization{T}}) where {T} = T
size(F::Factorization, d::Integer) = d <= 2 ? size(F)[d] : 1
Array(F::Factorization) = Matrix(F)
AbstractArray(F::Factorization) = Matrix(F)
inv(F::Factorization{T}) where {T} = F \ Matrix{T}(I, size(F, 1), size(F, 1))
==(F::T, G::T) where {T<:Factorization} = all(i -> getfield(F, i) == getfield(G, i), 1:nfields(F))

# `parts(F)` names the properties that destructuring gives, and `headings(F)` pairs those that are displayed with their
# titles.
iterate(F::Factorization, i::Int=1) = i <= length(parts(F)) ? (getproperty(F, parts(F)[i]), i + 1) : nothing
propertynames(F::Factorization, private::Bool=false) =
    private ? Tuple(union(parts(F), fieldnames(typeof(F)))) : parts(F)

function show(io::IO, mime::MIME"text/plain", F::Factorization)
    issuccess(F) || return print(io, "Failed factorization of type ", typeof(F))
    summary(io, F)
    for (name, title) in headings(F)
        print(io, '\n', title, ":\n")
        show(io, mime, getproperty(F, name))
    end
end

function \(F::Factorization{T}, B::AbstractVecOrMat) where {T}
    check_rows(F, B)
    return solve!(F, Array{quotient_type(T, eltype(concrete(B)))}(B))
end

function ldiv!(F::Factorization, B::AbstractVecOrMat)
    check_rows(F, B)
    X = solve!(F, B)
    X === B || (B[axes(X)...] = X)
    return B
end

adjoint(F::Factorization) = factorize(Matrix(F)')
transpose(F::Factorization) = factorize(transpose(Matrix(F)))
/(B::AbstractMatrix, F::Factorization) = copy((F' \ B')')
