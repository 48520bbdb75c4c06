# The logging macros. A message and its values are evaluated only if a logger wants them.

default_group(file::Nothing) = nothing
default_group(file) = Symbol(first(splitext(basename(String(file)))))

function logging_code(m::Module, source::LineNumberNode, level, message, extras::Tuple)
    file = source.file === nothing ? "?" : String(source.file)
    id = Symbol(join(fullname(m), '_'), '_',
                string(hash(string(file, source.line, message, extras...)) % UInt32; base=16, pad=8))
    details = Dict{Symbol,Any}(:_module => m, :_id => QuoteNode(id), :_file => file, :_line => source.line,
                               :_group => QuoteNode(default_group(file)))
    values = Any[]
    for extra in extras
        if Meta.isexpr(extra, :(=), 2)
            name, value = Symbol(extra.args[1]), extra.args[2]
            haskey(details, name) ? (details[name] = esc(value)) : push!(values, Expr(:kw, name, esc(value)))
        elseif Meta.isexpr(extra, :...)
            push!(values, Expr(:..., esc(extra.args[1])))
        else
            push!(values, Expr(:kw, Symbol(extra), esc(extra)))
        end
    end
    return quote
        let level = $level, m = $(details[:_module]), group = $(details[:_group]), id = $(details[:_id])
            local logger = willing_logger(level, m, group, id)
            if logger !== nothing
                local file = $(details[:_file])
                local line = $(details[:_line])
                try
                    local text = $(esc(message))
                    send(logger, level, text, m, group, id, file, line; $(values...))
                catch exception
                    report_failure(logger, exception, m, id, file, line)
                end
            end
            nothing
        end
    end |> without_own_lines
end

# Keeps this file out of traces, and the caller's line numbers in.
function without_own_lines(ex)
    ex isa Expr && ex.head !== :escape || return ex
    return Expr(ex.head, (without_own_lines(arg) for arg in ex.args if !(arg isa LineNumberNode))...)
end

"Logs a message at the given level, with any `name = value` pairs after it."
macro logmsg(level, message, extras...)
    logging_code(__module__, __source__, esc(level), message, extras)
end

"Logs a message for those who ask for it, by `JULIA_DEBUG` or by a logger of their own."
macro debug(message, extras...)
    logging_code(__module__, __source__, Debug, message, extras)
end

"Logs a message, with any `name = value` pairs after it. `maxlog = n` logs it at most `n` times."
macro info(message, extras...)
    logging_code(__module__, __source__, Info, message, extras)
end

"Logs a warning, with its place in the source."
macro warn(message, extras...)
    logging_code(__module__, __source__, Warn, message, extras)
end

"Logs an error, with its place in the source. It throws nothing."
macro error(message, extras...)
    logging_code(__module__, __source__, Error, message, extras)
end
