# An indexable collection seen as a dictionary. It is also what `keywords...` holds.

export @Kwargs

"The `index => value` pairs of `data` over the indices `itr`, which is `nothing` for a named tuple."
struct Pairs{K,V,I,A} <: AbstractDict{K,V}
    data::A
    itr::I
end
Pairs(data::A, indices::I) where {A,I} = Pairs{eltype(I),eltype(A),I,A}(data, indices)
Pairs{K,V}(data::A, indices::I) where {K,V,A,I} = Pairs{K,V,I,A}(data, indices)

const KeywordPairs = Pairs{Symbol,V,Nothing,A} where {V,A<:NamedTuple}
const NO_KEYWORDS = Core.new(Pairs{Symbol,Union{},Nothing,NamedTuple{(),Tuple{}}}, NamedTuple(), nothing)

pairs(::NamedTuple{()}) = NO_KEYWORDS
pairs(nt::NamedTuple{names,T}) where {names,T} = Core.new(Pairs{Symbol,eltype(T),Nothing,typeof(nt)}, nt, nothing)
pairs(indexable::Union{Tuple,AbstractArray,SimpleVector}) = Pairs(indexable, keys(indexable))
pairs(collection) = Generator(=>, keys(collection), values(collection))

values(p::Pairs) = getfield(p, :data)
keys(p::Pairs) = getfield(p, :itr) === nothing ? keys(values(p)) : getfield(p, :itr)
length(p::Pairs) = length(keys(p))
isempty(p::Pairs) = isempty(keys(p))
size(p::Pairs) = size(keys(p))
axes(p::Pairs) = axes(keys(p))
IteratorSize(::Type{<:Pairs{<:Any,<:Any,I}}) where {I} = IteratorSize(I)

@inline function iterate(p::Pairs{K,V}, state...) where {K,V}
    next = iterate(keys(p), state...)
    next === nothing && return nothing
    return (Pair{K,V}(next[1], values(p)[next[1]]), next[2])
end

last(p::Pairs{K,V}) where {K,V} = Pair{K,V}(last(keys(p)), p[last(keys(p))])
haskey(p::Pairs, key) = key in keys(p)
getindex(p::Pairs, key) = values(p)[key]
setindex!(p::Pairs, value, key) = (values(p)[key] = value; p)
get(p::Pairs, key, default) = get(values(p), key, default)
get(f::Callable, p::Pairs, key) = get(f, values(p), key)

merge(nt::NamedTuple, keywords::KeywordPairs) = merge(nt, getfield(keywords, :data))

"The type of `keywords...` that holds these fields: `@Kwargs{a::Int}`."
macro Kwargs(declarations)
    :(let Fields = $(named_tuple_type(declarations))
        Pairs{Symbol,eltype(Fields),Nothing,Fields}
    end)
end
