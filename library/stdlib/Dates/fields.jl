# The parts of a date or time, and its place in the week, month and year.

export year, month, day, week, yearmonth, monthday, yearmonthday, dayofmonth, hour, minute, second, millisecond,
    microsecond, nanosecond, quarterofyear, dayofquarter, dayofweekofmonth, daysofweekinmonth

const Dated = Union{Date,DateTime}

days(date::Date) = value(date)
days(moment::DateTime) = fld(value(moment), MILLISECONDS_IN_DAY)

"The year, month and day of a date, as a tuple."
yearmonthday(date::TimeType) = yearmonthday(days(date))

"The year and month of a date, as a tuple."
yearmonth(date) = Base.front(yearmonthday(date))

"The month and day of a date, as a tuple."
monthday(date) = Base.tail(yearmonthday(date))

"The year of a date."
year(date) = yearmonthday(date)[1]

"The month of a date, from 1 to 12."
month(date) = yearmonthday(date)[2]

"The day of the month, from 1."
day(date) = yearmonthday(date)[3]

"The same as `day`."
dayofmonth(date) = day(date)

"The quarter of the year, from 1 to 4."
quarterofyear(date) = cld(month(date), 3)
quarter(date) = quarterofyear(date)

"The ISO week of the year: week 1 is the one that holds the first Thursday."
week(days::Integer) = cld(dayofyear(yearmonthday(days + 4 - dayofweek(days))...), 7)
week(date::TimeType) = week(days(date))

for (part, P, limit) in ((:hour, Hour, 24), (:minute, Minute, 60), (:second, Second, 60),
                         (:millisecond, Millisecond, 1000),
                         (:microsecond, Microsecond, 1000), (:nanosecond, Nanosecond, 1000))
    @eval @doc $("The $part of a time, from 0 to $(limit - 1).") $part(time::Time) = value(time) ÷ $(scale(P)) % $limit
    @eval (::Type{$P})(time::Union{Time,DateTime}) = $P($part(time))
    scale(P) >= scale(Millisecond) && @eval $part(moment::DateTime) = $part(Time(moment))
end

for (part, P) in ((:year, Year), (:quarter, Quarter), (:month, Month), (:week, Week), (:day, Day))
    @eval (::Type{$P})(date::Dated) = $P($part(date))
end

isleapyear(date::TimeType) = isleapyear(year(date))
daysinyear(date::TimeType) = daysinyear(year(date))
daysinmonth(date::TimeType) = daysinmonth(yearmonth(date)...)
dayofyear(date::TimeType) = dayofyear(yearmonthday(date)...)
dayofweek(date::TimeType) = dayofweek(days(date))

"The day of the quarter, from 1."
dayofquarter(date::TimeType) = days(date) - days(firstdayofquarter(date)) + 1

"Which of its weekday in its month a date is: 2 for the second Monday."
dayofweekofmonth(date::TimeType) = cld(day(date), 7)

"How many times the weekday of a date comes in its month."
daysofweekinmonth(date::TimeType) = dayofweekofmonth(date) + (daysinmonth(date) - day(date)) ÷ 7
