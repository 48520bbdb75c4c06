println(Meta.parse("a + b\nc", 1), Meta.parseatom("(a) + b", 1), Meta.parse(""), Meta.parse("f(").head)
println(Meta.parseall("a\n\nb"; filename="f").args, Meta.parse("a b"; raise=false).head)
for text in ("a b", "a\nb")
    try
        Meta.parse(text)
    catch e
        println(e isa Meta.ParseError, ' ', sprint(showerror, e))
    end
end
println(map(Meta.isidentifier, (:a, :+, "a b", "é!")), map(Meta.isoperator, (:+, :.+, :in)), Meta.isunaryoperator(:!))
println(map(Base.operator_precedence, (:(=), :+, :*, :^, :f)), map(Base.operator_associativity, (:-, :+, :^, :(=), :f)))
println(:(a + 1) == :(a + 1), length(Set([:(a + 1), :(a + 1), :(a + 2)])), Meta.quot(:a).head)
Meta.show_sexpr(:(f(x, g(1), "s")))
println()

struct Point
    x::Int
    tag
end
dump(:(f(1.5, :a)))
dump(Point(1, Any["a", [1, 2], nothing]))
dump(Point)
dump(Point(1, Point(2, Point(3, 4))); maxdepth=2)

macro twice(ex)
    esc(:(2 * $ex))
end
println(@macroexpand(@twice @twice a), " ", (@macroexpand1 @twice @twice a).args[3].head, " ", macroexpand(Main, :(@twice 1)))
x = 3
println(@show x + 1 "s")
println(@static(1 > 2 ? undefined : :taken), @static(false && undefined), @static if false; 1 elseif true; 2 end)

using Base.Cartesian
function total(A)
    sum = 0
    @nloops 2 i A begin
        sum += @nref 2 A i
    end
    @nexprs 2 d -> y_d = d == 1 ? 10 : y_{d-1} + 1
    return sum, @ntuple(2, y), @nall(2, d -> y_d > 10), @nany(2, d -> y_d > 10), @ncall(2, max, 0, y)
end
println(total([1 2; 3 4]))

double(x) = 2x
@deprecate twofold(x) double(x)
@deprecate duplicate double
"Triples a number."
triple(x) = 3x
println(twofold(1), duplicate(2), occursin("Triples", string(@doc triple)), Docs.hasdoc(Main, :double))
