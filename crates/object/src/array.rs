//! `Array` and `Memory`: a header that points at elements, which at first lie just behind it.

use limpid_heap::{ArrayHeader, Form, Object, OutOfMemory, Value};

use crate::*;

/// The offsets that compiled code reads. After the header comes a vector's capacity, or another array's dimensions.
pub const DATA_OFFSET: u32 = std::mem::offset_of!(ArrayHeader, data) as u32;
pub const OWNER_OFFSET: u32 = std::mem::offset_of!(ArrayHeader, owner) as u32;
pub const LENGTH_OFFSET: u32 = std::mem::offset_of!(ArrayHeader, length) as u32;
pub const OWN_LENGTH_OFFSET: u32 = std::mem::offset_of!(ArrayHeader, own_length) as u32;
pub const EXTENTS_OFFSET: u32 = size_of::<ArrayHeader>() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Array(Object);

impl Handle for Array {
    #[inline]
    fn from_value(value: Value) -> Option<Array> {
        value.object().filter(|object| object.type_index().shape().form == Form::Array).map(Array)
    }

    #[inline]
    fn to_value(self) -> Value {
        self.0.value()
    }
}

impl Array {
    /// An array of a type that has a layout, with one extent for each of its dimensions.
    #[inline]
    pub fn new(datatype: DataType, extents: &[usize]) -> Result<Array, OutOfMemory> {
        let length =
            extents.iter().try_fold(1usize, |length, &extent| length.checked_mul(extent)).ok_or(OutOfMemory)?;
        let element = datatype.laid_out().places()[0];
        let array = Array(Object::new_array(datatype.index(), length)?);
        array.set_extents(extents);
        if let Storage::Union(_) = element.storage {
            // SAFETY: the array has that many bytes. Zero selects the union's first member.
            unsafe { array.data().write_bytes(0, length * element.size as usize) };
        }
        Ok(array)
    }

    /// An array over elements that `owner` holds, or over foreign memory if that is undefined.
    ///
    /// # Safety
    /// `data` must hold that many elements of the type.
    pub unsafe fn over(datatype: DataType, data: *mut u8, owner: Value, extents: &[usize]) -> Array {
        let array = Array(Object::allocate(datatype.index(), datatype.laid_out().size as usize));
        let owner = owner.defined().unwrap_or(array.value());
        // SAFETY: the object has room for a header.
        unsafe { array.0.array().write(ArrayHeader { data, owner, length: extents.iter().product(), own_length: 0 }) };
        array.set_extents(extents);
        array
    }

    /// A `Vector{Any}`.
    pub fn of_any(values: &[Value]) -> Array {
        let array = Array::new(Known::AnyVector.datatype(), &[values.len()]).expect("the heap is exhausted");
        // SAFETY: the array is young, and has room for the values.
        unsafe { array.data().cast::<Value>().copy_from_nonoverlapping(values.as_ptr(), values.len()) };
        array
    }

    #[inline]
    pub fn value(self) -> Value {
        self.0.value()
    }

    #[inline]
    fn header(self) -> &'static mut ArrayHeader {
        // SAFETY: the object has the form of an array, and no reference to its header is kept.
        unsafe { &mut *self.0.array() }
    }

    #[inline]
    fn extent_words(self) -> &'static mut [usize] {
        let count = (self.0.type_index().shape().size - EXTENTS_OFFSET) as usize / 8;
        // SAFETY: the fixed part of an array ends with these words.
        unsafe { std::slice::from_raw_parts_mut(self.0.data().add(EXTENTS_OFFSET as usize).cast(), count) }
    }

    #[inline]
    fn set_extents(self, extents: &[usize]) {
        self.extent_words().copy_from_slice(extents);
    }

    #[inline]
    pub fn extents(self) -> &'static [usize] {
        if self.is_vector() { std::slice::from_ref(&self.header().length) } else { self.extent_words() }
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.extent_words().len() == 1
    }

    #[inline]
    pub fn length(self) -> usize {
        self.header().length
    }

    #[inline]
    pub fn data(self) -> *mut u8 {
        self.header().data
    }

    #[inline]
    pub fn owner(self) -> Value {
        self.header().owner
    }

    #[inline]
    pub fn element_type(self) -> Value {
        type_of(self.value()).parameters()[0]
    }

    #[inline]
    pub fn element(self) -> Place {
        type_of(self.value()).laid_out().places()[0]
    }

    #[inline]
    fn step(self) -> usize {
        self.0.type_index().shape().element_size as usize
    }

    /// The address of `count` slots from `index`, which must lie within the capacity.
    #[inline]
    fn slots(self, index: usize, count: usize) -> *mut u8 {
        assert!(self.has_slots(index, count));
        self.data().wrapping_add(index * self.step())
    }

    #[inline]
    pub fn has_slots(self, index: usize, count: usize) -> bool {
        index.checked_add(count).is_some_and(|end| end <= self.capacity())
    }

    /// The elements, if they are stored as values.
    pub fn references(self) -> Option<&'static [Value]> {
        // SAFETY: the storage says that each element is a value.
        (self.element().storage == Storage::Reference)
            .then(|| unsafe { std::slice::from_raw_parts(self.data().cast(), self.length()) })
    }

    /// The element at an index from 0, which may be undefined.
    #[inline]
    pub fn get(self, index: usize) -> Value {
        // SAFETY: `slots` checks the index.
        unsafe { self.element().storage.read(self.slots(index, 1), || self.element_type()) }
    }

    pub fn is_assigned(self, index: usize) -> bool {
        // SAFETY: `slots` checks the index.
        unsafe { self.element().storage.is_defined(self.slots(index, 1)) }
    }

    /// Stores a value of the element type.
    #[inline]
    pub fn set(self, index: usize, value: Value) {
        // SAFETY: `slots` checks the index.
        unsafe {
            self.element().storage.write(self.owner().object(), self.slots(index, 1), value, || self.element_type())
        }
    }

    pub fn unset(self, index: usize, count: usize) {
        if self.0.type_index().shape().has_references() {
            // SAFETY: `slots` checks the range, and zero is undefined.
            unsafe { self.slots(index, count).write_bytes(0, count * self.step()) };
        }
    }

    /// Moves elements from an array with the same element type.
    #[inline]
    pub fn copy_from(self, index: usize, source: Array, source_index: usize, count: usize) {
        assert_eq!(self.step(), source.step());
        let (to, bytes) = (self.slots(index, count), count * self.step());
        // SAFETY: `slots` checks both ranges.
        unsafe { to.copy_from(source.slots(source_index, count), bytes) };
        if let Some(owner) = self.owner().object().filter(|_| self.0.type_index().shape().has_references()) {
            owner.note_written(to, bytes);
        }
    }

    #[inline]
    pub fn capacity(self) -> usize {
        if self.is_vector() { self.extent_words()[0] } else { self.length() }
    }

    /// The slots before a vector's first element. Those of an array that shares another's elements are not its own.
    pub fn front_room(self) -> usize {
        let Some(owner) = self.owner().object() else { return 0 };
        let is_ours =
            if owner == self.0 { self.header().own_length > 0 } else { type_of(owner.value()).is_a(Known::Memory) };
        let start = owner.address() + owner.type_index().shape().size as usize;
        if is_ours { (self.data() as usize - start).checked_div(self.step()).unwrap_or(usize::MAX >> 2) } else { 0 }
    }

    #[inline]
    pub fn set_length(self, length: usize) {
        assert!(self.is_vector() && length <= self.capacity());
        self.header().length = length;
    }

    /// Moves a vector's start on by that many slots, or back.
    pub fn shift(self, slots: isize) {
        assert!(self.is_vector() && slots <= self.length() as isize && -slots <= self.front_room() as isize);
        let header = self.header();
        header.data = header.data.wrapping_offset(slots * self.step() as isize);
        header.length = header.length.wrapping_sub(slots as usize);
        self.set_extents(&[self.capacity().wrapping_sub(slots as usize)]);
    }

    /// Moves a vector's elements to a new buffer. The old one stays with whatever else shares it.
    pub fn reserve(self, buffer_type: DataType, front: usize, capacity: usize) -> Result<(), OutOfMemory> {
        let capacity = capacity.max(self.length());
        let buffer = Array::new(buffer_type, &[front.checked_add(capacity).ok_or(OutOfMemory)?])?;
        buffer.copy_from(front, self, 0, self.length());
        let header = self.header();
        header.data = buffer.slots(front, 0);
        // SAFETY: the owner is a reference within this object.
        unsafe { self.0.store(&raw mut header.owner, buffer.value()) };
        self.set_extents(&[capacity]);
        Ok(())
    }

    /// The type of the buffer that a vector of these elements grows into.
    pub fn buffer_type(element: Value) -> DataType {
        instantiate::datatype(Known::Memory.name(), &[element])
    }
}
