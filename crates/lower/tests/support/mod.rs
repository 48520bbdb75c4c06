//! Lowering with no library and nothing to run code. A process has one heap, so each test file holds one test.

use limpid_heap::Value;
use limpid_lower::Host;
use limpid_lower::code::Code;
use limpid_object::{Cast, Module, Outcome, Symbol};

pub struct NoEngine;

impl Host for NoEngine {
    fn call_latest(&self, _: &[Value]) -> Outcome<Value> {
        panic!("these tests call no macro")
    }

    fn run_toplevel(&self, _: Module, _: Code) -> Outcome<Value> {
        panic!("lowering alone runs nothing")
    }
}

pub fn boot() {
    limpid_heap::image::start_empty();
    limpid_object::boot();
    limpid_builtins::define_all();
    for name in ["isa", "===", "nothing", "throw"] {
        Module::core().export(Symbol::new(name));
    }
}

/// Visits the code, and then that of the methods which it defines.
pub fn each_code(code: &Code, visit: &mut impl FnMut(&Code)) {
    visit(code);
    for method in code.constants.iter().filter_map(|constant| constant.cast()) {
        each_code(&Code::unpack(method), visit);
    }
}
