"The supertype of errors."
abstract type Exception end

abstract type WrappedException <: Exception end

"A failure that has only a message. `error` throws it."
struct ErrorException <: Exception
    msg::AbstractString
end

"A function was given an argument that it cannot accept."
struct ArgumentError <: Exception
    msg::AbstractString
end

"The index `i` lies outside the collection `a`."
struct BoundsError <: Exception
    a::Any
    i::Any
    BoundsError() = new()
    BoundsError(a) = new(a)
    BoundsError(a, i) = new(a, i)
end

"An integer was divided by zero, or the quotient does not fit."
struct DivideError <: Exception end

"Memory could not be allocated."
struct OutOfMemoryError <: Exception end

"Calls were nested too deeply."
struct StackOverflowError <: Exception end

"The program was interrupted, as by Ctrl-C."
struct InterruptException <: Exception end

"A field or element was read before it was given a value."
struct UndefRefError <: Exception end

"Memory that can only be read was written to."
struct ReadOnlyMemoryError <: Exception end

"Memory that the process does not own was touched."
struct SegmentationFault <: Exception end

"The variable `var` has no value."
struct UndefVarError <: Exception
    var::Symbol
    world::UInt
    scope::Any
    UndefVarError(var::Symbol) = new(var, current_world())
    UndefVarError(var::Symbol, scope) = new(var, current_world(), scope)
    UndefVarError(var::Symbol, world::UInt, scope) = new(var, world, scope)
end

"The required keyword argument `var` was not given."
struct UndefKeywordError <: Exception
    var::Symbol
end

"The value `got` does not have the type `expected`."
struct TypeError <: Exception
    func::Symbol
    context::Any
    expected::Any
    got::Any
end
TypeError(func::Symbol, expected, got) = TypeError(func, "", expected, got)

"No single method of `f` fits the arguments `args`."
struct MethodError <: Exception
    f::Any
    args::Any
    world::UInt
end
MethodError(f, args) = MethodError(f, args, 0xffffffffffffffff)

"The type `type` has no field named `field`."
struct FieldError <: Exception
    type::DataType
    field::Symbol
end

"`error` was thrown while a file was being evaluated."
struct LoadError <: WrappedException
    file::AbstractString
    line::Int
    error::Any
end

"`error` was thrown by a module's `__init__`."
struct InitError <: WrappedException
    mod::Symbol
    error::Any
end

"The condition of an `@assert` was false."
struct AssertionError <: Exception
    msg::AbstractString
end
AssertionError() = AssertionError("")

"The value `val` lies outside a function's domain."
struct DomainError <: Exception
    val::Any
    msg::AbstractString
end
DomainError(val) = DomainError(val, "")

"A conversion would lose information. `InexactError(func, T, value)` keeps the last two in `args`."
struct InexactError <: Exception
    func::Symbol
    args::Any
    InexactError(func::Symbol, args...) = new(func, args)
end

"A result is too large for its type."
struct OverflowError <: Exception
    msg::AbstractString
end

"A lock, task or shared structure was used against its rules."
struct ConcurrencyViolationError <: Exception
    msg::AbstractString
end
