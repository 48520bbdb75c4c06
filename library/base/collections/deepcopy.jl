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
    ismutable(x) || return with_fixed_fields_copied(x, copies)
    haskey(copies, x) && return copies[x]::typeof(x)
    twin = with_fixed_fields_copied(x, copies)
    # A cycle through a constant field has made the copy already.
    get!(copies, x, twin) === twin || return copies[x]::typeof(x)
    return copy_assignable_fields!(twin, x, copies)
end

# A new object with copies in the fields that cannot be assigned later. It ends before the first undefined field.
@generated function with_fixed_fields_copied(x, copies::IdDict)
    part(i) = isconst(x, i) ? :(deepcopy_internal(getfield(x, $i), copies)) : :(getfield(x, $i))
    up_to(n) = :(Core.new($x, $(map(part, 1:n)...)))
    return foldr((i, more) -> :(isdefined(x, $i) ? $more : $(up_to(i - 1))), 1:fieldcount(x); init=up_to(fieldcount(x)))
end

@generated function copy_assignable_fields!(twin, x, copies::IdDict)
    steps = unrolled(:block, fieldcount(x)) do i
        order = isfieldatomic(x, i) ? (:(:sequentially_consistent),) : ()
        isconst(x, i) || :(isdefined(x, $i) && setfield!(twin, $i, deepcopy_internal(getfield(x, $i), copies), $(order...)))
    end
    return :($steps; twin)
end

function deepcopy_internal(a::Union{Array,Memory}, copies::IdDict)
    haskey(copies, a) && return copies[a]::typeof(a)
    twin = copies[a] = copy(a)
    isbitstype(eltype(a)) && return twin
    for i in 1:length(a)
        isassigned(a, i) && (twin[i] = deepcopy_internal(a[i], copies))
    end
    return twin
end

# The copies of keys may hash differently, so the table is built anew.
function deepcopy_internal(d::HashTable, copies::IdDict)
    haskey(copies, d) && return copies[d]::typeof(d)
    twin = copies[d] = empty(d)
    for (key, value) in d
        twin[deepcopy_internal(key, copies)] = deepcopy_internal(value, copies)
    end
    return twin
end
