# Finding libraries, functions and variables.
using Libdl

first_line(f) = try f() catch failure; first(split(sprint(showerror, failure), '\n')) end

handle = dlopen("libm.so.6")
println(ccall(dlsym(handle, :cbrt), Cdouble, (Cdouble,), 8), " ", basename(dlpath(handle)), " ", dlpath(handle) in dllist())
println((dlsym(handle, :no_such_name; throw_error=false), dlsym_e(handle, "no_such_name") == C_NULL))
println(first_line(() -> dlsym(handle, :no_such_name)))
println(cglobal((:cbrt, "libm.so.6")) == dlsym(handle, :cbrt), " ", typeof(cglobal(:environ, Ptr{Cstring})))
println(dlclose(handle), " ", dlclose(C_NULL))
println((dlopen("libnowhere"; throw_error=false), find_library(["libnowhere", "libm.so.6"]), find_library("libnowhere")))
println(first_line(() -> ccall((:f, "libnowhere"), Cvoid, ())))

mktempdir() do folder
    symlink(dlpath("libm.so.6"), joinpath(folder, "libelsewhere.$dlext"))
    println(find_library("libelsewhere", [folder]) == joinpath(folder, "libelsewhere"))
    push!(DL_LOAD_PATH, folder)
    println(ccall((:fabs, "libelsewhere"), Cdouble, (Cdouble,), -3))
end
