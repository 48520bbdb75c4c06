# Macros that change how a call is made.

export @invoke, @invokelatest, @fastmath

# The function, positional arguments and keywords of a call, or of the call that indexing or a dot stands for.
function call_parts(ex)
    if isexpr(ex, :call)
        positional, keywords = Any[], Any[]
        for argument in ex.args[2:end]
            isexpr(argument, :parameters) ? append!(keywords, argument.args) :
                push!(isexpr(argument, :kw) ? keywords : positional, argument)
        end
        return ex.args[1], positional, keywords
    end
    isexpr(ex, :.) && return getproperty, ex.args, Any[]
    isexpr(ex, :ref) && return getindex, ex.args, Any[]
    if isexpr(ex, :(=), 2)
        target, value = ex.args
        isexpr(target, :.) && return setproperty!, Any[target.args..., value], Any[]
        isexpr(target, :ref) && return setindex!, Any[target.args[1], value, target.args[2:end]...], Any[]
    end
    throw_argument_error("expected a `:call` expression `f(args...; kwargs...)`")
end

call_with_keywords(keywords::Vector{Any}, f, arguments...) =
    isempty(keywords) ? Expr(:call, f, arguments...) : Expr(:call, f, Expr(:parameters, keywords...), arguments...)

"Calls the method for the types written: `@invoke f(x::Integer, y)`."
macro invoke(ex)
    f, arguments, keywords = call_parts(ex)
    bindings, types, names = Expr(:block), Any[], Symbol[]
    for argument in arguments
        name = gensym()
        is_typed = isexpr(argument, :(::), 2)
        push!(names, name)
        push!(bindings.args, Expr(:(=), name, is_typed ? argument.args[1] : argument))
        push!(types, is_typed ? argument.args[2] : Expr(:call, dispatch_type, name))
    end
    return esc(Expr(:let, bindings, call_with_keywords(keywords, GlobalRef(Core, :invoke), f, Expr(:curly, Tuple, types...), names...)))
end

"Makes a call that sees every method defined so far, even since the caller began."
macro invokelatest(ex)
    f, arguments, keywords = call_parts(ex)
    if f isa Symbol
        f = Expr(:if, Expr(:isdefined, f), f, Expr(:call, invokelatest, getglobal, __module__, QuoteNode(f)))
    elseif isexpr(f, :.)
        f = Expr(:call, invokelatest, getproperty, f.args...)
    end
    return esc(call_with_keywords(keywords, GlobalRef(Core, :invokelatest), f, arguments...))
end

Core.kwcall(keywords::NamedTuple, ::typeof(invokelatest), f, arguments...) = invokelatest(Core.kwcall, keywords, f, arguments...)

function Core.kwcall(keywords::NamedTuple, ::typeof(invoke), f, types::Type, arguments...)
    signature = Tuple{typeof(keywords),dispatch_type(f),unwrap_unionall(types).parameters...}
    return invoke(Core.kwcall, rewrap_unionall(signature, types), keywords, f, arguments...)
end

"Permits floating-point arithmetic to be rearranged. Limpid computes the expression as it is written."
macro fastmath(ex)
    esc(ex)
end

