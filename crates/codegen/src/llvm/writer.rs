//! A function as the text of an LLVM module: its blocks, values and metadata.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use limpid_ir::low::{Function, Low, Op, Region, Type};
use limpid_ir::{Block, Edge, Exit, Flow, Graph, Id};

use super::Dialect;

/// Without `mustprogress`, an endless loop stays one.
const ATTRIBUTES: &str = r#"nounwind "frame-pointer"="non-leaf" "disable-tail-calls"="true""#;
/// How much likelier an ordinary edge is than one to a cold block.
const WARM_WEIGHT: u32 = 2000;

/// Appends an instruction.
macro_rules! put {
    ($writer:expr, $($format:tt)*) => {{
        let line = format_args!($($format)*);
        $writer.line(line)
    }};
}
pub(super) use put;

pub struct Writer<'a> {
    pub graph: &'a Graph<Low>,
    pub dialect: Dialect,
    /// The function's own name, as an operand.
    pub symbol: String,
    pub declarations: BTreeSet<String>,
    body: String,
    /// The contents of the numbered metadata nodes.
    metadata: Vec<String>,
    tags: Vec<(Region, usize)>,
}

/// A node as an operand.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    graph: &'a Graph<Low>,
    id: Id,
}

pub fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Void => "void",
        Type::I8 => "i8",
        Type::I16 => "i16",
        Type::I32 => "i32",
        Type::I64 => "i64",
        Type::I128 => "i128",
        Type::F32 => "float",
        Type::F64 => "double",
        Type::Ptr => "ptr",
    }
}

pub fn result_type(results: &[Type]) -> String {
    match *results {
        [first, second] => format!("{{{}, {}}}", type_name(first), type_name(second)),
        [only] => type_name(only).into(),
        _ => "void".into(),
    }
}

pub fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn global_name(name: &str) -> String {
    let escape = |c: char| if matches!(c, '"' | '\\' | ..' ') { format!("\\{:02X}", c as u8) } else { c.into() };
    format!("@\"{}\"", name.chars().map(escape).collect::<String>())
}

pub fn module(function: &Function, symbol: &str, dialect: Dialect) -> String {
    let (graph, flow) = (&function.graph, Flow::of(&function.graph));
    let mut writer = Writer {
        graph,
        dialect,
        symbol: global_name(symbol),
        declarations: BTreeSet::new(),
        body: String::new(),
        metadata: vec![r#"!"regions""#.into()],
        tags: Vec::new(),
    };
    flow.order.iter().for_each(|&block| writer.block(block, &flow));

    let parameters = listed(graph[Block::ENTRY].parameters.iter().map(|&id| writer.operand(id).typed()));
    let Writer { symbol, declarations, body, metadata, .. } = writer;
    let mut text =
        format!("define {} {symbol}({parameters}) {ATTRIBUTES} {{\n{body}}}\n", result_type(&function.results));
    text.extend(declarations);
    text.extend(metadata.iter().enumerate().map(|(number, node)| format!("!{number} = !{{{node}}}\n")));
    text
}

impl Operand<'_> {
    pub fn ty(self) -> Type {
        self.graph[self.id].ty
    }

    pub fn typed(self) -> String {
        format!("{} {self}", type_name(self.ty()))
    }
}

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match (self.graph[self.id].op, self.ty()) {
            (Op::Constant(0, _), Type::Ptr) => out.write_str("null"),
            (Op::Constant(address, _), Type::Ptr) => write!(out, "inttoptr (i64 {address} to ptr)"),
            (Op::Symbol(_, address), _) => write!(out, "inttoptr (i64 {address} to ptr)"),
            (Op::Constant(bits, _), Type::F32) => write!(out, "bitcast (i32 {bits} to float)"),
            (Op::Constant(bits, _), Type::F64) => write!(out, "0x{bits:016X}"),
            (Op::Constant(low, high), ty) => write!(out, "{}", ty.signed(u128::from(high) << 64 | u128::from(low))),
            _ => write!(out, "%v{}", self.id.0),
        }
    }
}

impl<'a> Writer<'a> {
    pub fn line(&mut self, line: fmt::Arguments) {
        writeln!(self.body, "  {line}").expect("a string takes any text");
    }

    fn label(&mut self, label: &str) {
        self.body.extend([label, ":\n"]);
    }

    pub fn operand(&self, mut id: Id) -> Operand<'a> {
        // LLVM moves no load above a branch, so it needs no `Refine`.
        while self.graph[id].op == Op::Refine {
            id = self.graph[id].operands[0];
        }
        Operand { graph: self.graph, id }
    }

    /// A truth value as an `i1`, which is given this name if it needs one.
    pub fn condition(&mut self, id: Id, name: fmt::Arguments) -> String {
        let truth = self.operand(id);
        if let Op::Test(_) = self.graph[truth.id].op {
            return format!("{truth}.bit");
        }
        put!(self, "{name} = icmp ne i8 {truth}, 0");
        name.to_string()
    }

    fn add_metadata(&mut self, node: String) -> usize {
        self.metadata.push(node);
        self.metadata.len() - 1
    }

    /// The number of the tag that tells alias analysis of a region.
    pub fn tag(&mut self, region: Region) -> usize {
        if let Some(&(_, tag)) = self.tags.iter().find(|(each, _)| *each == region) {
            return tag;
        }
        let ty = self.add_metadata(format!("!\"{region:?}\", !0, i64 0"));
        let tag = self.add_metadata(format!("!{ty}, !{ty}, i64 0"));
        self.tags.push((region, tag));
        tag
    }

    /// A phi takes one value from each block, so an edge that may have a twin passes through a block of its own.
    fn detour(&self, from: Block, number: usize) -> Option<String> {
        let exit = &self.graph[from].exit;
        let may_have_twin = match exit.edges() {
            [_] => false,
            [a, b] => a.target == b.target,
            _ => true,
        };
        (may_have_twin && !exit.edges()[number].arguments.is_empty()).then(|| format!("b{}.{number}", from.0))
    }

    fn block(&mut self, block: Block, flow: &Flow) {
        let data = &self.graph[block];
        self.label(&format!("b{}", block.0));
        for (position, &id) in data.parameters.iter().enumerate().filter(|_| block != Block::ENTRY) {
            let sources = listed(flow.incoming(block).iter().map(|&(from, number)| {
                let argument = self.graph[from].exit.edges()[number as usize].arguments[position];
                let label = self.detour(from, number as usize).unwrap_or_else(|| format!("b{}", from.0));
                format!("[{}, %{label}]", self.operand(argument))
            }));
            put!(self, "%v{} = phi {} {sources}", id.0, type_name(self.graph[id].ty));
        }
        data.body.iter().for_each(|&id| self.instruction(id, data.is_cold));
        self.exit(block);
        for (number, edge) in data.exit.edges().iter().enumerate() {
            if let Some(detour) = self.detour(block, number) {
                self.label(&detour);
                put!(self, "br label %b{}", edge.target.0);
            }
        }
    }

    fn destination(&self, from: Block, number: usize) -> String {
        let target = self.graph[from].exit.edges()[number].target;
        self.detour(from, number).map_or_else(|| format!("label %b{}", target.0), |detour| format!("label %{detour}"))
    }

    /// Nothing if the edges are all alike, which leaves LLVM to guess.
    fn weights(&mut self, edges: impl Iterator<Item = &'a Edge>) -> String {
        let are_cold: Vec<bool> = edges.map(|edge| self.graph[edge.target].is_cold).collect();
        if !are_cold.contains(&true) || !are_cold.contains(&false) {
            return String::new();
        }
        let weights = listed(are_cold.iter().map(|&is_cold| format!("i32 {}", if is_cold { 1 } else { WARM_WEIGHT })));
        format!(", !prof !{{!\"branch_weights\", {weights}}}")
    }

    fn exit(&mut self, block: Block) {
        match &self.graph[block].exit {
            Exit::Jump(edge) => put!(self, "br label %b{}", edge.target.0),
            Exit::Branch(condition, edges) => {
                let condition = self.condition(*condition, format_args!("%b{}.bit", block.0));
                let (yes, no) = (self.destination(block, 0), self.destination(block, 1));
                let weights = self.weights(edges.iter());
                put!(self, "br i1 {condition}, {yes}, {no}{weights}");
            }
            Exit::Switch(subject, keys, edges) => {
                let (subject, otherwise) = (self.operand(*subject), self.destination(block, keys.len()));
                put!(self, "switch {}, {otherwise} [", subject.typed());
                for (number, &key) in keys.iter().enumerate() {
                    let case = self.destination(block, number);
                    put!(self, "  {} {}, {case}", type_name(subject.ty()), subject.ty().signed(key.into()));
                }
                let weights = self.weights(edges[keys.len()..].iter().chain(&edges[..keys.len()]));
                put!(self, "]{weights}");
            }
            Exit::Return(results) => match results.iter().map(|&id| self.operand(id)).collect::<Vec<_>>()[..] {
                [first, second] => {
                    let (pair, name) = (result_type(&[first.ty(), second.ty()]), format!("%b{}", block.0));
                    put!(self, "{name}.first = insertvalue {pair} poison, {}, 0", first.typed());
                    put!(self, "{name}.both = insertvalue {pair} {name}.first, {}, 1", second.typed());
                    put!(self, "ret {pair} {name}.both");
                }
                [only] => put!(self, "ret {}", only.typed()),
                _ => put!(self, "ret void"),
            },
            Exit::Unreachable => put!(self, "unreachable"),
            Exit::Try(_) => unreachable!("low-level code has no handlers"),
        }
    }
}
