# The lazy form of a dotted expression: a tree of calls, its shape, and its elements.

struct Broadcasted{Style<:Union{Nothing,BroadcastStyle},Axes,F,Args<:Tuple}
    style::Style
    f::F
    args::Args
    # `nothing` until `instantiate` works them out.
    axes::Axes

    Broadcasted{Style,Axes,F,Args}(style, f, args, axes) where {Style,Axes,F,Args} = new(style, f, args, axes)
end

Broadcasted(style::Union{Nothing,BroadcastStyle}, f, args::Tuple, axes=nothing) =
    Core.new(Broadcasted{typeof(style),typeof(axes),f isa Type ? Type{f} : typeof(f),typeof(args)}, style, f, args,
             axes)
Broadcasted(f, args::Tuple) = Broadcasted(combine_styles(args...), f, args, nothing)
Broadcasted(f::Base.Callable, args::Tuple, axes::Union{Tuple,Nothing}) =
    Broadcasted(combine_styles(args...), f, args, axes)
Broadcasted{Style}(f, args::Tuple, axes=nothing) where {Style} = Broadcasted(Style(), f, args, axes)
Broadcasted{Style,Axes,F,Args}(f, args, axes) where {Style,Axes,F,Args} =
    Broadcasted{Style,Axes,F,Args}(Style(), f, args, axes)

Base.convert(::Type{Broadcasted{Style}}, bc::Broadcasted) where {Style} = Broadcasted{Style}(bc.f, bc.args, bc.axes)

BroadcastStyle(::Type{<:Broadcasted{Style}}) where {Style} = Style()
combine_styles(bc::Broadcasted) = getfield(bc, :style)
broadcastable(bc::Broadcasted) = bc

"The lazy result of `f.(args...)`. Extend it, with or without a style as first argument, to take over a dotted call."
@inline broadcasted(f, a) = (x = broadcastable(a); broadcasted(combine_styles(x), f, x))
@inline function broadcasted(f, a, b)
    x, y = broadcastable(a), broadcastable(b)
    return broadcasted(result_style(combine_styles(x), combine_styles(y)), f, x, y)
end
broadcasted(f) = broadcasted(combine_styles(), f)
@inline function broadcasted(f, a, b, c, rest...)
    operands = map(broadcastable, (a, b, c, rest...))
    return broadcasted(combine_styles(operands...), f, operands...)
end
broadcasted(style::BroadcastStyle, f) = Broadcasted(style, f, ())
broadcasted(style::BroadcastStyle, f, x) = Broadcasted(style, f, (x,))
broadcasted(style::BroadcastStyle, f, x, y, rest...) = Broadcasted(style, f, (x, y, rest...))

# `x .^ 2` needs no references to hold the operator and the exponent.
struct LiteralPower{p} <: Function end
(::LiteralPower{p})(x) where {p} = literal_pow(^, x, Val{p}())

@inline function broadcasted(::typeof(literal_pow), ::typeof(^), a, exponent::Val{p}) where {p}
    x = broadcastable(a)
    style = combine_styles(x)
    if style isa DefaultArrayStyle && x isa Union{Array,SubArray,BasicRange,Number,Broadcasted}
        return Broadcasted(style, LiteralPower{p}(), (x,))
    end
    return broadcasted(style, literal_pow, RefValue(^), x, RefValue(exponent))
end

broadcasted_kwsyntax(f, args...; keywords...) =
    isempty(keywords) ? broadcasted(f, args...) : broadcasted((xs...) -> f(xs...; keywords...), args...)

# The functions of `.&&` and `.||`, whose second argument is evaluated only where it is needed.
struct AndAnd <: Function end
struct OrOr <: Function end
const andand = AndAnd()
const oror = OrOr()
(::AndAnd)(a, b) = a && b
(::OrOr)(a, b) = a || b

"The function that a dotted operator such as `.+` stands for when it is not called."
struct BroadcastFunction{F} <: Function
    f::F
end
(dotted::BroadcastFunction)(args...; keywords...) = dotted.f.(args...; keywords...)

Base.show(io::IO, dotted::BroadcastFunction) = print(io, BroadcastFunction, '(', dotted.f, ')')

@propagate_inbounds dotview(collection, indices...) = maybeview(collection, indices...)

"The axes that an argument has in a broadcast."
broadcast_axes(x) = axes(x)

axes(bc::Broadcasted) = getfield(bc, :axes) === nothing ? combine_axes(getfield(bc, :args)...) : getfield(bc, :axes)
axes(::Broadcasted{<:AbstractArrayStyle{0},Nothing}) = ()
axes(bc::Broadcasted, d::Integer) = d <= ndims(bc) ? axes(bc)[d] : OneTo(1)
size(bc::Broadcasted) = map(length, axes(bc))
size(bc::Broadcasted, d::Integer) = length(axes(bc, d))
length(bc::Broadcasted) = Base.element_count(size(bc))
ndims(bc::Broadcasted) = length(axes(bc))
ndims(::Type{<:Broadcasted{<:Any,<:NTuple{N,Any}}}) where {N} = N
ndims(::Type{<:Broadcasted{Style,Nothing,F,Args}}) where {Style,F,Args} =
    maximum(A -> A <: Tuple ? 1 : ndims(A), fieldtypes(Args); init=0)

combine_axes() = ()
combine_axes(x) = axes(x)
combine_axes(x, y) = broadcast_shape(axes(x), axes(y))
combine_axes(x, y, rest...) = broadcast_shape(axes(x), combine_axes(y, rest...))

broadcast_shape(shape::Tuple) = shape
broadcast_shape(::Tuple{}, ::Tuple{}) = ()
broadcast_shape(::Tuple{}, b::Tuple) = b
broadcast_shape(a::Tuple, ::Tuple{}) = a
broadcast_shape(a::Tuple{Any}, b::Tuple{Any}) = (common_axis(a[1], b[1]),)
broadcast_shape(a::Tuple, b::Tuple) = (common_axis(a[1], b[1]), broadcast_shape(tail(a), tail(b))...)
broadcast_shape(a::Tuple, b::Tuple, c::Tuple, rest::Tuple...) = broadcast_shape(broadcast_shape(a, b), c, rest...)

common_axis(a::OneTo{Int}, b::OneTo{Int}) = a === b || b.stop === 1 ? a : a.stop === 1 ? b : throw_axes_mismatch(a, b)
function common_axis(a, b)
    stretches(axis) = axis isa Integer ? axis == 1 : length(axis) == 1
    chosen = a == b || stretches(b) ? a : stretches(a) ? b : throw_axes_mismatch(a, b)
    return typeof(a) === typeof(b) || chosen isa Integer ? chosen : a isa OneTo && b isa OneTo ? OneTo{Int}(chosen) :
        UnitRange{Int}(chosen)
end

@noinline throw_axes_mismatch(a, b) =
    throw(DimensionMismatch("arrays could not be broadcast to a common size: a has axes $a and b has axes $b"))

check_broadcast_axes(::Tuple) = nothing
check_broadcast_axes(shape::Tuple, x, rest...) =
    (check_broadcast_shape(shape, axes(x)); check_broadcast_axes(shape, rest...))

check_broadcast_shape(::Tuple, ::Tuple{}) = nothing
check_broadcast_shape(shape::Tuple{OneTo{Int}}, given::Tuple{OneTo{Int}}) =
    given === shape || given[1].stop === 1 ? nothing : throw_destination_mismatch(false)
function check_broadcast_shape(shape::Tuple, given::Tuple)
    given[1] == leading_axis(shape) || length(given[1]) == 1 || throw_destination_mismatch(shape === ())
    return check_broadcast_shape(later_axes(shape), tail(given))
end

@noinline throw_destination_mismatch(too_few::Bool) = throw(DimensionMismatch(
    too_few ? "cannot broadcast array to have fewer non-singleton dimensions" :
        "array could not be broadcast to match destination"))

# Works out the axes, or checks the arguments against those that a destination has set.
instantiate(x) = x
instantiate(bc::Broadcasted{<:Union{AbstractArrayStyle{0},Style{Tuple}},Nothing}) = bc
@inline function instantiate(bc::Broadcasted)
    bc.axes === nothing && return Broadcasted(bc.style, bc.f, bc.args, combine_axes(bc.args...))
    check_broadcast_axes(bc.axes, bc.args...)
    return bc
end

const Position = Union{Int,CartesianIndex}

# The value of an argument at a position of the whole result. A dimension of length one repeats.
element(x::Union{Number,AbstractChar}, ::Position) = x
element(x::RefValue, ::Position) = getfield(x, :x)
element(::RefValue{Type{T}}, ::Position) where {T} = T
element(x::Ref, ::Position) = x[]
element(t::Tuple, at::Position) = length(t) == 1 ? t[1] : t[at[1]]
@inline element(A, at::Position) = @inbounds A[CartesianIndex(stretched(axes(A), at.I))]
@inline element(A::AbstractArray, at::CartesianIndex) = @inbounds A[stretched(axes(A), at.I)...]

stretched(::Tuple{}, ::Tuple) = ()
@inline stretched(ranges::Tuple, at::Tuple) =
    (stretched(ranges[1], at === () ? 1 : at[1]), stretched(tail(ranges), later_axes(at))...)
stretched(axis::AbstractUnitRange, i::Int) = ifelse(length(axis) == 1, Int(first(axis)), i)

# A position given as an `Int` is a linear index, which is used only when nothing has to stretch.
element(A::Array, i::Int) = @inbounds Core.array_get(A, i)
@inline element(A::AbstractArray, i::Int) = @inbounds ndims(A) == 0 ? A[] : A[i]
element(A::Array{T,0}, ::Int) where {T} = A[1]

@inline function element(bc::Broadcasted, at::Position)
    f, args = getfield(bc, :f), getfield(bc, :args)
    count = nfields(args)
    count === 0 && return f()
    a = element(getfield(args, 1), at)
    count === 1 && return f(a)
    f === andand && return a && element(getfield(args, 2), at)
    f === oror && return a || element(getfield(args, 2), at)
    b = element(getfield(args, 2), at)
    count === 2 && return f(a, b)
    count === 3 && return f(a, b, element(getfield(args, 3), at))
    return f(a, b, elements(tail(tail(args)), at)...)
end

elements(::Tuple{}, _) = ()
@inline elements(args::Tuple, at) = (element(args[1], at), elements(tail(args), at)...)

# Whether every array within `x` has exactly these axes and is quick to index linearly.
is_aligned(::Union{Number,AbstractChar,Ref}, ::Tuple) = true
is_aligned(t::Tuple, shape::Tuple) = length(shape) == 1
is_aligned(v::Vector, shape::Tuple{OneTo{Int}}) = Core.array_length(v) === getfield(getfield(shape, 1), :stop)
@inline is_aligned(A::AbstractArray, shape::Tuple) =
    ndims(A) == 0 || (ndims(A) == length(shape) && Base.iterates_linearly(A) && axes(A) == shape)
is_aligned(_, ::Tuple) = false
@inline is_aligned(bc::Broadcasted, shape::Tuple) = all_aligned(getfield(bc, :args), shape)

all_aligned(::Tuple{}, ::Tuple) = true
@inline all_aligned(args::Tuple{Any}, shape::Tuple) = is_aligned(args[1], shape)
@inline all_aligned(args::Tuple{Any,Any}, shape::Tuple) = is_aligned(args[1], shape) & is_aligned(args[2], shape)
@inline all_aligned(args::Tuple, shape::Tuple) = is_aligned(args[1], shape) & all_aligned(tail(args), shape)

eachindex(bc::Broadcasted) = ndims(bc) == 1 ? axes(bc)[1] : eachindex(IndexStyle(bc), bc)
eachindex(style::IndexStyle, bc::Broadcasted) = eachindex(style, CartesianIndices(axes(bc)))
IndexStyle(bc::Broadcasted) = IndexStyle(typeof(bc))
IndexStyle(::Type{<:Broadcasted}) = IndexCartesian()
IndexStyle(::Type{<:Broadcasted{<:Any,<:Tuple{Any}}}) = IndexLinear()
LinearIndices(bc::Broadcasted) = LinearIndices(axes(bc))
checkbounds(bc::Broadcasted, indices...) =
    checkbounds(Bool, CartesianIndices(axes(bc)), indices...) || throw(BoundsError(bc, indices))

@inline function getindex(bc::Broadcasted, indices::Union{Integer,CartesianIndex}...)
    @boundscheck checkbounds(bc, indices...)
    return element(bc, @inbounds CartesianIndices(axes(bc))[indices...])
end

IteratorSize(::Type{B}) where {B<:Broadcasted} = Base.HasShape{ndims(B)}()
IteratorEltype(::Type{<:Broadcasted}) = Base.EltypeUnknown()

iterate(bc::Broadcasted) = (positions = CartesianIndices(axes(bc)); continued(bc, positions, iterate(positions)))
iterate(bc::Broadcasted, (positions, at)::Tuple) = continued(bc, positions, iterate(positions, at))
continued(bc::Broadcasted, positions, next) = next === nothing ? nothing : (element(bc, next[1]), (positions, next[2]))

# The same computation as one call on the leaves of the tree.
function flatten(bc::Broadcasted)
    any(arg -> arg isa Broadcasted, bc.args) || return bc
    return Broadcasted(bc.style, (values...) -> first(evaluate_on(bc, values)), leaves(bc), bc.axes)
end

leaves() = ()
leaves(x, rest...) = ((x isa Broadcasted ? leaves(x.args...) : (x,))..., leaves(rest...)...)

# Each of these takes the values of its leaves from the front of `values`, and gives the others back with its result.
evaluate_on(_, values::Tuple) = (values[1], tail(values))
evaluate_on(bc::Broadcasted, values::Tuple) = ((args, rest) = evaluate_all_on(bc.args, values); (bc.f(args...), rest))
evaluate_all_on(::Tuple{}, values::Tuple) = ((), values)
function evaluate_all_on(args::Tuple, values::Tuple)
    value, after_first = evaluate_on(args[1], values)
    others, rest = evaluate_all_on(tail(args), after_first)
    return ((value, others...), rest)
end
