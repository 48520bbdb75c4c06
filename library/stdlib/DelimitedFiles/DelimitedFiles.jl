"Reading and writing tables of delimited text."
module DelimitedFiles

export readdlm, writedlm

include("cells.jl")
include("reading.jl")

function write_cell(io::IO, cell, delimiter::String, quotes::Bool)
    if quotes && cell isa AbstractString && (any(in("\"\n\r"), cell) || occursin(delimiter, cell))
        print(io, '"', replace(cell, "\"" => "\"\""), '"')
    else
        print(io, cell)
    end
end

cells_of(row) = row
cells_of(row::Union{AbstractString,Symbol}) = (row,)

"""
    writedlm(file or stream, table, delimiter='\\t'; quotes=true)

Writes a matrix, or any collection of rows, with one row on each line.
"""
function writedlm(io::IO, table, delimiter='\t'; quotes::Bool=true)
    buffer, separator = IOBuffer(), string(delimiter)
    for row in (table isa AbstractMatrix ? eachrow(table) : table)
        for (i, cell) in enumerate(cells_of(row))
            i > 1 && print(buffer, separator)
            write_cell(buffer, cell, separator, quotes)
        end
        print(buffer, '\n')
        position(buffer) > 1 << 14 && write(io, take!(buffer))
    end
    write(io, take!(buffer))
    return nothing
end

writedlm(path::AbstractString, table, delimiter='\t'; options...) =
    open(io -> writedlm(io, table, delimiter; options...), path, "w")

Base.show(io::IO, ::MIME"text/csv", table::AbstractVecOrMat) = writedlm(io, table, ',')
Base.show(io::IO, ::MIME"text/tab-separated-values", table::AbstractVecOrMat) = writedlm(io, table, '\t')

end
