# Floating-point ranges. Their reference and step carry extra precision, and numbers that look like short
# fractions are taken as those fractions, so that `0:0.1:1` holds exactly `0.3` and ends exactly at `1`.

# The unevaluated sum `hi + lo`.
struct TwicePrecision{T}
    hi::T
    lo::T
end

const PreciseRange{T} = StepRangeLen{T,<:TwicePrecision,<:TwicePrecision}

function exact_sum(a::T, b::T) where {T}
    total = a + b
    from_b = total - a
    lost = (a - (total - from_b)) + (b - from_b)
    return TwicePrecision{T}(total, isfinite(lost) ? lost : zero(T))
end

function exact_product(a::T, b::T) where {T}
    product = a * b
    return TwicePrecision{T}(product, isfinite(product) ? fma(a, b, -product) : zero(T))
end

TwicePrecision{T}(x::TwicePrecision) where {T} = TwicePrecision{T}(x.hi, x.lo)
TwicePrecision{T}(x::T) where {T} = TwicePrecision{T}(x, zero(T))
TwicePrecision{T}(x::Number) where {T} =
    (hi = convert(T, x); TwicePrecision{T}(hi, isfinite(hi) ? x - oftype(x, hi) : 0))
function TwicePrecision{T}(x::Integer) where {T}
    hi = convert(T, x)
    return TwicePrecision{T}(hi, maxintfloat(T) <= abs(hi) < 0x1p126 ? T(Int128(x) - Int128(hi)) : zero(T))
end
TwicePrecision{T}(fraction::Tuple{Any,Any}) where {T} = TwicePrecision{T}(fraction[1]) / TwicePrecision{T}(fraction[2])
TwicePrecision(x::T) where {T} = TwicePrecision{T}(x)

(::Type{T})(x::TwicePrecision) where {T<:Number} = T(x.hi) + T(x.lo)
convert(::Type{T}, x::TwicePrecision) where {T<:Number} = T(x)
convert(::Type{TwicePrecision{T}}, x::Union{Number,TwicePrecision}) where {T} = TwicePrecision{T}(x)
eltype(::Type{TwicePrecision{T}}) where {T} = T
zero(::Union{TwicePrecision{T},Type{TwicePrecision{T}}}) where {T} = TwicePrecision{T}(zero(T), zero(T))
float(x::TwicePrecision) = x.hi + x.lo
==(x::TwicePrecision, y::TwicePrecision) = (x.hi == y.hi) & (x.lo == y.lo)

-(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)
function +(x::TwicePrecision{T}, y::TwicePrecision{T}) where {T}
    leading = exact_sum(x.hi, y.hi)
    return exact_sum(leading.hi, leading.lo + (x.lo + y.lo))
end
-(x::TwicePrecision{T}, y::TwicePrecision{T}) where {T} = x + -y
function *(x::TwicePrecision{T}, y::TwicePrecision{T}) where {T}
    x, y = exact_sum(x.hi, x.lo), exact_sum(y.hi, y.lo)
    leading = exact_product(x.hi, y.hi)
    iszero(leading.hi) || !isfinite(leading.hi) ? leading :
        exact_sum(leading.hi, leading.lo + (x.hi * y.lo + x.lo * y.hi))
end
function /(x::TwicePrecision{T}, y::TwicePrecision{T}) where {T}
    x, y = exact_sum(x.hi, x.lo), exact_sum(y.hi, y.lo)
    quotient = x.hi / y.hi
    (iszero(quotient) || !isfinite(quotient)) && return TwicePrecision{T}(quotient)
    remainder = fma(-quotient, y.hi, x.hi) + x.lo - quotient * y.lo
    return exact_sum(quotient, remainder / y.hi)
end

for op in (:+, :-, :*, :/)
    @eval $op(x::TwicePrecision{T}, y::Real) where {T} = $op(x, TwicePrecision{T}(y))
    @eval $op(x::Real, y::TwicePrecision{T}) where {T} = $op(TwicePrecision{T}(x), y)
end

# Moves the last bits of a step from `hi` to `lo`, so that each multiple of `hi` that the range needs is exact.
function exact_multiples(step::TwicePrecision{Float64}, len::Integer, offset::Integer)
    len < 2 && return step
    reach = Int(min(max(offset - 1, len - offset), 1 << 30))
    spare_bits = min(27, 64 - leading_zeros(reach))
    hi = reinterpret(Float64, reinterpret(UInt64, step.hi) >> spare_bits << spare_bits)
    return isfinite(hi) ? TwicePrecision(hi, (step.hi - hi) + step.lo) : step
end
exact_multiples(step, ::Integer, ::Integer) = step

@inline function range_value(r::PreciseRange{T}, i::Integer) where {T}
    steps = oftype(r.offset, i) - r.offset
    leading = exact_sum(r.ref.hi, steps * r.step.hi)
    return T(leading.hi + (leading.lo + (steps * r.step.lo + r.ref.lo)))
end

StepRangeLen(ref::TwicePrecision{T}, step::TwicePrecision{T}, len::Integer, offset::Integer=1) where {T} =
    StepRangeLen{T}(ref, step, len, offset)

# A plain `Float64` is precise enough for the reference and step of narrower floats.
float_range(::Type{Float64}, ref::TwicePrecision, step::TwicePrecision, len::Integer, offset::Integer) =
    StepRangeLen{Float64}(ref, step, len, offset)
float_range(::Type{T}, ref::TwicePrecision, step::TwicePrecision, len::Integer, offset::Integer) where {T} =
    StepRangeLen{T}(float(ref), float(step), len, offset)

literal_float_range(start::T, step::T, len::Integer) where {T} =
    float_range(T, TwicePrecision(Float64(start)), TwicePrecision(Float64(step)), len, 1)

# The range whose values are `(start + k * step) / denominator`, anchored at the value nearest to zero.
function fractional_range(::Type{T}, start::Integer, step::Integer, denominator::Integer, len::Integer) where {T}
    offset = len < 2 || step == 0 ? 1 : round(Int, clamp(1 - start / step, 1, len))
    ref = TwicePrecision{Float64}((start + (offset - 1) * step, denominator))
    return float_range(T, ref, exact_multiples(TwicePrecision{Float64}((step, denominator)), len, offset), len, offset)
end

# The first convergent of the continued fraction of `x` that rounds to `x`, or `(0, 0)` if none is short.
function short_fraction(x::T) where {T<:IEEEFloat}
    limit = T === Float64 ? 1 << 24 : 2048
    top, bottom, top_before, bottom_before = 1, 0, 0, 1
    rest = x
    while abs(rest) <= limit
        whole = unsafe_trunc(Int, rest)
        top, top_before = whole * top + top_before, top
        bottom, bottom_before = whole * bottom + bottom_before, bottom
        (abs(top) > limit || abs(bottom) > limit) && break
        T(top) / T(bottom) == x && return bottom < 0 ? (-top, -bottom) : (top, bottom)
        rest = inv(rest - whole)
    end
    return (0, 0)
end

# Two floats as exact numerators over one denominator, which is zero if there is no short one.
function common_fractions(a::T, b::T) where {T<:IEEEFloat}
    (a_top, a_bottom), (b_top, b_bottom) = short_fraction(a), short_fraction(b)
    (a_bottom == 0 || b_bottom == 0) && return (0, 0, 0)
    bottom = a_bottom == b_bottom ? a_bottom : lcm(a_bottom, b_bottom)
    a_top *= div(bottom, a_bottom)
    b_top *= div(bottom, b_bottom)
    return max(abs(a_top), abs(b_top)) <= maxintfloat(T) ? (a_top, b_top, bottom) : (0, 0, 0)
end

function (::Colon)(start::T, step::T, stop::T) where {T<:IEEEFloat}
    step == 0 && throw(ArgumentError("range step cannot be zero"))
    start_top, step_top, bottom = common_fractions(start, step)
    stop_top, stop_bottom = short_fraction(stop)
    if bottom != 0 && stop_bottom != 0
        span = widemul(stop_top, bottom) - widemul(start_top, stop_bottom)
        len = max(0, Int(fld(span, widemul(step_top, stop_bottom))) + 1)
        return fractional_range(T, start_top, step_top, bottom, len)
    end
    return literal_float_range(start, step, count_steps(Int, start, step, stop))
end

# How many of `start`, `start + step`, and so on do not pass `stop`, in inexact arithmetic.
function count_steps(::Type{L}, start, step, stop) where {L}
    estimate = (stop - start) / step
    estimate < 0 && return zero(L)
    steps = round(L, estimate)
    reached = start + steps * step
    return steps != 0 && (start < stop < reached || start > stop > reached) ? steps : steps + one(L)
end

function range_of_length(start::T, step::T, len::Integer) where {T<:IEEEFloat}
    start_top, step_top, bottom = common_fractions(start, step)
    return bottom == 0 ? literal_float_range(start, step, len) : fractional_range(T, start_top, step_top, bottom, len)
end

function range_between(start::T, stop::T, len::Integer) where {T<:IEEEFloat}
    check_range_length(start, stop, len)
    from, to = TwicePrecision(Float64(start)), TwicePrecision(Float64(stop))
    # With no second value, the step only has to make `last` give `stop`.
    len < 2 && return float_range(T, from, from - to, len, 1)
    start == stop && return float_range(T, from, zero(from), len, 1)
    if !(isfinite(start) && isfinite(stop))
        throw(ArgumentError("start and stop must be finite, got $start and $stop"))
    end
    start_top, stop_top, bottom = common_fractions(start, stop)
    bottom == 0 || return fractions_between(T, start_top, stop_top, bottom, len)
    intervals = len - 1
    huge = !isfinite(to.hi - from.hi)
    # This step is too large for one float, but not for the two halves.
    huge && len == 2 && return float_range(T, from, TwicePrecision(to.hi, -from.hi), len, 1)
    step = huge ? to / intervals - from / intervals : (to - from) / intervals
    zero_at = huge ? from.hi / 2 / (from.hi / 2 - to.hi / 2) : from.hi / (from.hi - to.hi)
    offset = round(Int, clamp(1 + intervals * zero_at, 1, len))
    ref = offset == 1 ? from : offset == len ? to : from + step * (offset - 1)
    return float_range(T, ref, exact_multiples(step, len, offset), len, offset)
end

function range_between(start::T, stop::T, len::Integer) where {T<:BitInteger}
    len < 2 && return range_between(Float64(start), Float64(stop), len)
    return fractions_between(Float64, start, stop, 1, len)
end

function fractions_between(::Type{T}, start::Integer, stop::Integer, denominator::Int, len::Integer) where {T}
    scaled(W) = fractional_range(T, W(start) * W(len - 1), W(stop) - W(start), W(denominator) * W(len - 1), len)
    len isa BitInteger || return fractional_range(T, start * (len - 1), stop - start, denominator * (len - 1), len)
    return all(x -> -1 << 30 < x < 1 << 30, (start, stop, denominator, len)) ? scaled(Int) : scaled(Int128)
end
