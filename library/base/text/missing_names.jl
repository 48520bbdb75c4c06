# The public names of Julia 1.12 that Limpid lacks, by module. Errors and `tools/coverage.jl` read this list.

const MISSING_NAMES = (
    ("Base",
        "@threadcall @world AtomicMemory AtomicMemoryRef DEPOT_PATH GenericMemory GenericMemoryRef
         __has_internal_change atreplinit code_lowered code_typed disable_sigint reenable_sigint
         setcpuaffinity",
        "AsyncCondition IOServer OS_HANDLE TTY active_project dup escape_microsoft_c_args exit_on_sigint
         get_extension identify_package jit_total_bytes load_path locate_package reseteof runtests
         shell_escape_csh shell_escape_wincmd text_colors windowserror"),
    ("Base.Docs",
        "@var",
        ""),
    ("Base.Filesystem",
        "File JL_O_APPEND JL_O_ASYNC JL_O_CLOEXEC JL_O_CREAT JL_O_DIRECT JL_O_DIRECTORY JL_O_DSYNC JL_O_EXCL
         JL_O_FSYNC JL_O_LARGEFILE JL_O_NDELAY JL_O_NOATIME JL_O_NOCTTY JL_O_NOFOLLOW JL_O_NONBLOCK
         JL_O_PATH JL_O_RANDOM JL_O_RDONLY JL_O_RDWR JL_O_RSYNC JL_O_SEQUENTIAL JL_O_SHORT_LIVED JL_O_SYNC
         JL_O_TEMPORARY JL_O_TMPFILE JL_O_TRUNC JL_O_WRONLY futime",
        ""),
    ("Base.GC",
        "",
        "enable_logging logging_enabled"),
    ("Base.Libc",
        "FILE",
        ""),
    ("Base.Order",
        "ordtype",
        ""),
    ("Base.Sort",
        "SMALL_ALGORITHM SMALL_THRESHOLD",
        ""),
    ("Base.Sys",
        "BINDIR CPU_NAME JIT STDLIB",
        ""),
    ("Core",
        "AtomicMemory AtomicMemoryRef GenericMemory GenericMemoryRef",
        ""),
    ("Libdl",
        "BundledLazyLibraryPath LazyLibrary LazyLibraryPath",
        ""),
    ("LinearAlgebra",
        "BunchKaufman CholeskyPivoted GeneralizedSVD GeneralizedSchur LAPACK bunchkaufman bunchkaufman! inertia
         ordschur ordschur!",
        "haszero matprod_dest zeroslike"),
    ("LinearAlgebra.BLAS",
        "blascopy! dotc dotu gbmv gbmv! gemmt gemmt! geru! her! her2k her2k! herk herk! hpmv! rot! sbmv sbmv! scal
         spmv! spr! syr! syr2k syr2k! syrk syrk!",
        ""),
    ("InteractiveUtils",
        "@activate @code_llvm @code_lowered @code_native @code_typed @code_warntype @time_imports @trace_compile
         @trace_dispatch code_llvm code_native code_warntype",
        ""),
)

# The names that the module of this full name lacks: those that Julia exports, and those that are only public.
function missing_names(path::String)
    entry = findfirst(entry -> entry[1] == path, MISSING_NAMES)
    exported, unexported = entry === nothing ? ("", "") : tail(MISSING_NAMES[entry])
    return (exported=Symbol.(split(exported)), unexported=Symbol.(split(unexported)))
end

module_path(m::Module) = join(fullname(m), '.')

# The module that would have given `name` to `scope` in Julia, or `nothing`.
function module_that_lacks(scope::Module, name::Symbol)
    for m in (scope, Core.binding_module(scope, name))
        m isa Module && any(names -> name in names, missing_names(module_path(m))) && return m
    end
    used = Core.module_usings(scope)
    found = findlast(m -> name in missing_names(module_path(m)).exported, used)
    return found === nothing ? nothing : used[found]
end
