# What tasks wait on until another task says so.

export Condition, notify
public GenericCondition, Event

"A `Condition` whose lock must be held to wait on it or notify it."
struct GenericCondition{L<:AbstractLock}
    waitq::TaskQueue
    lock::L

    GenericCondition{L}(l::L=L()) where {L<:AbstractLock} = new{L}(task_queue(), l)
end

GenericCondition(l::L) where {L<:AbstractLock} = GenericCondition{L}(l)

"Something to `wait` on. `notify` wakes the tasks that are waiting at that moment, and no later ones."
const Condition = GenericCondition{AlwaysLockedST}

lock(condition::GenericCondition) = lock(condition.lock)
unlock(condition::GenericCondition) = unlock(condition.lock)
trylock(condition::GenericCondition) = trylock(condition.lock)
islocked(condition::GenericCondition) = islocked(condition.lock)
lock(f, condition::GenericCondition) = lock(f, condition.lock)
isempty(condition::GenericCondition) = isempty(condition.waitq)
show(io::IO, condition::GenericCondition) = print(io, typeof(condition), "()")

function wait(condition::GenericCondition; first::Bool=false)
    assert_havelock(condition.lock)
    return without_lock(() -> wait_in(condition.waitq, first), condition.lock)
end

"""
Wakes the tasks that wait on a condition, or only the first unless `all`, and counts them. Their waits give `value`,
or throw it if `error` is set.
"""
function notify(condition::GenericCondition, @nospecialize(value)=nothing; all::Bool=true, error::Bool=false)
    assert_havelock(condition.lock)
    (all || isempty(condition)) && return wake_all!(condition.waitq, value, error)
    wake_first!(condition.waitq, value, error)
    return 1
end

"A flag to `wait` for, which `notify` sets and `reset` clears. With `autoreset`, each `notify` lets one task through."
mutable struct Event
    const waiters::TaskQueue
    const autoreset::Bool
    set::Bool

    Event(autoreset::Bool=false) = new(task_queue(), autoreset, false)
end

function wait(event::Event)
    event.set ? (event.set = !event.autoreset) : wait_in(event.waiters)
    return nothing
end

function notify(event::Event)
    if event.autoreset && !isempty(event.waiters)
        wake_first!(event.waiters, nothing, false)
    else
        event.set = true
        wake_all!(event.waiters)
    end
    return nothing
end

reset(event::Event) = (event.set = false; nothing)
