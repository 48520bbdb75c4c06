# Collections on a line and as tables, whole and cut to fit.
mutable struct Node
    next::Any
    spare::Any
    Node() = new()
end
node = Node()
node.next = [node]
for x in Any[
    node, Set(Float32[1]), Set{Int}(), [Set([1])], [Dict{Int,Int8}()], Dict(1 => true), Pair{Any,Any}[1=>2], [missing, 1], [(true,)],
    [Some(1)], zeros(Int, 2, 2, 2), zeros(Int, 2, 1, 1), zeros(Int, 1, 2, 1, 2), 0x1:0x3, 'a':'e', LinRange(0, 1, 3),
    CartesianIndices((2, 2)), keys(Dict(1 => 2)), zip(1:2, "ab"), Vector{Any}(undef, 1), pairs((a=1,)), (;),
]
    println(repr(x))
end
limited(x) = (show(IOContext(stdout, :limit => true, :displaysize => (10, 40)), MIME"text/plain"(), x); println())
limited(Any[[1, 2], 1=>2, 1.5+2im, 1//2, missing, Inf])
limited([i / j for i in 1:12, j in 1:12])
limited(zeros(20, 2))
limited(zeros(Int, 1, 1, 12))
limited(Dict("k"^50 => "v"^50))
limited(["x"^100])
limited(BitSet(1:20))
limited(LinRange(0, 1, 50))
println(repr(zeros(Int, 9, 9); context=:limit => true))
foreach(println ∘ summary, (view(reshape(1:4, 2, 2), 1, :), reinterpret(UInt8, [1]), Set([1]), "", pairs((a=1,))))
