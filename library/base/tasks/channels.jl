# Queues of values between tasks.

export AbstractChannel, Channel, put!, take!, isready, isfull, bind

"The supertype of channels of `T`."
abstract type AbstractChannel{T} end

"""
A queue that holds at most `size` values. `put!` waits while it is full, and `take!` while it is empty; with size 0,
each waits for the other. `Channel(f)` runs `f` on a new channel in a task, and closes the channel when that ends.

```julia
julia> collect(Channel{Int}(c -> foreach(i -> put!(c, i^2), 1:3)))
3-element Vector{Int64}:
 1
 4
 9
```
"""
mutable struct Channel{T} <: AbstractChannel{T}
    const data::Vector{T}
    const sz_max::Int
    # What using it throws, once it is closed.
    excp::Union{Exception,Nothing}
    const putters::TaskQueue
    const takers::TaskQueue
    # Tasks that wait for a value and leave it there.
    const watchers::TaskQueue
    # How many values are held up in a `put!`.
    offered::Int
    const lock::ReentrantLock

    function Channel{T}(size::Integer=0) where {T}
        size >= 0 || throw(ArgumentError("Channel size must be either 0, a positive integer or Inf"))
        return new{T}(T[], size, nothing, task_queue(), task_queue(), task_queue(), 0, ReentrantLock())
    end
end

Channel{T}(size::Float64) where {T} = Channel{T}(size == Inf ? typemax(Int) : Int(size))
Channel(size::Real=0) = Channel{Any}(size)
Channel(f::Function, size::Real=0; options...) = Channel{Any}(f, size; options...)

function Channel{T}(f::Function, size::Real=0; taskref=nothing, spawn::Bool=false, threadpool=nothing) where {T}
    channel = Channel{T}(size)
    task = Task(() -> f(channel))
    bind(channel, task)
    taskref === nothing || (taskref[] = task)
    spawn ? schedule(task) : yield(task)
    return channel
end

eltype(::Type{<:AbstractChannel{T}}) where {T} = T
IteratorSize(::Type{<:Channel}) = SizeUnknown()
isopen(channel::Channel) = channel.excp === nothing
isbuffered(channel::Channel) = channel.sz_max > 0
n_avail(channel::Channel) = length(channel.data) + channel.offered
isempty(channel::Channel) = !isready(channel)
check_open(channel::Channel) = channel.excp === nothing ? nothing : throw(channel.excp)

"Whether a channel has a value to take."
isready(channel::Channel) = n_avail(channel) > 0

"Whether `put!` would have to wait for room."
isfull(channel::Channel) = length(channel.data) >= channel.sz_max

lock(channel::Channel) = lock(channel.lock)
unlock(channel::Channel) = unlock(channel.lock)
trylock(channel::Channel) = trylock(channel.lock)
lock(f, channel::Channel) = lock(f, channel.lock)

function close(channel::Channel, reason::Exception=InvalidStateException("Channel is closed.", :closed))
    channel.excp = reason
    foreach(queue -> wake_all!(queue, reason, true), (channel.takers, channel.watchers, channel.putters))
end

"Closes a channel when a task ends. If the task fails, so do those that use the channel."
function bind(channel::Channel, task::Task)
    after_task(task, Task() do
        isopen(channel) && (istaskfailed(task) ? close(channel, TaskFailedException(task)) : close(channel))
    end)
    return channel
end

function await_room(channel::Channel)
    channel.offered += 1
    try
        isbuffered(channel) || wake_all!(channel.watchers)
        wait_in(channel.putters)
    finally
        channel.offered -= 1
    end
    check_open(channel)
end

"Adds a value to a channel, waiting for room, and gives the value."
function put!(channel::Channel{T}, given) where {T}
    check_open(channel)
    value = convert(T, given)
    if isbuffered(channel)
        while isfull(channel)
            await_room(channel)
        end
        push!(channel.data, value)
        wake_all!(channel.takers)
        wake_all!(channel.watchers)
    else
        while isempty(channel.takers)
            await_room(channel)
        end
        wake_first!(channel.takers, value, false)
        yield()
    end
    return value
end

function await_value(channel::Channel)
    while isempty(channel.data)
        check_open(channel)
        wait_in(channel.takers)
    end
end

function take!(channel::Channel{T}) where {T}
    isbuffered(channel) ? await_value(channel) : check_open(channel)
    isempty(channel.putters) || wake_first!(channel.putters, nothing, false)
    return isbuffered(channel) ? popfirst!(channel.data) : wait_in(channel.takers)::T
end

function fetch(channel::Channel)
    isbuffered(channel) || error("`fetch` is not supported on an unbuffered Channel.")
    await_value(channel)
    return channel.data[1]
end

function wait(channel::Channel)
    while !isready(channel)
        check_open(channel)
        wait_in(channel.watchers)
    end
end

push!(channel::AbstractChannel, value) = (put!(channel, value); channel)
popfirst!(channel::AbstractChannel) = take!(channel)
empty!(channel::Channel) = (empty!(channel.data); wake_all!(channel.putters); channel)

is_plain_closing(@nospecialize(exception)) = exception isa InvalidStateException && exception.state === :closed

function iterate(channel::Channel, _=nothing)
    isempty(channel.data) && is_plain_closing(channel.excp) && return nothing
    try
        return take!(channel), nothing
    catch exception
        is_plain_closing(exception) || rethrow()
        return nothing
    end
end

show(io::IO, channel::Channel) = print(io, typeof(channel), '(', channel.sz_max, ')')

function show(io::IO, ::MIME"text/plain", channel::Channel)
    show(io, channel)
    is_compact(io) && return
    n = n_avail(channel)
    print(io, " (", !isopen(channel) ? "closed" : n == 0 ? "empty" : "$(counted(n, "item")) available", ')')
end
