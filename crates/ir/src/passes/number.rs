//! Value numbering: constants fold, equal instructions merge, loads reuse what memory is known to hold, and a branch
//! decides the tests that it dominates.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::taken_edge;
use crate::clean::Aliases;
use crate::low::{Access, Binary, Conversion, Effect, Low, Op, Region, Test, Type};
use crate::{Block, Exit, Flow, Graph, Id, Operands};

const CLASSES: usize = 32;
const IMMUTABLE: u32 = 0;
const UNKNOWN: u32 = 1;
const THREAD: u32 = 2;
const STACK: u32 = 3;

/// Accesses of different classes never overlap, but for `UNKNOWN`.
pub(super) fn class(access: Access) -> u32 {
    match access.region {
        Region::Immutable => IMMUTABLE,
        Region::Unknown | Region::Volatile => UNKNOWN,
        Region::Thread => THREAD,
        Region::Stack => STACK,
        Region::References => 4,
        Region::Bits => 5,
        Region::Global => 6,
        Region::ArrayHeader => 7 + access.offset as u32 / 8 % 5,
        Region::Field(number) => 12 + number % 19,
    }
}

/// The classes that an instruction may change, as bits.
pub(super) fn clobbered(op: Op) -> u32 {
    match op {
        Op::Store(access) => match access.region {
            Region::Immutable | Region::Volatile => 0,
            Region::Unknown => !(1 << IMMUTABLE),
            _ => 1 << class(access) | 1 << UNKNOWN,
        },
        Op::Call(call) if call.effect == Effect::Pure => 0,
        Op::Call(call) if call.effect == Effect::Runtime => 1 << THREAD | 1 << STACK | 1 << UNKNOWN,
        Op::Call(_) | Op::CallSelf(_) => !(1 << IMMUTABLE),
        _ => 0,
    }
}

pub(super) fn clobbered_in(graph: &Graph<Low>, blocks: &[Block]) -> u32 {
    blocks.iter().flat_map(|&block| &graph[block].body).fold(0, |classes, &id| classes | clobbered(graph[id].op))
}

/// For each class, a number that changes whenever its memory may have.
type Memory = [u32; CLASSES];

#[derive(PartialEq, Eq, Hash)]
struct Key(Op, Type, Operands, u32);

struct Numbering<'a> {
    graph: &'a mut Graph<Low>,
    flow: Flow,
    block: Block,
    aliases: Aliases,
    constants: HashMap<(Op, Type), Id>,
    available: HashMap<Key, SmallVec<[(Id, Block); 1]>>,
    /// The constant that a value is, within the blocks that one dominates.
    decided: HashMap<Id, SmallVec<[(Id, Block); 2]>>,
    memory: Memory,
    versions: u32,
}

/// Says whether a branch was decided.
pub(super) fn run(graph: &mut Graph<Low>) -> bool {
    let flow = Flow::of(graph);
    let in_loops: HashMap<Block, u32> =
        flow.loops().iter().map(|each| (each.header, clobbered_in(graph, &each.blocks))).collect();
    let (order, mut leaving) = (flow.order.clone(), vec![[0; CLASSES]; graph.blocks.len()]);
    let (aliases, (constants, available, decided)) = (Aliases::new(graph.nodes.len()), Default::default());
    let mut pass = Numbering {
        graph,
        flow,
        block: Block::ENTRY,
        aliases,
        constants,
        available,
        decided,
        memory: [0; CLASSES],
        versions: 0,
    };
    let mut has_decided = false;
    for &block in &order {
        pass.block = block;
        let (mut changed, mut first) = (in_loops.get(&block).copied().unwrap_or(0), None);
        for from in pass.flow.predecessors(block) {
            if pass.flow.position(from) < pass.flow.position(block) {
                let (first, other): (&Memory, &Memory) =
                    (first.get_or_insert(&leaving[from.index()]), &leaving[from.index()]);
                changed |= (0..CLASSES).fold(0, |bits, class| bits | u32::from(first[class] != other[class]) << class);
            } else if !pass.flow.dominates(block, from) {
                changed = !(1 << IMMUTABLE);
            }
        }
        pass.memory = first.copied().unwrap_or_default();
        pass.clobber(changed);
        pass.learn_from_branch();
        let mut body = std::mem::take(&mut pass.graph[block].body);
        body.retain(|&id| pass.instruction(id).inspect(|&same| pass.aliases.set(id, same)).is_none());
        pass.graph[block].body = body;
        has_decided |= pass.exit();
        leaving[block.index()] = pass.memory;
    }
    has_decided
}

impl Numbering<'_> {
    fn clobber(&mut self, mut classes: u32) {
        self.versions += 1;
        while classes != 0 {
            self.memory[classes.trailing_zeros() as usize] = self.versions;
            classes &= classes - 1;
        }
    }

    fn constant(&mut self, ty: Type, bits: u128) -> Id {
        let bits = bits & ty.mask();
        *self
            .constants
            .entry((Op::Constant(bits as u64, (bits >> 64) as u64), ty))
            .or_insert_with(|| self.graph.constant(ty, bits))
    }

    fn dominating(&self, candidates: &[(Id, Block)]) -> Option<Id> {
        candidates
            .iter()
            .rev()
            .take(8)
            .find(|candidate| self.flow.dominates(candidate.1, self.block))
            .map(|candidate| candidate.0)
    }

    fn resolve(&mut self, value: Id) -> Id {
        let value = self.aliases.get(value);
        match self.graph[value].op {
            op @ (Op::Constant(..) | Op::Symbol(..)) => {
                *self.constants.entry((op, self.graph[value].ty)).or_insert(value)
            }
            _ if self.graph[value].ty == Type::I8 => {
                self.decided.get(&value).and_then(|known| self.dominating(known)).unwrap_or(value)
            }
            _ => value,
        }
    }

    fn learn_from_branch(&mut self) {
        if let [(from, _)] = *self.flow.incoming(self.block)
            && let Exit::Branch(condition, ref edges) = self.graph[from].exit
        {
            let holds = edges[0].target == self.block;
            let truth = self.constant(Type::I8, holds.into());
            self.decided.entry(condition).or_default().push((truth, self.block));
            if let (Op::Test(test @ (Test::Equal | Test::NotEqual)), &[value, other]) =
                (self.graph[condition].op, &self.graph[condition].operands[..])
                && (test == Test::Equal) == holds
                && self.graph.is_constant(other)
            {
                self.decided.entry(value).or_default().push((other, self.block));
            }
        }
    }

    fn exit(&mut self) -> bool {
        let mut exit = std::mem::take(&mut self.graph[self.block].exit);
        exit.uses_mut().for_each(|value| *value = self.resolve(*value));
        if let Exit::Branch(condition, edges) = &mut exit
            && let (Op::Binary(Binary::Xor), &[inner, one]) =
                (self.graph[*condition].op, &self.graph[*condition].operands[..])
            && self.graph.bits(one) == Some(1)
        {
            *condition = self.resolve(inner);
            edges.swap(0, 1);
        }
        let taken =
            exit.operands().first().and_then(|&condition| taken_edge(&exit, self.graph.bits(condition)?)).cloned();
        let has_decided = taken.is_some();
        self.graph[self.block].exit = taken.map_or(exit, Exit::Jump);
        has_decided
    }

    fn load_key(&self, access: Access, ty: Type, address: Id) -> Key {
        let address = Operands::from_slice(&[self.graph.unrefined(address)]);
        Key(Op::Load(Access { is_safe: false, ..access }), ty, address, self.memory[class(access) as usize])
    }

    /// Gives the value that can stand for the instruction, if there is one.
    fn instruction(&mut self, id: Id) -> Option<Id> {
        for position in 0..self.graph[id].operands.len() {
            self.graph[id].operands[position] = self.resolve(self.graph[id].operands[position]);
        }
        if let Some(bits) = self.graph.folded(id, |operand| self.graph.bits(operand)) {
            return Some(self.constant(self.graph[id].ty, bits));
        }
        if let Some(simpler) = self.simplify(id) {
            return Some(simpler);
        }
        self.clobber(clobbered(self.graph[id].op));
        let node = &self.graph[id];
        let key = match node.op {
            Op::Load(access) if access.region != Region::Volatile => self.load_key(access, node.ty, node.operands[0]),
            Op::Store(access) => {
                let key = self.load_key(access, self.graph[node.operands[1]].ty, node.operands[0]);
                self.available.entry(key).or_default().push((node.operands[1], self.block));
                return None;
            }
            Op::Binary(_) | Op::Unary(_) | Op::Convert(_) | Op::FusedMultiplyAdd | Op::Select | Op::Element(_) => {
                Key(node.op, node.ty, node.operands.clone(), 0)
            }
            Op::Test(_) => {
                Key(node.op, node.ty, node.operands.iter().map(|&operand| self.graph.unrefined(operand)).collect(), 0)
            }
            Op::Call(call) if call.effect == Effect::Pure => Key(node.op, node.ty, node.operands.clone(), 0),
            _ => return None,
        };
        let known = self.available.get(&key).and_then(|known| self.dominating(known));
        if known.is_none() {
            self.available.entry(key).or_default().push((id, self.block));
        }
        known
    }

    /// Rewrites the instruction in a plainer form, or gives an operand that it equals.
    fn simplify(&mut self, id: Id) -> Option<Id> {
        use Binary::*;
        let commutes = matches!(
            self.graph[id].op,
            Op::Binary(Add | Multiply | And | Or | Xor) | Op::Test(Test::Equal | Test::NotEqual)
        );
        if commutes && self.graph.is_constant(self.graph[id].operands[0]) {
            self.graph[id].operands.swap(0, 1);
        }
        let (op, ty, operands) = (self.graph[id].op, self.graph[id].ty, self.graph[id].operands.clone());
        let first = *operands.first()?;
        let (inner, inner_operands) = (self.graph[first].op, self.graph[first].operands.clone());
        let right = operands.get(1).and_then(|&second| self.graph.bits(second));
        let rewrite = |pass: &mut Self, op: Op, value: Id, bits: u128| {
            let constant = pass.constant(ty, bits);
            (pass.graph[id].op, pass.graph[id].operands) = (op, Operands::from_slice(&[value, constant]));
            pass.simplify(id)
        };
        match (op, right) {
            (
                Op::Binary(Add | Subtract | Or | Xor | ShiftLeft | ShiftRight | ShiftRightSigned) | Op::Element(_),
                Some(0),
            ) => Some(first),
            (Op::Binary(Multiply | Divide | DivideSigned), Some(1)) => Some(first),
            (Op::Binary(Multiply | And), Some(0)) => Some(operands[1]),
            (Op::Binary(And), Some(mask)) if mask == ty.mask() || mask == 1 && matches!(inner, Op::Test(_)) => {
                Some(first)
            }
            (Op::Binary(Subtract), Some(bits)) => rewrite(self, Op::Binary(Add), first, bits.wrapping_neg()),
            (Op::Binary(kind @ (Add | Xor)), Some(bits)) if inner == op => {
                let before = self.graph.bits(inner_operands[1])?;
                rewrite(
                    self,
                    op,
                    inner_operands[0],
                    if kind == Add { before.wrapping_add(bits) } else { before ^ bits },
                )
            }
            (Op::Binary(Divide), Some(bits)) if bits.is_power_of_two() => {
                rewrite(self, Op::Binary(ShiftRight), first, bits.trailing_zeros().into())
            }
            (
                Op::Test(
                    test @ (Test::Equal
                    | Test::NotEqual
                    | Test::Less
                    | Test::LessSigned
                    | Test::LessOrEqual
                    | Test::LessOrEqualSigned),
                ),
                _,
            ) if first == operands[1] => Some(
                self.constant(ty, matches!(test, Test::Equal | Test::LessOrEqual | Test::LessOrEqualSigned).into()),
            ),
            (Op::Convert(Conversion::Reinterpret), _)
                if inner == op && ty != Type::Ptr && self.graph[inner_operands[0]].ty == ty =>
            {
                Some(inner_operands[0])
            }
            (Op::Convert(Conversion::Narrow), _)
                if matches!(inner, Op::Convert(Conversion::Extend | Conversion::ExtendSigned)) =>
            {
                Some(inner_operands[0]).filter(|&narrow| self.graph[narrow].ty == ty)
            }
            (Op::Select, _) if operands[1] == operands[2] => Some(operands[1]),
            (Op::Select, _) => self.graph.bits(first).map(|truth| operands[if truth == 0 { 2 } else { 1 }]),
            _ => None,
        }
    }
}
