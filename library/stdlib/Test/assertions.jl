# `@test` and its kin. Each macro wraps its expression in code that gives a `Returned` or a `Threw`.

struct Returned
    value::Any
    # The expression with the values of its parts, if it did not hold.
    evaluated::Union{Nothing,String}
end

struct Threw
    exception::Any
    description::String
end

# Called in a `catch` block.
function caught(exception)
    exception isa InterruptException && rethrow()
    return Threw(exception, describe_thrown(exception))
end

guarded(code) = Expr(:try, Expr(:block, code), :exception, Expr(:block, :(caught(exception))))

outcome(value, negated::Bool) = negated ? !value : value
explained(text::String, negated::Bool) = negated ? "!($text)" : text

function compare(operator::Symbol, negated::Bool, a, f, b)
    value = outcome(f(a, b), negated)
    return Returned(value, value === true ? nothing : explained("$(limited(a)) $operator $(limited(b))", negated))
end

# `terms` holds the operands and the functions between them.
function compare_chain(operators::Tuple, negated::Bool, terms...)
    holds = true
    for i in 2:2:length(terms)
        holds = terms[i](terms[i-1], terms[i+1])
        i == length(terms) - 1 || holds || break
    end
    value = outcome(holds, negated)
    value === true && return Returned(value, nothing)
    words = (isodd(i) ? limited(terms[i]) : operators[i÷2] for i in 1:length(terms))
    return Returned(value, explained(join(words, ' '), negated))
end

function apply(name::Symbol, negated::Bool, f, args::Tuple, keywords::NamedTuple)
    value = outcome(f(args...; keywords...), negated)
    value === true && return Returned(value, nothing)
    shown = map(limited, args)
    listed(sign) = join((string(key, sign, limited(x)) for (key, x) in pairs(keywords)), ", ")
    text = name === :≈ || name === :≉ ? string(join(shown, " $name "), isempty(keywords) ? "" : " ($(listed("=")))") :
           string(name, '(', join(shown, ", "), isempty(keywords) ? "" : "; " * listed(" = "), ')')
    return Returned(value, explained(text, negated))
end

# The functions whose arguments a failure shows.
const EXPLAINED_CALLS = (:isequal, :isapprox, :≈, :≉, :occursin, :startswith, :endswith, :isempty, :contains)

is_comparison(name) = name isa Symbol && Base.operator_precedence(name) == Base.operator_precedence(:(==)) &&
                      !startswith(String(name), '.')
is_plain_argument(ex) = !(ex isa Expr && ex.head in (:..., :kw, :parameters))

# Code for the tuple of a call's positional arguments, and for the named tuple of its keywords.
function argument_code(args::Vector{Any})
    positional, keywords = Any[], Any[]
    for arg in args
        isexpr(arg, :parameters) ? append!(keywords, arg.args) : push!(isexpr(arg, :kw) ? keywords : positional, arg)
    end
    # A keyword of the macro may repeat one of the call, and then overrides it.
    merged = (Expr(:..., Expr(:tuple, Expr(:parameters, keyword))) for keyword in keywords)
    return esc(Expr(:tuple, positional...)), esc(Expr(:tuple, Expr(:parameters, merged...)))
end

function evaluation_code(whole)
    negated = isexpr(whole, :call, 2) && whole.args[1] === :!
    ex = negated ? whole.args[2] : whole
    if isexpr(ex, :<:, 2) || isexpr(ex, :>:, 2)
        ex = Expr(:call, ex.head, ex.args...)
    end
    if isexpr(ex, :call, 3) && is_comparison(ex.args[1]) && all(is_plain_argument, ex.args)
        f, a, b = ex.args
        return :(compare($(QuoteNode(f)), $negated, $(esc(a)), $(esc(f)), $(esc(b))))
    elseif isexpr(ex, :comparison) && all(is_comparison, ex.args[2:2:end])
        return :(compare_chain($(QuoteNode(Tuple(ex.args[2:2:end]))), $negated, $(map(esc, ex.args)...)))
    elseif isexpr(ex, :call) && ex.args[1] in EXPLAINED_CALLS
        return :(apply($(QuoteNode(ex.args[1])), $negated, $(esc(ex.args[1])), $(argument_code(ex.args[2:end])...)))
    end
    return :(Returned($(esc(whole)), nothing))
end

judge(result::Threw, ex, source::LineNumberNode) = Error(:test_error, ex, result.exception, result.description, source)

function judge(result::Returned, ex, source::LineNumberNode)
    result.value === true && return Pass(:test, ex, nothing, true, source, false)
    result.value === false && return Fail(:test, ex, result.evaluated, false, source)
    return Error(:test_nonbool, ex, result.value, nothing, source)
end

function judge_broken(result::Union{Returned,Threw}, ex, source::LineNumberNode)
    (result isa Threw || result.value === false) && return Broken(:test, ex)
    return Error(result.value === true ? :test_unbroken : :test_nonbool, ex, result.value, nothing, source)
end

submit(result::Result) = record(get_testset(), result)

# `@test a ≈ b atol=1` hands its options to the call.
function with_keywords(name::String, ex, options)
    isempty(options) && return ex
    all(option -> isexpr(option, :(=), 2), options) && isexpr(ex, :call) ||
        error("invalid test macro call: $name $ex $(join(options, ' '))")
    isexpr(ex, :call, 2) && ex.args[1] === :! && return Expr(:call, :!, with_keywords(name, ex.args[2], options))
    return Expr(:call, ex.args..., (Expr(:kw, option.args...) for option in options)...)
end

test_code(judging::Symbol, ex, source::LineNumberNode) =
    :(submit($judging($(guarded(evaluation_code(ex))), $(QuoteNode(ex)), $(QuoteNode(source)))))
skip_code(ex) = :(submit(Broken(:skipped, $(QuoteNode(ex)))))

is_marker(option) = isexpr(option, :(=), 2) && option.args[1] in (:broken, :skip)

"""
    @test condition [keyword=value...] [broken=flag] [skip=flag]

Records whether the condition is `true`. Other keywords go to its call, as in `@test a ≈ b atol=0.1`.
"""
macro test(condition, options...)
    isempty(options) && return test_code(:judge, condition, __source__)
    markers = filter(is_marker, options)
    length(markers) > 1 && error("invalid test macro call: cannot set more than one of skip and broken")
    ex = with_keywords("@test", condition, filter(!is_marker, options))
    code = test_code(:judge, ex, __source__)
    isempty(markers) && return code
    marker, flag = markers[1].args
    Expr(:if, esc(flag), marker === :skip ? skip_code(ex) : test_code(:judge_broken, ex, __source__), code)
end

"Records a test that is known to be false or to throw. It is an error if it passes."
macro test_broken(condition, options...)
    test_code(:judge_broken, with_keywords("@test_broken", condition, options), __source__)
end

"Records a test as broken, without running it."
macro test_skip(condition, options...)
    skip_code(with_keywords("@test_skip", condition, options))
end

function check_inferred(allowed::Type, f, args::Tuple, keywords::NamedTuple)
    value = f(args...; keywords...)
    call = isempty(keywords) ? (f, args...) : (Core.kwcall, keywords, f, args...)
    inferred = Core.return_type(Tuple{map(Core.Typeof, call)...})
    actual = Core.Typeof(value)
    actual <: allowed || actual == Base.typesplit(inferred, allowed) ||
        error("return type $actual does not match inferred return type $inferred")
    return value
end

function inference_code(allowed, ex)
    isexpr(ex, :ref) && (ex = Expr(:call, GlobalRef(Base, :getindex), ex.args...))
    isexpr(ex, :do) && (ex = Expr(:call, ex.args[1].args[1], ex.args[2], ex.args[1].args[2:end]...))
    isexpr(ex, :., 2) && isexpr(ex.args[2], :tuple) &&
        (ex = Expr(:call, GlobalRef(Base, :broadcast), ex.args[1], ex.args[2].args...))
    isexpr(ex, :call) || error("@inferred requires a call expression")
    f = ex.args[1]
    if f isa Symbol && Base.isoperator(f) && startswith(String(f), '.') && f !== :..
        ex = Expr(:call, GlobalRef(Base, :broadcast), Symbol(String(f)[2:end]), ex.args[2:end]...)
    end
    return :(check_inferred($allowed, $(esc(ex.args[1])), $(argument_code(ex.args[2:end])...)))
end

"Gives the value of a call, and throws unless its exact type is inferred, apart from an allowed type given first."
macro inferred(call)
    inference_code(Union{}, call)
end

macro inferred(allowed, call)
    inference_code(esc(allowed), call)
end
