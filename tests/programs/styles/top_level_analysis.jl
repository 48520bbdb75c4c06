# A data analyst's style: no functions, everything global, columns with missing values.
using Dates, Printf, Statistics
n = 150 * (isempty(ARGS) ? 1 : parse(Int, ARGS[1]))

cities = ["Oslo", "Lima", "Pune", "Kyiv", "Graz"]
io = IOBuffer()
println(io, "date,city,temperature,rain")
state = 7
for i in 1:n
    global state = (state * 48271) % 2147483647
    temperature = state % 23 == 0 ? "NA" : string(round(10 + 12sin(i / 58) + state % 700 / 100; digits=2))
    println(io, Date(2020, 1, 1) + Day(i % 1400), ",", cities[state%5+1], ",", temperature, ",", state % 40)
end
csv = String(take!(io))

lines = split(strip(csv), '\n')
header = Symbol.(split(lines[1], ','))
cells = split.(lines[2:end], ',')
date = Date.(getindex.(cells, 1))
city = String.(getindex.(cells, 2))
temperature = [c[3] == "NA" ? missing : parse(Float64, c[3]) for c in cells]
rain = parse.(Int, last.(cells))
table = (; zip(header, (date, city, temperature, rain))...)

println(map(eltype, table))
println("missing: ", count(ismissing, table.temperature))

for name in sort(unique(city))
    rows = city .== name
    known = collect(skipmissing(temperature[rows]))
    @printf("%-5s n=%d mean=%.3f sd=%.3f median=%.2f wet=%.1f%%\n", name, sum(rows), mean(known), std(known),
            median(known), 100mean(rain[rows] .> 20))
end

filled = coalesce.(temperature, mean(skipmissing(temperature)))
window = 7
smooth = [mean(@view filled[i-window+1:i]) for i in window:n]
println("smoothed range: ", round.(extrema(smooth); digits=3))

by_month = Dict{Tuple{Int,Int},Vector{Float64}}()
for (d, t) in zip(date, filled)
    push!(get!(by_month, yearmonth(d), Float64[]), t)
end
warmest = sort([(round(mean(v); digits=3), k) for (k, v) in by_month]; rev=true)[1:3]
println(warmest)

streak = 0
longest = 0
for r in rain
    global streak = r > 10 ? streak + 1 : 0
    global longest = max(longest, streak)
end
println("longest wet spell: $longest")

X = [ones(n) sin.((1:n) ./ 58) rain]
coefficients = (X' * X) \ (X' * filled)
println(round.(coefficients; digits=3), " r=", round(cor(X * coefficients, filled); digits=4))
order = sortperm(collect(zip(city, .-rain)))
println(join(rain[order[1:5]], " "), " ", round.(quantile(filled, [0.1, 0.9]); digits=2))
