"The observations less their means, with a column for each variable."
function deviations(data::AbstractVecOrMat, dims::Int)
    columns = data isa AbstractVector ? reshape(data, :, 1) : dims == 1 ? data : permutedims(data)
    return columns .- mean(columns; dims=1)
end

"The sum of the products of each column of `x` with each column of `y`."
function cross_products(x::AbstractMatrix, y::AbstractMatrix)
    size(x, 1) == size(y, 1) || throw(DimensionMismatch("the variables have $(size(x, 1)) and $(size(y, 1)) observations"))
    return [sum(k -> x[k, i] * conj(y[k, j]), axes(x, 1); init=zero(eltype(x)) * zero(eltype(y))) for i in axes(x, 2), j in axes(y, 2)]
end

"Two vectors give a number, and anything else a matrix."
shaped_for(::AbstractVector, ::AbstractVector, table::AbstractMatrix) = only(table)
shaped_for(::AbstractVecOrMat, ::AbstractVecOrMat, table::AbstractMatrix) = table

"""
    cov(x, y = x; corrected = true, dims = 1)

The covariance of two vectors, or the matrix of covariances between variables whose observations run along `dims`.
"""
function cov(x::AbstractVecOrMat, y::AbstractVecOrMat; corrected::Bool=true, dims::Int=1)
    left = deviations(x, dims)
    return shaped_for(x, y, cross_products(left, deviations(y, dims)) ./ (size(left, 1) - corrected))
end
cov(x::AbstractMatrix; options...) = cov(x, x; options...)
cov(x::AbstractVector; corrected::Bool=true) = var(x; corrected)
cov(x::AbstractVector{<:AbstractVector}; corrected::Bool=true) = cov(stack(x); corrected, dims=2)

within_unit(x::Real) = clamp(x, -one(x), one(x))
within_unit(x) = x

"""
    cor(x, y = x; dims = 1)

Pearson's correlation of two vectors, or the matrix of correlations between variables whose observations run along `dims`.
"""
function cor(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int=1)
    (isempty(x) || isempty(y)) && throw(ArgumentError("correlation only defined for non-empty vectors"))
    left, right = deviations(x, dims), deviations(y, dims)
    table = correlation.(cross_products(left, right), permutedims(sum(abs2, left; dims=1)), sum(abs2, right; dims=1))
    return shaped_for(x, y, table)
end
function cor(x::AbstractMatrix; dims::Int=1)
    table = cor(x, x; dims)
    for i in axes(table, 1)
        table[i, i] = one(eltype(table))
    end
    return table
end
cor(x::AbstractVector) = eltype(x) === Missing ? missing : one(float(real(nonmissingtype(eltype(x)))))

# Scaling by the larger spread avoids overflow, and makes a variable's correlation with itself exactly one.
function correlation(product, left_spread, right_spread)
    smaller, larger = min(left_spread, right_spread), max(left_spread, right_spread)
    return within_unit(product / larger / sqrt(smaller / larger))
end
