//! Builtins on arrays and strings.

use limpid_heap::Value;
use limpid_object::errors::{argument_error, bounds_error, type_error, undefined_reference};
use limpid_object::relations::isa;
use limpid_object::*;
use smallvec::SmallVec;

use crate::expect;

#[inline]
pub fn array(argument: Value) -> Outcome<Array> {
    expect("array access", Known::Array, argument)
}

#[inline]
fn integer(argument: Value) -> Outcome<i64> {
    expect("array access", Known::Int64, argument)
}

pub fn pointer(element: Value, address: *const u8) -> Outcome<Value> {
    Ok(from_bits(Handle::from_field(apply_type(Known::Ptr.value(), &[element])?), address as u128))
}

/// An array type with a layout, and one valid extent for each of its dimensions.
#[inline]
fn type_and_extents(ty: Value, extents: &[Value]) -> Outcome<(DataType, SmallVec<[usize; 4]>)> {
    let is_fit =
        |data: &DataType| data.is_array() && data.layout().is_some() && data.dimensions() == Some(extents.len());
    let datatype = ty.cast().filter(is_fit).ok_or_else(|| type_error("array_new", "", Known::Array.value(), ty))?;
    let extents = extents.iter().map(|&extent| Ok(integer(extent)? as usize)).collect::<Outcome<SmallVec<_>>>()?;
    let step = datatype.index().shape().element_size.max(1) as isize;
    let bytes = extents.iter().try_fold(step, |bytes, &extent| bytes.checked_mul(isize::try_from(extent).ok()?));
    match bytes {
        Some(_) => Ok((datatype, extents)),
        None if extents.len() == 1 => Err(argument_error(
            "invalid GenericMemory size: the number of elements is either negative or too large for system address width",
        )),
        None => Err(argument_error("invalid Array dimensions")),
    }
}

pub fn new(arguments: &[Value]) -> Outcome<Value> {
    let (datatype, extents) = type_and_extents(arguments[0], &arguments[1..])?;
    Ok(Array::new(datatype, &extents)?.value())
}

pub fn share(arguments: &[Value]) -> Outcome<Value> {
    let ((datatype, extents), source) = (type_and_extents(arguments[0], &arguments[2..])?, array(arguments[1])?);
    let (shape, source_shape) = (datatype.index().shape(), source.value().type_index().shape());
    let is_compatible =
        datatype.parameters()[0] == source.element_type() || !shape.has_references() && !source_shape.has_references();
    let bytes = extents.iter().product::<usize>() * shape.element_size as usize;
    if !is_compatible || bytes > source.length() * source_shape.element_size as usize {
        return Err(argument_error("array_share: the elements do not fit"));
    }
    // SAFETY: the source has that many bytes, of the same element type or of one without references.
    Ok(unsafe { Array::over(datatype, source.data(), source.owner(), &extents) }.value())
}

pub fn wrap(arguments: &[Value]) -> Outcome<Value> {
    let (datatype, extents) = type_and_extents(arguments[0], &arguments[2..])?;
    // SAFETY: the program vouches for the pointer, as with each of Julia's `unsafe_` functions.
    Ok(unsafe { Array::over(datatype, bits_of(arguments[1]) as *mut u8, Value::UNDEFINED, &extents) }.value())
}

pub fn size(arguments: &[Value]) -> Outcome<Value> {
    let extents: SmallVec<[Value; 4]> =
        array(arguments[0])?.extents().iter().map(|&extent| Value::int(extent as i64)).collect();
    Ok(new_tuple(&extents))
}

/// The position from 0 that one linear index names, or one index for each dimension.
#[inline]
fn position(array: Array, indices: &[Value]) -> Outcome<usize> {
    let length = [array.length()];
    let extents = if indices.len() == 1 { &length } else { array.extents() };
    let (mut position, mut is_inside) = (0usize, extents.len() == indices.len());
    for (&index, &extent) in indices.iter().zip(extents).rev() {
        let index = integer(index)?.wrapping_sub(1) as usize;
        is_inside &= index < extent;
        position = position.wrapping_mul(extent).wrapping_add(index);
    }
    if is_inside { Ok(position) } else { Err(bounds_error(array.value(), new_tuple(indices))) }
}

pub fn get(arguments: &[Value]) -> Outcome<Value> {
    let array = array(arguments[0])?;
    array.get(position(array, &arguments[1..])?).defined().ok_or_else(undefined_reference)
}

pub fn set(arguments: &[Value]) -> Outcome<Value> {
    let (array, value) = (array(arguments[0])?, arguments[1]);
    if !isa(value, array.element_type()) {
        return Err(type_error("array_set!", "", array.element_type(), value));
    }
    array.set(position(array, &arguments[2..])?, value);
    Ok(arguments[0])
}

/// An array, with the start from 0 of `count` slots within its capacity.
#[inline]
fn slots(value: Value, start: Value, count: usize) -> Outcome<(Array, usize)> {
    let (array, first) = (array(value)?, if count == 0 { 0 } else { integer(start)?.wrapping_sub(1) as usize });
    if array.has_slots(first, count) { Ok((array, first)) } else { Err(bounds_error(value, start)) }
}

pub fn is_assigned(arguments: &[Value]) -> Outcome<Value> {
    slots(arguments[0], arguments[1], 1).map(|(array, index)| Value::bool(array.is_assigned(index)))
}

pub fn unset(arguments: &[Value]) -> Outcome<Value> {
    let count = integer(arguments[2])?.max(0) as usize;
    slots(arguments[0], arguments[1], count).map(|(array, index)| array.unset(index, count)).map(|()| arguments[0])
}

pub fn copy(arguments: &[Value]) -> Outcome<Value> {
    let count = integer(arguments[4])?.max(0) as usize;
    let ((to, index), (from, source_index)) =
        (slots(arguments[0], arguments[1], count)?, slots(arguments[2], arguments[3], count)?);
    if !identical(to.element_type(), from.element_type()) {
        return Err(type_error("array_copy!", "", type_of(arguments[0]).value(), arguments[2]));
    }
    to.copy_from(index, from, source_index, count);
    Ok(arguments[0])
}

#[inline]
pub fn vector(argument: Value) -> Outcome<Array> {
    argument
        .cast()
        .filter(|array: &Array| array.is_vector())
        .ok_or_else(|| type_error("resize!", "", Known::AnyVector.value(), argument))
}

pub fn set_length(arguments: &[Value]) -> Outcome<Value> {
    let (vector, length) = (vector(arguments[0])?, integer(arguments[1])? as usize);
    if length > vector.capacity() {
        return Err(bounds_error(arguments[0], arguments[1]));
    }
    vector.set_length(length);
    Ok(arguments[0])
}

pub fn shift(arguments: &[Value]) -> Outcome<Value> {
    let (vector, slots) = (vector(arguments[0])?, integer(arguments[1])? as isize);
    if slots > vector.length() as isize || slots < 0 && slots.unsigned_abs() > vector.front_room() {
        return Err(bounds_error(arguments[0], arguments[1]));
    }
    vector.shift(slots);
    Ok(arguments[0])
}

pub fn reserve(arguments: &[Value]) -> Outcome<Value> {
    let vector = vector(arguments[0])?;
    vector.reserve(
        Array::buffer_type(vector.element_type()),
        integer(arguments[1])? as usize,
        integer(arguments[2])? as usize,
    )?;
    Ok(arguments[0])
}

pub fn new_string(arguments: &[Value]) -> Outcome<Value> {
    Ok(JuliaString::uninitialized(integer(arguments[0])? as usize)?.value())
}

#[inline]
pub fn bytes(argument: Value) -> Outcome<&'static [u8]> {
    JuliaString::bytes_of(argument).ok_or_else(|| type_error("string access", "", Known::JuliaString.value(), argument))
}

pub fn string_byte(arguments: &[Value]) -> Outcome<Value> {
    let byte = bytes(arguments[0])?.get(integer(arguments[1])?.wrapping_sub(1) as usize);
    byte.map(|&byte| Value::immediate(Known::UInt8.index(), byte.into()))
        .ok_or_else(|| bounds_error(arguments[0], arguments[1]))
}
