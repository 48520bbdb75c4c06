export Meta

"Parsing, testing and printing of code."
module Meta

using Base: isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator

export quot, isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator, show_sexpr,
    replace_sourceloc!, @dump
public parse, lower, @lower

"Source text is not valid Julia."
struct ParseError <: Exception
    msg::String
    detail::Any
end
ParseError(message::AbstractString) = ParseError(message, nothing)

# The runtime finds its exceptions in Core.
Core.eval(Core, :(const ParseError = $ParseError))

function Base.showerror(io::IO, e::ParseError)
    startswith(e.msg, "# Error") ? print(io, "ParseError:\n", rstrip(e.msg)) : Base.show_call(io, "ParseError", e.msg)
end

"An expression that gives `ex` when it is evaluated, after interpolation."
quot(ex) = Expr(:quote, ex)

"The expression lowered in module `m`, as an `Expr(:thunk)` that `eval` runs, or else an `Expr(:error)`."
lower(m::Module, ex) = Core.lower(m, ex)

"As `lower`, for the expression written, in this module or in the one given first."
macro lower(ex)
    :(lower($__module__, $(QuoteNode(ex))))
end
macro lower(m, ex)
    :(lower($(esc(m)), $(QuoteNode(ex))))
end

function parse_by(rule::Symbol, text::AbstractString, start::Integer, filename, line::Integer)
    source = String(text)
    1 <= start <= ncodeunits(source) + 1 || throw(BoundsError(source, start))
    result = Core.parse(source, String(filename), Int(line), Int(start) - 1, rule)
    return result[1], (result[2]::Int) + 1
end

"""
The expression that `text` holds; given `start`, the one that begins there and the index after it.
A fault throws a `ParseError`, or with `raise=false` gives an `Expr(:error)`.
Unfinished code gives an `Expr(:incomplete)`.
"""
function parse(text::AbstractString, start::Integer; filename="none", greedy::Bool=true, raise::Bool=true,
               depwarn::Bool=true)
    ex, next = parse_by(greedy ? :statement : :atom, text, start, filename, 1)
    raise && isexpr(ex, :error) && throw(ex.args[1])
    return ex, next
end

function parse(text::AbstractString; filename="none", raise::Bool=true, depwarn::Bool=true)
    ex, next = parse(text, 1; filename, raise)
    (next > ncodeunits(text) || isexpr(ex, :error) || isexpr(ex, :incomplete)) && return ex
    message = "extra token after end of expression"
    return raise ? throw(ParseError(message)) : Expr(:error, message)
end

"The name, literal or bracketed expression at `start`, and the index after it."
parseatom(text::AbstractString, start::Integer; filename="none", lineno::Integer=1) =
    parse_by(:atom, text, start, filename, lineno)

"All the statements of `text`, as an `Expr(:toplevel)`."
parseall(text::AbstractString; filename="none", lineno::Integer=1) = parse_by(:all, text, 1, filename, lineno)[1]

"Prints an expression as nested tuples, each with its head first."
show_sexpr(ex) = show_sexpr(stdout, ex)
show_sexpr(io::IO, ex, indent::Int=0) = show(io, ex)

function show_sexpr(io::IO, node::QuoteNode, indent::Int=0)
    print(io, "(:quote, #QuoteNode\n", " "^(indent + 2))
    show_sexpr(io, node.value, indent + 2)
    print(io, '\n', " "^indent, ')')
end

function show_sexpr(io::IO, ex::Expr, indent::Int=0)
    is_block = ex.head === :block
    print(io, '(', repr(ex.head))
    for arg in ex.args
        print(io, is_block ? ",\n" * " "^(indent + 2) : ", ")
        show_sexpr(io, arg, indent + 2)
    end
    print(io, isempty(ex.args) ? "," : is_block ? "\n" * " "^indent : "", ')')
end

"Prints the structure of an expression."
macro dump(ex)
    :(dump($(QuoteNode(ex))))
end

"Makes each macro call in `ex` report `source` as its place."
function replace_sourceloc!(source, ex)
    ex isa Expr || return ex
    ex.head === :macrocall && (ex.args[2] = source)
    foreach(arg -> replace_sourceloc!(source, arg), ex.args)
    return ex
end

"The expression within any escapes and within blocks of one statement."
function unescape(ex)
    inner = unblock(ex)
    return isexpr(inner, :escape) || isexpr(inner, Symbol("hygienic-scope")) ? unescape(inner.args[1]) : inner
end

function unblock(ex)
    isexpr(ex, :block) || return ex
    statements = filter(arg -> !(arg isa LineNumberNode), ex.args)
    return length(statements) == 1 ? unblock(statements[1]) : ex
end

end
