# References, raw pointers, and the conversions that `ccall` applies.

export C_NULL, unsafe_load, unsafe_store!, pointer_from_objref, unsafe_pointer_to_objref, isassigned

mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new()
    RefValue{T}(x) where {T} = new(x)
end
RefValue(x) = Core.new(RefValue{typeof(x)}, x)

Ref(x) = RefValue(x)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

getindex(r::RefValue) = getfield(r, :x)
setindex!(r::RefValue{T}, x) where {T} = (setfield!(r, :x, x isa T ? x : convert(T, x)); r)
isassigned(r::RefValue) = isdefined(r, :x)

# A reference to one element of an array.
struct RefArray{T,A<:AbstractArray{T}} <: Ref{T}
    x::A
    i::Int
end
Ref(a::AbstractArray{T}, i::Integer) where {T} = RefArray{T,typeof(a)}(a, i)
getindex(r::RefArray) = r.x[r.i]
setindex!(r::RefArray, x) = (r.x[r.i] = x; r)

eltype(::Type{<:Ref{T}}) where {T} = T
length(::Ref) = 1
size(::Ref) = ()
axes(::Ref) = ()
ndims(::Ref) = 0
ndims(::Type{<:Ref}) = 0
isempty(::Ref) = false
iterate(r::Ref) = (r[], nothing)
iterate(::Ref, state) = nothing
IteratorSize(::Type{<:Ref}) = HasShape{0}()
convert(::Type{Ref{T}}, r::Ref{T}) where {T} = r
convert(::Type{Ref{T}}, x) where {T} = RefValue{T}(x)

Ptr{T}(address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
Ptr{T}() where {T} = bitcast(Ptr{T}, 0)
UInt(p::Ptr) = bitcast(UInt, p)
Int(p::Ptr) = bitcast(Int, p)
convert(::Type{Ptr{T}}, address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
convert(::Type{T}, p::Ptr) where {T<:Integer} = T(UInt(p))

"The null pointer."
const C_NULL = bitcast(Ptr{Cvoid}, 0)

(==)(p::Ptr, q::Ptr) = UInt(p) === UInt(q)
(<)(p::Ptr, q::Ptr) = ult_int(UInt(p), UInt(q))
isless(p::Ptr{T}, q::Ptr{T}) where {T} = p < q
(+)(p::Ptr{T}, bytes::Int) where {T} = bitcast(Ptr{T}, add_int(bitcast(Int, p), bytes))
(-)(p::Ptr{T}, bytes::Int) where {T} = bitcast(Ptr{T}, sub_int(bitcast(Int, p), bytes))
(+)(p::Ptr, bytes::Integer) = p + bytes % Int
(-)(p::Ptr, bytes::Integer) = p - bytes % Int
(+)(bytes::Integer, p::Ptr) = p + bytes
(-)(p::Ptr, q::Ptr) = sub_int(UInt(p), UInt(q))

"Element `i` of the memory at `p`. Nothing checks that it is there."
unsafe_load(p::Ptr) = pointerref(p, 1)
unsafe_load(p::Ptr, i::Int) = pointerref(p, i)
unsafe_load(p::Ptr, i::Integer) = pointerref(p, Int(i))

"Stores `x` as element `i` of the memory at `p`. Nothing checks that it is there."
unsafe_store!(p::Ptr{T}, x, i::Integer=1) where {T} = (pointerset(p, convert(T, x), Int(i)); p)

# The two ranges may overlap.
function unsafe_copyto!(to::Ptr{T}, from::Ptr{T}, count::Integer) where {T}
    ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, count * Core.element_size(T))
    return to
end

"The address of a mutable object."
function pointer_from_objref(x)
    ismutable(x) || error("pointer_from_objref cannot be used on immutable objects")
    return Core.object_address(x)
end

"The object whose address `pointer_from_objref` gave."
unsafe_pointer_to_objref(p::Ptr) = Core.object_at(Ptr{Cvoid}(p))

"The first step in passing `x` to C as a `T`. Its result stays alive during the call."
cconvert(::Type{T}, x) where {T} = x isa T ? x : convert(T, x)
cconvert(::Type{<:Ptr}, x) = x
cconvert(::Type{Ref{T}}, a::Array{T}) where {T} = a

"The second step in passing a value to C: from the result of `cconvert` to the bits that C receives."
unsafe_convert(::Type{T}, x) where {T} = x isa T ? x : throw_method_error(unsafe_convert, T, x)
unsafe_convert(::Type{Ptr{T}}, p::Ptr) where {T} = bitcast(Ptr{T}, p)
unsafe_convert(::Type{Ptr{T}}, s::Union{String,Symbol}) where {T} = bitcast(Ptr{T}, Core.string_pointer(s))
unsafe_convert(::Type{Ptr{T}}, a::Union{Array,Memory}) where {T} = bitcast(Ptr{T}, Core.array_pointer(a))
function unsafe_convert(::Type{Ptr{T}}, r::RefValue{Held}) where {T,Held}
    slot = Core.object_address(r)
    # C is given an object itself, not the slot that refers to it.
    return Held === Any || Core.is_stored_inline(Held) ? bitcast(Ptr{T}, slot) : pointerref(bitcast(Ptr{Ptr{T}}, slot), 1)
end
unsafe_convert(::Type{Ptr{T}}, r::RefArray) where {T} = bitcast(Ptr{T}, pointer(r.x, r.i))
unsafe_convert(::Type{Ref{T}}, x) where {T} = unsafe_convert(Ptr{T}, x)

function reinterpret(::Type{T}, x) where {T}
    isbitstype(T) || throw_argument_error("Target type for `reinterpret` must be isbits")
    isbits(x) || throw_argument_error("Source type for `reinterpret` must be isbits")
    isprimitivetype(T) && isprimitivetype(typeof(x)) && return bitcast(T, x)
    Core.sizeof(T) === Core.sizeof(x) ||
        throw_argument_error("Packed sizes of types ", T, " and ", typeof(x), " do not match")
    cell = RefValue(x)
    return GC.@preserve cell unsafe_load(unsafe_convert(Ptr{T}, cell))
end
