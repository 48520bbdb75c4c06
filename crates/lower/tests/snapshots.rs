//! Lowers each statement of `snapshots/*.jl`, with no library loaded, and compares the code with the `.ir` file beside
//! it. `UPDATE_EXPECT=1 cargo test -p limpid-lower` rewrites those.

use std::fmt::Write;
use std::path::Path;

use limpid_heap::Value;
use limpid_lower::code::Code;
use limpid_lower::{Host, Rule, lower, parse_to_value};
use limpid_object::{Cast, Expr, Module, Outcome, Symbol};

struct NoEngine;

impl Host for NoEngine {
    fn call_latest(&self, _: &[Value]) -> Outcome<Value> {
        panic!("a snapshot may not call a macro")
    }

    fn run_toplevel(&self, _: Module, _: Code) -> Outcome<Value> {
        panic!("lowering alone runs nothing")
    }
}

fn print_methods(code: &Code, out: &mut String) {
    assert_eq!(code.verify(), Ok(()), "in\n{code}");
    for method in code.constants.iter().filter_map(|constant| constant.cast()).map(Code::unpack) {
        write!(out, "{method}").unwrap();
        print_methods(&method, out);
    }
}

fn snapshot(text: &str, shows_toplevel: bool) -> String {
    let (mut out, mut offset) = (String::new(), 0);
    while !text[offset..].trim().is_empty() {
        let (expression, next) = parse_to_value(text.as_bytes(), Symbol::new("test"), 1, offset, Rule::Statement);
        text[offset..next].trim().lines().for_each(|line| writeln!(out, "> {line}").unwrap());
        let thunk: Expr = lower(&NoEngine, Module::main(), expression).unwrap().cast().unwrap();
        let code = Code::unpack(thunk.arguments()[0].cast().expect("the statement lowers"));
        if shows_toplevel {
            write!(out, "{code}").unwrap();
        }
        print_methods(&code, &mut out);
        out.push('\n');
        offset = next;
    }
    out
}

/// One test, as a process has one heap.
#[test]
fn lowered_code_matches_its_snapshot() {
    limpid_heap::image::start_empty();
    limpid_object::boot();
    limpid_builtins::define_all();
    for name in ["isa", "===", "nothing", "throw"] {
        Module::core().export(Symbol::new(name));
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    for (name, shows_toplevel) in [("control", false), ("expressions", false), ("closures", false), ("toplevel", true)]
    {
        let text = std::fs::read_to_string(folder.join(name).with_extension("jl")).unwrap();
        expect_test::expect_file![folder.join(name).with_extension("ir")].assert_eq(&snapshot(&text, shows_toplevel));
    }
}
