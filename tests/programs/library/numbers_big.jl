# BigInt beside Int128, and correctly rounded BigFloat.
values = (Int128(0), Int128(-1), Int128(2)^64, 1 - Int128(2)^64, Int128(3)^70, -Int128(7)^20)
for op in (+, -, &, |, xor, cmp, gcd, div, rem, fld, mod)
    print(all(iszero(b) || op(big(a), big(b)) == op(a, b) for a in values, b in values), " ")
end
println()
println((big(-3)^41, big(-5) >> 70, isqrt(big(10)^40 - 1), ndigits(big(10)^30), ndigits(big(10)^30 - 1), Float64(big(2)^1024)))
println((string(big(-255); base=16, pad=4), string(big(62)^12; base=62), powermod(big(2), -3, big(100)^3 + 1), binomial(big(-70), 35)))
setprecision(100) do
    for f in (exp, log, sin, cos, tan, atan, sinh, tanh, asinh, cbrt, expm1, log10)
        println(f, " ", f(big(7) / 3))
    end
    println((big(2.5)^big(0.3), big(1e-40) + 1, sin(big(π)), exp(big(-1e5)), log2(big(1024)), rem(big(1e30), 7)))
end
println((big"1e-5", big"123456.5", big"-1234567.5", BigFloat("0.1"; precision=8), round(big"2.5"), Float32(big"1e-45")))
println(map(c -> BigFloat(c; precision=80), (π, ℯ, MathConstants.γ, MathConstants.φ, MathConstants.catalan)))
println((big(5) >> 0, big(5) << 0, big(-3)^70 >> 64, big(-1) << 130 >> 129, big(7) >> 200, (big(2)^600 - 1) * (big(2)^500 + 1) % 1000003))
println(setprecision(() -> fetch(@async precision(BigFloat)), 70), " ", signbit(BigFloat(NaN)), " ", cmp(big(-0.0), big(0.0)))
