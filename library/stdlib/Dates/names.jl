# The names of months and weekdays.

export dayname, dayabbr, monthname, monthabbr

"The names of the months and weekdays in one language, whole and short. Add one to `LOCALES` to use it by name."
struct DateLocale
    months::Vector{String}
    months_abbr::Vector{String}
    days_of_week::Vector{String}
    days_of_week_abbr::Vector{String}
end

const ENGLISH = let
    months = ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
              "November", "December"]
    weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    DateLocale(months, [name[1:3] for name in months], weekdays, [name[1:3] for name in weekdays])
end

const LOCALES = Dict{String,DateLocale}("english" => ENGLISH)

to_locale(locale::DateLocale) = locale
to_locale(name::AbstractString) = LOCALES[name]

for (names, kind) in ((ENGLISH.months, "month"), (ENGLISH.days_of_week, "weekday")), (number, name) in enumerate(names)
    for constant in map(Symbol, unique((name, name[1:3])))
        @eval export $constant
        @eval @doc $("The number of the $kind $name, $number.") const $constant = $number
    end
    kind == "weekday" && @eval $(Symbol("is", lowercase(name)))(date::TimeType) = dayofweek(date) == $number
end

for (naming, list, part, what) in ((:monthname, :months, :month, "name of a month"),
                                   (:monthabbr, :months_abbr, :month, "short name of a month"),
                                   (:dayname, :days_of_week, :dayofweek, "name of a weekday"),
                                   (:dayabbr, :days_of_week_abbr, :dayofweek, "short name of a weekday"))
    @eval @doc $("The $what, from its number or from a date.") $naming(number::Integer, locale::DateLocale) =
        locale.$list[number]
    @eval $naming(number::Integer; locale="english") = $naming(number, to_locale(locale))
    @eval $naming(date::TimeType; locale="english") = $naming($part(date), to_locale(locale))
end
