# Docstrings for the names whose methods are spread over many files, or are generated.

for (name, text) in (
    (:(:), "Makes a range, as in `1:n` or `1:2:n`. As an index, it stands for a whole dimension."),
    (:(*), "Multiplies numbers or matrices, or joins strings."),
    (:(/), "Divides. Two integers give a float."),
    (:(=>), "Makes a `Pair`."),
    (:adjoint, "The conjugate transpose, also written with a trailing apostrophe."),
    (:transpose, "A matrix with its rows and columns exchanged, sharing its elements."),
    (:reinterpret, "The same bits as another type: of one value, or of a whole array."),
    (Symbol("'"), "The postfix operator for `adjoint`."),
    (Symbol("@cmd"), "Makes the `Cmd` that backticks stand for."),
    (:pi, "The ratio of a circle's circumference to its diameter, also written `π`."),
)
    Core.set_doc!(Base, name, text)
end
Core.set_doc!(Broadcast, :dotview, "The part of an array that `a[i...] .= x` writes to.")
