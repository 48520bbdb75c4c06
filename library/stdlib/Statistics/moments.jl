"""
    mean([f,] values; dims)

The average of the values, or of `f` of each. For an array, `dims` averages along those dimensions only.
"""
mean(values) = mean(identity, values)
function mean(f, values)
    step = iterate(values)
    step === nothing && return Base.mapreduce_empty(f, +, eltype(values)) / 0
    total = f(step[1]) / 1
    count = 1
    while (step = iterate(values, step[2])) !== nothing
        total += f(step[1]) / 1
        count += 1
    end
    return total / count
end
function mean(f::Number, x::Number)
    applicable(f, x) && return f(x) / 1
    throw(ArgumentError("mean(f, itr) requires a function and an iterable.\nPerhaps you meant mean(($f, $x))?"))
end

mean(array::AbstractArray; dims=:) = mean(identity, array; dims)
function mean(f, array::AbstractArray; dims=:)
    isempty(array) && return sum(f, array; dims) / 0
    # Dividing each term by one makes a float of an integer, so that the sum cannot wrap around.
    total = sum(x -> f(x) / 1, array; dims)
    return dims isa Colon ? total / length(array) : total ./ (length(array) ÷ length(total))
end
mean(range::AbstractRange{<:Real}) = isempty(range) ? zero(first(range)) / 0 : middle(first(range), last(range))

"`mean!(result, array)` averages an array along the dimensions in which `result` has size 1."
function mean!(result::AbstractArray, array::AbstractArray)
    sum!(result, array)
    result ./= length(array) ÷ max(length(result), 1)
    return result
end

squared_distance(x, center) = abs2(x - center)
squared_distance(x::AbstractArray, center) = abs2.(x .- center)

"`varm(values, mean; corrected = true, dims)` is the variance about a known mean."
function varm(values, center; corrected::Bool=true, dims=:)
    if !(dims isa Colon)
        isempty(values) && return fill(varm(values, 0), size(sum(values; dims)))
        squares = sum(abs2, values .- center; dims)
        return squares ./ (length(values) ÷ length(squares) - corrected)
    end
    array = values isa AbstractArray ? values : collect(values)
    isempty(array) && return oftype(abs2(zero(eltype(array))) / 2, NaN)
    return sum(x -> squared_distance(x, center), array) / (length(array) - corrected)
end

"""
    var(values; corrected = true, mean, dims)

The variance: the sum of the squared distances from the mean, over `n - 1`, or over `n` if not `corrected`.
"""
function var(values; corrected::Bool=true, mean=nothing, dims=:)
    array = values isa AbstractArray ? values : collect(values)
    isempty(array) && return varm(array, 0; dims)
    mean isa Tuple && throw(ArgumentError("invalid value of mean, $(mean)::$(typeof(mean))"))
    return varm(array, mean === nothing ? Statistics.mean(array; dims) : mean; corrected, dims)
end

function var(range::AbstractRange{<:Real}; corrected::Bool=true, mean=nothing, dims=:)
    count = length(range)
    (count > 1 && mean === nothing && dims isa Colon) || return var(collect(range); corrected, mean, dims)
    return abs2(step(range) / 1) * (count + 1) * (corrected ? count : count - 1) / 12
end

square_root(x) = sqrt(x)
square_root(x::AbstractArray) = sqrt.(x)

"`std(values; corrected = true, mean, dims)` is the standard deviation, the square root of `var`."
std(values; options...) = square_root(var(values; options...))
"`stdm(values, mean; corrected = true, dims)` is the standard deviation about a known mean."
stdm(values, center; options...) = square_root(varm(values, center; options...))
