# Collections on one line, and their summaries.

public showarg

# Whether a reader can tell this type from the way that its values are written.
function is_evident(@nospecialize(T))
    (T === Int || T === Float64 || T === String || T === Char || T === Symbol || issingletontype(T)) && return true
    isconcretetype(T) || return false
    T <: Array && return is_evident(eltype(T))
    T <: AbstractDict && return is_evident(keytype(T)) && is_evident(valtype(T))
    return T <: Union{Tuple,NamedTuple,Pair} && all(i -> is_evident(fieldtype(T, i)), 1:fieldcount(T))
end

# Whether the collection around `x` has already told the type of its elements.
function is_eltype_known(io::IO, @nospecialize(x))
    known = get(io, :typeinfo, Any)
    known !== Any && x isa known && known <: Union{AbstractArray,AbstractDict,AbstractSet} || return false
    return (known isa DataType || eltype(known) !== Any) && eltype(known) == eltype(x)
end

# Writes the element type where it is not evident, and gives the stream for the elements.
function open_elements(io::IO, @nospecialize(x))
    T = eltype(x)
    is_known = is_eltype_known(io, x)
    if !is_known && !isempty(x) && is_evident(T)
        return T === Int || T === String ? io : within(io, x, Any)
    end
    is_known || show(io, T)
    return within(io, x, T)
end

function show_element(io::IO, a::AbstractArray, index::Int...)
    isassigned(a, index...) ? show(io, a[index...]) : print(io, "#undef")
end

# Calls `show_one` on each index. If there are more than `2kept`, `gap` stands for those in the middle.
function show_abridged(show_one::Function, io::IO, indices::AbstractRange, separator::String, gap::String, kept::Int)
    n = length(indices)
    skips = n > 2kept && is_limited(io)
    k = 1
    while k <= n
        show_one(first(indices) + k - 1)
        at_gap = skips && k == kept
        k < n && print(io, at_gap ? gap : separator)
        k = at_gap ? n - kept + 1 : k + 1
    end
end

function show_vector(io::IO, x, opening='[', closing=']')
    inner = open_elements(io, x)
    elements = x isa AbstractVector ? x : collect(x)
    print(io, opening)
    show_circular(io, x) ||
        show_abridged(i -> show_element(inner, elements, i), io, axes(elements, 1), ", ", "  …  ", 10)
    print(io, closing)
end

show(io::IO, v::AbstractVector) = show_vector(io, v)

function show(io::IO, a::AbstractArray{T,0}) where {T}
    isassigned(a) || return print(io, "Array{", T, ", 0}(", undef, ')')
    show_circular(io, a) || show_call(within(io, a, Any), "fill", a[])
end

function show(io::IO, a::AbstractArray)
    isempty(a) && return print(io, Array{eltype(a),ndims(a)}, "(undef, ", join(size(a), ", "), ')')
    inner = open_elements(io, a)
    print(io, '[')
    show_circular(io, a) || show_block(inner, a, ndims(a), ())
    print(io, size(a, ndims(a)) == 1 ? ';'^ndims(a) : "", ']')
end

# The part of `a` in its first `dimension` dimensions, at the later indices `outer`.
function show_block(io::IO, a::AbstractArray, dimension::Int, outer::Tuple)
    if dimension > 2
        separator = ';'^dimension * " "
        return show_abridged(k -> show_block(io, a, dimension - 1, (k, outer...)), io, axes(a, dimension), separator,
            "$(separator)… $separator", 3)
    end
    show_abridged(io, axes(a, 1), "; ", "; … ; ", 2) do i
        show_abridged(j -> show_element(io, a, i, j, outer...), io, axes(a, 2), " ", " … ", 2)
    end
end

show(io::IO, r::AbstractRange) = print(io, repr(first(r)), ':', repr(step(r)), ':', repr(last(r)))
show(io::IO, r::UnitRange) = print(io, repr(first(r)), ':', repr(last(r)))
show(io::IO, r::OneTo) = print(io, "Base.OneTo(", r.stop, ')')
show(io::IO, r::Union{Slice,IdentityUnitRange}) = show_call(io, typename(typeof(r)).wrapper, r.indices)
show(io::IO, r::LinRange{T}) where {T} = show_call(io, "LinRange{$T}", first(r), last(r), length(r))
show(io::IO, r::LogRange{T}) where {T} =
    show_call(with_setting(io, :typeinfo, T), "LogRange{$T}", first(r), last(r), length(r))
function show(io::IO, r::StepRangeLen)
    iszero(step(r)) ? show_call(io, "StepRangeLen", first(r), step(r), length(r)) :
        invoke(show, Tuple{IO,AbstractRange}, io, r)
end

show(io::IO, index::CartesianIndex) = show_call(io, "CartesianIndex", index.I...)
show(io::IO, indices::LinearIndices) = show_call(io, "LinearIndices", indices.indices)
show(io::IO, indices::CartesianIndices) =
    show_call(io, "CartesianIndices", map(r -> r isa OneTo ? r.stop : r, indices.indices))

function show(io::IO, d::AbstractDict{K,V}) where {K,V}
    is_brief = is_eltype_known(io, d) || !isempty(d) && is_evident(K) && is_evident(V)
    is_brief ? print_type_name(io, typeof(d)) : show(io, typeof(d))
    print(io, '(')
    if !show_circular(io, d)
        inner = within(io, d, Pair{K,V})
        for (n, (key, value)) in enumerate(d)
            n > 10 && is_limited(io) && (print(io, '…'); break)
            n > 1 && print(io, ", ")
            show(inner, Pair{K,V}(key, value))
        end
    end
    print(io, ')')
end

function show(io::IO, s::Set)
    isempty(s) && return print(io, get(io, :typeinfo, Any) === typeof(s) ? "Set" : shown_text(io, typeof(s)), "()")
    print(io, "Set(")
    show_vector(io, s)
    print(io, ')')
end

show(io::IO, s::BitSet) = show_sequence(io, s, "BitSet([", "])")
show(io::IO, view::Union{KeySet,ValueIterator}) = show_vector(io, view)

dims2string(dims) = isempty(dims) ? "0-dimensional" : length(dims) == 1 ? "$(dims[1])-element" : join(dims, '×')

function summary(io::IO, a::AbstractArray)
    print(io, dims2string(size(a)), ' ')
    showarg(io, a, true)
    all(axis -> axis isa OneTo, axes(a)) ||
        print(io, " with indices ", join((UnitRange(axis) for axis in axes(a)), '×'))
    return nothing
end

function summary(io::IO, d::AbstractDict)
    showarg(io, d, true)
    haslength(d) ? print(io, " with ", counted(length(d), "entry", "entries")) : print(io, "(...)")
end

summary(io::IO, s::AbstractSet) = (showarg(io, s, true); print(io, " with ", counted(length(s), "element")))
summary(io::IO, view::Union{KeySet,ValueIterator}) =
    (print(io, nameof(typeof(view)), " for a "); summary(io, view.dict))

# Describes how a collection was made, for its summary or within that of another.
showarg(io::IO, x, is_outermost) = print(io, is_outermost ? "" : "::", typeof(x))
showarg(io::IO, ::Type{T}, is_outermost) where {T} = print(io, is_outermost ? "" : "::", "Type{", T, '}')

function show_wrapping(io::IO, a::AbstractArray, opening::String, arguments, says_eltype::Bool)
    print(io, opening)
    showarg(io, parent(a), false)
    foreach(argument -> print(io, ", ", argument isa Slice ? ":" : argument), arguments)
    print(io, ')')
    says_eltype && print(io, " with eltype ", eltype(a))
    return nothing
end

showarg(io::IO, a::SubArray, is_outermost) = show_wrapping(io, a, "view(", a.indices, is_outermost)
showarg(io::IO, a::ReshapedArray, is_outermost) = show_wrapping(io, a, "reshape(", size(a), is_outermost)
function showarg(io::IO, a::PermutedDimsArray{T,N,order}, is_outermost) where {T,N,order}
    show_wrapping(io, a, "PermutedDimsArray(", (order,), is_outermost)
end
function showarg(io::IO, a::ReinterpretArray{T,N,S,A,is_reshaped}, is_outermost) where {T,N,S,A,is_reshaped}
    show_wrapping(io, a, is_reshaped ? "reinterpret(reshape, $T, " : "reinterpret($T, ", (), is_outermost &&
        is_reshaped)
end
function showarg(io::IO, p::Pairs, is_outermost)
    values(p) isa NamedTuple && return print(io, "pairs(::NamedTuple)")
    print(io, "pairs(::", typeof(values(p)), ')')
end
