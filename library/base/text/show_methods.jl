# Methods, and the message for a call that fits none.

# What is called, given its type.
function print_callee(io::IO, @nospecialize(F))
    if isType(F) && !has_free_typevars(F)
        show(io, F.parameters[1])
    elseif F isa DataType && is_global_function(F)
        print(io, F.name.singletonname)
    else
        print(io, "(::")
        show_parameter(io, F)
        print(io, ')')
    end
end

# Where the function itself stands among a method's arguments. The body of a method with keywords has them before it.
callee_position(m::Method) = something(findfirst(==(Symbol("#self#")), Any[m.argument_names...]), 1)

function argument_name(m::Method, i::Int)
    name = String(m.argument_names[i])
    startswith(name, '#') && return ""
    return endswith(name, "...") ? name : sprint(print_name, Symbol(name))
end

methods_of(@nospecialize(F), leading...) = Core.matching_methods(Tuple{leading...,F,Vararg{Any}})
is_same_definition(a::Method, b::Method) = a.name === b.name && a.file === b.file && a.line == b.line

# Only the method that holds the body of a definition knows its keywords. It belongs to a hidden function.
function keyword_names(m::Method)
    callee = callee_position(m)
    callee > 1 && return filter(!isempty, String[argument_name(m, i) for i in 2:callee-1])
    F = rewrap_unionall(unwrap_unionall(m.sig).parameters[1], m.sig)
    any(sorter -> is_same_definition(sorter, m), methods_of(F, typeof(Core.kwcall), Any)) || return String[]
    prefix = "#$(m.name)#"
    for name in Core.module_names(m.module, true, false)
        startswith(String(name), prefix) && isdefinedglobal(m.module, name) || continue
        for body in methods_of(typeof(getglobal(m.module, name)))
            is_same_definition(body, m) && callee_position(body) > 1 && return keyword_names(body)
        end
    end
    return String[]
end

# `label(i, type)` gives what stands before `::` in argument `i`; a name makes `::Any` needless.
function print_signature(label::Function, io::IO, m::Method)
    variables, signature = split_wheres(m.sig)
    io = foldl(bind_variable, variables; init=io)
    callee = callee_position(m)
    print_callee(io, signature.parameters[callee])
    print(io, '(')
    for i in callee+1:length(signature.parameters)
        T = signature.parameters[i]
        is_open = T isa TypeofVararg && !isdefined(T, :N)
        type = is_open ? unwrapva(T) : T
        text = label(i - 1, T)
        print(io, i > callee + 1 ? ", " : "", text)
        type === Any && !isempty(text) && !startswith(text, '!') || (print(io, "::"); show_parameter(io, type))
        is_open && print(io, "...")
    end
    keywords = keyword_names(m)
    print(io, isempty(keywords) ? "" : "; ", join(keywords, ", "), ')')
    show_wheres(io, variables)
end

function print_signature(io::IO, m::Method)
    print_signature((i, _) -> i < length(m.argument_names) ? argument_name(m, i + 1) : "", io, m)
end

print_location(io::IO, m::Method) = print(io, "@ ", m.module, ' ', contractuser(string(m.file)), ':', m.line)

show(io::IO, m::Method) = (print_signature(io, m); print(io, ' '); print_location(io, m))
show(io::IO, ::MIME"text/plain", m::Method) = (print_signature(io, m); print(io, "\n     "); print_location(io, m))

function print_call(io::IO, @nospecialize(f), types::Vector{Any}, keywords::NamedTuple=(;))
    print_callee(io, dispatch_type(f))
    print(io, '(', join(("::" * shown_text(io, T) for T in types), ", "))
    isempty(keywords) || print(io, "; ", join(("$name::$(typeof(value))" for (name, value) in pairs(keywords)), ", "))
    print(io, ')')
end

function showerror(io::IO, e::MethodError)
    f, keywords = e.f, (;)
    arguments = e.args isa Tuple ? Any[e.args...] : nothing
    if f === Core.kwcall && arguments !== nothing && length(arguments) >= 2
        keywords, f = popfirst!(arguments), popfirst!(arguments)
    end
    types = arguments === nothing ? Any[unwrap_unionall(e.args).parameters...] :
        Any[dispatch_type(x) for x in arguments]
    signature = Tuple{dispatch_type(f),types...}
    methods = methods_of(dispatch_type(f))
    fitting = Method[m for m in methods if signature <: m.sig]
    print(io, "MethodError: ")
    length(fitting) > 1 && Core.which_method(signature) === nothing && return explain_ambiguity(io, f, types, fitting)
    if f === convert && length(types) == 2 && isType(types[1])
        print(io, "Cannot `convert` an object of type ", types[2], " to an object of type ", types[1].parameters[1])
    elseif isempty(methods) && !(f isa Function)
        f isa Type ? print(io, "no constructors have been defined for ", f) :
            print(io, "objects of type ", typeof(f), " are not callable")
        f isa AbstractArray && print(io, "\nUse square brackets [] for indexing an Array.")
    else
        print(io, "no method matching ", arguments === nothing ? "invoke " : "")
        print_call(io, f, types, keywords)
    end
    print(io, '\n', missing_method_reason(e, f, !isempty(fitting), !isempty(keywords)))
    hint = call_hint(f, types)
    hint === nothing || print(io, '\n', hint)
    print_candidates(io, methods, types)
end

function missing_method_reason(e::MethodError, @nospecialize(f), fits::Bool, has_keywords::Bool)
    fits && has_keywords && return "A method fits these arguments, but does not take all of these keywords."
    if fits && e.world < Core.latest_world()
        return "The applicable method may be too new: running in world age $(e.world), while current world is $(Core.latest_world())."
    end
    fits && return "A method fits this call, and itself threw this error."
    lacking = "exists, but no method is defined for this combination of argument types"
    f isa Type && return "The type `$f` $lacking when trying to construct it."
    f isa Function && return "The function `$f` $lacking."
    return "The object of type `$(typeof(f))` $lacking when trying to treat it as a callable object."
end

function call_hint(@nospecialize(f), types::Vector{Any})
    has(S::Type) = any(T -> T isa Type && T <: S, types)
    f === (+) && length(types) > 1 && all(T -> T isa Type && T <: AbstractString, types) &&
        return "String concatenation is performed with *."
    if (f === (+) || f === (-)) && has(AbstractArray) && has(Number)
        return "To apply it to each element, use a dot: array .$f scalar"
    end
    (f === min || f === max) && length(types) == 1 && return "For the elements of a collection, use `$(f)imum`."
    return nothing
end

function explain_ambiguity(io::IO, @nospecialize(f), types::Vector{Any}, fitting::Vector{Method})
    rivals = filter(m -> !any(other -> other !== m && Core.more_specific(other.sig, m.sig), fitting), fitting)
    print_call(io, f, types)
    print(io, " is ambiguous.\n\nCandidates:\n")
    for m in rivals
        print(io, "  ")
        print_signature(io, m)
        print(io, "\n    ")
        print_location(io, m)
        println(io)
    end
    overlap = mapreduce(m -> m.sig, typeintersect, rivals; init=Any)
    print(io, "\nPossible fix, define\n  ")
    print_call(io, f, overlap isa DataType && overlap !== Any ? Any[overlap.parameters...][2:end] : types)
    println(io)
end

# Whether argument `i` of a call fits `T`, which is a method's type at that place.
function fits_argument(m::Method, types::Vector{Any}, i::Int, @nospecialize(T))
    i > length(types) && return T isa TypeofVararg
    return types[i] isa Type && types[i] <: rewrap_unionall(unwrapva(T), m.sig)
end

# Lower is closer: most arguments that fit, then fewest that do not.
function distance(m::Method, types::Vector{Any})
    declared = unwrap_unionall(m.sig).parameters
    fitting = count(i -> i <= length(types) && fits_argument(m, types, i, declared[i+1]), 1:length(declared)-1)
    return (-fitting, abs(length(declared) - 1 - length(types)), moduleroot(m.module) !== Main)
end

const CANDIDATES_SHOWN = 3

function print_candidates(io::IO, methods::Vector{Any}, types::Vector{Any})
    isempty(methods) && return
    print(io, "\n\nClosest candidates are:\n")
    for k in first(sortperm([distance(m, types) for m in methods]), CANDIDATES_SHOWN)
        m = methods[k]
        print(io, "  ")
        print_signature((i, T) -> fits_argument(m, types, i, T) ? "" : "!Matched", io, m)
        print(io, "\n   ")
        print_location(io, m)
        println(io)
    end
    length(methods) > CANDIDATES_SHOWN && println(io, "  ...")
    return
end
