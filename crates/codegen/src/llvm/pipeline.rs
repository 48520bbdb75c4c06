//! The passes that LLVM runs. A module is one function that is already inlined, so the interprocedural part of the
//! standard pipeline would only cost time. Tail calls stay calls, so that endless recursion overflows the stack.

const SIMPLIFY: &str = "sroa,early-cse<memssa>,simplifycfg,instcombine,jump-threading,correlated-propagation,\
    simplifycfg,reassociate";

/// Hoists what is invariant, and splits off the iterations in which a bounds check could fail.
const CLEAN_LOOPS: &str = "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,\
    licm<allowspeculation>,simple-loop-unswitch<nontrivial;trivial>),simplifycfg,instcombine,irce,simplifycfg,\
    loop(loop-idiom,indvars,loop-deletion,loop-unroll-full)";

const REMOVE_REDUNDANCY: &str = "sroa,gvn,sccp,instcombine,jump-threading,correlated-propagation,adce,memcpyopt,dse,\
    loop-mssa(licm<allowspeculation>),simplifycfg";

const VECTORISE: &str = "loop(loop-rotate,loop-deletion),loop-vectorize,loop-load-elim,instcombine,\
    simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;hoist-common-insts;\
    sink-common-insts>,slp-vectorizer,vector-combine,loop-unroll<O3>,instcombine,loop-mssa(licm<allowspeculation>),\
    div-rem-pairs,simplifycfg";

pub fn passes(major_version: u32) -> String {
    let passes = format!("function({SIMPLIFY},{CLEAN_LOOPS},{REMOVE_REDUNDANCY},{VECTORISE})");
    // From version 18 on, a pass that is named in text aborts unless one round of it was enough.
    if major_version >= 18 { passes.replace("instcombine", "instcombine<no-verify-fixpoint>") } else { passes }
}
