# Keys, arrays and tables.

const MAX_DEPTH = 500

# How each table and array of tables came to be, which decides what may still add to it. What is not listed was written
# inline, and is closed.
const Origins = IdDict{Any,Symbol}

function read_key!(s::Scanner)
    parts = String[]
    while true
        skip_spaces!(s)
        is_quoted = upcoming(s) in ('"', '\'')
        part = is_quoted ? read_string!(s, false) : String(take_while!(is_bare, s))
        is_quoted || !isempty(part) ||
            fail(s, at_end(s) ? "unexpected end of file, expected a key" : "invalid bare key character")
        push!(parts, part)
        skip_spaces!(s)
        accept!(s, '.') || return parts
    end
end

function read_value!(s::Scanner)
    upcoming(s) in ('"', '\'') && return read_string!(s, true)
    upcoming(s) in ('[', '{') || return read_scalar!(s)
    (s.depth += 1) > MAX_DEPTH && fail(s, "values are nested more than $MAX_DEPTH levels deep")
    value = accept!(s, '[') ? read_array!(s) : read_inline_table!(s)
    s.depth -= 1
    return value
end

function read_array!(s::Scanner)
    items = Any[]
    while (skip_blank_lines!(s); !accept!(s, ']'))
        push!(items, read_value!(s))
        skip_blank_lines!(s)
        accept!(s, ',') || upcoming(s) == ']' || fail(s, "expected comma between items in array")
    end
    T = isempty(items) ? Any : typeof(items[1])
    return T <: Union{String,Int64,UInt64,Float64,Bool} && all(item -> item isa T, items) ? convert(Vector{T}, items) :
        items
end

function read_inline_table!(s::Scanner)
    table, origins = Table(), Origins()
    accept!(s, '{')
    skip_spaces!(s)
    while !(isempty(table) && accept!(s, '}'))
        read_entry!(s, table, origins)
        skip_spaces!(s)
        accept!(s, '}') && break
        accept!(s, ',') || fail(s, "expected comma between items in inline table")
    end
    return table
end

function add_table!(parent::Table, key::String, origins::Origins, origin::Symbol)
    table = parent[key] = Table()
    origins[table] = origin
    return table
end

function read_entry!(s::Scanner, table::Table, origins::Origins)
    start = s.position
    path = read_key!(s)
    accept!(s, '=') || fail(s, "expected equal sign after key")
    skip_spaces!(s)
    name = pop!(path)
    for key in path
        inner = haskey(table, key) ? table[key] : add_table!(table, key, origins, :dotted)
        get(origins, inner, :closed) in (:dotted, :implied) || fail(s, "key already has a value", start)
        table = inner::Table
    end
    haskey(table, name) && fail(s, "key already has a value", start)
    table[name] = read_value!(s)
    return nothing
end

# Reads what follows the `[` of a header, and gives the table that it opens.
function read_header!(s::Scanner, table::Table, origins::Origins)
    is_array = accept!(s, '[')
    start = s.position
    path = read_key!(s)
    accept!(s, is_array ? "]]" : "]") ||
        fail(s, is_array ? "expected end of array of tables ']]'" : "expected end of table ']'")
    name = pop!(path)
    for key in path
        inner = haskey(table, key) ? table[key] : add_table!(table, key, origins, :implied)
        haskey(origins, inner) || fail(s, "key already has a value", start)
        table = (inner isa Table ? inner : inner[end])::Table
    end
    origin = is_array ? :array : :implied
    found = get!(table, name) do
        fresh = is_array ? Any[] : Table()
        origins[fresh] = origin
        fresh
    end
    get(origins, found, :closed) === origin || fail(s, "key already defined", start)
    is_array && return last(push!(found, Table()))::Table
    origins[found] = :header
    return found::Table
end

function read_document!(s::Scanner)
    isvalid(s.text) || fail(s, "invalid UTF-8", findfirst(!isvalid, s.text))
    table = root = Table()
    origins = Origins()
    while (skip_blank_lines!(s); !at_end(s))
        if accept!(s, '[')
            table = read_header!(s, root, origins)
        else
            read_entry!(s, table, origins)
        end
        skip_comment!(s)
        at_end(s) || accept_newline!(s) || fail(s, "expected newline after key value pair")
    end
    return root
end
