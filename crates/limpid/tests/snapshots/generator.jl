# The closure, the generator and the tuple leave only arithmetic.
subject(k) = NTuple{3,Int}(k * x^2 for x in 1:3)
subject(2)
