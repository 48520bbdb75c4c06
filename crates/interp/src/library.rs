//! Loading the library from its source into an empty heap.

use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use limpid_builtins::{Builtin, LIBRARY_FOLDER, engine};
use limpid_object::*;

/// Starts the heap, boots it and evaluates the library in `folder`.
pub fn load_library(folder: &Path) -> Outcome<()> {
    limpid_heap::image::start_empty();
    boot();
    limpid_builtins::define_all();
    crate::start_engine();
    let folder = LIBRARY_FOLDER.get_or_init(|| folder.canonicalize().unwrap_or(folder.into()));
    for module in [Module::core(), Module::base(), Module::main()] {
        if module != Module::core() {
            let include = format!("include(path::String) = Core.include({}, path)", module.name());
            limpid_lower::evaluate_source(engine(), module, include.as_bytes(), Symbol::new("none"))?;
        }
        let file = folder.join(format!("{}.jl", module.name()));
        Builtin::Include.run(&[module.value(), JuliaString::new(file.as_os_str().as_bytes()).value()])?;
    }
    Ok(())
}

/// The exceptions on the stack with their traces, for when the library cannot show them.
pub fn describe_failure() -> String {
    let mut text = String::new();
    for (exception, trace) in errors::snapshot().into_iter().rev() {
        _ = writeln!(text, "ERROR: {}", describe(exception).replace("\\n", "\n"));
        for frame in trace.iter().take(40) {
            let name = frame.method.map_or("top-level scope", |method| method.name().text());
            _ = writeln!(text, "  in {name} at {}:{}", frame.file, frame.line);
        }
    }
    text
}
