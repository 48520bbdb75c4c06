using Test

scaled(x; by=2) = x * by
found(flag) = flag ? 1 : nothing
println(@inferred(max(1, 2)), @inferred(scaled(1; by=0.5)), @inferred((1:3)[2]), @inferred(Nothing, found(true)))
println(try @inferred (flag -> flag ? 1 : 1.0)(true) catch e; e.msg end)
