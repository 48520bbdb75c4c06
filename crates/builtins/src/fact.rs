//! What inference knows of a value.

use std::hash::{Hash, Hasher};

use limpid_heap::{Value, pin};
use limpid_object::relations::{intersect, is_subtype, isa};
use limpid_object::*;
use smallvec::SmallVec;

use crate::rules::{self, fixed_elements};

/// A wider union becomes the nearest type above its members.
pub const MOST_UNION_MEMBERS: usize = 4;
const DEEPEST_FIELDS: usize = 5;
const LARGEST_ABSTRACT_SIZE: usize = 12;

/// The values within a fact are pinned, so a fact may be kept anywhere.
#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// No value: the code throws, or does not end.
    Never,
    Constant(Value),
    /// A type without free variables, which has more than one value.
    Type(Value),
    /// An immutable value of this type, with more known of its fields than the type says.
    Fields(DataType, &'static [Fact]),
    /// A `Bool` that tells something of a variable.
    Test(&'static Narrowing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Narrowing {
    pub slot: u32,
    pub when_true: Fact,
    pub when_false: Fact,
}

impl PartialEq for Fact {
    #[inline]
    fn eq(&self, other: &Fact) -> bool {
        match (*self, *other) {
            (Fact::Never, Fact::Never) => true,
            (Fact::Constant(a), Fact::Constant(b)) | (Fact::Type(a), Fact::Type(b)) => identical(a, b),
            (Fact::Fields(a, these), Fact::Fields(b, those)) => a == b && these == those,
            (Fact::Test(a), Fact::Test(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Fact {}

impl Hash for Fact {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match *self {
            Fact::Never | Fact::Test(_) => {}
            Fact::Constant(value) | Fact::Type(value) => match value.object() {
                Some(_) if value.cast::<DataType>().is_none() => object_id(value).hash(hasher),
                _ => value.hash(hasher),
            },
            Fact::Fields(datatype, fields) => (datatype, fields).hash(hasher),
        }
    }
}

impl Fact {
    pub fn any() -> Fact {
        Fact::Type(any())
    }

    pub fn known(known: Known) -> Fact {
        Fact::of(known.value())
    }

    /// Any value of a type.
    pub fn of(ty: Value) -> Fact {
        match Term::of(ty) {
            Term::Bottom => Fact::Never,
            Term::Data(data) if !data.has_free_variables() => data
                .described_type()
                .filter(|&described| is_type(described))
                .or(data.instance())
                .map_or(Fact::Type(ty), Fact::Constant),
            Term::Data(data) => Fact::Type(data.name().wrapper()),
            Term::Var(variable) => Fact::of(variable.upper()),
            Term::Vararg(tail) => Fact::of(tail.element()),
            Term::Union(_) | Term::All(_) if !has_free_variables(ty) => Fact::Type(pin(ty)),
            Term::All(all) => Fact::of(all.body()),
            Term::Union(union) => Fact::of(union.a()).join(Fact::of(union.b())),
            Term::Plain => Fact::any(),
        }
    }

    pub fn exactly(value: Value) -> Fact {
        Fact::Constant(pin(value))
    }

    pub fn of_outcome(work: impl FnOnce() -> Outcome<Value>) -> Fact {
        errors::attempt(work).map_or(Fact::Never, Fact::exactly)
    }

    /// True, false, or either.
    pub fn truth(truth: Option<bool>) -> Fact {
        truth.map_or(Fact::Type(Known::Bool.value()), |truth| Fact::Constant(Value::bool(truth)))
    }

    pub fn test(slot: u32, when_true: Fact, when_false: Fact) -> Fact {
        match (when_true, when_false) {
            (Fact::Never, Fact::Never) => Fact::Never,
            (Fact::Never, _) => Fact::truth(Some(false)),
            (_, Fact::Never) => Fact::truth(Some(true)),
            _ if when_true == when_false => Fact::truth(None),
            _ => Fact::Test(Box::leak(Box::new(Narrowing { slot, when_true, when_false }))),
        }
    }

    /// An immutable struct or tuple with these fields.
    pub fn with_fields(datatype: DataType, fields: &[Fact]) -> Fact {
        let fields: SmallVec<[Fact; 8]> =
            fields.iter().map(|field| field.untested().within_depth(DEEPEST_FIELDS)).collect();
        let is_plain = fields.iter().zip(datatype.field_types()).all(|(&field, &declared)| field == Fact::of(declared));
        if is_plain { Fact::of(datatype.value()) } else { Fact::Fields(datatype, fields.to_vec().leak()) }
    }

    fn depth(self) -> usize {
        match self {
            Fact::Fields(_, fields) => 1 + fields.iter().map(|field| field.depth()).max().unwrap_or(0),
            _ => 0,
        }
    }

    fn within_depth(self, most: usize) -> Fact {
        if self.depth() > most { self.widened() } else { self }
    }

    #[inline]
    pub fn constant(self) -> Option<Value> {
        match self {
            Fact::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The type that dispatch sees.
    #[inline]
    pub fn ty(self) -> Value {
        match self {
            Fact::Never => BOTTOM,
            Fact::Constant(value) => dispatch_type(value).value(),
            Fact::Type(ty) => ty,
            Fact::Fields(datatype, _) => datatype.value(),
            Fact::Test(_) => Known::Bool.value(),
        }
    }

    /// What `typeof` gives, if that is known.
    #[inline]
    pub fn exact_type(self) -> Option<DataType> {
        match self {
            Fact::Constant(value) => Some(type_of(value)),
            _ => self.ty().cast::<DataType>().filter(|datatype| datatype.is_concrete()),
        }
    }

    /// Whether every value that this allows dispatches alike.
    pub fn is_leaf(self) -> bool {
        match self {
            Fact::Constant(value) => !is_type(value) || !has_free_variables(value),
            _ => self.exact_type().is_some_and(|exact| exact.name().parent() != Some(Known::Type.name())),
        }
    }

    pub fn is(self, known: Known) -> bool {
        self.exact_type() == Some(known.datatype())
    }

    /// Only the type.
    pub fn widened(self) -> Fact {
        if let Fact::Type(_) = self { self } else { Fact::of(self.ty()) }
    }

    /// Without what it tells of a variable.
    #[inline]
    pub fn untested(self) -> Fact {
        if let Fact::Test(_) = self { Fact::truth(None) } else { self }
    }

    /// A field of an immutable value, where more is known of it than its declared type.
    pub fn known_field(self, index: usize) -> Option<Fact> {
        match self {
            Fact::Fields(_, fields) => fields.get(index).copied(),
            Fact::Constant(value) if rules::is_fixed_field(type_of(value), index) => {
                field(value, index).defined().map(Fact::exactly)
            }
            _ => None,
        }
    }

    fn has_known_fields(self) -> bool {
        matches!(self, Fact::Fields(..))
            || self.constant().is_some_and(|value| !type_of(value).is_mutable() && !is_type(value))
    }

    /// Whether every value that this allows has that type.
    pub fn is_within(self, ty: Value) -> bool {
        self.constant().map_or_else(|| is_subtype(self.ty(), ty), |value| isa(value, ty))
    }

    /// A fact that allows the values of both. Repeated joins reach a limit in a few steps.
    pub fn join(self, other: Fact) -> Fact {
        match (self, other) {
            _ if self == other => self,
            (Fact::Never, only) | (only, Fact::Never) => only,
            (Fact::Test(a), Fact::Test(b)) if a.slot == b.slot => {
                Fact::test(a.slot, a.when_true.join(b.when_true), a.when_false.join(b.when_false))
            }
            _ if self.has_known_fields() && other.has_known_fields() => self.join_fields(other),
            _ => Fact::of(join_types(self.ty(), other.ty())),
        }
    }

    fn join_fields(self, other: Fact) -> Fact {
        let joined = join_types(self.ty(), other.ty());
        let fields = |datatype: DataType| {
            let count = datatype.field_types().len();
            let is_alike = [self, other]
                .iter()
                .all(|each| each.ty().cast::<DataType>().is_some_and(|data| data.field_types().len() == count));
            let each = (0..count).map(|index| Some(self.known_field(index)?.join(other.known_field(index)?)));
            is_alike
                .then(|| each.collect::<Option<Vec<Fact>>>())
                .flatten()
                .map(|fields| Fact::with_fields(datatype, &fields))
        };
        joined
            .cast::<DataType>()
            .filter(|data| data.is_concrete() || fixed_elements(joined).is_some())
            .and_then(fields)
            .unwrap_or_else(|| Fact::of(joined))
    }

    /// What remains if the value has that type.
    pub fn meet(self, ty: Value) -> Fact {
        match self {
            _ if self.is_within(ty) => self,
            _ if self.is_leaf() || self.constant().is_some() => Fact::Never,
            _ if is_subtype(ty, self.ty()) => Fact::of(ty),
            _ => match intersect(self.ty(), ty) {
                common if is_subtype(common, self.ty()) => Fact::of(common),
                _ => self,
            },
        }
    }

    /// What remains if the value does not have that type.
    pub fn without(self, ty: Value) -> Fact {
        match self {
            _ if self.is_within(ty) => Fact::Never,
            Fact::Type(own) if own.cast::<Union>().is_some() => {
                let mut members = union_members(own);
                members.retain(|member| !is_subtype(*member, ty));
                Fact::of(union_of(&members))
            }
            _ => self,
        }
    }

    /// One fact for each member of a union.
    pub fn cases(self) -> SmallVec<[Fact; 4]> {
        match self {
            Fact::Type(ty) => union_members(ty).into_iter().map(Fact::of).collect(),
            _ => smallvec::smallvec![self],
        }
    }
}

fn join_types(a: Value, b: Value) -> Value {
    if is_subtype(b, a) {
        return a;
    }
    let joined = join_members(a, b);
    // Each round of `x = (x,)` gives a tuple that covers the last, so few members alone do not make a limit.
    if abstract_size(joined) <= LARGEST_ABSTRACT_SIZE {
        return joined;
    }
    let flattened = |member: Value| match member.cast::<DataType>().filter(|data| data.is_tuple()) {
        Some(tuple) => {
            let plain = |&element: &Value| if abstract_size(element) > 1 { any() } else { element };
            tuple_type(&tuple.parameters().iter().map(plain).collect::<Vec<_>>())
        }
        None => member,
    };
    union_of(&union_members(joined).into_iter().map(flattened).collect::<Vec<_>>())
}

/// Counts the unions, and the tuples that are not concrete, that lie within one another.
fn abstract_size(ty: Value) -> usize {
    match Term::of(ty) {
        Term::Union(_) => 1 + union_members(ty).into_iter().map(abstract_size).sum::<usize>(),
        Term::Data(data) if data.is_tuple() && !data.is_concrete() => {
            1 + data.parameters().iter().map(|&element| abstract_size(element)).sum::<usize>()
        }
        _ => 0,
    }
}

fn join_members(a: Value, b: Value) -> Value {
    if is_subtype(a, b) {
        return b;
    }
    let joined = union_of(&[a, b]);
    let members = union_members(joined);
    if members.len() <= MOST_UNION_MEMBERS {
        return joined;
    }
    // Instances of one declaration merge first, so that `Nothing` stays apart from a family of tuples.
    let mut merged = SmallVec::<[Value; 8]>::new();
    for member in members {
        match merged.iter_mut().find(|kept| name_of(**kept) == name_of(member)) {
            Some(kept) => *kept = merge_family(*kept, member),
            None => merged.push(member),
        }
    }
    if merged.len() <= MOST_UNION_MEMBERS {
        return union_of(&merged);
    }
    let is_shared =
        |name: &TypeName| merged.iter().all(|&member| name_of(member).ancestors().any(|each| each == *name));
    name_of(merged[0]).ancestors().find(is_shared).map_or_else(any, TypeName::wrapper)
}

fn name_of(ty: Value) -> TypeName {
    unwrap_all(ty).cast::<DataType>().map_or(Known::Any.name(), DataType::name)
}

fn merge_family(a: Value, b: Value) -> Value {
    match fixed_elements(a).zip(fixed_elements(b)) {
        Some((these, those)) if these.len() == those.len() => {
            tuple_type(&these.iter().zip(those).map(|(&a, &b)| if a == b { a } else { any() }).collect::<Vec<_>>())
        }
        _ => name_of(a).wrapper(),
    }
}

impl std::fmt::Display for Fact {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Fact::Constant(value) => write!(out, "Const({})", describe(value)),
            _ => out.write_str(&describe(self.ty())),
        }
    }
}
