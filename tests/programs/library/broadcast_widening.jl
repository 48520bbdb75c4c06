# A result takes its type from its first element, and widens when a later one does not fit.
typed(x) = println(typeof(x), " ", x)
v, M = [3, 1, 2], [1 2 3; 4 5 6]
typed((x -> x > 2 ? true : 1).(v))
typed((x -> x < 5 ? x : nothing).(M .+ [0, 0]))
typed(map(x -> x > 1 ? x : 0.5, v))
typed(accumulate(/, v))
typed(sum([1 missing; 2 3]; dims=1))
typed(zeros(0, 2) .+ [1 2])
typed(map(sqrt, Int[]))
typed(round.(Int, v ./ 2))
typed(fill(1) + fill(2))
typed((1, 2) .+ (1, 2) .* 2)
typed(@. ifelse(1 < v < 3, v, -v))
println(typeof((x -> x < 100 ? isodd(x) : missing).(1:130)), " ", count(isodd.(1:130)))

lazy = Broadcast.broadcasted(+, Broadcast.broadcasted(*, v, 2), 1)
println(sum(lazy), " ", lazy[2], " ", Broadcast.flatten(lazy).args, " ", axes(lazy))

A = collect(reshape(1:24, 2, 3, 4))
println(sum(A; dims=(1, 3)), argmax(A; dims=(1, 2))[1, 1, 4], cumsum(A; dims=2)[:, :, 1], mapslices(extrema, M; dims=1))
println(maximum!([0, 0], M), prod(M; dims=1, init=2), sum(ones(20, 2); dims=1), findmin(M; dims=2))
