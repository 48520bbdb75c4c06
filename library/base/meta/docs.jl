export Docs

"Finding docstrings."
module Docs

using Base: isexpr
import Core: @doc

export @doc, doc, hasdoc, undocumented_names, HTML, Text, @html_str, @text_str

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

"The public names of a module that have no docstring, or with `private` all such names."
undocumented_names(m::Module; private::Bool=false) =
    filter(name -> !hasdoc(m, name) && !startswith(String(name), '#'), names(m; all=private))

"A name, in the module that owns it."
struct Binding
    mod::Module
    var::Symbol

    Binding(m::Module, name::Symbol) = new(isdefined(m, name) ? Base.binding_module(m, name) : m, name)
end

doc(binding::Binding) = doc(binding.mod, binding.var)

"The docstrings that were written in a module, by `Binding`."
meta(m::Module) = Dict{Binding,Any}(Binding(m, name) => doc(m, name) for name in Core.docs(m)[1:2:end])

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
