# Finding the alias by which a type is shown, as `Vector{Int}` is for `Array{Int,1}`.

# `formals` are the variables that the name takes as parameters, and `body` is the type with them free.
struct TypeAlias
    owner::Module
    name::Symbol
    formals::Vector{TypeVar}
    body::Any
end

function split_wheres(@nospecialize(T))
    variables = TypeVar[]
    while T isa UnionAll
        push!(variables, T.var)
        T = T.body
    end
    return variables, T
end

is_whole_family(@nospecialize(T)) = (body = unwrap_unionall(T); body isa DataType && body.name.wrapper === T)

function scan_aliases(owner::Module)
    aliases = TypeAlias[]
    for name in Core.module_names(owner, owner === Main, false)
        isdefinedglobal(owner, name) && Core.is_const(owner, name) || continue
        T = getglobal(owner, name)
        T isa Union{DataType,UnionAll,Union} && !is_whole_family(T) && !has_free_typevars(T) && !(T <: Tuple) ||
            continue
        push!(aliases, TypeAlias(owner, name, split_wheres(T)...))
    end
    return aliases
end

const BASE_ALIASES = scan_aliases(Base)

# The last module that was scanned, the world then, and its aliases.
const SCANNED_ALIASES = Ref{Tuple{Module,UInt,Vector{TypeAlias}}}((Base, UInt(0), BASE_ALIASES))

function aliases_in(owner::Module)
    (owner === Core || moduleroot(owner) === Base) && return BASE_ALIASES
    scanned, world, aliases = SCANNED_ALIASES[]
    scanned === owner && world === Core.latest_world() && return aliases
    SCANNED_ALIASES[] = (owner, Core.latest_world(), scan_aliases(owner))
    return SCANNED_ALIASES[][3]
end

# How often a variable stands in a type.
function occurrences(variable::TypeVar, @nospecialize(T))
    T === variable && return 1
    T isa Union && return occurrences(variable, T.a) + occurrences(variable, T.b)
    T isa UnionAll &&
        return occurrences_in_bounds(variable, T.var) + (T.var === variable ? 0 : occurrences(variable, T.body))
    T isa TypeofVararg &&
        return occurrences(variable, unwrapva(T)) + (isdefined(T, :N) ? occurrences(variable, T.N) : 0)
    count = 0
    if T isa DataType && has_free_typevars(T)
        for parameter in T.parameters
            count += occurrences(variable, parameter)::Int
        end
    end
    return count
end

occurrences_in_bounds(variable::TypeVar, other::TypeVar) =
    occurrences(variable, other.lb) + occurrences(variable, other.ub)

# Makes `pattern` equal to `T` by filling in `values` for `formals`, if it can be done.
function bind_formals!(values::Vector{Any}, formals::Vector{TypeVar}, @nospecialize(pattern), @nospecialize(T))
    k = pattern isa TypeVar ? findfirst(formal -> formal === pattern, formals) : nothing
    if k !== nothing
        isassigned(values, k) && return values[k] === T
        values[k] = T
        limit = T isa TypeVar ? T.ub : T
        return pattern.ub === Any || has_free_typevars(pattern.ub) || limit isa Type && limit <: pattern.ub
    end
    pattern isa DataType && T isa DataType && has_free_typevars(pattern) || return pattern === T
    pattern.name === T.name && length(pattern.parameters) == length(T.parameters) || return false
    for i in 1:length(T.parameters)
        bind_formals!(values, formals, pattern.parameters[i], T.parameters[i]) || return false
    end
    return true
end

# The parameters that make `pattern`, a part of an alias, into `T`; or `nothing`.
function alias_parameters(alias::TypeAlias, @nospecialize(pattern), @nospecialize(T))
    values = Vector{Any}(undef, length(alias.formals))
    bind_formals!(values, alias.formals, pattern, T) || return nothing
    return all(k -> isassigned(values, k), 1:length(values)) ? values : nothing
end

# The one alias of a `DataType` and its parameters, or `nothing`. `variables` are those of the `where`s around it.
function find_alias(T::DataType, variables::Vector{TypeVar})
    found = nothing
    for alias in aliases_in(T.name.module)
        alias.body isa DataType && alias.body.name === T.name || continue
        parameters = alias_parameters(alias, alias.body, T)
        parameters === nothing && continue
        found === nothing || return nothing
        found = (alias, parameters)
    end
    found === nothing && return nothing
    for parameter in found[2], variable in variables
        parameter !== variable && occurrences(variable, parameter) > 0 && return nothing
    end
    return found
end

# The alias that covers most of a union's members, with its parameters and those members; or `nothing`.
function find_union_alias(members::Vector{Any})
    best = nothing
    named = Any[member for member in members if unwrap_unionall(member) isa DataType]
    for owner in unique(Module[parentmodule(member) for member in named]), alias in aliases_in(owner)
        alias.body isa Union || continue
        patterns = uniontypes(alias.body)
        length(patterns) <= length(members) || continue
        for pattern in patterns, member in named
            parameters = alias_parameters(alias, pattern, member)
            parameters === nothing && continue
            whole = getglobal(alias.owner, alias.name)
            covered = uniontypes(isempty(parameters) ? whole : whole{parameters...})
            all(part -> any(member -> member === part, members), covered) || continue
            is_better = best === nothing || (length(covered), -length(parameters)) > (length(best[3]), -length(best[2]))
            is_better && (best = (alias, parameters, covered))
        end
    end
    return best
end
