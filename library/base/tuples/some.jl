# Values that may be absent.

export Some, something, @something

"Wraps a value, so that a `nothing` that is present differs from an absent one."
struct Some{T}
    value::T
end
Some(::Type{T}) where {T} = Some{Type{T}}(T)

convert(::Type{Some{T}}, x::Some) where {T} = Some{T}(x.value)
convert(::Type{Some{T}}, x::Some{T}) where {T} = x
promote_rule(::Type{Some{T}}, ::Type{Some{S}}) where {T,S<:T} = Some{T}

(==)(a::Some, b::Some) = a.value == b.value
isequal(a::Some, b::Some) = isequal(a.value, b.value)
hash(x::Some, h::UInt) = hash(x.value, h + 0x3b8f02d6c971a45e)

"The first argument that is not `nothing`, taken out of its `Some` if it has one."
something() = throw_argument_error("No value arguments present")
something(x, rest...) = x
something(x::Some, rest...) = x.value
something(::Nothing, rest...) = something(rest...)

"Gives its argument, or throws if that is `nothing`."
notnothing(x) = x === nothing ? throw_argument_error("nothing passed to notnothing") : x

# The code for the first candidate that is not absent, evaluating no more of them than it must.
first_present(is_absent, absent) = absent
first_present(is_absent, absent, candidate, rest...) = :(let value = $(esc(candidate))
    $is_absent(value) ? $(first_present(is_absent, absent, rest...)) : value
end)

"As `something`, but it evaluates its arguments only until one is present."
macro something(candidates...)
    :(something($(first_present(:isnothing, nothing, candidates...))))
end
