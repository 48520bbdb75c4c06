# `@testset`.

using Random: default_rng, get_tls_seed

# Each set starts from the same random state, and then puts back the generator and seed that it found.
outer_generators() = get!(Vector{Any}, task_local_storage(), :__TEST_GENERATORS__)::Vector{Any}

"The generator whose state a set starts from, or `nothing` for that of the last `Random.seed!`."
get_rng(set::AbstractTestSet) = hasproperty(set, :rng) ? set.rng : nothing

function open_set(T, description; options...)
    T isa Type && T <: AbstractTestSet || error("Expected `", T, "` to be an AbstractTestSet, it is a ", typeof(T))
    set = T(description; options...)
    push_testset(set)
    push!(outer_generators(), (copy(default_rng()), copy(get_tls_seed())))
    get_rng(set) === nothing || copy!(get_tls_seed(), get_rng(set))
    copy!(default_rng(), get_tls_seed())
    return set
end

# A set that names no type has that of the set around it.
inherited_type(set::AbstractTestSet=get_testset()) = typeof(set)
inherited_type(::FallbackTestSet) = DefaultTestSet
inherited_type(set::ContextTestSet) = inherited_type(set.parent_ts)

# Called in a `catch` block, when the body of a set has thrown.
function record_thrown(set::AbstractTestSet, exception, source::LineNumberNode)
    exception isa InterruptException && rethrow()
    if exception isa FailFastError
        get_testset_depth() > 1 && rethrow()
        printstyled("\nFail-fast enabled: Fail or Error occurred\n\n"; color=:red)
    else
        record(set, Error(:nontest_error, Expr(:tuple), exception, describe_thrown(exception), source))
    end
end

function close_set(set::AbstractTestSet)
    pop_testset()
    generator, seed = pop!(outer_generators())
    copy!(default_rng(), generator)
    copy!(get_tls_seed(), seed)
    return finish(set)
end

# Lets each statement of a body see the methods and types that those before it define.
function stepwise(body)
    isexpr(body, :block) || return body
    steps = Any[]
    for statement in body.args
        push!(steps, statement)
        statement isa LineNumberNode || push!(steps, Expr(:latestworld))
    end
    return Expr(:block, steps...)
end

# Code that runs `body` in a new set, and hands the finished set to `deliver`.
function run_in_set(deliver::Function, opening::Expr, body, source::LineNumberNode)
    scoped = Expr(:let, Expr(:block), esc(stepwise(body)))
    handler = Expr(:block, :(record_thrown(set, exception, $(QuoteNode(source)))))
    guarded = Expr(:try, Expr(:block, scoped), :exception, handler, Expr(:block, deliver(:(close_set(set)))))
    return Expr(:let, :(set = $opening), Expr(:block, guarded))
end

assignments(header) = isexpr(header, :block) ? filter(ex -> !(ex isa LineNumberNode), header.args) : Any[header]

function default_description(body::Expr)
    body.head === :call && return string(body.args[1])
    body.head === :for || return "test set"
    parts = Any[]
    for range in assignments(body.args[1])
        range.args[1] === :_ && continue
        push!(parts, string(isempty(parts) ? "" : ", ", range.args[1], " = "), esc(range.args[1]))
    end
    return Expr(:string, parts...)
end

function opening_code(settings, body::Expr)
    T, description, options = :(inherited_type()), default_description(body), Any[]
    for setting in settings
        if setting isa Symbol || isexpr(setting, :.)
            T = esc(setting)
        elseif setting isa AbstractString || isexpr(setting, :string)
            description = esc(setting)
        elseif isexpr(setting, :(=), 2)
            push!(options, Expr(:kw, setting.args[1], esc(setting.args[2])))
        else
            error("Unexpected argument $setting to @testset")
        end
    end
    return Expr(:call, :open_set, T, description, options...)
end

function context_code(body::Expr)
    bindings = assignments(body.args[1])
    all(binding -> isexpr(binding, :(=), 2), bindings) || error("Malformed `let` expression is given")
    code = esc(body.args[2])
    for binding in reverse(bindings)
        name = binding.args[1]
        enter = :(push_testset(ContextTestSet(get_testset(), $(QuoteNode(name)), $(esc(name)))))
        code = Expr(:block, enter, Expr(:try, Expr(:block, code), false, false, Expr(:block, :(pop_testset()))))
    end
    return Expr(:let, Expr(:block, (Expr(:(=), esc(b.args[1]), esc(b.args[2])) for b in bindings)...), code)
end

"""
    @testset [Type] [option=value...] ["description"] body

Groups tests, and reports on them together. The body is a `begin` block or a call, a `for` loop that makes a set for
each round, or a `let` whose variables are shown with each failure.
The options are `verbose`, `showtiming`, `failfast` and `rng`.
"""
macro testset(args...)
    isempty(args) && error("No arguments to @testset")
    body = args[end]
    body isa Expr && body.head in (:block, :call, :for, :let) ||
        error("@testset needs a block, a call, a `for` or a `let` as its last argument")
    body.head === :let && return context_code(body)
    opening = opening_code(args[1:end-1], body)
    if body.head === :for
        round = run_in_set(set -> :(push!(finished, $set)), opening, body.args[2], __source__)
        ranges = (Expr(:(=), esc(range.args[1]), esc(range.args[2])) for range in assignments(body.args[1]))
        run = Expr(:for, Expr(:block, ranges...), Expr(:block, round))
    else
        run = run_in_set(set -> :(finished = $set), opening, body, __source__)
    end
    Expr(:let, :(finished = Any[]), Expr(:block, run, :finished))
end
