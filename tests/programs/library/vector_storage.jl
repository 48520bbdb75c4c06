# A vector keeps its elements in order however it grows and shrinks at either end.
function shuffle_ends(make)
    v, model = make(), Int[]
    state = 1
    for step in 1:400
        state = (75 * state + 74) % 65537
        action = isempty(model) ? 0 : state % 7
        i = 1 + state % max(length(model), 1)
        if action <= 1
            push!(v, step)
            model = [model; step]
        elseif action == 2
            pushfirst!(v, step)
            model = [step; model]
        elseif action == 3
            insert!(v, i, step)
            model = [model[1:i-1]; step; model[i:end]]
        elseif action == 4
            deleteat!(v, i)
            model = [model[1:i-1]; model[i+1:end]]
        elseif action == 5
            popfirst!(v)
            model = model[2:end]
        else
            splice!(v, i:i, [step, -step])
            model = [model[1:i-1]; step; -step; model[i+1:end]]
        end
    end
    return (v == model, length(v))
end
println(shuffle_ends(() -> Int[]), shuffle_ends(() -> Any[]), shuffle_ends(() -> Union{Int,Nothing}[]))

queue = collect(1:5)
for i in 6:500
    push!(queue, i)
    popfirst!(queue)
end
println(queue)

names = resize!(resize!(["a", "b", "c"], 1), 3)
println(isassigned(names, 1), " ", isassigned(names, 2))
v = [1, 2]
println(prepend!(v, v), append!(v, view(v, 1:2)), fill(7, 100) == [7 for _ in 1:100])
println(try prepend!(v, [1, 2.5]) catch e; typeof(e) end)

bits = falses(63)
append!(bits, [true, false, true])
pushfirst!(bits, true)
println(findall(bits), " ", count(resize!(bits, 65)), " ", all(.!falses(65)), " ", findnext(bits, 2))
