# Hash tables under growth, deletion and collision, checked against a plain vector.
t(f) = try f() catch e; typeof(e) end
struct Colliding; n::Int; end
Base.hash(c::Colliding, h::UInt) = UInt(c.n % 3) + h
function agrees_with_vector(key, steps)
    d, model, seed = Dict{typeof(key(1)),Int}(), zeros(Int, 60), 1
    for step in 1:steps
        seed = (seed * 1103515245 + 12345) % 2147483648
        n = (seed >> 8) % 60 + 1
        (seed >> 20) % 3 == 0 ? (delete!(d, key(n)); model[n] = 0) : (d[key(n)] = model[n] = step)
    end
    return length(d) == count(>(0), model) && all(n -> get(d, key(n), 0) == model[n], 1:60) && sum(values(d)) == sum(model)
end
println(agrees_with_vector(identity, 1500), agrees_with_vector(Colliding, 400), agrees_with_vector(string, 400))
println(map(typeof, (Dict([(1, 2)]), Dict([[1, 2]]), Dict(Any[1 => 2, 2 => nothing]), Dict(i => "s" for i in 1:0), IdDict(1 => 2), Dict(pairs((a=1,))))))
println((t(() -> Dict([1, 2])), t(() -> Dict{Float32,Int}(0.1 => 1)), t(() -> IdDict{Int,Int}(1.0 => 1)), t(() -> pop!(Dict()))))
fib = Dict{Int,Int}()
memo(n) = get!(() -> n < 2 ? n : memo(n - 1) + memo(n - 2), fib, n)
println(memo(40), " ", length(fib), " ", length(filter!(p -> isodd(p.first), copy(fib))), " ", length(empty!(fib)), " ", memo(5))
grid = Dict{Tuple{Int,Int},Char}()
grid[1, 2] = 'x'
println(grid, grid[1, 2], convert(Dict{Any,Any}, grid), Dict(1 => missing) == Dict(1 => 1), hash(Dict(1 => 2, 3 => 4)) == hash(Dict(3 => 4, 1 => 2.0)))
s = Set(1:50)
println(sum(pop!(s) for _ in 1:50), isempty(s), in!(1, s), in!(1, s), pop!(s, 1.0), t(() -> pop!(s, 1)), typeof(Set(x for x in Any[1, 2.0])))
println(union([1], (2.5,), 1:2), intersect("hello", "low"), setdiff(1:6, [2], (3,)), symdiff([1, 2], [2, 3], [3, 4]), union(Set([1]), [1.0]))
println((1:2 ⊆ [2, 1], Set([1]) < Set(1:2), keys(grid) == Set([(1, 2)]), [1, 1] ⊊ [1], length(IdSet{Any}([[1], [1]]))))
bits = BitSet([200, -70, 3, 64])
println(collect(bits), last(bits), collect(union(bits, BitSet([900]))), collect(setdiff(bits, BitSet(0:100))), collect(bits ∩ (0:99)), 3.0 in bits, pop!(bits))
mutable struct Node; next::Any; const data::Vector{Int}; end
ring = Node(nothing, [1]); ring.next = (ring, Dict(:data => ring.data))
twin = deepcopy(ring)
println((twin !== ring, twin.next[1] === twin, twin.next[2][:data] === twin.data, twin.data !== ring.data))
weak = WeakKeyDict(ring => 1)
println((weak[ring], haskey(weak, twin), length(weak), t(() -> WeakKeyDict(1 => 2))))
mutable struct Owner; const parts::Vector{Any}; end
owner = Owner([]); push!(owner.parts, owner)
println(let c = deepcopy(owner); c.parts[1] === c !== owner end)
versions = accumulate((d, i) -> Base.PersistentDict(d, i => i^2), 1:70; init=Base.PersistentDict{Int,Int}())
println((length(versions[3]), sum(values(versions[70])), haskey(Base.delete(versions[70], 9), 9), versions[9][9], Base.ImmutableDict(1 => 2, 1 => 3)[1]))
mutable struct Partial; @atomic first::Vector{Int}; second; third; Partial(v) = (p = new(v); p.third = v; p); end
println(let p = Partial([1]), c = deepcopy(p); (c.third === c.first !== p.first, isdefined(c, :second)) end)
struct Key; name::String; at::Tuple{Int8,Float64}; tag::Union{Nothing,Symbol}; end
println(length(Set(Key(string(i % 3), (i % 2, 0.5), i % 5 == 0 ? nothing : :t) for i in 1:90)), length(Set(Any[nothing, missing, sin, Int, Vector, Union{Int,Char}, Val(1), Val(2)])))
