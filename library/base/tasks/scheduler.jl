# Choosing the task that runs next. Tasks that are ready run in the order in which they became so.

export schedule, yield, yieldto, wait

const READY_TASKS = task_queue()

"""
Lets a task run once the others have had their turn, and gives it. Its wait gives `value`, or throws it if `error`
is set.
"""
function schedule(task::Task)
    task.state === :runnable && task.queue === nothing || error("schedule: Task not runnable")
    push!(READY_TASKS, task)
    return task
end

function schedule(task::Task, @nospecialize(value); error::Bool=false)
    error && leave_queue!(task)
    schedule(task)
    task.result, task.is_throwing = value, error
    return task
end

# Makes the first task of a queue ready.
function wake_first!(queue::TaskQueue, @nospecialize(value), is_error::Bool)
    task = popfirst!(queue)
    setfield!(task, :result, value)
    setfield!(task, :is_throwing, is_error)
    push!(READY_TASKS, task)
    return task
end

# Makes all the tasks of a queue ready, and counts them.
function wake_all!(queue::TaskQueue, @nospecialize(value)=nothing, is_error::Bool=false)
    count = 0
    while queue.first !== nothing
        wake_first!(queue, value, is_error)
        count += 1
    end
    return count
end

function next_ready_task()
    AWAITED_EVENTS.x === 0 || take_due_events()
    while READY_TASKS.first === nothing
        await_events()
    end
    return popfirst!(READY_TASKS)
end

# Notes that a task is about to run, and gives the owner of its stack as `Core.switch_task` takes it.
function enter_task(task::Task)
    if !task.is_started
        Core.prepare_task(task, run_task, task.world)
        task.is_started = true
    end
    setfield!(RUNNING_TASK, :x, task)
    return task === roottask ? nothing : task
end

# Runs another task, and gives what this one is woken with.
function switch_to(other::Task)
    task = current_task()
    other === task || Core.switch_task(enter_task(other))
    return take_wakening(task)
end

function take_wakening(task::Task)
    value = task.result
    setfield!(task, :result, nothing)
    task.is_throwing || return value
    task.is_throwing = false
    throw(value)
end

# The whole life of a task's stack. It gives the owner of the stack to go on with.
function run_task(task::Task)
    try
        take_wakening(task)
        task.result = task.code()
        task.state = :done
    catch exception
        task.result = task.exception = exception
        task.exception_stack = Core.exception_stack()
        task.state = :failed
    end
    task.code = nothing
    leave_queue!(task)
    waiters = task.waiters
    waiters === nothing || wake_all!(waiters)
    return try
        enter_task(next_ready_task())
    catch exception
        # No task is left to take a failure of the scheduler itself, so the program's first one does.
        leave_queue!(roottask)
        roottask.result, roottask.is_throwing = exception, true
        enter_task(roottask)
    end
end

"""
Pauses the running task until something happens: a task or process ends, a condition or event is notified, a timer
fires or a channel has a value. With no argument, it pauses until the task is given to `schedule`.
"""
wait() = switch_to(next_ready_task())

function wait_in(queue::TaskQueue, is_first::Bool=false)
    task = current_task()
    is_first ? pushfirst!(queue, task) : push!(queue, task)
    try
        return wait()
    catch
        leave_queue!(task)
        rethrow()
    end
end

"Lets the other tasks that are ready run. Given a task, it runs that one at once, and its wait gives `value`."
yield() = wait_in(READY_TASKS)

function yield(task::Task, @nospecialize(value)=nothing)
    task === current_task() && throw(ConcurrencyViolationError("Cannot yield to currently running task!"))
    task.state === :runnable && task.queue === nothing || throw(ConcurrencyViolationError("yield: Task not runnable"))
    push!(READY_TASKS, current_task())
    return yieldto(task, value)
end

"Runs a task at once, without putting the running one among those that are ready."
function yieldto(task::Task, @nospecialize(value)=nothing)
    istaskfailed(task) && throw(task.result)
    istaskdone(task) && return value
    leave_queue!(task).result = value
    return switch_to(task)
end

"As `yieldto`, but the task's wait throws the exception."
function throwto(task::Task, @nospecialize(exception))
    istaskdone(task) || (task.is_throwing = true)
    return yieldto(task, exception)
end
