# Finalizers, weak references and the size of objects.

export finalizer, finalize

"Has `f(x)` called once the mutable object `x` is unreachable. It gives `x`."
function finalizer(f, x)
    ismutable(x) || error("objects of type ", typeof(x), " cannot be finalized because they are not mutable")
    Core.add_finalizer(f, x)
    return x
end

"Runs the finalizers of `x` now."
finalize(x) = (Core.finalize(x); nothing)

for same in (:(==), :isequal)
    @eval $same(a::WeakRef, b::WeakRef) = isequal(a.value, b.value)
    @eval $same(a::WeakRef, b) = isequal(a.value, b)
    @eval $same(a, b::WeakRef) = isequal(a, b.value)
    @eval $same(::WeakRef, ::Missing) = $same(nothing, missing)
    @eval $same(::Missing, ::WeakRef) = $same(missing, nothing)
end
hash(w::WeakRef, h::UInt) = hash(w.value, h)

gc_live_bytes() = Core.gc_counters()[6]
gc_time_ns() = UInt64(Core.gc_counters()[3])

"The bytes of data in `x` and in all that it refers to, counting each object once and leaving out headers."
function summarysize(x)
    seen, pending, bytes = IdSet(), Any[x], 0
    while !isempty(pending)
        object = pop!(pending)
        object isa Union{Type,Module,Symbol,Method} && continue
        (ismutable(object) || object isa String) && in!(object, seen) && continue
        bytes += object isa Union{Array,Memory} ? length(object) * aligned_sizeof(eltype(object)) : Core.sizeof(object)
        push_references!(pending, object)
    end
    return bytes
end

push_part!(pending::Vector{Any}, Slot::Type, part) = allocatedinline(Slot) ? push_references!(pending, part) : push!(pending, part)

function push_references!(pending::Vector{Any}, object)
    for i in 1:nfields(object)
        isdefined(object, i) && push_part!(pending, fieldtype(typeof(object), i), getfield(object, i))
    end
end

function push_references!(pending::Vector{Any}, a::Union{Array,Memory})
    isbitstype(eltype(a)) && return
    for i in 1:length(a)
        isassigned(a, i) && push_part!(pending, eltype(a), a[i])
    end
end
