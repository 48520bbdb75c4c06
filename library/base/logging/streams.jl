# Loggers that write text to a stream.

# Stands for whatever `stderr` is when a message comes.
struct CurrentStderr <: IO end

abstract type StreamLogger <: AbstractLogger end

min_enabled_level(logger::StreamLogger) = logger.min_level
shouldlog(logger::StreamLogger, level, _module, group, id) = get(logger.message_limits, id, 1) > 0
destination(logger::StreamLogger) = logger.stream isa CurrentStderr || !isopen(logger.stream) ? stderr : logger.stream

# Counts a message against its `maxlog`, and tells whether it may still be logged.
function within_limit!(limits::Dict{Any,Int}, id, values)
    most = get(values, :maxlog, nothing)
    most isa Integer || return true
    left = get(limits, id, Int(most))
    limits[id] = left - 1
    return left > 0
end

level_name(level) = level == Warn ? "Warning" : string(level)
message_lines(message) = String.(split(chomp(string(message)), '\n'))

"Writes each message of at least `level` as plain text, with its place in the source."
struct SimpleLogger <: StreamLogger
    stream::IO
    min_level::LogLevel
    message_limits::Dict{Any,Int}
end

SimpleLogger(stream::IO, level=Info) = SimpleLogger(stream, level, Dict{Any,Int}())
SimpleLogger(level=Info) = SimpleLogger(CurrentStderr(), level)
catch_exceptions(::SimpleLogger) = false

function handle_message(logger::SimpleLogger, level, message, _module, group, id, file, line; values...)
    within_limit!(logger.message_limits, id, values) || return nothing
    lines = message_lines(message)
    append!(lines, "  $name = $value" for (name, value) in values if name !== :maxlog)
    write(destination(logger),
          string("┌ ", level_name(level), ": ", join(lines, "\n│ "), "\n└ @ ", _module, ' ', file, ':', line, '\n'))
    return nothing
end

"""
The default logger, which writes messages of at least `min_level` for people to read.
`meta_formatter(level, _module, group, id, file, line)` gives the colour, prefix and suffix of each.
"""
struct ConsoleLogger <: StreamLogger
    stream::IO
    min_level::LogLevel
    meta_formatter::Any
    show_limited::Bool
    right_justify::Int
    message_limits::Dict{Any,Int}
end

ConsoleLogger(stream::IO, min_level=Info; meta_formatter=default_metafmt, show_limited::Bool=true,
              right_justify::Int=0) =
    ConsoleLogger(stream, min_level, meta_formatter, show_limited, right_justify, Dict{Any,Int}())
ConsoleLogger(min_level=Info; options...) = ConsoleLogger(CurrentStderr(), min_level; options...)

default_logcolor(level::LogLevel) = level < Info ? :blue : level < Warn ? :cyan : level < Error ? :yellow : :light_red

function default_metafmt(level, _module, group, id, file, line)
    rank = convert(LogLevel, level)
    place = String[]
    if !(Info <= rank < Warn)
        _module === nothing || push!(place, string(_module))
        lines = line === nothing ? "" : line isa UnitRange ? ":$(first(line))-$(last(line))" : ":$line"
        file === nothing || push!(place, contractuser(string(file)) * lines)
    end
    return default_logcolor(rank), level_name(level) * ":", isempty(place) ? "" : "@ " * join(place, ' ')
end

showvalue(io::IO, value) = show(io, MIME"text/plain"(), value)
showvalue(io::IO, exception::Exception) = showerror(io, exception)
showvalue(io::IO, (exception, trace)::Tuple{Exception,Any}) =
    showerror(io, exception, trace; backtrace=trace !== nothing)

function value_lines(logger::ConsoleLogger, stream::IO, values)
    rows, columns = displaysize(stream)
    size = (max(1, rows ÷ (length(values) + 1)), columns - 5)
    context = IOContext(stream, :displaysize => size, :limit => logger.show_limited)
    lines = String[]
    for (name, value) in values
        name === :maxlog && continue
        shown = split(sprint(showvalue, value; context), '\n')
        push!(lines, length(shown) == 1 ? "  $name = $(shown[1])" : "  $name =")
        length(shown) > 1 && append!(lines, "   " * line for line in shown)
    end
    return lines
end

function handle_message(logger::ConsoleLogger, level, message, _module, group, id, file, line; values...)
    within_limit!(logger.message_limits, id, values) || return nothing
    stream = destination(logger)
    lines = append!(message_lines(message), value_lines(logger, stream, values))
    color, prefix, suffix = logger.meta_formatter(level, _module, group, id, file, line)
    lead = isempty(prefix) ? "" : prefix * " "
    margin = min(logger.right_justify, displaysize(stream)[2])
    gap = margin - 2 - (length(lines) == 1 ? textwidth(lead) : 0) - textwidth(lines[end]) - textwidth(suffix)
    if !isempty(suffix) && gap < 2
        push!(lines, "")
        gap = max(0, margin - 2 - textwidth(suffix))
    end
    buffer = IOBuffer()
    out = IOContext(buffer, stream)
    for (i, text) in enumerate(lines)
        is_last = i == length(lines)
        printstyled(out, i == 1 ? (is_last ? "[ " : "┌ ") : (is_last ? "└ " : "│ "); bold=true, color)
        i == 1 && printstyled(out, lead; bold=true, color)
        print(out, text)
        if is_last && !isempty(suffix)
            print(out, " "^gap)
            printstyled(out, suffix; color=:light_black)
        end
        println(out)
    end
    write(stream, take!(buffer))
    return nothing
end

GLOBAL_LOGGER[] = ConsoleLogger()
