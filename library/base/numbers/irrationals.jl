export Irrational, π, pi, ℯ, MathConstants

"The irrational constant named by the symbol `name`, such as `Irrational{:π}`."
struct Irrational{name} <: AbstractIrrational end

promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Real} =
    T <: Union{Float16,Float32} ? T : T <: AbstractIrrational ? Float64 : promote_type(Float64, T)
promote_rule(::Type{Bool}, ::Type{<:AbstractIrrational}) = Float64

AbstractFloat(x::AbstractIrrational) = Float64(x)::Float64
Float16(x::AbstractIrrational) = Float16(Float32(x)::Float32)
Float32(x::AbstractIrrational) = Float32(Float64(x)::Float64)
Float64(x::AbstractIrrational) = Float64(BigFloat(x))
Rational{T}(x::AbstractIrrational) where {T<:Integer} =
    hastypemax(T) ? rationalize(T, x; tol=0) :
        throw(ArgumentError(string("Cannot convert an irrational to a Rational{", T, "}")))
rationalize(::Type{T}, x::AbstractIrrational; tol::Real=0) where {T<:Integer} = rationalize(T, big(x); tol)
float(::Type{<:AbstractIrrational}) = Float64
widen(::Type{T}) where {T<:Irrational} = T
typemin(::Type{T}) where {T<:Irrational} = T()
typemax(::Type{T}) where {T<:Irrational} = T()
zero(::Union{AbstractIrrational,Type{<:AbstractIrrational}}) = false
one(::Union{AbstractIrrational,Type{<:AbstractIrrational}}) = true

isfinite(::AbstractIrrational) = true
isinteger(::AbstractIrrational) = false
iszero(::AbstractIrrational) = false
isone(::AbstractIrrational) = false
sign(x::AbstractIrrational) = ifelse(x < 0, -1.0, 1.0)
abs(x::AbstractIrrational) = x < 0 ? -x : x
inv(x::AbstractIrrational) = 1 / x
hash(x::Irrational, h::UInt) = hash_word(objectid(x), h)
round(x::AbstractIrrational, mode::RoundingMode) = round(float(x), mode)

-(x::AbstractIrrational) = -Float64(x)
for op in (:+, :-, :*, :/, :^)
    @eval $op(x::AbstractIrrational, y::AbstractIrrational) = $op(Float64(x), Float64(y))
end
*(x::Bool, y::AbstractIrrational) = ifelse(x, Float64(y), 0.0)
^(x::AbstractIrrational, n::Integer) = power_by_squaring(Float64(x), n)

==(x::AbstractIrrational, y::AbstractIrrational) = x === y
==(::AbstractIrrational, ::Real) = false
==(::Real, ::AbstractIrrational) = false
<(x::AbstractIrrational, y::AbstractIrrational) = x !== y && Float64(x) < Float64(y)
<=(x::AbstractIrrational, y::AbstractIrrational) = x === y || x < y

"Whether `x` lies above the `Float64` nearest to it."
exceeds_its_float(x::AbstractIrrational) = big(x) > Float64(x)

const OrderedWithIrrational = Union{AbstractFloat,Integer,Rational}
function <(x::AbstractIrrational, y::OrderedWithIrrational)
    y isa Union{IEEEFloat,BitInteger} || return BigFloat(x; precision=y isa BigFloat ? precision(y) + 64 : 512) < y
    return Float64(x) == y ? !exceeds_its_float(x) : Float64(x) < y
end
<(y::OrderedWithIrrational, x::AbstractIrrational) = !isnan(y) && !(x < y)
<=(x::AbstractIrrational, y::OrderedWithIrrational) = x < y
<=(y::OrderedWithIrrational, x::AbstractIrrational) = y < x

"""
    Base.@irrational name [value] definition

Define the constant `name`, from an expression that computes it as a `BigFloat` and, if given, its `Float64` value.
"""
macro irrational(name::Symbol, parts...)
    T = :(Irrational{$(QuoteNode(name))})
    value = length(parts) == 2 ? esc(parts[1]) : :(Float64(BigFloat($T())))
    return quote
        const $(esc(name)) = $T()
        Base.compute_constant(::$T) = $(esc(parts[end]))
        let value = $value
            Core.Float64(::$T) = value
        end
        $(esc(name))
    end
end

for (name, value, exceeds) in ((:π, 3.141592653589793, true), (:ℯ, 2.718281828459045, true),
        (:γ, 0.5772156649015329, false),
                               (:φ, 1.618033988749895, false), (:catalan, 0.915965594177219, true))
    @eval Float64(::Irrational{$(QuoteNode(name))}) = $value
    @eval exceeds_its_float(::Irrational{$(QuoteNode(name))}) = $exceeds
end

"`π`, or `pi`, is the ratio of a circle's circumference to its diameter."
const π = Irrational{:π}()
const pi = π
"The base of the natural logarithm."
const ℯ = Irrational{:ℯ}()

sin(::Irrational{:π}) = 0.0
cos(::Irrational{:π}) = -1.0
tan(::Irrational{:π}) = 0.0
cot(::Irrational{:π}) = -Inf
log(::Irrational{:ℯ}) = 1
log(::Irrational{:ℯ}, x::Number) = log(x)
log(::Irrational{:ℯ}, ::Irrational{:ℯ}) = 1
for T in (Number, AbstractIrrational, Integer, Rational, Complex)
    @eval ^(::Irrational{:ℯ}, x::$T) = exp(x)
end
literal_pow(::typeof(^), ::Irrational{:ℯ}, ::Val{n}) where {n} = exp(n)

"The constants `π`, `ℯ`, `γ`, `φ` and `catalan`, with their spelled-out names."
module MathConstants
import Base: π, pi, ℯ
export π, pi, ℯ, e, γ, eulergamma, φ, golden, catalan

"The base of natural logarithms, also written `ℯ`."
const e = ℯ
"The Euler–Mascheroni constant."
const γ = Irrational{:γ}()
"Euler's constant, also written `γ`."
const eulergamma = γ
"The golden ratio."
const φ = Irrational{:φ}()
"The golden ratio, also written `φ`."
const golden = φ
"Catalan's constant."
const catalan = Irrational{:catalan}()
end
^(z::Complex{<:AbstractIrrational}, n::Integer) = n === true ? z : float(z)^n
