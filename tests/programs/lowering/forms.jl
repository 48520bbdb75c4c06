# One line for each form of syntax, evaluated in a module of its own: its value, or the type of what it throws.
const cases = split(raw"""
f(::Union{T,Nothing}) where T = () -> @isdefined(T); f(nothing)()
f(::Union{T,Nothing}) where T = (x -> x ? T : 0); f(nothing)(false)
f(x) = (x::Float64 = 1; x); f(2)
f(x) = (local y::Int; y = 1.0; z = (y = 2.0); (y, z)); f(1)
function f(); for i::Float64 in 1:2; return i; end; end; f()
[x for x::Float64 in 1:2]
let (a, b) = (1, 2), (; c) = (c=3,), d::Float64 = 1, g(x) = x + a; (a, b, c, d, g(1)) end
let x = 1; let x = x + 1, y = x; y end end
x = 1; let x; x = 2; end; x
a = b = c = 3; (a, b, c)
const a = b = 1; (isconst(@__MODULE__, :a), isconst(@__MODULE__, :b))
global a, b = 1, 2; (a, b)
local a = 1
begin local a = 1; a + 1 end
f() = (global a, b; a = 1; b = 2); f(); (a, b)
function f end; (f, length(methods(f)))
f(x) = 1
function g(x) 2 end
(x::Int -> x)(1)
(function (x...) x end)(1, 2)
(function (x::T) where T; T end)(1)
(((x::T) where T) -> T)(1)
((x, y...) -> y)(1, 2)
((x...; k...) -> (x, k))(1; a=2)
f(x; kw...) = kw; g(; kw...) = f(1; kw..., z=1); collect(g(a=1))
f(; end_=1, var"a b"=2) = var"a b"; f()
f(@nospecialize(x), @nospecialize(y::Int=2); @nospecialize(k=3)) = (x, y, k); f(1)
function f(x); @nospecialize x; x; end; f(1)
function f(x); @inline; x; end; f(1)
f() = try 1 catch; 2 else 3 end; f()
function f(); try; x = 1; catch; else; @isdefined(x); end; end; f()
function f(); i = 0; while (i += 1) < 3; end; i; end; f()
function f(); r = []; i = 0; while (i += 1; j = i; i < 3); push!(r, () -> j); end; map(g -> g(), r); end; f()
function f(); for i in 1:2, j in 1:2; i == 1 && continue; return (i, j); end; end; f()
function f(); local i; for outer i in 1:3, j in 1:2; end; i; end; f()
struct A; x; y::Int; "doc"; z; end; fieldnames(A)
struct A{T,N}; x::NTuple{N,T}; end; A((1, 2))
struct A{T} <: AbstractVector{T}; end; length(methods(A))
mutable struct A; x::Int; function A(; x=1); a = new(); a.x = x; a; end; end; A(x=2).x
struct A{T}; x::T; A(x) = new{typeof(x)}(x); (::Type{A{T}})() where T = new{T}(zero(T)); end; (A(1).x, A{Float64}().x)
struct A{T}; x::T; function A{T}(x; k=1) where T; f = () -> new(x + k); f(); end; end; A{Float64}(1).x
struct A; x::Int; @inline A() = new(1); end; A().x
struct A; x::Int; "doc" A() = new(1); end; A().x
struct A; x::Int; end; struct A; x::Int; end; A(1).x
struct A; x::Int; end; struct A; y::Int; z; end; A(1, 2).z
primitive type P <: Integer 4 * 4 end; sizeof(P)
abstract type B{T<:Real,N} <: AbstractArray{T,N} end; B
let; struct L; a; end; L(1).a; end
for T in (:A, :B); @eval struct $T; x; end; end; B(1).x
Base.@kwdef mutable struct K{T<:Real}; "doc"; a::T = 1; const b = 2; end; K().b
x = [1, 2, 3]; x[end] += x[begin]; x[2:end] .*= 2; x
x = [[1, 2], [3]]; x[end][end] = 5; x[1][x[end][end] - 4]
x = (a = [1, 2],); x.a .= 0; x.a[1] += 1; x
x = [1, 2]; @. x = x * 2 + sin(0) ; x
x = [1.0 2; 3 4]; @views x[:, 1] .+= x[:, end]; x
f(x; k=1) = x + k; f.([1, 2]; k=2), f.([1, 2], k=3), (x -> x).([1]), f.((1, 2)...)
.![true] .| [false], [1, 2] .∈ Ref([1]), 2 .^ [1, 2], [1, 2] .=> 3
a, = (1, 2); (b, (c, d)...) = 1, 2, 3; (a, b, c, d)
(a, b) = c = (1, 2); (a, b, c)
(; a::Float64, b) = (a=1, b=2); (a, b)
f((; a, b), (c, d...)) = a + b + c + sum(d); f((a=1, b=2), (3, 4, 5))
x = if false 1 elseif false 2 end; x
x = 5; "a$(x)b$(x + 1)$("c")"
Int[i for i in 1:2 for j in 1:i if j > 0], [(i, j) for i in 1:2, j in 1:2 if i == j]
Dict(k => v for (k, v) in zip(1:2, 3:4))[2], sum(x for x in 1:3; init=1)
macro m(x); esc(x); end; @m f(y) = y; f(2)
macro m(ex); quote local t = 1; $(esc(ex)); t end; end; t = 5; (@m(t += 1), t)
macro m(); :(try error("a") catch e; e.msg end); end; @m
macro m(); :([i * j for i in 1:2 for j in 1:2 if i > 0]); end; @m
macro m(); :(sort([2, 1]; rev=true)[end]); end; @m
macro m(n); :(struct $(esc(n)){T<:Real}; x::T; $(esc(n))(x::T) where T = new{T}(x); end); end; @m Q; Q(1).x
macro m(n); :(function Base.length(::$(esc(n))) 3 end); end; struct Z end; @m Z; length(Z())
macro m(); quote x = 1; f() = x + 1; f() end; end; @m
macro m(); quote x = 0; for i in 1:3; x += i; end; x end; end; g() = @m; g()
macro m(f); quote $(esc(f))(a::T, b=2; c::T=a) where T = (a, b, c, T) end; end; @m h; h(1; c=5)
macro m(ex); ex; end; @m zz = 1; @isdefined(zz)
macro m(ex); ex; end; @m f(x) = 1; @isdefined(f)
macro m(); :(export foo); end; @m; names(@__MODULE__)
macro m(); :(using Printf); end; @m; @isdefined(Printf)
macro m(); :(import Base: show); end; @m
macro m(a...); QuoteNode(a); end; @m 1 x [2]
macro m(x::Int=3); x; end; @m
macro r2_str(s, f); (s, f); end; r2"a"b
macro m(); :(@__MODULE__); end; nameof(@m)
macro m(); :(:x); end; @m
macro m(x); :(:($$(esc(x)) + y)); end; v = 2; @m v
macro m(); Expr(:quote, :(a + $(Expr(:$, :(1 + 1))))); end; @m
x = :a; :(function $x($x; $x=1) end) |> Base.remove_linenums!
xs = [1, 2]; :([$(xs...)]), :(($(xs...),)), quote $(xs...) end |> Base.remove_linenums!, :($(xs...) + 1)
:(a.b.$(:c)), :(:a), :(:(a + $b)), :($(:(:a)))
@generated f(x::T...) where T = :(($T, length(x))); f(1, 2)
@inline @generated function f(x, y=2); quote $(Expr(:meta, :inline)); for i in 1:2; x += y; end; x end; end; f(1)
struct C{N} end; @generated (::C{N})(x) where N = :(x + $N); C{2}()(1)
f(x) = ccall(:abs, Cint, (Cint,), x); f(-2)
begin f(x) = 1; f(2) end
begin struct S; end; g(::S) = 1; h = (s::S) -> g(s); h(S()) end
if true; const k = 1; end; k
for i in 1:2; f(x) = x + i; global r = f(1); end; r
try; global q = 1; finally; end; q
let; f(x::Int) = 1; a = f(1); f(x::Float64) = 2; (a, f(1.0)) end
function f(c); if c; g() = 1; else; h() = 2; end; c ? g() : h(); end; f(false)
function f(); g(x) = x; g(x, y) = 2; g = 3; g; end; f()
function f(); x = 1; function g(); x += 1; function h(); x *= 2 end; h(); end; g(); x; end; f()
function f(a; b = () -> a); a = 2; b(); end; f(1)
f(a, b = a -> a + 1) = b(a); f(1)
f(x::T, y::S=x) where {T,S} = (T, S); f(1)
f(x::Vector{T}=Int[]) where T = T; f()
f(x, y::T=zero(x); z::T=y) where T = T; f(1.0)
f(args::Vararg{T,N}; k=N) where {T,N} = k; f(1, 2)
f(::Val{N}=Val(1), xs::Int...) where N = (N, xs); f(), f(Val(2), 3)
f(x...=1) = x; f()
Base.:+(a::Symbol, b::Symbol) = 1; :a + :b
a ⊕ b = a - b; 3 ⊕ 1
x = 1; x = x += 1; x
f() = return 1, 2; f()
f() = (x = return 3; 4); f()
1 <: 2
Int <: Real <: Any, Real >: Int, (<:)(Int, Real)
nothing = 1
baremodule Q; f(x) = x[1]; g(x) = x.a; h() = [1]; k() = "a$(1)"; end; Q.f([1]), Q.h(), Q.k()
module Q; export f; "doc" f() = 1; "doc" const c = 1; "doc" macro m() end; "doc" abstract type T end; "doc" f; "doc" f(::Int); end; Q.f()
"doc" module Q; end; Q isa Module
x::Int = 1; x = 2.0; x
function f(); @label a; @goto b; @label b; end; f()
function f(); try; @goto out; catch; end; return 1; @label out; 2; end; f()
function f(); x = 0; GC.@preserve x begin return 5 end; end; f()
function f(); s = 0; @simd for i in 1:3; s += i; end; s; end; f()
f(x) = @inbounds x[1] = 2; f([1])
_ = 1; (_, a) = 1, 2; for _ in 1:2 end; (_ -> 1)(2)
f(_, _) = 1; f(1, 2)
eval(Expr(:(=), GlobalRef(@__MODULE__, :gr), 1)); gr
eval(Expr(:call, +, 1, 2)), eval(Expr(:block)), eval(Expr(:&&)), eval(Expr(:||, false, false, 3)), eval(Expr(:tuple))
eval(Expr(:let, Expr(:block), 1)), eval(Expr(:if, true, 1)), eval(Expr(:comparison, 1, :<, 2)), eval(Expr(:string))
eval(Meta.lower(@__MODULE__, :(1 + 2)))
x = (a = 1, b = 2); x.:a, x.:(b), getproperty(x, :a)
f(x) = x; f(f) do; end
[(t = (i, j); i = 0; t) for i in 1:2 for j in 1:2]
f()::Int = try return "" catch; 8 end; f()
struct T; next::Vector{M.T}; end; fieldcount(T)
f(::Array{_,N}) where {N,_} = (_ = 1; N); f([1])
""", '\n'; keepempty=false)
for (number, code) in enumerate(cases)
    home = Module(:M)
    Core.eval(home, :(eval(x) = Core.eval($home, x)))
    shown = try
        invokelatest(repr, include_string(home, code))
    catch e
        while e isa LoadError; e = e.error; end
        string(typeof(e))
    end
    println(number, ": ", replace(shown, '\n' => ' '))
end
