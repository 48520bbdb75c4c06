# How `missing` spreads through operations, and how to leave it out.

export coalesce, @coalesce, skipmissing

for op in (:(==), :<, :min, :max)
    @eval $op(::Missing, ::Missing) = missing
    @eval $op(::Missing, ::Any) = missing
    @eval $op(::Any, ::Missing) = missing
end

isapprox(::Missing, ::Missing; keywords...) = missing
isapprox(::Missing, ::Any; keywords...) = missing
isapprox(::Any, ::Missing; keywords...) = missing
isequal(::Missing, ::Missing) = true
isequal(::Missing, ::Any) = false
isequal(::Any, ::Missing) = false
isless(::Missing, ::Missing) = false
isless(::Missing, ::Any) = false
isless(::Any, ::Missing) = true

for f in (:!, :~, :+, :-, :*, :&, :|, :xor, :zero, :one, :oneunit, :abs, :abs2, :sign, :inv, :real, :imag, :conj, :float,
          :complex, :adjoint, :transpose, :angle, :isfinite, :isinf, :isnan, :isinteger, :isreal, :iszero, :isodd, :iseven,
          :ispow2, :sqrt, :cbrt, :exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :sin, :cos, :tan, :asin, :acos,
          :atan, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :exponent)
    @eval $f(::Missing) = missing
end

for f in (:zero, :one, :oneunit)
    @eval $f(::Type{Missing}) = missing
    @eval $f(::Type{T}) where {T>:Missing} = T === Any ? throw_method_error($f, T) : $f(nonmissingtype(T))
end

for f in (:float, :complex)
    @eval $f(::Type{Missing}) = Missing
    @eval $f(::Type{T}) where {T>:Missing} = T === Any ? throw_method_error($f, T) : Union{Missing,$f(nonmissingtype(T))}
end
float(A::AbstractArray{Missing}) = A

for op in (:+, :-, :*, :/, :^, :div, :mod, :rem, :fld, :cld, :log, :hypot)
    @eval $op(::Missing, ::Missing) = missing
    @eval $op(::Missing, ::Number) = missing
    @eval $op(::Number, ::Missing) = missing
end

(^)(::Missing, ::Integer) = missing
(*)(::Missing, ::Union{AbstractString,AbstractChar}) = missing
(*)(::Union{AbstractString,AbstractChar}, ::Missing) = missing
clamp(::Missing, low, high) = missing

for op in (:&, :|, :xor)
    @eval $op(::Missing, ::Missing) = missing
    @eval $op(::Missing, ::Integer) = missing
    @eval $op(x::Integer, ::Missing) = $op(missing, x)
end

(&)(::Missing, x::Bool) = x ? missing : false
(|)(::Missing, x::Bool) = x ? true : missing

rounded_missing(T::Type) = Missing <: T ? missing :
    throw(MissingException("cannot convert a missing value to type $T: use Union{$T, Missing} instead"))

for f in (:round, :ceil, :floor, :trunc)
    @eval $f(::Missing; keywords...) = missing
    @eval $f(::Type{T}, ::Missing) where {T} = rounded_missing(T)
end
round(::Missing, ::RoundingMode; keywords...) = missing
round(::Type{T}, ::Missing, ::RoundingMode) where {T} = rounded_missing(T)

"The first argument that is not `missing`, or `missing` if all are."
coalesce() = missing
coalesce(x, rest...) = x
coalesce(::Missing, rest...) = coalesce(rest...)

"As `coalesce`, but it evaluates its arguments only until one is not `missing`."
macro coalesce(candidates...)
    first_present(:ismissing, missing, candidates...)
end

struct SkipMissing{I}
    x::I
end

"The elements that are not `missing`. They keep their indices."
skipmissing(iterator) = SkipMissing(iterator)

@inline function iterate(s::SkipMissing, state...)
    next = iterate(s.x, state...)
    while next !== nothing
        x = next[1]
        x isa Missing || ismissing(x) || return (x, next[2])
        next = iterate(s.x, next[2])
    end
    return nothing
end

# One flat loop over the source, which can be vectorised.
function fold_left(f, op, init, s::SkipMissing{<:Array})
    next = iterate(s)
    next === nothing && return init
    total = fold_step(op, init, f(next[1]))
    for i in next[2]:length(s.x)
        x = s.x[i]
        x isa Missing || ismissing(x) || (total = op(total, f(x)))
    end
    return total
end

IteratorSize(::Type{<:SkipMissing}) = SizeUnknown()
IteratorEltype(::Type{SkipMissing{I}}) where {I} = IteratorEltype(I)
eltype(::Type{SkipMissing{I}}) where {I} = nonmissingtype(eltype(I))
keys(s::SkipMissing) = Iterators.filter(i -> !ismissing(s.x[i]), keys(s.x))
eachindex(s::SkipMissing) = Iterators.filter(i -> !ismissing(s.x[i]), eachindex(s.x))
filter(keep, s::SkipMissing) = collect(Iterators.filter(keep, s))
show(io::IO, s::SkipMissing) = (print(io, "skipmissing("); show(io, s.x); print(io, ')'))

function getindex(s::SkipMissing, indices...)
    x = s.x[indices...]
    return ismissing(x) ? throw(MissingException("the value at index $indices is missing")) : x
end
