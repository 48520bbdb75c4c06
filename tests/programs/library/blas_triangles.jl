using LinearAlgebra

A, B, x = [2.0 1; 3 4], [1.0 2; 5 6], [2.0, 4]
Z = [1 2im; 3+im 4.0]
@show BLAS.symv('L', 2.0, A, x) BLAS.symv!('U', 1.0, A, x, 2.0, ones(2)) BLAS.hemv('L', Z, complex(x))
@show BLAS.symm('R', 'U', A, B) BLAS.hemm!('L', 'L', 1.0 + 0im, Z, Z, 1.0 + 0im, copy(Z))
@show BLAS.trmv('U', 'T', 'U', A, x) BLAS.trsv!('L', 'N', 'N', A, copy(x))
@show BLAS.trmm!('R', 'L', 'N', 'N', 2.0, A, copy(B)) BLAS.trsm('R', 'U', 'T', 'N', 2.0, A, B)
