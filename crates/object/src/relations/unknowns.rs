//! The variables of an intersection: what each must be for a value to belong to both types.

use limpid_heap::Value;
use smallvec::SmallVec;

use super::occurrence::Occurrences;
use super::tuples::Elements;
use super::types_equal;
use crate::types::any_free;
use crate::*;

#[derive(Clone, Copy)]
pub(super) struct Unknown {
    pub variable: TypeVar,
    pub lower: Value,
    pub upper: Value,
    pub value: Option<Value>,
    /// It stands only for elements, so it may be taken to be their concrete type.
    pub is_concrete: bool,
}

#[derive(Clone, Default)]
pub(super) struct Unknowns {
    pub list: Vec<Unknown>,
    /// How many bounds are being followed, one within another.
    pub chain: u8,
}

/// A part in which a value breaks a declared bound is no type, and so holds nothing.
fn replace(term: Value, bindings: &[(TypeVar, Value)]) -> Value {
    errors::attempt(|| substitute(term, bindings)).unwrap_or_else(|| {
        let each = |parts: &[Value]| parts.iter().map(|&part| replace(part, bindings)).collect::<Vec<_>>();
        match Term::of(term) {
            Term::Union(_) => union_of(&each(&union_members(term))),
            Term::Data(data) if data.is_tuple() => tuple_type(&each(data.parameters())),
            Term::All(all) if !has_free_variables(all.var().upper()) && !has_free_variables(all.var().lower()) => {
                union_all(all.var(), replace(all.body(), bindings))
            }
            _ => BOTTOM,
        }
    })
}

pub(super) fn free_variables(term: Value) -> SmallVec<[TypeVar; 4]> {
    let found = std::cell::RefCell::new(SmallVec::<[TypeVar; 4]>::new());
    any_free(term, &mut SmallVec::new(), &|variable| {
        if !found.borrow().contains(&variable) {
            found.borrow_mut().push(variable);
        }
        false
    });
    found.into_inner()
}

/// The term with a `where` for each of its free variables.
pub(super) fn closure(mut term: Value) -> Value {
    while has_free_variables(term) {
        let free = free_variables(term);
        let is_in_bound = |variable: TypeVar| {
            free.iter().any(|other| mentions(other.upper(), variable) || mentions(other.lower(), variable))
        };
        term = union_all(free.iter().copied().rfind(|&variable| !is_in_bound(variable)).unwrap_or(free[0]), term);
    }
    term
}

/// The variables that are bound again in a result, each after those in its bounds.
#[derive(Default)]
struct Rebinding {
    done: Vec<(usize, TypeVar)>,
    started: Vec<usize>,
}

impl Unknowns {
    /// Opens a `where` with a variable of its own, and gives its body.
    pub fn open(&mut self, all: UnionAll) -> Value {
        let (declared, uses) = (all.var(), Occurrences::of(all.var(), all.body()));
        let (lower, upper) = (declared.lower(), declared.upper());
        let variable = TypeVar::new(declared.name(), lower, upper);
        let is_concrete = !uses.is_invariant && !uses.is_in_bound && lower == BOTTOM;
        self.list.push(Unknown { variable, lower, upper, value: None, is_concrete });
        replace(all.body(), &[(declared, variable.value())])
    }

    pub fn index_of(&self, term: Value) -> Option<usize> {
        self.list.iter().position(|unknown| unknown.variable.value() == term)
    }

    pub fn resolve(&self, term: Value) -> Value {
        self.index_of(term).and_then(|index| self.list[index].value).map_or(term, |value| self.resolve(value))
    }

    /// Puts in the values that are known.
    pub fn expand(&self, term: Value) -> Value {
        self.spell(term, self.list.len(), &mut Rebinding::default())
    }

    /// Puts in the values that are known, and binds again the other variables from index `first` on.
    pub fn close(&self, term: Value, first: usize) -> Value {
        let mut rebinding = Rebinding::default();
        let body = self.spell(term, first, &mut rebinding);
        rebinding.done.iter().rfold(body, |body, &(index, variable)| {
            let uses = Occurrences::of(variable, body);
            let is_needed = uses.is_invariant || uses.is_in_bound || uses.is_diagonal() && self.list[index].is_concrete;
            if is_needed { bind_narrowly(variable, body) } else { replace(body, &[(variable, variable.upper())]) }
        })
    }

    fn spell(&self, term: Value, first: usize, rebinding: &mut Rebinding) -> Value {
        if !has_free_variables(term) {
            return term;
        }
        let mut bindings = SmallVec::<[(TypeVar, Value); 4]>::new();
        for variable in free_variables(term) {
            let Some(index) = self.index_of(variable.value()) else { continue };
            match self.list[index].value {
                Some(value) => bindings.push((variable, self.spell(value, first, rebinding))),
                None if index >= first => bindings.push((variable, self.rebind(index, first, rebinding))),
                None => {}
            }
        }
        if bindings.is_empty() { term } else { replace(term, &bindings) }
    }

    fn rebind(&self, index: usize, first: usize, rebinding: &mut Rebinding) -> Value {
        if let Some(&(_, variable)) = rebinding.done.iter().find(|entry| entry.0 == index) {
            return variable.value();
        }
        let Unknown { variable, lower, upper, .. } = self.list[index];
        rebinding.started.push(index);
        // A bound that leads back to a variable being bound is left out, which only widens the result.
        let [lower, upper] = [(lower, BOTTOM), (upper, any())].map(|(bound, widest)| {
            let mut used =
                free_variables(self.expand(bound)).into_iter().filter_map(|each| self.index_of(each.value()));
            if used.any(|other| rebinding.started.contains(&other)) {
                widest
            } else {
                self.spell(bound, first, rebinding)
            }
        });
        rebinding.started.pop();
        if !has_free_variables(upper) && types_equal(lower, upper) {
            return upper;
        }
        let variable = TypeVar::new(variable.name(), lower, upper);
        rebinding.done.push((index, variable));
        variable.value()
    }
}

/// `body where variable`, with the `where` inside a tuple if just one element uses it.
fn bind_narrowly(variable: TypeVar, body: Value) -> Value {
    if let Some(tuple) = body.cast::<DataType>().filter(|data| data.is_tuple()) {
        let mut users = (0..tuple.parameters().len()).filter(|&index| mentions(tuple.parameters()[index], variable));
        if let (Some(index), None) = (users.next(), users.next())
            && index < Elements::of(tuple).fixed.len()
        {
            let mut elements = tuple.parameters().to_vec();
            elements[index] = union_all(variable, elements[index]);
            return tuple_type(&elements);
        }
    }
    let bound = union_all(variable, body);
    let wrapper = unwrap_all(bound).cast::<DataType>().map(|data| data.name().wrapper());
    wrapper.filter(|&wrapper| identical(wrapper, bound)).unwrap_or(bound)
}
