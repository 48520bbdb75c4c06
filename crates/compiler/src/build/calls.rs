//! Calls: inlined, direct, guarded by the types that were seen, or left to dispatch.

use limpid_builtins::{Builtin, Fact, described_type};
use limpid_heap::{TypeIndex, Value};
use limpid_interp::Specialization;
use limpid_ir::{Id, Operands};
use limpid_lower::code::Inlining;
use limpid_object::*;

use super::{Arrival, Builder};
use crate::Unit;
use crate::infer::{Callee, Context, Facts, Passed, Spread};
use crate::typed::Op;

/// A call that was seen with more lists of types than this is not guessed at.
const MOST_GUESSES: usize = 16;
/// Inlining stops once a function has this many instructions, and at this depth.
const LARGEST_GRAPH: usize = 40_000;
const UNROLLED_RECURSION: usize = 2;
const SMALL_RECURSION_COST: u32 = 40;
const DEEPEST_INLINING: usize = 200;

#[derive(Clone, Copy)]
struct How {
    is_inbounds: bool,
    inlining: Inlining,
    /// One of several guesses, which would multiply with those in an inlined body.
    is_one_of_many: bool,
}

impl Builder {
    pub(super) fn facts(&self, values: &[Id]) -> Facts {
        values.iter().map(|&value| self.fact(value)).collect()
    }

    /// The interpreter's record of this body for the types of these arguments.
    pub(super) fn profile_of(&self, context: &Context, arguments: &[Id]) -> Option<&'static Specialization> {
        // A body whose every value has one type has nothing to guess.
        if context.findings().is_typed() {
            return None;
        }
        let key = |fact: &Fact| fact.ty().cast::<DataType>().filter(|_| fact.is_leaf()).map(DataType::index);
        let keys: Vec<TypeIndex> = self.facts(arguments).iter().map(key).collect::<Option<_>>()?;
        let found = Specialization::cached(&keys).into_iter().rfind(|each| std::ptr::eq(each.body, context.body))?;
        Some(found.known_inbounds_twin().unwrap_or(found))
    }

    pub(super) fn call_statement(&mut self, values: &[Id], is_inbounds: bool, inlining: Inlining, known: Fact) -> Id {
        let how = How { is_inbounds, inlining, is_one_of_many: false };
        let facts = self.facts(values);
        if facts.contains(&Fact::Never) {
            return self.undefined;
        }
        let is_builtin = facts[0].constant().and_then(Builtin::of).is_some_and(|builtin| builtin != Builtin::Splat);
        if self.is_cold && !is_builtin {
            return self.dynamic(values, how, known);
        }
        let callee = self.resolve(&facts);
        let is_open = |callee: &Callee| match callee {
            Callee::Method(context, false) => !context.is_trivial(),
            _ => matches!(callee, Callee::Dynamic(_) | Callee::Generic(..)),
        };
        let is_guessable =
            is_open(&callee) || matches!(&callee, Callee::Split(_, cases) if cases.iter().any(|case| is_open(&case.1)));
        let statement = self.frame().statement;
        let profile = self.frame().profile.filter(|_| is_guessable);
        let seen = profile.map(|profile| profile.sites()[statement].seen()).unwrap_or_default();
        // A cache holds targets for calls that are in bounds, or for calls that are not.
        let shared =
            profile.filter(|profile| !profile.is_inbounds && !is_inbounds).map(|profile| &profile.sites()[statement]);
        if let (Some(site), &Callee::Dynamic(result), []) = (shared, &callee, &seen[..]) {
            return self.emit(Op::Missed(site), values, result);
        }
        if seen.is_empty() || seen.len() > MOST_GUESSES {
            return self.apply(&callee, values, how, is_builtin);
        }
        let is_possible = |keys: &&[TypeIndex]| {
            keys.len() == facts.len()
                && keys.iter().zip(&facts).all(|(key, fact)| relations::is_subtype(key.shape().datatype, fact.ty()))
        };
        let guesses: Vec<_> = seen.into_iter().filter(is_possible).collect();
        let mut arrivals = Vec::new();
        let mut misses = Vec::new();
        self.guess(
            &guesses,
            &mut Operands::from_slice(values),
            0,
            How { is_one_of_many: guesses.len() > 2, ..how },
            &mut arrivals,
            &mut misses,
        );
        if self.merge(misses).is_some() {
            self.current.inspect(|&block| self.graph[block].is_cold |= !arrivals.is_empty());
            let result = match shared {
                Some(site) => self.emit(Op::Missed(site), values, callee.result()),
                None => self.dynamic(values, how, callee.result()),
            };
            arrivals.extend(self.current.map(|block| (block, vec![result])));
        }
        self.result_of(arrivals)
    }

    /// Tests one argument after another against the types that were seen, as a tree.
    fn guess(
        &mut self,
        guesses: &[&[TypeIndex]],
        values: &mut Operands,
        position: usize,
        how: How,
        arrivals: &mut Vec<Arrival>,
        misses: &mut Vec<Arrival>,
    ) {
        let Some(&value) = values.get(position) else {
            let result = self.call(values, how);
            return arrivals.extend(self.current.take().map(|block| (block, vec![result])));
        };
        let mut tried = Vec::new();
        for key in guesses.iter().map(|keys| keys[position]) {
            if !tried.contains(&key) && self.current.is_some() {
                tried.push(key);
                let test = self.isa(value, key.shape().datatype);
                let [hit, miss] = self.fork(test);
                self.current = hit;
                if hit.is_some() {
                    values[position] = self.narrow(value, Fact::of(key.shape().datatype));
                    let rest: Vec<_> = guesses.iter().copied().filter(|keys| keys[position] == key).collect();
                    self.guess(&rest, values, position + 1, how, arrivals, misses);
                    values[position] = value;
                }
                self.current = miss;
            }
        }
        misses.extend(self.current.take().map(|block| (block, Vec::new())));
    }

    fn result_of(&mut self, arrivals: Vec<Arrival>) -> Id {
        self.merge(arrivals).map_or(self.undefined, |values| values[0])
    }

    pub(super) fn resolve(&mut self, facts: &[Fact]) -> Callee {
        self.if_lasting(|inference| inference.resolve(facts)).unwrap_or(Callee::Dynamic(Fact::any()))
    }

    fn call(&mut self, values: &[Id], how: How) -> Id {
        let callee = self.resolve(&self.facts(values));
        self.apply(&callee, values, how, false)
    }

    fn dynamic(&mut self, values: &[Id], how: How, result: Fact) -> Id {
        self.emit(Op::Dynamic(Box::leak(Box::default()), how.is_inbounds), values, result)
    }

    /// `is_direct` says that the statement itself names a builtin.
    fn apply(&mut self, callee: &Callee, values: &[Id], how: How, is_direct: bool) -> Id {
        match *callee {
            Callee::Constant(value) => self.constant(value),
            Callee::Argument(position, _) => values[position],
            Callee::Builtin(builtin, ref sources, result) | Callee::Generic(builtin, ref sources, result) => {
                let operand = |source: &Passed| match *source {
                    Passed::Argument(position) => values[position],
                    Passed::Constant(value) => self.constant(value),
                };
                let operands: Operands = sources.iter().map(operand).collect();
                let is_unchecked = how.is_inbounds || is_direct && self.frame().is_inbounds;
                self.builtin_giving(builtin, &operands, is_unchecked, result)
            }
            Callee::Method(context, is_callable) => self.method(context, is_callable, values, how),
            Callee::Split(position, ref cases) => {
                let (mut arrivals, mut narrowed) = (Vec::new(), Operands::from_slice(values));
                for (number, (fact, callee)) in cases.iter().enumerate() {
                    let test =
                        if number + 1 == cases.len() { self.truths[1] } else { self.isa(values[position], fact.ty()) };
                    let [hit, miss] = self.fork(test);
                    self.current = hit;
                    narrowed[position] = self.narrow(values[position], *fact);
                    if self.current.is_some() {
                        let result = self.apply(callee, &narrowed, how, false);
                        arrivals.extend(self.current.map(|block| (block, vec![result])));
                    }
                    self.current = miss;
                }
                self.result_of(arrivals)
            }
            Callee::Splat(ref spreads, ref callee) => {
                let mut flat = Operands::from_slice(&values[1..2]);
                spreads.iter().zip(&values[2..]).for_each(|(&spread, &group)| self.spread(spread, group, &mut flat));
                if self.current.is_none() {
                    return self.undefined;
                }
                let result = self.call(&flat, how);
                self.narrow(result, callee.result())
            }
            Callee::Dynamic(result) => self.dynamic(values, how, result),
        }
    }

    fn spread(&mut self, spread: Spread, group: Id, elements: &mut Operands) {
        match spread {
            Spread::Fields(count) => elements.extend((1..=count).map(|number| self.field(group, number))),
            Spread::Iterated(count, iterate) => {
                let how = How { is_inbounds: false, inlining: Inlining::ByCost, is_one_of_many: false };
                let mut call = vec![self.constant(iterate), group];
                for step in 0..=count {
                    let next = self.call(&call, how);
                    if step < count && self.current.is_some() {
                        let next = self.narrow(next, Fact::of(tuple_type(&[any(), any()])));
                        elements.push(self.field(next, 1));
                        call.splice(2.., [self.field(next, 2)]);
                    }
                }
            }
        }
    }

    fn method(&mut self, context: &'static Context, is_callable: bool, values: &[Id], how: How) -> Id {
        let result = context.result().untested();
        let is_wanted = match how.inlining {
            Inlining::ByCost if how.is_one_of_many && !context.findings().is_typed() => context.is_trivial(),
            Inlining::ByCost => context.is_worth_inlining(),
            Inlining::Always => !context.is_recursive.get(),
            Inlining::Never => false,
        };
        let has_room = self.graph.nodes.len() < LARGEST_GRAPH && self.frames.len() < DEEPEST_INLINING;
        let open = self.frames.iter().filter(|frame| std::ptr::eq(frame.context, context)).count();
        // A small recursion is unrolled into itself, which saves most of its calls.
        let is_unrolled = (1..=UNROLLED_RECURSION).contains(&open)
            && how.inlining != Inlining::Never
            && context.body.code.flags.inlining != Inlining::Never
            && context.findings().cost <= SMALL_RECURSION_COST
            && context.findings().is_typed();
        // Untyped code that has never run starts in the interpreter, which finds the types to guess.
        if result == Fact::Never || limpid_interp::is_profiling() && !context.is_informed() {
            self.dynamic(values, how, result)
        } else if (is_wanted && open == 0 || is_unrolled) && has_room && self.current.is_some() {
            let returns = self.body(context, values, how.is_inbounds);
            let value = self.result_of(returns);
            self.narrow(value, result)
        } else {
            let facts = self.facts(values);
            let by_types = |inference: &mut crate::infer::Inference| {
                inference.by_types(context.body, context.static_parameters, &facts)
            };
            let Some(general) = is_callable.then(|| self.if_lasting(by_types)).flatten() else {
                return self.dynamic(values, how, result);
            };
            let unit = Unit::of(general, how.is_inbounds, self.inference.world);
            if self.if_lasting(|inference| inference.dependencies.push(unit.dependency())).is_none() {
                return self.dynamic(values, how, result);
            }
            let value = self.emit(Op::Invoke(unit), values, general.result());
            self.narrow(value, result)
        }
    }

    pub(super) fn isa(&mut self, value: Id, ty: Value) -> Id {
        let ty = self.constant(ty);
        self.builtin(Builtin::Isa, &[value, ty])
    }

    fn field(&mut self, owner: Id, number: usize) -> Id {
        let number = self.constant(Value::int(number as i64));
        self.builtin(Builtin::GetField, &[owner, number])
    }

    /// A builtin that cannot throw on these operands.
    pub(super) fn builtin(&mut self, builtin: Builtin, operands: &[Id]) -> Id {
        match builtin.infer(&self.facts(operands)) {
            Fact::Constant(value) => self.constant(value),
            result => self.builtin_giving(builtin, operands, false, result),
        }
    }

    fn builtin_giving(&mut self, builtin: Builtin, operands: &[Id], is_unchecked: bool, result: Fact) -> Id {
        let constant = |position: usize| operands.get(position).and_then(|&operand| self.fact(operand).constant());
        match builtin {
            _ if result == Fact::Never => {}
            Builtin::GetField
                if let Some(field) = constant(1).and_then(|selector| self.field_as_given(operands[0], selector)) =>
            {
                return self.narrow(field, result);
            }
            Builtin::GetField
                if let Some(cases) =
                    Some(self.fact(operands[0]).cases()).filter(|cases| (2..=4).contains(&cases.len())) =>
            {
                let sources = || (0..operands.len()).map(Passed::Argument).collect();
                let of_case = |case: Fact| builtin.infer(&[&[case], &self.facts(&operands[1..])[..]].concat());
                let cases =
                    cases.into_iter().map(|case| (case, Callee::Builtin(builtin, sources(), of_case(case)))).collect();
                return self.apply(
                    &Callee::Split(0, cases),
                    operands,
                    How { is_inbounds: is_unchecked, inlining: Inlining::ByCost, is_one_of_many: false },
                    false,
                );
            }
            Builtin::GetGlobal
                if let Some((module, name)) =
                    constant(0).and_then(Value::cast).zip(constant(1).and_then(Value::cast)) =>
            {
                return self.global(module, name);
            }
            Builtin::TypeAssert if let (ty, true) = described_type(self.fact(operands[1])) => {
                let holds = self.isa(operands[0], ty);
                let [passed, failed] = self.fork(holds);
                self.current = failed;
                self.emit(Op::Builtin(builtin, false), operands, Fact::Never);
                self.current = passed;
                return self.narrow(operands[0], result);
            }
            Builtin::IfElse if let Some(truth) = constant(0).and_then(Value::as_bool) => {
                return operands[if truth { 1 } else { 2 }];
            }
            Builtin::New => {
                let data = constant(0)
                    .and_then(Value::cast::<DataType>)
                    .filter(|data| operands.len() > data.initialized_fields());
                let fits = |data: DataType| {
                    operands[1..].iter().zip(data.field_types()).all(|(&field, &ty)| self.fact(field).is_within(ty))
                };
                return self.emit(
                    Op::Builtin(builtin, data.is_some_and(|data| data.layout().is_some() && fits(data))),
                    operands,
                    result,
                );
            }
            Builtin::NewFromTuple
                if let Some(fields) = limpid_builtins::fixed_elements(self.fact(operands[1]).ty()) =>
            {
                let mut flat = Operands::from_slice(&operands[..1]);
                self.spread(Spread::Fields(fields.len()), operands[1], &mut flat);
                return self.builtin_giving(Builtin::New, &flat, false, result);
            }
            _ => {}
        }
        self.emit(Op::Builtin(builtin, is_unchecked), operands, result)
    }

    /// The value that an immutable object in this graph was given for a field.
    fn field_as_given(&self, mut owner: Id, selector: Value) -> Option<Id> {
        while let Op::Narrow = self.graph[owner].op {
            owner = self.graph[owner].operands[0];
        }
        let node = &self.graph[owner];
        let fields = match node.op {
            Op::Builtin(Builtin::Tuple, _) => &node.operands[..],
            Op::Builtin(Builtin::New, _) => &node.operands[1..],
            _ => return None,
        };
        let datatype = node.ty.ty().cast::<DataType>().filter(|datatype| datatype.name().kind() == TypeKind::Struct)?;
        fields.get(field_index(datatype, selector)?).copied()
    }
}
