//! Prints the tree of each file named on the command line, one top-level statement to a line.

use limpid_syntax::{NodeKind, Rule, parse};
use std::io::{BufWriter, Result, Write, stdout};

fn main() -> Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    for path in std::env::args().skip(1) {
        let text = std::fs::read(&path)?;
        let parsed = parse(&text, 0, 1, Rule::All);
        writeln!(out, "==== {path}")?;
        if let NodeKind::Expr(_, statements) = &parsed.tree.kind {
            statements.iter().try_for_each(|statement| writeln!(out, "{statement}"))?;
        }
        for diagnostic in &parsed.diagnostics {
            writeln!(out, "{}", diagnostic.render(&text, &path, 1))?;
        }
    }
    out.flush()
}
