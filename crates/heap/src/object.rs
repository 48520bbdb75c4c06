//! An object on the heap: its header, its contents by form, and the write barrier.

use std::num::NonZeroUsize;

use crate::{Form, TypeIndex, Value, collect, image, mutator};

/// The header lies before the address of the object: the type index, then flags under an identity hash.
pub const HEADER_BYTES: usize = 8;
pub const FLAGS_OFFSET: i32 = -4;

/// Storing a child needs the slow path if `parent & WATCH_BITS & !(child >> AGE_SHIFT)` is not zero.
pub const WATCH_BITS: u32 = WATCH_YOUNG | WATCH_MORTAL;
pub const AGE_SHIFT: u32 = 2;
pub(crate) const WATCH_YOUNG: u32 = 1;
pub(crate) const WATCH_MORTAL: u32 = 2;
pub(crate) const OLD: u32 = WATCH_YOUNG << AGE_SHIFT;
pub(crate) const IMMORTAL: u32 = WATCH_MORTAL << AGE_SHIFT;
const HASH_SHIFT: u32 = 4;
const CACHE_LINE_BYTES: usize = 64;
const SMALLEST_ALIGNED_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Object(NonZeroUsize);

/// The start of every object of the form `Array`.
#[repr(C)]
pub struct ArrayHeader {
    pub data: *mut u8,
    /// The array that holds the elements behind its own header. An array over foreign memory is its own owner.
    pub owner: Value,
    pub length: usize,
    /// The number of elements that lie behind this header, whoever uses them.
    pub own_length: usize,
}

#[derive(Debug)]
pub struct OutOfMemory;

impl Object {
    #[inline]
    pub(crate) fn at(address: usize) -> Option<Object> {
        NonZeroUsize::new(address).map(Object)
    }

    /// An object whose data is not set. Its references must be written before the next safepoint.
    #[inline]
    pub fn try_allocate(index: TypeIndex, bytes: usize) -> Result<Object, OutOfMemory> {
        let cell = mutator().allocate(bytes.checked_add(HEADER_BYTES).ok_or(OutOfMemory)?)?;
        // SAFETY: the cell is fresh, aligned, and at least a header long.
        unsafe { (cell as *mut u64).write(index.0.into()) };
        Object::at(cell + HEADER_BYTES).ok_or(OutOfMemory)
    }

    /// As `try_allocate`, for a size that the program does not choose.
    #[inline]
    pub fn allocate(index: TypeIndex, bytes: usize) -> Object {
        Object::try_allocate(index, bytes).expect("the heap is exhausted")
    }

    #[inline]
    pub fn zeroed(index: TypeIndex, bytes: usize) -> Object {
        let object = Object::allocate(index, bytes);
        // SAFETY: the object has that many bytes.
        unsafe { object.data().write_bytes(0, bytes) };
        object
    }

    /// An object of the form `Slots`, with every slot undefined.
    pub fn empty_slots(index: TypeIndex, length: usize) -> Object {
        let object = Object::zeroed(index, 8 + 8 * length);
        // SAFETY: the first word is the length.
        unsafe { object.data().cast::<usize>().write(length) };
        object
    }

    pub fn new_slots(index: TypeIndex, values: &[Value]) -> Object {
        let object = Object::empty_slots(index, values.len());
        // SAFETY: the object is young, and has room for the values.
        unsafe { object.data().add(8).cast::<Value>().copy_from_nonoverlapping(values.as_ptr(), values.len()) };
        object
    }

    /// An object of the form `Bytes`, whose bytes are not set.
    #[inline]
    pub fn new_bytes(index: TypeIndex, length: usize) -> Result<Object, OutOfMemory> {
        let object = Object::try_allocate(index, length.checked_add(9).ok_or(OutOfMemory)?)?;
        // SAFETY: there is room for the length, the bytes and the zero.
        unsafe {
            object.data().cast::<usize>().write(length);
            object.data().add(8 + length).write(0);
        }
        Ok(object)
    }

    /// An array that owns `length` elements, whose references are undefined. The rest of its fixed part is not set.
    #[inline]
    pub fn new_array(index: TypeIndex, length: usize) -> Result<Object, OutOfMemory> {
        let shape = index.shape();
        let step = shape.element_size as usize;
        let bytes = length.checked_mul(step).ok_or(OutOfMemory)?;
        // A vector load that straddles two cache lines costs two, so long runs of numbers start on a line.
        let is_aligned = bytes >= SMALLEST_ALIGNED_BYTES && !shape.has_references();
        let spare = if is_aligned { CACHE_LINE_BYTES.div_ceil(step) } else { 0 };
        let object =
            Object::try_allocate(index, bytes.checked_add(shape.size as usize + spare * step).ok_or(OutOfMemory)?)?;
        // SAFETY: the object has the fixed part, and then `bytes` bytes and the spare ones.
        unsafe {
            let start = object.data().add(shape.size as usize);
            let data = if is_aligned { start.add(start.align_offset(CACHE_LINE_BYTES)) } else { start };
            object.array().write(ArrayHeader { data, owner: object.value(), length, own_length: length + spare });
            if shape.has_references() {
                data.write_bytes(0, bytes);
            }
        }
        Ok(object)
    }

    #[inline]
    pub fn value(self) -> Value {
        // SAFETY: the address of an object is a value.
        unsafe { Value::from_word(self.0.get() as u64) }
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.get()
    }

    #[inline]
    pub fn data(self) -> *mut u8 {
        self.0.get() as *mut u8
    }

    #[inline]
    pub fn array(self) -> *mut ArrayHeader {
        self.data().cast()
    }

    #[inline]
    pub fn type_index(self) -> TypeIndex {
        // SAFETY: every object has a header.
        TypeIndex(unsafe { self.data().sub(HEADER_BYTES).cast::<u32>().read() })
    }

    #[inline]
    pub(crate) fn flags(self) -> u32 {
        // SAFETY: every object has a header.
        unsafe { self.data().offset(FLAGS_OFFSET as isize).cast::<u32>().read() }
    }

    #[inline]
    pub(crate) fn set_flags(self, flags: u32) {
        // SAFETY: every object has a header.
        unsafe { self.data().offset(FLAGS_OFFSET as isize).cast::<u32>().write(flags) }
    }

    /// A number that stays with the object. It comes from a counter, so it is the same on every run.
    #[inline]
    pub fn identity_hash(self) -> u32 {
        while self.flags() >> HASH_SHIFT == 0 {
            self.set_identity_hash(image::next_identity());
        }
        self.flags() >> HASH_SHIFT
    }

    /// Keeps the low 28 bits of `hash`.
    pub fn set_identity_hash(self, hash: u32) {
        self.set_flags(self.flags() & ((1 << HASH_SHIFT) - 1) | hash << HASH_SHIFT);
    }

    #[inline]
    fn length(self) -> usize {
        // SAFETY: every object has at least one word.
        unsafe { self.data().cast::<usize>().read() }
    }

    /// The values of an object of the form `Slots`.
    #[inline]
    pub fn slots(self) -> &'static [Value] {
        debug_assert_eq!(self.type_index().shape().form, Form::Slots);
        // SAFETY: the values follow the length, and a pointer to them keeps the object alive.
        unsafe { std::slice::from_raw_parts(self.data().add(8).cast(), self.length()) }
    }

    pub fn set_slot(self, index: usize, value: Value) {
        assert!(index < self.length());
        // SAFETY: the slot is within the object.
        unsafe { self.store(self.data().add(8 + 8 * index).cast(), value) }
    }

    /// The bytes of an object of the form `Bytes`.
    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        debug_assert_eq!(self.type_index().shape().form, Form::Bytes);
        // SAFETY: the bytes follow the length, and a pointer to them keeps the object alive.
        unsafe { std::slice::from_raw_parts(self.data().add(8), self.length()) }
    }

    /// Stores a reference, and tells the collector.
    ///
    /// # Safety
    /// `slot` must be a reference within this object.
    #[inline]
    pub unsafe fn store(self, slot: *mut Value, value: Value) {
        // SAFETY: the caller's promise.
        unsafe { slot.write(value) };
        if self.flags() & WATCH_BITS != 0
            && value.object().is_some_and(|child| self.flags() & WATCH_BITS & !(child.flags() >> AGE_SHIFT) != 0)
        {
            collect::remember(self, slot as usize, 8);
        }
    }

    /// Tells the collector that references may have been written to these bytes of the object.
    #[inline]
    pub fn note_written(self, start: *mut u8, bytes: usize) {
        if self.flags() & WATCH_BITS != 0 && bytes != 0 {
            collect::remember(self, start as usize, bytes);
        }
    }

    pub fn is_in_image(self) -> bool {
        self.flags() & IMMORTAL != 0
    }

    /// Compiled code makes objects in its own frame, where it knows that they do not outlive it.
    pub fn is_in_frame(self) -> bool {
        (&raw const self as usize..mutator().stack().0).contains(&self.address())
    }

    /// A young object with the same bytes. An array's elements are still the old one's until its owner is redirected.
    #[inline]
    pub fn duplicate(self) -> Object {
        let copy = Object::allocate(self.type_index(), self.size());
        // SAFETY: both objects have that size.
        unsafe { copy.data().copy_from_nonoverlapping(self.data(), self.size()) };
        copy
    }

    /// Replaces a reference by one to a duplicate of its target.
    ///
    /// # Safety
    /// This object must be young, and have a reference at that offset.
    #[inline]
    pub unsafe fn redirect(self, offset: usize, duplicate: Object) {
        // SAFETY: the caller's promise, and an array's elements lie at the same place in its owner's duplicate.
        unsafe {
            let old = self.data().add(offset).cast::<Value>().replace(duplicate.value());
            if offset == std::mem::offset_of!(ArrayHeader, owner) && self.type_index().shape().form == Form::Array {
                (*self.array()).data = duplicate.data().add((*self.array()).data as usize - old.word() as usize);
            }
        }
    }

    /// The bytes that follow the header.
    pub fn size(self) -> usize {
        let shape = self.type_index().shape();
        match shape.form {
            Form::Fixed | Form::Weak => shape.size as usize,
            Form::Bytes => 9 + self.length(),
            Form::Slots => 8 + 8 * self.length(),
            // SAFETY: the form says that there is such a header.
            Form::Array => shape.size as usize + unsafe { (*self.array()).own_length } * shape.element_size as usize,
        }
    }

    /// Visits the address of each reference, weak ones too.
    #[inline]
    pub fn each_reference(self, mut visit: impl FnMut(*mut Value)) {
        let shape = self.type_index().shape();
        match shape.form {
            Form::Fixed | Form::Weak => shape.each_reference(self.data(), visit),
            Form::Bytes => {}
            Form::Slots => self.each_element_reference(0, usize::MAX, visit),
            Form::Array => {
                // SAFETY: the form says that there is such a header.
                visit(unsafe { &raw mut (*self.array()).owner });
                if shape.has_references() {
                    self.each_element_reference(0, usize::MAX, visit);
                }
            }
        }
    }

    /// Visits the references of those slots or elements that lie between two addresses.
    #[inline]
    pub(crate) fn each_element_reference(self, from: usize, to: usize, mut visit: impl FnMut(*mut Value)) {
        let shape = self.type_index().shape();
        let (fixed, step) = if shape.form == Form::Slots { (8, 8) } else { (shape.size, shape.element_size as usize) };
        let first = self.address() + fixed as usize;
        let start = if from > first { from - (from - first) % step } else { first };
        let elements = (start..to.min(self.address() + self.size())).step_by(step);
        if step == 8 {
            elements.for_each(|element| visit(element as *mut Value));
        } else {
            elements.for_each(|element| shape.each_reference(element as *mut u8, &mut visit));
        }
    }
}
