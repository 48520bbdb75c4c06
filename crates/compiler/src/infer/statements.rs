//! Running one body on facts until those at its blocks settle.

use fixedbitset::FixedBitSet;
use limpid_builtins::{Builtin, Fact, described_type};
use limpid_heap::Value;
use limpid_lower::code::{Operand, Slot, Statement};
use limpid_object::*;

use super::{Callee, Context, Facts, Findings, Inference, Start};
use crate::structure::{assigns, written};

const LOOP_COST: u32 = 20;
const HANDLER_COST: u32 = 1000;

struct Run<'a> {
    inference: &'a mut Inference,
    context: &'static Context,
    slots: Vec<Fact>,
    /// The slots that may hold a test of another.
    tests: Vec<Slot>,
    pending: FixedBitSet,
    findings: Findings,
    costs: Vec<u32>,
    result: Fact,
}

pub(super) fn run(inference: &mut Inference, context: &'static Context) -> (Fact, Findings) {
    let (code, blocks) = (&context.body.code, &context.structure.blocks);
    let findings = Findings {
        entries: vec![None; blocks.len()],
        values: vec![Fact::Never; code.statements.len()],
        cost: 0,
        is_constant: true,
        untyped: Vec::new(),
    };
    let mut run = Run {
        inference,
        context,
        slots: vec![Fact::Never; code.slot_names.len()],
        tests: Vec::new(),
        pending: FixedBitSet::with_capacity(blocks.len()),
        findings,
        costs: vec![0; blocks.len()],
        result: Fact::Never,
    };
    match context.start {
        Start::Call(arguments) => {
            let fixed = code.argument_count as usize - usize::from(code.is_vararg);
            run.slots[..fixed].copy_from_slice(&arguments[..fixed]);
            if code.is_vararg {
                run.slots[fixed] = Builtin::Tuple.infer(&arguments[fixed..]);
            }
            run.flow_to(0);
        }
        Start::Loop(header, facts) => {
            blocks[header].live.iter().zip(facts).for_each(|(&slot, &fact)| run.slots[slot as usize] = fact);
            run.flow_to(blocks[header].start);
        }
    }
    while let Some(block) = run.pending.minimum() {
        run.pending.remove(block);
        run.costs[block] = run.block(block);
    }
    run.findings.cost = run.costs.iter().fold(0, |sum, &cost| sum.saturating_add(cost));
    run.findings.is_constant &= run.result.constant().is_some();
    (run.result, run.findings)
}

impl Run<'_> {
    fn read(&self, operand: Operand) -> Fact {
        match operand {
            Operand::Slot(slot) => self.slots[slot as usize],
            Operand::Constant(index) => Fact::exactly(self.context.body.constant(index)),
        }
    }

    fn write(&mut self, slot: Slot, fact: Fact) {
        for &holder in &self.tests {
            if matches!(self.slots[holder as usize], Fact::Test(test) if test.slot == slot) {
                self.slots[holder as usize] = Fact::truth(None);
            }
        }
        self.slots[slot as usize] = match fact {
            Fact::Test(test) if test.slot != slot => {
                self.tests.push(slot);
                fact
            }
            _ => fact.untested(),
        };
    }

    fn flow_to(&mut self, label: usize) {
        let block = self.context.structure.block_at(label);
        let span = &self.context.structure.blocks[block];
        if self.context.leaves_at(block) {
            return;
        }
        // A test keeps its meaning only while the slot that it tells of is carried along too.
        let carried = |&slot: &Slot| match self.slots[slot as usize] {
            Fact::Test(test) if span.loop_end.is_some() || !span.live.contains(&test.slot) => Fact::truth(None),
            fact => fact,
        };
        match &mut self.findings.entries[block] {
            Some(entry) => {
                for (known, fact) in entry.iter_mut().zip(span.live.iter().map(carried)) {
                    let joined = known.join(fact);
                    if std::mem::replace(known, joined) != joined {
                        self.pending.insert(block);
                    }
                }
            }
            None => {
                // A constant that a loop assigns to will hardly stay one, and trying it would cost a round.
                let inside = &self.context.body.code.statements[span.start..span.loop_end.unwrap_or(span.start)];
                let first = span.live.iter().map(|slot| match carried(slot) {
                    fact @ (Fact::Constant(_) | Fact::Fields(..)) if assigns(inside, *slot) => fact.widened(),
                    fact => fact,
                });
                self.findings.entries[block] = Some(first.collect());
                self.pending.insert(block);
            }
        }
    }

    /// Gives the cost of the block, which is nothing if it never ends.
    fn block(&mut self, block: usize) -> u32 {
        let (body, span) = (self.context.body, &self.context.structure.blocks[block]);
        self.tests.clear();
        for (&slot, &fact) in span.live.iter().zip(self.findings.entries[block].iter().flatten()) {
            self.slots[slot as usize] = fact;
            self.tests.extend(matches!(fact, Fact::Test(_)).then_some(slot));
        }
        let mut cost = if span.loop_end.is_some() { LOOP_COST } else { 0 };
        self.findings.is_constant &= span.loop_end.is_none();
        for index in span.start..span.end {
            let statement = &body.code.statements[index];
            if let Some(handler) = body.handler(index) {
                self.flow_to(handler as usize);
            }
            let fact = match *statement {
                Statement::Goto { target } => {
                    self.flow_to(target as usize);
                    return cost;
                }
                Statement::GotoIfNot { condition, target } => {
                    return cost + self.branch(self.read(condition), index + 1, target as usize);
                }
                Statement::Return { value } => {
                    let is_of_argument = |slot: Slot| {
                        slot + u32::from(body.code.is_vararg) < body.code.argument_count
                            && !self.context.structure.assigned[slot as usize]
                    };
                    self.result = self.result.join(match self.read(value) {
                        Fact::Test(test) if !is_of_argument(test.slot) => Fact::truth(None),
                        fact => fact,
                    });
                    return cost;
                }
                Statement::Call { ref arguments, .. } => {
                    self.call(arguments, span.throws_at.is_some_and(|at| index < at), &mut cost)
                }
                _ => self.simple(statement, &mut cost),
            };
            self.findings.values[index] = fact;
            if fact == Fact::Never {
                self.findings.is_constant = false;
                return 0;
            }
            if let Some(slot) = written(statement) {
                self.write(slot, if let Statement::Undefine { .. } = statement { Fact::Never } else { fact });
            }
        }
        self.flow_to(span.end);
        cost
    }

    fn branch(&mut self, condition: Fact, when_true: usize, when_false: usize) -> u32 {
        self.findings.is_constant &= condition.constant().and_then(Value::as_bool).is_some();
        for (truth, label) in [(true, when_true), (false, when_false)] {
            match condition {
                Fact::Test(test) => {
                    let (before, told) =
                        (self.slots[test.slot as usize], if truth { test.when_true } else { test.when_false });
                    let narrowed = if told.is_within(before.ty()) && before.constant().is_none() {
                        told
                    } else {
                        before.meet(told.ty())
                    };
                    if narrowed != Fact::Never {
                        self.slots[test.slot as usize] = narrowed;
                        self.flow_to(label);
                        self.slots[test.slot as usize] = before;
                    }
                }
                Fact::Constant(value) if value != Value::bool(truth) => {}
                _ if condition.meet(Known::Bool.value()) == Fact::Never => {}
                _ => self.flow_to(label),
            }
        }
        u32::from(condition.constant().is_none())
    }

    fn simple(&mut self, statement: &Statement, cost: &mut u32) -> Fact {
        let parameter = |index: u32| self.context.static_parameters[index as usize];
        let done = Fact::Constant(Value::NOTHING);
        let fact = match *statement {
            Statement::Move { from, .. } => return self.read(from),
            Statement::Undefine { .. } | Statement::SimdLoop => return done,
            Statement::Global { name, .. } => {
                let (module, name) = self.context.body.global(name);
                match self.inference.global(module, name) {
                    Resolved::Constant(value) => return Fact::exactly(value),
                    Resolved::Variable(_, declared) => Fact::of(declared),
                    Resolved::Undefined => Fact::any(),
                }
            }
            Statement::StaticParameter { index, .. } if !has_free_variables(parameter(index)) => {
                return Fact::exactly(parameter(index));
            }
            Statement::IsStaticParameterDefined { index, .. } if !has_free_variables(parameter(index)) => {
                return Fact::truth(Some(true));
            }
            Statement::StaticParameter { .. } | Statement::CurrentException { .. } => Fact::any(),
            Statement::CheckDefined { slot } if self.slots[slot as usize] == Fact::Never => Fact::Never,
            Statement::IsDefined { slot, .. } if self.slots[slot as usize] == Fact::Never => Fact::truth(Some(false)),
            Statement::IsStaticParameterDefined { .. }
            | Statement::IsDefined { .. }
            | Statement::BoundsCheck { .. } => Fact::truth(None),
            Statement::Enter { .. } => {
                *cost += HANDLER_COST;
                Fact::known(Known::Int64)
            }
            _ => done,
        };
        self.findings.is_constant = false;
        *cost += 1;
        fact
    }

    fn call(&mut self, operands: &[Operand], prepares_throw: bool, cost: &mut u32) -> Fact {
        let facts: Facts = operands.iter().map(|&operand| self.read(operand)).collect();
        if facts.contains(&Fact::Never) {
            return Fact::Never;
        }
        let is_builtin = facts[0].constant().and_then(Builtin::of).is_some_and(|builtin| builtin != Builtin::Splat);
        let callee =
            if prepares_throw && !is_builtin { Callee::Dynamic(Fact::any()) } else { self.inference.resolve(&facts) };
        *cost = cost.saturating_add(callee.cost());
        if !prepares_throw {
            self.note_untyped(&callee);
        }
        self.findings.is_constant &= matches!(callee, Callee::Constant(_));
        self.narrowing(&callee, operands, &facts).unwrap_or_else(|| match callee {
            // Only these pass a test through with its slot still the caller's.
            Callee::Builtin(..) => callee.result(),
            _ => callee.result().untested(),
        })
    }

    fn note_untyped(&mut self, callee: &Callee) {
        let body = self.context.body;
        let is_own =
            || body.method.is_some_and(|method| !method.value().object().is_some_and(|object| object.is_in_image()));
        let bodies = match callee {
            Callee::Dynamic(_) | Callee::Generic(..) | Callee::Method(_, false) if is_own() => vec![body],
            Callee::Method(context, _) => context.findings().untyped.clone(),
            Callee::Split(_, cases) => return cases.iter().for_each(|case| self.note_untyped(&case.1)),
            Callee::Splat(_, callee) => return self.note_untyped(callee),
            _ => return,
        };
        for body in bodies {
            if !body.has_run.get() && !self.findings.untyped.iter().any(|&known| std::ptr::eq(known, body)) {
                self.findings.untyped.push(body);
            }
        }
    }

    /// The test that a call makes of one of its arguments.
    fn narrowing(&self, callee: &Callee, operands: &[Operand], facts: &[Fact]) -> Option<Fact> {
        let test = |position: usize, when_true: Fact, when_false: Fact| match operands[position] {
            Operand::Slot(slot) => Some(Fact::test(slot, when_true, when_false)),
            Operand::Constant(_) => None,
        };
        match callee {
            Callee::Builtin(builtin @ (Builtin::Isa | Builtin::Identical), sources, result)
                if result.is(Known::Bool) && result.constant().is_none() =>
            {
                let [a, b] = [0, 1].map(|index| sources[index].fact(facts).untested());
                if *builtin == Builtin::Isa {
                    let (bound, is_exact) = described_type(b);
                    return test(sources[0].position()?, a.meet(bound), if is_exact { a.without(bound) } else { a });
                }
                let (source, tested, other) =
                    if a.constant().is_some() { (sources[1], b, a) } else { (sources[0], a, b) };
                // Only a type's one value tells anything by being absent.
                other.constant().filter(|_| other.widened() == other)?;
                test(source.position()?, other, tested.without(other.ty()))
            }
            Callee::Method(context, _) => match context.result() {
                Fact::Test(inner) => {
                    let outer = facts[inner.slot as usize].untested();
                    test(inner.slot as usize, outer.meet(inner.when_true.ty()), outer.meet(inner.when_false.ty()))
                }
                _ => None,
            },
            Callee::Split(position, cases) if callee.result().is(Known::Bool) => {
                let unless = |truth: bool| {
                    let possible =
                        cases.iter().filter(|case| ![Fact::truth(Some(truth)), Fact::Never].contains(&case.1.result()));
                    possible.fold(Fact::Never, |joined, case| joined.join(case.0))
                };
                test(*position, unless(false), unless(true))
            }
            _ => None,
        }
    }
}
