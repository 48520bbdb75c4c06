# Reductions along some dimensions of an array. The result has length one in those.

export sum!, prod!, maximum!, minimum!, extrema!, any!, all!, count!, findmax!, findmin!

function reduced_indices(ranges::Tuple, dims)
    for d in dims
        d isa Integer || throw(ArgumentError("reduced dimension(s) must be integers"))
        d >= 1 || throw(ArgumentError("region dimension(s) must be ≥ 1, got $d"))
    end
    return ntuple(d -> d in dims ? reduced_axis(ranges[d]) : ranges[d], Val(length(ranges)))
end
reduced_indices(A::AbstractArray, dims) = reduced_indices(axes(A), dims)

reduced_axis(::OneTo{T}) where {T} = OneTo{T}(1)
reduced_axis(axis::AbstractUnitRange) = first(axis):first(axis)
reduced_axis(axis::SelfIndexedRange) = typeof(axis)(reduced_axis(axis.indices))

function mapreduce_dims(f, op, A::AbstractArray, dims, init)
    shape = reduced_indices(A, dims)
    init isa NoInit || return mapreducedim!(f, op, fill!(similar(A, typeof(init), shape), init), A)
    isempty(A) && return reduce_empty_dims(f, op, A, shape)
    start = Fix1(reduce_first, op) ∘ f
    if ndims(A) > 0 && size(A, 1) >= 16 && later_axes(shape) == later_axes(axes(A)) && 1 in dims
        # Whole columns get the accuracy and speed of a reduction without `dims`.
        return tabulate(A, f, shape, at -> mapreduce(f, op, view(A, :, tail(at.I)...)))
    end
    R = tabulate(A, f, shape, at -> start(A[at]))
    return fold_into!(store_widening!, f, op, R, A, true)
end

mapreduce_dims(f, op, lazy::Broadcast.Broadcasted, dims, init) = mapreduce_dims(f, op, materialize(lazy), dims, init)

# An array like `A` with `compute(at)` at each position. Where `f` changes nothing, an abstract element type carries
# over.
function tabulate(A::AbstractArray{E}, f, shape::Tuple, compute) where {E}
    values = map(compute, CartesianIndices(shape))
    T = f === identity && E !== Any && eltype(values) <: E ? E : eltype(values)
    return A isa Array && T === eltype(values) ? values : copyto!(similar(A, T, shape), values)
end

function reduce_empty_dims(f, op, A::AbstractArray{T}, shape::Tuple) where {T}
    if any(isempty, shape)
        return similar(A, promote_op(x -> reduce_first(op, f(x)), T), shape)
    end
    neutral = mapreduce_empty(f, op, T)
    return fill!(similar(A, typeof(neutral), shape), neutral)
end

@inline store_converting!(R::AbstractArray, x, at::CartesianIndex) = (@inbounds R[at] = x; R)
@inline function store_widening!(R::AbstractArray{T}, x, at::CartesianIndex) where {T}
    return store_converting!(x isa T ? R : copyto!(similar(R, promote_typejoin(T, typeof(x))), R), x, at)
end

# Combines each element of `A` into its place in `R`. With `seeded`, `R` already holds the first for each place.
function fold_into!(store!, f, op, R::AbstractArray, A::AbstractArray, seeded::Bool)
    rows = axes(A, 1)
    targets = later_axes(split_axes(axes(R), Val(ndims(A)))[1])
    for outer in CartesianIndices(later_axes(axes(A)))
        target = map(Broadcast.stretched, targets, outer.I)
        skip = seeded && target == outer.I
        if size(R, 1) == 1
            place = CartesianIndex((Int(first(axes(R, 1))), target...))
            total = @inbounds R[place]
            for i in first(rows)+skip:last(rows)
                total = op(total, f(@inbounds A[i, outer.I...]))
            end
            R = store!(R, total, place)
        elseif !skip
            for i in rows
                place = CartesianIndex((Int(i), target...))
                R = store!(R, op(@inbounds(R[place]), f(@inbounds A[i, outer.I...])), place)
            end
        end
    end
    return R
end

function check_reducedims(R::AbstractArray, A::AbstractArray)
    for d in 1:max(ndims(R), ndims(A))
        size(R, d) == 1 || axes(R, d) == axes(A, d) ||
            throw(DimensionMismatch("reduction on array with indices $(axes(A)) with output with indices $(axes(R))"))
    end
    return nothing
end

function mapreducedim!(f, op, R::AbstractArray, A::AbstractArray)
    check_reducedims(R, A)
    return isempty(A) ? R : fold_into!(store_converting!, f, op, R, A, false)
end
reducedim!(op, R::AbstractArray, A::AbstractArray) = mapreducedim!(identity, op, R, A)

# Reduces over the dimensions in which `R` has length one. Without `init`, what `R` holds takes part.
function reduce_into!(f, op, R::AbstractArray, A::AbstractArray, init::Bool)
    init || return mapreducedim!(f, op, R, A)
    check_reducedims(R, A)
    isempty(A) && return isempty(R) ? R : fill!(R, mapreduce_empty(identity, op, eltype(R)))
    for at in CartesianIndices(R)
        R[at] = reduce_first(op, f(A[ntuple(d -> d <= ndims(R) ? at[d] : firstindex(A, d), Val(ndims(A)))...]))
    end
    return fold_into!(store_converting!, f, op, R, A, true)
end

join_extrema(a::Tuple, b::Tuple) = (min(a[1], b[1]), max(a[2], b[2]))

"Sums `A` over the dimensions in which `R` has length one, into `R`."
sum!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = reduce_into!(f, add_sum, R, A, init)
"Multiplies `A` over the dimensions in which `R` has length one, into `R`."
prod!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = reduce_into!(f, mul_prod, R, A, init)
"The largest of `A` over the dimensions in which `R` has length one, into `R`."
maximum!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = reduce_into!(f, max, R, A, init)
"The smallest of `A` over the dimensions in which `R` has length one, into `R`."
minimum!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = reduce_into!(f, min, R, A, init)
"The smallest and largest of `A` over the dimensions in which `R` has length one, into `R`."
extrema!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) =
    reduce_into!(x -> (y = f(x); (y, y)), join_extrema, R, A, init)
"Whether any of `A` is true over the dimensions in which `R` has length one, into `R`."
any!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = mapreducedim!(f, |, init ? fill!(R, false) : R, A)
"Whether all of `A` is true over the dimensions in which `R` has length one, into `R`."
all!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = mapreducedim!(f, &, init ? fill!(R, true) : R, A)
"Counts what is true in `A` over the dimensions in which `R` has length one, into `R`."
count!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = reduce_into!(x -> f(x)::Bool, add_sum, R, A, init)

for name in (:sum!, :prod!, :maximum!, :minimum!, :extrema!, :any!, :all!, :count!)
    @eval $name(R::AbstractArray, A::AbstractArray; init::Bool=true) = $name(identity, R, A; init)
end

findmax_dims(f, A::AbstractArray, dims) = find_best_dims(isless, f, A, dims)
findmin_dims(f, A::AbstractArray, dims) = find_best_dims(isgreater, f, A, dims)

function find_best_dims(is_worse, f, A::AbstractArray, dims)
    shape = reduced_indices(A, dims)
    if isempty(A)
        any(isempty, shape) || throw(ArgumentError("collection slices must be non-empty"))
        return (similar(A, promote_op(f, eltype(A)), shape), similar(A, keytype(A), shape))
    end
    best = mapreduce_dims(key -> (f(A[key]), key), (a, b) -> is_worse(a[1], b[1]) ? b : a, keys(A), dims, NoInit())
    values = f === identity ? map!(first, similar(A, shape), best) : map(first, best)
    return (values, map(last, best))
end

function find_best_into!(is_worse, values::AbstractArray, places::AbstractArray, A::AbstractArray)
    check_reducedims(values, A)
    axes(values) == axes(places) ||
        throw(DimensionMismatch("the arrays for values and for indices must have the same axes"))
    best, at = find_best_dims(is_worse, identity, A, filter(d -> size(values, d) == 1, 1:ndims(A)))
    return (copyto!(values, best), copyto!(places, at))
end

"Stores the largest of `A` over the dimensions in which `values` has length one, and where each was found."
findmax!(values::AbstractArray, places::AbstractArray, A::AbstractArray) = find_best_into!(isless, values, places, A)
"Stores the smallest of `A` over the dimensions in which `values` has length one, and where each was found."
findmin!(values::AbstractArray, places::AbstractArray, A::AbstractArray) = find_best_into!(isgreater, values, places, A)
