# Macros that look at the code they are given.

export @show, @static, Docs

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

"Finding docstrings."
module Docs

using Base: isexpr
import Core: @doc

export @doc
public hasdoc

"The docstrings of a name, in the order in which they were written."
struct DocStr
    text::Core.SimpleVector
end

Base.show(io::IO, docs::DocStr) = join(io, (endswith(text, '\n') ? text : text * "\n" for text in docs.text), "\n")

"The docstrings of `name` as module `m` sees it, or `nothing`."
function doc(m::Module, name::Symbol)
    texts = String[]
    for owner in unique((isdefined(m, name) ? Base.binding_module(m, name) : m, m))
        entries = Core.docs(owner)
        append!(texts, (string(entries[i+1]) for i in 1:2:length(entries) if entries[i] === name))
    end
    return isempty(texts) ? nothing : DocStr(Core.svec(texts...))
end

doc(x::Union{Function,Type,Module}) = doc(x isa Module ? x : parentmodule(x), nameof(x))

"Whether `name` has a docstring."
hasdoc(m::Module, name::Symbol) = doc(m, name) !== nothing

function lookup(m, ex)
    ex isa Symbol && return :(doc($m, $(QuoteNode(ex))))
    isexpr(ex, :., 2) && return :(doc($(esc(ex.args[1])), $(ex.args[2])))
    ex isa Expr && ex.head in (:call, :macrocall, :curly, :where) && return lookup(m, ex.args[1])
    return :(doc($(esc(ex))))
end

macro doc(ex)
    lookup(__module__, ex)
end

end
