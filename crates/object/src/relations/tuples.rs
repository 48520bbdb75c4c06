//! Tuple types: their lengths, and their elements pair by pair.

use limpid_heap::Value;

use super::constraints::{Position, Rest, Scoped, Solver};
use super::is_subtype;
use crate::*;

#[derive(Clone, Copy)]
pub(super) struct Elements {
    pub fixed: &'static [Value],
    pub tail: Option<Vararg>,
}

impl Elements {
    #[inline]
    pub fn of(tuple: DataType) -> Elements {
        let all = tuple.parameters();
        let tail = all.last().and_then(|last| last.cast::<Vararg>());
        Elements { fixed: &all[..all.len() - usize::from(tail.is_some())], tail }
    }

    /// The type at an index from zero, which is `Union{}` past the end.
    #[inline]
    pub fn at(self, index: usize) -> Value {
        self.fixed.get(index).copied().unwrap_or_else(|| self.tail.map_or(BOTTOM, Vararg::element))
    }
}

/// One side of a comparison of tuples.
#[derive(Clone, Copy)]
struct Side {
    whole: Scoped,
    elements: Elements,
}

impl Side {
    fn of(whole: Scoped) -> Side {
        Side { whole, elements: Elements::of(DataType::from_field(whole.term)) }
    }

    fn at(self, index: usize) -> Scoped {
        self.whole.part(self.elements.at(index))
    }
}

impl Solver {
    /// The number of elements; none if a `Vararg` has no count.
    fn length(&self, side: Side) -> Option<Scoped> {
        let fixed = side.elements.fixed.len();
        let Some(tail) = side.elements.tail else { return Some(Scoped::outside(Value::int(fixed as i64))) };
        Some(self.resolve(Scoped { offset: fixed as i32, ..side.whole.part(tail.count()?) }))
    }

    pub fn tuple_subtype(&mut self, a: Scoped, b: Scoped, at: Position, rest: Rest) -> bool {
        let (a, b) = (Side::of(a), Side::of(b));
        let Some(wanted) = self.length(b) else { return self.elements_fit(a, b, at, rest) };
        let length = self.length(a).unwrap_or_else(|| {
            // A `Vararg` without a count has one all the same, of which nothing is known.
            let count = TypeVar::from_field(Known::Type.datatype().parameters()[0]);
            Scoped {
                offset: a.elements.fixed.len() as i32,
                ..self.open(count, a.whole.part(count.value()), at.depth, false)
            }
        });
        self.equal(length, wanted, at, &mut |solver| solver.elements_fit(a, b, at, rest))
    }

    fn elements_fit(&mut self, a: Side, b: Side, at: Position, rest: Rest) -> bool {
        let length = self.length(a);
        let known = length.and_then(|length| length.term.small_int()).map(|length| length as usize);
        let least = known.unwrap_or(length.map_or(a.elements.fixed.len(), |length| length.offset as usize));
        least >= b.elements.fixed.len() && self.elements_from(0, (least, known.is_none()), a, b, at, rest)
    }

    /// `extent` is how many elements `a` is sure to have, and whether it may have more.
    fn elements_from(
        &mut self,
        start: usize,
        extent: (usize, bool),
        a: Side,
        b: Side,
        at: Position,
        rest: Rest,
    ) -> bool {
        let (least, has_more) = extent;
        // Two more elements stand for any number, since a variable is only told apart by standing twice.
        for index in start..least + if has_more { 2 } else { 0 } {
            let (x, y) = (a.at(index), b.at(index));
            let repeats = |back: usize| index >= b.elements.fixed.len() + back && a.elements.at(index - back) == x.term;
            if index < least && repeats(1) && repeats(2) {
                continue;
            }
            if has_free_variables(y.term) || has_free_variables(x.term) {
                let here = if index < least { at } else { at.repeated() }.element(index);
                return self.subtype(x, y, here, &mut |solver| solver.elements_from(index + 1, extent, a, b, at, rest));
            } else if !is_subtype(x.term, y.term) {
                return false;
            }
        }
        rest(self)
    }
}

/// Two tuple types that together make up `tuple`, cut at the first union on which the choices in `target` depend.
pub(super) fn split_union(tuple: Value, target: Value) -> Option<[Value; 2]> {
    let data = tuple.cast::<DataType>().filter(|data| data.is_tuple() && !data.is_concrete())?;
    Elements::of(data).fixed.iter().enumerate().find_map(|(index, &element)| {
        let halves = matters(element, index, target).then(|| halves(element))??;
        Some(halves.map(|half| {
            let mut elements = data.parameters().to_vec();
            elements[index] = half;
            tuple_type(&elements)
        }))
    })
}

fn halves(term: Value) -> Option<[Value; 2]> {
    match Term::of(term) {
        Term::Union(union) => Some([union.a(), union.b()]),
        Term::Var(variable) if !has_free_variables(variable.upper()) => halves(variable.upper()),
        Term::All(all) => Some(halves(all.body())?.map(|half| union_all(all.var(), half))),
        Term::Data(_) => split_union(term, Value::NOTHING),
        _ => None,
    }
}

fn matters(element: Value, index: usize, target: Value) -> bool {
    match Term::of(target) {
        _ if element.cast::<DataType>().is_some_and(|data| data.is_concrete() || !data.is_tuple()) => false,
        Term::Union(union) => matters(element, index, union.a()) || matters(element, index, union.b()),
        Term::All(all) => matters(element, index, all.body()),
        Term::Data(data) if !data.is_tuple() => false,
        Term::Data(data) => {
            let wanted = Elements::of(data).at(index);
            wanted != BOTTOM && (has_free_variables(wanted) || !is_subtype(element, wanted))
        }
        _ => true,
    }
}
