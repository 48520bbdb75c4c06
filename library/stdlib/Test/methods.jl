# Checks of the methods that a module defines.

is_within(m::Module, outer::Module, recursive::Bool) =
    m === outer || recursive && parentmodule(m) !== m && is_within(parentmodule(m), outer, true)

function own_methods(modules::Tuple, recursive::Bool)
    everything = Core.matching_methods(Tuple)
    return Method[method for method in everything if any(m -> is_within(method.module, m, recursive), modules)]
end

"The pairs of methods, one of them from these modules, between which some call cannot choose."
function detect_ambiguities(modules::Module...; recursive::Bool=false, options...)
    found = Tuple{Method,Method}[]
    for a in own_methods(modules, recursive), b in Core.matching_methods(a.sig)
        (b, a) in found || Base.isambiguous(a, b) && push!(found, (a, b))
    end
    return found
end

# Whether every call that matches `T` gives `variable` a value.
function pins(@nospecialize(T), variable::TypeVar, invariant::Bool)
    T === variable && return true
    T isa UnionAll && return pins(T.body, variable, invariant) || invariant && pins(T.var.ub, variable, false)
    T isa Union && return (invariant ? any : all)(member -> pins(member, variable, invariant), (T.a, T.b))
    if T isa Core.TypeofVararg
        return isdefined(T, :N) && T.N === variable || invariant && isdefined(T, :T) && pins(T.T, variable, true)
    end
    return T isa DataType && any(parameter -> pins(parameter, variable, invariant || !(T <: Tuple)), T.parameters)
end

function has_unbound_variable(@nospecialize(signature))
    signature isa UnionAll || return false
    return !pins(signature.body, signature.var, false) || has_unbound_variable(signature.body)
end

"The methods of these modules with a `where` variable that some call leaves without a value."
detect_unbound_args(modules::Module...; recursive::Bool=false, options...) =
    filter(method -> has_unbound_variable(method.sig), own_methods(modules, recursive))
