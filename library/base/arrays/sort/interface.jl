# The sorting functions, and the algorithms that their `alg` keyword names.

"A way to sort. A new one defines `sort!(v, low, high, algorithm, order)`."
abstract type Algorithm end

struct InsertionSortAlg <: Algorithm end
struct QuickSortAlg <: Algorithm end
struct MergeSortAlg <: Algorithm end
struct DefaultStable <: Algorithm end

"The algorithm that sorts only enough to put the right elements at the index or range `k`."
struct PartialQuickSort{T<:Union{Integer,OrdinalRange}} <: Algorithm
    k::T
end

"A stable algorithm for short or nearly sorted input, quadratic on any other."
const InsertionSort = InsertionSortAlg()
"An algorithm that works in place and is not stable."
const QuickSort = QuickSortAlg()
"A stable algorithm, which here is the default one."
const MergeSort = MergeSortAlg()
"The algorithm that `sort!` uses unless told otherwise."
const DEFAULT_STABLE = DefaultStable()
"The algorithm for when stability does not matter, which is the same one."
const DEFAULT_UNSTABLE = DEFAULT_STABLE

defalg(_) = DEFAULT_STABLE

function sort!(v::AbstractVector, low::Integer, high::Integer, algorithm::Algorithm, order::Ordering)
    checkbounds(v, low:high)
    from, to = Int(low), Int(high)
    algorithm isa Union{DefaultStable,MergeSortAlg} && return stable_sort!(v, from, to, order)
    algorithm isa InsertionSortAlg && return insertion_sort!(v, from, to, order)
    algorithm isa QuickSortAlg && return quick_sort!(v, from, to, order, from:to)
    algorithm isa PartialQuickSort || throw(ArgumentError("sort! is not defined for $(typeof(algorithm))"))
    return quick_sort!(v, from, to, order, algorithm.k isa Integer ? (from:Int(algorithm.k)) : covering(algorithm.k))
end
sort!(v::AbstractVector, algorithm::Algorithm, order::Ordering) =
    (sort!(v, firstindex(v), lastindex(v), algorithm, order); v)

covering(k) = isempty(k) ? (1:0) : (Int(minimum(k)):Int(maximum(k)))

"""
    sort!(v; lt=isless, by=identity, rev=false, order=Forward, alg)
    sort!(A; dims, ...)

Sorts a vector in place, or each slice of an array along `dims`, comparing what `by` gives with `lt`. Equal elements
keep their order.
"""
function sort!(v::AbstractVector; alg::Algorithm=defalg(v), lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing,
               order::Ordering=Forward, scratch=nothing, dims::Integer=1)
    dims == 1 || throw(ArgumentError("dimension out of range"))
    return sort!(v, alg, ord(lt, by, rev, order))
end

function sort!(A::AbstractArray; dims::Integer, options...)
    foreach(lane -> sort!(lane; options...), lanes(A, dims))
    return A
end

# The vectors that run along one dimension of an array, as views.
function lanes(A::AbstractArray, dims::Integer)
    1 <= dims <= ndims(A) || throw(ArgumentError("dimension out of range"))
    folded = reshape(A, prod(size(A)[1:dims-1]; init=1), size(A, dims), prod(size(A)[dims+1:end]; init=1))
    return (view(folded, i, :, k) for i in axes(folded, 1), k in axes(folded, 3))
end

"A sorted copy of an array or a tuple. The keywords are those of `sort!`."
sort(A::AbstractArray; options...) = sort!(copymutable(A); options...)
sort(r::AbstractRange; options...) = isempty(options) ? Base.ascending(r) : sort!(collect(r); options...)
sort!(r::AbstractUnitRange) = r
function sort(t::NTuple{N,Any}; options...) where {N}
    sorted = sort!(collect(t); options...)
    return ntuple(i -> sorted[i], Val(N))
end

"The indices that put an array in order, so that `v[sortperm(v)]` is sorted. The keywords are those of `sort!`."
sortperm(A::AbstractArray; options...) = sortperm!(similar(A, Int), A; options...)
sortperm(r::AbstractRange; options...) = isempty(options) ? range_permutation(r) : sortperm(collect(r); options...)

range_permutation(r::AbstractUnitRange) = firstindex(r):lastindex(r)
range_permutation(r::AbstractRange) = step(r) < zero(step(r)) ? (length(r):-1:1) : (1:1:length(r))

"Stores the result of `sortperm` in `indices`."
function sortperm!(indices::AbstractArray{<:Integer}, A::AbstractArray; alg::Algorithm=DEFAULT_STABLE, lt=isless,
                   by=identity,
                   rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward, initialized::Bool=false, scratch=nothing,
                       dims...)
    check_index_axes(indices, A)
    copyto!(indices, LinearIndices(A))
    ordering = ord(lt, by, rev, order)
    # A stable algorithm breaks ties by index without being asked to.
    by_element = alg isa DefaultStable ? By(Element(A), ordering) : Perm(ordering, vec(A))
    return sort!(indices; alg, order=by_element, dims...)
end

check_index_axes(indices::AbstractArray, A::AbstractArray) =
    axes(indices) == axes(A) ||
        throw(ArgumentError("the indices have axes $(axes(indices)), but the values have $(axes(A))"))

struct Element{A<:AbstractArray} <: Function
    array::A
end
(element::Element)(i::Integer) = @inbounds element.array[i]

"Reorders `v` just enough that the index or range `k` holds what it would after sorting, and gives that."
function partialsort!(v::AbstractVector, k::Union{Integer,OrdinalRange}; lt=isless, by=identity,
                      rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward, scratch=nothing)
    checkbounds(v, k)
    ordering, low, high = ord(lt, by, rev, order), Int(firstindex(v)), Int(lastindex(v))
    # Which of several equal elements comes out matters only when they can be told apart.
    if ordering isa Perm || (ordering isa DirectOrdering && eltype(v) <: Rankable)
        quick_sort!(v, low, high, ordering, covering(k))
    else
        stable_sort!(v, low, high, ordering)
    end
    return Base.maybeview(v, k)
end

"What `sort(v)[k]` would give, with less work."
partialsort(v::AbstractVector, k::Union{Integer,OrdinalRange}; options...) = partialsort!(copymutable(v), k; options...)

"What `sortperm(v)[k]` would give, with less work."
partialsortperm(v::AbstractVector, k::Union{Integer,OrdinalRange}; options...) =
    partialsortperm!(similar(Vector{Int}, axes(v)), v, k; options...)

"As `partialsortperm`, with `indices` to work in."
function partialsortperm!(indices::AbstractVector{<:Integer}, v::AbstractVector, k::Union{Integer,OrdinalRange};
                          lt=isless,
                          by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward,
                              initialized::Bool=false)
    check_index_axes(indices, v)
    return partialsort!(copyto!(indices, eachindex(v)), k; order=Perm(ord(lt, by, rev, order), v))
end

"""
A copy of `A` with its slices at each index of `dims` in order: its rows for `dims=1`. The keywords are those of
`sort!`.
"""
function sortslices(A::AbstractArray; dims::Union{Integer,Tuple{Vararg{Integer}}}, options...)
    slices = vec(eachslice(A; dims))
    result = similar(A)
    for (slice, i) in zip(eachslice(result; dims), sortperm(slices; options...))
        copyto!(slice, slices[i])
    end
    return result
end

"Whether a collection is in order. The keywords are those of `sort!`."
issorted(iterable; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward) =
    issorted(iterable, ord(lt, by, rev, order))
issorted(r::AbstractRange, ::ForwardOrdering) = length(r) <= 1 || step(r) >= zero(step(r))

function issorted(iterable, order::Ordering)
    next = iterate(iterable)
    while next !== nothing
        previous = next[1]
        next = iterate(iterable, next[2])
        next !== nothing && lt(order, next[1], previous) && return false
    end
    return true
end
