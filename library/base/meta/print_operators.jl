# Prints calls, operators, fields, macro calls, quotes and strings.

const SPLAT_LEVEL = operator_precedence(:(:)) - 1
const POWER_LEVEL = operator_precedence(:^)
const DECLARATION_LEVEL = operator_precedence(:(::))

is_operator_name(@nospecialize(ex)) = ex isa Symbol && isoperator(ex) && is_valid_identifier(ex)

# Whether `ex` starts with a sign, which would bind more loosely than a `^` after it.
function is_signed_form(@nospecialize(ex))
    ex isa Real && return ex < 0
    return isexpr(ex, :call) && !isempty(ex.args) && ex.args[1] isa Symbol && isunaryoperator(ex.args[1])
end

function put_operands(p::CodePrinter, operands, separator::String, own_level::Int, level::Int)
    put_enclosed(p, own_level <= level) do
        for (i, operand) in enumerate(operands)
            i > 1 && print(p.io, separator)
            enclose = is_operator_name(operand) || operand isa Complex ||
                      i == 1 && own_level >= POWER_LEVEL && is_signed_form(operand)
            put_enclosed(() -> put_code(deeper(p), operand, enclose ? ITEM_LEVEL : own_level), p, enclose)
        end
    end
end

prints_forms(:(=), :(+=), :(-=), :(*=), :(/=), :(\=), :(^=), :(&=), :(|=), :(÷=), :(%=), :(>>>=), :(>>=), :(<<=),
             :(⊻=), :(.=), :(.+=), :(.-=), :(.*=), :(./=), :(.\=), :(.^=), :(.&=), :(.|=), :(.÷=), :(.%=), :(.>>>=),
             :(.>>=), :(.<<=), :(.⊻=), :(&&), :(||), :(-->), :($=), :(:=), :≔, :≕, :⩴) do p, head, args, level
    length(args) == 2 && put_operands(p, args, " $head ", operator_precedence(head), level)
end

prints_forms(:(->)) do p, head, args, level
    length(args) == 2 && put_operands(p, args, "->", 0, level)
end

prints_forms(:(::), :(<:), :(>:), :&) do p, head, args, level
    if length(args) == 2 && head !== :&
        put_operands(p, args, head === :(::) ? "::" : " $head ", operator_precedence(head), level)
    elseif length(args) == 1
        put_prefixed(p, head, args[1])
    elseif head === :(<:) || head === :(>:)
        put_call(p, head, args, "(", ")")
    else
        false
    end
end

function put_prefixed(p::CodePrinter, head::Symbol, @nospecialize(operand))
    print(p.io, head)
    head === :$ || head === :& || return put_code(p, operand)
    enclose = is_operator_name(operand) || operand isa Expr && !(operand.head in (:$, :vect, :tuple))
    put_enclosed(() -> put_code(unindented(p), operand), p, enclose)
end

prints_forms(:$) do p, head, args, level
    length(args) == 1 && !p.in_quote && put_prefixed(p, head, args[1])
end

prints_forms(:...) do p, head, args, level
    length(args) == 1 || return false
    put_enclosed(p, SPLAT_LEVEL <= level) do
        put_code(p, args[1], SPLAT_LEVEL)
        print(p.io, "...")
    end
end

function put_postfixed(p::CodePrinter, @nospecialize(operand), operator::Symbol)
    put_enclosed(() -> put_code(p, operand), p, operand isa Expr || is_operator_name(operand))
    print(p.io, operator)
end

prints_forms(Symbol("'")) do p, head, args, level
    length(args) == 1 && put_postfixed(p, args[1], head)
end

prints_forms(:comparison) do p, head, args, level
    length(args) >= 3 && isodd(length(args)) || return false
    own_level = minimum(operator_precedence, args[2:2:end])
    put_enclosed(() -> put_items(p, args, " ", own_level), p, own_level <= level)
end

prints_forms(:where) do p, head, args, level
    length(args) >= 2 || return false
    put_enclosed(p, 1 <= level) do
        put_code(p, args[1], DECLARATION_LEVEL)
        print(p.io, " where ")
        if length(args) == 2
            put_code(p, args[2], 1)
        else
            print(p.io, '{')
            put_items(p, args[2:end], ", ")
            print(p.io, '}')
        end
    end
end

prints_forms(:call) do p, head, args, level
    isempty(args) && return false
    callee, operands = args[1], args[2:end]
    name = callee isa GlobalRef ? callee.name : callee
    count = length(operands)
    if !(name isa Symbol) || any(x -> isexpr(x, :kw) || isexpr(x, :parameters), operands)
        put_call(p, callee, operands, "(", ")")
    elseif callee === :* && count == 2 && operands[1] isa Union{Int,Float32,Float64} && is_coefficient_of(operands[2])
        put_operands(p, operands, "", operator_precedence(:*), level)
    elseif callee isa Symbol && count == 1 && isunaryoperator(callee) && !startswith(String(callee), '.')
        print(p.io, callee)
        enclose = operands[1] isa Expr || is_operator_name(operands[1])
        put_enclosed(() -> put_code(deeper(p), operands[1], operator_precedence(callee)), p, enclose)
    elseif count == 1 && ispostfixoperator(name)
        put_postfixed(p, operands[1], name)
    elseif operator_precedence(name) > 0 && is_infix_call(name, operands)
        put_operands(p, operands, name === :(:) ? ":" : " $name ", operator_precedence(name), level)
    elseif operator_precedence(name) > 0 && count == 1
        put_enclosed(() -> put_code(p, callee), p, true)
        put_arguments(p, operands, "(", ")", true)
    else
        put_call(p, callee, operands, "(", ")")
    end
end

# A name such as `e1` would read as the exponent of the number before it.
is_coefficient_of(@nospecialize(ex)) = ex isa Symbol && !isoperator(ex) && !(first(String(ex), 1) in ("e", "E", "f"))

function is_infix_call(name::Symbol, operands::Vector{Any})
    any(operand -> isexpr(operand, :...), operands) && return false
    count = length(operands)
    return count == 2 || count > 2 && name in (:+, :++, :*) || count == 3 && name === :(:)
end

function put_call(p::CodePrinter, @nospecialize(callee), args::Vector{Any}, open::String, close::String)
    is_plain = callee isa Symbol ? callee !== :(:) && !(open == ".(" && isoperator(callee)) :
               callee isa GlobalRef || callee isa Expr && callee.head in (:., :curly, :macroname)
    put_enclosed(() -> put_code(p, callee), p, !is_plain)
    put_arguments(p, args, open, close, open != "{")
end

function put_arguments(p::CodePrinter, args::Vector{Any}, open::String, close::String, keywords::Bool)
    has_parameters = !isempty(args) && isexpr(args[1], :parameters)
    print(p.io, open)
    put_items(p, has_parameters ? args[2:end] : args, ", "; keywords)
    if has_parameters
        print(p.io, "; ")
        put_items(p, args[1].args, ", "; keywords)
    end
    print(p.io, close)
end

prints_forms(:ref, :curly) do p, head, args, level
    isempty(args) && return false
    head === :ref ? put_call(indexing(p, true), args[1], args[2:end], "[", "]") :
    put_call(p, args[1], args[2:end], "{", "}")
end

prints_forms(:.) do p, head, args, level
    if length(args) == 1 && is_operator_name(args[1])
        print(p.io, "(.", args[1], ')')
    elseif length(args) == 2 && isexpr(args[2], :tuple)
        put_call(p, args[1], args[2].args, ".(", ")")
    elseif length(args) == 2 && is_quoted(args[2])
        owner, field = args[1], unquoted(args[2])
        is_plain = owner isa Symbol ? isidentifier(owner) : owner isa GlobalRef || is_quoted(owner) || isexpr(owner, :.)
        put_enclosed(() -> put_code(p, owner), p, !is_plain)
        print(p.io, '.')
        field isa Symbol ? put_field_name(p, field) : put_quoted(p, field)
    else
        false
    end
end

function put_macro_name(p::CodePrinter, @nospecialize(name))
    if name isa GlobalRef
        print(p.io, name.mod, '.')
        put_listed_name(p, name.name)
    elseif isexpr(name, :., 2) && is_quoted(name.args[2]) && unquoted(name.args[2]) isa Symbol
        owner = name.args[1]
        put_enclosed(() -> put_code(p, owner), p, !(owner isa Union{Symbol,GlobalRef} || isexpr(owner, :.)))
        print(p.io, '.')
        put_listed_name(p, unquoted(name.args[2]))
    else
        put_listed_name(p, name)
    end
end

# The parser turns commands and wide integers into calls of Core's macros. This prints them as they were written.
function put_core_literal(p::CodePrinter, args::Vector{Any})
    length(args) == 3 && args[1] isa GlobalRef && args[1].mod === Core && args[3] isa String || return false
    name = String(args[1].name)
    name in ("@int128_str", "@uint128_str", "@big_str", "@cmd") || return false
    name == "@cmd" ? print(p.io, '`', args[3], '`') : print(p.io, args[3])
    return true
end

function put_string_macro(p::CodePrinter, args::Vector{Any})
    3 <= length(args) <= 4 && args[1] isa Symbol && args[3] isa String || return false
    length(args) == 3 || args[4] isa Union{String,Number} || return false
    name = String(args[1])
    startswith(name, '@') && endswith(name, "_str") || return false
    print(p.io, chop(name; head=1, tail=4), '"', escape_raw_string(args[3]), '"', args[4:end]...)
    return true
end

prints_forms(:macrocall) do p, head, args, level
    length(args) >= 2 || return false
    (put_core_literal(p, args) || put_string_macro(p, args)) && return true
    if args[2] isa LineNumberNode
        put_code(p, args[2])
        print(p.io, ' ')
    end
    put_macro_name(p, args[1])
    if level >= ITEM_LEVEL
        put_arguments(p, args[3:end], "(", ")", false)
    elseif length(args) > 2
        print(p.io, ' ')
        put_items(p, args[3:end], " ")
    end
end

prints_forms(:quote) do p, head, args, level
    length(args) == 1 && (!p.in_quote || args[1] isa Symbol) && put_quoted(p, args[1])
end

prints_forms(:string) do p, head, args, level
    print(p.io, '"')
    for part in args
        if part isa AbstractString
            escape_string(p.io, String(part), "\"\$")
        else
            print(p.io, "\$(")
            put_code(unindented(p), part)
            print(p.io, ')')
        end
    end
    print(p.io, '"')
end
