//! Running code on stacks of its own, and switching between them. Which one runs when is the library's business.
//!
//! A stack is named by the mutable object that owns it, and the thread's first stack by none. Every other stack is a
//! coroutine of the first, so a switch between two of them passes through it.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use corosensei::stack::Stack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use foldhash::HashMap;
use limpid_heap::{Collection, Object, Value, mutator, set_paused_stack};
use limpid_object::errors::{ExceptionStack, error};
use limpid_object::*;

use crate::definitions::swap_included_files;
use crate::engine;
use crate::stack_pool::{JULIA_BYTES, TaskStack};
use crate::system::mutable_object;

type Owner = Option<Object>;

/// More than the frames of a switch take. The callers' registers are saved in those.
const SWITCH_BYTES: usize = 1024;
/// Stacks weigh more than the collector knows, so it runs when they have doubled in number since it last did for them.
const FEWEST_STACKS_TO_COLLECT: usize = 2048;

struct Fiber {
    coroutine: RefCell<Coroutine<(), Owner, Owner, TaskStack>>,
    yielder: Cell<*const Yielder<(), Owner>>,
    /// Held here while it waits, and not on its stack, which is never unwound.
    belongings: Cell<Belongings>,
}

#[derive(Default)]
struct Belongings {
    exceptions: Option<ExceptionStack>,
    included_files: Vec<PathBuf>,
}

impl Belongings {
    /// Leaves the thread with none.
    fn take() -> Belongings {
        let mut taken = Belongings { exceptions: (errors::depth() > 0).then(Default::default), ..Default::default() };
        taken.swap();
        taken
    }

    fn swap(&mut self) {
        self.exceptions.iter_mut().for_each(errors::swap_stack);
        swap_included_files(&mut self.included_files);
    }
}

impl Drop for Fiber {
    fn drop(&mut self) {
        // SAFETY: nothing outside a stack borrows from its frames, which are given up without running again.
        unsafe { self.coroutine.get_mut().force_reset() };
    }
}

thread_local! {
    static FIBERS: RefCell<HashMap<Object, Rc<Fiber>>> = RefCell::default();
    static RUNNING: Cell<Option<(Object, *const Fiber)>> = const { Cell::new(None) };
    static STACK_BUDGET: Cell<usize> = const { Cell::new(FEWEST_STACKS_TO_COLLECT) };
}

fn running() -> Option<(Object, &'static Fiber)> {
    // SAFETY: `run_others` holds a fiber for as long as it runs.
    RUNNING.get().map(|(owner, fiber)| (owner, unsafe { &*fiber }))
}

pub fn free_abandoned_stacks() {
    for owner in limpid_heap::take_abandoned_stacks() {
        FIBERS.with_borrow_mut(|fibers| fibers.remove(&owner));
    }
}

/// `prepare_task(owner, entry, world)`
pub fn prepare(arguments: &[Value]) -> Outcome<Value> {
    let (owner, entry) = (mutable_object("given a stack", arguments[0])?, arguments[1]);
    let world = bits_of(arguments[2]) as World;
    if entry.object().is_some() {
        return Err(error("a task's entry must be a plain function"));
    }
    let count = || FIBERS.with_borrow(HashMap::len);
    let is_due = count() >= STACK_BUDGET.get();
    if is_due {
        limpid_heap::collect(Collection::Full);
    }
    free_abandoned_stacks();
    if is_due {
        STACK_BUDGET.set(FEWEST_STACKS_TO_COLLECT.max(2 * count()));
    }
    if FIBERS.with_borrow(|fibers| fibers.contains_key(&owner)) {
        return Err(error("the task has a stack already"));
    }
    let stack = TaskStack::new()?;
    let base = stack.base().get();
    let coroutine = Coroutine::with_stack(stack, move |yielder, ()| {
        running().expect("this is a fiber").1.yielder.set(yielder);
        mutator().set_stack(base, base - JULIA_BYTES);
        mutator().world.set(world);
        let next = engine().call(&[entry, owner.value()]).ok().and_then(Value::object);
        errors::truncate(0);
        next
    });
    let fiber = Fiber { coroutine: coroutine.into(), yielder: Cell::default(), belongings: Cell::default() };
    FIBERS.with_borrow_mut(|fibers| fibers.insert(owner, Rc::new(fiber)));
    // SAFETY: there are no addresses.
    unsafe { set_paused_stack(Some(owner), 0..0) };
    Ok(Value::NOTHING)
}

/// `switch_task(owner)`
#[inline(never)]
pub fn switch(arguments: &[Value]) -> Outcome<Value> {
    let (target, running, thread) = (arguments[0].object(), running(), mutator());
    let owner = running.map(|(owner, _)| owner);
    let ((base, limit), world) = (thread.stack(), thread.world.get());
    let own = Cell::default();
    let kept = running.map_or(&own, |(_, fiber)| &fiber.belongings);
    kept.set(Belongings::take());
    // SAFETY: a stack is unmapped only after it is forgotten or abandoned.
    unsafe { set_paused_stack(owner, lowest_address() - SWITCH_BYTES..base) };
    let is_known = match running {
        Some((_, fiber)) => {
            // SAFETY: the yielder lies at the base of the stack that is running.
            unsafe { &*fiber.yielder.get() }.suspend(target);
            true
        }
        None => run_others(target),
    };
    // SAFETY: there are no addresses.
    unsafe { set_paused_stack(owner, 0..0) };
    kept.take().swap();
    thread.set_stack(base, limit);
    thread.world.set(world);
    if is_known { Ok(Value::NOTHING) } else { Err(error("cannot switch to a task that has no stack")) }
}

/// An aligned address below the caller's frame.
#[inline(never)]
fn lowest_address() -> usize {
    let marker = 0usize;
    std::ptr::from_ref(std::hint::black_box(&marker)) as usize
}

/// Resumes one fiber after another until the first stack is wanted again; false if an unknown one was.
#[inline(always)]
fn run_others(mut target: Owner) -> bool {
    while let Some(owner) = target {
        let Some(fiber) = FIBERS.with_borrow(|fibers| fibers.get(&owner).cloned()) else { return false };
        RUNNING.set(Some((owner, Rc::as_ptr(&fiber))));
        let outcome = fiber.coroutine.borrow_mut().resume(());
        RUNNING.set(None);
        target = match outcome {
            CoroutineResult::Yield(next) => next,
            CoroutineResult::Return(next) => {
                limpid_heap::forget_stack(owner);
                FIBERS.with_borrow_mut(|fibers| fibers.remove(&owner));
                next
            }
        };
    }
    true
}
