# Objects that lie in a frame act as those on the heap do, also when an exception carries them out.
mutable struct Tally; n::Int; log::Vector{Int}; end
struct Carrier <: Exception; cargo; end
caught(f, args...) = try f(args...) catch e; e end
clobber(n) = n == 0 ? 0 : sum([n, n, n, n]) + clobber(n - 1)

function out_of_bounds(n)
    total = 0
    for i in 1:n
        window = [i, 2i, 3i]
        total += window[i == n ? 4 : 2]
    end
end
e = caught(out_of_bounds, 50_000); clobber(50); GC.gc()
println(e.a, e.i)

function through_a_view(n)
    for i in 1:n
        whole = [i, i + 1, i + 2]
        view(whole, 1:2)[i == n ? 3 : 1]
    end
end
e = caught(through_a_view, 50_000); clobber(50); GC.gc()
println(e.a, parent(e.a))

function changed_before_the_throw(n)
    for i in 1:n
        tally = Tally(i, [i])
        if i == n
            push!(tally.log, -1)
            throw(Carrier((tally, tally.log)))
        end
    end
end
(tally, entries) = caught(changed_before_the_throw, 50_000).cargo; clobber(50)
println(tally, " ", tally.log === entries)

function counted_before_the_throw(n)
    calls = 0
    count!() = calls += 1
    for i in 1:n
        i == n && (count!(); error("after $calls calls"))
        count!()
    end
end
println(caught(counted_before_the_throw, 50_000).msg)

function seen_by_its_handler(n)
    same = 0
    for i in 1:n
        pair = [i, i]
        try
            pair[i % 1000 == 0 ? 3 : 1]
        catch e
            e.a[1] = 0
            same += (e.a === pair) + (pair[1] == 0)
        end
    end
    same
end
println(seen_by_its_handler(50_000))

function previous_iteration(n)
    previous, gaps = Ref(0), 0
    for i in 1:n
        current = Ref(i)
        gaps += current[] - previous[] + (current === previous)
        previous = current
    end
    gaps
end
println(previous_iteration(50_000))

@noinline extend!(v, n) = (for k in 1:n; push!(v, string(k)); end; v)
function outgrows_the_frame(n)
    total = 0
    for i in 1:n
        names, numbers = [string(i)], zeros(Int, i % 70)
        extend!(names, i % 20)
        i % 5000 == 0 && GC.gc(false)
        total += sum(length, names) + length(numbers) + sum(numbers)
    end
    total
end
println(outgrows_the_frame(20_000))

@noinline either(a, b, first) = first ? a : b
aliased_by_a_callee(i) = (a = [1]; b = [2]; either(a, b, isodd(i))[1] += 10; a[1] - b[1])
returned_by_a_callee(i) = either([i], [-i], isodd(i))
println(sum(aliased_by_a_callee, 1:50_001), " ", [returned_by_a_callee(i) for i in 1:50_000][end-1:end])
