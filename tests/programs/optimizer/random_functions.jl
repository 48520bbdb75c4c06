# Makes random functions from a seed, and prints what each gives. Every tier must print the same.
# Arguments: the first seed and the number of functions. With a third, each function's source is printed too.
mutable struct Dice; state::UInt64; names::Int; end
roll!(d, n) = (d.state = d.state * 0x5851f42d4c957f2d + 0x14057b7ef767814f; Int(d.state >> 33) % n + 1)
pick!(d, options...) = options[roll!(d, length(options))]
fresh!(d) = "k$(d.names += 1)"

mutable struct Cell; n::Int; any; end
struct Both; n::Int; items::Vector{Int}; end
@noinline keep!(kept, x) = (push!(kept, x); length(kept))
@noinline bump!(items::Vector{Int}, i) = items[i] += 1
@noinline bump!(cell::Cell, i) = cell.n += i
@noinline choose(a, b, i) = isodd(i) ? a : b
whole(x::Int) = x
whole(x::Float64) = isfinite(x) ? trunc(Int, x % 1e6) : -1
whole(::Nothing) = 0
whole(x::Union{Tuple,Vector}) = foldl((sum, each) -> 3sum + whole(each), x; init=1)
whole(x::Cell) = x.n
whole(x::Both) = x.n + whole(x.items)
whole(e::BoundsError) = (e.a isa Vector{Int} && !isempty(e.a) && (e.a[1] += 1); 5 + (e.a isa Vector ? whole(e.a) : 0))
whole(e::Exception) = sizeof(string(nameof(typeof(e))))

function int(d, depth, ints)
    depth <= 0 && return pick!(d, ints..., ints[end], string(roll!(d, 5)), pick!(d, "0", "-1", "(1 << 60)", "typemin(Int)", "3"))
    n() = int(d, depth - roll!(d, 2), ints)
    a() = array(d, depth - 1, ints)
    return pick!(d,
        () -> "($(n()) $(pick!(d, "+", "-", "*", "&", "⊻", "+", "÷", "%", ">>")) $(n()))",
        () -> "$(pick!(d, "min", "max"))($(n()), $(n()))",
        () -> "($(truth(d, depth - 1, ints)) ? $(n()) : $(n()))",
        () -> "$(a())[$(index(d, ints))]",
        () -> "($(n()), $(n()), 7, 8, 9)[$(index(d, ints))]",
        () -> "$(pick!(d, "length", "sum", "whole"))($(a()))",
        () -> "whole($(mixed(d, depth - 1, ints)))",
        () -> (k = fresh!(d); "sum($(int(d, depth - 2, [ints; k])) for $k in $(a()); init=0)"),
        () -> pick!(d, "c.n", "b.n", "bump!(c, 1)", "bump!($(a()), 1)", "f($(n()))", "Int(u === v)"),
    )()
end
index(d, ints) = pick!(d, "1", "2", ints[end], "$(ints[end])+1", "mod1($(pick!(d, ints...)), 2)", "end")
truth(d, depth, ints) = pick!(d,
    () -> "$(int(d, depth - 1, ints)) $(pick!(d, "<", "==", ">=")) $(int(d, depth - 1, ints))",
    () -> "isodd($(int(d, depth, ints)))",
    () -> pick!(d, "m isa Int", "m === nothing", "!(m isa Float64)", "c.any === m", "(m isa Int && m > 2)", "b.items === u"),
)()
array(d, depth, ints) = depth <= 0 ? pick!(d, "u", "v", "b.items", "[1, 2, 3]") : pick!(d,
    () -> "[$(int(d, depth - 1, ints)), $(int(d, 0, ints)), 4]",
    () -> "choose($(array(d, depth - 1, ints)), $(array(d, 0, ints)), $(ints[end]))",
    () -> pick!(d, "u[1:2]", "copy(v)", "(u .+ 1)", "[[5, 6], [7]][$(index(d, ints))]", "zeros(Int, 4)", "Dict(1 => [8, 9])[1]"),
    () -> array(d, 0, ints),
)()
mixed(d, depth, ints) = pick!(d,
    () -> pick!(d, "m", "c.any", "nothing", "0.5", "1e300"),
    () -> int(d, depth, ints),
    () -> "($(truth(d, depth - 1, ints)) ? $(mixed(d, depth - 1, ints)) : $(int(d, 0, ints)) / 4)",
    () -> "($(int(d, 0, ints)), $(pick!(d, "m isa Tuple ? 1 : m", "2.5", "u")))",
    () -> "(m isa Number ? m + $(int(d, 0, ints)) : 1)",
)()

block(d, depth, ints, looping) = join((statement(d, depth, ints, looping) for _ in 1:roll!(d, 3)), "\n")
function statement(d, depth, ints, looping)
    n() = int(d, 2, ints)
    a() = array(d, 1, ints)
    inner(more=ints, loops=looping) = block(d, depth - 1, more, loops)
    simple = (
        () -> "$(pick!(d, "x", "y", "x", "c.n")) $(pick!(d, "=", "+=")) $(n())",
        () -> "$(pick!(d, "u", "v", "b.items"))[$(index(d, ints))] = $(n())",
        () -> "$(pick!(d, "m", "m", "c.any")) = $(mixed(d, 2, ints))",
        () -> pick!(d, "u = $(a())", "v = $(a())", "u, v = v, u", "c = Cell($(n()), m)", "b = Both(x, $(a()))"),
        () -> "$(truth(d, 1, ints)) && " * pick!(d, "keep!(kept, $(pick!(d, "u", "c", "b", a())))", "length(v) < 9 && push!(v, y)", "throw($(pick!(d, "u", "b", "c")))", looping ? pick!(d, "break", "continue") : "(y += 1)"),
        () -> (k = fresh!(d); "let $k = $(a()); $k[$(index(d, ints))] += 1; x += whole($k); end"),
    )
    (depth <= 0 || roll!(d, 2) == 1) && return pick!(d, simple...)()
    k = fresh!(d)
    return pick!(d,
        () -> "for $k in $(pick!(d, "1:3", "1:length(u)", "eachindex(v)", "3:-1:1", "0:2", "copy(u)", "(1, 2)", "1:n"))\n$(inner([ints; k], true))\nend",
        () -> "$k = 0\nwhile $k < $(roll!(d, 4))\n$k += 1\n$(inner([ints; k], true))\nend",
        () -> "if $(truth(d, 2, ints))\n$(inner())\nelse\n$(inner())\nend",
        () -> "try\n$(inner())\ncatch e\ny += whole(e)\nend",
        () -> "try\n$(inner())\nfinally\nx += 1\nend",
        () -> "foreach(1:2) do $k\n$(inner([ints; k], false))\nend",
    )()
end

source(d) = """
    function (n, kept)
    x, y, m, u, v, c, b = n, 2, $(pick!(d, "nothing", "1", "n / 2")), [1, 2, 3], [n, 5, 6], Cell(1, 2), Both(n, [3, 4])
    f = $(pick!(d, "abs", "z -> z + n", "z -> (y += 1; z)"))
    $(block(d, 3, ["x", "y", "n"], false))
    $(block(d, 3, ["x", "y", "n"], false))
    return whole((x, y, m, $(pick!(d, "0", "u", "c", "(v, b)"))))
    end"""

first_seed, count = length(ARGS) >= 2 ? parse.(Int, ARGS[1:2]) : (1, 30)
for seed in first_seed:first_seed+count-1
    text = source(Dice(seed * 0x9e3779b97f4a7c15, 0))
    length(ARGS) > 2 && println(text)
    subject, kept = eval(Meta.parse(text)), []
    results = [try invokelatest(subject, n, kept) catch e; whole(e) end for n in (1, 2, 3, 0, 2, 5)]
    println(seed, " ", results, " ", whole(kept))
end
