# Times the form that each of Julia's performance tips warns against, and the form that it advises.
#
#     limpid benchmarks/tips.jl [--beside=<julia>] [word...]
#
# It runs on Julia as well. `--beside` adds that Julia's figures to the table, and words choose the tips that hold one.
using Printf
using Random

const COUNT = 1000
const WARM_UP_SECONDS = 0.12
const SAMPLE_SECONDS = 0.001
const SAMPLES = 8
"The samples of a form are spread over the whole run, so that a burst of other load cannot spoil them all."
const ROUNDS = 3

"A function and the arguments that it is timed on."
mutable struct Form{F,A<:Tuple,R}
    const run::F
    arguments::A
    result::R
    function Form(run::Function, arguments...)
        result = run(arguments...)
        return new{typeof(run),typeof(arguments),typeof(result)}(run, arguments, result)
    end
end

struct Tip
    name::String
    warned::Form
    advised::Form
end

const TIPS = Tip[]
tip(name::String, warned::Form, advised::Form) = push!(TIPS, Tip(name, warned, advised))

const RNG = Xoshiro(1)
const READINGS = rand(RNG, COUNT) .+ 0.5
const COUNTS = rand(RNG, 1:999, COUNT)
const GRID = rand(RNG, 512, 512)

function total_of(f, items)
    total = 0.0
    for item in items
        total += f(item)
    end
    return total
end

# Globals and types

gain = 1.5
level = 0.0
typed_gain::Float64 = 1.5

function amplified_by_global(readings)
    total = 0.0
    for reading in readings
        total += gain * reading
    end
    return total
end

function amplified_by_typed_global(readings)
    total = 0.0
    for reading in readings
        total += typed_gain * reading
    end
    return total
end

function amplified(readings, gain)
    total = 0.0
    for reading in readings
        total += gain * reading
    end
    return total
end

function amplified_into_global(readings)
    global level = 0.0
    for reading in readings
        level += gain * reading
    end
    return level
end

tip("Read an untyped global / a typed one", Form(amplified_by_global, READINGS),
    Form(amplified_by_typed_global, READINGS))
tip("Update a global / a local", Form(amplified_into_global, READINGS), Form(amplified, READINGS, 1.5))
tip("`Vector{Real}` / `Vector{Float64}`", Form(amplified, Vector{Real}(READINGS), 1.5), Form(amplified, READINGS, 1.5))

function amplified_asserting(readings, gain)
    total = 0.0
    for reading in readings
        total += gain * reading::Float64
    end
    return total
end

tip("Element of a `Vector{Any}` / with `::Float64`", Form(amplified, Vector{Any}(READINGS), 1.5),
    Form(amplified_asserting, Vector{Any}(READINGS), 1.5))

struct LooseParcel
    weight::Real
    rate
end

struct Parcel{T<:Real}
    weight::T
    rate::T
end

function postage(parcels)
    total = 0.0
    for parcel in parcels
        total += parcel.weight * parcel.rate
    end
    return total
end

tip("Abstract fields / parametric", Form(postage, LooseParcel.(READINGS, 2.0)), Form(postage, Parcel.(READINGS, 2.0)))

struct LooseSeries
    values::AbstractVector{Float64}
end

struct Series{V<:AbstractVector{Float64}}
    values::V
end

function variation(series)
    total = 0.0
    for i in 2:length(series.values)
        total += abs(series.values[i] - series.values[i-1])
    end
    return total
end

tip("Abstract container field / parametric", Form(variation, LooseSeries(READINGS)), Form(variation, Series(READINGS)))

const SHORT_LISTS = [rand(RNG, 3) for _ in 1:COUNT]
@noinline passed_on(f::Function, list) = @noinline sum(f, list)
@noinline passed_on_specialized(f::F, list) where {F} = @noinline sum(f, list)
sum_of_lists(pass, lists) = sum(list -> pass(abs2, list), lists)

tip("Pass on `f::Function` / `f::F`", Form(sum_of_lists, passed_on, SHORT_LISTS),
    Form(sum_of_lists, passed_on_specialized, SHORT_LISTS))

size_by_branches(x) = x isa Number ? abs(x) : x isa Tuple ? sum(abs, x) : throw(ArgumentError("no size"))
size_by_methods(x::Number) = abs(x)
size_by_methods(x::Tuple) = sum(abs, x)

tip("Branch on `isa` / several methods", Form(total_of, size_by_branches, READINGS),
    Form(total_of, size_by_methods, READINGS))

excess_unstable(x) = x > 1 ? x - 1 : 0
excess(x) = x > 1 ? x - 1 : zero(x)

tip("Result of two types / of one", Form(total_of, excess_unstable, READINGS), Form(total_of, excess, READINGS))

function total_from_integer(readings)
    total = 0
    for reading in readings
        total += 1.5 * reading
    end
    return total
end

tip("Variable that changes type / keeps it", Form(total_from_integer, READINGS), Form(amplified, READINGS, 1.5))

const SETTINGS = Dict{Symbol,Any}(:element => Float32)

function ramp_in_one_piece(settings, n)
    ramp = zeros(settings[:element], n)
    for i in 1:n
        ramp[i] = 3i
    end
    return ramp
end

function fill_ramp!(ramp)
    for i in eachindex(ramp)
        ramp[i] = 3i
    end
    return ramp
end

ramp_behind_barrier(settings, n) = fill_ramp!(zeros(settings[:element], n))

tip("No function barrier / a barrier", Form(ramp_in_one_piece, SETTINGS, COUNT),
    Form(ramp_behind_barrier, SETTINGS, COUNT))

function scaled_by_reassigned(readings, gain)
    gain > 1 && (gain = 1 / gain)
    return sum(reading -> gain * reading, readings)
end

function scaled_by_let(readings, gain)
    gain > 1 && (gain = 1 / gain)
    return let gain = gain
        sum(reading -> gain * reading, readings)
    end
end

function total_in_captured(readings)
    total = 0.0
    foreach(reading -> total += reading, readings)
    return total
end

function total_in_ref(readings)
    total = Ref(0.0)
    foreach(reading -> total[] += reading, readings)
    return total[]
end

tip("Capture a reassigned variable / `let`", Form(scaled_by_reassigned, READINGS, 1.5),
    Form(scaled_by_let, READINGS, 1.5))
tip("Update a captured variable / a `Ref`", Form(total_in_captured, READINGS), Form(total_in_ref, READINGS))

powers_total(readings, degree) = total_of(x -> sum(ntuple(k -> x * k, degree)), readings)

tip("Tuple length as a value / as a `Val`", Form(powers_total, READINGS, 4), Form(powers_total, READINGS, Val(4)))

struct Coin{Value} end
struct PlainCoin
    value::Int
end

worth(::Coin{Value}) where {Value} = Value
worth(coin::PlainCoin) = coin.value

# Each tip has a function of its own, so that neither call meets the other's types.
for (kinds, f) in (4 => coin -> worth(coin), 40 => coin -> worth(coin))
    tip("Values in $kinds types / in a field", Form(total_of, f, [Coin{n % kinds}() for n in COUNTS]),
        Form(total_of, f, PlainCoin.(COUNTS .% kinds)))
end

# Arrays

harmonics!(out, x) = (for k in eachindex(out); out[k] = x * k; end; out)
harmonics_fresh(readings, n) = total_of(x -> harmonics!(Vector{Float64}(undef, n), x)[end], readings)

function harmonics_reused(readings, n)
    out = Vector{Float64}(undef, n)
    return total_of(x -> harmonics!(out, x)[end], readings)
end

window_copies(readings, n) = total_of(i -> sum(readings[i:i+n-1]), 1:COUNT)
window_views(readings, n) = total_of(i -> sum(@view readings[i:i+n-1]), 1:COUNT)

for n in (8, 200)
    tip("New output of $n / preallocated", Form(harmonics_fresh, READINGS, n), Form(harmonics_reused, READINGS, n))
end
for n in (8, 200)
    tip("Slice of $n / view", Form(window_copies, vec(GRID), n), Form(window_views, vec(GRID), n))
end

distance_by_vectors(x) = sqrt(sum(abs2, [x, 2x, 1.0] - [0.5, x, x]))
distance_by_tuples(x) = sqrt(sum(abs2, (x, 2x, 1.0) .- (0.5, x, x)))

tip("Small vectors / tuples", Form(total_of, distance_by_vectors, READINGS),
    Form(total_of, distance_by_tuples, READINGS))
tip("`maximum([a, b, c])` / `max(a, b, c)`", Form(total_of, n -> maximum([n, 500, 900 - n]), COUNTS),
    Form(total_of, n -> max(n, 500, 900 - n), COUNTS))

blend_in_steps(a, b) = 0.25 * a + 0.75 * b - a .* b
blend_fused(a, b) = @. 0.25 * a + 0.75 * b - a * b

tip("Array arithmetic / fused dots", Form(blend_in_steps, READINGS, reverse(READINGS)),
    Form(blend_fused, READINGS, reverse(READINGS)))

damped_fused(block, rates) = block .* exp.(.-rates)
damped_unfused(block, rates) = block .* identity(exp.(.-rates))

tip("Fused repeated work / unfused", Form(damped_fused, GRID[1:32, 1:32], READINGS[1:32]),
    Form(damped_unfused, GRID[1:32, 1:32], READINGS[1:32]))

function halve_by_rows!(out, grid)
    for i in axes(grid, 1), j in axes(grid, 2)
        out[i, j] = grid[i, j] / 2
    end
    return out
end

function halve_by_columns!(out, grid)
    for j in axes(grid, 2), i in axes(grid, 1)
        out[i, j] = grid[i, j] / 2
    end
    return out
end

tip("Along rows / down columns", Form(halve_by_rows!, similar(GRID), GRID),
    Form(halve_by_columns!, similar(GRID), GRID))

moments(sample) = total_of(k -> sum(x -> (x - k)^2, sample), 1:20)
const SCATTERED = view(vec(GRID), rand(RNG, 1:length(GRID), COUNT))

tip("Reread a scattered view / copy it first", Form(moments, SCATTERED), Form(moments ∘ copy, SCATTERED))

# Annotations and small things

function add_checked!(out, a, b, n)
    for i in 1:n
        out[i] = a[i] + b[i]
    end
    return out
end

function add_unchecked!(out, a, b, n)
    @inbounds for i in 1:n
        out[i] = a[i] + b[i]
    end
    return out
end

function amplified_simd(readings, gain)
    total = 0.0
    @simd for reading in readings
        total += gain * reading
    end
    return total
end

function divide!(out, readings, divisor)
    for i in eachindex(out, readings)
        out[i] = readings[i] / divisor
    end
    return out
end

function divide_fast!(out, readings, divisor)
    @fastmath for i in eachindex(out, readings)
        out[i] = readings[i] / divisor
    end
    return out
end

tip("Bounds checks / `@inbounds`", Form(add_checked!, similar(COUNTS), COUNTS, COUNTS, COUNT),
    Form(add_unchecked!, similar(COUNTS), COUNTS, COUNTS, COUNT))
tip("Sum in order / `@simd`", Form(amplified, READINGS, 1.5), Form(amplified_simd, READINGS, 1.5))
tip("Exact division / `@fastmath`", Form(divide!, similar(READINGS), READINGS, 3.0),
    Form(divide_fast!, similar(READINGS), READINGS, 3.0))

function divide_flushing!(out, readings, divisor)
    set_zero_subnormals(true)
    divide!(out, readings, divisor)
    set_zero_subnormals(false)
    return out
end

tip("Subnormals / `set_zero_subnormals`", Form(divide!, similar(READINGS), READINGS .* 1e-310, 3.0),
    Form(divide_flushing!, similar(READINGS), READINGS .* 1e-310, 3.0))

const PHASORS = complex.(READINGS, reverse(READINGS))

tip("`abs(z)^2` / `abs2(z)`", Form(total_of, z -> abs(z)^2, PHASORS), Form(total_of, abs2, PHASORS))
tip("`floor(Int, n / 7)` / `fld(n, 7)`", Form(total_of, n -> floor(Int, n / 7), COUNTS),
    Form(total_of, n -> fld(n, 7), COUNTS))

write_interpolated(io, counts) = (seekstart(io); foreach(n -> println(io, "item $n of $COUNT"), counts))
write_in_pieces(io, counts) = (seekstart(io); foreach(n -> println(io, "item ", n, " of ", COUNT), counts))

tip("Print an interpolation / the pieces", Form(write_interpolated, IOBuffer(), COUNTS),
    Form(write_in_pieces, IOBuffer(), COUNTS))

@noinline required(n, message) = n > 0 ? n : error(message)

tip("Unused message / `lazy\"…\"`", Form(total_of, n -> required(n, "$n is not positive"), COUNTS),
    Form(total_of, n -> required(n, lazy"$n is not positive"), COUNTS))

# Measuring

struct Cost
    nanoseconds::Float64
    bytes::Int
end

# A form is compiled alone, as it is written. Julia would dispatch a splat under `@noinline` at run time.
call(run::F, (a,)::Tuple{Any}) where {F} = @noinline run(a)
call(run::F, (a, b)::NTuple{2,Any}) where {F} = @noinline run(a, b)
call(run::F, (a, b, c)::NTuple{3,Any}) where {F} = @noinline run(a, b, c)
call(run::F, (a, b, c, d)::NTuple{4,Any}) where {F} = @noinline run(a, b, c, d)

@noinline call!(form::Form) = (form.result = call(form.run, form.arguments); nothing)
@noinline repeat_calls(form::Form, calls::Int) = foreach(_ -> call!(form), 1:calls)

function seconds_for(form::Form, calls::Int)
    start = time_ns()
    repeat_calls(form, calls)
    return (time_ns() - start) / 1e9
end

"Runs a form until its code has reached the top tier, and gives the number of calls that fill a sample."
function warm_up(form::Form)
    seconds_for(form, 1)
    calls, deadline = 1, time() + WARM_UP_SECONDS
    while time() < deadline
        seconds_for(form, calls) < SAMPLE_SECONDS && (calls *= 2)
    end
    return calls
end

bytes_for(form::Form, calls::Int) = @allocated repeat_calls(form, calls)

function measure(forms::Vector{Form})
    calls = map(warm_up, forms)
    least = fill(Inf, length(forms))
    for _ in 1:ROUNDS, (i, form) in enumerate(forms), _ in 1:SAMPLES
        least[i] = min(least[i], seconds_for(form, calls[i]) / calls[i])
    end
    return [Cost(1e9 * least[i], bytes_for(form, calls[i]) ÷ calls[i]) for (i, form) in enumerate(forms)]
end

cell(cost::Cost) = @sprintf("%.0f", cost.nanoseconds) * (cost.bytes == 0 ? "" : " ($(cost.bytes) B)")
row(cells::Vector{String}) = "| " * join(cells, " | ") * " |"

"The two cells of figures in each row of the table that `julia` prints."
function cells_from(julia::String, words::Vector{String})
    lines = readlines(`$julia $PROGRAM_FILE $words`)
    return [String.(strip.(split(line, '|')[3:4])) for line in lines[3:end]]
end

function main(arguments::Vector{String})
    is_option = startswith("--beside=")
    words = filter(!is_option, arguments)
    tips = filter(tip -> isempty(words) || any(occursin(tip.name), words), TIPS)
    costs = measure(Form[form for tip in tips for form in (tip.warned, tip.advised)])
    for tip in tips
        warned, advised = tip.warned.result, tip.advised.result
        warned === advised || isapprox(warned, advised; atol=1e-6) || error("the two forms differ: ", tip.name)
    end
    header = ["Warned against / advised", "Warned, ns", "Advised, ns"]
    rows = [[tip.name, cell(costs[2i-1]), cell(costs[2i])] for (i, tip) in enumerate(tips)]
    for option in filter(is_option, arguments)
        push!(header, "Julia warned, ns", "Julia advised, ns")
        foreach(append!, rows, cells_from(String(chopprefix(option, "--beside=")), words))
    end
    rule = ["---"; fill("---:", length(header) - 1)]
    foreach(println ∘ row, [[header, rule]; rows])
end

main(ARGS)
