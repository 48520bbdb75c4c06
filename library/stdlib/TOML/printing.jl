# Writes tables as TOML.

const TOMLValue = Union{AbstractVector,AbstractDict,DateTime,Time,Date,Bool,Integer,AbstractFloat,AbstractString}

struct Printer
    io::IO
    conversion::Union{Function,Nothing}
    sorted::Bool
    by::Any
    inline_tables::Any
end

put(p::Printer, parts...) = Base.print(p.io, parts...)

converted(p::Printer, value::TOMLValue) = value

function converted(p::Printer, value)
    p.conversion === nothing &&
        error("type `", typeof(value), "` is not a valid TOML type; give `TOML.print` a function that converts it")
    result = p.conversion(value)
    result isa TOMLValue ||
        error("the conversion of a `", typeof(value), "` gave a `", typeof(result), "`, which is not a valid TOML type")
    return result
end

function put_string(p::Printer, text::AbstractString, quotes::String)
    put(p, quotes)
    for c in text
        isvalid(c) || error("TOML print: invalid character ", repr(c), " encountered when printing string")
        escape = findfirst(pair -> pair.second == c, ESCAPES)
        if escape !== nothing
            put(p, '\\', ESCAPES[escape].first)
        else
            iscntrl(c) ? put(p, "\\u", string(UInt32(c); base=16, pad=4)) : put(p, c)
        end
    end
    put(p, quotes)
end

function put_key(p::Printer, key)
    text = string(key)
    !isempty(text) && all(is_bare, text) ? put(p, text) : put_string(p, text, "\"")
end

function put_separated(put_item::Function, p::Printer, items, separator::String)
    for (i, item) in enumerate(items)
        i > 1 && put(p, separator)
        put_item(item)
    end
end

function entries(p::Printer, table::AbstractDict)
    names = p.sorted ? sort!(collect(keys(table)); p.by) : keys(table)
    return Pair{Any,Any}[name => converted(p, table[name]) for name in names]
end

put_value(p::Printer, value) = put_value(p, converted(p, value))
put_value(p::Printer, text::AbstractString) = put_string(p, text, '\n' in text ? "\"\"\"" : "\"")
put_value(p::Printer, value::Union{Integer,Date}) = put(p, value)
put_value(p::Printer, value::Unsigned) = put(p, "0x", string(value; base=16, pad=2 * cld(ndigits(value; base=16), 2)))
put_value(p::Printer, x::AbstractFloat) = put(p, isfinite(x) ? Float64(x) : isnan(x) ? "nan" : x > 0 ? "+inf" : "-inf")
put_value(p::Printer, moment::DateTime) = put(p, Dates.format(moment, "YYYY-mm-ddTHH:MM:SS.sssZ"))
put_value(p::Printer, time::Time) = put(p, Dates.format(time, "HH:MM:SS.sss"))

function put_value(p::Printer, items::AbstractVector)
    put(p, '[')
    put_separated(item -> put_value(p, item), p, items, ", ")
    put(p, ']')
end

function put_value(p::Printer, table::AbstractDict)
    put(p, '{')
    put_separated(entry -> put_entry(p, entry), p, entries(p, table), ", ")
    put(p, '}')
end

put_entry(p::Printer, (key, value)::Pair) = (put_key(p, key); put(p, " = "); put_value(p, value))

is_section(p::Printer, value) = value isa AbstractDict && !any(table -> table === value, p.inline_tables)
is_sections(p::Printer, value) = value isa AbstractVector && !isempty(value) && all(item -> is_section(p, item), value)

function put_header(p::Printer, path::Vector{Any}, brackets::Int, indent::Int)
    put(p, "    "^indent, '['^brackets)
    put_separated(key -> put_key(p, key), p, path, ".")
    put(p, ']'^brackets, '\n')
end

# `depth` counts the headers above. `is_fresh` says that no blank line is due before a header, and is returned.
function put_table(p::Printer, table::AbstractDict, path::Vector{Any}, depth::Int, is_fresh::Bool)
    all_entries = entries(p, table)
    for entry in all_entries
        (is_section(p, entry.second) || is_sections(p, entry.second)) && continue
        put(p, "    "^max(0, depth - 1))
        put_entry(p, entry)
        put(p, '\n')
        is_fresh = false
    end
    for (key, value) in all_entries
        inner = push!(copy(path), key)
        if is_section(p, value)
            has_header = isempty(value) || !all(item -> is_section(p, item) || is_sections(p, item), values(value))
            has_header && !is_fresh && put(p, '\n')
            has_header && put_header(p, inner, 1, depth)
            is_fresh = put_table(p, value, inner, depth + has_header, is_fresh && !has_header)
        elseif is_sections(p, value)
            is_fresh || put(p, '\n')
            for item in value
                put_header(p, inner, 2, depth)
                is_fresh = put_table(p, item, inner, depth + 1, false)
            end
        end
    end
    return is_fresh
end

"""
    TOML.print([conversion], [io], table; sorted=false, by=identity, inline_tables=())

Writes a dictionary as TOML. `conversion` turns each value of another type into one that TOML has.
"""
function print(conversion::Union{Function,Nothing}, io::IO, table::AbstractDict; sorted::Bool=false, by=identity,
               inline_tables=())
    p = Printer(io, conversion, sorted, by, inline_tables)
    is_section(p, table) ? put_table(p, table, Any[], 0, true) : put_value(p, table)
    return nothing
end

print(conversion::Union{Function,Nothing}, table::AbstractDict; options...) =
    print(conversion, stdout, table; options...)
print(io::IO, table::AbstractDict; options...) = print(nothing, io, table; options...)
print(table::AbstractDict; options...) = print(nothing, stdout, table; options...)
