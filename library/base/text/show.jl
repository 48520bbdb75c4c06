# Showing values as they would be written in a program: structs, names, functions and tuples.

export show, summary

"""
Writes a value as it would be typed. `show(io, MIME"text/plain"(), x)` is the fuller form that `display` uses.
"""
show(io::IO, @nospecialize(x)) = show_default(io, x)
show(x) = show(stdout, x)

is_compact(io::IO) = get(io, :compact, false)::Bool
is_limited(io::IO) = get(io, :limit, false)::Bool

# The type that the reader has been told a value has, unless it is `nothing` or `missing`.
told_type(io::IO) = (T = get(io, :typeinfo, Any); T isa Union ? typesplit(T, Union{Nothing,Missing}) : T)

# The stream for the parts of `x`. `typeinfo` is what the reader already knows of their type.
within(io::IO, @nospecialize(x), @nospecialize(typeinfo)) =
    with_setting(with_setting(io, :SHOWN_SET, x), :typeinfo, typeinfo)

# If `x` is already being shown further out, says so in its place.
function show_circular(io::IO, @nospecialize(x))
    io isa IOContext || return false
    depth = 1
    setting = find_setting(settings_of(io), :SHOWN_SET)
    while setting !== nothing
        if setting.value === x
            print(io, "#= circular reference @-", depth, " =#")
            return true
        end
        setting, depth = find_setting(setting.rest, :SHOWN_SET), depth + 1
    end
    return false
end

function show_default(io::IO, @nospecialize(x))
    T = typeof(x)
    show(io, T)
    print(io, '(')
    if Core.is_primitive(T)
        show_bits(io, x)
    elseif !show_circular(io, x)
        inner = within(io, x, Any)
        for i in 1:nfields(x)
            i > 1 && print(io, ", ")
            isdefined(x, i) ? show(inner, getfield(x, i)) : print(io, "#undef")
        end
    end
    print(io, ')')
end

function show_bits(io::IO, x)
    cell = [x]
    bytes = GC.@preserve cell copy_byte_vector(BytePointer(pointer(cell)), Core.sizeof(x))
    print(io, "0x", bytes2hex(reverse!(bytes)))
end

show(io::IO, ::Nothing) = print(io, "nothing")
show(io::IO, ::Missing) = print(io, "missing")
show(io::IO, p::Ptr) = print(io, typeof(p), "(0x", string(UInt(p); base=16, pad=16), ')')
show(io::IO, name::TypeName) = print(io, "typename(", name.wrapper, ')')
show(io::IO, v::SimpleVector) = show_sequence(io, v, "svec(", ")")

function show(io::IO, ::MIME"text/plain", ::UndefInitializer)
    show(io, undef)
    is_compact(io) || print(io, ": array initializer with undefined values")
end

function show(io::IO, x::Some)
    get(io, :typeinfo, Any) === typeof(x) && return show(io, x.value)
    show_call(io, "Some", x.value)
end

function show_sequence(io::IO, items, opening::AbstractString, closing::AbstractString)
    print(io, opening)
    is_first = true
    for item in items
        is_first || print(io, ", ")
        show(io, item)
        is_first = false
    end
    print(io, closing)
end

show_call(io::IO, name, arguments...) = show_sequence(io, arguments, string(name, '('), ")")

# The bits of `Core.name_class`.
const IDENTIFIER_NAME = 1
const OPERATOR_NAME = 2
const RESERVED_NAME = 64

has_class(name::Symbol, class::Int) = Core.name_class(name) & class != 0
is_plain_name(name::Symbol) = has_class(name, IDENTIFIER_NAME) && name !== Symbol("true") && name !== Symbol("false")

# These operators would be read otherwise straight after a colon.
needs_parentheses(name::Symbol) = name in (:(:), :(::), :(:=), :(=), :(==), :(===), :(=>))

function show(io::IO, name::Symbol)
    if is_plain_name(name) || has_class(name, OPERATOR_NAME) && name !== Symbol("'")
        needs_parentheses(name) ? print(io, ":(", name, ')') : print(io, ':', name)
    else
        show_call(io, "Symbol", String(name))
    end
end

# A name as it stands in code.
function print_name(io::IO, name::Symbol)
    is_plain = is_plain_name(name) && !has_class(name, RESERVED_NAME) || has_class(name, OPERATOR_NAME)
    is_plain ? print(io, name) : print(io, "var\"", escape_raw_string(String(name)), '"')
end

function show(io::IO, m::Module)
    is_root_module(m) || (show(io, parentmodule(m)); print(io, '.'))
    print_name(io, nameof(m))
end

# Whether `name` alone means what it does in `owner`, in the module that the stream's reader stands in.
function is_visible(io::IO, owner::Module, name::Symbol)
    is_compact(io) && return true
    reader = get(io, :module, Main)
    reader === owner && return true
    reader isa Module && isdefinedglobal(reader, name) && isdefinedglobal(owner, name) || return false
    return getglobal(reader, name) === getglobal(owner, name)
end

function print_global(io::IO, owner::Module, name::Symbol, quotes_operators::Bool=true)
    is_visible(io, owner, name) && return print_name(io, name)
    print(io, owner, '.')
    quotes_operators && !is_plain_name(name) && has_class(name, OPERATOR_NAME) ? show(io, name) : print_name(io, name)
end

# Whether a function's type was made for it, as opposed to a struct that is a subtype of `Function`.
has_own_type(T::DataType) = T <: Function && Core.string_byte(T.name.name, 1) == UInt8('#')

# The type of a closure is `#name#number`, where a function with no name has a number for one.
function function_name(type::TypeName)
    text = String(type.singletonname)
    type.singletonname === type.name && startswith(text, '#') || return type.singletonname
    name = span_view(text, 2, something(findlast('#', text)))
    return Symbol(all(isdigit, name) ? "#" : "", name)
end

function is_global_function(T::DataType)
    has_own_type(T) && isdefined(T, :instance) || return false
    owner, name = T.name.module, T.name.singletonname
    return isdefinedglobal(owner, name) && getglobal(owner, name) === T.instance
end

function show(io::IO, @nospecialize(f::Function))
    is_global_function(typeof(f)) && return print_global(io, parentmodule(f), nameof(f), false)
    is_compact(io) && has_own_type(typeof(f)) ? print(io, nameof(f)) : show_default(io, f)
end

print(io::IO, @nospecialize(f::Function)) = has_own_type(typeof(f)) ? print(io, nameof(f)) : (show(io, f); nothing)

counted(n::Integer, one::String, many::String=one * "s") = string(n, ' ', n == 1 ? one : many)

function show(io::IO, ::MIME"text/plain", @nospecialize(f::Function))
    is_compact(io) && return show(io, f)
    f isa Builtin && return print(io, nameof(f), " (built-in function)")
    name = String(nameof(f))
    is_named = has_own_type(typeof(f)) && (is_global_function(typeof(f)) || startswith(name, '#'))
    is_named ? print(io, name) : print(io, "(::", typeof(f), ')')
    count = length(methods_of(typeof(f)))
    print(io, " (", startswith(name, '@') ? "macro" : "generic function", " with ", counted(count, "method"), ')')
end

show(io::IO, ::MIME"text/plain", f::Union{ComposedFunction,Returns,Splat}) = show(io, f)
show(io::IO, f::Splat) = show_call(io, "splat", f.f)

function show(io::IO, f::ComposedFunction)
    if f.outer === !
        print(io, '!')
        return show_operand(io, f.inner)
    end
    f.outer isa ComposedFunction ? show(io, f.outer) : show_operand(io, f.outer)
    print(io, " ∘ ")
    show_operand(io, f.inner)
end

# Whether a value is shown with an operator outermost.
is_open_ended(::IO, x) = false
is_open_ended(::IO, f::Function) = has_own_type(typeof(f)) && has_class(nameof(f), OPERATOR_NAME)
is_open_ended(::IO, f::ComposedFunction) = f.outer !== !
function is_open_ended(io::IO, p::Pair)
    return typeof(p) === Pair{typeof(p.first),typeof(p.second)} || typeof(p) === get(io, :typeinfo, Any)
end

show_operand(io::IO, x) = is_open_ended(io, x) ? show_call(io, "", x) : show(io, x)

# The stream for field `i` of a tuple or pair, whose type the reader knows only if it knows that of the whole.
function field_stream(io::IO, @nospecialize(x), i::Int)
    known = get(io, :typeinfo, Any)
    known === Any && return io
    is_known = known isa DataType && known.name === typeof(x).name && x isa known
    return with_setting(io, :typeinfo, is_known ? fieldtype(known, i) : Any)
end

function show(io::IO, p::Pair)
    is_open_ended(io, p) || return show_default(io, p)
    show_operand(field_stream(io, p, 1), p.first)
    print(io, is_compact(io) ? "=>" : " => ")
    show_operand(field_stream(io, p, 2), p.second)
end

function show(io::IO, @nospecialize(t::Tuple))
    print(io, '(')
    for i in 1:nfields(t)
        i > 1 && print(io, ", ")
        show(field_stream(io, t, i), getfield(t, i))
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

function show(io::IO, @nospecialize(t::NamedTuple))
    nfields(t) == 0 && return print(io, "NamedTuple()")
    names = typeof(t).parameters[1]
    is_tight = typeof(t) === get(io, :typeinfo, Any) ||
        all(i -> fieldtype(typeof(t), i) === typeof(getfield(t, i)), 1:nfields(t))
    is_tight || return show_call(io, shown_text(io, typeof(t)), Tuple(t))
    print(io, '(')
    for i in 1:nfields(t)
        i > 1 && print(io, ", ")
        print_name(io, names[i])
        print(io, " = ")
        show(field_stream(io, t, i), getfield(t, i))
    end
    print(io, nfields(t) == 1 ? ",)" : ")")
end

show(io::IO, zipped::Iterators.Zip) = show_call(io, "zip", zipped.is...)
show(io::IO, numbered::Iterators.Enumerate) = show_call(io, "enumerate", numbered.itr)

"A short description of a value: its type, and for a collection its size."
summary(x) = sprint(summary, x)
summary(io::IO, x) = print(io, typeof(x))
summary(io::IO, f::Function) = show(io, MIME"text/plain"(), f)
summary(io::IO, s::AbstractString) = print(io, isempty(s) ? "empty" : "$(ncodeunits(s))-codeunit", ' ', typeof(s))
