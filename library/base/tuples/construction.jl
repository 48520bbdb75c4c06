# Making tuples from functions, iterators and other tuples.

export ntuple

# Code over a tuple is unrolled up to this length, and loops beyond it.
const UNROLL_LIMIT = 32

is_long(t::Tuple) = nfields(t) > UNROLL_LIMIT

# `Expr(head, part(1), …, part(n))`, for the generators of code that load before vectors can grow.
function unrolled(part, head::Symbol, n::Int)
    parts = Core.array_new(Vector{Any}, n)
    i = 0
    while i < n
        i += 1
        Core.array_set!(parts, part(i), i)
    end
    return Expr(head, parts...)
end

@noinline throw_negative_length(n) = throw_argument_error("tuple length should be ≥ 0, got ", n)

"The tuple `(f(1), …, f(n))`. Its length is part of its type when `n` is a constant or a `Val`."
@inline function ntuple(f, n::Int)
    n === 0 && return ()
    n === 1 && return (f(1),)
    n === 2 && return (f(1), f(2))
    n === 3 && return (f(1), f(2), f(3))
    n === 4 && return (f(1), f(2), f(3), f(4))
    return n <= UNROLL_LIMIT ? ntuple(f, Val(n)) : (Any[f(i) for i in 1:n]...,)
end

ntuple(f, n::Integer) = ntuple(f, Int(n))
@inline ntuple(f, ::Val{0}) = ()
@inline ntuple(f, ::Val{1}) = (f(1),)
@inline ntuple(f, ::Val{2}) = (f(1), f(2))
@inline ntuple(f, ::Val{3}) = (f(1), f(2), f(3))
@inline ntuple(f, ::Val{4}) = (f(1), f(2), f(3), f(4))
@generated function ntuple(f, ::Val{N}) where {N}
    N isa Int || return :(N::Int)
    N < 0 && return :(throw_negative_length(N))
    return Expr(:block, Expr(:meta, :inline), unrolled(i -> :(f($i)), :tuple, N))
end

@generated take_front(t::Tuple, ::Val{N}) where {N} = unrolled(i -> :(getfield(t, $i)), :tuple, N)
@generated drop_front(t::NTuple{Length,Any}, ::Val{N}) where {Length,N} =
    unrolled(i -> :(getfield(t, $(i + N))), :tuple, max(Length - N, 0))

@noinline throw_too_few(T::Type) = throw_argument_error("too few elements for tuple type ", T)

# The first `N` elements of an iterator, in straight-line code.
@generated function take_elements(::Type{T}, iterator, ::Val{N}) where {T,N}
    elements = unrolled(:tuple, N) do i
        advance = i === 1 ? :(iterate(iterator)) : :(iterate(iterator, getfield(next, 2)))
        :(next = $advance; next === nothing && throw_too_few(T); getfield(next, 1))
    end
    return Expr(:block, Expr(:meta, :inline), elements)
end

Tuple{}() = ()
Tuple(nt::NamedTuple) = (nt...,)
(::Type{T})(t::Tuple) where {T<:Tuple} = convert(T, t)

@inline function (::Type{T})(iterator) where {T<:Tuple}
    count = T === Tuple ? nothing : known_field_count(T)
    count === nothing || return convert(T, take_elements(T, iterator, Val(count)))
    elements = (iterator...,)
    T === Tuple && return elements
    length(elements) < fixed_length(unwrap_unionall(T)) && throw_too_few(T)
    return convert(T, elements)
end

# The members of `T` that hold tuples of `n` elements.
@assume_effects :foldable function members_of_length(T::Type, n::Int)
    T isa Union && return Union{members_of_length(T.a, n),members_of_length(T.b, n)}
    body = unwrap_unionall(T)
    return body isa DataType && (isvatuple(body) ? n >= fixed_length(body) : n === length(body.parameters)) ? T : Union{}
end

convert(::Type{T}, t::T) where {T<:Tuple} = t
@inline function convert(::Type{T}, t::Tuple) where {T<:Tuple}
    Fitting = members_of_length(T, length(t))
    Fitting isa Union{Union,TypeofBottom} && throw_method_error(convert, T, t)
    return convert_elements(Fitting, t)
end

convert_elements(::Type{T}, t::Tuple{Any}) where {T} = (convert(fieldtype(T, 1), t[1]),)
convert_elements(::Type{T}, t::Tuple{Any,Any}) where {T} =
    (convert(fieldtype(T, 1), t[1]), convert(fieldtype(T, 2), t[2]))
@generated convert_elements(::Type{T}, t::NTuple{N,Any}) where {T,N} =
    unrolled(i -> :(convert(fieldtype(T, $i), getfield(t, $i))), :tuple, N)
