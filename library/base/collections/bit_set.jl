export BitSet

"A set of `Int`s kept as bits, which suits dense values. It iterates in increasing order."
mutable struct BitSet <: AbstractSet{Int}
    const bits::Vector{UInt64}
    offset::Int  # The number of the first word; value `n` lives in word `n >> 6`.
    BitSet() = new(UInt64[], 0)
end
BitSet(elements) = union!(BitSet(), elements)

word_index(s::BitSet, n::Int) = (n >> 6) - s.offset + 1
bit_of(n::Int) = UInt64(1) << (n & 63)
word_at(s::BitSet, word::Int) = get(s.bits, word - s.offset + 1, UInt64(0))
word_numbers(s::BitSet) = s.offset:(s.offset+length(s.bits)-1)

@noinline function cover_word!(s::BitSet, word::Int)
    isempty(s.bits) && (s.offset = word)
    if word < s.offset
        prepend!(s.bits, zeros(UInt64, s.offset - word))
        s.offset = word
    elseif word - s.offset >= length(s.bits)
        append!(s.bits, zeros(UInt64, word - s.offset + 1 - length(s.bits)))
    end
    return s
end

in(n::Int, s::BitSet) = word_at(s, n >> 6) & bit_of(n) != 0
in(x::Real, s::BitSet) = isinteger(x) && typemin(Int) <= x <= typemax(Int) && Int(x) in s
in(x, ::BitSet) = false

function push!(s::BitSet, x::Integer)
    n = Int(x)
    checkbounds(Bool, s.bits, word_index(s, n)) || cover_word!(s, n >> 6)
    s.bits[word_index(s, n)] |= bit_of(n)
    return s
end

function delete!(s::BitSet, x)
    x in s && (s.bits[word_index(s, Int(x))] &= ~bit_of(Int(x)))
    return s
end

pop!(s::BitSet) = pop!(s, last(s))
function pop!(s::BitSet, x::Integer, default=Absent())
    x in s || return default isa Absent ? throw_key_error(x) : default
    delete!(s, x)
    return x
end
popfirst!(s::BitSet) = pop!(s, first(s))

length(s::BitSet) = sum(count_ones, s.bits; init=0)
isempty(s::BitSet) = all(iszero, s.bits)
empty!(s::BitSet) = (empty!(s.bits); s)
empty(::BitSet, ::Type{Int}=Int) = BitSet()
workspace(s::BitSet, others...) = copy(s)
copy(s::BitSet) = Core.new(BitSet, copy(s.bits), s.offset)
copymutable(s::BitSet) = copy(s)
minimum(s::BitSet) = first(s)
maximum(s::BitSet) = last(s)
issorted(::BitSet) = true

# The state is the number of a word and those of its bits that are still to come.
function iterate(s::BitSet, (word, remaining)::Tuple{Int,UInt64}=(s.offset - 1, UInt64(0)))
    while remaining == 0
        word += 1
        word - s.offset >= length(s.bits) && return nothing
        remaining = word_at(s, word)
    end
    return (word << 6) + trailing_zeros(remaining), (word, remaining & (remaining - 1))
end

function last(s::BitSet)
    i = findlast(!iszero, s.bits)
    i === nothing && throw_argument_error("collection must be non-empty")
    return ((s.offset + i - 1) << 6) + 63 - leading_zeros(s.bits[i])
end

function merge_words!(op, s::BitSet, other::BitSet)
    for word in word_numbers(s)
        s.bits[word-s.offset+1] = op(word_at(s, word), word_at(other, word))
    end
    return s
end

cover!(s::BitSet, other::BitSet) =
    isempty(other.bits) ? s : cover_word!(cover_word!(s, other.offset), last(word_numbers(other)))

union!(s::BitSet, other::BitSet) = merge_words!(|, cover!(s, other), other)
symdiff!(s::BitSet, other::BitSet) = merge_words!(xor, cover!(s, other), other)
intersect!(s::BitSet, other::BitSet) = merge_words!(&, s, other)
setdiff!(s::BitSet, other::BitSet) = merge_words!((a, b) -> a & ~b, s, other)
issubset(s::BitSet, other::BitSet) = all(word -> word_at(s, word) & ~word_at(other, word) == 0, word_numbers(s))
