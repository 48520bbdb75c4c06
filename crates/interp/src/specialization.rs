//! A method as it runs for one list of argument types, and the cache that finds it.

use std::cell::{Cell, OnceCell, RefCell};

use foldhash::HashMap;
use limpid_builtins::Builtin;
use limpid_heap::{Mutator, TypeIndex, Value, mutator, pin};
use limpid_object::dispatch::{self, Match};
use limpid_object::*;
use smallvec::SmallVec;

use crate::{Body, Forward, Site, Source, TIERS};

/// Takes the function and its arguments, and gives an undefined value if it throws.
pub type BoxedEntry = unsafe extern "C" fn(&Mutator, *const Value, usize) -> Value;

/// The quickest way to run a specialisation.
#[derive(PartialEq)]
pub(crate) enum Route {
    Frame,
    /// The builtin takes the arguments as they are.
    Direct(Builtin),
    Forward(Forward),
}

pub struct Specialization {
    /// The dispatch types of the function and its arguments.
    pub keys: Box<[TypeIndex]>,
    /// The first and last world in which all this is known to hold.
    worlds: Cell<(World, World)>,
    pub entry: Cell<Option<BoxedEntry>>,
    pub(crate) route: Route,
    pub body: &'static Body,
    pub static_parameters: Box<[Value]>,
    /// Called from within `@inbounds`.
    pub is_inbounds: bool,
    pub(crate) heat: Cell<u32>,
    /// Compiled code refers to it, so it must live for ever.
    pub(crate) has_compiled_loop: Cell<bool>,
    sites: OnceCell<Box<[Site]>>,
    inbounds_twin: OnceCell<&'static Specialization>,
}

type Keys = SmallVec<[TypeIndex; 6]>;

thread_local! {
    /// For each list of types, what calls have meant in one world or another.
    static DISPATCHED: RefCell<HashMap<Keys, SmallVec<[&'static Specialization; 1]>>> = RefCell::default();
    static INVOKED: RefCell<HashMap<(Method, Value), &'static Specialization>> = RefCell::default();
}

/// The index of the type that dispatch sees.
#[inline]
pub fn dispatch_key(value: Value) -> TypeIndex {
    const KINDS: std::ops::RangeInclusive<u32> = Known::DataType.index().0..=Known::TypeofBottom.index().0;
    let index = value.type_index();
    if KINDS.contains(&index.0) { dispatch_type(value).index() } else { index }
}

fn types_of(keys: &[TypeIndex]) -> SmallVec<[Value; 6]> {
    keys.iter().map(|key| key.shape().datatype).collect()
}

fn route(body: &Body, static_parameters: &[Value], world: World) -> Route {
    let constant = |module: Module, name: Symbol| match module.resolve(name, world) {
        Resolved::Constant(value) => Some(value),
        _ => None,
    };
    match body.forward(static_parameters, constant) {
        Some(Forward::Builtin(builtin, sources))
            if sources.iter().copied().eq((1..body.code.argument_count).map(Source::Argument)) =>
        {
            Route::Direct(builtin)
        }
        Some(forward) => Route::Forward(forward),
        None => Route::Frame,
    }
}

impl Specialization {
    pub(crate) fn new(
        keys: &[TypeIndex],
        body: &'static Body,
        static_parameters: &[Value],
        world: World,
    ) -> Specialization {
        Specialization {
            keys: keys.into(),
            worlds: Cell::new((world, world)),
            entry: Cell::new(None),
            route: if body.method.is_some() { route(body, static_parameters, world) } else { Route::Frame },
            body,
            static_parameters: static_parameters.iter().map(|&value| pin(value)).collect(),
            is_inbounds: false,
            heat: Cell::new(0),
            has_compiled_loop: Cell::new(false),
            sites: OnceCell::new(),
            inbounds_twin: OnceCell::new(),
        }
    }

    fn of_match(keys: &[TypeIndex], found: Match, world: World) -> Outcome<&'static Specialization> {
        found.static_parameters.iter().for_each(|&value| _ = pin(value));
        let body = Body::of(found.method, found.signature, &found.static_parameters)?;
        Ok(Box::leak(Box::new(Specialization::new(keys, body, &found.static_parameters, world))))
    }

    /// What the cache holds for these types, in whichever world.
    pub fn cached(keys: &[TypeIndex]) -> SmallVec<[&'static Specialization; 1]> {
        DISPATCHED.with_borrow(|cache| cache.get(keys).cloned().unwrap_or_default())
    }

    /// What a call means in the current world.
    pub(crate) fn find(arguments: &[Value], is_inbounds: bool) -> Outcome<&'static Specialization> {
        let world = mutator().world.get();
        let keys: Keys = arguments.iter().map(|&argument| dispatch_key(argument)).collect();
        let known = Specialization::cached(&keys)
            .into_iter()
            .rev()
            .find(|each| each.is_known_in(world) || each.extend_to(world));
        let found = match known {
            Some(known) => known,
            None => mutator().uncounted(|| {
                let found =
                    dispatch::lookup(&types_of(&keys), world).ok_or_else(|| errors::method_error(arguments, world))?;
                let made = Specialization::of_match(&keys, found, world)?;
                DISPATCHED.with_borrow_mut(|cache| {
                    // Tasks in old worlds may still want earlier meanings, which they can work out again.
                    let meanings = cache.entry(keys).or_default();
                    meanings.drain(..meanings.len().saturating_sub(3));
                    meanings.push(made);
                });
                Ok::<_, Thrown>(made)
            })?,
        };
        Ok(if is_inbounds && found.body.observes_bounds { found.inbounds_twin() } else { found })
    }

    /// One particular method, whether or not dispatch would choose it.
    pub(crate) fn invoked(found: Match) -> Outcome<&'static Specialization> {
        let (key, world) = ((found.method, found.signature), mutator().world.get());
        let known = INVOKED.with_borrow(|cache| cache.get(&key).copied());
        if let Some(known) = known.filter(|known| known.is_known_in(world) || known.is_code_valid_in(world)) {
            return Ok(known);
        }
        let keys: Keys =
            DataType::from_field(key.1).parameters().iter().map(|&ty| DataType::from_field(ty).index()).collect();
        let made = Specialization::of_match(&keys, found, world)?;
        INVOKED.with_borrow_mut(|cache| cache.insert(key, made));
        Ok(made)
    }

    fn inbounds_twin(&'static self) -> &'static Specialization {
        let world = mutator().world.get();
        let twin = self.inbounds_twin.get_or_init(|| {
            Box::leak(Box::new(Specialization {
                is_inbounds: true,
                ..Specialization::new(&self.keys, self.body, &self.static_parameters, world)
            }))
        });
        if !twin.is_known_in(world) && !twin.extend_to(world) {
            twin.entry.set(None);
            twin.worlds.set((world, world));
        }
        twin
    }

    /// The twin that calls from within `@inbounds` have run, if any has.
    pub fn known_inbounds_twin(&self) -> Option<&'static Specialization> {
        self.inbounds_twin.get().copied()
    }

    #[inline]
    pub(crate) fn is_known_in(&self, world: World) -> bool {
        let (first, last) = self.worlds.get();
        first <= world && world <= last
    }

    /// Notes that this holds in one world and perhaps no other, as when it has just been compiled.
    pub fn restrict_to(&self, world: World) {
        self.worlds.set((world, world));
    }

    fn is_code_valid_in(&'static self, world: World) -> bool {
        let is_route_valid =
            self.route == Route::Frame || self.route == route(self.body, &self.static_parameters, world);
        is_route_valid && (self.entry.get().is_none() || TIERS.get().is_some_and(|tiers| tiers.holds_in(self, world)))
    }

    /// Checks whether this holds in another world too. Methods are only added or replaced, so it then holds between.
    fn extend_to(&'static self, world: World) -> bool {
        let (first, last) = self.worlds.get();
        let types = types_of(&self.keys);
        let is_same_method = dispatch::last_change(&types) <= world.min(last)
            || dispatch::lookup(&types, world).map(|found| found.method) == self.body.method;
        let holds = is_same_method && self.is_code_valid_in(world);
        if holds {
            self.worlds.set((first.min(world), last.max(world)));
        }
        holds
    }

    #[inline]
    pub(crate) fn takes(&self, arguments: &[Value]) -> bool {
        self.keys.len() == arguments.len()
            && self.keys.iter().zip(arguments).all(|(&key, &argument)| key == dispatch_key(argument))
    }

    pub(crate) fn has_run(&self) -> bool {
        self.sites.get().is_some()
    }

    /// The cache of the call in each statement.
    #[inline]
    pub fn sites(&self) -> &[Site] {
        self.sites.get_or_init(|| self.body.code.statements.iter().map(|_| Site::default()).collect())
    }
}
