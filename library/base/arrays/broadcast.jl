export Broadcast, broadcast, broadcast!, @__dot__

"The machinery behind dot syntax, `f.(x, y)`, and the interface through which types take part in it."
module Broadcast

using Core.Intrinsics
using ..Base: OneTo, RefValue, BuiltinArray, BasicRange, tail, isexpr, unalias, later_axes, leading_axis, linear_axis,
              widened, maybeview, literal_pow, promote_typejoin_union, shifted_range, scaled_range, combined_range,
              @propagate_inbounds
import ..Base: axes, size, length, ndims, eachindex, getindex, iterate, similar, copy, copyto!, checkbounds,
               IteratorSize, IteratorEltype, IndexStyle, LinearIndices

export broadcast, broadcast!, BroadcastStyle, broadcast_axes, broadcastable, dotview, @__dot__, BroadcastFunction

include("broadcast/styles.jl")
include("broadcast/broadcasted.jl")
include("broadcast/evaluation.jl")
include("broadcast/bits.jl")
include("broadcast/ranges.jl")
include("broadcast/dot_macro.jl")

end

import .Broadcast: broadcast, broadcast!, @__dot__, BroadcastStyle, BroadcastFunction, broadcastable, broadcasted,
                   broadcasted_kwsyntax, broadcast_preserving_zero_d, materialize, materialize!, dotview
