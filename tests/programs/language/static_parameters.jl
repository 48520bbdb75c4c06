# The values that static parameters take, and when they have none.
f(x::T) where {T>:Int} = @isdefined(T) ? T : :u
g(::Type{Union{T,Missing}}) where T = @isdefined(T) ? T : :u
h(::Type{T}, ::S) where {T,S<:T} = (T,S)
i(x::A) where {T,A<:AbstractArray{<:T}} = @isdefined(T) ? T : :u
j(x::S) where {T,S<:T} = @isdefined(T) ? T : :u
k(x::Union{T,Nothing}) where {T>:Missing} = @isdefined(T) ? T : :u
l(::Type{Tuple{Vararg{T}}}) where T = T
m(::Type{<:Tuple{Vararg{T}}}) where T = @isdefined(T) ? T : :u
n(::Type{<:Tuple{A,B}}) where {A,B} = (@isdefined(A) ? A : :u, @isdefined(B) ? B : :u)
o(::Type{<:NTuple{N,Any}}) where N = @isdefined(N) ? N : :u
p(::Type{<:AbstractArray{T}}) where T = @isdefined(T) ? T : :u
q(::Type{NamedTuple{N,T}}) where {N,T<:Tuple} = T
r(x::T) where {T<:Type} = T
s(x::T) where {T<:Type{<:Real}} = T
u(::Type{<:Union{Missing,T}}) where T = @isdefined(T) ? T : :u
v(::AbstractArray{<:Union{Missing,T}}) where {T<:Real} = @isdefined(T) ? T : :u
w(::Type{T}) where {T>:Missing} = T

println(join(Any[f(1), f(1.0)], " | "))
println(join(Any[g(Missing), g(Union{Real,Missing}), g(Any), g(Union{Int,Char,Missing})], " | "))
println(join(Any[h(Real,1)], " | "))
println(join(Any[i([1]), i(Real[1])], " | "))
println(join(Any[j(1)], " | "))
println(join(Any[k(nothing), k(1)], " | "))
println(join(Any[l(Tuple{Vararg{Real}})], " | "))
println(join(Any[m(Tuple{Int,Int}), m(Tuple{Real}), m(Tuple{}), m(Tuple{Vararg{Int}})], " | "))
println(join(Any[n(Tuple{Int,Real}), n(Tuple{Any,Vector})], " | "))
println(join(Any[o(Tuple{Int,Real})], " | "))
println(join(Any[p(Array{Int}), p(Union{Vector{Int},Matrix{Int}})], " | "))
println(join(Any[q(@NamedTuple{a::Real})], " | "))
println(join(Any[r(Int), r(Vector)], " | "))
println(join(Any[s(Int)], " | "))
println(join(Any[u(Union{Int,Missing}), u(Missing)], " | "))
println(join(Any[v([1,missing]), v(Union{Int,Float64}[1])], " | "))
println(join(Any[w(Any)], " | "))
