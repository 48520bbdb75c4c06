"Log messages and the loggers that receive them. The `Logging` library exports these names."
module CoreLogging

export @debug, @info, @warn, @error, @logmsg

include("logging/loggers.jl")
include("logging/macros.jl")
include("logging/streams.jl")

end

using .CoreLogging

export @debug, @info, @warn, @error
