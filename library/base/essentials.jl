# What every other part needs in order to load.

include("essentials/properties.jl")
include("essentials/macros.jl")
include("essentials/generics.jl")
include("essentials/aliases.jl")
include("essentials/operators.jl")
include("essentials/errors.jl")
include("essentials/iteration.jl")
include("essentials/reflection.jl")
include("essentials/typejoin.jl")
include("essentials/convert.jl")
include("essentials/traits.jl")
include("essentials/pointers.jl")
