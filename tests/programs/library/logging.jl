using Logging

x = [1, 2]
with_logger(ConsoleLogger(stdout, Logging.Debug)) do
    @info "one line"
    @info "two\nlines" x text = "s" (; a=1)...
    @warn "placed" _file = "f.jl" _line = 3
    @error "failed" exception = ErrorException("why") _file = nothing
    @debug "detail" _module = nothing _file = nothing
    @logmsg LogLevel(5) "custom"
    for i in 1:3
        @info "limited" i maxlog = 2
    end
end
with_logger(SimpleLogger(stdout, Logging.Warn)) do
    @info error("never evaluated")
    @warn "plain" x _file = "f.jl" _line = 1
end

struct Collector <: AbstractLogger
    seen::Vector{Any}
end
Logging.min_enabled_level(::Collector) = Logging.Info
Logging.shouldlog(::Collector, level, _module, group, id) = group !== :muted
Logging.handle_message(c::Collector, level, message, rest...; values...) = push!(c.seen, (level, first(message, 15), keys(values)))

collector = Collector([])
previous = global_logger(collector)
@info "kept" a = 1
@info "dropped" _group = :muted
@info "broken $(error())"
disable_logging(Logging.Info)
@info "disabled"
global_logger(previous)
println(collector.seen, " ", current_logger() === previous, " ", Logging.Info < Logging.Warn + 1)
