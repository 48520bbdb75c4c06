# Macros that look at the code they are given.

export @show, @static

function show_value(code::String, @nospecialize(value))
    println(code, " = ", repr(value))
    return value
end

"Prints each expression with its value, and gives the last value."
macro show(expressions...)
    calls = [:(show_value($(sprint(show_unquoted, ex)), $(esc(ex)))) for ex in expressions]
    Expr(:block, calls...)
end

function chosen_branch(m::Module, ex)
    if isexpr(ex, :if) || isexpr(ex, :elseif)
        Core.eval(m, ex.args[1]) && return ex.args[2]
        otherwise = get(ex.args, 3, nothing)
        return isexpr(otherwise, :elseif) ? chosen_branch(m, otherwise) : otherwise
    elseif isexpr(ex, :&&, 2) || isexpr(ex, :||, 2)
        decided = ex.head === :||
        Core.eval(m, ex.args[1]) == decided && return decided
        return ex.args[2]
    end
    throw(ArgumentError("invalid @static macro"))
end

"Decides an `if`, `?:`, `&&` or `||` when the macro expands, and keeps only the code that it chooses."
macro static(ex)
    esc(chosen_branch(__module__, ex))
end
