//! Where a variable stands in the body of its `where`, which decides whether it ranges over concrete types only.

use limpid_heap::Value;

use crate::*;

#[derive(Clone, Copy, Default)]
pub(super) struct Occurrences {
    /// As a tuple's element. A `Vararg` counts twice, and a union as its fullest member.
    pub covariant: u32,
    /// Within a parameter of a type other than a tuple, or as a length.
    pub is_invariant: bool,
    pub is_in_bound: bool,
}

impl Occurrences {
    pub fn of(variable: TypeVar, term: Value) -> Occurrences {
        let mut found = Occurrences::default();
        found.covariant = found.count(variable, term);
        found
    }

    pub fn is_diagonal(self) -> bool {
        self.covariant > 1 && !self.is_invariant
    }

    fn count(&mut self, variable: TypeVar, term: Value) -> u32 {
        match Term::of(term) {
            Term::Var(other) => (other == variable).into(),
            Term::Data(data) if !data.has_free_variables() => 0,
            Term::Data(data) if data.is_tuple() => data.parameters().iter().map(|&p| self.count(variable, p)).sum(),
            Term::Data(_) => {
                self.is_invariant |= mentions(term, variable);
                0
            }
            Term::Union(union) => self.count(variable, union.a()).max(self.count(variable, union.b())),
            Term::Vararg(tail) => {
                self.is_invariant |= tail.count() == Some(variable.value());
                2 * self.count(variable, tail.element()).min(1)
            }
            Term::All(all) if all.has_free_variables() => {
                let (lower, upper) = (all.var().lower(), all.var().upper());
                self.is_in_bound |= mentions(lower, variable) || mentions(upper, variable);
                self.count(variable, upper);
                if all.var() == variable { 0 } else { self.count(variable, all.body()) }
            }
            _ => 0,
        }
    }
}
