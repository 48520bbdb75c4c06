# The fallbacks of comparison, and the arithmetic that loops need before numbers are loaded.

export !, ==, !=, ≠, !==, ≡, ≢, <, >, <=, ≤, >=, ≥, >:, +, -, *, &, |, xor, isless, isequal, isunordered, cmp,
    min, max, minmax, ifelse, identity, isnothing, ismissing, objectid

"Boolean negation."
(!)(x::Bool) = not_int(x)

"Bitwise and Boolean \"and\"."
(&)(x::Bool, y::Bool) = and_int(x, y)

"Bitwise and Boolean \"or\"."
(|)(x::Bool, y::Bool) = or_int(x, y)

"Addition."
(+)(x::Int, y::Int) = add_int(x, y)

"Subtraction and negation."
(-)(x::Int, y::Int) = sub_int(x, y)

"Whether two values are equal. Without a method of their own, whether they are identical."
(==)(x, y) = x === y
(==)(x::Int, y::Int) = x === y

"The negation of `==`."
(!=)(x, y) = !(x == y)
(!=)(x::Int, y::Int) = ne_int(x, y)

"The negation of `===`."
(!==)(x, y) = not_int(x === y)

"Whether `x` is less than `y`. It falls back on `isless`."
(<)(x, y) = isless(x, y)
(<)(x::Int, y::Int) = slt_int(x, y)

"Whether `y < x`."
(>)(x, y) = y < x
(>)(x::Int, y::Int) = slt_int(y, x)

"Whether `x` is less than or equal to `y`."
(<=)(x, y) = (x < y) | (x == y)
(<=)(x::Int, y::Int) = sle_int(x, y)

"Whether `y <= x`."
(>=)(x, y) = y <= x
(>=)(x::Int, y::Int) = sle_int(y, x)

"Whether `A` is a supertype of `B`."
(>:)(A, B) = B <: A

"The operator for `!=`."
const ≠ = (!=)
"The operator for `===`."
const ≡ = (===)
"The operator for `!==`."
const ≢ = (!==)
"The operator for `<=`."
const ≤ = (<=)
"The operator for `>=`."
const ≥ = (>=)

"The total order that sorting uses, in which `NaN` and `missing` come last."
function isless end

"The equality that hashing uses: always a `Bool`, true of two `NaN`s and false of `0.0` and `-0.0`."
isequal(x, y) = (x == y)::Bool
isequal(x::Int, y::Int) = x === y
isequal(x::Symbol, y::Symbol) = x === y

"Whether `<` leaves the value out of its order, as it does `NaN` and `missing`."
isunordered(x) = false
isunordered(x::AbstractFloat) = isnan(x)
isunordered(::Missing) = true

# The reverse of `isless`, except that unordered values still come last.
isgreater(x, y) = isunordered(x) || isunordered(y) ? isless(x, y) : isless(y, x)

"-1, 0 or 1, as `x` comes before, with or after `y`."
cmp(x, y) = isless(x, y) ? -1 : isless(y, x) ? 1 : 0

"The least of the arguments."
min(x, y) = isless(y, x) ? y : x
min(x) = x

"The greatest of the arguments."
max(x, y) = isless(y, x) ? x : y
max(x) = x

"`(min(x, y), max(x, y))`."
minmax(x, y) = isless(y, x) ? (y, x) : (x, y)

"`x` if the condition holds, else `y`. Unlike `?:`, it evaluates both."
ifelse(condition::Bool, x, y) = Core.ifelse(condition, x, y)

"Its argument."
identity(x) = x

"Whether `x === nothing`."
isnothing(x) = x === nothing

"Whether `x === missing`."
ismissing(x) = x === missing

"A hash that is the same for values that are `===`."
objectid(x) = Core.objectid(x)

# Short argument lists unroll; a long one, as from a splat, is a loop.
fold_arguments(op, result) = result
fold_arguments(op, result, a) = op(result, a)
fold_arguments(op, result, a, b) = op(op(result, a), b)
function fold_arguments(op, result, a, b, rest...)
    result = op(op(result, a), b)
    nfields(rest) <= 32 && return fold_arguments(op, result, rest...)
    for x in rest
        result = op(result, x)
    end
    return result
end

# Loops over tuples need `iterate`, which needs the arithmetic above.
iterate(t::Tuple) = t === () ? nothing : (getfield(t, 1), 2)
iterate(t::Tuple, i::Int) = slt_int(0, i) && sle_int(i, nfields(t)) ? (getfield(t, i), add_int(i, 1)) : nothing

for op in (:+, :*, :&, :|, :xor, :min, :max)
    @eval $op(a, b, c) = $op($op(a, b), c)
    @eval $op(a, b, c, d, rest...) = fold_arguments($op, $op($op($op(a, b), c), d), rest...)
end
