# Applying a function to each element, and keeping the elements that pass a test.

export map!, filter!

# Moves the elements before linear index `i` into an array of a wider type, and stores `x` there.
function widened(narrow::AbstractArray, wide::AbstractArray, x, i::Int)
    copyto!(wide, firstindex(wide), narrow, firstindex(narrow), i - firstindex(narrow))
    wide[i] = x
    return wide
end

"Applies `f` to each element of a collection, or to the elements of several in step."
map(f, iterable) = collect(Generator(f, iterable))
map(f, a, b, rest...) = collect(Generator(f, a, b, rest...))
map(f, ::AbstractSet) = error("map is not defined on sets")
map(f, ::AbstractDict) = error("map is not defined on dictionaries")

function map(f, A::AbstractArray)
    isempty(A) && return similar(A, promote_typejoin_union(promote_op(f, eltype(A))))
    x = f(first(A))
    dest = similar(A, typeof(x))
    start = Int(firstindex(dest))
    @inbounds dest[start] = x
    return map_from!(f, dest, start + 1, A, iterate(A)[2])
end

function map_from!(f, dest::AbstractArray{T}, from::Int, A::AbstractArray, state) where {T}
    for i in from:Int(lastindex(dest))
        item, state = A isa BuiltinArray ? (A[i], state) : iterate(A, state)::Tuple
        x = f(item)
        x isa T || return map_from!(f, widened(dest, similar(A, promote_typejoin(T, typeof(x))), x, i), i + 1, A, state)
        @inbounds dest[i] = x
    end
    return dest
end

"Stores the results of `map` in `dest`; with no other collection, replaces each element of `dest` by its result."
map!(f, A::AbstractArray) = map!(f, A, A)
function map!(f, dest::AbstractArray, A::AbstractArray)
    for (i, x) in zip(eachindex(dest), A)
        @inbounds dest[i] = f(x)
    end
    return dest
end
function map!(f, dest::AbstractArray, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    for (i, xs) in zip(eachindex(dest), zip(A, B, rest...))
        @inbounds dest[i] = f(xs...)
    end
    return dest
end

"The elements of a collection for which `f` is true."
function filter(f, A::Array{T}) where {T}
    kept = Vector{T}(undef, length(A))
    n = 0
    # Storing each element before testing it spares the loop a branch that is hard to predict.
    for i in 1:length(kept)
        x = A[i]
        @inbounds kept[n+1] = x
        n += f(x)::Bool
    end
    return sizehint_to_length!(resize!(kept, n))
end
filter(f, A::AbstractArray) = A[findall(x -> f(x)::Bool, A)]
filter(f) = Fix1(filter, f)

function sizehint_to_length!(v::Vector)
    Core.vector_capacity(v) > 64 + 4 * length(v) && Core.vector_reserve!(v, 0, length(v))
    return v
end

"Removes the elements of a collection for which `f` is false."
function filter!(f, v::AbstractVector)
    next = Int(firstindex(v))
    for x in v
        @inbounds v[next] = x
        next += f(x)::Bool
    end
    return resize!(v, next - firstindex(v))
end
