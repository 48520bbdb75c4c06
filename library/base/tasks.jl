# Tasks, and all that they wait on. They take turns on one thread.

include("tasks/task.jl")
include("tasks/scheduler.jl")
include("tasks/locks.jl")
include("tasks/conditions.jl")
include("tasks/events.jl")
include("tasks/joining.jl")
include("tasks/channels.jl")
include("tasks/scoped_values.jl")
include("tasks/atomic_fields.jl")
include("tasks/atomic_places.jl")
include("tasks/buffer_stream.jl")
include("tasks/threads.jl")
