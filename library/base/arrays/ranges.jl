# The range types: their construction, length, iteration and indexing.

export AbstractRange, OrdinalRange, AbstractUnitRange, UnitRange, StepRange, StepRangeLen, LinRange, step
public OneTo

"A vector of evenly spaced values that are computed when asked for, not stored."
abstract type AbstractRange{T} <: AbstractArray{T,1} end

"A range of discrete values of type `T`, a step of type `S` apart."
abstract type OrdinalRange{T,S} <: AbstractRange{T} end

"A range whose step is one."
abstract type AbstractUnitRange{T} <: OrdinalRange{T,T} end

"The values from `start` to `stop` in steps of one, written `start:stop`."
struct UnitRange{T<:Real} <: AbstractUnitRange{T}
    start::T
    stop::T

    UnitRange{Int}(start::Int, stop::Int) = new(start, Core.ifelse(sle_int(start, stop), stop, sub_int(start, 1)))
    UnitRange{T}(start::T, stop::T) where {T<:Real} = new(start, unit_range_stop(start, stop))
end

unit_range_stop(start::Integer, stop::Integer) = stop >= start ? stop : oftype(stop, start - oneunit(start))
unit_range_stop(start::Real, stop::Real) =
    oftype(stop, stop >= start ? start + floor(stop - start) : start - oneunit(stop - start))

UnitRange{T}(start, stop) where {T<:Real} = UnitRange{T}(convert(T, start), convert(T, stop))
UnitRange(start::T, stop::T) where {T<:Real} = UnitRange{T}(start, stop)
UnitRange(start::Real, stop::Real) = UnitRange(promote(start, stop)...)

"`1:n`, with the first value known from the type. The axes of ordinary arrays are of this type."
struct OneTo{T<:Integer} <: AbstractUnitRange{T}
    stop::T

    OneTo{T}(stop::Number) where {T<:Integer} = new(max(zero(T), stop))
end

OneTo(stop::Int) = Core.new(OneTo{Int}, Core.ifelse(slt_int(stop, 0), 0, stop))
OneTo(stop::T) where {T<:Integer} = T === Bool ? throw_invalid_index(stop) : OneTo{T}(stop)
OneTo(r::AbstractRange{T}) where {T<:Integer} = OneTo{T}(r)
function OneTo{T}(r::AbstractRange) where {T<:Integer}
    first(r) == 1 || throw(ArgumentError("first element must be 1, got $(first(r))"))
    step(r) == 1 || throw(ArgumentError("step must be 1, got $(step(r))"))
    return OneTo{T}(last(r))
end

oneto(n::Integer) = OneTo(n)

# The axis of a dimension, whose length is known not to be negative.
axis_of_length(n::Int) = Core.new(OneTo{Int}, n)
axis_of_length(n::Integer) = OneTo(n)

"The values from `start` to `stop`, `step` apart, written `start:step:stop`."
struct StepRange{T,S} <: OrdinalRange{T,S}
    start::T
    step::S
    stop::T

    function StepRange{T,S}(start, step, stop) where {T,S}
        from, by = convert(T, start), convert(S, step)
        return new(from, by, step_range_stop(from, by, convert(T, stop)))
    end
end

StepRange(start::T, step::S, stop::T) where {T,S} = StepRange{T,S}(start, step, stop)

@noinline throw_zero_step() = throw(ArgumentError("step cannot be zero"))

function step_range_stop(start::Int, step::Int, stop::Int)
    if step > 0
        stop < start && return start - 1
        return stop - checked_urem_int(stop - start, step)
    end
    step == 0 && throw_zero_step()
    stop > start && return start + 1
    return stop + checked_urem_int(start - stop, -step)
end

function step_range_stop(start, step, stop)
    if start isa AbstractFloat || step isa AbstractFloat
        throw(ArgumentError("StepRange should not be used with floating point"))
    end
    if start isa Integer && step isa Real && !isinteger(step)
        throw(ArgumentError("StepRange{<:Integer} cannot have non-integer step"))
    end
    step == zero(step) && throw_zero_step()
    stop == start && return stop
    rising = step > zero(step)
    if rising != (stop > start)
        # Stepping back from the start may wrap around, and the range has to stay empty.
        before = oftype(stop, empty_range_stop(start, step, rising))
        return rising == (before > start) ? stop : before
    end
    excess = overshoot(rising ? stop - start : start - stop, step)
    return oftype(stop, rising ? stop - excess : stop + excess)
end

empty_range_stop(start::Integer, step, rising::Bool) = rising ? start - oneunit(start) : start + oneunit(start)
empty_range_stop(start, step, rising::Bool) = start - step

# A span between machine integers may have wrapped around, and is right when read without its sign.
overshoot(span::BitInteger, step::BitInteger) = rem(unsigned(span), unsigned(abs(step))) % typeof(span)
overshoot(span, step) = rem(span, step)
whole_steps(span::BitInteger, step::BitInteger) = div(unsigned(span), unsigned(abs(step)))
whole_steps(span, step) = div(span, step < zero(step) ? -step : step)

"A range of `len` values, where the one at `offset` is `ref`. Floating-point ranges are of this type."
struct StepRangeLen{T,R,S,L<:Integer} <: AbstractRange{T}
    ref::R
    step::S
    len::L
    offset::L

    function StepRangeLen{T,R,S,L}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S,L}
        if T <: Integer && !isinteger(ref + step)
            throw(ArgumentError("StepRangeLen{<:Integer} cannot have non-integer step"))
        end
        len >= 0 || throw(ArgumentError("length cannot be negative, got $len"))
        1 <= offset <= max(1, len) || throw(ArgumentError("StepRangeLen: offset must be in [1,$len], got $offset"))
        return new(ref, step, len, offset)
    end
end

StepRangeLen{T,R,S}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S} =
    StepRangeLen{T,R,S,promote_type(Int, typeof(len))}(ref, step, len, offset)
StepRangeLen{T}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S} =
    StepRangeLen{T,R,S}(ref, step, len, offset)
StepRangeLen(ref, step, len::Integer, offset::Integer=1) =
    StepRangeLen{typeof(ref + zero(step))}(ref, step, len, offset)

"`len` values from `start` to `stop`, interpolated without correction of rounding errors."
struct LinRange{T,L<:Integer} <: AbstractRange{T}
    start::T
    stop::T
    len::L
    lendiv::L

    function LinRange{T,L}(start, stop, len) where {T,L<:Integer}
        check_range_length(convert(T, start), convert(T, stop), len)
        intervals = max(len - one(len), one(len))
        if T <: Integer && !iszero(rem(stop - start, intervals))
            throw(ArgumentError("LinRange{<:Integer} cannot have non-integer step"))
        end
        return new(start, stop, len, intervals)
    end
end

LinRange{T}(start, stop, len::Integer) where {T} = LinRange{T,promote_type(Int, typeof(len))}(start, stop, len)
LinRange(start, stop, len::Integer) = LinRange{typeof((zero(stop) - zero(start)) / oneunit(len))}(start, stop, len)

function check_range_length(start, stop, len::Integer)
    len < 0 && throw(ArgumentError("range($start, stop=$stop, length=$len): negative length"))
    len == 1 && start != stop && throw(ArgumentError("range($start, stop=$stop, length=$len): endpoints differ"))
    return nothing
end

# What `:` becomes as an index: the whole of an axis.
struct Slice{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::T
end

# A range that is its own axis, so that `r[i] == i`.
struct IdentityUnitRange{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::T
end

const SelfIndexedRange = Union{Slice,IdentityUnitRange}

Slice(r::Slice) = r
IdentityUnitRange(r::IdentityUnitRange) = r

first(r::UnitRange) = getfield(r, :start)
first(r::OrdinalRange{T}) where {T} = convert(T, r.start)
first(::OneTo{T}) where {T} = oneunit(T)
first(::OneTo{Int}) = 1
first(r::StepRangeLen) = range_value(r, 1)
first(r::LinRange) = r.start
first(r::SelfIndexedRange) = first(r.indices)

last(r::UnitRange) = getfield(r, :stop)
last(r::OneTo) = getfield(r, :stop)
last(r::OrdinalRange{T}) where {T} = convert(T, r.stop)
last(r::StepRangeLen) = range_value(r, r.len)
last(r::LinRange) = r.stop
last(r::SelfIndexedRange) = last(r.indices)

"The difference between each value of a range and the one before it."
step(r::StepRange) = getfield(r, :step)
step(::AbstractUnitRange{Int}) = 1
step(::AbstractUnitRange{Bool}) = true
step(::AbstractUnitRange{T}) where {T} = oneunit(T) - zero(T)
step(r::StepRangeLen) = r.step
step(r::StepRangeLen{T}) where {T<:AbstractFloat} = T(r.step)
step(r::LinRange) = (r.stop - r.start) / r.lendiv

isempty(r::AbstractUnitRange) = first(r) > last(r)
isempty(r::StepRange) = (r.start != r.stop) & ((r.step > zero(r.step)) != (r.stop > r.start))
isempty(r::Union{StepRangeLen,LinRange}) = r.len == 0

# Lengths of ranges of narrow integers are `Int`s, so that they cannot overflow.
length_type(::Type{T}) where {T<:BitInteger} = sizeof(T) < sizeof(Int) ? Int : T

length(r::UnitRange{Int}) = add_int(sub_int(getfield(r, :stop), getfield(r, :start)), 1)
length(r::OneTo{Int}) = getfield(r, :stop)
length(r::SelfIndexedRange) = length(r.indices)
length(r::Union{StepRangeLen,LinRange}) = r.len
length(r::AbstractUnitRange) = unit_range_length(first(r), last(r))
length(r::OrdinalRange) = ordinal_length(first(r), step(r), last(r), isempty(r))

function unit_range_length(start::T, stop::T) where {T<:BitInteger}
    L = length_type(T)
    return stop < start ? zero(L) : stop % L - start % L + one(L)
end
function unit_range_length(start, stop)
    n = Integer(floor((stop < start ? start : stop) - start))
    return stop < start ? zero(n + oneunit(n)) : n + oneunit(n)
end

function ordinal_length(start, step, stop, empty::Bool)
    span = empty ? start - start : step > zero(step) ? stop - start : start - stop
    steps = whole_steps(span, step)
    n = as_length(steps, typeof(span))
    return empty ? zero(n) : n + one(n)
end

as_length(steps::Integer, ::Type{T}) where {T<:BitInteger} = steps % length_type(T)
as_length(steps, ::Type) = Integer(steps)

"The length of a range, with an `OverflowError` if it does not fit its type."
checked_length(r) = length(r)
function checked_length(r::OrdinalRange{<:BitInteger})
    n = length(r)
    isempty(r) || n > 0 || throw(OverflowError("the length of $r overflows $(typeof(n))"))
    return n
end

size(r::AbstractRange) = (length(r),)
axes(r::SelfIndexedRange) = (IdentityUnitRange(r.indices),)
axes(r::Union{Slice{<:OneTo},IdentityUnitRange{<:OneTo}}) = (r.indices,)
copy(r::AbstractRange) = r

function iterate(r::UnitRange{Int})
    start = getfield(r, :start)
    return slt_int(getfield(r, :stop), start) ? nothing : (start, start)
end
iterate(r::OneTo{Int}) = slt_int(getfield(r, :stop), 1) ? nothing : (1, 1)
function iterate(r::Union{UnitRange{Int},OneTo{Int}}, i::Int)
    i === getfield(r, :stop) && return nothing
    next = add_int(i, 1)
    return (next, next)
end
function iterate(r::StepRange{Int,Int}, i::Int)
    i === getfield(r, :stop) && return nothing
    next = add_int(i, getfield(r, :step))
    return (next, next)
end

iterate(r::OrdinalRange) = isempty(r) ? nothing : (first(r), first(r))
@inline function iterate(r::OrdinalRange{T}, value) where {T}
    value == last(r) && return nothing
    next = as_element(T, value + step(r))
    return (next, next)
end

@inline function iterate(r::Union{StepRangeLen,LinRange}, done::Integer=zero(r.len))
    done < r.len || return nothing
    i = done + one(done)
    return (range_value(r, i), i)
end

# Arithmetic on the way to an element may wrap around or widen, while the element itself fits.
as_element(::Type{T}, x::T) where {T} = x
as_element(::Type{T}, x) where {T} = T <: BitInteger && x isa BitInteger ? x % T : convert(T, x)

# The value at position `i`, which need not be within the range.
range_value(r::UnitRange{Int}, i::Int) = add_int(getfield(r, :start), sub_int(i, 1))
range_value(::OneTo{T}, i::Integer) where {T} = as_element(T, i)
range_value(::SelfIndexedRange, i::Integer) = Int(i)
range_value(r::Union{UnitRange{T},StepRange{T}}, i::Integer) where {T} =
    as_element(T, first(r) + (i - oneunit(i)) * step(r))
range_value(r::AbstractRange{T}, i::Integer) where {T} = as_element(T, first(r) + (i - firstindex(r)) * step(r))
range_value(r::StepRangeLen{T}, i::Integer) where {T} = T(r.ref + (oftype(r.offset, i) - r.offset) * r.step)
function range_value(r::LinRange{T}, i::Integer) where {T}
    t = (i - oneunit(i)) / (T <: Union{Rational,AbstractFloat} && !(T <: IEEEFloat) ? T(r.lendiv) : r.lendiv)
    x = (1 - t) * r.start + t * r.stop
    return T <: Integer ? round(T, x) : T(x)
end

@inline function getindex(r::AbstractRange, i::Integer)
    i isa Bool && throw_invalid_index(i)
    @boundscheck has_position(r, i) || throw(BoundsError(r, i))
    return range_value(r, i)
end

has_position(r::AbstractRange, i::Integer) = checkindex(Bool, axes(r, 1), i)
has_position(r::UnitRange{Int}, i::Int) = (i > 0) & (r.start <= r.stop) & ule_int(i - 1, r.stop - r.start)

getindex(r::AbstractRange, ::Colon) = r

@inline function getindex(r::AbstractRange, s::OrdinalRange{<:Integer})
    @boundscheck checkbounds(r, s)
    axes(s) isa Tuple{OneTo} || return gather(r, (s,))
    return subrange(r, eltype(s) === Bool ? true_positions(s) : s)
end

function true_positions(s::OrdinalRange{Bool})
    start, count = length(s) == 2 && !first(s) ? 2 : 1, !isempty(s) && (first(s) || last(s)) ? 1 : 0
    return s isa AbstractUnitRange ? (start:start+count-1) : (start:1:start+count-1)
end

subrange(r::AbstractRange, s::OrdinalRange) = range_of_length(range_value(r, first(s)), step(r) * step(s), length(s))
subrange(r::AbstractUnitRange, s::AbstractUnitRange) = range_of_length(range_value(r, first(s)), length(s))
subrange(::OneTo{T}, s::OneTo) where {T} = OneTo{T}(last(s))
subrange(r::LinRange{T}, s::OrdinalRange) where {T} =
    LinRange{T}(range_value(r, first(s)), range_value(r, last(s)), length(s))

function subrange(r::StepRange{T}, s::OrdinalRange) where {T}
    start, by = range_value(r, first(s)), step(r) * step(s)
    stop = isempty(s) ? empty_range_stop(start, by, by > zero(by)) : range_value(r, last(s))
    return StepRange{T,typeof(by)}(start, by, stop)
end

# The new reference is the chosen element nearest to the old one, which keeps values near zero exact.
function subrange(r::StepRangeLen{T}, s::OrdinalRange) where {T}
    len = length(s)
    offset = clamp(1 + div(r.offset - Int(first(s)), Int(step(s)), RoundNearest), 1, max(len, 1))
    distance = Int(first(s)) + (offset - 1) * Int(step(s)) - r.offset
    ref = distance == 0 ? r.ref : oftype(r.ref, r.ref + distance * r.step)
    scaled = exact_multiples(r.step * step(s), len, offset)
    by = step(s) == 1 ? oftype(scaled, r.step) : scaled
    return StepRangeLen{T}(ref, by, len, offset)
end
