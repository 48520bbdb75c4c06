# The precision and rounding of new BigFloats. Each has a default, which a scope overrides for the tasks within it.

export setprecision, setrounding

struct BigSetting{T}
    default::RefValue{T}
    scoped::ScopedValues.ScopedValue{T}
end
BigSetting{T}(default) where {T} = BigSetting{T}(RefValue{T}(default), ScopedValues.ScopedValue{T}())

function getindex(setting::BigSetting)
    found = ScopedValues.get(setting.scoped)
    return found === nothing ? setting.default[] : something(found)
end

const BIG_PRECISION = BigSetting{Int}(256)
const BIG_ROUNDING = BigSetting{RoundingMode}(RoundNearest)

function precision_of_digits(digits::Integer, base::Integer)
    base > 1 || throw(DomainError(base, "`base` cannot be less than 2."))
    return ceil(Int, checked_precision(digits) * log2(base))
end

"`setprecision([f,] [BigFloat,] digits; base = 2)` sets the precision of new `BigFloat`s, only within `f()` if given."
function setprecision(::Type{BigFloat}, digits::Integer; base::Integer=2)
    BIG_PRECISION.default[] = precision_of_digits(digits, base)
    return digits
end
setprecision(f::Function, ::Type{BigFloat}, digits::Integer; base::Integer=2) =
    ScopedValues.with(f, BIG_PRECISION.scoped => precision_of_digits(digits, base))
setprecision(digits::Integer; options...) = setprecision(BigFloat, digits; options...)
setprecision(f::Function, digits::Integer; options...) = setprecision(f, BigFloat, digits; options...)

"`setrounding([f,] BigFloat, mode)` sets how `BigFloat` arithmetic rounds, only within `f()` if given."
setrounding(::Type{BigFloat}, mode::RoundingMode) = BIG_ROUNDING.default[] = mode
setrounding(f::Function, ::Type{BigFloat}, mode::RoundingMode) = ScopedValues.with(f, BIG_ROUNDING.scoped => mode)
