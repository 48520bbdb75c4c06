//! The inline cache of one call, which is also its profile.

use std::cell::{Cell, RefCell};

use limpid_heap::{TypeIndex, Value};
use limpid_object::{Outcome, World};

use crate::{Specialization, dispatch_key};

const SMALLEST_TABLE: usize = 8;
const LARGEST_TABLE: usize = 1024;

#[derive(Default)]
pub struct Site {
    last: Cell<Option<&'static Specialization>>,
    /// Made once the call has had two targets.
    others: Cell<Option<&'static RefCell<Table>>>,
}

/// Targets by the hash of their types, with linear probing, and at most half full.
struct Table {
    slots: Vec<Option<&'static Specialization>>,
    count: usize,
}

#[inline]
fn hash(keys: impl Iterator<Item = TypeIndex>) -> usize {
    (keys.fold(0u32, |hash, key| (hash ^ key.0).wrapping_mul(0x9e37_79b1)) >> 20) as usize
}

impl Table {
    /// The slot that holds the target that passes the test, else an empty one.
    #[inline]
    fn slot(&self, hash: usize, is_target: impl Fn(&Specialization) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        (hash..).map(|index| index & mask).find(|&index| self.slots[index].is_none_or(&is_target)).unwrap_or_default()
    }

    fn insert(&mut self, target: &'static Specialization) {
        if 2 * (self.count + 1) > self.slots.len() {
            let length = (2 * self.slots.len()).min(LARGEST_TABLE);
            let old = std::mem::replace(self, Table { slots: vec![None; length], count: 0 });
            old.slots.iter().flatten().filter(|_| length > old.slots.len()).for_each(|&each| self.insert(each));
        }
        let index = self.slot(hash(target.keys.iter().copied()), |known| known.keys == target.keys);
        self.count += usize::from(self.slots[index].replace(target).is_none());
    }
}

impl Site {
    #[inline]
    pub(crate) fn last(&self) -> Option<&'static Specialization> {
        self.last.get()
    }

    /// The types that this call has been made with.
    pub fn seen(&self) -> Vec<&'static [TypeIndex]> {
        let targets = self.others.get().map_or_else(|| vec![self.last.get()], |table| table.borrow().slots.clone());
        let mut seen: Vec<_> = targets.into_iter().flatten().map(|target| &target.keys[..]).collect();
        seen.sort();
        seen
    }

    #[inline]
    pub(crate) fn miss(
        &self,
        arguments: &[Value],
        is_inbounds: bool,
        world: World,
    ) -> Outcome<&'static Specialization> {
        let known = self.others.get().and_then(|table| {
            let table = table.borrow();
            table.slots[table
                .slot(hash(arguments.iter().map(|&argument| dispatch_key(argument))), |known| known.takes(arguments))]
        });
        known.filter(|known| known.is_known_in(world)).map_or_else(|| self.learn(arguments, is_inbounds), Ok)
    }

    #[inline(never)]
    fn learn(&self, arguments: &[Value], is_inbounds: bool) -> Outcome<&'static Specialization> {
        let target = Specialization::find(arguments, is_inbounds)?;
        match (self.others.get(), self.last.replace(Some(target))) {
            (Some(table), _) => table.borrow_mut().insert(target),
            (None, Some(previous)) if previous.keys != target.keys => {
                let mut table = Table { slots: vec![None; SMALLEST_TABLE], count: 0 };
                [previous, target].into_iter().for_each(|each| table.insert(each));
                self.others.set(Some(Box::leak(Box::new(RefCell::new(table)))));
            }
            _ => {}
        }
        Ok(target)
    }
}
