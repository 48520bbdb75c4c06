export convert, oftype

"`x` as a value of type `T`. Assignment to a typed field, variable or element calls this."
convert(::Type{T}, x::T) where {T} = x
convert(::Type{Any}, x) = x

# A union with `Nothing` or `Missing` converts to its other members.
for Lacking in (Nothing, Missing, Union{Nothing,Missing})
    @eval convert(::Type{T}, x::T) where {T>:$Lacking} = x
    @eval convert(::Type{T}, x) where {T>:$Lacking} = convert(present_type(T), x)
end

@assume_effects :foldable function present_type(T::Type)
    Present = typesplit(T, Union{Nothing,Missing})
    Present === Union{} && error("cannot convert a value to ", Nothing <: T ? "nothing" : "missing", " for assignment")
    return Present
end

"`y` converted to the type of `x`."
oftype(x, y) = y isa typeof(x) ? y : convert(typeof(x), y)::typeof(x)

copy(ex::Expr) = Core.copy_ast(ex)
(==)(a::Expr, b::Expr) = a.head === b.head && isequal(a.args, b.args)
(==)(a::QuoteNode, b::QuoteNode) = isequal(a.value, b.value)

"Whether a value is an `Expr` with a given head, and perhaps a given number of arguments."
isexpr(ex, head::Symbol) = ex isa Expr && ex.head === head
isexpr(ex, heads) = ex isa Expr && ex.head in heads
isexpr(ex, heads, count::Int) = isexpr(ex, heads) && length(ex.args) === count
