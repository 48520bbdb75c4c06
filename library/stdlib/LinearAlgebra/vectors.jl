# Inner products, norms and scaling.

export dot, ⋅, cross, ×, norm, normalize, normalize!, axpy!, axpby!, lmul!, rmul!, rotate!, reflect!

"The sum of the products of the elements of `x`, conjugated, and those of `y`. `dot(x, A, y)` is `dot(x, A * y)`."
dot(x::Number, y::Number) = conj(x) * y
dot(x, A, y) = dot(x, A * y)

function dot(x::AbstractArray, y::AbstractArray)
    n = length(x)
    n == length(y) ||
        throw(DimensionMismatch("first array has length $n which does not match the length of the second, $(length(y))."))
    n == 0 && return dot(zero(eltype(x)), zero(eltype(y)))
    before_x, before_y = firstindex(x) - 1, firstindex(y) - 1
    return sum_of_terms(i -> @inbounds(dot(x[before_x+i], y[before_y+i])), n)
end

function dot(x, y)
    xs, ys = collect(x), collect(y)
    length(xs) == length(ys) || throw(DimensionMismatch("x and y are of different lengths!"))
    xs isa AbstractArray{<:Any,0} && throw(MethodError(dot, (x, y)))
    return dot(xs, ys)
end

"The operator for `dot`."
const ⋅ = dot

# `term(1) + ... + term(n)`. A long sum has eight running totals, which the processor keeps side by side.
@inline function sum_of_terms(term, n::Int)
    total, done = term(1), 1
    if n >= 32
        lanes = (total, term(2), term(3), term(4), term(5), term(6), term(7), term(8))
        for block in 1:(n>>3)-1
            k = 8 * block
            lanes = map(+, lanes, (term(k + 1), term(k + 2), term(k + 3), term(k + 4), term(k + 5), term(k + 6),
                                   term(k + 7), term(k + 8)))
        end
        total, done = +(lanes...), n & -8
    end
    for i in done+1:n
        total += term(i)
    end
    return total
end

"The cross product of two vectors of length three."
function cross(a::AbstractVector, b::AbstractVector)
    length(a) == length(b) == 3 || throw(DimensionMismatch("cross product is only defined for vectors of length 3"))
    (a1, a2, a3), (b1, b2, b3) = a, b
    return [a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1]
end

"The operator for `cross`."
const × = cross

"""
The `p`-norm of the elements of a collection, as if they were one vector. `opnorm` gives that of a matrix as an
operator.
"""
norm(x::Number, p::Real=2) =
    (modulus = abs(float(x)); p == 0 && !isnan(modulus) ? oftype(modulus, !iszero(x)) : modulus)
norm(::Missing, p::Real=2) = missing

function norm(x, p::Real=2)
    isempty(x) && return float(norm(zero(eltype(x))))
    x isa AbstractArray || typeof(first(x)) !== typeof(x) ||
        throw(ArgumentError("cannot take the norm of a $(typeof(x))"))
    eltype(x) >: Missing && any(ismissing, x) && return missing
    p == 2 && return euclidean_norm(x)
    p == 1 && return sum(norm, x)
    p == Inf && return maximum(norm, x)
    p == -Inf && return minimum(norm, x)
    p == 0 && return oftype(norm(first(x)), count(!iszero, x))
    scale = p > 0 ? maximum(norm, x) : minimum(norm, x)
    (iszero(scale) || !isfinite(scale)) && return scale
    # Scaling rounds, so it is kept for sums that would leave the range of the type.
    safe = isfinite(length(x) * scale^p) && scale^p > floatmin(scale) / eps(typeof(scale))
    divisor = safe ? one(scale) : scale
    return oftype(scale, divisor * sum(y -> (norm(y) / divisor)^p, x)^inv(p))
end

norm_sqr(x::Number) = abs2(float(x))
norm_sqr(x) = norm(x)^2

function euclidean_norm(x)
    total = sum(norm_sqr, x)
    total isa AbstractFloat && !(floatmin(total) / eps(typeof(total)) < total < Inf) || return sqrt(total)
    scale = maximum(norm, x)
    return iszero(scale) || !isfinite(scale) ? scale : scale * sqrt(sum(y -> (norm(y) / scale)^2, x))
end

"`x` scaled so that its `p`-norm is one."
normalize(x::AbstractArray, p::Real=2) =
    normalize!(isempty(x) ? float(x) : copyto!(similar(x, typeof(first(x) / norm(first(x)))), x), p)
normalize(x, p::Real=2) = x / norm(x, p)

"Scales `x` in place so that its `p`-norm is one."
function normalize!(x::AbstractArray, p::Real=2)
    total = norm(x, p)
    return isfinite(inv(total)) ? rmul!(x, inv(total)) : (x ./= total)
end

function isapprox(x::AbstractArray, y::AbstractArray; atol::Real=0, rtol::Real=default_tolerance(x, y, atol),
                  nans::Bool=false, norm::Function=norm)
    distance = norm(x - y)
    isfinite(distance) && return iszero(rtol) ? distance <= atol : distance <= max(atol, rtol * max(norm(x), norm(y)))
    return all(pair -> isapprox(pair[1], pair[2]; rtol, atol, nans), zip(x, y))
end

default_tolerance(x::AbstractArray, y::AbstractArray, atol::Real) = Base.rtoldefault(leaf_type(x), leaf_type(y), atol)

leaf_type(x::Number) = typeof(x)
leaf_type(x) =
    isconcretetype(eltype(x)) && eltype(x) <: Number ? eltype(x) : mapreduce(leaf_type, promote_type, x; init=Bool)

"Replaces `A` by `A * x`."
rmul!(A::AbstractArray, x::Number) =
    A isa Structured ? (map_storage(data -> rmul!(data, x), A); A) : map!(y -> y * x, A)
"Replaces `A` by `x * A`."
lmul!(x::Number, A::AbstractArray) =
    A isa Structured ? (map_storage(data -> lmul!(x, data), A); A) : map!(y -> x * y, A)

function check_same_length(x::AbstractArray, y::AbstractArray)
    length(x) == length(y) || throw(DimensionMismatch("x has length $(length(x)), but y has length $(length(y))"))
end

"Replaces `y` by `x * a + y`."
axpy!(a, x::AbstractArray, y::AbstractArray) = (check_same_length(x, y); map!((u, v) -> muladd(u, a, v), y, x, y))
"Replaces `y` by `a * x + b * y`."
axpby!(a, x::AbstractArray, b, y::AbstractArray) = (check_same_length(x, y); map!((u, v) -> u * a + v * b, y, x, y))

"Replaces `x` by `c * x + s * y`, and `y` by `-conj(s) * x + c * y`."
function rotate!(x::AbstractVector, y::AbstractVector, c, s)
    check_same_length(x, y)
    for i in eachindex(x, y)
        @inbounds x[i], y[i] = c * x[i] + s * y[i], c * y[i] - conj(s) * x[i]
    end
    return (x, y)
end

"Replaces `x` by `c * x + s * y`, and `y` by `conj(s) * x - c * y`."
reflect!(x::AbstractVector, y::AbstractVector, c, s) = (rotate!(x, y, c, s); (x, map!(-, y)))
