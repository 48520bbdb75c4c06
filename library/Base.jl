# Base, part by part. A part's signatures and top-level code use only the parts before it.

using Core.Intrinsics

# Base adds constructors to these.
import Core: Tuple, NamedTuple, Number, Real, AbstractFloat, Integer, Signed, Unsigned, Bool, Int8, Int16,
    Int32, Int64, Int128, UInt8, UInt16, UInt32, UInt64, UInt128, Int, UInt, Float16, Float32, Float64,
    AbstractChar, Char, AbstractString, String, Symbol, Ref, Ptr, AbstractArray, DenseArray, Array, Memory,
    Expr, Pair
import Core: SimpleVector, TypeName, TypeofVararg, TypeofBottom, Builtin, @doc, @__doc__

export Base

include("base/essentials.jl")
include("base/numbers.jl")
include("base/tuples.jl")
include("base/arrays.jl")
include("base/collections.jl")
include("base/text.jl")
include("base/number_text.jl")
include("base/meta.jl")
include("base/program.jl")
include("base/tasks.jl")
include("base/number_text/bigfloat_settings.jl")
include("base/number_text/namespaces.jl")
include("base/processes.jl")
include("base/logging.jl")
include("base/program/core_names.jl")

public @assume_effects, @constprop, @locals, @propagate_inbounds, Checked, DL_LOAD_PATH, Generator, ImmutableDict,
    IteratorEltype, IteratorSize, Pairs, cconvert, checked_length, depwarn, escape_raw_string, front, isbinaryoperator,
    isdone, isexported, isexpr, isidentifier, isoperator, ispublic, issingletontype, isunaryoperator, moduleroot,
    notnothing, operator_associativity, operator_precedence, remove_linenums!, rename, rest, split_rest, summarysize,
    tail, unsafe_convert
