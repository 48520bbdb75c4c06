export WeakKeyDict

"A hash table that does not keep its keys alive: an entry goes when its key, which must be mutable, is collected."
mutable struct WeakKeyDict{K,V} <: AbstractDict{K,V}
    table::Dict{WeakRef,V}
    collections::Int  # How many there had been when dead keys were last removed.
    WeakKeyDict{K,V}() where {K,V} = new{K,V}(Dict{WeakRef,V}(), 0)
end

WeakKeyDict{K,V}(entries) where {K,V} = add_entries!(WeakKeyDict{K,V}(), entries)
WeakKeyDict{K,V}(entries::Pair...) where {K,V} = add_entries!(WeakKeyDict{K,V}(), entries)
WeakKeyDict(entries...) = (d = Dict(entries...); WeakKeyDict{keytype(d),valtype(d)}(d))
empty(::WeakKeyDict, ::Type{K}, ::Type{V}) where {K,V} = WeakKeyDict{K,V}()

# A dead key no longer hashes as it did, so its entry is found by position.
function live_table(d::WeakKeyDict)
    table, collections = d.table, Core.gc_counters()[4]
    collections == d.collections && return table
    d.collections = collections
    i = next_filled(table, table.floor)
    while i !== 0
        table.keys[i].value === nothing && remove_slot!(table, i)
        i = next_filled(table, i + 1)
    end
    return table
end

function setindex!(d::WeakKeyDict{K}, value, key) where {K}
    key isa K || throw_invalid_key(K, key)
    key === nothing && throw_argument_error("`nothing` is not a valid WeakKeyDict key")
    ismutable(key) || error("objects of type ", typeof(key), " cannot be finalized because they are not mutable")
    (d.table.room === 0 ? live_table(d) : d.table)[WeakRef(key)] = value
    return d
end

length(d::WeakKeyDict) = length(live_table(d))
get(d::WeakKeyDict, key, default) = get(d.table, key, default)
get(make::Callable, d::WeakKeyDict, key) = get(make, d.table, key)
getkey(d::WeakKeyDict, key, default) = something(getkey(d.table, key, WeakRef()).value, Some(default))
pop!(d::WeakKeyDict, key, default...) = pop!(d.table, key, default...)
delete!(d::WeakKeyDict, key) = (delete!(d.table, key); d)
empty!(d::WeakKeyDict) = (empty!(d.table); d)

function iterate(d::WeakKeyDict{K,V}, from::Int=1) where {K,V}
    next = iterate(d.table, from)
    while next !== nothing
        (reference, value), from = next
        key = reference.value
        key === nothing || return Pair{K,V}(key, value), from
        next = iterate(d.table, from)
    end
    return nothing
end
