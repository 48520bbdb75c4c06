using InteractiveUtils

global counter::Int = 1
global unset
@show swapglobal!(Main, :counter, 2) modifyglobal!(Main, :counter, +, 5) replaceglobal!(Main, :counter, 7, 8)
@show replaceglobal!(Main, :counter, 7, 9) counter setglobalonce!(Main, :unset, 1) setglobalonce!(Main, :unset, 2) unset
cells = [10]
GC.@preserve cells let p = pointer(cells)
    @show unsafe_swap!(p, 11) unsafe_modify!(p, *, 2) unsafe_replace!(p, 22, 1) unsafe_replace!(p, 22, 2) cells
end
@show Core.arrayset(true, cells, 4, 1) Core.arrayref(true, cells, 1) Core.arraysize(cells, 1) Core.Task === Task

guard = ReentrantLock()
conflicts = @lock_conflicts @sync for _ in 1:3
    @async lock(yield, guard)
end
@show conflicts

stream = Base.BufferStream()
reader = @async collect(eachline(stream))
print(stream, "one\nt")
yield()
println(stream, "wö")
close(stream)
@show fetch(reader) stream eof(stream)

moment = Libc.strptime("%Y-%m-%d %H:%M", "2020-03-04 05:06")
@show moment.year moment.yday Libc.strftime("%d/%m/%y %H.%M", moment) Libc.strftime("%F", time(moment) + 86400)
@show length(Sys.cpu_info()) >= 1 Base.Filesystem.S_IRWXG Base.Filesystem.S_IWUSR

either(::Int, _) = 1
either(_, ::Int) = 2
@show Base.isambiguous(methods(either)...)

mktempdir() do folder
    @show isfifo(Libc.mkfifo(joinpath(folder, "pipe"), 0o600)) 0 < diskstat(folder).available <= diskstat(folder).total
    Base.Filesystem.unlink(joinpath(folder, "pipe"))
    mkpath(joinpath(folder, "Tiny", "src"))
    write(joinpath(folder, "Tiny", "src", "Tiny.jl"), "module Tiny end")
    write(joinpath(folder, "Tiny", "Project.toml"), "name = \"Tiny\"\nversion = \"0.3.1\"\n")
    Base.Filesystem.cptree(joinpath(folder, "Tiny"), joinpath(folder, "Copy"))
    @show readdir(folder) readdir(joinpath(folder, "Copy"))
    # A stand-in for the desktop's clipboard program.
    write(joinpath(folder, "xclip"), "#!/bin/sh\ncase \"\$*\" in *-o*) /bin/cat \"\$0.held\";; *) /bin/cat > \"\$0.held\";; esac\n")
    chmod(joinpath(folder, "xclip"), 0o700)
    withenv("PATH" => folder * ":" * ENV["PATH"], "WAYLAND_DISPLAY" => nothing) do
        clipboard([1, 2])
        @show clipboard()
    end
end
