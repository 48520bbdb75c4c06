# Printing values as plain text.

export print, println, printstyled, sprint, repr

"Writes each value as plain text, to `io` or to `stdout`. A type with no method of its own is written by `show`."
print(io::IO, x) = (show(io, x); nothing)
print(io::IO, s::AbstractString) = (write(io, s); nothing)
print(io::IO, x::Union{Char,Symbol,Int}) = (write_piece(io, x); nothing)
print(io::IO, c::AbstractChar) = print(io, Char(c))
print(io::IO, xs...) = foreach(x -> print(io, x), xs)
print(xs...) = print(stdout, xs...)
print(x) = print(stdout, x)
print(::IO) = nothing

"As `print`, and then a newline."
println(io::IO) = (write(io, "\n"); nothing)
println(io::IO, xs...) = print(io, xs..., "\n")
println(xs...) = println(stdout, xs...)
println() = println(stdout)

for count in 1:length(UNROLLED_ARGUMENTS)
    names = UNROLLED_ARGUMENTS[1:count]
    steps = Any[:(print(io, $name)) for name in names]
    @eval println(io::IO, $(names...)) = ($(steps...); write(io, "\n"); nothing)
    @eval println($(names...)) = println(stdout, $(names...))
    count > 1 && @eval print(io::IO, $(names...)) = ($(steps...); nothing)
    count > 1 && @eval print($(names...)) = print(stdout, $(names...))
end

in_context(io::IO, ::Nothing) = io
in_context(io::IO, context::Union{IO,Pair}) = IOContext(io, context)
in_context(io::IO, context::Tuple) = IOContext(io, context...)

"What `f(io, arguments...)` writes, as a `String`. `context` gives `io` settings: a pair, a tuple of them or a stream."
function sprint(f::Callable, arguments...; context=nothing, sizehint::Integer=0)
    io = empty_buffer()
    f(in_context(io, context), arguments...)
    return take_string!(io)
end

"What `show` writes for a value, as a `String`."
repr(x; context=nothing) = shown_text(context, x)

function shown_text(context, x)
    io = empty_buffer()
    show(in_context(io, context), x)
    return take_string!(io)
end

const COLOR_NAMES = (:black, :red, :green, :yellow, :blue, :magenta, :cyan, :white)
const LIGHT_COLOR_NAMES = (:light_black, :light_red, :light_green, :light_yellow, :light_blue, :light_magenta,
    :light_cyan, :light_white)

# The terminal's codes to start and to end each style.
const TEXT_STYLES = (bold=(1, 22), italic=(3, 23), underline=(4, 24), blink=(5, 25), reverse=(7, 27), hidden=(8, 28))

terminal_code(code) = "\e[$(code)m"

color_codes(color::Integer) = (terminal_code(0 <= color <= 255 ? "38;5;$color" : 39), terminal_code(39))
function color_codes(color::Symbol)
    color === :nothing && return ("", "")
    color === :normal && return (terminal_code(0), "")
    haskey(TEXT_STYLES, color) && return map(terminal_code, TEXT_STYLES[color])
    dark, light = findfirst(==(color), COLOR_NAMES), findfirst(==(color), LIGHT_COLOR_NAMES)
    code = dark !== nothing ? 29 + dark : light !== nothing ? 89 + light : 39
    return (terminal_code(code), color === :default ? "" : terminal_code(39))
end

"""
As `print`, in a `color` (a name, or 0 to 255) and with the styles that are true among `bold`, `italic`, `underline`,
`blink`, `reverse` and `hidden`. A stream that takes no colour gets plain text.
"""
printstyled(xs...; options...) = printstyled(stdout, xs...; options...)
function printstyled(
    io::IO, xs...; color::Union{Integer,Symbol}=:normal,
    bold::Bool=false, italic::Bool=false, underline::Bool=false, blink::Bool=false, reverse::Bool=false,
    hidden::Bool=false,
)
    get(io, :color, false)::Bool || return print(io, xs...)
    opening, closing = color_codes(color)
    for (style, is_on) in pairs((; bold, italic, underline, blink, reverse, hidden))
        is_on || continue
        start, stop = color_codes(style)
        opening, closing = opening * start, stop * closing
    end
    lines = split(sprint(print, xs...; context=io), '\n')
    join(io, [isempty(line) ? "" : string(opening, line, closing) for line in lines], '\n')
    return nothing
end

error_color() = :light_red
warn_color() = :yellow
info_color() = :cyan
debug_color() = :blue
