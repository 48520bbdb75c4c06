# Ranges at the ends of their types, and floating-point ranges that must land on round values.
failure(f) = try f() catch e; typeof(e) end
show_all(values...) = println(join(map(repr, values), "  "))

show_all(collect(0.1f0:0.3f0:2f0), collect(1.1:1.1:5.5), collect(0:sqrt(2):5), collect(1e16:2:1e16+4))
show_all(collect(range(0.1, 0.7, 4)), collect(range(-pi, pi, 5)), collect(range(-1e308, 1e308, 5)), range(1, 10, 0))
show_all(range(stop=1.0, step=0.1, length=5), range(stop=5, step=-1, length=2), range(1, step=2, length=3))
r = 0:0.1:1
show_all(collect(r[2:3:end]), collect(r .* 3), collect(3r), collect(1 .- r), collect(r + r), sum(r))
show_all(collect((0.1:0.7:9)[2:end]) == collect(0.1:0.7:9)[2:end], iszero.(Int128(0):Int128(1)), iszero.(big(0):big(1)))
show_all(isempty(Ptr{Cvoid}(20):-UInt(2):Ptr{Cvoid}(10)), 'c':2:'a')
show_all(0.7 in r, 0.75 in r, r == collect(r), hash(r) == hash(collect(r)), searchsortedfirst(r, 0.35))
show_all(collect(typemax(Int)-1:typemax(Int)), length(typemin(Int):typemax(Int):typemax(Int)))
show_all(collect(Int8(-128):Int8(100):Int8(127)), collect(reverse(0x01:0x03)), length(0x00:0x01:0xff))
show_all(intersect(1:2:20, 3:3:20), intersect(20:-2:1, 1:10), isempty(intersect(1:2:9, 2:2:8)), (5:-1:1)[2:3])
show_all(findfirst(==(5), 9:-2:1), sortperm(3:-1:1), mod(7, 1:3), sum(Int8(1):Int8(100)), maximum(1:0; init=5))
show_all(collect(logrange(2, 32, 5)), collect(LinRange(0, 1, 4)[2:3]), map(Int8, 1:3), [1:2, 1:2:3])
show_all(failure(() -> 0:Inf), failure(() -> range(0, Inf, 3)), failure(() -> range(1; step=1)), failure(() -> (1:3)[0]))
