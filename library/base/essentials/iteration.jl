# Indexing and iteration of the built-in containers, and destructuring.

length(t::Tuple) = nfields(t)
getindex(t::Tuple, i::Int) = getfield(t, i)
isempty(t::Tuple) = t === ()

without_first(x, rest...) = rest

"A tuple without its first element."
tail(t::Tuple) = without_first(t...)
tail(::Tuple{}) = throw(ArgumentError("Cannot call tail on an empty tuple."))

length(v::SimpleVector) = Core.svec_length(v)
getindex(v::SimpleVector, i::Int) = Core.svec_get(v, i)
getindex(v::SimpleVector, indices::AbstractArray) = Core.svec(Any[v[i] for i in indices]...)
iterate(v::SimpleVector, i::Int=1) = i <= length(v) ? (v[i], i + 1) : nothing
isempty(v::SimpleVector) = length(v) === 0
firstindex(v::SimpleVector) = 1
lastindex(v::SimpleVector) = length(v)
keys(v::SimpleVector) = OneTo(length(v))
map(f, v::SimpleVector) = Any[f(x) for x in v]
(==)(a::SimpleVector, b::SimpleVector) = (a...,) == (b...,)

length(a::Array) = Core.array_length(a)
getindex(a::Array, i::Int) = Core.array_get(a, i)
iterate(a::Array) = Core.array_length(a) === 0 ? nothing : (@inbounds(Core.array_get(a, 1)), 2)
iterate(a::Array, i::Int) =
    ult_int(sub_int(i, 1), Core.array_length(a)) ? (@inbounds(Core.array_get(a, i)), add_int(i, 1)) : nothing

# `a, b = x` takes element `i` and the next state from this.
indexed_iterate(t::Tuple, i::Int) = (getfield(t, i), add_int(i, 1))
indexed_iterate(t::Tuple, i::Int, state) = (getfield(t, i), add_int(i, 1))
indexed_iterate(p::Pair, i::Int) = (getfield(p, i), add_int(i, 1))
indexed_iterate(p::Pair, i::Int, state) = (getfield(p, i), add_int(i, 1))
indexed_iterate(a::Array, i::Int) = (Core.array_get(a, i), add_int(i, 1))
indexed_iterate(a::Array, i::Int, state) = (Core.array_get(a, i), add_int(i, 1))

function indexed_iterate(collection, i::Int, state...)
    next = iterate(collection, state...)
    next === nothing && throw_bounds_error(collection, i)
    return next
end

# What `f(x...)` spreads, for an `x` that the runtime cannot read directly.
splatted(p::Pair) = (p.first, p.second)
splatted(x::Number) = (x,)
function splatted(collection)
    elements = Any[]
    for x in collection
        push!(elements, x)
    end
    return elements
end
