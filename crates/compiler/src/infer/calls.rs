//! What a call means, as far as the facts of its arguments decide.

use foldhash::HashSet;
use limpid_builtins::{Builtin, Effect, Fact, described_type, fixed_elements};
use limpid_heap::{Object, Value, mutator};
use limpid_interp::{Body, Forward, Source};
use limpid_lower::code::{Inlining, Statement};
use limpid_object::dispatch::Match;
use limpid_object::*;
use smallvec::SmallVec;

use super::{Context, Inference};
use crate::validity::{Dependency, Search};

pub type Facts = SmallVec<[Fact; 6]>;

/// A body that costs no more than this is inlined.
const INLINE_COST: u32 = 120;
const INVOKE_COST: u32 = 12;
const DYNAMIC_COST: u32 = 25;
/// Unions among the arguments are split into at most this many calls.
const MOST_CASES: usize = 16;
const MOST_ARGUMENTS: usize = 130;
/// Constants reach into bodies of up to this many statements.
const LARGEST_CONSTANT_BODY: usize = 250;
/// A splat is unrolled if its iterator is seen to end within this many steps.
const LONGEST_UNROLLED_SPLAT: usize = 32;

pub enum Callee {
    /// The call does nothing but give this.
    Constant(Value),
    /// The call gives one of its arguments.
    Argument(usize, Fact),
    Builtin(Builtin, SmallVec<[Passed; 4]>, Fact),
    /// A builtin whose operands are too little known for it to become instructions.
    Generic(Builtin, SmallVec<[Passed; 4]>, Fact),
    /// The one method that is called. The flag is set if it may be called without dispatch, else it may only be inlined.
    Method(&'static Context, bool),
    /// The argument at this position is a union: what the call means for each member.
    Split(usize, Vec<(Fact, Callee)>),
    /// A splat: how each group spreads, and the call that results.
    Splat(Vec<Spread>, Box<Callee>),
    Dynamic(Fact),
}

#[derive(Clone, Copy)]
pub enum Passed {
    Argument(usize),
    Constant(Value),
}

#[derive(Clone, Copy)]
pub enum Spread {
    /// This many fields.
    Fields(usize),
    /// This many steps of `iterate`, the function.
    Iterated(usize, Value),
}

impl Passed {
    pub fn fact(self, arguments: &[Fact]) -> Fact {
        match self {
            Passed::Argument(position) => arguments[position],
            Passed::Constant(value) => Fact::exactly(value),
        }
    }

    pub fn position(self) -> Option<usize> {
        if let Passed::Argument(position) = self { Some(position) } else { None }
    }
}

impl Context {
    /// It is small, and makes no call that is left to run time.
    pub fn is_trivial(&self) -> bool {
        self.is_worth_inlining() && self.findings().cost < DYNAMIC_COST
    }

    pub fn is_worth_inlining(&self) -> bool {
        match self.body.code.flags.inlining {
            _ if self.is_recursive.get() => false,
            Inlining::Never => false,
            Inlining::Always => self.findings().cost < 40 * INLINE_COST,
            // An array can stay off the heap only in the function that makes it.
            Inlining::ByCost if self.result().exact_type().is_some_and(DataType::is_array) => {
                self.findings().cost <= 2 * INLINE_COST
            }
            Inlining::ByCost => self.findings().cost <= INLINE_COST,
        }
    }
}

impl Callee {
    pub fn result(&self) -> Fact {
        match self {
            Callee::Constant(value) => Fact::Constant(*value),
            Callee::Argument(_, fact)
            | Callee::Builtin(_, _, fact)
            | Callee::Generic(_, _, fact)
            | Callee::Dynamic(fact) => *fact,
            Callee::Method(context, _) => context.result().untested(),
            Callee::Split(_, cases) => {
                cases.iter().fold(Fact::Never, |joined, case| joined.join(case.1.result().untested()))
            }
            Callee::Splat(_, callee) => callee.result().untested(),
        }
    }

    pub fn cost(&self) -> u32 {
        match self {
            Callee::Constant(_) | Callee::Argument(..) => 0,
            Callee::Builtin(Builtin::GetField | Builtin::Tuple | Builtin::New | Builtin::Bitcast, _, fact)
                if fact.is_leaf() =>
            {
                0
            }
            Callee::Builtin(Builtin::ArrayGet | Builtin::ArraySet, ..) => 3,
            Callee::Builtin(builtin, ..)
                if builtin.intrinsic().is_none() && builtin.entry().effect == Effect::Writes =>
            {
                4
            }
            Callee::Builtin(..) => 1,
            Callee::Method(context, _) if context.is_worth_inlining() => context.findings().cost,
            Callee::Method(_, true) => INVOKE_COST,
            Callee::Split(_, cases) => cases.iter().map(|case| 1 + case.1.cost()).sum(),
            Callee::Splat(_, callee) => callee.cost(),
            Callee::Method(_, false) | Callee::Generic(..) | Callee::Dynamic(_) => DYNAMIC_COST,
        }
    }
}

fn nesting(ty: Value) -> usize {
    let below = |parts: &[Value]| parts.iter().map(|&part| nesting(part)).max().unwrap_or(0);
    match Term::of(ty) {
        Term::Data(data) => 1 + below(data.parameters()),
        Term::Union(union) => below(&[union.a(), union.b()]),
        Term::All(all) => nesting(all.body()),
        _ => 0,
    }
}

/// Methods are kept by their function's declaration, so there is no search among all functions or all constructors.
fn has_one_declaration(function: Fact) -> bool {
    let is_type = function.is_within(Known::Type.value());
    let declared = unwrap_all(if is_type { described_type(function).0 } else { function.ty() });
    function.is_leaf() || declared.cast::<DataType>().is_some_and(|data| !data.is_abstract())
}

impl Inference {
    /// `facts[0]` is the function.
    pub fn resolve(&mut self, facts: &[Fact]) -> Callee {
        if let Some(builtin) = facts[0].constant().and_then(Builtin::of) {
            return self.builtin(builtin, (1..facts.len()).map(Passed::Argument).collect(), facts);
        }
        if facts.contains(&Fact::Never) {
            return Callee::Dynamic(Fact::Never);
        }
        if facts.len() > MOST_ARGUMENTS || self.is_exhausted() {
            return Callee::Dynamic(Fact::any());
        }
        let is_leaf = facts.iter().all(|fact| fact.is_leaf());
        if !is_leaf && let Some(split) = self.split(facts) {
            return split;
        }
        let function = if facts[0].is(Known::KeywordCall) { facts.get(2) } else { facts.first() };
        if !function.is_some_and(|&function| has_one_declaration(function)) {
            return Callee::Dynamic(Fact::any());
        }
        let types: SmallVec<[Value; 8]> = facts.iter().map(|fact| fact.ty()).collect();
        let search = Search::of(Handle::from_field(tuple_type(&types)), is_leaf, self.world);
        self.dependencies.push(Dependency::Search(search));
        match search.matches.as_deref() {
            None => Callee::Dynamic(Fact::any()),
            Some([only]) if only.covers => self.method(only, facts, is_leaf),
            Some(matches) => Callee::Dynamic(matches.iter().fold(Fact::Never, |joined, found| {
                let declared = fixed_elements(unwrap_all(found.signature)).filter(|types| types.len() == facts.len());
                let narrow = |(index, fact): (usize, &Fact)| {
                    let closed = declared.map(|types| Fact::of(types[index]).ty());
                    closed.map_or(*fact, |ty| fact.meet(ty))
                };
                let narrowed: Facts = facts.iter().enumerate().map(narrow).collect();
                if joined == Fact::any() || narrowed.contains(&Fact::Never) {
                    return joined;
                }
                joined.join(self.method(found, &narrowed, false).result().untested())
            })),
        }
    }

    fn split(&mut self, facts: &[Fact]) -> Option<Callee> {
        let counts = || facts.iter().map(|fact| fact.cases().len());
        counts().try_fold(1usize, |product, count| product.checked_mul(count)).filter(|&cases| cases <= MOST_CASES)?;
        let position = counts().position(|count| count > 1)?;
        let mut narrowed = Facts::from_slice(facts);
        let cases = facts[position].cases().into_iter().map(|case| {
            narrowed[position] = case;
            (case, self.resolve(&narrowed))
        });
        Some(Callee::Split(position, cases.collect()))
    }

    fn builtin(&mut self, builtin: Builtin, sources: SmallVec<[Passed; 4]>, facts: &[Fact]) -> Callee {
        let arguments: Facts = sources.iter().map(|source| source.fact(facts)).collect();
        let global = arguments
            .first()
            .zip(arguments.get(1))
            .and_then(|(module, name)| Some((module.constant()?.cast()?, name.constant()?.cast()?)));
        let result = match (builtin, global) {
            (Builtin::Splat, _) if let Some(splat) = self.splat(&arguments) => return splat,
            (Builtin::ReturnType, _) if let [Fact::Constant(signature)] = arguments[..] => {
                self.return_type(signature).map_or(Fact::known(Known::Type), Fact::exactly)
            }
            (Builtin::GetGlobal, Some((module, name))) => match self.global(module, name) {
                Resolved::Constant(value) => Fact::exactly(value),
                Resolved::Variable(_, declared) => Fact::of(declared),
                Resolved::Undefined => Fact::any(),
            },
            _ => builtin.infer(&arguments),
        };
        let cannot_fail = match builtin {
            Builtin::Isa => arguments.len() == 2 && arguments[1].is_within(Known::Type.value()),
            Builtin::GetField => {
                arguments.len() > 1
                    && arguments[1].constant().is_some()
                    && cannot_lack_field(arguments[0], arguments[1])
            }
            Builtin::GetGlobal | Builtin::ReturnType => true,
            Builtin::TypeAssert | Builtin::New | Builtin::NewFromTuple => {
                arguments.iter().all(|each| each.constant().is_some())
            }
            Builtin::IfElse => arguments.first().is_some_and(|condition| condition.is(Known::Bool)),
            Builtin::IsDefined | Builtin::SizeOf => true,
            _ => builtin.entry().effect == Effect::Pure,
        };
        match result {
            Fact::Constant(value) if cannot_fail => Callee::Constant(value),
            _ if result != Fact::Never && is_generic(builtin, &arguments) => Callee::Generic(builtin, sources, result),
            _ => Callee::Builtin(builtin, sources, result),
        }
    }

    fn splat(&mut self, arguments: &[Fact]) -> Option<Callee> {
        let mut flat = Facts::from_slice(arguments.get(..1)?);
        let mut spreads = Vec::new();
        for &group in &arguments[1..] {
            let named = group.exact_type().filter(|data| data.is_a(Known::NamedTuple)).map(DataType::field_types);
            spreads.push(match fixed_elements(group.ty()).or(named) {
                Some(elements) => {
                    flat.extend(
                        (1..=elements.len())
                            .map(|number| Builtin::GetField.infer(&[group, Fact::Constant(Value::int(number as i64))])),
                    );
                    Spread::Fields(elements.len())
                }
                None => self.iterated(group, &mut flat)?,
            });
        }
        (flat.len() <= MOST_ARGUMENTS).then(|| Callee::Splat(spreads, Box::new(self.resolve(&flat))))
    }

    /// Steps through an iterator for as long as each step is known to give an element, or known not to.
    fn iterated(&mut self, group: Fact, elements: &mut Facts) -> Option<Spread> {
        group.exact_type().filter(|data| !data.is_mutable())?;
        let Resolved::Constant(iterate) = self.global(Module::base(), Symbol::new("iterate")) else { return None };
        let mut call: Facts = smallvec::smallvec![Fact::Constant(iterate), group];
        for count in 0..=LONGEST_UNROLLED_SPLAT {
            let next = self.resolve(&call).result().untested();
            if next == Fact::Constant(Value::NOTHING) {
                return Some(Spread::Iterated(count, iterate));
            }
            fixed_elements(next.ty()).filter(|pair| pair.len() == 2)?;
            let [element, state] =
                [1, 2].map(|number| Builtin::GetField.infer(&[next, Fact::Constant(Value::int(number))]));
            if call.get(2) == Some(&state) {
                return None;
            }
            elements.push(element);
            call.truncate(2);
            call.push(state);
        }
        None
    }

    /// Runs Julia code for the compiler's own ends: it is interpreted, and what it throws is dropped.
    fn run_quietly<T>(&self, work: impl FnOnce() -> Outcome<T>) -> Option<T> {
        let (threshold, world) = (limpid_interp::set_threshold(u32::MAX), mutator().world.replace(self.world));
        let result = errors::attempt(work);
        limpid_interp::set_threshold(threshold);
        mutator().world.set(world);
        result
    }

    /// Makes a call now if it is self-contained, and gives its value with the mutable objects that belong to it.
    pub fn evaluate(&mut self, call: &[Value], own: HashSet<Object>) -> Option<(Value, HashSet<Object>)> {
        let (value, record) = self.run_quietly(|| Ok(limpid_interp::call_confined(call, own)))??;
        for called in record.specializations {
            let types: Vec<Value> = called.keys.iter().map(|key| key.shape().datatype).collect();
            self.dependencies.push(Dependency::Search(Search::of(
                Handle::from_field(tuple_type(&types)),
                true,
                self.world,
            )));
            for statement in &called.body.code.statements {
                if let Statement::Global { name, .. } = *statement {
                    self.global(called.body.global(name).0, called.body.global(name).1);
                }
            }
        }
        Some((value, record.own))
    }

    fn method(&mut self, found: &Match, facts: &[Fact], is_leaf: bool) -> Callee {
        let can_have_body = is_leaf || found.method.generator() == Value::NOTHING;
        let body = can_have_body
            .then(|| self.run_quietly(|| Body::of(found.method, found.signature, &found.static_parameters)));
        let Some(body) = body.flatten() else { return Callee::Dynamic(Fact::any()) };
        let constant = |module: Module, name: Symbol| match self.global(module, name) {
            Resolved::Constant(value) => Some(value),
            _ => None,
        };
        let passed = |source: &Source| match *source {
            Source::Argument(position) => Passed::Argument(position as usize),
            Source::Constant(value) => Passed::Constant(value),
        };
        match (body.code.flags.inlining != Inlining::Never)
            .then(|| body.forward(&found.static_parameters, constant))
            .flatten()
        {
            Some(Forward::Builtin(builtin, sources)) => {
                return self.builtin(builtin, sources.iter().map(passed).collect(), facts);
            }
            Some(Forward::Return(source)) => {
                return match (passed(&source), passed(&source).fact(facts).untested()) {
                    (Passed::Argument(position), fact) if fact.constant().is_none() => Callee::Argument(position, fact),
                    (_, fact) => Callee::Constant(fact.constant().expect("a constant is passed")),
                };
            }
            None => {}
        }
        let constants = || facts.iter().map(|fact| fact.constant()).collect::<Option<Vec<Value>>>();
        if let Some(call) = body.code.flags.foldable.then(constants).flatten()
            && let Some(value) = self.run_quietly(|| limpid_interp::call(&call))
        {
            return Callee::Constant(limpid_heap::pin(value));
        }
        let Some(context) = self.specialized(body, &found.static_parameters, facts) else {
            return Callee::Dynamic(Fact::any());
        };
        let is_settled = context.progress.get() == super::Progress::Done;
        match context.result() {
            Fact::Constant(value) if is_settled && context.findings().is_constant => Callee::Constant(value),
            _ if is_leaf || !found.static_parameters.iter().any(|&value| has_free_variables(value)) => {
                let is_unspecialized =
                    |(position, fact): (usize, &Fact)| fact.is_leaf() || is_unspecialized(body, position);
                Callee::Method(context, facts.iter().enumerate().all(is_unspecialized))
            }
            _ => Callee::Dynamic(context.result().untested()),
        }
    }

    /// The context that a call without dispatch enters: by types alone.
    pub fn by_types(&mut self, body: &'static Body, static_parameters: &[Value], facts: &[Fact]) -> &'static Context {
        let declared = body.method.map_or(&[][..], Method::argument_types);
        let widen = |(position, fact): (usize, &Fact)| match declared.get(position).or(declared.last()) {
            Some(&declared) if is_unspecialized(body, position) && !has_free_variables(declared) => Fact::of(declared),
            _ => fact.widened(),
        };
        self.context(body, static_parameters, None, &facts.iter().enumerate().map(widen).collect::<Facts>())
    }

    /// By types, or with the constants too where they are likely to tell more. None if the types keep growing.
    fn specialized(
        &mut self,
        body: &'static Body,
        static_parameters: &[Value],
        facts: &[Fact],
    ) -> Option<&'static Context> {
        let facts: Facts = facts.iter().map(|fact| fact.untested()).collect();
        let outer: SmallVec<[&Context; 4]> =
            self.callers.iter().copied().filter(|caller| caller.body.method == body.method).collect();
        let depth = |facts: &[Fact]| facts.iter().map(|fact| nesting(fact.ty())).max();
        if outer.len() > 2 && outer.iter().filter(|caller| depth(caller.arguments()) < depth(&facts)).count() > 2
            || outer.len() > MOST_ARGUMENTS
        {
            return None;
        }
        let has_same_types =
            |caller: &&Context| caller.arguments().iter().map(|fact| fact.ty()).eq(facts.iter().map(|fact| fact.ty()));
        let tells_more = |fact: &Fact| fact.widened() != *fact;
        let may_use_constants = (facts.iter().any(tells_more) || body.code.flags.nospecialize != 0)
            && (body.code.statements.len() <= LARGEST_CONSTANT_BODY || body.code.flags.inlining == Inlining::Always)
            && body.code.flags.inlining != Inlining::Never
            && !outer.iter().any(has_same_types);
        let is_decisive = facts.iter().all(|fact| matches!(fact, Fact::Constant(_) | Fact::Fields(..)))
            || facts.iter().any(|fact| fact.constant().is_some_and(|value| value.cast::<Symbol>().is_some()));
        if !may_use_constants || !is_decisive {
            let general = self.by_types(body, static_parameters, &facts);
            if !may_use_constants
                || general.result().is_leaf() && !holds_type(general.result())
                || general.result() == Fact::Never
            {
                return Some(general);
            }
        }
        Some(self.context(body, static_parameters, None, &facts))
    }
}

fn is_generic(builtin: Builtin, arguments: &[Fact]) -> bool {
    let has_layout = |fact: &Fact| {
        fact.cases().iter().all(|case| case.exact_type().is_some() || fixed_elements(case.ty()).is_some())
    };
    match builtin {
        Builtin::Identical
        | Builtin::Isa
        | Builtin::TypeOf
        | Builtin::TypeAssert
        | Builtin::Tuple
        | Builtin::IfElse => false,
        _ if builtin.intrinsic().is_some() => !arguments.iter().all(|fact| fact.is_leaf()),
        _ => !arguments.first().is_none_or(has_layout),
    }
}

fn is_unspecialized(body: &Body, position: usize) -> bool {
    let slot = position.min(body.code.argument_count as usize - 1);
    slot < 64 && body.code.flags.nospecialize >> slot & 1 != 0
}

/// A type within a tuple or struct is known only by its kind, unless constants reach it.
fn holds_type(fact: Fact) -> bool {
    let is_kind =
        |&field: &Value| [Known::DataType, Known::UnionAll, Known::Union].iter().any(|kind| kind.value() == field);
    fact.exact_type().is_some_and(|data| !data.is_mutable() && data.field_types().iter().any(is_kind))
}

/// For a field whose value is known: whether every possible owner has it, defined.
fn cannot_lack_field(owner: Fact, selector: Fact) -> bool {
    owner.constant().is_some()
        || matches!(owner, Fact::Fields(..))
        || Builtin::IsDefined.infer(&[owner, selector]) == Fact::truth(Some(true))
}
