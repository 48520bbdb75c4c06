//! Each file in `snapshots/` holds source texts, each followed by what the parser makes of it. Run with
//! `UPDATE_EXPECT=1` to rewrite the results.

use expect_test::expect_file;
use limpid_syntax::{NodeKind, Rule, parse};

fn describe(source: &str) -> String {
    let parsed = parse(source.as_bytes(), 0, 1, Rule::All);
    let NodeKind::Expr("toplevel", statements) = parsed.tree.kind else { panic!("not a toplevel") };
    let trees = statements.iter().filter(|node| !matches!(node.kind, NodeKind::Line(_))).map(ToString::to_string);
    let faults = parsed.diagnostics.iter().map(|diagnostic| {
        diagnostic.render(source.as_bytes(), "test.jl", 1) + if diagnostic.incomplete { " (incomplete)" } else { "" }
    });
    trees.chain(faults).collect::<Vec<_>>().join("\n")
}

fn check(name: &str) {
    let file = expect_file![format!("snapshots/{name}.txt")];
    let cases: Vec<String> = file
        .data()
        .split("\n\n\n")
        .map(|case| case.split("\n⇒ ").next().unwrap_or(case).trim_end())
        .map(|source| format!("{source}\n⇒ {}", describe(source)))
        .collect();
    file.assert_eq(&(cases.join("\n\n\n") + "\n"));
}

#[test]
fn operators() {
    check("operators");
}

#[test]
fn brackets() {
    check("brackets");
}

#[test]
fn literals() {
    check("literals");
}

#[test]
fn keyword_forms() {
    check("keyword_forms");
}

#[test]
fn faults() {
    check("faults");
}
