# Streams that carry settings for those who print to them.

export IOContext, displaysize

# A list in which the first of a key hides the later ones.
struct Setting
    key::Symbol
    value::Any
    rest::Union{Setting,Nothing}
end

"""
A stream with settings, such as `:compact => true`, which `show` methods read with `get(io, key, default)`. It has
those of the stream that it wraps too.
"""
struct IOContext{IO_t<:IO} <: AbstractPipe
    io::IO_t
    settings::Union{Setting,Nothing}
end

settings_of(::IO) = nothing
settings_of(io::IOContext) = getfield(io, :settings)
settings_of(io::IOStream) = uses_color(io) ? Setting(:color, true, nothing) : nothing
bare_stream(io::IO) = io
bare_stream(io::IOContext) = getfield(io, :io)

function uses_color(io::IOStream)
    1 <= io.fd <= 2 && is_terminal(io) || return false
    return isempty(get(ENV, "NO_COLOR", "")) && get(ENV, "TERM", "dumb") != "dumb"
end

function with_setting(io::IO, key::Symbol, @nospecialize(value))
    stream = bare_stream(io)
    return Core.new(IOContext{typeof(stream)}, stream, Core.new(Setting, key, value, settings_of(io)))
end

IOContext(io::IO) = IOContext(io, io)
IOContext(io::IO, source::IO) = IOContext{typeof(bare_stream(io))}(bare_stream(io), settings_of(source))
IOContext(io::IO, setting::Pair) = with_setting(io, setting.first, setting.second)
IOContext(io::IO, setting::Pair, more::Pair...) = IOContext(IOContext(io, setting), more...)
convert(::Type{IOContext}, io::IO) = io isa IOContext ? io : IOContext(io)

function find_setting(setting::Union{Setting,Nothing}, key)
    while setting !== nothing && getfield(setting, :key) !== key
        setting = getfield(setting, :rest)
    end
    return setting
end

get(::IO, key, default) = default
get(io::IOStream, key, default) = key === :color && uses_color(io) ? true : default
function get(io::IOContext, key, default)
    setting = find_setting(getfield(io, :settings), key)
    return setting === nothing ? default : getfield(setting, :value)
end

haskey(io::IO, key) = find_setting(settings_of(io), key) !== nothing
getindex(io::IO, key) = haskey(io, key) ? get(io, key, nothing) : throw(KeyError(key))
keys(io::IO) = unique(setting.key for setting in all_settings(io))
in((key, value)::Pair, io::IO) = any(setting -> setting.key === key && setting.value == value, all_settings(io))

function all_settings(io::IO)
    settings = Setting[]
    setting = settings_of(io)
    while setting !== nothing
        push!(settings, setting)
        setting = setting.rest
    end
    return settings
end

pipe_reader(io::IOContext) = io.io
pipe_writer(io::IOContext) = io.io
write(io::IOContext, s::ByteString) = write(getfield(io, :io), s)
write_piece(io::IOContext, piece) = write_piece(getfield(io, :io), piece)
show(io::IO, context::IOContext) = (print(io, "IOContext("); show(io, context.io); print(io, ')'))

"The rows and columns that output to a stream should fit."
displaysize() = (size_from_environment("LINES", 24), size_from_environment("COLUMNS", 80))
displaysize(::IO) = displaysize()
displaysize(io::IOContext) = haskey(io, :displaysize) ? io[:displaysize]::Tuple{Int,Int} : displaysize(io.io)
function displaysize(io::IOStream)
    size = ccall(:limpid_terminal_size, Int, (Int32,), io.fd)
    return size == 0 ? displaysize() : (size >> 16, size & 0xffff)
end

size_from_environment(name::String, default::Int) = something(tryparse(Int, get(ENV, name, "")), default)
