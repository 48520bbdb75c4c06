# A metaprogrammer's style: symbolic rewriting, generated code, operator loops and a memoising macro.
const STEPS = 200 * (isempty(ARGS) ? 1 : parse(Int, ARGS[1]))

derive(x::Number, v) = 0
derive(x::Symbol, v) = Int(x == v)
derive(ex::Expr, v) = derive(Val(ex.args[1]), v, ex.args[2:end]...)
derive(::Val{:+}, v, terms...) = Expr(:call, :+, derive.(terms, v)...)
derive(::Val{:*}, v, a, b) = :($(derive(a, v)) * $b + $a * $(derive(b, v)))
derive(::Val{:^}, v, a, n) = :(($n * $a^$(n - 1)) * $(derive(a, v)))
derive(::Val{:sin}, v, a) = :(cos($a) * $(derive(a, v)))
derive(::Val{:cos}, v, a) = :((-1 * sin($a)) * $(derive(a, v)))

simplify(x) = x
function simplify(ex::Expr)
    op, args = ex.args[1], map(simplify, ex.args[2:end])
    op == :* && any(isequal(0), args) && return 0
    op in (:+, :*) && filter!(!isequal(op == :+ ? 0 : 1), args)
    op in (:+, :*) && length(args) < 2 && return get(args, 1, op == :+ ? 0 : 1)
    op == :^ && args[2] == 1 && return args[1]
    return Expr(:call, op, args...)
end

macro derivative(definition)
    call, body = definition.args[1], Base.remove_linenums!(definition.args[2]).args[1]
    name, variable = call.args
    esc(quote
        $call = $body
        $(Symbol(name, "′"))($variable) = $(simplify(derive(body, variable)))
    end)
end

macro memoize(definition)
    name, arguments = definition.args[1].args[1], definition.args[1].args[2:end]
    cache = gensym(:cache)
    esc(quote
        const $cache = Dict{Tuple,Any}()
        $name($(arguments...)) = get!(() -> $(definition.args[2]), $cache, ($(arguments...),))
    end)
end

struct Dual{T<:Real} <: Real
    value::T
    slope::T
end
Dual{T}(x::Real) where {T} = Dual{T}(x, zero(T))
Dual{T}(x::Dual) where {T} = Dual{T}(x.value, x.slope)
Base.promote_rule(::Type{Dual{T}}, ::Type{S}) where {T,S<:Real} = Dual{promote_type(T, S)}
for (op, slope) in (:+ => :(a.slope + b.slope), :* => :(a.slope * b.value + a.value * b.slope))
    @eval Base.$op(a::Dual, b::Dual) = Dual($op(a.value, b.value), $slope)
end
for f in (:sin, :cos)
    @eval Base.$f(d::Dual) = (x = d.value; Dual($f(x), $(simplify(derive(:($f(x)), :x))) * d.slope))
end

struct Vec{N,T}
    data::NTuple{N,T}
end
@generated inner(a::Vec{N}, b::Vec{N}) where {N} = Expr(:call, :+, (:(a.data[$i] * b.data[$i]) for i in 1:N)...)
@generated function fieldwise(f, a::T, b::T) where {T}
    :($T($((:(f(a.$name, b.$name)) for name in fieldnames(T))...)))
end

@derivative wave(x) = x^3 * sin(2 * x) + cos(x^2)
@memoize paths(r, c) = r == 0 || c == 0 ? 1 : (paths(r - 1, c) + paths(r, c - 1)) % 1_000_007

println(simplify(derive(:(x^3 * sin(x)), :x)))
println(maximum(abs(wave′(x) - wave(Dual(x, 1.0)).slope) for x in range(0, 2, STEPS)) < 1e-12)
println(sum(i -> inner(Vec(ntuple(k -> k + i % 7, 6)), Vec(ntuple(k -> k * i % 5, 6))), 1:STEPS))
println(foldl((d, i) -> fieldwise(max, d, Dual(i % 17, i % 29)), 1:STEPS; init=Dual(0, 0)))
println(paths(isqrt(STEPS) ÷ 2, isqrt(STEPS) ÷ 2))
leaves(ex) = ex isa Expr ? sum(leaves, ex.args) : 1
println(sum(i -> leaves(simplify(derive(derive(:(sin(x^$(2 + i % 3)) * x), :x), :x))), 1:STEPS÷100))
