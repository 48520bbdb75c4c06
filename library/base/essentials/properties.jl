# Dot syntax. It comes first, since `Core.name` is itself a call of `getproperty`.

export getproperty, setproperty!, propertynames, hasproperty

"The value of `x.name`: a field, unless a method says otherwise."
getproperty(x, name::Symbol) = getfield(x, name)
getproperty(m::Module, name::Symbol) = getglobal(m, name)
getproperty(t::Tuple, i::Int) = getfield(t, i)

"Carries out `x.name = value`, converting the value to the field's type."
function setproperty!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    return setfield!(x, name, value isa T ? value : convert(T, value))
end

setproperty!(t::Tuple, i::Int, value) = setfield!(t, i, value)

function setproperty!(m::Module, name::Symbol, value)
    T = Core.get_binding_type(m, name)
    return setglobal!(m, name, T === nothing || value isa T ? value : convert(T, value))
end

dotgetproperty(x, name) = getproperty(x, name)

"The names that can follow `x.`."
propertynames(x) = fieldnames(typeof(x))
propertynames(m::Module) = names(m)
propertynames(x, private::Bool) = propertynames(x)

"Whether `name` is among the `propertynames` of `x`."
hasproperty(x, name::Symbol) = name in propertynames(x)
