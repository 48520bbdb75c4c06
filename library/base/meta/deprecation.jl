# Keeping old names alive.

export @deprecate

"Warns that a function is deprecated. Like Julia by default, it stays silent unless `force` is set."
function depwarn(message, name::Symbol; force::Bool=false)
    force && CoreLogging.warn_deprecated(message, name)
    return nothing
end

signature_callee(ex::Expr) = ex.head === :call ? ex.args[1] : signature_callee(ex.args[1])

"Defines `old`, a name or a signature, to do what `new` does, and exports its name unless told `false`."
macro deprecate(old, new, export_old=true)
    export_old = isexpr(export_old, :(=), 2) ? export_old.args[2] : export_old
    if old isa Symbol || isexpr(old, :.)
        old, new = :($old(args...; keywords...)), :($new(args...; keywords...))
    end
    isexpr(old, :call) || isexpr(old, :where) || error("invalid usage of @deprecate")
    name = signature_callee(old)
    exported = export_old === true && name isa Symbol ? Expr(:export, name) : nothing
    esc(Expr(:toplevel, exported, Expr(:function, old, Expr(:block, __source__, new))))
end

"Defines the constant `old` as `new`, and exports it unless told `false`."
macro deprecate_binding(old, new, export_old=true, notes...)
    esc(Expr(:toplevel, export_old === true ? Expr(:export, old) : nothing, :(const $old = $new)))
end
