# Functions that build or apply functions.

export |>, ∘, ComposedFunction, Returns, splat
public Fix, Fix1, Fix2

"Applies `f` to `x`, written `x |> f`."
(|>)(x, f) = f(x)

"`Fix{N}(f, x)` is `f` with argument `N` fixed to `x`."
struct Fix{N,F,T} <: Function
    f::F
    x::T
    function Fix{N}(f, x) where {N}
        N isa Int || throw_argument_error("expected type parameter in `Fix` to be `Int`, but got `", N, "::", typeof(N), "`")
        N < 1 && throw_argument_error("expected `N` in `Fix{N}` to be integer greater than 0, but got ", N)
        return new{N,dispatch_type(f),dispatch_type(x)}(f, x)
    end
end

"`Fix1(f, x)` is `y -> f(x, y)`."
const Fix1{F,T} = Fix{1,F,T}

"`Fix2(f, x)` is `y -> f(y, x)`."
const Fix2{F,T} = Fix{2,F,T}

(fixed::Fix{1})(y; keywords...) = fixed.f(fixed.x, y; keywords...)
(fixed::Fix{2})(y; keywords...) = fixed.f(y, fixed.x; keywords...)
function (fixed::Fix{N})(arguments...; keywords...) where {N}
    count = length(arguments)
    count < N - 1 && throw_argument_error("expected at least ", N - 1, " arguments to `Fix{", N, "}`, but got ", count)
    before = take_front(arguments, Val(N - 1))
    return fixed.f(before..., fixed.x, drop_front(arguments, Val(N - 1))...; keywords...)
end

for op in (:(==), :!=, :<, :<=, :>, :>=, :isequal)
    @eval $op(x) = Fix2($op, x)
end

"A function that gives `value`, whatever its arguments."
struct Returns{V} <: Function
    value::V
    Returns{V}(value) where {V} = new{V}(value)
    Returns(value) = new{dispatch_type(value)}(value)
end
(r::Returns)(arguments...; keywords...) = r.value

"The function `outer ∘ inner`."
struct ComposedFunction{O,I} <: Function
    outer::O
    inner::I
    ComposedFunction{O,I}(outer, inner) where {O,I} = new{O,I}(outer, inner)
    ComposedFunction(outer, inner) = new{dispatch_type(outer),dispatch_type(inner)}(outer, inner)
end
(c::ComposedFunction)(arguments...; keywords...) = c.outer(c.inner(arguments...; keywords...))

"Composition: `(f ∘ g)(x)` is `f(g(x))`."
∘(f) = f
∘(f, g) = ComposedFunction(f, g)
∘(f, g, h, rest...) = fold_arguments(∘, f, g, h, rest...)

(!)(f::Function) = ComposedFunction(!, f)
(!)(f::ComposedFunction{typeof(!)}) = f.inner

struct Splat{F} <: Function
    f::F
    Splat(f) = new{dispatch_type(f)}(f)
end
(s::Splat)(arguments) = s.f(arguments...)

"The function `arguments -> f(arguments...)`."
splat(f) = Splat(f)
