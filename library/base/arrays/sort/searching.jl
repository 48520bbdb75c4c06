# Binary search in a sorted vector.

# The first index in `low:high` whose element fails a test that holds for a prefix, or `high + 1`.
@inline function partition_point(test, v::AbstractVector, low::Int, high::Int)
    low > high && return low
    checkbounds(v, low:high)
    n = high - low + 1
    while n > 1
        half = n >> 1
        low += ifelse(test(@inbounds v[low+half-1])::Bool, half, 0)
        n -= half
    end
    return low + test(@inbounds v[low])::Bool
end

searchsortedfirst(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    partition_point(y -> lt(order, y, x), v, Int(low), Int(high))
searchsortedlast(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering) =
    partition_point(y -> !lt(order, x, y), v, Int(low), Int(high)) - 1
function searchsorted(v::AbstractVector, x, low::Integer, high::Integer, order::Ordering)
    start = searchsortedfirst(v, x, low, high, order)
    return start:searchsortedlast(v, x, start, high, order)
end

for name in (:searchsortedfirst, :searchsortedlast, :searchsorted)
    @eval begin
        $name(v::AbstractVector, x, order::Ordering) = $name(v, x, firstindex(v), lastindex(v), order)
        $name(v::AbstractVector, x; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward) =
            $name(v, x, ord(lt, by, rev, order))
    end
end

"The index of the first element of a sorted vector that is not before `x`, or one past the end."
function searchsortedfirst end
"The index of the last element of a sorted vector that is not after `x`, or one before the start."
function searchsortedlast end
"""
The range of indices of the elements of a sorted vector that are equivalent to `x`: empty, where it belongs, if none is.
"""
function searchsorted end

"Whether a sorted vector has an element equivalent to `x`. The keywords are those of `sort!`."
insorted(x, v::AbstractVector; options...) = !isempty(searchsorted(v, x; options...))
insorted(x, r::AbstractRange; options...) = isempty(options) ? x in r : !isempty(searchsorted(r, x; options...))
