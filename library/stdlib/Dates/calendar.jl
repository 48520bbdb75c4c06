# The Gregorian calendar on plain numbers. Day 1 is the first of January of year 1.

export isleapyear, daysinyear, daysinmonth, dayofyear, dayofweek

"Whether a year, or the year of a date, has a 29th of February."
isleapyear(y::Integer) = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)

"The number of days in a year, or in the year of a date."
daysinyear(y::Integer) = 365 + isleapyear(y)

"The number of days in month `m` of year `y`, or in the month of a date."
daysinmonth(y::Integer, m::Integer) = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[m] + (m == 2 && isleapyear(y))

# Years are counted from March here, which puts the leap day last, and makes each five months 153 days long.
const DAYS_IN_400_YEARS = 146_097
const MARCH_OF_YEAR_0 = -305

days_before_year(y::Int64) = 365y + fld(y, 4) - fld(y, 100) + fld(y, 400)
days_before_month(months_since_march::Int64) = (153months_since_march + 2) ÷ 5

function totaldays(y::Int64, m::Int64, d::Int64)
    years, months = m > 2 ? (y, m - 3) : (y - 1, m + 9)
    return MARCH_OF_YEAR_0 + days_before_year(years) + days_before_month(months) + d - 1
end

function yearmonthday(days::Integer)
    eras, day_of_era = fldmod(Int64(days) - MARCH_OF_YEAR_0, DAYS_IN_400_YEARS)
    years = day_of_era ÷ 365
    days_before_year(years) > day_of_era && (years -= 1)
    day_of_year = day_of_era - days_before_year(years)
    months = (5day_of_year + 2) ÷ 153
    return 400eras + years + (months >= 10), months >= 10 ? months - 9 :
        months + 3, day_of_year - days_before_month(months) + 1
end

"The day of the week, from 1 for Monday to 7 for Sunday."
dayofweek(days::Integer) = mod1(days, 7)

"The day of the year, from 1."
dayofyear(y::Integer, m::Integer, d::Integer) = totaldays(Int64(y), Int64(m), Int64(d)) - totaldays(Int64(y), 1, 0)
