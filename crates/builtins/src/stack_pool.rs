//! The stacks of tasks: large, committed only as they are used, and kept for the next task.

use std::cell::RefCell;

use corosensei::stack::{Stack, StackPointer};
use limpid_heap::OutOfMemory;

/// Julia frames may take this much of a task's stack.
pub const JULIA_BYTES: usize = 32 << 20;
/// The rest is for the parser, lowering and the compiler, which any frame may call.
const STACK_BYTES: usize = 128 << 20;
const GUARD_BYTES: usize = 64 << 10;
/// Linux 6.13 guards pages without splitting the mapping. A process may have only 65,000 mappings, and far more tasks.
const MADV_GUARD_INSTALL: i32 = 102;
const MOST_SPARE_STACKS: usize = 256;

thread_local! {
    static SPARE: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

pub struct TaskStack {
    lowest: usize,
}

impl TaskStack {
    pub fn new() -> Result<TaskStack, OutOfMemory> {
        if let Some(lowest) = SPARE.with_borrow_mut(Vec::pop) {
            return Ok(TaskStack { lowest });
        }
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
        // SAFETY: the mapping is new, and the advice concerns it alone. Without a guard, the limit checks still hold.
        unsafe {
            let lowest = libc::mmap(std::ptr::null_mut(), STACK_BYTES, access, flags, -1, 0);
            if lowest == libc::MAP_FAILED {
                return Err(OutOfMemory);
            }
            libc::madvise(lowest, GUARD_BYTES, MADV_GUARD_INSTALL);
            Ok(TaskStack { lowest: lowest as usize })
        }
    }
}

impl Drop for TaskStack {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| {
            if spare.len() < MOST_SPARE_STACKS {
                spare.push(self.lowest);
            } else {
                // SAFETY: this is the whole of a mapping that nothing runs on.
                unsafe { libc::munmap(self.lowest as *mut _, STACK_BYTES) };
            }
        });
    }
}

// SAFETY: the range is mapped and aligned for as long as the value lives, and Julia code checks its depth.
unsafe impl Stack for TaskStack {
    fn base(&self) -> StackPointer {
        self.limit().saturating_add(STACK_BYTES)
    }

    fn limit(&self) -> StackPointer {
        StackPointer::new(self.lowest).expect("nothing is mapped at zero")
    }
}
