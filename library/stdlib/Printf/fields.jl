# The text of one conversion.

@native format_float(x::Float64, style::Int, width::Int, precision::Int)::Int = limpid_format_float
@native format_integer(n::Int, style::Int, width::Int, precision::Int)::Int = limpid_format_integer
@native format_digits(digits::BytePointer, size::Int, point::Int, style::Int, width::Int, precision::Int)::Int =
    limpid_format_digits
@native take_field!(to::BytePointer, size::Int)::Int = limpid_take_field

"The `size` bytes that a formatting function has just made."
function taken(size::Int)
    text = Core.string_new(size)
    take_field!(Core.string_pointer(text), size)
    return text
end

function digits_field(spec::Spec, digits::String, point::Int, negative::Bool)
    style = spec.style | negative * NEGATIVE
    return taken(GC.@preserve digits format_digits(pointer(digits), sizeof(digits), point, style, spec.width, spec.precision))
end

# Each `*` takes an argument of its own.
field(spec::Spec{kind}, width::Integer, precision::Integer, x) where {kind} =
    field(Spec{kind}(spec.style | (width < 0) * LEFT, bounded(abs(width)), max(bounded(precision), UNSET)), x)
field(spec::Spec, count::Integer, x) =
    spec.width == FROM_ARGUMENT ? field(spec, count, spec.precision, x) : field(spec, spec.width, count, x)

"Extend this to choose the float that stands for a value under `%f`, `%e` and `%g`."
tofloat(x) = Float64(x)
tofloat(x::BigFloat) = x

field(spec::Spec{:float}, x::Float64) = taken(format_float(x, spec.style, spec.width, spec.precision))
field(spec::Spec{:float}, x) = field(spec, tofloat(x)::Union{Float64,BigFloat})
function field(spec::Spec{:float}, x::BigFloat)
    (iszero(x) || !isfinite(x)) && return field(spec, Float64(x))
    conversion = lowercase(letter(spec))
    if conversion == 'a'
        Float64(x) == x || throw(ArgumentError("`%a` is not implemented for a BigFloat that is not also a Float64"))
        return field(spec, Float64(x))
    end
    count = spec.precision == UNSET ? 6 : spec.precision
    digits, point = conversion == 'f' ? Base.digits_to_place(x, count) :
                    Base.leading_digits(x, conversion == 'e' ? count + 1 : max(count, 1))
    return digits_field(spec, digits, point, signbit(x))
end

base_of(spec::Spec) = (c = letter(spec); c == 'o' ? 8 : c == 'x' || c == 'X' ? 16 : 10)

function field(spec::Spec{:integer}, n::Integer)
    base = base_of(spec)
    n isa Int && base == 10 && return taken(format_integer(n, spec.style, spec.width, spec.precision))
    return digits_field(spec, string(Base.uabs(n); base), 0, n < 0)
end
field(spec::Spec{:integer}, x::Real) = field(spec, Integer(x)::Integer)
field(spec::Spec{:integer}, x::AbstractFloat) = field(Spec{:float}(spec.style & ~0xff | Int('f'), spec.width, 0), x)

function padded(spec::Spec, text::String)
    spec.width == 0 && return text
    padding = spec.width - textwidth(text)
    padding <= 0 && return text
    return has(spec, LEFT) ? text * ' '^padding : ' '^padding * text
end

function field(spec::Spec{:string}, x)
    text = has(spec, ALTERNATE) && x isa Union{AbstractString,Symbol} ? repr(x) : String(string(x))
    return padded(spec, spec.precision == UNSET ? text : within_columns(text, spec.precision))
end

function within_columns(text::String, columns::Int)
    for (i, c) in pairs(text)
        columns -= textwidth(c)
        columns < 0 && return text[1:prevind(text, i)]
    end
    return text
end

field(spec::Spec{:char}, x) = padded(spec, string(Char(first(x))))
field(spec::Spec{:char}, c::AbstractChar) = padded(spec, string(c))
field(spec::Spec{:pointer}, address) = padded(spec, repr(UInt(address)))
