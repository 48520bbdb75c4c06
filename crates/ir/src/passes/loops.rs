//! What a loop needs or can spare: polls, the order of its sums, and its hold on buffers.

use super::hoist::defined_in;
use crate::low::{Binary, Effect, Low, Op, Region, Type};
use crate::{Block, Exit, Flow, Graph, Id, Loop};

/// The values that a loop's back edges bring for one parameter of its header.
pub(super) fn carried(graph: &Graph<Low>, flow: &Flow, each: &Loop, position: usize) -> Vec<Id> {
    let edges = flow.predecessors(each.header).zip(graph.brought(flow, each.header, position));
    edges.filter(|edge| each.contains(flow, edge.0)).map(|edge| edge.1).collect()
}

fn has_call(graph: &Graph<Low>, blocks: &[Block], counts_cold: bool) -> bool {
    let mut instructions =
        blocks.iter().filter(|&&block| counts_cold || !graph[block].is_cold).flat_map(|&block| &graph[block].body);
    instructions.any(|&id| match graph[id].op {
        Op::Call(call) => call.effect == Effect::Any || counts_cold && call.effect == Effect::Runtime,
        op => matches!(op, Op::CallSelf(_)),
    })
}

/// A loop between constants this close, or one that shifts its counter away, cannot run for long.
const LONGEST_SHORT_LOOP: u128 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Short,
    Counted,
}

/// What is known of a loop that ends on a test of a variable that each iteration steps.
fn length(graph: &Graph<Low>, flow: &Flow, each: &Loop) -> Option<Length> {
    let steps = |value: Id, counter: Id| match graph[value].op {
        Op::Binary(Binary::Add | Binary::Subtract) if graph[value].operands.contains(&counter) => Some(Length::Counted),
        Op::Binary(Binary::ShiftRight) if graph[value].operands[0] == counter => Some(Length::Short),
        _ => None,
    };
    let tests = each.blocks.iter().filter_map(|&block| match &graph[block].exit {
        Exit::Branch(condition, edges) if edges.iter().any(|edge| !each.contains(flow, edge.target)) => {
            Some(&graph[*condition].operands)
        }
        _ => None,
    });
    let is_small = |value: Id| {
        graph.bits(value).is_some_and(|bits| graph[value].ty.signed(bits).unsigned_abs() <= LONGEST_SHORT_LOOP)
    };
    let of_counter = |(position, &counter): (usize, &Id)| {
        let nexts = carried(graph, flow, each, position);
        let by_steps = nexts.iter().map(|&next| steps(next, counter)).collect::<Option<Vec<_>>>()?.into_iter().max()?;
        let starts_small =
            graph.brought(flow, each.header, position).all(|value| nexts.contains(&value) || is_small(value));
        let tests = tests
            .clone()
            .filter(|operands| operands.iter().any(|&operand| operand == counter || steps(operand, counter).is_some()));
        tests
            .map(
                |operands| {
                    if starts_small && operands.iter().any(|&limit| is_small(limit)) { Length::Short } else { by_steps }
                },
            )
            .min()
    };
    graph[each.header].parameters.iter().enumerate().filter_map(of_counter).min()
}

/// A poll is a branch on a test of the thread's first word. A leaf needs none, and nor does the innermost counted loop of a nest.
pub(super) fn remove_needless_polls(graph: &mut Graph<Low>) {
    let flow = Flow::of(graph);
    let loops = flow.loops();
    let Some(&thread) = graph[Block::ENTRY].parameters.first() else { return };
    let mut blocks: Vec<Block> = Vec::new();
    let mut holds_unpolled = vec![false; loops.len()];
    for (index, each) in loops.iter().enumerate().rev() {
        if let Some(length) =
            length(graph, &flow, each).filter(|_| !holds_unpolled[index] && !has_call(graph, &each.blocks, false))
        {
            let inner = || loops.iter().filter(|inner| inner.parent == Some(index));
            blocks.extend(each.blocks.iter().filter(|&&block| !inner().any(|inner| inner.contains(&flow, block))));
            holds_unpolled[index] = length == Length::Counted;
        }
        each.parent.into_iter().for_each(|parent| holds_unpolled[parent] |= holds_unpolled[index]);
    }
    // A call of compiled code may recur from a cold block too. The runtime's own functions check the depth themselves.
    let calls_compiled = |&id: &Id| match graph[id].op {
        Op::Call(call) => call.effect == Effect::Any && !graph.is_constant(graph[id].operands[0]),
        op => matches!(op, Op::CallSelf(_)),
    };
    if !has_call(graph, &flow.order, false)
        && !flow.order.iter().flat_map(|&block| &graph[block].body).any(calls_compiled)
    {
        blocks.extend(flow.order.iter().filter(|&&block| !loops.iter().any(|each| each.contains(&flow, block))));
    }
    for block in blocks {
        let is_limit = |&operand: &Id| {
            matches!(graph[operand].op, Op::Load(access) if access.region == Region::Volatile)
                && graph[operand].operands[0] == thread
        };
        if let Exit::Branch(condition, edges) = &graph[block].exit
            && graph[*condition].operands.iter().any(is_limit)
        {
            graph[block].exit = Exit::Jump(edges[1].clone());
        }
    }
}

/// Lets the sums and products that a `@simd` loop carries be taken in any order.
pub(super) fn loosen_reductions(graph: &mut Graph<Low>) {
    let flow = Flow::of(graph);
    let loops = flow.loops();
    for &block in &flow.order {
        let mut body = std::mem::take(&mut graph[block].body);
        let is_marked = body.extract_if(.., |id| graph[*id].op == Op::SimdLoop).count() > 0;
        graph[block].body = body;
        let Some(each) = loops.iter().rfind(|each| is_marked && each.contains(&flow, block)) else { continue };
        for (position, total) in graph[each.header].parameters.clone().into_iter().enumerate() {
            for next in carried(graph, &flow, each, position) {
                loosen(graph, next, total, 8);
            }
        }
    }
}

/// Says whether a chain of additions or multiplications leads from `total` to `value`.
fn loosen(graph: &mut Graph<Low>, value: Id, total: Id, depth: usize) -> bool {
    let loose = match graph[value].op {
        _ if value == total || depth == 0 => return value == total,
        Op::Binary(Binary::FloatAdd | Binary::LooseAdd) => Op::Binary(Binary::LooseAdd),
        Op::Binary(Binary::FloatMultiply | Binary::LooseMultiply) => Op::Binary(Binary::LooseMultiply),
        Op::Select => Op::Select,
        _ => return false,
    };
    let links =
        graph[value].operands.clone().into_iter().filter(|&operand| loosen(graph, operand, total, depth - 1)).count();
    if links > 0 {
        graph[value].op = loose;
    }
    links > 0
}

/// LLVM may walk a buffer by a pointer that lies outside it, which would not keep it alive through a collection.
pub(super) fn keep_buffers_alive(graph: &mut Graph<Low>) {
    let flow = Flow::of(graph);
    for each in flow.loops().iter().filter(|each| has_call(graph, &each.blocks, true)).collect::<Vec<_>>() {
        let varying = defined_in(graph, &each.blocks);
        let elements = each
            .blocks
            .iter()
            .flat_map(|&block| &graph[block].body)
            .filter(|&&id| matches!(graph[id].op, Op::Element(_)));
        let mut bases: Vec<Id> = elements
            .map(|&id| graph[id].operands[0])
            .filter(|base| !varying.contains(base) && !graph.is_constant(*base))
            .collect();
        bases.sort_unstable();
        bases.dedup();
        if !bases.is_empty() {
            let keep = graph.add_node(Op::KeepAlive, &bases, Type::Void, 0);
            graph[each.header].body.insert(0, keep);
        }
    }
}
