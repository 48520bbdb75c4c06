# Iterators whose elements are tuples drawn from several others.

struct Enumerate{I}
    itr::I
end

"Gives `(i, x)` for each element `x`, counting from 1."
enumerate(iterator) = Enumerate(iterator)

@inline function iterate(e::Enumerate)
    next = iterate(e.itr)
    return next === nothing ? nothing : ((1, next[1]), (2, next[2]))
end

@inline function iterate(e::Enumerate, state)
    next = iterate(e.itr, state[2])
    return next === nothing ? nothing : ((state[1], next[1]), (state[1] + 1, next[2]))
end

length(e::Enumerate) = length(e.itr)
size(e::Enumerate) = size(e.itr)
last(e::Enumerate) = (length(e.itr), last(e.itr))
isdone(e::Enumerate) = isdone(e.itr)
isdone(e::Enumerate, state) = isdone(e.itr, state[2])
eltype(::Type{Enumerate{I}}) where {I} = tuple_of(Int, eltype(I))
IteratorSize(::Type{Enumerate{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{Enumerate{I}}) where {I} = IteratorEltype(I)
show(io::IO, e::Enumerate) = (print(io, "enumerate("); show(io, e.itr); print(io, ')'))

tuple_of(types...) = any(T -> T === Union{}, types) ? Union{} : Tuple{types...}

# `f` of each member of a tuple type, unrolled so that inference sees each as a constant.
@generated map_members(f, ::Type{T}) where {T<:Tuple} =
    Base.unrolled(i -> :(f($(fieldtype(T, i)))), :tuple, fieldcount(T))

Base.@assume_effects :foldable combined_eltype(Members::Type) = tuple_of(map_members(eltype, Members)...)
combined_eltype_trait(::Type{Members}) where {Members} =
    map_members(IteratorEltype, Members) isa Tuple{Vararg{HasEltype}} ? HasEltype() : EltypeUnknown()

# Advances each iterator from its state, which is wrapped in a tuple that is empty at the start.
# Gives the elements and the new states, or `nothing` as soon as one ends.
advance_all(::Tuple{}, ::Tuple{}) = ((), ())
@inline function advance_all(iterators::Tuple, states::Tuple)
    next = iterate(iterators[1], states[1]...)
    next === nothing && return nothing
    others = advance_all(tail(iterators), tail(states))
    others === nothing && return nothing
    return (next[1], others[1]...), ((next[2],), others[2]...)
end

unstarted(iterators::Tuple) = Base.map(_ -> (), iterators)

struct Zip{Is<:Tuple}
    is::Is
end

"Gives tuples of corresponding elements, until the shortest iterator ends."
zip(iterators...) = Zip(iterators)

@inline iterate(z::Zip, states=unstarted(z.is)) =
    is_any_consumed(z.is, states) ? advance_sparingly(z.is, states) : advance_all(z.is, states)

is_any_consumed(::Tuple{}, ::Tuple{}) = false
@inline is_any_consumed(iterators::Tuple, states::Tuple) =
    isdone(iterators[1], states[1]...) isa Bool || is_any_consumed(tail(iterators), tail(states))

# An iterator that is consumed as it goes advances only once all the others have, so that it loses no element.
function advance_sparingly(iterators::Tuple, states::Tuple)
    done = Base.map((it, state) -> isdone(it, state...), iterators, states)
    any(done) === true && return nothing
    early = Base.map((it, state, done) -> done isa Bool ? missing : iterate(it, state...), iterators, states, done)
    any(isnothing, early) && return nothing
    steps = Base.map((it, state, step) -> step isa Missing ? iterate(it, state...) : step, iterators, states, early)
    return any(isnothing, steps) ? nothing : (Base.map(first, steps), Base.map(tail, steps))
end

# The commonest case, without the recursion.
@inline function iterate(z::Zip{<:Tuple{Any,Any}}, states=((), ()))
    a, b = z.is
    isdone(a, states[1]...) isa Bool && return advance_sparingly(z.is, states)
    left = iterate(a, states[1]...)
    left === nothing && return nothing
    right = iterate(b, states[2]...)
    right === nothing && return nothing
    return (left[1], right[1]), ((left[2],), (right[2],))
end

isdone(z::Zip, states=unstarted(z.is)) = any(Base.map((it, state) -> isdone(it, state...), z.is, states))

zipped_size(a::IteratorSize, b::IteratorSize) =
    a === b ? a : a isa SizeUnknown || b isa SizeUnknown ? SizeUnknown() : HasLength()

IteratorSize(::Type{Zip{Is}}) where {Is} = Base.fold_arguments(zipped_size, map_members(IteratorSize, Is)...)
IteratorSize(::Type{Zip{Tuple{}}}) = IsInfinite()
IteratorEltype(::Type{Zip{Is}}) where {Is} = combined_eltype_trait(Is)
eltype(::Type{Zip{Is}}) where {Is} = combined_eltype(Is)

function length(z::Zip)
    IteratorSize(z) isa IsInfinite && throw_argument_error("iterator is of undefined length")
    return min(Base.map(it -> IteratorSize(it) isa IsInfinite ? typemax(Int) : length(it), z.is)...)
end

function size(z::Zip)
    sizes = Base.map(size, z.is)
    sizes[1] isa Tuple{Any} && return (length(z),)
    return Base.fold_arguments(Base.promote_shape, sizes...)
end

axes(z::Zip) = Base.map(Base.OneTo, size(z))
last(z::Zip) = Base.map(it -> first(drop(it, length(z) - 1)), z.is)

function show(io::IO, z::Zip)
    print(io, "zip(")
    for (i, iterator) in enumerate(z.is)
        i > 1 && print(io, ", ")
        show(io, iterator)
    end
    print(io, ')')
end

struct ProductIterator{Is<:Tuple}
    iterators::Is
end

"Gives every combination of one element from each iterator, the first changing fastest."
product(iterators...) = ProductIterator(iterators)

@inline function iterate(p::ProductIterator)
    start = advance_all(p.iterators, unstarted(p.iterators))
    return start === nothing ? nothing : (start[1], start)
end

@inline function iterate(p::ProductIterator, position)
    next = next_combination(p.iterators, position[1], position[2])
    return next === nothing ? nothing : (next[1], next)
end

# Steps the first iterator; when that ends, starts it again and carries into the others.
next_combination(::Tuple{}, ::Tuple{}, ::Tuple{}) = nothing
@inline function next_combination(iterators::Tuple, elements::Tuple, states::Tuple)
    next = iterate(iterators[1], states[1][1])
    next === nothing || return (next[1], tail(elements)...), ((next[2],), tail(states)...)
    others = next_combination(tail(iterators), tail(elements), tail(states))
    others === nothing && return nothing
    again = iterate(iterators[1])
    again === nothing && return nothing
    return (again[1], others[1]...), ((again[2],), others[2]...)
end

rank(::HasLength) = 1
rank(::HasShape{N}) where {N} = N
crossed_size(a::KnownSize, b::KnownSize) = HasShape{rank(a) + rank(b)}()
crossed_size(a::IteratorSize, b::IteratorSize) = a isa IsInfinite || b isa IsInfinite ? IsInfinite() : SizeUnknown()

IteratorSize(::Type{ProductIterator{Is}}) where {Is} =
    Base.fold_arguments(crossed_size, HasShape{0}(), map_members(IteratorSize, Is)...)
IteratorEltype(::Type{ProductIterator{Is}}) where {Is} = combined_eltype_trait(Is)
eltype(::Type{ProductIterator{Is}}) where {Is} = combined_eltype(Is)

dimensions(iterator, ::HasLength) = (length(iterator),)
dimensions(iterator, ::HasShape) = size(iterator)
dimensions(iterator, ::IteratorSize) = throw_argument_error("Cannot compute size for object of type ", typeof(iterator))
all_dimensions() = ()
all_dimensions(iterator, others...) = (dimensions(iterator, IteratorSize(iterator))..., all_dimensions(others...)...)

size(p::ProductIterator) = all_dimensions(p.iterators...)
axes(p::ProductIterator) = Base.map(Base.OneTo, size(p))
ndims(p::ProductIterator) = length(size(p))
length(p::ProductIterator) = Base.fold_arguments(Base.checked_mul, 1, size(p)...)
last(p::ProductIterator) = Base.map(last, p.iterators)
