//! The image: the heap as loading the library left it, laid out for a fixed address so that it is mapped, not parsed.
//!
//! An image is the header and the objects, then the table of shapes, each padded to whole pages.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use crate::object::{IMMORTAL, OLD, WATCH_BITS};
use crate::shape::MAX_TYPES;
use crate::{ArrayHeader, Form, HEADER_BYTES, Object, SHAPES_ADDRESS, Shape, TypeIndex, Value, space};

const IMAGE_ADDRESS: usize = 0x4000_0000;
/// The alignment of an image and of its parts, which is a multiple of every system's page size.
pub const ALIGNMENT: usize = 64 << 10;

#[repr(C)]
pub(crate) struct Header {
    objects_bytes: usize,
    type_count: AtomicUsize,
    identities: AtomicU32,
    pub roots: [Cell<Value>; 16],
}

#[inline]
pub(crate) fn header() -> &'static Header {
    // SAFETY: `start_empty` or `start_from` has mapped it.
    unsafe { &*(IMAGE_ADDRESS as *const Header) }
}

pub(crate) fn next_type_index() -> usize {
    header().type_count.fetch_add(1, Relaxed) + 1
}

pub(crate) fn next_identity() -> u32 {
    header().identities.fetch_add(1, Relaxed)
}

fn reserve(objects_bytes: usize) {
    space::reserve(SHAPES_ADDRESS, MAX_TYPES * size_of::<Shape>())
        .and(space::reserve(IMAGE_ADDRESS, objects_bytes))
        .expect("the image's addresses are taken");
}

/// Starts the heap with nothing in it. This or `start_from` comes first, once.
pub fn start_empty() {
    reserve(ALIGNMENT);
}

/// Starts the heap from an image, by moving its pages into place.
///
/// # Safety
/// `image` must be what `save` gave, in a private mapping aligned to a page, and nothing may read it again.
pub unsafe fn start_from(image: &[u8]) {
    // SAFETY: an image starts with its header.
    let objects_bytes = unsafe { (*image.as_ptr().cast::<Header>()).objects_bytes };
    reserve(objects_bytes);
    let (objects, shapes) = image.split_at(objects_bytes);
    for (part, address) in [(objects, IMAGE_ADDRESS), (shapes, SHAPES_ADDRESS)] {
        let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
        // SAFETY: the target was reserved above, and the caller gives up the source.
        let is_placed = unsafe {
            libc::mremap(part.as_ptr() as *mut _, part.len(), part.len(), flags, address) as usize == address
                && libc::mprotect(address as *mut _, part.len(), libc::PROT_READ | libc::PROT_WRITE) == 0
        };
        assert!(is_placed, "cannot map the image: {}", std::io::Error::last_os_error());
    }
}

/// Everything that the numbered roots and the types reach, as an image.
pub fn save() -> Vec<u8> {
    let shapes = || (0..=header().type_count.load(Relaxed) as u32).map(|index| TypeIndex(index).shape());
    let roots = header().roots.iter().map(Cell::get);
    let mut objects = reachable(roots.chain(shapes().flat_map(|shape| [shape.datatype, shape.far_references])));
    // Objects of one type lie together, so that a search among methods or types touches few pages.
    objects.sort_by_key(|object| object.type_index());

    let mut end = IMAGE_ADDRESS + size_of::<Header>();
    let mut addresses = HashMap::with_capacity(objects.len());
    for &object in &objects {
        addresses.insert(object, end + HEADER_BYTES);
        end += HEADER_BYTES + object.size().max(8).next_multiple_of(8);
    }
    let moved = |value: Value| value.object().map_or(value.word(), |object| addresses[&object] as u64);
    let objects_bytes = (end - IMAGE_ADDRESS).next_multiple_of(ALIGNMENT);
    let shapes_bytes = (shapes().count() * size_of::<Shape>()).next_multiple_of(ALIGNMENT);
    let mut image = Output(vec![0; objects_bytes + shapes_bytes]);

    image.copy(0, header(), size_of::<Header>());
    image.put(0, objects_bytes as u64);
    for root in &header().roots {
        image.put(root.as_ptr() as usize - IMAGE_ADDRESS, moved(root.get()));
    }
    for object in objects {
        let at = addresses[&object] - IMAGE_ADDRESS;
        let flags = object.flags() | WATCH_BITS | OLD | IMMORTAL;
        image.put(at - HEADER_BYTES, u64::from(flags) << 32 | u64::from(object.type_index().0));
        image.copy(at, object.data(), object.size());
        // SAFETY: the slots are those of a live object.
        object.each_reference(|slot| image.put(at + (slot as usize - object.address()), moved(unsafe { *slot })));
        if object.type_index().shape().form == Form::Array {
            // SAFETY: the form says that there is such a header.
            let ArrayHeader { data, owner, .. } = unsafe { object.array().read() };
            image.put(at, moved(owner) + (data as u64 - owner.word()));
        }
    }
    for (index, shape) in shapes().enumerate() {
        let at = objects_bytes + index * size_of::<Shape>();
        image.copy(at, shape, size_of::<Shape>());
        image.put(at + std::mem::offset_of!(Shape, datatype), moved(shape.datatype));
        image.put(at + std::mem::offset_of!(Shape, far_references), moved(shape.far_references));
    }
    image.0
}

fn reachable(roots: impl Iterator<Item = Value>) -> Vec<Object> {
    let mut seen = std::collections::HashSet::new();
    let mut pending: Vec<Object> = roots.filter_map(Value::object).collect();
    let mut objects = Vec::new();
    while let Some(object) = pending.pop() {
        if seen.insert(object) {
            objects.push(object);
            // SAFETY: the slots are those of a live object.
            object.each_reference(|slot| pending.extend(unsafe { *slot }.object()));
        }
    }
    objects
}

struct Output(Vec<u8>);

impl Output {
    fn put(&mut self, at: usize, word: u64) {
        self.0[at..at + 8].copy_from_slice(&word.to_ne_bytes());
    }

    fn copy<T>(&mut self, at: usize, from: *const T, bytes: usize) {
        // SAFETY: each caller passes the size of what `from` points to.
        unsafe { self.0[at..at + bytes].as_mut_ptr().copy_from_nonoverlapping(from.cast(), bytes) };
    }
}
