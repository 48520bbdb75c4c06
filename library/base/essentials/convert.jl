export convert, oftype

"`x` as a value of type `T`. Assignment to a typed field, variable or element calls this."
convert(::Type{T}, x::T) where {T} = x
convert(::Type{Any}, x) = x

# A union with `Nothing` or `Missing` converts to its other members.
function convert(::Type{T}, x) where {T}
    Present = typesplit(T, Union{Nothing,Missing})
    Present === T && throw_method_error(convert, T, x)
    Present === Union{} && error(Nothing <: T ? "cannot convert a value to nothing for assignment" :
                                                "cannot convert a value to missing for assignment")
    return convert(Present, x)
end

"`y` converted to the type of `x`."
oftype(x, y) = y isa typeof(x) ? y : convert(typeof(x), y)::typeof(x)

copy(ex::Expr) = Core.copy_ast(ex)
(==)(a::Expr, b::Expr) = a.head === b.head && isequal(a.args, b.args)
(==)(a::QuoteNode, b::QuoteNode) = isequal(a.value, b.value)

isexpr(ex, head::Symbol) = ex isa Expr && ex.head === head
isexpr(ex, heads) = ex isa Expr && ex.head in heads
isexpr(ex, heads, count::Int) = isexpr(ex, heads) && length(ex.args) === count
