//! Compares the typed and low-level code of the function `subject` in each `snapshots/*.jl` with the `.ir` file beside
//! it. `UPDATE_EXPECT=1 cargo test --release --test snapshots` rewrites those.

use std::path::Path;

use assert_cmd::Command;
use regex::{Captures, Regex};

/// Numbers values and blocks in order of appearance, and hides addresses, as both shift with the library.
fn normalised(listing: &str) -> String {
    let mut seen: Vec<String> = Vec::new();
    let renamed = Regex::new(r"(%|block)\d+").unwrap().replace_all(listing, |found: &Captures| {
        if !seen.iter().any(|name| *name == found[0]) {
            seen.push(found[0].into());
        }
        let earlier = seen.iter().take_while(|name| **name != found[0]).filter(|name| name.starts_with(&found[1]));
        format!("{}{}", &found[1], earlier.count())
    });
    Regex::new(r"0x(4[0-9a-f]{7}|7[0-9a-f]{11})\b|: \d+ nodes").unwrap().replace_all(&renamed, "…").into()
}

#[test]
fn compiled_code_matches_its_snapshot() {
    for name in ["counted_loop", "generator", "literal_table", "union_split"] {
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name).with_extension("jl");
        let listings = ["typed", "low"].map(|stage| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_limpid"));
            let output =
                command.env("LIMPID_DUMP", format!("verify,{stage}")).arg("--tier=cranelift").arg(&program).unwrap();
            let dump = String::from_utf8(output.stderr).unwrap();
            let is_subject =
                |listing: &&str| listing.starts_with("subject(") || listing.starts_with("function julia_subject ");
            normalised(dump.split("\n\n").find(is_subject).expect("the subject is compiled"))
        });
        expect_test::expect_file![program.with_extension("ir")].assert_eq(&(listings.join("\n\n") + "\n"));
    }
}
