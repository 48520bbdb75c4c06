//! Calls with constant arguments that build containers are made once, now.

use foldhash::HashSet;
use limpid_builtins::{Builtin, Fact};
use limpid_heap::Value;
use limpid_ir::Id;
use limpid_lower::code::{Operand, Slot};
use limpid_object::*;

use super::Builder;
use crate::escape::may_hold_mutable;
use crate::infer::Callee;
use crate::template::Template;
use crate::typed::Op;

impl Builder {
    /// `known` is what inference found of the result.
    pub(super) fn literal(&mut self, operands: &[Operand], values: &[Id], known: Fact) -> Option<Id> {
        let frame = self.frames.last()?;
        let structure = frame.context.structure;
        // A literal that was made just now, and that only this call sees, can be made anew for it.
        let is_fresh = |slot: Slot| {
            let is_here = |&(made_in, statement): &(Slot, usize)| {
                made_in == slot && structure.block_at(statement) == structure.block_at(frame.statement)
            };
            structure.read_once[slot as usize] && frame.literals.iter().rev().any(is_here)
        };
        let inner = |position: usize| match (self.graph[values[position]].op, operands[position]) {
            (Op::Template(template), Operand::Slot(slot)) if is_fresh(slot) => Some(template),
            _ => None,
        };
        let has_inner = (0..values.len()).any(|position| inner(position).is_some());
        let is_given = |position: usize| inner(position).is_some() || self.fact(values[position]).constant().is_some();
        if self.is_cold
            || values.len() < 2
            || !(0..values.len()).all(is_given)
            || !has_inner && !may_hold_mutable(known)
        {
            return None;
        }
        let mut own = HashSet::default();
        let argument = |position: usize| match inner(position).map(Template::copy) {
            Some(copies) => {
                own.extend(copies.iter().filter(|copy| type_of(copy.value()).is_mutable()));
                Some(copies[0].value())
            }
            None => self.fact(values[position]).constant(),
        };
        let arguments: Vec<Value> = (0..values.len()).map(argument).collect::<Option<_>>()?;
        if !has_inner && !self.is_costly(values) {
            return None;
        }
        let (value, own) = self.if_lasting(|inference| inference.evaluate(&arguments, own))??;
        Some(match Template::of(value, &own).ok()? {
            Some(template) if template.flat_array().is_some_and(|array| array.length() == 0) => return None,
            Some(template) => self.emit(Op::Template(template), &[], Fact::of(type_of(value).value())),
            None => self.constant(value),
        })
    }

    /// A struct that inlined code just fills in is as quick to make as to copy, and is left to that.
    fn is_costly(&mut self, values: &[Id]) -> bool {
        let is_array = |fact: Fact| fact.exact_type().is_some_and(DataType::is_array);
        match self.resolve(&self.facts(values)) {
            Callee::Builtin(Builtin::ArrayNew, ..) => false,
            callee @ Callee::Method(context, _) => {
                is_array(callee.result()) || !context.is_worth_inlining() || context.findings().cost > 12
            }
            callee => matches!(callee, Callee::Dynamic(_) | Callee::Splat(..)),
        }
    }
}
