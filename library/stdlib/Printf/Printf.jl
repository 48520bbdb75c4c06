"C-style formatted text: `@printf` and `@sprintf`."
module Printf

using Base: @native, BytePointer

export @printf, @sprintf
public format, Format, @format_str

include("format.jl")
include("fields.jl")

"""
    Printf.format([io,] f::Format, args...)
    Printf.format(buffer::Vector{UInt8}, position, f::Format, args...)

Fill in a format that was made at run time. Gives the text, or writes it to `io`, or puts it in `buffer` and gives the
position after it.
"""
function format(f::Format, args...)
    check_argument_count(f, length(args))
    out = IOBuffer()
    remaining = collect(Any, args)
    for part in f.parts
        if part isa String
            write(out, part)
        elseif letter(part) == 'n'
            popfirst!(remaining)[] = position(out)
        else
            write(out, field(part, splice!(remaining, 1:argument_count(part))...))
        end
    end
    return String(take!(out))
end
format(io::IO, f::Format, args...) = print(io, format(f, args...))
function format(buffer::Vector{UInt8}, position::Integer, f::Format, args...)
    bytes = codeunits(format(f, args...))
    copyto!(buffer, position, bytes, 1, length(bytes))
    return position + length(bytes)
end

"An expression for the text. Unless the arguments cannot be counted yet, it goes straight to each field."
function text_expression(text::String, args::Vector{Any})
    f = Format(text)
    direct = length(args) == f.numarguments
    for arg in args
        direct &= !Base.isexpr(arg, :...)
    end
    call = Expr(:call, string)
    next = 1
    for part in f.parts
        if part isa String
            push!(call.args, part)
        elseif !direct || letter(part) == 'n'
            direct = false
        else
            piece = Expr(:call, field, part)
            for _ in 1:argument_count(part)
                push!(piece.args, args[next])
                next += 1
            end
            push!(call.args, piece)
        end
    end
    return direct ? call : Expr(:call, format, f, args...)
end

"""
    @printf([io,] "format", args...)

Print the arguments as C's `printf` would: `@printf("%6.2f%%\\n", 45.678)` prints ` 45.68%`.
"""
macro printf(args...)
    rest = Any[args...]
    call = Expr(:call, print)
    isempty(rest) || rest[1] isa String || push!(call.args, popfirst!(rest))
    if isempty(rest) || !(rest[1] isa String)
        throw(ArgumentError(isempty(rest) ?
            "No format string provided to `@printf` - use like `@printf [io] <format string> [<args...>]." :
            "First argument to `@printf` after `io` must be a format string"))
    end
    push!(call.args, text_expression(popfirst!(rest), rest))
    return esc(call)
end

"""
    @sprintf("format", args...)

The text that `@printf` would print: `@sprintf("%03d", 7) == "007"`.
"""
macro sprintf(text, args...)
    text isa String || throw(ArgumentError("First argument to `@sprintf` must be a format string."))
    return esc(text_expression(text, Any[args...]))
end

"`Printf.format\"...\"` is a constant `Format`."
macro format_str(text::String)
    return Format(unescape_string(text))
end

end
