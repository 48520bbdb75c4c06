# Iteration from the last element to the first.

struct Reverse{I}
    itr::I
end

"The lazy form of `reverse`. A type supports it with a method of `iterate` on `Iterators.Reverse{T}`."
reverse(iterator) = Reverse(iterator)
reverse(r::Reverse) = r.itr
reverse(small::Union{AbstractRange,CartesianIndices,Tuple,NamedTuple,Pair}) = Base.reverse(small)
reverse(single::Union{Number,AbstractChar,Repeated,Take{<:Repeated}}) = single
reverse(g::Generator) = Generator(g.f, reverse(g.iter))
reverse(f::Filter) = Filter(f.flt, reverse(f.itr))
reverse(f::Flatten) = Flatten(map(reverse, reverse(f.it)))
reverse(c::Cycle) = Cycle(reverse(c.xs))
reverse(p::ProductIterator) = ProductIterator(Base.map(reverse, p.iterators))
reverse(p::Pairs) = Pairs(values(p), reverse(keys(p)))

function reverse(z::Zip)
    all(Base.haslength, z.is) && allequal(Base.map(length, z.is)) ||
        throw_argument_error("Cannot reverse zipped iterators of unknown, infinite, or unequal lengths")
    return Zip(Base.map(reverse, z.is))
end

length(r::Reverse) = length(r.itr)
size(r::Reverse) = size(r.itr)
last(r::Reverse) = first(r.itr)
IteratorSize(::Type{Reverse{I}}) where {I} = IteratorSize(I)

@inline iterate(r::Reverse{<:AbstractArray}, i::Int=lastindex(r.itr)) = i < firstindex(r.itr) ? nothing : (r.itr[i], i - 1)

@inline iterate(r::Reverse{<:AbstractString}, i::Int=lastindex(r.itr)) =
    i < firstindex(r.itr) ? nothing : (r.itr[i], prevind(r.itr, i))

@inline function iterate(r::Reverse{<:Enumerate}, state=(length(r),))
    next = iterate(reverse(r.itr.itr), tail(state)...)
    return next === nothing ? nothing : ((state[1], next[1]), (state[1] - 1, next[2]))
end
