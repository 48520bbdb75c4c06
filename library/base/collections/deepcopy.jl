export deepcopy

"A copy of `x` and of all that it refers to. What is shared in the original, or cyclic, is so in the copy."
deepcopy(x) = isbits(x) ? x : deepcopy_internal(x, IdDict())::typeof(x)

# `copies` maps each mutable object met so far to its copy.
deepcopy_internal(x::Union{Symbol,String,Type,TypeName,Method,GlobalRef}, copies::IdDict) = x
deepcopy_internal(::Module, copies::IdDict) = error("deepcopy of Modules not supported")
deepcopy_internal(t::Tuple, copies::IdDict) = map(x -> deepcopy_internal(x, copies), t)
deepcopy_internal(v::SimpleVector, copies::IdDict) = Core.svec(map(x -> deepcopy_internal(x, copies), v)...)

function deepcopy_internal(x, copies::IdDict)
    isbits(x) && return x
    ismutable(x) && haskey(copies, x) && return copies[x]
    # Fields that are undefined at the end stay so; a mutable object's are set after it is on record.
    defined = something(findfirst(i -> !isdefined(x, i), 1:nfields(x)), nfields(x) + 1) - 1
    is_fixed(i) = i <= defined && isconst(typeof(x), i)
    twin = Core.new(typeof(x), (is_fixed(i) ? deepcopy_internal(getfield(x, i), copies) : getfield(x, i) for i in 1:defined)...)
    ismutable(x) || return twin
    # A cycle through a constant field has made the copy already.
    get!(copies, x, twin) === twin || return copies[x]
    for i in 1:nfields(x)
        isdefined(x, i) && !is_fixed(i) && setfield!(twin, i, deepcopy_internal(getfield(x, i), copies))
    end
    return twin
end

function deepcopy_internal(a::Union{Array,Memory}, copies::IdDict)
    haskey(copies, a) && return copies[a]
    twin = copies[a] = copy(a)
    isbitstype(eltype(a)) && return twin
    for i in 1:length(a)
        isassigned(a, i) && (twin[i] = deepcopy_internal(a[i], copies))
    end
    return twin
end

# The copies of keys may hash differently, so the table is built anew.
function deepcopy_internal(d::HashTable, copies::IdDict)
    haskey(copies, d) && return copies[d]
    twin = copies[d] = empty(d)
    for (key, value) in d
        twin[deepcopy_internal(key, copies)] = deepcopy_internal(value, copies)
    end
    return twin
end
