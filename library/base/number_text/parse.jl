# Reading numbers from text. Each reader gives its number or a `Misread`, from which `parse` makes the error.

export parse, tryparse

"Why text is not a number. The message is put together only if it is needed."
struct Misread
    reason::Symbol
    character::Char
    base::Int
end
Misread(reason::Symbol) = Misread(reason, ' ', 0)

@noinline function throw_misread(fault::Misread, T::Type, text::AbstractString)
    quoted = repr(text)
    reason = fault.reason
    reason === :overflow && throw(OverflowError("overflow parsing $quoted"))
    throw(ArgumentError(
        reason === :blank ? "input string is empty or only contains whitespace" :
        reason === :digit ? "invalid base $(fault.base) digit $(repr(fault.character)) in $quoted" :
        reason === :unfinished ? "premature end of integer: $quoted" :
        reason === :trailing ? "extra characters after whitespace in $quoted" :
        reason === :imaginary ? "missing imaginary unit" :
        T === BigInt ? "invalid BigInt: $quoted" :
        T !== Bool ? "cannot parse $quoted as $T" :
        isempty(text) ? "input string is empty" :
        all(isspace, text) ? "input string only contains whitespace" : "invalid Bool representation: $quoted"))
end

"`parse(T, text; base)` reads a number of type `T`, and throws if the text is not one."
function parse(::Type{T}, text::AbstractString; base::Union{Nothing,Integer}=nothing) where {T<:Number}
    number = read_number(T, text, chosen_base(base))
    number isa Misread && throw_misread(number, T, text)
    return number
end

"`tryparse(T, text; base)` reads a number of type `T`, or gives `nothing` if the text is not one."
function tryparse(::Type{T}, text::AbstractString; base::Union{Nothing,Integer}=nothing) where {T<:Number}
    number = read_number(T, text, chosen_base(base))
    return number isa Misread ? nothing : number
end

# Zero leaves the base to a prefix of the text.
chosen_base(::Nothing) = 0
chosen_base(base::Integer) =
    2 <= base <= 62 ? Int(base) : throw(ArgumentError("invalid base: base must be 2 ≤ base ≤ 62, got $base"))

function parse(::Type{T}, c::AbstractChar; base::Integer=10) where {T<:Integer}
    digit = digit_value(c, chosen_base(base))
    digit < 62 || throw(ArgumentError("invalid digit: $(repr(c))"))
    digit < base || throw(ArgumentError("invalid base $base digit $(repr(c))"))
    return convert(T, digit)
end
function tryparse(::Type{T}, c::AbstractChar; base::Integer=10) where {T<:Integer}
    digit = digit_value(c, chosen_base(base))
    return digit < base ? convert(T, digit) : nothing
end

# A type from elsewhere joins in by defining `tryparse`.
function read_number(::Type{T}, text::AbstractString, ::Int) where {T<:Number}
    which(tryparse, Tuple{Type{T},typeof(text)}).module === Base && throw(MethodError(tryparse, (T, text)))
    return something(tryparse(T, text), Misread(:malformed))
end

read_number(::Type{T}, text::AbstractString, base::Int) where {T<:Integer} = read_integer(T, text, base)

# Plain decimals too short to overflow are by far the commonest.
function read_number(::Type{Int}, text::ByteString, base::Int)
    size = ncodeunits(text)
    (base == 0 || base == 10) && 0 < size <= 18 || return read_integer(Int, text, base)
    negative = size > 1 && codeunit(text, 1) == 0x2d
    total = 0
    for i in 1+negative:size
        digit = @inbounds(codeunit(text, i)) - 0x30
        digit <= 0x09 || return read_integer(Int, text, base)
        total = 10 * total + digit
    end
    return negative ? -total : total
end

"Take the spaces, sign and base prefix off an integer. Gives whether it is negative, its base and its digits."
function integer_parts(text::AbstractString, base::Int, signed::Bool)
    body = strip(as_bytes(text))
    negative = signed && startswith(body, '-')
    if negative || (signed && startswith(body, '+'))
        body = lstrip(SubString(body, nextind(body, 1)))
    end
    base == 0 || return (negative, base, body)
    base = startswith(body, "0x") ? 16 : startswith(body, "0o") ? 8 : startswith(body, "0b") ? 2 : 10
    return (negative, base, base == 10 ? body : SubString(body, 3))
end

@noinline function read_integer(::Type{T}, text::AbstractString, given_base::Int) where {T<:Integer}
    negative, base, body = integer_parts(text, given_base, T <: Signed)
    isempty(body) && return Misread(given_base == 0 && base != 10 ? :unfinished : :blank)
    radix = convert(T, base)
    total = zero(T)
    for c in body
        digit = digit_value(c, base)
        digit < base || return isspace(c) ? Misread(:trailing) : Misread(:digit, Char(c), base)
        scaled, too_large = mul_with_overflow(total, radix)
        total, carried = add_with_overflow(scaled, convert(T, negative ? -digit : digit))
        (too_large | carried) && return Misread(:overflow)
    end
    return total
end

function read_number(::Type{Bool}, text::AbstractString, base::Int)
    word = strip(text)
    word == "true" && return true
    word == "false" && return false
    number = !isempty(word) && isdigit(first(word)) ? read_integer(UInt8, word, base) : nothing
    return number === 0x01 ? true : number === 0x00 ? false : Misread(:malformed)
end

@native parse_float_bytes(text::BytePointer, size::Int, style::Int)::Float64 = limpid_parse_float

function read_number(::Type{T}, text::AbstractString, ::Int) where {T<:IEEEFloat}
    bytes = as_bytes(text)
    number = GC.@preserve bytes parse_float_bytes(pointer(bytes), ncodeunits(bytes), width_style(T))
    return float_bits(number) === 0x7ff8000000000001 ? Misread(:malformed) : T(number)
end

function read_number(::Type{Rational{T}}, text::AbstractString, base::Int) where {T<:Integer}
    parts = split(text, occursin("//", text) ? "//" : "/"; limit=2)
    top = read_number(T, parts[1], base)
    bottom = length(parts) == 1 ? one(T) : read_number(T, parts[2], base)
    return top isa Misread ? top : bottom isa Misread ? bottom : top // bottom
end

function read_number(::Type{Complex{T}}, text::AbstractString, base::Int) where {T<:Real}
    body = strip(text)
    unit = endswith(body, "im") ? 2 : endswith(body, 'i') || endswith(body, 'j') ? 1 : 0
    middle = findfirst(i -> i > 1 && body[i] in "+-" && !(body[prevind(body, i)] in "eE"), collect(eachindex(body)))
    if middle === nothing
        part = read_number(T, chop(body; tail=unit), base)
        return part isa Misread ? part : unit == 0 ? Complex{T}(part, 0) : Complex{T}(0, part)
    end
    unit == 0 && return Misread(:imaginary)
    re = read_number(T, first(body, middle - 1), base)
    im = read_number(T, chop(body; head=middle, tail=unit), base)
    re isa Misread && return re
    im isa Misread && return im
    return Complex{T}(re, body[nextind(body, 0, middle)] == '-' ? -im : im)
end
