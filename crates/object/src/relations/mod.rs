//! Relations between types: subtyping, intersection and the specificity of signatures.

use limpid_heap::Value;

use crate::*;

/// `a <: b`. A free variable stands for some one type within its bounds.
pub fn is_subtype(a: Value, b: Value) -> bool {
    a == b || b == any() || a == BOTTOM || unimplemented!("subtyping")
}

pub fn types_equal(a: Value, b: Value) -> bool {
    a == b || is_subtype(a, b) && is_subtype(b, a)
}

/// `value isa declared`.
#[inline]
pub fn isa(value: Value, declared: Value) -> bool {
    type_of(value).value() == declared || is_subtype(dispatch_type(value).value(), declared)
}

/// If `arguments <: signature`, the value of each of the signature's outer `where` variables, outermost first: a
/// `TypeVar` for one that the arguments leave open.
pub fn match_signature(_arguments: Value, _signature: Value) -> Option<Vec<Value>> {
    unimplemented!("subtyping")
}

/// `typeintersect`: a type that holds every value of both, which is `Union{}` only if they share none.
pub fn intersect(_a: Value, _b: Value) -> Value {
    unimplemented!("intersection")
}

/// The intersection of two tuple types unless it is empty, with the signature's variables as in `match_signature`.
pub fn intersect_signature(_arguments: Value, _signature: Value) -> Option<(Value, Vec<Value>)> {
    unimplemented!("intersection")
}

/// Whether a method with the first signature is preferred to one with the second.
pub fn more_specific(_a: Value, _b: Value) -> bool {
    unimplemented!("specificity")
}
