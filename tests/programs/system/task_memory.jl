# A waiting task keeps its values alive, and is itself freed once nothing can wake it.
using Random
gate = Condition()
function holder(i)
    own = [string(i, :-, k) for k in 1:3]
    wait(gate)
    return join(own, ',')
end
holders = [@async holder(i) for i in 1:50]
yield()
for full in (false, true, false)
    GC.gc(full)
    [string(k) for k in 1:2000]
end
notify(gate)
println(all(i -> fetch(holders[i]) == "$i-1,$i-2,$i-3", 1:50))

freed = Ref(0)
abandon() = take!(Channel{Int}(c -> (token = finalizer(_ -> freed[] += 1, Ref(1)); GC.@preserve token while true; put!(c, token[]); end)))
foreach(_ -> abandon(), 1:100)
GC.gc(); GC.gc()
println(freed[] > 80)

Random.seed!(3)
draws = [@async (rand(1:1000), fetch(@async rand(1:1000))) for _ in 1:2]
println(fetch.(draws), " ", rand(1:1000))
