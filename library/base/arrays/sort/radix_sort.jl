# Sorting without comparisons, for values whose order is that of an unsigned integer.

const RADIX_SORT_LENGTH = 256
const DIGIT_BITS = 11

const Rankable = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Bool,Char,Float16,Float32,Float64}

rank(x::Union{Unsigned,Bool}) = UInt64(x)
rank(x::Signed) = xor(Int64(x) % UInt64, 0x8000000000000000)
rank(x::Char) = UInt64(reinterpret(UInt32, x))
function rank(x::IEEEFloat)
    bits = reinterpret(Int64, Float64(x))
    return ifelse(isnan(x), typemax(UInt64), xor(bits, (bits >> 63) | typemin(Int64)) % UInt64)
end

# The value that an ordering finally compares with `isless`, or `nothing`; and whether it does so backwards.
compared_value(::Ordering, x) = nothing
compared_value(::DirectOrdering, x) = x
compared_value(order::By, x) = compared_value(order.order, order.by(x))

is_descending(order::Ordering) = order isa ReverseOrdering
is_descending(order::By) = is_descending(order.order)

directed_rank(order::Ordering, value) = is_descending(order) ? ~rank(value) : rank(value)

# Sorts stably if every value compared is of one `Rankable` type, and tells whether it did.
function sort_by_bits!(v::AbstractVector{T}, low::Int, high::Int, order::Ordering) where {T}
    sample = compared_value(order, v[low])
    sample isa Rankable || return false
    n = high - low + 1
    if order isa DirectOrdering && T <: Rankable && isconcretetype(T)
        T <: BitInteger && sort_by_counting!(v, low, high, is_descending(order)) && return true
        values = v isa Vector && n == length(v) ? v : copyto!(Vector{T}(undef, n), 1, v, low, n)
        sorted = radix_sorted!(x -> directed_rank(order, x), values)
        sorted === v || copyto!(v, low, sorted, 1, n)
        return true
    end
    ranked = Vector{Tuple{UInt64,Int}}(undef, n)
    for i in 1:n
        value = compared_value(order, @inbounds v[low+i-1])
        value isa typeof(sample) || return false
        @inbounds ranked[i] = (directed_rank(order, value), i)
    end
    original = copyto!(Vector{T}(undef, n), 1, v, low, n)
    ranked = radix_sorted!(first, ranked)
    for i in 1:n
        @inbounds v[low+i-1] = original[ranked[i][2]]
    end
    return true
end

# Integers from a range shorter than their number need only be counted. Tells whether they were.
function sort_by_counting!(v::AbstractVector{T}, low::Int, high::Int, descending::Bool) where {T}
    values = view(v, low:high)
    smallest, largest = minimum(values), maximum(values)
    rank(largest) - rank(smallest) < length(values) >> 1 || return false
    counts = zeros(Int, (rank(largest) - rank(smallest)) % Int + 1)
    for x in values
        @inbounds counts[(rank(x) - rank(smallest)) % Int + 1] += 1
    end
    for (k, count) in enumerate(counts)
        fill!(view(v, low:low+count-1), smallest + (k - 1) % T)
        low += count
    end
    descending && reverse!(values)
    return true
end

# Gives the sorted elements, in `values` or in another vector. Only the bits in which the keys differ are visited, and
# of those only enough leading ones to tell nearly all of them apart; the short runs that remain are sorted last.
function radix_sorted!(key, values::Vector)
    n = length(values)
    smallest = largest = key(values[1])
    for x in values
        smallest, largest = min(smallest, key(x)), max(largest, key(x))
    end
    bits = 64 - leading_zeros(largest - smallest)
    needed = min(bits, 64 - leading_zeros(n) + 12)
    passes = cld(needed, n < 4096 ? 8 : DIGIT_BITS)
    passes == 0 && return values
    width = min(cld(bits, passes), n < 4096 ? 8 : DIGIT_BITS)
    ignored = max(bits - passes * width, 0)
    scratch, counts = similar(values), Vector{Int}(undef, 1 << width)
    for pass in 0:passes-1
        distribute!(scratch, values, counts, key, smallest, ignored + pass * width)
        values, scratch = scratch, values
    end
    ignored > 0 && sort_ties!(key, values, smallest, ignored)
    return values
end

# One stable pass on the digit that starts at bit `shift`.
function distribute!(dest::Vector, values::Vector, counts::Vector{Int}, key, base::UInt64, shift::Int)
    mask = length(counts) - 1
    digit(x) = ((key(x) - base) >> (shift & 63)) % Int & mask + 1
    fill!(counts, 0)
    @inbounds for x in values
        counts[digit(x)] += 1
    end
    before = 0
    @inbounds for d in eachindex(counts)
        counts[d], before = before, before + counts[d]
    end
    @inbounds for x in values
        d = digit(x)
        dest[counts[d]+=1] = x
    end
    return dest
end

function sort_ties!(key, values::Vector, base::UInt64, ignored::Int)
    leading(i) = (key(@inbounds values[i]) - base) >> (ignored & 63)
    start = 1
    while start < length(values)
        stop = start
        while stop < length(values) && leading(stop + 1) == leading(start)
            stop += 1
        end
        if stop - start >= 64
            copyto!(values, start, radix_sorted!(key, values[start:stop]))
        elseif stop > start
            insertion_sort!(values, start, stop, By(key))
        end
        start = stop + 1
    end
    return values
end
