# Starting tasks, and waiting for them to end.

export fetch, waitany, waitall, errormonitor, @async, @sync, asyncmap, asyncmap!

function waiters_of(task::Task)
    waiters = task.waiters
    return waiters === nothing ? (task.waiters = task_queue()) : waiters
end

# Has `follower`, which is not scheduled yet, run when `task` has ended.
after_task(task::Task, follower::Task) = (push!(istaskdone(task) ? READY_TASKS : waiters_of(task), follower); follower)

function await_end(task::Task)
    task === current_task() && throw(ConcurrencyViolationError("deadlock detected: cannot wait on current task"))
    while !istaskdone(task)
        wait_in(waiters_of(task))
    end
end

function wait(task::Task; throw::Bool=true)
    await_end(task)
    throw && istaskfailed(task) && Core.throw(TaskFailedException(task))
    return nothing
end

"Waits for a task and gives its result, or for a channel's first value and leaves it there. Any other value is given back."
fetch(@nospecialize(value)) = value

function fetch(task::Task)
    await_end(task)
    return istaskfailed(task) ? throw(TaskFailedException(task)) : task.result
end

# Waits until `is_enough(task)` for a task that has ended, or all have. Gives those that have ended and the others.
function await_several(is_enough, given, throws::Bool)
    tasks = Task[task isa Task ? task : error("Expected an iterator of `Task` object") for task in given]
    remaining = RefValue(count(!istaskdone, tasks))
    if remaining[] > 0 && !any(task -> istaskdone(task) && is_enough(task), tasks)
        is_over = Event()
        watchers = map(filter(!istaskdone, tasks)) do task
            after_task(task, Task(() -> ((remaining[] -= 1) == 0 || is_enough(task)) && notify(is_over)))
        end
        wait(is_over)
        foreach(leave_queue!, watchers)
    end
    failures = Any[TaskFailedException(task) for task in tasks if istaskfailed(task)]
    throws && !isempty(failures) && throw(CompositeException(failures))
    return filter(istaskdone, tasks), filter(!istaskdone, tasks)
end

"Waits until one of the tasks has ended. Gives those that have, and the others."
waitany(tasks; throw::Bool=true) = await_several(Returns(true), tasks, throw)

"Waits until all the tasks have ended, or with `failfast` until one has failed. Gives those that have, and the others."
waitall(tasks; failfast::Bool=true, throw::Bool=true) = await_several(task -> failfast && istaskfailed(task), tasks, throw)

"Has the task's error printed to `stderr` if it fails, and gives the task."
function errormonitor(task::Task)
    after_task(task, Task() do
        istaskfailed(task) || return
        printstyled(stderr, "Unhandled Task "; color=error_color(), bold=true)
        invokelatest(display_error, stderr, current_exceptions(task))
    end)
    return task
end

# The variable in which `@sync` gathers what is started within it. No program can spell it by accident.
const sync_varname = Symbol("#synced")

function sync_end(started::Vector{Any})
    failures = CompositeException()
    for item in started
        try
            wait(item)
        catch exception
            push!(failures, exception)
        end
    end
    isempty(failures) || throw(failures)
    return nothing
end

"Evaluates a block, and then waits for each `@async` and `@spawn` written in it. Their failures are thrown together."
macro sync(block)
    started = esc(sync_varname)
    quote
        let $started = Any[]
            value = $(esc(block))
            sync_end($started)
            value
        end
    end
end

# Replaces each `$x` that no quotation owns by a new variable, and notes its assignment.
function lift_interpolations!(bindings::Vector{Any}, @nospecialize(ex))
    (ex isa Expr && ex.head !== :quote && ex.head !== :macrocall) || return ex
    if ex.head === :$
        push!(bindings, Expr(:(=), gensym(), ex.args[1]))
        return bindings[end].args[1]
    end
    return Expr(ex.head, Any[lift_interpolations!(bindings, part) for part in ex.args]...)
end

function spawning_code(@nospecialize(ex), source::LineNumberNode)
    bindings = Any[]
    thunk = Expr(:->, Expr(:tuple), Expr(:block, source, lift_interpolations!(bindings, ex)))
    task = Expr(:call, schedule, Expr(:call, Task, thunk))
    synced = Expr(:call, join_sync, Expr(:if, Expr(:isdefined, sync_varname), sync_varname, nothing), task)
    return esc(Expr(:let, Expr(:block, bindings...), synced))
end

join_sync(::Nothing, task::Task) = task
join_sync(started::Vector{Any}, task::Task) = (push!(started, task); task)

"""
Schedules a task that evaluates the expression, and gives it. `\$x` in it stands for the value that `x` has now.

```julia
julia> fetch(@async 1 + 2)
3
```
"""
macro async(ex)
    spawning_code(ex, __source__)
end

"""
As `map`, with the calls spread over `ntasks` tasks. With `batch_size`, `f` takes a vector of that many elements and
gives a vector of results.
"""
function asyncmap(f, collections...; ntasks=0, batch_size::Union{Integer,Nothing}=nothing)
    arguments = Tuple[]
    cells = map((xs...) -> length(push!(arguments, xs)), map(c -> c isa AbstractString ? collect(c) : c, collections)...)
    results = Vector{Any}(undef, length(arguments))
    pending = reverse!(collect(Iterators.partition(1:length(arguments), something(batch_size, 1))))
    function work()
        while !isempty(pending)
            batch = pop!(pending)
            if batch_size === nothing
                results[batch[1]] = f(arguments[batch[1]]...)
            else
                results[batch] = f([length(collections) == 1 ? xs[1] : xs for xs in arguments[batch]])
            end
        end
    end
    wanted = ntasks isa Function ? ntasks() : ntasks
    workers = [schedule(Task(work)) for _ in 1:min(length(pending), wanted > 0 ? wanted : 100)]
    for worker in waitall(workers; throw=false)[1]
        istaskfailed(worker) || continue
        empty!(pending)
        throw(CapturedException(worker.result, worker.exception_stack[end]))
    end
    return map(i -> results[i], cells)
end

"As `asyncmap`, storing the results in `destination`."
function asyncmap!(f, destination, collections...; options...)
    return copyto!(destination, asyncmap(f, collections...; options...))
end
