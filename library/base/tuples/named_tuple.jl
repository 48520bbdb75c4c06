# Named tuples, which also carry keyword arguments.

export merge, haskey, @NamedTuple

@noinline throw_name_count() = error("NamedTuple names and field types must have matching lengths")

function NamedTuple{names}(t::Tuple) where {names}
    nfields(t) === nfields(names) || throw_name_count()
    return Core.new_from_tuple(NamedTuple{names,typeof(t)}, t)
end

function NamedTuple{names,T}(t::Tuple) where {names,T<:Tuple}
    nfields(t) === nfields(names) || throw_argument_error("Wrong number of arguments to named tuple constructor.")
    return Core.new_from_tuple(NamedTuple{names,T}, convert(T, t))
end

NamedTuple() = Core.new(NamedTuple{(),Tuple{}})
NamedTuple(iterator) = merge(NamedTuple(), iterator)
NamedTuple{names}(iterator) where {names} = NamedTuple{names}(Tuple(iterator))
NamedTuple{names,T}(iterator) where {names,T<:Tuple} = NamedTuple{names,T}(T(iterator))
NamedTuple{names,T}(nt::NamedTuple) where {names,T<:Tuple} = NamedTuple{names,T}(Tuple(NamedTuple{names}(nt)))

has_name(names::Tuple, name::Symbol) = names !== () && (names[1] === name || has_name(tail(names), name))

function names_without(names::Tuple, unwanted::Tuple)
    kept = ()
    for name in names
        has_name(unwanted, name) || (kept = (kept..., name))
    end
    return kept
end

# The code that builds a named tuple of `names`, reading each from the variable that `source(name)` names.
function selection(source, names::Tuple)
    types = unrolled(i -> :(fieldtype(typeof($(source(names[i]))), $(QuoteNode(names[i])))), :tuple, length(names))
    fields = unrolled(i -> :(getfield($(source(names[i])), $(QuoteNode(names[i])))), :tuple, length(names))
    return :(Core.new(NamedTuple{$names,Tuple{$(types.args...)}}, $(fields.args...)))
end

@generated NamedTuple{names}(nt::NamedTuple) where {names} = selection(_ -> :nt, names)

"A dictionary or named tuple with the entries of all the arguments. Of equal keys, the last wins."
merge(nt::NamedTuple) = nt
merge(a::NamedTuple, ::NamedTuple{()}) = a
merge(::NamedTuple{()}, b::NamedTuple) = b
merge(a::NamedTuple{()}, ::NamedTuple{()}) = a
merge(a::NamedTuple, b::NamedTuple, c::NamedTuple, rest::NamedTuple...) = fold_arguments(merge, a, b, c, rest...)
@generated merge(a::NamedTuple{old}, b::NamedTuple{new}) where {old,new} =
    selection(name -> has_name(new, name) ? :b : :a, (old..., names_without(new, old)...))

function merge(nt::NamedTuple, entries)
    names, fields = Symbol[], Any[]
    for (name, value) in entries
        i = findfirst(==(name::Symbol), names)
        if i === nothing
            push!(names, name)
            push!(fields, value)
        else
            fields[i] = value
        end
    end
    return merge(nt, NamedTuple{(names...,)}((fields...,)))
end

"The fields of a named tuple that another named tuple, or its type, does not name."
structdiff(a::NamedTuple, ::NamedTuple{names}) where {names} = structdiff(a, NamedTuple{names})
@generated structdiff(a::NamedTuple{present}, ::Type{NamedTuple{unwanted}}) where {present,unwanted} =
    selection(_ -> :a, names_without(present, unwanted))

length(nt::NamedTuple) = nfields(nt)
isempty(nt::NamedTuple) = nfields(nt) === 0
firstindex(::NamedTuple) = 1
lastindex(nt::NamedTuple) = nfields(nt)
prevind(::NamedTuple, i::Integer) = Int(i) - 1
nextind(::NamedTuple, i::Integer) = Int(i) + 1
keys(::NamedTuple{names}) where {names} = names
values(nt::NamedTuple) = (nt...,)
propertynames(nt::NamedTuple) = keys(nt)
empty(::NamedTuple) = NamedTuple()
keytype(::Union{NamedTuple,Type{<:NamedTuple}}) = Symbol
valtype(nt::Union{NamedTuple,Type{<:NamedTuple}}) = eltype(nt)
eltype(::Type{<:NamedTuple{<:Any,T}}) where {T} = eltype(T)

getindex(nt::NamedTuple, i::Int) = getfield(nt, i)
getindex(nt::NamedTuple, name::Symbol) = getfield(nt, name)
getindex(nt::NamedTuple, ::Colon) = nt
@inline getindex(nt::NamedTuple, names::Tuple{Vararg{Symbol}}) = NamedTuple{names}(nt)
getindex(nt::NamedTuple, names::AbstractVector{Symbol}) = nt[Tuple(names)]
iterate(nt::NamedTuple, i::Int=1) = i > nfields(nt) ? nothing : (getfield(nt, i), i + 1)
indexed_iterate(nt::NamedTuple, i::Int, state=1) = (getfield(nt, i), i + 1)
setindex(nt::NamedTuple, value, name::Symbol) = merge(nt, NamedTuple{(name,)}((value,)))

"Whether a collection has an entry for the key."
haskey(nt::NamedTuple, key::Union{Int,Symbol}) = isdefined(nt, key)
get(nt::NamedTuple, key::Union{Int,Symbol}, default) = isdefined(nt, key) ? getfield(nt, key) : default
get(f::Callable, nt::NamedTuple, key::Union{Int,Symbol}) = isdefined(nt, key) ? getfield(nt, key) : f()

first(nt::NamedTuple) = getfield(nt, 1)
last(nt::NamedTuple) = getfield(nt, nfields(nt))
tail(nt::NamedTuple{names}) where {names} = NamedTuple{tail(names)}(nt)
front(nt::NamedTuple{names}) where {names} = NamedTuple{front(names)}(nt)
reverse(nt::NamedTuple{names}) where {names} = NamedTuple{reverse(names)}(nt)
rest(nt::NamedTuple) = nt
rest(nt::NamedTuple{names}, i::Int) where {names} = NamedTuple{rest(names, i)}(nt)
filter(keep, nt::NamedTuple) = nt[filter(name -> keep(nt[name]), keys(nt))]

function split_rest(nt::NamedTuple{names}, n::Int, state...) where {names}
    middle, ending = split_rest(names, n, state...)
    return nt[middle], nt[ending]
end

function map(f, nt::NamedTuple{names}, others::NamedTuple...) where {names}
    all(other -> keys(other) === names, others) || throw_argument_error("Named tuple names do not match.")
    return NamedTuple{names}(map(f, values(nt), map(values, others)...))
end

(==)(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && values(a) == values(b)
isequal(a::NamedTuple, b::NamedTuple) = keys(a) === keys(b) && isequal(values(a), values(b))
(<)(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = values(a) < values(b)
isless(a::NamedTuple{names}, b::NamedTuple{names}) where {names} = isless(values(a), values(b))
hash(nt::NamedTuple, h::UInt) = hash(values(nt), h + Core.objectid(keys(nt)))

convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names}) where {names,T<:Tuple} = NamedTuple{names,T}(values(nt))
convert(::Type{NamedTuple{names,T}}, nt::NamedTuple{names,T}) where {names,T<:Tuple} = nt

function named_tuple_type(declarations)
    isexpr(declarations, :braces) || isexpr(declarations, :block) ||
        throw_argument_error("@NamedTuple expects {...} or begin...end")
    names, types = (), ()
    for field in declarations.args
        field isa LineNumberNode && continue
        field isa Symbol || isexpr(field, :(::)) ||
            throw_argument_error("@NamedTuple must contain a sequence of name or name::type expressions")
        names = (names..., QuoteNode(field isa Symbol ? field : field.args[1]))
        types = (types..., field isa Symbol ? Any : esc(field.args[2]))
    end
    return :(NamedTuple{($(names...),),Tuple{$(types...)}})
end

"A named tuple type, written as fields: `@NamedTuple{a::Int, b}`."
macro NamedTuple(declarations)
    named_tuple_type(declarations)
end
