struct Point{T} <: Any
    x::T
end
const LIMIT = 3
scale::Float64 = 2
while going
    go(x -> x)
end
let n = 1
    global peek() = n
end
