# Arrays as tables. On a limited stream, a table loses its middle rows and columns to fit.

# The text of an element, and its widths on each side of the point that its column lines up on.
struct Cell
    text::String
    left::Int
    right::Int
end

struct Column
    cells::Vector{Cell}
    left::Int
    right::Int
end

width(column::Column) = column.left + column.right

# How many columns of `text`, which shows `x`, come before the point of alignment.
width_before_point(::IO, x, ::String) = 0
width_before_point(::IO, ::Number, text::String) = textwidth(text)
width_before_point(::IO, ::Integer, text::String) = textwidth(text)
width_before_point(::IO, ::Real, text::String) = width_through(text, findfirst(in(".eEfF"), text), 1)
width_before_point(::IO, ::Rational, text::String) = width_through(text, findfirst('/', text), 0)
width_before_point(::IO, ::AbstractIrrational, text::String) = textwidth(text)
function width_before_point(::IO, ::Complex, text::String)
    sign = findlast(i -> i > 1 && text[i] in "+-" && !(text[prevind(text, i)] in "ef"), collect(eachindex(text)))
    return something(sign, textwidth(text))
end
function width_before_point(io::IO, p::Pair, ::String)
    is_open_ended(io, p) || return 0
    return textwidth(sprint(show_operand, p.first; context=field_stream(io, p, 1))) + (is_compact(io) ? 1 : 2)
end

width_through(text::String, i::Union{Int,Nothing}, less::Int) =
    i === nothing ? textwidth(text) : textwidth(text[1:i]) - less

function alignment(io::IO, x)
    text = shown_text(with_setting(io, :color, false), x)
    left = width_before_point(io, x, text)
    return (left, textwidth(text) - left)
end

# A structured matrix overrides this to put a dot in place of the zeros that it does not store.
replace_in_print_matrix(::AbstractVecOrMat, ::Integer, ::Integer, text::AbstractString) = text

function replace_with_centered_mark(text::AbstractString; c::AbstractChar='⋅')
    n = textwidth(text)
    return n == 0 ? text : string(' '^((n - 1) ÷ 2), c, ' '^(n ÷ 2))
end

function table_cell(io::IO, a::AbstractVecOrMat, i::Int, j::Int)
    isassigned(a, i, j) || return Cell("#undef", 3, 3)
    x = a[i, j]
    text = sprint(show, MIME"text/plain"(), x; context=io)
    '\n' in text && (text = shown_text(io, x))
    return Cell(replace_in_print_matrix(a, i, j, text), alignment(io, x)...)
end

function table_column(io::IO, a::AbstractVecOrMat, rows::Vector{Int}, j::Int)
    cells = Cell[table_cell(io, a, i, j) for i in rows]
    return Column(cells, maximum(cell -> cell.left, cells), maximum(cell -> cell.right, cells))
end

const COLUMN_GAP = "  "
const DOTS_PERIOD = 5

total_width(columns::Vector{Column}) = sum(width, columns) + length(COLUMN_GAP) * (length(columns) - 1)

# The first of the columns `indices` that fit in `room`; at least one.
function fitting_columns(io::IO, a::AbstractVecOrMat, rows::Vector{Int}, indices::AbstractRange, room::Int)
    columns = Column[]
    used = 0
    for j in indices
        column = table_column(io, a, rows, j)
        used += width(column) + length(COLUMN_GAP)
        used >= room && !isempty(columns) && break
        push!(columns, column)
    end
    return columns
end

function print_cells(io::IO, columns::Vector{Column}, row::Int, ends_line::Bool)
    for (k, column) in enumerate(columns)
        cell = column.cells[row]
        is_last = k == length(columns)
        print(io, ' '^(column.left - cell.left), cell.text)
        is_last && ends_line || print(io, ' '^(column.right - cell.right), is_last ? "" : COLUMN_GAP)
    end
end

# Dots stand in every fifth column of the array. `number` is that of the first of these.
function print_vertical_dots(io::IO, columns::Vector{Column}, number::Int, ends_line::Bool)
    for (k, column) in enumerate(columns)
        is_last = k == length(columns)
        if mod(number + k - 1, DOTS_PERIOD) == 1
            print(io, ' '^max(0, column.left - 1), '⋮', is_last && ends_line ? "" : ' '^column.right)
        elseif !(is_last && ends_line)
            print(io, ' '^width(column))
        end
        is_last || print(io, COLUMN_GAP)
    end
end

function print_matrix(io::IO, a::AbstractVecOrMat)
    height, room = is_limited(io) ? displaysize(io) .- (4, 1) : (typemax(Int), typemax(Int))
    rows, across = collect(Int, axes(a, 1)), UnitRange(axes(a, 2))
    is_cut = length(rows) > height
    top = is_cut ? max(height, 0) ÷ 2 : length(rows)
    is_cut && (rows = vcat(rows[1:top], rows[end-max(height - 1, 0)÷2+1:end]))
    isempty(rows) && return print(io, length(across) > 1 ? " ⋮      ⋱  " : " ⋮")
    head, tail = fitting_columns(io, a, rows, across, room), Column[]
    if length(head) < length(across)
        tail = reverse!(fitting_columns(io, a, rows, reverse(across), (room - 4) ÷ 2 + 1))
        head = fitting_columns(io, a, rows, across, room - total_width(tail) - 5)
    end
    for row in 1:length(rows)
        print(io, row > 1 ? "\n " : " ")
        print_cells(io, head, row, isempty(tail))
        if !isempty(tail)
            print(io, mod(rows[row] - rows[1], DOTS_PERIOD) == 0 ? "  …  " : "     ")
            print_cells(io, tail, row, true)
        end
        is_cut && row == top || continue
        print(io, "\n ")
        print_vertical_dots(io, head, 1, isempty(tail))
        isempty(tail) && continue
        print(io, "  ⋱  ")
        print_vertical_dots(io, tail, length(across) - length(tail) + 1, true)
    end
end

print_array(io::IO, a::AbstractVecOrMat) = print_matrix(io, a)
print_array(io::IO, a::AbstractArray{<:Any,0}) = show_element(io, a)
print_array(io::IO, a::AbstractArray) = print_pages(io, a, ndims(a), ())

# The matrices of `a` in its first `dimension` dimensions, at the later indices `outer`.
function print_pages(io::IO, a::AbstractArray, dimension::Int, outer::Tuple)
    if dimension == 2
        print(io, "[:, :, ", join(outer, ", "), "] =\n")
        return print_matrix(io, view(a, :, :, outer...))
    end
    pages = axes(a, dimension)
    kept = length(pages) > 10 ? 3 : length(pages)
    show_abridged(k -> print_pages(io, a, dimension - 1, (k, outer...)), io, pages, "\n\n",
        "\n\n$(';'^dimension) … \n\n", kept)
end

function show(io::IO, ::MIME"text/plain", a::AbstractArray)
    isempty(a) && (a isa Vector || is_compact(io)) && return show(io, a)
    summary(io, a)
    isempty(a) && return
    print(io, ':')
    show_circular(io, a) && return
    size(a, 2) > 1 && !haskey(io, :compact) && (io = with_setting(io, :compact, true))
    is_limited(io) && displaysize(io)[1] <= 4 && return print(io, " …")
    println(io)
    print_array(within(io, a, eltype(a)), a)
end

show(io::IO, ::MIME"text/plain", r::Union{AbstractRange,CartesianIndices}) = show(io, r)

function show(io::IO, ::MIME"text/plain", r::Union{LinRange,LogRange})
    isempty(r) && return show(io, r)
    summary(io, r)
    print(io, ":\n ")
    inner = haskey(io, :compact) ? io : with_setting(io, :compact, true)
    texts(indices) = [shown_text(inner, r[i]) for i in indices]
    room = displaysize(io)[2] - 1
    fitting(texts, room) = max(1, count(<(room), cumsum(textwidth.(texts) .+ 2)))
    head = texts(1:min(length(r), room))
    fitting(head, room) == length(r) && return join(io, head, ", ")
    tail = texts(length(r):-1:max(1, length(r) - room))
    tail = reverse!(tail[1:fitting(tail, (room - 4) ÷ 2 + 1)])
    head = head[1:fitting(head, room - sum(textwidth, tail) - 2 * (length(tail) - 1) - 5)]
    print(io, join(head, ", "), ", …, ", join(tail, ", "))
end
