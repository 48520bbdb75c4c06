# Floats beside integers, their parts, rounding, powers and Float16.
t(f) = try f() catch e; typeof(e) end
for (n, x) in ((2^53 + 1, 2.0^53), (typemax(Int), 2.0^63), (typemax(UInt), 2.0^64), (16777217, 16777216f0), (1, NaN), (0, -0.0))
    println((n == x, n < x, n <= x, x < n, x <= n, isless(x, n), isequal(n, x)))
end
println((Float64(Int128(2)^100 + Int128(2)^47 + 1), Float32(typemax(UInt128)), Int128(-1e30), unsafe_trunc(Int8, 3.9)))
println(map(Float16, (65519.0, 65520.0, 2.0^-25, 1.5 * 2.0^-24, 1.00048828125, 1.00146484375, -0.0)))
println((Float16(0.1) + Float16(0.2), sqrt(Float16(2)), nextfloat(Float16(1)), eps(Float16), floatmax(Float16)))
println((nextfloat(-5e-324), prevfloat(0.0), nextfloat(floatmax()), nextfloat(1f0, 3), eps(floatmin()), frexp(5e-324)))
println((rem(0.3, 0.1), mod(-0.3, 0.1), rem(1e300, 7.0), rem(5.0, 2.0, RoundNearest), rem(7.0, 2.0, RoundNearest), cld(5.5, 2)))
println((round(-0.4), round(1e300; digits=20), round(1e-310; sigdigits=1), ceil(12.34; digits=-1), round(Float32(π); digits=2)))
println((1.1^10, 2.0^-1074, 10.0^308, 10.0^-5, (-2.0)^3, (-0.0)^-1, NaN^0, 4^0.5, 1.5f0^7, t(() -> (-8.0)^(1 / 3))))
println((cbrt(27.0), cbrt(-0.001), hypot(5, 12), hypot(1e-320, 0), hypot(1, 2, 2), exp10(3), log(2, 8), evalpoly(2, (1, 2, 3))))
println((sind(30), cosd(60), tand(45), sind(180), cosd(270), tand(90), sinpi(-1), cospi(0.5), sinpi(1e300), sinc(0)))
println((mod2pi(7), rem2pi(-7.0, RoundNearest), mod2pi(-1e-20), mod2pi(1e20), deg2rad(180), atand(1, -1)))
println((Float32(0.1, RoundDown), Float64(1 // 3, RoundUp), rationalize(2.718281828), 0.1 < 1 // 10, 1e300 > 1 // 3))
println((sqrt(complex(-0.0, 0.0)), (1 + 2im) / (3 + 4im), (1.0 + im)^2, inv(complex(1e308, 1e308)), log(complex(1.0, 0.0))))
println(map(f -> round(f(0.5 + 2im); digits=10), (sin, tan, asin, acos, atan, tanh, acosh, atanh, expm1, log1p)))
println(([1.05^n for n in (7, 30, -360)], 10.0^-7, (3 // 4)^(1 // 2), (2 + 3im) / (2 + 3im), hypot(3, 4f0), [1, 2] // 4))
