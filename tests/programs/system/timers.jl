# Timers fire in the order of their deadlines, while other tasks go on.
order = Int[]
@sync for ms in (60, 20, 40, 0)
    @async (sleep(ms / 1000); push!(order, ms))
end
println(order)
ticks, enough = Ref(0), Base.Event()
timer = Timer(0; interval=0.002) do timer
    (ticks[] += 1) == 3 && (close(timer); notify(enough))
end
wait(enough)
println((ticks[], isopen(timer), try wait(timer) catch e; typeof(e) end))
cancelled = Timer(100)
waiter = @async try wait(cancelled) catch e; typeof(e) end
yield()
close(cancelled)
println(fetch(waiter))
flag = Ref(false)
@async (sleep(0.005); flag[] = true)
while !flag[]
    yield()
end
println((timedwait(() -> false, 0.01; pollint=0.002), timedwait(() -> true, 5)))
println(try sleep(-1) catch e; e end)
