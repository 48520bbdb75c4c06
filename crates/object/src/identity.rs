//! `===` and `objectid`.

use limpid_heap::Value;

use crate::table::mix;
use crate::text::hash_bytes;
use crate::*;

#[inline]
pub fn identical(a: Value, b: Value) -> bool {
    a == b || a.object().zip(b.object()).is_some_and(|(x, y)| x.type_index() == y.type_index() && same_contents(a, b))
}

fn same_contents(mut a: Value, mut b: Value) -> bool {
    // The last field is followed by the loop, so that a long list needs no stack.
    loop {
        let datatype = type_of(a);
        if let (Some(a), Some(b)) = (a.cast::<JuliaString>(), b.cast::<JuliaString>()) {
            return a.bytes() == b.bytes();
        }
        if let (Some(a), Some(b)) = (a.cast::<SimpleVector>(), b.cast::<SimpleVector>()) {
            return a.values().len() == b.values().len()
                && a.values().iter().zip(b.values()).all(|(&a, &b)| identical(a, b));
        }
        if !matches!(Term::of(a), Term::Plain) {
            return same_term(a, b, &mut Vec::new());
        }
        if datatype.is_mutable() {
            return false;
        }
        let layout = datatype.laid_out();
        if datatype.is_primitive() || !layout.has_padding && layout.first_reference.is_none() {
            return data_bytes(a, |a| data_bytes(b, |b| a == b));
        }
        let last = layout.places().len() - 1;
        if !(0..last).all(|index| identical(field(a, index), field(b, index))) {
            return false;
        }
        (a, b) = (field(a, last), field(b, last));
        if a == b || a.object().zip(b.object()).is_none_or(|(a, b)| a.type_index() != b.type_index()) {
            return a == b;
        }
    }
}

fn data_bytes<T>(value: Value, read: impl FnOnce(&[u8]) -> T) -> T {
    let size = value.type_index().shape().size as usize;
    // SAFETY: the shape gives the size of the data.
    instance::with_data(value, |data| read(unsafe { std::slice::from_raw_parts(data, size) }))
}

/// The same structure, but for the names of bound variables.
fn same_term(a: Value, b: Value, bound: &mut Vec<(TypeVar, TypeVar)>) -> bool {
    match (Term::of(a), Term::of(b)) {
        (Term::Var(a), Term::Var(b)) => bound.iter().rfind(|pair| pair.0 == a).map_or(a == b, |pair| pair.1 == b),
        (Term::Data(a), Term::Data(b)) if a.has_free_variables() && a.name() == b.name() => {
            let (a, b) = (a.parameters(), b.parameters());
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| same_term(a, b, bound))
        }
        (Term::Union(a), Term::Union(b)) => same_term(a.a(), b.a(), bound) && same_term(a.b(), b.b(), bound),
        (Term::Vararg(a), Term::Vararg(b)) => {
            let count = |tail: Vararg| tail.count().unwrap_or(Value::NOTHING);
            same_term(a.element(), b.element(), bound) && same_term(count(a), count(b), bound)
        }
        (Term::All(a), Term::All(b)) => {
            let (x, y) = (a.var(), b.var());
            let same_bounds = same_term(x.lower(), y.lower(), bound) && same_term(x.upper(), y.upper(), bound);
            bound.push((x, y));
            let same = same_bounds && same_term(a.body(), b.body(), bound);
            bound.pop();
            same
        }
        (Term::Plain, Term::Plain) => identical(a, b),
        _ => a == b,
    }
}

/// A hash that identical values share. It never depends on an address.
pub fn object_id(value: Value) -> u64 {
    id_within(value, 32)
}

fn id_within(value: Value, depth: u32) -> u64 {
    let datatype = type_of(value);
    let seed = mix(datatype.0.identity_hash().into(), 0);
    let Some(object) = value.object() else { return mix(seed, value.inline_bits()) };
    let of_parts = |parts: &mut dyn Iterator<Item = Value>| {
        parts
            .filter(|part| depth > 0 && part.is_defined())
            .fold(seed, |hash, part| mix(hash, id_within(part, depth - 1)))
    };
    match Term::of(value) {
        Term::Data(data) if data.has_free_variables() => mix(seed, data.name().name().hash().into()),
        Term::Union(union) => of_parts(&mut [union.a(), union.b()].into_iter()),
        Term::All(all) => of_parts(&mut [all.body()].into_iter().filter(|body| body.cast::<DataType>().is_some())),
        Term::Vararg(_) => seed,
        _ => match (JuliaString::bytes_of(value), value.cast::<SimpleVector>()) {
            (Some(bytes), _) => mix(seed, hash_bytes(bytes)),
            (_, Some(list)) => of_parts(&mut list.values().iter().copied()),
            _ if datatype.is_mutable() => mix(seed, object.identity_hash().into()),
            _ if datatype.is_primitive() => mix(seed, data_bytes(value, hash_bytes)),
            _ => of_parts(&mut (0..datatype.field_types().len()).map(|index| field(value, index))),
        },
    }
}
