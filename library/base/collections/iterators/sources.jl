# Iterators without end, and lazy forms of `map` and `accumulate`.

struct Count{T,S}
    start::T
    step::S
end

"Counts without end from `start`, by `step`."
countfrom(start, step) = Count{typeof(start + step),typeof(step)}(start, step)
countfrom(start::Number, step::Number) = Count(promote(start, step)...)
countfrom(start=1) = Count(start, oneunit(start))

iterate(c::Count, value=c.start) = (value, value + c.step)
eltype(::Type{<:Count{T}}) where {T} = T
IteratorSize(::Type{<:Count}) = IsInfinite()

struct Repeated{T}
    x::T
end

"Gives `x` without end, or `n` times."
repeated(x) = Repeated(x)
repeated(x, n::Integer) = take(Repeated(x), n)

iterate(r::Repeated, state=nothing) = (r.x, nothing)
last(r::Repeated) = r.x
eltype(::Type{Repeated{T}}) where {T} = T
IteratorSize(::Type{<:Repeated}) = IsInfinite()

struct Cycle{I}
    xs::I
end

"Goes through an iterator again and again: without end, or `n` times."
cycle(iterator) = Cycle(iterator)
cycle(iterator, n::Integer) = flatten(repeated(iterator, n))

iterate(c::Cycle) = iterate(c.xs)
function iterate(c::Cycle, state)
    next = iterate(c.xs, state)
    return next === nothing ? iterate(c.xs) : next
end
isdone(c::Cycle) = isdone(c.xs)
isdone(::Cycle, state) = false
IteratorSize(::Type{<:Cycle}) = IsInfinite()

"The lazy form of `map`."
map(f, iterator, more...) = Generator(f, iterator, more...)

struct Accumulate{F,I,T}
    f::F
    itr::I
    init::T
end

"The lazy form of `accumulate`."
accumulate(f, iterator; init=NoInit()) = Accumulate(f, iterator, init)

@inline function iterate(a::Accumulate)
    next = iterate(a.itr)
    next === nothing && return nothing
    total = Base.fold_step(a.f, a.init, next[1])
    return total, (total, next[2])
end

@inline function iterate(a::Accumulate, state)
    next = iterate(a.itr, state[2])
    next === nothing && return nothing
    total = a.f(state[1], next[1])
    return total, (total, next[2])
end

length(a::Accumulate) = length(a.itr)
size(a::Accumulate) = size(a.itr)
IteratorSize(::Type{<:Accumulate{<:Any,I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Accumulate}) = EltypeUnknown()
