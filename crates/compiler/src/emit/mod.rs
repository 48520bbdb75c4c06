//! From typed SSA to the low-level IR. Layouts, boxing, barriers and calling conventions are decided here, once.
//!
//! An immutable value is held as its scalars, and a small union as a tag beside them, so neither touches memory until
//! something needs its box.

mod arithmetic;
mod arrays;
mod assembler;
mod boxing;
mod builtins;
mod calls;
mod foreign;
mod guesses;
mod helpers;
mod literals;
mod memory;
mod repr;
mod tests_of_type;

use limpid_builtins::Fact;
use limpid_ir::low::{self, Region, Test, Type};
use limpid_ir::{Block, Edge, Exit, Id, Operands};

use crate::Unit;
use crate::escape::{Escapes, Home};
use crate::typed::{self, Op};
use assembler::{Address, Assembler, Helper};
use helpers::to;
use repr::Repr;

/// How a function is entered. Each takes the thread first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// Takes the leaves of the arguments. Gives a status, with one leaf or after storing more through a last argument.
    Fast,
    /// As `limpid_interp::BoxedEntry`.
    Boxed,
    /// Takes the interpreter's slots, and gives a status and the statement to go on from.
    Loop,
}

/// A value in registers, and what is known of it.
#[derive(Clone)]
struct Held {
    repr: Repr,
    leaves: Operands,
    fact: Fact,
    /// The box that it was taken out of, which saves making another.
    boxed: Option<Id>,
}

struct Emitter<'a> {
    unit: &'static Unit,
    source: &'a typed::Function,
    convention: Convention,
    out: Assembler,
    thread: Id,
    /// The result's address, or the interpreter's slots.
    outer_memory: Option<Id>,
    /// For each typed value, its leaves and a block after which they are all available.
    values: Vec<Option<(Held, Block)>>,
    /// The copies in the frame of tuples that are indexed by a variable.
    spills: foldhash::HashMap<Id, Address>,
    blocks: Vec<Block>,
    guesses: foldhash::HashMap<Id, Repr>,
    homes: foldhash::HashMap<Id, Home>,
    /// The objects that certainly lie in the frame, and so need no barrier.
    in_frame: foldhash::HashSet<Id>,
    /// Whether the block in hand can only throw.
    is_doomed: bool,
    /// Where the instruction in hand goes if it throws, when that is not out of the function.
    handler: Option<Block>,
    /// Takes the frames to add to the trace, and returns the failure.
    failure: Block,
    /// For arguments and results on their way through memory.
    scratch: Address,
    results: Vec<Type>,
}

pub fn emit(unit: &'static Unit, source: &typed::Function, escapes: &Escapes, convention: Convention) -> low::Function {
    let mut out = Assembler::new();
    let thread = out.graph.add_parameter(Block::ENTRY, Type::Ptr);
    let (failure, scratch) = (out.cold_block(), out.stack_slot(8));
    let blocks = source.graph.blocks.iter().map(|block| out.graph.add_block(block.is_cold)).collect();
    let results = match convention {
        Convention::Fast => calls::results(Repr::of(unit.context.result())),
        Convention::Boxed => vec![Type::Ptr],
        Convention::Loop => vec![Type::I8, Type::I64],
    };
    let (values, spills) = (vec![None; source.graph.nodes.len()], Default::default());
    let order = source.graph.reverse_postorder();
    let mut emitter = Emitter {
        unit,
        source,
        convention,
        out,
        thread,
        outer_memory: None,
        values,
        spills,
        blocks,
        guesses: guesses::representations(&source.graph, &order),
        homes: escapes.homes(),
        in_frame: Default::default(),
        is_doomed: false,
        handler: None,
        failure,
        scratch,
        results,
    };
    emitter.enter_function();
    order[1..].iter().for_each(|&block| emitter.declare_parameters(block));
    for block in order {
        emitter.is_doomed = escapes.doomed.contains(&block);
        emitter.block(block);
    }
    emitter.return_failure();
    let prefix = if convention == Convention::Boxed { "jfptr" } else { "julia" };
    low::Function { name: format!("{prefix}_{}", unit.name()), graph: emitter.out.graph, results: emitter.results }
}

impl Held {
    fn new(repr: Repr, leaves: &[Id], fact: Fact) -> Held {
        Held { repr, leaves: Operands::from_slice(leaves), fact, boxed: None }
    }

    fn of(fact: Fact, leaves: &[Id]) -> Held {
        Held::new(Repr::of(fact), leaves, fact)
    }

    fn known(value: limpid_heap::Value) -> Held {
        Held::of(Fact::exactly(value), &[])
    }

    fn nothing() -> Held {
        Held::known(limpid_heap::Value::NOTHING)
    }

    fn absent() -> Held {
        Held::of(Fact::Never, &[])
    }

    fn truth(truth: Id) -> Held {
        Held::of(Fact::truth(None), &[truth])
    }

    fn int(number: Id) -> Held {
        Held::of(Fact::known(limpid_object::Known::Int64), &[number])
    }
}

impl Emitter<'_> {
    fn define(&mut self, id: Id, held: Held) {
        self.values[id.index()] = Some((held, self.out.block));
    }

    fn home(&self, id: Id) -> Home {
        self.homes.get(&id).copied().unwrap_or(Home::Heap)
    }

    fn held(&self, id: Id) -> Held {
        match self.source.graph[id].op {
            Op::Constant(value) => Held::known(value),
            _ => self.values[id.index()].as_ref().map_or_else(Held::absent, |defined| defined.0.clone()),
        }
    }

    fn parameter_repr(&self, parameter: Id) -> Repr {
        self.guesses.get(&parameter).copied().unwrap_or_else(|| Repr::of(self.source.graph[parameter].ty))
    }

    fn declare_parameters(&mut self, block: Block) {
        self.out.block = self.blocks[block.index()];
        for &parameter in &self.source.graph[block].parameters {
            let (fact, repr) = (self.source.graph[parameter].ty, self.parameter_repr(parameter));
            let leaves: Operands =
                repr.leaves().iter().map(|&ty| self.out.graph.add_parameter(self.out.block, ty)).collect();
            self.define(parameter, Held::new(repr, &leaves, fact));
        }
    }

    fn block(&mut self, block: Block) {
        let data = &self.source.graph[block];
        self.out.block = self.blocks[block.index()];
        for &id in &data.body {
            self.handler = match &data.exit {
                Exit::Try(edges) if data.body.last() == Some(&id) => Some(self.edge(&edges[1], true)),
                _ => None,
            };
            self.out.origin = self.source.graph[id].origin;
            let held = self.instruction(id);
            if self.source.graph[id].ty == Fact::Never {
                self.out.end(Exit::Unreachable);
            }
            self.define(id, held);
            self.handler = None;
        }
        match &data.exit {
            Exit::Jump(edge) => self.follow(edge),
            Exit::Try(edges) => self.follow(&edges[0]),
            Exit::Branch(condition, edges) => {
                let condition = self.scalar(&self.held(*condition), Fact::truth(None));
                let [when_true, when_false] = [0, 1].map(|side| self.edge(&edges[side], false));
                self.out.branch(condition, when_true, when_false);
            }
            Exit::Return(values) => self.return_value(&self.held(values[0])),
            Exit::Switch(..) | Exit::Unreachable => self.out.end(Exit::Unreachable),
        }
    }

    fn follow(&mut self, edge: &Edge) {
        let mut leaves = Operands::new();
        for (&argument, &parameter) in edge.arguments.iter().zip(&self.source.graph[edge.target].parameters) {
            leaves.extend(self.convert(&self.held(argument), self.parameter_repr(parameter)));
        }
        self.out.jump(self.blocks[edge.target.index()], &leaves);
    }

    /// A block with no parameters that follows the edge.
    fn edge(&mut self, edge: &Edge, is_cold: bool) -> Block {
        if edge.arguments.is_empty() {
            return self.blocks[edge.target.index()];
        }
        let start = self.out.graph.add_block(is_cold || self.out.is_cold() || self.source.graph[edge.target].is_cold);
        self.within(start, |emitter| emitter.follow(edge));
        start
    }

    /// Fills another block, and comes back.
    fn within(&mut self, block: Block, fill: impl FnOnce(&mut Self)) {
        let here = std::mem::replace(&mut self.out.block, block);
        fill(self);
        self.out.block = here;
    }

    /// Ends the block: an exception is on its way.
    fn fail(&mut self) {
        let frames: &'static &'static [_] = Box::leak(Box::new(&*self.source.frames(self.out.origin).leak()));
        let frames = self.out.symbol("frames", frames);
        match self.handler {
            Some(handler) => {
                self.out.help(to::pass_through(), &[frames]);
                self.out.jump(handler, &[]);
            }
            None => self.out.jump(self.failure, &[frames]),
        }
    }

    /// Goes on if the condition holds. Otherwise `raise` throws.
    fn check(&mut self, condition: Id, raise: impl FnOnce(&mut Self)) {
        if self.out.bits(condition) != Some(1) {
            let failed = self.out.unless(condition, true);
            self.within(failed, |emitter| {
                raise(emitter);
                emitter.fail();
            });
        }
    }

    fn check_or_throw(&mut self, condition: Id, helper: Helper, arguments: &[Id]) {
        self.check(condition, |emitter| _ = emitter.out.help(helper, &[&[emitter.thread], arguments].concat()));
    }

    /// The word that a helper gave, unless it threw.
    fn checked(&mut self, word: Id) -> Id {
        let is_defined = self.out.test_with(Test::NotEqual, word, 0);
        self.check(is_defined, |_| {});
        self.out.refine(word)
    }

    fn instruction(&mut self, id: Id) -> Held {
        let node = &self.source.graph[id];
        let operands: Vec<Held> = node.operands.iter().map(|&operand| self.held(operand)).collect();
        match node.op {
            Op::Parameter | Op::Constant(_) | Op::Undefined => return self.held(id),
            Op::Template(template) => return self.literal(template, self.home(id), node.ty),
            Op::Narrow => return self.narrow(&operands[0], node.ty),
            Op::Builtin(builtin, is_unchecked) => return self.builtin(id, builtin, &operands, is_unchecked),
            Op::Invoke(unit) => return self.invoke(unit, &operands),
            Op::Dynamic(site, is_inbounds) => {
                let (site, is_inbounds) = (self.out.symbol("site", site), self.out.truth(is_inbounds));
                let helper = if self.is_doomed { to::dispatch_before_throw() } else { to::dispatch() };
                return self.call_boxed(helper, site, &operands, &[is_inbounds], node.ty);
            }
            Op::Missed(site) => {
                let (site, unit) = (self.out.symbol("site", site), self.out.symbol("unit", self.unit));
                return self.call_boxed(to::dispatch_missed(), site, &operands, &[unit], node.ty);
            }
            Op::Service(service) => {
                let service = self.out.symbol(service.name, Box::leak(Box::new(service)));
                return self.call_boxed(to::service(), service, &operands, &[], node.ty);
            }
            Op::Global(binding) => {
                let cell = self.out.word(binding.value());
                let word = self.out.load(Type::Ptr, Address::safe(cell, 0, Region::Global));
                // A global never becomes undefined again.
                if binding.contents().is_some() {
                    return self.accept(word, node.ty);
                }
                let is_defined = self.out.test_with(Test::NotEqual, word, 0);
                self.check_or_throw(is_defined, to::throw_undefined_global(), &[cell]);
                let word = self.out.refine(word);
                return self.accept(word, node.ty);
            }
            Op::SetGlobal(binding) => {
                let (cell, word) = (self.out.word(binding.value()), self.boxed(&operands[0]));
                let at = Address::safe(cell, 0, Region::Global);
                self.out.store(at, word);
                self.barrier(|_| cell, at, 8, &[word]);
            }
            Op::SetSlot(slot) => {
                let (is_defined, joined) =
                    (self.scalar(&operands[1], Fact::truth(None)), self.out.meeting(&[Type::Ptr]));
                let (empty, null) = (self.out.unless(is_defined, false), self.out.constant(Type::Ptr, 0));
                self.within(empty, |emitter| emitter.out.jump(joined, &[null]));
                let word = self.boxed(&operands[0]);
                self.out.jump(joined, &[word]);
                let word = self.out.enter(joined)[0];
                self.out.store(self.interpreter_slot(slot), word);
            }
            Op::Poll => self.poll(),
            Op::SimdLoop => _ = self.out.emit(low::Op::SimdLoop, &[], Type::Void),
        }
        Held::nothing()
    }

    fn poll(&mut self) {
        let frame = self.out.emit(low::Op::FrameAddress, &[], Type::I64);
        let limit = self.out.load(Type::I64, Address::guarded(self.thread, 0, Region::Volatile));
        let must_stop = self.out.test(Test::Less, frame, limit);
        let (stop, next) = (self.out.cold_block(), self.out.new_block());
        self.out.branch(must_stop, stop, next);
        self.out.block = stop;
        let may_go_on = self.out.help(to::poll(), &[self.thread, frame]);
        self.check(may_go_on, |_| {});
        self.out.jump(next, &[]);
        self.out.block = next;
    }
}

const _: () = assert!(std::mem::offset_of!(limpid_heap::Mutator, poll_limit) == 0);
