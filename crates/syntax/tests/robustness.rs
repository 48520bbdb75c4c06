//! Files as people save them, resuming, spans, limits and noise.

use limpid_syntax::{LineIndex, MAX_NESTING, Node, NodeKind, Rule, name_class, operator_precedence, parse};

fn tree(text: &str) -> String {
    let parsed = parse(text.as_bytes(), 0, 1, Rule::All);
    assert_eq!(parsed.diagnostics, []);
    parsed.tree.to_string()
}

#[test]
fn line_endings_marks_and_spaces_do_not_matter() {
    let clean = "#!/usr/bin/env limpid\nf(x) = \"\"\"\n  a\n  b\\\n  c\"\"\"\ncafé = [1 2\n 3 4] # note\n";
    for saved in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace(" = ", "\u{a0}=\t"),
        clean.replace('é', "e\u{301}"),
    ] {
        assert_eq!(tree(&saved), tree(clean));
    }
}

#[test]
fn invalid_utf8_is_reported_where_it_stands() {
    for text in [&b"x = \xe9"[..], b"x =\"\xe9\"", b"x # \xe9", b"raw\"\xe9\""] {
        let fault = &parse(text, 0, 1, Rule::All).diagnostics[0];
        assert_eq!((fault.message.as_str(), fault.span.start), ("invalid UTF-8 sequence", 4));
    }
}

#[test]
fn statements_and_atoms_resume_at_an_offset() {
    let read = |offset, rule| {
        let parsed = parse(b"a; b # c\n\n(d) + @e\n", offset, 7, rule);
        (parsed.tree.to_string(), parsed.next_offset)
    };
    assert_eq!(read(0, Rule::Statement), ("(toplevel a b)".into(), 9));
    assert_eq!(read(9, Rule::Statement), ("(call + d (macrocall @e #8))".into(), 19));
    assert_eq!(read(10, Rule::Atom), ("d".into(), 13));
    assert_eq!(read(19, Rule::Statement), ("#nothing".into(), 19));
}

#[test]
fn spans_cover_their_source() {
    let text = "y = (a + b) * f(c)[1]";
    let Node { kind: NodeKind::Expr(_, sides), .. } = parse(text.as_bytes(), 0, 1, Rule::Statement).tree else {
        panic!()
    };
    let NodeKind::Expr(_, product) = &sides[1].kind else { panic!() };
    let source = |node: &Node| &text[node.span.start as usize..node.span.end as usize];
    assert_eq!(source(&sides[1]), "(a + b) * f(c)[1]");
    assert_eq!(product.iter().map(source).collect::<Vec<_>>(), ["*", "a + b", "f(c)[1]"]);
    assert_eq!([0, 1, 2, 3].map(|offset| LineIndex::new(b"a\n\nb").line(offset)), [1, 1, 2, 3]);
}

#[test]
fn names_have_classes_and_precedence() {
    assert_eq!(["+", ".*", "in", "+₁", "=", "!", "x"].map(operator_precedence), [11, 12, 7, 11, 1, 0, 0]);
    assert_eq!(["x", "end", "true", "+", "!", "'", "+=", "a b", ""].map(name_class), [1, 65, 64, 14, 6, 18, 42, 0, 0]);
}

#[test]
fn deep_nesting_is_refused_and_long_lists_are_not() {
    let check = || {
        let openers =
            ["(", "[", "f(", "-", "!", "a=", "a^", "x->", ":(", "$", "begin ", "\"$(", "a ? b : ", "@m ", "a-"];
        for opener in openers.into_iter().chain(["a.", "a&&", "::", "a where ", "f() do;", "if a elseif b;", "<: "]) {
            let text = opener.replace('-', "- ").replace("- >", "->").repeat(MAX_NESTING as usize + 2);
            let fault = &parse(text.as_bytes(), 0, 1, Rule::All).diagnostics[0];
            assert!(fault.message.contains("nested more than"), "{opener}: {}", fault.message);
        }
        tree(&format!("if a\n{}end", "elseif b\n1\n".repeat(9000)));
        tree(&format!("[{}]; {}1", "1 2;".repeat(20_000), "1 + ".repeat(20_000)));
    };
    std::thread::Builder::new().stack_size(1 << 30).spawn(check).unwrap().join().unwrap();
}

#[test]
fn noise_gives_a_tree_or_a_diagnostic() {
    let pieces: Vec<&str> =
        "a|1|0x|1.|(|)|[|]|{|}|,|;|:|::|+|-|=|->|...|.|'|\"|\"\"\"|`|\\|$|@|#=| |\n|\r|é|√|for|in|if|end|\
                             function|let|try|catch|import|do|var|where|struct|\u{200d}"
            .split('|')
            .collect();
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    for _ in 0..50_000 {
        let text: String = (0..=below(9)).map(|_| pieces[below(pieces.len())]).collect();
        let offset = below(3);
        let parsed = parse(text.as_bytes(), offset, 1, [Rule::All, Rule::Statement, Rule::Atom][below(3)]);
        assert!(parsed.next_offset <= text.len(), "{text:?}");
        for diagnostic in parsed.diagnostics {
            assert!(diagnostic.render(text.as_bytes(), "noise", 1).ends_with(&diagnostic.message));
        }
    }
}
