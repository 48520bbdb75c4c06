//! A hash table that lives in the heap, so that it is part of the image. Its entries carry their own keys.

use limpid_heap::{Object, TypeIndex, Value, root, set_root};

use crate::{Cast, SimpleVector};

/// The numbered roots of the image.
#[derive(Clone, Copy)]
pub(crate) enum Root {
    Symbols,
    Strings,
    Types,
    World,
    Counter,
    Core,
    Base,
    Main,
}

impl Root {
    #[inline]
    pub fn get(self) -> Value {
        root(self as usize)
    }

    pub fn set(self, value: Value) {
        set_root(self as usize, value);
    }

    pub fn table(self) -> Table {
        Table(self.get().cast().expect("the root is a table"))
    }

    pub fn insert(self, entry: Value) {
        self.set(self.table().insert(entry).0.value());
    }
}

/// The first slot counts the entries. An entry's hash is its object's identity hash.
#[derive(Clone, Copy)]
pub(crate) struct Table(pub SimpleVector);

impl Table {
    pub fn with_capacity(capacity: usize) -> Table {
        let slots = Object::empty_slots(TypeIndex::SIMPLE_VECTOR, 1 + capacity.next_power_of_two());
        slots.set_slot(0, Value::int(0));
        Table(SimpleVector(slots))
    }

    #[inline]
    fn probe(self, hash: u32) -> impl Iterator<Item = (usize, Value)> {
        let slots = &self.0.values()[1..];
        let mask = slots.len() - 1;
        (hash as usize..).map(move |index| (1 + (index & mask), slots[index & mask]))
    }

    #[inline]
    pub fn find(self, hash: u32, mut matches: impl FnMut(Object) -> bool) -> Option<Object> {
        self.probe(hash)
            .map_while(|(_, entry)| entry.object())
            .find(|&entry| entry.identity_hash() == hash && matches(entry))
    }

    /// Gives the table to use from now on.
    #[must_use]
    pub fn insert(self, entry: Value) -> Table {
        let (count, capacity) = (self.0.values()[0].inline_bits() as usize, self.0.values().len() - 1);
        if 2 * count >= capacity {
            return self.entries().chain([entry]).fold(Table::with_capacity(2 * capacity), Table::insert);
        }
        let hash = entry.object().expect("an entry is an object").identity_hash();
        let (index, _) = self.probe(hash).find(|(_, entry)| !entry.is_defined()).expect("half the slots are free");
        self.0.0.set_slot(index, entry);
        self.0.0.set_slot(0, Value::int(count as i64 + 1));
        self
    }

    pub fn entries(self) -> impl Iterator<Item = Value> {
        self.0.values()[1..].iter().copied().filter(|entry| entry.is_defined())
    }
}

/// Cuts a hash down to what a header can hold, which is 28 bits and not zero.
pub(crate) fn header_hash(hash: u64) -> u32 {
    ((hash >> 36) as u32).max(1)
}

pub(crate) fn mix(hash: u64, more: u64) -> u64 {
    let product = u128::from(hash ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(more ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}
