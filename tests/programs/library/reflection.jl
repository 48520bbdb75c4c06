# Questions about types and methods, and the macros that define or call them.
t(f) = try f() catch e; typeof(e) end
abstract type Shape{T} end
mutable struct Disc{T} <: Shape{T}; const r::T; tag::Symbol; end
println((fieldnames(Disc), fieldtypes(Disc{Int}), fieldcount(Tuple{Int,Int}), fieldname(Disc, 2), hasfield(Disc, :x), fieldoffset(Disc{Int8}, 2)))
println((supertype(Disc{Int}), supertype(Disc), isabstracttype(Shape), isstructtype(Disc), ismutabletype(Disc), isconst(Disc, :r), t(() -> fieldcount(Shape))))
println((typejoin(Int, Float64), typejoin(Disc{Int}, Disc{Bool}), typejoin(Vector{Int}, Matrix{Int}), typejoin(Tuple{Int}, Tuple{Int8,Bool}), typejoin(Int, String)))
println((promote_type(Union{Int,Missing}, Float64), promote_type(Nothing, Int), nonmissingtype(Any), convert(Union{Nothing,Float64}, 1), t(() -> convert(Int, "1"))))
println((nameof(Disc{Int}), nameof(sum), parentmodule(Disc), fullname(Base.Iterators), parentmodule(Iterators.take)))
area(::Real; scale=1) = scale
area(::Int; scale=1) = 2scale
println((length(methods(area)), hasmethod(area, (Bool,)), hasmethod(area, Tuple{String}), which(area, (Int,)).nargs))
println((@invoke(area(1::Real)), @invoke(area(1::Real; scale=5)), @invokelatest(area(1; scale=3))))
@kwdef struct Options{T<:Real}
    size::T = 2
    "Twice the size."
    limit::Float64 = 2size
    name
end
println(Options{Float32}(name=:a), Options(size=1, limit=0.5, name=1), t(() -> Options()))
cell = Ref{Float64}(1); cell[] += 1
println((cell[], isassigned(Ref{Any}()), GC.@preserve(cell, unsafe_load(Base.unsafe_convert(Ptr{Float64}, cell))), @ccall(abs((-3)::Cint)::Cint)))
seconds = @elapsed inside = 7
report = @timed inside + 1
@allocated also = 9
println((seconds >= 0, inside, report.value, also, t(() -> @assert 1 > 2)))
atexit(() -> println("second")); atexit(status -> println("first ", status))
