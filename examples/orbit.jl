# How well two integrators keep a planet's energy over a thousand orbits.
using Printf

struct Point
    x::Float64
    y::Float64
end

Base.:+(a::Point, b::Point) = Point(a.x + b.x, a.y + b.y)
Base.:*(k::Real, p::Point) = Point(k * p.x, k * p.y)
magnitude(p::Point) = sqrt(p.x^2 + p.y^2)

gravity(position::Point) = -1 / magnitude(position)^3 * position
energy(position::Point, velocity::Point) = magnitude(velocity)^2 / 2 - 1 / magnitude(position)

euler(position::Point, velocity::Point, dt::Float64) = position + dt * velocity, velocity + dt * gravity(position)

function leapfrog(position::Point, velocity::Point, dt::Float64)
    midway = position + dt / 2 * velocity
    velocity += dt * gravity(midway)
    return midway + dt / 2 * velocity, velocity
end

function energy_drift(advance::Function; orbits::Int=1000, steps_per_orbit::Int=10_000)
    position, velocity = Point(1, 0), Point(0, 1)
    initial = energy(position, velocity)
    for _ in 1:orbits*steps_per_orbit
        position, velocity = advance(position, velocity, 2π / steps_per_orbit)
    end
    return abs(energy(position, velocity) / initial - 1)
end

for method in (euler, leapfrog)
    drift, seconds, bytes = @timed energy_drift(method)
    @printf("%-8s  energy off by %.0e  (10 million steps in %.2f s, %d bytes allocated)\n", method, drift, seconds, bytes)
end
