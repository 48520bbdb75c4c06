# The clipboard, the editor and the pager, which are other programs.

export clipboard, edit, less, @edit, @less

# Each is the command that copies, and the one that pastes.
function clipboard_commands()
    choices = [(`xclip -selection clipboard -in`, `xclip -selection clipboard -out`),
               (`xsel --clipboard --input`, `xsel --clipboard --output`)]
    haskey(ENV, "WAYLAND_DISPLAY") && pushfirst!(choices, (`wl-copy`, `wl-paste --no-newline`))
    found = findfirst(commands -> Sys.which(commands[1][1]) !== nothing, choices)
    found === nothing && error("no clipboard command found, please install xsel or xclip or wl-clipboard")
    return choices[found]
end

"Copies a value, as it prints, to the desktop's clipboard; with no argument, gives the text that is there."
clipboard(x) = (open(io -> print(io, x), clipboard_commands()[1], "w"); nothing)
clipboard() = read(clipboard_commands()[2], String)

# The command in the first of these environment variables that is set.
function chosen_program(variables::Tuple, default::String)
    found = findfirst(name -> !isempty(get(ENV, name, "")), variables)
    return Base.shell_split(found === nothing ? default : ENV[variables[found]])
end

function position_arguments(program::String, path::String, line::Integer)
    line > 0 || return [path]
    program in ("code", "codium") && return ["--goto", "$path:$line"]
    return program in ("subl", "zed", "hx") ? ["$path:$line"] : ["+$line", path]
end

function open_with(words::Vector{String}, path::AbstractString, line::Integer)
    run(Cmd([words; position_arguments(basename(words[1]), abspath(path), line)]))
    return nothing
end

"Opens a file at a line, or a method's source, in the editor that `JULIA_EDITOR`, `VISUAL` or `EDITOR` names."
edit(path::AbstractString, line::Integer=0) = open_with(chosen_program(("JULIA_EDITOR", "VISUAL", "EDITOR"), "vi"), path, line)

"Shows a file from a line, or a method's source, in the pager that `PAGER` names."
less(path::AbstractString, line::Integer=1) = open_with(chosen_program(("PAGER",), "less"), path, line)

function source_place(definition...)
    path, line = functionloc(definition...)
    isfile(path) || error("could not find the source file ", repr(path))
    return path, line
end

edit(f, types...) = edit(source_place(f, types...)...)
less(f, types...) = less(source_place(f, types...)...)

"Opens the method that a call would run in the editor."
macro edit(ex)
    about_call(edit, ex)
end

"Shows the method that a call would run in the pager."
macro less(ex)
    about_call(less, ex)
end
