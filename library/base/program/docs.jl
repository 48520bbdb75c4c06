# Reading docstrings back.

export Docs

# The docstrings of a name in the module that binds it, joined; `nothing` if it has none.
function documentation(m::Module, name::Symbol)
    texts = String[]
    for home in unique!([isdefined(m, name) ? binding_module(m, name) : m, m])
        for (documented, text) in Iterators.partition(Core.docs(home), 2)
            documented === name && push!(texts, string(text))
        end
    end
    return isempty(texts) ? nothing : join(texts, "\n\n")
end

function documentation(m::Module, ex::Expr)
    isexpr(ex, :., 2) && return documentation(Core.eval(m, ex.args[1]), ex.args[2].value)
    isexpr(ex, (:call, :macrocall, :curly, :where)) || throw_argument_error("cannot look up the documentation of ", ex)
    return documentation(m, ex.args[1])
end

"Docstrings. `@doc name` gives those of a name, as plain text."
module Docs

export @doc

"The docstrings of a function, type or module, as plain text; `nothing` if it has none."
doc(x::Union{Function,Type,Module}) = Base.documentation(parentmodule(x), nameof(x))

"Whether a name has a docstring."
hasdoc(m::Module, name::Symbol) = Base.documentation(m, name) !== nothing

"The sorted public names of a module, or with `private` all its names, that have no docstring."
undocumented_names(m::Module; private::Bool=false) =
    filter!(name -> !hasdoc(m, name) && !startswith(String(name), '#'), names(m; all=private))

end
