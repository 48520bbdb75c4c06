//! Subtyping, intersection and specificity: answers that Julia gives, and laws that hold of any types.

mod reader;

use limpid_heap::Value;
use limpid_object::relations::*;
use limpid_object::*;
use reader::Reader;

/// The heap is booted once in a process, so there is one test.
#[test]
fn types_relate_as_in_julia() {
    limpid_heap::image::start_empty();
    boot();
    let mut reader = Reader::default();
    include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')).for_each(|line| check(&mut reader, line));
    laws_hold(&mut reader);
    wide_unions_are_not_multiplied_out(&mut reader);
}

fn check(reader: &mut Reader, line: &str) {
    let [question, a, b, answer] = line.split(" ; ").collect::<Vec<_>>()[..] else { return reader.declare(line) };
    let (a, b) = (reader.read(a), reader.read(b));
    match question {
        "subtype" => assert_eq!(is_subtype(a, b).to_string(), answer, "{line}"),
        "intersect" => {
            for shared in [intersect(a, b), intersect(b, a)] {
                assert!(types_equal(shared, reader.read(answer)), "{line}: got {}", describe(shared));
            }
        }
        "preferred" => {
            assert_eq!((more_specific(a, b), more_specific(b, a)), (answer == "first", answer == "second"), "{line}");
        }
        "parameters" => {
            let text = |value: Value| if has_free_variables(value) { "?".into() } else { describe(value) };
            let values: Vec<String> = match_signature(a, b).expect(line).into_iter().map(text).collect();
            assert_eq!(values.join(" | "), answer, "{line}");
        }
        _ => panic!("unknown question in {line}"),
    }
}

struct Random(u64);

impl Random {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        choices[(self.0 >> 33) as usize % choices.len()]
    }

    /// A type in which each `_` of a pattern is filled at random.
    fn term(&mut self, depth: u32, leaves: &[&str], patterns: &[&str]) -> String {
        let pattern = self.pick(if depth == 0 { leaves } else { patterns });
        pattern.chars().map(|c| if c == '_' { self.term(depth - 1, leaves, patterns) } else { c.into() }).collect()
    }
}

fn laws_hold(reader: &mut Reader) {
    let mut random = Random(7);
    let leaves = ["Int64", "Float64", "String", "Real", "Any", "T", "T", "Vector"];
    let patterns = ["_", "_", "_", "Vector{_}", "Union{_,_}", "Tuple{_}", "Tuple{Vararg{_}}", "(Vector{S} where S<:_)"];
    let mut types = Vec::new();
    for _ in 0..70 {
        let [a, b] = [(); 2].map(|()| random.term(1, &leaves, &patterns));
        types.push(reader.read(&format!("Tuple{{{a},{b}}} where T<:{}", random.pick(&["Any", "Real"]))));
    }
    let mut concrete = Vec::new();
    for _ in 0..50 {
        let patterns = ["_", "_", "Vector{_}", "Tuple{_}", "Tuple{_,_}", "Vector{Real}"];
        let [a, b] = [(); 2].map(|()| random.term(1, &leaves[..3], &patterns));
        concrete.push(reader.read(&format!("Tuple{{{a},{b}}}")));
    }
    for &a in &types {
        assert!(is_subtype(a, reader.read(&describe(a))), "{} is not its own subtype", describe(a));
        let members: Vec<Value> = concrete.iter().copied().filter(|&each| is_subtype(each, a)).collect();
        for &b in &types {
            let (shared, pair) = (intersect(a, b), || format!("{} and {}", describe(a), describe(b)));
            assert!(!has_free_variables(shared), "{}", pair());
            assert!(!(more_specific(a, b) && more_specific(b, a)), "{}", pair());
            for &member in &members {
                let is_in_both = is_subtype(member, b);
                assert!(is_in_both || !is_subtype(a, b), "{} is lost between {}", describe(member), pair());
                assert!(!is_in_both || is_subtype(member, shared), "{} is in {}", describe(member), pair());
            }
        }
    }
}

/// Each of these has 10^12 combinations of members.
fn wide_unions_are_not_multiplied_out(reader: &mut Reader) {
    reader.declare("alias Ten Union{Int8,Int16,Int32,Int64,Int128,UInt8,UInt16,UInt32,UInt64,UInt128}");
    let twelve = |element: &str| [element; 12].join(",");
    let unions = reader.read(&format!("Tuple{{{},Union{{Vector{{Int8}},Vector{{Bool}}}}}}", twelve("Ten")));
    assert!(is_subtype(unions, reader.read(&format!("Tuple{{{},Vector{{T}}}} where T", twelve("Integer")))));
    assert!(!is_subtype(unions, reader.read(&format!("Tuple{{{},Any}} where T<:Ten", twelve("T")))));
    let diagonal = reader.read(&format!("Tuple{{{},Vector{{Bool}}}} where T<:Ten", twelve("T")));
    assert!(is_subtype(diagonal, unions));
    assert_ne!(intersect(unions, reader.read(&format!("Tuple{{{},Any}} where T<:Signed", twelve("T")))), BOTTOM);
}
