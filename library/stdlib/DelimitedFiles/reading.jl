# Turns cells into a matrix.

# The `T` that a cell holds, or `nothing`.
cell_value(::Type{T}, text::SubString{String}) where {T} = tryparse(T, text)
cell_value(::Type{T}, text::SubString{String}) where {T<:AbstractString} = convert(T, text)
cell_value(::Type{Char}, text::SubString{String}) = length(text) == 1 ? text[1] : nothing

function cell_value(::Type{Any}, text::SubString{String})
    for T in (Int, Bool, Float64)
        value = tryparse(T, text)
        value === nothing || return value
    end
    return text
end

# Unless `strict`, a cell that holds no `T` makes this give `nothing`.
function fill_matrix(::Type{T}, cells::Cells, rows::UnitRange{Int}, width::Int, strict::Bool) where {T}
    matrix = Matrix{T}(undef, length(rows), width)
    for (i, row) in enumerate(rows)
        range = row_range(cells, row)
        for j in 1:width
            text = j <= length(range) ? cells.texts[range[j]] : SubString("")
            value = cell_value(T, text)
            if value === nothing
                strict || return nothing
                why = j <= length(range) ? "file entry \"$text\" cannot be converted to $T" :
                    "missing value at row $row column $j"
                error("at row $row, column $(min(j, length(range))) : ", ErrorException(why))
            end
            matrix[i, j] = value
        end
    end
    return matrix
end

function read_table(source, delimiter::Union{AbstractChar,Nothing}, T::Union{Type,Nothing}, line_end::AbstractChar;
                    header::Bool=false, skipstart::Integer=0, skipblanks::Bool=true, quotes::Bool=true,
                    comments::Bool=false, comment_char::AbstractChar='#', dims=nothing, use_mmap::Bool=false)
    source isa AbstractString && !isfile(source) && throw(ArgumentError("Cannot open '$source': not a file"))
    text = source isa AbstractVector{UInt8} ? String(copy(source)) : read(source, String)
    cells = split_cells(text, Dialect(delimiter, line_end, quotes, comments ? comment_char : nothing, skipblanks),
                        skipstart)
    count = length(cells.row_ends)
    count == 0 && error("at row 0, column 0 : ", ArgumentError("number of rows in dims must be > 0, got 0"))
    width = max(1, maximum(row -> length(row_range(cells, row)), 1:count))
    dims === nothing || dims[1] >= count && dims[2] >= width || error("the table is larger than dims = ", dims)
    rows = 1+header:count
    matrix = fill_matrix(something(T, Float64), cells, rows, width, T !== nothing)
    matrix === nothing && (matrix = fill_matrix(Any, cells, rows, width, true))
    return header ? (matrix, fill_matrix(AbstractString, cells, 1:1, width, true)) : matrix
end

"""
    readdlm(file or stream, [delimiter], [T], [line end]; header=false, skipstart=0, skipblanks=true, quotes=true,
            comments=false, comment_char='#')

Reads a table as a matrix of `T`; by default of `Float64` if every cell is a number, and else of `Any`. Without a
delimiter, white space separates cells. With `header`, it gives the matrix and its first row apart.
"""
readdlm(source; options...) = read_table(source, nothing, nothing, '\n'; options...)
readdlm(source, T::Type; options...) = read_table(source, nothing, T, '\n'; options...)
readdlm(source, delimiter::AbstractChar, line_end::AbstractChar='\n'; options...) =
    read_table(source, delimiter, nothing, line_end; options...)
readdlm(source, delimiter::AbstractChar, T::Type, line_end::AbstractChar='\n'; options...) =
    read_table(source, delimiter, T, line_end; options...)
