# Sums, products and extremes.

export sum, prod, maximum, minimum, extrema, findmax, findmin, argmax, argmin, count

"The sum of the elements, or of `f` of each. It takes `init`, and `dims` for an array."
function sum end

"The product of the elements, or of `f` of each. It takes `init`, and `dims` for an array."
function prod end

"The greatest element, or the greatest value of `f`. It takes `init`, and `dims` for an array."
function maximum end

"The least element, or the least value of `f`. It takes `init`, and `dims` for an array."
function minimum end

for (name, op) in ((:sum, :add_sum), (:prod, :mul_prod), (:maximum, :max), (:minimum, :min))
    @eval $name(iterator; dims=:, init=NoInit()) = named_reduction(identity, $op, iterator, dims, init)
    @eval $name(f, iterator; dims=:, init=NoInit()) = named_reduction(f, $op, iterator, dims, init)
end

prod(::Tuple{}) = 1
prod(t::Tuple{Int,Vararg{Int}}) = fold_arguments(*, t...)

twice(x) = (x, x)
widen_extremes(a::Tuple, b::Tuple) = (min(a[1], b[1]), max(a[2], b[2]))

"`(minimum, maximum)` in one pass."
extrema(iterator; dims=:, init=NoInit()) = named_reduction(twice, widen_extremes, iterator, dims, init)
extrema(f, iterator; dims=:, init=NoInit()) = named_reduction(twice ∘ f, widen_extremes, iterator, dims, init)

# The first `(f(x), label)` over `label => x` entries that no other beats.
function find_extreme(is_beaten, f, entries)
    next = iterate(entries)
    next === nothing && throw_empty_reduction()
    label, best = next[1][1], f(next[1][2])
    while true
        next = iterate(entries, next[2])
        next === nothing && return (best, label)
        value = f(next[1][2])
        if is_beaten(best, value)
            label, best = next[1][1], value
        end
    end
end

labelled(collection) = pairs(collection)
labelled(v::Vector) = enumerate(v)

"The greatest element, or value of `f`, and the index at which it first occurs."
findmax(collection; dims=:) = findmax(identity, collection; dims)
findmax(f, collection; dims=:) = dims isa Colon ? find_extreme(isless, f, labelled(collection)) : findmax_dims(f, collection, dims)

"The least element, or value of `f`, and the index at which it first occurs."
findmin(collection; dims=:) = findmin(identity, collection; dims)
findmin(f, collection; dims=:) = dims isa Colon ? find_extreme(isgreater, f, labelled(collection)) : findmin_dims(f, collection, dims)

"The index of the greatest element; or, given `f`, the element at which `f` is greatest."
argmax(collection; dims=:) = findmax(collection; dims)[2]
argmax(f, domain) = find_extreme(isless, f, Generator(twice, domain))[2]

"The index of the least element; or, given `f`, the element at which `f` is least."
argmin(collection; dims=:) = findmin(collection; dims)[2]
argmin(f, domain) = find_extreme(isgreater, f, Generator(twice, domain))[2]

"The number of elements that are true, or for which `f` is. It takes `init`, and `dims` for an array."
count(iterator; dims=:, init=0) = count(identity, iterator; dims, init)
count(f, iterator; dims=:, init=0) = named_reduction(x -> f(x)::Bool, +, iterator, dims, init)
