# Replacing the matches of patterns in a string.

function replace(s::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    io = IOBuffer()
    reserve!(io, ncodeunits(s) + 16)
    write_replaced(io, as_bytes(s), rules, count)
    return take_string!(io)
end

function replace(io::IO, s::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    write_replaced(io, as_bytes(s), rules, count)
    return io
end

# Each rule's next match is kept until the search has passed its start.
renewed_spans(::Tuple{}, ::Tuple{}, ::ByteString, ::Int) = ()
function renewed_spans(rules::Tuple, spans::Tuple, s::ByteString, from::Int)
    span = spans[1]
    span[1] != 0 && span[1] < from && (span = next_span(rules[1].first, s, from)::Tuple{Int,Int})
    return (span, renewed_spans(tail(rules), tail(spans), s, from)...)
end

# The number of the span that starts first, or 0 if there is none.
function earliest_span(spans::Tuple)
    best = 0
    for k in 1:length(spans)
        start = spans[k][1]
        start > 0 && (best == 0 || start < spans[best][1]) && (best = k)
    end
    return best
end

function write_replaced(io::IO, s::ByteString, rules::Tuple, count::Integer)
    count < 0 && throw(DomainError(count, "`count` must be non-negative."))
    spans = map(_ -> (-1, -1), rules)
    copied, from, done = 1, 1, 0
    while done < count
        spans = renewed_spans(rules, spans, s, from)
        chosen = earliest_span(spans)
        chosen == 0 && break
        start, stop = spans[chosen]
        # An empty match does not count where another has just ended.
        if stop > copied || done == 0
            write(io, span_view(s, copied, start))
            rule = rules[chosen]
            write_replacement(io, rule.second, rule.first, s, from, start, stop)
            copied, done = stop, done + 1
        end
        stop > ncodeunits(s) && break
        from = stop == start ? nextind(s, stop) : stop
    end
    write(io, view_from(s, copied))
    return nothing
end

# `from` is where the search that found the match began.
write_replacement(io::IO, replacement, pattern, ::ByteString, from::Int, start::Int, stop::Int) = print(io, replacement)
function write_replacement(io::IO, replacement::Function, pattern, s::ByteString, from::Int, start::Int, stop::Int)
    return print(io, replacement(pattern isa Union{Function,CharSet} ? s[start] : span_view(s, start, stop)))
end
