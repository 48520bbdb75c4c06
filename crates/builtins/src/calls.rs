//! Builtins that call other functions.

use limpid_heap::{Roots, Value, mutator};
use limpid_object::errors::{method_error, type_error};
use limpid_object::relations::match_signature;
use limpid_object::*;
use smallvec::SmallVec;

use crate::engine;

/// No more values than this stay within a list's own space, on the stack, where the collector sees them.
const ON_STACK: usize = 16;

/// The elements of a tuple, named tuple, simple vector or array.
fn append_elements(group: Value, values: &mut SmallVec<[Value; ON_STACK]>) -> Outcome<()> {
    if let Some(list) = group.cast::<SimpleVector>() {
        values.extend_from_slice(list.values());
    } else if let Some(array) = group.cast::<Array>() {
        for index in 0..array.length() {
            values.push(array.get(index).defined().ok_or_else(errors::undefined_reference)?);
        }
    } else {
        values.extend((0..type_of(group).field_types().len()).map(|index| field(group, index)));
    }
    Ok(())
}

fn is_spreadable(group: Value) -> bool {
    let datatype = type_of(group);
    datatype.is_tuple() || datatype.is_array() || datatype.is_a(Known::NamedTuple) || datatype.is_a(Known::SimpleVector)
}

pub fn splat(arguments: &[Value]) -> Outcome<Value> {
    if let Some(position) = arguments[1..].iter().position(|&group| !is_spreadable(group)) {
        let splatted = Module::base().get(Symbol::new("splatted"), mutator().world.get())?;
        let spread = engine().call(&[splatted, arguments[1 + position]])?;
        if !is_spreadable(spread) {
            return Err(type_error("splat", "", Known::Tuple.value(), spread));
        }
        let groups = Roots::from([&arguments[..=position], &[spread], &arguments[position + 2..]].concat());
        return groups.with(splat);
    }
    let mut values = SmallVec::<[Value; ON_STACK]>::from_slice(&arguments[..1]);
    arguments[1..].iter().try_for_each(|&group| append_elements(group, &mut values))?;
    if values.spilled() {
        Roots::from(values.into_vec()).with(|values| engine().call(values))
    } else {
        engine().call(&values)
    }
}

fn dispatch_types(arguments: &[Value]) -> Vec<Value> {
    arguments.iter().map(|&argument| dispatch_type(argument).value()).collect()
}

/// The tuple type of a function and the types of its arguments, under the same `where`s.
fn with_function(function: Value, types: Value) -> Option<Value> {
    match Term::of(types) {
        Term::All(all) => Some(union_all(all.var(), with_function(function, all.body())?)),
        Term::Data(data) if data.is_tuple() => {
            Some(tuple_type(&[&[dispatch_type(function).value()], data.parameters()].concat()))
        }
        _ => None,
    }
}

/// The method that takes every call of this tuple type.
pub fn covering_method(signature: Value) -> Option<Method> {
    let world = mutator().world.get();
    match signature.cast::<DataType>() {
        Some(tuple) => dispatch::lookup(Some(tuple.parameters()).filter(|types| !types.is_empty())?, world)
            .map(|found| found.method),
        None => dispatch::matching(signature, world, usize::MAX)?
            .into_iter()
            .find(|found| found.covers)
            .map(|found| found.method),
    }
}

pub fn invoke(arguments: &[Value]) -> Outcome<Value> {
    let call = Roots::from([&arguments[..1], &arguments[2..]].concat());
    call.with(|call| {
        let chosen = arguments[1].cast::<Method>();
        let wanted = chosen.map(Method::signature).or_else(|| with_function(call[0], arguments[1]));
        let wanted = wanted.ok_or_else(|| type_error("invoke", "", Known::Tuple.value(), arguments[1]))?;
        let signature = tuple_type(&dispatch_types(call));
        let mismatch = || type_error("invoke", "argument type", arguments[1], new_tuple(&call[1..]));
        match_signature(signature, wanted).ok_or_else(mismatch)?;
        let method =
            chosen.or_else(|| covering_method(wanted)).ok_or_else(|| method_error(call, mutator().world.get()))?;
        let static_parameters = match_signature(signature, method.signature()).ok_or_else(mismatch)?;
        engine().invoke(dispatch::Match { method, static_parameters, signature, covers: true }, call)
    })
}

pub fn applicable(arguments: &[Value]) -> Outcome<Value> {
    let is_builtin = builtin_number(arguments[0]).is_some();
    Ok(Value::bool(is_builtin || dispatch::lookup(&dispatch_types(arguments), mutator().world.get()).is_some()))
}
