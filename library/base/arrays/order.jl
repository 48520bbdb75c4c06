public Order

"Orderings as values: what the `lt`, `by`, `rev` and `order` keywords of the sorting functions stand for."
module Order

export Ordering, Forward, Reverse, By, Lt, Perm, ReverseOrdering, ForwardOrdering, DirectOrdering, lt, ord

"A way to tell whether one value comes before another, through `lt(order, a, b)`."
abstract type Ordering end

"The type of `Forward`."
struct ForwardOrdering <: Ordering end

"The opposite of another ordering."
struct ReverseOrdering{Fwd<:Ordering} <: Ordering
    fwd::Fwd
end

"The ordering of values by what a function gives for them."
struct By{T,O} <: Ordering
    by::T
    order::O
end

"The ordering in which `a` comes before `b` when `lt(a, b)`."
struct Lt{T} <: Ordering
    lt::T
end

"The ordering of indices by the elements of `data`, and then by themselves."
struct Perm{O<:Ordering,V<:AbstractVector} <: Ordering
    order::O
    data::V
end

"The ordering of `isless`."
const Forward = ForwardOrdering()
"The opposite of `isless`."
const Reverse = ReverseOrdering(Forward)
"The type of `Forward` and of `Reverse`."
const DirectOrdering = Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}

ReverseOrdering() = Reverse
ReverseOrdering(order::ReverseOrdering) = order.fwd
ReverseOrdering(order::By) = By(order.by, ReverseOrdering(order.order))
ReverseOrdering(order::Perm) = Perm(ReverseOrdering(order.order), order.data)
By(by) = By(by, Forward)
By(::Type{T}, order::O) where {T,O} = By{Type{T},O}(T, order)

Base.reverse(order::Ordering) = ReverseOrdering(order)

"Whether `a` comes before `b` in an ordering."
lt(::ForwardOrdering, a, b) = isless(a, b)
lt(order::ReverseOrdering, a, b) = lt(order.fwd, b, a)
lt(order::By, a, b) = lt(order.order, order.by(a), order.by(b))
lt(order::Lt, a, b) = order.lt(a, b)
function lt(order::Perm, i::Integer, j::Integer)
    a, b = order.data[i], order.data[j]
    return lt(order.order, a, b) || (!lt(order.order, b, a) && i < j)
end

"The ordering that the keywords of a sorting function describe."
function ord(lt, by, rev::Union{Bool,Nothing}, order::Ordering=Forward)
    compared = comparing(lt, order)
    keyed = by === identity ? compared : By(by, compared)
    return rev === true ? ReverseOrdering(keyed) : keyed
end

comparing(::typeof(isless), order::Ordering) = order
function comparing(lt, order::Ordering)
    order isa ForwardOrdering && return Lt(lt)
    order isa DirectOrdering && return ReverseOrdering(Lt(lt))
    error("with `lt`, the `order` can only be `Forward` or `Reverse`")
end

end

using .Order
