//! Writing low-level instructions, with constants folded on the way.

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_ir::low::{self, Access, Binary, Call, Conversion, Effect, Low, Op, Region, Test, Type};
use limpid_ir::{Block, Exit, Graph, Id, Operands};

/// A function of the runtime: its name, address, result and effect.
#[derive(Clone, Copy)]
pub struct Helper(pub &'static str, pub usize, pub Type, pub Effect);

pub struct Assembler {
    pub graph: Graph<Low>,
    /// Always open. After control has ended, it is a block that nothing reaches.
    pub block: Block,
    pub origin: u32,
    constants: HashMap<(Op, Type), Id>,
}

impl Assembler {
    pub fn new() -> Assembler {
        Assembler { graph: Graph::default(), block: Block::ENTRY, origin: 0, constants: HashMap::default() }
    }

    pub fn ty(&self, value: Id) -> Type {
        self.graph[value].ty
    }

    fn shared(&mut self, op: Op, ty: Type) -> Id {
        *self.constants.entry((op, ty)).or_insert_with(|| self.graph.add_node(op, &[], ty, 0))
    }

    pub fn constant(&mut self, ty: Type, bits: u128) -> Id {
        let bits = bits & ty.mask();
        self.shared(Op::Constant(bits as u64, (bits >> 64) as u64), ty)
    }

    pub fn int(&mut self, number: i64) -> Id {
        self.constant(Type::I64, number as u128)
    }

    pub fn truth(&mut self, truth: bool) -> Id {
        self.constant(Type::I8, truth.into())
    }

    /// The word of a value that lives for ever.
    pub fn word(&mut self, value: Value) -> Id {
        self.constant(Type::Ptr, limpid_heap::pin(value).word().into())
    }

    pub fn symbol<T>(&mut self, name: &'static str, address: *const T) -> Id {
        self.shared(Op::Symbol(name, address as usize), Type::Ptr)
    }

    pub fn bits(&self, value: Id) -> Option<u128> {
        self.graph.bits(value)
    }

    pub fn emit(&mut self, op: Op, operands: &[Id], ty: Type) -> Id {
        let is_arithmetic = matches!(op, Op::Binary(_) | Op::Unary(_) | Op::Test(_) | Op::Convert(_));
        if is_arithmetic
            && let Some(constants) =
                operands.iter().map(|&operand| self.bits(operand)).collect::<Option<smallvec::SmallVec<[u128; 2]>>>()
            && let Some(bits) = low::fold(op, self.ty(operands[0]), ty, &constants)
        {
            return self.constant(ty, bits);
        }
        self.graph.append(self.block, op, operands, ty, self.origin)
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Id {
        let is_truth = self.ty(a) == Type::I8;
        match (op, self.bits(a), self.bits(b)) {
            (Binary::Add | Binary::Or | Binary::Xor, Some(0), _) => b,
            (Binary::Add | Binary::Or | Binary::Xor | Binary::Subtract | Binary::ShiftLeft, _, Some(0)) => a,
            (Binary::And, Some(0), _) if is_truth => a,
            _ => self.emit(Op::Binary(op), &[a, b], self.ty(a)),
        }
    }

    /// With a constant of the first operand's type.
    pub fn binary_with(&mut self, op: Binary, a: Id, b: i128) -> Id {
        let b = self.constant(self.ty(a), b as u128);
        self.binary(op, a, b)
    }

    pub fn test(&mut self, test: Test, a: Id, b: Id) -> Id {
        self.emit(Op::Test(test), &[a, b], Type::I8)
    }

    pub fn test_with(&mut self, test: Test, a: Id, b: i128) -> Id {
        let b = self.constant(self.ty(a), b as u128);
        self.test(test, a, b)
    }

    /// Of two truth values.
    pub fn both(&mut self, a: Id, b: Id) -> Id {
        if self.bits(a) == Some(1) { b } else { self.binary(Binary::And, a, b) }
    }

    pub fn select(&mut self, condition: Id, when_true: Id, when_false: Id) -> Id {
        match self.bits(condition) {
            Some(0) => when_false,
            None if when_true != when_false => {
                self.emit(Op::Select, &[condition, when_true, when_false], self.ty(when_true))
            }
            _ => when_true,
        }
    }

    pub fn convert(&mut self, kind: Conversion, value: Id, to: Type) -> Id {
        if self.ty(value) == to { value } else { self.emit(Op::Convert(kind), &[value], to) }
    }

    /// The same bits as an integer.
    pub fn integer(&mut self, value: Id) -> Id {
        self.reinterpret(value, Type::integer(self.ty(value).bytes()).expect("a value has bits"))
    }

    pub fn reinterpret(&mut self, value: Id, to: Type) -> Id {
        self.convert(Conversion::Reinterpret, value, to)
    }

    /// An integer, cut or extended to another width.
    pub fn resize(&mut self, value: Id, to: Type, is_signed: bool) -> Id {
        let extension = if is_signed { Conversion::ExtendSigned } else { Conversion::Extend };
        self.convert(if to.bytes() < self.ty(value).bytes() { Conversion::Narrow } else { extension }, value, to)
    }

    pub fn refine(&mut self, value: Id) -> Id {
        if self.ty(value) == Type::Ptr && !self.graph.is_constant(value) {
            self.emit(Op::Refine, &[value], Type::Ptr)
        } else {
            value
        }
    }

    pub fn element(&mut self, base: Id, index: Id, step: u32) -> Id {
        if step == 0 || self.bits(index) == Some(0) {
            base
        } else {
            self.emit(Op::Element(step), &[base, index], Type::Ptr)
        }
    }

    pub fn load(&mut self, ty: Type, at: Address) -> Id {
        self.emit(Op::Load(at.access), &[at.base], ty)
    }

    pub fn store(&mut self, at: Address, value: Id) {
        self.emit(Op::Store(at.access), &[at.base, value], Type::Void);
    }

    pub fn stack_slot(&mut self, bytes: usize) -> Address {
        let slot = self.graph.add_node(Op::StackSlot(bytes.max(8) as u32), &[], Type::Ptr, 0);
        self.graph[Block::ENTRY].body.insert(0, slot);
        Address::safe(slot, 0, Region::Stack)
    }

    pub fn help(&mut self, Helper(name, address, result, effect): Helper, arguments: &[Id]) -> Id {
        let mut operands = Operands::from_slice(arguments);
        operands.insert(0, self.symbol(name, address as *const ()));
        self.emit(Op::Call(Call { second: Type::Void, effect }), &operands, result)
    }

    pub fn is_cold(&self) -> bool {
        self.graph[self.block].is_cold
    }

    pub fn new_block(&mut self) -> Block {
        self.graph.add_block(self.is_cold())
    }

    pub fn cold_block(&mut self) -> Block {
        self.graph.add_block(true)
    }

    pub fn end(&mut self, exit: Exit) {
        self.graph[self.block].exit = exit;
        self.block = self.cold_block();
    }

    pub fn jump(&mut self, target: Block, arguments: &[Id]) {
        self.end(Exit::Jump(target.with(arguments)));
    }

    pub fn branch(&mut self, condition: Id, when_true: Block, when_false: Block) {
        match self.bits(condition) {
            Some(truth) => self.jump(if truth == 0 { when_false } else { when_true }, &[]),
            None => self.end(Exit::Branch(condition, Box::new([when_true.edge(), when_false.edge()]))),
        }
    }

    /// Goes on where the condition holds, and gives the open block where it does not.
    pub fn unless(&mut self, condition: Id, is_rare: bool) -> Block {
        let (holds, fails) = (self.new_block(), if is_rare { self.cold_block() } else { self.new_block() });
        self.branch(condition, holds, fails);
        self.block = holds;
        fails
    }

    /// A block for paths to meet in, with parameters of these types.
    pub fn meeting(&mut self, types: &[Type]) -> Block {
        let block = self.new_block();
        types.iter().for_each(|&ty| _ = self.graph.add_parameter(block, ty));
        block
    }

    /// Goes on in a block, and gives its parameters.
    pub fn enter(&mut self, block: Block) -> Operands {
        self.block = block;
        Operands::from_slice(&self.graph[block].parameters)
    }

    /// One value or another, of which the second may be rare.
    pub fn either(
        &mut self,
        condition: Id,
        is_rare: bool,
        first: impl FnOnce(&mut Self) -> Id,
        second: impl FnOnce(&mut Self) -> Id,
    ) -> Id {
        let joined = self.new_block();
        let other = self.unless(condition, is_rare);
        let value = first(self);
        let result = self.graph.add_parameter(joined, self.ty(value));
        self.jump(joined, &[value]);
        self.block = other;
        let value = second(self);
        self.jump(joined, &[value]);
        self.block = joined;
        result
    }
}

#[derive(Clone, Copy)]
pub struct Address {
    pub base: Id,
    pub access: Access,
}

impl Address {
    /// One that may be read wherever its base is available.
    pub fn safe(base: Id, offset: i32, region: Region) -> Address {
        Address { base, access: Access { offset, region, is_safe: true } }
    }

    /// One that only a check has shown to be valid.
    pub fn guarded(base: Id, offset: i32, region: Region) -> Address {
        Address { base, access: Access { offset, region, is_safe: false } }
    }

    pub fn plus(mut self, bytes: u32) -> Address {
        self.access.offset += bytes as i32;
        self
    }
}
