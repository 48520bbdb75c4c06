# The closest common supertype.

export typejoin

"The closest type, other than a union, that is a supertype of all the arguments."
typejoin() = Union{}
typejoin(T) = T
typejoin(A, B, C, rest...) = fold_arguments(typejoin, A, B, C, rest...)

@assume_effects :foldable function typejoin(A, B)
    A isa TypeVar && return typejoin(A.ub, B)
    B isa TypeVar && return typejoin(A, B.ub)
    A <: B && return B
    B <: A && return A
    A isa UnionAll && return UnionAll(A.var, typejoin(A.body, B))
    B isa UnionAll && return UnionAll(B.var, typejoin(A, B.body))
    A isa Union && return typejoin(typejoin(A.a, A.b), B)
    B isa Union && return typejoin(A, typejoin(B.a, B.b))
    A.name === Tuple.name && B.name === Tuple.name && return join_tuples(typejoin, A, B)
    while !(B <: A.name.wrapper)
        A = A.super
    end
    while B.name !== A.name
        B = B.super
    end
    return join_parameters(A.name.wrapper, A.parameters, B.parameters, 1)
end

# Fixes each parameter on which both agree, and leaves the others free.
function join_parameters(wrapper, a::SimpleVector, b::SimpleVector, i::Int)
    i > length(a) && return wrapper
    a[i] === b[i] && !has_free_typevars(a[i]) && return join_parameters(wrapper{a[i]}, a, b, i + 1)
    return UnionAll(wrapper.var, join_parameters(wrapper.body, a, b, i + 1))
end

fixed_length(T::DataType) = isvatuple(T) ? length(T.parameters) - 1 : length(T.parameters)

function join_from(join, Joined, parameters::SimpleVector, i::Int)
    i > length(parameters) && return Joined
    return join_from(join, join(Joined, unwrapva(parameters[i])), parameters, i + 1)
end

# Joins element by element as far as both reach; what is left of either becomes one `Vararg`.
function join_tuples(join, A::DataType, B::DataType)
    a, b = A.parameters, B.parameters
    joined = ()
    i = 1
    while i <= fixed_length(A) && i <= fixed_length(B)
        joined = (joined..., join(a[i], b[i]))
        i += 1
    end
    i > length(a) && i > length(b) && return Tuple{joined...}
    return Tuple{joined...,Vararg{join_from(join, join_from(join, Union{}, a, i), b, i)}}
end

# As `typejoin`, but `Nothing` and `Missing` stay as members of a union. Collections widen by this.
@assume_effects :foldable function promote_typejoin(A, B)
    Absent = Union{Nothing,Missing}
    Joined = typejoin(typesplit(A, Absent), typesplit(B, Absent))
    return Union{A,B,Joined}
end

# The element type that widening would reach from values of the inferred type `T`.
@assume_effects :foldable function promote_typejoin_union(T)
    T isa Union && return promote_typejoin(promote_typejoin_union(T.a), promote_typejoin_union(T.b))
    T isa DataType && T.name === Tuple.name && !isvatuple(T) || return T
    fields = ()
    for Field in T.parameters
        fields = (fields..., Field isa Union ? typejoin(Field.a, Field.b) : promote_typejoin_union(Field))
    end
    return Tuple{fields...}
end
