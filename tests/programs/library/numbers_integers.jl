# Conversion, division, shifts and number theory across the integer types.
t(f) = try f() catch e; typeof(e) end
message(f) = try f() catch e; sprint(showerror, e) end
for T in (Int8, UInt8, Int32, UInt64, Int128, UInt128)
    println(T, " ", map(x -> t(() -> T(x)), (true, -1, 0x80, 200, typemax(UInt64), -1.0, 2.5, 2.0^63, 2.0^127)))
end
foreach(f -> println(message(f)), (() -> UInt(-1), () -> Int8(0x0100), () -> round(Int, NaN), () -> Bool(2)))
modes = (RoundToZero, RoundDown, RoundUp, RoundFromZero, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp)
for (x, y) in ((7, 2), (-7, 2), (5, -2), (-5, -2), (typemax(Int), 2), (typemin(Int), 3), (Int8(-128), Int8(127)))
    println(map(mode -> div(x, y, mode), modes), " ", (rem(x, y), mod(x, y), fld1(x, y), mod1(x, y)))
end
println((div(-7, 0x02), rem(0x07, -2), mod(-7, UInt(3)), mod(UInt(7), -3), fld(-7, UInt(2)), cld(0x07, 0x02)))
println((t(() -> div(typemin(Int), -1)), rem(typemin(Int), -1), mod(typemin(Int), -1), t(() -> mod(1, 0))))
println((1 << 64, -1 >> 70, -1 >>> 60, 1 << -1, 8 >> -1, 0x81 << 1, Int8(-2) >> 0x01, true << 2, 1 << Int8(3), 1 << big(2)))
println((bitreverse(0x0001), bitreverse(Int32(6)), bitrotate(0x0f, -2), bswap(1.0), count_zeros(0x01), nand(6, 3)))
println((gcd(typemin(Int), 6), gcd(0x0c, -18), lcm(2, 3, 4), gcd([12, 18, 27]), gcdx(-12, 42), gcdx(6, 10, 15)))
println((invmod(-3, 7), invmod(3, -7), invmod(0x03), invmod(5, 1), t(() -> invmod(2, 4)), powermod(-2, 61, typemax(Int))))
println(map(isqrt, (0, 15, 16, 2^62 - 1, typemax(UInt64), typemax(UInt128), Int8(127))))
println((binomial(66, 33), binomial(5, -1), binomial(-4, 3), binomial(0.5, 2), factorial(Int128(25)), nextprod((2, 3), 100)))
println((nextpow(10, 1000), nextpow(10, 1001), prevpow(10, 999), nextpow(2.0, 9), 3^39, (-1)^-3, 0x02^9, 2^true))
println((digits(-5; base=-2), ndigits(typemin(Int)), string(typemin(Int8); base=2), string(0; pad=0), string(5; base=-2)))
println(message(() -> Base.checked_mul(2^62, 2)), "; ", message(() -> parse(Int, "1x")), "; ", message(() -> parse(Int8, "128")))
println(map(x -> hash(x) == hash(3), (3.0, 0x03, 3f0, 3 // 1, big(3), big(3.0), 3 + 0im, Int128(3))))
println((hash(0.5) == hash(1 // 2), hash(2.0^80) == hash(big(2)^80), hash(-0.0) == hash(0.0), hash(1 // 3) == hash(big(1) // 3)))
