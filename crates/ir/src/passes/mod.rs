//! Optimising low-level functions. Cranelift takes the result as it is, and LLVM goes on from it.

mod copies;
mod hoist;
mod loops;
mod number;
mod thread;
pub mod tiering;
mod version;

use crate::low::{Function, Low, Op, Type};
use crate::{Graph, Id};

/// Threading and numbering feed each other, and rarely need more rounds than this.
const MOST_ROUNDS: usize = 5;

pub fn optimize(function: &mut Function) {
    let graph = &mut function.graph;
    graph.clean();
    thread::run(graph);
    for _ in 0..MOST_ROUNDS {
        let has_folded = number::run(graph);
        graph.clean();
        if !thread::run(graph) && !has_folded {
            break;
        }
    }
    loops::remove_needless_polls(graph);
    graph.clean();
    loops::loosen_reductions(graph);
    if hoist::run(graph) {
        number::run(graph);
        graph.clean();
    }
}

/// What pays only in code that is then vectorised and scheduled.
pub fn prepare_for_llvm(function: &mut Function) {
    version::run(&mut function.graph);
    loops::keep_buffers_alive(&mut function.graph);
}

impl Graph<Low> {
    pub fn bits(&self, value: Id) -> Option<u128> {
        match self[value].op {
            Op::Constant(low, high) => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        }
    }

    fn constant(&mut self, ty: Type, bits: u128) -> Id {
        let bits = bits & ty.mask();
        self.add_node(Op::Constant(bits as u64, (bits >> 64) as u64), &[], ty, 0)
    }

    /// An instruction's value, given those of its operands.
    fn folded(&self, id: Id, bits: impl Fn(Id) -> Option<u128>) -> Option<u128> {
        let node = &self[id];
        match node.op {
            Op::Binary(_) | Op::Unary(_) | Op::Test(_) | Op::Convert(_) => {
                let operands: smallvec::SmallVec<[u128; 2]> =
                    node.operands.iter().map(|&operand| bits(operand)).collect::<Option<_>>()?;
                crate::low::fold(node.op, self[node.operands[0]].ty, node.ty, &operands)
            }
            Op::Select => bits(node.operands[if bits(node.operands[0])? == 0 { 2 } else { 1 }]),
            _ => None,
        }
    }

    fn unrefined(&self, mut value: Id) -> Id {
        while self[value].op == Op::Refine {
            value = self[value].operands[0];
        }
        value
    }
}

/// The edge that an exit takes when its condition has these bits.
fn taken_edge(exit: &crate::Exit, bits: u128) -> Option<&crate::Edge> {
    match exit {
        crate::Exit::Branch(_, edges) => Some(&edges[usize::from(bits == 0)]),
        crate::Exit::Switch(_, cases, edges) => {
            Some(&edges[cases.iter().position(|&case| u128::from(case) == bits).unwrap_or(cases.len())])
        }
        _ => None,
    }
}
