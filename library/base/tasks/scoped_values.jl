public ScopedValues

"Values that hold for the length of a call, in the tasks that it starts too."
module ScopedValues

export ScopedValue, with, @with
public get

"""
A value that `with` sets for the length of a call, and `x[]` reads.

```julia
julia> using Base.ScopedValues

julia> level = ScopedValue(1);

julia> with(() -> level[], level => 2), level[]
(2, 1)
```
"""
mutable struct ScopedValue{T}
    const default::Union{Some{T},Nothing}

    ScopedValue{T}() where {T} = new{T}(nothing)
    ScopedValue{T}(default) where {T} = new{T}(Some{T}(default))
end

ScopedValue(default::T) where {T} = ScopedValue{T}(default)

# One setting, and those outside it. Each variable stands in a chain at most once.
struct Scope
    variable::ScopedValue
    value::Any
    outer::Union{Scope,Nothing}
end

without(::Nothing, ::ScopedValue) = nothing
function without(scope::Scope, variable::ScopedValue)
    return scope.variable === variable ? scope.outer : Scope(scope.variable, scope.value, without(scope.outer, variable))
end

function extended(scope::Union{Scope,Nothing}, variable::ScopedValue{T}, value) where {T}
    return Scope(variable, convert(T, value), without(scope, variable))
end

"`Some` of a scoped value, or `nothing` if it has none here."
function get(variable::ScopedValue{T}) where {T}
    scope = current_task().scope::Union{Scope,Nothing}
    while scope !== nothing
        scope.variable === variable && return Some{T}(scope.value::T)
        scope = scope.outer
    end
    return variable.default
end

Base.getindex(variable::ScopedValue) = (found = get(variable); found === nothing ? throw(KeyError(variable)) : something(found))
Base.isassigned(variable::ScopedValue) = get(variable) !== nothing
Base.eltype(::Type{ScopedValue{T}}) where {T} = T

function Base.show(io::IO, variable::ScopedValue)
    found = get(variable)
    print(io, typeof(variable), '(')
    found === nothing ? print(io, "undefined") : show(IOContext(io, :typeinfo => eltype(variable)), something(found))
    print(io, ')')
end

# Gives the scope to go back to.
function enter_scope(settings::Pair{<:ScopedValue}...)
    task = current_task()
    outer = task.scope
    task.scope = foldl((scope, setting) -> extended(scope, setting.first, setting.second), settings; init=outer)
    return outer
end

"Evaluates the last expression with the settings before it, each `variable => value`."
macro with(arguments...)
    quote
        outer = enter_scope($(map(esc, arguments[1:end-1])...))
        $(Expr(:tryfinally, esc(arguments[end]), :(current_task().scope = outer)))
    end
end

"Calls `f` with some scoped values set."
with(f, settings::Pair{<:ScopedValue}...) = @with settings... f()

end
