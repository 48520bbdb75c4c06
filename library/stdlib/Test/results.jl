# The outcomes of tests, and how each is reported.

abstract type Result end

const OptionalText = Union{Nothing,String}

"A test that held."
struct Pass <: Result
    test_type::Symbol
    orig_expr::Any
    data::Any
    value::Any
    source::Union{Nothing,LineNumberNode}
    message_only::Bool
end

Pass(test_type::Symbol, orig_expr, data, value, source=nothing) = Pass(test_type, orig_expr, data, value, source, false)

"A test that did not hold. `data` is what was evaluated or expected, and `value` what came of it."
struct Fail <: Result
    test_type::Symbol
    orig_expr::String
    data::OptionalText
    value::String
    context::OptionalText
    source::LineNumberNode
    message_only::Bool
    backtrace::OptionalText
end

function Fail(test_type::Symbol, orig_expr, data, value, source::LineNumberNode; message_only::Bool=false,
              backtrace=nothing)
    shown = data === nothing ? nothing : string(data)
    return Fail(test_type, string(orig_expr), shown, string(value), nothing, source, message_only, backtrace)
end

"A test that threw, gave no `Bool`, or passed though it is marked as broken."
struct Error <: Result
    test_type::Symbol
    orig_expr::String
    value::String
    # The message and trace of what was thrown.
    backtrace::OptionalText
    source::LineNumberNode

    Error(test_type::Symbol, orig_expr, value, trace, source::LineNumberNode) =
        new(test_type, string(orig_expr), limited(value), trace isa AbstractString ? String(trace) : nothing, source)
end

"A test that is known to fail, or was skipped."
struct Broken <: Result
    test_type::Symbol
    orig_expr::Any
end

limited(value) = sprint(show, value; context=:limit => true)
indented(text::AbstractString, margin::String) = margin * replace(text, "\n" => "\n" * margin)

is_own_frame(frame::Base.StackFrame) = frame.linfo !== nothing && frame.linfo.module === Test
outside_test(trace::AbstractVector) = filter(frame -> !is_own_frame(Base.StackFrame(frame)), trace)

# The message and trace of the exception that is being handled.
function describe_thrown(exception)
    try
        return sprint(showerror, exception, outside_test(catch_backtrace()); context=:limit => true)
    catch
        return string("a ", typeof(exception), ", which could not be shown")
    end
end

function print_heading(io::IO, heading::String, source::LineNumberNode)
    printstyled(io, heading; bold=true, color=:light_red)
    print(io, " at ")
    printstyled(io, something(source.file, :none), ':', source.line; bold=true)
end

function Base.show(io::IO, result::Pass)
    printstyled(io, "Test Passed"; bold=true, color=:green)
    result.test_type === :test_throws || return nothing
    print(io, result.message_only ? "\n     Message: $(result.value)" : "\n      Thrown: $(typeof(result.value))")
end

function Base.show(io::IO, result::Fail)
    print_heading(io, "Test Failed", result.source)
    print(io, "\n  Expression: ", result.orig_expr)
    if result.test_type === :test
        result.data === nothing || print(io, "\n   Evaluated: ", result.data)
    else
        print(io, "\n    Expected: ", result.data)
        if result.test_type === :test_throws_nothing
            print(io, "\n  No exception thrown")
        else
            print(io, result.message_only ? "\n     Message: " : "\n      Thrown: ", result.value)
            result.backtrace === nothing || print(io, '\n', indented(result.backtrace, "      "))
        end
    end
    result.context === nothing || print(io, "\n     Context: ", result.context)
    println(io)
end

function Base.show(io::IO, result::Error)
    print_heading(io, "Error During Test", result.source)
    if result.test_type === :test_nonbool
        print(io, "\n  Expression evaluated to non-Boolean\n  Expression: ", result.orig_expr, "\n       Value: ",
              result.value)
    elseif result.test_type === :test_unbroken
        print(io, "\n Unexpected Pass\n Expression: ", result.orig_expr)
        println(io, "\n Got correct result, please change to @test if no longer broken.")
    elseif result.test_type === :test_error
        print(io, "\n  Test threw exception\n  Expression: ", result.orig_expr, '\n',
              indented(something(result.backtrace, result.value), "  "))
    else
        print(io, "\n  Got exception outside of a @test\n", indented(something(result.backtrace, result.value), "  "))
    end
end

function Base.show(io::IO, result::Broken)
    printstyled(io, "Test Broken"; bold=true, color=:yellow)
    print(io, result.test_type === :skipped ? "\n  Skipped: " : "\n  Expression: ", result.orig_expr)
end

"A `@test_logs` whose messages did not match."
struct LogTestFailure <: Result
    orig_expr::Any
    source::LineNumberNode
    patterns::Any
    logs::Any
end

function Base.show(io::IO, result::LogTestFailure)
    print_heading(io, "Log Test Failed", result.source)
    print(io, "\n  Expression: ", result.orig_expr, "\n  Log Pattern: ", join(result.patterns, ' '),
          "\n  Captured Logs: ")
    foreach(log -> print(io, "\n    ", log), result.logs)
    println(io)
end

const Failure = Union{Fail,LogTestFailure}
