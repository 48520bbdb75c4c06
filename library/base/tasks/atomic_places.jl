# Atomic operations on globals and through pointers. As with fields, every ordering holds.

export swapglobal!, modifyglobal!, replaceglobal!, setglobalonce!, unsafe_swap!, unsafe_modify!, unsafe_replace!

# Stores `op(old, value)` in a place of type `T`, again if another task changed the place while `op` ran.
function modify_place!(load::Function, store!::Function, ::Type{T}, op, value) where {T}
    while true
        old = load()
        updated = op(old, value)
        load() === old || continue
        store!(updated)
        return Pair{T,T}(old, updated)
    end
end

replacement_outcome(::Type{T}, old, expected) where {T} = NamedTuple{(:old, :success),Tuple{T,Bool}}((old, old === expected))

"Stores a value in a module's global, and gives the one that was there."
function swapglobal!(m::Module, name::Symbol, value, order::Symbol=:monotonic)
    old = getglobal(m, name)
    setglobal!(m, name, value)
    return old
end

"Stores `op(old, value)` in a module's global, and gives `old => new`."
function modifyglobal!(m::Module, name::Symbol, op, value, order::Symbol=:monotonic)
    return modify_place!(() -> getglobal(m, name), x -> setglobal!(m, name, x), Core.get_binding_type(m, name), op, value)
end

"Stores `desired` in a module's global if it holds `expected`, and gives `(; old, success)`."
function replaceglobal!(m::Module, name::Symbol, expected, desired, order::Symbol=:monotonic, failure_order::Symbol=order)
    old = getglobal(m, name)
    old === expected && setglobal!(m, name, desired)
    return replacement_outcome(Core.get_binding_type(m, name), old, expected)
end

"Stores a value in a module's global that has none yet, and says whether it did."
function setglobalonce!(m::Module, name::Symbol, value, order::Symbol=:monotonic, failure_order::Symbol=order)
    return !isdefinedglobal(m, name) && (setglobal!(m, name, value); true)
end

"Stores a value at a pointer, and gives the one that was there."
function unsafe_swap!(p::Ptr, value, order::Symbol=:not_atomic)
    old = unsafe_load(p)
    unsafe_store!(p, value)
    return old
end

"Stores `op(old, value)` at a pointer, and gives `old => new`."
function unsafe_modify!(p::Ptr{T}, op, value, order::Symbol=:not_atomic) where {T}
    return modify_place!(() -> unsafe_load(p), x -> unsafe_store!(p, x::T), T, op, value)
end

"Stores `desired` at a pointer if `expected` is there, and gives `(; old, success)`."
function unsafe_replace!(p::Ptr{T}, expected, desired, order::Symbol=:not_atomic, failure_order::Symbol=order) where {T}
    old = unsafe_load(p)
    old === expected && unsafe_store!(p, desired)
    return replacement_outcome(T, old, expected)
end
