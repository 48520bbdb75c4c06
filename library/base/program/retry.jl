export retry, ExponentialBackOff

"Gives `n` delays in seconds, each `factor` times the last, varied by up to `jitter` of itself and capped at `max_delay`."
@kwdef struct ExponentialBackOff
    n::Int = 1
    first_delay::Float64 = 0.05
    max_delay::Float64 = 10.0
    factor::Float64 = 5.0
    jitter::Float64 = 0.1
    function ExponentialBackOff(settings::Vararg{Real,5})
        all(>=(0), settings) || error("all inputs must be non-negative")
        return new(settings[1], settings[2], settings[3], settings[4], settings[5])
    end
end

function iterate(b::ExponentialBackOff, (left, delay)=(b.n, min(b.first_delay, b.max_delay)))
    left <= 0 && return nothing
    return delay, (left - 1, min(b.max_delay, delay * b.factor * (1 + b.jitter * (2 * rand() - 1))))
end
length(b::ExponentialBackOff) = b.n
eltype(::Type{ExponentialBackOff}) = Float64

"A function that calls `f`, and after a failure tries again after each of the `delays`, while `check(state, error)` holds."
function retry(f; delays=ExponentialBackOff(), check=nothing)
    return function (arguments...; keywords...)
        next = iterate(delays)
        while next !== nothing
            delay, state = next
            try
                return f(arguments...; keywords...)
            catch failure
                verdict = check === nothing ? true : check(state, failure)
                state, goes_on = verdict isa Tuple ? verdict : (state, verdict)
                goes_on || rethrow()
            end
            sleep(delay)
            next = iterate(delays, state)
        end
        return f(arguments...; keywords...)
    end
end
