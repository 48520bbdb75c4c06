# Prints tuples, arrays and generators.

prints_forms(:tuple) do p, head, args, level
    has_parameters = !isempty(args) && isexpr(args[1], :parameters)
    items = has_parameters ? args[2:end] : args
    print(p.io, '(')
    put_items(p, items, ", ")
    length(items) == 1 && print(p.io, ',')
    if has_parameters
        print(p.io, isempty(args[1].args) ? ";" : "; ")
        put_items(p, args[1].args, ", "; keywords=true)
    end
    print(p.io, ')')
end

function put_joined(p::CodePrinter, head::Symbol, args::Vector{Any})
    if head === :ncat || head === :nrow
        semicolons = ";"^args[1]
        put_items(p, args[2:end], semicolons * " ")
        (length(args) == 2 || length(args) == 1 && head === :ncat) && print(p.io, semicolons)
    else
        put_items(p, args, head in (:vect, :braces) ? ", " : head in (:hcat, :row) ? " " : "; ")
        length(args) == 1 && head === :vcat && print(p.io, ';')
    end
end

lacks_dimension(head::Symbol, args::Vector{Any}) = head in (:ncat, :nrow) && (isempty(args) || !(args[1] isa Int))

prints_forms(:vect, :vcat, :hcat, :ncat, :braces, :bracescat, :row, :nrow) do p, head, args, level
    lacks_dimension(head, args) && return false
    open, close = head in (:row, :nrow) ? ("", "") : head in (:braces, :bracescat) ? ("{", "}") : ("[", "]")
    print(p.io, open)
    put_joined(p, head, args)
    print(p.io, close)
end

prints_forms(:typed_vcat, :typed_hcat, :typed_ncat, :typed_comprehension) do p, head, args, level
    untyped = Symbol(chopprefix(String(head), "typed_"))
    isempty(args) && return false
    put_code(p, args[1])
    put_code(p, Expr(untyped, args[2:end]...))
end

function put_clause(p::CodePrinter, ranges::Vector{Any})
    print(p.io, " for ")
    for (i, range) in enumerate(ranges)
        i > 1 && print(p.io, ", ")
        put_code(p, range)
    end
end

is_generator(@nospecialize(ex)) =
    isexpr(ex, :generator) && length(ex.args) >= 2 || isexpr(ex, :flatten, 1) && is_generator(ex.args[1])

function put_generator(p::CodePrinter, ex::Expr)
    clauses = Vector{Any}[]
    while ex.head === :flatten && is_generator(ex.args[1].args[1])
        push!(clauses, ex.args[1].args[2:end])
        ex = ex.args[1].args[1]
    end
    ex.head === :flatten && (ex = ex.args[1])
    put_code(p, ex.args[1])
    foreach(ranges -> put_clause(p, ranges), push!(clauses, ex.args[2:end]))
end

prints_forms(:generator, :flatten) do p, head, args, level
    ex = Expr(head, args...)
    is_generator(ex) && put_enclosed(() -> put_generator(p, ex), p, true)
end

prints_forms(:comprehension) do p, head, args, level
    length(args) == 1 && is_generator(args[1]) || return false
    print(p.io, '[')
    put_generator(p, args[1])
    print(p.io, ']')
end

prints_forms(:filter) do p, head, args, level
    length(args) == 2 || return false
    put_code(p, args[2])
    print(p.io, " if ")
    put_code(p, args[1])
end
