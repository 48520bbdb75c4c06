# Finding the keys of elements that pass a test. Without a test, the elements are themselves `Bool`s.

export findall, findfirst, findlast, findnext, findprev, indexin

"The first key, from `start` on, of an element for which `f` is true, or `nothing`."
function findnext(f::Function, A, start)
    stop = last(keys(A))
    i = oftype(stop, start)
    i > stop && return nothing
    while !f(A[i])
        i == stop && return nothing
        i = nextind(A, i)
    end
    return i
end
findnext(A, start) = findnext(identity, A, start)

"The last key, from `start` back, of an element for which `f` is true, or `nothing`."
function findprev(f::Function, A, start)
    stop = first(keys(A))
    i = oftype(stop, start)
    i < stop && return nothing
    while !f(A[i])
        i == stop && return nothing
        i = prevind(A, i)
    end
    return i
end
findprev(A, start) = findprev(identity, A, start)

"The key of the first element for which `f` is true, or `nothing`."
function findfirst(f::Function, collection)
    for (key, x) in pairs(collection)
        f(x) && return key
    end
    return nothing
end
function findfirst(f::Function, v::AbstractVector)
    for i in eachindex(v)
        f(v[i]) && return i
    end
    return nothing
end
findfirst(f::Union{Fix2{typeof(==)},Fix2{typeof(isequal)}}, r::OrdinalRange{<:Integer}) =
    f.x isa Integer ? range_position(f.x, r) : invoke(findfirst, Tuple{Function,AbstractVector}, f, r)
findfirst(collection) = findfirst(identity, collection)
findfirst(B::BitVector) = next_true(B, 1)

"The key of the last element for which `f` is true, or `nothing`."
function findlast(f::Function, collection)
    for (key, x) in Iterators.reverse(pairs(collection))
        f(x) && return key
    end
    return nothing
end
findlast(f::Function, A::AbstractArray) = isempty(A) ? nothing : findprev(f, A, last(keys(A)))
findlast(collection) = findlast(identity, collection)

"The keys of all the elements for which `f` is true."
findall(f::Function, collection) = collect(first(entry) for entry in pairs(collection) if f(last(entry)))
function findall(f::Function, A::AbstractArray)
    found = keytype(A)[]
    for key in keys(A)
        f(A[key]) && push!(found, key)
    end
    return found
end
function findall(f::Fix2{typeof(in),<:AbstractUnitRange{<:Integer}}, r::Union{UnitRange{<:Integer},OneTo})
    common = intersect(r, f.x)
    return isempty(common) ? (1:0) : (Int(first(common) - first(r)) + 1:Int(last(common) - first(r)) + 1)
end
function findall(f::Function, v::Vector)
    found = Vector{Int}(undef, length(v))
    n = 0
    for i in 1:length(found)
        @inbounds found[n+1] = i
        n += f(v[i])::Bool
    end
    return sizehint_to_length!(resize!(found, n))
end
findall(collection) = findall(identity, collection)
findall(mask::AbstractArray{Bool}) = collect(LogicalIndex(mask))

"For each element of `a`, the first key at which `b` has it, or `nothing`."
function indexin(a, b::AbstractArray)
    first_keys = Dict{eltype(b),keytype(b)}()
    for key in keys(b)
        get!(first_keys, b[key], key)
    end
    return Union{keytype(b),Nothing}[get(first_keys, x, nothing) for x in a]
end
