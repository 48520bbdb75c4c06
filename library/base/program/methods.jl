# Questions about methods and names.

export methods, hasmethod, which, functionloc, names, precompile
public isambiguous

"The methods that `methods` found."
struct MethodList <: AbstractArray{Method,1}
    ms::Vector{Method}
    f::Any
end
size(list::MethodList) = size(list.ms)
getindex(list::MethodList, i::Int) = list.ms[i]

function show(io::IO, list::MethodList)
    print(io, "# ", length(list), length(list) == 1 ? " method" : " methods", " for ")
    if list.f isa Function
        print(io, "generic function \"", nameof(list.f), "\" from ", parentmodule(list.f))
    else
        print(io, list.f isa Type ? "type constructor" : "callable object")
    end
    isempty(list) || print(io, ':')
    for (i, method) in enumerate(list)
        print(io, "\n [", i, "] ")
        print_signature(io, method)
        print(io, "\n     @ ", method.file, ':', method.line)
    end
end
show(io::IO, ::MIME"text/plain", list::MethodList) = show(io, list)

to_tuple_type(types::Union{Tuple,AbstractArray,SimpleVector}) = Tuple{types...}
to_tuple_type(T) = T isa Type && T <: Tuple ? T : error("expected tuple type")

# The tuple type of a call: that of the function, then those of the arguments.
@assume_effects :foldable function signature_of(F::Type, types)
    arguments = to_tuple_type(types)
    return rewrap_unionall(Tuple{F,unwrap_unionall(arguments).parameters...}, arguments)
end
signature_type(f, types) = signature_of(dispatch_type(f), types)

"The methods of `f`: all, or those that could take arguments of the given types, or those of some modules."
function methods(f, types=Tuple, modules::Union{Module,AbstractArray{Module},AbstractSet{Module},Nothing}=nothing)
    found = collect(Method, Core.matching_methods(signature_type(f, types)))
    modules === nothing || filter!(method -> modules isa Module ? method.module === modules : method.module in modules, found)
    return MethodList(found, f)
end
methods(f, modules::Union{Module,AbstractArray{Module},AbstractSet{Module}}) = methods(f, Tuple, modules)

"Whether a method of `f` takes all arguments of the given types, and the keywords named, if any."
hasmethod(f, types) = Core.which_method(signature_type(f, types)) !== nothing

function hasmethod(f, types, keywords::Tuple{Vararg{Symbol}})
    hasmethod(f, types) || return false
    accepted = keyword_names(which(f, types))
    return any(contains("..."), accepted) || all(name -> String(name) in accepted, keywords)
end

"The method that `f` would run on arguments of the given types; or the module in which a name is bound."
function which(f, types)
    method = Core.which_method(signature_type(f, types))
    method === nothing && error("no unique matching method found for the specified argument types")
    return method::Method
end

function which(m::Module, name::Symbol)
    isdefined(m, name) || error("\"", name, "\" is not defined in module ", m)
    return binding_module(m, name)
end

"Whether some call fits both methods, and has no most specific method to run."
function isambiguous(a::Method, b::Method)
    (a === b || Core.more_specific(a.sig, b.sig) || Core.more_specific(b.sig, a.sig)) && return false
    shared = typeintersect(a.sig, b.sig)
    return shared !== Union{} && Core.which_method(shared) === nothing
end

parentmodule(f, types) = which(f, types).module

"The file and line at which a method was defined."
functionloc(method::Method) = (String(method.file), Int32(method.line))
functionloc(f, types) = functionloc(which(f, types))
functionloc(f) = functionloc(only(methods(f)))

# The argument types of a function that has one method; else any.
default_types(f) = length(methods(f)) == 1 ? tuple_type_tail(only(methods(f)).sig) : Tuple

infer_return_type(f, types=default_types(f)) = Core.return_type(signature_type(f, types))
return_types(f, types=default_types(f)) =
    Any[Core.return_type(typeintersect(signature_type(f, types), method.sig)) for method in methods(f, types)]

"Whether `f` has a method for the given types. Limpid compiles it when it has become hot."
precompile(f, types::Tuple) = hasmethod(f, types)
precompile(signature::Type) = Core.which_method(signature) !== nothing

"The sorted public names of a module; with `all`, its private ones too, and with `imported`, those it imports."
names(m::Module; all::Bool=false, imported::Bool=false) = sort!(collect(Symbol, Core.module_names(m, all, imported)))

get_world_counter() = Core.latest_world()
tls_world_age() = Core.current_world()

# Packages reach inference by this name.
Core.eval(Core, :(baremodule Compiler
    return_type(signature::Type) = Core.return_type(signature)
    return_type(f, types::Type) = Core.return_type($signature_type(f, types))
end))
