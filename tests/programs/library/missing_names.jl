# Each of these is a public name of Julia: either it is defined, or its error says that Limpid lacks it.
using InteractiveUtils

function is_accounted_for(m::Module, name::Symbol)
    try
        getglobal(m, name)
        return true
    catch failure
        return occursin("Limpid does not have", sprint(showerror, failure))
    end
end

@show is_accounted_for(Main, :code_typed) is_accounted_for(Main, Symbol("@code_llvm")) is_accounted_for(Base, :TTY)
@show is_accounted_for(Sys, :JIT) is_accounted_for(Main, :TTY) is_accounted_for(Main, :no_such_name)
