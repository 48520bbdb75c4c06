export promote, promote_rule, promote_type

"""
    promote_rule(::Type{A}, ::Type{B})

Extend this, in either order, to name the type that `promote` gives to a pair of types.
"""
promote_rule(::Type, ::Type) = Union{}
promote_rule(::Type{Any}, ::Type) = Any
promote_rule(::Type{Union{}}, ::Type) = Union{}

"""
    promote_type(types...)

The type that can best hold values of all the given types: `promote_type(Int, Float32) == Float32`.
"""
promote_type() = Union{}
promote_type(T) = T
promote_type(A, B, C, rest...) = promote_type(promote_type(A, B), C, rest...)
function promote_type(::Type{A}, ::Type{B}) where {A,B}
    (A === B || B === Union{}) && return A
    A === Union{} && return B
    forward = promote_rule(A, B)
    backward = promote_rule(B, A)
    if forward === Union{}
        return backward === Union{} ? unruled_promotion(A, B) : backward
    end
    (backward === Union{} || backward === forward) && return forward
    if (forward === A && backward === B) || (forward === B && backward === A)
        throw_conflicting_rules(A, B)
    end
    return promote_type(forward, backward)
end

# `Missing` and `Nothing` stay in a union, whose other members promote.
function unruled_promotion(::Type{A}, ::Type{B}) where {A,B}
    Lacking = Union{Missing,Nothing}
    Left, Right = typesplit(A, Lacking), typesplit(B, Lacking)
    Left === A && Right === B && return typejoin(A, B)
    return Union{typeintersect(Union{A,B}, Lacking),promote_type(Left, Right)}
end

@noinline throw_conflicting_rules(A, B) =
    throw(ArgumentError(string("the two `promote_rule` methods for ", A, " and ", B, " disagree")))

promote_typeof(x) = typeof(x)
promote_typeof(x, y) = promote_type(typeof(x), typeof(y))
promote_typeof(x, y, z, rest...) = promote_type(promote_typeof(x, y), promote_typeof(z, rest...))

"""
    promote(values...)

Convert the values to their common type, as a tuple: `promote(1, 2.5) === (1.0, 2.5)`.
"""
promote() = ()
promote(x) = (x,)
promote(x::T, y::T) where {T} = (x, y)
function promote(x, y)
    T = promote_type(typeof(x), typeof(y))
    a = convert(T, x)
    b = convert(T, y)
    typeof(a) === typeof(x) && typeof(b) === typeof(y) && throw_unpromoted((x, y))
    return (a, b)
end
function promote(x, y, z, rest...)
    given = (x, y, z, rest...)
    T = promote_typeof(given...)
    promoted = convert_each(T, given...)
    typeof(promoted) === typeof(given) && !(typeof(x) === T) && throw_unpromoted(given)
    return promoted
end

convert_each(::Type) = ()
convert_each(::Type{T}, x, rest...) where {T} = (convert(T, x), convert_each(T, rest...)...)

@noinline throw_unpromoted(values::Tuple) =
    error("promotion of types ", join(map(typeof, values), ", ", " and "), " failed to change any arguments")

convert(::Type{T}, x::T) where {T<:Number} = x
convert(::Type{T}, x::Number) where {T<:Number} = T(x)::T
(::Type{T})(x::T) where {T<:Number} = x

promote_rule(::Type{Bool}, ::Type{T}) where {T<:Number} = T

# Each of these types absorbs all those before it.
let lower = Type{Int8}
    for T in (UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Int128, UInt128, Float16, Float32, Float64)
        @eval promote_rule(::Type{$T}, ::$lower) = $T
        lower = Union{lower,Type{T}}
    end
end
