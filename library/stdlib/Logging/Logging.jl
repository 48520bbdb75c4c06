"Loggers, levels and the logging macros."
module Logging

using Base.CoreLogging
import Base.CoreLogging: AbstractLogger, ConsoleLogger, SimpleLogger, NullLogger, LogLevel, BelowMinLevel, Debug, Info,
    Warn, Error, AboveMaxLevel, current_logger, global_logger, with_logger, disable_logging, handle_message, shouldlog,
    min_enabled_level, catch_exceptions, default_metafmt, default_logcolor, showvalue

export @debug, @info, @warn, @error, @logmsg, AbstractLogger, ConsoleLogger, SimpleLogger, NullLogger, LogLevel,
    BelowMinLevel, Debug, Info, Warn, Error, AboveMaxLevel, current_logger, global_logger, with_logger, disable_logging

end
