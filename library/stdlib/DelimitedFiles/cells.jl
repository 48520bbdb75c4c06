# Splits text into rows of cells.

struct Dialect
    # `nothing` stands for any run of spaces and tabs.
    delimiter::Union{Char,Nothing}
    line_end::Char
    quotes::Bool
    comment::Union{Char,Nothing}
    skip_blanks::Bool
end

struct Cells
    texts::Vector{SubString{String}}
    # For each row, the number of cells up to its end.
    row_ends::Vector{Int}
end

row_start(cells::Cells, row::Int) = row == 1 ? 1 : cells.row_ends[row-1] + 1
row_range(cells::Cells, row::Int) = row_start(cells, row):cells.row_ends[row]

is_delimiter(c::Char, dialect::Dialect) =
    dialect.delimiter === nothing ? c != dialect.line_end && (c == ' ' || c == '\t' || c == '\r') :
        c === dialect.delimiter
ends_row(c::Char, dialect::Dialect) = c == dialect.line_end || c === dialect.comment

# The index of the first character from `at` on that `stops` takes, or the one past the end.
function scan(stops::Function, text::String, at::Int)
    while at <= ncodeunits(text)
        c, next = iterate(text, at)::Tuple{Char,Int}
        stops(c) && break
        at = next
    end
    return at
end

function after_line(text::String, at::Int, dialect::Dialect)
    stop = scan(==(dialect.line_end), text, at)
    return stop > ncodeunits(text) ? stop : nextind(text, stop)
end

between(text::String, start::Int, stop::Int) = SubString(text, start, prevind(text, stop))

function place(cells::Cells)
    row = length(cells.row_ends) + 1
    return "row $row column $(length(cells.texts) + 2 - row_start(cells, row))"
end

# Adds the cell that starts with the quote at `at`, and gives the index after it.
function read_quoted!(cells::Cells, text::String, at::Int, dialect::Dialect)
    stop = scan(==('"'), text, at + 1)
    while stop < ncodeunits(text) && text[stop+1] == '"'
        stop = scan(==('"'), text, stop + 2)
    end
    stop > ncodeunits(text) && error("truncated column at ", place(cells))
    after = stop + 1 + startswith(SubString(text, stop + 1), "\r\n")
    if after <= ncodeunits(text) && !is_delimiter(text[after], dialect) && !ends_row(text[after], dialect)
        error("unexpected character '", escape_string(string(text[after])), "' after quoted field at ", place(cells))
    end
    push!(cells.texts, replace(between(text, at + 1, stop), "\"\"" => "\""))
    return after
end

function read_bare!(cells::Cells, text::String, at::Int, dialect::Dialect)
    stop = scan(c -> is_delimiter(c, dialect) || ends_row(c, dialect), text, at)
    has_return = stop > at && codeunit(text, stop - 1) == UInt8('\r') && (stop > ncodeunits(text) || text[stop] == '\n')
    push!(cells.texts, between(text, at, stop - has_return))
    return stop
end

# Adds the row that starts at `at`, and gives the start of the next.
function read_row!(cells::Cells, text::String, at::Int, dialect::Dialect)
    is_over(at::Int) = at > ncodeunits(text) || ends_row(text[at], dialect)
    is_padding(c::Char) = dialect.delimiter === nothing ? is_delimiter(c, dialect) : c == '\r' != dialect.line_end
    first_mark = scan(!is_padding, text, at)
    if is_over(first_mark)
        is_comment = first_mark <= ncodeunits(text) && text[first_mark] === dialect.comment
        dialect.skip_blanks || is_comment || push!(cells.row_ends, length(cells.texts))
        return after_line(text, first_mark, dialect)
    end
    while true
        if dialect.delimiter === nothing
            at = scan(!is_padding, text, at)
            is_over(at) && break
        end
        is_quoted = dialect.quotes && at <= ncodeunits(text) && text[at] == '"'
        at = is_quoted ? read_quoted!(cells, text, at, dialect) : read_bare!(cells, text, at, dialect)
        is_over(at) && break
        at = nextind(text, at)
    end
    push!(cells.row_ends, length(cells.texts))
    return after_line(text, at, dialect)
end

function split_cells(text::String, dialect::Dialect, skipped_lines::Integer)
    cells = Cells(SubString{String}[], Int[])
    at = startswith(text, '\ufeff') ? 4 : 1
    for _ in 1:skipped_lines
        at = after_line(text, at, dialect)
    end
    while at <= ncodeunits(text)
        at = read_row!(cells, text, at, dialect)
    end
    return cells
end
