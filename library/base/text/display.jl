# Showing values in a format named by a MIME type, and on displays.

export MIME, @MIME_str, showable, istextmime, AbstractDisplay, TextDisplay, display, displayable, redisplay,
    pushdisplay, popdisplay, Text, HTML, @text_str, @html_str

"A format of output, for `show` to dispatch on. `MIME\"text/html\"` is the type of `MIME(\"text/html\")`."
struct MIME{mime} end

MIME(name) = MIME{Symbol(name)}()

"`MIME\"text/plain\"` is the type `MIME{Symbol(\"text/plain\")}`."
macro MIME_str(name::String)
    return MIME{Symbol(name)}
end

show(io::IO, ::MIME{mime}) where {mime} = print(io, "MIME type ", mime)
print(io::IO, ::MIME{mime}) where {mime} = print(io, mime)

show(io::IO, ::MIME"text/plain", x) = show(io, x)
show(io::IO, mime::AbstractString, x) = show(io, MIME(mime), x)

"Whether a value has a `show` method for a format."
showable(mime::MIME, x) = hasmethod(show, Tuple{IO,typeof(mime),dispatch_type(x)})
showable(mime::AbstractString, x) = showable(MIME(mime), x)

const TEXT_APPLICATIONS = (
    "atom+xml", "ecmascript", "javascript", "json", "julia", "postscript", "rdf+xml", "rss+xml", "x-latex",
    "xhtml+xml", "xml", "xml-dtd",
)

"Whether a format is text, and not binary."
function istextmime(mime::Union{MIME,AbstractString})
    name = string(mime)
    startswith(name, "application/") && return chopprefix(name, "application/") in TEXT_APPLICATIONS
    return startswith(name, "text/") || name in ("image/svg+xml", "model/vrml", "model/x3d+vrml", "model/x3d+xml")
end

repr(mime::AbstractString, x; context=nothing) = repr(MIME(mime), x; context)
function repr(mime::MIME, x; context=nothing)
    mime isa MIME"text/plain" || !(x isa (istextmime(mime) ? String : Vector{UInt8})) || return x
    text = sprint(show, mime, x; context)
    return mime isa MIME"text/plain" || istextmime(mime) ? text : Vector{UInt8}(text)
end

"Something that `display` can show values on."
abstract type AbstractDisplay end

"A display that writes text to a stream."
struct TextDisplay <: AbstractDisplay
    io::IO
end

const displays = AbstractDisplay[]

"Makes a display the first that `display` tries."
pushdisplay(target::AbstractDisplay) = push!(displays, target)

"Takes the last display, or a given one, out of those that `display` tries."
popdisplay() = pop!(displays)
function popdisplay(target::AbstractDisplay)
    i = findlast(==(target), displays)
    return i === nothing ? throw(KeyError(target)) : popat!(displays, i)
end

"Shows a value in full, on the latest display that can take it, or else as text on `stdout`."
display(x) = display_on_any(x)
display(mime::Union{MIME,AbstractString}, x) = display_on_any(mime isa MIME ? mime : MIME(mime), x)
display(target::AbstractDisplay, mime::AbstractString, x) = display(target, MIME(mime), x)
display(target::TextDisplay, x) = display(target, MIME"text/plain"(), x)
function display(target::TextDisplay, mime::MIME, x)
    displayable(target, mime) || throw(MethodError(display, (target, mime, x)))
    show(target.io, mime, x)
    println(target.io)
end

function display_on_any(arguments...)
    for i in length(displays):-1:1
        applicable(display, displays[i], arguments...) && return display(displays[i], arguments...)
    end
    return display(TextDisplay(stdout), arguments...)
end

"Whether a display, or any of them, can show a format."
displayable(mime::MIME) = istextmime(mime) || any(target -> displayable(target, mime), displays)
displayable(mime::AbstractString) = displayable(MIME(mime))
displayable(target::AbstractDisplay, mime::AbstractString) = displayable(target, MIME(mime))
displayable(target::AbstractDisplay, mime::MIME) = hasmethod(display, Tuple{typeof(target),typeof(mime),Any})
displayable(::TextDisplay, mime::MIME) = mime isa MIME"text/plain" || istextmime(mime)

"As `display`, for a value that has been shown before."
redisplay(arguments...) = display(arguments...)

"Content that is shown as it is. It may be a function that writes to a stream."
mutable struct Text{T}
    content::T
end

"Content that is HTML. It may be a function that writes to a stream."
mutable struct HTML{T}
    content::T
end

print_content(io::IO, content) = (content isa Function ? content(io) : print(io, content); nothing)
show(io::IO, text::Text) = print_content(io, text.content)
show(io::IO, ::MIME"text/html", html::HTML) = print_content(io, html.content)
==(a::T, b::T) where {T<:Union{Text,HTML}} = a.content == b.content
hash(x::Union{Text,HTML}, h::UInt) = hash(x.content, hash(typeof(x), h))

"`text\"...\"` is a `Text`."
macro text_str(content::String)
    return :(Text($content))
end

"`html\"...\"` is an `HTML`."
macro html_str(content::String)
    return :(HTML($content))
end
