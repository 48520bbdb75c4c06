# Styles: how the arguments of a broadcast agree on the kind of container that holds its result.

"""
    BroadcastStyle(T)
    BroadcastStyle(a, b)

The style with which values of type `T` broadcast; the style that wins between two. Extend both for a new container.
"""
abstract type BroadcastStyle end

# The answer for two styles that have no rule.
struct Unknown <: BroadcastStyle end

struct Style{T} <: BroadcastStyle end
abstract type AbstractArrayStyle{N} <: BroadcastStyle end
struct ArrayStyle{A<:AbstractArray} <: AbstractArrayStyle{Any} end
struct DefaultArrayStyle{N} <: AbstractArrayStyle{N} end

# Two array styles that know nothing of each other, which give an ordinary array.
struct ArrayConflict <: AbstractArrayStyle{Any} end

const DefaultVectorStyle = DefaultArrayStyle{1}
const DefaultMatrixStyle = DefaultArrayStyle{2}

ArrayStyle{A}(::Val) where {A} = ArrayStyle{A}()
ArrayConflict(::Val) = ArrayConflict()
DefaultArrayStyle(::Val{N}) where {N} = DefaultArrayStyle{N}()
DefaultArrayStyle{M}(::Val{N}) where {M,N} = DefaultArrayStyle{N}()

BroadcastStyle(::Type{T}) where {T} = DefaultArrayStyle{ndims(T)}()
BroadcastStyle(::Type{<:Union{Number,AbstractChar,Ref}}) = DefaultArrayStyle{0}()
BroadcastStyle(::Type{<:AbstractArray{<:Any,N}}) where {N} = DefaultArrayStyle{N}()
BroadcastStyle(::Type{<:Tuple}) = Style{Tuple}()

BroadcastStyle(::BroadcastStyle, ::BroadcastStyle) = Unknown()
BroadcastStyle(a::S, ::S) where {S<:BroadcastStyle} = a
BroadcastStyle(::Style{Tuple}, b::AbstractArrayStyle{N}) where {N} = N === 0 ? Style{Tuple}() : b
BroadcastStyle(a::AbstractArrayStyle{M}, ::DefaultArrayStyle{N}) where {M,N} =
    M === Any || M >= N ? a : typeof(a)(Val(N))

# A rule may be written for either order of its two styles.
result_style(style::BroadcastStyle) = style
result_style(a::DefaultArrayStyle{M}, b::DefaultArrayStyle{N}) where {M,N} = M < N ? b : a
function result_style(a::BroadcastStyle, b::BroadcastStyle)
    a === b && return a
    a isa Unknown && return b
    b isa Unknown && return a
    forward, backward = BroadcastStyle(a, b), BroadcastStyle(b, a)
    forward isa Unknown && backward isa Unknown && return without_rule(a, b)
    forward isa Unknown && return backward
    (backward isa Unknown || forward === backward) && return forward
    error("conflicting broadcast rules defined\n  Broadcast.BroadcastStyle(::$(typeof(a)), ::$(typeof(b))) = $forward\n",
          "  Broadcast.BroadcastStyle(::$(typeof(b)), ::$(typeof(a))) = $backward\n",
          "One of these should be undefined (and thus return Broadcast.Unknown).")
end

without_rule(::BroadcastStyle, ::BroadcastStyle) = Unknown()
function without_rule(a::AbstractArrayStyle{M}, b::AbstractArrayStyle{N}) where {M,N}
    related = M isa Int && N isa Int && typeof(a).name === typeof(b).name
    return related && typeof(a)(Val(N)) === b ? (M < N ? b : a) : ArrayConflict()
end

combine_styles() = DefaultArrayStyle{0}()
combine_styles(x) = BroadcastStyle(typeof(x))
combine_styles(style::BroadcastStyle) = style
combine_styles(::Array{T,N}) where {T,N} = DefaultArrayStyle{N}()
combine_styles(x, y) = result_style(combine_styles(x), combine_styles(y))
combine_styles(x, y, rest...) = result_style(combine_styles(x), combine_styles(y, rest...))

"`x` as something with `axes` and indexing. Define it as `Ref(x)` for a type whose values broadcast as scalars."
broadcastable(x::Union{AbstractArray,Number,AbstractChar,Ref,Tuple}) = x
broadcastable(x::Union{Symbol,AbstractString,Function,UndefInitializer,Nothing,Missing,Val,Ptr,Pair,IO,CartesianIndex}) =
    RefValue(x)
broadcastable(x::Ptr) = RefValue(x)
broadcastable(::Type{T}) where {T} = RefValue{Type{T}}(T)
broadcastable(::Union{AbstractDict,NamedTuple}) =
    throw(ArgumentError("broadcasting over dictionaries and `NamedTuple`s is reserved"))
broadcastable(x) = x isa Union{RoundingMode,Base.AbstractPattern} ? RefValue(x) : collect(x)
