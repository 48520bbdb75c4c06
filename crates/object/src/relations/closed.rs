//! The questions of subtyping that need no variables solved. These answers allocate nothing.

use limpid_heap::Value;

use super::tuples::Elements;
use super::{is_subtype, types_equal};
use crate::*;

/// Whether the instances of this type are types.
#[inline]
pub(super) fn is_kind(data: DataType) -> bool {
    (Known::DataType.index().0..=Known::TypeofBottom.index().0).contains(&data.index().0)
}

/// Whether every type either holds all the values of this one, or none.
pub(super) fn is_indivisible(term: Value) -> bool {
    term.cast::<DataType>().is_some_and(|data| match data.described_type() {
        Some(_) => !data.has_free_variables(),
        None if data.is_tuple() => data.parameters().iter().all(|&element| is_indivisible(element)),
        None => data.is_concrete() && !is_kind(data),
    })
}

#[inline]
pub(super) fn descends(name: TypeName, ancestor: TypeName) -> bool {
    name.ancestors().any(|each| each == ancestor)
}

/// The supertype of that name.
#[inline]
pub(super) fn ancestor(mut data: DataType, name: TypeName) -> Option<DataType> {
    for _ in 0..data.name().ancestors().position(|each| each == name)? {
        data = data.supertype();
    }
    Some(data).filter(|data| data.name() == name)
}

/// `a <: b`, if that is plain to see. The answer holds whatever any free variables stand for.
pub(super) fn decide(a: Value, b: Value) -> Option<bool> {
    match (Term::of(a), Term::of(b)) {
        (Term::Bottom, _) => Some(true),
        (_, Term::Data(_)) if b == any() => Some(true),
        (Term::Data(a), Term::Data(b)) => decide_data(a, b),
        (Term::Var(_), _) | (_, Term::Var(_)) => None,
        (Term::Plain, Term::Plain) => Some(identical(a, b)),
        (Term::Plain, Term::Data(_) | Term::Bottom) | (Term::Data(_), Term::Plain) => Some(false),
        (Term::Data(data), Term::Bottom) => (!data.has_free_variables()).then_some(false),
        (Term::Union(union), _) => Some(decide(union.a(), b)? && decide(union.b(), b)?),
        (Term::Data(data), Term::Union(union)) if !data.has_free_variables() => {
            let fits = decide(a, union.a())? || decide(a, union.b())?;
            // A tuple of unions may be spread over several members.
            (fits || !data.is_tuple() || data.is_concrete()).then_some(fits)
        }
        (Term::Data(_) | Term::All(_), Term::Data(_) | Term::All(_)) => {
            decide_by_names(unwrap_all(a).cast()?, unwrap_all(b).cast()?, b)
        }
        _ => None,
    }
}

fn decide_by_names(a: DataType, b: DataType, whole: Value) -> Option<bool> {
    if !descends(a.name(), b.name()) {
        return (!a.is_a(Known::Type) && !a.is_tuple()).then_some(false);
    }
    // A type's own parameters were checked against their bounds when it was made, unless they are open.
    let is_checked = !a.has_free_variables() && a.name() == b.name();
    let is_unbounded = || {
        let mut variables = b.parameters().iter().map(|parameter| parameter.cast::<TypeVar>());
        variables.all(|variable| variable.is_some_and(|each| each.upper() == any() && each.lower() == BOTTOM))
    };
    (whole == b.name().wrapper() && (b.parameters().is_empty() || is_checked || is_unbounded())).then_some(true)
}

fn decide_data(a: DataType, b: DataType) -> Option<bool> {
    if a == b {
        return (!a.has_free_variables()).then_some(true);
    }
    if !descends(a.name(), b.name()) {
        return match a.described_type().filter(|_| is_kind(b)) {
            Some(described) => described.cast::<TypeVar>().is_none().then(|| type_of(described) == b),
            None => Some(false),
        };
    }
    if b.has_free_variables() {
        None
    } else if b.is_tuple() {
        (!a.has_free_variables()).then(|| is_subtuple(Elements::of(a), Elements::of(b)))
    } else if b.parameters().is_empty() {
        Some(true)
    } else if is_kind(a) && a.index() != Known::TypeofBottom.index() {
        Some(false)
    } else {
        let Some(a) = ancestor(a, b.name()) else { return Some(false) };
        let described = a.described_type().zip(b.described_type());
        (!a.has_free_variables()).then(|| a == b || described.is_some_and(|(a, b)| types_equal(a, b)))
    }
}

fn is_subtuple(a: Elements, b: Elements) -> bool {
    let lengths_fit = match b.tail {
        Some(_) => a.fixed.len() >= b.fixed.len(),
        None => a.tail.is_none() && a.fixed.len() == b.fixed.len(),
    };
    lengths_fit && (0..a.fixed.len() + usize::from(a.tail.is_some())).all(|index| is_subtype(a.at(index), b.at(index)))
}

/// Whether two parameters are equal, if that is plain to see. The same word is taken to have the same meaning.
pub(super) fn decide_equal(a: Value, b: Value) -> Option<bool> {
    if a == b {
        return Some(true);
    }
    match (Term::of(a), Term::of(b)) {
        (Term::Plain, Term::Plain) => Some(identical(a, b)),
        (Term::Plain, Term::Data(_)) | (Term::Data(_), Term::Plain) => Some(false),
        (Term::Data(a), Term::Data(b)) if a.name() != b.name() => (!is_kind(a) && !is_kind(b)).then_some(false),
        (Term::Data(a), Term::Data(_)) if a.is_a(Known::Type) => None,
        (Term::Data(a), Term::Data(b)) => (!a.has_free_variables() && !b.has_free_variables()).then_some(false),
        _ => None,
    }
}
