//! Bulk work on the bytes of strings. Each function takes text as a pointer, which must reach the length beside it.
//! A position counts from 0, and is -1 when nothing is found.

use std::cell::UnsafeCell;
use std::hash::{BuildHasher, Hasher};

use memchr::memmem;

use crate::bytes;

natives!(
    limpid_put_bytes,
    limpid_put_decimal,
    limpid_decimal_size,
    limpid_scratch,
    limpid_hash_bytes,
    limpid_find_bytes,
    limpid_find_last_bytes,
    limpid_find_byte,
    limpid_is_ascii,
    limpid_is_utf8,
    limpid_count_chars,
    limpid_map_ascii_case,
);

/// Copies bytes, which may overlap, and gives the end of the copy.
unsafe extern "C" fn limpid_put_bytes(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: both pointers reach `length` bytes.
    unsafe {
        to.copy_from(from, length);
        to.add(length)
    }
}

/// Writes an integer where there is room for it, and gives the end of its digits.
unsafe extern "C" fn limpid_put_decimal(to: *mut u8, value: i64) -> *mut u8 {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value);
    // SAFETY: the caller has made room for `limpid_decimal_size(value)` bytes.
    unsafe { limpid_put_bytes(to, digits.as_ptr(), digits.len()) }
}

extern "C" fn limpid_decimal_size(value: i64) -> usize {
    (value.unsigned_abs() | 1).ilog10() as usize + 1 + usize::from(value < 0)
}

/// 64 bytes that belong to this thread, for text on its way to a stream.
extern "C" fn limpid_scratch() -> *mut u8 {
    thread_local!(static SCRATCH: UnsafeCell<[u8; 64]> = const { UnsafeCell::new([0; 64]) });
    SCRATCH.with(|scratch| scratch.get().cast())
}

unsafe extern "C" fn limpid_hash_bytes(text: *const u8, length: usize, seed: u64) -> u64 {
    let mut hasher = foldhash::quality::FixedState::with_seed(seed).build_hasher();
    // SAFETY: the pointer reaches the length.
    hasher.write(unsafe { bytes(text, length) });
    hasher.finish()
}

fn position(found: Option<usize>) -> isize {
    found.map_or(-1, |index| index as isize)
}

unsafe extern "C" fn limpid_find_byte(text: *const u8, length: usize, byte: u8) -> isize {
    // SAFETY: the pointer reaches the length.
    position(memchr::memchr(byte, unsafe { bytes(text, length) }))
}

unsafe extern "C" fn limpid_find_bytes(text: *const u8, length: usize, needle: *const u8, size: usize) -> isize {
    // SAFETY: each pointer reaches its length.
    let (text, needle) = unsafe { (bytes(text, length), bytes(needle, size)) };
    position(if let [byte] = needle { memchr::memchr(*byte, text) } else { memmem::find(text, needle) })
}

unsafe extern "C" fn limpid_find_last_bytes(text: *const u8, length: usize, needle: *const u8, size: usize) -> isize {
    // SAFETY: each pointer reaches its length.
    position(unsafe { memmem::rfind(bytes(text, length), bytes(needle, size)) })
}

unsafe extern "C" fn limpid_is_ascii(text: *const u8, length: usize) -> bool {
    // SAFETY: the pointer reaches the length.
    unsafe { bytes(text, length) }.is_ascii()
}

unsafe extern "C" fn limpid_is_utf8(text: *const u8, length: usize) -> bool {
    // SAFETY: the pointer reaches the length.
    str::from_utf8(unsafe { bytes(text, length) }).is_ok()
}

/// Counts characters as Julia divides them: a lead byte takes the continuation bytes that follow it, up to the number
/// that it announces, and any other byte stands alone.
unsafe extern "C" fn limpid_count_chars(text: *const u8, length: usize) -> usize {
    // SAFETY: the pointer reaches the length.
    let text = unsafe { bytes(text, length) };
    if text.is_ascii() {
        return length;
    }
    let (mut count, mut awaited) = (0, 0);
    for byte in text {
        match byte.leading_ones() {
            1 if awaited > 0 => awaited -= 1,
            ones @ 2..=4 => (count, awaited) = (count + 1, ones - 1),
            _ => (count, awaited) = (count + 1, 0),
        }
    }
    count
}

/// Changes the case of the ASCII letters in place.
unsafe extern "C" fn limpid_map_ascii_case(text: *mut u8, length: usize, upper: bool) {
    // SAFETY: the pointer is to a fresh string of this length, which nothing else reads yet.
    let text = unsafe { std::slice::from_raw_parts_mut(text, length) };
    if upper { text.make_ascii_uppercase() } else { text.make_ascii_lowercase() }
}
