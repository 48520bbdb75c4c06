//! Strings and symbols.

use std::fmt;
use std::hash::BuildHasher;

use limpid_heap::{Object, OutOfMemory, Value};

use crate::table::{Root, header_hash};
use crate::{Handle, Known, Module};

handle! {
    /// An interned name.
    Symbol
}

handle! {
    /// Bytes, which need not be valid UTF-8.
    JuliaString
}

pub(crate) fn hash_bytes(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}

fn copy_of(kind: Known, bytes: &[u8]) -> Object {
    let object = Object::new_bytes(kind.index(), bytes.len()).expect("the heap is exhausted");
    // SAFETY: the object has room for the bytes after its length.
    unsafe { object.data().add(8).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    object
}

fn intern(table: Root, kind: Known, bytes: &[u8]) -> Object {
    let hash = header_hash(hash_bytes(bytes));
    table.table().find(hash, |entry| entry.bytes() == bytes).unwrap_or_else(|| {
        let object = copy_of(kind, bytes);
        object.set_identity_hash(hash);
        table.insert(object.value());
        object
    })
}

/// The one string that stands for every literal of these bytes.
pub fn literal_string(bytes: &[u8]) -> Value {
    intern(Root::Strings, Known::JuliaString, bytes).value()
}

impl Symbol {
    pub fn new(text: &str) -> Symbol {
        Symbol::from_bytes(text.as_bytes())
    }

    pub fn from_bytes(bytes: &[u8]) -> Symbol {
        Symbol(intern(Root::Symbols, Known::Symbol, bytes))
    }

    /// A name that no source text and no earlier call has made.
    pub fn generate(tag: &str) -> Symbol {
        let number = Module::next_counter();
        Symbol::new(&if tag.is_empty() { format!("##{number}") } else { format!("##{tag}#{number}") })
    }

    pub fn bytes(self) -> &'static [u8] {
        self.0.bytes()
    }

    /// The name, or a replacement character if it is not UTF-8.
    pub fn text(self) -> &'static str {
        str::from_utf8(self.bytes()).unwrap_or("\u{fffd}")
    }

    pub(crate) fn hash(self) -> u32 {
        self.0.identity_hash()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.text())
    }
}

impl JuliaString {
    pub fn new(bytes: impl AsRef<[u8]>) -> JuliaString {
        JuliaString(copy_of(Known::JuliaString, bytes.as_ref()))
    }

    #[inline]
    pub fn uninitialized(length: usize) -> Result<JuliaString, OutOfMemory> {
        Object::new_bytes(Known::JuliaString.index(), length).map(JuliaString)
    }

    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        self.0.bytes()
    }

    /// The bytes of a string or a symbol.
    #[inline]
    pub fn bytes_of(value: Value) -> Option<&'static [u8]> {
        JuliaString::from_value(value).map(JuliaString::bytes).or_else(|| Symbol::from_value(value).map(Symbol::bytes))
    }
}
