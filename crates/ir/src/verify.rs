//! Checks that a graph is in SSA form.

use crate::{Block, Flow, Graph, Id, Language};

impl<L: Language> Graph<L> {
    /// Every use is dominated by its definition, and every edge has an argument for each parameter.
    pub fn verify(&self) -> Result<(), String> {
        let flow = Flow::of(self);
        let mut defined_in: Vec<Option<Block>> = vec![None; self.nodes.len()];
        for &block in &flow.order {
            let data = &self[block];
            let check = |defined_in: &[Option<Block>], id: Id| {
                let is_available =
                    self.is_constant(id) || defined_in[id.index()].is_some_and(|home| flow.dominates(home, block));
                if is_available { Ok(()) } else { Err(format!("%{} is not available in block{}", id.0, block.0)) }
            };
            for &id in data.parameters.iter().chain(&data.body) {
                self[id].operands.iter().try_for_each(|&operand| check(&defined_in, operand))?;
                if defined_in[id.index()].replace(block).is_some() {
                    return Err(format!("%{} is defined twice", id.0));
                }
            }
            data.exit.uses().try_for_each(|id| check(&defined_in, id))?;
            if let Some(edge) =
                data.exit.edges().iter().find(|edge| edge.arguments.len() != self[edge.target].parameters.len())
            {
                return Err(format!("block{} gives block{} the wrong number of arguments", block.0, edge.target.0));
            }
        }
        Ok(())
    }
}
