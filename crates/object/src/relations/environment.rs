//! The values that a proof of subtyping gives to the variables of a signature.

use limpid_heap::Value;
use smallvec::SmallVec;

use super::closed::decide;
use super::constraints::{Fact, OUTSIDE, Position, Relation, Scoped, Slot, Solver};
use super::tuples::split_union;
use super::{intersect, types_equal};
use crate::types::any_free;
use crate::*;

/// The variables of the outer `where`s, outermost first.
pub(super) fn variables(signature: Value) -> impl Iterator<Item = TypeVar> {
    std::iter::successors(signature.cast::<UnionAll>(), |all| all.body().cast()).map(UnionAll::var)
}

pub(super) fn solve(arguments: Value, signature: UnionAll) -> Option<Vec<Value>> {
    if decide(arguments, signature.value()) == Some(false) {
        return None;
    }
    let mut solver = Solver::default();
    let mut body = Scoped::outside(arguments);
    while let Term::All(all) = Term::of(body.term) {
        body = solver.open(all.var(), body.part(all.body()), 0, false);
    }
    if solver.in_some(body, Scoped::outside(signature.value()), Position::default(), &mut |_| true) {
        let slots = variables(signature.value()).zip(body.scope + 1..);
        return Some(slots.map(|(variable, slot)| solver.value_of(slot).unwrap_or(variable.value())).collect());
    }
    let halves = body.term.cast::<Union>().map(|union| [union.a(), union.b()]);
    let halves = halves.or_else(|| split_union(body.term, signature.value()))?;
    let outer: SmallVec<[TypeVar; 4]> = variables(arguments).collect();
    let of_half = |half: Value| solve(outer.iter().rfold(half, |body, &each| union_all(each, body)), signature);
    let pairs = of_half(halves[0])?.into_iter().zip(of_half(halves[1])?);
    let shared = |((a, b), variable): ((Value, Value), TypeVar)| if types_equal(a, b) { a } else { variable.value() };
    Some(pairs.zip(variables(signature.value())).map(shared).collect())
}

/// Whether this is the type that dispatch sees for some value.
fn is_exact(term: Value) -> bool {
    term.cast().is_some_and(|data: DataType| data.is_concrete() || data.is_a(Known::Type) && !data.has_free_variables())
}

impl Solver {
    /// The value that a variable has for every value of the left type.
    fn value_of(&self, slot: Slot) -> Option<Value> {
        let is_certain = |fact: &Fact| !fact.position.is_optional;
        if let Some(fact) = self.facts_of(slot, Relation::Equal).next() {
            return self.spell(fact.other).filter(|_| is_certain(fact));
        }
        let declared = self.variable(slot).declared;
        let least = Scoped { term: declared.lower(), scope: self.variable(slot).outer, offset: 0 };
        let mut members = SmallVec::<[Value; 4]>::new();
        for fact in self.facts_of(slot, Relation::Above) {
            let lower = self.spell(fact.other)?;
            if !fact.position.is_invariant && !is_exact(lower) {
                return None;
            }
            // An argument that is a type gives its kind, as any other gives its type.
            let kind = lower.cast().and_then(DataType::described_type).map(|described| type_of(described).value());
            let kind = kind.filter(|_| !fact.position.is_invariant);
            members.push(kind.unwrap_or(lower));
        }
        let mut uppers = self.facts_of(slot, Relation::Below).peekable();
        let is_capped = uppers.peek().is_some();
        let is_needed = self.facts_of(slot, Relation::Above).any(is_certain);
        if least.term != BOTTOM && (is_needed || members.is_empty()) {
            members.push(self.spell(least)?);
        } else if !is_needed {
            let leaves_none = |upper: Value| intersect(upper, declared.upper()) == BOTTOM;
            let is_empty = members.is_empty() && uppers.filter_map(|fact| self.spell(fact.other)).any(leaves_none);
            return is_empty.then_some(BOTTOM);
        }
        let value = if members.iter().all(|&member| member == members[0]) { members[0] } else { union_of(&members) };
        // With nothing to hold it down, any wider type would do as well.
        let is_widest = value == any() && self.facts_of(slot, Relation::Above).any(|fact| !fact.position.is_element);
        (is_capped || is_exact(value) || is_widest).then_some(value)
    }

    /// The term as a type of its own, if all the opened variables in it have values.
    fn spell(&self, item: Scoped) -> Option<Value> {
        let item = self.resolve(item);
        if item.scope == OUTSIDE || !has_free_variables(item.term) {
            return (item.offset == 0).then_some(item.term);
        }
        if self.depends_on(item, &|_| true) {
            return None;
        }
        let bindings = std::cell::RefCell::new(Vec::new());
        let is_unspelt = any_free(item.term, &mut SmallVec::new(), &|variable| {
            let value = self.spell(item.part(variable.value()));
            value.map(|value| bindings.borrow_mut().push((variable, value))).is_none()
        });
        if is_unspelt { None } else { errors::attempt(|| substitute(item.term, &bindings.borrow())) }
    }
}
