export @kwdef

# Takes the defaults out of a struct's body, and adds a keyword parameter for each field to `parameters`.
function extract_defaults!(parameters::Vector{Any}, body::Expr)
    for (i, line) in enumerate(body.args)
        if isexpr(line, :block)
            extract_defaults!(parameters, line)
        else
            body.args[i] = extract_default!(parameters, line)
        end
    end
    return parameters
end

function extract_default!(parameters::Vector{Any}, line)
    if isexpr(line, (:const, :atomic), 1)
        return Expr(line.head, extract_default!(parameters, line.args[1]))
    end
    field = isexpr(line, :(=)) ? line.args[1] : line
    name = isexpr(field, :(::), 2) ? field.args[1] : field
    name isa Symbol || return line
    push!(parameters, field === line ? name : Expr(:kw, name, line.args[2]))
    return field
end

# `T` of the declarations `T`, `T <: Upper`, `T >: Lower` and `Lower <: T <: Upper`.
declared_name(declaration) = declaration isa Expr ? declaration.args[declaration.head === :comparison ? 3 : 1] : declaration

"Defines a struct whose fields may have defaults, with a constructor that takes the fields as keywords."
macro kwdef(definition)
    definition = macroexpand(__module__, definition)
    isexpr(definition, :struct) || error("Invalid usage of @kwdef")
    definition = copy(definition)
    heading = definition.args[2]
    isexpr(heading, :<:) && (heading = heading.args[1])
    parameters = extract_defaults!(Any[], definition.args[3])
    code = Expr(:block, definition)
    if !isempty(parameters)
        keywords, fields = Expr(:parameters, parameters...), map(declared_name, parameters)
        name = heading isa Symbol ? heading : heading.args[1]
        push!(code.args, Expr(:function, Expr(:call, name, keywords), Expr(:block, __source__, Expr(:call, name, fields...))))
        if heading isa Expr
            variables = heading.args[2:end]
            applied = Expr(:curly, name, map(declared_name, variables)...)
            signature = Expr(:where, Expr(:call, applied, copy(keywords)), variables...)
            push!(code.args, Expr(:function, signature, Expr(:block, __source__, Expr(:call, applied, fields...))))
        end
    end
    push!(code.args, nothing)
    return esc(code)
end
