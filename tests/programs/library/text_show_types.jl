# Types, functions and names as `show` writes them.
struct Grid{T,N} end
const Line{T} = Grid{T,1}
struct Cat end
struct Dog end
const Pet = Union{Cat,Dog}
module Inner
export Open
struct Open end
struct Hidden{T} end
helper() = 1
end
using .Inner
for T in Any[
    Vector, Array{Int}, Array{T,3} where T, Vector{<:Real}, Vector{>:Int}, Vector{T} where Int<:T<:Real, Matrix{Vector{Int}},
    Dict{K,Int} where K, Dict{Int,<:Real}, Dict{T,T} where T, Tuple{T,S} where {T<:Real,S<:T}, Tuple, Tuple{}, NTuple{3,Int},
    NTuple{4,Int}, Tuple{Char,Int,Int,Int,Int}, Tuple{Vararg{Int}}, NTuple{N,Char} where N, Union{}, Union{Int,Nothing},
    Union{Vector{Int},Matrix{Int},Int}, AbstractVecOrMat{Int}, Type{<:Real}, Vector{Vector{T}} where T, Vector.body,
    typeof((a=1, b="")), NamedTuple{(:a,)}, ComplexF64, BitVector, Val{(1, :a)}, typeof(sin), typeof(Inner.helper),
    Grid{Int,1}, Grid{Int,2}, Pet, Open, Inner.Hidden{Open}, Base.OneTo{Int}, typeof(==(1)), TypeVar(:S, Real), Vararg{Int,2},
]
    println(repr(T))
end
foreach(display, (Vector{Int}, typeof(+), Inner.helper, Inner))
println((Inner.helper, sin ∘ cos, !isodd, (+) => 1, :+, :(=), :end, Symbol("a b"), Symbol("true"), Ptr{Int}(8), Core.svec(1, "a")))
