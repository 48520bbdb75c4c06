# The loops under every reduction.

export foldl, foldr, mapfoldl, mapfoldr, reduce, mapreduce

const NarrowSigned = Union{Int8,Int16,Int32}
const NarrowUnsigned = Union{UInt8,UInt16,UInt32}

# `sum` and `prod` carry narrow integers at the machine's width.
machine_width(x) = x
machine_width(x::Union{Bool,NarrowSigned}) = Int(x)
machine_width(x::NarrowUnsigned) = UInt(x)

add_sum(x, y) = x + y
add_sum(x::Int, y::Int) = add_int(x, y)
add_sum(x::Float64, y::Float64) = add_float(x, y)
add_sum(x::Union{Bool,NarrowSigned}, y::Union{Bool,NarrowSigned}) = Int(x) + Int(y)
add_sum(x::NarrowUnsigned, y::NarrowUnsigned) = UInt(x) + UInt(y)
mul_prod(x, y) = x * y
mul_prod(x::NarrowSigned, y::NarrowSigned) = Int(x) * Int(y)
mul_prod(x::NarrowUnsigned, y::NarrowUnsigned) = UInt(x) * UInt(y)

# The result of reducing the single element `x`.
reduce_first(op, x) = x
reduce_first(::typeof(+), x::Bool) = Int(x)
reduce_first(::Union{typeof(*),typeof(mul_prod)}, x::AbstractChar) = string(x)
reduce_first(::typeof(add_sum), x::Integer) = machine_width(x)
reduce_first(::typeof(mul_prod), x::Union{NarrowSigned,NarrowUnsigned}) = machine_width(x)

@noinline throw_empty_reduction() =
    throw_argument_error("reducing over an empty collection is not allowed; give the reduction an `init`")

# The result of reducing no elements of type `T`.
reduce_empty(op, ::Type) = throw_empty_reduction()
reduce_empty(op::Union{typeof(+),typeof(add_sum)}, ::Type{T}) where {T} =
    T === Union{} ? throw_empty_reduction() : reduce_first(op, zero(T))
reduce_empty(op::Union{typeof(*),typeof(mul_prod)}, ::Type{T}) where {T} =
    T === Union{} ? throw_empty_reduction() : T <: AbstractChar ? "" : reduce_first(op, one(T))
reduce_empty(::typeof(&), ::Type{Bool}) = true
reduce_empty(::Union{typeof(|),typeof(xor)}, ::Type{Bool}) = false

mapreduce_empty(f, op, ::Type) = throw_empty_reduction()
mapreduce_empty(::typeof(identity), op, ::Type{T}) where {T} = reduce_empty(op, T)
mapreduce_empty(f::Union{typeof(abs),typeof(abs2)}, op, ::Type{T}) where {T} =
    f(op === max ? zero(T) : reduce_empty(op, T))

reduce_nothing(f, op, iterator) =
    IteratorEltype(iterator) isa HasEltype ? mapreduce_empty(f, op, eltype(iterator)) : throw_empty_reduction()
reduce_nothing(::typeof(identity), op, g::Generator) = reduce_nothing(g.f, op, g.iter)

fold_step(op, total, x) = op(total, x)
fold_step(op, ::NoInit, x) = reduce_first(op, x)

# Folds `f` of each element into `init` from the left. It gives `init`, even a `NoInit`, if there is none.
function fold_left(f, op, init, iterator)
    next = iterate(iterator)
    next === nothing && return init
    total = fold_step(op, init, f(next[1]))
    while true
        next = iterate(iterator, next[2])
        next === nothing && return total
        total = op(total, f(next[1]))
    end
end

fold_left(::typeof(identity), op, init, g::Generator) = fold_left(g.f, op, init, g.iter)

function fold_left(f, op, total, nested::Flatten)
    for inner in nested.it
        total = fold_left(f, op, total, inner)
    end
    return total
end

@inline fold_left(f, op, init, t::Tuple) = is_long(t) ? fold_left(f, op, init, Iterators.rest(t, 1)) : fold_each(f, op, init, t...)
fold_left(f, op, init, nt::NamedTuple) = fold_left(f, op, init, values(nt))
@inline fold_each(f, op, total) = total
@inline fold_each(f, op, total, x, rest...) = fold_each(f, op, fold_step(op, total, f(x)), rest...)

@inline function fold_or_empty(f, op, init, iterator)
    total = fold_left(f, op, init, iterator)
    return total isa NoInit ? reduce_nothing(f, op, iterator) : total
end

"Combines `f` of each element with `op`, strictly from the left."
mapfoldl(f, op, iterator; init=NoInit()) = fold_or_empty(f, op, init, iterator)

"Combines the elements with `op`, strictly from the left."
foldl(op, iterator; init=NoInit()) = fold_or_empty(identity, op, init, iterator)

struct Flipped{F}
    op::F
end
(flipped::Flipped)(x, y) = flipped.op(y, x)
reduce_first(flipped::Flipped, x) = reduce_first(flipped.op, x)

"Combines `f` of each element with `op`, strictly from the right."
function mapfoldr(f, op, iterator; init=NoInit())
    total = fold_left(f, Flipped(op), init, Iterators.reverse(iterator))
    return total isa NoInit ? reduce_nothing(f, op, iterator) : total
end

"Combines the elements with `op`, strictly from the right."
foldr(op, iterator; init=NoInit()) = mapfoldr(identity, op, iterator; init)

# Arrays are halved down to blocks of this many elements, which keeps rounding error small.
const PAIRWISE_BLOCK = 1024

# Independent partial sums within a block. Their order is fixed, so that every tier rounds alike.
const LANES = (:a, :b, :c, :d, :e, :g, :h, :j, :k, :l, :m, :n, :o, :p, :q, :r)

lane_total(lanes::Tuple{Any}) = lanes[1]
lane_total(lanes::Tuple) = :(op($(lane_total(lanes[1:2:end])), $(lane_total(lanes[2:2:end]))))

# Lanes that come from memory and go back to it fill LLVM's widest vectors. Others go two to a vector.
@noinline opaque_lanes(lanes::RefValue) = lanes

# Only lanes that are known to be of one type pass through memory without a box.
function lanes_through_memory()
    trip = :(($(LANES...),) = opaque_lanes(RefValue(($(LANES...),))).x)
    for lane in LANES
        trip = :($lane isa T && $trip)
    end
    return :(is_wide isa Val{true} && $trip)
end

# From this many elements on, the wider vectors repay the trips through memory.
const LONG_REDUCTION = 512

# Reduces whole groups of lanes from index `i`, whose value is `a`. Gives the total and the last index used.
@eval function reduce_lanes(f, op, A::AbstractArray, a::T, i::Int, stop::Int, is_wide::Val) where {T}
    $(unrolled(lane -> :($(LANES[lane+1]) = f(@inbounds A[i+$lane])), :block, length(LANES) - 1))
    i += $(length(LANES) - 1)
    $(lanes_through_memory())
    while i + $(length(LANES)) <= stop
        $(unrolled(lane -> :($(LANES[lane]) = op($(LANES[lane]), f(@inbounds A[i+$lane]))), :block, length(LANES)))
        i += $(length(LANES))
    end
    $(lanes_through_memory())
    return $(lane_total(LANES)), i
end

# As `reduce_lanes`, where there is nothing to load and `f` is the work: it stands once, in a loop over the lanes that
# is vectorised. It stops early if `f` gives another type.
@eval @inline function reduce_computed_lanes(f, op, A::AbstractRange, a::T, i::Int, stop::Int) where {T}
    lanes = Core.array_new(Memory{T}, $(length(LANES)))
    for lane in 1:$(length(LANES))
        @inbounds lanes[lane] = -zero(T)
    end
    while i < stop
        count = min($(length(LANES)), stop - i)
        for lane in 1:count
            x = f(@inbounds A[i+lane])
            x isa T || return op(op(a, total_of_lanes(op, lanes)), x), i + lane
            @inbounds lanes[lane] = op(lanes[lane], x)
        end
        i += count
    end
    return op(a, total_of_lanes(op, lanes)), stop
end

@eval @inline total_of_lanes(op, lanes::Memory) = $(lane_total(ntuple(lane -> :(@inbounds lanes[$lane]), length(LANES))))

# Too few elements for the lanes.
const SHORT_REDUCTION = length(LANES) - 1

@inline function reduce_rest(f, op, A::AbstractArray, total, i::Int, stop::Int)
    while i < stop
        total = op(total, f(@inbounds A[i+=1]))
    end
    return total
end

# Reduces from index `i`, whose value is `x`, strictly from the left.
@inline reduce_in_turn(f, op, A::AbstractArray, x, i::Int, stop::Int) =
    i < stop ? reduce_rest(f, op, A, op(x, f(@inbounds A[i+1])), i + 1, stop) : reduce_first(op, x)

function reduce_block(f, op, A::AbstractArray, i::Int, stop::Int)
    x = f(@inbounds A[i])
    if op isa Union{typeof(+),typeof(add_sum)} && x isa Union{Float32,Float64} && stop - i >= SHORT_REDUCTION
        total, i = A isa AbstractRange ? reduce_computed_lanes(f, op, A, x, i, stop) :
                   stop - i < LONG_REDUCTION ? @inline(reduce_lanes(f, op, A, x, i, stop, Val(false))) :
                   @noinline(reduce_lanes(f, op, A, x, i, stop, Val(true)))
        return reduce_rest(f, op, A, total, i, stop)
    end
    return reduce_in_turn(f, op, A, x, i, stop)
end

function reduce_pairwise(f, op, A::AbstractArray, start::Int, stop::Int)
    stop - start < PAIRWISE_BLOCK && return reduce_block(f, op, A, start, stop)
    middle = start + ((stop - start) >> 1)
    return op(reduce_pairwise(f, op, A, start, middle), reduce_pairwise(f, op, A, middle + 1, stop))
end

# What every reduction with `dims` and `init` keywords calls.
@inline reduction(f, op, A, dims, init) = mapreduce_dims(f, op, A, dims, init)
@inline reduction(f, op, iterator, ::Colon, init) = fold_or_empty(f, op, init, iterator)
@inline function reduction(f, op, A::AbstractArray, ::Colon, init::NoInit)
    A isa Array || IndexStyle(A) isa IndexLinear || return fold_or_empty(f, op, init, A)
    start, stop = Int(firstindex(A)), Int(lastindex(A))
    stop < start && return mapreduce_empty(f, op, eltype(A))
    return stop - start < SHORT_REDUCTION ? reduce_in_turn(f, op, A, f(@inbounds A[start]), start, stop) : reduce_pairwise(f, op, A, start, stop)
end

"Combines `f` of each element with an associative `op`, starting from `init`, or along `dims` of an array."
mapreduce(f, op, iterator; dims=:, init=NoInit()) = reduction(f, op, iterator, dims, init)
mapreduce(f, op, a, b, more...; keywords...) = reduce(op, Generator(f, a, b, more...); keywords...)
mapreduce(f, op, a::AbstractArray, b::AbstractArray, more::AbstractArray...; keywords...) =
    reduce(op, map(f, a, b, more...); keywords...)

# Named reductions go through `mapreduce`, which a type may extend. The commonest types need not.
@inline function named_reduction(f, op, iterator, dims, init)
    iterator isa Union{Array,Generator,Tuple} && return reduction(f, op, iterator, dims, init)
    if init isa NoInit
        return dims isa Colon ? mapreduce(f, op, iterator) : mapreduce(f, op, iterator; dims)
    end
    return dims isa Colon ? mapreduce(f, op, iterator; init) : mapreduce(f, op, iterator; dims, init)
end

"Combines the elements with an associative `op`, starting from `init`, or along `dims` of an array."
reduce(op, iterator; dims=:, init=NoInit()) = named_reduction(identity, op, iterator, dims, init)
