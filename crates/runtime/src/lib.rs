//! Joins the stages into a running system: the image, the stack, the tiers, and a program from start to exit. It knows
//! nothing of the terminal.

mod program;
mod tiers;

use std::path::PathBuf;

pub use program::run;
pub use tiers::back_ends;

/// The heap that the library was loaded into.
pub struct Image(&'static [u8]);

impl Image {
    /// # Safety
    /// As for [`limpid_heap::image::start_from`].
    pub unsafe fn new(bytes: &'static [u8]) -> Image {
        Image(bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Interpreter,
    Cranelift,
    Llvm,
}

/// Paths, code and arguments are bytes, as Julia's strings are.
pub enum Step {
    Include(Vec<u8>),
    Evaluate(Vec<u8>),
    /// Evaluates, and shows the result.
    Show(Vec<u8>),
    StandardInput,
}

#[derive(Default)]
pub struct Program {
    pub steps: Vec<Step>,
    /// `PROGRAM_FILE`.
    pub file: Vec<u8>,
    pub arguments: Vec<Vec<u8>>,
    /// The one tier that all code is held to.
    pub tier: Option<Tier>,
    pub stresses_collector: bool,
    /// The folder to load the library from, in place of the image.
    pub library: Option<PathBuf>,
}
