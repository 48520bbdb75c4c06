# `Array` and `Memory`: construction, element access and literals.

export MemoryRef, memoryref, zeros, ones, fill, fill!, unsafe_wrap, unsafe_copyto!, pointer
public vect, elsize

# What the array builtins accept.
const BuiltinArray{T} = Union{Array{T},Memory{T}}

const DimOrAxis = Union{Integer,AbstractUnitRange}

Array{T,1}(::UndefInitializer, n::Int) where {T} = Core.array_new(Array{T,1}, n)
Array{T,2}(::UndefInitializer, m::Int, n::Int) where {T} = Core.array_new(Array{T,2}, m, n)
Array{T,N}(::UndefInitializer, dims::NTuple{N,Int}) where {T,N} = Core.array_new(Array{T,N}, dims...)
Array{T,N}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = Array{T,N}(undef, map(Int, dims))
Array{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = Array{T,N}(undef, dims)
Array{T,1}() where {T} = Core.array_new(Array{T,1}, 0)
(::Type{Vector})() = Vector{Any}()
(::Type{Vector})(::UndefInitializer, n::Integer) = Vector{Any}(undef, n)
(::Type{Matrix})(::UndefInitializer, m::Integer, n::Integer) = Matrix{Any}(undef, m, n)
Array{T,N}(x::Union{Nothing,Missing}, dims...) where {T,N} = fill!(Array{T,N}(undef, dims...), x)
Array{T}(x::Union{Nothing,Missing}, dims...) where {T} = fill!(Array{T}(undef, dims...), x)

Array{T,N}(A::AbstractArray{S,N}) where {T,N,S} = copyto!(Array{T,N}(undef, size(A)), A)
Array{T}(A::AbstractArray{S,N}) where {T,S,N} = Array{T,N}(A)
Array(A::AbstractArray{T,N}) where {T,N} = Array{T,N}(A)
(::Type{Array{T,N} where T})(A::AbstractArray{S,N}) where {S,N} = Array{S,N}(A)

Memory{T}(::UndefInitializer, n::Integer) where {T} = Core.array_new(Memory{T}, Int(n))
Memory{T}(::UndefInitializer, dims::Tuple{Integer}) where {T} = Memory{T}(undef, dims[1])
Memory{T}() where {T} = Core.array_new(Memory{T}, 0)
Memory{T}(v::AbstractVector) where {T} = copyto!(Memory{T}(undef, length(v)), v)
Memory(v::AbstractVector{T}) where {T} = Memory{T}(v)

"A reference to one element of a `Memory`, which `memoryref` makes."
struct MemoryRef{T} <: Ref{T}
    mem::Memory{T}
    index::Int
end

"A reference to element `i` of a `Memory`, counting from its start or from another reference."
memoryref(memory::Memory) = MemoryRef(memory, 1)
memoryref(memory::Memory, i::Integer) = (checkbounds(memory, i); MemoryRef(memory, Int(i)))
memoryref(ref::MemoryRef, i::Integer) = memoryref(ref.mem, ref.index + i - 1)

getindex(ref::MemoryRef) = ref.mem[ref.index]
setindex!(ref::MemoryRef, x) = (ref.mem[ref.index] = x; ref)
isassigned(ref::MemoryRef) = isassigned(ref.mem, ref.index)
parent(ref::MemoryRef) = ref.mem
pointer(ref::MemoryRef) = pointer(ref.mem, ref.index)

convert(::Type{A}, x::AbstractArray) where {A<:Array} = x isa A ? x : A(x)::A
convert(::Type{A}, x::AbstractArray) where {A<:Memory} = x isa A ? x : A(x)::A

function promote_rule(A::Type{Array{T,N}}, B::Type{Array{S,N}}) where {T,S,N}
    E = promote_type(T, S)
    return E === T ? A : E === S ? B : Array{<:Any,N}
end

length(A::Memory) = Core.array_length(A)
size(A::BuiltinArray) = Core.array_size(A)
function size(A::Array{T,N}, d::Int) where {T,N}
    d < 1 && error("arraysize: dimension out of range")
    return d > N ? 1 : getfield(Core.array_size(A), d)
end
axes(v::Vector) = (axis_of_length(Core.array_length(v)),)
eachindex(A::BuiltinArray) = axis_of_length(Core.array_length(A))
firstindex(::BuiltinArray) = 1
lastindex(A::BuiltinArray) = Core.array_length(A)
isempty(A::BuiltinArray) = Core.array_length(A) === 0
first(A::BuiltinArray) = Core.array_get(A, 1)
last(A::BuiltinArray) = Core.array_get(A, Core.array_length(A))
sizeof(A::BuiltinArray{T}) where {T} = length(A) * Core.element_size(T)

"The distance in bytes between neighbouring elements of an array, or of arrays of a type."
elsize(::Type{<:BuiltinArray{T}}) where {T} = Core.element_size(T)
elsize(A::AbstractArray) = elsize(typeof(A))

getindex(A::Memory, i::Int) = Core.array_get(A, i)
getindex(A::Matrix, i::Int, j::Int) = Core.array_get(A, i, j)
getindex(A::Array{T,3}, i::Int, j::Int, k::Int) where {T} = Core.array_get(A, i, j, k)

setindex!(A::Array{T}, x::T, i::Int) where {T} = Core.array_set!(A, x, i)
setindex!(A::Array{T}, x, i::Int) where {T} = Core.array_set!(A, convert(T, x), i)
setindex!(A::Memory{T}, x::T, i::Int) where {T} = Core.array_set!(A, x, i)
setindex!(A::Memory{T}, x, i::Int) where {T} = Core.array_set!(A, convert(T, x), i)
setindex!(A::Matrix{T}, x::T, i::Int, j::Int) where {T} = Core.array_set!(A, x, i, j)
setindex!(A::Matrix{T}, x, i::Int, j::Int) where {T} = Core.array_set!(A, convert(T, x), i, j)
setindex!(A::Array{T,3}, x, i::Int, j::Int, k::Int) where {T} = Core.array_set!(A, convert(T, x), i, j, k)

"Whether the indices are within the array, and a value has been stored there."
isassigned(A::BuiltinArray, i::Int) = ult_int(i - 1, length(A)) && Core.array_isassigned(A, i)

"The address of the first element of an array, or of the one at a linear index."
pointer(A::BuiltinArray) = Core.array_pointer(A)

"An array over memory that something else allocated, which must outlive it. With `own`, it is freed with the array."
function unsafe_wrap(::Union{Type{Array},Type{Array{T}},Type{Array{T,N}}}, p::Ptr{T}, dims::NTuple{N,Integer};
                     own::Bool=false) where {T,N}
    A = Core.array_wrap(Array{T,N}, p, map(Int, dims)...)
    own && Core.add_finalizer(_ -> ccall(:free, Cvoid, (Ptr{Cvoid},), p), A)
    return A
end
unsafe_wrap(A::Type{<:Array}, p::Ptr, n::Integer; own::Bool=false) = unsafe_wrap(A, p, (n,); own)

"Copies `n` elements from `src`, starting at `j`, into `dest`, starting at `i`, with no check of bounds."
unsafe_copyto!(dest::BuiltinArray{T}, i::Integer, src::BuiltinArray{T}, j::Integer, n::Integer) where {T} =
    Core.array_copy!(dest, Int(i), src, Int(j), Int(n))
function unsafe_copyto!(dest::BuiltinArray, i::Integer, src::BuiltinArray, j::Integer, n::Integer)
    for k in 0:Int(n)-1
        if Core.array_isassigned(src, Int(j) + k)
            @inbounds dest[i+k] = src[j+k]
        else
            Core.array_unset!(dest, Int(i) + k, 1)
        end
    end
    return dest
end

similar(v::Vector{T}) where {T} = Core.array_new(Vector{T}, Core.array_length(v))
similar(v::Vector, ::Type{T}) where {T} = Core.array_new(Vector{T}, Core.array_length(v))
similar(::Vector{T}, n::Int) where {T} = Core.array_new(Vector{T}, n)
similar(A::Array{T,N}) where {T,N} = Array{T,N}(undef, size(A))
similar(::Memory, ::Type{T}, dims::Tuple{Int}) where {T} = Memory{T}(undef, dims[1])

copy(A::BuiltinArray) = Core.array_copy!(similar(A), 1, A, 1, Core.array_length(A))

function getindex(A::Array{T}, r::UnitRange{Int}) where {T}
    @boundscheck checkbounds(A, r)
    n = length(r)
    part = Core.array_new(Vector{T}, n)
    return n == 0 ? part : Core.array_copy!(part, 1, A, first(r), n)
end

# Short literals are spelled out, so that the optimiser sees each store.
"The vector of the arguments, promoted to one type: the meaning of `[a, b, c]`."
vect() = Core.array_new(Vector{Any}, 0)
vect(a::T) where {T} = Core.array_set!(Core.array_new(Vector{T}, 1), a, 1)
vect(a::T, b::T) where {T} = Core.array_set!(Core.array_set!(Core.array_new(Vector{T}, 2), a, 1), b, 2)
vect(a::T, b::T, c::T) where {T} =
    Core.array_set!(Core.array_set!(Core.array_set!(Core.array_new(Vector{T}, 3), a, 1), b, 2), c, 3)
vect(values::T...) where {T} = vector_of(T, values)
vect(values...) = vector_of(promoted_type_of(values), values)

getindex(::Type{T}) where {T} = Core.array_new(Vector{T}, 0)
getindex(::Type{T}, a) where {T} = setindex!(Core.array_new(Vector{T}, 1), a, 1)
getindex(::Type{T}, a, b) where {T} = setindex!(setindex!(Core.array_new(Vector{T}, 2), a, 1), b, 2)
getindex(::Type{T}, values...) where {T} = vector_of(T, values)

@inline vector_of(::Type{T}, values::Tuple) where {T} = store_all!(Core.array_new(Vector{T}, nfields(values)), values)

@inline function store_all!(A::Array, values::Tuple)
    for i in 1:nfields(values)
        @inbounds A[i] = getfield(values, i)
    end
    return A
end

promoted_type_of(values::Tuple) = promoted_field_type(typeof, typeof(values))

# The promotion of what `kind` says about each field of a tuple type: a loop, since literals may be very long.
@assume_effects :foldable function promoted_field_type(kind, tuple_type::Type)
    T = Union{}
    types = tuple_type.parameters
    for i in 1:length(types)
        S = kind === typeof ? types[i] : kind(types[i])
        S === T || (T = promote_type(T, S))
    end
    return T
end

"An array of the given size with `x` in every place: the same object, if it is mutable."
fill(x, n::Int) = fill!(Core.array_new(Vector{typeof(x)}, n), x)
fill(x, dims::DimOrAxis...) = fill(x, dims)
fill(x, dims::Tuple{Vararg{DimOrAxis}}) = fill!(similar(Array{typeof(x)}, dims), x)

"An array of zeros, of type `Float64` unless another is given first."
function zeros end
"An array of ones, of type `Float64` unless another is given first."
function ones end

for (name, value) in ((:zeros, :zero), (:ones, :one))
    @eval begin
        $name(n::Int) = $name(Float64, n)
        $name(dims::DimOrAxis...) = $name(Float64, dims)
        $name(dims::Tuple{Vararg{DimOrAxis}}) = $name(Float64, dims)
        $name(::Type{T}, n::Int) where {T} = fill!(Core.array_new(Vector{T}, n), $value(T))
        $name(::Type{T}, dims::DimOrAxis...) where {T} = $name(T, dims)
        $name(::Type{T}, dims::Tuple{Vararg{DimOrAxis}}) where {T} = fill!(similar(Array{T}, dims), $value(T))
    end
end

# Below this length a loop is as quick as a call, and lets the optimiser see the elements.
const BULK_FILL_LENGTH = 32

"Stores `x` in every place of an array."
function fill!(A::BuiltinArray{T}, x) where {T}
    value = x isa T ? x : convert(T, x)::T
    n = Core.array_length(A)
    looped = n < BULK_FILL_LENGTH ? n : BULK_FILL_LENGTH
    for i in 1:looped
        @inbounds Core.array_set!(A, value, i)
    end
    return looped == n ? A : repeat_prefix!(A, looped)
end

# Fills an array with copies of its first `done` elements, from a block small enough to stay in the cache.
function repeat_prefix!(A::BuiltinArray, done::Int)
    n = Core.array_length(A)
    block = done
    while done < n
        count = min(block, n - done)
        Core.array_copy!(A, done + 1, A, 1, count)
        done += count
        block < 2048 && (block = done)
    end
    return A
end
