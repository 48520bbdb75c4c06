//! The kernels that the library reaches by `ccall`, one file for each topic.
//!
//! They take and give numbers and pointers, and know nothing of Julia's objects.

/// Defines a topic's `lookup` over the functions listed, each found by its own name.
macro_rules! natives {
    ($($function:ident),* $(,)?) => {
        pub(crate) fn lookup(name: &str) -> Option<*const ()> {
            match name {
                $(stringify!($function) => Some($function as *const ()),)*
                _ => None,
            }
        }
    };
}

mod big_integers;
mod decimal;
mod digests;
mod elementary;
mod files;
mod float_text;
mod matrices;
mod printf;
mod processes;
mod regex;
mod sorting;
pub mod streams;
mod strings;
mod twister;
mod unicode;
mod xoshiro;

type Lookup = fn(&str) -> Option<*const ()>;

/// One entry for each topic.
const TOPICS: &[Lookup] = &[
    big_integers::lookup,
    digests::lookup,
    elementary::lookup,
    files::lookup,
    float_text::lookup,
    printf::lookup,
    matrices::lookup,
    sorting::lookup,
    processes::lookup,
    regex::lookup,
    streams::lookup,
    strings::lookup,
    twister::lookup,
    unicode::lookup,
    xoshiro::lookup,
];

/// The address of the `extern "C"` function with this name.
pub fn lookup(name: &str) -> Option<*const ()> {
    TOPICS.iter().find_map(|topic| topic(name))
}

/// The bytes that the library passes as a pointer and a length.
///
/// # Safety
/// Unless `length` is zero, `pointer` must reach `length` bytes that stay unchanged for `'a`.
pub(crate) unsafe fn bytes<'a>(pointer: *const u8, length: usize) -> &'a [u8] {
    if length == 0 {
        return &[];
    }
    // SAFETY: the caller vouches for the range.
    unsafe { std::slice::from_raw_parts(pointer, length) }
}
