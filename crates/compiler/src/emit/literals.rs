//! Making arrays and literals: on the heap, in the frame, or not at all.

use limpid_builtins::{Builtin, Fact};
use limpid_heap::Value;
use limpid_ir::Id;
use limpid_ir::low::{Binary, Region, Test, Type};
use limpid_object::array::{DATA_OFFSET, EXTENTS_OFFSET, LENGTH_OFFSET, OWN_LENGTH_OFFSET, OWNER_OFFSET};
use limpid_object::*;

use super::arrays::Typed;
use super::assembler::Address;
use super::{Emitter, Held, Repr, to};
use crate::escape::Home;
use crate::template::Template;

/// An array whose constant size is within this is allocated inline.
const LARGEST_INLINE_BYTES: u128 = 512;
/// Likewise for a size that is known only at run time. The runtime aligns larger ones.
const LARGEST_BUMPED_BYTES: u32 = 1016;
/// An array of the frame whose length is known only at run time has this much room, or else goes to the heap.
const FRAME_BUFFER_BYTES: u32 = 256;

impl Emitter<'_> {
    pub(super) fn literal(&mut self, template: &'static Template, home: Home, fact: Fact) -> Held {
        let is_small =
            |array: &Array| (array.length() * array.element().size as usize) as u128 <= LARGEST_INLINE_BYTES / 2;
        let object = match template.flat_array().filter(is_small) {
            _ if home == Home::Template => return Held::new(Repr::Known(template.value()), &[], fact),
            Some(original) => {
                let extents: Vec<Id> = original.extents().iter().map(|&extent| self.out.int(extent as i64)).collect();
                let length = self.out.int(original.length() as i64);
                let array = self.make_array(type_of(original.value()), &extents, length, home);
                self.fill_from(array, original);
                array.object
            }
            None => {
                let template = self.out.symbol("template", template);
                self.out.help(to::copy_template(), &[self.thread, template])
            }
        };
        Held::new(Repr::Boxed, &[object], fact)
    }

    fn fill_from(&mut self, array: Typed, original: Array) {
        let data = self.out.load(Type::Ptr, array.header(DATA_OFFSET));
        let step = array.element.size;
        let scalar = match Repr::stored(array.element, original.element_type()) {
            Some(Repr::Scalar(_, scalar)) => scalar,
            _ if array.has_references() => Type::Ptr,
            _ => Type::integer(1 << step.trailing_zeros().min(3)).expect("it is a power of two"),
        };
        let region = if array.has_references() { Region::References } else { Region::Bits };
        // SAFETY: the array has that many bytes, and lives for ever.
        let bytes = unsafe { std::slice::from_raw_parts(original.data(), original.length() * step as usize) };
        for (number, chunk) in bytes.chunks(scalar.bytes() as usize).enumerate() {
            let bits =
                self.out.constant(scalar, chunk.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)));
            self.out.store(Address::guarded(data, 0, region).plus(number as u32 * scalar.bytes()), bits);
        }
    }

    pub(super) fn new_array(&mut self, operands: &[Held], home: Home, result: Fact) -> Option<Held> {
        let data = operands[0]
            .fact
            .constant()
            .and_then(Value::cast::<DataType>)
            .filter(|data| data.is_array() && data.layout().is_some())?;
        let element =
            Some(&data.laid_out().places()[0]).filter(|element| !matches!(element.storage, Storage::Union(_)))?;
        let extents = self.integers(&operands[1..]).filter(|extents| Some(extents.len()) == data.dimensions())?;
        let (mut length, mut is_valid) = (self.out.int(1), self.out.truth(true));
        for &extent in &extents {
            let (overflows, is_negative) = (
                self.out.test(Test::MultiplyOverflowsSigned, length, extent),
                self.out.test_with(Test::LessSigned, extent, 0),
            );
            let is_wrong = if extents.len() == 1 {
                self.out.truth(false)
            } else {
                self.out.binary(Binary::Or, overflows, is_negative)
            };
            let is_right = self.out.binary_with(Binary::Xor, is_wrong, 1);
            is_valid = self.out.both(is_valid, is_right);
            length = if self.out.bits(length) == Some(1) {
                extent
            } else {
                self.out.binary(Binary::Multiply, length, extent)
            };
        }
        let has_size =
            self.out.test_with(Test::LessOrEqual, length, (i64::MAX / i64::from(element.size.max(1))).into());
        let is_valid = self.out.both(is_valid, has_size);
        self.check_by(is_valid, Builtin::ArrayNew, operands);
        Some(Held::new(Repr::Boxed, &[self.make_array(data, &extents, length, home).object], result))
    }

    fn make_array(&mut self, data: DataType, extents: &[Id], length: Id, home: Home) -> Typed {
        let element = &data.laid_out().places()[0];
        let mut array = Typed { data, object: length, dimensions: extents.len(), element };
        let bytes = self.out.bits(length).map(|length| length * u128::from(element.size));
        // A vector of the frame has room to grow, which costs nothing but the clearing of references.
        let spare_bytes = match home {
            Home::Frame if extents.len() > 1 || !data.is_a(Known::Array) => 0,
            Home::Frame if array.has_references() => FRAME_BUFFER_BYTES / 4,
            Home::Frame => FRAME_BUFFER_BYTES,
            _ => 0,
        };
        let fixed = data.laid_out().size;
        let mut capacity = length;
        array.object = match bytes.filter(|&bytes| bytes <= LARGEST_INLINE_BYTES) {
            Some(bytes) => {
                let bytes =
                    (bytes as u32).max(spare_bytes - spare_bytes.checked_rem(element.size).unwrap_or(spare_bytes));
                capacity = bytes.checked_div(element.size).map_or(length, |slots| self.out.int(slots.into()));
                let object = self.allocate_at(home, data, fixed + bytes);
                self.start_array(Typed { object, ..array }, capacity, bytes)
            }
            None if array.has_references() || element.size == 0 || bytes.is_some() => {
                self.array_by_runtime(data, length)
            }
            None => {
                let most = if home == Home::Frame { FRAME_BUFFER_BYTES } else { LARGEST_BUMPED_BYTES } / element.size;
                let fits = self.out.test_with(Test::LessOrEqual, length, most.into());
                let (joined, large) = (self.out.meeting(&[Type::Ptr, Type::I64]), self.out.unless(fits, false));
                let (object, room) = if home == Home::Frame {
                    (self.allocate_at(home, data, fixed + FRAME_BUFFER_BYTES), self.out.int(most.into()))
                } else {
                    let bytes = self.out.binary_with(Binary::Multiply, length, element.size.into());
                    let bytes = self.out.binary_with(Binary::Add, bytes, fixed.into());
                    (self.allocate_small(data, bytes), length)
                };
                self.start_array(Typed { object, ..array }, room, 0);
                self.out.jump(joined, &[object, room]);
                self.out.block = large;
                let object = self.array_by_runtime(data, length);
                self.out.jump(joined, &[object, length]);
                let merged = self.out.enter(joined);
                capacity = merged[1];
                merged[0]
            }
        };
        self.out.store(array.header(LENGTH_OFFSET), length);
        let last_words = if spare_bytes > 0 { &[capacity] } else { extents };
        (0..)
            .zip(last_words)
            .for_each(|(number, &word)| self.out.store(array.header(EXTENTS_OFFSET + 8 * number), word));
        array
    }

    fn array_by_runtime(&mut self, data: DataType, length: Id) -> Id {
        let index = self.out.constant(Type::I32, data.index().0.into());
        let object = self.out.help(to::new_array(), &[self.thread, index, length]);
        self.checked(object)
    }

    /// Makes a fresh object an array that owns these slots, and clears the references among that many bytes.
    fn start_array(&mut self, array: Typed, slots: Id, bytes: u32) -> Id {
        let one = self.out.int(1);
        let elements = self.out.element(array.object, one, array.data.laid_out().size);
        for (offset, value) in [(DATA_OFFSET, elements), (OWNER_OFFSET, array.object), (OWN_LENGTH_OFFSET, slots)] {
            self.out.store(array.header(offset), value);
        }
        self.clear(Address::guarded(elements, 0, Region::References), if array.has_references() { bytes } else { 0 });
        array.object
    }
}
