# Logic on whole `BitArray`s runs a word at a time.

const WordLogic = Union{typeof(&),typeof(|),typeof(xor)}

function fill_aligned!(dest::BitArray{N}, bc::Broadcasted{<:Any,<:Any,<:WordLogic,NTuple{2,BitArray{N}}}, ::Int, ::Int,
                       ::Val) where {N}
    return Base.combine_chunks!(bc.f, dest, bc.args[1], bc.args[2])
end

function fill_aligned!(dest::BitArray{N}, bc::Broadcasted{<:Any,<:Any,<:Union{typeof(!),typeof(~)},Tuple{BitArray{N}}},
                       ::Int, ::Int, ::Val) where {N}
    return Base.combine_chunks!((word, _) -> ~word, dest, bc.args[1], bc.args[1])
end
