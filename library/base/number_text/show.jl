# How numbers print.

show(io::IO, n::Signed) = (write(io, string(n)); nothing)
show(io::IO, n::Int) = print(io, n)
show(io::IO, n::Unsigned) = print(io, "0x", string(n; base=16, pad=2 * sizeof(n)))
print(io::IO, n::Unsigned) = (write(io, string(n)); nothing)
show(io::IO, flag::Bool) = told_type(io) === Bool ? print(io, Int(flag)) : print(io, flag)
print(io::IO, flag::Bool) = (write(io, string(flag)); nothing)

@native float_text_size(x::Float64, style::Int)::Int = limpid_float_size
@native put_float!(to::BytePointer, x::Float64, style::Int)::BytePointer = limpid_put_float

# The bits of a style, which `float_text.rs` reads.
const FLOAT32_STYLE = 1
const FLOAT16_STYLE = 2
const COMPACT_STYLE = 4
const F_EXPONENT_STYLE = 8
const F_SUFFIX_STYLE = 16

width_style(::Type{T}) where {T<:IEEEFloat} = T === Float64 ? 0 : T === Float32 ? FLOAT32_STYLE : FLOAT16_STYLE
compact_style(io::IO) = is_compact(io) ? COMPACT_STYLE : 0

"A float and a style, as a piece of text."
struct StyledFloat
    value::Float64
    style::Int
end
piece_size(x::StyledFloat) = float_text_size(x.value, x.style)
put_piece!(to::BytePointer, x::StyledFloat) = put_float!(to, x.value, x.style)
piece_size(x::Float64) = float_text_size(x, 0)
put_piece!(to::BytePointer, x::Float64) = put_float!(to, x, 0)
text_piece(x::Float64) = x
text_piece(x::Union{Float16,Float32}) = StyledFloat(Float64(x), width_style(typeof(x)))

function print(io::IO, x::IEEEFloat)
    write_piece(io, StyledFloat(Float64(x), width_style(typeof(x)) | compact_style(io)))
    return nothing
end
show(io::IO, x::Float64) = print(io, x)

"Whether the reader needs to be told the type of `x`."
shows_type(io::IO, x::Number) = !is_compact(io) && told_type(io) !== typeof(x)

function show(io::IO, x::Float32)
    typed = shows_type(io, x)
    write_piece(io, StyledFloat(x, FLOAT32_STYLE | F_EXPONENT_STYLE | compact_style(io) | typed * F_SUFFIX_STYLE))
    typed && !isfinite(x) && print(io, "32")
    return nothing
end

show(io::IO, x::Float16) =
    !shows_type(io, x) ? print(io, x) : isfinite(x) ? print(io, "Float16(", x, ")") : print(io, x, "16")

function show(io::IO, x::Rational)
    show(io, x.num)
    isinteger(x) && told_type(io) <: Rational && return nothing
    print(io, "//")
    show(io, x.den)
end

function show(io::IO, z::Complex)
    space = is_compact(io) ? "" : " "
    show(io, z.re)
    negative = signbit(z.im) && !isnan(z.im)
    print(io, space, negative ? "-" : "+", space)
    part = z.im isa Rational ? z.im.num : z.im
    wraps = part isa BitSigned && part == typemin(part)
    show(io, !negative ? z.im : wraps ? -widen(z.im) : -z.im)
    juxtaposes = z.im isa Integer || (z.im isa AbstractFloat && isfinite(z.im))
    print(io, juxtaposes ? "im" : "*im")
end
show(io::IO, z::Complex{Bool}) = z == im ? print(io, "im") : print(io, "Complex(", z.re, ",", z.im, ")")

show(io::IO, ::Irrational{name}) where {name} = print(io, name)
function show(io::IO, ::MIME{Symbol("text/plain")}, x::Irrational)
    show(io, x)
    is_compact(io) || print(io, " = ", first(string(float(x)), 15), "...")
    return nothing
end
