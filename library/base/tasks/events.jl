# What tasks wait on outside the program: the clock, and descriptors.

export Timer, sleep, timedwait

"""
Wakes the tasks that `wait` on it after `delay` seconds, and then every `interval` seconds if that is set, until it is
closed. `Timer(f, delay)` calls `f` on the timer each time.
"""
mutable struct Timer
    const timeout::Float64
    const interval::Float64
    deadline::Int
    # Its place in `TIMERS`, or 0 once it is closed.
    position::Int
    has_fired::Bool
    const waiters::TaskQueue

    function Timer(delay::Real; interval::Real=0)
        delay >= 0 || throw(ArgumentError("timer cannot have negative timeout of $delay seconds"))
        interval >= 0 || throw(ArgumentError("timer cannot have negative repeat interval of $interval seconds"))
        return start_timer!(new(delay, interval, read_clock(STEADY_CLOCK) + nanoseconds(delay), 0, false, task_queue()))
    end
end

# C's `struct pollfd`.
struct PollRequest
    fd::Int32
    events::Int16
    happened::Int16
end

const READABLE, WRITABLE = Int16(1), Int16(4)

# A binary heap, with the earliest deadline first.
const TIMERS = Timer[]
const POLL_REQUESTS = PollRequest[]
const POLL_WAITERS = TaskQueue[]
# The number of timers and requests, so that a switch of tasks sees at a glance that there are none.
const AWAITED_EVENTS = RefValue(0)
const NEXT_POLL = RefValue(0)
# While tasks are busy, descriptors are asked about this often, in nanoseconds.
const POLL_INTERVAL = 200_000

nanoseconds(seconds::Real) = ceil(Int, min(Float64(seconds), 4.0e9) * 1.0e9)

place_timer!(timer::Timer, position::Int) = (TIMERS[position] = timer; timer.position = position)

# Moves a timer up or down the heap from a free place, until it is in order.
function settle_timer!(timer::Timer, position::Int)
    while position > 1 && timer.deadline < TIMERS[position>>1].deadline
        place_timer!(TIMERS[position>>1], position)
        position >>= 1
    end
    while (child = 2position) <= length(TIMERS)
        child < length(TIMERS) && TIMERS[child+1].deadline < TIMERS[child].deadline && (child += 1)
        TIMERS[child].deadline < timer.deadline || break
        place_timer!(TIMERS[child], position)
        position = child
    end
    place_timer!(timer, position)
    return timer
end

function start_timer!(timer::Timer)
    AWAITED_EVENTS.x += 1
    return settle_timer!(timer, length(push!(TIMERS, timer)))
end

isopen(timer::Timer) = timer.position > 0

function close(timer::Timer)
    isopen(timer) || return nothing
    AWAITED_EVENTS.x -= 1
    moved = pop!(TIMERS)
    moved === timer || settle_timer!(moved, timer.position)
    timer.position = 0
    wake_all!(timer.waiters, false)
    return nothing
end

function fire!(timer::Timer, now::Int)
    timer.has_fired = wake_all!(timer.waiters, true) == 0
    timer.interval > 0 || return close(timer)
    timer.deadline = now + nanoseconds(timer.interval)
    settle_timer!(timer, timer.position)
    return nothing
end

# Waits for a timer, and says whether it fired rather than closed.
function await_firing(timer::Timer)
    timer.has_fired || return isopen(timer) && wait_in(timer.waiters)::Bool
    timer.has_fired = false
    return true
end

wait(timer::Timer) = await_firing(timer) ? nothing : throw(EOFError())

function Timer(f::Function, delay::Real; interval::Real=0, spawn=nothing)
    timer = Timer(delay; interval)
    schedule(Task() do
        try
            while await_firing(timer)
                f(timer)
                isopen(timer) || break
            end
        catch
            close(timer)
            print(stderr, "Error in Timer:\n")
            show_exception_stack(stderr, current_exceptions())
        end
    end)
    return timer
end

function show(io::IO, timer::Timer)
    print(io, "Timer (", isopen(timer) ? "open" : "closed", ", timeout: ", timer.timeout, " s")
    timer.interval > 0 && print(io, ", interval: ", timer.interval, " s")
    print(io, ") @0x", string(UInt(pointer_from_objref(timer)); base=16, pad=16))
end

"Pauses the running task for at least that many seconds, while the others run."
function sleep(seconds::Real)
    seconds >= 0 || throw(ArgumentError("cannot sleep for $seconds seconds"))
    timer = Timer(seconds)
    try
        wait(timer)
    finally
        close(timer)
    end
end

"Calls `is_done` every `pollint` seconds. Gives `:ok` once it is true, or `:timed_out` after `timeout` seconds."
function timedwait(is_done, timeout::Real; pollint::Real=0.1)
    pollint >= 1e-3 || throw(ArgumentError("pollint must be ≥ 1 millisecond"))
    start = time_ns()
    while !is_done()
        (time_ns() - start) / 1e9 > timeout && return :timed_out
        sleep(pollint)
    end
    return :ok
end

# Waits in the system until a request is met, or for at most `patience` nanoseconds unless that is negative.
function poll!(requests::Vector{PollRequest}, patience::Int)
    return ccall(:limpid_poll, Int, (Ptr{Cvoid}, Int, Int), requests, length(requests), patience) > 0
end

function wake_pollers!(is_due)
    for i in length(POLL_REQUESTS):-1:1
        is_due(POLL_REQUESTS[i]) || continue
        wake_all!(POLL_WAITERS[i])
        deleteat!(POLL_REQUESTS, i)
        deleteat!(POLL_WAITERS, i)
        AWAITED_EVENTS.x -= 1
    end
end

poll_descriptors(patience::Int) = poll!(POLL_REQUESTS, patience) && wake_pollers!(request -> request.happened != 0)

# Wakes the tasks that wait on a descriptor that is being closed.
forget_descriptor(fd::Int32) = AWAITED_EVENTS.x === 0 || wake_pollers!(request -> request.fd == fd)

# Lets the other tasks run until a descriptor is `READABLE` or `WRITABLE`.
function await_descriptor(fd::Int32, events::Int16)
    request = PollRequest(fd, events, 0)
    poll!([request], 0) && return nothing
    push!(POLL_REQUESTS, request)
    push!(POLL_WAITERS, task_queue())
    AWAITED_EVENTS.x += 1
    wait_in(POLL_WAITERS[end])
    return nothing
end

# A read may simply block when no other task could run meanwhile.
await_input(fd::Int32) = AWAITED_EVENTS.x === 0 && isempty(READY_TASKS) ? nothing : await_descriptor(fd, READABLE)

function take_due_events()
    now = read_clock(STEADY_CLOCK)
    while !isempty(TIMERS) && TIMERS[1].deadline <= now
        fire!(TIMERS[1], now)
    end
    if !isempty(POLL_REQUESTS) && now >= NEXT_POLL.x
        NEXT_POLL.x = now + POLL_INTERVAL
        poll_descriptors(0)
    end
end

# Called when no task is ready.
function await_events()
    if AWAITED_EVENTS.x === 0
        schedule(roottask, ErrorException("deadlock: every task is waiting, and nothing is left to wake one"); error=true)
        return nothing
    end
    flush_descriptor(Int32(1))
    poll_descriptors(isempty(TIMERS) ? -1 : max(0, TIMERS[1].deadline - read_clock(STEADY_CLOCK)))
    take_due_events()
    return nothing
end
