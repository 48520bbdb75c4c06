//! A macro can return any `Expr`. Each must give an error or code that verifies, and never a panic.

mod support;

use fastrand::Rng;
use limpid_heap::Value;
use limpid_lower::code::Code;
use limpid_lower::lower;
use limpid_object::errors::attempt;
use limpid_object::{Cast, Expr, GlobalRef, LineNumberNode, Module, QuoteNode, Symbol};

const HEADS: &str = "= = = call call call block block tuple :: . ref curly where function function -> if && || for while \
    let try tryfinally local global const struct abstract primitive macro kw parameters ... += .= .+= .&& comparison \
    return break continue symboliclabel symbolicgoto generator flatten filter comprehension typed_comprehension vect \
    vcat row ncat nrow typed_vcat typed_ncat quote $ string ' <: braces do meta annotate doc generated \
    generated_function simd gc_preserve inbounds_block isdefined locals outer new using toplevel hygienic-scope escape";
const NAMES: [&str; 12] = ["a", "a", "b", "b", "f", "T", "_", "end", "new", "ccall", ".+", "^"];

fn expression(random: &mut Rng, heads: &[&str], depth: u32) -> Value {
    let name = Symbol::new(NAMES[random.usize(..NAMES.len())]);
    if depth == 0 || random.u8(..4) == 0 {
        return match random.u8(..12) {
            0 => Value::int(random.i64(0..3)),
            1 => Value::bool(random.bool()),
            2 => QuoteNode::new(name.value()).value(),
            3 => GlobalRef::new(Module::main(), name).value(),
            4 => LineNumberNode::new(1, Value::NOTHING).value(),
            _ => name.value(),
        };
    }
    let count = [0, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4][random.usize(..11)];
    let arguments: Vec<Value> = (0..count).map(|_| expression(random, heads, depth - 1)).collect();
    Expr::new(Symbol::new(heads[random.usize(..heads.len())]), &arguments).value()
}

#[test]
fn any_expression_lowers_or_is_refused() {
    support::boot();
    let all_heads: Vec<&str> = HEADS.split_whitespace().collect();
    let mut lowered = 0;
    for seed in 0..20_000 {
        let mut random = Rng::with_seed(seed);
        // With only a few heads in one expression, they meet each other in every position.
        let mut heads = random.choose_multiple(all_heads.iter().copied(), 4);
        heads.extend(["=", "call", "block"]);
        let expression = expression(&mut random, &heads, 2 + seed as u32 % 3);
        let result = attempt(|| lower(&support::NoEngine, Module::main(), expression)).and_then(Value::cast::<Expr>);
        if let Some(code) = result.and_then(|result| result.arguments().first()?.cast()) {
            support::each_code(&Code::unpack(code), &mut |code| assert_eq!(code.verify(), Ok(()), "seed {seed}"));
            lowered += 1;
        }
    }
    assert!(lowered > 1000, "only {lowered} expressions were valid");
}
