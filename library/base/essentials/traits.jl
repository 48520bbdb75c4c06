# What an iterator promises about its size and elements, and the lazy map that generator syntax builds.

"What a type of iterator knows of its size: `HasLength()`, `HasShape{N}()`, `IsInfinite()` or `SizeUnknown()`."
abstract type IteratorSize end
struct SizeUnknown <: IteratorSize end
struct HasLength <: IteratorSize end
struct HasShape{N} <: IteratorSize end
struct IsInfinite <: IteratorSize end

IteratorSize(x) = IteratorSize(typeof(x))
IteratorSize(::Type) = HasLength()
IteratorSize(::Type{Any}) = SizeUnknown()
IteratorSize(::Type{<:AbstractArray{<:Any,N}}) where {N} = HasShape{N}()
IteratorSize(::Type{<:Number}) = HasShape{0}()

haslength(iterator) = IteratorSize(iterator) isa Union{HasLength,HasShape}

"Whether a type of iterator knows its `eltype`: `HasEltype()` or `EltypeUnknown()`."
abstract type IteratorEltype end
struct EltypeUnknown <: IteratorEltype end
struct HasEltype <: IteratorEltype end

IteratorEltype(x) = IteratorEltype(typeof(x))
IteratorEltype(::Type) = HasEltype()
IteratorEltype(::Type{Any}) = EltypeUnknown()

eltype(x) = eltype(typeof(x))
eltype(::Type) = Any

# `Union{}` is a subtype of every collection, so it would fit each of their methods.
eltype(::Type{Union{}}) = throw_argument_error("Union{} does not have elements")
IteratorSize(::Type{Union{}}) = eltype(Union{})
IteratorEltype(::Type{Union{}}) = eltype(Union{})

# An iterator that `iterate` would consume says here whether it is at its end; others give `missing`.
isdone(iterator, state...) = missing

function isempty(iterator)
    done = isdone(iterator)
    return done === missing ? iterate(iterator) === nothing : done
end

values(collection) = collection

"The values of `f` on the elements of `iter`, computed as they are asked for."
struct Generator{I,F}
    f::F
    iter::I
end

Generator(::Type{T}, iter::I) where {T,I} = Generator{I,Type{T}}(T, iter)
Generator(f, a, b, rest...) = Generator(arguments -> f(arguments...), zip(a, b, rest...))

@inline function iterate(g::Generator)
    next = iterate(getfield(g, :iter))
    next === nothing && return nothing
    return (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end

@inline function iterate(g::Generator, state)
    next = iterate(getfield(g, :iter), state)
    next === nothing && return nothing
    return (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end

IteratorSize(::Type{<:Generator{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Generator}) = EltypeUnknown()
for question in (:length, :isempty, :size, :axes, :ndims, :keys)
    @eval $question(g::Generator) = $question(getfield(g, :iter))
end
last(g::Generator) = g.f(last(g.iter))
isdone(g::Generator, state...) = isdone(g.iter, state...)
