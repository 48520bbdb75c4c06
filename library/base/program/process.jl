# The start and end of the program.

export ARGS, PROGRAM_FILE, exit, atexit, isinteractive, @main

"The arguments that followed the script on the command line."
const ARGS = String[]

"The script's path as it was given on the command line, or an empty string."
global PROGRAM_FILE::String = ""

const EXIT_HOOKS = Any[]
const IS_INTERACTIVE = Ref(false)

"Whether a person is typing the program at a prompt."
isinteractive() = IS_INTERACTIVE[]

function start_program(program_file::String, arguments::Vector{Any})
    global PROGRAM_FILE = program_file
    for argument in arguments
        push!(ARGS, argument)
    end
    Sys.count_processors()
    return nothing
end

const ENTRY_POINTS = Module[]

"Marks this module's `main`, as in `function (@main)(args)`. If Main sees it, it runs on `ARGS` after the script."
macro main(arguments...)
    push!(ENTRY_POINTS, __module__)
    isempty(arguments) && return esc(:main)
    return esc(Expr(:call, :main, arguments...))
end

# Gives the exit status.
function run_main()
    length(ENTRY_POINTS) > 0 && isdefined(Main, :main) && binding_module(Main, :main) in ENTRY_POINTS || return 0
    status = Main.main(ARGS)
    status isa Union{Nothing,Integer} || error("The return value of `main` should be `nothing` or convertible to `Cint`")
    return status === nothing ? 0 : Int(Cint(status))
end

"Has `f` called, with the exit status if it takes one, when the program ends. The last one added runs first."
atexit(f::Function) = (push!(EXIT_HOOKS, f); nothing)

run_exit_hook(hook, status::Integer) = applicable(hook, Cint(status)) ? hook(Cint(status)) : hook()

"Runs the `atexit` hooks and ends the program with the given status."
function exit(status::Integer=0)
    while length(EXIT_HOOKS) > 0
        try
            invokelatest(run_exit_hook, pop!(EXIT_HOOKS), status)
        catch
            invokelatest(report_uncaught, Core.exception_stack())
        end
    end
    Core.exit(Int(status))
end
