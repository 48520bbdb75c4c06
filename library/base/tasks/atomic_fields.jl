# Atomic operations on fields. Tasks share one thread and never switch within one of these, so every ordering holds.

export @atomic, @atomicswap, @atomicreplace, @atomiconce, swapfield!, modifyfield!, replacefield!, setfieldonce!,
    swapproperty!, modifyproperty!, replaceproperty!, setpropertyonce!

as_field_value(x, name, value) = convert(fieldtype(typeof(x), name), value)

getproperty(x, name::Symbol, order::Symbol) = getfield(x, name, order)
setproperty!(x, name::Symbol, value, order::Symbol) = setfield!(x, name, as_field_value(x, name, value), order)

"Stores a value in a field, and gives the one that was there."
function swapfield!(x, name, value, order::Symbol=:not_atomic)
    old = getfield(x, name)
    setfield!(x, name, value, order)
    return old
end

"Stores `op(old, value)` in a field, and gives `old => new`."
function modifyfield!(x, name, op, value, order::Symbol=:not_atomic)
    T = fieldtype(typeof(x), name)
    while true
        old = getfield(x, name)
        updated = op(old, value)
        # Another task may have run within `op`.
        getfield(x, name) === old && return Pair{T,T}(old, setfield!(x, name, updated, order))
    end
end

"Stores `desired` in a field if it holds `expected`, and gives `(; old, success)`."
function replacefield!(x, name, expected, desired, order::Symbol=:not_atomic, failure_order::Symbol=order)
    old = getfield(x, name)
    old === expected && setfield!(x, name, desired, order)
    return NamedTuple{(:old, :success),Tuple{fieldtype(typeof(x), name),Bool}}((old, old === expected))
end

"Stores a value in a field that is not yet defined, and says whether it did."
function setfieldonce!(x, name, value, order::Symbol=:not_atomic, failure_order::Symbol=order)
    return !isdefined(x, name) && (setfield!(x, name, value, order); true)
end

"As `swapfield!`, converting the value."
swapproperty!(x, name::Symbol, value, order::Symbol=:not_atomic) = swapfield!(x, name, as_field_value(x, name, value), order)

"As `modifyfield!`, for a property."
modifyproperty!(x, name::Symbol, op, value, order::Symbol=:not_atomic) = modifyfield!(x, name, op, value, order)

"As `replacefield!`, converting the new value."
function replaceproperty!(x, name::Symbol, expected, desired, orders::Symbol...)
    return replacefield!(x, name, expected, as_field_value(x, name, desired), orders...)
end

"As `setfieldonce!`, converting the value."
setpropertyonce!(x, name::Symbol, value, orders::Symbol...) = setfieldonce!(x, name, as_field_value(x, name, value), orders...)

const STRONGEST_ORDER = QuoteNode(:sequentially_consistent)

# A call of `f` on the object and the name of `place`, which is written `x.name`.
function on_field(f::Function, @nospecialize(place), arguments...)
    isexpr(place, :., 2) || error("an atomic operation needs a field, as in `x.name`, and got `$place`")
    return esc(Expr(:call, f, place.args..., arguments...))
end

function assignment_parts(@nospecialize(ex))
    return isexpr(ex, :(=), 2) ? ex.args : error("expected an assignment to a field, and got `$ex`")
end

function atomic_code(@nospecialize(order), @nospecialize(ex))
    ex isa Symbol || isexpr(ex, :(::)) ? Expr(:atomic, esc(ex)) :
    isexpr(ex, :.) ? on_field(getproperty, ex, order) :
    isexpr(ex, :call, 3) ? on_field(modifyproperty!, ex.args[2], ex.args[1], ex.args[3], order) :
    isexpr(ex, :(=), 2) && isexpr(ex.args[1], :.) ? on_field(setproperty!, ex.args[1], ex.args[2], order) :
    isexpr(ex, :(=), 2) ? Expr(:(=), atomic_code(order, ex.args[1]), esc(ex.args[2])) :
    ex isa Expr && endswith(String(ex.head), '=') ? atomic_update(order, ex) :
    error("could not parse @atomic expression $ex")
end

function atomic_update(@nospecialize(order), ex::Expr)
    operator = Symbol(chop(String(ex.head)))
    return Expr(:call, last, on_field(modifyproperty!, ex.args[1], operator, ex.args[2], order))
end

"""
Declares a field of a mutable struct atomic, or reads, writes or updates one as a single step: `@atomic x.n`,
`@atomic x.n = 1`, `@atomic x.n += 1`. `@atomic x.n max 7` gives `old => new`. An ordering may come first.
"""
macro atomic(arguments...)
    order, parts = isodd(length(arguments)) ? (STRONGEST_ORDER, arguments) : (arguments[1], tail(arguments))
    length(parts) == 1 ? atomic_code(order, parts[1]) : on_field(modifyproperty!, parts..., order)
end

"`@atomicswap x.name = value` stores the value, and gives the old one."
macro atomicswap(arguments...)
    on_field(swapproperty!, assignment_parts(arguments[end])..., length(arguments) > 1 ? arguments[1] : STRONGEST_ORDER)
end

"`@atomiconce x.name = value` stores the value if the field has none, and says whether it did."
macro atomiconce(arguments...)
    on_field(setpropertyonce!, assignment_parts(arguments[end])..., length(arguments) > 1 ? arguments[1] : STRONGEST_ORDER)
end

replace_by_pair!(x, name::Symbol, change::Pair, order::Symbol) = replaceproperty!(x, name, change.first, change.second, order)

"`@atomicreplace x.name expected => desired` stores the new value if the field holds the old, and gives `(; old, success)`."
macro atomicreplace(arguments...)
    on_field(replace_by_pair!, arguments[end-1], arguments[end], length(arguments) > 2 ? arguments[1] : STRONGEST_ORDER)
end
