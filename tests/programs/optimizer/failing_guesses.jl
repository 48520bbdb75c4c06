# Guessed types stop holding while a loop is hot, and bounds that were tested once stop holding too.
struct Pair2; a::Float64; b::Float64; end
Base.:+(p::Pair2, x::Real) = Pair2(p.a + x, p.b)
Base.:+(x::Real, p::Pair2) = p + x
function total(values)
    sum = 0
    for x in values
        sum += x
    end
    sum
end
values = Any[i for i in 1:100_000]
for (position, x) in (1 => 1, 90_000 => typemax(Int) ÷ 2, 90_001 => 0.5, 90_002 => 1e300, 90_003 => big(2), 90_003 => Pair2(1, 2))
    values[position] = x
    println(typeof(total(values)), " ", total(values) isa Pair2 ? total(values).b : Float64(total(values)))
end

mutable struct Holder; items; end
walk(h) = (n = 0; for (k, x) in enumerate(h.items); n += k * Int(x); end; n)
holder = Holder(collect(1:50_000))
for items in (holder.items, 1:50_000, (1, 2.0, 0x3), "abc", Set([7]))
    holder.items = items
    print(walk(holder), " ")
end
println()

function shifted!(to, from, offset, range)
    for i in range
        to[i] = from[i+offset] + from[length(from)-i+1]
    end
    sum(to)
end
to, from = zeros(Int, 1000), collect(1:1010)
for _ in 1:3000; shifted!(to, from, 10, 1:1000); end
for (offset, range) in ((11, 1:1000), (-1, 1:1000), (0, 0:5), (0, 990:1001), (typemax(Int), 1:9), (0, 5:4), (0, typemax(Int)-1:typemax(Int)))
    fill!(to, 0)
    println(try shifted!(to, from, offset, range) catch e; (e.i, sum(to)) end)
end
function countdown(v, i, stop)
    sum = 0
    while i >= stop
        sum += v[i]
        i -= 1
    end
    sum
end
for _ in 1:3000; countdown(from, 1010, 1); end
println([try countdown(from, bounds...) catch e; e.i end for bounds in ((1010, 0), (1011, 1), (3, typemin(Int)), (0, 1), (7, 7))])
