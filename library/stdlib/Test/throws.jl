# Tests of exceptions and of what is printed to `stderr`.

matches_text(text::AbstractString, wanted::Union{AbstractString,Regex}) = occursin(wanted, text)
matches_text(text::AbstractString, wanted::Function) = wanted(text)
matches_text(text::AbstractString, wanted::Union{AbstractVector,Tuple}) = all(part -> matches_text(text, part), wanted)

is_same_exception(a, b) =
    typeof(a) === typeof(b) &&
        all(i -> !isdefined(a, i) || isdefined(b, i) && isequal(getfield(a, i), getfield(b, i)), 1:nfields(a))
is_same_exception(a::UndefVarError, b::UndefVarError) =
    a.var === b.var && (!isdefined(a, :scope) || isdefined(b, :scope) && a.scope === b.scope)

# Called in a `catch` block.
function judge_thrown(expected, exception, ex, source::LineNumberNode)
    exception isa InterruptException && expected !== InterruptException && rethrow()
    if expected isa Union{AbstractString,Regex,Function,AbstractVector,Tuple}
        message = sprint(showerror, exception)
        matches_text(message, expected) && return Pass(:test_throws, ex, expected, repr(message), source, true)
        wanted = expected isa Function ? "< match function >" : repr(expected)
        return Fail(:test_throws_wrong, ex, wanted, repr(message), source; message_only=true)
    end
    matches = expected isa Type ? exception isa expected : is_same_exception(expected, exception)
    # Older versions of Julia threw an `ErrorException` for a missing field, and their tests still pass.
    matches |= expected === ErrorException && exception isa FieldError
    matches && return Pass(:test_throws, ex, expected, exception, source, false)
    thrown = expected isa Type ? typeof(exception) : exception
    return Fail(:test_throws_wrong, ex, expected, thrown, source; backtrace=describe_thrown(exception))
end

judge_unthrown(expected, ex, source::LineNumberNode) =
    Fail(:test_throws_nothing, ex, expected isa Union{AbstractString,Regex} ? repr(expected) :
         expected, nothing, source)

"""
    @test_throws expected code

Records whether the code throws. `expected` is a type, an equal exception, or a string, regex, list of them or
function that the message must match.
"""
macro test_throws(expected, code)
    details = (QuoteNode(code), QuoteNode(__source__))
    attempt = Expr(:block, esc(code), nothing)
    handler = Expr(:block, :(judge_thrown($(esc(expected)), exception, $(details...))))
    unthrown = :(judge_unthrown($(esc(expected)), $(details...)))
    result = Expr(:local, :(result = $(Expr(:try, attempt, :exception, handler))))
    Expr(:let, Expr(:block), Expr(:block, result, :(submit(result === nothing ? $unthrown : result))))
end

# The value of `f()`, and what it wrote to `stderr`.
function capture_stderr(f::Function)
    path = tempname()
    try
        value = open(file -> redirect_stderr(f, file), path, "w")
        return value, read(path, String)
    finally
        rm(path; force=true)
    end
end

function check_stderr(f::Function, wanted, ex, source::LineNumberNode)
    value, text = capture_stderr(f)
    wanted === isempty && print(stderr, text)
    submit(judge(Returned(matches_text(text, wanted), "stderr is $(repr(text))"), ex, source))
    return value
end

"Gives the value of the code, and records whether what it writes to `stderr` matches a string, regex, list or function."
macro test_warn(wanted, code)
    :(check_stderr(() -> $(esc(code)), $(esc(wanted)), $(QuoteNode(code)), $(QuoteNode(__source__))))
end

"Gives the value of the code, and records whether it writes nothing to `stderr`."
macro test_nowarn(code)
    :(check_stderr(() -> $(esc(code)), isempty, $(QuoteNode(code)), $(QuoteNode(__source__))))
end
