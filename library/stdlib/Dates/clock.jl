# The present, and other ways of counting time.

export now, today, unix2datetime, datetime2unix, rata2datetime, datetime2rata, julian2datetime, datetime2julian

const UNIXEPOCH = value(DateTime(1970))
const JULIANEPOCH = value(DateTime(-4713, 11, 24, 12))

"The time in UTC that is this many seconds after the start of 1970."
unix2datetime(seconds::Real) = DateTime(UTM(UNIXEPOCH + trunc(Int64, 1000 * seconds)))

"The seconds from the start of 1970 to a time in UTC."
datetime2unix(moment::DateTime) = (value(moment) - UNIXEPOCH) / 1000

"The start of the day with this number, where day 1 is the first of January of year 1."
rata2datetime(count::Integer) = DateTime(Date(UTD(count)))

"The number of the day of a date, where day 1 is the first of January of year 1."
datetime2rata(date::TimeType) = days(date)

"The time of this Julian day number."
julian2datetime(count::Real) = DateTime(UTM(JULIANEPOCH + round(Int64, MILLISECONDS_IN_DAY * count)))

"The Julian day number of a time."
datetime2julian(moment::DateTime) = (value(moment) - JULIANEPOCH) / MILLISECONDS_IN_DAY

function local_offset(unix_seconds::Int64)
    # C's `struct tm` is seven words long, and the sixth is `tm_gmtoff`.
    broken_down = zeros(Int64, 7)
    ccall(:localtime_r, Ptr{Cvoid}, (Ptr{Int64}, Ptr{Int64}), [unix_seconds], broken_down)
    return Second(broken_down[6])
end

"The local time, or with `UTC` the universal time."
function now()
    seconds = time()
    return unix2datetime(seconds) + local_offset(floor(Int64, seconds))
end

now(::Type{UTC}) = unix2datetime(time())

"The local date."
today() = Date(now())

Base.sleep(period::Period) = sleep(seconds(period))
Base.Timer(delay::Period; interval::Period=Second(0)) = Timer(seconds(delay); interval=seconds(interval))
Base.timedwait(condition, limit::Period; pollint::Period=Millisecond(100)) =
    timedwait(condition, seconds(limit); pollint=seconds(pollint))
