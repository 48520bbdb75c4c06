//! What a result of the compiler relies on, and in which worlds that holds.
//!
//! Nothing is invalidated when a method is defined. A result is checked when it is first wanted in a new world.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use limpid_heap::{Value, pin};
use limpid_object::dispatch::{self, Match};
use limpid_object::*;

/// A call with more possible methods than this is left to dispatch at run time.
const MOST_MATCHES: usize = 3;

#[derive(Clone, Copy)]
pub enum Dependency {
    Search(&'static Search),
    Global(Module, Symbol, Resolved),
    Result(&'static Validity),
}

pub struct Validity {
    /// The first and last world in which everything has been checked.
    worlds: Cell<(World, World)>,
    dependencies: RefCell<Vec<Dependency>>,
    failed_in: Cell<World>,
    is_being_checked: Cell<bool>,
}

impl Validity {
    pub fn new(world: World) -> Validity {
        Validity {
            worlds: Cell::new((world, world)),
            dependencies: RefCell::default(),
            failed_in: Cell::new(0),
            is_being_checked: Cell::new(false),
        }
    }

    pub fn worlds(&self) -> (World, World) {
        self.worlds.get()
    }

    pub fn add(&self, dependency: Dependency) {
        self.dependencies.borrow_mut().push(dependency);
    }

    pub fn clear(&self) {
        self.dependencies.borrow_mut().clear();
    }

    pub fn holds_in(&'static self, world: World) -> bool {
        let (first, last) = self.worlds.get();
        if (first..=last).contains(&world) || self.failed_in.get() == world {
            return self.failed_in.get() != world;
        }
        // Results may depend on each other in cycles, so they pass or fail together.
        let mut reached = vec![self];
        self.is_being_checked.set(true);
        let (mut next, mut holds) = (0, true);
        while holds && next < reached.len() {
            let checked = reached[next];
            holds = checked.failed_in.get() != world
                && checked.dependencies.borrow().iter().all(|&dependency| match dependency {
                    Dependency::Result(other) => {
                        let (first, last) = other.worlds.get();
                        if !(first..=last).contains(&world) && !other.is_being_checked.replace(true) {
                            reached.push(other);
                        }
                        true
                    }
                    _ => dependency.holds_in(world),
                });
            if !holds {
                [checked, self].iter().for_each(|failed| failed.failed_in.set(world));
            }
            next += 1;
        }
        for each in reached {
            each.is_being_checked.set(false);
            if holds {
                each.worlds.set(widened(each.worlds.get(), world));
            }
        }
        holds
    }
}

fn widened((first, last): (World, World), world: World) -> (World, World) {
    (first.min(world), last.max(world))
}

impl Dependency {
    pub fn holds_in(self, world: World) -> bool {
        match self {
            Dependency::Search(search) => search.holds_in(world),
            Dependency::Global(module, name, resolved) => module.resolve(name, world) == resolved,
            Dependency::Result(validity) => validity.holds_in(world),
        }
    }
}

/// The methods that calls of one tuple type may reach.
pub struct Search {
    signature: DataType,
    is_leaf: bool,
    /// None if there are too many.
    pub matches: Option<Vec<Match>>,
    worlds: Cell<(World, World)>,
}

impl Search {
    /// `is_leaf` says that all such calls dispatch alike.
    pub fn of(signature: DataType, is_leaf: bool, world: World) -> &'static Search {
        thread_local! {
            static KNOWN: RefCell<HashMap<DataType, &'static Search>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| match known.get(&signature) {
            Some(&search) if search.holds_in(world) => search,
            _ => {
                let matches = Search::run(signature, is_leaf, world);
                let values =
                    matches.iter().flatten().flat_map(|found| found.static_parameters.iter().chain([&found.signature]));
                values.for_each(|&value| _ = pin(value));
                let search =
                    &*Box::leak(Box::new(Search { signature, is_leaf, matches, worlds: Cell::new((world, world)) }));
                known.insert(signature, search);
                search
            }
        })
    }

    fn run(signature: DataType, is_leaf: bool, world: World) -> Option<Vec<Match>> {
        if is_leaf {
            Some(dispatch::lookup(signature.parameters(), world).into_iter().collect())
        } else {
            dispatch::matching(signature.value(), world, MOST_MATCHES)
        }
    }

    fn holds_in(&self, world: World) -> bool {
        let (first, last) = self.worlds.get();
        let methods = |matches: &Option<Vec<Match>>| {
            matches.as_ref().map(|list| list.iter().map(|each| each.method.value()).collect::<Vec<Value>>())
        };
        let holds = (first..=last).contains(&world)
            || dispatch::last_change(self.signature.parameters()) <= world.min(last)
            || methods(&Search::run(self.signature, self.is_leaf, world)) == methods(&self.matches);
        if holds {
            self.worlds.set(widened((first, last), world));
        }
        holds
    }
}
