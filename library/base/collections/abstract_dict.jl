# What every dictionary gets from `get`, `setindex!`, `delete!`, `iterate` and `length`.

export get!, getkey, merge!, mergewith, mergewith!, delete!, filter!

# The default of a lookup that must tell an absent key from any value.
struct Absent end

keytype(::Type{<:AbstractDict{K}}) where {K} = K
keytype(d::AbstractDict) = keytype(typeof(d))
valtype(::Type{<:AbstractDict{<:Any,V}}) where {V} = V
valtype(d::AbstractDict) = valtype(typeof(d))
eltype(::Type{<:AbstractDict{K,V}}) where {K,V} = Pair{K,V}

isempty(d::AbstractDict) = length(d) == 0
pairs(d::AbstractDict) = d
eachindex(d::AbstractDict) = keys(d)
haskey(d::AbstractDict, key) = key in keys(d)
empty(d::AbstractDict) = empty(d, keytype(d), valtype(d))
empty(d::AbstractDict, V::Type) = empty(d, keytype(d), V)
empty(::AbstractDict, ::Type{K}, ::Type{V}) where {K,V} = Dict{K,V}()
copy(d::AbstractDict) = merge!(empty(d), d)
copy!(to::AbstractDict, from::AbstractDict) = to === from ? to : merge!(empty!(to), from)
sizehint!(d::AbstractDict, n::Integer; keywords...) = d

function getindex(d::AbstractDict, key)
    value = get(d, key, Absent())
    return value isa Absent ? throw_key_error(key) : value
end

getindex(d::AbstractDict, a, b, more...) = d[(a, b, more...)]
setindex!(d::AbstractDict, value, a, b, more...) = setindex!(d, value, (a, b, more...))
push!(d::AbstractDict, entry::Pair) = (d[entry.first] = entry.second; d)

"The value for a key, after storing the default, or the result of a function, if there was none."
get!(d::AbstractDict, key, default) = get!(Returns(default), d, key)
function get!(make::Callable, d::AbstractDict, key)
    haskey(d, key) || (d[key] = make())
    return d[key]
end

function in(entry::Pair, d::AbstractDict, same=(==))
    value = get(d, entry.first, Absent())
    return value isa Absent ? false : same(value, entry.second)
end

in(x, ::AbstractDict) =
    error("AbstractDict collections only contain Pairs;\nlook for `key => value`, or look in `keys(d)` or `values(d)`.")

struct KeySet{K,D<:AbstractDict{K}} <: AbstractSet{K}
    dict::D
end

struct ValueIterator{D<:AbstractDict}
    dict::D
end

keys(d::AbstractDict{K}) where {K} = KeySet{K,typeof(d)}(d)
values(d::AbstractDict) = ValueIterator(d)
length(view::Union{KeySet,ValueIterator}) = length(view.dict)
isempty(view::Union{KeySet,ValueIterator}) = isempty(view.dict)
eltype(::Type{ValueIterator{D}}) where {D} = valtype(D)
in(key, view::KeySet) = !(get(view.dict, key, Absent()) isa Absent)
copy(view::KeySet) = copymutable(view)

function iterate(view::Union{KeySet,ValueIterator}, state...)
    next = iterate(view.dict, state...)
    return next === nothing ? nothing : (next[1][view isa KeySet ? 1 : 2], next[2])
end

function map!(f, view::ValueIterator)
    for (key, value) in pairs(view.dict)
        view.dict[key] = f(value)
    end
    return view
end

"Adds to a dictionary the entries of others."
function merge!(d::AbstractDict, others::AbstractDict...)
    foreach(other -> add_entries!(d, other), others)
    return d
end

function add_entries!(d::AbstractDict, entries)
    for entry in entries
        key, value = as_entry(entry)
        d[key] = value
    end
    return d
end

as_entry(entry::Union{Pair,Tuple{Any,Any}}) = entry
as_entry(entry) = applicable(length, entry) && length(entry) == 2 ? Tuple(entry) : throw_not_entries()

@noinline throw_not_entries() = throw_argument_error("AbstractDict(kv): kv needs to be an iterator of 2-tuples or pairs")

"As `merge!`, but the values of equal keys are combined by a function."
function mergewith!(combine, d::AbstractDict, other::AbstractDict)
    for (key, value) in other
        d[key] = haskey(d, key) ? combine(d[key], value) : value
    end
    return d
end

mergewith!(combine, d::AbstractDict, others::AbstractDict...) = foldl(mergewith!(combine), others; init=d)
mergewith!(combine) = (dicts...) -> mergewith!(combine, dicts...)
merge!(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, d, others...)

# A copy of the first dictionary that can hold the entries of all.
merge_target(dicts::Tuple) = Dict{promote_type(map(keytype, dicts)...),promote_type(map(valtype, dicts)...)}(dicts[1])

merge(d::AbstractDict, others::AbstractDict...) = merge!(merge_target((d, others...)), others...)
merge(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith(combine, d, others...)

"As `merge`, but the values of equal keys are combined by a function."
mergewith(combine, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, merge_target((d, others...)), others...)
mergewith(combine) = (dicts...) -> mergewith(combine, dicts...)

filter(keep, d::AbstractDict) = add_entries!(empty(d), Iterators.filter(keep, d))

function filter!(keep, d::AbstractDict)
    for key in Any[entry.first for entry in d if !keep(entry)]
        delete!(d, key)
    end
    return d
end

same_entries(same, a::AbstractDict, b::AbstractDict) =
    (a isa IdDict) === (b isa IdDict) && length(a) == length(b) && all(entry -> in(entry, b, same), a)

(==)(a::AbstractDict, b::AbstractDict) = same_entries(==, a, b)
isequal(a::AbstractDict, b::AbstractDict) = a === b || same_entries(isequal, a, b)

# The same in any order of the elements.
unordered_hash(collection, h::UInt) = hash(mapfoldl(hash, xor, collection; init=0x2c7b91e4d05a638f), h)
hash(d::AbstractDict, h::UInt) = unordered_hash(d, h)

convert(::Type{D}, d::D) where {D<:AbstractDict} = d
function convert(::Type{D}, d::AbstractDict) where {D<:AbstractDict}
    converted = D(d)
    length(converted) == length(d) || error("key collision during dictionary conversion")
    return converted
end
