# Ranges with a constant ratio.

export logrange
public LogRange

"The lazy vector that `logrange` gives."
struct LogRange{T<:Real} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int

    function LogRange{T}(start::Real, stop::Real, len::Integer) where {T<:Real}
        T <: Integer && throw(ArgumentError("LogRange{T} does not support integer types"))
        ends = (convert(T, start), convert(T, stop))
        any(iszero, ends) && throw(DomainError(ends, "LogRange cannot start or stop at zero"))
        any(<(0), ends) && throw(DomainError(ends, "LogRange does not accept negative numbers"))
        all(isfinite, ends) || throw(DomainError(ends, "LogRange is only defined for finite start & stop"))
        len < 0 && throw(ArgumentError("LogRange($(ends[1]), $(ends[2]), $len): can't have negative length"))
        if len == 1 && ends[1] != ends[2]
            throw(ArgumentError("LogRange($(ends[1]), $(ends[2]), $len): endpoints differ, while length is 1"))
        end
        return new(ends[1], ends[2], len)
    end
end

LogRange(start::Real, stop::Real, len::Integer) =
    LogRange{float(promote_type(typeof(start), typeof(stop)))}(start, stop, len)

"`length` values from `start` to `stop`, each a constant multiple of the one before."
logrange(start::Real, stop::Real, length::Integer) = LogRange(start, stop, length)
logrange(start::Real, stop::Real; length::Integer) = LogRange(start, stop, length)

size(r::LogRange) = (r.len,)
first(r::LogRange) = r.start
last(r::LogRange) = r.stop

function getindex(r::LogRange{T}, i::Int) where {T}
    @boundscheck checkbounds(r, i)
    i == 1 && return r.start
    i == r.len && return r.stop
    before, after, intervals = i - 1, r.len - i, r.len - 1
    T <: IEEEFloat || return T(exp((log(r.start) * after + log(r.stop) * before) / intervals))
    exponent = (precise_log2(Float64(r.start)) * after + precise_log2(Float64(r.stop)) * before) / intervals
    return T(precise_exp2(exponent))
end

# Logarithms in twice the precision make the values that ought to be round numbers come out so.
const PRECISE_LN2 = TwicePrecision(0.6931471805599453, 2.3190468138462996e-17)

function precise_log2(x::Float64)
    fraction, power = frexp(x)
    guess = log2(fraction)
    ratio = fraction / precise_exp(PRECISE_LN2 * guess)
    return (ratio - 1.0) / PRECISE_LN2 + guess + power
end

function precise_exp2(x::TwicePrecision{Float64})
    power = round(Int, x.hi)
    return ldexp(float(precise_exp(PRECISE_LN2 * (x - power))), power)
end

# The Taylor series, for an argument below one in magnitude.
function precise_exp(x::TwicePrecision{Float64})
    total = TwicePrecision(1.0)
    for k in 22:-1:1
        total = total * x / Float64(k) + 1.0
    end
    return total
end
