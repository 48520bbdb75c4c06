# The `:` operator, `range`, and conversion between range types.

export range

(::Colon)(start::Int, stop::Int) =
    Core.new(UnitRange{Int}, start, Core.ifelse(sle_int(start, stop), stop, sub_int(start, 1)))
(::Colon)(start::Int, step::Int, stop::Int) =
    Core.new(StepRange{Int,Int}, start, step, step_range_stop(start, step, stop))

(::Colon)(start::Real, stop::Real) = (:)(promote(start, stop)...)
(::Colon)(start::T, stop::T) where {T<:Real} = UnitRange{T}(start, stop)
(::Colon)(start::T, stop::T) where {T<:AbstractFloat} = start:one(T):stop
(::Colon)(start::T, stop::T) where {T} = start:oftype(stop >= start ? stop - start : start - stop, 1):stop

(::Colon)(start::Real, step, stop::Real) = ((from, to) = promote(start, stop); stepped_range(from, step, to))
(::Colon)(start::T, step, stop::T) where {T} = stepped_range(start, step, stop)
(::Colon)(start::T, step, stop::T) where {T<:Real} = stepped_range(start, step, stop)

(::Colon)(start::Bool, step::Bool, stop::Bool) = StepRange{Bool,Bool}(start, step, stop)

function stepped_range(start::T, step, stop::T) where {T}
    if T <: Real && step isa Real && (T <: AbstractFloat || step isa AbstractFloat)
        from, by, to = promote(start, step, stop)
        from isa IEEEFloat && return from:by:to
        by == 0 && throw(ArgumentError("range step cannot be zero"))
        return StepRangeLen(from, by, count_steps(typeof(Integer(zero(by))), from, by, to))
    end
    E = typeof(start + zero(step))
    return StepRange(convert(E, start), step, convert(E, stop))
end

"""
    range(start, stop, length)
    range(start, stop; length, step)
    range(start; stop, length, step)
    range(; start, stop, length, step)

The range that any three of these describe. With only two, the step is one.
"""
range(start; stop=nothing, length::Union{Integer,Nothing}=nothing, step=nothing) = range_from(start, step, stop, length)
range(start, stop; length::Union{Integer,Nothing}=nothing, step=nothing) = range_from(start, step, stop, length)
range(start, stop, length::Integer) = range_from(start, nothing, stop, length)
range(; start=nothing, stop=nothing, length::Union{Integer,Nothing}=nothing, step=nothing) =
    range_from(start, step, stop, length)

function range_from(start, step, stop, len)
    if len === nothing
        if start !== nothing && stop !== nothing
            return step === nothing ? (start:stop) : (start:step:stop)
        end
        start === step === nothing && stop !== nothing && return stop isa Integer ? OneTo(stop) : (oftype(stop, 1):stop)
    elseif stop === nothing
        start === step === nothing && return OneTo(len)
        start === nothing || return step === nothing ? range_of_length(start, len) : range_of_length(start, step, len)
    elseif start === nothing
        step === nothing && return range_of_length(stop - oftype(stop - stop, len - 1), len)
        inexact = stop isa Real && step isa Real && promote_type(typeof(stop), typeof(step)) <: AbstractFloat
        return inexact ? reverse(range_of_length(stop, -step, len)) :
            range_of_length(stop - step * (len - 1), step, len)
    elseif step === nothing
        return range_between(promote(start, stop)..., len)
    end
    throw_range_arguments(start, step, stop, len)
end

@noinline function throw_range_arguments(start, step, stop, len)
    advice = any(isnothing, (start, step, stop, len)) ? "more arguments." : "only three arguments."
    given = "start = $start\nstep = $step\nstop = $stop\nlength = $len"
    throw(ArgumentError("Cannot construct range from arguments:\n$given\nTry specifying $advice\n"))
end

function range_of_length(start::Integer, len::Integer)
    start isa Bool && len == 0 && return true:false
    # A length of another type of integer keeps its type only in a range that stores it.
    start isa Signed && len isa Unsigned && return StepRangeLen{typeof(start + len)}(start, oneunit(start), len)
    stop = start + (len - oneunit(len))
    return start isa Signed ? UnitRange(start, stop) : UnitRange(start, as_element(typeof(start), stop))
end
range_of_length(start, len::Integer) = StepRangeLen(start, oneunit(start - start), len)

function range_of_length(start, step, len::Integer)
    if start isa Real && step isa Real && promote_type(typeof(start), typeof(step)) <: IEEEFloat
        return range_of_length(promote(start, step)..., len)
    end
    stop = start + step * (len - oneunit(len))
    return stop isa Signed ? StepRange{typeof(stop),typeof(step)}(start, step, stop) : StepRangeLen(start, step, len)
end

range_between(start, stop, len::Integer) = LinRange(start, stop, len)

UnitRange{T}(r::AbstractUnitRange) where {T<:Real} = UnitRange{T}(first(r), last(r))
UnitRange(r::AbstractUnitRange) = UnitRange(first(r), last(r))
AbstractUnitRange{T}(r::AbstractUnitRange) where {T} = eltype(r) === T ? r : r isa OneTo ? OneTo{T}(r) : UnitRange{T}(r)
OrdinalRange{T,S}(r::OrdinalRange) where {T,S} =
    r isa OrdinalRange{T,S} ? r : r isa AbstractUnitRange && T === S ? AbstractUnitRange{T}(r) : StepRange{T,S}(r)

StepRange{T,S}(r::AbstractRange) where {T,S} = StepRange{T,S}(first(r), step(r), last(r))
StepRange{T}(r::AbstractRange) where {T} = StepRange{T,typeof(step(r))}(r)
StepRange(r::AbstractRange{T}) where {T} = StepRange{T}(r)

StepRangeLen{T,R,S,L}(r::AbstractRange) where {T,R,S,L} =
    StepRangeLen{T,R,S,L}(convert(R, first(r)), convert(S, step(r)), length(r))
function StepRangeLen{T,R,S,L}(given::StepRangeLen) where {T,R,S,L}
    r = T <: IEEEFloat ? StepRangeLen{T}(given) : given
    return StepRangeLen{T,R,S,L}(convert(R, r.ref), convert(S, r.step), r.len, r.offset)
end
StepRangeLen{T,R,S}(r::AbstractRange) where {T,R,S} = StepRangeLen{T,R,S,promote_type(Int, typeof(length(r)))}(r)
function StepRangeLen{T}(r::AbstractRange) where {T}
    T <: IEEEFloat || return StepRangeLen(T(first(r)), T(step(r)), length(r))
    # Fractions are recognised at the precision in which they were written.
    start, by, denominator = eltype(r) <: IEEEFloat ? common_fractions(first(r), step(r)) : (0, 0, 0)
    denominator == 0 && return range_of_length(T(first(r)), T(step(r)), length(r))
    return fractional_range(T, start, by, denominator, length(r))
end
StepRangeLen{T}(r::StepRangeLen{T}) where {T} = r
StepRangeLen(r::AbstractRange{T}) where {T} = r isa StepRangeLen ? r : StepRangeLen{T}(first(r), step(r), length(r))

LinRange{T,L}(r::AbstractRange) where {T,L} = LinRange{T,L}(first(r), last(r), length(r))
LinRange{T}(r::AbstractRange) where {T} = LinRange{T}(first(r), last(r), length(r))
LinRange(r::AbstractRange{T}) where {T} = LinRange{T}(r)

convert(::Type{R}, r::AbstractRange) where {R<:AbstractRange} = r isa R ? r : R(r)::R

# Converting the elements of a range gives a range.
range_with_eltype(::Type{T}, r::AbstractUnitRange) where {T<:Real} =
    T <: AbstractFloat ? StepRangeLen{T}(r) : AbstractUnitRange{T}(r)
range_with_eltype(::Type{T}, r::StepRange) where {T<:Real} =
    T <: AbstractFloat ? StepRangeLen{T}(r) : StepRange(T(r.start), T(r.step), T(r.stop))
range_with_eltype(::Type{T}, r::StepRangeLen) where {T<:Real} =
    T <: AbstractFloat ? StepRangeLen{T}(r) : T[x for x in r]
range_with_eltype(::Type{T}, r::LinRange) where {T<:Real} = T <: AbstractFloat ? LinRange{T}(r) : T[x for x in r]

const BasicRange = Union{AbstractUnitRange,StepRange,StepRangeLen,LinRange}

map(::Type{T}, r::BasicRange) where {T<:Real} = eltype(r) <: Real && isconcretetype(T) ? range_with_eltype(T, r) : T.(r)
float(r::BasicRange) = eltype(r) <: Real ? range_with_eltype(float(eltype(r)), r) : float.(r)
big(r::BasicRange) = eltype(r) <: Real ? range_with_eltype(big(eltype(r)), r) : big.(r)

# The least general kind of range that can stand for both.
function promote_rule(::Type{A}, ::Type{B}) where {T,U,A<:AbstractRange{T},B<:AbstractRange{U}}
    (isconcretetype(A) && isconcretetype(B) && A <: BasicRange && B <: BasicRange) || return Union{}
    E = promote_type(T, U)
    A <: OneTo && B <: OneTo && return OneTo{E}
    A <: AbstractUnitRange && B <: AbstractUnitRange && return UnitRange{E}
    S = promote_type(step_type(A), step_type(B))
    isconcretetype(E) || return Union{}
    A <: OrdinalRange && B <: OrdinalRange && return StepRange{E,S}
    (A <: StepRangeLen || B <: StepRangeLen) || return LinRange{E,Int}
    E === Float64 && return StepRangeLen{E,TwicePrecision{E},TwicePrecision{E},Int}
    return E <: IEEEFloat ? StepRangeLen{E,Float64,Float64,Int} : StepRangeLen{E,E,S,Int}
end

step_type(::Type{<:OrdinalRange{T,S}}) where {T,S} = S
step_type(::Type{<:StepRangeLen{T,R,S}}) where {T,R,S} = S <: TwicePrecision ? T : S
step_type(::Type{<:LinRange{T}}) where {T} = T
