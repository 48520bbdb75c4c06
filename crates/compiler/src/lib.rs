//! Infers linear code, builds it into typed SSA, and emits one low-level IR. It knows nothing of the back ends, but
//! for one function that installs their code.

mod build;
mod emit;
mod entries;
mod escape;
mod infer;
mod promote;
mod structure;
mod template;
mod typed;
mod unit;
mod validity;

pub use entries::Compiler;
pub use unit::{BackEnd, Unit, set_back_end};
