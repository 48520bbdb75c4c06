# A puzzle solver's style: text parsing, Cartesian and complex grids, sets, memoisation.
const REPEATS = isempty(ARGS) ? 1 : parse(Int, ARGS[1])
const CI = CartesianIndex

const MAP = """
    S..#......#.
    .#.#.####.#.
    .#...#..#...
    .####.#.###.
    ......#....E"""

parse_grid(text) = permutedims(reduce(hcat, collect.(split(text, '\n'))))

function shortest(grid)
    start, goal = findfirst(==('S'), grid), findfirst(==('E'), grid)
    queue, seen = [(start, 0)], Set([start])
    while !isempty(queue)
        at, steps = popfirst!(queue)
        at == goal && return steps
        for next in at .+ [CI(0, 1), CI(1, 0), CI(0, -1), CI(-1, 0)]
            checkbounds(Bool, grid, next) && grid[next] != '#' && next ∉ seen || continue
            push!(seen, next)
            push!(queue, (next, steps + 1))
        end
    end
end

function life(cells, generations)
    around = [dx + dy * im for dx in -1:1, dy in -1:1 if (dx, dy) != (0, 0)]
    for _ in 1:generations
        counts = Dict{Complex{Int},Int}()
        for cell in cells, d in around
            counts[cell+d] = get(counts, cell + d, 0) + 1
        end
        cells = Set(c for (c, n) in counts if n == 3 || n == 2 && c in cells)
    end
    length(cells)
end

function arrangements(row, groups, cache=Dict())
    get!(cache, (row, groups)) do
        isempty(groups) && return Int('#' ∉ row)
        length(row) < sum(groups) && return 0
        total = row[1] == '#' ? 0 : arrangements(row[2:end], groups, cache)
        n = groups[1]
        if '.' ∉ row[1:n] && get(row, n + 1, '.') != '#'
            total += arrangements(row[n+2:end], groups[2:end], cache)
        end
        total
    end
end

function crates(moves)
    stacks = [collect("ZNQ"), collect("MCDR"), collect("PXY")]
    for line in moves
        n, from, to = parse.(Int, match(r"move (\d+) from (\d+) to (\d+)", line).captures)
        append!(stacks[to], [pop!(stacks[from]) for _ in 1:min(n, length(stacks[from]))])
    end
    join(map(s -> isempty(s) ? '-' : last(s), stacks))
end

function stones(initial, blinks)
    counts = Dict(initial .=> 1)
    for _ in 1:blinks
        next = empty(counts)
        for (stone, n) in counts
            digits = ndigits(stone)
            for s in (stone == 0 ? (1,) : iseven(digits) ? divrem(stone, 10^(digits ÷ 2)) : (2024stone,))
                mergewith!(+, next, Dict(s => n))
            end
        end
        counts = next
    end
    sum(values(counts))
end

@show sum(shortest(parse_grid(MAP)) for _ in 1:2REPEATS)
@show sum(life(Set([1 + 0im, 2 + 0im, 0 + 1im, 1 + 1im, 1 + 2im]), 10 + r % 5) for r in 1:REPEATS)
@show sum(arrangements(join(fill("?###????????", 2), '?'), repeat([3, 2, 1], 2)) for _ in 1:REPEATS)
@show crates("move $(i % 3 + 1) from $(i % 3 + 1) to $((i ÷ 2) % 3 + 1)" for i in 1:20REPEATS)
@show sum(stones([125, 17 + r], 10) for r in 1:REPEATS)
