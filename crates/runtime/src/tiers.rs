//! When code moves from the interpreter to the compiler, and which back end takes it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

use limpid_codegen::tiering::{self, Policy};
use limpid_ir::low::Function;

use crate::Tier;

/// Interpreting this many statements takes about as long as compiling a small function.
const HOT: u32 = 40_000;

static POLICY: OnceLock<Policy> = OnceLock::new();

fn install(function: Function, entry: &'static AtomicUsize, is_wrapper: bool) {
    tiering::install(
        function,
        entry,
        if is_wrapper { Policy::Cranelift } else { POLICY.get().copied().unwrap_or(Policy::Tiered) },
    );
}

pub(crate) fn start(only: Option<Tier>) {
    let (threshold, policy) = match only {
        None => (HOT, Policy::Tiered),
        Some(Tier::Interpreter) => (u32::MAX, Policy::Cranelift),
        Some(Tier::Cranelift) => (0, Policy::Cranelift),
        Some(Tier::Llvm) => (0, Policy::Llvm),
    };
    if policy == Policy::Llvm && tiering::llvm_description().is_none() {
        eprintln!("ERROR: --tier=llvm needs LLVM 15 or later, and none was found. LIMPID_LLVM may name its library.");
        std::process::exit(1);
    }
    POLICY.get_or_init(|| policy);
    limpid_compiler::set_back_end(install);
    limpid_interp::set_tiers(&limpid_compiler::Compiler);
    limpid_interp::set_threshold(threshold);
}

/// The back ends that this machine has, a line for each.
pub fn back_ends() -> String {
    let llvm =
        tiering::llvm_description().unwrap_or_else(|| "no LLVM was found, so hot code stays on Cranelift".into());
    format!("Cranelift (built in)\n{llvm}")
}
