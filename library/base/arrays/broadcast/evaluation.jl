# Running a broadcast, into a new container or a given one.

"Applies `f` to the elements of its arguments, stretching dimensions of length one: the meaning of `f.(args...)`."
@inline broadcast(f, args...) = materialize(broadcasted(f, args...))

"Stores the result of `broadcast(f, args...)` in `dest`: the meaning of `dest .= f.(args...)`."
@inline broadcast!(f, dest, args...) = (materialize!(dest, broadcasted(f, args...)); dest)

# For arithmetic on arrays, where an array of no dimensions stays an array.
@inline function broadcast_preserving_zero_d(f, args...)
    bc = broadcasted(f, args...)
    result = materialize(bc)
    return bc isa Broadcasted && axes(bc) === () ? fill!(similar(bc, typeof(result)), result) : result
end

materialize(x) = x
@inline materialize(bc::Broadcasted) = copy(instantiate(bc))

@inline materialize!(dest, x) = materialize!(dest, Broadcasted(identity, (broadcastable(x),)))
@inline materialize!(dest, bc::Broadcasted) = materialize!(combine_styles(dest, bc), dest, bc)
@inline materialize!(::BroadcastStyle, dest, bc::Broadcasted) =
    copyto!(dest, instantiate(Broadcasted(bc.style, bc.f, bc.args, axes(dest))))

similar(bc::Broadcasted, ::Type{T}) where {T} = similar(bc, T, axes(bc))
similar(::Broadcasted{<:Union{DefaultArrayStyle,ArrayConflict}}, ::Type{T}, dims) where {T} =
    similar(T === Bool ? BitArray : Array{T}, dims)
similar(::Broadcasted{DefaultArrayStyle{1}}, ::Type{T}, dims::Tuple{OneTo{Int}}) where {T} =
    T === Bool ? BitVector(undef, dims[1].stop) : Core.array_new(Vector{T}, dims[1].stop)

copy(bc::Broadcasted{<:AbstractArrayStyle{0}}) = element(bc, CartesianIndex(map(first, axes(bc))))
copy(::Broadcasted{<:Union{Nothing,Unknown}}) = throw(ArgumentError("broadcasting requires an assigned BroadcastStyle"))

@inline function copy(bc::Broadcasted{Style{Tuple}})
    shape = axes(bc)
    length(shape) == 1 || throw(DimensionMismatch("tuple only supports one dimension"))
    return ntuple(i -> element(bc, CartesianIndex((i,))), Val(tuple_length(bc)))
end

# The length of a broadcast over tuples, from their types alone.
tuple_length(t::Tuple) = length(t)
tuple_length(bc::Broadcasted) = tuple_length(bc.args...)
tuple_length(_) = 1
tuple_length() = 1
tuple_length(a, b, rest...) = tuple_length(a) == 1 ? tuple_length(b, rest...) : tuple_length(a)

# The first element gives the element type, which widens if a later one does not fit.
@inline function copy(bc::Broadcasted)
    shape = axes(bc)
    count = Int(Base.element_count(map(length, shape)))
    count == 0 && return similar(bc, combine_eltypes(bc.f, bc.args))
    is_aligned(bc, shape) || return copy_stretching(bc, shape)
    start = length(shape) == 1 ? Int(first(shape[1])) : 1
    x = element(bc, start)
    dest = similar(bc, typeof(x))
    @inbounds dest[start] = x
    return fill_aligned!(dest, bc, start + 1, start + count - 1, Val(true))
end

@noinline function copy_stretching(bc::Broadcasted, shape::Tuple)
    start = first(CartesianIndices(shape))
    x = element(bc, start)
    dest = similar(bc, typeof(x))
    @inbounds dest[start] = x
    return fill_stretching!(dest, bc, shape, 1, Val(true))
end

# What inference says of the elements, for a result that has none to look at.
combine_eltypes(f, args::Tuple) =
    promote_typejoin_union(Core.return_type(Tuple{f isa Type ? Type{f} : typeof(f),map(argument_eltype, args)...}))
argument_eltype(x) = eltype(x)
argument_eltype(bc::Broadcasted) =
    Core.return_type(Tuple{bc.f isa Type ? Type{bc.f} : typeof(bc.f),map(argument_eltype, bc.args)...})

function widened_result(dest::AbstractArray, bc::Broadcasted, x, i::Int)
    return widened(dest, similar(bc, Base.promote_typejoin(eltype(dest), typeof(x))), x, i)
end

@inline function fill_aligned!(dest::AbstractArray{T}, bc::Broadcasted, from::Int, to::Int, widening::Val) where {T}
    for i in from:to
        x = element(bc, i)
        if widening isa Val{true} && !(x isa T)
            return fill_aligned!(widened_result(dest, bc, x, i), bc, i + 1, to, widening)
        end
        @inbounds dest[i] = x
    end
    return dest
end

# Bits are gathered a word at a time.
function fill_aligned!(dest::BitArray, bc::Broadcasted, from::Int, to::Int, widening::Val)
    chunks = dest.chunks
    while from <= to
        chunk, before = Base.chunk_index(from), (from - 1) & -64
        word = @inbounds chunks[chunk] & Base.low_bits(from - 1 - before)
        for i in from:min(to, before + 64)
            x = element(bc, i)
            if widening isa Val{true} && !(x isa Bool)
                @inbounds chunks[chunk] = word
                return fill_aligned!(widened_result(dest, bc, x, i), bc, i + 1, to, widening)
            end
            word |= shl_int(UInt64(convert(Bool, x)), (i - 1) & 63)
        end
        @inbounds chunks[chunk] = word
        from = before + 65
    end
    return dest
end

# Fills all but the first `done` elements, a column at a time.
@noinline function fill_stretching!(dest::AbstractArray{T}, bc::Broadcasted, shape::Tuple, done::Int,
                                    widening::Val) where {T}
    rows = leading_axis(shape)
    top, height = Int(first(rows)), Int(length(rows))
    before = 0
    for outer in CartesianIndices(later_axes(shape))
        for i in top+max(done - before, 0):top+height-1
            at = CartesianIndex((i, outer.I...))
            x = element(bc, at)
            if widening isa Val{true} && !(x isa T)
                reached = before + i - top + 1
                return fill_stretching!(widened_result(dest, bc, x, firstindex(dest) + reached - 1), bc, shape, reached,
                                        widening)
            end
            @inbounds dest[at] = x
        end
        before += height
    end
    return dest
end

@inline copyto!(dest::AbstractArray, bc::Broadcasted) = copyto!(dest, Broadcasted(nothing, bc.f, bc.args, bc.axes))

@inline function copyto!(dest::AbstractArray, bc::Broadcasted{<:AbstractArrayStyle{0}})
    bc.f === identity && bc.args isa Tuple{Any} && !(bc.args[1] isa Broadcasted) &&
        return fill!(dest, element(bc.args[1], CartesianIndex(())))
    return copyto!(dest, Broadcasted(nothing, bc.f, bc.args, bc.axes))
end

@inline function copyto!(dest::AbstractArray, bc::Broadcasted{Nothing})
    shape = axes(dest)
    shape == axes(bc) || throw_not_compatible(shape, axes(bc))
    if bc.f === identity && bc.args isa Tuple{AbstractArray} && axes(bc.args[1]) == shape
        return copyto!(dest, bc.args[1])
    end
    separate = separated(dest, bc)
    if Base.iterates_linearly(dest) && is_aligned(separate, shape)
        return fill_aligned!(dest, separate, Int(firstindex(dest)), Int(lastindex(dest)), Val(false))
    end
    return fill_stretching!(dest, separate, shape, 0, Val(false))
end

@noinline throw_not_compatible(dest_axes::Tuple, source_axes::Tuple) =
    throw(DimensionMismatch("destination axes $dest_axes are not compatible with source axes $source_axes"))

# Copies each array that writing to `dest` could change too early. `dest` itself is safe: each element is read first.
separated(dest, x) = x
@inline separated(dest, A::AbstractArray) = A === dest ? A : unalias(dest, A)
@inline separated(dest, bc::Broadcasted) = Core.new(typeof(bc), bc.style, bc.f, all_separated(dest, bc.args), bc.axes)

all_separated(dest, ::Tuple{}) = ()
@inline all_separated(dest, args::Tuple{Any}) = (separated(dest, args[1]),)
@inline all_separated(dest, args::Tuple{Any,Any}) = (separated(dest, args[1]), separated(dest, args[2]))
@inline all_separated(dest, args::Tuple) = (separated(dest, args[1]), all_separated(dest, tail(args))...)
