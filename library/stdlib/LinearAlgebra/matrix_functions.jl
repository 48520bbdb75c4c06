# Powers and elementary functions of square matrices.

function ^(A::AbstractMatrix, p::Integer)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    p < 0 && eltype(A) <: Integer && !isone(A) && !isone(-A) &&
        throw(DomainError(p,
            "Cannot raise an integer matrix x to a negative power $p.\nMake x a float matrix, or write the power as a literal."))
    base, remaining = (p < 0 ? inv(A) : A), Base.uabs(p)
    remaining == 0 && return one(eltype(A) === Bool ? Int.(A) : Matrix(A))
    remaining == 1 && return (checksquare(A); eltype(A) === Bool ? Int.(A) : copy(base))
    half = base^(remaining >> 1)
    power = isodd(remaining) ? half * half * base : half * half
    return A isa HermOrSym ? rewrap(A, power) : power
end

literal_pow(::typeof(^), A::AbstractMatrix, ::Val{p}) where {p} = p < 0 ? inv(A)^-p : A^p

function ^(A::AbstractMatrix, p::Number)
    isinteger(p) && return float(A)^Integer(p)
    return through_eigenvalues(x -> x^p, A, true) do B
        p == 0.5 ? sqrt(B) : exp(p * log(B))
    end
end
^(x::Number, A::AbstractMatrix) = exp(log(x) * A)
^(::Irrational{:ℯ}, A::AbstractMatrix) = exp(A)

# A function of a diagonal or Hermitian matrix is that of its eigenvalues; `general` takes any other.
function through_eigenvalues(general, f, A::AbstractMatrix, complex_if_negative::Bool=false)
    checksquare(A)
    A isa Diagonal && return Diagonal(f.(A.diag))
    A isa AbstractTriangular && !isdiag(A) && return rewrap(scalable(A), general(floating_copy(A)))
    (isdiag(A) || ishermitian(A)) || return general(floating_copy(A))
    values, vectors = isdiag(A) ? (float(diag(A)), I) : eigen(A)
    if complex_if_negative && eltype(values) <: Real
        rounding = length(values) * eps(norm(values, Inf))
        values = all(>=(-rounding), values) ? max.(values, 0) : complex(values)
    end
    mapped = f.(values)
    result = Matrix(vectors * Diagonal(mapped) * vectors')
    eltype(mapped) <: Real || return result
    return A isa HermOrSym ? rewrap(A, Matrix(Hermitian(result))) : Matrix(Hermitian(result))
end

# Scaling and squaring, with the diagonal Padé approximant of degree 13.
function exponential(A::AbstractMatrix{T}) where {T}
    check_finite(A)
    squarings = max(0,
        ceil(Int, log2(max(opnorm(A, 1), 1) / (precision(real(T)) > 53 ? ldexp(1.0, -precision(real(T)) ÷ 26) : 4.0))))
    B = A * ldexp(one(real(T)), -squarings)
    square = B * B
    coefficients = cumprod(real(T)[k == 0 ? 1 : real(T)(14 - k) / (k * (27 - k)) for k in 0:13])
    series(terms) = foldr((c, total) -> square * total + c * I, terms[1:end-1]; init=Matrix{T}(terms[end] * I, size(A)))
    even, odd = series(coefficients[1:2:end]), B * series(coefficients[2:2:end])
    result = (even - odd) \ (even + odd)
    for _ in 1:squarings
        result *= result
    end
    return result
end

# Applies `f` to the triangular Schur form. The result is real if `A` is and has no negative eigenvalue.
function through_schur(f, A::AbstractMatrix)
    T, Z = triangular_schur(schur(A))
    on_cut = any(λ -> isreal(λ) && real(λ) < 0, diag(T))
    result = Z * f(on_cut ? complex(T) : T) * Z'
    return eltype(A) <: Real && !on_cut ? real(result) : result
end

function triangular_root(T::AbstractMatrix)
    R = zero(T)
    for j in axes(T, 2)
        R[j, j] = sqrt(T[j, j])
        for i in j-1:-1:1
            remainder = T[i, j] - sum(k -> R[i, k] * R[k, j], i+1:j-1; init=zero(eltype(T)))
            R[i, j] = iszero(remainder) ? remainder : remainder / (R[i, i] + R[j, j])
        end
    end
    return R
end

# Square roots bring the matrix near the identity, where the series of `2 * atanh((T - I) / (T + I))` is short.
function triangular_logarithm(T::AbstractMatrix)
    singular = findfirst(iszero, diag(T))
    singular === nothing || throw(SingularException(singular))
    roots = 0
    while opnorm(T - I, 1) > 0.25
        T = triangular_root(T)
        roots += 1
    end
    power = (T + I) \ (T - I)
    square, total = power * power, power
    for k in 3:2:precision(real(eltype(T)))÷2
        power *= square
        total += power / k
    end
    return total * ldexp(one(real(eltype(T))), roots + 1)
end

exp(A::AbstractMatrix) = through_eigenvalues(exponential, exp, A)
sqrt(A::AbstractMatrix) = through_eigenvalues(B -> through_schur(triangular_root, B), sqrt, A, true)
log(A::AbstractMatrix) = through_eigenvalues(B -> through_schur(triangular_logarithm, B), log, A, true)
cbrt(A::AbstractMatrix{<:Real}) = through_eigenvalues(cbrt, A) do B
    values, vectors = eigen(B)
    real(vectors * Diagonal([isreal(λ) ? oftype(λ, cbrt(real(λ))) : λ^(1 // 3) for λ in values]) / vectors)
end

cis(A::AbstractMatrix) = exp(im * A)
cos(A::AbstractMatrix) = through_eigenvalues(B -> eltype(B) <: Real ? real(cis(B)) : (cis(B) + cis(-B)) / 2, cos, A)
sin(A::AbstractMatrix) = through_eigenvalues(B -> eltype(B) <: Real ? imag(cis(B)) : (cis(B) - cis(-B)) / 2im, sin, A)
sincos(A::AbstractMatrix) = (sin(A), cos(A))
tan(A::AbstractMatrix) = through_eigenvalues(B -> cos(B) \ sin(B), tan, A)
cosh(A::AbstractMatrix) = through_eigenvalues(B -> (exp(B) + exp(-B)) / 2, cosh, A)
sinh(A::AbstractMatrix) = through_eigenvalues(B -> (exp(B) - exp(-B)) / 2, sinh, A)
tanh(A::AbstractMatrix) = through_eigenvalues(B -> cosh(B) \ sinh(B), tanh, A)

# Inverse functions come from the logarithm and the square root, and are real where rounding alone says otherwise.
function inverse_function(formula, A::AbstractMatrix)
    checksquare(A)
    result = formula(complex(floating_copy(A)))
    is_real = eltype(A) <: Real && norm(imag(result)) <= sqrt(eps(real(eltype(result)))) * norm(result)
    return is_real ? real(result) : result
end

asin(A::AbstractMatrix) = inverse_function(B -> -im * log(im * B + sqrt(I - B) * sqrt(I + B)), A)
acos(A::AbstractMatrix) = inverse_function(B -> -im * log(B + im * sqrt(I - B) * sqrt(I + B)), A)
atan(A::AbstractMatrix) = inverse_function(B -> im * (log(I - im * B) - log(I + im * B)) / 2, A)
asinh(A::AbstractMatrix) = inverse_function(B -> log(B + sqrt(B * B + I)), A)
acosh(A::AbstractMatrix) = inverse_function(B -> log(B + sqrt(B - I) * sqrt(B + I)), A)
atanh(A::AbstractMatrix) = inverse_function(B -> (log(I + B) - log(I - B)) / 2, A)

for (f, reciprocal) in ((:cos, :sec), (:sin, :csc), (:tan, :cot), (:cosh, :sech), (:sinh, :csch), (:tanh, :coth))
    @eval Base.$reciprocal(A::AbstractMatrix) = inv($f(A))
    @eval Base.$(Symbol(:a, reciprocal))(A::AbstractMatrix) = $(Symbol(:a, f))(inv(A))
end
