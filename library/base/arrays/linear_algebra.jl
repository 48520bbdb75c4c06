# Operators on matrices that Base names and LinearAlgebra defines.

export var"'", adjoint, transpose, kron, kron!

const var"'" = adjoint

"The Kronecker product: each element of the first argument times the whole of the second."
function kron end

"Stores the Kronecker product of the last two arguments in the first."
function kron! end
