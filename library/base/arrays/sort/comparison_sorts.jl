# Sorting by comparisons. Each routine orders `v[low:high]`, and stays within it even if the ordering is inconsistent.

const INSERTION_SORT_LENGTH = 12

function insertion_sort!(v::AbstractVector, low::Int, high::Int, order::Ordering)
    @inbounds for i in low+1:high
        x = v[i]
        j = i
        while j > low && lt(order, x, v[j-1])
            v[j] = v[j-1]
            j -= 1
        end
        v[j] = x
    end
    return v
end

# Stable. Only the left half of each merge moves aside, so `scratch` needs half the length.
function merge_sort!(v::AbstractVector, low::Int, high::Int, order::Ordering, scratch::Vector)
    high - low < INSERTION_SORT_LENGTH && return insertion_sort!(v, low, high, order)
    middle = low + ((high - low) >> 1)
    merge_sort!(v, low, middle, order, scratch)
    merge_sort!(v, middle + 1, high, order, scratch)
    lt(order, v[middle+1], v[middle]) || return v
    count = middle - low + 1
    copyto!(scratch, 1, v, low, count)
    left, right, next = 1, middle + 1, low
    @inbounds while (left <= count) & (right <= high)
        a, b = scratch[left], v[right]
        # Selecting rather than branching: the outcome is as good as random.
        take_right = lt(order, b, a)::Bool
        v[next] = ifelse(take_right, b, a)
        right += take_right
        left += !take_right
        next += 1
    end
    return copyto!(v, next, scratch, left, count - left + 1)
end

# The index of the median of three elements spread over the range.
@inline function pivot_index(v::AbstractVector, low::Int, high::Int, order::Ordering)
    quarter = (high - low) >> 2
    a, b, c = low + quarter, low + 2 * quarter, high - quarter
    @inbounds first, middle, last = v[a], v[b], v[c]
    rising = lt(order, first, middle)
    return ifelse(rising == lt(order, middle, last), b, ifelse(rising == lt(order, first, last), c, a))
end

# Stable, and quicker than merging where comparisons are cheap, since no step waits for the one before.
function partition_sort!(v::AbstractVector, low::Int, high::Int, order::Ordering, scratch::Vector, budget::Int=128)
    while high - low >= 2 * INSERTION_SORT_LENGTH
        (budget -= 1) < 0 && return merge_sort!(v, low, high, order, scratch)
        pivot = v[pivot_index(v, low, high, order)]
        boundary = stably_move_to_front!(x -> lt(order, x, pivot), v, low, high, scratch)
        if boundary == low
            boundary = stably_move_to_front!(x -> !lt(order, pivot, x), v, low, high, scratch)
        else
            partition_sort!(v, low, boundary - 1, order, scratch, budget)
        end
        low = boundary
    end
    return insertion_sort!(v, low, high, order)
end

@inline function stably_move_to_front!(test, v::AbstractVector, low::Int, high::Int, scratch::Vector)
    boundary = low
    @inbounds for i in low:high
        x = v[i]
        passed = test(x)::Bool
        v[boundary] = scratch[i-boundary+1] = x
        boundary += passed
    end
    copyto!(v, boundary, scratch, 1, high - boundary + 1)
    return boundary
end

# Gives the bounds of the middle part, which is in its final place.
function partition!(v::AbstractVector, low::Int, high::Int, order::Ordering)
    b = pivot_index(v, low, high, order)
    @inbounds begin
        pivot = v[b]
        v[b] = v[high]
        boundary = move_to_front!(x -> lt(order, x, pivot), v, low, high - 1)
        v[high] = v[boundary]
        v[boundary] = pivot
    end
    boundary > low && return (boundary, boundary)
    # Nothing is below the pivot, so many may equal it: those are done with too.
    return (low, move_to_front!(x -> !lt(order, pivot, x), v, low + 1, high) - 1)
end

# Gives the index after the last element that passed the test.
@inline function move_to_front!(test, v::AbstractVector, low::Int, high::Int)
    boundary = low
    @inbounds for i in low:high
        x = v[i]
        passed = test(x)::Bool
        v[i] = v[boundary]
        v[boundary] = x
        boundary += passed
    end
    return boundary
end

# Unstable and in place: puts the right elements at the indices `wanted`. Bad pivots end in a merge sort.
function quick_sort!(v::AbstractVector, low::Int, high::Int, order::Ordering, wanted::UnitRange{Int}, budget::Int=128)
    while high - low >= INSERTION_SORT_LENGTH
        (high < first(wanted) || low > last(wanted)) && return v
        budget == 0 && return stable_sort!(v, low, high, order)
        budget -= 1
        from, to = partition!(v, low, high, order)
        quick_sort!(v, low, from - 1, order, wanted, budget)
        low = to + 1
    end
    return insertion_sort!(v, low, high, order)
end

function stable_sort!(v::AbstractVector, low::Int, high::Int, order::Ordering)
    n = high - low + 1
    n <= INSERTION_SORT_LENGTH && return insertion_sort!(v, low, high, order)
    (sort_by_rank!(v, low, high, order) || is_sorted_between(v, low, high, order)) && return v
    isbitstype(eltype(v)) && return partition_sort!(v, low, high, order, Vector{eltype(v)}(undef, n))
    return merge_sort!(v, low, high, order, Vector{eltype(v)}(undef, (n + 1) >> 1))
end

function is_sorted_between(v::AbstractVector, low::Int, high::Int, order::Ordering)
    for i in low+1:high
        @inbounds lt(order, v[i], v[i-1]) && return false
    end
    return true
end
