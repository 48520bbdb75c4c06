# The program itself: its modules, methods, arguments, memory and clock.

include("program/enums.jl")
include("program/kwdef.jl")
include("program/call_macros.jl")
include("program/methods.jl")
include("program/loading.jl")
include("program/sys.jl")
include("program/process.jl")
include("program/memory.jl")
include("program/timing.jl")
include("program/foreign.jl")
include("program/retry.jl")
include("program/uuid.jl")

# These extend `time`, which comes after the rest of Libc.
include(Libc, "text/libc_time.jl")
