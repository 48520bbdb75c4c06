//! A graph as text.

use std::fmt::{Display, Formatter, Result};

use crate::{Edge, Exit, Graph, Id, Language};

impl<L: Language> Graph<L> {
    fn list(&self, ids: &[Id]) -> String {
        let name = |&id: &Id| if self.is_constant(id) { self[id].op.to_string() } else { format!("%{}", id.0) };
        ids.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    fn edge(&self, edge: &Edge) -> String {
        let arguments =
            if edge.arguments.is_empty() { String::new() } else { format!("({})", self.list(&edge.arguments)) };
        format!("block{}{arguments}", edge.target.0)
    }
}

impl<L: Language> Display for Graph<L> {
    fn fmt(&self, out: &mut Formatter) -> Result {
        for block in self.reverse_postorder() {
            let data = &self[block];
            let parameters: Vec<String> =
                data.parameters.iter().map(|&id| format!("%{}::{}", id.0, self[id].ty)).collect();
            writeln!(out, "block{}({}):{}", block.0, parameters.join(", "), if data.is_cold { " cold" } else { "" })?;
            for &id in &data.body {
                writeln!(out, "    %{}::{} = {}({})", id.0, self[id].ty, self[id].op, self.list(&self[id].operands))?;
            }
            let edges = data.exit.edges().iter().map(|edge| self.edge(edge)).collect::<Vec<_>>().join(", ");
            let operands = self.list(data.exit.operands());
            match &data.exit {
                Exit::Jump(_) => writeln!(out, "    jump {edges}"),
                Exit::Branch(..) => writeln!(out, "    branch {operands} to {edges}"),
                Exit::Switch(_, cases, _) => writeln!(out, "    switch {operands} in {cases:?} to {edges}"),
                Exit::Try(_) => writeln!(out, "    try {edges}"),
                Exit::Return(_) => writeln!(out, "    return {operands}"),
                Exit::Unreachable => writeln!(out, "    unreachable"),
            }?;
        }
        Ok(())
    }
}
