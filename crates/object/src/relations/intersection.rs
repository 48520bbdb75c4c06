//! The intersection of two types, by unifying their variables.
//!
//! Only what every shared value requires is ever learnt about a variable. Where that loses something, the result is
//! too wide, never too narrow.

use limpid_heap::Value;
use smallvec::SmallVec;

use super::closed::{ancestor, descends, is_indivisible, is_kind};
use super::environment::variables;
use super::tuples::Elements;
use super::unknowns::{Unknown, Unknowns, closure, free_variables};
use super::{intersect, is_subtype, match_signature, types_equal};
use crate::*;

/// Bounds that lead to further bounds this many times are no longer followed.
const LONGEST_CHAIN: u8 = 8;

/// The intersection, where subtyping alone gives it.
pub(super) fn by_subtyping(a: Value, b: Value) -> Option<Value> {
    if is_subtype(a, b) {
        Some(a)
    } else if is_subtype(b, a) {
        Some(b)
    } else {
        let is_whole = |x: Value, y: Value| is_indivisible(x) && !has_free_variables(y);
        (is_whole(a, b) || is_whole(b, a)).then_some(BOTTOM)
    }
}

/// The intersection, and the values of the outer variables of `b`.
pub(super) fn solve(a: Value, b: Value) -> (Value, Vec<Value>) {
    let mut unknowns = Unknowns::default();
    let a = unknowns.open_all(a);
    let first = unknowns.list.len();
    let body = unknowns.open_all(b);
    let shared = unknowns.meet(a, body);
    let value = |(variable, index): (TypeVar, usize)| {
        let value = unknowns.list.get(index).and_then(|unknown| unknown.value).map(|value| unknowns.expand(value));
        value.filter(|&value| !has_free_variables(value)).unwrap_or(variable.value())
    };
    (unknowns.close(shared, 0), variables(b).zip(first..).map(value).collect())
}

fn is_closed(a: Value, b: Value) -> bool {
    !has_free_variables(a) && !has_free_variables(b)
}

impl Unknowns {
    /// Opens the outer `where`s, one unknown for each even if it is unused.
    fn open_all(&mut self, term: Value) -> Value {
        let mut body = term;
        for declared in variables(term) {
            match body.cast::<UnionAll>().filter(|all| all.var().name() == declared.name()) {
                Some(all) => body = self.open(all),
                None => {
                    let variable = TypeVar::new(declared.name(), BOTTOM, any());
                    self.list.push(Unknown { variable, lower: BOTTOM, upper: any(), value: None, is_concrete: false });
                }
            }
        }
        body
    }

    fn meet_parts(&mut self, a: Value, b: Value) -> Value {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if is_closed(a, b) { intersect(a, b) } else { self.meet(a, b) }
    }

    fn meet(&mut self, a: Value, b: Value) -> Value {
        match (Term::of(a), Term::of(b)) {
            (Term::Bottom, _) | (_, Term::Bottom) => BOTTOM,
            _ if a == b || b == any() => a,
            _ if a == any() => b,
            (_, Term::Var(variable)) => self.meet_variable(variable, a),
            (Term::Var(variable), _) => self.meet_variable(variable, b),
            (Term::Union(_), _) => self.meet_members(a, |unknowns, member| unknowns.meet_parts(member, b)),
            (_, Term::Union(_)) => self.meet_members(b, |unknowns, member| unknowns.meet_parts(a, member)),
            (Term::All(_), _) | (_, Term::All(_)) => {
                let names = unwrap_all(a).cast::<DataType>().zip(unwrap_all(b).cast::<DataType>());
                if names.is_some_and(|(a, b)| !descends(a.name(), b.name()) && !descends(b.name(), a.name())) {
                    return BOTTOM;
                }
                let (a, b) = (self.open_all(a), self.open_all(b));
                self.meet(a, b)
            }
            (Term::Data(a), Term::Data(b)) => self.meet_data(a, b),
            _ if identical(a, b) => a,
            _ => BOTTOM,
        }
    }

    /// What a member teaches is kept only if no other member is possible.
    fn meet_members(&mut self, union: Value, meet: impl Fn(&mut Unknowns, Value) -> Value) -> Value {
        let branch = |member: Value| {
            let mut branch = self.clone();
            Some((meet(&mut branch, member), branch)).filter(|found| found.0 != BOTTOM)
        };
        let mut branches: Vec<(Value, Unknowns)> = union_members(union).into_iter().filter_map(branch).collect();
        if branches.len() == 1 {
            let shared;
            (shared, *self) = branches.swap_remove(0);
            return shared;
        }
        union_of(&branches.iter().map(|(shared, branch)| branch.close(*shared, self.list.len())).collect::<Vec<_>>())
    }

    /// The intersection of types of which there may be no value at all, so that it teaches nothing.
    fn meet_apart(&self, a: Value, b: Value) -> Value {
        let mut branch = self.clone();
        let shared = branch.meet_bound(a, b);
        branch.close(shared, self.list.len())
    }

    /// The elements of two `Vararg`s. A variable that is narrowed there is not repeated, lest that be lost.
    fn meet_repeated(&self, a: Value, b: Value) -> Value {
        let mut branch = self.clone();
        let shared = branch.meet_parts(a, b);
        let narrowed = branch.index_of(shared).filter(|&index| index < self.list.len());
        let narrowed = narrowed.map(|index| (branch.list[index], self.list[index].upper));
        let narrowed = narrowed.filter(|(now, upper)| now.value.is_none() && now.upper != *upper);
        branch.close(narrowed.map_or(shared, |(now, _)| now.upper), self.list.len())
    }

    fn meet_bound(&mut self, term: Value, bound: Value) -> Value {
        if self.chain >= LONGEST_CHAIN {
            return term;
        }
        self.chain += 1;
        let shared = self.meet_parts(term, bound);
        self.chain -= 1;
        shared
    }

    fn meet_variable(&mut self, variable: TypeVar, other: Value) -> Value {
        let Some(index) = self.index_of(variable.value()) else { return self.meet_bound(other, variable.upper()) };
        let Unknown { lower, upper, is_concrete, .. } = self.list[index];
        if is_concrete && self.index_of(other).is_some_and(|other| self.list[other].is_concrete) {
            return self.unify(variable.value(), other).unwrap_or(BOTTOM);
        }
        let shared = self.meet_bound(other, upper);
        let shared = self.expand(shared);
        let is_whole_bound = shared == self.expand(upper);
        if shared == BOTTOM || self.list[index].value.is_some() || mentions(shared, variable) {
            return shared;
        }
        let described = unwrap_all(shared).cast().and_then(DataType::described_type);
        let concrete = match described {
            Some(described) => Some(type_of(described).value()).filter(|&kind| {
                is_type(described) && !has_free_variables(described) && is_concrete && is_subtype(kind, upper)
            }),
            None => Some(shared)
                .filter(|&shared| is_indivisible(shared) && shared.cast().is_some_and(DataType::is_concrete)),
        };
        let unknown = &mut self.list[index];
        match concrete {
            Some(concrete) if is_concrete => unknown.value = Some(concrete),
            Some(concrete) => unknown.lower = union_of(&[lower, concrete]),
            None if is_concrete && !may_hold_types(shared, upper) => {
                unknown.upper = shared;
                return variable.value();
            }
            None if is_whole_bound => return variable.value(),
            None => {}
        }
        shared
    }

    fn meet_data(&mut self, a: DataType, b: DataType) -> Value {
        if a.is_tuple() && b.is_tuple() {
            return self.meet_tuples(Elements::of(a), Elements::of(b));
        }
        let (narrow, wide) = if descends(a.name(), b.name()) { (a, b) } else { (b, a) };
        if let Some(described) = wide.described_type().filter(|_| is_kind(narrow)) {
            let described = self.resolve(described);
            if narrow.index() == Known::TypeofBottom.index() {
                return self.unify(described, BOTTOM).map_or(BOTTOM, |_| wide.value());
            }
            let is_open = matches!(Term::of(described), Term::Var(_) | Term::Union(_)) && has_free_variables(described);
            return if is_open || type_of(described) == narrow { wide.value() } else { BOTTOM };
        }
        let Some(raised) = ancestor(narrow, wide.name()) else { return BOTTOM };
        match self.unify_parameters(raised, wide) {
            Some(shared) if raised == narrow => shared,
            Some(_) => narrow.value(),
            None => BOTTOM,
        }
    }

    fn meet_tuples(&mut self, a: Elements, b: Elements) -> Value {
        let (long, short) = if a.fixed.len() >= b.fixed.len() { (a, b) } else { (b, a) };
        let extra = (long.fixed.len() - short.fixed.len()) as i64;
        if extra > 0 && short.tail.is_none() {
            return BOTTOM;
        }
        // Parameters fix variables, so they come before the elements that only use them.
        let lateness = |term: Value| match Term::of(unwrap_all(term)) {
            Term::Data(data) => u8::from(data.is_tuple() && data.has_free_variables()),
            _ if has_free_variables(term) => 2,
            _ => 0,
        };
        let mut order: SmallVec<[usize; 8]> = (0..long.fixed.len()).collect();
        order.sort_by_key(|&index| lateness(a.at(index)).max(lateness(b.at(index))));
        let mut shared: SmallVec<[Value; 8]> = long.fixed.into();
        for index in order {
            shared[index] = self.meet_parts(a.at(index), b.at(index));
            if shared[index] == BOTTOM {
                return BOTTOM;
            }
        }
        let index = shared.len();
        let element = long.tail.and(short.tail).map_or(BOTTOM, |_| self.meet_repeated(a.at(index), b.at(index)));
        let count = |tail: Option<Vararg>| tail.and_then(Vararg::count).map(|count| self.resolve(count));
        let (long_count, short_count) = (count(long.tail), count(short.tail));
        let remaining = if element == BOTTOM { Some(0) } else { long_count.and_then(Value::as_int) };
        let count = match remaining.or(short_count.and_then(Value::as_int).map(|count| count - extra)) {
            Some(remaining) => {
                let mut counts = [(long_count, remaining), (short_count, remaining + extra)].into_iter();
                let fits = |(count, length): (Option<Value>, i64)| {
                    count.is_none_or(|count| self.unify(count, Value::int(length)).is_some())
                };
                if remaining < 0 || !counts.all(fits) {
                    return BOTTOM;
                }
                Some(Value::int(remaining))
            }
            None if extra > 0 && long_count.is_some() && long_count == short_count => return BOTTOM,
            None if extra > 0 => long_count,
            None => match long_count.zip(short_count) {
                Some((long, short)) => self.unify(long, short),
                None => long_count.or(short_count),
            },
        };
        shared.push(vararg(element, count));
        tuple_type(&shared)
    }

    fn unify_parameters(&mut self, a: DataType, b: DataType) -> Option<Value> {
        let pairs = a.parameters().iter().zip(b.parameters());
        let shared: SmallVec<[Value; 4]> = pairs.map(|(&a, &b)| self.unify(a, b)).collect::<Option<_>>()?;
        let is_kept = shared[..] == *a.parameters();
        Some(if is_kept { a } else { crate::instantiate::datatype(a.name(), &shared) }.value())
    }

    /// Makes two parameters equal, and gives what they then are; none if they cannot be.
    fn unify(&mut self, a: Value, b: Value) -> Option<Value> {
        let (a, b) = (self.expand(a), self.expand(b));
        if a == b || is_closed(a, b) {
            return types_equal(a, b).then_some(a);
        }
        match (self.index_of(a), self.index_of(b)) {
            (Some(a), Some(b)) => return self.merge(a.min(b), a.max(b)),
            (Some(index), None) => return self.assign(index, b),
            (None, Some(index)) => return self.assign(index, a),
            (None, None) => {}
        }
        let has_tail = |data: DataType| Elements::of(data).tail.is_some();
        match (Term::of(a), Term::of(b)) {
            (Term::Var(_), _) | (_, Term::Var(_)) => Some(a),
            (Term::Data(x), Term::Data(y)) if x.name() != y.name() => None,
            (Term::Data(x), Term::Data(y)) if !has_tail(x) && !has_tail(y) => {
                (x.parameters().len() == y.parameters().len()).then(|| self.unify_parameters(x, y))?
            }
            _ if !has_free_variables(a) => self.unify_with_closed(a, b),
            _ if !has_free_variables(b) => self.unify_with_closed(b, a),
            _ => (self.meet_apart(a, b) != BOTTOM || may_be_empty(a) && may_be_empty(b)).then_some(a),
        }
    }

    /// Asks subtyping whether any choice of the variables makes `open` equal to `closed`.
    fn unify_with_closed(&mut self, closed: Value, open: Value) -> Option<Value> {
        let used = free_variables(open);
        let loose: Vec<(TypeVar, Value)> = (used.iter())
            .map(|&variable| {
                let upper = Some(variable.upper()).filter(|&upper| !has_free_variables(upper));
                (variable, TypeVar::new(variable.name(), BOTTOM, upper.unwrap_or(any())).value())
            })
            .collect();
        let pattern = singleton_type(errors::attempt(|| substitute(open, &loose))?).value();
        let pattern = loose.iter().rfold(pattern, |body, binding| union_all(TypeVar::from_field(binding.1), body));
        let values = match_signature(singleton_type(closed).value(), pattern)?;
        // A variable in a union could have other values too.
        if !has_open_union(open) {
            for (variable, value) in used.into_iter().zip(values).filter(|found| !has_free_variables(found.1)) {
                self.unify(variable.value(), value)?;
            }
        }
        Some(closed)
    }

    fn assign(&mut self, index: usize, value: Value) -> Option<Value> {
        let Unknown { variable, lower, upper, .. } = self.list[index];
        if mentions(value, variable) {
            return value.cast::<DataType>().is_none_or(DataType::is_tuple).then_some(value);
        }
        self.list[index].value = Some(value);
        let (lower, upper) = (self.expand(lower), self.expand(upper));
        (self.may_lie_below(lower, value) && self.may_lie_below(value, upper)).then_some(value)
    }

    fn merge(&mut self, kept: usize, dropped: usize) -> Option<Value> {
        let (a, b) = (self.list[kept], self.list[dropped]);
        let is_pair = |bound: Value| bound == a.variable.value() || bound == b.variable.value();
        let bound = |bound: Value, widest: Value| Some(self.expand(bound)).filter(|&b| !is_pair(b)).unwrap_or(widest);
        let upper = self.meet_apart(bound(a.upper, any()), bound(b.upper, any()));
        let lower = union_of(&[bound(a.lower, BOTTOM), bound(b.lower, BOTTOM)]);
        self.list[dropped].value = Some(a.variable.value());
        self.list[kept] = Unknown { lower, upper, value: (upper == BOTTOM).then_some(BOTTOM), ..a };
        self.may_lie_below(lower, upper).then(|| self.resolve(a.variable.value()))
    }

    /// Learns what it can from `narrow <: wide`; false if that cannot be.
    fn may_lie_below(&mut self, narrow: Value, wide: Value) -> bool {
        if narrow == BOTTOM || wide == any() || is_closed(narrow, wide) {
            return is_subtype(narrow, wide);
        }
        match (self.index_of(narrow), self.index_of(wide)) {
            (None, Some(index)) if !has_free_variables(narrow) => {
                let Unknown { lower, upper, .. } = self.list[index];
                self.list[index].lower = union_of(&[lower, narrow]);
                has_free_variables(upper) || is_subtype(narrow, upper)
            }
            (Some(index), None) if !has_free_variables(wide) => {
                let Unknown { lower, upper, .. } = self.list[index];
                self.list[index].upper = self.meet_apart(upper, wide);
                has_free_variables(lower) || is_subtype(lower, wide)
            }
            (None, None) if !has_free_variables(narrow) && !is_subtype(narrow, closure(wide)) => false,
            _ => may_be_empty(narrow) || self.meet_bound(narrow, wide) != BOTTOM,
        }
    }
}

/// Whether some choice of its variables makes the term `Union{}`.
fn may_be_empty(term: Value) -> bool {
    match Term::of(unwrap_all(term)) {
        Term::Data(data) => data.is_tuple() && Elements::of(data).fixed.iter().any(|&element| may_be_empty(element)),
        Term::Union(union) => may_be_empty(union.a()) && may_be_empty(union.b()),
        Term::Plain => false,
        _ => true,
    }
}

/// Whether narrowing a bound to `shared` would cut a kind in two, as `Type{<:Real}` cuts `DataType`.
fn may_hold_types(shared: Value, upper: Value) -> bool {
    let is_part_of_kind = |member: &Value| unwrap_all(*member).cast().and_then(DataType::described_type).is_some();
    shared != upper && union_members(unwrap_all(shared)).iter().any(is_part_of_kind)
}

fn has_open_union(term: Value) -> bool {
    has_free_variables(term)
        && match Term::of(term) {
            Term::Union(_) => true,
            Term::Data(data) => data.parameters().iter().any(|&parameter| has_open_union(parameter)),
            Term::All(all) => has_free_variables(all.var().upper()) || has_open_union(all.body()),
            Term::Vararg(tail) => has_open_union(tail.element()),
            _ => false,
        }
}
