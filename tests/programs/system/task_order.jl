# The order in which tasks take turns, and the ways to wake one.
t(f) = try f() catch e; sprint(showerror, e) end
log = Any[]
@sync for name in (:a, :b, :c)
    @async for i in 1:2
        push!(log, Symbol(name, i))
        yield()
    end
end
println(join(splice!(log, 1:length(log)), ' '))

for size in (0, 2)
    c = Channel{Int}(size) do c
        foreach(i -> (push!(log, "put$i"); put!(c, i)), 1:4)
        push!(log, "end")
    end
    foreach(i -> push!(log, "got$i"), c)
    println(join(splice!(log, 1:length(log)), ' '))
end

sleeper = @async try wait() catch e; e end
yield()
schedule(sleeper, ArgumentError("stop"); error=true)
println(fetch(sleeper))
println(t(() -> schedule(sleeper)), " | ", t(() -> wait(current_task())))
early = Task(() -> :ran)
schedule(early, ErrorException("never started"); error=true)
println(try fetch(early) catch e; (e.task.state, e.task.exception) end)

main = current_task()
counter = Task(() -> (n = 0; while true; n += yieldto(main, n); end))
println([yieldto(counter, step) for step in (0, 5, 10)])

# Each task handles its own exceptions.
handler(name) = @async try error(name) catch; yield(); [e.exception.msg for e in current_exceptions()] end
println(fetch.([handler("one"), handler("two")]), " ", length(current_exceptions()))
deep(n) = 1 + deep(n + 1)
println(try fetch(@async deep(0)) catch e; typeof(e.task.exception) end)

gate = Base.Event(true)
passed = [@async (wait(gate); i) for i in 1:3]
yield(); notify(gate); yield()
println(istaskdone.(passed))
done, pending = waitany(passed)
notify(gate); notify(gate)
println((length(done), length(pending), fetch.(waitall(passed)[1])))

slots, inside, most = Base.Semaphore(2), Ref(0), Ref(0)
@sync for _ in 1:5
    @async Base.acquire(() -> (most[] = max(most[], inside[] += 1); yield(); inside[] -= 1), slots)
end
ready = Threads.Condition()
listener = @async @lock ready wait(ready)
yield()
println((most[], t(() -> notify(ready)), @lock(ready, notify(ready, :go)), fetch(listener)))

calls = Ref(0)
once, each = OncePerProcess{Int}(() -> calls[] += 1), OncePerTask{Int}(() -> calls[] += 1)
println((once(), once(), each(), each(), fetch(@async each())))
