# The messages of exceptions.

export showerror

"Writes the message of an exception, and its trace if one is given."
showerror(io::IO, e) = show(io, e)
showerror(io::IO, e::ErrorException) = print(io, e.msg)

const ExceptionWithMessage = Union{
    ArgumentError,AssertionError,OverflowError,DimensionMismatch,MissingException,InvalidStateException,
}

showerror(io::IO, e::ExceptionWithMessage) = print(io, nameof(typeof(e)), ": ", e.msg)
showerror(io::IO, e::Union{InterruptException,StackOverflowError}) = print(io, nameof(typeof(e)), ':')
showerror(io::IO, ::DivideError) = print(io, "DivideError: integer division error")
showerror(io::IO, ::UndefRefError) = print(io, "UndefRefError: access to undefined reference")
showerror(io::IO, ::EOFError) = print(io, "EOFError: read end of file")
showerror(io::IO, e::UndefKeywordError) = print(io, "UndefKeywordError: keyword argument `", e.var, "` not assigned")
showerror(io::IO, e::CanonicalIndexError) = print(io, "CanonicalIndexError: ", e.func, " not defined for ", e.type)
showerror(io::IO, e::KeyError) = print(io, "KeyError: key ", shown_text(with_setting(io, :limit, true), e.key),
    " not found")
showerror(io::IO, e::InexactError) = show_call(io, "InexactError: $(e.func)", inexact_arguments(e)...)

# A conversion is named after its type, which is then not repeated.
function inexact_arguments(e::InexactError)
    isempty(e.args) && return ()
    return e.args[1] isa Union{DataType,UnionAll} && nameof(e.args[1]) === e.func ? e.args[2:end] : e.args
end

function showerror(io::IO, e::DomainError)
    print(io, "DomainError with ")
    print(with_setting(io, :limit, true), e.val)
    print(io, ":\n", e.msg)
end

function showerror(io::IO, e::SystemError)
    print(io, "SystemError", e.extrainfo === nothing ? "" : " (with $(e.extrainfo))")
    print(io, ": ", e.prefix, ": ", Libc.strerror(e.errnum))
end

index_text(index) = repr(index; context=:limit => true)
index_text(index::Slice) = index_text(index.indices)
index_text(index::OneTo) = index_text(UnitRange(index))
index_text(::Colon) = ":"
index_text(index::CartesianIndex) = join(index.I, ", ")
index_text(index::LogicalIndex) = summary(index.mask)
index_text(mask::AbstractArray{Bool}) = summary(mask)

function showerror(io::IO, e::BoundsError)
    print(io, "BoundsError")
    isdefined(e, :a) && print(io, ": attempt to access ", summary(e.a))
    isdefined(e, :i) && print(io, " at index [", e.i isa Tuple ? join(map(index_text, e.i), ", ") :
        index_text(e.i), ']')
    return nothing
end

function showerror(io::IO, e::StringIndexError)
    print(io, "StringIndexError: invalid index [", e.index, ']')
    checkbounds(Bool, e.string, e.index) || return
    before = thisind(e.string, e.index)
    nearby = [i for i in (before, nextind(e.string, before)) if i <= ncodeunits(e.string)]
    print(io, ", valid nearby ", length(nearby) == 1 ? "index " : "indices ")
    join(io, ["[$i]=>$(repr(e.string[i]))" for i in nearby], ", ")
end

function showerror(io::IO, e::UndefVarError)
    print(io, "UndefVarError: `", e.var, "` ")
    owner = isdefined(e, :scope) && e.scope isa Module ? module_that_lacks(e.scope, e.var) : nothing
    owner === nothing || return print(io, "is a public name of Julia's `", module_path(owner), "` that Limpid does not have yet.")
    print(io, "not defined")
    isdefined(e, :scope) || return
    if e.scope isa Module
        print(io, " in `", e.scope, "`\nSuggestion: check for spelling errors or missing imports.")
    elseif e.scope === :static_parameter
        print(io, " in static parameter matching\nSuggestion: the arguments of this call leave the parameter open.")
    elseif e.scope !== nothing
        print(io, " in ", e.scope, " scope")
        print(io, "\nSuggestion: an assignment here makes the name local, which hides any global.")
    end
end

function showerror(io::IO, e::FieldError)
    print(io, "FieldError: type ", e.type.name.wrapper, " has no field `", e.field, '`')
    names = known_field_count(e.type) === nothing ? () : fieldnames(e.type)
    if isempty(names)
        print(io, "; ", e.type.name.wrapper, " has no fields at all.")
    elseif e.type <: AbstractDict
        print(io, "\nTo read a key of a dictionary, index it: dict[", repr(e.field), ']')
    else
        print(io, ", available fields: ", join(("`$name`" for name in names), ", "))
    end
end

function showerror(io::IO, e::TypeError)
    print(io, "TypeError: ")
    e.expected === Bool && e.func in (:if, :&&, :||) &&
        return print(io, "non-boolean (", typeof(e.got), ") used in boolean context")
    print(io, "in ", e.func)
    e.context == "" || print(io, e.func === Symbol("keyword argument") ? " " : ", in ", e.context)
    print(io, ", expected ", e.expected, ", got ")
    e.got isa Type ? print(io, "Type{", e.got, '}') : print(io, "a value of type ", typeof(e.got))
end

function showerror(io::IO, e::CompositeException)
    isempty(e) && return print(io, "CompositeException()\n")
    showerror(io, e.exceptions[1])
    length(e) > 1 && print(io, "\n\n...and ", counted(length(e) - 1, "more exception"), ".\n")
    return nothing
end

showerror(io::IO, e::CapturedException) = showerror(io, e.ex, e.processed_bt)
showerror(io::IO, e::Union{LoadError,InitError}) = showerror(io, e, Any[])

function showerror(io::IO, e, trace; backtrace::Bool=true)
    showerror(io, e)
    backtrace && show_backtrace(io, trace)
    return nothing
end

function showerror(io::IO, e::LoadError, trace; backtrace::Bool=true)
    e.error isa LoadError || print(io, "LoadError: ")
    showerror(io, e.error, trace; backtrace)
    print(io, "\nin expression starting at ", e.file, ':', e.line)
end

function showerror(io::IO, e::InitError, trace; backtrace::Bool=true)
    print(io, "InitError: ")
    showerror(io, e.error, trace; backtrace)
    print(io, "\nduring initialization of module ", e.mod)
end
