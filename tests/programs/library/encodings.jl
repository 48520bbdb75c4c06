using Base64, SHA, UUIDs

println(map(base64encode, ["", "a", "ab", "abc", "é€"]), base64encode(print, 12, :x), String(base64decode("aGVs\nbG8=")))
buffer = IOBuffer()
pipe = Base64EncodePipe(buffer)
foreach(part -> write(pipe, part), ("on", 0x65, " two"))
close(pipe)
println(read(Base64DecodePipe(seekstart(buffer)), String), " ", try base64decode("a") catch e; e end, stringmime("text/plain", 1))

for digest in (sha1, sha224, sha256, sha384, sha512, sha2_512_224, sha2_512_256, sha3_224, sha3_256, sha3_384, sha3_512)
    println(bytes2hex(digest("abc"))[1:24], " ", digest(IOBuffer("x"^300)) == digest(fill(0x78, 300)))
end
context = SHA256_CTX()
update!(context, b"a")
update!(context, b"bc")
println(context, " ", digest!(context) == sha256("abc"), " ", bytes2hex(shake128(b"abc", UInt(5))))
println(bytes2hex(hmac_sha256(Vector{UInt8}("key"), "text")), "\n", bytes2hex(hmac_sha3_224(fill(0x01, 200), "text")))

id = uuid5(UUIDs.namespace_dns, "julialang.org")
println(id, " ", repr(UUID(1)), " ", UUID(uppercase(string(id))) == id, " ", tryparse(UUID, "no"))
println(map(uuid_version, (uuid1(), uuid4(), id, uuid7())), uuid4() != uuid4())
