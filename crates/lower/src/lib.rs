//! Turns expressions into linear code, and drives top-level evaluation. It knows nothing of the types of values, and
//! runs macros and top-level code through a [`Host`].
//!
//! The passes, in order: `import` makes the tree; `expand` runs macros; `desugar` leaves a few core kinds; `scopes`
//! turns names into variables; `captures` finds what closures share; `linearize` decides on boxes and emits
//! statements; `tidy` removes those that are not needed.
#![forbid(unsafe_code)]

mod build;
mod captures;
pub mod code;
mod context;
mod desugar;
mod driver;
mod expand;
mod export;
mod flow;
mod head;
mod hygiene;
mod import;
mod inspect;
mod linearize;
mod modules;
mod pipeline;
mod print;
mod quasiquote;
mod scopes;
mod tidy;
mod tree;
mod unit;
mod values;
mod verify;

use limpid_heap::Value;
use limpid_object::{Module, Outcome};

pub use driver::{evaluate, evaluate_source, parse_to_value};
pub use limpid_syntax::Rule;
pub use pipeline::{lower, lower_generated, macroexpand};

/// What runs Julia code.
pub trait Host {
    /// Calls `arguments[0]` on the rest, in the latest world.
    fn call_latest(&self, arguments: &[Value]) -> Outcome<Value>;
    /// Runs a top-level expression in the latest world, keeping its constants alive meanwhile.
    fn run_toplevel(&self, module: Module, code: code::Code) -> Outcome<Value>;
}
