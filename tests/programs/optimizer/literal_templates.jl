# A literal that is built once still acts as a fresh object, and follows what its constructor depends on.
caught(f, args...) = try f(args...) catch e; e end
repeated(f, n) = (last = f(1); for i in 2:n; last = f(i); end; last)

lookup(i) = [[10, 20], [30]][2][i]
for _ in 1:2
    e = caught(repeated, i -> lookup(i == 50_000 ? 2 : 1), 50_000)
    print(e.a, " ")
    e.a[1] = -1
end
println(lookup(1))

struct Twice; first::Vector{Int}; second::Vector{Int}; end
Twice(v) = Twice(v, v)
sharing(i) = (t = Twice([1, 2]); t.first[1] += i; (t.second[1], t.first === t.second))
println(repeated(sharing, 50_000))

passed_on(i) = (v = [0, 0]; w = identity(v); v[1] = i; Twice(fill!(w, i + 1)).first[2] + v[1])
println(repeated(passed_on, 50_000))

const SHARED = [1]
struct Wrapper; inner::Vector{Int}; own::Vector{Int}; end
wrapped(i) = (w = Wrapper(SHARED, [5]); w.inner[1] += 1; w.own[1] += 1; (w.inner[1], w.own[1]))
println(repeated(wrapped, 50_000))

offset = 0
serial = Ref(0)
shifted(n) = [n + offset]
numbered(n) = [n, serial[] += 1]
snapshot(n) = [n, SHARED[1]]
impure(i) = (i == 40_000 && (global offset = 7; SHARED[1] = -3); (shifted(1)[1], numbered(1)[2], snapshot(1)[2]))
println(repeated(impure, 50_000))

scale(x) = 2x
table(n) = [scale(k) for k in 1:n]
entry(i) = table(4)[mod1(i, 4)]
print(repeated(entry, 50_000), " ")
scale(x) = 3x
println(repeated(entry, 50_000))

grown(i) = (d = Dict(:a => [1]); i % 2 == 0 && (d[:b] = d[:a]; push!(d[:b], i)); (length(d), d[:a]))
println(repeated(grown, 50_000), repeated(grown, 50_001))
by_identity(i) = (key = [1]; IdDict(key => 1, [1] => 2)[key] + (objectid([1]) == objectid([1])))
println(repeated(by_identity, 20_000))
never_ends(n) = (v = [0]; while n > 0; v[1] += 1; end; v)
println(repeated(i -> i < 0 ? never_ends(1)[1] : i, 50_000))
