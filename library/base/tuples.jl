# Tuples, named tuples, pairs, and functions as values.

include("tuples/functions.jl")
include("tuples/construction.jl")
include("tuples/tuple.jl")
include("tuples/comparison.jl")
include("tuples/pair.jl")
include("tuples/named_tuple.jl")
include("tuples/pairs.jl")
include("tuples/some.jl")
