# Making strings from parts.
#
# `string` turns each argument into a *piece*: a value that knows its size in bytes and can put them in memory. So it
# allocates only its result, unless an argument has to be printed first.

export string, join, repeat, LazyString, @lazy_str

struct RawBytes
    start::BytePointer
    size::Int
end

text_piece(x) = print_to_string(x)
text_piece(x::Union{String,StringView,Symbol,Char,Int}) = x
text_piece(x::Union{Int8,Int16,Int32,UInt8,UInt16,UInt32}) = Int(x)
text_piece(x::Bool) = x ? "true" : "false"

piece_size(s::Union{String,Symbol}) = Core.string_length(s)
piece_size(s::StringView) = getfield(s, :ncodeunits)
piece_size(bytes::RawBytes) = bytes.size
piece_size(::UInt8) = 1
piece_size(c::Char) = ncodeunits(c)
piece_size(n::Int) = decimal_size(n)

put_piece!(p::BytePointer, n::Int) = put_decimal!(p, n)
put_piece!(p::BytePointer, byte::UInt8) = (pointerset(p, byte, 1); p + 1)
put_piece!(p::BytePointer, bytes::RawBytes) = put_bytes!(p, bytes.start, bytes.size)
put_piece!(p::BytePointer, s::StringView) = GC.@preserve s put_bytes!(p, pointer(s), ncodeunits(s))
function put_piece!(p::BytePointer, s::Union{String,Symbol})
    return GC.@preserve s put_bytes!(p, Core.string_pointer(s), Core.string_length(s))
end
@inline function put_piece!(p::BytePointer, c::Char)
    bits = bswap_int(char_bits(c))
    while true
        pointerset(p, trunc_int(UInt8, bits), 1)
        p += 1
        bits = lshr_int(bits, 8)
        bits === 0x00000000 && return p
    end
end

function print_to_string(x)
    io = IOBuffer()
    print(io, x)
    return take_string!(io)
end

function piece_string(piece)
    piece isa String && return piece
    s = Core.string_new(piece_size(piece))
    GC.@preserve s put_piece!(Core.string_pointer(s), piece)
    return s
end

# Calls of up to this many arguments have methods of their own, with no loop or tuple to interpret.
const UNROLLED_ARGUMENTS = (:a, :b, :c, :d, :e, :f, :g, :h, :i, :j, :k, :l)

"What `print` would write for each argument, joined into a `String`."
string() = ""
string(x) = piece_string(text_piece(x))
string(s::AbstractString) = s
string(s::StringView) = String(s)
string(xs...) = join(xs)

for count in 2:length(UNROLLED_ARGUMENTS)
    names = UNROLLED_ARGUMENTS[1:count]
    steps, size, filled = Any[], 0, :(Core.string_pointer(result))
    for name in names
        push!(steps, :($name = text_piece($name)))
        size = size === 0 ? :(piece_size($name)) : :($size + piece_size($name))
        filled = :(put_piece!($filled, $name))
    end
    @eval function string($(names...))
        $(steps...)
        result = Core.string_new($size)
        GC.@preserve result $filled
        return result
    end
end

const TextValue = Union{AbstractString,AbstractChar}

*(a::TextValue) = string(a)
*(a::TextValue, b::TextValue) = string(a, b)
*(a::TextValue, b::TextValue, c::TextValue) = string(a, b, c)
*(a::TextValue, b::TextValue, c::TextValue, more::TextValue...) = string(a, b, c, more...)
^(s::TextValue, count::Integer) = repeat(s, count)

Symbol(s::AbstractString) = Symbol(String(s))
Symbol(bytes::AbstractVector{UInt8}) = Symbol(String(view(bytes, :)))
Symbol(parts...) = Symbol(string(parts...))

"The elements as `print` writes them, with `delimiter` between them, or `last` before the last if it is given."
function join(items, delimiter="")
    io = IOBuffer()
    join(io, items, delimiter)
    return take_string!(io)
end
join(items, delimiter, last) = sprint(join, items, delimiter, last)
join(io::IO, items) = join(io, items, "")

function join(io::IO, items, delimiter)
    is_first = true
    for item in items
        is_first || print(io, delimiter)
        print(io, item)
        is_first = false
    end
end

function join(io::IO, items, delimiter, last)
    step = iterate(items)
    is_first = true
    while step !== nothing
        item = step[1]
        step = iterate(items, step[2])
        is_first || print(io, step === nothing ? last : delimiter)
        print(io, item)
        is_first = false
    end
end

"A string or character `count` times over."
function repeat(s::TextValue, count::Integer)
    count < 0 && throw(ArgumentError("can't repeat a $(s isa AbstractChar ? "character" : "string") $count times"))
    piece = text_piece(s)
    size = piece_size(piece)
    (size == 0 || count == 0) && return ""
    total = checked_mul(size, Int(count))
    result = Core.string_new(total)
    GC.@preserve result begin
        p = pointer(result)
        put_piece!(p, piece)
        size == 1 && fill_bytes!(p, Int32(codeunit(result, 1)), total)
        while 1 < size < total
            put_bytes!(p + size, p, min(size, total - size))
            size *= 2
        end
    end
    return result
end

function reverse(s::AbstractString)
    text = as_bytes(s)
    n = ncodeunits(text)
    result = Core.string_new(n)
    p = pointer(result)
    GC.@preserve result if isascii(text)
        for i in 1:n
            pointerset(p, @inbounds(codeunit(text, n + 1 - i)), i)
        end
    else
        for c in text
            put_piece!(p + (n -= ncodeunits(c)), c)
        end
    end
    return result
end

function map(f, s::AbstractString)
    io = IOBuffer()
    reserve!(io, ncodeunits(s))
    for c in s
        mapped = f(c)
        mapped isa AbstractChar || throw_mapped_non_char()
        write(io, Char(mapped))
    end
    return take_string!(io)
end

@noinline function throw_mapped_non_char()
    advice = "try map(f, collect(s)) or a comprehension instead"
    throw(ArgumentError("map(f, s::AbstractString) requires f to return AbstractChar; $advice"))
end

function filter(keep, s::AbstractString)
    io = IOBuffer()
    for c in s
        keep(c) && write(io, Char(c))
    end
    return take_string!(io)
end

"A string that joins its parts only when it is first read, which suits messages that may never be shown."
mutable struct LazyString <: AbstractString
    const parts::Tuple
    str::Union{String,Nothing}

    LazyString(parts...) = new(parts, nothing)
end

"`lazy\"...\"` interpolates into a `LazyString`."
macro lazy_str(text::String)
    parts = Any[]
    i = 1
    while (dollar = findnext('$', text, i)) !== nothing
        push!(parts, text[i:prevind(text, dollar)])
        part, offset = Core.parse(text, "none", 1, dollar, :atom)
        push!(parts, esc(part))
        i = offset + 1
    end
    return Expr(:call, LazyString, filter(!isequal(""), push!(parts, text[i:end]))...)
end

function String(s::LazyString)
    s.str === nothing && (s.str = join(s.parts))
    return s.str::String
end

ncodeunits(s::LazyString) = ncodeunits(String(s))
codeunit(::LazyString) = UInt8
codeunit(s::LazyString, i::Int) = codeunit(String(s), i)
isvalid(s::LazyString, i::Int) = isvalid(String(s), i)
iterate(s::LazyString, i::Int) = iterate(String(s), i)
