//! Relations between types: subtyping, intersection and the specificity of signatures.

mod closed;
mod constraints;
mod environment;
mod intersection;
mod occurrence;
mod specificity;
mod subtyping;
mod tuples;
mod unknowns;

use limpid_heap::Value;

use self::constraints::Solver;
use crate::*;

/// `a <: b`. A free variable stands for some one type within its bounds.
#[inline]
pub fn is_subtype(a: Value, b: Value) -> bool {
    a == b || closed::decide(a, b).unwrap_or_else(|| Solver::proves(a, b))
}

pub fn types_equal(a: Value, b: Value) -> bool {
    closed::decide_equal(a, b).unwrap_or_else(|| is_subtype(a, b) && is_subtype(b, a))
}

/// `value isa declared`.
#[inline]
pub fn isa(value: Value, declared: Value) -> bool {
    let actual = type_of(value);
    actual.value() == declared
        || is_subtype(if closed::is_kind(actual) { dispatch_type(value) } else { actual }.value(), declared)
}

/// If `arguments <: signature`, the value of each of the signature's outer `where` variables, outermost first: a
/// `TypeVar` for one that the arguments leave open.
pub fn match_signature(arguments: Value, signature: Value) -> Option<Vec<Value>> {
    match Term::of(signature) {
        Term::All(all) => environment::solve(arguments, all),
        _ => is_subtype(arguments, signature).then(Vec::new),
    }
}

/// `typeintersect`: a type that holds every value of both, which is `Union{}` only if they share none.
pub fn intersect(a: Value, b: Value) -> Value {
    intersection::by_subtyping(a, b).unwrap_or_else(|| intersection::solve(a, b).0)
}

/// The intersection of two tuple types unless it is empty, with the signature's variables as in `match_signature`.
pub fn intersect_signature(arguments: Value, signature: Value) -> Option<(Value, Vec<Value>)> {
    if let Some(values) = match_signature(arguments, signature) {
        return (arguments != BOTTOM).then_some((arguments, values));
    }
    if closed::is_indivisible(arguments) {
        return None;
    }
    let (shared, values) = intersection::solve(arguments, signature);
    (shared != BOTTOM).then(|| (if is_subtype(signature, arguments) { signature } else { shared }, values))
}

/// Whether a method with the first signature is preferred to one with the second.
pub fn more_specific(a: Value, b: Value) -> bool {
    !is_subtype(b, a) && (is_subtype(a, b) || specificity::is_preferred(a, b))
}
