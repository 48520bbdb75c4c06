//! The table from a header's type index to the type, and to where its objects keep their references.

use crate::{Object, Value, image, pin};

/// The table lies at a fixed address, so that compiled code and the image can point into it.
pub const SHAPES_ADDRESS: usize = 0x2000_0000;
pub(crate) const MAX_TYPES: usize = 1 << 23;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct TypeIndex(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Form {
    /// `size` bytes, with references where the shape says.
    Fixed,
    /// A length, that many bytes, and a zero.
    Bytes,
    /// A length, and that many values.
    Slots,
    /// `size` bytes that start with an `ArrayHeader`, then elements with references where the shape says.
    Array,
    /// One reference that does not keep its target alive.
    Weak,
}

#[repr(C)]
pub struct Shape {
    pub datatype: Value,
    /// Bit `n` is set if word `n` of the object or element is a value.
    near_references: u64,
    /// The words past the 64th that are values, as tagged integers.
    pub(crate) far_references: Value,
    pub size: u32,
    pub element_size: u32,
    pub form: Form,
    /// A value of this type is held in the word itself.
    pub is_immediate: bool,
}

impl TypeIndex {
    pub const INT64: TypeIndex = TypeIndex(1);
    pub const FLOAT64: TypeIndex = TypeIndex(2);
    pub const BOOL: TypeIndex = TypeIndex(3);
    pub const NOTHING: TypeIndex = TypeIndex(4);
    pub const SIMPLE_VECTOR: TypeIndex = TypeIndex(5);

    /// Takes the next free index, in the order of the constants above at first.
    pub fn reserve() -> TypeIndex {
        let index = image::next_type_index();
        assert!(index < MAX_TYPES, "a program may make at most {MAX_TYPES} types");
        TypeIndex(index as u32)
    }

    #[inline]
    fn entry(self) -> *mut Shape {
        (SHAPES_ADDRESS as *mut Shape).wrapping_add(self.0 as usize)
    }

    #[inline]
    pub fn shape(self) -> &'static Shape {
        // SAFETY: the whole table is mapped, and zero is a valid entry.
        unsafe { &*self.entry() }
    }

    /// Names the type of this index, which then lives for ever.
    pub fn set_datatype(self, datatype: Value) {
        pin(datatype);
        // SAFETY: the entry is mapped, and nothing reads it before its type is published.
        unsafe { (*self.entry()).datatype = datatype };
    }

    /// Describes the objects of this type, before the first is made. `references` counts in words.
    pub fn set_shape(self, form: Form, size: u32, element_size: u32, references: &[u32], is_immediate: bool) {
        let (near, far): (Vec<u32>, Vec<u32>) = references.iter().partition(|&&word| word < 64);
        let far_references = if far.is_empty() {
            Value::UNDEFINED
        } else {
            let words: Vec<Value> = far.iter().map(|&word| Value::int(word.into())).collect();
            pin(Object::new_slots(TypeIndex::SIMPLE_VECTOR, &words).value())
        };
        let near_references = near.iter().fold(0, |mask, word| mask | 1 << word);
        let datatype = self.shape().datatype;
        let shape = Shape { datatype, near_references, far_references, size, element_size, form, is_immediate };
        // SAFETY: as in `set_datatype`.
        unsafe { self.entry().write(shape) };
    }
}

impl Shape {
    #[inline]
    pub fn has_references(&self) -> bool {
        self.near_references != 0 || self.far_references.is_defined()
    }

    /// Visits the address of each reference in the object or element at `start`.
    #[inline]
    pub fn each_reference(&self, start: *mut u8, mut visit: impl FnMut(*mut Value)) {
        let words = start.cast::<Value>();
        let mut mask = self.near_references;
        while mask != 0 {
            visit(words.wrapping_add(mask.trailing_zeros() as usize));
            mask &= mask - 1;
        }
        if let Some(far) = self.far_references.object() {
            far.slots().iter().for_each(|word| visit(words.wrapping_add(word.inline_bits() as usize)));
        }
    }
}
