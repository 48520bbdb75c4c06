//! Calls on boxed values, from the interpreter, from builtins and from compiled code alike.

use std::cell::Cell;

use limpid_builtins::{Builtin, Engine};
use limpid_heap::{Mutator, Roots, Value, mutator};
use limpid_lower::code::Code;
use limpid_object::dispatch::Match;
use limpid_object::relations::isa;
use limpid_object::*;
use smallvec::SmallVec;

use crate::specialization::Route;
use crate::{Body, Forward, Site, Source, Specialization, THRESHOLD, TIERS, Urge, confined, run};

/// What entering a frame costs, in statements.
const CALL_HEAT: u32 = 8;
/// A function whose loop has been compiled is compiled whole when it is called again and again.
const REPEATED_LOOP_HEAT: u32 = 20_000;

/// Calls `arguments[0]` through a cache. The arguments must be where the collector sees them.
#[inline(always)]
pub fn call_at(thread: &Mutator, site: &Site, arguments: &[Value], is_inbounds: bool) -> Outcome<Value> {
    if confined::is_confined() {
        return confined::call(arguments);
    }
    let world = thread.world.get();
    match site.last() {
        Some(target) if target.takes(arguments) && target.is_known_in(world) => enter(thread, target, arguments),
        _ => match Builtin::of(arguments[0]) {
            Some(builtin) => builtin.run(&arguments[1..]),
            None => enter(thread, site.miss(arguments, is_inbounds, world)?, arguments),
        },
    }
}

pub fn call(arguments: &[Value]) -> Outcome<Value> {
    thread_local! {
        static SITE: Site = Site::default();
    }
    SITE.with(|site| call_at(mutator(), site, arguments, false))
}

fn in_latest_world<T>(work: impl FnOnce() -> T) -> T {
    let outer = mutator().world.replace(latest_world());
    let result = work();
    mutator().world.set(outer);
    result
}

pub fn call_latest(arguments: &[Value]) -> Outcome<Value> {
    in_latest_world(|| call(arguments))
}

#[inline(always)]
fn enter(thread: &Mutator, target: &'static Specialization, arguments: &[Value]) -> Outcome<Value> {
    match &target.route {
        Route::Direct(builtin) => builtin.run(&arguments[1..]),
        Route::Forward(forward) => run_forward(forward, arguments),
        Route::Frame => match target.entry.get() {
            // SAFETY: the entry was compiled for the types of these arguments, and holds in this world.
            Some(entry) => unsafe { entry(thread, arguments.as_ptr(), arguments.len()) }
                .defined()
                .ok_or_else(|| errors::rethrow(None)),
            None => enter_frame(thread, target, arguments),
        },
    }
}

fn run_forward(forward: &Forward, arguments: &[Value]) -> Outcome<Value> {
    let value = |source: &Source| match *source {
        Source::Argument(index) => arguments[index as usize],
        Source::Constant(value) => value,
    };
    match forward {
        Forward::Return(source) => Ok(value(source)),
        Forward::Builtin(builtin, sources) => {
            builtin.run(&sources.iter().map(value).collect::<SmallVec<[Value; 12]>>())
        }
    }
}

#[inline(never)]
fn enter_frame(thread: &Mutator, target: &'static Specialization, arguments: &[Value]) -> Outcome<Value> {
    let cost = if target.has_compiled_loop.get() {
        REPEATED_LOOP_HEAT
    } else {
        CALL_HEAT + target.body.code.statements.len().min(32) as u32
    };
    let urge = match target.warm(cost) {
        true => Urge::Always,
        false if !is_measuring() => Urge::Never,
        false if target.has_run() => Urge::Always,
        false => Urge::IfInformed,
    };
    if urge != Urge::Never {
        target.heat.set(0);
        TIERS.get().inspect(|tiers| tiers.compile(target, urge));
        if target.entry.get().is_some() {
            return enter(thread, target, arguments);
        }
    }
    run::interpret(thread, target, arguments)
}

impl Specialization {
    /// Adds heat, and says whether there is enough to compile.
    #[inline]
    pub(crate) fn warm(&self, heat: u32) -> bool {
        self.heat.set(self.heat.get().saturating_add(heat));
        self.heat.get() > THRESHOLD.get()
    }
}

/// What running code does when its frame, at this address, lies below the thread's limit.
#[cold]
pub fn poll(thread: &Mutator, frame: usize) -> Outcome<()> {
    if frame < thread.stack().1 {
        return Err(errors::raise("StackOverflowError", &[]));
    }
    thread.safepoint();
    limpid_builtins::run_due_finalizers();
    Ok(())
}

/// Assigns a global as `name = value` does: it makes the variable if need be, and converts the value.
pub fn set_global(module: Module, name: Symbol, value: Value) -> Outcome<()> {
    let (binding, declared) = module.assignable(name, true)?;
    if isa(value, declared) {
        binding.assign(value);
        return Ok(());
    }
    let convert = Module::base().get(Symbol::new("convert"), mutator().world.get())?;
    module.set(name, call(&[convert, declared, value])?)
}

struct Interpreter;

thread_local! {
    /// How many measurements are under way.
    static MEASUREMENTS: Cell<u32> = const { Cell::new(0) };
}

/// While it is, code is compiled before it runs, unless that is turned off.
pub(crate) fn is_measuring() -> bool {
    MEASUREMENTS.get() > 0 && THRESHOLD.get() != u32::MAX
}

impl limpid_lower::Host for Interpreter {
    fn call_latest(&self, arguments: &[Value]) -> Outcome<Value> {
        call_latest(arguments)
    }

    fn run_toplevel(&self, _: Module, code: Code) -> Outcome<Value> {
        let constants = Roots::from(code.constants.clone());
        let body = Box::into_raw(Box::new(Body::new(code, None)));
        // SAFETY: both boxes are freed only after the run, and only if no compiled code has kept a reference to them.
        unsafe {
            let thunk = Box::into_raw(Box::new(Specialization::new(&[], &*body, &[], latest_world())));
            let result = in_latest_world(|| run::interpret(mutator(), &*thunk, &[]));
            if !(*thunk).has_compiled_loop.get() {
                drop((Box::from_raw(thunk), Box::from_raw(body)));
            }
            drop(constants);
            result
        }
    }
}

impl Engine for Interpreter {
    fn call(&self, arguments: &[Value]) -> Outcome<Value> {
        call(arguments)
    }

    fn invoke(&self, method: Match, arguments: &[Value]) -> Outcome<Value> {
        enter(mutator(), Specialization::invoked(method)?, arguments)
    }

    fn return_type(&self, signature: Value, world: World) -> Value {
        TIERS.get().map_or_else(any, |tiers| tiers.return_type(signature, world))
    }

    fn set_measuring(&self, on: bool) {
        MEASUREMENTS.set(MEASUREMENTS.get().saturating_add_signed(if on { 1 } else { -1 }));
    }
}

/// Lets builtins and lowering run code.
pub fn start_engine() {
    limpid_builtins::set_engine(&Interpreter);
    mutator().world.set(latest_world());
}
