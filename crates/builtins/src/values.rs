//! Builtins on any value: making it, testing its type, and reaching its fields.

use limpid_heap::{Form, Value, mutator};
use limpid_object::errors::{argument_error, bounds_error, error, raise, type_error, undefined_reference};
use limpid_object::relations::{self, is_subtype};
use limpid_object::*;

use crate::expect;

#[inline]
pub fn expect_type(builtin: &str, argument: Value) -> Outcome<Value> {
    if is_type(argument) { Ok(argument) } else { Err(type_error(builtin, "", Known::Type.value(), argument)) }
}

pub fn isa(arguments: &[Value]) -> Outcome<Value> {
    Ok(Value::bool(relations::isa(arguments[0], expect_type("isa", arguments[1])?)))
}

pub fn subtype(arguments: &[Value]) -> Outcome<Value> {
    let side = |side: Value| if side.cast::<TypeVar>().is_some() { Ok(side) } else { expect_type("<:", side) };
    Ok(Value::bool(is_subtype(side(arguments[0])?, side(arguments[1])?)))
}

pub fn type_assert(arguments: &[Value]) -> Outcome<Value> {
    let holds = relations::isa(arguments[0], expect_type("typeassert", arguments[1])?);
    if holds { Ok(arguments[0]) } else { Err(type_error("typeassert", "", arguments[1], arguments[0])) }
}

pub fn if_else(arguments: &[Value]) -> Outcome<Value> {
    Ok(arguments[if expect("ifelse", Known::Bool, arguments[0])? { 1 } else { 2 }])
}

pub fn new(arguments: &[Value]) -> Outcome<Value> {
    let datatype: DataType = expect("new", Known::DataType, arguments[0])?;
    let fields = &arguments[1..];
    let is_record = datatype.layout().is_some() && matches!(datatype.index().shape().form, Form::Fixed | Form::Weak);
    if !is_record || datatype.is_primitive() && !fields.is_empty() {
        return Err(error(format!("cannot make an instance of {} with `new`", describe(datatype.value()))));
    }
    let declared = datatype.field_types();
    if fields.len() > declared.len() || fields.len() < datatype.initialized_fields() && !datatype.is_primitive() {
        return Err(error(format!(
            "invalid struct allocation: {} has {} fields",
            describe(datatype.value()),
            declared.len()
        )));
    }
    match fields.iter().zip(declared).find(|&(&field, &declared)| !relations::isa(field, declared)) {
        Some((&field, &declared)) => Err(type_error("new", "", declared, field)),
        None => Ok(new_struct(datatype, fields)),
    }
}

pub fn new_from_tuple(arguments: &[Value]) -> Outcome<Value> {
    let fields =
        tuple_elements(arguments[1]).ok_or_else(|| type_error("new", "", Known::Tuple.value(), arguments[1]))?;
    new(&[arguments[0]].into_iter().chain(fields).collect::<smallvec::SmallVec<[Value; 8]>>())
}

#[cold]
fn no_such_field(builtin: &str, owner: Value, datatype: DataType, selector: Value) -> Thrown {
    if selector.as_int().is_some() {
        bounds_error(owner, selector)
    } else if selector.cast::<Symbol>().is_some() {
        raise("FieldError", &[datatype.value(), selector])
    } else {
        type_error(builtin, "", Known::Symbol.value(), selector)
    }
}

pub fn get_field(arguments: &[Value]) -> Outcome<Value> {
    let (value, selector) = (arguments[0], arguments[1]);
    if let (Some(module), Some(name)) = (value.cast::<Module>(), selector.cast()) {
        return module.get(name, mutator().world.get());
    }
    let index = field_index(type_of(value), selector)
        .ok_or_else(|| no_such_field("getfield", value, type_of(value), selector))?;
    field(value, index).defined().ok_or_else(undefined_reference)
}

pub fn set_field(arguments: &[Value]) -> Outcome<Value> {
    let (owner, selector, value) = (arguments[0], arguments[1], arguments[2]);
    let datatype = type_of(owner);
    let name = datatype.name().name();
    let is_ours = [Known::DataType, Known::TypeName, Known::Module, Known::Method]
        .iter()
        .any(|known| known.index() == datatype.index());
    let Some(object) = owner.object().filter(|_| datatype.is_mutable() && !is_ours) else {
        return Err(error(format!("setfield!: immutable struct of type {name} cannot be changed")));
    };
    let index = field_index(datatype, selector).ok_or_else(|| no_such_field("setfield!", owner, datatype, selector))?;
    if datatype.is_constant_field(index) {
        let field: Symbol = Handle::from_field(datatype.field_names()[index]);
        return Err(error(format!("setfield!: const field .{field} of type {name} cannot be changed")));
    }
    let is_atomic = arguments.get(3).is_some_and(|order| *order != Symbol::new("not_atomic").value());
    if is_atomic != datatype.is_atomic_field(index) {
        let (field, write) = if is_atomic { ("non-", "") } else { ("", "non-") };
        let message = JuliaString::new(format!("setfield!: {field}atomic field cannot be written {write}atomically"));
        return Err(errors::raise("ConcurrencyViolationError", &[message.value()]));
    }
    if !relations::isa(value, datatype.field_types()[index]) {
        return Err(type_error("setfield!", "", datatype.field_types()[index], value));
    }
    limpid_object::set_field(object, index, value);
    Ok(value)
}

pub fn is_defined(arguments: &[Value]) -> Outcome<Value> {
    let (value, selector) = (arguments[0], arguments[1]);
    if let Some(module) = value.cast::<Module>() {
        let name = expect("isdefined", Known::Symbol, selector)?;
        return Ok(Value::bool(module.resolve(name, mutator().world.get()).value().is_some()));
    }
    if selector.as_int().is_none() {
        expect::<Symbol>("isdefined", Known::Symbol, selector)?;
    }
    Ok(Value::bool(field_index(type_of(value), selector).is_some_and(|index| is_field_defined(value, index))))
}

pub fn field_type(arguments: &[Value]) -> Outcome<Value> {
    let (ty, selector) = (arguments[0], arguments[1]);
    match Term::of(ty) {
        Term::All(all) => Ok(union_all(all.var(), field_type(&[all.body(), selector])?)),
        Term::Union(union) => {
            match [union.a(), union.b()].map(|member| errors::attempt(|| field_type(&[member, selector]))) {
                [None, None] => field_type(&[union.a(), selector]),
                found => Ok(union_of(&found.map(|member| member.unwrap_or(BOTTOM)))),
            }
        }
        Term::Data(data) => {
            let Some(declared) = data.try_field_types() else { return Ok(any()) };
            let beyond = declared
                .last()
                .and_then(|last| last.cast::<Vararg>())
                .filter(|_| selector.as_int().is_some_and(|number| number > 0));
            let found = field_index(data, selector).map(|index| declared[index]).or(beyond.map(Vararg::value));
            let found = found.ok_or_else(|| no_such_field("fieldtype", ty, data, selector))?;
            Ok(found.cast::<Vararg>().map_or(found, Vararg::element))
        }
        _ => Err(type_error("fieldtype", "", Known::DataType.value(), ty)),
    }
}

pub fn size_of(arguments: &[Value]) -> Outcome<Value> {
    let value = arguments[0];
    let bytes = if is_type(value) {
        let body = unwrap_all(value).cast::<DataType>();
        let primitive =
            body.filter(|data| data.is_primitive()).map(|data| data.name().size_or_initialized() as usize / 8);
        let laid_out = || body?.layout().filter(|_| body.is_some_and(|data| data.index().shape().form != Form::Bytes));
        primitive.or_else(|| Some(laid_out()?.size as usize)).ok_or_else(|| {
            let kind = if body.is_some_and(DataType::is_abstract) { "Abstract type" } else { "Type" };
            error(format!("{kind} {} does not have a definite size.", describe(value)))
        })?
    } else if let Some(array) = value.cast::<Array>() {
        array.length() * array.element().size as usize
    } else {
        JuliaString::bytes_of(value).map_or(type_of(value).laid_out().size as usize, <[u8]>::len)
    };
    Ok(Value::int(bytes as i64))
}

pub fn simple_vector_get(arguments: &[Value]) -> Outcome<Value> {
    let values = expect::<SimpleVector>("svec_get", Known::SimpleVector, arguments[0])?.values();
    let index = expect::<i64>("svec_get", Known::Int64, arguments[1])?.wrapping_sub(1) as usize;
    values.get(index).copied().ok_or_else(|| bounds_error(arguments[0], arguments[1]))
}

pub fn new_expression(arguments: &[Value]) -> Outcome<Value> {
    Ok(Expr::new(expect("Expr", Known::Symbol, arguments[0])?, &arguments[1..]).value())
}

pub fn copy_ast(value: Value) -> Value {
    let copy = |expression: Expr| expression.arguments().iter().map(|&part| copy_ast(part)).collect::<Vec<_>>();
    value.cast::<Expr>().map_or(value, |expression| Expr::new(expression.head(), &copy(expression)).value())
}

pub fn symbol(arguments: &[Value]) -> Outcome<Value> {
    let bytes = expect::<JuliaString>("Symbol", Known::JuliaString, arguments[0])?.bytes();
    if bytes.contains(&0) {
        Err(argument_error("Symbol name may not contain \\0"))
    } else {
        Ok(Symbol::from_bytes(bytes).value())
    }
}
