# Characters: encoding, classes and cases, valid or not.
t(f) = try f() catch e; sprint(showerror, e) end
for code in (0x00, 0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xffff, 0x10000, 0x10ffff, 0x1fffff)
    c = Char(code)
    println((c, codepoint(c) == code, ncodeunits(c), isvalid(c), isascii(c), textwidth(c)))
end
for c in "\xff\x80\xe2\x82a\xc0\x80\xf0\x80\x80\x80"
    println((c, Base.ismalformed(c), Base.isoverlong(c)))
end
println(t(() -> Char(0x200000)), "; ", t(() -> Int('\xff')), "; ", t(() -> UInt8('∑')))
println(('a' + 1, 1 + 'a', 'c' - 'a', 'é' - 1, 'a' < 'é', 'a' % UInt8, convert(Char, 97), Float64('a'), collect('a':'c')))
println(map(uppercase, ('a', 'Z', 'é', 'ß', '1')), map(lowercase, ('A', 'z', 'É', 'Σ', '[')))
println((size('a'), length('a'), first('a'), 'a'[1], 'a' in 'a', hash('a') == hash('a'), hash('a') == hash('b')))
println(titlecase("the dOG's e\u0301x", strict=false), "|", titlecase("a-b c"; wordsep=isspace), "|", uppercasefirst(""))
