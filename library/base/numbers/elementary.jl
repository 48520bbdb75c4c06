# Roots, exponentials, logarithms and hyperbolic functions. The kernels are those of the C library.

export sqrt, √, cbrt, ∛, fourthroot, ∜, hypot, exp, exp2, exp10, expm1, log, log2, log10, log1p
export sinh, cosh, tanh, asinh, acosh, atanh, sech, csch, coth, asech, acsch, acoth

"Call `f` on `x` as a float, unless it already is one that `f` has no method for."
function apply_to_float(f, x::Real)
    converted = float(x)
    typeof(converted) === typeof(x) && throw(MethodError(f, (x,)))
    return f(converted)
end

@noinline throw_domain(x::Real, message::String) = throw(DomainError(x, message))
@noinline function throw_needs_complex(name::Symbol, x::Real)
    argument = name === :log1p ? "a real argument < -1" : "a negative real argument"
    throw(DomainError(x, string(name, " was called with ", argument,
        ", whose result is not real. Try ", name, "(Complex(x)).")))
end

"Throw unless `x` is in the real domain of `f`."
check_domain(f, x::Real) = nothing

"Define `f` for every real number, from the C function of the same name."
function define_from_c(f::Symbol)
    call = :(Core.foreign_call($(QuoteNode(f)), Float64, $(Tuple{Float64}), -1, x))
    @eval begin
        @assume_effects :foldable c_kernel(::typeof($f), x::Float64) = $call
        function $f(x::Float64)
            check_domain($f, x)
            return c_kernel($f, x)
        end
    end
    define_through_float64(f)
end

function define_through_float64(f::Symbol)
    @eval $f(x::T) where {T<:Union{Float16,Float32}} = T($f(Float64(x)))
    @eval $f(x::Real) = apply_to_float($f, x)
end

"`sqrt(x)`, or `√x`, is the square root. A negative `x` must be complex."
sqrt(x::HardwareFloat) = lt_float(x, zero(x)) ? throw_needs_complex(:sqrt, x) : sqrt_llvm(x)
sqrt(x::Int) = sqrt(sitofp(Float64, x))
sqrt(x::Float16) = Float16(sqrt(Float32(x)))
sqrt(x::Real) = apply_to_float(sqrt, x)
"`fourthroot(x)`, or `∜x`, is the fourth root."
fourthroot(x::Number) = sqrt(sqrt(x))

"`cbrt(x)`, or `∛x`, is the real cube root."
function cbrt(x::Float64)
    root = ccall(:cbrt, Float64, (Float64,), x)
    0x1p-300 < abs(root) < 0x1p300 || return root
    # One Newton step on an exact residual mends the last bit.
    square = root * root
    residual = fma(square, root, -x) + fma(root, root, -square) * root
    return root - residual / (3.0 * square)
end
cbrt(x::AbstractFloat) = flipsign(abs(x)^(one(x) / 3), x)
define_through_float64(:cbrt)
"The operator for `sqrt`."
const √ = sqrt
"The operator for `cbrt`."
const ∛ = cbrt
"The operator for `fourthroot`."
const ∜ = fourthroot

"`exp(x)` is `ℯ^x`."
function exp end
"`exp2(x)` is `2^x`."
function exp2 end
"`expm1(x)` is `exp(x) - 1`, accurate near zero."
function expm1 end
"`log(x)` is the natural logarithm; `log(b, x)` is the logarithm to base `b`."
function log end
"The logarithm to base 2."
function log2 end
"The logarithm to base 10."
function log10 end
"`log1p(x)` is `log(1 + x)`, accurate near zero."
function log1p end
"The hyperbolic sine."
function sinh end
"The hyperbolic cosine."
function cosh end
"The hyperbolic tangent."
function tanh end
"The inverse hyperbolic sine."
function asinh end
"The inverse hyperbolic cosine."
function acosh end
"The inverse hyperbolic tangent."
function atanh end

for f in (:exp, :exp2, :expm1, :log, :log2, :log10, :log1p, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh)
    define_from_c(f)
end
for f in (:log, :log2, :log10)
    @eval check_domain(::typeof($f), x::Real) = x < zero(x) && throw_needs_complex($(QuoteNode(f)), x)
end
check_domain(::typeof(log1p), x::Real) = x < -one(x) && throw_needs_complex(:log1p, x)
check_domain(::typeof(acosh), x::Real) = x < one(x) && throw_domain(x, "acosh(x) is only defined for x ≥ 1.")
check_domain(::typeof(atanh), x::Real) = abs(x) > one(x) && throw_domain(x, "atanh(x) is only defined for |x| ≤ 1.")

"`exp10(x)` is `10^x`."
exp10(x::Float64) = c_power(10.0, x)
exp10(x::AbstractFloat) = 10^x
exp2(x::AbstractFloat) = 2^x
define_through_float64(:exp10)

log(base::Number, x::Number) = log(promote(base, x)...)
log(base::T, x::T) where {T<:Number} = log(x) / log(base)

"The hyperbolic secant."
sech(x::Number) = inv(cosh(x))
"The hyperbolic cosecant."
csch(x::Number) = inv(sinh(x))
"The hyperbolic cotangent."
coth(x::Number) = inv(tanh(x))
"The inverse hyperbolic secant."
asech(x::Number) = acosh(inv(x))
"The inverse hyperbolic cosecant."
acsch(x::Number) = asinh(inv(x))
"The inverse hyperbolic cotangent."
acoth(x::Number) = atanh(inv(x))

"`hypot(x, y, ...)` is the square root of the sum of squared magnitudes, without needless overflow or underflow."
hypot(x::Number) = abs(float(x))
hypot(x::Number, y::Number) = two_sided_length(magnitudes(x, y)...)
hypot(x::Number, y::Number, rest::Number...) = scaled_length(magnitudes(x, y, rest...))
magnitudes(values::Number...) = map(v -> abs(float(v)), promote(values...))

two_sided_length(x::Number, y::Number) = scaled_length((x, y))
two_sided_length(x::T, y::T) where {T<:Union{Float16,Float32}} = T(two_sided_length(Float64(x), Float64(y)))
function two_sided_length(x::Float64, y::Float64)
    long, short = max(x, y), min(x, y)
    0x1p-400 < long < 0x1p400 || return ccall(:hypot, Float64, (Float64, Float64), x, y)
    root = sqrt_llvm(fma(long, long, short * short))
    # The rounding errors of the three squares give a correction to the last bit.
    root_square, long_square = root * root, long * long
    excess = fma(-short, short, root_square - long_square) +
        (fma(root, root, -root_square) - fma(long, long, -long_square))
    return root - excess / (root + root)
end

function scaled_length(sides::Tuple)
    any(isinf, sides) && return sides[findfirst(isinf, sides)]
    longest = max(sides...)
    (iszero(longest) || isnan(longest)) && return longest
    scale = longest isa AbstractFloat ? ldexp(one(longest), exponent(longest)) : longest
    return scale * sqrt(sum(v -> abs2(v / scale), sides))
end
