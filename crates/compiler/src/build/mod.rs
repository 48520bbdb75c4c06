//! From linear code to typed SSA, inlining on the way.
//!
//! This is a partial evaluator. Each call is resolved afresh from the facts of its SSA operands, which may be sharper
//! than inference found them, so constants fold and branches drop as the graph is built. Inference supplies what one
//! pass cannot see: the facts at loop headers, the results of calls that stay calls, and the cost of inlining.

mod calls;
mod literals;
mod services;

use limpid_builtins::{Builtin, Fact};
use limpid_heap::{Value, pin};
use limpid_interp::Specialization;
use limpid_ir::{Block, Exit, Graph, Id, Operands};
use limpid_lower::code::{Operand, Slot, Statement};
use limpid_object::errors::Frame as TraceFrame;
use limpid_object::*;

use crate::Unit;
use crate::infer::{Context, Inference, Start};
use crate::structure::{assigns, written};
use crate::typed::{Function, Op, Service, Typed};

/// A slot's value, and whether it is defined.
type Held = [Id; 2];

/// An open block that is to jump somewhere, with the values that it brings.
type Arrival = (Block, Vec<Id>);

/// One body on its way into the graph.
struct Frame {
    context: &'static Context,
    /// What the interpreter saw when it ran this body.
    profile: Option<&'static Specialization>,
    is_inbounds: bool,
    slots: Vec<Held>,
    /// For each block of the body, the edges that lead forward to it.
    arrivals: Vec<Vec<Arrival>>,
    /// For each loop header, its block in the graph.
    headers: Vec<Option<Block>>,
    returns: Vec<Arrival>,
    /// Each slot that a literal was made into, with its statement.
    literals: Vec<(Slot, usize)>,
    statement: usize,
    /// The origin of the call that is being inlined.
    called_from: Option<u32>,
}

pub struct Builder {
    unit: &'static Unit,
    inference: Inference,
    graph: Graph<Typed>,
    origins: Vec<(TraceFrame, Option<u32>)>,
    /// The origin of the statement in hand, once an instruction has needed it.
    origin: Option<u32>,
    frames: Vec<Frame>,
    /// None where control cannot reach.
    current: Option<Block>,
    is_cold: bool,
    undefined: Id,
    truths: [Id; 2],
}

pub fn build(unit: &'static Unit, world: World) -> Function {
    let mut graph = Graph::<Typed>::default();
    let undefined = graph.add_node(Op::Undefined, &[], Fact::Never, 0);
    let truths =
        [Value::FALSE, Value::TRUE].map(|truth| graph.add_node(Op::Constant(truth), &[], Fact::Constant(truth), 0));
    let (Start::Call(facts) | Start::Loop(_, facts)) = unit.context.start;
    let parameters: Vec<Id> = facts.iter().map(|&fact| graph.add_parameter(Block::ENTRY, fact)).collect();
    let mut builder = Builder {
        unit,
        inference: Inference::new(world),
        graph,
        origins: Vec::new(),
        origin: None,
        frames: Vec::new(),
        current: Some(Block::ENTRY),
        is_cold: false,
        undefined,
        truths,
    };
    let arguments: Vec<Id> = parameters.iter().map(|&parameter| builder.settled(parameter)).collect();
    for (block, values) in builder.body(unit.context, &arguments, unit.is_inbounds) {
        builder.graph[block].exit = Exit::Return(Operands::from_slice(&values));
    }
    builder.inference.dependencies.into_iter().for_each(|dependency| unit.validity.add(dependency));
    Function { graph: builder.graph, origins: builder.origins }
}

impl Builder {
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a body is being built")
    }

    fn fact(&self, value: Id) -> Fact {
        self.graph[value].ty
    }

    fn constant(&mut self, value: Value) -> Id {
        match value.as_bool() {
            Some(truth) => self.truths[usize::from(truth)],
            None => self.graph.add_node(Op::Constant(pin(value)), &[], Fact::Constant(value), 0),
        }
    }

    /// The constant that a value is known to be, else the value.
    fn settled(&mut self, value: Id) -> Id {
        match self.fact(value) {
            Fact::Constant(constant) if !self.graph.is_constant(value) => self.constant(constant),
            Fact::Never => self.undefined,
            _ => value,
        }
    }

    fn origin(&mut self) -> u32 {
        if self.origin.is_none() {
            let frame = self.frames.last().expect("a body is being built");
            self.origins.push((frame.context.body.frame(frame.statement), frame.called_from));
            self.origin = Some(self.origins.len() as u32 - 1);
        }
        self.origin.unwrap_or_default()
    }

    fn new_block(&mut self) -> Block {
        self.graph.add_block(self.is_cold)
    }

    /// Appends an instruction. Control does not go on if it gives no value.
    fn emit(&mut self, op: Op, operands: &[Id], fact: Fact) -> Id {
        let Some(block) = self.current else { return self.undefined };
        let origin = self.origin();
        let value = self.graph.append(block, op, operands, fact.untested(), origin);
        let handler = |frame: &Frame| frame.context.body.handler(frame.statement);
        if let Some(level) = self.frames.iter().rposition(|frame| handler(frame).is_some()).filter(|_| op.may_throw()) {
            let (next, failed) = (self.new_block(), self.graph.add_block(true));
            self.graph[block].exit = Exit::Try(Box::new([next.edge(), failed.edge()]));
            self.current = Some(failed);
            self.jump_in(level, handler(&self.frames[level]).expect("the frame has one") as usize);
            self.current = Some(next);
        }
        if fact == Fact::Never {
            self.graph[block].is_cold = true;
            self.current = None;
        }
        self.settled(value)
    }

    fn service(&mut self, service: Service, operands: &[Id], fact: Fact) -> Id {
        self.emit(Op::Service(service), operands, fact)
    }

    /// The value, where it is known to satisfy this fact too.
    fn narrow(&mut self, value: Id, known: Fact) -> Id {
        let (own, known) = (self.fact(value), known.untested());
        let sharpest = match (own, known) {
            _ if own == known => own,
            (Fact::Never, _) | (_, Fact::Never) => return self.undefined,
            (_, Fact::Constant(_)) if own.constant().is_none() && known.is_within(own.ty()) => known,
            (Fact::Type(ty), Fact::Fields(..)) if known.is_within(ty) => known,
            _ => own.meet(known.ty()),
        };
        match sharpest {
            _ if sharpest == own => value,
            Fact::Constant(constant) => self.constant(constant),
            _ => self.emit(Op::Narrow, &[value], sharpest),
        }
    }

    /// Ends the current block on a condition, and gives the open blocks for true and for false.
    fn fork(&mut self, condition: Id) -> [Option<Block>; 2] {
        let Some(block) = self.current.take() else { return [None, None] };
        match self.fact(condition).constant() {
            Some(Value::TRUE) => [Some(block), None],
            Some(_) => [None, Some(block)],
            None => {
                let sides = [self.new_block(), self.new_block()];
                self.graph[block].exit = Exit::Branch(condition, Box::new(sides.map(Block::edge)));
                sides.map(Some)
            }
        }
    }

    /// Goes on in one block that all these lead to, and gives the values that they bring.
    fn merge(&mut self, mut arrivals: Vec<Arrival>) -> Option<Vec<Id>> {
        if arrivals.len() < 2 {
            let only = arrivals.pop();
            self.current = only.as_ref().map(|arrival| arrival.0);
            return only.map(|arrival| arrival.1);
        }
        let joined = self.new_block();
        let mut edges = vec![joined.edge(); arrivals.len()];
        let values = (0..arrivals[0].1.len()).map(|position| {
            let brought = || arrivals.iter().map(move |arrival| arrival.1[position]);
            if brought().all(|value| value == arrivals[0].1[position]) {
                return arrivals[0].1[position];
            }
            match brought().fold(Fact::Never, |fact, value| fact.join(self.fact(value))) {
                Fact::Constant(constant) => self.constant(constant),
                fact => {
                    edges.iter_mut().zip(brought()).for_each(|(edge, value)| edge.arguments.push(value));
                    self.graph.add_parameter(joined, fact)
                }
            }
        });
        let values = values.collect();
        arrivals.iter().zip(edges).for_each(|(arrival, edge)| self.graph[arrival.0].exit = Exit::Jump(edge));
        self.current = Some(joined);
        Some(values)
    }

    fn jump(&mut self, label: usize) {
        self.jump_in(self.frames.len() - 1, label);
    }

    /// Ends the current block with a jump within the frame at this level.
    fn jump_in(&mut self, level: usize, label: usize) {
        let context = self.frames[level].context;
        let (target, live) =
            (context.structure.block_at(label), &context.structure.blocks[context.structure.block_at(label)].live);
        if context.leaves_at(target) {
            return self.leave_loop(label, live);
        }
        let findings = context.findings();
        let mut values = Vec::with_capacity(2 * live.len());
        let Some(entry) = findings.entries[target].as_deref() else { return self.current = None };
        for (&slot, &known) in live.iter().zip(entry) {
            let [value, is_defined] = self.frames[level].slots[slot as usize];
            // What is known on every edge holds on this one, but only a loop needs it here: others narrow once merged.
            let is_loop = context.structure.blocks[target].loop_end.is_some();
            values.extend([if is_loop { self.narrow(value, known) } else { value }, is_defined]);
        }
        let Some(block) = self.current.take() else { return };
        match self.frames[level].headers[target] {
            Some(header) => self.graph[block].exit = Exit::Jump(header.with(&values)),
            None => self.frames[level].arrivals[target].push((block, values)),
        }
    }

    /// Hands a running loop's slots back to the interpreter, with the statement to go on from.
    fn leave_loop(&mut self, label: usize, live: &[Slot]) {
        let context = self.unit.context;
        let Start::Loop(header, _) = context.start else { return };
        let span = &context.structure.blocks[header];
        let inside = &context.body.code.statements[span.start..span.region_end];
        for &slot in live.iter().filter(|&&slot| assigns(inside, slot)) {
            let held = self.frames[0].slots[slot as usize];
            self.emit(Op::SetSlot(slot), &held, Fact::Constant(Value::NOTHING));
        }
        let label = self.constant(Value::int(label as i64));
        self.frames[0].returns.extend(self.current.take().map(|block| (block, vec![label])));
    }

    /// Builds a body from the current block, and gives the open blocks in which it returns.
    fn body(&mut self, context: &'static Context, arguments: &[Id], is_inbounds: bool) -> Vec<Arrival> {
        let (code, blocks) = (&context.body.code, &context.structure.blocks);
        let called_from = (!self.frames.is_empty()).then(|| self.origin());
        let profile = if self.frames.is_empty() { self.unit.profile } else { None };
        self.frames.push(Frame {
            context,
            profile: profile.or_else(|| self.profile_of(context, arguments)),
            is_inbounds,
            slots: vec![[self.undefined, self.truths[0]]; code.slot_names.len()],
            arrivals: vec![Vec::new(); blocks.len()],
            headers: vec![None; blocks.len()],
            returns: Vec::new(),
            literals: Vec::new(),
            statement: 0,
            called_from,
        });
        self.origin = None;
        let first = match context.start {
            Start::Call(_) => {
                let fixed = code.argument_count as usize - usize::from(code.is_vararg);
                (0..).zip(&arguments[..fixed]).for_each(|(slot, &value)| self.write(slot, value));
                if code.is_vararg {
                    let rest = self.builtin(Builtin::Tuple, &arguments[fixed..]);
                    self.write(fixed as Slot, rest);
                }
                if called_from.is_none() {
                    self.emit(Op::Poll, &[], Fact::Constant(Value::NOTHING));
                }
                0
            }
            Start::Loop(header, _) => {
                blocks[header].live.iter().zip(arguments).for_each(|(&slot, &value)| self.write(slot, value));
                header
            }
        };
        self.jump(blocks[first].start);
        let was_cold = self.is_cold;
        for block in first..blocks.len() {
            self.is_cold = was_cold;
            self.block(context, block);
        }
        (self.is_cold, self.origin) = (was_cold, called_from);
        self.frames.pop().expect("the frame was pushed").returns
    }

    fn write(&mut self, slot: Slot, value: Id) {
        let held = [value, self.truths[usize::from(value != self.undefined)]];
        self.frame().slots[slot as usize] = held;
    }

    fn read(&mut self, operand: Operand) -> Id {
        match operand {
            Operand::Slot(slot) => self.frame().slots[slot as usize][0],
            Operand::Constant(index) => {
                let value = self.frame().context.body.constant(index);
                self.constant(value)
            }
        }
    }

    fn block(&mut self, context: &'static Context, block: usize) {
        let (span, findings) = (&context.structure.blocks[block], context.findings());
        let Some(entry) = findings.entries[block].as_deref() else { return };
        let arrivals = std::mem::take(&mut self.frame().arrivals[block]);
        (self.frame().statement, self.origin) = (span.start, None);
        let values = match span.loop_end {
            Some(_) => self.loop_header(block, entry, arrivals),
            None => self.merge(arrivals),
        };
        let Some(values) = values else { return };
        for ((&slot, &known), held) in span.live.iter().zip(entry).zip(values.chunks(2)) {
            self.frame().slots[slot as usize] = [self.narrow(held[0], known), held[1]];
        }
        if span.loop_end.is_some() {
            self.emit(Op::Poll, &[], Fact::Constant(Value::NOTHING));
        }
        let is_value = |index: &usize| matches!(context.body.code.statements[*index], Statement::Call { .. });
        self.is_cold |= (span.start..span.end).filter(is_value).any(|index| findings.values[index] == Fact::Never);
        self.current.inspect(|&block| self.graph[block].is_cold |= self.is_cold && block != Block::ENTRY);
        for index in span.start..span.end {
            if self.current.is_none() {
                return;
            }
            (self.frame().statement, self.origin) = (index, None);
            self.statement(context, index, findings.values[index]);
        }
        if self.current.is_some() {
            self.jump(span.end);
        }
    }

    /// Every live slot becomes a parameter. Those that the loop never changes go on as the values that they came as.
    fn loop_header(&mut self, block: usize, entry: &[Fact], arrivals: Vec<Arrival>) -> Option<Vec<Id>> {
        let context = self.frame().context;
        let span = &context.structure.blocks[block];
        let end = span.loop_end?;
        let has_side_entry =
            self.frame().arrivals[block..=context.structure.block_at(end - 1)].iter().any(|edges| !edges.is_empty())
                || context.structure.blocks[block + 1..]
                    .iter()
                    .any(|inner| inner.start < end && inner.loop_end.is_some_and(|inner| inner > end));
        let first = self.merge(arrivals);
        if first.is_none() && !has_side_entry {
            return None;
        }
        let header = self.new_block();
        let inside = &context.body.code.statements[span.start..end];
        let mut values = Vec::new();
        for (position, (&slot, &known)) in span.live.iter().zip(entry).enumerate() {
            let parameters = [known.untested(), Fact::truth(None)].map(|fact| self.graph.add_parameter(header, fact));
            let is_kept = !has_side_entry && !assigns(inside, slot);
            let is_defined = if context.structure.tested[slot as usize] { parameters[1] } else { self.truths[1] };
            match first.as_ref().filter(|_| is_kept) {
                Some(first) => values.extend(&first[2 * position..][..2]),
                None => values.extend([self.settled(parameters[0]), is_defined]),
            }
        }
        if let Some((block, first)) = self.current.zip(first) {
            self.graph[block].exit = Exit::Jump(header.with(&first));
        }
        self.frame().headers[block] = Some(header);
        self.current = Some(header);
        Some(values)
    }

    /// Goes on only if the condition holds, and otherwise has the service throw.
    fn require(&mut self, condition: Id, otherwise: Service, operands: &[Id]) {
        let [holds, fails] = self.fork(condition);
        self.current = fails;
        self.service(otherwise, operands, Fact::Never);
        self.current = holds;
    }

    fn statement(&mut self, context: &'static Context, index: usize, known: Fact) {
        let body = context.body;
        let statement = &body.code.statements[index];
        let nothing = Fact::Constant(Value::NOTHING);
        let parameter = |index: u32| {
            Some(context.static_parameters[index as usize]).filter(|value| value.cast::<TypeVar>().is_none())
        };
        let value = match *statement {
            Statement::Move { from, .. } => self.read(from),
            Statement::Call { to, ref arguments, inbounds, inlining } => {
                let values: Operands = arguments.iter().map(|&argument| self.read(argument)).collect();
                let is_inbounds = inbounds || self.frame().is_inbounds && body.code.flags.propagate_inbounds;
                let literal = self.literal(arguments, &values, known);
                self.frame().literals.extend(literal.map(|_| (to, index)));
                let value = literal.unwrap_or_else(|| self.call_statement(&values, is_inbounds, inlining, known));
                self.narrow(value, known)
            }
            Statement::Global { name, .. } => self.global(body.global(name).0, body.global(name).1),
            Statement::SetGlobal { name, from } => {
                let value = self.read(from);
                return self.set_global(body.global(name).0, body.global(name).1, value);
            }
            Statement::StaticParameter { index, .. } => match parameter(index) {
                Some(value) => self.constant(value),
                None => {
                    let name = self.read(Operand::Constant(body.code.static_parameter_names[index as usize]));
                    self.service(services::UNDEFINED_STATIC_PARAMETER, &[name], Fact::Never)
                }
            },
            Statement::IsStaticParameterDefined { index, .. } => self.truths[usize::from(parameter(index).is_some())],
            Statement::CheckDefined { slot } => {
                let [value, is_defined] = self.frame().slots[slot as usize];
                let name = self.constant(
                    body.code.slot_names[slot as usize].map_or(Symbol::new("_"), |name| body.constant(name)).value(),
                );
                self.require(is_defined, services::UNDEFINED_LOCAL, &[name]);
                let value = if self.graph.is_constant(is_defined) {
                    value
                } else {
                    self.emit(Op::Narrow, &[value], self.fact(value))
                };
                return self.write(slot, value);
            }
            Statement::IsDefined { slot, .. } => self.frame().slots[slot as usize][1],
            Statement::Undefine { slot } => return self.write(slot, self.undefined),
            Statement::BoundsCheck { .. } => {
                let is_checked = !self.frame().is_inbounds;
                self.truths[usize::from(is_checked)]
            }
            Statement::Goto { target } => return self.jump(target as usize),
            Statement::GotoIfNot { condition, target } => {
                let condition = self.read(condition);
                let condition = self.boolean(condition);
                for (side, label) in self.fork(condition).into_iter().zip([index + 1, target as usize]) {
                    self.current = side;
                    side.inspect(|_| self.jump(label));
                }
                return;
            }
            Statement::Return { value } => {
                let arrival = (self.read(value), self.current.take());
                return self.frame().returns.extend(arrival.1.map(|block| (block, vec![arrival.0])));
            }
            Statement::Enter { .. } => self.service(services::EXCEPTION_DEPTH, &[], Fact::known(Known::Int64)),
            Statement::CurrentException { .. } => self.service(services::CURRENT_EXCEPTION, &[], Fact::any()),
            Statement::PopException { depth } => {
                let depth = self.read(Operand::Slot(depth));
                self.service(services::POP_EXCEPTION, &[depth], nothing)
            }
            Statement::SimdLoop => self.emit(Op::SimdLoop, &[], nothing),
            Statement::Leave | Statement::LatestWorld => return,
        };
        if value == self.undefined {
            self.current = None;
        }
        written(statement).into_iter().for_each(|slot| self.write(slot, value));
    }

    fn boolean(&mut self, condition: Id) -> Id {
        if self.fact(condition).is(Known::Bool) {
            return condition;
        }
        let is_boolean = self.isa(condition, Known::Bool.value());
        self.require(is_boolean, services::NOT_BOOLEAN, &[condition]);
        self.narrow(condition, Fact::truth(None))
    }

    fn global(&mut self, module: Module, name: Symbol) -> Id {
        match self.if_lasting(|inference| inference.global(module, name)) {
            Some(Resolved::Constant(value)) => self.constant(value),
            Some(Resolved::Variable(binding, declared)) => self.emit(Op::Global(binding), &[], Fact::of(declared)),
            _ => {
                let operands = [module.value(), name.value()].map(|value| self.constant(value));
                self.emit(Op::Builtin(Builtin::GetGlobal, false), &operands, Fact::any())
            }
        }
    }

    /// A variable stays one, and keeps its type, in every later world.
    fn set_global(&mut self, module: Module, name: Symbol, value: Id) {
        let nothing = Fact::Constant(Value::NOTHING);
        let mut arrivals = Vec::new();
        if let Some((binding, declared)) = module.own_variable(name) {
            let fits = self.isa(value, declared);
            let [fitting, other] = self.fork(fits);
            self.current = fitting;
            self.emit(Op::SetGlobal(binding), &[value], nothing);
            arrivals.extend(self.current.map(|block| (block, Vec::new())));
            self.current = other;
        }
        let operands = [self.constant(module.value()), self.constant(name.value()), value];
        self.service(services::SET_GLOBAL, &operands, nothing);
        arrivals.extend(self.current.map(|block| (block, Vec::new())));
        self.merge(arrivals);
    }

    /// Asks inference, and keeps the answer only if it holds in every world in which the unit has been found valid.
    fn if_lasting<T>(&mut self, ask: impl FnOnce(&mut Inference) -> T) -> Option<T> {
        let (before, (first, last)) = (self.inference.dependencies.len(), self.unit.validity.worlds());
        let answer = ask(&mut self.inference);
        let is_lasting = first == last
            || self.inference.dependencies[before..].iter().all(|each| each.holds_in(first) && each.holds_in(last));
        if !is_lasting {
            self.inference.dependencies.truncate(before);
        }
        is_lasting.then_some(answer)
    }
}
