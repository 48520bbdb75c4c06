# Sorting by native kernels, for values whose order is that of an unsigned integer.

const Rankable = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Bool,Char,Float16,Float32,Float64}

rank(x::Union{Unsigned,Bool}) = UInt64(x)
rank(x::Signed) = xor(Int64(x) % UInt64, 0x8000000000000000)
rank(x::Char) = UInt64(reinterpret(UInt32, x))
function rank(x::IEEEFloat)
    bits = reinterpret(Int64, Float64(x))
    return ifelse(isnan(x), typemax(UInt64), xor(bits, (bits >> 63) | typemin(Int64)) % UInt64)
end

# The value that an ordering finally compares with `isless`, or `nothing`; and whether it does so backwards.
compared_value(::Ordering, x) = nothing
compared_value(::DirectOrdering, x) = x
compared_value(order::By, x) = compared_value(order.order, order.by(x))

is_descending(order::Ordering) = order isa ReverseOrdering
is_descending(order::By) = is_descending(order.order)

directed_rank(order::Ordering, value) = is_descending(order) ? ~rank(value) : rank(value)

sort_numbers!(v::Vector{Int64}) = (ccall(:limpid_sort_integers, Cvoid, (Ptr{Int64}, Int), v, length(v)); v)
sort_numbers!(v::Vector{Float64}) = (ccall(:limpid_sort_floats, Cvoid, (Ptr{Float64}, Int), v, length(v)); v)

# The type that a kernel takes and that holds every value of `T`, if there is one.
kernel_type(::Type) = nothing
kernel_type(::Union{Type{Int8},Type{Int16},Type{Int32},Type{Int64},Type{UInt8},Type{UInt16},Type{UInt32}}) = Int64
kernel_type(::Union{Type{Float16},Type{Float32},Type{Float64}}) = Float64

# Sorts stably if every value compared is of one `Rankable` type, and tells whether it did.
function sort_by_rank!(v::AbstractVector{T}, low::Int, high::Int, order::Ordering) where {T}
    n = high - low + 1
    K = kernel_type(T)
    if order isa DirectOrdering && K !== nothing
        values = sort_numbers!(v isa Vector{K} && n == length(v) ? v : copyto!(Vector{K}(undef, n), 1, v, low, n))
        is_descending(order) && reverse!(values)
        values === v || copyto!(v, low, values, 1, n)
        return true
    end
    sample = compared_value(order, v[low])
    sample isa Rankable || return false
    ranked = Vector{Tuple{UInt64,Int}}(undef, n)
    for i in 1:n
        value = compared_value(order, @inbounds v[low+i-1])
        value isa typeof(sample) || return false
        @inbounds ranked[i] = (directed_rank(order, value), i)
    end
    ccall(:limpid_sort_ranked, Cvoid, (Ptr{Cvoid}, Int), ranked, n)
    original = copyto!(Vector{T}(undef, n), 1, v, low, n)
    for i in 1:n
        @inbounds v[low+i-1] = original[ranked[i][2]]
    end
    return true
end
