# Constructors, signatures and declarations.
t(f) = try f() catch e; typeof(e) end
struct Wrap{T<:Real,V<:AbstractVector{T}}; items::V; end
struct Both{T}
    a::T
    b::Float64
    Both{T}(xs...) where {T} = new(xs...)
    Both(a::T) where {T} = new{T}(a, twice(1))
    twice(x) = 2x
    global make_both(x) = new{Int}(x, x)
end
mutable struct Tree; parent::Tree; children::Vector{Tree}; Tree() = (t = new(); t.parent = t; t) end
println((Wrap([1]), Both{Int8}(1, 2), Both("s"), make_both(3.0), t(() -> Both{Int}(1, 2, 3)), @isdefined(twice)))
println((isdefined(Tree(), :children), length(methods(Wrap))))
Table{V} = Dict{Symbol,V}
const (one_, two_), rest... = (1, 2), 3, 4
println((Table{Int}, isconst(Main, :Table), isconst(Main, :two_), rest))
println((Vector{<:Real} == (Vector{T} where T<:Real), (Tuple{S,T} where {T,Int<:S<:T}), Ref{>:Int} <: Ref))
unnamed(::Int, ::Any, ::Type{T}=Int, ::Int...; k=1) where {T} = (T, k)
parts((a, b), c=3; d=2c) = (a, b, c, d)
tail(a=1, rest...) = (a, rest)
println((unnamed(1, 2), unnamed(1, 2, Char, 4; k=2), parts((1, 2)), parts([1, 2], 5), tail(), tail(2, 3)))
struct Scale{T}; by::T; end
(s::Scale{T})(x::T=one(T); shift=0) where {T} = s.by * x + shift
(::Type{S})(; by) where {S<:Scale} = S(by)
println((Scale(2)(), Scale(2)(3; shift=1), Scale(by=1.5), Scale{Int8}(by=1)))
typed = function (x, y=2; z::Int=3) x + y + z end
println((typed(1), typed(1, 1; z=1), t(() -> typed(1; z=1.0)), ((; k=1) -> k)(k=2), ((x; k=1) -> x + k)(1)))
@generated count_types(x, rest...; k=1) = :(($(length(rest)), k, x))
function partly(x::T) where {T}
    doubled = 2x
    if @generated
        :((doubled, $(sizeof(T))))
    else
        (doubled, sizeof(T))
    end
end
println((count_types(1, 2, 3), count_types(1; k=5), partly(Int16(4))))
function variables(a)
    b = 2
    local c
    sort!(collect(Base.@locals); by=first)
end
println(variables(1))
module Outer
    module Inner; __init__() = println("inner"); end
    println("body")
    __init__() = println("outer")
end
if true; using .Outer: Inner as Renamed; end
println(Renamed)
first_part, other_parts()... = 1, 2, 3
println((other_parts(), ((k, _)::Pair -> k)(1 => 2), let var"'"(x) = 2x; 3' end))
