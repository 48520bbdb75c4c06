# Sets that are the keys of a hash table.

export Set, IdSet

"A collection of distinct values of type `T`, compared by `isequal`."
struct Set{T} <: AbstractSet{T}
    dict::Dict{T,Nothing}
    Set{T}() where {T} = new{T}(Dict{T,Nothing}())
end

"A collection of distinct values, compared by `===`."
struct IdSet{T} <: AbstractSet{T}
    dict::IdDict{T,Nothing}
    IdSet{T}() where {T} = new{T}(IdDict{T,Nothing}())
end

const HashSet{T} = Union{Set{T},IdSet{T}}

# The elements in a collection whose `eltype` is worth having.
typed_elements(iterator) = IteratorEltype(iterator) isa HasEltype ? iterator : collect(iterator)

for Kind in (:Set, :IdSet)
    @eval begin
        $Kind() = $Kind{Any}()
        $Kind{T}(elements) where {T} = union!($Kind{T}(), elements)
        $Kind{T}(s::$Kind{T}) where {T} = copy(s)
        $Kind(elements) = (typed = typed_elements(elements); $Kind{eltype(typed)}(typed))
    end
end

length(s::HashSet) = length(s.dict)
in(x, s::HashSet) = find_slot(s.dict, x) > 0
push!(s::HashSet, x) = (s.dict[x] = nothing; s)
delete!(s::HashSet, x) = (delete!(s.dict, x); s)
empty!(s::HashSet) = (empty!(s.dict); s)
empty(::IdSet{T}, ::Type{U}=T) where {T,U} = IdSet{U}()
copy(s::HashSet) = Core.new(typeof(s), copy(s.dict))
copymutable(s::HashSet) = copy(s)
sizehint!(s::HashSet, n::Integer; shrink::Bool=true) = (sizehint!(s.dict, n; shrink); s)
@inline iterate(s::HashSet, from::Int=s.dict.floor) = iterate_column(s.dict, :keys, from)
filter!(keep, s::HashSet) = (filter!(entry -> keep(entry.first), s.dict); s)

# One search serves both to ask and to add.
function in!(x, s::HashSet{T}) where {T}
    x isa T || return x in s || (push!(s, x); false)
    d = s.dict
    h = key_hash(d, x)
    d.count > 0 && probe(d, x, h) > 0 && return true
    insert_entry!(d, x, nothing, h)
    return false
end

function pop!(s::HashSet)
    isempty(s) && throw_argument_error("set must be non-empty")
    return pop!(s.dict).first
end

function pop!(s::HashSet, x, default=Absent())
    i = find_slot(s.dict, x)
    i > 0 || return default isa Absent ? throw_key_error(x) : default
    stored = s.dict.keys[i]
    remove_slot!(s.dict, i)
    return stored
end
