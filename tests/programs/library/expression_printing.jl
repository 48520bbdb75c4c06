sources = [
    "a + b * c - (d - e)", "(-1)^2 + -(a + b) + !c", "2x + 2(x + 1)", "a < b <= c && !(d || e)", "1:2:n", "x::T where {T <: Real, S}",
    "f(a, k = 1; b..., c = 2)", "f.(a).b.:+", "(a,), (; a = 1), ()", "a[begin:end, :]'", "[1 2; 3 4]", "T[1;; 2]", "{a, b}",
    "[x for x in a, y in b for z in c if z]", "sum(x for x in a)", "x -> x + 1", "f(x) = 1", "a ? b : c", "a .+= (+).(b, c)",
    "\"a\$(b)c\\n\"", "r\"a\\d\"i", "`ls`", "@m a b", "f(A.@m(a))", ":a, :(a + \$b)", "var\"a b\"", "99999999999999999999",
    "if a; b elseif c; d else e end", "for i in a, j in b; break end", "let a = 1, b; a end", "while a; continue end",
    "function +(a::A, b) return end", "try a catch e; b finally c end", "map(a) do x; x end", "mutable struct A{T} <: B; x::T end",
    "abstract type A end", "module M; export a, @b end", "import ..A.b as c", "using A: b, @c", "global a, b", "const a = 1",
]
for source in sources
    ex = Base.remove_linenums!(Meta.parse(source))
    println(ex)
    show(ex)
    println()
end
foreach(x -> println(repr(x), "  ", x), Any[QuoteNode(:a), QuoteNode(1), LineNumberNode(3, :f), GlobalRef(Base, :+), Expr(:odd, :a, 1)])
