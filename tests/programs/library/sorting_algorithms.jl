# Each way of sorting agrees with insertion sort, for numbers, which native kernels sort, and for other values.
w = [(i * 7919) % 1009 - 500 for i in 1:260]
agrees(v; options...) = isequal(sort(v; options...), sort(v; alg=InsertionSort, options...))

println(agrees(w), agrees(w; by=abs, rev=true), agrees([w; typemin(Int); typemax(Int)]))
println(agrees([NaN; w ./ 7; -0.0; 0.0; 1e300; -NaN]), agrees(Real[w; 0.5]))
println(agrees(Int16.(w[1:40]); rev=true), agrees(Float32.(w[1:40])), agrees(string.(w[1:60])), agrees(w[1:60]; lt=(>)))
long = repeat(w, 2)
println(issorted(sort(long)), issorted(tuple.(long, 1:520)[sortperm(long)]))
println(sort(w; alg=QuickSort) == sort(w), sort(w .% 3; alg=QuickSort) == sort(w .% 3))
println(sortperm(w .% 10; rev=true)[1:6], partialsort(w, 17), partialsort(w, 5:9; rev=true), partialsortperm(w .% 10, 1:4))
println(sortperm([3 1 2; 1 9 0]; dims=2), sort(reshape(w[1:8], 2, 2, 2); dims=3), invperm((2, 3, 1)))
println(length(sort(w[1:50]; lt=(a, b) -> true)), " ", searchsorted([1, 2, 2, 3], 2), " ", searchsorted(Int[], 1))
