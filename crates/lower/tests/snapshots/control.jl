function total(xs)
    s = 0
    for x in xs
        x === nothing && continue
        s += x
    end
    s
end
function countdown(n, p)
    while n > 0 && (p || n isa Int)
        n -= 1
        n < 5 || break
    end
end
function maybe_assigned(c)
    while c
        c && (x = 1)
        c = x + x
    end
end
function guarded(x)
    try
        x && return x
        work()
    catch e
        e
    finally
        done()
    end
end
