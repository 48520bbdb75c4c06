# Buffers, files and streams of the program's own.
t(f) = try f() catch e; typeof(e) end
pipe = PipeBuffer()
for round in 1:3
    write(pipe, "x"^50, '\n')
    print(length(readline(pipe)), " ")
end
bounded = IOBuffer(maxsize=4)
println((write(bounded, "abc"), write(bounded, "def"), String(take!(bounded))))
io = IOBuffer("é1\nrest"; )
println((peek(io, Char), read(io, Char), readuntil(io, "\nr"), position(io), read(seek(io, 99), String), String(take!(io))))
io = IOBuffer()
write(io, "abcdef")
println((take!(truncate(io, 2)), take!(truncate(io, 2)), isopen(io), (close(io); isopen(io)), t(() -> write(io, 'a'))))

struct Shout <: IO
    target::IO
end
Base.write(io::Shout, byte::UInt8) = write(io.target, UInt8(uppercase(Char(byte))))
println(Shout(stdout), "a", 'b', :c, 12, [1.5])

mktempdir() do directory
    cd(directory) do
        lines = ["line $i " * "é"^(i % 7) for i in 1:400]
        write("long.txt", join(lines, "\r\n"), "\n", "z"^100_000)
        println((readlines("long.txt")[1:400] == lines, countlines("long.txt"), length(last(eachline("long.txt")))))
        open("mixed.txt", "w+") do file
            write(file, "one\ntwo\nthree\n")
            print(readline(seekstart(file)), position(file))
            write(file, "TWO")
            println((read(file, 3), mark(file), read(file, Char), reset(file), filesize(file)))
        end
        open(file -> redirect_stdout(() -> println("moved"), file), "mixed.txt", "a")
        println(repr(read("mixed.txt", String)))
        mkpath("a/b/")
        symlink("a", "link")
        touch("a/b/c")
        cp("a", "copy")
        println(collect(walkdir("copy"; topdown=false)), (islink("link"), isdir("link"), readlink("link"), isfile("none")))
        println(t(() -> cp("a", "a"; force=true)), " ", t(() -> rm("a")), " ", t(() -> open("none")))
        for f in (() -> readdir("none"), () -> mkdir("none/x"), () -> rm("none"), () -> read("none"))
            try f() catch e; println(sprint(showerror, e)) end
        end
        rm("link"; recursive=true)
        println(readdir("a"; join=true))
    end
end
println(map(normpath, ["", "a/..", "a/b/..", "../a/../..", "/../a//b/", "./a/."]), map(splitdir, ["/", "/a", "a//b", "a/"]))
println(map(splitext, [".rc", "a.b/c", "a.", "a/.b.c"]), relpath("/a/b", "/a/c/d"), joinpath("a/", "", "b"))
println(withenv(() -> (ENV["LIMPID_TEST"], "LIMPID_TEST" in keys(ENV)), "LIMPID_TEST" => 1), haskey(ENV, "LIMPID_TEST"))
printstyled(IOContext(stdout, :color => true), "a\nb"; color=:red, bold=true)
println()
