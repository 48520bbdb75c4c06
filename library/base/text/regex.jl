# Regular expressions, matched by PCRE2.

export Regex, RegexMatch, AbstractPattern, AbstractMatch, @r_str, match, eachmatch

const RegexProgram = Ptr{Nothing}

@native run_regex(program::RegexProgram, text::BytePointer, n::Int, offset::Int, options::UInt32)::Int32 =
    limpid_regex_match
@native last_match_offsets()::Ptr{Int} = limpid_regex_offsets
@native regex_group_count(program::RegexProgram)::Int = limpid_regex_group_count
@native regex_group_name(program::RegexProgram, group::Int)::BytePointer = limpid_regex_group_name
@native free_regex(program::RegexProgram)::Nothing = limpid_regex_free

# PCRE2's own values.
const REGEX_FLAGS = ('i' => 0x00000008, 'm' => 0x00000400, 's' => 0x00000020, 'x' => 0x00000080)
const REGEX_UNICODE = 0x040a0000  # UTF, UCP and MATCH_INVALID_UTF
const REGEX_ALT_BSUX = 0x00000002
const REGEX_ANCHORED = 0x80000000
const REGEX_END_ANCHORED = 0x20000000
const REGEX_NOT_EMPTY_AT_START = 0x00000008
const REGEX_NO_UTF_CHECK = 0x40000000
const REGEX_NO_OPTIONS = 0x00000000

"""
A regular expression in Perl's syntax. `flags` may hold `i` (ignore case), `m` (`^` and `\$` see lines), `s` (`.` takes
a newline), `x` (free spacing) and `a` (ASCII classes).
"""
mutable struct Regex <: AbstractPattern
    const pattern::String
    const compile_options::UInt32
    const match_options::UInt32
    regex::RegexProgram

    function Regex(pattern::AbstractString, compile_options::Integer, match_options::Integer)
        regex = new(String(pattern), compile_options, match_options, C_NULL)
        regex_program(regex)
        return regex
    end
end

function Regex(pattern::AbstractString, flags::AbstractString="")
    options = REGEX_UNICODE | REGEX_ALT_BSUX
    for flag in flags
        k = findfirst(known -> known.first == flag, REGEX_FLAGS)
        k === nothing && flag != 'a' && throw(ArgumentError("unknown regex flag: $flag"))
        options = k === nothing ? options & ~REGEX_UNICODE : options | REGEX_FLAGS[k].second
    end
    return Regex(pattern, options, REGEX_NO_UTF_CHECK)
end

release_program!(regex::Regex) = (regex.regex == C_NULL || free_regex(regex.regex); regex.regex = C_NULL)

"`r\"...\"flags` is a `Regex`, made once."
macro r_str(pattern::String, flags::String="")
    regex = Regex(pattern, flags)
    # The literal may be saved in an image, where a C pointer means nothing.
    release_program!(regex)
    return regex
end

@inline regex_program(regex::Regex) = regex.regex === C_NULL ? compile_regex!(regex) : regex.regex

@noinline function compile_regex!(regex::Regex)
    fault = [0, 0]
    pattern = regex.pattern
    regex.regex = ccall(
        :limpid_regex_compile, RegexProgram, (BytePointer, Int, UInt32, Ptr{Int}),
        pattern, ncodeunits(pattern), regex.compile_options, fault,
    )
    regex.regex == C_NULL && error("PCRE compilation error: $(regex_error_text(fault[1])) at offset $(fault[2])")
    finalizer(release_program!, regex)
    return regex.regex
end

function regex_error_text(code::Integer)
    text = Vector{UInt8}(undef, 256)
    n = ccall(:pcre2_get_error_message_8, Cint, (Cint, BytePointer, Int), code, text, length(text))
    return String(text[1:n])
end

@noinline throw_regex_failure(code::Int) = error("PCRE.exec error: ", regex_error_text(code))

# Searches from index `i`. Gives one more than the last group that took part, or 0 if there is no match.
function search_regex(regex::Regex, s::ByteString, i::Int, options::UInt32=REGEX_NO_OPTIONS)
    program = regex_program(regex)
    result = GC.@preserve regex s Int(run_regex(program, pointer(s), ncodeunits(s), i - 1,
        regex.match_options | options))
    return result >= 0 ? result : result == -1 ? 0 : throw_regex_failure(result)
end

# The span of a group of the last search, which found `count`. Group 0 is the whole match.
@inline function group_span(offsets::Ptr{Int}, group::Int, count::Int)
    return group < count ? (pointerref(offsets, 2group + 1) + 1, pointerref(offsets, 2group + 2) + 1) : NO_SPAN
end

function next_span(regex::Regex, s::ByteString, i::Int, options::UInt32=REGEX_NO_OPTIONS)
    return search_regex(regex, s, i, options) == 0 ? NO_SPAN : group_span(last_match_offsets(), 0, 1)
end

@noinline function throw_unmatchable()
    throw(ArgumentError("a regex searches only a String or a view of one; convert with String(s)"))
end
next_span(::Regex, ::AbstractString, ::Int) = throw_unmatchable()

function findnext(regex::Regex, s::AbstractString, i::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    return span_range(s, next_span(regex, s, Int(i)))
end

occursin(regex::Regex, s::AbstractString; offset::Integer=0) = search_regex(regex, as_bytes(s), Int(offset) + 1) > 0
startswith(s::AbstractString, regex::Regex) = search_regex(regex, as_bytes(s), 1, REGEX_ANCHORED) > 0
endswith(s::AbstractString, regex::Regex) = search_regex(regex, as_bytes(s), 1, REGEX_END_ANCHORED) > 0

function chopprefix(s::AbstractString, regex::Regex)
    text = as_bytes(s)
    return view_from(text, max(1, next_span(regex, text, 1, REGEX_ANCHORED)[2]))
end

function chopsuffix(s::AbstractString, regex::Regex)
    text = as_bytes(s)
    start, _ = next_span(regex, text, 1, REGEX_END_ANCHORED)
    return start == 0 ? SubString(text) : span_view(text, 1, start)
end

group_count(regex::Regex) = GC.@preserve regex regex_group_count(regex_program(regex))

# A group's name if it has one, else its number.
function group_key(regex::Regex, group::Int)
    GC.@preserve regex begin
        name = regex_group_name(regex_program(regex), group)
        return name == C_NULL ? group : unsafe_string(name)
    end
end

# The first group after `after` with this name, or 0.
function named_group(regex::Regex, name::Union{String,Symbol}, after::Int=0)
    GC.@preserve regex name for group in after+1:group_count(regex)
        found = regex_group_name(regex.regex, group)
        n = Core.string_length(name)
        found != C_NULL && c_string_length(found) == n && compare_bytes(found, Core.string_pointer(name), n) == 0 &&
            return group
    end
    return 0
end

const Capture = Union{Nothing,StringView}

"What a pattern has matched."
abstract type AbstractMatch end

"A match of a `Regex`. Its groups are read by number or name, and are `nothing` if they took no part."
struct RegexMatch{S<:AbstractString} <: AbstractMatch
    match::StringView
    captures::Vector{Capture}
    offset::Int
    offsets::Vector{Int}
    regex::Regex
end

"The first match of a regex at or after index `i`, or `nothing`."
function match(regex::Regex, s::ByteString, i::Integer=1, options::UInt32=REGEX_NO_OPTIONS)
    count = search_regex(regex, s, Int(i), options)
    count == 0 && return nothing
    groups = group_count(regex)
    captures = Vector{Capture}(undef, groups)
    starts = Vector{Int}(undef, groups)
    offsets = last_match_offsets()
    for group in 1:groups
        start, stop = group_span(offsets, group, count)
        captures[group] = start == 0 ? nothing : span_view(s, start, stop)
        starts[group] = start
    end
    start, stop = group_span(offsets, 0, count)
    return RegexMatch{String}(span_view(s, start, stop), captures, start, starts, regex)
end
match(::Regex, ::AbstractString, ::Integer=1) = throw_unmatchable()

getindex(m::RegexMatch, group::Integer) = m.captures[group]
getindex(m::RegexMatch, name::AbstractString) = m[Symbol(name)]
function getindex(m::RegexMatch, name::Symbol)
    group = named_group(m.regex, name)
    group == 0 && error("no capture group named $name found in regex")
    while m.captures[group] === nothing && (namesake = named_group(m.regex, name, group)) > 0
        group = namesake
    end
    return m.captures[group]
end

haskey(m::RegexMatch, group::Integer) = 1 <= group <= length(m)
haskey(m::RegexMatch, name::Union{AbstractString,Symbol}) = named_group(m.regex, Symbol(name)) > 0
keys(m::RegexMatch) = map(group -> group_key(m.regex, group), 1:length(m))
length(m::RegexMatch) = length(m.captures)
iterate(m::RegexMatch, i::Int=1) = iterate(m.captures, i)
eltype(::Type{<:RegexMatch}) = Capture
==(a::RegexMatch, b::RegexMatch) = a.match == b.match && a.captures == b.captures && a.offset == b.offset &&
    a.offsets == b.offsets && a.regex == b.regex
hash(m::RegexMatch, h::UInt) = hash((m.match, m.offsets, m.regex), h)
NamedTuple(m::RegexMatch) = NamedTuple{Tuple(map(Symbol, keys(m)))}(Tuple(m.captures))
Dict(m::RegexMatch) = Dict(key => capture for (key, capture) in zip(keys(m), m.captures))

function show(io::IO, m::RegexMatch)
    print(io, "RegexMatch(")
    show(io, m.match)
    for (key, capture) in zip(keys(m), m.captures)
        print(io, ", ", key, '=')
        show(io, capture)
    end
    print(io, ')')
end

struct RegexMatchIterator{S<:AbstractString}
    regex::Regex
    string::S
    overlap::Bool
end

"The matches of a regex in turn. With `overlap`, the next may start inside the last."
eachmatch(regex::Regex, s::AbstractString; overlap::Bool=false) = RegexMatchIterator(regex, as_bytes(s), overlap)

eltype(::Type{<:RegexMatchIterator}) = RegexMatch
IteratorSize(::Type{<:RegexMatchIterator}) = SizeUnknown()

function iterate(matches::RegexMatchIterator, (i, was_empty)::Tuple{Int,Bool}=(1, false))
    m = match(matches.regex, matches.string, i, was_empty ? REGEX_NOT_EMPTY_AT_START : REGEX_NO_OPTIONS)
    m === nothing && return nothing
    size = ncodeunits(m.match)
    return m, (matches.overlap && size > 0 ? nextind(matches.string, m.offset) : m.offset + size, size == 0)
end

==(a::Regex, b::Regex) = a.pattern == b.pattern && a.compile_options == b.compile_options &&
    a.match_options == b.match_options
hash(regex::Regex, h::UInt) = hash(regex.pattern, hash(regex.compile_options, h))
deepcopy_internal(regex::Regex, ::IdDict) = regex
Broadcast.broadcastable(pattern::AbstractPattern) = Ref(pattern)

flag_letters(options::UInt32) = join(letter for (letter, bit) in REGEX_FLAGS if options & bit != 0)
flag_bits(options::UInt32) = options & mapreduce(last, |, REGEX_FLAGS)

function show(io::IO, regex::Regex)
    others = regex.compile_options ⊻ flag_bits(regex.compile_options)
    if others & ~REGEX_UNICODE != REGEX_ALT_BSUX || regex.match_options != REGEX_NO_UTF_CHECK
        return print(io, "Regex(", repr(regex.pattern), ", ", repr(regex.compile_options), ", ",
            repr(regex.match_options), ')')
    end
    print(io, "r\"", escape_raw_string(regex.pattern), '"', flag_letters(regex.compile_options))
    others & REGEX_UNICODE == 0 && print(io, 'a')
    return nothing
end

# A part of a joined pattern, which keeps the flags that not all the parts share.
function pattern_part(regex::Regex, shared::UInt32)
    return string("(?", flag_letters(regex.compile_options & ~shared), ':', regex.pattern, ')')
end
pattern_part(text::TextValue, ::UInt32) = string("\\Q", replace(string(text), "\\E" => "\\\\E\\QE"), "\\E")

*(regex::Regex) = regex
function *(part::Union{Regex,TextValue}, more::Union{Regex,TextValue}...)
    parts = (part, more...)
    regexes = Regex[part for part in parts if part isa Regex]
    if !allequal((regex.compile_options ⊻ flag_bits(regex.compile_options), regex.match_options) for regex in regexes)
        throw(ArgumentError("cannot multiply regexes: incompatible options"))
    end
    shared = mapreduce(regex -> regex.compile_options, &, regexes)
    return Regex(join(pattern_part(part, shared) for part in parts), shared, regexes[1].match_options)
end
^(regex::Regex, count::Integer) = Regex("(?:$(regex.pattern)){$count}", regex.compile_options, regex.match_options)
