//! Entering, leaving and calling functions, in each convention.

use limpid_builtins::Fact;
use limpid_ir::low::{Binary, Call, Effect, Op, Region, Test, Type};
use limpid_ir::{Block, Exit, Id, Operands};
use limpid_object::*;

use super::assembler::{Address, Helper};
use super::{Convention, Emitter, Held, Repr, to};
use crate::Unit;
use crate::infer::Start;

/// Each leaf of a result that goes through memory takes this many bytes.
const LEAF_BYTES: u32 = 16;

/// The leaf that comes back in a register beside the status; none if the leaves go through memory.
fn in_register(result: Repr) -> Option<Type> {
    match result.leaves()[..] {
        [] => Some(Type::Void),
        [leaf] if leaf != Type::I128 => Some(leaf),
        _ => None,
    }
}

pub(super) fn results(result: Repr) -> Vec<Type> {
    [Type::I8].into_iter().chain(in_register(result).filter(|&leaf| leaf != Type::Void)).collect()
}

impl Emitter<'_> {
    fn parameter(&mut self, ty: Type) -> Id {
        if ty != Type::I128 {
            return self.out.graph.add_parameter(Block::ENTRY, ty);
        }
        let [low, high] = [(); 2].map(|()| {
            let half = self.parameter(Type::I64);
            self.out.resize(half, Type::I128, false)
        });
        let high = self.out.binary_with(Binary::ShiftLeft, high, 64);
        self.out.binary(Binary::Or, low, high)
    }

    pub(super) fn interpreter_slot(&self, slot: u32) -> Address {
        Address::guarded(self.outer_memory.expect("a loop is given slots"), 8 * slot as i32, Region::Stack)
    }

    pub(super) fn enter_function(&mut self) {
        if self.convention != Convention::Fast {
            self.outer_memory = Some(self.parameter(Type::Ptr));
        }
        for (position, &parameter) in self.source.graph[Block::ENTRY].parameters.iter().enumerate() {
            let fact = self.source.graph[parameter].ty;
            let held = match (self.convention, self.unit.context.start) {
                (Convention::Fast, _) => {
                    Held::of(fact, &Repr::of(fact).leaves().iter().map(|&ty| self.parameter(ty)).collect::<Operands>())
                }
                (_, start) => {
                    let slot = if let Start::Loop(header, _) = start {
                        self.unit.context.structure.blocks[header].live[position]
                    } else {
                        position as u32
                    };
                    let word = self.out.load(Type::Ptr, self.interpreter_slot(slot));
                    self.accept(word, fact)
                }
            };
            self.define(parameter, held);
        }
        if self.convention == Convention::Fast && in_register(Repr::of(self.unit.context.result())).is_none() {
            self.outer_memory = Some(self.parameter(Type::Ptr));
        }
        self.out.jump(self.blocks[0], &[]);
    }

    pub(super) fn return_value(&mut self, value: &Held) {
        let mut results = Operands::from_slice(&[self.out.truth(true)]);
        match self.convention {
            Convention::Boxed => results[0] = self.boxed(value),
            Convention::Loop => results.push(self.scalar(value, Fact::known(Known::Int64))),
            Convention::Fast => {
                let leaves = self.convert(value, Repr::of(self.unit.context.result()));
                match self.outer_memory.map(|base| Address::guarded(base, 0, Region::Stack)) {
                    Some(memory) => (0..)
                        .zip(leaves)
                        .for_each(|(number, leaf)| self.out.store(memory.plus(number * LEAF_BYTES), leaf)),
                    None => results.extend(leaves),
                }
            }
        }
        self.out.end(Exit::Return(results));
    }

    pub(super) fn return_failure(&mut self) {
        let frames = self.out.graph.add_parameter(self.failure, Type::Ptr);
        self.out.block = self.failure;
        self.out.help(to::pass_through(), &[frames]);
        let zeros = self.results.iter().map(|&ty| self.out.constant(ty, 0)).collect();
        self.out.end(Exit::Return(zeros));
    }

    /// Frame memory that holds its contents only until the next call is prepared.
    pub(super) fn scratch(&mut self, bytes: usize) -> Address {
        if let Op::StackSlot(size) = &mut self.out.graph[self.scratch.base].op {
            *size = (*size).max(bytes as u32);
        }
        self.scratch
    }

    pub(super) fn invoke(&mut self, unit: &'static Unit, arguments: &[Held]) -> Held {
        let mut operands = Operands::from_slice(&[self.thread]);
        for (argument, &fact) in arguments.iter().zip(unit.context.arguments()) {
            for leaf in self.convert(argument, Repr::of(fact)) {
                if self.out.ty(leaf) == Type::I128 {
                    let high = self.out.binary_with(Binary::ShiftRight, leaf, 64);
                    operands.extend([leaf, high].map(|half| self.out.resize(half, Type::I64, false)));
                } else {
                    operands.push(leaf);
                }
            }
        }
        let fact = unit.context.result().untested();
        let result = Repr::of(fact);
        let memory = in_register(result).is_none().then(|| self.scratch(result.count() * LEAF_BYTES as usize));
        operands.extend(memory.map(|memory| memory.base));
        let call = Call { second: in_register(result).unwrap_or(Type::Void), effect: Effect::Any };
        let status = if std::ptr::eq(unit, self.unit) && self.convention == Convention::Fast {
            self.out.emit(Op::CallSelf(call), &operands, Type::I8)
        } else {
            operands.insert(0, self.entry_of(unit));
            self.out.emit(Op::Call(call), &operands, Type::I8)
        };
        let second = (call.second != Type::Void).then(|| self.out.emit(Op::SecondResult, &[status], call.second));
        self.check(status, |_| {});
        let leaves: Operands = match memory.map(|memory| Address::guarded(memory.base, 0, Region::Stack)) {
            Some(memory) => (0..)
                .zip(result.leaves())
                .map(|(number, ty)| self.out.load(ty, memory.plus(number * LEAF_BYTES)))
                .collect(),
            None => second.into_iter().map(|leaf| self.out.refine(leaf)).collect(),
        };
        Held::of(fact, &leaves)
    }

    /// A callee is compiled at its first call, and its entry changes when it moves up a tier.
    fn entry_of(&mut self, unit: &'static Unit) -> Id {
        let cell = self.out.symbol("entry", &unit.entry);
        let entry = self.out.load(Type::Ptr, Address::guarded(cell, 0, Region::Volatile));
        if unit.is_compiled() {
            return entry;
        }
        let (is_compiled, thread) = (self.out.test_with(Test::NotEqual, entry, 0), self.thread);
        let compile = |out: &mut super::Assembler| {
            let unit = out.symbol("unit", unit);
            out.help(to::compile(), &[thread, unit])
        };
        self.out.either(is_compiled, true, |_| entry, compile)
    }

    /// Calls a helper that takes the thread, a subject, boxed values with their count, and more.
    pub(super) fn call_boxed(
        &mut self,
        helper: Helper,
        subject: Id,
        values: &[Held],
        more: &[Id],
        result: Fact,
    ) -> Held {
        let words: Vec<Id> = values.iter().map(|value| self.boxed(value)).collect();
        let memory = self.scratch(8 * words.len());
        (0..).zip(&words).for_each(|(number, &word)| self.out.store(memory.plus(8 * number), word));
        let count = self.out.int(words.len() as i64);
        let word = self.out.help(helper, &[&[self.thread, subject, memory.base, count], more].concat());
        if result == Fact::Never {
            self.fail();
            return Held::absent();
        }
        let word = self.checked(word);
        self.accept(word, result)
    }
}
