# The algebra of sets. On other collections it gives a vector, in order of first appearance.

export union, union!, ∪, intersect, intersect!, ∩, setdiff, setdiff!, symdiff, symdiff!, issubset, ⊆, ⊇, ⊈, ⊉, ⊊, ⊋,
    issetequal, isdisjoint, in!

eltype(::Type{<:AbstractSet{T}}) where {T} = T
isempty(s::AbstractSet) = length(s) == 0
empty(::AbstractSet{T}, ::Type{U}=T) where {T,U} = Set{U}()
copymutable(s::AbstractSet) = union!(empty(s), s)
copy!(to::AbstractSet, from::AbstractSet) = to === from ? to : union!(empty!(to), from)
sizehint!(s::AbstractSet, n::Integer; keywords...) = s
hash(s::AbstractSet, h::UInt) = unordered_hash(s, ~h)
filter(keep, s::AbstractSet) = union!(empty(s), Iterators.filter(keep, s))
filter!(keep, s::AbstractSet) = setdiff!(s, collect(Iterators.filter(!keep, s)))
convert(::Type{S}, s::S) where {S<:AbstractSet} = s
convert(::Type{S}, s::AbstractSet) where {S<:AbstractSet} = S(s)

"Whether `x` was in the set; it is afterwards."
in!(x, s::AbstractSet) = x in s || (push!(s, x); false)

# A collection of the same elements in which `in` is quick.
searchable(collection) = Set(collection)
searchable(collection::Union{AbstractSet,AbstractDict,AbstractRange}) = collection

common_eltype(collections...) = promote_type(map(eltype, collections)...)

# A fresh collection of the elements of `a`, with room for those of the others.
workspace(a, others...) = collect(common_eltype(a, others...), a)
function workspace(s::AbstractSet, others...)
    T = common_eltype(s, others...)
    return T === eltype(s) ? copymutable(s) : union!(empty(s, T), s)
end

"Adds the elements of other collections to a set or vector."
function union!(s::AbstractSet, elements)
    for x in elements
        push!(s, x)
    end
    return s
end

union!(v::AbstractVector, elements) = v === elements ? unique!(v) : unique!(append!(v, elements))

"Keeps in a set or vector only the elements that are in all the other collections."
intersect!(s::AbstractSet, elements) = filter!(in(searchable(elements)), s)
intersect!(v::AbstractVector, elements) = unique!(filter!(in(searchable(elements)), v))

"Removes from a set or vector the elements of other collections."
function setdiff!(s::AbstractSet, elements)
    for x in elements
        delete!(s, x)
    end
    return s
end

setdiff!(v::AbstractVector, elements) = unique!(filter!(∉(searchable(elements)), v))

"Leaves in a set or vector the elements that are in an odd number of the collections, itself included."
function symdiff!(s::AbstractSet, elements)
    for x in Set(elements)
        x in s ? delete!(s, x) : push!(s, x)
    end
    return s
end

symdiff!(v::AbstractVector, elements) = symdiff!(v, elements, ())
function symdiff!(v::AbstractVector, a, b, more...)
    odd = symdiff!(Set(v), a, b, more...)
    return filter!(in(odd), union!(v, a, b, more...))
end

"The elements that are in any of the collections."
function union end

"The elements that are in all of the collections."
function intersect end

"The elements of the first collection that are in none of the others."
function setdiff end

"The elements that are in an odd number of the collections."
function symdiff end

for (name, name!) in ((:union, :union!), (:intersect, :intersect!), (:setdiff, :setdiff!), (:symdiff, :symdiff!))
    @eval begin
        $name!(s::AbstractSet) = s
        $name!(v::AbstractVector) = unique!(v)
        $name!(target, a, b, more...) = fold_arguments($name!, target, a, b, more...)
        $name(a, others...) = combine_collections($name!, typed_elements(a), map(typed_elements, others)...)
    end
end

function combine_collections(combine!, a, others...)
    result = workspace(a, others...)
    return combine!(result isa AbstractArray ? vec(result) : result, others...)
end

setdiff(s::AbstractSet, others...) = setdiff!(copymutable(s), others...)

function intersect(a::Set{T}, b::Set{T}) where {T}
    return length(a) <= length(b) ? filter(in(b), a) : filter(in(a), b)
end

"The operator for `union`."
const ∪ = union
"The operator for `intersect`."
const ∩ = intersect

"Whether every element of `a` is in `b`."
issubset(a, b) = all(in(haslength(b) && length(b) > 64 ? searchable(b) : b), a)
"The operator for `issubset`."
const ⊆ = issubset

"Whether every element of `b` is in `a`."
⊇(a, b) = issubset(b, a)

"The negation of `⊆`."
⊈(a, b) = !issubset(a, b)

"The negation of `⊇`."
⊉(a, b) = !issubset(b, a)

"Whether `a ⊆ b`, and `b` has an element that `a` lacks."
⊊(a, b) = issubset(a, b) && !issubset(b, a)

"Whether `b ⊊ a`."
⊋(a, b) = b ⊊ a

"Whether two collections have the same elements, in any order and number."
issetequal(a, b) = Set(a) == Set(b)

"Whether two collections have no element in common."
isdisjoint(a, b) = !any(in(searchable(b)), a)

for relation in (:issubset, :⊇, :⊈, :⊉, :⊊, :⊋, :issetequal, :isdisjoint)
    @eval $relation(b) = Fix2($relation, b)
end

(==)(a::AbstractSet, b::AbstractSet) = length(a) == length(b) && all(in(b), a)
(<=)(a::AbstractSet, b::AbstractSet) = a ⊆ b
(<)(a::AbstractSet, b::AbstractSet) = a ⊊ b
