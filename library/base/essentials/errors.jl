export error, rethrow, DimensionMismatch, KeyError, EOFError, SystemError, StringIndexError, MissingException,
    CanonicalIndexError, InvalidStateException, CompositeException, CapturedException

"Throws an `ErrorException` whose message is the arguments, printed."
@noinline error(message::AbstractString) = throw(ErrorException(message))
@noinline error(parts...) = throw(ErrorException(string(parts...)))

"Throws again the exception being handled, or another in its place, keeping its trace."
rethrow() = Core.rethrow()
rethrow(exception) = Core.rethrow(exception)

"The sizes of some arrays do not agree."
struct DimensionMismatch <: Exception
    msg::AbstractString
end
DimensionMismatch() = DimensionMismatch("")

"A dictionary or set does not hold `key`."
struct KeyError <: Exception
    key::Any
end

"A stream has no more to read."
struct EOFError <: Exception end

"A call of the operating system failed with the code `errnum`."
struct SystemError <: Exception
    prefix::String
    errnum::Int32
    extrainfo::Any
end
SystemError(prefix::AbstractString, errnum::Integer) = SystemError(prefix, errnum, nothing)
SystemError(prefix::AbstractString) = SystemError(prefix, Libc.errno(), nothing)

"`index` lies inside a character of `string`."
struct StringIndexError <: Exception
    string::AbstractString
    index::Int
end

"An operation that needs a value met `missing`."
struct MissingException <: Exception
    msg::AbstractString
end

"An array type lacks the indexing method that its `IndexStyle` calls for."
struct CanonicalIndexError <: Exception
    func::String
    type::Any
end

"An object, such as a closed channel, is in a state that does not allow the operation."
struct InvalidStateException <: Exception
    msg::String
    state::Symbol
end

"Several exceptions, as from several tasks."
struct CompositeException <: Exception
    exceptions::Vector{Any}
end
CompositeException() = CompositeException(Any[])

"An exception kept with its trace."
struct CapturedException <: Exception
    ex::Any
    processed_bt::Vector{Any}
end

length(e::CompositeException) = length(e.exceptions)
isempty(e::CompositeException) = isempty(e.exceptions)
iterate(e::CompositeException, state...) = iterate(e.exceptions, state...)
push!(e::CompositeException, exception) = push!(e.exceptions, exception)

@noinline throw_argument_error(parts...) = throw(ArgumentError(string(parts...)))
@noinline throw_bounds_error(collection, index) = throw(BoundsError(collection, index))
@noinline throw_key_error(key) = throw(KeyError(key))
@noinline throw_method_error(f, arguments...) = throw(MethodError(f, arguments, Core.current_world()))
@noinline kwerr(keywords, arguments...) = throw_method_error(Core.kwcall, keywords, arguments...)
