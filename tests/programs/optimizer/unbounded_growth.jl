# Types and stacks that grow without a limit of their own.
function chain(n)
    list = nothing
    for i in 1:n
        list = (i, list)
    end
    list
end
function doubling(n)
    tree = nothing
    for i in 1:n
        tree = isodd(i) ? ((tree, 0), (tree, 1.0)) : (tree,)
    end
    tree
end
nested(n) = n == 0 ? nothing : (n, nested(n - 1))
println((chain(3), doubling(2), nested(3)))

endless(n) = 1 + endless(n + 1)
through_splat(xs...) = 1 + through_splat(Any[xs...]...)
before_throw(n) = (before_throw(n + 1); error("unreachable"))
for f in (endless, through_splat, before_throw)
    println(try fetch(@async f(0)) catch e; typeof(e.task.exception) end)
end
