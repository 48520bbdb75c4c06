export Threads

"Parallel loops, tasks and atomics. Limpid has one thread, on which their tasks take turns."
module Threads

import Base: Event, lock, unlock, trylock, islocked

export threadid, nthreads, threadpool, nthreadpools, @threads, @spawn, SpinLock, Event, Atomic, atomic_cas!,
    atomic_xchg!, atomic_add!, atomic_sub!, atomic_and!, atomic_nand!, atomic_or!, atomic_xor!, atomic_max!, atomic_min!,
    atomic_fence
public Condition, threadpoolsize, maxthreadid, ngcthreads, foreach

"The number of the thread that a task runs on, from 1."
threadid(::Task=current_task()) = 1

"The highest `threadid`."
maxthreadid() = 1

"The number of threads in a pool."
function nthreads(pool::Symbol=:default)
    pool in (:default, :interactive) || error("invalid threadpool specified")
    return Int(pool === :default)
end

"The number of threads in a pool."
const threadpoolsize = nthreads

"The pool of a thread or task."
threadpool(::Union{Integer,Task}=1) = :default

"The number of pools."
nthreadpools() = 2

"The number of threads that collect garbage."
ngcthreads() = 1

"A condition that is waited on and notified under its lock."
const Condition = Base.GenericCondition{ReentrantLock}

"A lock that is held only briefly, and cannot be taken twice."
mutable struct SpinLock <: Base.AbstractLock
    owned::Bool

    SpinLock() = new(false)
end

islocked(l::SpinLock) = l.owned
trylock(l::SpinLock) = !l.owned && (l.owned = true)
unlock(l::SpinLock) = (l.owned || error("unlock count must match lock count"); l.owned = false; nothing)

function lock(l::SpinLock)
    while !trylock(l)
        yield()
    end
end

Base.assert_havelock(l::SpinLock) = l.owned ? nothing : throw(ConcurrencyViolationError("lock must be held"))

function Base.without_lock(f, l::SpinLock)
    unlock(l)
    try
        return f()
    finally
        lock(l)
    end
end

"As `@async`, for a task that may run on any thread. A pool's name may come first."
macro spawn(arguments...)
    Base.spawning_code(arguments[end], __source__)
end

# The loop runs in a task of its own, so that its failure reaches the program as that of any parallel loop.
function run_loop(loop)
    task = schedule(Task(loop))
    wait(task; throw=false)
    istaskfailed(task) && throw(CompositeException(Any[TaskFailedException(task)]))
    return nothing
end

"Shares the rounds of a `for` loop among the threads, and waits for them. `:static`, `:dynamic` or `:greedy` may come first."
macro threads(arguments...)
    loop = arguments[end]
    length(arguments) == 1 || length(arguments) == 2 && arguments[1] in QuoteNode.((:static, :dynamic, :greedy)) ||
        throw(ArgumentError("unsupported schedule argument in @threads"))
    Base.isexpr(loop, :for) || throw(ArgumentError("@threads requires a `for` loop expression"))
    Base.isexpr(loop.args[1], :(=)) || throw(ArgumentError("nested outer loops are not currently supported by @threads"))
    variable, values = loop.args[1].args
    quote
        let range = $(esc(values))
            run_loop(() -> for $(esc(variable)) in range
                $(esc(loop.args[2]))
            end)
        end
    end
end

"Calls `f` on each value of a channel, in `ntasks` tasks."
function foreach(f, channel::Channel; schedule=nothing, ntasks::Integer=nthreads())
    @sync for _ in 1:ntasks
        @spawn Base.foreach(f, channel)
    end
end

"A number that is read with `x[]`, written with `x[] = v`, and updated in single steps by the `atomic_` functions."
mutable struct Atomic{T<:Union{Bool,Base.BitInteger,Base.IEEEFloat}}
    value::T

    Atomic{T}(value=zero(T)) where {T} = new{T}(value)
end

Atomic() = Atomic{Int}()
Base.getindex(x::Atomic) = x.value
Base.setindex!(x::Atomic, value) = (x.value = value; nothing)
Base.eltype(::Type{Atomic{T}}) where {T} = T

"Stores a value, and gives the old one."
atomic_xchg!(x::Atomic{T}, value::T) where {T} = (old = x.value; x.value = value; old)

"Stores `desired` if the old value is `expected`, and gives the old value."
atomic_cas!(x::Atomic{T}, expected::T, desired::T) where {T} = atomic_xchg!(x, x.value === expected ? desired : x.value)

for (name, op) in (:add => :+, :sub => :-, :and => :&, :nand => :nand, :or => :|, :xor => :xor, :max => :max, :min => :min)
    f = Symbol(:atomic_, name, :!)
    @eval @doc $("Stores `$op` of the old value and the given one, and gives the old value.") function $f(x::Atomic{T}, value::T) where {T}
        return atomic_xchg!(x, $op(x.value, value))
    end
end

"Keeps the reads and writes before it from being reordered with those after it."
atomic_fence() = nothing

end
