# Prints expressions as source text. Each head has a function in `FORM_PRINTERS`, which declines an expression of a
# shape that no source text gives; that one is printed as a call of `Expr`.

struct CodePrinter
    io::IO
    indent::Int
    # Whether the text stands in a quote, which would take a bare `$` for its own.
    in_quote::Bool
    # Within `a[...]`, `begin` is a name, so a block is written in parentheses.
    indexing::Bool
end

deeper(p::CodePrinter) = CodePrinter(p.io, p.indent + 4, p.in_quote, p.indexing)
unindented(p::CodePrinter) = CodePrinter(p.io, 0, p.in_quote, p.indexing)
indexing(p::CodePrinter, is_indexing::Bool) = CodePrinter(p.io, p.indent, p.in_quote, is_indexing)

const FORM_PRINTERS = Dict{Symbol,Function}()

# `printer(p, head, args, level)` gives `false` to decline. `level` is the precedence of the surrounding operator.
function prints_forms(printer::Function, heads::Symbol...)
    for head in heads
        FORM_PRINTERS[head] = printer
    end
end

# The level of a place where nothing needs parentheses, and that of an item in a list.
const STATEMENT_LEVEL = -1
const ITEM_LEVEL = 0

show_unquoted(io::IO, ex, indent::Int=0, level::Int=ITEM_LEVEL) =
    put_code(CodePrinter(io, indent, false, false), ex, level)

print(io::IO, ex::Union{Expr,QuoteNode,LineNumberNode,GlobalRef}) = (show_unquoted(io, ex, 0, STATEMENT_LEVEL); nothing)

function show(io::IO, ex::Union{Expr,QuoteNode,LineNumberNode,GlobalRef})
    put_quoted(CodePrinter(io, 0, true, false), ex, STATEMENT_LEVEL)
    return nothing
end

function put_quoted(p::CodePrinter, @nospecialize(ex), level::Int=ITEM_LEVEL)
    if ex isa Symbol
        show(p.io, ex)
    elseif isexpr(ex, :block)
        put_block(indexing(p, false), "quote", ex)
        print(p.io, "end")
    else
        print(p.io, ":(")
        put_code(CodePrinter(p.io, p.indent + 2, p.in_quote, false), ex, level)
        print(p.io, ')')
    end
end

function put_code(p::CodePrinter, @nospecialize(ex), level::Int=ITEM_LEVEL)
    if ex isa Symbol
        put_name(p, ex)
    elseif ex isa Expr
        printer = get(FORM_PRINTERS, ex.head, nothing)
        (printer === nothing || printer(p, ex.head, ex.args, level) === false) && put_constructed(p, ex)
    elseif ex isa LineNumberNode
        put_line(p, ex.line, ex.file)
    elseif ex isa GlobalRef
        print(p.io, ex.mod, '.')
        put_field_name(p, ex.name)
    elseif ex isa QuoteNode && !(ex.value isa Symbol)
        print(p.io, "\$(QuoteNode(")
        show(p.io, ex.value)
        print(p.io, "))")
    else
        show(p.io, ex isa QuoteNode ? ex.value : ex)
    end
    return nothing
end

function put_constructed(p::CodePrinter, ex::Expr)
    print(p.io, "\$(Expr(")
    show(p.io, ex.head)
    for arg in ex.args
        print(p.io, ", ")
        show(p.io, arg)
    end
    print(p.io, "))")
end

put_line(p::CodePrinter, line, file) =
    file === nothing ? print(p.io, "#= line ", line, " =#") : print(p.io, "#= ", file, ':', line, " =#")

# Whether `name`, written as it is, reads back as that name.
function is_valid_identifier(name::Symbol)
    isidentifier(name) && return true
    return isoperator(name) && !is_syntactic_operator(name) && !(name in (Symbol("'"), :(::), :?))
end

function put_name(p::CodePrinter, name::Symbol)
    if is_valid_identifier(name)
        print(p.io, name)
    else
        print(p.io, "var\"", escape_raw_string(String(name)), '"')
    end
end

# As `put_name`, where the name of a macro may stand.
function put_listed_name(p::CodePrinter, @nospecialize(name))
    name isa Symbol && startswith(String(name), '@') || return put_code(p, name)
    print(p.io, '@')
    put_name(p, Symbol(String(name)[2:end]))
end

put_field_name(p::CodePrinter, name::Symbol) = isoperator(name) ? show(p.io, name) : put_name(p, name)

function put_enclosed(body::Function, p::CodePrinter, enclose::Bool)
    enclose && print(p.io, '(')
    body()
    enclose && print(p.io, ')')
    return nothing
end

is_quoted(@nospecialize(ex)) = ex isa QuoteNode || isexpr(ex, :quote, 1) || isexpr(ex, :inert, 1)
unquoted(@nospecialize(ex)) = ex isa QuoteNode ? ex.value : ex.args[1]

# With `keywords`, the items are the arguments of a call, in which `a = 1` is a keyword argument and no assignment.
function put_items(p::CodePrinter, items, separator::String, level::Int=ITEM_LEVEL; keywords::Bool=false)
    inner = deeper(p)
    is_first = true
    for item in items
        is_first || print(p.io, separator)
        if keywords && isexpr(item, :kw, 2)
            put_code(inner, Expr(:(=), item.args[1], item.args[2]))
        elseif keywords && isexpr(item, :(=), 2)
            put_constructed(inner, item)
        else
            put_code(inner, item, level)
        end
        is_first = false
    end
end
