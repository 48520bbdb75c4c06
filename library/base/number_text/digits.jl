# The digits of an integer, as numbers and as text.

export ndigits, digits, digits!, bitstring

@noinline throw_small_base(base::Integer) = throw(DomainError(base, "The base must not be in `[-1, 0, 1]`."))

"Split off the last digit. It has the sign of `n` in a positive base, and no sign in a negative one."
function split_last_digit(n::Integer, base::Integer)
    base > 0 && return divrem(n, base)
    return (cld(n, base), mod(n, -base))
end

# A negative base alternates the sign of what is left.
ready_for_base(n::Integer, base::Integer) = n isa Bool ? Int(n) : n isa Unsigned && base < 0 ? signed(widen(n)) : n

"`ndigits(n; base = 10, pad = 1)` is the number of digits of an integer, and at least `pad`."
function ndigits(n::Integer; base::Integer=10, pad::Integer=1)
    -1 <= base <= 1 && throw_small_base(base)
    return max(Int(max(pad, 0)), count_digits(ready_for_base(n, base), base))
end

function count_digits(n::Integer, base::Integer)
    if n isa BitInteger
        base > 0 && ispow2(base) && return cld(top_set_bit(uabs(n)), top_set_bit(base) - 1)
        base == 10 && n isa Int && return iszero(n) ? 0 : decimal_size(n) - signbit(n)
    end
    count = 0
    while !iszero(n)
        n = split_last_digit(n, base)[1]
        count += 1
    end
    return count
end

"`digits([T,] n; base = 10, pad = 1)` is the vector of the digits of an integer, least significant first."
digits(n::Integer; base::Integer=10, pad::Integer=1) = digits(typeof(base), n; base, pad)
digits(::Type{T}, n::Integer; base::Integer=10, pad::Integer=1) where {T<:Integer} =
    digits!(Vector{T}(undef, ndigits(n; base, pad)), n; base)

"`digits!(vector, n; base = 10)` fills a vector with the lowest digits of an integer, least significant first."
function digits!(vector::AbstractVector{T}, n::Integer; base::Integer=10) where {T<:Integer}
    -1 <= base <= 1 && throw(DomainError(base, "base must be ≥ 2 or ≤ -2"))
    if hastypemax(T) && uabs(base) - 1 > typemax(T)
        throw(ArgumentError("type $T too small for base $base"))
    end
    return fill_digits!(vector, ready_for_base(n, base), base)
end

function fill_digits!(vector::AbstractVector, n::Integer, base::Integer)
    for i in eachindex(vector)
        n, vector[i] = split_last_digit(n, base)
    end
    return vector
end

"The letter of a digit. Bases of up to 36 use small letters, and larger ones put the capitals first."
function digit_byte(digit::Int, base::Int)
    offset = digit < 10 ? 48 : abs(base) <= 36 ? 87 : digit < 36 ? 55 : 61
    return rem(digit + offset, UInt8)
end

"The value of a digit, or 99 if it is none."
function digit_value(c::AbstractChar, base::Int)
    '0' <= c <= '9' && return c - '0'
    'A' <= c <= 'Z' && return c - 'A' + 10
    'a' <= c <= 'z' && return c - 'a' + (base <= 36 ? 10 : 36)
    return 99
end

function string(n::Integer; base::Integer=10, pad::Integer=1)
    2 <= abs(base) <= 62 || throw(DomainError(base, "base must satisfy 2 ≤ abs(base) ≤ 62"))
    return integer_text(ready_for_base(n, base), Int(base), Int(max(pad, 0)))
end
string(n::Int) = piece_string(n)
string(flag::Bool) = flag ? "true" : "false"

# A base that is a constant spares a division for each digit.
function integer_text(n::Integer, base::Int, pad::Int)
    base == 2 && return text_in_base(n, 2, pad)
    base == 16 && return text_in_base(n, 16, pad)
    return base == 10 ? text_in_base(n, 10, pad) : text_in_base(n, base, pad)
end

@inline function text_in_base(n::Integer, base::Int, pad::Int)
    minus = base > 0 && signbit(n)
    size = minus + max(pad, count_digits(n, base))
    text = Core.string_new(size)
    GC.@preserve text begin
        start = pointer(text)
        for i in size:-1:1+minus
            n, digit = split_last_digit(n, base)
            unsafe_store!(start, digit_byte(abs(Int(digit)), base), i)
        end
        minus && unsafe_store!(start, UInt8('-'))
    end
    return text
end

"The bits of a primitive value, as text."
function bitstring(x::T) where {T}
    isprimitivetype(T) || throw(ArgumentError("$T not a primitive type"))
    size = 8 * sizeof(T)
    bits = size == 128 ? bitcast(UInt128, x) : zext_int(UInt128, x)
    return integer_text(bits, 2, size)
end
