# A package author's style: parametric containers that join Base's interfaces, traits and orderings.
const SIZE = 100 * (isempty(ARGS) ? 1 : parse(Int, ARGS[1]))

struct Heap{T,O<:Base.Order.Ordering}
    items::Vector{T}
    order::O
end
Heap{T}(; by=identity, rev=false) where {T} = (order = Base.Order.ord(isless, by, rev); Heap{T,typeof(order)}(T[], order))
Base.isempty(h::Heap) = isempty(h.items)

function Base.push!(h::Heap, x)
    i = length(push!(h.items, x))
    while i > 1 && Base.Order.lt(h.order, h.items[i], h.items[i÷2])
        h.items[i], h.items[i÷2] = h.items[i÷2], h.items[i]
        i ÷= 2
    end
    h
end

function Base.pop!(h::Heap)
    v = h.items
    v[1], v[end] = v[end], v[1]
    top, i = pop!(v), 1
    while (child = 2i) <= length(v)
        child < length(v) && Base.Order.lt(h.order, v[child+1], v[child]) && (child += 1)
        Base.Order.lt(h.order, v[child], v[i]) || break
        v[i], v[child], i = v[child], v[i], child
    end
    top
end

mutable struct TreeNode{K,V}
    const key::K
    value::V
    left::Union{TreeNode{K,V},Nothing}
    right::Union{TreeNode{K,V},Nothing}
end

mutable struct TreeDict{K,V} <: AbstractDict{K,V}
    root::Union{TreeNode{K,V},Nothing}
    count::Int
    TreeDict{K,V}() where {K,V} = new(nothing, 0)
end
Base.length(t::TreeDict) = t.count

function Base.get(t::TreeDict, key, default)
    node = t.root
    while node !== nothing
        isequal(key, node.key) && return node.value
        node = isless(key, node.key) ? node.left : node.right
    end
    default
end

function Base.setindex!(t::TreeDict{K,V}, value, key) where {K,V}
    place(::Nothing) = (t.count += 1; TreeNode{K,V}(key, value, nothing, nothing))
    function place(node::TreeNode)
        side = cmp(key, node.key)
        side == 0 ? (node.value = value) : side < 0 ? (node.left = place(node.left)) : (node.right = place(node.right))
        node
    end
    t.root = place(t.root)
    t
end

function Base.iterate(t::TreeDict{K,V}, (node, path)=(t.root, TreeNode{K,V}[])) where {K,V}
    while node !== nothing
        push!(path, node)
        node = node.left
    end
    isempty(path) && return nothing
    next = pop!(path)
    (next.key => next.value, (next.right, path))
end

struct Ring{T} <: AbstractVector{T}
    data::Vector{T}
    start::Base.RefValue{Int}
end
Base.size(r::Ring) = size(r.data)
Base.IndexStyle(::Type{<:Ring}) = IndexLinear()
Base.@propagate_inbounds Base.getindex(r::Ring, i::Int) = r.data[mod1(i + r.start[], end)]
Base.push!(r::Ring, x) = (r.data[mod1(r.start[] += 1, end)] = x; r)

function dijkstra(neighbours, source::T) where {T}
    distance = TreeDict{T,Float64}()
    frontier = push!(Heap{Pair{T,Float64}}(by=last), source => 0.0)
    while !isempty(frontier)
        node, d = pop!(frontier)
        haskey(distance, node) && continue
        distance[node] = d
        foreach(((next, weight),) -> push!(frontier, next => d + weight), neighbours(node))
    end
    distance
end

distances = dijkstra(n -> ((n * k + 1) % SIZE => k / 2 for k in (2, 3, 7)), 1)
println(length(distances), " ", sum(values(distances)), " ", issorted(keys(distances)), " ", first(distances))
ring = Ring(zeros(Int, 8), Ref(0))
println(sum(maximum(push!(ring, i * i % 31)) - sum(ring[2:3]) + count(isodd, ring .+ 1) for i in 1:SIZE), " ", ring)
