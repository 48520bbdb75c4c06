# Arithmetic, comparison and conversion of the fixed-width integers and Bool.

+(x::T, y::T) where {T<:BitInteger} = add_int(x, y)
-(x::T, y::T) where {T<:BitInteger} = sub_int(x, y)
*(x::T, y::T) where {T<:BitInteger} = mul_int(x, y)
*(x::Int, y::Int) = mul_int(x, y)
-(x::BitInteger) = neg_int(x)
/(x::Integer, y::Integer) = float(x) / float(y)
/(x::T, y::T) where {T<:Integer} = float(x) / float(y)
/(x::Int, y::Int) = div_float(sitofp(Float64, x), sitofp(Float64, y))
inv(x::Integer) = float(one(x)) / float(x)

# Mixed integers wrap into their common type, so that `-1 + UInt(1)` needs no check.
for op in (:+, :-, :*, :&, :|, :xor)
    @eval begin
        function $op(x::Integer, y::Integer)
            T = promote_type(typeof(x), typeof(y))
            a = rem(x, T)
            b = rem(y, T)
            typeof(a) === typeof(x) && typeof(b) === typeof(y) && throw_unpromoted((x, y))
            return $op(a, b)
        end
        $op(x::T, y::T) where {T<:Integer} = throw_undefined_operation($(QuoteNode(op)), T)
    end
end

==(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)
!=(x::T, y::T) where {T<:BitInteger} = ne_int(x, y)
isequal(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)
for (Kind, less, at_most) in ((BitSigned, :slt_int, :sle_int), (BitUnsigned, :ult_int, :ule_int))
    @eval begin
        <(x::T, y::T) where {T<:$Kind} = $less(x, y)
        <=(x::T, y::T) where {T<:$Kind} = $at_most(x, y)
        >(x::T, y::T) where {T<:$Kind} = $less(y, x)
        >=(x::T, y::T) where {T<:$Kind} = $at_most(y, x)
        isless(x::T, y::T) where {T<:$Kind} = $less(x, y)
    end
end
==(x::BitSigned, y::BitUnsigned) = !signbit(x) & (unsigned(x) == y)
==(x::BitUnsigned, y::BitSigned) = !signbit(y) & (x == unsigned(y))
<(x::BitSigned, y::BitUnsigned) = signbit(x) | (unsigned(x) < y)
<(x::BitUnsigned, y::BitSigned) = !signbit(y) & (x < unsigned(y))
<=(x::BitSigned, y::BitUnsigned) = signbit(x) | (unsigned(x) <= y)
<=(x::BitUnsigned, y::BitSigned) = !signbit(y) & (x <= unsigned(y))

# Bytes meet literals all the time.
for op in (:(==), :<, :<=, :+, :-, :*, :&)
    @eval $op(x::UInt8, y::Int) = $op(zext_int(Int, x), y)
    @eval $op(x::Int, y::UInt8) = $op(x, zext_int(Int, y))
end

min(x::Int, y::Int) = Core.ifelse(slt_int(y, x), y, x)
max(x::Int, y::Int) = Core.ifelse(slt_int(y, x), x, y)

signbit(x::BitSigned) = slt_int(x, zero(x))
signbit(x::Int) = slt_int(x, 0)
signbit(::Union{Bool,Unsigned}) = false
abs(x::BitSigned) = Core.ifelse(signbit(x), neg_int(x), x)
abs(x::Union{Bool,Unsigned}) = x
sign(x::Int) = Core.ifelse(slt_int(0, x), 1, ashr_int(x, 63))
uabs(x::Integer) = abs(x)
uabs(x::BitSigned) = unsigned(abs(x))
iszero(x::Int) = eq_int(x, 0)
isone(x::Int) = eq_int(x, 1)
isodd(x::BitInteger) = rem(x, Bool)
iseven(x::BitInteger) = not_int(rem(x, Bool))
isnan(::Integer) = false
isinf(::Integer) = false

@noinline throw_inexact(name::Symbol, T::Type, x) = throw(InexactError(name, T, x))
@noinline throw_inexact(T::Type, x) = throw(InexactError(nameof(T), T, x))

for T in BitInteger_types
    narrow_signed = narrow_unsigned = wider = other_sign = Union{}
    for S in BitInteger_types
        if Core.sizeof(T) < Core.sizeof(S)
            wider = Union{wider,S}
        elseif Core.sizeof(T) == Core.sizeof(S)
            S === T || (other_sign = S)
        elseif S <: Signed
            narrow_signed = Union{narrow_signed,S}
        else
            narrow_unsigned = Union{narrow_unsigned,S}
        end
    end
    nought = xor_int(typemax(T), typemax(T))
    unit = neg_int(not_int(nought))
    @eval begin
        zero(::Union{$T,Type{$T}}) = $nought
        one(::Union{$T,Type{$T}}) = $unit
        rem(x::$other_sign, ::Type{$T}) = bitcast($T, x)
        function $T(x::$other_sign)
            signbit(signed(x)) && throw_inexact(:convert, $T, x)
            return bitcast($T, x)
        end
    end
    if wider !== Union{}
        @eval rem(x::$wider, ::Type{$T}) = trunc_int($T, x)
        @eval function $T(x::$wider)
            narrowed = trunc_int($T, x)
            fits = $(T <: Signed ? :(eq_int(sext_int(typeof(x), narrowed), x) & (x isa Signed || !signbit(narrowed))) :
                                   :(eq_int(zext_int(typeof(x), narrowed), x)))
            fits || throw_inexact(:trunc, $T, x)
            return narrowed
        end
    end
    if narrow_signed === Union{}
        @eval rem(x::Bool, ::Type{$T}) = bitcast($T, x)
        @eval $T(x::Bool) = bitcast($T, x)
    else
        @eval begin
            rem(x::$narrow_signed, ::Type{$T}) = sext_int($T, x)
            rem(x::Union{Bool,$narrow_unsigned}, ::Type{$T}) = zext_int($T, x)
            $T(x::Union{Bool,$narrow_unsigned}) = zext_int($T, x)
        end
        if T <: Signed
            @eval $T(x::$narrow_signed) = sext_int($T, x)
        else
            @eval $T(x::$narrow_signed) = signbit(x) ? throw_inexact(:trunc, $T, x) : sext_int($T, x)
        end
    end
end

rem(x::T, ::Type{T}) where {T<:Integer} = x
rem(x::Integer, ::Type{T}) where {T<:Integer} = convert(T, x)
rem(x::Integer, ::Type{Bool}) = !iszero(x & 1)
rem(x::Bool, ::Type{Bool}) = x
rem(x::BitInteger, ::Type{Bool}) = ne_int(and_int(x, one(x)), zero(x))
rem(x::BitSigned, ::Type{Unsigned}) = unsigned(x)
rem(x::BitUnsigned, ::Type{Signed}) = signed(x)
mod(x::Integer, ::Type{T}) where {T<:Integer} = rem(x, T)

Bool(x::Real) = x == 0 ? false : x == 1 ? true : throw_inexact(Bool, x)
Bool(x::Bool) = x
zero(::Union{Bool,Type{Bool}}) = false
one(::Union{Bool,Type{Bool}}) = true
iszero(x::Bool) = not_int(x)
isone(x::Bool) = x
sign(x::Bool) = x
+(x::Bool) = zext_int(Int, x)
-(x::Bool) = neg_int(zext_int(Int, x))
+(x::Bool, y::Bool) = add_int(zext_int(Int, x), zext_int(Int, y))
-(x::Bool, y::Bool) = sub_int(zext_int(Int, x), zext_int(Int, y))
*(x::Bool, y::Bool) = and_int(x, y)
+(x::Int, y::Bool) = add_int(x, zext_int(Int, y))
+(x::Bool, y::Int) = add_int(zext_int(Int, x), y)
==(x::Bool, y::Bool) = x === y
<(x::Bool, y::Bool) = and_int(y, not_int(x))
<=(x::Bool, y::Bool) = or_int(y, not_int(x))

# `false` is a strong zero: it leaves a sum alone, and wipes out even NaN in a product.
+(x::Bool, y::AbstractFloat) = ifelse(x, oneunit(y) + y, y)
*(x::Bool, y::AbstractFloat) = ifelse(x, y, copysign(zero(y), y))
+(x::AbstractFloat, y::Bool) = y + x
*(x::AbstractFloat, y::Bool) = y * x
