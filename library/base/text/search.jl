# Finding characters and substrings.
#
# `next_span(pattern, s, i)` is the one search that splitting and replacing build on. It gives the index where the next
# match starts and the index just past it, or `NO_SPAN`.

export occursin, contains, startswith, endswith

const CharSet = Union{AbstractChar,Tuple{Vararg{AbstractChar}},AbstractVector{<:AbstractChar},AbstractSet{<:AbstractChar}}
const NO_SPAN = (0, 0)

"The supertype of patterns to match in strings, such as `Regex`."
abstract type AbstractPattern end

function next_span(matches::Function, s::AbstractString, i::Int)
    while (step = iterate(s, i)) !== nothing
        matches(step[1]) && return (i, step[2])
        i = step[2]
    end
    return NO_SPAN
end

next_span(chars::CharSet, s::AbstractString, i::Int) = next_span(in(chars), s, i)

function next_span(c::Char, s::ByteString, i::Int)
    while i <= ncodeunits(s)
        skipped = GC.@preserve s find_byte(pointer(s) + (i - 1), ncodeunits(s) - i + 1, lead_byte(c))
        skipped < 0 && break
        i += skipped
        (isascii(c) || isvalid(s, i) && s[i] === c) && return (i, i + ncodeunits(c))
        i += 1
    end
    return NO_SPAN
end

function next_span(needle::ByteString, s::ByteString, i::Int)
    while i <= ncodeunits(s) + 1
        room = ncodeunits(s) - i + 1
        skipped = GC.@preserve s needle find_bytes(pointer(s) + (i - 1), room, pointer(needle), ncodeunits(needle))
        skipped < 0 && break
        i += skipped
        is_whole_span(s, i, i + ncodeunits(needle)) && return (i, i + ncodeunits(needle))
        i += 1
    end
    return NO_SPAN
end

# Invalid text can match the bytes of part of a character.
is_whole_span(s::ByteString, start::Int, stop::Int) = thisind(s, start) == start && thisind(s, stop) == stop

function next_span(needle::AbstractString, s::AbstractString, i::Int)
    while true
        stop = end_of_match(needle, s, i)
        stop > 0 && return (i, stop)
        i > ncodeunits(s) && return NO_SPAN
        i = nextind(s, i)
    end
end

# A pattern of another kind needs only `findnext`.
function next_span(pattern, s::AbstractString, i::Int)
    found = findnext(pattern, s, i)
    found === nothing && return NO_SPAN
    return (first(found), isempty(found) ? first(found) : nextind(s, last(found)))
end

# The index after `needle` if it stands at `i`, else 0.
function end_of_match(needle::AbstractString, s::AbstractString, i::Int)
    for c in needle
        step = iterate(s, i)
        (step === nothing || step[1] != c) && return 0
        i = step[2]::Int
    end
    return i
end

# The last match that ends at or before the character at `i`.
function previous_span(matches::Function, s::AbstractString, i::Int)
    while i >= 1
        matches(s[i]) && return (i, nextind(s, i))
        i = prevind(s, i)
    end
    return NO_SPAN
end

previous_span(chars::CharSet, s::AbstractString, i::Int) = previous_span(in(chars), s, i)

function previous_span(needle::AbstractString, s::AbstractString, i::Int)
    limit = nextind(s, i)
    start = limit
    while start >= 1
        stop = end_of_match(needle, s, start)
        0 < stop <= limit && return (start, stop)
        start = prevind(s, start)
    end
    return NO_SPAN
end

function previous_span(needle::ByteString, s::ByteString, i::Int)
    room = nextind(s, i) - 1
    while (start = 1 + GC.@preserve s needle find_last_bytes(pointer(s), room, pointer(needle), ncodeunits(needle))) > 0
        is_whole_span(s, start, start + ncodeunits(needle)) && return (start, start + ncodeunits(needle))
        room = start + ncodeunits(needle) - 2
    end
    return NO_SPAN
end

span_start((start, _)::Tuple{Int,Int}) = start == 0 ? nothing : start
function span_range(s::AbstractString, (start, stop)::Tuple{Int,Int})
    return start == 0 ? nothing : start:(stop == start ? start - 1 : prevind(s, stop))
end

function search_start(s::AbstractString, i::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    thisind(s, i) == i || throw_string_index(s, i)
    return Int(i)
end

function search_end(s::AbstractString, i::Integer)
    0 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    return min(thisind(s, i), lastindex(s))
end

for Pattern in (Function, AbstractChar)
    @eval begin
        findnext(pattern::$Pattern, s::AbstractString, i::Integer) =
            span_start(next_span(pattern, s, search_start(s, i)))
        findfirst(pattern::$Pattern, s::AbstractString) = span_start(next_span(pattern, s, 1))
        function findprev(pattern::$Pattern, s::AbstractString, i::Integer)
            return i == ncodeunits(s) + 1 ? nothing : span_start(previous_span(pattern, s, search_end(s, i)))
        end
        findlast(pattern::$Pattern, s::AbstractString) = span_start(previous_span(pattern, s, lastindex(s)))
    end
end

function findnext(needle::AbstractString, s::AbstractString, i::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    isempty(needle) && return Int(i):Int(i)-1
    return span_range(s, next_span(needle, s, thisind(s, i) == i ? Int(i) : nextind(s, i)))
end
findfirst(pattern::Union{AbstractString,AbstractPattern}, s::AbstractString) = findnext(pattern, s, 1)
function findprev(needle::AbstractString, s::AbstractString, i::Integer)
    i > ncodeunits(s) && return nothing
    isempty(needle) && i > 0 && return Int(i):Int(i)-1
    return span_range(s, previous_span(needle, s, search_end(s, i)))
end
findlast(needle::AbstractString, s::AbstractString) = findprev(needle, s, lastindex(s))

# Calls `visit` on each span that matches.
function each_span(visit::Function, pattern, s::AbstractString, overlap::Bool)
    i = 1
    while true
        start, stop = next_span(pattern, s, i)
        start == 0 && return
        visit((start, stop))
        start > ncodeunits(s) && return
        i = overlap || stop == start ? nextind(s, start) : stop
    end
end

function findall(pattern::Union{AbstractString,AbstractPattern}, s::AbstractString; overlap::Bool=false)
    ranges = UnitRange{Int}[]
    each_span(span -> push!(ranges, span_range(s, span)), pattern, s, overlap)
    return ranges
end

function findall(c::AbstractChar, s::AbstractString)
    indices = Int[]
    each_span(span -> push!(indices, span[1]), c, s, false)
    return indices
end

function count(pattern::Union{AbstractChar,AbstractString,AbstractPattern}, s::AbstractString; overlap::Bool=false)
    total = Ref(0)
    each_span(_ -> total[] += 1, pattern, s, overlap)
    return total[]
end

const ByteVector = AbstractVector{<:Union{UInt8,Int8}}

has_run_at(run::ByteVector, bytes::ByteVector, i::Int) = view(bytes, i:i+length(run)-1) == run

function find_run(run::ByteVector, bytes::ByteVector, starts::AbstractRange{Int})
    k = findfirst(i -> has_run_at(run, bytes, i), starts)
    return k === nothing ? nothing : starts[k]:starts[k]+length(run)-1
end

function findnext(run::ByteVector, bytes::ByteVector, i::Integer)
    firstindex(bytes) <= i <= lastindex(bytes) + 1 || throw(BoundsError(bytes, i))
    return find_run(run, bytes, Int(i):lastindex(bytes)-length(run)+1)
end
function findprev(run::ByteVector, bytes::ByteVector, i::Integer)
    firstindex(bytes) - 1 <= i || throw(BoundsError(bytes, i))
    return find_run(run, bytes, min(Int(i), lastindex(bytes))-length(run)+1:-1:firstindex(bytes))
end
findfirst(run::ByteVector, bytes::ByteVector) = findnext(run, bytes, firstindex(bytes))
findlast(run::ByteVector, bytes::ByteVector) = findprev(run, bytes, lastindex(bytes))

function findall(run::ByteVector, bytes::ByteVector; overlap::Bool=false)
    ranges = UnitRange{Int}[]
    i = firstindex(bytes)
    while i <= lastindex(bytes) + 1 && (found = findnext(run, bytes, i)) !== nothing
        push!(ranges, found)
        i = overlap || isempty(found) ? first(found) + 1 : last(found) + 1
    end
    return ranges
end

"Whether `needle`, a character, string or regex, is found in `haystack`."
occursin(needle::Union{AbstractString,AbstractChar}, haystack::AbstractString) = next_span(needle, haystack, 1)[1] > 0
occursin(haystack) = Fix2(occursin, haystack)

"`occursin` with its arguments the other way round."
contains(haystack::AbstractString, needle) = occursin(needle, haystack)
contains(needle) = Fix2(contains, needle)

in(c::AbstractChar, s::AbstractString) = next_span(c, s, 1)[1] > 0
@inline function in(c::Char, s::ByteString)
    (isascii(c) && ncodeunits(s) <= 16) || return next_span(c, s, 1)[1] > 0
    is_found = false
    for i in 1:ncodeunits(s)
        is_found |= @inbounds(codeunit(s, i)) === c % UInt8
    end
    return is_found
end
in(::AbstractString, ::AbstractString) = error("use occursin(needle, haystack) for string containment")

"Whether a string starts with a string, a regex, or one of some characters."
startswith(s::AbstractString, prefix::AbstractString) = end_of_match(prefix, s, 1) > 0
startswith(s::AbstractString, chars::CharSet) = !isempty(s) && s[1] in chars
function startswith(s::ByteString, prefix::ByteString)
    n = ncodeunits(prefix)
    return n <= ncodeunits(s) && has_bytes_at(s, 0, prefix) && thisind(s, n + 1) == n + 1
end
startswith(prefix) = Fix2(startswith, prefix)

"Whether a string ends with a string, a regex, or one of some characters."
endswith(s::AbstractString, suffix::AbstractString) = last(s, length(suffix)) == suffix
endswith(s::AbstractString, chars::CharSet) = !isempty(s) && s[end] in chars
function endswith(s::ByteString, suffix::ByteString)
    offset = ncodeunits(s) - ncodeunits(suffix)
    return offset >= 0 && has_bytes_at(s, offset, suffix) && thisind(s, offset + 1) == offset + 1
end
endswith(suffix) = Fix2(endswith, suffix)
