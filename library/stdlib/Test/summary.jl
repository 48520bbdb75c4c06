# The table that an outermost test set prints.

"The results of a set itself, and those of all the sets within it. A set of your own gives these by `get_test_counts`."
struct TestCounts
    customized::Bool
    own::NTuple{4,Int}
    within::NTuple{4,Int}
    duration::String
end

const COUNT_NAMES = (:passes, :fails, :errors, :broken, :cumulative_passes, :cumulative_fails, :cumulative_errors,
                     :cumulative_broken)

# Julia's constructor and properties spell the eight counts out.
TestCounts(customized::Bool, parts::Vararg{Any,9}) = TestCounts(customized, parts[1:4], parts[5:8], parts[9])

function Base.getproperty(counts::TestCounts, name::Symbol)
    position = findfirst(==(name), COUNT_NAMES)
    return position === nothing ? getfield(counts, name) : (counts.own..., counts.within...)[position]
end

"The `TestCounts` of a set."
get_test_counts(set::AbstractTestSet) = TestCounts(false, (0, 0, 0, 0), (0, 0, 0, 0), format_duration(set))

function get_test_counts(set::DefaultTestSet)
    own = map(T -> count(result -> result isa T, set.results), (Failure, Error, Broken))
    within = (0, 0, 0, 0)
    for result in set.results
        result isa AbstractTestSet && (within = map(+, within, totals(result)))
    end
    set.anynonpass = own[1] + own[2] + within[2] + within[3] > 0
    return TestCounts(true, (set.n_passed, own...), within, format_duration(set))
end

# The passes, failures, errors and broken tests of a set, at any depth.
function totals(set::AbstractTestSet)
    counts = get_test_counts(set)
    return map(+, counts.own, counts.within)
end

"The sets and results within a set, for its summary."
results(set::AbstractTestSet) = ()
results(set::DefaultTestSet) = set.results

"Whether a summary lists the sets within this one even when all their tests pass."
print_verbose(set::AbstractTestSet) = false
print_verbose(set::DefaultTestSet) = set.verbose

"How long a set took, as its summary shows it."
format_duration(set::AbstractTestSet) = "?s"

function format_duration(set::DefaultTestSet)
    set.time_end === nothing && return ""
    minutes, tenths = divrem(round(Int, 10 * max(0, set.time_end - set.time_start)), 600)
    seconds = string(tenths ÷ 10, '.', tenths % 10, 's')
    return minutes == 0 ? seconds : string(minutes, 'm', lpad(seconds, 5, '0'))
end

struct SummaryRow
    label::String
    # Passes, failures, errors, broken tests, and their sum.
    counts::NTuple{5,Int}
    duration::String
end

function add_rows!(rows::Vector{SummaryRow}, set::AbstractTestSet, margin::String)
    counts = totals(set)
    description = hasproperty(set, :description) ? set.description : string(typeof(set))
    push!(rows, SummaryRow(margin * description, (counts..., sum(counts)), format_duration(set)))
    if print_verbose(set) || counts[2] + counts[3] > 0
        for inner in results(set)
            inner isa AbstractTestSet && add_rows!(rows, inner, margin * "  ")
        end
    end
    return rows
end

const COLUMN_TITLES = ("Pass", "Fail", "Error", "Broken", "Total")
const COLUMN_COLORS = (:green, :light_red, :light_red, :yellow, :cyan)

"Prints the summary of a set."
function print_test_results(set::AbstractTestSet, depth::Int=0)
    rows = add_rows!(SummaryRow[], set, "  "^depth)
    title = "Test Summary:"
    label_width = max(length(title), maximum(row -> textwidth(row.label), rows))
    columns = [(k, max(length(COLUMN_TITLES[k]), ndigits(n))) for (k, n) in enumerate(rows[1].counts) if n > 0 ||
               k == 5]
    timed = !(set isa DefaultTestSet) || set.showtiming
    time_width = max(4, length(rows[1].duration))
    printstyled(rpad(title, label_width), " | "; bold=true)
    for (k, width) in columns
        printstyled(lpad(COLUMN_TITLES[k], width), "  "; bold=true, color=COLUMN_COLORS[k])
    end
    timed && printstyled(lpad("Time", time_width); bold=true)
    println()
    for row in rows
        print(rpad(row.label, label_width), " | ")
        for (k, width) in columns
            printstyled(lpad(row.counts[k] > 0 || k == 5 ? string(row.counts[k]) : "", width), "  ";
                        color=COLUMN_COLORS[k])
        end
        println(timed ? lpad(row.duration, time_width) : "")
    end
end

"Prints again the failures and errors of a set."
function print_test_errors(set::AbstractTestSet)
    for result in results(set)
        result isa AbstractTestSet && print_test_errors(result)
        result isa Union{Failure,Error} && println("Error in testset ", set.description, ":\n", result)
    end
end
