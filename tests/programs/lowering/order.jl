# Each part of an expression is evaluated once, and in Julia's order.
say(x) = (print(x, " "); x)
function reassigned()
    x = 1
    a = (x, begin x = 2 end, x)
    b = x + (x += 10)
    x, y = x + 1, x
    a, b, x, y
end
println(reassigned())
v = [1, 2, 3]
say(v)[say(1)] = say(9); println()
say(v)[say(end)] += say(1); println(v)
mutable struct Cell; x::Int; end
Base.show(io::IO, c::Cell) = print(io, "cell")
say(Cell(1)).x += say(2); println()
pick(args...; kw...) = nothing
say(pick)(say(1), a=say(2), say(3); b=say(4)); println()
say(1) < say(0) < say(2); println()
m = [1 2 3; 4 5 6]
println((m[end, 1], m[begin, end], m[end], m[(1,)..., end], m[v[begin] - 8, end - 1]))
v[2], v[1] = v
println(v)
a, b, c = 1, 2, 3
a, b, c = c, a, b
a, a = 5, 6
println((a, b, c))
function fresh_each_turn()
    seen = []
    for i in 1:3
        i == 2 && (x = i)
        push!(seen, @isdefined(x))
    end
    seen
end
println(fresh_each_turn())
function keeps_old()
    x = 1
    try x = error("no") catch end
    y = try 2 finally x += 1 end
    x, y
end
function nested_exits()
    for i in 1:2
        try
            try error("a") catch; i == 1 && continue; return length(current_exceptions()); finally say(:inner) end
        finally
            say(:outer)
        end
    end
end
println(keeps_old(), " ", nested_exits(), " ", length(current_exceptions()))
println([(p && q || r, p ? q : r, !(p || q) && r) for p in (true, false) for q in (true, false) for r in (true, false)])
println(tuple((((1, 2), (3,))...)...), " ", (; :a => 1, (b=2, a=3)..., c), " ", (;))
println([1 2;;; 3 4], " ", [1; 2;; 3; 4], " ", Float32[1 2; 3 4], " ", [(1, 2)... 3; 4 5 6], " ", [[1; 2];; 3; 4])
println([1, 2] .< [2, 1] .< 3, " ", [true, false] .&& true, " ", map(.-, [[1], [2]]), " ", round.([1.26]; digits=1))
