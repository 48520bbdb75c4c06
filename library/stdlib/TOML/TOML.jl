"Reading and writing TOML 1.0."
module TOML

using Dates: Dates, Date, DateTime, Time

public Parser, ParserError, parse, parsefile, tryparse, tryparsefile, print

const Table = Dict{String,Any}

include("scanner.jl")
include("scalars.jl")
include("tables.jl")
include("printing.jl")

"May be passed first to the parsing functions. It holds no state."
struct Parser end

text_of(source::AbstractString) = String(source)
text_of(source::IO) = read(source, String)

"The table that a string or a stream of TOML holds, as a `Dict{String,Any}`. A fault throws a `ParserError`."
parse(source::Union{AbstractString,IO}) = read_document!(Scanner(text_of(source), nothing))

"As `parse`, for the file at `path`."
function parsefile(path::AbstractString)
    isfile(path) || error(repr(path), ": No such file")
    return read_document!(Scanner(read(path, String), abspath(path)))
end

function or_fault(read_table::Function, source)
    try
        return read_table(source)
    catch fault
        return fault isa ParserError ? fault : rethrow()
    end
end

"As `parse`, but it returns the `ParserError` of a fault."
tryparse(source::Union{AbstractString,IO}) = or_fault(parse, source)

"As `parsefile`, but it returns the `ParserError` of a fault."
tryparsefile(path::AbstractString) = or_fault(parsefile, path)

for reader in (:parse, :parsefile, :tryparse, :tryparsefile)
    @eval $reader(::Parser, source) = $reader(source)
end

end
