# Loading packages from a folder, exploring types, retrying, and an entry point.
using InteractiveUtils
t(f) = try f() catch e; typeof(e) end
folder = mktempdir()
write(joinpath(folder, "Greeter.jl"), "module Greeter\nexport greet\n__precompile__(false)\ngreet() = :hello\nend\n")
push!(LOAD_PATH, folder)
@eval using Greeter
println((greet(), parentmodule(Greeter), basename(pathof(Greeter)), t(() -> @eval using Absent)))
abstract type Animal end
struct Dog <: Animal end
struct Cat{T} <: Animal end
speak(::Dog) = "woof"
name = :mine
println(subtypes(Animal), supertypes(Dog), subtypes(Dog), length(methodswith(Dog, speak)), (@which speak(Dog())).name)
println((getfield(Main, :speak)(Dog()), getfield(Main, :name), nameof(Main)))
attempts = 0
flaky() = (global attempts += 1) < 3 ? error("not yet") : attempts
println(retry(flaky; delays=[0, 0])(), " ", t(retry(error; delays=ExponentialBackOff(n=2, first_delay=0))))
println(include_string(ex -> :(2 * $ex), Main, "1\n4"))
function (@main)(arguments)
    println("main ", arguments)
end
