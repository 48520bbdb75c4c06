"The observations less their means, with a column for each variable."
function deviations(data::AbstractVecOrMat, center, dims::Int)
    centered = data .- center
    return data isa AbstractVector ? reshape(centered, length(data), 1) : dims == 1 ? centered : permutedims(centered)
end
center_of(data::AbstractVecOrMat, dims::Int) = data isa AbstractVector ? mean(data) : mean(data; dims)

"The sum of the products of each column of `x` with each column of `y`."
function cross_products(x::AbstractMatrix, y::AbstractMatrix)
    size(x, 1) == size(y, 1) ||
        throw(DimensionMismatch("the variables have $(size(x, 1)) and $(size(y, 1)) observations"))
    return [sum(k -> x[k, i] * conj(y[k, j]), axes(x, 1); init=zero(eltype(x)) * zero(eltype(y))) for i in axes(x, 2),
        j in axes(y, 2)]
end

"Two vectors give a number, and anything else a matrix."
shaped_for(::AbstractVector, ::AbstractVector, table::AbstractMatrix) = only(table)
shaped_for(::AbstractVecOrMat, ::AbstractVecOrMat, table::AbstractMatrix) = table

"""
    cov(x, y = x; corrected = true, dims = 1)

The covariance of two vectors, or the matrix of covariances between variables whose observations run along `dims`.
"""
function cov(x::AbstractVecOrMat, y::AbstractVecOrMat; corrected::Bool=true, dims::Int=1)
    x isa AbstractVector && y isa AbstractVector && require_observations("covariance", x)
    return covm(x, center_of(x, dims), y, center_of(y, dims), dims; corrected)
end
cov(x::AbstractMatrix; options...) = cov(x, x; options...)
cov(x::AbstractVector; corrected::Bool=true) = covm(x, mean(x); corrected)
cov(x::AbstractVector{<:AbstractVector}; corrected::Bool=true) = cov(stack(x); corrected, dims=2)

"`Statistics.covm(x, x_mean, [y, y_mean,] dims = 1; corrected = true)` is `cov` about known means."
function covm(x::AbstractVecOrMat, x_mean, y::AbstractVecOrMat, y_mean, dims::Int=1; corrected::Bool=true)
    left = deviations(x, x_mean, dims)
    return shaped_for(x, y, cross_products(left, deviations(y, y_mean, dims)) ./ (size(left, 1) - corrected))
end
covm(x::AbstractMatrix, center, dims::Int=1; corrected::Bool=true) = covm(x, center, x, center, dims; corrected)
covm(x::AbstractVector, center; corrected::Bool=true) = real(covm(x, center, x, center; corrected))

require_observations(measure::String, x::AbstractVector) =
    isempty(x) && throw(ArgumentError("$measure only defined for non-empty vectors"))

within_unit(x::Real) = clamp(x, -one(x), one(x))
within_unit(x) = x

"""
    cor(x, y = x; dims = 1)

Pearson's correlation of two vectors, or the matrix of correlations between variables whose observations run along
`dims`.
"""
cor(x::AbstractVecOrMat, y::AbstractVecOrMat; dims::Int=1) = corm(x, center_of(x, dims), y, center_of(y, dims), dims)
cor(x::AbstractMatrix; dims::Int=1) = corm(x, center_of(x, dims), dims)
cor(x::AbstractVector) = eltype(x) === Missing ? missing : one(float(nonmissingtype(eltype(x))))

"`Statistics.corm(x, x_mean, [y, y_mean,] dims = 1)` is `cor` about known means."
function corm(x::AbstractVecOrMat, x_mean, y::AbstractVecOrMat, y_mean, dims::Int=1)
    x isa AbstractVector && y isa AbstractVector && require_observations("correlation", x)
    left, right = deviations(x, x_mean, dims), deviations(y, y_mean, dims)
    table = correlation.(cross_products(left, right), permutedims(sum(abs2, left; dims=1)), sum(abs2, right; dims=1))
    return shaped_for(x, y, table)
end
function corm(x::AbstractMatrix, center, dims::Int=1)
    table = corm(x, center, x, center, dims)
    for i in axes(table, 1)
        table[i, i] = one(eltype(table))
    end
    return table
end
corm(x::AbstractVector, center) = cor(x)

# Scaling by the larger spread avoids overflow, and makes a variable's correlation with itself exactly one.
function correlation(product, left_spread, right_spread)
    smaller, larger = min(left_spread, right_spread), max(left_spread, right_spread)
    return within_unit(product / larger / sqrt(smaller / larger))
end
