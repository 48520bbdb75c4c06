# Operations whose result keeps a structure.

# The same structure over `f` of each array that holds elements.
map_storage(f, A::Diagonal) = Diagonal(f(A.diag))
map_storage(f, A::Bidiagonal) = Bidiagonal(f(A.dv), f(A.ev), A.uplo)
map_storage(f, A::Tridiagonal) = Tridiagonal(f(A.dl), f(A.d), f(A.du))
map_storage(f, A::SymTridiagonal) = SymTridiagonal(f(A.dv), f(A.ev))
map_storage(f, A::Wrapped) = rewrap(A, f(A.data))

# The same matrix with its diagonal stored, so that it can be scaled.
scalable(A::Structured) = A
scalable(A::UnitUpperTriangular) = UpperTriangular(Matrix(A))
scalable(A::UnitLowerTriangular) = LowerTriangular(Matrix(A))

unsymmetric(A::Banded) = A isa SymTridiagonal ? Tridiagonal(A) : A

function scaled(f, A::Structured, x::Number)
    A isa Hermitian && !(x isa Real) && return f(Matrix(A))
    return map_storage(f, scalable(A))
end

copy(A::Structured) = map_storage(copy, A)
similar(A::Structured, ::Type{T}) where {T} = map_storage(data -> similar(data, T), A)
Base.copymutable(A::Structured) = Matrix(A)
map(f, A::Structured) = map(f, Matrix(A))
AbstractArray{T,2}(A::Structured) where {T} = map_storage(AbstractArray{T}, A)
zero(A::Structured) = map_storage(zero, scalable(A))
one(A::Diagonal) = Diagonal(one.(A.diag))
conj(A::Structured) = map_storage(conj, A)
real(A::Structured) = map_storage(real, A)
imag(A::Union{Banded,Symmetric}) = map_storage(imag, scalable(A))
-(A::Structured) = map_storage(-, scalable(A))
*(x::Number, A::Structured) = scaled(data -> x * data, A, x)
*(A::Structured, x::Number) = scaled(data -> data * x, A, x)
/(A::Structured, x::Number) = scaled(data -> data / x, A, x)
\(x::Number, A::Structured) = scaled(data -> x \ data, A, x)

# A broadcast over banded matrices and scalars keeps the bands if it takes zeros to zero.
struct BandedStyle <: Broadcast.AbstractArrayStyle{2} end

Base.BroadcastStyle(::Type{<:Banded{<:Number}}) = BandedStyle()
Base.BroadcastStyle(style::BandedStyle, other::Broadcast.DefaultArrayStyle{N}) where {N} =
    N == 0 ? style : Broadcast.DefaultArrayStyle{max(N, 2)}()

function copy(bc::Broadcast.Broadcasted{BandedStyle})
    flat = Broadcast.flatten(bc)
    matrices = filter(arg -> arg isa AbstractMatrix, flat.args)
    dense = Broadcast.Broadcasted(Broadcast.DefaultMatrixStyle(), bc.f, bc.args, bc.axes)
    uniform = all(arg -> arg isa Banded ? size(arg) == size(bc) : length(arg) == 1, flat.args)
    uniform && length(bc) > 1 && length(unique(bands, matrices)) <= 2 || return copy(dense)
    outside = flat.f(map(arg -> arg isa Banded ? zero(eltype(arg)) : first(arg), flat.args)...)
    outside isa Number && iszero(outside) || return copy(dense)
    shapes = unique(bands, map(unsymmetric, matrices))
    return with_common_structure((i, j) -> bc[i, j], first(shapes), last(shapes))
end

for flip in (:adjoint, :transpose)
    @eval begin
        $flip(A::Diagonal) = eltype(A) <: Real ? A : Diagonal($flip.(A.diag))
        $flip(A::SymTridiagonal) = eltype(A) <: Real ? A : SymTridiagonal($flip.(A.dv), $flip.(A.ev))
        $flip(A::Bidiagonal) = Bidiagonal($flip.(A.dv), $flip.(A.ev), A.uplo == 'U' ? :L : :U)
        $flip(A::Tridiagonal) = Tridiagonal($flip.(A.du), $flip.(A.d), $flip.(A.dl))
        $flip(A::UpperTriangular) = LowerTriangular($flip(A.data))
        $flip(A::LowerTriangular) = UpperTriangular($flip(A.data))
        $flip(A::UnitUpperTriangular) = UnitLowerTriangular($flip(A.data))
        $flip(A::UnitLowerTriangular) = UnitUpperTriangular($flip(A.data))
    end
end
adjoint(A::Union{Hermitian,Symmetric{<:Real}}) = A
transpose(A::Union{Symmetric,Hermitian{<:Real}}) = A

# The matrix with these elements, in the narrowest structure that both `A` and `B` fit.
function with_common_structure(element, A::Structured, B::Structured)
    band(k) = [element(i + max(-k, 0), i + max(k, 0)) for i in 1:size(A, 1)-abs(k)]
    both(Shape) = A isa Shape && B isa Shape
    both(Diagonal) && return Diagonal(band(0))
    both(Union{Diagonal,SymTridiagonal}) && return SymTridiagonal(band(0), band(1))
    below, above = max.(bands(A), bands(B))
    both(Union{Diagonal,Bidiagonal}) && below + above == 1 &&
        return Bidiagonal(band(0), band(above - below), below == 0 ? :U : :L)
    both(Narrow) && return Tridiagonal(band(-1), band(0), band(1))
    dense = [element(i, j) for i in axes(A, 1), j in axes(A, 2)]
    both(Union{Symmetric,Diagonal,SymTridiagonal}) && return Symmetric(dense)
    both(Union{SelfAdjoint,Diagonal{<:Real}}) && return Hermitian(dense)
    return both(Banded) ? (below == 0 ? UpperTriangular(dense) : above == 0 ? LowerTriangular(dense) : dense) : dense
end

for op in (:+, :-)
    @eval $op(A::Structured, B::Structured) =
        (promote_shape(A, B); with_common_structure((i, j) -> $op(A[i, j], B[i, j]), A, B))
end

function *(A::Banded, B::Banded)
    check_product_sizes(A, B)
    A isa Diagonal && B isa Diagonal && return Diagonal(A.diag .* B.diag)
    if (A isa Diagonal || B isa Diagonal) && A isa Narrow && B isa Narrow
        return with_common_structure((i, j) -> A isa Diagonal ? A[i, i] * B[i, j] :
                                     A[i, j] * B[j, j], unsymmetric(A), unsymmetric(B))
    end
    C = matrix_product(A, B)
    (A isa AbstractTriangular || B isa AbstractTriangular) || return C
    below, above = bands(A) .+ bands(B)
    unit = A isa UnitShape && B isa UnitShape
    below == 0 && !(A isa LowerShape || B isa LowerShape) && return unit ? UnitUpperTriangular(C) : UpperTriangular(C)
    above == 0 && !(A isa UpperShape || B isa UpperShape) && return unit ? UnitLowerTriangular(C) : LowerTriangular(C)
    return C
end
