export RoundingMode, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundToZero, RoundFromZero
export RoundUp, RoundDown
export round, floor, ceil, trunc, rounding

"A rule for rounding, such as `RoundNearest` or `RoundDown`."
struct RoundingMode{Rule} end

"Round to the nearest value, and ties to the even one. This is the default."
const RoundNearest = RoundingMode{:Nearest}()
"Round to the nearest value, and ties away from zero."
const RoundNearestTiesAway = RoundingMode{:NearestTiesAway}()
"Round to the nearest value, and ties towards positive infinity."
const RoundNearestTiesUp = RoundingMode{:NearestTiesUp}()
"Round towards zero, as `trunc` does."
const RoundToZero = RoundingMode{:ToZero}()
"Round away from zero."
const RoundFromZero = RoundingMode{:FromZero}()
"Round towards positive infinity, as `ceil` does."
const RoundUp = RoundingMode{:Up}()
"Round towards negative infinity, as `floor` does."
const RoundDown = RoundingMode{:Down}()

const NearestRounding = Union{RoundingMode{:Nearest},RoundingMode{:NearestTiesAway},RoundingMode{:NearestTiesUp}}

"""
Whether an inexact magnitude rounds away from zero. `excess` is the sign of the dropped part less one half, and `odd`
says
whether the magnitude that was kept is odd.
"""
function rounds_away(::RoundingMode{Rule}, negative::Bool, excess::Int, odd::Bool) where {Rule}
    Rule === :ToZero && return false
    Rule === :FromZero && return true
    Rule === :Up && return !negative
    Rule === :Down && return negative
    excess == 0 || return excess > 0
    return Rule === :Nearest ? odd : Rule === :NearestTiesAway || !negative
end

"`rounding(T)` is the rounding mode that arithmetic on a floating-point type uses."
rounding(::Type{<:IEEEFloat}) = RoundNearest

"""
    round([T,] x, mode = RoundNearest)
    round(x, mode = RoundNearest; digits, sigdigits, base = 10)

Round to a whole number, of type `T` if given, or to a number of decimal places or of significant digits.
"""
function round(x::Number, mode::RoundingMode=RoundNearest; digits::Union{Nothing,Integer}=nothing,
               sigdigits::Union{Nothing,Integer}=nothing, base::Union{Nothing,Integer}=nothing)
    radix = base === nothing ? 10 : base
    if sigdigits !== nothing
        digits === nothing || throw(ArgumentError("`round` cannot use both `digits` and `sigdigits` arguments."))
        isfinite(x) || return float(x)
        return round_places(float(x), mode, sigdigits - whole_digits(x, radix), radix)
    end
    digits === nothing || return round_places(float(x), mode, digits, radix)
    x isa Real || throw(MethodError(round, (x, mode)))
    return round(x, mode)
end

round(x::Real) = round(x, RoundNearest)
round(x::Real, mode::RoundingMode) = round_whole(x, mode)

# The modes that follow from the four that a type defines.
round_whole(x::Real, mode::RoundingMode) = throw(MethodError(round, (x, mode)))
round_whole(x::Real, ::RoundingMode{:FromZero}) = signbit(x) ? round(x, RoundDown) : round(x, RoundUp)
function round_whole(x::AbstractFloat, mode::Union{RoundingMode{:NearestTiesAway},RoundingMode{:NearestTiesUp}})
    whole = trunc(x)
    twice_rest = 2 * abs(x - whole)
    away = twice_rest > 1 || (twice_rest == 1 && rounds_away(mode, signbit(x), 0, false))
    return away ? whole + copysign(one(x), x) : whole
end

round(x::Integer, ::RoundingMode) = x
round(x::HardwareFloat) = rint_llvm(x)
round(x) = round(x, RoundNearest)
round(::Type{T}, x) where {T} = round(T, x, RoundNearest)
round(::Type{T}, x, mode::RoundingMode) where {T} = convert(T, round(x, mode))
round(::Type{Int}, x::Float64) = whole_to_int(rint_llvm(x))

function whole_to_int(x::Float64)
    le_float(-0x1p63, x) & lt_float(x, 0x1p63) || throw_inexact(Int, x)
    return fptosi(Int, x)
end

for (mode, intrinsic) in ((RoundNearest, :rint_llvm), (RoundDown, :floor_llvm), (RoundUp, :ceil_llvm),
                          (RoundToZero, :trunc_llvm))
    @eval round(x::HardwareFloat, ::$(typeof(mode))) = $intrinsic(x)
    @eval round(x::Float16, ::$(typeof(mode))) = Float16($intrinsic(Float64(x)))
end

"`floor([T,] x)` rounds down. It takes the keywords of `round`."
function floor end
"`ceil([T,] x)` rounds up. It takes the keywords of `round`."
function ceil end
"`trunc([T,] x)` rounds towards zero. It takes the keywords of `round`."
function trunc end

for (f, mode, intrinsic) in ((:floor, RoundDown, :floor_llvm), (:ceil, RoundUp, :ceil_llvm),
        (:trunc, RoundToZero, :trunc_llvm))
    @eval begin
        $f(x; options...) = round(x, $mode; options...)
        $f(x::HardwareFloat) = $intrinsic(x)
        $f(x::Integer) = x
        $f(::Type{T}, x) where {T} = round(T, x, $mode)
        $f(::Type{Int}, x::Float64) = whole_to_int($intrinsic(x))
    end
end

"The number of digits before the point, which is zero or less for a small fraction."
function whole_digits(x::Real, base::Integer)
    iszero(x) && return 0
    x isa Integer && return ndigits(x; base)
    base == 2 && return exponent(float(x)) + 1
    return floor(Int, base == 10 ? log10(abs(x)) : log(base, abs(x))) + 1
end

function round_places(x::AbstractFloat, mode::RoundingMode, places::Integer, base::Integer)
    isfinite(x) || return x
    radix = oftype(x, base)
    if places < 0
        unit = radix^-places
        rounded = round(x / unit, mode) * unit
        isfinite(rounded) && return rounded
        away = !iszero(x) && !(mode isa NearestRounding) && rounds_away(mode, signbit(x), 0, false)
        return copysign(away ? oftype(x, Inf) : zero(x), x)
    end
    scale = radix^places
    rounded = if isfinite(scale)
        round(x * scale, mode) / scale
    else
        root = radix^oftype(x, places / 2)
        round(x * root * root, mode) / root / root
    end
    return isfinite(rounded) ? rounded : x
end

function (::Type{T})(x::Real, mode::RoundingMode) where {T<:AbstractFloat}
    nearest = convert(T, x)::T
    (mode isa NearestRounding || isnan(nearest) || nearest == x) && return nearest
    upwards = rounds_away(mode, x < 0, 0, false) != (x < 0)
    return upwards ? (nearest < x ? nextfloat(nearest) : nearest) : (nearest > x ? prevfloat(nearest) : nearest)
end
round(::Type{T}, x::Real, mode::RoundingMode) where {T<:IEEEFloat} = T(round(x, mode), mode)
