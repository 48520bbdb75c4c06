public UUID

"A universally unique identifier, from its 128 bits or from its text."
struct UUID
    value::UInt128
end

UUID(id::UUID) = id
UUID(text::AbstractString) = parse(UUID, text)
UUID(parts::Union{NTuple{2,UInt64},NTuple{4,UInt32}}) =
    UUID(foldr((part, high) -> high << 8sizeof(part) | part, parts; init=UInt128(0)))
UInt128(id::UUID) = id.value

convert(::Type{NTuple{2,UInt64}}, id::UUID) = ntuple(i -> (id.value >> 64(i - 1)) % UInt64, 2)
convert(::Type{NTuple{4,UInt32}}, id::UUID) = ntuple(i -> (id.value >> 32(i - 1)) % UInt32, 4)

function tryparse(::Type{UUID}, text::AbstractString)
    groups = split(text, '-')
    map(ncodeunits, groups) == [8, 4, 4, 4, 12] && all(group -> all(isxdigit, group), groups) || return nothing
    return UUID(parse(UInt128, join(groups); base=16))
end

function parse(::Type{UUID}, text::AbstractString)
    id = tryparse(UUID, text)
    return id === nothing ? throw_argument_error("Malformed UUID string: ", repr(text)) : id
end

function print(io::IO, id::UUID)
    digits = string(id.value; base=16, pad=32)
    join(io, (digits[group] for group in (1:8, 9:12, 13:16, 17:20, 21:32)), '-')
end

show(io::IO, id::UUID) = print(io, UUID, "(\"", id, "\")")
isless(a::UUID, b::UUID) = a.value < b.value
Broadcast.broadcastable(id::UUID) = Ref(id)
