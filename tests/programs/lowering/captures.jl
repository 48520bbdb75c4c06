# What a closure sees when the variable changes before, after or around its making.
t(f) = try f() catch e; typeof(e) end
function before(x)
    x = abs(x)
    x > 3 && (x = 3)
    () -> x
end
function later(x)
    f = () -> x
    x += 1
    f
end
function branches(c)
    if c; x = 1; f = () -> x else x = 2.0; f = () -> x end
    f()
end
function in_loop()
    fs = []
    x = 0
    for i in 1:3
        x = i
        y = i
        push!(fs, () -> (x, y))
    end
    [f() for f in fs]
end
function maybe(c)
    c && (x = 1)
    (() -> @isdefined(x))(), t(() -> x)
end
function in_handler()
    x = 1
    local f
    try
        f = () -> x
        error("stop")
    catch
        x = 2
    end
    f()
end
function in_cleanup()
    x = 1
    local f
    for _ in 1:1
        try break; finally f = () -> x end
    end
    x = 2
    f()
end
function by_goto()
    x = 0
    fs = []
    @label again
    x += 1
    push!(fs, () -> x)
    x < 3 && @goto again
    [f() for f in fs]
end
println((before(-7)(), later(1)(), branches(true), branches(false), in_loop()))
println((maybe(true), maybe(false), in_handler(), in_cleanup(), by_goto()))

function recursive(n)
    fact(k; acc=1) = k == 0 ? acc : fact(k - 1; acc=acc * k)
    depth(k) = k == 0 ? 0 : 1 + (() -> depth(k - 1))()
    fact(n), depth(n)
end
function replaced()
    f(n) = n == 0 ? :first : f(n - 1)
    g = f
    f = n -> :second
    g(1)
end
statics(::T, ::S) where {T,S} = ((x::T) -> y -> (T, S, x, y)), (x::S; k::T=one(T)) -> k
a, b = statics(1, "s")
println((recursive(5), replaced(), a(2)(3), t(() -> a(2.0)), b("x"), t(() -> b("x"; k=1.0))))
holds_type(T) = x -> T(x)
println(holds_type(Float32)(1), " ", [10, 20, 30][[end - 1, end]])

let count = 0, step = 2
    global next() = count += step
    global peek_count(; scale=1) = count * scale
end
for i in 1:3
    global numbered(::Val{i}) = i
end
println((next(), next(), peek_count(scale=10), numbered(Val(1)), numbered(Val(3))))
function typed_box()
    n::Float64 = 0
    add = x -> n += x
    add(1); add(2)
    n
end
println(typed_box())
function typed_by_expression()
    local items::Vector{<:Real} = [1]
    (() -> items = [2.5])()
    items
end
function in_signature()
    g(::Union{map(t -> Array{t,N}, (Int, Int8))...} where {N}) = :matched
    g([1])
end
println((typed_by_expression(), in_signature()))
