//! A function of machine code, from its inferred context to its entry.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicUsize, Ordering::Acquire};
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use limpid_heap::{NoCollection, mutator};
use limpid_interp::Specialization;
use limpid_ir::{Block, Exit, Graph, Id, Operands, low};
use limpid_object::{World, describe};

use crate::emit::{self, Convention};
use crate::escape::{Escapes, Usage};
use crate::infer::{Context, Start};
use crate::typed::{self, Op};
use crate::validity::{Dependency, Validity};

/// Turns an optimised function into machine code, and stores its address. It may store a better one later, unless the
/// flag says that the function is only a wrapper.
pub type BackEnd = fn(low::Function, &'static AtomicUsize, bool);

const MISSES_TO_RECOMPILE: [u32; 2] = [50_000, 2_000_000];

static BACK_END: OnceLock<BackEnd> = OnceLock::new();

pub fn set_back_end(back_end: BackEnd) {
    BACK_END.get_or_init(|| back_end);
}

pub struct Unit {
    pub(crate) context: &'static Context,
    pub(crate) is_inbounds: bool,
    /// For a loop, the interpreter's record of the code that it lies in.
    pub(crate) profile: Option<&'static Specialization>,
    pub(crate) validity: Validity,
    /// Zero until it is first called.
    pub(crate) entry: AtomicUsize,
    /// Built when it is first compiled, or when a caller first asks what it does with an argument.
    source: Cell<Option<&'static typed::Function>>,
    /// How often a guess in its code has failed.
    misses: Cell<u32>,
    is_being_built: Cell<bool>,
    usages: RefCell<HashMap<(usize, bool), Usage>>,
}

/// Runs the compiler, which holds values that the collector cannot see, and whose memory is not the program's.
pub(crate) fn compiling<T>(work: impl FnOnce() -> T) -> T {
    let _pause = NoCollection::begin();
    mutator().uncounted(work)
}

/// Whether `$LIMPID_DUMP` lists a stage.
fn is_dumped(stage: &str) -> bool {
    static STAGES: LazyLock<String> = LazyLock::new(|| std::env::var("LIMPID_DUMP").unwrap_or_default());
    STAGES.split(',').any(|listed| listed == stage)
}

impl Unit {
    pub(crate) fn new(
        context: &'static Context,
        is_inbounds: bool,
        profile: Option<&'static Specialization>,
        world: World,
    ) -> &'static Unit {
        let validity = Validity::new(world);
        validity.add(Dependency::Result(&context.validity));
        let (entry, source, misses, is_being_built, usages) = Default::default();
        Box::leak(Box::new(Unit {
            context,
            is_inbounds,
            profile,
            validity,
            entry,
            source,
            misses,
            is_being_built,
            usages,
        }))
    }

    /// The unit that calls of a context share.
    pub(crate) fn of(context: &'static Context, is_inbounds: bool, world: World) -> &'static Unit {
        thread_local! {
            static UNITS: RefCell<HashMap<(*const Context, bool), &'static Unit>> = RefCell::default();
        }
        let key = (std::ptr::from_ref(context), is_inbounds && context.body.observes_bounds);
        UNITS.with_borrow(|units| units.get(&key).copied()).filter(|unit| unit.validity.holds_in(world)).unwrap_or_else(
            || {
                let unit = Unit::new(context, key.1, None, world);
                UNITS.with_borrow_mut(|units| units.insert(key, unit));
                unit
            },
        )
    }

    pub(crate) fn dependency(&'static self) -> Dependency {
        Dependency::Result(&self.validity)
    }

    pub(crate) fn is_compiled(&self) -> bool {
        self.entry.load(Acquire) != 0
    }

    pub fn name(&self) -> String {
        let name = self.context.body.method.map_or("toplevel", |method| method.name().text());
        match self.context.start {
            Start::Call(_) => name.into(),
            Start::Loop(header, _) => {
                format!("{name}_loop_{}", self.context.body.frame(self.context.structure.blocks[header].start).line)
            }
        }
    }

    fn source(&'static self, world: World) -> &'static typed::Function {
        self.source.get().unwrap_or_else(|| {
            let source = &*Box::leak(Box::new(self.build(world)));
            self.source.set(Some(source));
            source
        })
    }

    fn build(&'static self, world: World) -> typed::Function {
        self.is_being_built.set(true);
        let mut source = crate::build::build(self, world);
        source.graph.clean();
        if crate::promote::run(&mut source.graph) {
            source.graph.clean();
        }
        self.is_being_built.set(false);
        source
    }

    fn convention(&self) -> Convention {
        if let Start::Loop(..) = self.context.start { Convention::Loop } else { Convention::Fast }
    }

    /// A failed guess adds to the profile, so a function whose guesses keep failing is compiled again for later calls.
    #[inline]
    pub(crate) fn note_miss(&'static self, world: World) {
        self.misses.set(self.misses.get().saturating_add(1));
        if MISSES_TO_RECOMPILE.contains(&self.misses.get()) {
            compiling(|| self.recompile(world));
        }
    }

    #[cold]
    fn recompile(&'static self, world: World) {
        let (source, usages) = (self.build(world), self.usages.borrow().clone());
        let escapes = Escapes::new(&source, world);
        // Callers have placed their objects by what the old code did with them.
        let keeps_promise = |(&(position, is_deep), old): (&(usize, bool), &Usage)| {
            let new = escapes.usage(source.graph[Block::ENTRY].parameters[position], Block::ENTRY, is_deep);
            *old == Usage::UNKNOWN || old.itself.contains(new.itself) && old.within.contains(new.within)
        };
        if usages.iter().all(keeps_promise) {
            self.install(&source, self.convention(), &self.entry, world);
            self.source.set(Some(Box::leak(Box::new(source))));
        }
    }

    /// What it does with one argument, and with `is_deep` with all that the argument reaches.
    pub(crate) fn usage(&'static self, position: usize, is_deep: bool, world: World) -> Usage {
        if let Some(&known) = self.usages.borrow().get(&(position, is_deep)) {
            return known;
        }
        if self.is_being_built.get() {
            return Usage::UNKNOWN;
        }
        // A recursive call sees the answer so far, until the answer stops growing.
        let (source, mut usage) = (self.source(world), Usage::default());
        let (escapes, parameter) = (Escapes::new(source, world), source.graph[Block::ENTRY].parameters[position]);
        let calls_others = |node: &limpid_ir::Node<typed::Typed>| matches!(node.op, Op::Invoke(other) if other.context.is_recursive.get() && !std::ptr::eq(other, self));
        let is_direct = self.context.is_recursive.get() && !source.graph.nodes.iter().any(calls_others);
        loop {
            self.usages.borrow_mut().insert((position, is_deep), if is_direct { usage } else { Usage::UNKNOWN });
            let before = std::mem::replace(&mut usage, escapes.usage(parameter, Block::ENTRY, is_deep));
            if !is_direct || before == usage {
                self.usages.borrow_mut().insert((position, is_deep), usage);
                return usage;
            }
        }
    }

    /// Gives the entry, compiling first if need be.
    pub(crate) fn compile(&'static self, world: World) -> usize {
        if !self.is_compiled() {
            compiling(|| self.install(self.source(world), self.convention(), &self.entry, world));
        }
        self.entry.load(Acquire)
    }

    /// The entry that unboxes the arguments, calls the fast one, and boxes its result.
    pub(crate) fn compile_boxed(&'static self, arguments: &[limpid_builtins::Fact]) -> usize {
        let mut graph = Graph::default();
        let parameters: Vec<Id> = arguments.iter().map(|&fact| graph.add_parameter(Block::ENTRY, fact)).collect();
        let result = graph.append(Block::ENTRY, Op::Invoke(self), &parameters, self.context.result().untested(), 0);
        graph[Block::ENTRY].exit = Exit::Return(Operands::from_slice(&[result]));
        let entry = Box::leak(Box::new(AtomicUsize::new(0)));
        self.install(&typed::Function { graph, origins: Vec::new() }, Convention::Boxed, entry, mutator().world.get());
        entry.load(Acquire)
    }

    fn install(
        &'static self,
        source: &typed::Function,
        convention: Convention,
        entry: &'static AtomicUsize,
        world: World,
    ) {
        if is_dumped("units") || is_dumped("typed") {
            let types: Vec<String> = self.context.arguments().iter().skip(1).map(|fact| describe(fact.ty())).collect();
            eprintln!(
                "{}({}) -> {}: {} nodes",
                self.name(),
                types.join(", "),
                self.context.result(),
                source.graph.nodes.len()
            );
        }
        if is_dumped("typed") {
            eprintln!("{}", source.graph);
        }
        let is_verified = cfg!(debug_assertions) || is_dumped("verify");
        assert!(
            !is_verified || source.graph.verify().is_ok(),
            "{:?} in {}\n{}",
            source.graph.verify(),
            self.name(),
            source.graph
        );
        let mut function = emit::emit(self, source, &Escapes::new(source, world), convention);
        assert!(!is_verified || function.verify().is_ok(), "{:?} in {function}\n{}", function.verify(), source.graph);
        limpid_ir::passes::optimize(&mut function);
        if is_dumped("low") {
            eprintln!("{function}");
        }
        assert!(!is_verified || function.verify().is_ok(), "{:?} after optimising {function}", function.verify());
        BACK_END.get().expect("a back end is set before any code is hot")(
            function,
            entry,
            convention == Convention::Boxed,
        );
    }
}
