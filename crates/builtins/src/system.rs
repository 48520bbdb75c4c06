//! Builtins for exceptions, the collector and the process.

use std::cell::Cell;

use limpid_heap::{Collection, Object, Roots, Value, mutator};
use limpid_object::errors::{Frame, error};
use limpid_object::*;

use crate::reflection::vector;
use crate::{engine, expect};

pub fn rethrow(arguments: &[Value]) -> Outcome<Value> {
    Err(match (errors::depth(), arguments.first()) {
        (0, None) => error("rethrow() not allowed outside a catch block"),
        (0, Some(_)) => error("rethrow(exc) not allowed outside a catch block"),
        (_, replacement) => errors::rethrow(replacement.copied()),
    })
}

pub fn exception_stack(_: &[Value]) -> Outcome<Value> {
    let entry = |frame: Frame| {
        let method = frame.method.map_or(Value::NOTHING, Method::value);
        SimpleVector::new(&[method, frame.file.value(), Value::int(frame.line.into()), Value::bool(frame.is_inlined)])
            .value()
    };
    Ok(vector(
        errors::snapshot().into_iter().flat_map(|(exception, trace)| [exception, vector(trace.into_iter().map(entry))]),
    ))
}

pub fn collect(arguments: &[Value]) -> Outcome<Value> {
    limpid_heap::collect(if expect("GC.gc", Known::Bool, arguments[0])? {
        Collection::Full
    } else {
        Collection::Young
    });
    crate::tasks::free_abandoned_stacks();
    run_due_finalizers();
    Ok(Value::NOTHING)
}

pub fn counters(_: &[Value]) -> Outcome<Value> {
    let (totals, heap) = (mutator().totals(), limpid_heap::statistics());
    let of_collector =
        [heap.nanoseconds, heap.collections, heap.full_collections, heap.old_bytes as u64].map(|count| count as i64);
    let counts = [totals.bytes, totals.allocations].into_iter().chain(of_collector);
    Ok(mutator().uncounted(|| new_tuple(&counts.map(Value::int).collect::<Vec<_>>())))
}

pub fn mutable_object(purpose: &str, value: Value) -> Outcome<Object> {
    let refusal = || error(format!("objects of type {} cannot be {purpose}", describe(type_of(value).value())));
    value.object().filter(|_| type_of(value).is_mutable()).ok_or_else(refusal)
}

/// A finalizer's error has nowhere to go, so it is printed.
fn run_finalizer(object: Object, finalizer: Value) {
    let depth = errors::depth();
    if engine().call_latest(&[finalizer, object.value()]).is_err() {
        let exception = errors::current().map(describe).unwrap_or_default();
        limpid_natives::streams::write(
            libc::STDERR_FILENO,
            format!("error in running finalizer: {exception}\n").as_bytes(),
        );
        errors::truncate(depth);
    }
}

pub fn run_due_finalizers() {
    thread_local! {
        static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
    }
    if !IS_RUNNING.replace(true) {
        while let Some((object, finalizer)) = limpid_heap::take_due_finalizer() {
            run_finalizer(object, finalizer);
        }
        IS_RUNNING.set(false);
    }
}

/// Runs the finalizers of one object now, or of all.
pub fn finalize(only: Option<Object>) {
    let taken = limpid_heap::take_finalizers(only);
    let _alive =
        Roots::from(taken.iter().flat_map(|&(object, finalizer)| [object.value(), finalizer]).collect::<Vec<_>>());
    taken.into_iter().for_each(|(object, finalizer)| run_finalizer(object, finalizer));
}

pub fn object_at(arguments: &[Value]) -> Outcome<Value> {
    // SAFETY: the program vouches for the pointer, as with each of Julia's `unsafe_` functions.
    unsafe { Value::from_word(bits_of(arguments[0]) as u64) }.defined().ok_or_else(errors::undefined_reference)
}

/// Ends the process at once: the compiler's thread may be within LLVM, whose destructors must not run.
pub fn exit(status: i32) -> ! {
    finalize(None);
    limpid_natives::streams::flush_all();
    // SAFETY: flushing C's streams and ending the process have no preconditions.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(status)
    }
}
