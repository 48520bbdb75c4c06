# What the parser makes of a name.

has_name_class(name::Union{Symbol,AbstractString}, bit::Int) = Core.name_class(Symbol(name)) & bit != 0

"Whether `name` is spelled as an ordinary variable is."
isidentifier(name::Symbol) = has_name_class(name, 1)
isidentifier(name::AbstractString) = !('\0' in name) && has_name_class(name, 1)

"Whether `name` is an operator."
isoperator(name::Union{Symbol,AbstractString}) = has_name_class(name, 2)

"Whether `name` can stand before its operand."
isunaryoperator(name::Symbol) = has_name_class(name, 4)

"Whether `name` can stand between two operands."
isbinaryoperator(name::Symbol) = has_name_class(name, 8)

"Whether `name` can stand after its operand."
ispostfixoperator(name::Union{Symbol,AbstractString}) = has_name_class(name, 16)

is_syntactic_operator(name::Symbol) = has_name_class(name, 32)
is_id_start_char(c::AbstractChar) = isvalid(c) && isidentifier(string(c))
is_id_char(c::AbstractChar) = isvalid(c) && isidentifier(string('_', c))

"How tightly a binary operator binds, from 1 for assignment upwards; 0 for any other name."
operator_precedence(name::Symbol) = Int(Core.operator_precedence(name))
operator_precedence(other) = 0

"Whether a chain of this operator groups to the `:left`, to the `:right`, or `:none` of the two."
function operator_associativity(name::Symbol)
    level = operator_precedence(name)
    if level in (1, 2, 3, 4, 5, 6, 8, 15) || level == 0 && isunaryoperator(name) || name === :^
        return :right
    end
    return level in (0, 7) || name in (:+, :++, :*) ? :none : :left
end
