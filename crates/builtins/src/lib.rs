//! The primitive operations, each with its arity, effect, type rule and meaning, in one table. It knows nothing of tiers.

mod arrays;
mod calls;
mod definitions;
mod fact;
mod foreign;
mod intrinsics;
mod reflection;
mod rules;
mod stack_pool;
mod system;
mod table;
mod tasks;
mod values;

use std::sync::OnceLock;

use limpid_heap::Value;
use limpid_object::dispatch::Match;
use limpid_object::errors::{argument_error, type_error};
use limpid_object::{Cast, Handle, Known, Outcome, World, builtin_number, define_builtin};

pub use definitions::LIBRARY_FOLDER;
pub use fact::{Fact, MOST_UNION_MEMBERS, Narrowing};
pub use foreign::foreign_signature;
pub use intrinsics::{Intrinsic, machine_type};
pub use rules::{described_type, element_fact, fixed_elements, is_fixed_field};
pub use system::{exit, run_due_finalizers};
pub use table::Builtin;

/// What a builtin may need of the stages that run code.
pub trait Engine: limpid_lower::Host + Sync {
    /// Calls `arguments[0]` in the current world.
    fn call(&self, arguments: &[Value]) -> Outcome<Value>;
    /// Calls one particular method.
    fn invoke(&self, method: Match, arguments: &[Value]) -> Outcome<Value>;
    fn return_type(&self, signature: Value, world: World) -> Value;
    fn set_measuring(&self, on: bool);
}

static ENGINE: OnceLock<&'static dyn Engine> = OnceLock::new();

pub fn set_engine(engine: &'static dyn Engine) {
    ENGINE.get_or_init(|| engine);
}

pub fn engine() -> &'static dyn Engine {
    *ENGINE.get().expect("the engine is set before any code runs")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The result, or the exception, depends only on the arguments.
    Pure,
    /// Reads or allocates mutable state, and changes none.
    Reads,
    Writes,
}

pub struct Entry {
    pub name: &'static str,
    pub fewest_arguments: usize,
    pub most_arguments: usize,
    pub effect: Effect,
    rule: fn(&[Fact]) -> Fact,
    run: fn(&[Value]) -> Outcome<Value>,
}

impl Builtin {
    #[inline]
    pub fn of(function: Value) -> Option<Builtin> {
        builtin_number(function).map(|number| Builtin::ALL[number])
    }

    #[inline]
    pub fn takes(self, count: usize) -> bool {
        (self.entry().fewest_arguments..=self.entry().most_arguments).contains(&count)
    }

    #[inline]
    pub fn run(self, arguments: &[Value]) -> Outcome<Value> {
        if self.takes(arguments.len()) { (self.entry().run)(arguments) } else { Err(self.wrong_count(arguments.len())) }
    }

    #[cold]
    fn wrong_count(self, count: usize) -> limpid_object::Thrown {
        let Entry { name, fewest_arguments, most_arguments, .. } = *self.entry();
        let (fault, expected) =
            if count < fewest_arguments { ("few", fewest_arguments) } else { ("many", most_arguments) };
        argument_error(format!("{name}: too {fault} arguments (expected {expected})"))
    }

    /// What is known of the result, from what is known of the arguments. Nothing may collect meanwhile.
    pub fn infer(self, arguments: &[Fact]) -> Fact {
        if !self.takes(arguments.len()) || arguments.contains(&Fact::Never) {
            return Fact::Never;
        }
        let constants = || arguments.iter().map(|argument| argument.constant()).collect::<Option<Vec<Value>>>();
        match (self.entry().effect == Effect::Pure).then(constants).flatten() {
            Some(values) => Fact::of_outcome(|| self.run(&values)),
            None => (self.entry().rule)(arguments),
        }
    }
}

/// Binds every builtin in a heap that has just booted.
pub fn define_all() {
    for (number, builtin) in Builtin::ALL.iter().enumerate() {
        define_builtin(number, builtin.entry().name, builtin.intrinsic().is_some());
    }
}

/// An argument that must be of one known type.
#[inline]
fn expect<T: Handle>(builtin: &str, expected: Known, argument: Value) -> Outcome<T> {
    argument.cast().ok_or_else(|| type_error(builtin, "", expected.value(), argument))
}
