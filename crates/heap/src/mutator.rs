//! What one thread needs to allocate: a run of free cells for each size class, and the limit of its stack.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{OutOfMemory, collect};

/// The sizes of cells, header included. Anything larger takes whole pages.
pub const SIZE_CLASSES: [u16; 38] = [
    16, 24, 32, 40, 48, 56, 64, 72, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320, 384, 448, 512,
    624, 736, 856, 1024, 1168, 1360, 1632, 2048, 2336, 2728, 4096, 5456, 8192,
];
const LARGEST_CELL: usize = SIZE_CLASSES[SIZE_CLASSES.len() - 1] as usize;

/// For each size in words, the smallest class that holds it.
pub static CLASS_OF_WORDS: [u8; LARGEST_CELL / 8 + 1] = {
    let mut table = [0; LARGEST_CELL / 8 + 1];
    let (mut words, mut class) = (0, 0);
    while words < table.len() {
        if words * 8 > SIZE_CLASSES[class] as usize {
            class += 1;
        }
        table[words] = class as u8;
        words += 1;
    }
    table
};

/// The smallest class whose cells hold that many bytes, header included.
#[inline]
pub fn size_class(bytes: usize) -> Option<usize> {
    (bytes <= LARGEST_CELL).then(|| CLASS_OF_WORDS[bytes.div_ceil(8)] as usize)
}

/// Free cells, side by side. Compiled code bumps `cursor` itself.
#[repr(C)]
pub struct Run {
    pub cursor: Cell<usize>,
    pub limit: Cell<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub bytes: i64,
    pub allocations: i64,
}

#[repr(C)]
pub struct Mutator {
    /// Running code stops at a safepoint when its frame lies below this. It is raised to ask for a stop.
    pub poll_limit: AtomicUsize,
    /// The world age that running code sees. It lies here so that compiled code needs one pointer for all it reads.
    pub world: Cell<u64>,
    pub runs: [Run; SIZE_CLASSES.len()],
    /// Below this, the stack has overflowed.
    stack_limit: Cell<usize>,
    pub(crate) stack_base: Cell<usize>,
    pub(crate) wants_collection: Cell<bool>,
    /// All that was handed to this thread, the unused part of each run too.
    handed_out: Cell<Totals>,
}

thread_local! {
    static MUTATOR: Mutator = const {
        Mutator {
            poll_limit: AtomicUsize::new(0),
            world: Cell::new(0),
            runs: [const { Run { cursor: Cell::new(0), limit: Cell::new(0) } }; SIZE_CLASSES.len()],
            stack_limit: Cell::new(0),
            stack_base: Cell::new(0),
            wants_collection: Cell::new(false),
            handed_out: Cell::new(Totals { bytes: 0, allocations: 0 }),
        }
    };
}

/// The calling thread's state.
#[inline]
pub fn mutator() -> &'static Mutator {
    // SAFETY: it has no destructor and is not `Sync`, so the reference cannot outlive or leave its thread.
    MUTATOR.with(|mutator| unsafe { &*std::ptr::from_ref(mutator) })
}

impl Mutator {
    /// Says which stack the thread now runs on: `base` is its highest address, and `limit` the lowest for Julia frames.
    pub fn set_stack(&self, base: usize, limit: usize) {
        self.stack_base.set(base);
        self.stack_limit.set(limit);
        if self.poll_limit.load(Relaxed) != usize::MAX {
            self.poll_limit.store(limit, Relaxed);
        }
    }

    /// The base and the limit.
    #[inline]
    pub fn stack(&self) -> (usize, usize) {
        (self.stack_base.get(), self.stack_limit.get())
    }

    /// Makes running code stop at its next safepoint.
    pub fn request_stop(&self) {
        self.poll_limit.store(usize::MAX, Relaxed);
    }

    /// Answers a request to stop, and collects if that is due.
    pub fn safepoint(&self) {
        self.poll_limit.store(self.stack_limit.get(), Relaxed);
        self.collect_if_due();
    }

    #[inline]
    pub fn collect_if_due(&self) {
        if self.wants_collection.get() {
            collect::collect_as_needed();
        }
    }

    pub(crate) fn request_collection(&self) {
        self.wants_collection.set(true);
        self.request_stop();
    }

    #[inline]
    pub(crate) fn allocate(&self, bytes: usize) -> Result<usize, OutOfMemory> {
        let Some(class) = size_class(bytes) else { return self.allocate_large(bytes) };
        let run = &self.runs[class];
        if run.cursor.get() == run.limit.get() {
            self.refill(class)?;
        }
        Ok(run.cursor.replace(run.cursor.get() + SIZE_CLASSES[class] as usize))
    }

    #[cold]
    fn refill(&self, class: usize) -> Result<(), OutOfMemory> {
        let run = &self.runs[class];
        let cells = collect::with_space(|space| space.next_run(class, run.limit.get()))?;
        run.cursor.set(cells.start);
        run.limit.set(cells.end);
        self.count(cells.len() as i64, (cells.len() / SIZE_CLASSES[class] as usize) as i64);
        Ok(())
    }

    #[cold]
    fn allocate_large(&self, bytes: usize) -> Result<usize, OutOfMemory> {
        let cell = collect::with_space(|space| space.allocate_large(bytes))?;
        self.count(bytes.next_multiple_of(8) as i64, 1);
        Ok(cell)
    }

    fn count(&self, bytes: i64, allocations: i64) {
        let old = self.handed_out.get();
        self.handed_out.set(Totals { bytes: old.bytes + bytes, allocations: old.allocations + allocations });
    }

    /// All that this thread has allocated.
    pub fn totals(&self) -> Totals {
        self.runs.iter().zip(SIZE_CLASSES).fold(self.handed_out.get(), |totals, (run, size)| {
            let unused = (run.limit.get() - run.cursor.get()) as i64;
            Totals { bytes: totals.bytes - unused, allocations: totals.allocations - unused / i64::from(size) }
        })
    }

    /// Runs `work` and leaves what it allocates out of the totals.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.totals();
        let result = work();
        let after = self.totals();
        self.count(before.bytes - after.bytes, before.allocations - after.allocations);
        result
    }

    pub(crate) fn give_up_runs(&self) {
        self.handed_out.set(self.totals());
        for run in &self.runs {
            run.cursor.set(0);
            run.limit.set(0);
        }
    }
}
