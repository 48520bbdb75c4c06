//! Making instances, and reading and writing their fields.

use limpid_heap::{Object, TypeIndex, Value};
use smallvec::SmallVec;

use crate::layout::inline_members;
use crate::*;

/// Boxes the data of an inline type.
///
/// # Safety
/// `data` must hold a defined value of that type, which has a layout.
#[inline]
unsafe fn boxed(index: TypeIndex, data: *const u8) -> Value {
    // SAFETY: the caller's promise, and the shape gives the size of the data.
    unsafe {
        if index == TypeIndex::INT64 {
            return Value::int(data.cast::<i64>().read_unaligned());
        }
        if index == TypeIndex::FLOAT64 {
            return Value::float(data.cast::<f64>().read_unaligned());
        }
        let shape = index.shape();
        if shape.is_immediate {
            let bits = (0..shape.size as usize).fold(0, |bits, byte| bits | u32::from(*data.add(byte)) << (8 * byte));
            return Value::immediate(index, bits);
        }
        let object = Object::allocate(index, shape.size as usize);
        object.data().copy_from_nonoverlapping(data, shape.size as usize);
        object.value()
    }
}

/// Writes the data of a value of an inline type.
///
/// # Safety
/// `data` must have room for it.
#[inline]
pub(crate) unsafe fn unbox(value: Value, data: *mut u8) {
    let size = value.type_index().shape().size as usize;
    // SAFETY: the caller's promise; a value that is not an object has at most eight bytes.
    unsafe {
        match value.object() {
            Some(object) => data.copy_from_nonoverlapping(object.data(), size),
            None if size == 8 => data.cast::<u64>().write_unaligned(value.inline_bits()),
            None => (0..size).for_each(|byte| *data.add(byte) = (value.inline_bits() >> (8 * byte)) as u8),
        }
    }
}

impl Storage {
    /// Reads a field or element, which may be undefined.
    ///
    /// # Safety
    /// `data` must be a place with this storage, for the type that `declared` gives.
    #[inline]
    pub unsafe fn read(self, data: *const u8, declared: impl FnOnce() -> Value) -> Value {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Storage::Reference => data.cast::<Value>().read(),
                Storage::Inline(_) if !self.is_defined(data) => Value::UNDEFINED,
                Storage::Inline(index) => boxed(index, data),
                Storage::Union(size) => {
                    boxed(inline_members(declared())[*data.add(size as usize) as usize].index(), data)
                }
            }
        }
    }

    /// # Safety
    /// As for `read`.
    #[inline]
    pub unsafe fn is_defined(self, data: *const u8) -> bool {
        let reference = match self {
            Storage::Reference => Some(0),
            Storage::Inline(index) if index.shape().has_references() => {
                DataType::of_index(index).laid_out().first_reference
            }
            _ => None,
        };
        // SAFETY: the caller's promise.
        reference.is_none_or(|offset| unsafe { data.add(offset as usize).cast::<Value>().read() }.is_defined())
    }

    /// Writes a field or element of `owner`, or of foreign memory.
    ///
    /// # Safety
    /// As for `read`, and the value must have the declared type.
    #[inline]
    pub unsafe fn write(self, owner: Option<Object>, data: *mut u8, value: Value, declared: impl FnOnce() -> Value) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self, owner) {
                (Storage::Reference, Some(owner)) => owner.store(data.cast(), value),
                (Storage::Reference, None) => data.cast::<Value>().write(value),
                (Storage::Inline(index), _) => {
                    unbox(value, data);
                    if let Some(owner) = owner.filter(|_| index.shape().has_references()) {
                        owner.note_written(data, index.shape().size as usize);
                    }
                }
                (Storage::Union(size), _) => {
                    unbox(value, data);
                    let member = inline_members(declared()).iter().position(|&member| member == type_of(value));
                    *data.add(size as usize) = member.expect("the value has the declared type") as u8;
                }
            }
        }
    }
}

/// An instance of a concrete struct type. Each field has its declared type, and later ones may be left out.
pub fn new_struct(datatype: DataType, fields: &[Value]) -> Value {
    let layout = datatype.laid_out();
    let mut bits = 0u64;
    let object =
        (!datatype.index().shape().is_immediate).then(|| Object::zeroed(datatype.index(), layout.size as usize));
    let data = object.map_or((&raw mut bits).cast(), Object::data);
    for (index, (place, &value)) in layout.places().iter().zip(fields).enumerate() {
        // SAFETY: the place lies within the data, and the object is young.
        unsafe { place.storage.write(None, data.add(place.offset as usize), value, || datatype.field_types()[index]) };
    }
    object.map_or(Value::immediate(datatype.index(), bits as u32), Object::value)
}

pub fn new_tuple(elements: &[Value]) -> Value {
    let types: SmallVec<[Value; 8]> = elements.iter().map(|&element| type_of(element).value()).collect();
    new_struct(instantiate::datatype(Known::Tuple.name(), &types), elements)
}

/// Lends the address of a value's data, which is a copy unless the value is an object.
#[inline]
pub(crate) fn with_data<T>(value: Value, read: impl FnOnce(*const u8) -> T) -> T {
    match value.object() {
        Some(object) => read(object.data()),
        None => read(value.inline_bits().to_le_bytes().as_ptr()),
    }
}

/// A field, counted from 0, which may be undefined.
#[inline]
pub fn field(value: Value, index: usize) -> Value {
    let datatype = type_of(value);
    let place = datatype.laid_out().places()[index];
    if let Some(described) = value.cast::<DataType>() {
        // These two are filled in on first use.
        described.supertype();
        described.layout();
    }
    // SAFETY: the place is one of the value's type.
    with_data(value, |data| unsafe {
        place.storage.read(data.add(place.offset as usize), || datatype.field_types()[index])
    })
}

pub fn is_field_defined(value: Value, index: usize) -> bool {
    if value.cast::<DataType>().is_some() {
        return field(value, index).is_defined();
    }
    let place = type_of(value).laid_out().places()[index];
    // SAFETY: the place is one of the value's type.
    with_data(value, |data| unsafe { place.storage.is_defined(data.add(place.offset as usize)) })
}

/// Sets a field of a mutable object to a value of its declared type.
#[inline]
pub fn set_field(object: Object, index: usize, value: Value) {
    let datatype = type_of(object.value());
    let place = datatype.laid_out().places()[index];
    let data = object.data().wrapping_add(place.offset as usize);
    // SAFETY: the place is one of the object's type.
    unsafe { place.storage.write(Some(object), data, value, || datatype.field_types()[index]) };
}

/// The field, counted from 0, that a name or a number from 1 stands for.
#[inline]
pub fn field_index(datatype: DataType, selector: Value) -> Option<usize> {
    match selector.small_int() {
        Some(number) => usize::try_from(number - 1).ok().filter(|&index| index < datatype.field_types().len()),
        None => datatype.field_names().iter().position(|&name| name == selector),
    }
}

/// The elements of a tuple.
pub fn tuple_elements(value: Value) -> Option<impl ExactSizeIterator<Item = Value>> {
    let datatype = type_of(value);
    datatype.is_tuple().then(|| (0..datatype.parameters().len()).map(move |index| field(value, index)))
}

/// The data of a primitive value of up to 128 bits.
#[inline]
pub fn bits_of(value: Value) -> u128 {
    let Some(object) = value.object() else { return value.inline_bits().into() };
    let size = object.type_index().shape().size as usize;
    // SAFETY: the object has `size` bytes, and at most 16 are copied.
    unsafe {
        if size == 8 {
            return object.data().cast::<u64>().read().into();
        }
        let mut bytes = [0; 16];
        bytes.as_mut_ptr().copy_from_nonoverlapping(object.data(), size.min(16));
        u128::from_le_bytes(bytes)
    }
}

/// The value of a primitive type of up to 128 bits that has the low bits of `bits`.
#[inline]
pub fn from_bits(datatype: DataType, bits: u128) -> Value {
    assert!(datatype.laid_out().size <= 16 && datatype.laid_out().first_reference.is_none());
    let bits = if datatype.index() == TypeIndex::BOOL { bits & 1 } else { bits };
    // SAFETY: any bits are a value of such a type.
    unsafe { boxed(datatype.index(), bits.to_le_bytes().as_ptr()) }
}

/// A `UInt64`.
pub fn unsigned(bits: u64) -> Value {
    from_bits(Known::UInt64.datatype(), bits.into())
}
