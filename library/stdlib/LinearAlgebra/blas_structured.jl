# The routines that read one triangle of a matrix, which `uplo` names as 'U' or 'L'.

using ..LinearAlgebra: Symmetric, Hermitian, UpperTriangular, LowerTriangular, UnitUpperTriangular, UnitLowerTriangular

export symv, symv!, hemv, hemv!, symm, symm!, hemm, hemm!, trmv, trmv!, trsv, trsv!, trmm, trmm!, trsm, trsm!

is_first_choice(code::AbstractChar, choices::String) =
    code in choices ? code == choices[1] : throw(ArgumentError("expected '$(choices[1])' or '$(choices[2])', got '$code'"))

mirrored(Kind::Type, uplo::AbstractChar, A::AbstractMatrix) = Kind(A, is_first_choice(uplo, "UL") ? :U : :L)
in_order(side::AbstractChar, A::AbstractMatrix, B::AbstractMatrix) = is_first_choice(side, "LR") ? (A, B) : (B, A)

for (prefix, Kind) in ((:sy, Symmetric), (:he, Hermitian))
    mv, mv!, mm, mm! = Symbol.(prefix, (:mv, :mv!, :mm, :mm!))
    reading = "reading `A` as `$(nameof(Kind))`"
    @eval begin
        @doc $("Replaces `y` by `α * A * x + β * y`, $reading.") $mv!(uplo::AbstractChar, α::Number, A::AbstractMatrix,
            x::AbstractVector, β::Number, y::AbstractVector) = mul!(y, mirrored($Kind, uplo, A), x, α, β)
        @doc $("`α * A * x`, $reading.") $mv(uplo::AbstractChar, α::Number, A::AbstractMatrix, x::AbstractVector) =
            α * $mv(uplo, A, x)
        $mv(uplo::AbstractChar, A::AbstractMatrix, x::AbstractVector) = mirrored($Kind, uplo, A) * x
        @doc $("Replaces `C` by `α * A * B + β * C`, $reading. With side `'R'`, `A` comes second.") $mm!(side::AbstractChar,
            uplo::AbstractChar, α::Number, A::AbstractMatrix, B::AbstractMatrix, β::Number, C::AbstractMatrix) =
            mul!(C, in_order(side, mirrored($Kind, uplo, A), B)..., α, β)
        @doc $("`α * A * B`, $reading. With side `'R'`, `A` comes second.") $mm(side::AbstractChar, uplo::AbstractChar,
            α::Number, A::AbstractMatrix, B::AbstractMatrix) = α * $mm(side, uplo, A, B)
        $mm(side::AbstractChar, uplo::AbstractChar, A::AbstractMatrix, B::AbstractMatrix) =
            *(in_order(side, mirrored($Kind, uplo, A), B)...)
    end
end

function triangle(uplo::AbstractChar, trans::AbstractChar, diag::AbstractChar, A::AbstractMatrix)
    upper, lower = is_first_choice(diag, "UN") ? (UnitUpperTriangular, UnitLowerTriangular) : (UpperTriangular, LowerTriangular)
    return oriented(trans, is_first_choice(uplo, "UL") ? upper(A) : lower(A))
end

"`A * x` for a triangle of `A`, oriented as in `gemm!`, whose diagonal is ones if `diag` is `'U'`."
trmv(uplo::AbstractChar, trans::AbstractChar, diag::AbstractChar, A::AbstractMatrix, x::AbstractVector) =
    triangle(uplo, trans, diag, A) * x

"`A \\ x`, with `A` as in `trmv`."
trsv(uplo::AbstractChar, trans::AbstractChar, diag::AbstractChar, A::AbstractMatrix, x::AbstractVector) =
    triangle(uplo, trans, diag, A) \ x

"`α * A * B`, or `α * B * A` with side `'R'`, with `A` as in `trmv`."
trmm(side::AbstractChar, uplo::AbstractChar, trans::AbstractChar, diag::AbstractChar, α::Number, A::AbstractMatrix,
     B::AbstractMatrix) = α * *(in_order(side, triangle(uplo, trans, diag, A), B)...)

"`α * (A \\ B)`, or `α * B / A` with side `'R'`, with `A` as in `trmv`."
function trsm(side::AbstractChar, uplo::AbstractChar, trans::AbstractChar, diag::AbstractChar, α::Number, A::AbstractMatrix,
              B::AbstractMatrix)
    T = triangle(uplo, trans, diag, A)
    return α * (is_first_choice(side, "LR") ? T \ B : B / T)
end

for f in (:trmv, :trsv, :trmm, :trsm)
    @eval @doc $("As `$f`, storing the result in the last argument.") $(Symbol(f, :!))(arguments...) =
        copyto!(last(arguments), $f(arguments...))
end
