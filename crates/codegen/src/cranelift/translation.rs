//! The walk over a function's blocks, and the values that its nodes become.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::entity::packed_option::ReservedValue;
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, Signature, Value, types};
use cranelift_codegen::isa::CallConv;
use limpid_ir::low::{Function, Low, Op, Type};
use limpid_ir::{Block, Graph, Id};
use smallvec::SmallVec;

pub type Values = SmallVec<[Value; 8]>;

pub struct Translation<'a> {
    pub graph: &'a Graph<Low>,
    pub cursor: FuncCursor<'a>,
    pub blocks: Vec<clif::Block>,
    values: Vec<Value>,
    /// A word of the frame that nothing reads.
    pub sink: Option<clif::StackSlot>,
}

pub fn machine_type(ty: Type) -> clif::Type {
    match ty {
        Type::I8 => types::I8,
        Type::I16 => types::I16,
        Type::I32 => types::I32,
        Type::I64 | Type::Ptr => types::I64,
        Type::I128 => types::I128,
        Type::F32 => types::F32,
        Type::F64 => types::F64,
        Type::Void => unreachable!("nothing uses a void value"),
    }
}

pub fn signature(parameters: impl Iterator<Item = AbiParam>, results: &[Type]) -> Signature {
    let returns = results.iter().map(|&ty| AbiParam::new(machine_type(ty))).collect();
    Signature { params: parameters.collect(), returns, call_conv: CallConv::SystemV }
}

pub fn translate(function: &Function, target: &mut clif::Function) {
    let graph = &function.graph;
    let parameters = graph[Block::ENTRY].parameters.iter().map(|&id| AbiParam::new(machine_type(graph[id].ty)));
    target.signature = signature(parameters, &function.results);
    let mut translation = Translation {
        graph,
        cursor: FuncCursor::new(target),
        blocks: vec![clif::Block::reserved_value(); graph.blocks.len()],
        values: vec![Value::reserved_value(); graph.nodes.len()],
        sink: None,
    };
    let order = graph.reverse_postorder();
    for &block in &order {
        translation.blocks[block.index()] = translation.add_block(graph[block].is_cold && block != Block::ENTRY);
    }
    order.iter().for_each(|&block| translation.fill(block));
}

impl Translation<'_> {
    pub fn add_block(&mut self, is_cold: bool) -> clif::Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        if is_cold {
            self.cursor.func.layout.set_cold(block);
        }
        block
    }

    fn fill(&mut self, block: Block) {
        let (data, target) = (&self.graph[block], self.blocks[block.index()]);
        self.cursor.goto_bottom(target);
        for &id in &data.parameters {
            self.values[id.index()] = self.cursor.func.dfg.append_block_param(target, machine_type(self.graph[id].ty));
        }
        for &id in &data.body {
            if let Some(value) = self.instruction(&self.graph[id]) {
                self.values[id.index()] = value;
            }
        }
        self.exit(data);
    }

    /// Constants and addresses in the frame are made anew for each use, so that they never hold a register for long.
    pub fn value(&mut self, id: Id) -> Value {
        let node = &self.graph[id];
        match (node.op, node.ty) {
            (Op::Constant(bits, _), Type::F32) => self.cursor.ins().f32const(Ieee32::with_bits(bits as u32)),
            (Op::Constant(bits, _), Type::F64) => self.cursor.ins().f64const(Ieee64::with_bits(bits)),
            (Op::Constant(low, high), Type::I128) => {
                let [low, high] = [low, high].map(|word| self.cursor.ins().iconst(types::I64, word as i64));
                self.cursor.ins().iconcat(low, high)
            }
            (Op::Constant(bits, _), ty) => self.cursor.ins().iconst(machine_type(ty), (bits & ty.mask() as u64) as i64),
            (Op::Symbol(_, address), _) => self.cursor.ins().iconst(types::I64, address as i64),
            (Op::StackSlot(_), _) => {
                let dfg = &self.cursor.func.dfg;
                let slot = dfg.insts[dfg.value_def(self.values[id.index()]).unwrap_inst()].stack_slot();
                self.cursor.ins().stack_addr(types::I64, slot.expect("the address of a slot"), 0)
            }
            _ => self.values[id.index()],
        }
    }

    pub fn values(&mut self, ids: &[Id]) -> Values {
        ids.iter().map(|&id| self.value(id)).collect()
    }
}
