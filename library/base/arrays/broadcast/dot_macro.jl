"`@. ex` makes each call, operator and assignment in `ex` dotted, except for calls that have `\$` in front."
macro __dot__(ex)
    return esc(dotted(ex))
end

dotted(x) = x
function dotted(ex::Expr)
    head, args = ex.head, ex.args
    head === :$ && return args[1]
    parts = Any[dotted(arg) for arg in args]
    if head === :call
        callee = args[1]
        # `@views` may have been here first.
        plain = callee in (:(:), :.., GlobalRef(Base, :viewed)) || isexpr(callee, :$) || is_dotted(callee)
        plain || return dotted_call(parts[1], parts[2:end])
    elseif head === :comparison
        for i in 2:2:length(parts)
            parts[i] = dotted_operator(parts[i])
        end
    elseif head === :let || head === :for
        parts[1] = undotted_bindings(parts[1])
    elseif head === :(=) || head === :function || head === :macro
        head === :(=) && !isexpr(args[1], (:call, :where)) && return Expr(:(.=), parts...)
        parts[1] = args[1]
    elseif head === :<: || head === :>:
        return dotted_call(head, parts)
    elseif head === :&& || head === :|| || is_update(head)
        return Expr(dotted_operator(head), parts...)
    elseif head === :generator || head === :filter
        parts[2:end] = map(undotted_bindings, parts[2:end])
    end
    return Expr(head, parts...)
end

is_dotted(name) = name isa Symbol && startswith(String(name), '.')
is_update(head::Symbol) = endswith(String(head), '=') && !is_dotted(head)
dotted_operator(op) = op isa Symbol && !is_dotted(op) ? Symbol('.', op) : op

function dotted_call(callee, args::Vector{Any})
    callee isa Symbol && Base.isoperator(callee) && return Expr(:call, dotted_operator(callee), args...)
    return Expr(:., callee, Expr(:tuple, args...))
end

# The `=` of a `let`, a `for` or a generator binds a name, and is no assignment to broadcast.
function undotted_bindings(ex)
    isexpr(ex, :(.=)) && return Expr(:(=), ex.args...)
    return isexpr(ex, :block) ? Expr(:block, map(undotted_bindings, ex.args)...) : ex
end
