export Iterators, zip, enumerate, peek

"The next element of a stream or stateful iterator, without taking it."
function peek end

"Lazy iterators that are built from other iterators."
module Iterators

import Base: iterate, length, size, axes, ndims, eltype, isempty, first, last, keys, getindex, show, isdone,
    IteratorSize, IteratorEltype, popfirst!, peek
using Base: HasLength, HasShape, IsInfinite, SizeUnknown, HasEltype, EltypeUnknown, KnownSize, Generator, Pairs,
    NoInit, tail, promote_typejoin, throw_argument_error, only, pairs

export enumerate, zip, product, flatten, flatmap, partition, take, drop, takewhile, dropwhile, rest, countfrom,
    cycle, repeated
public filter, map, reverse, accumulate, peel, Stateful

# The size of an iterator that has as many elements as one of this size, but not its shape.
shapeless(extent::IteratorSize) = extent isa HasShape ? HasLength() : extent

include("iterators/sources.jl")
include("iterators/selecting.jl")
include("iterators/combining.jl")
include("iterators/nesting.jl")
include("iterators/stateful.jl")
include("iterators/reverse.jl")

# These give elements of the iterator that is their parameter `I`.
for Wrapper in (:(Filter{<:Any,I}), :(Take{I}), :(Drop{I}), :(TakeWhile{I}), :(DropWhile{I}), :(Rest{I}),
                :(Cycle{I}), :(Stateful{I}), :(Reverse{I}))
    @eval eltype(::Type{<:$Wrapper}) where {I} = eltype(I)
    @eval IteratorEltype(::Type{<:$Wrapper}) where {I} = IteratorEltype(I)
end

end

using .Iterators: zip, enumerate, Enumerate, Zip, Filter, Flatten, Stateful, product
