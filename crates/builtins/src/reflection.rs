//! Builtins that answer questions about types, methods and modules.

use limpid_heap::{Value, mutator};
use limpid_object::errors::{bounds_error, error};
use limpid_object::*;

use crate::definitions::{global_name, module};
use crate::expect;
use crate::values::expect_type;

pub fn is_datatype_that(argument: Value, test: impl FnOnce(DataType) -> bool) -> Outcome<Value> {
    Ok(Value::bool(argument.cast().is_some_and(test)))
}

pub fn datatype(argument: Value) -> Outcome<DataType> {
    expect("reflection", Known::DataType, argument)
}

pub fn layout(argument: Value) -> Outcome<&'static Layout> {
    datatype(argument)?.layout().ok_or_else(|| error(format!("{} has no layout", describe(argument))))
}

fn field_number(arguments: &[Value]) -> Outcome<usize> {
    field_index(datatype(arguments[0])?, arguments[1]).ok_or_else(|| bounds_error(arguments[0], arguments[1]))
}

pub fn field_offset(arguments: &[Value]) -> Outcome<Value> {
    Ok(Value::int(layout(arguments[0])?.places()[field_number(arguments)?].offset.into()))
}

pub fn is_constant_field(arguments: &[Value]) -> Outcome<Value> {
    Ok(Value::bool(datatype(arguments[0])?.is_constant_field(field_number(arguments)?)))
}

pub fn element_place(argument: Value) -> Outcome<Place> {
    Place::of(argument).ok_or_else(|| error(format!("{} is not fully defined", describe(argument))))
}

pub fn matching_methods(arguments: &[Value]) -> Outcome<Value> {
    let matches = dispatch::matching(expect_type("methods", arguments[0])?, mutator().world.get(), usize::MAX);
    Ok(vector(matches.into_iter().flatten().map(|found| found.method.value())))
}

/// A `Vector{Any}`.
pub fn vector(values: impl IntoIterator<Item = Value>) -> Value {
    Array::of_any(&values.into_iter().collect::<Vec<_>>()).value()
}

pub fn module_names(arguments: &[Value]) -> Outcome<Value> {
    let names = module(arguments[0])?.names(arguments[1] == Value::TRUE, arguments[2] == Value::TRUE);
    Ok(vector(names.into_iter().map(Symbol::value)))
}

pub fn is_binding_that(arguments: &[Value], test: fn(Binding) -> bool) -> Outcome<Value> {
    global_name(arguments).map(|(module, name)| Value::bool(module.find_binding(name).is_some_and(test)))
}

pub fn resolve(arguments: &[Value]) -> Outcome<Resolved> {
    global_name(arguments).map(|(module, name)| module.resolve(name, mutator().world.get()))
}

pub fn binding_module(arguments: &[Value]) -> Outcome<Value> {
    global_name(arguments)
        .map(|(module, name)| module.owner(name, latest_world()).map_or(module, Binding::module).value())
}
