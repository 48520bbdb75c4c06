//! The rules of subtyping, for types with variables.

use limpid_heap::Value;

use super::closed::{ancestor, decide, decide_equal, is_kind};
use super::constraints::{OUTSIDE, Position, Relation, Rest, Scoped, Solver};
use super::tuples::split_union;
use super::{is_subtype, types_equal};
use crate::*;

fn is_closed(a: Scoped, b: Scoped) -> bool {
    !has_free_variables(b.term) && !has_free_variables(a.term)
}

impl Solver {
    /// Proves `a <: b` for parts of the types. Closed parts teach nothing, so their proof is never taken up again.
    pub fn subtype_of_parts(&mut self, a: Scoped, b: Scoped, at: Position, rest: Rest) -> bool {
        if is_closed(a, b) { is_subtype(a.term, b.term) && rest(self) } else { self.subtype(a, b, at, rest) }
    }

    pub fn subtype(&mut self, a: Scoped, b: Scoped, at: Position, rest: Rest) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if let Some(holds) = if a == b { Some(true) } else { decide(a.term, b.term) } {
            return holds && rest(self);
        }
        if self.is_unknown(a) {
            return self.constrain(a.scope, Relation::Below, b, at, rest);
        }
        if self.is_unknown(b) {
            return self.constrain(b.scope, Relation::Above, a, at, rest);
        }
        match (Term::of(a.term), Term::of(b.term)) {
            (Term::Union(union), other) => {
                let at = if matches!(other, Term::Union(_)) && !at.is_invariant { at.optional() } else { at };
                self.subtype_of_parts(a.part(union.a()), b, at, &mut |solver| {
                    solver.subtype_of_parts(a.part(union.b()), b, at, rest)
                })
            }
            (Term::Var(variable), other) => {
                let is_direct = match other {
                    Term::Union(union) => has_free_variables(b.term) && self.in_either(a, b, union, at, rest),
                    Term::Var(wide) if wide.lower() != BOTTOM => {
                        self.attempt(|solver| solver.subtype(a, solver.bound(b, wide.lower()), at, rest))
                    }
                    _ => false,
                };
                is_direct || self.subtype_of_parts(self.bound(a, variable.upper()), b, at, rest)
            }
            (_, Term::Var(variable)) => self.subtype_of_parts(a, self.bound(b, variable.lower()), at, rest),
            (Term::All(all), _) => {
                if a.term == b.term && !all.has_free_variables() {
                    return rest(self);
                }
                let body = self.open(all.var(), a.part(all.body()), at.depth, false);
                self.subtype(body, b, at, rest)
            }
            (_, Term::Union(union)) => {
                self.whole_or_split(a, b, at, rest, |solver, rest| solver.in_either(a, b, union, at, rest))
            }
            (_, Term::All(_)) => self.whole_or_split(a, b, at, rest, |solver, rest| solver.in_some(a, b, at, rest)),
            (Term::Data(narrow), Term::Data(wide)) => self.data_subtype(a, narrow, b, wide, at, rest),
            _ => false,
        }
    }

    fn in_either(&mut self, a: Scoped, b: Scoped, union: Union, at: Position, rest: Rest) -> bool {
        // After a member that fits without teaching anything, no other can serve the rest of the proof better.
        let (known, mut is_settled) = (self.facts.len(), false);
        let first = self.attempt(|solver| {
            solver.subtype_of_parts(a, b.part(union.a()), at, &mut |solver| {
                is_settled |= solver.facts.len() == known;
                rest(solver)
            })
        });
        first || !is_settled && self.attempt(|solver| solver.subtype_of_parts(a, b.part(union.b()), at, rest))
    }

    /// Opens the `where`s of `b`, and proves that some choice of their variables holds `a`.
    pub fn in_some(&mut self, a: Scoped, b: Scoped, at: Position, rest: Rest) -> bool {
        let Term::All(all) = Term::of(b.term) else { return self.subtype(a, b, at, rest) };
        let body = self.open(all.var(), b.part(all.body()), at.depth, true);
        let at = Position { is_element: false, ..at };
        self.in_some(a, body, at, &mut |solver| solver.respects_diagonal(body.scope) && rest(solver))
    }

    /// A tuple of unions is a union of tuples, each of which may need its own choices.
    fn whole_or_split(
        &mut self,
        a: Scoped,
        b: Scoped,
        at: Position,
        rest: Rest,
        whole: impl FnOnce(&mut Solver, Rest) -> bool,
    ) -> bool {
        let mut fits_whole = false;
        let holds = self.attempt(|solver| {
            whole(solver, &mut |solver| {
                fits_whole = true;
                rest(solver)
            })
        });
        if holds || fits_whole {
            return holds;
        }
        split_union(a.term, b.term).is_some_and(|[first, second]| {
            self.subtype_of_parts(a.part(first), b, at, &mut |solver| {
                solver.subtype_of_parts(a.part(second), b, at, rest)
            })
        })
    }

    fn data_subtype(
        &mut self,
        a: Scoped,
        narrow: DataType,
        b: Scoped,
        wide: DataType,
        at: Position,
        rest: Rest,
    ) -> bool {
        if narrow.is_tuple() {
            return self.tuple_subtype(a, b, at, rest);
        }
        if let Some(described) = narrow.described_type().filter(|_| is_kind(wide)) {
            return type_of(self.resolve(a.part(described)).term) == wide && rest(self);
        }
        if is_kind(narrow) && narrow.index() != Known::TypeofBottom.index() {
            return self.subtype(Scoped::outside(Known::Type.value()), b, at, rest);
        }
        ancestor(narrow, wide.name()).is_some_and(|narrow| {
            self.all_equal((a, narrow.parameters()), (b, wide.parameters()), at.parameter(), rest)
        })
    }

    fn all_equal(&mut self, a: (Scoped, &[Value]), b: (Scoped, &[Value]), at: Position, rest: Rest) -> bool {
        for (index, (&x, &y)) in a.1.iter().zip(b.1).enumerate() {
            let (x, y) = (a.0.part(x), b.0.part(y));
            if !is_closed(x, y) {
                let (a, b) = ((a.0, &a.1[index + 1..]), (b.0, &b.1[index + 1..]));
                return self.equal(x, y, at, &mut |solver| solver.all_equal(a, b, at, rest));
            } else if !types_equal(x.term, y.term) {
                return false;
            }
        }
        rest(self)
    }

    pub fn equal(&mut self, a: Scoped, b: Scoped, at: Position, rest: Rest) -> bool {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if a == b {
            return rest(self);
        }
        // Of two unknowns, the later takes the earlier as its value.
        let is_a_assigned = self.is_unknown(a) && (!self.is_unknown(b) || (b.offset, a.scope) > (a.offset, b.scope));
        let (unknown, value) = if is_a_assigned { (a, b) } else { (b, a) };
        if self.is_unknown(unknown) && !self.depends_on(value, &|slot| slot == unknown.scope) {
            return shortened(value, unknown.offset).is_some_and(|value| self.assign(unknown.scope, value, at, rest));
        }
        if a.offset != b.offset {
            return false;
        }
        if is_closed(a, b) {
            return types_equal(a.term, b.term) && rest(self);
        }
        match (Term::of(a.term), Term::of(b.term)) {
            _ if decide_equal(a.term, b.term) == Some(false) => false,
            (Term::Data(x), Term::Data(y)) if x.name() == y.name() && has_no_tail(x) && has_no_tail(y) => {
                x.parameters().len() == y.parameters().len()
                    && self.all_equal((a, x.parameters()), (b, y.parameters()), at, rest)
            }
            _ => self.subtype(a, b, at, &mut |solver| solver.subtype(b, a, at, rest)),
        }
    }
}

fn has_no_tail(data: DataType) -> bool {
    data.parameters().last().is_none_or(|last| last.cast::<Vararg>().is_none())
}

/// A length less `by`, unless that may be negative.
fn shortened(length: Scoped, by: i32) -> Option<Scoped> {
    match length.term.small_int() {
        _ if by == 0 => Some(length),
        Some(known) => {
            (known >= by.into()).then(|| Scoped { term: Value::int(known - i64::from(by)), scope: OUTSIDE, offset: 0 })
        }
        None => (length.offset >= by).then_some(Scoped { offset: length.offset - by, ..length }),
    }
}
