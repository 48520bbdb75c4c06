//! How a value of some type is held in registers.

use std::cell::RefCell;

use foldhash::HashMap;
use limpid_builtins::{Fact, MOST_UNION_MEMBERS, fixed_elements, machine_type};
use limpid_heap::Value;
use limpid_ir::low::Type;
use limpid_object::*;
use smallvec::SmallVec;

/// A struct or tuple of more scalars than this stays on the heap.
const MOST_LEAVES: usize = 132;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repr {
    /// There is no value.
    Absent,
    /// The compiler knows the value, so no register holds it.
    Known(Value),
    Scalar(DataType, Type),
    /// The leaves of each field in turn. The type is concrete, or a tuple type of known length.
    Record(DataType, &'static [Repr]),
    /// One tagged word.
    Boxed,
    /// The number of the member, then the leaves of every member in turn. Those of the others mean nothing.
    Split(&'static [(Value, Repr)]),
}

pub type Types = SmallVec<[Type; 8]>;

impl Repr {
    pub fn of(fact: Fact) -> Repr {
        match fact {
            Fact::Never => Repr::Absent,
            Fact::Constant(value) => Repr::Known(value),
            _ => Repr::of_type(fact.ty()),
        }
    }

    fn of_type(ty: Value) -> Repr {
        thread_local! {
            static KNOWN: RefCell<HashMap<Value, Repr>> = RefCell::default();
        }
        if let Some(known) = KNOWN.with_borrow(|known| known.get(&ty).copied()) {
            return known;
        }
        let repr = Repr::choose(ty).filter(|repr| repr.count() <= MOST_LEAVES).unwrap_or(Repr::Boxed);
        KNOWN.with_borrow_mut(|known| known.insert(ty, repr));
        repr
    }

    fn choose(ty: Value) -> Option<Repr> {
        let Some(data) = ty.cast::<DataType>() else {
            let split = Repr::split(ty);
            let Repr::Split(members) = split else { return None };
            let gains = members.iter().any(|member| matches!(member.1, Repr::Scalar(..) | Repr::Record(..)));
            return (gains && members.len() <= MOST_UNION_MEMBERS).then_some(split);
        };
        if data.is_primitive() {
            return machine_type(data).map(|scalar| Repr::Scalar(data, scalar));
        }
        let fields: Vec<Repr> = if data.is_inline() {
            data.laid_out()
                .places()
                .iter()
                .zip(data.field_types())
                .map(|(place, &declared)| Repr::stored(place, declared))
                .collect::<Option<_>>()?
        } else {
            fixed_elements(ty)
                .filter(|_| !data.is_concrete())?
                .iter()
                .map(|&element| Repr::of(Fact::of(element)))
                .collect()
        };
        Some(Repr::Record(data, fields.leak()))
    }

    fn split(ty: Value) -> Repr {
        if ty.cast::<Union>().is_none() {
            return Repr::Boxed;
        }
        Repr::Split(
            union_members(ty).into_iter().map(|member| (member, Repr::of(Fact::of(member)))).collect::<Vec<_>>().leak(),
        )
    }

    /// The leaves that a field or element is loaded into; none if it is too large for registers.
    pub fn stored(place: &Place, declared: Value) -> Option<Repr> {
        let repr = match place.storage {
            Storage::Reference => return Some(Repr::Boxed),
            Storage::Inline(_) => Repr::of(Fact::of(declared)),
            Storage::Union(_) => Repr::split(declared),
        };
        let is_boxed = matches!(repr, Repr::Split(members) if members.iter().any(|member| member.1 == Repr::Boxed));
        (repr != Repr::Boxed && !is_boxed).then_some(repr)
    }

    pub fn count(self) -> usize {
        match self {
            Repr::Absent | Repr::Known(_) => 0,
            Repr::Scalar(..) | Repr::Boxed => 1,
            Repr::Record(_, fields) => fields.iter().map(|field| field.count()).sum(),
            Repr::Split(members) => 1 + members.iter().map(|member| member.1.count()).sum::<usize>(),
        }
    }

    pub fn leaves(self) -> Types {
        let mut types = Types::new();
        self.add_leaves(&mut types);
        types
    }

    fn add_leaves(self, types: &mut Types) {
        match self {
            Repr::Absent | Repr::Known(_) => {}
            Repr::Scalar(_, scalar) => types.push(scalar),
            Repr::Boxed => types.push(Type::Ptr),
            Repr::Record(_, fields) => fields.iter().for_each(|field| field.add_leaves(types)),
            Repr::Split(members) => {
                types.push(Type::I8);
                members.iter().for_each(|member| member.1.add_leaves(types));
            }
        }
    }

    /// The type that the representation itself implies.
    pub fn fact(self) -> Fact {
        match self {
            Repr::Absent => Fact::Never,
            Repr::Known(value) => Fact::Constant(value),
            Repr::Scalar(data, _) | Repr::Record(data, _) => Fact::Type(data.value()),
            Repr::Boxed | Repr::Split(_) => Fact::any(),
        }
    }
}
