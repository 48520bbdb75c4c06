"Making universally unique identifiers."
module UUIDs

using Base: UUID
using Random: AbstractRNG, RandomDevice
using SHA: sha1

export UUID, uuid1, uuid4, uuid5, uuid7, uuid_version

const namespace_dns = UUID("6ba7b810-9dad-11d1-80b4-00c04fd430c8")
const namespace_url = UUID("6ba7b811-9dad-11d1-80b4-00c04fd430c8")
const namespace_oid = UUID("6ba7b812-9dad-11d1-80b4-00c04fd430c8")
const namespace_x500 = UUID("6ba7b814-9dad-11d1-80b4-00c04fd430c8")

"The version that a UUID states."
uuid_version(id::UUID) = Int(id.value >> 76 & 0xf)

# Sets the version and the variant of RFC 9562 in `bits`.
stamped(bits::UInt128, version::Int) =
    UUID(bits & ~(UInt128(0xf) << 76 | UInt128(3) << 62) | UInt128(version) << 76 | UInt128(2) << 62)

# From 15 October 1582 to 1970, in units of 100 nanoseconds.
const GREGORIAN_TO_UNIX = 122_192_928_000_000_000

"A UUID from the time and random bits."
function uuid1(rng::AbstractRNG=RandomDevice())
    ticks = UInt128(round(Int64, time() * 1e7) + GREGORIAN_TO_UNIX)
    clock = (ticks & 0xffff_ffff) << 32 | (ticks >> 32 & 0xffff) << 16 | ticks >> 48
    # The multicast bit marks the node as random, and not a network address.
    return stamped(clock << 64 | rand(rng, UInt128) % UInt64 | UInt128(1) << 40, 1)
end

"A random UUID. The default source is the system's, which `Random.seed!` does not affect."
uuid4(rng::AbstractRNG=RandomDevice()) = stamped(rand(rng, UInt128), 4)

"The UUID of a name within a namespace."
function uuid5(namespace::UUID, name::AbstractString)
    digest = sha1(vcat([(namespace.value >> shift) % UInt8 for shift in 120:-8:0], codeunits(String(name))))
    return stamped(foldl((bits, byte) -> bits << 8 | byte, digest[1:16]; init=UInt128(0)), 5)
end

"A UUID that sorts by the time at which it was made."
function uuid7(rng::AbstractRNG=RandomDevice())
    milliseconds, fraction = divrem(time() * 1000, 1)
    return stamped(UInt128(milliseconds) << 80 | floor(UInt128, fraction * 4096) << 64 | rand(rng, UInt128) % UInt64, 7)
end

end
