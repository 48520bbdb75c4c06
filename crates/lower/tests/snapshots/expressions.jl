swap(a, b) = ((a, b) = (b, a); a)
bump!(v, i) = v[end, i + 1] += 1
unpack(p) = ((a, b) = p; a + b)
reassigned(x) = g(x, begin x = 2 end, (1, "two"))
fused(x, y) = y .= x .^ 2 .+ 1
typed(x)::Int = (y::Float64 = x; y)
keywords(x; by=2) = g(x; by)
