//! Runs linear code on boxed values, with inline caches and counters. It knows nothing of machine code: where code
//! turns hot, it asks the [`Tiers`] above it.

mod body;
mod calls;
mod confined;
mod library;
mod run;
mod site;
mod specialization;

use std::cell::Cell;
use std::sync::OnceLock;

use limpid_heap::Value;
use limpid_lower::code::Label;
use limpid_object::{Outcome, World};

pub use body::{Body, Forward, Source};
pub use calls::{call, call_at, call_latest, poll, set_global, start_engine};
pub use confined::call_confined;
pub use library::{describe_failure, load_library};
pub use site::Site;
pub use specialization::{BoxedEntry, Specialization, dispatch_key};

/// Whether to compile code that has not been compiled yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urge {
    Never,
    /// Unless it holds untyped code of the program's own that has never run, which would be compiled with no guesses.
    IfInformed,
    Always,
}

/// The compiler, as the interpreter sees it.
pub trait Tiers: Sync {
    /// Gives the specialisation a boxed entry, if it can be compiled.
    fn compile(&self, specialization: &'static Specialization, urge: Urge);
    /// Whether what was compiled for it still holds in that world.
    fn holds_in(&self, specialization: &'static Specialization, world: World) -> bool;
    /// Runs compiled code from a loop's header until it leaves the loop, and gives the statement to go on from. It
    /// gives none if there is no code for these slots.
    fn run_loop(
        &self,
        within: &'static Specialization,
        header: Label,
        slots: &mut [Value],
        urge: Urge,
    ) -> Option<Outcome<Label>>;
    fn return_type(&self, signature: Value, world: World) -> Value;
}

static TIERS: OnceLock<&'static dyn Tiers> = OnceLock::new();

thread_local! {
    /// The heat, about one unit for each statement run, at which code is compiled.
    static THRESHOLD: Cell<u32> = const { Cell::new(u32::MAX) };
}

pub fn set_tiers(tiers: &'static dyn Tiers) {
    TIERS.get_or_init(|| tiers);
}

/// Whether code is interpreted for a while before it is compiled.
pub fn is_profiling() -> bool {
    THRESHOLD.get() > 0
}

/// Sets the heat at which code is compiled, and gives the old one. `u32::MAX` is never reached.
pub fn set_threshold(heat: u32) -> u32 {
    THRESHOLD.replace(heat)
}
