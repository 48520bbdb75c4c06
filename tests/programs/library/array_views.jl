# Every kind of index, read directly and through views, and assignments whose two sides overlap.
A = collect(reshape(1:24, 2, 3, 4))
M = [1 2 3; 4 5 6]
mask = M .> 2
for indices in ((mask, 2), (1, trues(3, 4)), (CartesianIndex(1, 2), :), ([CartesianIndex(1, 2)], 3:4), (A .> 20,),
                (:, CartesianIndices((2, 2))), (2, :, :), (2:2:8,), ([1 2; 2 1], 2, 1), (:, 3:-1:2, 4, 1))
    println(A[indices...], " ", view(A, indices...) == A[indices...])
end
println(view(view(A, :, :, 2), 2, 2:3), view(view(M, :, 2:3), 3:4), strides(view(A, :, 1:2:3, 2)))
println(@views(M[end, begin:2]), vec(view(M, :, 2:3)), reshape(M', 2, 3), selectdim(A, 3, 2))

cell = view(M, 2, 3)
cell .+= 10
println(M, strides(reshape(view(A, :, 1:2:3, :), 2, 2, 2, 2)))

v = collect(1:5)
@views v[2:5] .+= v[1:4]
@views @. v[1:2] += 2v[4:5]
push!(v, 1, 2, 3, 4)
S = [1 2; 3 4]
S .= S'
p = [2, 3, 1]
p[p] = [7, 8, 9]
println(v, S, p)

println(permutedims(A, (3, 1, 2))[:, :, 2], PermutedDimsArray(A, (3, 1, 2)) == permutedims(A, [3, 1, 2]))
println(circshift(A, (1, 1, -1))[:, :, 1], reverse(A; dims=(1, 3))[:, :, 1], rotr90(M), repeat(M; inner=(1, 2), outer=(2, 1)))
println([M;;; M] == stack([M, M]), [1 2;;; 3 4], cat(M, 1; dims=(1, 2)), [[1 2] 3; 4 5 6], stack(x -> (x, -x), 1:2; dims=1))
halves = reinterpret(Int, view(Int32[1, 0, 2, 0], [3, 4, 1, 2]))
halves[2] = 9
println(halves, parent(parent(halves)))
