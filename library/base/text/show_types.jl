# Showing types. The setting `:bound_variable` lists the variables whose `where` is, or will be, written elsewhere.

show(io::IO, @nospecialize(T::Type)) = show_type(io, T)

function show(io::IO, ::MIME"text/plain", @nospecialize(T::Type))
    text = shown_text(io, T)
    print(io, text)
    is_compact(io) && return
    if T isa DataType && is_global_function(T)
        return print(io, " (singleton type of function ", T.name.singletonname, ", subtype of Function)")
    end
    spelled_out = shown_text(with_setting(io, :compact, false), T)
    head(text::String) = first(eachsplit(text, ('{', ' ')))
    head(spelled_out) == head(text) || print(io, " (alias for ", spelled_out, ')')
    return
end

function show_type(io::IO, @nospecialize(T))
    T === Union{} && return print(io, "Union{}")
    T === Tuple && return print(io, "Tuple")
    is_whole_family(T) && return print_type_name(io, unwrap_unionall(T))
    variables, body = split_wheres(T)
    for variable in variables
        io = bind_variable(io, variable)
    end
    if body isa Union
        show_union(io, body, variables)
    elseif body isa DataType
        show_datatype(io, body, variables)
    else
        show(io, body)
    end
    show_wheres(io, variables)
end

function print_type_name(io::IO, T::DataType)
    is_global_function(T) || return print_global(io, T.name.module, T.name.name)
    print(io, "typeof(")
    print_global(io, T.name.module, T.name.singletonname)
    print(io, ')')
end

bound_variables(io::IO) = Pair{TypeVar,Symbol}[setting.value for setting in all_settings(io) if setting.key === :bound_variable]

# A variable is renamed if it would hide another.
function bind_variable(io::IO, variable::TypeVar)
    taken = Symbol[name for (other, name) in bound_variables(io) if other !== variable]
    name, number = variable.name, 0
    while name in taken
        name = Symbol(variable.name, number += 1)
    end
    return with_setting(io, :bound_variable, variable => name)
end

function bound_name(io::IO, variable::TypeVar)
    for (other, name) in bound_variables(io)
        other === variable && return name
    end
    return nothing
end

# Julia's convention is that `:compact => false`, said outright, spells aliases out.
function may_use_alias(io::IO, @nospecialize(T))
    get(io, :compact, true)::Bool || return false
    has_free_typevars(T) || return true
    return !has_free_typevars(foldl((body, (variable, _)) -> UnionAll(variable, body), bound_variables(io); init=T))
end

show_parameter(io::IO, @nospecialize(x)) = x isa Type && has_free_typevars(x) ? show_type(io, x) : show(io, x)

function show_parameter_list(io::IO, parameters)
    for i in 1:length(parameters)
        i > 1 && print(io, ", ")
        show_parameter(io, parameters[i])
    end
end

function show_datatype(io::IO, T::DataType, variables::Vector{TypeVar})
    haskey(io, :typeinfo) && (io = with_setting(io, :typeinfo, Any))
    T.name === Tuple.name && return show_tuple_type(io, T)
    T.name === typename(NamedTuple) && has_named_fields(T) && return show_named_tuple_type(io, T)
    found = may_use_alias(io, T) ? find_alias(T, variables) : nothing
    found === nothing || return show_alias(io, found[1], found[2], variables)
    print_type_name(io, T)
    show_parameters(io, Any[T.parameters...], split_wheres(T.name.wrapper)[1], variables)
end

function show_alias(io::IO, alias::TypeAlias, parameters::Vector{Any}, variables::Vector{TypeVar})
    print_global(io, alias.owner, alias.name)
    show_parameters(io, parameters, alias.formals, variables)
end

function is_used_once(variable::TypeVar, parameters::Vector{Any}, variables::Vector{TypeVar})
    sum(parameter -> occurrences(variable, parameter), parameters) == 1 || return false
    return all(other -> occurrences_in_bounds(variable, other) == 0, variables)
end

function has_same_bounds(variable::TypeVar, formal::TypeVar, formals::Vector{TypeVar}, parameters::Vector{Any})
    return bind_formals!(copy(parameters), formals, formal.ub, variable.ub) && variable.lb === formal.lb ||
        variable.ub == formal.ub && variable.lb == formal.lb
end

is_anonymous(variable::TypeVar) =
    startswith(String(variable.name), '#') && (variable.lb === Union{} || variable.ub === Any)

# Takes out of `variables` those that need no `where`: the trailing ones that go without saying, and those
# like `<:Real`.
function show_parameters(io::IO, parameters::Vector{Any}, formals::Vector{TypeVar}, variables::Vector{TypeVar})
    all_parameters = copy(parameters)
    while !isempty(variables) && !isempty(parameters) && parameters[end] === variables[end]
        is_used_once(variables[end], parameters, variables) || break
        has_same_bounds(variables[end], formals[length(parameters)], formals, all_parameters) || break
        pop!(parameters)
        pop!(variables)
    end
    isempty(parameters) && return
    print(io, '{')
    for i in 1:length(parameters)
        i > 1 && print(io, ", ")
        parameter = parameters[i]
        k = parameter isa TypeVar ? findfirst(variable -> variable === parameter, variables) : nothing
        if k !== nothing && is_anonymous(parameter) && is_used_once(parameter, parameters, variables)
            deleteat!(variables, k)
            print(io, parameter.lb === Union{} ? "<:" : ">:")
            show_parameter(io, parameter.lb === Union{} ? parameter.ub : parameter.lb)
        else
            show_parameter(io, parameter)
        end
    end
    print(io, '}')
end

function show_tuple_type(io::IO, T::DataType)
    parameters = Any[T.parameters...]
    isempty(parameters) && return print(io, "Tuple{}")
    final = parameters[end]
    repeats = length(parameters) - something(findlast(parameter -> parameter !== final, parameters), 0)
    if repeats > 3 && final isa Union{Type,TypeVar}
        final = Vararg{final,repeats}
        parameters = push!(parameters[1:end-repeats], final)
    end
    is_uniform = length(parameters) == 1 && final isa TypeofVararg && isdefined(final, :N)
    print(io, is_uniform ? "NTuple{" : "Tuple{")
    show_parameter_list(io, is_uniform ? Any[final.N, final.T] : parameters)
    print(io, '}')
end

function has_named_fields(T::DataType)
    names, types = T.parameters[1], T.parameters[2]
    return names isa Tuple && types isa DataType && !isvatuple(types) && length(names) == length(types.parameters)
end

function show_named_tuple_type(io::IO, T::DataType)
    print(io, "@NamedTuple{")
    for (i, name) in enumerate(T.parameters[1])
        i > 1 && print(io, ", ")
        print_name(io, name)
        type = T.parameters[2].parameters[i]
        type === Any || (print(io, "::"); show_parameter(io, type))
    end
    print(io, '}')
end

# A member that alone answers to its alias is written after the others.
function aliases_last(members::Vector)
    aliases = Any[member isa DataType ? find_alias(member, TypeVar[]) : nothing for member in members]
    is_late(i) = aliases[i] !== nothing && count(other -> other !== nothing && other[1] === aliases[i][1], aliases) == 1
    return members[[filter(!is_late, eachindex(members)); filter(is_late, eachindex(members))]]
end

function show_union(io::IO, T::Union, variables::Vector{TypeVar})
    members = uniontypes(T)
    found = may_use_alias(io, T) ? find_union_alias(members) : nothing
    found !== nothing && length(found[3]) == length(members) && return show_alias(io, found[1], found[2], variables)
    print(io, "Union{")
    if found === nothing
        show_parameter_list(io, may_use_alias(io, T) ? aliases_last(members) : members)
    else
        show_parameter_list(io, filter(member -> !any(part -> part === member, found[3]), members))
        print(io, ", ")
        show_alias(io, found[1], found[2], TypeVar[])
    end
    print(io, '}')
end

function show_wheres(io::IO, variables::Vector{TypeVar})
    isempty(variables) && return
    print(io, length(variables) == 1 ? " where " : " where {")
    for (i, variable) in enumerate(variables)
        i > 1 && print(io, ", ")
        show_with_bounds(io, variable)
    end
    length(variables) == 1 || print(io, '}')
    return
end

function show_bound(io::IO, @nospecialize(bound))
    is_open = bound isa UnionAll && !is_whole_family(bound)
    is_open && print(io, '(')
    show_parameter(io, bound)
    is_open && print(io, ')')
end

function show_with_bounds(io::IO, variable::TypeVar)
    has_lower, has_upper = variable.lb !== Union{}, variable.ub !== Any
    has_lower && has_upper && (show_bound(io, variable.lb); print(io, "<:"))
    print_name(io, something(bound_name(io, variable), variable.name))
    has_upper && (print(io, "<:"); show_bound(io, variable.ub))
    has_lower && !has_upper && (print(io, ">:"); show_bound(io, variable.lb))
    return
end

function show(io::IO, variable::TypeVar)
    name = bound_name(io, variable)
    name === nothing ? show_with_bounds(io, variable) : print_name(io, name)
end

function show(io::IO, repeated::TypeofVararg)
    isdefined(repeated, :T) || return print(io, "Vararg")
    print(io, "Vararg{")
    show_parameter_list(io, isdefined(repeated, :N) ? Any[repeated.T, repeated.N] : Any[repeated.T])
    print(io, '}')
end
