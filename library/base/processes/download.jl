export download

"""
Saves what is at a URL in a file, by default a temporary one, and gives the file's path. It runs `curl`, which must be
installed. After a failure, a file that was there is unchanged.
"""
function download(url::AbstractString, path::AbstractString=tempname())
    curl = Sys.which("curl")
    curl === nothing && error("`download` needs the program `curl`, which is not on the PATH")
    mktempdir() do folder
        received, complaint = joinpath(folder, "received"), joinpath(folder, "complaint")
        words = [curl, "--fail", "--silent", "--show-error", "--location", "--globoff", "--url", url]
        succeeded = success(pipeline(Cmd(words); stdout=received, stderr=complaint))
        succeeded || error("could not download ", url, ": ", readchomp(complaint))
        open(source -> write(path, source), received)
    end
    return path
end
