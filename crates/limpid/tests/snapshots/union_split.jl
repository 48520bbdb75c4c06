# The union never exists: each branch runs its own method.
subject(flag, n) = (flag ? n : 0.5) * 2.0
subject(true, 3)
