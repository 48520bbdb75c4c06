using Dates

failure(f) = try f() catch e; sprint(showerror, e) end

date, moment, time = Date(2020, 1, 31), DateTime(1969, 7, 20, 20, 17, 40, 50), Time(13, 5, 0, 250)
println(date, " ", moment, " ", time, " ", (date, moment, time), " ", [date], [Day(2)], " ", Date(-1))
println(yearmonthday(moment), (hour(moment), millisecond(moment), week(date), dayofyear(moment), dayname(moment), monthabbr(date)))
println(date + Month(1), " ", date - Year(1) + Week(2), " ", date + Day(1) + Month(1), " ", moment + Hour(5), " ", time + Hour(12))
println(date - Date(2000), "; ", canonicalize(DateTime(date) - moment), "; ", Day(1) + Hour(2) - Minute(5), "; ", Day(7) / Day(2))
println(Day(1) == Hour(24), date < DateTime(2020, 1, 31, 1), date == DateTime(date), length(Set([Week(1), Day(7)])), Minute(Hour(2)))
println(collect(date:Month(1):Date(2020, 4, 30)), length(date:Date(2021)), Date(2020, 2, 14) in date:Week(1):Date(2021))
println(length(date:Day(-2):Date(2020)), isempty(date:Day(1):Date(2020)), " ", (date:Day(1):Date(2021))[30], " ", Day(1):Day(2):Day(6))
println(firstdayofweek(date), " ", lastdayofmonth(Date(2024, 2)), " ", lastdayofquarter(moment), " ", tonext(date, Monday), " ", tolast(date, Sunday))
println(floor(moment, Minute(15)), " ", round(moment, Day), " ", ceil(date, Month), " ", round(Minute(90), Hour), " ", Date(isleapyear, 2021))
println(Dates.format(moment, "E, U d yy \\at I:MM p .sss"), " | ", Dates.format(moment, RFC1123Format), " | ", dateformat"yyyy/mm\d")
println(Date("20200102", "yyyymmdd"), " ", DateTime("3 feb 2001 4:05 PM", dateformat"d u y I:M p"), " ", Time("1:02:03.5"), " ", tryparse(Date, "x"))
println(datetime2unix(moment), " ", unix2datetime(1e9), " ", datetime2julian(DateTime(2000)), " ", abs(now(UTC) - now()) <= Day(1))
println(all(n -> Dates.value(Date(yearmonthday(Date(Dates.UTD(n)))...)) == n, -800:13:800))
foreach(println ∘ failure, (() -> Date(2021, 2, 29), () -> Time(24), () -> Date("2020/01/01"), () -> Date("2020-01-01x"), () -> Day(Hour(6))))
display([Date(2020) Day(1)])
