# Taking from the ends of a string, and adding to them.

export strip, lstrip, rstrip, chomp, chop, chopprefix, chopsuffix, lpad, rpad, ltruncate, rtruncate, ctruncate

view_from(s::AbstractString, start::Int) = span_view(s, start, ncodeunits(s) + 1)

"A view without the leading white space, or the leading characters that are in `chars` or that pass `test`."
function lstrip(test, s::AbstractString)
    i = 1
    while (step = iterate(s, i)) !== nothing && test(step[1])
        i = step[2]
    end
    return view_from(s, i)
end

"As `lstrip`, at the end of the string."
function rstrip(test, s::AbstractString)
    stop = ncodeunits(s) + 1
    while (i = prevind(s, stop)) > 0 && test(s[i])
        stop = i
    end
    return span_view(s, 1, stop)
end

"As `lstrip`, at both ends of the string."
strip(test, s::AbstractString) = lstrip(test, rstrip(test, s))

for f in (:strip, :lstrip, :rstrip)
    @eval $f(s::AbstractString) = $f(isspace, s)
    @eval $f(s::AbstractString, chars::CharSet) = $f(in(chars), s)
    @eval function $f(::AbstractString, ::AbstractString)
        throw(ArgumentError("give the characters to strip as a `Char` or a collection of them, not as a string"))
    end
end

"A view without one line ending, if the string has one."
function chomp(s::AbstractString)
    endswith(s, '\n') || return SubString(s)
    line = span_view(s, 1, lastindex(s))
    return endswith(line, '\r') ? span_view(line, 1, lastindex(line)) : line
end

"A view without the first `head` characters and the last `tail`."
function chop(s::AbstractString; head::Integer=0, tail::Integer=1)
    isempty(s) && return SubString(s)
    return SubString(s, nextind(s, 1, head), prevind(s, lastindex(s), tail))
end

"A view without `prefix`, if the string starts with it."
function chopprefix(s::AbstractString, prefix::AbstractString)
    return view_from(s, max(1, end_of_match(prefix, s, 1)))
end

"A view without `suffix`, if the string ends with it."
function chopsuffix(s::AbstractString, suffix::AbstractString)
    return endswith(s, suffix) ? span_view(s, 1, prevind(s, ncodeunits(s) + 1, length(suffix))) : SubString(s)
end

# What brings `text` to `width` columns. Wide characters may take it further.
function padding(text::TextValue, width::Integer, filler::TextValue)
    lacking = Int(width) - textwidth(text)
    lacking <= 0 && return ""
    filler_width = textwidth(filler)
    filler_width == 0 && throw(ArgumentError("$(repr(filler)) has zero textwidth"))
    whole, rest = divrem(lacking, filler_width)
    return rest == 0 ? repeat(filler, whole) : repeat(filler, whole) * first(string(filler), rest)
end

"`x` as a string, with `filler` before it to make it `width` columns wide."
lpad(x, width::Integer, filler::TextValue=' ') = (text = string(x); string(padding(text, width, filler), text))

"`x` as a string, with `filler` after it to make it `width` columns wide."
rpad(x, width::Integer, filler::TextValue=' ') = (text = string(x); string(text, padding(text, width, filler)))

# Keeps what fits of the head and the tail, taking a character from each in turn.
function truncated(s::AbstractString, width::Integer, mark::TextValue, keeps_head::Bool, keeps_tail::Bool,
    head_first::Bool)
    width < 0 && throw(ArgumentError("maxwidth $width should be non-negative"))
    textwidth(s) <= width && return String(s)
    room = width - textwidth(mark)
    head_stop, tail_start = 1, ncodeunits(s) + 1
    head_width = tail_width = 0
    while true
        if keeps_head && (!keeps_tail || head_width < tail_width + head_first)
            head_width += textwidth(s[head_stop])
            head_width + tail_width > room && break
            head_stop = nextind(s, head_stop)
        else
            tail_width += textwidth(s[prevind(s, tail_start)])
            head_width + tail_width > room && break
            tail_start = prevind(s, tail_start)
        end
    end
    return string(span_view(s, 1, head_stop), mark, view_from(s, tail_start))
end

"A string cut to `width` columns, with `mark` in place of its end."
rtruncate(s::AbstractString, width::Integer, mark::TextValue='…') = truncated(s, width, mark, true, false, true)

"A string cut to `width` columns, with `mark` in place of its start."
ltruncate(s::AbstractString, width::Integer, mark::TextValue='…') = truncated(s, width, mark, false, true, false)

"A string cut to `width` columns, with `mark` in place of its middle."
function ctruncate(s::AbstractString, width::Integer, mark::TextValue='…'; prefer_left::Bool=true)
    return truncated(s, width, mark, true, true, prefer_left)
end
