# Macros that only wrap code in a form that lowering knows.

export esc, gensym, @inline, @noinline, @inbounds, @boundscheck, @nospecialize, @specialize, @generated,
    @eval, @simd, @goto, @label, @isdefined, @assert, @gensym, @polly, GC

"Exempts part of a macro's result from hygiene, so that its names are the caller's."
esc(ex) = Expr(:escape, ex)

"A symbol that no other code uses."
gensym() = Core.gensym("")
gensym(tag::String) = Core.gensym(tag)
gensym(tag::Symbol) = Core.gensym(String(tag))

"Asks for a definition, or the calls in an expression, to be inlined."
macro inline(ex)
    esc(Expr(:annotate, :inline, ex))
end

macro inline()
    Expr(:meta, :inline)
end

"Keeps a definition, or the calls in an expression, from being inlined."
macro noinline(ex)
    esc(Expr(:annotate, :noinline, ex))
end

macro noinline()
    Expr(:meta, :noinline)
end

"Lets a caller's `@inbounds` reach the calls in this method."
macro propagate_inbounds(ex)
    esc(Expr(:annotate, :propagate_inbounds, ex))
end

"Promises that each index in the expression is in range, so that the checks may be dropped."
macro inbounds(ex)
    Expr(:inbounds_block, esc(ex))
end

"Marks code as a bounds check, which a caller's `@inbounds` drops."
macro boundscheck(ex)
    Expr(:if, Expr(:boundscheck), esc(ex))
end

is_foldable_setting(setting) = false
is_foldable_setting(setting::QuoteNode) = setting.value === :foldable || setting.value === :total

assume_effects(foldable::Bool, ex) = foldable ? Expr(:annotate, :foldable, ex) : ex
assume_effects(foldable::Bool, setting::QuoteNode) =
    foldable || is_foldable_setting(setting) ? Expr(:meta, :foldable) : nothing
assume_effects(foldable::Bool, setting, next, rest...) =
    assume_effects(foldable || is_foldable_setting(setting), next, rest...)

"States a method's effects. With `:foldable` or `:total`, the compiler may run it on constant arguments."
macro assume_effects(arguments...)
    esc(assume_effects(false, arguments...))
end

macro pure(ex)
    esc(Expr(:annotate, :foldable, ex))
end

# The compiler needs none of these hints.
"Accepts a hint on propagating constants into a method."
macro constprop(setting, ex)
    esc(ex)
end

macro constprop(setting)
    nothing
end

macro nospecializeinfer(ex)
    esc(ex)
end

"Accepted for Julia's sake; it leaves the definition as it is."
macro polly(ex)
    esc(ex)
end

"Asks for one compiled form of a method, whatever the types of the arguments named."
macro nospecialize(arguments...)
    esc(Expr(:meta, :nospecialize, arguments...))
end

macro nospecialize(argument::Expr)
    declared = argument.head === :(=) ? Expr(:kw, argument.args...) : argument
    esc(Expr(:meta, :nospecialize, declared))
end

"Marks arguments as specialised on, which they are by default."
macro specialize(arguments...)
    nfields(arguments) === 1 ? esc(getfield(arguments, 1)) : nothing
end

"Defines a function whose body receives the argument types and returns the code to run."
macro generated(definition)
    esc(Expr(:generated_function, definition))
end

macro generated()
    Expr(:generated)
end

function evaluation(mod, ex)
    call = Expr(:call, GlobalRef(Core, :eval), mod, Expr(:quote, ex))
    return Expr(:let, Expr(:(=), :result, esc(call)), Expr(:block, Expr(:latestworld), :result))
end

"Evaluates an expression, with interpolation, at the top level of this module or of the one given."
macro eval(ex)
    evaluation(__module__, ex)
end

macro eval(mod, ex)
    evaluation(mod, ex)
end

"Allows a loop's iterations to be reordered, so that it can use vector instructions."
macro simd(loop)
    esc(Expr(:simd, loop))
end

macro simd(ivdep, loop)
    esc(Expr(:simd, loop))
end

"Jumps to the `@label` of that name in the same function."
macro goto(name::Symbol)
    esc(Expr(:symbolicgoto, name))
end

"Names a place for `@goto`."
macro label(name::Symbol)
    esc(Expr(:symboliclabel, name))
end

"Whether the variable has a value."
macro isdefined(name::Symbol)
    esc(Expr(:isdefined, name))
end

"A dictionary of the local variables that have values, by name."
macro locals()
    Expr(:locals)
end

"Assigns a fresh symbol to each variable named."
macro gensym(names...)
    block = Expr(:block)
    for name in names
        push!(block.args, :($(esc(name)) = gensym($(QuoteNode(name)))))
    end
    push!(block.args, nothing)
    return block
end

@noinline fail_assertion(message) = throw(AssertionError(string(message)))

"Throws an `AssertionError`, with the message or else the condition's text, unless the condition holds."
macro assert(condition, messages...)
    message = messages === () ? QuoteNode(condition) : esc(getfield(messages, 1))
    Expr(:if, esc(condition), nothing, Expr(:call, GlobalRef(Base, :fail_assertion), message))
end

"Control of the garbage collector."
module GC

public gc, enable, safepoint, @preserve

"Keeps the values named alive while the last argument runs, as pointers into them need."
macro preserve(arguments...)
    esc(preserving((), arguments...))
end

preserving(values::Tuple, body) = Expr(:gc_preserve, body, values...)
preserving(values::Tuple, value, next, rest...) = preserving((values..., value), next, rest...)

"Collects garbage now: all of it, or with `full=false` only among young objects."
gc(full::Bool=true) = (Core.gc_collect(full); nothing)

"Turns collection on or off, and tells whether it was on."
enable(on::Bool) = Core.gc_enable(on)

"Does nothing, since every loop and call can already be stopped for a collection."
safepoint() = nothing

end
