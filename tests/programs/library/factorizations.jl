# Each factorization multiplies back to its matrix, for real, complex and exact elements.
using LinearAlgebra
G = [0.3 -1.2 0.7; 1.5 0.2 -0.4; -0.8 0.6 1.1]
Z = G .+ im .* G' .* G
R = [1.0 2; 3 4; 5 7]
for A in (G, Z)
    println([Matrix(f(A)) ≈ A for f in (lu, qr, svd, schur)], " ", Matrix(cholesky(A'A)) ≈ A'A, " ", A * inv(A) ≈ I)
end
for A in (G, Z + Z', [0 1 0; 0 0 1; 1 0 0], ones(3, 3))
    values, vectors = eigen(A)
    print(A * vectors ≈ vectors * Diagonal(values), " ")
end
println()
rounded(x) = round.(x; digits=8) .+ 0.0
println(rounded(R \ [1, 2, 3]), rounded(R' \ [1, 2]), rounded([1 2; 2 4; 3 6] \ [1, 2, 3]), rounded(qr(R).R))
println(rounded(eigvecs([2 1; 1 2])), rounded(svdvals(ones(3, 2))), sqrt(G + 5I)^2 ≈ G + 5I, log(exp(G)) ≈ G)
println(inv([1 2; 3 4] .// 1), det(Tridiagonal([1, 2], [3, 4, 5], [6, 7])), rounded(SymTridiagonal([3, 4, 5], [1, 2]) \ [1, 2, 3]))
S = SymTridiagonal([3.0, 4, 5], [1.0, 2])
println(ldlt(S) \ [1, 2, 3] ≈ S \ [1, 2, 3], sin(asin(G / 3)) ≈ G / 3, cosh(acosh(Z)) ≈ Z, tan(atan(G)) ≈ G, norm([typemin(Int)], 1))
D, U = Diagonal([1, 2, 3]), UpperTriangular(G)
println(map(A -> nameof(typeof(A)), (D * U, U * U', D + I, abs.(D), D .+ 1, inv(U), U', Symmetric(G) + I)))
println(norm([1e200, 1e200]), " ", norm([[1, 2], [2]]), " ", [1, 2]' * [1 2; 3 4] * [1, 1], " ", [[1 2; 3 4] I])
