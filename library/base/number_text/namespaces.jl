# The submodules through which Julia programs reach functions on numbers.

"The elementary functions, all of which `Base` exports."
module Math
import Base: sin, cos, tan, sinh, cosh, tanh, asin, acos, atan, asinh, acosh, atanh, sec, csc, cot, sincos, sinpi,
    cospi,
             sind, cosd, tand, log, log2, log10, log1p, exp, exp2, exp10, expm1, sqrt, cbrt, hypot, ldexp, frexp,
             exponent,
             significand, modf, clamp, clamp!, mod2pi, rem2pi, deg2rad, rad2deg, evalpoly, @evalpoly

# The library that programs name when they `ccall` these.
const libm = "libm.so.6"

const var"@horner" = var"@evalpoly"
end

"The rounding modes, all of which `Base` exports."
module Rounding
import Base: RoundingMode, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundToZero, RoundFromZero, RoundUp,
             RoundDown, rounding, setrounding
end

"`BigFloat` and its precision, both of which `Base` exports."
module MPFR
import Base: BigFloat, setprecision
export BigFloat, setprecision
end

"Floats as text with a fixed number of digits."
module Ryu
formatted(text::String, args...) = (printf = Base.require(Ryu, :Printf); printf.format(printf.Format(text), args...))

writefixed(x::Base.IEEEFloat, precision::Integer) = formatted("%.*f", precision, x)
writeexp(x::Base.IEEEFloat, precision::Integer) = formatted("%.*e", precision, x)
writeshortest(x::Base.IEEEFloat) = string(x)
end
