# The style of someone from MATLAB: slices, masks, concatenation and growing arrays.
using LinearAlgebra, Statistics
iterations = isempty(ARGS) ? 1 : parse(Int, ARGS[1])

function meshgrid(x, y)
    X = repeat(x', length(y), 1)
    Y = repeat(y, 1, length(x))
    return X, Y
end

function poisson(n, steps)
    X, Y = meshgrid(collect(LinRange(0, 1, n)), collect(LinRange(0, 1, n)))
    F = sin.(pi * X) .* sin.(pi * Y)
    U = zeros(n, n)
    h = 1 / (n - 1)
    residuals = []
    for k = 1:steps
        old = copy(U)
        U[2:end-1, 2:end-1] = 0.25 * (U[1:end-2, 2:end-1] + U[3:end, 2:end-1] + U[2:end-1, 1:end-2] + U[2:end-1, 3:end] + h^2 * F[2:end-1, 2:end-1])
        residuals = [residuals[max(1, end - 8):end]; maximum(abs.(U - old))]
    end
    return U, residuals
end

function kmeans(data, k, steps)
    centres = data[1:k, :]
    labels = zeros(Int, size(data, 1))
    for step = 1:steps
        for i = 1:size(data, 1)
            distances = sum((centres .- data[i, :]') .^ 2, dims=2)
            labels[i] = argmin(distances[:])
        end
        for j = 1:k
            if any(labels .== j)
                centres[j, :] = mean(data[labels.==j, :], dims=1)
            end
        end
    end
    return centres, labels
end

function gauss(A, b)
    M = [A b]
    n = size(A, 1)
    for c = 1:n
        _, p = findmax(abs.(M[c:n, c]))
        M[[c, c + p - 1], :] = M[[c + p - 1, c], :]
        M[c, :] = M[c, :] / M[c, c]
        for r = setdiff(1:n, c)
            M[r, :] -= M[r, c] * M[c, :]
        end
    end
    return M[:, end]
end

U, residuals = poisson(12, 5 * iterations)
println(round(maximum(U), digits=6), " ", length(residuals))

t = 1:30
data = hcat(cos.(t) .+ 3 * (t .% 3), sin.(2t) .- 2 * (t .% 3))
centres, labels = kmeans(data, 3, iterations + 1)
display(round.(sortslices(centres, dims=1), digits=3))

worst = 0
for trial = 1:iterations
    A = [1 / (i + j + trial % 5) for i = 1:6, j = 1:6] + I
    x = gauss(A, ones(6))
    global worst = max(worst, norm(A * x .- 1))
end
println(worst < 1e-12)
