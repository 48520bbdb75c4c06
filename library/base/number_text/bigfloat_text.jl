# BigFloat to and from decimal text.

# Beyond this, a power of ten is approximated rather than computed in full.
const LARGEST_EXACT_POWER_OF_TEN = 100_000

"`n * 2^power * 10^tens`, rounded to `bits`."
function times_power_of_ten(n::BigInt, power::Int, tens::Int, bits::Int, mode::RoundingMode)
    if abs(tens) > LARGEST_EXACT_POWER_OF_TEN
        factor = refined(w -> approximate(exp10, exactly(tens), w), bits + 64, RoundNearest)
        return issingular(factor) ? factor : rounded_big(n * factor.mantissa, power + factor.power, bits, mode)
    end
    fives = BigInt(5)^abs(tens)
    return tens >= 0 ? rounded_big(n * fives, power + tens, bits, mode) :
        rounded_ratio(n, fives, power + tens, bits, mode)
end

"The digits of a finite `x` that is not zero, rounded to `places` decimal places, and how many stand before the point."
function digits_to_place(x::BigFloat, places::Int)
    whole_bits = max(top_place(x) + ceil(Int, places * log2(10)), 0) + 8
    # An inexact value lies between these two, and so is no tie.
    below, above = map(mode -> times_power_of_ten(abs(x.mantissa), x.power, places, whole_bits, mode),
        (RoundDown, RoundUp))
    mode = below == above ? RoundNearest : RoundNearestTiesAway
    digits = string(round_off(below.mantissa, -below.power, mode))
    return (digits, ncodeunits(digits) - places)
end

"The first `count` digits of a finite `x` that is not zero, rounded, and how many digits stand before the point."
function leading_digits(x::BigFloat, count::Int)
    # The factor is log10(2), scaled by 2^64.
    point = Int((Int128(top_place(x) - 1) * 5553023288523357132) >> 64) + 1
    while true
        digits, _ = digits_to_place(x, count - point)
        ncodeunits(digits) == count && return (digits, point)
        point += sign(ncodeunits(digits) - count)
        # Rounding up to a power of ten leaves the digits one too many at this place and one too few at the next.
        rstrip(digits, '0') == "1" && ncodeunits(digits) == count + 1 && return (digits[1:count], point)
    end
end

function big_float_text(x::BigFloat, count::Int)
    issingular(x) && return string(x.outline)
    padded, point = leading_digits(x, count)
    digits = rstrip(padded, '0')
    minus = signbit(x) ? "-" : ""
    -4 < point <= 0 && return string(minus, "0.", "0"^-point, digits)
    whole = 0 < point <= 6 ? point : 1
    digits = rpad(digits, whole + 1, '0')
    suffix = whole == point ? "" : string(point > 0 ? "e+" : "e-", string(abs(point - 1); pad=2))
    return string(minus, digits[1:whole], ".", digits[whole+1:end], suffix)
end

text_piece(x::BigFloat) = big_float_text(x, 1 + ceil(Int, x.prec * log10(2)))
show(io::IO, x::BigFloat) = print(io, is_compact(io) ? big_float_text(x, 6) : text_piece(x))

function read_big_float(text::AbstractString, bits::Int, mode::RoundingMode)
    body = lowercase(strip(text))
    negative = startswith(body, '-')
    body = chop(body; head=negative || startswith(body, '+'), tail=0)
    body in ("inf", "infinity", "nan") && return singular(flipsign(body == "nan" ? NaN : Inf, -negative), bits)
    hexadecimal = startswith(body, "0x")
    parts = split(chop(body; head=2 * hexadecimal, tail=0), hexadecimal ? 'p' : 'e'; limit=2)
    sides = split(parts[1], '.'; limit=2)
    digits = join(sides)
    exponent = length(parts) == 1 ? BigInt() : any(isspace, parts[2]) ? nothing : tryparse(BigInt, parts[2]; base=10)
    (isempty(digits) || !all(hexadecimal ? isxdigit : isdigit, digits) || exponent === nothing) &&
        return Misread(:malformed)
    n = flipsign(parse(BigInt, digits; base=hexadecimal ? 16 : 10), -negative)
    iszero(n) && return singular(flipsign(0.0, -negative), bits)
    places = length(sides) == 1 ? 0 : ncodeunits(sides[2])
    scale = Int(clamp(exponent, -3 << 61, 3 << 61))
    hexadecimal && return rounded_big(n, scale - 4 * places, bits, mode)
    number = times_power_of_ten(n, 0, scale - places, bits, mode)
    return signbit(number) == negative ? number : negated(number)
end

read_number(::Type{BigFloat}, text::AbstractString, ::Int) = read_big_float(text, BIG_PRECISION[], BIG_ROUNDING[])

function to_big_float(text::AbstractString, bits::Int, mode::RoundingMode)
    number = read_big_float(text, bits, mode)
    return number isa Misread ? throw_misread(number, BigFloat, text) : number
end
