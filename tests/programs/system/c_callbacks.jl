# Julia functions that C calls: references, closures, and errors that cross C's frames.
sort_in_c!(v::Vector{T}, compare) where {T} =
    (ccall(:qsort, Cvoid, (Ptr{T}, Csize_t, Csize_t, Ptr{Cvoid}), v, length(v), sizeof(T), compare); v)

ascending(a, b) = Cint(cmp(a, b))
println(sort_in_c!([3, 1, 2], @cfunction(ascending, Cint, (Ref{Int}, Ref{Int}))))
address() = @cfunction(ascending, Cint, (Ref{Int}, Ref{Int}))
println(address() === address(), " ", typeof(address()))

function by_distance(v, centre)
    compare(a, b) = (GC.gc(false); ascending(abs(a - centre), abs(b - centre)))
    callback = @cfunction($compare, Cint, (Ref{Float64}, Ref{Float64}))
    return typeof(callback), sort_in_c!(v, callback)
end
println(by_distance([1.0, 5.5, 9.0, 4.0], 5))

refuse(a, b) = a == 2 || b == 2 ? throw(DomainError(2)) : ascending(a, b)
function attempt(v)
    try
        return sort_in_c!(v, @cfunction(refuse, Cint, (Ref{Int}, Ref{Int})))
    catch failure
        return failure.val
    end
end
println(attempt([3, 2, 1]), " ", attempt([4, 3, 1]))

mutable struct Counter; count::Int; end
bump!(counter) = (counter.count += 1; counter)
counter = Counter(0)
println(ccall(@cfunction(bump!, Ref{Counter}, (Ref{Counter},)), Ref{Counter}, (Ref{Counter},), counter) === counter, " ", counter)
println(ccall(@cfunction(x -> 2x, Ref{Int}, (Ref{Int},)), Ref{Int}, (Ref{Int},), 21))
println(ccall(@cfunction(reverse, Any, (Ref{Any},)), Any, (Ref{Any},), "abc"))
println(ccall(@cfunction(length, Int, (Ref{Vector{Int}},)), Int, (Any,), [1, 2]))

unstable(x) = x > 0 ? x : 0.5
for (name, call) in ["wrong result" => () -> ccall(@cfunction(unstable, Int, (Int,)), Int, (Int,), 0),
                     "null" => () -> ccall(C_NULL, Int, ()),
                     "void" => () -> @eval(ccall(:abs, Cint, (Cvoid,), nothing))]
    println(name, ": ", try call() catch failure; sprint(showerror, failure) end)
end
