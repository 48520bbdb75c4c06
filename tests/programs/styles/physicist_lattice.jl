# A physicist's style: Unicode names, keyword parameters, complex vectors and whole-array expressions.
using LinearAlgebra, Printf, Random, Statistics
const N = isempty(ARGS) ? 1 : parse(Int, ARGS[1])

Base.@kwdef struct Ising{T<:AbstractFloat}
    L::Int = 12
    J::T = 1.0
    β::T = 0.45
end

function sweep!(σ, model::Ising, rng)
    (; L, J, β) = model
    for j ∈ axes(σ, 2), i ∈ axes(σ, 1)
        h = σ[mod1(i + 1, L), j] + σ[mod1(i - 1, L), j] + σ[i, mod1(j + 1, L)] + σ[i, mod1(j - 1, L)]
        ΔE = 2J * σ[i, j] * h
        (ΔE ≤ 0 || rand(rng) < exp(-β * ΔE)) && (σ[i, j] *= -1)
    end
    σ
end

energy(σ, J) = -J * sum(σ .* (circshift(σ, (1, 0)) .+ circshift(σ, (0, 1)))) / length(σ)

function simulate(model; sweeps)
    rng = Xoshiro(2024)
    σ = ones(Int8, model.L, model.L)
    E, M = Float64[], Float64[]
    for _ in 1:sweeps
        sweep!(σ, model, rng)
        push!(E, energy(σ, model.J))
        push!(M, abs(mean(σ)))
    end
    (E=mean(E), M=mean(M), χ=model.β * model.L^2 * var(M))
end

function rk4(f, u, t, Δt)
    k₁ = f(u, t)
    k₂ = f(u + Δt / 2 * k₁, t + Δt / 2)
    k₃ = f(u + Δt / 2 * k₂, t + Δt / 2)
    k₄ = f(u + Δt * k₃, t + Δt)
    u + Δt / 6 * (k₁ + 2k₂ + 2k₃ + k₄)
end

function wave_packet(steps; n=32, ħ=1.0)
    x = range(-6, 6, length=n)
    Δx = step(x)
    V = @. x^2 / 2
    ψ = normalize(@. exp(-(x - 1)^2) * cis(0.5x))
    ∇²(ψ) = ([ψ[2:end]; 0] .- 2ψ .+ [0; ψ[1:end-1]]) ./ Δx^2
    schrödinger(ψ, t) = -im / ħ * (-∇²(ψ) / 2 + V .* ψ)
    for s in 1:steps
        ψ = rk4(schrödinger, ψ, s * 1e-3, 1e-3)
    end
    real(ψ' * (x .* ψ)), norm(ψ)
end

function pendulum(steps)
    u = [1.0, 0.0]
    for s in 1:steps
        u = rk4((u, t) -> [u[2], -sin(u[1]) - 1e-4u[2]], u, 0.01s, 0.01)
    end
    u[2]^2 / 2 + 1 - cos(u[1])
end

for β in (0.3, 0.5)
    r = simulate(Ising(; β); sweeps=10N)
    @printf("β = %.2f  E = %8.4f  |M| = %.4f  χ = %.3f\n", β, r.E, r.M, r.χ)
end
@printf("⟨x⟩ = %.5f  ‖ψ‖ = %.6f\n", wave_packet(5N)...)
@printf("pendulum energy %.6f\n", pendulum(100N))
