# Dictionaries and sets, an entry to a line.

# How many lines of entries fit, and how many columns.
function entry_room(io::IO)
    is_limited(io) || return typemax(Int), typemax(Int)
    rows, columns = displaysize(io)
    return rows - 4, columns
end

# The entries that fit in `rows` lines, and whether a last line must stand for others.
function leading_entries(entries, rows::Int)
    shown = Any[]
    for entry in entries
        length(shown) == rows && return shown[1:end-1], true
        push!(shown, entry)
    end
    return shown, false
end

function fit_on_line(text::String, columns::Int)
    columns == typemax(Int) && return text
    line_end = findfirst(in("\r\n"), text)
    return rtruncate(line_end === nothing ? text : text[1:prevind(text, line_end)] * '…', max(columns, 1))
end

function show(io::IO, ::MIME"text/plain", d::AbstractDict{K,V}) where {K,V}
    isempty(d) && return show(io, d)
    summary(io, d)
    print(io, ':')
    show_circular(io, d) && return
    rows, columns = entry_room(io)
    rows < 1 && return print(io, " …")
    haskey(io, :compact) || (io = with_setting(io, :compact, true))
    entries, is_cut = leading_entries(d, rows)
    keys = String[shown_text(within(io, d, K), entry[1]) for entry in entries]
    values = String[shown_text(within(io, d, V), entry[2]) for entry in entries]
    key_width = 0
    if is_limited(io)
        columns = max(columns, 12) - 6
        key_width, value_width = maximum(textwidth, keys; init=1), maximum(textwidth, values; init=1)
        key_width > max(columns ÷ 2, columns - value_width) && (key_width = max(cld(columns, 3), columns - value_width))
        keys, values = fit_on_line.(keys, key_width), fit_on_line.(values, columns - key_width)
    end
    for (key, value) in zip(keys, values)
        print(io, "\n  ", rpad(key, key_width), " => ", value)
    end
    is_cut && print(io, "\n  ", rpad("⋮", key_width), " => ⋮")
    return
end

function show_entries(io::IO, entries, dots::String)
    rows, columns = entry_room(io)
    rows < 1 && return print(io, " …")
    shown, is_cut = leading_entries(entries, rows)
    inner = within(io, entries, Any)
    for entry in shown
        print(io, "\n  ", fit_on_line(shown_text(inner, entry), is_limited(io) ? columns - 2 : columns))
    end
    is_cut && print(io, "\n  ", dots)
    return
end

function show(io::IO, ::MIME"text/plain", s::AbstractSet)
    isempty(s) && return show(io, s)
    summary(io, s)
    print(io, ':')
    show_circular(io, s) || show_entries(io, s, "⋮ ")
    return
end

function show(io::IO, ::MIME"text/plain", view::Union{KeySet,ValueIterator})
    isempty(view) && is_compact(io) && return show(io, view)
    summary(io, view)
    isempty(view) && return
    print(io, view isa KeySet ? ". Keys:" : ". Values:")
    show_entries(io, view, "⋮")
end
