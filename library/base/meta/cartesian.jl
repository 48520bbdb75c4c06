"""
Macros that write code for any number of dimensions. In their arguments, `d -> ex` stands for `ex` with each dimension
in place of `d`, and `i_d` there becomes `i_1`, `i_2` and so on.
"""
module Cartesian

using Base: isexpr

export @nloops, @nref, @ncall, @ncallkw, @nexprs, @nextract, @nall, @nany, @ntuple, @nif

function substitute(ex, name::Symbol, d::Int)
    ex === name && return d
    if ex isa Symbol
        suffix = "_$name"
        return endswith(String(ex), suffix) ? Symbol(chopsuffix(String(ex), suffix), '_', d) : ex
    end
    ex isa Expr || return ex
    args = Any[substitute(arg, name, d) for arg in ex.args]
    # `i_{d-1}` names the variable of another dimension.
    if ex.head === :curly && length(args) == 2 && args[1] isa Symbol && endswith(String(args[1]), '_') &&
        args[2] isa Int
        return Symbol(args[1], args[2])
    end
    return folded(Expr(ex.head, args...))
end

const FOLDED_OPERATORS = (:+, :-, :*, :^, :<, :>, :<=, :>=, :(==), :!=)

# Works out arithmetic on dimensions, and conditions on them.
function folded(ex::Expr)
    args = ex.args
    if ex.head === :call && length(args) > 1 && args[1] in FOLDED_OPERATORS && all(arg -> arg isa Int, args[2:end])
        return getglobal(Base, args[1])(args[2:end]...)
    elseif ex.head === :if && args[1] isa Bool
        return args[1] ? args[2] : get(args, 3, nothing)
    end
    return ex
end

instance(name::Symbol, d::Int) = Symbol(name, '_', d)

function instance(template::Expr, d::Int)
    isexpr(template, :->, 2) && template.args[1] isa Symbol ||
        throw(ArgumentError("expected an anonymous function of one argument"))
    return substitute(Meta.unblock(template.args[2]), template.args[1], d)
end

instances(template, n::Int) = Any[instance(template, d) for d in 1:n]

"`@nloops n i ranges [before [after]] body` nests `n` loops over `i_1` to `i_n`, with `i_1` innermost."
macro nloops(n::Int, variable::Symbol, ranges, parts...)
    1 <= length(parts) <= 3 || throw(ArgumentError("@nloops takes a body, after at most two other expressions"))
    nest = parts[end]
    for d in 1:n
        range = ranges isa Symbol ? :($axes($ranges, $d)) : instance(ranges, d)
        before, after = (k < length(parts) ? instance(parts[k], d) : nothing for k in 1:2)
        nest = Expr(:for, :($(instance(variable, d)) = $range), Expr(:block, before, nest, after))
    end
    esc(nest)
end

"`@nref 2 A i` is `A[i_1, i_2]`."
macro nref(n::Int, array, index)
    esc(Expr(:ref, array, instances(index, n)...))
end

"`@ncall 2 f a i` is `f(a, i_1, i_2)`."
macro ncall(n::Int, f, args...)
    esc(Expr(:call, f, args[1:end-1]..., instances(args[end], n)...))
end

"`@ncallkw 2 f keywords a i` is `f(a, i_1, i_2; keywords...)`."
macro ncallkw(n::Int, f, keywords, args...)
    esc(Expr(:call, f, Expr(:parameters, Expr(:..., keywords)), args[1:end-1]..., instances(args[end], n)...))
end

"`@nexprs 2 d -> f(d)` is `f(1); f(2)`."
macro nexprs(n::Int, template::Expr)
    esc(Expr(:block, instances(template, n)...))
end

"`@nextract 2 x y` is `x_1 = y[1]; x_2 = y[2]`."
macro nextract(n::Int, name::Symbol, source)
    value(d) = source isa Symbol ? :($source[$d]) : instance(source, d)
    esc(Expr(:block, (:($(instance(name, d)) = $(value(d))) for d in 1:n)...))
end

"`@nall 2 d -> p(d)` is `p(1) && p(2)`."
macro nall(n::Int, template::Expr)
    esc(Expr(:&&, instances(template, n)...))
end

"`@nany 2 d -> p(d)` is `p(1) || p(2)`."
macro nany(n::Int, template::Expr)
    esc(Expr(:||, instances(template, n)...))
end

"`@ntuple 2 i` is `(i_1, i_2)`."
macro ntuple(n::Int, template)
    esc(Expr(:tuple, instances(template, n)...))
end

"`@nif n condition action [otherwise]` tries the first `n - 1` conditions in turn, and else takes the last action."
macro nif(n::Int, condition, action, otherwise=action)
    chain = instance(otherwise, n)
    for d in n-1:-1:1
        chain = Expr(:if, instance(condition, d), instance(action, d), chain)
    end
    esc(chain)
end

end
