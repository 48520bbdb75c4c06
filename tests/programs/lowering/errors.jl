# Code that parses but cannot be lowered, and how its message starts.
for code in [
    "f(x, x) = 1", "f(x::T) where {T,T} = 1", "f(T::T) where T = 1", "f(x) = (local x; 1)", "f(a=1, b) = 1",
    "f(a..., b) = 1", "f(1) = 1", "let; local x; global x; end", "f() = (const x = 1)", "f() = (global const x = 1)",
    "break", "f() = @goto nowhere", "f() = (@label a; @label a)",
    "x = _", "1 = 2", "(a..., b...) = 1:3", "f(a=1, a=2)", "(a=1, a=2)", "x = (y...)", "\$x",
    "f() = (struct S end)", "f() = (using Base)", "struct S; a; a; end",
    "struct S; a; S() = new(1, 2); end", "struct S{T}; S() = new(); end", "[return 1 for x in 1:2]",
    "f() = (x::Int = 1; x::Float64 = 2)", "f() = (x = 1; let; x::Int = 2; end)", "f() = for outer i in 1:2 end",
    "f(g) = (g() = 1)", "f() = (T = Int; g(x::T) = 1)", "f() = (global g() = 1)", "macro m(; k) end", "{1}",
    "[1, 2; 3]", "ccall(:f, Int, Int)", "ccall(:f, Int, (Int,))",
]
    message = try
        eval(Meta.parse(code))
        "accepted"
    catch e
        e isa ErrorException ? join(first(split(e.msg), 3), " ") : string(typeof(e))
    end
    println(code, "  =>  ", message)
end
