"Wraps an iterator so that it remembers its place. `popfirst!` and `peek` take and show the next element."
mutable struct Stateful{I,Step}
    itr::I
    nextvalstate::Union{Step,Nothing}
end

function Stateful(iterator::I) where {I}
    step = iterate(iterator)
    return Stateful{I,step_type(iterator, step)}(iterator, step)
end

# Ranges and arrays keep one type of step throughout; other iterators are free to change theirs.
step_type(iterator, step) = Any
step_type(::Union{AbstractUnitRange{Int},StepRange{Int,Int}}, step) = Union{Nothing,Tuple{Int,Int}}
step_type(::Array{T}, step) where {T} = Union{Nothing,Tuple{T,Int}}

function popfirst!(s::Stateful)
    step = s.nextvalstate
    step === nothing && throw(EOFError())
    s.nextvalstate = iterate(s.itr, step[2])
    return step[1]
end

function peek(s::Stateful, default=nothing)
    step = s.nextvalstate
    return step === nothing ? default : step[1]
end

function reset!(s::Stateful, iterator=s.itr)
    s.itr = iterator
    s.nextvalstate = iterate(iterator)
    return s
end

iterate(s::Stateful, state=nothing) = isdone(s) ? nothing : (popfirst!(s), nothing)
isdone(s::Stateful, state=nothing) = s.nextvalstate === nothing
IteratorSize(::Type{<:Stateful{I}}) where {I} = IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()
