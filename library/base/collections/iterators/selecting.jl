# Iterators that give some of the elements of another.

# The first step, from `next` on, whose element passes the test.
@inline function seek_passing(test, iterator, next)
    while next !== nothing
        test(next[1]) && return next
        next = iterate(iterator, next[2])
    end
    return nothing
end

struct Filter{F,I}
    flt::F
    itr::I
end

"The lazy form of `filter`."
filter(test, iterator) = Filter(test, iterator)

@inline iterate(f::Filter) = seek_passing(f.flt, f.itr, iterate(f.itr))
@inline iterate(f::Filter, state) = seek_passing(f.flt, f.itr, iterate(f.itr, state))
last(f::Filter) = first(reverse(f))
IteratorSize(::Type{<:Filter}) = SizeUnknown()

function checked_count(what::String, n::Integer)
    n < 0 && throw_argument_error(what, " length must be non-negative")
    return Int(n)
end

struct Take{I}
    xs::I
    n::Int
end

"At most the first `n` elements."
take(iterator, n::Integer) = Take(iterator, checked_count("Take", n))
take(t::Take, n::Integer) = take(t.xs, min(n, t.n))

@inline function iterate(t::Take, state=(t.n,))
    state[1] <= 0 && return nothing
    next = iterate(t.xs, tail(state)...)
    return next === nothing ? nothing : (next[1], (state[1] - 1, next[2]))
end

IteratorSize(::Type{Take{I}}) where {I} = IteratorSize(I) isa SizeUnknown ? SizeUnknown() : HasLength()
length(t::Take) = IteratorSize(t.xs) isa IsInfinite ? t.n : min(t.n, length(t.xs))
last(t::Take{<:Repeated}) = first(t)
isdone(t::Take) = t.n <= 0 || isdone(t.xs)
isdone(t::Take, state) = state[1] <= 0 || isdone(t.xs, state[2])

struct Drop{I}
    xs::I
    n::Int
end

"All but the first `n` elements."
drop(iterator, n::Integer) = Drop(iterator, checked_count("Drop", n))
drop(d::Drop, n::Integer) = Drop(d.xs, d.n + checked_count("Drop", n))
drop(t::Take, n::Integer) = Take(drop(t.xs, n), max(t.n - Int(n), 0))

function iterate(d::Drop)
    next = iterate(d.xs)
    for _ in 1:d.n
        next === nothing && break
        next = iterate(d.xs, next[2])
    end
    return next
end

@inline iterate(d::Drop, state) = iterate(d.xs, state)
IteratorSize(::Type{Drop{I}}) where {I} = shapeless(IteratorSize(I))
length(d::Drop) = length(d.xs) > d.n ? length(d.xs) - d.n : zero(length(d.xs))
isdone(d::Drop, state) = isdone(d.xs, state)

struct TakeWhile{I,P<:Function}
    pred::P
    xs::I
end

"The elements before the first that fails the test."
takewhile(test, iterator) = TakeWhile(test, iterator)

@inline function iterate(t::TakeWhile, state...)
    next = iterate(t.xs, state...)
    return next !== nothing && t.pred(next[1]) ? next : nothing
end

struct DropWhile{I,P<:Function}
    pred::P
    xs::I
end

"The elements from the first that fails the test."
dropwhile(test, iterator) = DropWhile(test, iterator)

iterate(d::DropWhile) = seek_passing(!d.pred, d.xs, iterate(d.xs))
@inline iterate(d::DropWhile, state) = iterate(d.xs, state)
IteratorSize(::Type{<:Union{TakeWhile,DropWhile}}) = SizeUnknown()

struct Rest{I,S}
    itr::I
    st::S
end

"The elements that follow an iteration state."
rest(iterator) = iterator
rest(iterator, state) = Rest(iterator, state)
rest(r::Rest, state) = Rest(r.itr, state)

@inline iterate(r::Rest, state=r.st) = iterate(r.itr, state)
isdone(r::Rest, state=r.st) = isdone(r.itr, state)
IteratorSize(::Type{<:Rest{I}}) where {I} = IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()

"The first element and an iterator over the others, or `nothing` if there is none."
function peel(iterator)
    next = iterate(iterator)
    return next === nothing ? nothing : (next[1], rest(iterator, next[2]))
end
