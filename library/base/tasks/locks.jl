# Locks, and what is guarded by one.

export ReentrantLock, lock, unlock, trylock, islocked, @lock, @lock_conflicts, Lockable, OncePerProcess, OncePerTask, OncePerThread
public AbstractLock, Semaphore, acquire, release

"The supertype of locks."
abstract type AbstractLock end

"A lock that the task that holds it may take again. Each `lock` needs its `unlock`."
mutable struct ReentrantLock <: AbstractLock
    locked_by::Union{Task,Nothing}
    depth::Int
    const waiters::TaskQueue

    ReentrantLock() = new(nothing, 0, task_queue())
end

"Whether some task holds the lock."
islocked(l::ReentrantLock) = l.locked_by !== nothing

"Takes a lock if that needs no waiting, and says whether it did. Given a function, it runs that under the lock."
function trylock(l::ReentrantLock)
    task = current_task()
    l.locked_by === nothing || l.locked_by === task || return false
    l.locked_by = task
    l.depth += 1
    return true
end

# How often `lock` has had to wait.
const LOCK_CONFLICTS = RefValue(0)

"Evaluates an expression, and gives how many times some task had to wait for a `ReentrantLock` meanwhile."
macro lock_conflicts(ex)
    quote
        local before = LOCK_CONFLICTS.x
        $(esc(ex))
        LOCK_CONFLICTS.x - before
    end
end

"Takes a lock, waiting while another task holds it. Given a function, it runs that under the lock."
function lock(l::ReentrantLock)
    trylock(l) && return nothing
    LOCK_CONFLICTS.x += 1
    while !trylock(l)
        wait_in(l.waiters)
    end
end

"Gives up a lock."
function unlock(l::ReentrantLock)
    l.locked_by === nothing && error("unlock count must match lock count")
    l.locked_by === current_task() || error("unlock from wrong thread")
    (l.depth -= 1) == 0 || return nothing
    l.locked_by = nothing
    isempty(l.waiters) || wake_first!(l.waiters, nothing, false)
    return nothing
end

function assert_havelock(l::ReentrantLock)
    l.locked_by === current_task() || throw(ConcurrencyViolationError("lock must be held"))
    return nothing
end

# Runs `f` with the lock given up, however often it is held.
function without_lock(f, l::ReentrantLock)
    depth, l.depth = l.depth, 1
    unlock(l)
    try
        return f()
    finally
        lock(l)
        l.depth = depth
    end
end

function show(io::IO, l::ReentrantLock)
    print(io, "ReentrantLock()")
end

"Evaluates an expression under a lock."
macro lock(l, ex)
    quote
        held = $(esc(l))
        lock(held)
        try
            $(esc(ex))
        finally
            unlock(held)
        end
    end
end

lock(f, l::AbstractLock) = @lock l f()

function trylock(f, l::AbstractLock)
    trylock(l) || return false
    try
        return f()
    finally
        unlock(l)
    end
end

# The lock of what only one thread uses, which needs none.
struct AlwaysLockedST <: AbstractLock end

lock(::AlwaysLockedST) = nothing
unlock(::AlwaysLockedST) = nothing
trylock(::AlwaysLockedST) = true
islocked(::AlwaysLockedST) = true
assert_havelock(::AlwaysLockedST) = nothing
without_lock(f, ::AlwaysLockedST) = f()

"A value with the lock that guards it. `lock(f, x)` calls `f` on the value, and `x[]` gives it while the lock is held."
struct Lockable{T,L<:AbstractLock}
    value::T
    lock::L
end

Lockable(value) = Lockable(value, ReentrantLock())
getindex(guarded::Lockable) = (assert_havelock(guarded.lock); guarded.value)
lock(f, guarded::Lockable) = @lock guarded f(guarded.value)
lock(guarded::Lockable) = lock(guarded.lock)
trylock(guarded::Lockable) = trylock(guarded.lock)
unlock(guarded::Lockable) = unlock(guarded.lock)

"Lets at most `size` holders in at a time, through `acquire` and `release`."
mutable struct Semaphore
    const sem_size::Int
    curr_cnt::Int
    const waiters::TaskQueue

    Semaphore(size::Integer) = size > 0 ? new(size, 0, task_queue()) : throw(ArgumentError("Semaphore size must be > 0"))
end

"Waits for a place in a semaphore, and takes it. Given a function, it holds the place while that runs."
function acquire(semaphore::Semaphore)
    while semaphore.curr_cnt >= semaphore.sem_size
        wait_in(semaphore.waiters)
    end
    semaphore.curr_cnt += 1
    return nothing
end

function acquire(f, semaphore::Semaphore)
    acquire(semaphore)
    try
        return f()
    finally
        release(semaphore)
    end
end

"Gives back a place in a semaphore."
function release(semaphore::Semaphore)
    semaphore.curr_cnt > 0 || error("release count must match acquire count")
    semaphore.curr_cnt -= 1
    isempty(semaphore.waiters) || wake_first!(semaphore.waiters, nothing, false)
    return nothing
end

"A function that calls `initializer` the first time, and gives that same value from then on."
mutable struct OncePerProcess{T,F} <: Function
    value::Union{Some{T},Nothing}
    has_failed::Bool
    const initializer::F
    const lock::ReentrantLock

    OncePerProcess{T,F}(initializer) where {T,F} = new{T,F}(nothing, false, initializer, ReentrantLock())
end

function (once::OncePerProcess{T})() where {T}
    once.value === nothing && @lock once.lock if once.value === nothing
        once.has_failed && error("OncePerProcess initializer failed previously")
        once.has_failed = true
        once.value = Some{T}(once.initializer())
    end
    return something(once.value)::T
end

"As `OncePerProcess`, with one value for each thread."
struct OncePerThread{T,F} <: Function
    of_only_thread::OncePerProcess{T,F}

    OncePerThread{T,F}(initializer) where {T,F} = new{T,F}(OncePerProcess{T,F}(initializer))
end

(once::OncePerThread)() = once.of_only_thread()
getindex(once::OncePerThread, thread::Integer) = thread == 1 ? once() : throw(ArgumentError("thread id outside of allocated range"))

"As `OncePerProcess`, with one value for each task."
mutable struct OncePerTask{T,F} <: Function
    const initializer::F
end

(once::OncePerTask{T})() where {T} = get!(() -> convert(T, once.initializer()), task_local_storage(), once)::T

for Once in (:OncePerProcess, :OncePerThread, :OncePerTask)
    @eval $Once{T}(initializer) where {T} = $Once{T,typeof(initializer)}(initializer)
    @eval $Once(initializer::F) where {F} = $Once{promote_op(initializer)}(initializer)
end
