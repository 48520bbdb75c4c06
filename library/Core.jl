# The part of Core that is not Rust: its exports, syntax trees and the exceptions that the runtime throws.
# Base does not exist yet, so top-level code here calls builtins alone.

export Core, Main, Any, Type, Tuple, NamedTuple, NTuple, Function, Nothing, nothing, DataType, Union,
    UnionAll, TypeVar, Vararg, Module, Method, Number, Real, AbstractFloat, Integer, Signed, Unsigned,
    Bool, Int8, Int16, Int32, Int64, Int128, UInt8, UInt16, UInt32, UInt64, UInt128, Int, UInt,
    Float16, Float32, Float64, AbstractChar, Char, AbstractString, String, Symbol, Ref, Ptr, Cvoid,
    AbstractArray, DenseArray, Array, Memory, Expr, QuoteNode, LineNumberNode, GlobalRef, WeakRef,
    IO, Pair, VecElement, UndefInitializer, undef
export Exception, ErrorException, ArgumentError, BoundsError, DivideError, OutOfMemoryError,
    StackOverflowError, InterruptException, UndefRefError, UndefVarError, UndefKeywordError, TypeError,
    MethodError, FieldError, LoadError, InitError, AssertionError, DomainError, InexactError,
    OverflowError, ReadOnlyMemoryError, SegmentationFault, ConcurrencyViolationError
export ===, typeof, isa, <:, typeassert, throw, tuple, getfield, setfield!, isdefined, nfields,
    fieldtype, invoke, invokelatest, applicable, getglobal, setglobal!, isdefinedglobal
export @doc, @__doc__

Expr(head::Symbol, args...) = splat(_expr, (head,), args)
Expr(head::Symbol, a) = _expr(head, a)
Expr(head::Symbol, a, b) = _expr(head, a, b)
Expr(head::Symbol, a, b, c) = _expr(head, a, b, c)
QuoteNode(value) = new(QuoteNode, value)
LineNumberNode(line::Int) = new(LineNumberNode, line, nothing)
LineNumberNode(line::Int, file::Union{Symbol,Nothing}) = new(LineNumberNode, line, file)
LineNumberNode(line::Int, file::String) = new(LineNumberNode, line, symbol(file))
GlobalRef(mod::Module, name::Symbol) = new(GlobalRef, mod, name)

macro doc(text, ex)
    _expr(:escape, _expr(:doc, text, ex))
end

macro latestworld()
    _expr(:latestworld)
end

macro __doc__(ex)
    _expr(:escape, ex)
end

# The parser names these in Core; Base gives them their meaning.
forward_macro(name::Symbol, source::LineNumberNode, text) =
    _expr(:escape, _expr(:macrocall, GlobalRef(Base, name), source, text))

macro cmd(text)
    forward_macro(symbol("@cmd"), __source__, text)
end

macro int128_str(text)
    forward_macro(symbol("@int128_str"), __source__, text)
end

macro uint128_str(text)
    forward_macro(symbol("@uint128_str"), __source__, text)
end

macro big_str(text)
    forward_macro(symbol("@big_str"), __source__, text)
end

"A tuple of `N` elements of type `T`."
const NTuple{N,T} = Tuple{Vararg{T,N}}

"C's `void`."
const Cvoid = Nothing

"The supertype of streams."
abstract type IO end

"The type of `undef`."
struct UndefInitializer end

"Asks an array's constructor to leave the elements uninitialised."
const undef = new(UndefInitializer)

"Two values, `first` and `second`, written `a => b`."
struct Pair{A,B}
    first::A
    second::B
end

"An element of a tuple that C sees as a SIMD vector."
struct VecElement{T}
    value::T
end

TypeVar(name::Symbol) = type_var(name, Union{}, Any)
TypeVar(name::Symbol, upper) = type_var(name, Union{}, upper)
TypeVar(name::Symbol, lower, upper) = type_var(name, lower, upper)
UnionAll(var::TypeVar, body) = union_all(var, body)
Box(contents) = new(Box, contents)
Box() = new(Box)
WeakRef(value) = new(WeakRef, value)
WeakRef() = new(WeakRef, nothing)
Nothing() = nothing
Symbol(name::String) = symbol(name)
Symbol(name::Symbol) = name
Module(name::Symbol=:anonymous, standard_imports::Bool=true, default_names::Bool=true) =
    new_module(name, Main, standard_imports)

include(Core, "core/exceptions.jl")
