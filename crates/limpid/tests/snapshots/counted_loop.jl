# `iterate` dissolves, the array's header is read once, and the loop needs no poll.
function subject(values, n)
    total = 0
    for i in 1:n
        total += values[i]
    end
    return total
end
subject([1, 2, 3], 3)
