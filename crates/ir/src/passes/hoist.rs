//! Moving out of loops what they do not change.

use super::number::{class, clobbered_in};
use crate::low::{Binary, Low, Op, Region};
use crate::{Block, Exit, Flow, Graph, Id, Loop, Operands};

/// Nothing is mapped below this address.
const LOWEST_ADDRESS: u128 = 1 << 16;

/// Gives each loop one block that leads into it, and leads nowhere else.
pub(super) fn add_preheaders(graph: &mut Graph<Low>) -> (Flow, Vec<Loop>) {
    let flow = Flow::of(graph);
    for each in flow.loops() {
        let entries: Vec<(Block, u32)> =
            flow.incoming(each.header).iter().copied().filter(|edge| !each.contains(&flow, edge.0)).collect();
        if !matches!(entries[..], [(only, _)] if matches!(graph[only].exit, Exit::Jump(_))) {
            let before = graph.add_block(graph[each.header].is_cold);
            let parameters: Operands = graph[each.header]
                .parameters
                .clone()
                .into_iter()
                .map(|own| graph.add_parameter(before, graph[own].ty))
                .collect();
            graph[before].exit = Exit::Jump(each.header.with(&parameters));
            entries.into_iter().for_each(|(from, edge)| graph[from].exit.edges_mut()[edge as usize].target = before);
        }
    }
    graph.forward_single_edges();
    let flow = Flow::of(graph);
    let loops = flow.loops();
    (flow, loops)
}

impl Graph<Low> {
    /// A block with one edge to it needs no parameters.
    fn forward_single_edges(&mut self) {
        let (flow, mut aliases) = (Flow::of(self), crate::clean::Aliases::new(self.nodes.len()));
        for &block in &flow.order {
            if let [(from, edge)] = *flow.incoming(block) {
                let arguments = std::mem::take(&mut self[from].exit.edges_mut()[edge as usize].arguments);
                self[block]
                    .parameters
                    .drain(..)
                    .zip(arguments)
                    .for_each(|(parameter, argument)| aliases.set(parameter, argument));
            }
        }
        self.replace_uses(&flow.order, &aliases);
    }
}

/// For each value, whether these blocks define it.
pub(super) fn defined_in(graph: &Graph<Low>, blocks: &[Block]) -> foldhash::HashSet<Id> {
    blocks.iter().flat_map(|&block| graph[block].parameters.iter().chain(&graph[block].body)).copied().collect()
}

/// Says whether there is any loop.
pub(super) fn run(graph: &mut Graph<Low>) -> bool {
    let (flow, loops) = add_preheaders(graph);
    for each in loops.iter().rev() {
        let (before, clobbered) = (flow.dominator(each.header), clobbered_in(graph, &each.blocks));
        let mut varying = defined_in(graph, &each.blocks);
        for &block in each.blocks.iter().filter(|&&block| !graph[block].is_cold).collect::<Vec<_>>() {
            let mut body = std::mem::take(&mut graph[block].body);
            let hoisted: Vec<Id> = body
                .extract_if(.., |id| {
                    let node = &graph[*id];
                    let can_move = match node.op {
                        Op::Binary(
                            Binary::Divide | Binary::DivideSigned | Binary::Remainder | Binary::RemainderSigned,
                        ) => false,
                        Op::Binary(_)
                        | Op::Unary(_)
                        | Op::Test(_)
                        | Op::Convert(_)
                        | Op::Select
                        | Op::FusedMultiplyAdd
                        | Op::Element(_) => true,
                        Op::Load(access) => {
                            let is_mapped =
                                graph.bits(node.operands[0]).is_none_or(|address| address >= LOWEST_ADDRESS);
                            access.is_safe
                                && is_mapped
                                && access.region != Region::Volatile
                                && clobbered >> class(access) & 1 == 0
                        }
                        _ => false,
                    };
                    can_move && !node.operands.iter().any(|operand| varying.contains(operand)) && varying.remove(id)
                })
                .collect();
            graph[block].body = body;
            graph[before].body.extend(hoisted);
        }
    }
    !loops.is_empty()
}
