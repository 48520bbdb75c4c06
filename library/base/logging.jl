"Log messages and the loggers that receive them. The `Logging` library exports these names."
module CoreLogging

export @debug, @info, @warn, @error, @logmsg, AbstractLogger, LogLevel, NullLogger, SimpleLogger, with_logger,
    current_logger, global_logger, disable_logging

include("logging/loggers.jl")
include("logging/macros.jl")
include("logging/streams.jl")

end

using .CoreLogging: @debug, @info, @warn, @error, @logmsg

export @debug, @info, @warn, @error
