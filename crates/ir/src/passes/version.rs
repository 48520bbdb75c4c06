//! Loop versioning: bounds checks on a loop's counter are tested once, for its first and last value.
//!
//! If they hold, a copy of the loop without them runs, which can be vectorised. If not, the loop runs as it was, and
//! throws at the right iteration.

use foldhash::{HashMap, HashSet};

use super::copies::Copies;
use super::hoist::{add_preheaders, defined_in};
use super::loops::carried;
use crate::low::{Binary, Low, Op, Test, Type};
use crate::{Block, Exit, Flow, Graph, Id, Loop};

const LARGEST_LOOP: usize = 600;
/// Counters and lengths within this many bits cannot wrap as they are stepped and added.
const SAFE_BITS: u32 = 61;

struct Versioning<'a> {
    graph: &'a mut Graph<Low>,
    before: Block,
    varying: HashSet<Id>,
    /// The parameters that go up or down by one in each iteration: the first value, and the step.
    counters: HashMap<Id, (Id, i128)>,
    holds: Id,
}

pub(super) fn run(graph: &mut Graph<Low>) {
    let (flow, loops) = add_preheaders(graph);
    let mut copies = Copies::default();
    let size = |each: &Loop| each.blocks.iter().map(|&block| graph[block].body.len()).sum::<usize>();
    let candidates: Vec<&Loop> = loops
        .iter()
        .filter(|each| each.is_innermost && !graph[each.header].is_cold && size(each) <= LARGEST_LOOP)
        .collect();
    let plans: Vec<_> = candidates.into_iter().filter_map(|each| Some((each, plan(graph, &flow, each)?))).collect();
    for (each, (holds, checks)) in &plans {
        let fast: HashMap<Block, Block> =
            each.blocks.iter().map(|&block| (block, copies.block(graph, block))).collect();
        for (block, &copy) in &fast {
            graph[copy]
                .exit
                .edges_mut()
                .iter_mut()
                .for_each(|edge| edge.target = fast.get(&edge.target).copied().unwrap_or(edge.target));
            if let Some(&(_, passing)) = checks.iter().find(|check| check.0 == *block) {
                graph[copy].exit = Exit::Jump(graph[copy].exit.edges()[passing].clone());
            }
        }
        let before = flow.dominator(each.header);
        let slow = graph[before].exit.edges()[0].clone();
        graph[before].exit = Exit::Branch(*holds, Box::new([fast[&each.header].with(&slow.arguments), slow]));
    }
    if !plans.is_empty() {
        copies.restore(graph);
    }
    graph.clean();
}

/// The condition under which some checks pass throughout the loop, and each one's block and passing edge.
fn plan(graph: &mut Graph<Low>, flow: &Flow, each: &Loop) -> Option<(Id, Vec<(Block, usize)>)> {
    let before = flow.dominator(each.header);
    let mut counters = HashMap::default();
    for (position, &counter) in
        graph[each.header].parameters.iter().enumerate().filter(|(_, id)| graph[**id].ty == Type::I64)
    {
        let steps: Vec<_> =
            carried(graph, flow, each, position).into_iter().map(|next| offset_from(graph, next, counter)).collect();
        if let Some(step @ (1 | -1)) = steps[0].filter(|_| steps.iter().all(|step| *step == steps[0])) {
            counters.insert(counter, (graph[before].exit.edges()[0].arguments[position], step));
        }
    }
    let (varying, holds) = (defined_in(graph, &each.blocks), graph.constant(Type::I8, 1));
    let mut versioning = Versioning { graph, before, varying, counters, holds };
    let latches: Vec<Block> = flow.predecessors(each.header).filter(|&from| each.contains(flow, from)).collect();
    let leaving = |graph: &Graph<Low>, block: Block| match &graph[block].exit {
        Exit::Branch(condition, edges) => edges
            .iter()
            .position(|edge| !each.contains(flow, edge.target))
            .map(|out| (*condition, out, edges[out].target)),
        _ => None,
    };
    let exits: Vec<_> =
        each.blocks.iter().filter_map(|&block| Some((block, leaving(versioning.graph, block)?))).collect();
    let (cold, ends): (Vec<_>, Vec<_>) = exits.into_iter().partition(|(_, exit)| versioning.graph[exit.2].is_cold);
    let ends = ends.into_iter().filter(|end| latches.iter().all(|&latch| flow.dominates(end.0, latch)));
    let (end, last_iteration) = ends
        .into_iter()
        .find_map(|(block, (condition, out, _))| Some((block, versioning.last_iteration(condition, out == 0)?)))?;
    let mut checks = Vec::new();
    for (block, (condition, out, _)) in cold {
        // A check after the test that ends the loop is not reached in the last iteration.
        let last =
            if flow.dominates(end, block) { versioning.add_constant(last_iteration, -1) } else { last_iteration };
        if versioning.require_throughout(condition, out == 1, last).is_some() {
            checks.push((block, 1 - out));
        }
    }
    (!checks.is_empty()).then_some((versioning.holds, checks))
}

fn offset_from(graph: &Graph<Low>, value: Id, base: Id) -> Option<i128> {
    match (graph[value].op, &graph[value].operands[..]) {
        _ if value == base => Some(0),
        (Op::Binary(Binary::Add), &[inner, step]) if inner == base => Some(Type::I64.signed(graph.bits(step)?)),
        _ => None,
    }
}

impl Versioning<'_> {
    fn emit(&mut self, op: Op, a: Id, b: Id) -> Id {
        let ty = if let Op::Test(_) = op { Type::I8 } else { self.graph[a].ty };
        self.graph.append(self.before, op, &[a, b], ty, 0)
    }

    fn add_constant(&mut self, value: Id, constant: i128) -> Id {
        let constant = self.graph.constant(Type::I64, constant as u128);
        self.emit(Op::Binary(Binary::Add), value, constant)
    }

    fn require(&mut self, test: Test, a: Id, b: Id) {
        let holds = self.emit(Op::Test(test), a, b);
        self.holds = self.emit(Op::Binary(Binary::And), self.holds, holds);
    }

    fn require_small(&mut self, value: Id) {
        let (shifted, limit) =
            (self.add_constant(value, 1 << (SAFE_BITS - 1)), self.graph.constant(Type::I64, 1 << SAFE_BITS));
        self.require(Test::Less, shifted, limit);
    }

    /// How much a value grows in each iteration, if it is a sum of counters and values that the loop does not change.
    fn slope(&self, value: Id, depth: usize) -> Option<i128> {
        let node = &self.graph[value];
        let both =
            || Some((self.slope(node.operands[0], depth.checked_sub(1)?)?, self.slope(node.operands[1], depth - 1)?));
        match node.op {
            _ if !self.varying.contains(&value) => Some(0),
            Op::Parameter => self.counters.get(&value).map(|counter| counter.1),
            Op::Binary(Binary::Add) => both().map(|(a, b)| a + b),
            Op::Binary(Binary::Subtract) => both().map(|(a, b)| a - b),
            _ => None,
        }
    }

    /// Such a value in the first iteration.
    fn first(&mut self, value: Id) -> Id {
        match self.counters.get(&value) {
            Some(counter) => counter.0,
            None if self.varying.contains(&value) => {
                let [a, b] = [0, 1].map(|position| self.first(self.graph[value].operands[position]));
                self.emit(self.graph[value].op, a, b)
            }
            None => value,
        }
    }

    /// The number, from 0, of the iteration in which a test ends the loop, if not before.
    fn last_iteration(&mut self, condition: Id, ends_when: bool) -> Option<Id> {
        let (Op::Test(test), &[a, b]) = (self.graph[condition].op, &self.graph[condition].operands[..]) else {
            return None;
        };
        let closing = Some(self.slope(a, 4)? - self.slope(b, 4)?)
            .filter(|slope| slope.abs() == 1 && self.graph[a].ty == Type::I64)?;
        // The loop ends when `a - b` comes to this, from the side on which it goes on.
        let extra = match (test, ends_when, closing) {
            (Test::Equal, true, _) | (Test::NotEqual, false, _) => 0,
            (Test::Less | Test::LessSigned, false, 1) | (Test::LessOrEqual | Test::LessOrEqualSigned, true, -1) => 0,
            (Test::LessOrEqual | Test::LessOrEqualSigned, false, 1) | (Test::LessSigned, true, -1) => 1,
            _ => return None,
        };
        let (a, b) = (self.first(a), self.first(b));
        let (low, high) = if closing == 1 { (a, b) } else { (b, a) };
        let (gap, zero) = (self.emit(Op::Binary(Binary::Subtract), high, low), self.graph.constant(Type::I64, 0));
        self.require_small(low);
        self.require_small(high);
        self.require(Test::LessOrEqualSigned, zero, gap);
        if matches!(test, Test::Less | Test::LessOrEqual) {
            self.require(Test::LessOrEqualSigned, zero, low);
        }
        Some(self.add_constant(gap, extra))
    }

    /// Requires a comparison to have one outcome in every iteration up to `last`.
    fn require_throughout(&mut self, condition: Id, outcome: bool, last: Id) -> Option<()> {
        let node = self.graph[condition].clone();
        match (node.op, &node.operands[..]) {
            _ if !self.varying.contains(&condition) => {
                let wanted = self.graph.constant(Type::I8, outcome.into());
                self.require(Test::Equal, condition, wanted);
            }
            (Op::Binary(kind @ (Binary::And | Binary::Or)), &[a, b]) if (kind == Binary::And) == outcome => {
                self.require_throughout(a, outcome, last)?;
                self.require_throughout(b, outcome, last)?;
            }
            (
                Op::Test(test @ (Test::Less | Test::LessOrEqual | Test::LessSigned | Test::LessOrEqualSigned)),
                &[a, b],
            ) => {
                let is_unit = |slope: &i128| slope.abs() <= 1 && self.graph[a].ty == Type::I64;
                let slopes = [self.slope(a, 4).filter(is_unit)?, self.slope(b, 4).filter(is_unit)?];
                let starts = [a, b].map(|side| self.first(side));
                let ends = [0, 1].map(|side| match slopes[side] {
                    0 => starts[side],
                    slope => self.emit(
                        Op::Binary(if slope == 1 { Binary::Add } else { Binary::Subtract }),
                        starts[side],
                        last,
                    ),
                });
                // Neither side wraps, so a comparison that comes out alike at both ends does so between.
                let limit = self.graph.constant(Type::I64, 1 << SAFE_BITS);
                for side in (0..2).filter(|&side| slopes[side] != 0) {
                    for value in [starts[side], ends[side]] {
                        if matches!(test, Test::Less | Test::LessOrEqual) {
                            self.require(Test::Less, value, limit)
                        } else {
                            self.require_small(value)
                        }
                    }
                }
                let wanted = self.graph.constant(Type::I8, outcome.into());
                for [a, b] in [starts, ends] {
                    let found = self.emit(node.op, a, b);
                    self.require(Test::Equal, found, wanted);
                }
            }
            _ => return None,
        }
        Some(())
    }
}
