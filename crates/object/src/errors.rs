//! Throwing. An error is a returned status: the exception itself waits on the task's stack of exceptions.

use std::cell::RefCell;

use limpid_heap::{OutOfMemory, Roots, Value};

use crate::*;

/// Says that an exception is on its way. Only `throw` and `rethrow` make one.
#[derive(Debug)]
pub struct Thrown(());

pub type Outcome<T> = Result<T, Thrown>;

/// A trace keeps its innermost frames.
const LONGEST_TRACE: usize = 2000;

/// A call that an exception passed through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// None for top-level code.
    pub method: Option<Method>,
    pub file: Symbol,
    pub line: u32,
    pub span: (u32, u32),
    pub is_inlined: bool,
}

/// The exceptions that one task is throwing or handling, oldest first.
#[derive(Default)]
pub struct ExceptionStack {
    exceptions: Roots,
    traces: Vec<Vec<Frame>>,
}

thread_local! {
    static STACK: RefCell<ExceptionStack> = RefCell::default();
}

/// Exchanges the running task's stack for another's.
pub fn swap_stack(other: &mut ExceptionStack) {
    STACK.with_borrow_mut(|stack| std::mem::swap(stack, other));
}

#[cold]
pub fn throw(exception: Value) -> Thrown {
    STACK.with_borrow_mut(|stack| {
        stack.exceptions.push(exception);
        stack.traces.push(Vec::new());
    });
    Thrown(())
}

/// Sends the newest exception on its way again, or another in its place.
pub fn rethrow(replacement: Option<Value>) -> Thrown {
    if let Some(replacement) = replacement {
        STACK.with_borrow(|stack| stack.exceptions.edit(|list| list.last_mut().map(|last| *last = replacement)));
    }
    Thrown(())
}

/// Adds frames to the trace of the exception that is on its way.
pub fn pass_through(frames: &[Frame]) {
    STACK.with_borrow_mut(|stack| {
        stack.traces.last_mut().filter(|trace| trace.len() < LONGEST_TRACE).map(|trace| trace.extend_from_slice(frames))
    });
}

pub fn depth() -> usize {
    STACK.with_borrow(|stack| stack.traces.len())
}

pub fn truncate(depth: usize) {
    STACK.with_borrow_mut(|stack| {
        stack.exceptions.edit(|list| list.truncate(depth));
        stack.traces.truncate(depth);
    });
}

pub fn current() -> Option<Value> {
    STACK.with_borrow(|stack| stack.exceptions.with(|list| list.last().copied()))
}

pub fn snapshot() -> Vec<(Value, Vec<Frame>)> {
    STACK.with_borrow(|stack| stack.exceptions.with(|list| list.iter().copied().zip(stack.traces.clone()).collect()))
}

/// Runs `work`, and drops what it throws.
pub fn attempt<T>(work: impl FnOnce() -> Outcome<T>) -> Option<T> {
    let before = depth();
    work().inspect_err(|_| truncate(before)).ok()
}

/// An instance of one of `Core`'s exception types. Before the library defines it, a list of its name and fields.
pub fn exception(name: &str, fields: &[Value]) -> Value {
    let name = Symbol::new(name);
    match Module::core().constant(name).and_then(Value::cast::<DataType>) {
        Some(datatype) => new_struct(datatype, fields),
        None => SimpleVector::new(&[name.value()]).with(fields).value(),
    }
}

#[cold]
pub fn raise(name: &str, fields: &[Value]) -> Thrown {
    throw(exception(name, fields))
}

/// Throws an `ErrorException`.
pub fn error(message: impl AsRef<str>) -> Thrown {
    raise("ErrorException", &[JuliaString::new(message.as_ref()).value()])
}

pub fn argument_error(message: impl AsRef<str>) -> Thrown {
    raise("ArgumentError", &[JuliaString::new(message.as_ref()).value()])
}

#[cold]
pub fn type_error(function: &str, context: &str, expected: Value, got: Value) -> Thrown {
    raise("TypeError", &[Symbol::new(function).value(), JuliaString::new(context).value(), expected, got])
}

pub fn bounds_error(collection: Value, index: Value) -> Thrown {
    raise("BoundsError", &[collection, index])
}

pub fn undefined_reference() -> Thrown {
    raise("UndefRefError", &[])
}

/// `scope` is a module, `:local` or `:static_parameter`.
pub fn undefined_variable(name: Symbol, scope: Value) -> Thrown {
    raise("UndefVarError", &[name.value(), unsigned(latest_world()), scope])
}

/// `arguments[0]` is the function.
pub fn method_error(arguments: &[Value], world: World) -> Thrown {
    raise("MethodError", &[arguments[0], new_tuple(&arguments[1..]), unsigned(world)])
}

/// Puts a `LoadError` around the exception that is on its way.
pub fn wrap_in_load_error(_: Thrown, file: Symbol, line: u32) -> Thrown {
    let fields = |inner| [JuliaString::new(file.bytes()).value(), Value::int(line.into()), inner];
    rethrow(current().map(|inner| exception("LoadError", &fields(inner))))
}

/// Puts an `InitError` around the exception that is on its way.
pub fn wrap_in_init_error(_: Thrown, module: Module) -> Thrown {
    rethrow(current().map(|inner| exception("InitError", &[module.name().value(), inner])))
}

impl From<OutOfMemory> for Thrown {
    fn from(_: OutOfMemory) -> Thrown {
        raise("OutOfMemoryError", &[])
    }
}
