//! Jump threading: an edge that brings constants goes straight to where the tests that follow would send it.
//!
//! This is what dissolves a union such as the result of `iterate`, and leaves each `for` a plain loop.

use foldhash::HashMap;

use super::copies::Copies;
use super::taken_edge;
use crate::low::{Low, Op};
use crate::{Block, Edge, Exit, Flow, Graph, Id};

/// The most instructions and blocks that are copied for one edge.
const MOST_INSTRUCTIONS: usize = 24;
const MOST_BLOCKS: usize = 8;

/// Says whether anything changed.
pub(super) fn run(graph: &mut Graph<Low>) -> bool {
    let flow = Flow::of(graph);
    let mut routes = Vec::new();
    let mut known = HashMap::default();
    for &block in &flow.order {
        for (number, edge) in graph[block].exit.edges().iter().enumerate() {
            if flow.incoming(edge.target).len() > 1 {
                known.clear();
                if let Exit::Branch(condition, _) = graph[block].exit {
                    known.insert(condition, u128::from(number == 0));
                }
                let route = route(graph, &flow, edge, &mut known);
                routes.extend((!route.is_empty()).then_some((block, number, route)));
            }
        }
    }
    if routes.is_empty() {
        return false;
    }
    let mut copies = Copies::default();
    let mut redirections = Vec::new();
    for (block, number, route) in routes {
        let chain: Vec<Block> = route.iter().map(|step| copies.block(graph, step.0)).collect();
        for (position, (_, mut edge)) in route.into_iter().enumerate() {
            edge.target = chain.get(position + 1).copied().unwrap_or(edge.target);
            graph[chain[position]].exit = Exit::Jump(edge);
            graph[chain[position]].is_cold |= graph[block].is_cold;
        }
        redirections.push((block, number, chain[0]));
    }
    redirections.into_iter().for_each(|(block, number, copy)| graph[block].exit.edges_mut()[number].target = copy);
    copies.restore(graph);
    graph.clean();
    true
}

/// The blocks that an edge certainly passes through, each with the edge that it leaves by, up to the last decided test.
fn route(graph: &Graph<Low>, flow: &Flow, start: &Edge, known: &mut HashMap<Id, u128>) -> Vec<(Block, Edge)> {
    let (mut steps, mut decided, mut size) = (Vec::new(), 0, 0);
    let mut edge = start;
    while steps.len() < MOST_BLOCKS && !flow.is_loop_header(edge.target) {
        let data = &graph[edge.target];
        let bits = |known: &HashMap<Id, u128>, value: Id| graph.bits(value).or_else(|| known.get(&value).copied());
        for (&parameter, &argument) in data.parameters.iter().zip(&edge.arguments) {
            bits(known, argument).map(|bits| known.insert(parameter, bits));
        }
        size += data.body.len();
        if known.is_empty()
            || size > MOST_INSTRUCTIONS
            || data.body.iter().any(|&id| matches!(graph[id].op, Op::Call(_) | Op::CallSelf(_)))
        {
            break;
        }
        for &id in &data.body {
            graph.folded(id, |operand| bits(known, operand)).map(|bits| known.insert(id, bits));
        }
        let next = match &data.exit {
            Exit::Jump(next) => Some(next),
            exit => exit
                .operands()
                .first()
                .and_then(|&condition| taken_edge(exit, bits(known, condition)?))
                .inspect(|_| decided = steps.len() + 1),
        };
        let Some(next) = next else { break };
        steps.push((edge.target, next.clone()));
        edge = next;
    }
    steps.truncate(decided);
    steps
}
