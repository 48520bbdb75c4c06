# Running results of an operation, and differences between neighbours.

export accumulate, accumulate!, cumsum, cumsum!, cumprod, cumprod!, diff

"Each intermediate result of folding `op` over a collection, or along dimension `dims` of an array."
function accumulate(op, A::AbstractArray; dims::Union{Integer,Nothing}=nothing, init=NoInit())
    isempty(A) && return similar(A, running_type(op, init, eltype(A)))
    x = running_start(op, init, first(A))
    T = isconcretetype(eltype(A)) ? typeof(x) : promote_typejoin(typeof(x), eltype(A))
    return run_along!(op, similar(A, T), A, dims, init, x, Val(true))
end

function accumulate(op, t::Tuple; init=NoInit())
    t === () && return ()
    x = running_start(op, init, t[1])
    return (x, accumulate(op, tail(t); init=x)...)
end

accumulate(op, iterable; options...) = accumulate(op, collect(iterable); options...)

running_start(op, init, x) = init isa NoInit ? reduce_first(op, x) : op(init, x)
running_type(op, init, ::Type{T}) where {T} =
    promote_typejoin_union(promote_op(op, init isa NoInit ? T : typeof(init), T))

"Stores the results of `accumulate` in `dest`."
function accumulate!(op, dest::AbstractArray, A; dims::Union{Integer,Nothing}=nothing, init=NoInit())
    source = A isa AbstractArray ? A : collect(A)
    dims === nothing && ndims(source) > 1 &&
        throw(ArgumentError("Keyword argument dims must be provided for multidimensional arrays"))
    axes(dest) == axes(source) || throw(DimensionMismatch("shape of B must match A"))
    return isempty(source) ? dest :
        run_along!(op, dest, source, dims, init, running_start(op, init, first(source)), Val(false))
end

function run_along!(op, dest::AbstractArray, A::AbstractArray, dims, init, x, widening::Val)
    dims === nothing || dims > 0 || throw(ArgumentError("dims must be a positive integer"))
    distance = dims === nothing ? 1 : Int(prod(d -> size(A, d), 1:dims-1; init=1))
    period = dims === nothing ? Int(length(A)) : distance * Int(size(A, dims))
    dest[begin] = x
    return run_from!(op, dest, A, 1, distance, period, init, widening)
end

# In linear order, an element follows the one `distance` before it, and runs start afresh every `period` elements.
function run_from!(op, dest::AbstractArray{T}, A::AbstractArray, done::Int, distance::Int, period::Int, init,
                   widening::Val) where {T}
    origin = Int(firstindex(A))
    phase = rem(done, period)
    previous = dest[origin+done-1]
    for i in origin+done:Int(lastindex(A))
        distance == 1 || phase < distance || (previous = @inbounds dest[i-distance])
        x = @inbounds phase < distance ? running_start(op, init, A[i]) : op(previous, A[i])
        if widening isa Val{true} && !(x isa T)
            W = T <: Number && x isa Number && isconcretetype(eltype(A)) ? promote_type(T, typeof(x)) :
                promote_typejoin(T, typeof(x))
            return run_from!(op, widened(dest, similar(dest, W), x, i), A, i - origin + 1, distance, period, init,
                             widening)
        end
        @inbounds dest[i] = previous = convert(T, x)
        phase = phase + 1 == period ? 0 : phase + 1
    end
    return dest
end

"The running sums of a collection, or along dimension `dims` of an array."
cumsum(A::AbstractArray; dims::Integer) = accumulate(add_sum, A; dims)
cumsum(v::AbstractVector; dims::Integer=1) =
    dims == 1 && v isa AbstractVector{<:AbstractFloat} ? cumsum!(similar(v), v) : accumulate(add_sum, v; dims)
cumsum(iterable) = accumulate(add_sum, iterable)

"Stores the results of `cumsum` in `dest`."
cumsum!(dest::AbstractArray, A; dims::Integer) = accumulate!(add_sum, dest, A; dims)
function cumsum!(dest::AbstractVector, v::AbstractVector; dims::Integer=1)
    dims == 1 && eltype(v) <: AbstractFloat && length(v) > 1 || return accumulate!(add_sum, dest, v; dims)
    axes(dest) == axes(v) || throw(DimensionMismatch("shape of B must match A"))
    dest[begin] = first(v)
    running_sums!(dest, v, first(v), firstindex(v) + 1, length(v) - 1)
    return dest
end

# Sums within halves keep the rounding error of a long run logarithmic. Gives the sum of the `n` elements.
function running_sums!(dest::AbstractVector, v::AbstractVector, before, from::Int, n::Int)
    if n >= 128
        half = n >> 1
        left = running_sums!(dest, v, before, from, half)
        return left + running_sums!(dest, v, before + left, from + half, n - half)
    end
    total = v[from]
    dest[from] = before + total
    for i in from+1:from+n-1
        @inbounds dest[i] = before + (total += v[i])
    end
    return total
end

"The running products of a collection, or along dimension `dims` of an array."
cumprod(A::AbstractArray; dims::Integer) = accumulate(mul_prod, A; dims)
cumprod(v::AbstractVector; dims::Integer=1) = accumulate(mul_prod, v; dims)
cumprod(iterable) = accumulate(mul_prod, iterable)

"Stores the results of `cumprod` in `dest`."
cumprod!(dest::AbstractArray, A; dims::Integer) = accumulate!(mul_prod, dest, A; dims)
cumprod!(dest::AbstractVector, v::AbstractVector; dims::Integer=1) = accumulate!(mul_prod, dest, v; dims)

"The differences between neighbouring elements of a vector, or along dimension `dims` of an array."
diff(v::AbstractVector; dims::Integer=1) = differences(v isa AbstractRange ? collect(v) : v, dims)
diff(A::AbstractArray; dims::Integer) = differences(A, dims)

function differences(A::AbstractArray{T,N}, dims::Integer) where {T,N}
    require_one_based_indexing(A)
    1 <= dims <= N || throw(ArgumentError("dimension $dims out of range (1:$N)"))
    later = ntuple(d -> (d == dims ? 2 : 1):size(A, d), Val(N))
    earlier = ntuple(d -> 1:size(A, d)-(d == dims), Val(N))
    return view(A, later...) .- view(A, earlier...)
end
