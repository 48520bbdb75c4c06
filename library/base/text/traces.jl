# Stack traces, and the report of an error that ends the program.

export backtrace, catch_backtrace, stacktrace, current_exceptions

# One call in a trace. `linfo` is its method, or `nothing` at the top level.
"One call in a stack trace."
struct StackFrame
    func::Symbol
    file::Symbol
    line::Int
    linfo::Union{Method,Nothing}
    from_c::Bool
    inlined::Bool
end

StackFrame(frame::StackFrame) = frame
function StackFrame((method, file, line, is_inlined)::SimpleVector)
    return StackFrame(method === nothing ? Symbol("top-level scope") :
        method.name, Symbol(file), line, method, false, is_inlined)
end

print_frame_call(io::IO, frame::StackFrame) =
    frame.linfo === nothing ? print(io, frame.func) : print_signature(io, frame.linfo)

function show(io::IO, frame::StackFrame)
    print_frame_call(io, frame)
    print(io, " at ", basename(String(frame.file)), ':', frame.line, frame.inlined ? " [inlined]" : "")
end

"The trace of the exception that is being handled, for `stacktrace` or `showerror`."
catch_backtrace() = (stack = Core.exception_stack(); isempty(stack) ? Any[] : stack[end]::Vector{Any})

"Not implemented: a trace is recorded only as an exception travels, so use `catch_backtrace`."
backtrace() = error("backtrace() and stacktrace() are not implemented outside an exception; use catch_backtrace()")

"The frames of a trace, innermost first."
stacktrace(trace::AbstractVector=backtrace(), with_c_frames::Bool=false) =
    StackFrame[StackFrame(frame) for frame in trace]

struct ExceptionStack <: AbstractVector{NamedTuple{(:exception, :backtrace)}}
    stack::Vector{Any}
end

size(exceptions::ExceptionStack) = size(exceptions.stack)
getindex(exceptions::ExceptionStack, i::Int) = exceptions.stack[i]

function exceptions_in(stack::Vector{Any}, with_traces::Bool=true)
    return ExceptionStack(Any[(exception=stack[i], backtrace=with_traces ? stack[i+1] :
        nothing) for i in 1:2:length(stack)])
end

"The exceptions that are being handled with their traces, the root cause first."
current_exceptions(; backtrace::Bool=true) = exceptions_in(Core.exception_stack(), backtrace)

# Each frame, with how many times over it stands there.
function frame_runs(trace::AbstractVector)
    runs = Tuple{Any,Int}[]
    for frame in trace
        !isempty(runs) && passes_keywords_to(frame, runs[end][1]) && continue
        is_repeat = !isempty(runs) && is_same_place(runs[end][1], frame)
        is_repeat ? (runs[end] = (frame, runs[end][2] + 1)) : push!(runs, (frame, 1))
    end
    return runs
end

# A call with keywords goes through a method that only sorts them out, which tells the reader nothing.
passes_keywords_to(frame, callee) = false
function passes_keywords_to(frame::SimpleVector, callee::SimpleVector)
    outer, inner = frame[1], callee[1]
    outer isa Method && inner isa Method && outer.name === inner.name || return false
    return unwrap_unionall(outer.sig).parameters[1] === typeof(Core.kwcall)
end

is_same_place(a::SimpleVector, b::SimpleVector) = a[1] === b[1] && a[2] === b[2] && a[3] === b[3]
is_same_place(a, b) = a === b

# A trace that is longer than twice this loses its middle.
const FRAMES_AT_EACH_END = 40

function show_backtrace(io::IO, trace::AbstractVector)
    isempty(trace) && return
    runs = frame_runs(trace)
    digits = decimal_size(length(runs))
    gap = "\n ⋮ $(length(runs) - 2FRAMES_AT_EACH_END) more frames\n"
    print(io, "\nStacktrace:\n")
    show_abridged(with_setting(io, :limit, true), 1:length(runs), "\n", gap, FRAMES_AT_EACH_END) do i
        frame, repeats = StackFrame(runs[i][1]), runs[i][2]
        print(io, lpad("[$i]", digits + 3), ' ')
        print_frame_call(io, frame)
        repeats > 1 && print(io, " (repeats ", repeats, " times)")
        owner = frame.linfo === nothing ? "" : "$(frame.linfo.module) "
        place = "@ $owner$(contractuser(String(frame.file))):$(frame.line)"
        printstyled(io, '\n', ' '^(digits + 2), place; color=:light_black)
    end
end

function show_exception_stack(io::IO, exceptions::ExceptionStack)
    for i in length(exceptions):-1:1
        exception, trace = exceptions[i]
        i < length(exceptions) && printstyled(io, "\ncaused by: "; color=error_color())
        showerror(io, exception, something(trace, Any[]))
        println(io)
    end
end

function show(io::IO, ::MIME"text/plain", exceptions::ExceptionStack)
    print(io, length(exceptions), "-element ExceptionStack", isempty(exceptions) ? "" : ":\n")
    show_exception_stack(io, exceptions)
end

# The report is written whole, so that it is not interleaved with other output.
function display_error(io::IO, exceptions::ExceptionStack)
    text = sprint(context=with_setting(io, :limit, true)) do report
        printstyled(report, "ERROR: "; color=error_color(), bold=true)
        show_exception_stack(report, exceptions)
    end
    print(io, text)
end
display_error(io::IO, exception, trace) = display_error(io, exceptions_in(Any[exception, trace]))
display_error(exception, trace=Any[]) = display_error(stderr, exception, trace)

function report_uncaught(stack::Vector{Any})
    try
        invokelatest(display_error, stderr, exceptions_in(stack))
    catch failure
        # A faulty `show` method must not hide that there was an error, or where.
        cause = stack[end-1]
        while cause isa LoadError
            cause = cause.error
        end
        print(stderr, "ERROR: ", nameof(typeof(cause)), ", and showing it threw ", nameof(typeof(failure)))
        show_backtrace(stderr, stack[end])
        println(stderr)
    end
end
