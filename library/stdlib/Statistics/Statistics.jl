"Means, spreads, quantiles and correlations."
module Statistics

export mean, mean!, var, varm, std, stdm, cov, cor, median, median!, middle, quantile, quantile!

include("moments.jl")
include("quantiles.jl")
include("covariance.jl")

end
