# Iterators that remove or add a level of nesting.

struct Flatten{I}
    it::I
end

"The elements of each element, in turn."
flatten(iterator) = Flatten(iterator)

"The elements of each result of `f`, in turn."
flatmap(f, iterators...) = flatten(map(f, iterators...))

# The first inner element from the outer step `outer` on.
@inline function enter_next(f::Flatten, outer)
    while outer !== nothing
        inner = iterate(outer[1])
        inner === nothing || return inner[1], (outer[2], outer[1], inner[2])
        outer = iterate(f.it, outer[2])
    end
    return nothing
end

@inline iterate(f::Flatten) = enter_next(f, iterate(f.it))

@inline function iterate(f::Flatten, state)
    inner = iterate(state[2], state[3])
    inner === nothing || return inner[1], (state[1], state[2], inner[2])
    return enter_next(f, iterate(f.it, state[1]))
end

eltype(::Type{Flatten{I}}) where {I} = eltype(eltype(I))
eltype(::Type{Flatten{I}}) where {I<:Tuple} = Base.fold_arguments(promote_typejoin, Union{}, map_members(eltype, I)...)
eltype(::Type{Flatten{NamedTuple{names,I}}}) where {names,I} = eltype(Flatten{I})
IteratorEltype(::Type{Flatten{I}}) where {I} =
    IteratorEltype(I) isa HasEltype && eltype(I) !== Union{} ? IteratorEltype(eltype(I)) : EltypeUnknown()

# The length that every value of type `T` has, if there is one.
constant_length(T::Type) = T === Union{} ? 0 : T <: Number ? 1 : T <: Tuple ? Base.known_field_count(T) : nothing

IteratorSize(::Type{Flatten{I}}) where {I} =
    IteratorSize(I) isa KnownSize && constant_length(eltype(I)) !== nothing ? HasLength() : SizeUnknown()

function length(f::Flatten)
    each = constant_length(eltype(f.it))
    each === nothing && throw_argument_error("Iterates of the argument to Flatten are not known to have constant length")
    return each * length(f.it)
end

last(f::Flatten) = first(reverse(f))

struct PartitionIterator{I}
    c::I
    n::Int
end

"The elements in groups of `n`, of which the last may be shorter. The groups of an array are views."
function partition(collection, n::Integer)
    n < 1 && throw_argument_error("cannot create partitions of length ", n)
    return PartitionIterator(collection, Int(n))
end

length(p::PartitionIterator) = cld(length(p.c), p.n)
IteratorSize(::Type{PartitionIterator{I}}) where {I} = shapeless(IteratorSize(I))
eltype(::Type{PartitionIterator{I}}) where {I} = Vector{eltype(I)}
eltype(::Type{PartitionIterator{I}}) where {I<:AbstractArray} = AbstractVector{eltype(I)}
eltype(::Type{PartitionIterator{Vector{T}}}) where {T} = SubArray{T,1,Vector{T},Tuple{UnitRange{Int}},true}
IteratorEltype(::Type{PartitionIterator{I}}) where {I} =
    I <: AbstractArray && !(I <: Vector) ? EltypeUnknown() : IteratorEltype(I)

function iterate(p::PartitionIterator{<:AbstractArray}, start::Int=firstindex(p.c))
    start > lastindex(p.c) && return nothing
    stop = start + min(p.n - 1, lastindex(p.c) - start)
    return (p.c isa AbstractRange ? p.c[start:stop] : view(p.c, start:stop)), stop + 1
end

# The state is that of the source in a tuple, or `nothing` once the source has ended.
function iterate(p::PartitionIterator, state=())
    state === nothing && return nothing
    group = Vector{eltype(p.c)}()
    next = iterate(p.c, state...)
    while next !== nothing
        push!(group, next[1])
        length(group) == p.n && return group, (next[2],)
        next = iterate(p.c, next[2])
    end
    return isempty(group) ? nothing : (group, nothing)
end
