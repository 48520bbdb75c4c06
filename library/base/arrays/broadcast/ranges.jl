# Broadcasts whose result is again a range.

const VectorStyle = DefaultArrayStyle{1}
const NumberRange = Union{AbstractUnitRange{<:Number},StepRange{<:Number},StepRangeLen{<:Number},LinRange{<:Number}}

broadcasted(::VectorStyle, ::typeof(+), r::NumberRange) = r
broadcasted(::VectorStyle, ::typeof(-), r::NumberRange) = -r
broadcasted(::VectorStyle, ::typeof(Base.big), r::NumberRange) = Base.big(r)

broadcasted(::VectorStyle, ::typeof(+), r::NumberRange, x::Number) = shifted_range(r, x)
broadcasted(::VectorStyle, ::typeof(+), x::Number, r::NumberRange) = shifted_range(r, x)
broadcasted(::VectorStyle, ::typeof(-), r::NumberRange, x::Number) =
    x isa Union{Unsigned,Bool} && r isa OrdinalRange{<:Integer} ? lowered_range(r, x) : shifted_range(r, -x)
broadcasted(::VectorStyle, ::typeof(-), x::Number, r::NumberRange) =
    r isa OrdinalRange ? Base.range_of_length(x - first(r), Base.negated_step(step(r)), length(r)) :
        shifted_range(-r, x)

# An unsigned number has no negative to add.
lowered_range(r::AbstractUnitRange, x::Integer) = Base.range_of_length(first(r) - x, length(r))
lowered_range(r::OrdinalRange, x::Integer) = Base.range_of_length(first(r) - x, step(r), length(r))

broadcasted(::VectorStyle, ::typeof(*), r::NumberRange, x::Number) = scaled_range(*, r, x)
broadcasted(::VectorStyle, ::typeof(*), x::Number, r::NumberRange) = scaled_range((value, x) -> x * value, r, x)
broadcasted(::VectorStyle, ::typeof(/), r::NumberRange, x::Number) = scaled_range(/, r, x)
broadcasted(::VectorStyle, ::typeof(\), x::Number, r::NumberRange) = scaled_range((value, x) -> x \ value, r, x)

for op in (:+, :-)
    @eval function broadcasted(::VectorStyle, ::typeof($op), r::NumberRange, s::NumberRange)
        length(r) == length(s) && return combined_range($op, r, s)
        len = length(common_axis(axes(r, 1), axes(s, 1)))
        return combined_range($op, stretched_range(r, len), stretched_range(s, len))
    end
    @eval broadcasted(::DefaultArrayStyle{N}, ::typeof($op), R::CartesianIndices{N},
                      by::RefValue{CartesianIndex{N}}) where {N} =
        CartesianIndices(map((r, i) -> broadcast($op, r, i), R.indices, by[].I))
end
broadcasted(style::DefaultArrayStyle{N}, ::typeof(+), by::RefValue{CartesianIndex{N}},
            R::CartesianIndices{N}) where {N} =
    broadcasted(style, +, R, by)

stretched_range(r::AbstractRange, len::Integer) = length(r) == len ? r : StepRangeLen(first(r), zero(step(r)), len)
