export Enum, @enum

module Enums

import Base: Symbol, Integer, show, print, isless, typemin, typemax, instances, cconvert, read, write
using Base: isexpr, throw_argument_error
using Core.Intrinsics: bitcast

export Enum, @enum

"The supertype of the types that `@enum` defines. `T` is the integer type of their values."
abstract type Enum{T<:Integer} end

struct Members{T<:Integer}
    names::Vector{Symbol}
    values::Vector{T}
    lowest::T
    highest::T
    has_gaps::Bool
end

# `@enum` gives this a method that returns the `Members` of its type.
function members end

basetype(::Type{<:Enum{T}}) where {T} = T
namemap(E::Type{<:Enum}) = Dict(zip(members(E).values, members(E).names))

@noinline throw_invalid_value(E::Type, x::Integer) = throw_argument_error("invalid value for Enum ", nameof(E), ": ", x)

function (::Type{E})(x::Integer) where {E<:Enum}
    known = members(E)
    (known.has_gaps ? x in known.values : known.lowest <= x <= known.highest) || throw_invalid_value(E, x)
    return bitcast(E, convert(basetype(E), x))
end

Integer(x::Enum{T}) where {T} = bitcast(T, x)
(::Type{I})(x::Enum{T}) where {I<:Integer,T} = I(bitcast(T, x))::I
cconvert(::Type{I}, x::Enum) where {I<:Integer} = I(x)
typemin(::Type{E}) where {E<:Enum} = E(members(E).lowest)
typemax(::Type{E}) where {E<:Enum} = E(members(E).highest)
isless(x::E, y::E) where {E<:Enum} = isless(Integer(x), Integer(y))
write(io::IO, x::Enum) = write(io, Integer(x))
read(io::IO, ::Type{E}) where {E<:Enum} = E(read(io, basetype(E)))
Base.Broadcast.broadcastable(x::Enum) = Ref(x)

function Symbol(x::Enum)
    known = members(typeof(x))
    i = findfirst(==(Integer(x)), known.values)
    return i === nothing ? Symbol("<invalid #", Integer(x), ">") : known.names[i]
end

print(io::IO, x::Enum) = print(io, Symbol(x))

function show(io::IO, x::Enum)
    name = Symbol(x)
    viewer, home = get(io, :module, Main), parentmodule(typeof(x))
    is_visible = viewer isa Module && isdefined(viewer, name) && getglobal(viewer, name) === x
    is_visible || get(io, :compact, false)::Bool || print(io, home, '.')
    print(io, name)
end

function show(io::IO, ::MIME"text/plain", x::Enum)
    print(io, x, "::")
    show(IOContext(io, :compact => true), typeof(x))
    print(io, " = ")
    show(io, Integer(x))
end

function show(io::IO, ::MIME"text/plain", E::Type{<:Enum})
    isconcretetype(E) || return show(io, E)
    print(io, "Enum ", E, ':')
    for x in instances(E)
        print(io, '\n', Symbol(x), " = ")
        show(io, Integer(x))
    end
end

function read_members(mod::Module, name::Symbol, ::Type{T}, declarations) where {T<:Integer}
    names, values = Symbol[], T[]
    for declaration in declarations
        declaration isa LineNumberNode && continue
        if declaration isa Symbol
            !isempty(values) && values[end] == typemax(T) &&
                throw_argument_error("overflow in value \"", declaration, "\" of Enum ", name)
            member, value = declaration, isempty(values) ? zero(T) : values[end] + one(T)
        elseif isexpr(declaration, (:(=), :kw), 2) && declaration.args[1] isa Symbol
            member, value = declaration.args[1], Core.eval(mod, declaration.args[2])
            value isa Integer ||
                throw_argument_error("invalid value for Enum ", name, ", ", declaration, "; values must be integers")
        else
            throw_argument_error("invalid argument for Enum ", name, ": ", declaration)
        end
        Base.isidentifier(member) ||
            throw_argument_error("invalid name for Enum ", name, "; \"", member, "\" is not a valid identifier")
        clash = findfirst(==(value), values)
        clash === nothing || throw_argument_error("both ", member, " and ", names[clash], " have value ", value,
                                                  " in Enum ", name, "; values must be unique")
        member in names && throw_argument_error("name \"", member, "\" in Enum ", name, " is not unique")
        push!(names, member)
        push!(values, value)
    end
    isempty(names) && throw_argument_error("no arguments given for Enum ", name)
    lowest, highest = extrema(values)
    return Members{T}(names, values, lowest, highest, highest - lowest != length(values) - 1)
end

"Defines a type and a constant for each of its values: `@enum Fruit::UInt8 apple=1 pear`."
macro enum(heading, declarations...)
    name, T = heading, Int32
    if isexpr(heading, :(::), 2)
        name, T = heading.args[1], Core.eval(__module__, heading.args[2])
        T isa DataType && T <: Integer && isbitstype(T) || throw_argument_error("invalid base type for Enum ", name, ", ",
            heading, "=::", T, "; base type must be an integer primitive type")
    end
    name isa Symbol || throw_argument_error("invalid type expression for enum ", heading)
    is_block = length(declarations) == 1 && isexpr(declarations[1], :block)
    known = read_members(__module__, name, T, is_block ? declarations[1].args : declarations)
    code = Expr(:toplevel, :(primitive type $name <: $(Enum{T}) $(8 * sizeof(T)) end),
                :($Enums.members(::$Type{$name}) = $known))
    for (member, value) in zip(known.names, known.values)
        push!(code.args, :(const $member = $bitcast($name, $value)))
    end
    push!(code.args, :($Base.instances(::$Type{$name}) = ($(known.names...),)), nothing)
    return esc(code)
end

end

using .Enums
