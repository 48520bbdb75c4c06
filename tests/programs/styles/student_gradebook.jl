# A beginner's style: untyped arrays and fields, globals, while loops and string building.
size_factor = length(ARGS) > 0 ? parse(Int, ARGS[1]) : 1

mutable struct Student
    name
    marks
    year
end

seed = 42
function random_number(limit)
    global seed
    seed = (seed * 1103515245 + 12345) % 2147483648
    return div(seed, 65536) % limit + 1
end

function make_name()
    letters = "abcdefghijklmnopqrstuvwxyz"
    name = ""
    for i = 1:random_number(4)+3
        name = name * string(letters[random_number(26)])
    end
    return uppercasefirst(name)
end

function average(list)
    total = 0
    for i = 1:length(list)
        total = total + list[i]
    end
    return total / length(list)
end

function letter(mark)
    if mark >= 70
        return "A"
    elseif mark >= 55
        return "B"
    elseif mark >= 40
        return "C"
    else
        return "F"
    end
end

function bubble_sort(list)
    swapped = true
    while swapped == true
        swapped = false
        for i = 1:length(list)-1
            if list[i][2] < list[i+1][2]
                temp = list[i]
                list[i] = list[i+1]
                list[i+1] = temp
                swapped = true
            end
        end
    end
    return list
end

counts = Dict()
best_names = []
for class = 1:size_factor
    students = []
    for i = 1:60
        marks = []
        for j = 1:8
            push!(marks, random_number(100))
        end
        push!(marks, random_number(200) / 2)
        push!(students, Student(make_name(), marks, random_number(3)))
    end
    table = []
    for s in students
        mean = average(s.marks)
        push!(table, [s.name, mean])
        key = "year " * string(s.year) * " " * letter(mean)
        if haskey(counts, key)
            counts[key] += 1
        else
            counts[key] = 1
        end
    end
    bubble_sort(table)
    push!(best_names, table[1][1] * " (" * string(round(table[1][2], digits=1)) * ")")
end

for key in sort(collect(keys(counts)))
    println(key, ": ", counts[key])
end
println("Best of the last class: $(best_names[end])")
