# A `Pair` acts as a collection of two.

length(::Pair) = 2
firstindex(::Pair) = 1
lastindex(::Pair) = 2
first(p::Pair) = getfield(p, 1)
last(p::Pair) = getfield(p, 2)
getindex(p::Pair, i::Int) = getfield(p, i)
getindex(p::Pair, i::Real) = getfield(p, convert(Int, i))
iterate(p::Pair, i::Int=1) = i > 2 ? nothing : (getfield(p, i), i + 1)
eltype(::Type{Pair{A,B}}) where {A,B} = Union{A,B}
reverse(p::Pair{A,B}) where {A,B} = Pair{B,A}(p.second, p.first)

(==)(p::Pair, q::Pair) = (p.first == q.first) & (p.second == q.second)
isequal(p::Pair, q::Pair) = isequal(p.first, q.first) && isequal(p.second, q.second)
isless(p::Pair, q::Pair) = isless((p.first, p.second), (q.first, q.second))
hash(p::Pair, h::UInt) = hash(p.second, hash(p.first, h))

convert(::Type{Pair{A,B}}, p::Pair{A,B}) where {A,B} = p
convert(::Type{Pair{A,B}}, p::Pair) where {A,B} = Pair{A,B}(p.first, p.second)
promote_rule(::Type{Pair{A,B}}, ::Type{Pair{C,D}}) where {A,B,C,D} = Pair{promote_type(A, C),promote_type(B, D)}
