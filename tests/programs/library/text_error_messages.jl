# The first line of each kind of error's message, and traces.
struct Point
    x::Int
end
pick(x::Int, y) = 1
pick(x, y::Int) = 2
scale(x::Int; by=1) = x * by
for f in (
    () -> scale("a"), () -> scale(1; size=2), () -> pick(1, 1), () -> Point("a"), () -> Point(1, 2), () -> Point(1)(2),
    () -> [1, 2][3], () -> [1 2][:, 5], () -> [1, 2][[true]], () -> (1, 2)[3], () -> Dict(1 => 2)["k"], () -> Int(1.5),
    () -> UInt8(300), () -> 1 ÷ 0, () -> undefined_name, () -> Point(1).y, () -> (1::String), () -> (1 ? 2 : 3),
    () -> throw(DomainError(-1, "why")), () -> throw(Point(1)), () -> throw(LoadError("f.jl", 3, EOFError())),
    () -> throw(CompositeException(Any[ErrorException("a"), 1])), () -> @assert(1 == 2),
)
    try f() catch e; println(first(split(sprint(showerror, e), '\n'))) end
end
try
    try error("first") catch; error("second") end
catch
    println([entry.exception.msg for entry in current_exceptions()], stacktrace(catch_backtrace()) isa Vector)
end
