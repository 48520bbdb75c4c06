# Summaries of vectors, matrices and plain iterators.
using Statistics
t(f) = try f() catch e; typeof(e) end
r(x) = round.(x; digits=10)
M = [1 2 6; 3 8 4; 5 5 9]
println((mean([typemax(Int), typemax(Int)]), mean((1, 2, 6)), mean(sqrt, [1, 4]), mean(M; dims=(1, 2)), mean([1im, 3])))
println((var(1:5), var(x for x in (1, 2, 4)), varm([1, 2, 3], 0), var(Float32[1, 2]), var(Int[]), r(std(M; dims=1))))
println((median(M), median(1:4), median([1 // 2, 1 // 3]), median([1, missing]), middle(1, 2), median(M; dims=1)))
println((quantile(1:10, 0.33), quantile([3, 1, 2], (0.25, 1)), quantile([1, 2, 3, 4], 0.4; alpha=0, beta=0), quantile([5], 0.5)))
println((t(() -> quantile([1, NaN], 0.5)), t(() -> quantile([1], 2)), t(() -> cov([1, 2], [1, 2, 3]))))
println(r(cov(M)), r(cor(M; dims=2)), r(cov(M, [1, 0, 2])), (cor([1, 2, 3], [2, 4, 6]), cor([1, 2]), cov([1, 2, 4])))
