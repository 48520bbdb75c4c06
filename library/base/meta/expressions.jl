# Comparing, hashing, cleaning and expanding expressions.

export macroexpand, @macroexpand, @macroexpand1

hash(ex::Expr, h::UInt) = hash(ex.args, hash(ex.head, h + 0x7a1c39e45d08b6f3))
hash(node::QuoteNode, h::UInt) = hash(node.value, h + 0x2e95d7104c6ab38d)

"Deletes the line numbers from each block of `ex`, and returns it."
remove_linenums!(other) = other
function remove_linenums!(ex::Expr)
    if ex.head === :block || ex.head === :quote
        filter!(arg -> !(arg isa LineNumberNode || isexpr(arg, :line)), ex.args)
    end
    foreach(remove_linenums!, ex.args)
    return ex
end

"The expression with its macros expanded in module `m`: all of them, or with `recursive=false` only the outermost."
macroexpand(m::Module, ex; recursive::Bool=true) = Core.macroexpand(m, ex, recursive)

expansion(m, ex, recursive::Bool) = :(Core.macroexpand($m, $(QuoteNode(ex)), $recursive))

"The expression with all its macros expanded, in this module or in the one given first."
macro macroexpand(ex)
    expansion(__module__, ex, true)
end

macro macroexpand(m, ex)
    expansion(esc(m), ex, true)
end

"The expression with its outermost macros expanded once."
macro macroexpand1(ex)
    expansion(__module__, ex, false)
end

macro macroexpand1(m, ex)
    expansion(esc(m), ex, false)
end
