# Cutting a string at each match of a pattern.

export split, rsplit, eachsplit, eachrsplit

struct SplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

struct RSplitIterator{S<:AbstractString,F}
    str::S
    splitter::F
    limit::Int
    keepempty::Bool
end

view_type(::Type{S}) where {S<:AbstractString} = S <: SubString ? S : SubString{S}
eltype(::Type{<:Union{SplitIterator{S},RSplitIterator{S}}}) where {S} = view_type(S)
IteratorSize(::Type{<:Union{SplitIterator,RSplitIterator}}) = SizeUnknown()

# The state is where the field starts, where to search from, and the number of the field. A start of 0 is the end.
function iterate(fields::SplitIterator, (from, search, number)::NTuple{3,Int}=(1, 1, 1))
    from == 0 && return nothing
    s = fields.str
    n = ncodeunits(s)
    while number != fields.limit && search <= n
        start, stop = next_span(fields.splitter, s, search)
        0 < start <= n || break
        search = stop == start ? nextind(s, start) : stop
        stop == from && continue
        (fields.keepempty || from < start) && return span_view(s, from, start), (stop, search, number + 1)
        from = stop
    end
    return fields.keepempty || from <= n ? (view_from(s, from), (0, 0, 0)) : nothing
end

# The state is the index past the field, and the number of the field. An index of 0 is the end.
function iterate(fields::RSplitIterator, (to, number)::NTuple{2,Int}=(ncodeunits(fields.str) + 1, 1))
    to == 0 && return nothing
    s = fields.str
    search = prevind(s, to)
    while number != fields.limit && search > 0
        start, stop = previous_span(fields.splitter, s, search)
        start == 0 && break
        if start == to
            search = prevind(s, search)
        elseif fields.keepempty || stop < to
            return span_view(s, stop, to), (start, number + 1)
        else
            to, search = start, prevind(s, start)
        end
    end
    return fields.keepempty || to > 1 ? (span_view(s, 1, to), (0, 0)) : nothing
end

"The fields of `split`, one at a time."
function eachsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true)
    return SplitIterator(s, splitter, Int(limit), keepempty)
end

"The fields of `rsplit`, one at a time from the last."
function eachrsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true)
    return RSplitIterator(s, splitter, Int(limit), keepempty)
end

function collect_fields(fields::Union{SplitIterator,RSplitIterator})
    result = Vector{typeof(SubString(fields.str))}()
    for field in fields
        push!(result, field)
    end
    return result
end

"""
Views of the fields between the matches of `splitter`, at most `limit` of them. With no `splitter` it cuts at white
space, and drops empty fields.
"""
function split(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true)
    return collect_fields(SplitIterator(s, splitter, Int(limit), keepempty))
end

"As `split`, but `limit` counts from the end."
function rsplit(s::AbstractString, splitter; limit::Integer=0, keepempty::Bool=true)
    return reverse!(collect_fields(RSplitIterator(s, splitter, Int(limit), keepempty)))
end

for f in (:split, :rsplit, :eachsplit, :eachrsplit)
    @eval $f(s::AbstractString; limit::Integer=0, keepempty::Bool=false) = $f(s, isspace; limit, keepempty)
end

function split_rest(s::AbstractString, n::Int, state::Int=1)
    remaining = rest(s, state)
    length(remaining) >= n || throw(ArgumentError("The iterator only contains $(length(remaining)) elements, but at least $n were requested."))
    cut = prevind(remaining, ncodeunits(remaining) + 1, n)
    return span_view(remaining, 1, cut), view_from(remaining, cut)
end

eltype(::Type{Iterators.PartitionIterator{S}}) where {S<:AbstractString} = view_type(S)
function iterate(parts::Iterators.PartitionIterator{<:AbstractString}, start::Int=1)
    start > ncodeunits(parts.c) && return nothing
    stop = min(nextind(parts.c, start, parts.n), ncodeunits(parts.c) + 1)
    return span_view(parts.c, start, stop), stop
end
