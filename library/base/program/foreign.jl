# Calling C, being called by it, and finding its libraries.

export @ccall, @cfunction, cglobal

"The folders in which a library is sought before the system's own."
const DL_LOAD_PATH = String[]

"The address of a C variable, given as `ccall` takes a function: `cglobal((:errors, \"libfoo\"), Cint)`."
cglobal(target) = Core.foreign_address(target)
cglobal(target, ::Type{T}) where {T} = Ptr{T}(Core.foreign_address(target))

"Calls a C function: `@ccall library.name(x::Cint; variadic::Cdouble)::Cint`."
macro ccall(parts...)
    # `gc_safe` is only a hint.
    is_option(part) = isexpr(part, :(=), 2) && part.args[1] === :gc_safe
    length(parts) == 1 || length(parts) == 2 && is_option(parts[1]) ||
        throw_argument_error("@ccall needs a function signature with a return type")
    ex = parts[end]
    isexpr(ex, :(::), 2) || throw_argument_error("@ccall needs a function signature with a return type")
    isexpr(ex.args[1], :call) || throw_argument_error("@ccall has to take a function call")
    f, fixed, variadic = call_parts(ex.args[1])
    target = f isa Symbol ? QuoteNode(f) : isexpr(f, :.) ? Expr(:tuple, f.args[2], f.args[1]) : isexpr(f, :$) ? f.args[1] :
        throw_argument_error("@ccall calls a name, `library.name` or `\$pointer`")
    body, types, kept, passed = Expr(:block), Any[], Symbol[], Any[]
    for argument in [fixed; variadic]
        isexpr(argument, :(::), 2) || throw_argument_error("args in @ccall need type annotations. '", argument, "' doesn't have one.")
        value, T = argument.args
        push!(types, T)
        push!(kept, gensym())
        push!(body.args, :(local $(kept[end]) = $cconvert($T, $value)))
        push!(passed, :($unsafe_convert($T, $(kept[end]))))
    end
    call = Expr(:call, GlobalRef(Core, :foreign_call), target, ex.args[2], Expr(:curly, Tuple, types...),
                isempty(variadic) ? -1 : length(fixed), passed...)
    push!(body.args, Expr(:gc_preserve, call, kept...))
    return esc(body)
end
"A function that C can call, at the address `ptr`, for as long as this object is alive."
mutable struct CFunction <: Ref{Cvoid}
    ptr::Ptr{Cvoid}
    const f::Any

    function CFunction(f, result, arguments)
        callback = new(C_NULL, f)
        callback.ptr = Core.new_callback(callback, result, arguments)
        return finalizer(unused -> Core.free_callback(unused.ptr), callback)
    end
end

unsafe_convert(::Type{Ptr{Cvoid}}, callback::CFunction) = callback.ptr

const LASTING_CALLBACKS = IdDict{Any,CFunction}()

lasting_callback(f, result, arguments) =
    get!(() -> CFunction(f, result, arguments), LASTING_CALLBACKS, (f, result, arguments)).ptr

"""
A pointer through which C can call `f`: `@cfunction(f, Cint, (Cdouble, Ref{Cint}))`. With `\$f`, it is a `CFunction`, which
is freed when it is no longer reached, as suits a closure.
"""
macro cfunction(f, result, arguments)
    isexpr(arguments, :tuple) || throw_argument_error("@cfunction argument types must be a literal tuple")
    make, callee = isexpr(f, :$) ? (CFunction, f.args[1]) : (lasting_callback, f)
    return esc(Expr(:call, make, callee, result, Expr(:curly, Tuple, arguments.args...)))
end
