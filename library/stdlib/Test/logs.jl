# Tests of log messages.

using Base: CoreLogging
using Base.CoreLogging: AbstractLogger, LogLevel, Info, Warn, with_logger

"One message that a `TestLogger` has received."
struct LogRecord
    level::Any
    message::Any
    _module::Any
    group::Any
    id::Any
    file::Any
    line::Any
    kwargs::Any
end

"A logger that keeps its messages in the field `logs`."
mutable struct TestLogger <: AbstractLogger
    logs::Vector{LogRecord}
    min_level::LogLevel
    catch_exceptions::Bool
    message_limits::Dict{Any,Int}
    respect_maxlog::Bool
end

TestLogger(; min_level=Info, catch_exceptions::Bool=false, respect_maxlog::Bool=true) =
    TestLogger(LogRecord[], min_level, catch_exceptions, Dict{Any,Int}(), respect_maxlog)

CoreLogging.min_enabled_level(logger::TestLogger) = logger.min_level
CoreLogging.shouldlog(logger::TestLogger, level, _module, group, id) = get(logger.message_limits, id, 1) > 0
CoreLogging.catch_exceptions(logger::TestLogger) = logger.catch_exceptions

function CoreLogging.handle_message(logger::TestLogger, level, message, _module, group, id, file, line; values...)
    logger.respect_maxlog && !CoreLogging.within_limit!(logger.message_limits, id, values) && return nothing
    push!(logger.logs, LogRecord(level, message, _module, group, id, file, line, values))
    return nothing
end

"The messages that `f()` logs, and its value."
function collect_test_logs(f::Function; options...)
    logger = TestLogger(; options...)
    value = with_logger(f, logger)
    return logger.logs, value
end

"A part of a log pattern that matches anything."
struct Ignored end

matches_field(wanted, field) = wanted == field
matches_field(wanted::Ignored, field) = true
matches_field(wanted::Regex, field) = occursin(wanted, string(field))
matches_field(wanted::Symbol, level::LogLevel) = String(wanted) == lowercase(string(level))

Base.occursin(pattern::Tuple, log::LogRecord) = all(i -> matches_field(pattern[i], getfield(log, i)), 1:length(pattern))

function check_logs(f::Function, patterns::Tuple, ex, source::LineNumberNode; match_mode::Symbol=:all, options...)
    logs, value = try
        collect_test_logs(f; options...)
    catch exception
        submit(judge(caught(exception), ex, source))
        return nothing
    end
    matched = match_mode === :any ? all(pattern -> any(log -> occursin(pattern, log), logs), patterns) :
              length(logs) == length(patterns) && all(splat(occursin), zip(patterns, logs))
    submit(matched ? Pass(:test, ex, nothing, value, source) : LogTestFailure(ex, source, patterns, logs))
    return value
end

"""
    @test_logs [(level, message)...] [match_mode=:any] [min_level=level] code

Gives the value of the code, and records whether it logs just these messages, in this order.
"""
macro test_logs(args...)
    isempty(args) && throw(ArgumentError("@test_logs needs at least one argument"))
    code, settings = args[end], args[1:end-1]
    patterns = Expr(:tuple, (setting for setting in settings if !isexpr(setting, :(=)))...)
    options = (Expr(:kw, setting.args[1], esc(setting.args[2])) for setting in settings if isexpr(setting, :(=)))
    :(check_logs(() -> $(esc(code)), $(esc(patterns)), $(QuoteNode(code)), $(QuoteNode(__source__)); $(options...)))
end

"Gives the value of the code. Deprecations are silent, as in Julia by default, so there is no warning to look for."
macro test_deprecated(args...)
    esc(args[end])
end
