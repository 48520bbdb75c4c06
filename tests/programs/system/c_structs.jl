# Structs by value, in registers and in memory, both to C and back from it.
struct Quotient; whole::Clong; rest::Clong; end
mutable struct MutableQuotient; whole::Clong; rest::Clong; end
struct Mixed; tag::UInt8; ratio::Float32; value::Float64; end
struct Flipped; value::Float64; count::Int16; end
struct Floats; values::NTuple{3,Float32}; end
struct Large; a::Int; b::Float64; c::Int32; end
struct Odd; bytes::NTuple{3,UInt8}; end

divide(a, b) = ccall(:ldiv, Quotient, (Clong, Clong), a, b)
println(divide(-17, 5), " ", ccall(:ldiv, MutableQuotient, (Clong, Clong), 7, 2))
conjugate(z) = ccall((:conj, "libm.so.6"), ComplexF64, (ComplexF64,), z)
conjugate_single(z) = ccall((:conjf, "libm.so.6"), ComplexF32, (ComplexF32,), z)
println(conjugate(1 + 2im), " ", conjugate_single(3 - 4im))

# The arguments around the struct use up the registers, so that it is passed both in them and on the stack.
pick(which, a, x, b, c, d, e, f, y, g) = (println(a + b + c + d + e + f + g); which ? x : y)
values = [(Mixed(1, 2, 3), Mixed(4, 5, 6)), (Flipped(1, -2), Flipped(3, -4)), (Floats((1, 2, 3)), Floats((4, 5, 6))),
          (Large(1, 2, 3), Large(4, 5, 6)), (Odd((1, 2, 3)), Odd((4, 5, 6))), (Int128(1) << 100, Int128(-2)),
          (Float16(1.5), Float16(-2))]
for (x, y) in values
    T = typeof(x)
    types = :((Bool, Int8, $T, Int, Float64, Int, Int16, Int, $T, Float32))
    through_c = @eval (which, x, y) -> ccall(@cfunction(pick, $T, $types), $T, $types, which, -1, x, 2, 0.5, 3, -4, 5, y, 6)
    println(invokelatest(through_c, true, x, y), " ", invokelatest(through_c, false, x, y))
end

function formatted(x)
    buffer = zeros(UInt8, 100)
    count = @ccall snprintf(buffer::Ptr{UInt8}, 100::Csize_t, "%d %.1f %s %.2f %d %d %ld"::Cstring;
                            (-1)::Int8, x::Cdouble, "s"::Cstring, x::Cfloat, 4::Cint, 5::Cint, 6::Clong)::Cint
    return String(buffer[1:count])
end
println(formatted(2.25), " | ", formatted(-8))
