# Names that Julia has in Core, though here they need Base.

export arrayref, const_arrayref, arrayset, arraysize

"The older spelling of `a[indices...]`."
arrayref(checks::Bool, a::Array, indices::Int...) = a[indices...]

"The older spelling of `a[indices...]`, for an array that does not change."
const_arrayref(checks::Bool, a::Array, indices::Int...) = a[indices...]

"The older spelling of `setindex!`, which does not convert the value."
arrayset(checks::Bool, a::Array{T}, value, indices::Int...) where {T} = setindex!(a, value::T, indices...)

"The older spelling of `size`."
arraysize(a::Array, dimension::Int...) = size(a, dimension...)

for name in (:Task, :MemoryRef, :arrayref, :const_arrayref, :arrayset, :arraysize, :swapfield!, :modifyfield!,
             :replacefield!, :setfieldonce!, :swapglobal!, :modifyglobal!, :replaceglobal!, :setglobalonce!)
    Core.eval(Core, Expr(:toplevel, :(import Base: $name), Expr(:export, name)))
end
