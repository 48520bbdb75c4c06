//! Values of unknown type that are probably of a few known ones.
//!
//! Where guarded paths join the generic one, the result's type is wide. Holding it as a split union whose last member
//! is any boxed value keeps the likely results raw, and lets later tests of it be threaded away.

use foldhash::HashMap;
use limpid_builtins::{Builtin, Fact};
use limpid_heap::Value;
use limpid_ir::{Block, Graph, Id};
use limpid_object::{any, identical};

use super::Repr;
use crate::typed::{Op, Typed};

const MOST_GUESSES: usize = 4;

/// The representation of each block parameter that gains from guesses.
pub(super) fn representations(graph: &Graph<Typed>, order: &[Block]) -> HashMap<Id, Repr> {
    let is_wide = |id: Id| !graph[id].ty.is_leaf() && Repr::of(graph[id].ty) == Repr::Boxed;
    let edges = order.iter().filter(|&&block| !graph[block].is_cold).flat_map(|&block| graph[block].exit.edges());
    let flows: Vec<(Id, Id)> = edges
        .flat_map(|edge| edge.arguments.iter().copied().zip(graph[edge.target].parameters.iter().copied()))
        .filter(|&(_, parameter)| is_wide(parameter))
        .collect();
    let mut likely: HashMap<Id, Vec<Value>> = HashMap::default();
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for &(mut value, parameter) in &flows {
            let fact = graph[value].ty;
            while let Op::Narrow = graph[value].op {
                value = graph[value].operands[0];
            }
            // A struct that came in a box is better left in it.
            let is_raw = matches!(
                graph[value].op,
                Op::Builtin(Builtin::New | Builtin::Tuple, _) | Op::Invoke(_) | Op::Parameter
            ) && !is_wide(value);
            let gains = |case: &Fact| match Repr::of(case.widened()) {
                Repr::Scalar(..) => true,
                Repr::Record(..) => is_raw,
                _ => false,
            };
            let own = fact.cases().into_iter().filter(gains).map(Fact::ty);
            let passed = likely.get(&value).into_iter().flatten().copied().filter(|&ty| fact.meet(ty) != Fact::Never);
            for ty in own.chain(passed).collect::<Vec<_>>() {
                let known = likely.entry(parameter).or_default();
                if known.len() < MOST_GUESSES && !known.iter().any(|&each| identical(each, ty)) {
                    known.push(ty);
                    is_growing = true;
                }
            }
        }
    }
    let split = |mut types: Vec<Value>| {
        types.sort_by_key(|ty| ty.word());
        Repr::Split(
            types
                .into_iter()
                .map(|ty| (ty, Repr::of(Fact::of(ty))))
                .chain([(any(), Repr::Boxed)])
                .collect::<Vec<_>>()
                .leak(),
        )
    };
    likely.into_iter().map(|(parameter, types)| (parameter, split(types))).collect()
}
