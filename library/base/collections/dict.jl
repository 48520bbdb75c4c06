# Hash tables with open addressing and linear probing.
#
# Each slot has a tag: empty, vacated, or the top seven bits of its key's hash with the high bit set, so that a
# probe seldom compares a key that does not match. A table has no buffers until its first entry.

export Dict, IdDict

for Table in (:Dict, :IdDict)
    @eval mutable struct $Table{K,V} <: AbstractDict{K,V}
        count::Int
        room::Int  # How many more empty slots may be taken before the table is rebuilt.
        floor::Int  # No slot before this one is filled.
        slots::Memory{UInt8}
        keys::Memory{K}
        vals::Memory{V}
        $Table{K,V}() where {K,V} = new{K,V}(0, 0, 1)
    end
end

"A hash table from keys of type `K` to values of type `V`, whose keys are compared by `isequal`."
Dict

"A hash table whose keys are compared by `===`."
IdDict

const HashTable{K,V} = Union{Dict{K,V},IdDict{K,V}}

const EMPTY_SLOT = 0x00
const VACATED_SLOT = 0x01
const FILLED_SLOT = 0x80

# A probe this long means clustered keys, as when one table is filled in the order of another.
const LONGEST_PROBE = 512

key_hash(::Dict, key) = hash(key)::UInt
key_hash(::IdDict, key) = identity_hash(key)
identity_hash(key) = hash_word(Core.objectid(key), UInt(0))
slot_tag(h::UInt) = or_int(trunc_int(UInt8, lshr_int(h, 57)), FILLED_SLOT)

# The slot that holds `key`, or minus the empty slot at which the search ends. The table must have buffers.
@inline function probe(d::HashTable, key, h::UInt)
    slots = d.slots
    mask = length(slots) - 1
    tag = slot_tag(h)
    i = bitcast(Int, h)
    while true
        i = (i & mask) + 1
        found = @inbounds slots[i]
        if found === tag
            stored = @inbounds d.keys[i]
            (stored === key || d isa Dict && isequal(key, stored)) && return i
        elseif found === EMPTY_SLOT
            return -i
        end
    end
end

# The slot that holds `key`; not positive if there is none.
@inline find_slot(d::HashTable, key) = d.count === 0 ? 0 : probe(d, key, key_hash(d, key))

# The first slot for this hash that is not filled.
@inline function free_slot(slots::Memory{UInt8}, h::UInt)
    mask = length(slots) - 1
    i = (bitcast(Int, h) & mask) + 1
    while @inbounds(slots[i]) >= FILLED_SLOT
        i = (i & mask) + 1
    end
    return i
end

usable_slots(capacity::Int) = (capacity * 2) ÷ 3

function capacity_for(count::Int)
    capacity = 8
    while usable_slots(capacity) < count
        capacity = checked_mul(capacity, 2)
    end
    return capacity
end

@noinline function rebuild!(d::HashTable{K,V}, capacity::Int) where {K,V}
    slots = Core.array_new(Memory{UInt8}, capacity)
    keys = Core.array_new(Memory{K}, capacity)
    vals = Core.array_new(Memory{V}, capacity)
    fill!(slots, EMPTY_SLOT)
    from = next_filled(d, d.floor)
    while from !== 0
        key = @inbounds d.keys[from]
        h = key_hash(d, key)
        to = free_slot(slots, h)
        @inbounds slots[to] = slot_tag(h)
        @inbounds Core.array_set!(keys, key, to)
        @inbounds Core.array_set!(vals, d.vals[from], to)
        from = next_filled(d, from + 1)
    end
    d.slots, d.keys, d.vals = slots, keys, vals
    d.room = usable_slots(capacity) - d.count
    d.floor = 1
    return d
end

# Small tables grow fourfold, since rebuilding costs more than their memory.
grow!(d::HashTable) = rebuild!(d, capacity_for(d.count < 4096 ? 3 * d.count : d.count + d.count ÷ 2))

# Adds an entry for a key that is absent.
@inline function insert_entry!(d::HashTable{K,V}, key, value, h::UInt) where {K,V}
    d.room === 0 && grow!(d)
    slots = d.slots
    i = free_slot(slots, h)
    @inbounds slots[i] === EMPTY_SLOT && (d.room -= 1)
    @inbounds slots[i] = slot_tag(h)
    @inbounds Core.array_set!(d.keys, key, i)
    @inbounds Core.array_set!(d.vals, value, i)
    d.count += 1
    i < d.floor && (d.floor = i)
    distance = (i - 1 - bitcast(Int, h)) & (length(slots) - 1)
    distance > LONGEST_PROBE && 8 * d.count > length(slots) && rebuild!(d, 2 * length(slots))
    return d
end

function remove_slot!(d::HashTable, i::Int)
    slots = d.slots
    mask = length(slots) - 1
    Core.array_unset!(d.keys, i, 1)
    Core.array_unset!(d.vals, i, 1)
    d.count -= 1
    @inbounds slots[i] = VACATED_SLOT
    # No search passes an empty slot, so the vacated ones just before it can be empty too.
    @inbounds slots[(i&mask)+1] === EMPTY_SLOT || return d
    while @inbounds(slots[i]) === VACATED_SLOT
        @inbounds slots[i] = EMPTY_SLOT
        d.room += 1
        i = ((i - 2) & mask) + 1
    end
    return d
end

# The first filled slot from `i` on, or 0.
@inline function next_filled(d::HashTable, i::Int)
    d.count === 0 && return 0
    slots = d.slots
    while 0 < i <= length(slots)
        @inbounds(slots[i]) >= FILLED_SLOT && return i
        i += 1
    end
    return 0
end

@noinline throw_invalid_key(K::Type, key) = throw(TypeError(:var"dict key", K, key))

converted_key(::IdDict{K}, key) where {K} = throw_invalid_key(K, key)
function converted_key(::Dict{K}, key) where {K}
    converted = convert(K, key)::K
    return isequal(converted, key) ? converted : throw_invalid_key(K, key)
end

function setindex!(d::HashTable{K,V}, given_value, given_key) where {K,V}
    key = given_key isa K ? given_key : converted_key(d, given_key)
    value = given_value isa V ? given_value : convert(V, given_value)::V
    h = key_hash(d, key)
    i = d.count === 0 ? 0 : probe(d, key, h)
    i > 0 || return insert_entry!(d, key, value, h)
    @inbounds Core.array_set!(d.keys, key, i)
    @inbounds Core.array_set!(d.vals, value, i)
    return d
end

function getindex(d::HashTable, key)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.vals[i]) : throw_key_error(key)
end

function get(d::HashTable, key, default)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.vals[i]) : default
end

function get(make::Callable, d::HashTable, key)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.vals[i]) : make()
end

function store_converted!(d::HashTable{K,V}, key, value) where {K,V}
    converted = convert(V, value)::V
    d[key] = converted
    return converted
end

function get!(d::HashTable, key, default)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.vals[i]) : store_converted!(d, key, default)
end

# `make` may change the table, so the key is looked up afresh to store its result.
function get!(make::Callable, d::HashTable, key)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.vals[i]) : store_converted!(d, key, make())
end

"The stored key that equals the one given, or else a default."
function getkey(d::HashTable, key, default)
    i = find_slot(d, key)
    return i > 0 ? @inbounds(d.keys[i]) : default
end

haskey(d::HashTable, key) = find_slot(d, key) > 0
length(d::HashTable) = getfield(d, :count)

"Removes a key from a dictionary or set, if it is there."
function delete!(d::HashTable, key)
    i = find_slot(d, key)
    return i > 0 ? remove_slot!(d, i) : d
end

function pop!(d::HashTable, key, default=Absent())
    i = find_slot(d, key)
    i > 0 || return default isa Absent ? throw_key_error(key) : default
    value = @inbounds d.vals[i]
    remove_slot!(d, i)
    return value
end

function pop!(d::HashTable)
    isempty(d) && throw_argument_error("dict must be non-empty")
    i = d.floor = next_filled(d, d.floor)
    entry = d.keys[i] => d.vals[i]
    remove_slot!(d, i)
    return entry
end

function empty!(d::HashTable)
    isdefined(d, :slots) || return d
    capacity = length(fill!(d.slots, EMPTY_SLOT))
    Core.array_unset!(d.keys, 1, capacity)
    Core.array_unset!(d.vals, 1, capacity)
    d.count, d.room, d.floor = 0, usable_slots(capacity), 1
    return d
end

function sizehint!(d::HashTable, n::Integer; shrink::Bool=true)
    capacity = capacity_for(max(Int(n), d.count))
    is_too_large = shrink && isdefined(d, :slots) && length(d.slots) > capacity
    return is_too_large || n > d.count + d.room ? rebuild!(d, capacity) : d
end

@inline function iterate(d::HashTable{K,V}, from::Int=d.floor) where {K,V}
    i = next_filled(d, from)
    return i === 0 ? nothing : (Core.new(Pair{K,V}, @inbounds(d.keys[i]), @inbounds(d.vals[i])), i + 1)
end

@inline function iterate_column(d::HashTable, column::Symbol, from::Int)
    i = next_filled(d, from)
    return i === 0 ? nothing : (@inbounds(getfield(d, column)[i]), i + 1)
end

@inline iterate(view::KeySet{<:Any,<:HashTable}, from::Int=view.dict.floor) = iterate_column(view.dict, :keys, from)
@inline iterate(view::ValueIterator{<:HashTable}, from::Int=view.dict.floor) = iterate_column(view.dict, :vals, from)

# Removing an entry moves no other, so it is safe during iteration.
function filter!(keep, d::HashTable)
    for entry in d
        keep(entry) || delete!(d, entry.first)
    end
    return d
end

function copy(d::HashTable)
    twin = typeof(d)()
    isempty(d) && return twin
    twin.count, twin.room, twin.floor = d.count, d.room, d.floor
    twin.slots, twin.keys, twin.vals = copy(d.slots), copy(d.keys), copy(d.vals)
    return twin
end

empty(::IdDict, ::Type{K}, ::Type{V}) where {K,V} = IdDict{K,V}()

# Builds a table from entries whose types are known only by looking at them, widening it as needed.
function gather_entries(blank::HashTable, entries)
    next = iterate(entries)
    next === nothing && return table_for(blank, entries isa Generator ? inferred_eltype(entries) : Any)
    key, value = as_entry(next[1])
    return gather_entries!(setindex!(empty(blank, typeof(key), typeof(value)), value, key), entries, next[2])
end

function gather_entries!(d::HashTable{K,V}, entries, state) where {K,V}
    while true
        next = iterate(entries, state)
        next === nothing && return d
        key, value = as_entry(next[1])
        state = next[2]
        if !(key isa K && value isa V)
            wider = merge!(empty(d, promote_typejoin(K, typeof(key)), promote_typejoin(V, typeof(value))), d)
            return gather_entries!(setindex!(wider, value, key), entries, state)
        end
        d[key] = value
    end
end

has_entry_types(::Type{T}) where {T} =
    T isa DataType && (T <: Pair || T <: Tuple{Any,Any})

table_for(blank::HashTable, ::Type{T}) where {T} = has_entry_types(T) ? empty(blank, fieldtype(T, 1), fieldtype(T, 2)) : blank

table_of(blank::HashTable, entries) =
    has_entry_types(eltype(entries)) ? add_entries!(table_for(blank, eltype(entries)), entries) : gather_entries(blank, entries)

for Table in (:Dict, :IdDict)
    @eval begin
        $Table() = $Table{Any,Any}()
        $Table(entries) = table_of($Table(), entries)
        $Table(entries::Pair...) = gather_entries($Table(), entries)
        $Table(entries::Pair{K,V}...) where {K,V} = $Table{K,V}(entries...)
        $Table(d::AbstractDict{K,V}) where {K,V} = $Table{K,V}(d)
        $Table{K,V}(entries) where {K,V} = add_entries!($Table{K,V}(), entries)
        $Table{K,V}(entries::Pair...) where {K,V} = add_entries!(sizehint!($Table{K,V}(), length(entries)), entries)
        $Table{K,V}(d::$Table{K,V}) where {K,V} = copy(d)
    end
end
