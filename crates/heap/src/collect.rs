//! The collector: generational by sticky marks, precise on the heap and conservative on stacks.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::Instant;

use crate::object::{OLD, WATCH_MORTAL, WATCH_YOUNG};
use crate::space::Space;
use crate::{Form, HEADER_BYTES, Object, TypeIndex, Value, image, mutator, roots, stacks};

const SMALLEST_YOUNG_BYTES: usize = 2 << 20;
const LARGEST_YOUNG_BYTES: usize = 32 << 20;
const SMALLEST_OLD_GROWTH: usize = 4 << 20;
/// A store into an object larger than this remembers the place, not the object.
const LARGE_OBJECT_BYTES: usize = 1024;
const MOST_REMEMBERED_PLACES: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Young,
    Full,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub nanoseconds: u64,
    pub collections: u64,
    pub full_collections: u64,
    /// What has survived a collection, and not yet been found dead.
    pub old_bytes: usize,
}

struct Heap {
    space: Space,
    /// Marked objects whose references are still to be visited, and old ones that were written to.
    gray: Vec<Object>,
    remembered_places: Vec<(Object, usize, usize)>,
    /// Objects of the image that may refer to the heap.
    written_immortals: Vec<Object>,
    pinned: HashSet<Object>,
    newly_pinned: Vec<Object>,
    weak: Vec<Object>,
    /// What each paused stack refers to, until its owner is marked. All owners have one type.
    owned_stacks: foldhash::HashMap<Object, Vec<Object>>,
    stack_owner_type: Option<TypeIndex>,
    /// Objects with their finalizers, those that have survived a collection first.
    finalizers: Vec<(Object, Value)>,
    old_finalizers: usize,
    due_finalizers: Vec<(Object, Value)>,
    young_budget: usize,
    old_budget: usize,
    pauses: usize,
    is_enabled: bool,
    is_stressed: bool,
    statistics: Statistics,
}

static HEAP: LazyLock<Mutex<Heap>> = LazyLock::new(|| {
    Mutex::new(Heap {
        space: Space::new(),
        gray: Vec::new(),
        remembered_places: Vec::new(),
        written_immortals: Vec::new(),
        pinned: HashSet::new(),
        newly_pinned: Vec::new(),
        weak: Vec::new(),
        owned_stacks: Default::default(),
        stack_owner_type: None,
        finalizers: Vec::new(),
        old_finalizers: 0,
        due_finalizers: Vec::new(),
        young_budget: SMALLEST_YOUNG_BYTES,
        old_budget: SMALLEST_OLD_GROWTH,
        pauses: 0,
        is_enabled: true,
        is_stressed: false,
        statistics: Statistics::default(),
    })
});

fn heap() -> MutexGuard<'static, Heap> {
    HEAP.lock().expect("the collector does not panic")
}

pub(crate) fn with_space<T>(work: impl FnOnce(&mut Space) -> T) -> T {
    let mut heap = heap();
    let result = work(&mut heap.space);
    if heap.space.young_bytes > heap.young_budget && heap.is_enabled {
        mutator().request_collection();
    }
    result
}

pub(crate) fn pin(object: Object) {
    let mut heap = heap();
    if heap.pinned.insert(object) {
        heap.newly_pinned.push(object);
    }
}

/// The slow path of the write barrier.
#[cold]
pub(crate) fn remember(parent: Object, start: usize, bytes: usize) {
    let mut heap = heap();
    if parent.flags() & WATCH_MORTAL != 0 {
        parent.set_flags(parent.flags() & !WATCH_MORTAL);
        heap.written_immortals.push(parent);
    }
    let shape = parent.type_index().shape();
    let is_element = matches!(shape.form, Form::Slots | Form::Array) && start >= parent.address() + shape.size as usize;
    if is_element && parent.size() > LARGE_OBJECT_BYTES && bytes < parent.size() / 2 {
        heap.remembered_places.push((parent, start, start + bytes));
        if heap.remembered_places.len() < MOST_REMEMBERED_PLACES {
            return;
        }
        mutator().request_collection();
    }
    parent.set_flags(parent.flags() & !WATCH_YOUNG);
    heap.gray.push(parent);
}

/// While one of these exists, nothing is collected.
pub struct NoCollection(());

impl NoCollection {
    pub fn begin() -> NoCollection {
        heap().pauses += 1;
        NoCollection(())
    }
}

impl Drop for NoCollection {
    fn drop(&mut self) {
        heap().pauses -= 1;
    }
}

/// Turns collection on or off, and says whether it was on.
pub fn set_enabled(on: bool) -> bool {
    std::mem::replace(&mut heap().is_enabled, on)
}

/// Collects after every few allocations at first, and then as often as leaves a long program time to end.
pub fn set_stress() {
    let mut heap = heap();
    (heap.is_stressed, heap.young_budget, heap.space.longest_run) = (true, 0, 4);
}

pub fn statistics() -> Statistics {
    heap().statistics
}

pub fn add_finalizer(object: Object, finalizer: Value) {
    heap().finalizers.push((object, finalizer));
}

/// Removes the finalizers of one object or of all, and gives them with their objects, newest first.
pub fn take_finalizers(only: Option<Object>) -> Vec<(Object, Value)> {
    let mut heap = heap();
    heap.old_finalizers = 0;
    let taken: Vec<_> = heap.finalizers.extract_if(.., |entry| only.is_none_or(|object| entry.0 == object)).collect();
    taken.into_iter().rev().collect()
}

/// An object that was found dead, with a finalizer that has yet to run.
pub fn take_due_finalizer() -> Option<(Object, Value)> {
    heap().due_finalizers.pop()
}

pub(crate) fn collect_as_needed() {
    let kind = {
        let heap = heap();
        let by_stress =
            heap.is_stressed && heap.statistics.collections.is_multiple_of(61) && heap.statistics.old_bytes < 4 << 20;
        if heap.statistics.old_bytes > heap.old_budget || by_stress { Collection::Full } else { Collection::Young }
    };
    collect(kind);
}

#[inline(never)]
pub fn collect(kind: Collection) {
    let mut heap = heap();
    let mutator = mutator();
    mutator.wants_collection.set(false);
    if heap.pauses > 0 || !heap.is_enabled {
        return;
    }
    let started = Instant::now();
    // SAFETY: a context is plain data. It takes the registers that callers have left values in, on to this frame.
    let registers = unsafe {
        let mut registers: libc::ucontext_t = std::mem::zeroed();
        libc::getcontext(&mut registers);
        registers
    };
    // Which cells are in use is known only while the old marks stand.
    // SAFETY: the stack is mapped from this frame to its base.
    let mut on_stack: Vec<Object> =
        unsafe { stacks::objects_on(&raw const registers as usize..mutator.stack_base.get(), &heap.space) }.collect();
    heap.owned_stacks = stacks::scan_paused(kind, &heap.space, &mut on_stack);
    heap.stack_owner_type = heap.owned_stacks.keys().next().map(|owner| owner.type_index());
    mutator.give_up_runs();

    let young_bytes = heap.space.young_bytes;
    let old_before = heap.statistics.old_bytes;
    heap.mark_roots(kind, &on_stack);
    heap.drain();
    heap.clear_weak_references();
    heap.queue_finalizers();
    stacks::abandon(std::mem::take(&mut heap.owned_stacks).into_keys());
    heap.space.sweep();
    heap.set_budgets(kind, young_bytes, old_before);
    if !heap.due_finalizers.is_empty() {
        mutator.request_stop();
    }
    heap.statistics.collections += 1;
    heap.statistics.full_collections += u64::from(kind == Collection::Full);
    heap.statistics.nanoseconds += started.elapsed().as_nanos() as u64;
}

impl Heap {
    #[inline]
    fn mark(&mut self, value: Value) {
        if let Some(object) = value.object().filter(|&object| self.space.mark(object)) {
            self.gray.push(object);
        }
    }

    #[inline]
    fn mark_at(&mut self, slot: *mut Value) {
        // SAFETY: only `each_reference` and its like give slots.
        self.mark(unsafe { slot.read() });
    }

    fn mark_roots(&mut self, kind: Collection, on_stack: &[Object]) {
        let written = std::mem::take(&mut self.gray);
        let places = std::mem::take(&mut self.remembered_places);
        let mut pinned = std::mem::take(&mut self.newly_pinned);
        if kind == Collection::Full {
            self.space.clear_marks();
            (self.statistics.old_bytes, self.old_finalizers) = (0, 0);
            pinned.extend(&self.pinned);
            self.written_immortals.clone().into_iter().for_each(|object| self.scan(object));
        } else {
            written.into_iter().for_each(|object| self.scan(object));
            for (object, from, to) in places {
                object.each_element_reference(from, to, |slot| self.mark_at(slot));
            }
        }
        on_stack.iter().chain(&pinned).for_each(|object| self.mark(object.value()));
        image::header().roots.iter().for_each(|root| self.mark(root.get()));
        roots::each_listed(|value| self.mark(value));
        for index in self.old_finalizers..self.finalizers.len() {
            self.mark(self.finalizers[index].1);
        }
        for (object, finalizer) in self.due_finalizers.clone() {
            self.mark(object.value());
            self.mark(finalizer);
        }
    }

    #[inline]
    fn scan(&mut self, object: Object) {
        object.set_flags(object.flags() | OLD | WATCH_YOUNG);
        if object.type_index().shape().form == Form::Weak {
            self.weak.push(object);
        } else {
            object.each_reference(|slot| self.mark_at(slot));
        }
    }

    fn drain(&mut self) {
        while let Some(object) = self.gray.pop() {
            self.statistics.old_bytes += HEADER_BYTES + object.size();
            self.scan(object);
            if Some(object.type_index()) == self.stack_owner_type {
                self.owned_stacks.remove(&object).into_iter().flatten().for_each(|held| self.mark(held.value()));
            }
        }
    }

    fn clear_weak_references(&mut self) {
        for reference in self.weak.drain(..) {
            let slot = reference.data().cast::<Value>();
            // SAFETY: a weak reference is one value, and `nothing` needs no barrier.
            unsafe {
                if slot.read().object().is_some_and(|target| !self.space.is_marked(target)) {
                    slot.write(Value::NOTHING);
                }
            }
        }
    }

    fn queue_finalizers(&mut self) {
        let dead: Vec<_> =
            self.finalizers.extract_if(self.old_finalizers.., |entry| !self.space.is_marked(entry.0)).collect();
        self.old_finalizers = self.finalizers.len();
        dead.iter().for_each(|entry| self.mark(entry.0.value()));
        self.due_finalizers.extend(dead);
        self.drain();
        self.clear_weak_references();
    }

    /// The young space stays within the cache, and grows only while much of it survives.
    fn set_budgets(&mut self, kind: Collection, young_bytes: usize, old_before: usize) {
        let old = self.statistics.old_bytes;
        if kind == Collection::Full {
            self.old_budget = old + (old / 3 * 2).max(SMALLEST_OLD_GROWTH);
            self.space.trim(self.old_budget - old + 2 * LARGEST_YOUNG_BYTES);
        } else if (old - old_before) * 16 > young_bytes {
            self.young_budget = (self.young_budget * 2).min(LARGEST_YOUNG_BYTES);
        } else if (old - old_before) * 128 < young_bytes {
            self.young_budget = (self.young_budget / 4 * 3).max(SMALLEST_YOUNG_BYTES);
        }
        if self.is_stressed {
            self.young_budget = self.statistics.collections as usize;
        }
    }
}
