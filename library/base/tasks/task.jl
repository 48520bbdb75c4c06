# A task, its own storage, and the queues that it waits in.

export Task, @task, current_task, istaskdone, istaskfailed, istaskstarted, task_local_storage, TaskFailedException

# Linked through the tasks themselves, since a task waits in one place at a time.
mutable struct LinkedQueue{T}
    first::Union{T,Nothing}
    last::Union{T,Nothing}
end

"""
A call of `f()` that can pause and let others run. It starts once it is given to `schedule`.

```julia
julia> fetch(schedule(Task(() -> 6 * 7)))
42
```
"""
mutable struct Task
    code::Any
    # `:runnable`, `:done` or `:failed`.
    state::Symbol
    # Until the task ends, what its next wait gives or throws.
    result::Any
    is_throwing::Bool
    is_started::Bool
    sticky::Bool
    const world::UInt
    exception::Any
    exception_stack::Union{Vector{Any},Nothing}
    storage::Union{IdDict{Any,Any},Nothing}
    scope::Any
    # What `rand()` draws from, once that is seeded.
    generator::Any
    queue::Union{LinkedQueue{Task},Nothing}
    next::Union{Task,Nothing}
    # The tasks to wake when this one ends.
    waiters::Union{LinkedQueue{Task},Nothing}

    global function new_task(@nospecialize(code), @nospecialize(scope), @nospecialize(generator))
        return new(code, :runnable, nothing, false, false, true, Core.current_world(), nothing, nothing, nothing, scope,
            generator, nothing, nothing, nothing)
    end
end

const TaskQueue = LinkedQueue{Task}

task_queue() = TaskQueue(nothing, nothing)
isempty(queue::TaskQueue) = queue.first === nothing

function push!(queue::TaskQueue, task::Task)
    tail = queue.last
    tail === nothing ? setfield!(queue, :first, task) : setfield!(tail, :next, task)
    setfield!(queue, :last, task)
    setfield!(task, :queue, queue)
    return queue
end

function pushfirst!(queue::TaskQueue, task::Task)
    isempty(queue) && return push!(queue, task)
    task.next, task.queue = queue.first, queue
    queue.first = task
    return queue
end

function popfirst!(queue::TaskQueue)
    task = queue.first::Task
    setfield!(queue, :first, task.next)
    task.next === nothing && setfield!(queue, :last, nothing)
    setfield!(task, :next, nothing)
    setfield!(task, :queue, nothing)
    return task
end

function leave_queue!(task::Task)
    queue = task.queue
    queue === nothing && return task
    before = queue.first::Task
    before === task && return popfirst!(queue)
    while before.next !== task
        before = before.next::Task
    end
    before.next = task.next
    queue.last === task && (queue.last = before)
    task.next = task.queue = nothing
    return task
end

"The task that runs the program's top level."
const roottask = new_task(nothing, nothing, nothing)
roottask.is_started = true

const RUNNING_TASK = RefValue{Task}(roottask)

"The task that is running."
current_task() = getfield(RUNNING_TASK, :x)

# The generator of a new task, from that of the task that makes it. Random adds the method for a seeded one.
split_generator(::Nothing) = nothing

function Task(@nospecialize(f), reserved_stack::Integer=0)
    parent = current_task()
    return new_task(f, parent.scope, split_generator(parent.generator))
end

"A `Task` that evaluates the expression, not yet scheduled."
macro task(ex)
    :(Task($(esc(:(() -> $ex)))))
end

"Whether a task has returned or thrown."
istaskdone(task::Task) = task.state !== :runnable

"Whether a task has thrown."
istaskfailed(task::Task) = task.state === :failed

"Whether a task has begun to run."
istaskstarted(task::Task) = task.is_started

"What a finished task returned or threw."
task_result(task::Task) = task.result

"""
The running task's own dictionary. With a key it reads an entry, with a value too it sets one, and with a function
first it sets one only while that function runs.
"""
function task_local_storage()
    task = current_task()
    storage = task.storage
    return storage === nothing ? (task.storage = IdDict{Any,Any}()) : storage
end

task_local_storage(key) = task_local_storage()[key]
task_local_storage(key, value) = task_local_storage()[key] = value

function task_local_storage(f::Function, key, value)
    storage = task_local_storage()
    previous = haskey(storage, key) ? Some(storage[key]) : nothing
    storage[key] = value
    try
        return f()
    finally
        previous === nothing ? delete!(storage, key) : (storage[key] = something(previous))
    end
end

function current_exceptions(task::Task; backtrace::Bool=true)
    task === current_task() && return current_exceptions(; backtrace)
    return exceptions_in(something(task.exception_stack, Any[]), backtrace)
end

function show(io::IO, task::Task)
    is_underway = task.is_started && !istaskdone(task)
    address = string(UInt(pointer_from_objref(task)); base=16, pad=16)
    print(io, "Task (", task.state, is_underway ? ", started" : "", ") @0x", address)
end

function show(io::IO, ::MIME"text/plain", task::Task)
    show(io, task)
    istaskfailed(task) && (println(io); show_exception_stack(io, current_exceptions(task)))
    return nothing
end

"A task that was waited for has thrown. `task` holds what it threw."
struct TaskFailedException <: Exception
    task::Task
end

showerror(io::IO, e::TaskFailedException) = showerror(io, e, Any[])

function showerror(io::IO, e::TaskFailedException, trace; backtrace::Bool=true)
    print(io, "TaskFailedException")
    backtrace && show_backtrace(io, trace)
    nested = chomp(sprint(show_exception_stack, current_exceptions(e.task; backtrace); context=io))
    print(io, "\n\n    ")
    printstyled(io, "nested task error: "; color=error_color())
    print(io, replace(nested, '\n' => "\n    "))
end
