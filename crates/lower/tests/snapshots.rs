//! Lowers each statement of `snapshots/*.jl`, with no library loaded, and compares the code with the `.ir` file beside
//! it. `UPDATE_EXPECT=1 cargo test -p limpid-lower` rewrites those.

mod support;

use std::fmt::Write;
use std::path::Path;

use limpid_lower::code::Code;
use limpid_lower::{Rule, lower, parse_to_value};
use limpid_object::{Cast, Expr, Module, Symbol};

fn snapshot(text: &str, shows_toplevel: bool) -> String {
    let (mut out, mut offset) = (String::new(), 0);
    while !text[offset..].trim().is_empty() {
        let (expression, next) = parse_to_value(text.as_bytes(), Symbol::new("test"), 1, offset, Rule::Statement);
        text[offset..next].trim().lines().for_each(|line| writeln!(out, "> {line}").unwrap());
        let thunk: Expr = lower(&support::NoEngine, Module::main(), expression).unwrap().cast().unwrap();
        let code = Code::unpack(thunk.arguments()[0].cast().expect("the statement lowers"));
        support::each_code(&code, &mut |code| {
            assert_eq!(code.verify(), Ok(()), "in\n{code}");
            if shows_toplevel || code.argument_count > 0 {
                write!(out, "{code}").unwrap();
            }
        });
        out.push('\n');
        offset = next;
    }
    out
}

#[test]
fn lowered_code_matches_its_snapshot() {
    support::boot();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    for (name, shows_toplevel) in [("control", false), ("expressions", false), ("closures", false), ("toplevel", true)]
    {
        let text = std::fs::read_to_string(folder.join(name).with_extension("jl")).unwrap();
        expect_test::expect_file![folder.join(name).with_extension("ir")].assert_eq(&snapshot(&text, shows_toplevel));
    }
}
