# Wrappers that offer only the abstract interface, for testing code that should need no more.

"A string that is no more than an `AbstractString`."
struct GenericString <: AbstractString
    string::AbstractString
end

Base.ncodeunits(s::GenericString) = ncodeunits(s.string)
Base.codeunit(s::GenericString) = codeunit(s.string)
Base.codeunit(s::GenericString, i::Integer) = codeunit(s.string, i)
Base.isvalid(s::GenericString, i::Integer) = isvalid(s.string, i)
Base.iterate(s::GenericString, i::Integer=1) = iterate(s.string, i)
Base.reverse(s::GenericString) = GenericString(reverse(s.string))
Base.reverse(s::SubString{GenericString}) = GenericString(reverse(String(s)))

"A set that is no more than an `AbstractSet`."
struct GenericSet{T} <: AbstractSet{T}
    s::AbstractSet{T}
end

"A dictionary that is no more than an `AbstractDict`."
struct GenericDict{K,V} <: AbstractDict{K,V}
    s::AbstractDict{K,V}
end

Base.length(wrapper::Union{GenericSet,GenericDict}) = length(wrapper.s)
Base.iterate(wrapper::Union{GenericSet,GenericDict}, state...) = iterate(wrapper.s, state...)
Base.get(dict::GenericDict, key, default) = get(dict.s, key, default)
Base.setindex!(dict::GenericDict, value, key) = (dict.s[key] = value; dict)
Base.pop!(dict::GenericDict, key) = pop!(dict.s, key)

"An array that is no more than an `AbstractArray`."
struct GenericArray{T,N} <: AbstractArray{T,N}
    a::Array{T,N}
end

GenericArray{T}(args...) where {T} = GenericArray(Array{T}(args...))
GenericArray{T,N}(::UndefInitializer, dims...) where {T,N} = GenericArray(Array{T,N}(undef, dims...))

Base.size(array::GenericArray) = size(array.a)
Base.IndexStyle(::Type{<:GenericArray}) = IndexLinear()
Base.getindex(array::GenericArray, i::Int) = array.a[i]
Base.setindex!(array::GenericArray, value, i::Int) = (array.a[i] = value; array)
Base.similar(array::GenericArray, T::Type, dims::Dims) = GenericArray(similar(array.a, T, dims))

"A value whose only operation is `isless`."
struct GenericOrder{T}
    val::T
end

Base.isless(a::GenericOrder, b::GenericOrder) = isless(a.val, b.val)
