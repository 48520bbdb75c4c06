# A functional style: parser combinators, persistent lists, lazy streams and point-free pipelines.
const ROUNDS = isempty(ARGS) ? 1 : parse(Int, ARGS[1])

struct Parser{F}
    run::F
end
(p::Parser)(text, at) = p.run(text, at)

pure(x) = Parser((_, at) -> (x, at))
bind(p, f) = Parser() do text, at
    result = p(text, at)
    isnothing(result) ? nothing : f(result[1])(text, result[2])
end
fmap(f, p) = bind(p, pure ∘ f)
Base.:|(p::Parser, q::Parser) = Parser((text, at) -> (r = p(text, at); isnothing(r) ? q(text, at) : r))
Base.:>>(p::Parser, q::Parser) = bind(p, Returns(q))
Base.:<<(p::Parser, q::Parser) = bind(p, x -> q >> pure(x))
satisfy(test) = Parser((text, at) -> at <= lastindex(text) && test(text[at]) ? (text[at], at + 1) : nothing)
token(c) = satisfy(==(c))
lazily(make) = Parser((text, at) -> make()(text, at))

abstract type List{T} end
struct Nil{T} <: List{T} end
struct Cons{T} <: List{T}
    head::T
    tail::List{T}
end
fold(f, acc, ::Nil) = acc
fold(f, acc, l::Cons) = fold(f, f(acc, l.head), l.tail)

many(p, ::Type{T}) where {T} = some(p, T) | pure(Nil{T}())
some(p, ::Type{T}) where {T} = bind(p, x -> fmap(rest -> Cons{T}(x, rest), many(p, T)))
chain(p, op) = bind(p, first -> fmap(steps -> fold((acc, (f, y)) -> f(acc, y), first, steps),
                                     many(bind(op, f -> fmap(y -> (f, y), p)), Any)))

const number = fmap(digits -> fold((n, d) -> 10n + (d - '0'), 0, digits), some(satisfy(isdigit), Char))
const factor = number | (token('(') >> lazily(() -> expression) << token(')'))
const term = chain(factor, token('*') >> pure(*))
const expression = chain(term, (token('+') >> pure(+)) | (token('-') >> pure(-)))

struct Stream
    head::Int
    rest::Function
end
from(n) = Stream(n, () -> from(n + 1))
keep(test, s::Stream) = test(s.head) ? Stream(s.head, () -> keep(test, s.rest())) : keep(test, s.rest())
sieve(s::Stream) = Stream(s.head, () -> sieve(keep(n -> n % s.head != 0, s.rest())))
nth(s::Stream, n) = n == 1 ? s.head : nth(s.rest(), n - 1)

curry(f) = x -> y -> f(x, y)
quicksort(xs) = length(xs) <= 1 ? xs :
    vcat(quicksort(filter(<(xs[1]), xs[2:end])), xs[1], quicksort(filter(>=(xs[1]), xs[2:end])))

const checksum = sum ∘ curry(map)(splat(*)) ∘ collect ∘ enumerate ∘ quicksort

1:5ROUNDS |> curry(map)(i -> "($i+12)*3-4*($i-(2+$(i % 7)))") |> curry(map)(text -> expression(text, 1)[1]) |> sum |> println
mapreduce(i -> nth(sieve(from(2)), 20 + i % 10), +, 1:ROUNDS) |> println
foldl((acc, r) -> (acc + checksum([(i * r * 7919) % 101 for i in 1:60])) % 1_000_003, 1:ROUNDS; init=0) |> println
println(expression("2*(3", 1), " ", expression("x", 1))
