"`middle(x, y)` is halfway between two numbers; `middle(array)` is halfway between its extremes."
middle(x::Number) = (x + zero(x)) / 1
middle(x::Number, y::Number) = x / 2 + y / 2
middle(array::AbstractArray) = middle(extrema(array)...)
middle(range::AbstractRange) =
    isempty(range) ? throw(ArgumentError("middle of an empty range is undefined.")) : mean(range)

"`median!(array)` is the median, and may reorder the array."
function median!(array::AbstractArray)
    values = vec(array)
    isempty(values) && throw(ArgumentError("median of an empty array is undefined, $(repr(values))"))
    any(ismissing, values) && return missing
    for x in values
        x isa Number && isnan(x) && return x
    end
    center = firstindex(values) + (length(values) - 1) ÷ 2
    isodd(length(values)) && return middle(partialsort!(values, center))
    pair = partialsort!(values, center:center+1)
    return middle(pair[1], pair[2])
end

"`median([f,] values; dims)` is the middle value in sorted order, or the middle of the two there."
median(values) = median!(collect(values))
median(f::Function, values) = median!([f(x) for x in values])
median(array::AbstractArray; dims=:) = dims isa Colon ? median!(collect(array)) : mapslices(median!, array; dims)
median(range::AbstractRange{<:Real}) = mean(range)

"""
    quantile([f,] values, p; sorted = false, alpha = 1, beta = alpha)

The value below which a share `p` of the values lie, or one for each `p` of a collection. It interpolates between
neighbours; `alpha` and `beta` choose among the definitions of Hyndman and Fan.
"""
quantile(values, p; sorted::Bool=false, options...) =
    quantile!(sorted && values isa AbstractVector ? values : vec(collect(values)), p; sorted, options...)
quantile(f::Function, values, p; options...) = quantile!(vec([f(x) for x in values]), p; options...)

"`quantile!([result,] array, p; ...)` is `quantile`, and may reorder the array."
function quantile!(array::AbstractArray, p; sorted::Bool=false, alpha::Real=1.0, beta::Real=alpha)
    values = vec(array)
    isempty(values) && throw(ArgumentError("empty data vector"))
    Base.require_one_based_indexing(values)
    if any(x -> ismissing(x) || (x isa Number && isnan(x)), values)
        throw(ArgumentError("quantiles are undefined in presence of NaNs or missing values"))
    end
    for (name, parameter) in (("alpha", alpha), ("beta", beta))
        0 <= parameter <= 1 || throw(ArgumentError("$name parameter out of [0,1] range"))
    end
    sorted || sort!(values)
    return map(share -> sorted_quantile(values, share, alpha, beta), p)
end

function quantile!(result::AbstractArray, values::AbstractArray, p::AbstractArray; options...)
    size(result) == size(p) || throw(DimensionMismatch("size of p, $(size(p)), must equal size of q, $(size(result))"))
    return copyto!(result, quantile!(values, p; options...))
end

function sorted_quantile(values::AbstractVector, p::Real, alpha::Real, beta::Real)
    0 <= p <= 1 || throw(ArgumentError("input probability out of [0,1] range"))
    count = length(values)
    rank = fma(count, p, oftype(p, alpha + p * (1 - alpha - beta)))
    lower = clamp(trunc(Int, rank), 1, max(count - 1, 1))
    return between(values[lower], values[min(lower + 1, count)], clamp(rank - lower, 0, 1))
end

between(low, high, share::Real) = low + share * (high - low)
function between(low::Number, high::Number, share::Real)
    # The weighted form is safe from overflow and infinities, but may stray outside two nearly equal values.
    isfinite(low) && isfinite(high) && low ≈ high && return low + share * (high - low)
    return (1 - share) * low + share * high
end
