# Questions about types, values and modules.

export supertype, isconcretetype, isabstracttype, isprimitivetype, isstructtype, ismutabletype, ismutable,
    isimmutable, isbitstype, isbits, isdispatchtuple, fieldnames, fieldname, fieldcount, fieldtypes, fieldoffset,
    hasfield, sizeof, nameof, parentmodule, fullname, isconst, typeintersect, nonmissingtype, instances

unwrap_unionall(T) = T
@assume_effects :foldable unwrap_unionall(T::UnionAll) = unwrap_unionall(T.body)

# Binds in `body` the variables that `wrapper` binds.
rewrap_unionall(body, wrapper) = body
@assume_effects :foldable rewrap_unionall(body, wrapper::UnionAll) =
    UnionAll(wrapper.var, rewrap_unionall(body, wrapper.body))

isvarargtype(T) = T isa TypeofVararg
unwrapva(T) = T
unwrapva(T::TypeofVararg) = isdefined(T, :T) ? T.T : Any
isvatuple(T::DataType) = length(T.parameters) > 0 && T.parameters[length(T.parameters)] isa TypeofVararg
isvatuple(T::UnionAll) = isvatuple(unwrap_unionall(T))
has_free_typevars(T) = Core.has_free_typevars(T)
isType(T) = T isa DataType && T.name === Type.body.name

typename(T::DataType) = T.name
typename(T::UnionAll) = typename(T.body)
function typename(T::Union)
    name = typename(T.a)
    name === typename(T.b) || error("typename does not apply to unions whose components have different typenames")
    return name
end

union_members(T) = (T,)
union_members(::TypeofBottom) = ()
@assume_effects :foldable union_members(T::Union) = (union_members(T.a)..., union_members(T.b)...)

"A vector of the members of a union."
uniontypes(T) = Any[union_members(T)...]

"The type that `T` was declared a subtype of."
@assume_effects :foldable supertype(T::DataType) = T.super
@assume_effects :foldable supertype(T::UnionAll) = UnionAll(T.var, supertype(T.body))

"Whether values can have exactly the type `T`."
isconcretetype(T) = Core.is_concrete(T)

"Whether `T` was declared with `abstract type`."
isabstracttype(T) = Core.is_abstract(unwrap_unionall(T))

"Whether `T` was declared with `primitive type`."
isprimitivetype(T) = Core.is_primitive(unwrap_unionall(T))

"Whether `T` was declared with `struct` or `mutable struct`."
isstructtype(T) = unwrap_unionall(T) isa DataType && !isabstracttype(T) && !isprimitivetype(T)

"Whether `T` was declared with `mutable struct`."
ismutabletype(T) = Core.is_mutable(unwrap_unionall(T))

"Whether the type of `x` is mutable."
ismutable(x) = Core.is_mutable(typeof(x))

"The negation of `ismutable`."
isimmutable(x) = !ismutable(x)

"Whether `T` is immutable and holds no references."
isbitstype(T) = Core.is_bits(T)

"Whether the type of `x` is immutable and holds no references."
isbits(x) = Core.is_bits(typeof(x))

"Whether a type has exactly one value."
issingletontype(T) = T isa DataType && isdefined(T, :instance)
isbitsunion(T) = T isa Union && Core.is_stored_inline(T)
allocatedinline(T) = Core.is_stored_inline(T)
datatype_alignment(T::DataType) = Core.alignment(T)
aligned_sizeof(T::Type) = Core.element_size(T)

"Whether `T` is a tuple type that could be the exact type of a call's arguments."
function isdispatchtuple(T)
    T isa DataType && T <: Tuple && !has_free_typevars(T) || return false
    for P in T.parameters
        isconcretetype(P) || isType(P) || return false
    end
    return true
end

# The number of fields, or `nothing` where the type leaves it open.
@assume_effects :foldable function known_field_count(T)
    body = unwrap_unionall(T)
    body isa DataType && !Core.is_abstract(body) || return nothing
    if body.name === Tuple.name
        return isvatuple(body) ? nothing : length(body.parameters)
    elseif body.name === typename(NamedTuple)
        names = body.parameters[1]
        return names isa Tuple ? nfields(names) : known_field_count(body.parameters[2])
    end
    return length(body.name.names)
end

"The number of fields that an instance of `T` has."
@assume_effects :foldable function fieldcount(T::Type)
    T === Union{} && throw_argument_error("Union{} has no instances, so it has no number of fields")
    count = known_field_count(T)
    count === nothing && throw_argument_error("type does not have a definite number of fields")
    return count::Int
end

"The tuple of the names of the fields of `T`."
@assume_effects :foldable function fieldnames(T::Type)
    count = fieldcount(T)
    body = unwrap_unionall(T)
    body.name === Tuple.name && return ntuple(identity, count)
    body.name === typename(NamedTuple) || return (body.name.names...,)
    names = body.parameters[1]
    names isa Tuple || throw_argument_error("type does not have definite field names")
    return names
end

"The name of field `i` of `T`."
function fieldname(T::Type, i::Integer)
    names = fieldnames(T)
    count = length(names)
    i < 1 && throw_argument_error("Field numbers must be positive integers. ", i, " is invalid.")
    i > count && throw_argument_error("Cannot access field ", i, " since type ", T, " only has ", count,
                                      count == 1 ? " field." : " fields.")
    return names[i]
end

"The tuple of the declared types of the fields of `T`."
@assume_effects :foldable fieldtypes(T::Type) = ntuple(i -> fieldtype(T, i), fieldcount(T))

"The position in bytes of field `i` within `T`."
fieldoffset(T::DataType, i::Integer) = UInt(Core.field_offset(T, Int(i)))

@assume_effects :foldable function fieldindex(T::Type, name::Symbol, must_exist::Bool=true)
    i = 0
    for candidate in (known_field_count(T) === nothing ? () : fieldnames(T))
        i += 1
        candidate === name && return i
    end
    must_exist && throw(FieldError(unwrap_unionall(T), name))
    return 0
end

"Whether `T` has a field of that name."
hasfield(T::Type, name::Symbol) = fieldindex(T, name, false) > 0

"The size in bytes of a value, or of the values of a type."
sizeof(x) = Core.sizeof(x)

"The name of a type, function or module, as a `Symbol`."
nameof(T::DataType) = T.name.name
nameof(T::UnionAll) = nameof(unwrap_unionall(T))
nameof(f::Function) = function_name(typeof(f).name)
nameof(m::Module) = getfield(m, 1)::Symbol

# Top-level modules other than Main are evaluated in this one, and count as their own parents.
baremodule __toplevel__ end

"The module in which a type, function, method or module was defined."
parentmodule(m::Module) = m === Base ? Main : getfield(m, 2) === __toplevel__ ? m : getfield(m, 2)::Module
parentmodule(T::DataType) = T.name.module
parentmodule(T::UnionAll) = parentmodule(unwrap_unionall(T))
parentmodule(f::Function) = parentmodule(typeof(f))
parentmodule(m::Method) = m.module

is_root_module(m::Module) = parentmodule(m) === m || m === Base || m === Core
"The top-level module around a module."
moduleroot(m::Module) = is_root_module(m) ? m : moduleroot(parentmodule(m))

"The tuple of names that leads from a top-level module to `m`."
fullname(m::Module) = is_root_module(m) ? (nameof(m),) : (fullname(parentmodule(m))..., nameof(m))

"Whether a global, or a field of a type, cannot be assigned again."
isconst(m::Module, name::Symbol) = Core.is_const(m, name)
isconst(ref::GlobalRef) = Core.is_const(ref.mod, ref.name)
isconst(T::Type, i::Int) = !ismutabletype(T) || Core.is_const_field(unwrap_unionall(T), i)
isconst(T::Type, name::Symbol) = hasfield(T, name) && isconst(T, fieldindex(T, name))

# A type's name lists its atomic fields by the negatives of their numbers.
isfieldatomic(T::Type, i::Int) = -i in typename(T).constfields
isfieldatomic(T::Type, name::Symbol) = isfieldatomic(T, fieldindex(T, name))

"Whether a module exports a name."
isexported(m::Module, name::Symbol) = Core.is_exported(m, name)
"Whether a module exports a name or declares it public."
ispublic(m::Module, name::Symbol) = Core.is_public(m, name)
binding_module(m::Module, name::Symbol) = Core.binding_module(m, name)

"A type that holds every value that is in both `A` and `B`."
typeintersect(A::Type, B::Type) = Core.intersect_types(A, B)

morespecific(A::Type, B::Type) = Core.more_specific(A, B)

(==)(A::Type, B::Type) = A <: B && B <: A

# The members of the union `T` that are not subtypes of `Removed`.
@assume_effects :foldable function typesplit(T, Removed)
    T <: Removed && return Union{}
    return T isa Union ? Union{typesplit(T.a, Removed),typesplit(T.b, Removed)} : T
end

"`T` without `Missing`."
nonmissingtype(T::Type) = typesplit(T, Missing)
nonnothingtype(T::Type) = typesplit(T, Nothing)

"All the values of an enumerated type."
function instances end

# The type by which dispatch knows a value.
dispatch_type(x) = Core.captured_type(x)
Core.eval(Core, :(const Typeof = $dispatch_type))

# The inferred result of `f` on arguments of these types. It starts the compiler, so ask only as a last resort.
promote_op(f, types::Type...) = Core.return_type(Tuple{dispatch_type(f),types...})

tuple_type_head(T::Type) = fieldtype(T, 1)
@assume_effects :foldable function tuple_type_tail(T::Type)
    body = unwrap_unionall(T)
    isvatuple(body) && length(body.parameters) === 1 && return T
    return rewrap_unionall(Tuple{without_first(body.parameters...)...}, T)
end
