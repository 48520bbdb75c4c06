# Reductions over every kind of iterator, and at the sizes where arrays change method.
t(f) = try f() catch e; typeof(e) end
println([sum(Float64.(1:n)) == n * (n + 1) / 2 for n in (1, 2, 15, 16, 17, 31, 32, 33, 1024, 1025, 2100)])
println((reduce(-, collect(1:1100)), reduce(*, string.(1:20)), sum(abs2, [1.0, 2.0]; init=1), sum(Any[1.5, 2, 1 // 2])))
println((sum(x for x in 1:3 if x > 5), sum(abs, Int[]), t(() -> sum(x^2 for x in Int[])), t(() -> sum(())), prod(()), prod(Char[])))
println((sum(i * j for i in 0:3 for j in 1:i), maximum(length, ("a", "bcd")), sum((a=1, b=2.5)), sum(5), count(isodd, Set(1:5); init=10)))
println(map(typeof, (sum(Int8(1) for _ in 1:1), sum(UInt8[]), prod(Int16[2, 3]), reduce(+, [true]), sum(Bool[]), prod(['a']))))
println((foldr(tuple, (1, 2, 3)), mapfoldr(abs2, -, [1, 2, 3]; init=1), foldl(push!, 1:2; init=Int[]), mapreduce(*, +, (1, 2), (3, 4))))
println((extrema(x % 5 for x in 3:9), findmin(abs, (3, -1, 1)), argmin(x -> x^2, -2:2), findmax("abca"), findmin([1 0; 0 1]), t(() -> findmax(Int[]))))
println((any(ismissing, (1, missing)), any((missing, true)), all((missing, true)), all(x -> x > 0, ()), 2 ∉ (1, 3), [1] ∋ 1, t(() -> all([1]))))
println((unique(x % 3 for x in 1:9), unique!(iseven, [1, 3, 2]), allunique("abca"), allequal(()), allequal(abs, (1, -1))))
println(replace([1, 2, 1], 1 => 0; count=1), replace((1, 2), 2 => 'x'), replace(x -> 2x, [1, 2]), replace([1, nothing], nothing => 0), replace!([1, 2], 1 => 2, 2 => 1))
struct Boxed; items::Vector{Int}; end
Base.mapreduce(f, op, b::Boxed; keywords...) = mapreduce(f, op, b.items; keywords...)
Base.push!(b::Boxed, x) = (push!(b.items, x); b)
println((sum(push!(Boxed([]), 1, 2, 3)), maximum(abs, Boxed([-4]); init=0), replace(identity, Any[1])))
