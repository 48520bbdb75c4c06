# What Julia prints and what C prints come out in order, and nothing is lost when C ends the process.
function alternate(count)
    for i in 1:count
        println("Julia ", i)
        @ccall printf("C %d\n"::Cstring; i::Cint)::Cint
        Libc.flush_cstdio()
    end
end
alternate(2)
print("direct: ")
ccall(:write, Cssize_t, (Cint, Ptr{UInt8}, Csize_t), 1, "written\n", 8)
println("last")
ccall(:_exit, Cvoid, (Cint,), 0)
