# Tuples as collections.

export keytype, valtype, empty, eachindex, get, only

firstindex(::Tuple) = 1
lastindex(t::Tuple) = nfields(t)
size(t::Tuple, d::Integer) = d == 1 ? length(t) : throw_argument_error("invalid tuple dimension ", d)
axes(t::Tuple) = (OneTo(length(t)),)
keys(t::Tuple) = OneTo(length(t))
eachindex(t::Tuple) = OneTo(length(t))
eachindex(t::Tuple, more::Tuple...) = OneTo(max(length(t), map(length, more)...))
prevind(::Tuple, i::Integer) = Int(i) - 1
nextind(::Tuple, i::Integer) = Int(i) + 1
isassigned(t::Tuple, i::Integer) = 1 <= i <= length(t)
empty(::Tuple) = ()

"The type of the keys or indices of a collection."
keytype(::Tuple) = Int
keytype(::Type{<:Tuple}) = Int

"The type of the values of a collection."
valtype(t::Tuple) = eltype(t)
valtype(T::Type{<:Tuple}) = eltype(T)

getindex(t::Tuple, i::Real) = getfield(t, Int(i))
getindex(t::Tuple, ::Colon) = t
getindex(t::Tuple, indices::AbstractVector) = (Any[t[i] for i in indices]...,)
function getindex(t::Tuple, mask::AbstractVector{Bool})
    length(mask) == length(t) || throw_bounds_error(t, mask)
    return t[findall(mask)]
end

"The value at a key or index, or else a default. With a function first, the default is its result."
get(t::Tuple, i::Integer, default) = isassigned(t, i) ? t[i] : default
get(f::Callable, t::Tuple, i::Integer) = isassigned(t, i) ? t[i] : f()

first(t::Tuple) = getfield(t, 1)
first(::Tuple{}) = throw_argument_error("tuple must be non-empty")
last(t::Tuple) = getfield(t, nfields(t))

"The one element of a collection. It is an error if there are more or none."
only(t::Tuple{Any}) = t[1]
only(t::Tuple) = throw_argument_error("Tuple contains ", length(t), " elements, must contain exactly 1 element")

"A tuple without its last element."
front(::Tuple{}) = throw_argument_error("Cannot call front on an empty tuple.")
front(::Tuple{Any}) = ()
front(t::Tuple{Any,Any}) = (t[1],)
front(t::Tuple{Any,Any,Any}) = (t[1], t[2])
front(t::Tuple) = take_front(t, Val(length(t) - 1))

"A copy of a tuple or named tuple with one element replaced."
function setindex(t::Tuple, value, i::Integer)
    isassigned(t, i) || throw_bounds_error(t, i)
    return ntuple(j -> j == i ? value : t[j], Val(length(t)))
end

reverse(t::Tuple) = is_long(t) ? (reverse!(Any[t...])...,) : reversed(t...)
reversed() = ()
reversed(a) = (a,)
reversed(a, b) = (b, a)
reversed(a, b, c, rest...) = (reversed(rest...)..., c, b, a)

circshift(t::Tuple, shift::Integer) = ntuple(i -> t[mod1(i - shift, length(t))], Val(length(t)))

@assume_effects :foldable function joined_field_type(T::Type)
    T isa Union && return promote_typejoin(joined_field_type(T.a), joined_field_type(T.b))
    Joined = Union{}
    for Field in unwrap_unionall(T).parameters
        Joined = promote_typejoin(Joined, rewrap_unionall(unwrapva(Field), T))
    end
    return Joined
end

# Generated, so that the interpreter joins the fields once for each type.
@generated eltype(::Type{T}) where {T<:Tuple} = joined_field_type(T)

map(f, ::Tuple{}) = ()
@inline map(f, t::Tuple{Any}) = (f(t[1]),)
@inline map(f, t::Tuple{Any,Any}) = (f(t[1]), f(t[2]))
@inline map(f, t::Tuple{Any,Any,Any}) = (f(t[1]), f(t[2]), f(t[3]))
@inline map(f, t::Tuple) = is_long(t) ? (Any[f(x) for x in t]...,) : map_arguments(f, t...)
@inline map_arguments(f, a, b, c, d, rest...) = (f(a), f(b), f(c), f(d), map(f, rest)...)

@inline map(f, s::Tuple{Any}, t::Tuple{Any}) = (f(s[1], t[1]),)
@inline map(f, s::Tuple{Any,Any}, t::Tuple{Any,Any}) = (f(s[1], t[1]), f(s[2], t[2]))
@inline function map(f, s::Tuple, t::Tuple)
    (s === () || t === ()) && return ()
    is_long(s) && return (Any[f(x, y) for (x, y) in zip(s, t)]...,)
    return (f(s[1], t[1]), map(f, tail(s), tail(t))...)
end

@inline function map(f, a::Tuple, b::Tuple, c::Tuple, more::Tuple...)
    tuples = (a, b, c, more...)
    return any(isempty, tuples) ? () : (f(map(first, tuples)...), map(f, map(tail, tuples)...)...)
end

filter(keep, ::Tuple{}) = ()
function filter(keep, t::Tuple)
    is_long(t) && return (filter(keep, Any[t...])...,)
    return keep(t[1]) ? (t[1], filter(keep, tail(t))...) : filter(keep, tail(t))
end

"What is left of a collection after iterating up to `state`; `a, b... = x` gives it to `b`."
rest(t::Tuple) = t
@inline rest(t::Tuple, i::Int) = i === 2 ? tail(t) : drop_front(t, Val(i - 1))

"Splits the `rest` of a collection before its last `n` elements, for `a, b..., c = x`."
@inline function split_rest(t::Tuple, n::Int, state...)
    remaining = rest(t, state...)
    check_enough_to_split(length(remaining), n)
    cut = Val(length(remaining) - n)
    return take_front(remaining, cut), drop_front(remaining, cut)
end

function check_enough_to_split(available::Int, n::Int)
    available < n && throw_argument_error("The iterator only contains ", available, " elements, but at least ", n,
                                          " were requested.")
    return nothing
end
