# Levels, the interface of a logger, and which logger is current.

"How much a message matters. `Debug`, `Info`, `Warn` and `Error` are 1000 apart, with `Info` at 0."
struct LogLevel
    level::Int32
end

LogLevel(level::LogLevel) = level
Base.convert(::Type{LogLevel}, level::Integer) = LogLevel(level)
Base.isless(a::LogLevel, b::LogLevel) = a.level < b.level
Base.isless(a::LogLevel, b::Integer) = a.level < b
Base.isless(a::Integer, b::LogLevel) = a < b.level
Base.:+(level::LogLevel, step::Integer) = LogLevel(level.level + step)
Base.:-(level::LogLevel, step::Integer) = LogLevel(level.level - step)

"A level below that of any message."
const BelowMinLevel = LogLevel(-1_000_001)
"The level of `@debug`."
const Debug = LogLevel(-1000)
"The level of `@info`."
const Info = LogLevel(0)
"The level of `@warn`."
const Warn = LogLevel(1000)
"The level of `@error`."
const Error = LogLevel(2000)
"A level above that of any message."
const AboveMaxLevel = LogLevel(1_000_001)

function Base.show(io::IO, level::LogLevel)
    name = findfirst(==(level), (; BelowMinLevel, Debug, Info, Warn, Error, AboveMaxLevel))
    name === nothing ? print(io, "LogLevel(", level.level, ')') : print(io, name)
end

"The supertype of loggers, which define `handle_message`, `shouldlog` and `min_enabled_level`."
abstract type AbstractLogger end

"`handle_message(logger, level, message, _module, group, id, file, line; values...)` records a message."
function handle_message end

"`shouldlog(logger, level, _module, group, id)` tells whether to build a message at all."
function shouldlog end

"The level below which a logger takes no message."
function min_enabled_level end

"Whether an exception thrown while a message is built is logged, and not thrown on."
catch_exceptions(logger) = true

"A logger that drops every message."
struct NullLogger <: AbstractLogger end

min_enabled_level(::NullLogger) = AboveMaxLevel
shouldlog(::NullLogger, details...) = false
handle_message(::NullLogger, details...; values...) = nothing

const GLOBAL_LOGGER = Ref{AbstractLogger}(NullLogger())
const SCOPED_LOGGER = Base.ScopedValues.ScopedValue{Union{AbstractLogger,Nothing}}(nothing)
const LOWEST_LEVEL = Ref(BelowMinLevel)

"The logger used outside any `with_logger`. Given a logger, it installs that and returns the one before."
global_logger() = GLOBAL_LOGGER[]

function global_logger(logger::AbstractLogger)
    previous = GLOBAL_LOGGER[]
    GLOBAL_LOGGER[] = logger
    return previous
end

"The logger that messages go to now."
current_logger() = something(SCOPED_LOGGER[], GLOBAL_LOGGER[])

"Calls `f`, sending its messages to `logger`."
with_logger(f::Function, logger::AbstractLogger) = Base.ScopedValues.with(f, SCOPED_LOGGER => logger)

"Drops all messages of this level or below, whatever the logger."
disable_logging(level::LogLevel) = LOWEST_LEVEL[] = level + 1

# Whether `JULIA_DEBUG`, a list of groups and modules such as `all,!Main`, asks for these messages.
function is_debugged(_module, group)
    setting = get(ENV, "JULIA_DEBUG", "")
    isempty(setting) && return false
    wishes = split(setting, ',')
    names = _module isa Module ? (string(group), string(nameof(_module)), string(nameof(Base.moduleroot(_module)))) :
            (string(group),)
    any(name -> "!" * name in wishes, names) && return false
    return any(in(wishes), names) || "all" in wishes || all(startswith('!'), wishes)
end

# The current logger if it wants such a message, else `nothing`.
function willing_logger(level, _module, group, id)
    rank = convert(LogLevel, level)
    rank < LOWEST_LEVEL[] && return nothing
    logger = current_logger()
    rank >= convert(LogLevel, invokelatest(min_enabled_level, logger)) || is_debugged(_module, group) || return nothing
    return invokelatest(shouldlog, logger, level, _module, group, id) ? logger : nothing
end

send(logger, details...; values...) = invokelatest(handle_message, logger, details...; values...)

# Called in a `catch` block, when building or handling a message has thrown.
function report_failure(logger, exception, _module, id, file, line)
    invokelatest(catch_exceptions, logger) || rethrow()
    message = "Exception while generating log record in module $_module at $file:$line"
    send(logger, Error, message, _module, :logevent_error, id, file, line; exception=(exception, catch_backtrace()))
end

function warn_deprecated(message, name::Symbol)
    logger = willing_logger(Warn, nothing, :depwarn, name)
    logger === nothing || send(logger, Warn, message, nothing, :depwarn, name, nothing, nothing; maxlog=1)
end
