# Corners where compiled code could part from the interpreter. Each case runs twice, in case a literal is shared.
t(f,a...)=try f(a...) catch e; e isa BoundsError ? (:bounds,e.a,e.i) : typeof(e) end
p(name,f,a...)=(println(name," ",repr(t(f,a...))," ",repr(t(f,a...))); flush(stdout))
struct Half; a::Int; b::Vector{Int}; Half(a)=new(a); Half(a,b)=new(a,b); end
mutable struct HB; h::Half; end
const hb=HB(Half(1,[1])); const hv=[Half(1,[2])]
GC.gc()
p(1,n->(hb.h=Half(n); hv[1]=Half(n); (isdefined(hb.h,:b),hv[1].a,t(()->hb.h.b))),2)
p(2,n->(h=Half(n); (isdefined(h,:b), h===Half(n), h.b)),2)
p(3,n->(io=IOBuffer(); print(io,n,"x"); String(take!(io))),3)
mutable struct K; const a::Int; b::Int; end
@noinline ga(k)=k.a
p(5,n->(s=0; for i in 1:n; k=K(i,0); for j in 1:3; s+=k.a+ga(k); end; end; s),4)
p(6,n->(old=K(0,0); s=0; for i in 1:n; k=K(i,i); s=10s+old.b; old=k; end; s),4)
p(7,n->(fs=[]; for i in 1:n; r=Ref(i); push!(fs,()->r[]+=1); end; [f() for f in fs]),3)
function g8(n); i=0; x=1
 n>2 && @goto mid
 @label top; x=x*2.0
 @label mid; i+=1; i<n && @goto top
 x
end
p(8,g8,4); p(8,g8,2); p(8,g8,1)
function g9(n); for i in 1:n; local y; i==1 && (y=5); i==2 && return y; end; end
p(9,g9,3)
function g10(n); x=0; try; for i in 1:n; x=i; i==3 && error(); x=0.5; end; catch; return x; finally; x=nothing; end; end
p(10,g10,5)
p(11,(a,b)->(a*b,a÷b,a%b,a>>70,-a<<3,Float64(a),a%Int8,count_ones(a),leading_zeros(b),bswap(a),a<b,Base.mul_with_overflow(a,a)),Int128(3)^70,Int128(-7)^20)
p(12,(a,b)->a÷b,typemin(Int128),Int128(-1)); p(12,(a,b)->a%b,typemin(Int),-1); p(12,(a,b)->(a%b,a÷b),Int8(-128),Int8(-1))
p(13,(a,k)->(a<<k,a>>k,a>>>k,a<<-k),Int8(-77),9)
p(14,(a,b)->(min(a,b),max(a,b),a===b,isequal(a,b),isless(a,b),copysign(a,b)),0.0,-0.0); p(14,(a,b)->(min(a,b),max(b,a),a==b,a!=b,!(a<b)),NaN,1.0)
primitive type P24 24 end
mk(x)=Core.Intrinsics.trunc_int(P24,x); un(x)=Core.Intrinsics.zext_int(UInt32,x)
p(15,x->(v=[mk(x),mk(x+0x1)]; tt=(mk(x),0x01); (un(v[2]),un(Any[tt][1][1]),v[1]===tt[1])),0x12345678)
p(16,n->(v=Union{Missing,Int8,Float64}[missing,Int8(1),2.0]; v[n]=Int8(5); push!(v,missing); popfirst!(v); v),1)
p(17,n->(v=[1,2,3]; w=v; n>0 && (v=[1,2,3]); (v===w, v==w)),1)
p(18,n->(v=[1,2,3]; v[1]=n; v[n]),7)
p(19,n->(v=[[1],[2]]; e=t(()->v[n]); push!(e[2][1],9); v),7)
p(20,n->(d=Dict(:a=>[1]); push!(d[:a],n); d),7)
p(21,n->(v=zeros(Int,n); u=view(v,2:n); u.=1; r=reshape(v,2,:); r[1,1]=4; v),4)
p(22,n->(a=[1,2]; tup=(a,a); tup[n][1]=5; tup),2)
p(23,n->(v=[1,2]; for i in 1:n; push!(v,i); i%50==0 && GC.gc(false); end; sum(v)),200)
p(24,n->(v=Any[]; for i in 1:n; pushfirst!(v,string(i)); i%50==0 && GC.gc(false); end; sum(length,v)),200)
h25(x)=1
function g25(n); s=0; for i in 1:n; s+=h25(i)+invokelatest(h25,i); i==2 && @eval h25(x)=100; end; s; end
p(25,g25,4)
s26=0; h26()=1
for i in 1:30000; global s26+=h26(); i==20000 && @eval h26()=2; end; println(s26)
const c27=1; g27()=c27; p(27,g27); const c27=2; p(27,g27)
g28()=later; p(28,g28); later=5; p(28,g28)
p(29,(T,x)->(x isa T, T<:Real, T===Int, Vector{T}, T[] isa Vector{Int}),Int,1)
p(30,v->[(x isa Type{Int}, x isa DataType, typeof((x,)), x===Vector) for x in v],Any[Int,Vector,1,Union{},Vector.body])
p(31,x->(x isa Tuple{Int,Any} ? x[1]+1 : x isa Tuple{Vararg{Int}} ? length(x) : 0),(1,2,3))
p(32,n->ntuple(i->i*n,200)[n],150); p(32,n->ntuple(i->i*n,Val(140))[n],141-1)
p(33,n->(x=n>0 ? (1,2.0) : (1.0,2); y=n>1 ? x : (nothing,x); (y, y===x, typeof(y))),2)
p(34,n->(x=1; f=()->x; x=n*1.5; f()),2)
p(35,n->(r=Ref{Any}(); n>5 && (r[]=1); r[]),2)
p(36,n->(v=Vector{String}(undef,2); v[1]="a"; (isassigned(v,2), v[n])),2)
mutable struct At; @atomic n::Int; end
p(37,n->(a=At(n); @atomic a.n+=1; (a.n, t(()->(a.n=2)))),2)
p(38,n->(c=Channel{Int}(c->(r=Ref(0); for i in 1:n; r[]+=i; put!(c,r[]); GC.gc(false); end)); v=[1,2]; for x in c; push!(v,x); end; v),4)
p(39,n->(try; try; error("a"); catch; n>0 && throw(n); end; catch; length(current_exceptions()); end, length(current_exceptions())),1)
p(40,n->(for i in 1:n; try; error(); catch; i<n ? continue : break; end; end; length(current_exceptions())),3)
r41(n)=n==0 ? 0 : 1+r41(n-1); p(41,r41,1000)
p(42,x->(unsafe_trunc(Int8,x),round(Int,x),Float32(x),Float16(x),trunc(UInt8,x)),2.5); p(42,x->(Float64(x),Float32(x)),typemax(UInt64))
p(43,n->(r=Ref(1); GC.@preserve r begin q=Base.unsafe_convert(Ptr{Int},r); r[]=n; a=unsafe_load(q); unsafe_store!(q,a+1); end; r[]),4)
p(44,n->(v=[1.0,2.0]; u=reinterpret(UInt64,v); a=v[1]; u[1]=0; (a,v[1])),4)
p(45,n->(b=n>0; (b&true,b|false,!b,b⊻true,b+b,-b,b*2.0,b<<1,~b,Int8(b),b%Int8, (n%Bool))),2)
p(46,n->(w=WeakRef(n); w.value=2; w.value),2)
p(47,x->if x; 1; else; 2; end,missing); p(47,x->ifelse(x,1,2),1); p(47,x->x::Int,1.0)
p(48,(x,f)->getfield(x,f),(a=1,b=2.0),:c); p(48,(x,f)->getfield(x,f),K(1,2),3); p(48,(x,f)->setfield!(x,f,1),K(1,2),:a)
ns(@nospecialize(x),@nospecialize(ys...))=(x isa Int ? x+1 : x, ys); p(49,n->(ns(n,1,2.0),ns(Int),ns((n,))),1)
sp(x::Union{Nothing,Vector{T}}) where T=@isdefined(T) ? T : :none; p(50,v->[sp(x) for x in v],Union{Nothing,Vector{Int},Vector{Float64}}[nothing,[1]])
am(::Int,_)=1; am(_,::Int)=2; p(51,v->[t(am,x,1) for x in v],Real[1,2.0]); p(51,v->am(v[1],1),Integer[1])
am2(::Integer,::Any)=1; am2(::Bool,::Any)=3;am2(::Any,::Int)=2; p(52,v->am2(1,v[1]),Any[1]); p(52,v->am2(1,v[1]),Any[1.0])
ow(x::Tuple{T,T}) where T=1; ow(x)=2; p(53,v->[ow(x) for x in v],Tuple{Real,Real}[(1,1),(1,2.0)])
kd(::DataType)=1; kd(::Type{Int})=2; kd(::Type)=3; p(54,v->[kd(x) for x in v],DataType[Int,Bool]); p(54,x->kd(x[1]),(Int,))
abstract type AT end; struct A1<:AT end; (::AT)(x)=1; (::A1)(x::Int)=2; p(55,v->v[1](1),AT[A1()])
struct PT{T}; x::T; end; (::PT{Int})()=1; (::PT)()=2; p(56,v->[f() for f in v],PT[PT(1),PT(1.0)]); p(56,v->[T(1) for T in v],Type{<:PT}[PT,PT{Float64}])
p(57,n->(x=0; while true; x+=1; x>n && break; y=x; end; @isdefined(y)),2)
p(58,n->(fin=Ref(0); k=K(1,2); finalizer(k->fin[]=k.b,k); k.b=n; finalize(k); fin[]),9)
p(59,n->(a=K(1,2); b=K(1,2); d=IdDict(a=>1); (haskey(d,b),objectid(a)==objectid(a),a===b)),1)
p(60,n->(m=[1 2;3 4]; m[1,1]+=n; (m,m[3,n])),1)
function g61(v); local e0; try; v=[1,2]; v[5]; catch e; e0=e; end; push!(e0.a,3); (e0.a===v,v); end; p(61,g61,0)
@noinline thr(r)=throw(r); p(62,n->(try (()->(r=Ref(n); r[]+=1; thr((r,r))))() catch e; GC.gc(); (e[1]===e[2],e[1][]) end),1)
p(63,n->(s=0.0; for x in (1,2.0,0x03,true,4f0); s+=x*n; end; s),2)
p(64,n->(x=typemax(Int)÷2+n; v=Any[x,1e-300*n]; (v[1]===x,v[2]===1e-300*n,v[1]+1)),2)
