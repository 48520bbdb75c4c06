# Collecting iterators: sizes, shapes, widening and consumption.
using Base.Iterators
t(f) = try f() catch e; typeof(e) end
println([x for x in Any[1, 2]], [x for x in (1, nothing)], [x for x in Any[1, 2.0, "s"] if true], [(i, i > 1 ? 1.0 : 1) for i in 1:2])
println([i * j for i in 1:2, j in 1:3], Float32[i for i in 1:2, j in 1:2], [i for i in 1:3 for j in 1:i if isodd(j)], collect(x for x in 5))
println([string(x) for x in Int[]], [x for x in 1:3 if x > 3], collect(Float64(x) for x in 1:0), collect(Any, "ab"))
println(collect(product(1:2, (:a,), [1.0 2.0])), size(product(1:2, 1:0)), collect(product(1:0, 1:2)))
println(collect(zip(1:3, "abc", [:x, :y])), collect(zip(1:2)), size(zip(1:2, 1:5)), last(zip(1:5, 4:6)))
println(collect(take(zip(countfrom(), cycle(1:2)), 3)), collect(drop(1:5, 7)), collect(rest([1, 2, 3], 2)), first(repeated(1), 2))
println(collect(flatten([[], [1], [], [2, 3]])), length(flatten([(1, 2), (3, 4)])), collect(Iterators.reverse(flatten([1:2, 3:4]))))
println(collect(partition((i for i in 1:4), 2)), collect(partition(Set(1:0), 2)), last("abcd", 2), last((1, 2, 3), 2))
source = Iterators.Stateful("abcdef")
println(collect(zip(source, 1:2)), collect(takewhile(<('e'), source)), collect(source), t(() -> popfirst!(source)))
println(collect(Iterators.accumulate(*, "abc")), collect(Iterators.map(+, 1:2, 3:4)), collect(Iterators.reverse(pairs([7, 8]))))
foreach((a, b) -> print(a, b), 1:3, "xy")
println(only(x for x in 1:1), t(() -> only(Set())), t(() -> first(Set())), isempty(x for x in 1:3 if x > 5))
