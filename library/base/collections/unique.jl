export unique, unique!, allunique, allequal

# A test that is true of an element the first time that its `f` is met.
function first_sighting(f, ::Type{T}) where {T}
    seen = Set{f === identity ? T : Any}()
    return x -> !in!(f(x), seen)
end

"The elements without repeats, in order; or one for each value of `f`. With `dims`, an array's distinct slices."
unique(iterator; dims=:) = dims isa Colon ? unique(identity, iterator) : unique_dims(iterator, dims)
function unique(f, iterator)
    elements = typed_elements(iterator)
    return collect(Iterators.filter(first_sighting(f, eltype(elements)), elements))
end

"Removes repeats from a vector, keeping the first of each element, or of each value of `f`."
unique!(v::AbstractVector) = unique!(identity, v)
unique!(f, v::AbstractVector) = filter!(first_sighting(f, eltype(v)), v)
unique(s::AbstractSet) = collect(s)
unique!(s::Union{AbstractSet,AbstractDict}) = s

"Whether no two elements, or values of `f`, are `isequal`."
allunique(iterator) = allunique(identity, iterator)
allunique(f, iterator) = all(first_sighting(f, eltype(iterator)), iterator)
allunique(::Union{AbstractSet,AbstractDict}) = true

"Whether all the elements, or values of `f`, are `isequal`."
allequal(f, iterator) = allequal(Generator(f, iterator))
function allequal(iterator)
    parts = Iterators.peel(iterator)
    return parts === nothing || all(isequal(parts[1]), parts[2])
end
