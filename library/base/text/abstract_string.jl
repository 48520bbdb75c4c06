# What every string can do, given `ncodeunits`, `codeunit`, `isvalid` and `iterate`.

export ncodeunits, codeunit, codeunits, thisind, nextind, prevind, reverseind
public CodeUnits

@noinline throw_string_index(s::AbstractString, i::Integer) = throw(StringIndexError(s, Int(i)))
@noinline throw_string_bounds(s::AbstractString, i) = throw(BoundsError(s, i))
@noinline throw_negative_steps(n::Integer) = throw(ArgumentError("n cannot be negative: $n"))

"The number of code units, which for a `String` are bytes."
function ncodeunits end

"Code unit `i` of a string, or with no `i` the type of its code units."
codeunit(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(codeunit, (s, i))) : codeunit(s, Int(i))
isvalid(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(isvalid, (s, i))) : isvalid(s, Int(i))
iterate(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(iterate, (s, i))) : iterate(s, Int(i))
iterate(s::AbstractString) = iterate(s, 1)

eltype(::Type{<:AbstractString}) = Char
sizeof(s::AbstractString) = ncodeunits(s) * sizeof(codeunit(s))
isempty(s::AbstractString) = ncodeunits(s) == 0
firstindex(::AbstractString) = 1
lastindex(s::AbstractString) = thisind(s, ncodeunits(s))
one(::Union{T,Type{T}}) where {T<:AbstractString} = convert(T, "")
convert(::Type{T}, s::AbstractString) where {T<:AbstractString} = s isa T ? s : T(s)::T

checkbounds(::Type{Bool}, s::AbstractString, i::Integer) = 1 <= i <= ncodeunits(s)
function checkbounds(::Type{Bool}, s::AbstractString, r::AbstractRange{<:Integer})
    return isempty(r) || checkbounds(Bool, s, first(r)) && checkbounds(Bool, s, last(r))
end
checkbounds(::Type{Bool}, s::AbstractString, indices::AbstractArray{<:Real}) =
    all(i -> checkbounds(Bool, s, i), indices)
function checkbounds(s::AbstractString, i::Union{Integer,AbstractArray})
    return checkbounds(Bool, s, i) ? nothing : throw_string_bounds(s, i)
end

function getindex(s::AbstractString, i::Integer)
    @boundscheck checkbounds(s, i)
    return isvalid(s, i) ? (iterate(s, Int(i))::Tuple)[1] : throw_string_index(s, i)
end
getindex(s::AbstractString, ::Colon) = s
getindex(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
getindex(s::AbstractString, indices::AbstractVector{<:Integer}) = join(s[i] for i in indices)
function getindex(::AbstractString, ::AbstractVector{Bool})
    throw(ArgumentError("logical indexing not supported for strings"))
end
get(s::AbstractString, i::Integer, default) = checkbounds(Bool, s, i) ? s[i] : default

"The start of the character that holds code unit `i`. Just outside the string, `i` itself."
thisind(s::AbstractString, i::Integer) = thisind(s, Int(i))
function thisind(s::AbstractString, i::Int)
    i == ncodeunits(s) + 1 && return i
    0 <= i <= ncodeunits(s) || throw_string_bounds(s, i)
    while i > 1 && !isvalid(s, i)
        i -= 1
    end
    return i
end

"The start of the character after index `i`, or of the one `n` characters on."
nextind(s::AbstractString, i::Integer) = nextind(s, Int(i))
function nextind(s::AbstractString, i::Int)
    0 <= i <= ncodeunits(s) || throw_string_bounds(s, i)
    i += 1
    while i <= ncodeunits(s) && !isvalid(s, i)
        i += 1
    end
    return i
end

"The start of the character before index `i`, or of the one `n` characters back."
prevind(s::AbstractString, i::Integer) = 0 < i <= ncodeunits(s) + 1 ? thisind(s, Int(i) - 1) : throw_string_bounds(s, i)

# Outside the string each step is one index.
function nextind(s::AbstractString, index::Integer, count::Integer)
    i, n = Int(index), Int(count)
    n < 0 && throw_negative_steps(n)
    0 <= i <= ncodeunits(s) || throw_string_bounds(s, i)
    n == 0 && thisind(s, i) != i && throw_string_index(s, i)
    while n > 0 && i <= ncodeunits(s)
        i, n = nextind(s, i), n - 1
    end
    return i + n
end

function prevind(s::AbstractString, index::Integer, count::Integer)
    i, n = Int(index), Int(count)
    n < 0 && throw_negative_steps(n)
    0 < i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    n == 0 && thisind(s, i) != i && throw_string_index(s, i)
    while n > 0 && i > 0
        i, n = prevind(s, i), n - 1
    end
    return i - n
end

"The index in `s` of the character that stands at `i` in `reverse(s)`."
reverseind(s::AbstractString, i::Integer) = thisind(s, ncodeunits(s) + 1 - i)

length(s::AbstractString) = length(s, 1, ncodeunits(s))
function length(s::AbstractString, from::Integer, to::Integer)
    0 < from <= ncodeunits(s) + 1 || throw_string_bounds(s, from)
    0 <= to <= ncodeunits(s) || throw_string_bounds(s, to)
    return count(i -> isvalid(s, i), from:to)
end

first(s::AbstractString) = s[1]
first(s::AbstractString, n::Integer) = s[1:min(lastindex(s), nextind(s, 0, min(n, ncodeunits(s))))]
last(s::AbstractString, n::Integer) = s[max(1, prevind(s, ncodeunits(s) + 1, min(n, ncodeunits(s)))):lastindex(s)]

rest(s::AbstractString, state...) = join(Iterators.rest(s, state...))

function cmp(a::AbstractString, b::AbstractString)
    left, right = iterate(a), iterate(b)
    while left !== nothing && right !== nothing
        left[1] == right[1] || return left[1] < right[1] ? -1 : 1
        left, right = iterate(a, left[2]), iterate(b, right[2])
    end
    return (left !== nothing) - (right !== nothing)
end
==(a::AbstractString, b::AbstractString) = cmp(a, b) == 0
isless(a::AbstractString, b::AbstractString) = cmp(a, b) < 0
hash(s::AbstractString, h::UInt) = hash(String(s), h)

isascii(s::AbstractString) = all(isascii, s)
isascii(units::AbstractVector{<:Integer}) = all(unit -> 0 <= unit < 0x80, units)
isvalid(s::AbstractString) = all(isvalid, s)
isvalid(::Type{<:AbstractString}, s::AbstractString) = isvalid(s)

struct EachStringIndex{T<:AbstractString}
    s::T
end

keys(s::AbstractString) = EachStringIndex(s)
length(indices::EachStringIndex) = length(indices.s)
first(::EachStringIndex) = 1
last(indices::EachStringIndex) = lastindex(indices.s)
eltype(::Type{<:EachStringIndex}) = Int
iterate(indices::EachStringIndex, i::Int=1) = i > ncodeunits(indices.s) ? nothing : (i, nextind(indices.s, i))

struct StringPairs{S<:AbstractString}
    s::S
end

pairs(s::AbstractString) = StringPairs(s)
length(entries::StringPairs) = length(entries.s)
keys(entries::StringPairs) = keys(entries.s)
values(entries::StringPairs) = entries.s
eltype(::Type{<:StringPairs}) = Pair{<:Any,Char}
Iterators.reverse(entries::StringPairs) = (i => entries.s[i] for i in Iterators.reverse(keys(entries)))
function iterate(entries::StringPairs, i::Int=1)
    step = iterate(entries.s, i)
    return step === nothing ? nothing : (i => step[1], step[2])
end

function iterate(reversed::Iterators.Reverse{<:EachStringIndex}, i::Int=lastindex(reversed.itr.s))
    return i < 1 ? nothing : (i, prevind(reversed.itr.s, i))
end
function iterate(reversed::Iterators.Reverse{<:AbstractString}, i::Int=lastindex(reversed.itr))
    return i < 1 ? nothing : (reversed.itr[i], prevind(reversed.itr, i))
end

"The vector of a string's code units, which `codeunits` gives."
struct CodeUnits{T,S<:AbstractString} <: DenseVector{T}
    s::S
end
CodeUnits(s::S) where {S<:AbstractString} = CodeUnits{codeunit(s),S}(s)

"The code units of a string, as a vector that reads them in place."
codeunits(s::AbstractString) = CodeUnits(s)

length(units::CodeUnits) = ncodeunits(units.s)
size(units::CodeUnits) = (ncodeunits(units.s),)
sizeof(units::CodeUnits) = sizeof(units.s)
similar(::Type{<:CodeUnits{T}}, dims::Dims) where {T} = Array{T}(undef, dims)
elsize(::Type{<:CodeUnits{T}}) where {T} = sizeof(T)
IndexStyle(::Type{<:CodeUnits}) = IndexLinear()
iterate(units::CodeUnits, i::Int=1) = 0 < i <= length(units) ? (@inbounds(codeunit(units.s, i)), i + 1) : nothing
@propagate_inbounds getindex(units::CodeUnits, i::Int) = codeunit(units.s, i)
cconvert(::Type{Ptr{T}}, units::CodeUnits{<:Union{T,UInt8}}) where {T} = cconvert(Ptr{T}, units.s)
