"Graphemes and the normal forms of Unicode text."
module Unicode

using Base: isgraphemebreak!, category_code, as_bytes, span_view

export graphemes, isequal_normalized
public normalize, isassigned, julia_chartransform

# The bits of utf8proc's options.
const OPTIONS = (
    stable=1 << 1, compat=1 << 2, compose=1 << 3, decompose=1 << 4, stripignore=1 << 5, rejectna=1 << 6,
    newline2ls=1 << 7, newline2ps=1 << 8, newline2lf=3 << 7, stripcc=1 << 9, casefold=1 << 10, lump=1 << 12,
    stripmark=1 << 13,
)

function mapped(s::AbstractString, options::Int)
    text = as_bytes(s)
    result = Ref{Ptr{UInt8}}(C_NULL)
    size = ccall(:utf8proc_map, Int, (Ptr{UInt8}, Int, Ref{Ptr{UInt8}}, Cuint), text, ncodeunits(text), result, options)
    size < 0 && error(unsafe_string(ccall(:utf8proc_errmsg, Cstring, (Int,), size)))
    normal = unsafe_string(result[], size)
    Libc.free(result[])
    return normal
end

"""
A string in one of the forms `:NFC`, `:NFD`, `:NFKC` and `:NFKD`, or changed as keywords say: `decompose`, `compat`,
`casefold`, `stripmark`, `stripcc`, `stripignore`, `lump`, `rejectna`, `newline2lf` and `chartransform` among them.
"""
function normalize(s::AbstractString, form::Symbol)
    form in (:NFC, :NFD, :NFKC, :NFKD) || throw(ArgumentError(":$form is not one of :NFC, :NFD, :NFKC, :NFKD"))
    return normalize(s; stable=true, decompose=form in (:NFD, :NFKD), compat=form in (:NFKC, :NFKD))
end

function normalize(s::AbstractString; compose::Bool=true, decompose::Bool=false, chartransform=identity, changes...)
    options = decompose ? OPTIONS.decompose : compose ? OPTIONS.compose : 0
    for (name, is_on::Bool) in changes
        haskey(OPTIONS, name) || Base.kwerr(NamedTuple(changes), normalize, s)
        is_on || continue
        name in (:compat, :stripmark) && !compose && !decompose &&
            throw(ArgumentError("compat=true or stripmark=true require compose=true or decompose=true"))
        startswith(String(name), "newline") && options & OPTIONS.newline2lf != 0 &&
            throw(ArgumentError("only one newline conversion may be specified"))
        options |= OPTIONS[name]
    end
    return mapped(chartransform === identity ? s : map(c -> Char(chartransform(codepoint(c))), s), options)
end

const PARSER_EQUIVALENTS = Dict('ɛ' => 'ε', '\ub5' => 'μ', '\ub7' => '⋅', '\u387' => '⋅', '−' => '-', 'ℏ' => 'ħ')

"The character that Julia's parser reads in place of a look-alike."
julia_chartransform(c::T) where {T<:Union{Integer,AbstractChar}} = T(get(PARSER_EQUIVALENTS, Char(c), Char(c)))

"Whether two strings are the same text once normalised."
function isequal_normalized(a::AbstractString, b::AbstractString; casefold::Bool=false, stripmark::Bool=false,
    chartransform=identity)
    normal(s) = normalize(s; decompose=true, casefold, stripmark, chartransform)
    return normal(a) == normal(b)
end

"Whether Unicode gives a meaning to a character or code point."
isassigned(c::Union{Integer,AbstractChar}) = 0 < category_code(c) < 30

struct GraphemeIterator{S<:AbstractString}
    s::S
end

"The characters of a string as a reader sees them, each a view; or one view of those numbered in `range`."
graphemes(s::AbstractString) = GraphemeIterator(s)
function graphemes(s::AbstractString, range::AbstractUnitRange{<:Integer})
    first(range) > 0 || throw(ArgumentError("starting index $(first(range)) is not ≥ 1"))
    isempty(range) && return span_view(s, 1, 1)
    sizes = Int[ncodeunits(grapheme) for grapheme in Iterators.take(graphemes(s), last(range))]
    length(sizes) == last(range) || throw(BoundsError(s, range))
    return span_view(s, 1 + sum(sizes[1:first(range)-1]), 1 + sum(sizes))
end

function Base.iterate(graphemes::GraphemeIterator, start::Int=1)
    step = iterate(graphemes.s, start)
    step === nothing && return nothing
    previous, stop = step
    state = Ref(Int32(0))
    while (step = iterate(graphemes.s, stop)) !== nothing && !isgraphemebreak!(state, previous, step[1])
        previous, stop = step
    end
    return span_view(graphemes.s, start, stop), stop
end

Base.length(graphemes::GraphemeIterator) = count(Returns(true), graphemes)
Base.eltype(::Type{GraphemeIterator{S}}) where {S} = Base.view_type(S)
Base.:(==)(a::GraphemeIterator, b::GraphemeIterator) = a.s == b.s
Base.isless(a::GraphemeIterator, b::GraphemeIterator) = isless(a.s, b.s)
Base.hash(graphemes::GraphemeIterator, h::UInt) = hash(graphemes.s, h)

function Base.show(io::IO, graphemes::GraphemeIterator{S}) where {S}
    print(io, "length-", length(graphemes), " GraphemeIterator{", S, "} for \"", graphemes.s, '"')
end

end
