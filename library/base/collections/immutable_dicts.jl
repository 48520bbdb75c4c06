# Dictionaries that are extended by making a new one, which shares structure with the old.

"A linked list of entries, for a few keys. `ImmutableDict(d, k => v)` puts an entry before those of `d`."
struct ImmutableDict{K,V} <: AbstractDict{K,V}
    parent::ImmutableDict{K,V}
    key::K
    value::V
    ImmutableDict{K,V}() where {K,V} = new{K,V}()
    ImmutableDict{K,V}(parent::ImmutableDict, key, value) where {K,V} = new{K,V}(parent, key, value)
end

ImmutableDict{K,V}(key, value) where {K,V} = ImmutableDict{K,V}(ImmutableDict{K,V}(), key, value)
ImmutableDict(entry::Pair{K,V}, more::Pair...) where {K,V} = ImmutableDict(ImmutableDict{K,V}(), entry, more...)
ImmutableDict(d::ImmutableDict{K,V}, entries::Pair...) where {K,V} =
    foldl((parent, entry) -> ImmutableDict{K,V}(parent, entry.first, entry.second), entries; init=d)

iterate(d::ImmutableDict{K,V}, link::ImmutableDict=d) where {K,V} =
    isempty(link) ? nothing : (Pair{K,V}(link.key, link.value), link.parent)
isempty(d::ImmutableDict) = !isdefined(d, :parent)
length(d::ImmutableDict) = count(Returns(true), d)
empty(::ImmutableDict, ::Type{K}, ::Type{V}) where {K,V} = ImmutableDict{K,V}()
in(entry::Pair, d::ImmutableDict, same=(==)) = any(each -> isequal(each.first, entry.first) && same(each.second, entry.second), d)

function get(make::Callable, d::ImmutableDict, key)
    for entry in d
        isequal(entry.first, key) && return entry.second
    end
    return make()
end

# A node of a hash trie. Each level takes five more bits of the hash, and `present` says which of their values occur.
struct TrieBranch
    present::UInt32
    children::Vector{Any}  # Each is a branch, or the vector of the entries that have one hash.
end

"A hash trie whose keys are compared by `===`. `PersistentDict(d, k => v)` and `Base.delete(d, k)` give changed copies."
struct PersistentDict{K,V} <: AbstractDict{K,V}
    root::TrieBranch
    count::Int
end

PersistentDict{K,V}(entries::Pair...) where {K,V} = PersistentDict(PersistentDict{K,V}(TrieBranch(0, Any[]), 0), entries...)
PersistentDict(entry::Pair{K,V}, more::Pair...) where {K,V} = PersistentDict{K,V}(entry, more...)
PersistentDict{K,V}(d::PersistentDict{K,V}, entries::Pair...) where {K,V} = PersistentDict(d, entries...)
PersistentDict(d::PersistentDict, entries::Pair...) = foldl((d, entry) -> PersistentDict(d, entry...), entries; init=d)
PersistentDict(d::PersistentDict, a::Pair, b::Pair) = PersistentDict(PersistentDict(d, a), b)

function PersistentDict(d::PersistentDict{K,V}, key, value) where {K,V}
    entry = Pair{K,V}(key, value)
    root = with_bucket(bucket -> push!(without_key(bucket, entry.first), entry), d.root, identity_hash(entry.first), 0)
    return PersistentDict{K,V}(root, d.count + !haskey(d, entry.first))
end

function delete(d::PersistentDict{K,V}, key) where {K,V}
    haskey(d, key) || return d
    return PersistentDict{K,V}(with_bucket(bucket -> without_key(bucket, key), d.root, identity_hash(key), 0), d.count - 1)
end

without_key(bucket::Vector{Pair}, key) = filter(entry -> entry.first !== key, bucket)
trie_bit(h::UInt, shift::Int) = UInt32(1) << ((h >> shift) & 31)
trie_index(node::TrieBranch, bit::UInt32) = count_ones(node.present & (bit - 0x1)) + 1

# A copy of the path to the entries whose hash is `h`, with `change` applied to them.
function with_bucket(change, node::TrieBranch, h::UInt, shift::Int)
    bit = trie_bit(h, shift)
    i, children = trie_index(node, bit), copy(node.children)
    node.present & bit == 0 && insert!(children, i, Pair[])
    children[i] = with_bucket(change, children[i], h, shift + 5)
    return TrieBranch(node.present | bit, children)
end

function with_bucket(change, bucket::Vector{Pair}, h::UInt, shift::Int)
    own = isempty(bucket) ? h : identity_hash(bucket[1].first)
    return own === h ? change(bucket) : with_bucket(change, TrieBranch(trie_bit(own, shift), Any[bucket]), h, shift)
end

function get(make::Callable, d::PersistentDict{K,V}, key) where {K,V}
    node, h, shift = d.root, identity_hash(key), 0
    while node isa TrieBranch
        bit = trie_bit(h, shift)
        node.present & bit == 0 && return make()
        node, shift = node.children[trie_index(node, bit)], shift + 5
    end
    i = findfirst(entry -> entry.first === key, node)
    return i === nothing ? make() : node[i].second::V
end

get(d::Union{ImmutableDict,PersistentDict}, key, default) = get(Returns(default), d, key)
length(d::PersistentDict) = d.count
empty(::PersistentDict, ::Type{K}, ::Type{V}) where {K,V} = PersistentDict{K,V}()

# The state is a linked list of the nodes and entries still to visit.
function iterate(d::PersistentDict{K,V}, pending=Pair{Any,Any}(d.root, nothing)) where {K,V}
    while pending !== nothing
        item, pending = pending
        item isa Pair && return item::Pair{K,V}, pending
        for child in (item isa TrieBranch ? item.children : item)
            pending = Pair{Any,Any}(child, pending)
        end
    end
    return nothing
end
