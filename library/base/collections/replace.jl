# Replacing elements of collections. Strings have their own methods.

export replace, replace!

substitute(x) = x
substitute(x, rule::Pair, rules::Pair...) = isequal(rule.first, x) ? rule.second : substitute(x, rules...)

# `change`, until it has changed `count` elements.
limited(change, ::Nothing) = change
function limited(change, count::Integer)
    count < 0 && throw(DomainError(count, "`count` must not be negative"))
    left = Ref(count)
    return function (x)
        left[] == 0 && return x
        y = change(x)
        y === x || (left[] -= 1)
        return y
    end
end

change_each!(change, A::AbstractArray) = map!(change, A, A)
function change_each!(change, collection::Union{AbstractSet,AbstractDict})
    changes = filter!(step -> step[1] !== step[2], Any[(x, change(x)) for x in collection])
    for (old, new) in changes
        collection isa AbstractSet ? delete!(collection, old) : isequal(old.first, new.first) || delete!(collection, old.first)
    end
    for (_, new) in changes
        push!(collection, new)
    end
    return collection
end

"Replaces elements in place, by `old => new` rules or by a function; at most `count` of them."
replace!(change::Callable, collection; count=nothing) = change_each!(limited(change, count), collection)
replace!(collection, rules::Pair...; count=nothing) = replace!(x -> substitute(x, rules...), collection; count)

"A copy with elements replaced, by `old => new` rules or by a function; at most `count` of them."
replace(change::Callable, collection; count=nothing) = changed_copy(limited(change, count), collection)
changed_copy(change, t::Tuple) = map(change, t)
changed_copy(change, A::AbstractArray) = changed_copy(change, A, eltype(A))
changed_copy(change, collection) = change_each!(change, copy(collection))

replace(t::Tuple, rules::Pair...; count=nothing) = replace(x -> substitute(x, rules...), t; count)
function replace(collection::Union{AbstractArray,AbstractSet,AbstractDict}, rules::Pair...; count=nothing)
    T = promote_type(eltype(collection), map(rule -> typeof(rule.second), rules)...)
    # A type of one value is gone once that value is replaced throughout.
    if count === nothing
        T = foldl(without_singleton, rules; init=T)
        T = promote_type(T, map(rule -> typeof(rule.second), rules)...)
    end
    return changed_copy(limited(x -> substitute(x, rules...), count), collection, T)
end

without_singleton(T::Type, rule::Pair) = issingletontype(typeof(rule.first)) ? typesplit(T, typeof(rule.first)) : T

changed_copy(change, A::AbstractArray, ::Type{T}) where {T} = map!(change, similar(A, T), A)
changed_copy(change, s::AbstractSet, ::Type{T}) where {T} = union!(empty(s, T), Generator(change, s))
changed_copy(change, d::AbstractDict, ::Type{T}) where {T} = change_each!(change, T === eltype(d) ? copy(d) : merge!(table_for(Dict(), T), d))
