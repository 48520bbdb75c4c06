//! Which of two signatures is preferred when neither is a subtype of the other.
//!
//! The arguments are compared one by one, and a signature wins if it is narrower in some and wider in none. If that
//! tells nothing, the one that ties more of its arguments together wins, and then the one with the more fixed length.

use limpid_heap::Value;

use super::closed::{ancestor, descends, is_kind};
use super::tuples::Elements;
use super::unknowns::{closure, free_variables};
use super::{is_subtype, types_equal};
use crate::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rank {
    Narrower,
    Wider,
    Alike,
    /// Each is narrower in some part.
    Crossed,
    /// Nothing relates them.
    Apart,
}

impl Rank {
    fn reversed(self) -> Rank {
        match self {
            Rank::Narrower => Rank::Wider,
            Rank::Wider => Rank::Narrower,
            other => other,
        }
    }

    /// The rank of a whole with these two parts.
    fn and(self, other: Rank) -> Rank {
        match (self, other) {
            (Rank::Alike, rank) | (rank, Rank::Alike) | (Rank::Apart, rank) | (rank, Rank::Apart) => rank,
            _ if self == other => self,
            _ => Rank::Crossed,
        }
    }

    fn or_else(self, tie_break: impl FnOnce() -> Rank) -> Rank {
        if self == Rank::Alike { tie_break() } else { self }
    }

    fn of(is_narrower: bool, is_wider: bool) -> Rank {
        match (is_narrower, is_wider) {
            (true, false) => Rank::Narrower,
            (false, true) => Rank::Wider,
            _ => Rank::Alike,
        }
    }
}

pub(super) fn is_preferred(a: Value, b: Value) -> bool {
    let (a, b) = (unwrap_all(a), unwrap_all(b));
    let tuples = a.cast::<DataType>().zip(b.cast::<DataType>()).filter(|(a, b)| a.is_tuple() && b.is_tuple());
    let Some((x, y)) = tuples else { return rank_by_shape(a, b) == Rank::Narrower };
    // `Type{Union{}}` lies under every `Type{<:T}`, so a method for it settles all their overlaps.
    let is_bottom = |term: Value| {
        term == Known::TypeofBottom.value() || term.cast().and_then(DataType::described_type) == Some(BOTTOM)
    };
    let mut bottoms = x.parameters().iter().zip(y.parameters()).map(|(&a, &b)| Rank::of(is_bottom(a), is_bottom(b)));
    bottoms.find(|&rank| rank != Rank::Alike).unwrap_or_else(|| rank_tuples(x, y)) == Rank::Narrower
}

fn rank(a: Value, b: Value) -> Rank {
    let (x, y) = (closure(a), closure(b));
    match (is_subtype(x, y), is_subtype(y, x)) {
        (false, false) => rank_by_shape(unwrap_all(x), unwrap_all(y)),
        (is_narrower, is_wider) => Rank::of(is_narrower, is_wider),
    }
}

fn rank_by_shape(a: Value, b: Value) -> Rank {
    match (Term::of(a), Term::of(b)) {
        (Term::Var(variable), _) => rank(variable.upper(), b),
        (_, Term::Var(variable)) => rank(a, variable.upper()),
        (Term::Union(_), _) | (_, Term::Union(_)) => rank_unions(a, b),
        (Term::Data(a), Term::Data(b)) if a.is_tuple() && b.is_tuple() => rank_tuples(a, b),
        (Term::Data(a), Term::Data(b)) if a.name() == b.name() => rank_parameters(a, b),
        (Term::Data(a), Term::Data(b)) if descends(a.name(), b.name()) => rank_descendant(a, b),
        (Term::Data(a), Term::Data(b)) if descends(b.name(), a.name()) => rank_descendant(b, a).reversed(),
        _ => Rank::Apart,
    }
}

/// Only the members that meet count: `Union{Int,String}` is narrower than `Number`.
fn rank_unions(a: Value, b: Value) -> Rank {
    let (left, right) = (union_members(a), union_members(b));
    let ranks = left.iter().flat_map(|&x| right.iter().map(move |&y| rank(x, y)));
    ranks.filter(|&rank| rank != Rank::Alike).fold(Rank::Apart, Rank::and)
}

fn rank_descendant(narrow: DataType, wide: DataType) -> Rank {
    if is_kind(narrow) {
        return Rank::Wider;
    }
    if ancestor(narrow, wide.name()).is_some() { Rank::Narrower } else { Rank::Apart }
}

/// A fixed number or symbol outweighs a pattern such as `Vector{T}`, which outweighs any other parameter.
fn rank_parameters(a: DataType, b: DataType) -> Rank {
    let weight = |term: Value| match Term::of(term) {
        Term::Plain => 2,
        Term::Data(data) => data.has_free_variables().into(),
        _ => 0,
    };
    let of_weight = |least: u8| {
        let pairs = a.parameters().iter().zip(b.parameters()).filter(|&(&a, &b)| weight(a).max(weight(b)) >= least);
        pairs.map(|(&a, &b)| rank_parameter(a, b)).fold(Rank::Alike, Rank::and)
    };
    of_weight(2).or_else(|| of_weight(1)).or_else(|| of_weight(0))
}

fn rank_parameter(a: Value, b: Value) -> Rank {
    match (Term::of(a), Term::of(b)) {
        (Term::Var(a), Term::Var(b)) => rank(a.upper(), b.upper()).or_else(|| rank(b.lower(), a.lower())),
        (_, Term::Var(variable)) => match rank(a, variable.upper()) {
            Rank::Narrower | Rank::Alike => Rank::Narrower,
            _ if has_free_variables(a) => rank(a, variable.upper()),
            _ => Rank::Apart,
        },
        (Term::Var(_), _) => rank_parameter(b, a).reversed(),
        _ if types_equal(a, b) => Rank::Alike,
        _ if !has_free_variables(a) && !has_free_variables(b) => Rank::Apart,
        _ => rank(a, b).or_else(|| Rank::of(!has_free_variables(a), !has_free_variables(b))),
    }
}

fn rank_tuples(a: DataType, b: DataType) -> Rank {
    let (x, y) = (Elements::of(a), Elements::of(b));
    let reach = |own: Elements| if own.tail.is_some() { usize::MAX } else { own.fixed.len() };
    let compared = a.parameters().len().max(b.parameters().len()).min(reach(x)).min(reach(y));
    let of_element = |index: usize| {
        let (p, q) = (x.at(index), y.at(index));
        Rank::of(is_tied_over(a, p, q), is_tied_over(b, q, p)).or_else(|| rank(p, q))
    };
    let has_tied_length = |tuple: DataType, own: Elements, other: Elements| {
        let is_used = other.tail.is_none() && other.fixed.len() > own.fixed.len();
        is_used && own.tail.and_then(Vararg::count).is_some_and(|count| is_tied(tuple, count))
    };
    ((0..compared).map(of_element).fold(Rank::Alike, Rank::and))
        .or_else(|| Rank::of(has_tied_length(a, x, y), has_tied_length(b, y, x)))
        .or_else(|| Rank::of(x.tail.is_none(), y.tail.is_none()))
        .or_else(|| Rank::of(ties(a) > ties(b), ties(b) > ties(a)))
        .or_else(|| Rank::of(x.fixed.len() > y.fixed.len(), y.fixed.len() > x.fixed.len()))
}

/// Whether the term is a variable that several of the tuple's elements use.
fn is_tied(tuple: DataType, term: Value) -> bool {
    let uses = |variable| tuple.parameters().iter().filter(|&&element| mentions(element, variable)).count();
    term.cast().is_some_and(|variable| uses(variable) > 1)
}

/// Whether `own` is a tied variable where `other` is `Any`, or `Type` of one where `other` spells out its bound.
fn is_tied_over(tuple: DataType, own: Value, other: Value) -> bool {
    let described = |term: Value| term.cast().and_then(DataType::described_type);
    let (own, other) = match described(own).zip(described(other)) {
        Some((own, other)) if has_free_variables(other) && other.cast::<TypeVar>().is_none() => (own, closure(other)),
        _ if other == any() => (own, other),
        _ => return false,
    };
    is_tied(tuple, own) && types_equal(closure(own), other)
}

/// How often a variable comes again in a later element.
fn ties(tuple: DataType) -> usize {
    let elements = Elements::of(tuple);
    let repeated = elements.tail.map(Vararg::element);
    let uses = tuple.parameters().iter().copied().chain(repeated).map(|element| free_variables(element).len());
    uses.sum::<usize>() - free_variables(tuple.value()).len()
}
