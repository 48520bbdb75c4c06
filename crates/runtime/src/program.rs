//! A program, from start to exit.

use std::io::Read;

use corosensei::stack::{DefaultStack, Stack};
use limpid_builtins::{Builtin, engine, exit};
use limpid_heap::{Value, mutator};
use limpid_interp::{call_latest, describe_failure};
use limpid_natives::streams;
use limpid_object::*;

use crate::{Image, Program, Step};

/// Julia frames may take this much. The system commits a stack only as it is used.
const JULIA_STACK_BYTES: usize = 128 << 20;
/// Beneath them lies room for the parser, lowering and the compiler, which any frame may call.
const RUNTIME_STACK_BYTES: usize = 256 << 20;
const STANDARD_ERROR: i32 = 2;

pub fn run(image: Image, program: Program) -> ! {
    std::panic::set_hook(Box::new(|panic| {
        let trace = std::backtrace::Backtrace::capture();
        streams::write(
            STANDARD_ERROR,
            format!("internal error in Limpid, which is a bug: {panic}\n{trace}\n").as_bytes(),
        );
        std::process::abort();
    }));
    streams::flush_before_fatal_signals();
    let stack = DefaultStack::new(JULIA_STACK_BYTES + RUNTIME_STACK_BYTES).expect("there is address space for a stack");
    let base = stack.base().get();
    corosensei::on_stack(stack, move || {
        mutator().set_stack(base, base - JULIA_STACK_BYTES);
        start(image, &program);
        let status = run_steps(&program).unwrap_or_else(|_| Value::int(report_uncaught()));
        if call_base("exit", &[status]).is_err() {
            report_uncaught();
        }
    });
    exit(1)
}

fn start(image: Image, program: &Program) {
    match &program.library {
        // SAFETY: `Image::new` asks the same of its caller.
        None => unsafe { limpid_heap::image::start_from(image.0) },
        Some(folder) if limpid_interp::load_library(folder).is_ok() => {}
        Some(_) => {
            streams::write(STANDARD_ERROR, describe_failure().as_bytes());
            exit(1);
        }
    }
    limpid_interp::start_engine();
    crate::tiers::start(program.tier);
    if program.stresses_collector {
        limpid_heap::set_stress();
    }
}

fn call_base(name: &str, arguments: &[Value]) -> Outcome<Value> {
    let function = Module::base().get(Symbol::new(name), latest_world())?;
    limpid_heap::Roots::from([&[function], arguments].concat()).with(call_latest)
}

/// Gives the exit status.
fn run_steps(program: &Program) -> Outcome<Value> {
    let text = |bytes: &[u8]| JuliaString::new(bytes).value();
    let arguments: Vec<Value> = program.arguments.iter().map(|argument| text(argument)).collect();
    call_base("start_program", &[text(&program.file), Array::of_any(&arguments).value()])?;
    for step in &program.steps {
        match step {
            Step::Include(path) => drop(Builtin::Include.run(&[Module::main().value(), text(path)])?),
            Step::Evaluate(code) => drop(evaluate(code)?),
            Step::Show(code) => {
                call_base("show", &[evaluate(code)?])?;
                call_base("println", &[])?;
            }
            Step::StandardInput => {
                let mut code = Vec::new();
                std::io::stdin()
                    .read_to_end(&mut code)
                    .map_err(|cause| errors::error(format!("reading standard input: {cause}")))?;
                limpid_lower::evaluate_source(engine(), Module::main(), &code, Symbol::new("stdin"))?;
            }
        }
    }
    call_base("run_main", &[])
}

/// Code from the command line comes from no file, so its errors are not `LoadError`s.
fn evaluate(code: &[u8]) -> Outcome<Value> {
    limpid_lower::evaluate_source(engine(), Module::main(), code, Symbol::new("none")).map_err(|thrown| {
        let is_wrapped = |exception: &Value| type_of(*exception).name().name().text() == "LoadError";
        errors::current().filter(is_wrapped).map_or(thrown, |exception| errors::rethrow(Some(field(exception, 2))))
    })
}

/// Gives the exit status.
fn report_uncaught() -> i64 {
    if Builtin::ExceptionStack.run(&[]).and_then(|stack| call_base("report_uncaught", &[stack])).is_err() {
        streams::write(STANDARD_ERROR, describe_failure().as_bytes());
    }
    errors::truncate(0);
    1
}
