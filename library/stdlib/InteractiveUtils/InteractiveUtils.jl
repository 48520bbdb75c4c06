"Tools for exploring types and methods."
module InteractiveUtils

using Base: unwrap_unionall, call_parts, dispatch_type

export subtypes, supertypes, methodswith, @which, @functionloc

# Each value that is bound in a loaded module.
function all_bound_values()
    found, pending = IdSet(), Module[Main, Base, Core, Base.__toplevel__]
    while !isempty(pending)
        m = pop!(pending)
        for name in names(m; all=true)
            isdefined(m, name) || continue
            value = getglobal(m, name)
            in!(value, found) || value isa Module && push!(pending, value)
        end
    end
    return found
end

is_declared_type(x) = unwrap_unionall(x) isa DataType && x === unwrap_unionall(x).name.wrapper

"The types that were declared directly below `T`, sorted by name."
function subtypes(T::Type)
    isabstracttype(T) || return Type[]
    parent = Base.typename(T)
    children = Any[typeintersect(S, T) for S in all_bound_values()
                   if is_declared_type(S) && S !== Any && Base.typename(supertype(S)) === parent]
    return sort!(filter!(S -> S !== Union{}, children); by=string)
end

"The tuple of `T` and each type above it, up to `Any`."
supertypes(T::Type) = T === Any ? (Any,) : (T, supertypes(supertype(T))...)

"The methods, of one function or of all, that declare an argument of type `T`; with `supertypes`, or above it."
function methodswith(T::Type, f; supertypes::Bool=false)
    is_wanted(P) = P isa Type && P !== Any && (supertypes ? T <: P : P == T)
    argument_types(sig) = (Base.rewrap_unionall(Base.unwrapva(P), sig) for P in Iterators.drop(unwrap_unionall(sig).parameters, 1))
    return filter(method -> any(is_wanted, argument_types(method.sig)), collect(methods(f)))
end

methodswith(T::Type; supertypes::Bool=false) =
    Method[method for f in all_bound_values() if f isa Function for method in methodswith(T, f; supertypes)]

ask_about_call(question, f, arguments...) = question(f, Tuple{map(dispatch_type, arguments)...})

function about_call(question, ex)
    f, arguments, _ = call_parts(ex)
    return esc(Expr(:call, ask_about_call, question, f, arguments...))
end

"The method that a call would run, or the module in which a name is bound."
macro which(ex)
    ex isa Symbol ? :(which($__module__, $(QuoteNode(ex)))) : about_call(which, ex)
end

"The file and line of the method that a call would run."
macro functionloc(ex)
    about_call(functionloc, ex)
end

include("desktop.jl")
include("reports.jl")

end
