# The calendar of the C library, in the local time zone.

export TmStruct, strftime, strptime, systemsleep

"C's `struct tm`, from seconds since 1970 or from its nine fields. `month` counts from 0, and `year` from 1900."
TmStruct

@eval mutable struct TmStruct
    $((:($part::Cint) for part in (:sec, :min, :hour, :mday, :month, :year, :wday, :yday, :isdst))...)
    utc_offset::Clong
    zone::Ptr{UInt8}
end

TmStruct(parts::Vararg{Integer,9}) = TmStruct(parts..., 0, C_NULL)
TmStruct() = TmStruct(zeros(Int, 9)...)

function TmStruct(seconds::Real)
    moment = TmStruct()
    result = ccall(:localtime_r, Ptr{Cvoid}, (Ref{Int}, Ref{TmStruct}), floor(Int, seconds), moment)
    systemerror("localtime", result == C_NULL)
    return moment
end

Base.time(moment::TmStruct) = Float64(ccall(:mktime, Int, (Ref{TmStruct},), moment))

"Writes a `TmStruct`, or seconds since 1970, in a format of C's `strftime`."
function strftime(format::AbstractString, moment::TmStruct)
    text = Vector{UInt8}(undef, 64 * (ncodeunits(format) + 2))
    n = ccall(:strftime, Csize_t, (Ptr{UInt8}, Csize_t, Cstring, Ref{TmStruct}), text, length(text), format, moment)
    return String(resize!(text, n))
end
strftime(format::AbstractString, seconds::Real) = strftime(format, TmStruct(seconds))
strftime(moment::Union{Real,TmStruct}) = strftime("%c", moment)

"Reads a `TmStruct` from text in a format of C's `strptime`."
function strptime(format::AbstractString, text::AbstractString)
    moment = TmStruct()
    rest = ccall(:strptime, Ptr{UInt8}, (Cstring, Cstring, Ref{TmStruct}), text, format, moment)
    return rest == C_NULL ? throw(ArgumentError("invalid arguments")) : moment
end
strptime(text::AbstractString) = strptime("%c", text)

"Pauses the whole program, with all its tasks, for that many seconds."
function systemsleep(seconds::Real)
    whole, part = divrem(round(Int, seconds * 1e9), 1_000_000_000)
    return ccall(:nanosleep, Cint, (Ptr{Int}, Ptr{Cvoid}), [whole, part], C_NULL)
end
