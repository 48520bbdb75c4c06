# Version numbers, ordered as semantic versioning has it.

export VersionNumber, @v_str, VERSION

const VersionLabels = Tuple{Vararg{Union{UInt64,String}}}

"A version such as `v\"1.2.3-beta+build\"`. A bare `-` comes before every prerelease, and a bare `+` after every build."
struct VersionNumber
    major::UInt32
    minor::UInt32
    patch::UInt32
    prerelease::VersionLabels
    build::VersionLabels

    function VersionNumber(major::Integer, minor::Integer=0, patch::Integer=0, prerelease::Tuple=(), build::Tuple=())
        are_version_labels(prerelease) || throw(ArgumentError("invalid pre-release identifier: $(repr(prerelease))"))
        are_version_labels(build) || throw(ArgumentError("invalid build identifier: $(repr(build))"))
        prerelease == ("",) && !isempty(build) && throw(ArgumentError("invalid pre-release identifier: empty string"))
        return new(major, minor, patch, map(version_label, prerelease), map(version_label, build))
    end
end

version_label(label::Integer) = UInt64(label)
version_label(label::AbstractString) = String(label)

is_numeral(text::AbstractString) = !isempty(text) && all(isdigit, text)
is_version_label(label::Integer) = label >= 0
function is_version_label(label::AbstractString)
    return !all(isdigit, label) && all(c -> isascii(c) && (isletter(c) || isdigit(c) || c == '-'), label)
end
are_version_labels(labels::Tuple) = labels == ("",) || all(is_version_label, labels)

VersionNumber(version::VersionNumber) = version
VersionNumber(parts::Tuple) = VersionNumber(parts...)
VersionNumber(text::AbstractString) = parse(VersionNumber, text)
convert(::Type{VersionNumber}, x::Union{Integer,Tuple,AbstractString}) = VersionNumber(x)

parse_labels(::Nothing) = ()
parse_labels(text::AbstractString) =
    Tuple(Any[is_numeral(label) ? something(tryparse(UInt64, label), -1) : label for label in split(text, '.')])

# What stands before the first `mark`, and what after, or `nothing`.
function cut_at(text::AbstractString, i::Union{Int,Nothing}, skipped::Int)
    return i === nothing ? (text, nothing) : (span_view(text, 1, i), view_from(text, i + skipped))
end

function tryparse(::Type{VersionNumber}, text::AbstractString)
    text == "∞" && return typemax(VersionNumber)
    text = chopprefix(text, startswith(text, 'V') ? "V" : "v")
    text, build = cut_at(text, findfirst('+', text), 1)
    start = findfirst(c -> !isdigit(c) && c != '.', text)
    text, prerelease = cut_at(text, start, Int(start !== nothing && text[start] == '-'))
    numbers = Any[is_numeral(part) ? tryparse(UInt32, part) : nothing for part in split(text, '.')]
    labels = (parse_labels(prerelease), parse_labels(build))
    length(numbers) <= 3 && !any(isnothing, numbers) && all(are_version_labels, labels) || return nothing
    labels[1] == ("",) && build !== nothing && return nothing
    return VersionNumber(numbers[1], get(numbers, 2, 0), get(numbers, 3, 0), labels...)
end

function parse(::Type{VersionNumber}, text::AbstractString)
    version = tryparse(VersionNumber, text)
    return version === nothing ? throw(ArgumentError("invalid version string: $text")) : version
end

"`v\"1.2.3\"` is a `VersionNumber`."
macro v_str(text::String)
    return VersionNumber(text)
end

typemin(::Type{VersionNumber}) = VersionNumber(0, 0, 0, ("",))
typemax(::Type{VersionNumber}) = VersionNumber(typemax(UInt32), typemax(UInt32), typemax(UInt32), (), ("",))

function print(io::IO, version::VersionNumber)
    version == typemax(VersionNumber) && return print(io, '∞')
    print(io, Int(version.major), '.', Int(version.minor), '.', Int(version.patch))
    isempty(version.prerelease) || print(io, '-', join(version.prerelease, '.'))
    isempty(version.build) || print(io, '+', join(version.build, '.'))
    return nothing
end

show(io::IO, version::VersionNumber) = print(io, "v\"", version, '"')

# Numbers come before words.
label_order(labels::VersionLabels) =
    Tuple{Bool,UInt64,String}[label isa String ? (true, 0, label) : (false, label, "") for label in labels]

function version_order(v::VersionNumber)
    stage = v.prerelease == ("",) ? 0 : isempty(v.prerelease) ? 2 : 1
    return (v.major, v.minor, v.patch, stage, label_order(v.prerelease), v.build == ("",), label_order(v.build))
end

isless(a::VersionNumber, b::VersionNumber) = isless(version_order(a), version_order(b))
hash(v::VersionNumber, h::UInt) = hash((v.major, v.minor, v.patch, v.prerelease, v.build), h)
Broadcast.broadcastable(version::VersionNumber) = Ref(version)

thispatch(v::VersionNumber) = VersionNumber(v.major, v.minor, v.patch)
thisminor(v::VersionNumber) = VersionNumber(v.major, v.minor)
thismajor(v::VersionNumber) = VersionNumber(v.major)
nextpatch(v::VersionNumber) = v < thispatch(v) ? thispatch(v) : VersionNumber(v.major, v.minor, v.patch + 1)
nextminor(v::VersionNumber) = v < thisminor(v) ? thisminor(v) : VersionNumber(v.major, v.minor + 1)
nextmajor(v::VersionNumber) = v < thismajor(v) ? thismajor(v) : VersionNumber(v.major + 1)

"The version of Julia that Limpid implements."
const VERSION = VersionNumber(1, 12, 5)
