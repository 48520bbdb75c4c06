//! Making types: applying parameters, substituting variables, and interning by type equality.

use std::cmp::Ordering;

use limpid_heap::{TypeIndex, Value};
use smallvec::SmallVec;

use crate::errors::{argument_error, error, type_error};
use crate::relations::{is_subtype, types_equal};
use crate::table::{Root, header_hash, mix};
use crate::types::any_free_under;
use crate::*;

type Parameters = SmallVec<[Value; 8]>;

/// The most elements that `NTuple{N,T}` spells out.
const LONGEST_TUPLE: i64 = 1 << 24;

/// A hash that equal types share, however they are spelt.
fn parameter_hash(parameter: Value) -> u64 {
    match Term::of(parameter) {
        Term::Plain => object_id(parameter),
        Term::Data(data) if data.is_concrete() || !data.is_tuple() => data.0.identity_hash().into(),
        _ => {
            let mut names = SmallVec::<[u32; 4]>::new();
            outer_names(parameter, &mut names);
            names.sort_unstable();
            names.dedup();
            names.into_iter().fold(0, |hash, name| mix(hash, name.into()))
        }
    }
}

fn outer_names(term: Value, names: &mut SmallVec<[u32; 4]>) {
    match Term::of(term) {
        Term::Data(data) => names.push(data.name().name().hash()),
        Term::Union(union) => [union.a(), union.b()].into_iter().for_each(|member| outer_names(member, names)),
        Term::All(all) => outer_names(all.body(), names),
        Term::Vararg(tail) => outer_names(tail.element(), names),
        _ => {}
    }
}

fn same_parameter(a: Value, b: Value) -> bool {
    a == b
        || match (Term::of(a), Term::of(b)) {
            (Term::Plain, _) | (_, Term::Plain) => identical(a, b),
            (Term::Data(a), Term::Data(b)) if a.is_concrete() || !a.is_tuple() || !b.is_tuple() => false,
            (Term::Vararg(a), Term::Vararg(b)) => same_parameter(a.element(), b.element()),
            (Term::Vararg(_), _) | (_, Term::Vararg(_)) => false,
            _ => types_equal(a, b),
        }
}

/// The type of that name with those parameters, which are not checked.
pub(crate) fn datatype(name: TypeName, parameters: &[Value]) -> DataType {
    if parameters.iter().any(|&parameter| has_free_variables(parameter)) {
        return DataType::allocate(name, None, SimpleVector::new(parameters), None, None, None, 0, false, None);
    }
    let hash = type_hash(name, parameters);
    let found = Root::Types.table().find(hash, |entry| {
        let known = DataType(entry).parameters();
        DataType(entry).name() == name
            && known.len() == parameters.len()
            && known.iter().zip(parameters).all(|(&a, &b)| same_parameter(a, b))
            // Equal types of different kinds dispatch differently.
            && (name != Known::Type.name() || known[0].type_index() == parameters[0].type_index())
    });
    found.map_or_else(|| intern(name, parameters, TypeIndex::reserve()), DataType)
}

fn type_hash(name: TypeName, parameters: &[Value]) -> u32 {
    header_hash(parameters.iter().fold(mix(name.name().hash().into(), 0), |hash, &p| mix(hash, parameter_hash(p))))
}

pub(crate) fn intern(name: TypeName, parameters: &[Value], index: TypeIndex) -> DataType {
    let is_concrete = |value: &Value| value.cast::<DataType>().is_some_and(DataType::is_concrete);
    let is_concrete = match name.kind() {
        TypeKind::Abstract => false,
        _ if parameters.is_empty() => true,
        _ if name == Known::Tuple.name() => parameters.iter().all(is_concrete),
        _ => name != Known::NamedTuple.name() || parameters[1].cast::<DataType>().is_some_and(has_fixed_length),
    };
    let list = SimpleVector::new(parameters);
    let datatype = DataType::allocate(name, None, list, None, None, None, index.0.into(), is_concrete, None);
    datatype.0.set_identity_hash(type_hash(name, parameters));
    index.set_datatype(datatype.value());
    Root::Types.insert(datatype.value());
    datatype
}

fn has_fixed_length(tuple: DataType) -> bool {
    tuple.parameters().last().is_none_or(|last| last.cast::<Vararg>().is_none())
}

/// `Type{T}`.
pub fn singleton_type(described: Value) -> DataType {
    let singleton = datatype(Known::Type.name(), &[described]);
    match Term::of(described) {
        Term::Data(data) => data.set_singleton(Some(singleton).filter(|_| !data.has_free_variables())),
        Term::Union(union) if !singleton.has_free_variables() => union.set_singleton(Some(singleton)),
        Term::All(all) if !singleton.has_free_variables() => all.set_singleton(Some(singleton)),
        _ => {}
    }
    singleton
}

/// `Tuple{elements...}`, which is `Union{}` if one of them is. A `Vararg` may stand only last.
pub fn tuple_type(elements: &[Value]) -> Value {
    if elements.contains(&BOTTOM) {
        return BOTTOM;
    }
    if let Some((tail, fixed)) = elements.split_last().and_then(|(last, fixed)| Some((last.cast::<Vararg>()?, fixed))) {
        let count = tail.count().and_then(Value::as_int);
        if let Some(count) = count.or((tail.element() == BOTTOM && tail.count().is_none()).then_some(0)) {
            let repeated = std::iter::repeat_n(tail.element(), count as usize);
            return tuple_type(&fixed.iter().copied().chain(repeated).collect::<Parameters>());
        }
    }
    datatype(Known::Tuple.name(), elements).value()
}

/// `Vararg{element, count}`, unchecked.
pub fn vararg(element: Value, count: Option<Value>) -> Value {
    Vararg::allocate(Some(element), count).value()
}

/// `body where variable`, or just the body if it does not use the variable.
pub fn union_all(variable: TypeVar, body: Value) -> Value {
    if body == variable.value() {
        variable.upper()
    } else if mentions(body, variable) {
        let is_open = any_free_under(variable, body, &mut SmallVec::new(), &|_| true);
        UnionAll::allocate(variable, body, None, is_open).value()
    } else {
        body
    }
}

/// `Union{types...}`, without the members that others cover, and in the order that Julia prints.
pub fn union_of(types: &[Value]) -> Value {
    let covers = |wide: Value, narrow: Value| {
        wide == narrow
            || wide == any()
            || if has_free_variables(wide) || has_free_variables(narrow) {
                identical(wide, narrow)
            } else {
                is_subtype(narrow, wide)
            }
    };
    let mut members = Parameters::new();
    for member in types.iter().flat_map(|&each| union_members(each)) {
        if !members.iter().any(|&kept| covers(kept, member)) {
            members.retain(|kept| !covers(member, *kept));
            members.push(member);
        }
    }
    members.sort_by(|&a, &b| member_rank(a).cmp(&member_rank(b)).then_with(|| compare_names(a, b)));
    members.into_iter().rev().reduce(|rest, member| Union::allocate(member, rest, None).value()).unwrap_or(BOTTOM)
}

fn member_rank(member: Value) -> u8 {
    match Term::of(member) {
        Term::Data(data) if data.is_inline() && data.instance().is_some() => 0,
        Term::Data(data) if data.is_bits() => 1,
        Term::Data(_) => 2,
        _ => 3,
    }
}

fn compare_names(a: Value, b: Value) -> Ordering {
    match (unwrap_all(a).cast::<DataType>(), unwrap_all(b).cast::<DataType>()) {
        (Some(a), Some(b)) => {
            let key = |data: DataType| (data.name().module().name().bytes(), data.name().name().bytes());
            let parameters = a.parameters().iter().zip(b.parameters()).take(3);
            key(a).cmp(&key(b)).then(a.parameters().len().cmp(&b.parameters().len())).then_with(|| {
                parameters.fold(Ordering::Equal, |order, (&a, &b)| order.then_with(|| compare_names(a, b)))
            })
        }
        (a, b) => a.is_none().cmp(&b.is_none()),
    }
}

/// Puts values in place of free variables. The last binding of a variable wins.
pub fn substitute(term: Value, bindings: &[(TypeVar, Value)]) -> Outcome<Value> {
    let each = |part: Value| substitute(part, bindings);
    Ok(match Term::of(term) {
        Term::Var(variable) => bindings.iter().rfind(|binding| binding.0 == variable).map_or(term, |binding| binding.1),
        Term::Data(data) if data.has_free_variables() => {
            let parameters = data.parameters().iter().map(|&part| each(part)).collect::<Outcome<Parameters>>()?;
            if parameters[..] == *data.parameters() { term } else { checked_datatype(data.name(), &parameters)? }
        }
        Term::Union(union) => match [each(union.a())?, each(union.b())?] {
            members if members == [union.a(), union.b()] => term,
            members => checked_union(&members)?,
        },
        Term::Vararg(tail) if has_free_variables(term) => {
            checked_vararg(each(tail.element())?, tail.count().map(each).transpose()?)?
        }
        Term::All(all) if all.has_free_variables() => {
            let old = all.var();
            let bounds = (each(old.lower())?, each(old.upper())?);
            let is_captured = bindings.iter().any(|binding| mentions(binding.1, old));
            let is_kept = bounds == (old.lower(), old.upper()) && !is_captured;
            let variable = if is_kept { old } else { TypeVar::new(old.name(), bounds.0, bounds.1) };
            let inner: SmallVec<[_; 8]> = bindings.iter().copied().chain([(old, variable.value())]).collect();
            union_all(variable, substitute(all.body(), &inner)?)
        }
        _ => term,
    })
}

fn is_type_or_variable(value: Value) -> bool {
    is_type(value) || value.cast::<TypeVar>().is_some()
}

fn is_valid_parameter(value: Value) -> bool {
    fn is_plain(value: Value) -> bool {
        value.cast::<Symbol>().is_some()
            || type_of(value).is_bits()
            || tuple_elements(value).is_some_and(|mut elements| elements.all(is_plain))
    }
    is_type_or_variable(value) || is_plain(value) || value.cast::<Module>().is_some()
}

fn checked_union(members: &[Value]) -> Outcome<Value> {
    match members.iter().find(|&&member| !is_type_or_variable(member)) {
        Some(&wrong) => Err(type_error("Union", "", Known::Type.value(), wrong)),
        None => Ok(union_of(members)),
    }
}

fn checked_vararg(element: Value, count: Option<Value>) -> Outcome<Value> {
    if !is_valid_parameter(element) {
        return Err(type_error("Vararg", "type", Known::Type.value(), element));
    }
    match count.filter(|count| count.cast::<TypeVar>().is_none()).map(|count| count.as_int().ok_or(count)) {
        Some(Err(wrong)) => Err(type_error("Vararg", "count", Known::Int64.value(), wrong)),
        Some(Ok(count)) if count < 0 => Err(error(format!("Vararg length is negative: {count}"))),
        Some(Ok(count)) if count > LONGEST_TUPLE => Err(error(format!("a tuple has at most {LONGEST_TUPLE} elements"))),
        _ => Ok(vararg(element, count)),
    }
}

fn check_bounds(context: Symbol, variable: TypeVar, parameter: Value) -> Outcome<()> {
    let (lower, upper) = (variable.lower(), variable.upper());
    let fits = |bound: Value, holds: &dyn Fn() -> bool| has_free_variables(bound) || is_type(parameter) && holds();
    let is_within = has_free_variables(parameter)
        || (upper == any() || fits(upper, &|| is_subtype(parameter, upper)))
            && (lower == BOTTOM || fits(lower, &|| is_subtype(lower, parameter)));
    if is_within {
        Ok(())
    } else {
        Err(type_error(context.text(), variable.name().text(), variable.value(), parameter))
    }
}

fn checked_datatype(name: TypeName, parameters: &[Value]) -> Outcome<Value> {
    let is_tuple = name == Known::Tuple.name();
    for (position, &parameter) in parameters.iter().enumerate() {
        if is_tuple && parameter.cast::<Vararg>().is_some() {
            if position + 1 < parameters.len() {
                return Err(type_error("Tuple", "non-final parameter", Known::Type.value(), parameter));
            }
        } else if !is_valid_parameter(parameter) {
            return Err(type_error("Type", "parameter", Known::Type.value(), parameter));
        }
    }
    if is_tuple {
        return Ok(tuple_type(parameters));
    }
    let mut bindings = SmallVec::<[(TypeVar, Value); 4]>::new();
    for (declared, &parameter) in name.body().parameters().iter().zip(parameters) {
        let declared: TypeVar = declared.cast().expect("a declaration's parameters are variables");
        let variable = if has_free_variables(declared.upper()) || has_free_variables(declared.lower()) {
            let bounds = (substitute(declared.lower(), &bindings)?, substitute(declared.upper(), &bindings)?);
            TypeVar::new(declared.name(), bounds.0, bounds.1)
        } else {
            declared
        };
        check_bounds(name.name(), variable, parameter)?;
        bindings.push((declared, parameter));
    }
    if name == Known::NamedTuple.name() {
        check_named_tuple(parameters[0], parameters[1])?;
    }
    Ok(if parameters.get(1) == Some(&BOTTOM) && name == Known::NamedTuple.name() {
        BOTTOM
    } else {
        datatype(name, parameters).value()
    })
}

fn check_named_tuple(names: Value, types: Value) -> Outcome<()> {
    if names.cast::<TypeVar>().is_some() {
        return Ok(());
    }
    let symbols: Option<Vec<Symbol>> = tuple_elements(names).and_then(|names| names.map(Value::cast).collect());
    let symbols = symbols.ok_or_else(|| type_error("NamedTuple", "names", Known::Tuple.value(), names))?;
    let mut seen = std::collections::HashSet::new();
    if let Some(twice) = symbols.iter().find(|&&name| !seen.insert(name)) {
        return Err(error(format!("duplicate field name in NamedTuple: \"{twice}\" is not unique")));
    }
    match types.cast::<DataType>() {
        Some(tuple) if has_fixed_length(tuple) && tuple.parameters().len() != symbols.len() => {
            Err(error("NamedTuple names and field types must have matching lengths"))
        }
        _ => Ok(()),
    }
}

/// `head{parameters...}`.
pub fn apply_type(head: Value, parameters: &[Value]) -> Outcome<Value> {
    if head == Known::Tuple.value() {
        return checked_datatype(Known::Tuple.name(), parameters);
    }
    if head == Known::Union.value() {
        return checked_union(parameters);
    }
    if let Some(tail) = head.cast::<Vararg>() {
        return match tail.declared_element().iter().chain(&tail.count()).chain(parameters).collect::<Vec<_>>()[..] {
            [] => Ok(head),
            [&element] => checked_vararg(element, None),
            [&element, &count] => checked_vararg(element, Some(count)),
            _ => Err(argument_error("too many parameters for Vararg")),
        };
    }
    if head.cast::<UnionAll>().is_none() && !(parameters.is_empty() && is_type(head)) {
        return Err(type_error("Type{...} expression", "", Known::UnionAll.value(), head));
    }
    let name = unwrap_all(head).cast::<DataType>().map(DataType::name);
    if let Some(name) = name.filter(|name| name.wrapper() == head && name.body().parameters().len() == parameters.len())
    {
        return checked_datatype(name, parameters);
    }
    let mut body = head;
    let mut bindings = SmallVec::<[(TypeVar, Value); 4]>::new();
    for &parameter in parameters {
        let Some(all) = body.cast::<UnionAll>() else {
            return Err(error(format!("too many parameters for type {}", describe(head))));
        };
        if !is_valid_parameter(parameter) {
            return Err(type_error("Type", "parameter", Known::Type.value(), parameter));
        }
        check_bounds(name.map_or_else(|| Symbol::new("UnionAll"), TypeName::name), all.var(), parameter)?;
        bindings.push((all.var(), parameter));
        body = all.body();
    }
    substitute(body, &bindings)
}
