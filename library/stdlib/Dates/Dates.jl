"Dates, times of day and periods in the proleptic Gregorian calendar, without time zones."
module Dates

import Base: +, -, *, /, ==, isless, hash, convert, show, print, zero, div, rem, mod, floor, ceil, round, trunc

include("periods.jl")
include("compound_periods.jl")
include("calendar.jl")
include("types.jl")
include("fields.jl")
include("names.jl")
include("arithmetic.jl")
include("ranges.jl")
include("adjusting.jl")
include("rounding.jl")
include("clock.jl")
include("formatting.jl")
include("parsing.jl")

end
