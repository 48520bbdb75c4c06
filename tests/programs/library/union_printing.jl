# The order in which a union's members and their aliases are printed.
for T in (Union{String,Array{Int,3}}, Union{String,Vector{Int},Matrix{Int},Symbol}, Union{Nothing,Vector,String,Set}, Union{ComplexF64,Int,Rational{Int}}, Union{Vector{Int},Matrix{Int}}, Union{BitVector,Dict{Int,Int}},Union{Tuple{Int},Vector{Int},Int}, Union{Vector{String},Vector{Int},Tuple}); println(T); end
println(Union{Int,Nothing,String,Vector{Int}}, Union{Vector{Int},Matrix{Float64},Symbol}, Union{Vector{Int},Tuple})
