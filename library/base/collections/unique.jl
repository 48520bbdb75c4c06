export unique, unique!, allunique, allequal

# A test that is true of an element the first time that its `f` is met.
first_sighting(f, seen::AbstractSet) = x -> !in!(f(x), seen)

no_sightings(f, elements) = Set{f === identity ? eltype(elements) : Any}()

"The elements without repeats, in order; or one for each value of `f`. With `dims`, an array's distinct slices."
unique(iterator; dims=:) = dims isa Colon ? unique(identity, iterator) : unique_dims(iterator, dims)
unique(s::AbstractSet) = collect(s)
unique(r::AbstractRange) = length(r) > 1 && first(r) == last(r) ? r[begin:begin] : r
function unique(f, iterator; seen::Union{AbstractSet,Nothing}=nothing)
    elements = typed_elements(iterator)
    return collect(Iterators.filter(first_sighting(f, @something(seen, no_sightings(f, elements))), elements))
end

"Removes repeats from a vector, keeping the first of each element, or of each value of `f`."
unique!(v::AbstractVector) = unique!(identity, v)
unique!(f, v::AbstractVector; seen::AbstractSet=no_sightings(f, v)) = filter!(first_sighting(f, seen), v)
unique!(s::Union{AbstractSet,AbstractDict}) = s

has_at_most_one(iterator) = haslength(iterator) && length(iterator) < 2

"Whether no two elements, or values of `f`, are `isequal`."
allunique(iterator) = allunique(identity, iterator)
allunique(f, iterator) = has_at_most_one(iterator) || all(first_sighting(f, no_sightings(f, iterator)), iterator)
allunique(::Union{AbstractSet,AbstractDict}) = true

# Comparing each pair of a few elements costs less than making a set.
function allunique(elements::Union{Array,Tuple})
    length(elements) > 32 && return allunique(identity, elements)
    for i in 2:length(elements), j in 1:i-1
        isequal(elements[i], elements[j]) && return false
    end
    return true
end

"Whether all the elements, or values of `f`, are `isequal`."
allequal(f, iterator) = allequal(Generator(f, iterator))
function allequal(iterator)
    has_at_most_one(iterator) && return true
    parts = Iterators.peel(iterator)
    return parts === nothing || all(isequal(parts[1]), parts[2])
end
