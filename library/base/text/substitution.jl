# Replacements that refer to the groups of a match.

export SubstitutionString, @s_str

"A replacement for `replace` in which `\\1` and `\\g<name>` stand for groups, and `\\0` for the match."
struct SubstitutionString{T<:AbstractString} <: AbstractString
    string::T
end

"`s\"...\"` is a `SubstitutionString`."
macro s_str(text::String)
    return SubstitutionString(text)
end

ncodeunits(s::SubstitutionString) = ncodeunits(s.string)
codeunit(s::SubstitutionString) = codeunit(s.string)
codeunit(s::SubstitutionString, i::Int) = codeunit(s.string, i)
isvalid(s::SubstitutionString, i::Int) = isvalid(s.string, i)
iterate(s::SubstitutionString, i::Int) = iterate(s.string, i)
show(io::IO, s::SubstitutionString) = print(io, "s\"", escape_raw_string(s.string), '"')

@noinline throw_bad_replacement(reason::AbstractString) = error("Bad replacement string: ", reason)

# Reads the reference to a group that starts at `i`, after a backslash. Gives its number or name, and the next index.
function scan_group(template::ByteString, i::Int)
    template[i] == 'g' || return scan_digits(template, i, 10, 9)
    close = findnext('>', template, i)
    (close === nothing || template[i+1] != '<' || close == i + 2) && throw_bad_replacement(template)
    name = span_view(template, i + 2, close)
    return all(isdigit, name) ? parse(Int, name) : Symbol(name), close + 1
end

function group_text(m::RegexMatch, group::Int)
    group <= length(m) || error("PCRE error: unknown substring")
    return group == 0 ? m.match : m[group]
end
function group_text(m::RegexMatch, name::Symbol)
    return haskey(m, name) ? m[name] : throw_bad_replacement("Group $name not found in regex $(m.regex)")
end
group_text(matched::StringView, group) = group === 0 ? matched : throw_bad_replacement("pattern is not a Regex")

function write_replacement(io::IO, replacement::SubstitutionString, pattern, s::ByteString, from::Int, start::Int,
    stop::Int)
    matched = pattern isa Regex ? match(pattern, s, from)::RegexMatch : span_view(s, start, stop)
    template = as_bytes(replacement.string)
    i = 1
    while (escape = next_span('\\', template, i)[1]) > 0
        write(io, span_view(template, i, escape))
        escape == ncodeunits(template) && throw_bad_replacement(template)
        if isdigit(template[escape+1]) || template[escape+1] == 'g'
            group, i = scan_group(template, escape + 1)
            text = group_text(matched, group)
            text === nothing || write(io, text)
        else
            i = write_unescaped(io, template, escape + 1)
        end
    end
    write(io, view_from(template, i))
    return nothing
end
