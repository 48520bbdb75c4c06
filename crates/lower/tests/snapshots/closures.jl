reassigned_before(x) = (x = abs(x); () -> x)
reassigned_after(x) = (f = () -> x; x = 1; f)
each_branch(c) = if c; x = 1; () -> x else x = 2; () -> x end
recursive(k::T) where {T} = (down(n) = n ? T : down(k); down)
squares(n) = [i * n for i in 1:n]
