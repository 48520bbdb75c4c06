# Test sets, which collect results.

"The supertype of test sets. One of your own takes a description, and defines `record` and `finish`."
abstract type AbstractTestSet end

"`record(set, result)` gives a set the result of a test, or a finished set within it."
function record end

"`finish(set)` is called when the body of a set has run. What it returns is the value of `@testset`."
function finish end

"Thrown when an outermost test set ends with failures or errors."
struct TestSetException <: Exception
    pass::Int
    fail::Int
    error::Int
    broken::Int
    errors_and_fails::Vector{Result}
end

Base.show(io::IO, e::TestSetException) =
    print(io, "Some tests did not pass: ", e.pass, " passed, ", e.fail, " failed, ",
                                               e.error, " errored, ", e.broken, " broken.")

struct FallbackTestSetException <: Exception
    msg::String
end

# The trace would say nothing that the report has not.
Base.showerror(io::IO, e::Union{TestSetException,FallbackTestSetException}, trace; backtrace::Bool=true) =
    printstyled(io, e isa TestSetException ? string(e) : e.msg; color=:light_red)

# Leaves all the sets that stop at their first failure.
struct FailFastError <: Exception end

"Receives the results of tests that are in no set, and throws at the first that does not pass."
struct FallbackTestSet <: AbstractTestSet end

record(::FallbackTestSet, result::Union{Pass,Broken,AbstractTestSet}) = result
finish(set::FallbackTestSet) = set

function record(::FallbackTestSet, result::Union{Failure,Error})
    println(result)
    throw(FallbackTestSetException("There was an error during testing"))
end

open_sets() = get!(Vector{AbstractTestSet}, task_local_storage(), :__BASETESTNEXT__)::Vector{AbstractTestSet}

"The innermost test set that is running."
get_testset() = (sets = open_sets(); isempty(sets) ? FallbackTestSet() : sets[end])

"How many test sets are running."
get_testset_depth() = length(open_sets())

push_testset(set::AbstractTestSet) = push!(open_sets(), set)
pop_testset() = isempty(open_sets()) ? FallbackTestSet() : pop!(open_sets())

"Set this to `false` to silence the reports and summaries of test sets."
const TESTSET_PRINT_ENABLE = Ref(true)

"The usual test set. It counts passes, keeps all other results, and prints a summary if it is outermost."
mutable struct DefaultTestSet <: AbstractTestSet
    const description::String
    const results::Vector{Any}
    n_passed::Int
    anynonpass::Bool
    const verbose::Bool
    const showtiming::Bool
    time_start::Float64
    time_end::Union{Float64,Nothing}
    const failfast::Bool
    rng::Any
end

function DefaultTestSet(description::AbstractString; verbose::Bool=false, showtiming::Bool=true,
                        failfast::Bool=stops_at_first_failure(get_testset()), rng=nothing)
    return DefaultTestSet(description, Any[], 0, false, verbose, showtiming, time(), nothing, failfast, rng)
end

stops_at_first_failure(set::DefaultTestSet) = set.failfast
stops_at_first_failure(set) = lowercase(get(ENV, "JULIA_TEST_FAILFAST", "")) in ("1", "t", "true", "y", "yes")

record(set::DefaultTestSet, result::Pass) = (set.n_passed += 1; result)
record(set::DefaultTestSet, result::Union{Broken,AbstractTestSet}) = (push!(set.results, result); result)

function print_failure_trace(source::LineNumberNode)
    test = Base.StackFrame(Symbol("macro expansion"), something(source.file, :none), source.line, nothing, false, true)
    println(strip(sprint(Base.show_backtrace, Any[test])))
end

function record(set::DefaultTestSet, result::Union{Failure,Error})
    if TESTSET_PRINT_ENABLE[]
        print(set.description, ": ", result, '\n')
        result isa Error || print_failure_trace(result.source)
    end
    push!(set.results, result)
    set.anynonpass = true
    set.failfast && throw(FailFastError())
    return result
end

function finish(set::DefaultTestSet; print_results::Bool=TESTSET_PRINT_ENABLE[])
    set.time_end = time()
    if get_testset_depth() > 0
        record(get_testset(), set)
        return set
    end
    print_results && print_test_results(set)
    passes, fails, errors, broken = totals(set)
    fails + errors == 0 || throw(TestSetException(passes, fails, errors, broken, filter_errors(set)))
    return set
end

"The failures and errors of a set and of those within it."
function filter_errors(set::DefaultTestSet)
    found = Result[]
    for result in set.results
        result isa DefaultTestSet && append!(found, filter_errors(result))
        result isa Union{Failure,Error} && push!(found, result)
    end
    return found
end

"Made by `@testset let`: it passes each result to its parent, adding a variable to the report of a failure."
struct ContextTestSet <: AbstractTestSet
    parent_ts::AbstractTestSet
    context_name::Any
    context::Any
end

stops_at_first_failure(set::ContextTestSet) = stops_at_first_failure(set.parent_ts)
record(set::ContextTestSet, result) = record(set.parent_ts, result)

function record(set::ContextTestSet, result::Fail)
    own = string(set.context_name, " = ", set.context)
    context = result.context === nothing ? own : string(result.context, "\n              ", own)
    (; test_type, orig_expr, data, value, source, message_only, backtrace) = result
    return record(set.parent_ts, Fail(test_type, orig_expr, data, value, context, source, message_only, backtrace))
end
