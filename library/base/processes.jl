# Commands, and the processes that run them. No command passes through a shell.

include("processes/command.jl")
include("processes/command_syntax.jl")
include("processes/pipes.jl")
include("processes/running.jl")
include("processes/download.jl")
