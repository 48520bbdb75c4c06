//! The type rules that take more than a line. Each sees arguments that are not all constant, unless its builtin is impure.

use limpid_heap::Value;
use limpid_object::relations::{intersect, is_subtype};
use limpid_object::*;
use smallvec::SmallVec;

use crate::{Fact, values};

pub fn anything(_: &[Fact]) -> Fact {
    Fact::any()
}

pub fn never(_: &[Fact]) -> Fact {
    Fact::Never
}

pub fn nothing(_: &[Fact]) -> Fact {
    Fact::Constant(Value::NOTHING)
}

pub fn boolean(_: &[Fact]) -> Fact {
    Fact::truth(None)
}

pub fn integer(_: &[Fact]) -> Fact {
    Fact::known(Known::Int64)
}

pub fn first(arguments: &[Fact]) -> Fact {
    arguments[0].untested()
}

/// The parameters of a tuple type of known length.
pub fn fixed_elements(ty: Value) -> Option<&'static [Value]> {
    let elements = ty.cast::<DataType>().filter(|data| data.is_tuple())?.parameters();
    elements.last().is_none_or(|last| last.cast::<Vararg>().is_none()).then_some(elements)
}

/// For a fact about a type: a type above it, and whether it is exactly that one.
pub fn described_type(fact: Fact) -> (Value, bool) {
    match fact.constant() {
        Some(ty) if is_type(ty) && !has_free_variables(ty) => (ty, true),
        _ => {
            let bound = |case: Fact| match unwrap_all(case.ty()).cast::<DataType>().and_then(DataType::described_type) {
                Some(described) => Fact::of(described).ty(),
                None => any(),
            };
            (union_of(&fact.cases().into_iter().map(bound).collect::<Vec<_>>()), false)
        }
    }
}

/// Any type below this one.
fn some_subtype(bound: Value) -> Fact {
    let variable = TypeVar::new(Symbol::new("T"), BOTTOM, bound);
    Fact::of(union_all(variable, singleton_type(variable.value()).value()))
}

/// An instance of the type in the first argument.
pub fn instance(arguments: &[Fact]) -> Fact {
    Fact::of(described_type(arguments[0]).0)
}

fn over_cases(fact: Fact, rule: impl Fn(Fact) -> Fact) -> Fact {
    fact.cases().into_iter().fold(Fact::Never, |joined, case| joined.join(rule(case)))
}

pub fn identical(arguments: &[Fact]) -> Fact {
    let (a, b) = (arguments[0], arguments[1]);
    let are_apart = match (a.constant(), b.constant()) {
        (Some(value), _) => !relations::isa(value, b.ty()),
        (_, Some(value)) => !relations::isa(value, a.ty()),
        _ => a.meet(b.ty()) == Fact::Never,
    };
    Fact::truth(are_apart.then_some(false))
}

pub fn type_of(arguments: &[Fact]) -> Fact {
    over_cases(arguments[0], |case| match case.exact_type() {
        Some(exact) => Fact::Constant(exact.value()),
        None if case.meet(Known::Type.value()) != Fact::Never => Fact::known(Known::DataType),
        None => some_subtype(case.ty()),
    })
}

pub fn captured_type(arguments: &[Fact]) -> Fact {
    if arguments[0].is_leaf() { Fact::Constant(arguments[0].ty()) } else { Fact::known(Known::DataType) }
}

pub fn isa(arguments: &[Fact]) -> Fact {
    let (bound, is_exact) = described_type(arguments[1]);
    let is_certain = is_exact && arguments[0].is_within(bound);
    let is_refuted = || arguments[1].is_within(Known::Type.value()) && arguments[0].meet(bound) == Fact::Never;
    Fact::truth(if is_certain { Some(true) } else { is_refuted().then_some(false) })
}

pub fn subtype(arguments: &[Fact]) -> Fact {
    let ((below, _), (above, is_exact)) = (described_type(arguments[0]), described_type(arguments[1]));
    Fact::truth((is_exact && arguments[0].is_within(Known::Type.value()) && is_subtype(below, above)).then_some(true))
}

pub fn type_assert(arguments: &[Fact]) -> Fact {
    arguments[0].meet(described_type(arguments[1]).0)
}

pub fn if_else(arguments: &[Fact]) -> Fact {
    match arguments[0].constant().map(Value::as_bool) {
        Some(Some(truth)) => arguments[if truth { 1 } else { 2 }].untested(),
        Some(None) => Fact::Never,
        None => arguments[1].untested().join(arguments[2].untested()),
    }
}

pub fn tuple(arguments: &[Fact]) -> Fact {
    let element = |fact: &Fact| match fact.exact_type() {
        Some(exact) => exact.value(),
        // A tuple's type records the kind of a type, never `Type{T}`.
        None if fact.ty() != any() && intersect(fact.ty(), Known::Type.value()) != BOTTOM => any(),
        None => fact.ty(),
    };
    let types: SmallVec<[Value; 8]> = arguments.iter().map(element).collect();
    Fact::with_fields(Handle::from_field(tuple_type(&types)), arguments)
}

pub fn new(arguments: &[Fact]) -> Fact {
    let datatype = arguments[0].constant().and_then(Value::cast::<DataType>).filter(|data| data.layout().is_some());
    let Some(datatype) = datatype else { return instance(arguments) };
    let declared = datatype.field_types();
    let fields: SmallVec<[Fact; 8]> = arguments[1..].iter().zip(declared).map(|(field, &ty)| field.meet(ty)).collect();
    if fields.contains(&Fact::Never) || arguments.len() - 1 > declared.len() {
        Fact::Never
    } else if datatype.is_mutable() || fields.len() < declared.len() {
        Fact::of(datatype.value())
    } else if let Some(values) = arguments.iter().map(|argument| argument.constant()).collect::<Option<Vec<_>>>() {
        Fact::of_outcome(|| values::new(&values))
    } else {
        Fact::with_fields(datatype, &fields)
    }
}

pub fn new_from_tuple(arguments: &[Fact]) -> Fact {
    let Some(elements) = fixed_elements(arguments[1].ty()) else { return instance(arguments) };
    let fields =
        (0..elements.len()).map(|index| arguments[1].known_field(index).unwrap_or_else(|| Fact::of(elements[index])));
    new(&[arguments[0]].into_iter().chain(fields).collect::<Vec<_>>())
}

/// Whether a field keeps the value that it first has.
pub fn is_fixed_field(datatype: DataType, index: usize) -> bool {
    let describes_types = [Known::DataType, Known::TypeName, Known::TypeVar].iter().any(|&known| datatype.is_a(known));
    index < datatype.field_types().len() && (datatype.is_constant_field(index) || describes_types && index < 5)
}

/// The struct or tuple type whose fields every value of this type has.
fn record_type(ty: Value) -> Option<DataType> {
    let data = unwrap_all(ty).cast::<DataType>()?;
    (!data.is_abstract() && data.try_field_types().is_some()).then_some(data)
}

/// The declared type of a field, closed over the `where`s of the type that has it.
fn declared_fact(whole: Value, declared: Value) -> Fact {
    match Term::of(whole) {
        Term::All(all) if has_free_variables(declared) => {
            let element = declared.cast::<Vararg>().map_or(declared, Vararg::element);
            let mut variables = vec![all.var()];
            variables.extend(
                std::iter::successors(all.body().cast::<UnionAll>(), |all| all.body().cast()).map(UnionAll::var),
            );
            Fact::of(variables.into_iter().rev().fold(element, |body, variable| union_all(variable, body)))
        }
        _ => Fact::of(declared),
    }
}

pub fn get_field(arguments: &[Fact]) -> Fact {
    over_cases(arguments[0], |case| {
        let Some(data) = case.exact_type().or_else(|| record_type(case.ty())).filter(|data| !data.is_a(Known::Module))
        else {
            return Fact::any();
        };
        let declared = data.field_types();
        let one = |index: usize| case.known_field(index).unwrap_or_else(|| declared_fact(case.ty(), declared[index]));
        let is_open = declared.last().is_some_and(|last| last.cast::<Vararg>().is_some());
        let is_unnamed = data.is_a(Known::NamedTuple) && data.field_names().len() != declared.len();
        match arguments[1].constant().filter(|_| !is_unnamed) {
            Some(selector) => match field_index(data, selector) {
                Some(index) => one(index),
                None if is_open && selector.as_int().is_some() => one(declared.len() - 1),
                None => Fact::Never,
            },
            None => (0..declared.len()).fold(Fact::Never, |joined, index| joined.join(one(index))),
        }
    })
}

pub fn is_defined(arguments: &[Fact]) -> Fact {
    over_cases(arguments[0], |case| {
        let data = case.exact_type().filter(|data| !data.is_a(Known::Module));
        let Some((data, selector)) = data.zip(arguments[1].constant()) else { return Fact::truth(None) };
        Fact::truth(match field_index(data, selector) {
            None => Some(false),
            Some(index) if index < data.initialized_fields() || case.known_field(index).is_some() => Some(true),
            Some(index) => {
                case.constant().filter(|_| is_fixed_field(data, index)).map(|value| is_field_defined(value, index))
            }
        })
    })
}

pub fn field_count(arguments: &[Fact]) -> Fact {
    over_cases(arguments[0], |case| {
        let fields = case.exact_type().map(DataType::field_types).or_else(|| fixed_elements(case.ty()));
        fields.map_or(Fact::known(Known::Int64), |fields| Fact::Constant(Value::int(fields.len() as i64)))
    })
}

pub fn size_of(arguments: &[Fact]) -> Fact {
    if let Some(ty) = arguments[0].constant().filter(|&ty| is_type(ty)) {
        return Fact::of_outcome(|| values::size_of(&[ty]));
    }
    let is_sized = |data: &DataType| arguments[0].is_leaf() && data.is_inline();
    arguments[0]
        .exact_type()
        .filter(is_sized)
        .map_or(Fact::known(Known::Int64), |data| Fact::Constant(Value::int(data.laid_out().size.into())))
}

pub fn apply_type(arguments: &[Fact]) -> Fact {
    match arguments[0].constant() {
        Some(head) if head.cast::<Vararg>().is_some() => Fact::known(Known::Vararg),
        Some(head) if is_type(head) && head != Known::Union.value() && !has_free_variables(head) => {
            let may_be_open =
                |parameter: &Fact| parameter.meet(Known::TypeVar.value()) != Fact::Never && parameter.ty() != any();
            if arguments[1..].iter().any(may_be_open) { Fact::known(Known::Type) } else { some_subtype(head) }
        }
        _ => Fact::any(),
    }
}

/// The array type that every value of this type is an instance of.
fn array_type(ty: Value) -> Option<DataType> {
    unwrap_all(ty).cast::<DataType>().filter(|data| data.is_array())
}

pub fn element_fact(array: Fact) -> Fact {
    over_cases(array, |case| {
        array_type(case.ty()).map_or(Fact::any(), |data| declared_fact(case.ty(), data.parameters()[0]))
    })
}

pub fn array_size(arguments: &[Fact]) -> Fact {
    let count = array_type(arguments[0].ty()).and_then(DataType::dimensions);
    Fact::of(tuple_type(&[vararg(Known::Int64.value(), count.map(|count| Value::int(count as i64)))]))
}

pub fn pointer_to(element: Value) -> Fact {
    Fact::of(
        errors::attempt(|| limpid_object::apply_type(Known::Ptr.value(), &[element])).unwrap_or(Known::Ptr.value()),
    )
}

pub fn array_pointer(arguments: &[Fact]) -> Fact {
    arguments[0]
        .exact_type()
        .filter(|data| data.is_array())
        .map_or(Fact::known(Known::Ptr), |data| pointer_to(data.parameters()[0]))
}

pub fn pointee(arguments: &[Fact]) -> Fact {
    arguments[0]
        .exact_type()
        .filter(|data| data.is_a(Known::Ptr))
        .map_or(Fact::any(), |data| Fact::of(data.parameters()[0]))
}

pub fn with_overflow(arguments: &[Fact]) -> Fact {
    tuple(&[arguments[0].widened(), Fact::truth(None)])
}

/// The type of the first operand, as arithmetic keeps it.
pub fn same_type(arguments: &[Fact]) -> Fact {
    arguments[0].widened()
}

pub fn not(arguments: &[Fact]) -> Fact {
    match arguments[0] {
        Fact::Test(test) => Fact::test(test.slot, test.when_false, test.when_true),
        other => other.widened(),
    }
}

/// `&` and `|` of `Bool`s, which one constant may decide.
pub fn absorbing(arguments: &[Fact], absorber: Value) -> Fact {
    if arguments.contains(&Fact::Constant(absorber)) { Fact::Constant(absorber) } else { same_type(arguments) }
}

pub fn foreign_call(arguments: &[Fact]) -> Fact {
    match described_type(arguments[1]) {
        (result, true) => Fact::of(
            result.cast::<DataType>().filter(|data| data.is_a(Known::Ref)).map_or(result, |data| data.parameters()[0]),
        ),
        _ => Fact::any(),
    }
}

pub fn counters(_: &[Fact]) -> Fact {
    Fact::of(tuple_type(&[Known::Int64.value(); 6]))
}
