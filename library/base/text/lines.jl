# Reading by lines, or up to a delimiter. Each function takes a stream or the name of a file.

export readline, readlines, eachline, countlines, readuntil, copyuntil, copyline

"Reads up to a delimiter, which is left out unless `keep` is true. Gives text for a character or string, else a vector."
readuntil(io::IO, delimiter; keep::Bool=false) = readuntil(io, [delimiter]; keep)
readuntil(path::AbstractString, delimiter; options...) = open(io -> readuntil(io, delimiter; options...), path)

function readuntil(io::IO, delimiter::TextValue; keep::Bool=false)
    bytes = codeunits(String(string(delimiter)))
    return String(readuntil(io, length(bytes) == 1 ? bytes[1] : bytes; keep))
end

function readuntil(io::IO, delimiter::AbstractVector{T}; keep::Bool=false) where {T}
    items = T[]
    n = length(delimiter)
    while n > 0 && !eof(io)
        push!(items, read(io, T))
        if length(items) >= n && items[end] == last(delimiter) &&
            view(items, length(items)-n+1:length(items)) == delimiter
            return keep ? items : resize!(items, length(items) - n)
        end
    end
    return items
end

function read_line(io::IO, keep::Bool)
    line = String(readuntil(io, 0x0a; keep=true))
    return keep ? line : String(chomp(line))
end

"The next line, without its LF or CRLF unless `keep` is true. At the end of the input it is empty."
readline(io::IO=stdin; keep::Bool=false) = read_line(io, keep)
readline(path::AbstractString; keep::Bool=false) = open(io -> read_line(io, keep), path)

"Writes to `out` what `readuntil` would give."
copyuntil(out::IO, source, delimiter; keep::Bool=false) = (write(out, readuntil(source, delimiter; keep)); out)

"Writes to `out` what `readline` would give."
copyline(out::IO, source; keep::Bool=false) = (write(out, readline(source; keep)); out)

struct EachLine{IOT<:IO}
    stream::IOT
    ondone::Function
    keep::Bool
end

EachLine(io::IO=stdin; ondone::Function=Returns(nothing), keep::Bool=false) = EachLine(io, ondone, keep)

"The lines of a stream or file, read one at a time."
eachline(io::IO=stdin; keep::Bool=false) = EachLine(io; keep)
function eachline(path::AbstractString; keep::Bool=false)
    io = open(path)
    return EachLine(io, () -> close(io), keep)
end

function iterate(lines::EachLine, _=nothing)
    eof(lines.stream) || return read_line(lines.stream, lines.keep), nothing
    lines.ondone()
    return nothing
end

eltype(::Type{<:EachLine}) = String
IteratorSize(::Type{<:EachLine}) = SizeUnknown()
isdone(lines::EachLine, _=nothing) = eof(lines.stream)
last(lines::EachLine) = last(collect(lines))
last(lines::EachLine, n::Integer) = last(collect(lines), n)
Iterators.reverse(lines::EachLine) = Iterators.reverse(collect(lines))

"The lines of a stream or file, as a vector."
function readlines(source=stdin; options...)
    lines = String[]
    for line in eachline(source; options...)
        push!(lines, line)
    end
    return lines
end

"The number of lines in a stream or file. The last counts even with no ending."
countlines(path::AbstractString; eol::AbstractChar='\n') = open(io -> countlines(io; eol), path)
function countlines(io::IO; eol::AbstractChar='\n')
    isascii(eol) || throw(ArgumentError("only ASCII line terminators are supported"))
    count = 0
    while !eof(io)
        io isa BufferedIO ? consume!(io, await_delimiter(io, UInt8(eol))[1]) : readuntil(io, UInt8(eol))
        count += 1
    end
    return count
end
