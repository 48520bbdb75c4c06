# Questions that stop at the first element that decides them. A `missing` answer decides nothing.

export any, all, in, ∈, ∉, ∋, ∌

# `decisive` if `f` gives it for some element; else `missing` if `f` gave that; else its negation.
# The verdict so far is a value, not a flag, so that inference sees when it cannot be `missing`.
@inline function search_for(decisive::Bool, f, iterator)
    verdict = !decisive
    for x in iterator
        answer = f(x)
        if answer isa Missing
            verdict = missing
        elseif answer::Bool === decisive
            return decisive
        end
    end
    return verdict
end

search_for(decisive::Bool, f, ::Tuple{}) = !decisive
@inline function search_for(decisive::Bool, f, t::Tuple)
    is_long(t) && return search_for(decisive, f, Iterators.rest(t, 1))
    answer = f(t[1])
    answer isa Missing && return search_for(decisive, f, tail(t)) === decisive ? decisive : missing
    return answer::Bool === decisive ? decisive : search_for(decisive, f, tail(t))
end

"Whether some element is true, or `f` is true of some. It takes `dims` for an array."
any(iterator; dims=:) = any(identity, iterator; dims)
any(f, iterator; dims=:) = dims isa Colon ? search_for(true, f, iterator) : mapreduce_dims(f, |, iterator, dims, false)

"Whether every element is true, or `f` is true of each. It takes `dims` for an array."
all(iterator; dims=:) = all(identity, iterator; dims)
all(f, iterator; dims=:) = dims isa Colon ? search_for(false, f, iterator) : mapreduce_dims(f, &, iterator, dims, true)

"Whether some element equals `x`. With one argument, the function that asks this of its own."
@inline in(x, collection) = search_for(true, element -> element == x, collection)
in(collection) = Fix2(in, collection)

"The operator for `in`."
const ∈ = in

"The negation of `in`."
∉(x, collection) = !in(x, collection)
∉(collection) = Fix2(∉, collection)

"`in` with its arguments exchanged."
∋(collection, x) = in(x, collection)
∋(x) = Fix2(∋, x)

"The negation of `∋`."
∌(collection, x) = !in(x, collection)
∌(x) = Fix2(∌, x)
