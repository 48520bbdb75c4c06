//! The back end for hot code. LLVM is opened at run time, and is given each function as text.

mod api;
mod discovery;
mod instructions;
mod pipeline;
mod session;
mod writer;

use std::path::{Path, PathBuf};

use limpid_ir::low::Function;
use limpid_ir::{Block, Exit, Graph};

use crate::observe;
use session::Session;

pub struct Llvm {
    session: Session,
    path: PathBuf,
    compiled_count: usize,
}

/// What differs between the versions of LLVM that read a function's text.
#[derive(Clone, Copy)]
struct Dialect {
    /// Whether `llvm.minimum` and `llvm.maximum` can be compiled for x86.
    has_minimum: bool,
}

/// The function as LLVM's IR, not yet optimised.
pub fn text(function: &Function) -> String {
    writer::module(function, &function.name, Dialect { has_minimum: true })
}

impl Llvm {
    /// The library that `$LIMPID_LLVM` names, or else the newest that works of those installed.
    pub fn open() -> Option<Llvm> {
        discovery::candidates().iter().find_map(|path| Llvm::open_at(path).ok())
    }

    pub fn open_at(path: &Path) -> Result<Llvm, String> {
        let mut llvm = Llvm { session: Session::open(path)?, path: path.into(), compiled_count: 0 };
        // Only compiling shows that a library knows this processor and all our passes.
        let mut graph = Graph::default();
        graph[Block::ENTRY].exit = Exit::Return(Default::default());
        llvm.load(&Function { name: "probe".into(), graph, results: Vec::new() }, |_| false)?;
        Ok(llvm)
    }

    pub fn description(&self) -> String {
        format!("LLVM {} ({})", self.session.version, self.path.display())
    }

    /// The address of the function's entry. The code outlives this value.
    pub fn compile(&mut self, function: &Function) -> Result<usize, String> {
        debug_assert_eq!(function.verify(), Ok(()), "{function}");
        let (entry, bytes) = self.load(function, observe::is_dumped)?;
        observe::name_for_perf(entry, bytes, &function.name, "llvm");
        Ok(entry)
    }

    fn load(&mut self, function: &Function, is_dumped: fn(&str) -> bool) -> Result<(usize, usize), String> {
        self.compiled_count += 1;
        // The number makes the symbol unique, and leads so that no name is one that LLVM reserves.
        let symbol = format!("{}:{}", self.compiled_count, function.name.replace('\0', ""));
        let major = self.session.version.major;
        let module = self.session.parse(&writer::module(function, &symbol, Dialect { has_minimum: major >= 18 }))?;
        module.optimise(&pipeline::passes(major))?;
        if is_dumped("llvm") {
            eprintln!("{}", module.text());
        }
        if is_dumped("asm") {
            eprintln!("{}", module.assembly()?);
        }
        module.load(&symbol)
    }
}
