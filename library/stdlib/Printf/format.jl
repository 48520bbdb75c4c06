# Reading a format string.

# A style has the letter of the conversion in its low byte, and these flags above. `printf.rs` reads it.
const LEFT = 1 << 8
const PLUS = 1 << 9
const SPACE = 1 << 10
const ZERO = 1 << 11
const ALTERNATE = 1 << 12
const NEGATIVE = 1 << 13

const UNSET = -1
const FROM_ARGUMENT = -2

"One conversion. `kind` is `:integer`, `:float`, `:string`, `:char`, `:pointer` or `:position`."
struct Spec{kind}
    style::Int
    width::Int
    precision::Int
end

letter(spec::Spec) = Char(spec.style % UInt8)
has(spec::Spec, flag::Int) = spec.style & flag != 0
argument_count(spec::Spec) = 1 + (spec.width == FROM_ARGUMENT) + (spec.precision == FROM_ARGUMENT)

"A format string with a fault in its bytes from `start_color` to `end_color`."
struct InvalidFormatStringError <: Exception
    message::String
    format::String
    start_color::Int
    end_color::Int
end

function Base.showerror(io::IO, fault::InvalidFormatStringError)
    before = escape_string(fault.format[1:prevind(fault.format, fault.start_color)])
    marked = escape_string(fault.format[fault.start_color:thisind(fault.format, fault.end_color)])
    println(io, "InvalidFormatStringError: ", fault.message)
    println(io, "    \"", escape_string(fault.format), "\"")
    println(io, " "^(5 + textwidth(before)), "^", "-"^max(textwidth(marked) - 2, 0), textwidth(marked) > 1 ? "^" : "")
end

"`Printf.Format(text)` is a format string, read once, for `Printf.format` to fill in."
struct Format
    str::String
    # Plain text and `Spec`s, in order.
    parts::Vector{Any}
    numarguments::Int
end

function Format(source::AbstractString)
    text = String(source)
    parts = Any[]
    count = 0
    plain = i = 1
    while i <= ncodeunits(text)
        if codeunit(text, i) != UInt8('%')
            i += 1
            continue
        end
        plain < i && push!(parts, text[plain:prevind(text, i)])
        if byte_at(text, i + 1) == '%'
            plain = i + 1
            i += 2
        else
            spec, i = read_spec(text, i)
            push!(parts, spec)
            count += argument_count(spec)
            plain = i
        end
    end
    plain < i && push!(parts, text[plain:end])
    return Format(text, parts, count)
end

Base.:(==)(a::Format, b::Format) = a.str == b.str
Base.hash(f::Format, h::UInt) = hash(f.str, hash(Format, h))
Base.show(io::IO, f::Format) = print(io, Format, "(", repr(f.str), ")")

function check_argument_count(f::Format, given::Int)
    given == f.numarguments ||
        throw(ArgumentError("Number of format specifiers and number of provided args differ: $(f.numarguments) != $given"))
end

byte_at(text::String, i::Int) = i <= ncodeunits(text) ? Char(codeunit(text, i)) : '\0'

flag_of(c::Char) = c == '-' ? LEFT : c == '+' ? PLUS : c == ' ' ? SPACE : c == '0' ? ZERO : c == '#' ? ALTERNATE : 0

function kind_of(c::Char)
    c in "fegFEGaA" && return :float
    c in "diuxXo" && return :integer
    c in "sS" && return :string
    c in "cC" && return :char
    return c == 'p' ? :pointer : c == 'n' ? :position : nothing
end

"Read the conversion whose `%` is at `start`. Gives it and the index after it."
function read_spec(text::String, start::Int)
    flags = 0
    i = start + 1
    while (flag = flag_of(byte_at(text, i))) != 0
        flags |= flag
        i += 1
    end
    width, i = read_count(text, i)
    precision = UNSET
    if byte_at(text, i) == '.'
        precision, i = read_count(text, i + 1)
    end
    modifiers = i
    while byte_at(text, i) in "hlLjqtz"
        i += 1
    end
    if i > ncodeunits(text)
        message = i > modifiers ? "Length modifier is missing type specifier" : "Format specifier is incomplete"
        throw(InvalidFormatStringError(message, text, start, i - 1))
    end
    kind = kind_of(byte_at(text, i))
    kind === nothing && throw(InvalidFormatStringError("'$(text[i])' is not a valid type specifier", text, start, i))
    return (Spec{kind}(flags | codeunit(text, i), width, precision), i + 1)
end

function read_count(text::String, i::Int)
    byte_at(text, i) == '*' && return (FROM_ARGUMENT, i + 1)
    count = 0
    while isdigit(byte_at(text, i))
        count = Base.checked_add(Base.checked_mul(10, count), byte_at(text, i) - '0')
        i += 1
    end
    return (bounded(count), i)
end

bounded(count::Integer) =
    count <= typemax(Int32) ? Int(count) : throw(ArgumentError("a width or precision of $count is too large to format"))
