# Equality, order and hashing of tuples, and the hash of everything that has none of its own.

hash(x) = hash(x, 0x0000000000000000)
hash(x, h::UInt) = hash_identity(x, h)

# A hash that agrees with `===`. An immutable value is read part by part, so that it need not be boxed.
@inline function hash_identity(x, h::UInt)
    T = typeof(x)
    if Core.is_primitive(T) && Core.sizeof(T) <= 8
        return hash_word(Core.sizeof(T) === 8 ? bitcast(UInt, x) : zext_int(UInt, x), h + Core.objectid(T))
    end
    Core.is_mutable(T) || nfields(x) === 0 || x isa Type || return hash_fields(x, h + Core.objectid(T))
    return hash_word(Core.objectid(x), h)
end

@generated function hash_fields(x, h::UInt)
    steps = unrolled(:block, fieldcount(x)) do i
        isbitstype(fieldtype(x, i)) ? :(h = hash_identity(getfield(x, $i), h)) :
            :(isdefined(x, $i) && (h = hash_word(Core.objectid(getfield(x, $i)), h)))
    end
    return :($steps; h)
end

hash(p::Ptr, h::UInt) = hash(UInt(p), h)

const TUPLE_SEED = 0x51a7c3e90b2d4f86

hash(::Tuple{}, h::UInt) = h + TUPLE_SEED
hash(t::Tuple{Any,Any}, h::UInt) = hash(t[1], hash(t[2], h + TUPLE_SEED))
function hash(t::Tuple, h::UInt)
    is_long(t) || return hash(t[1], hash(tail(t), h))
    h += TUPLE_SEED
    for i in length(t):-1:1
        h = hash(t[i], h)
    end
    return h
end

# Three-valued: a `missing` comparison decides nothing, and a later `false` still does.
(==)(::Tuple{}, ::Tuple{}) = true
(==)(a::Tuple{Any}, b::Tuple{Any}) = a[1] == b[1]
function (==)(a::Tuple{Any,Any}, b::Tuple{Any,Any})
    same = a[1] == b[1]
    return same === false ? false : same & (a[2] == b[2])
end
function (==)(a::Tuple, b::Tuple)
    length(a) === length(b) || return false
    is_long(a) && return all(splat(==), zip(a, b))
    same = a[1] == b[1]
    return same === false ? false : same & (tail(a) == tail(b))
end

isequal(::Tuple{}, ::Tuple{}) = true
isequal(a::Tuple{Any,Any}, b::Tuple{Any,Any}) = isequal(a[1], b[1]) && isequal(a[2], b[2])
function isequal(a::Tuple, b::Tuple)
    length(a) === length(b) || return false
    is_long(a) && return all(splat(isequal), zip(a, b))
    return isequal(a[1], b[1]) && isequal(tail(a), tail(b))
end

isless(a::Tuple{Any,Any}, b::Tuple{Any,Any}) = isequal(a[1], b[1]) ? isless(a[2], b[2]) : isless(a[1], b[1])
function isless(a::Tuple, b::Tuple)
    b === () && return false
    a === () && return true
    is_long(a) && return isless(Any[a...], Any[b...])
    return isequal(a[1], b[1]) ? isless(tail(a), tail(b)) : isless(a[1], b[1])
end

function (<)(a::Tuple, b::Tuple)
    b === () && return false
    a === () && return true
    same = a[1] == b[1]
    same === missing && return missing
    return same ? tail(a) < tail(b) : a[1] < b[1]
end
