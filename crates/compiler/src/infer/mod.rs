//! Type inference: what is known of each value of a body, given what is known of its arguments.

mod calls;
mod statements;

use std::cell::{Cell, Ref, RefCell};

use foldhash::HashMap;
use limpid_builtins::Fact;
use limpid_heap::Value;
use limpid_interp::Body;
use limpid_object::*;
use smallvec::SmallVec;

pub use calls::{Callee, Facts, Passed, Spread};

use crate::structure::Structure;
use crate::validity::{Dependency, Validity};

/// Calls nested deeper than this are left to run time.
const DEEPEST_CALLS: usize = 400;
/// One request infers at most this many bodies.
const MOST_CONTEXTS: usize = 50_000;

/// One body, inferred for one list of arguments.
pub struct Context {
    pub body: &'static Body,
    pub structure: &'static Structure,
    pub static_parameters: &'static [Value],
    pub start: Start,
    pub validity: Validity,
    result: Cell<Fact>,
    findings: RefCell<Findings>,
    progress: Cell<Progress>,
    /// It calls itself, directly or not.
    pub is_recursive: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Start {
    /// The function and each argument, a vararg's one by one.
    Call(&'static [Fact]),
    /// A running loop: its header's block, and each slot that is live there.
    Loop(usize, &'static [Fact]),
}

#[derive(Default)]
pub struct Findings {
    /// For each block that is reached, a fact for each live slot. `Never` stands for a slot that is undefined.
    pub entries: Vec<Option<Box<[Fact]>>>,
    /// For each statement, the value that it gives.
    pub values: Vec<Fact>,
    /// About how many instructions it adds where it is inlined.
    pub cost: u32,
    /// It only works out a constant.
    pub is_constant: bool,
    /// The program's own bodies, among this and those that it calls, that leave a call to run time.
    untyped: Vec<&'static Body>,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// To be inferred, or inferred again from the result so far.
    Stale,
    /// Running, or finished with a guess at the result of the caller at this depth.
    Waiting(usize),
    Done,
}

impl Findings {
    /// Whether every value has one of a few known types.
    pub fn is_typed(&self) -> bool {
        self.values
            .iter()
            .all(|fact| *fact == Fact::Never || fact.is_leaf() || fact.cases().iter().all(|case| case.is_leaf()))
    }
}

impl Context {
    pub fn result(&self) -> Fact {
        self.result.get()
    }

    /// Whether the interpreter has seen all the untyped code that this holds, so that its types can be guessed.
    pub fn is_informed(&self) -> bool {
        self.findings().untyped.iter().all(|body| body.has_run.get())
    }

    pub fn findings(&self) -> Ref<'_, Findings> {
        self.findings.borrow()
    }

    pub fn arguments(&self) -> &'static [Fact] {
        match self.start {
            Start::Call(arguments) => arguments,
            Start::Loop(..) => &[],
        }
    }

    /// Whether control that reaches this block leaves compiled code for the interpreter.
    pub fn leaves_at(&self, block: usize) -> bool {
        let Start::Loop(header, _) = self.start else { return false };
        let (header, span) = (&self.structure.blocks[header], &self.structure.blocks[block]);
        let is_for_interpreter = |statement: &_| {
            matches!(
                statement,
                limpid_lower::code::Statement::Return { .. } | limpid_lower::code::Statement::LatestWorld
            )
        };
        !(header.start..header.region_end).contains(&span.start)
            || self.body.code.statements[span.start..span.end].iter().any(is_for_interpreter)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    body: *const Body,
    header: Option<usize>,
    facts: SmallVec<[Fact; 6]>,
}

thread_local! {
    static CONTEXTS: RefCell<HashMap<Key, &'static Context>> = RefCell::default();
}

/// One request, in one world. Nothing may collect while it lasts.
pub struct Inference {
    pub world: World,
    /// What the work in hand has relied on.
    pub dependencies: Vec<Dependency>,
    callers: Vec<&'static Context>,
    /// Contexts that are finished but for a guess at a caller's result.
    waiting: Vec<&'static Context>,
    /// The lowest depth among `callers` whose result the running context has guessed at.
    lowest_guess: usize,
    has_guess_failed: bool,
    inferred: usize,
}

impl Inference {
    pub fn new(world: World) -> Inference {
        Inference {
            world,
            dependencies: Vec::new(),
            callers: Vec::new(),
            waiting: Vec::new(),
            lowest_guess: usize::MAX,
            has_guess_failed: false,
            inferred: 0,
        }
    }

    pub fn global(&mut self, module: Module, name: Symbol) -> Resolved {
        let resolved = module.resolve(name, self.world);
        self.dependencies.push(Dependency::Global(module, name, resolved));
        resolved
    }

    /// The context of a body for these arguments, or of a loop in it for these live slots.
    pub fn context(
        &mut self,
        body: &'static Body,
        static_parameters: &[Value],
        header: Option<usize>,
        facts: &[Fact],
    ) -> &'static Context {
        let parameters = static_parameters.iter().map(|&value| Fact::exactly(value));
        let key = Key { body, header, facts: facts.iter().copied().chain(parameters).collect() };
        let known = CONTEXTS.with_borrow(|contexts| contexts.get(&key).copied());
        // A context that another request has under way, as when a generator infers, is not for this one.
        let is_usable = |known: &&'static Context| match known.progress.get() {
            Progress::Done => known.validity.holds_in(self.world),
            Progress::Stale => known.validity.worlds() == (self.world, self.world),
            Progress::Waiting(_) => self.callers.iter().chain(&self.waiting).any(|&each| std::ptr::eq(each, *known)),
        };
        let context = known.filter(is_usable).unwrap_or_else(|| {
            let facts = facts.to_vec().leak();
            let context = &*Box::leak(Box::new(Context {
                body,
                structure: Structure::of(body),
                static_parameters: static_parameters.to_vec().leak(),
                start: header.map_or(Start::Call(facts), |header| Start::Loop(header, facts)),
                validity: Validity::new(self.world),
                result: Cell::new(Fact::Never),
                findings: RefCell::default(),
                progress: Cell::new(Progress::Stale),
                is_recursive: Cell::new(false),
            }));
            CONTEXTS.with_borrow_mut(|contexts| contexts.insert(key, context));
            context
        });
        match context.progress.get() {
            Progress::Done => {}
            Progress::Stale => self.infer(context),
            Progress::Waiting(depth) => {
                self.lowest_guess = self.lowest_guess.min(depth);
                context.is_recursive.set(true);
            }
        }
        self.dependencies.push(Dependency::Result(&context.validity));
        context
    }

    /// The first context of a cycle of calls repeats them all until no result that was guessed at grows.
    fn infer(&mut self, context: &'static Context) {
        let (depth, first_waiting) = (self.callers.len(), self.waiting.len());
        let outer_dependencies = std::mem::take(&mut self.dependencies);
        let (outer_guess, outer_failure) = (self.lowest_guess, self.has_guess_failed);
        self.callers.push(context);
        context.progress.set(Progress::Waiting(depth));
        loop {
            (self.lowest_guess, self.has_guess_failed) = (usize::MAX, false);
            self.dependencies.clear();
            self.inferred += 1;
            let (result, findings) = statements::run(self, context);
            let before = context.result.replace(context.result.get().join(result));
            self.has_guess_failed |= context.is_recursive.get() && before != context.result.get();
            context.findings.replace(findings);
            if self.lowest_guess < depth || !self.has_guess_failed {
                break;
            }
            self.waiting.drain(first_waiting..).for_each(|each| each.progress.set(Progress::Stale));
        }
        self.callers.pop();
        context.validity.clear();
        std::mem::replace(&mut self.dependencies, outer_dependencies)
            .into_iter()
            .for_each(|each| context.validity.add(each));
        if self.lowest_guess < depth {
            self.waiting.push(context);
            self.waiting[first_waiting..]
                .iter()
                .for_each(|each| each.progress.set(Progress::Waiting(self.lowest_guess)));
            self.lowest_guess = self.lowest_guess.min(outer_guess);
            self.has_guess_failed |= outer_failure;
        } else {
            self.waiting.drain(first_waiting..).chain([context]).for_each(|each| each.progress.set(Progress::Done));
            (self.lowest_guess, self.has_guess_failed) = (outer_guess, outer_failure);
        }
    }

    fn is_exhausted(&self) -> bool {
        self.callers.len() > DEEPEST_CALLS || self.inferred > MOST_CONTEXTS
    }

    /// The type of the result of a call of this tuple type; none while that very question is being answered.
    ///
    /// Programs see the answer, so it is worked out apart from the calls under way, and then stands for every tier.
    pub fn return_type(&mut self, signature: Value) -> Option<Value> {
        thread_local! {
            static ANSWERS: RefCell<HashMap<Value, (Option<Value>, &'static Validity)>> = RefCell::default();
        }
        let Some(types) = limpid_builtins::fixed_elements(signature).filter(|types| !types.is_empty()) else {
            return Some(if signature == BOTTOM { BOTTOM } else { any() });
        };
        let known = ANSWERS.with_borrow(|answers| answers.get(&signature).copied());
        let (answer, validity) = known.filter(|known| known.1.holds_in(self.world)).unwrap_or_else(|| {
            let validity = &*Box::leak(Box::new(Validity::new(self.world)));
            let mut apart = Inference::new(self.world);
            apart.inferred = self.inferred + MOST_CONTEXTS / 16;
            ANSWERS.with_borrow_mut(|answers| answers.insert(signature, (None, validity)));
            let answer = apart.resolve(&types.iter().map(|&ty| Fact::of(ty)).collect::<Facts>()).result().ty();
            apart.dependencies.into_iter().for_each(|dependency| validity.add(dependency));
            ANSWERS.with_borrow_mut(|answers| answers.insert(signature, (Some(answer), validity)));
            (Some(answer), validity)
        });
        self.dependencies.push(Dependency::Result(validity));
        answer
    }
}
