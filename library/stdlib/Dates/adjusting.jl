# Finding a date near another.

export firstdayofweek, lastdayofweek, firstdayofmonth, lastdayofmonth, firstdayofquarter, lastdayofquarter,
    firstdayofyear, lastdayofyear, tonext, toprev, tofirst, tolast

for P in (Week, Month, Quarter, Year)
    unit = unit_name(P)
    first_day, last_day = Symbol(:firstdayof, unit), Symbol(:lastdayof, unit)
    @eval @doc $("The first day of the $unit that holds a date.") $first_day(date::Dated) = floor(date, $P)
    @eval @doc $("The last day of the $unit that holds a date.") $last_day(date::Dated) =
        floor(date, $P) + $P(1) - Day(1)
end

# The first of `start`, `start + step` and so on that `accept` takes.
function adjust(accept::Function, start::TimeType, step::Period, limit::Integer)
    accept(start) isa Bool || throw(ArgumentError("the function must give a Bool for each date or time"))
    moment = start
    for _ in 1:limit
        accept(moment) && return moment
        moment += step
    end
    throw(ArgumentError("Adjustment limit reached: $limit iterations"))
end

adjust(accept::Function, start::TimeType; step::Period=Day(1), limit::Integer=10_000) =
    adjust(accept, start, step, limit)

# With a function first, a constructor searches on from the parts given, by default in the next shorter unit.
for T in (Date, DateTime, Time), count in 1:length(units(T))
    parts = [Symbol(:part, i) for i in 1:count]
    unit = units(T)[T === Time ? clamp(count + 1, 3, 6) : clamp(count + 1, 3, length(units(T)))]
    @eval (::Type{$T})(accept::Function, $(parts...); step::Period=$unit(1), limit::Integer=10_000) =
        adjust(accept, $T($(parts...)), step, limit)
end

"The next date that is on the weekday given, or that a function accepts. With `same=true`, the date itself counts."
tonext(accept::Function, start::TimeType; step::Period=Day(1), limit::Integer=10_000, same::Bool=false) =
    adjust(accept, same ? start : start + step, step, limit)
tonext(start::TimeType, weekday::Integer; same::Bool=false) = tonext(is_weekday(weekday), start; same)

"As `tonext`, going back in time."
toprev(accept::Function, start::TimeType; step::Period=Day(-1), options...) = tonext(accept, start; step, options...)
toprev(start::TimeType, weekday::Integer; same::Bool=false) = toprev(is_weekday(weekday), start; same)

is_weekday(weekday::Integer) = 1 <= weekday <= 7 ? date -> dayofweek(date) == weekday : throw(KeyError(weekday))

"The first such weekday in the month of a date, or with `of=Year` in its year."
tofirst(date::TimeType, weekday::Integer; of::Union{Type{Year},Type{Month}}=Month) =
    tonext(floor(date, of), weekday; same=true)

"The last such weekday in the month of a date, or with `of=Year` in its year."
tolast(date::TimeType, weekday::Integer; of::Union{Type{Year},Type{Month}}=Month) =
    toprev(floor(date, of) + of(1), weekday)
