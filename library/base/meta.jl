# Code as data: names, printing of expressions, the Meta module and macros that write code.

include("meta/names.jl")
include("meta/expressions.jl")
include("meta/printer.jl")
include("meta/print_operators.jl")
include("meta/print_brackets.jl")
include("meta/print_blocks.jl")
include("meta/dump.jl")
include("meta/module.jl")
include("meta/macros.jl")
include("meta/docs.jl")
include("meta/deprecation.jl")
include("meta/cartesian.jl")
