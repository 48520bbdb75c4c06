//! The ways in which the interpreter enters compiled code: by a call, and from a running loop.

use std::cell::RefCell;

use foldhash::HashMap;
use limpid_builtins::Fact;
use limpid_heap::{Mutator, TypeIndex, Value, mutator};
use limpid_interp::{BoxedEntry, Specialization, Tiers, Urge, dispatch_key};
use limpid_lower::code::Label;
use limpid_object::{Outcome, World, errors};

use crate::infer::{Facts, Inference};
use crate::structure::Structure;
use crate::unit::{Unit, compiling};

/// A call with more arguments than this is always interpreted.
const MOST_ARGUMENTS: usize = 130;
/// A loop that is entered with more lists of types than this is compiled once more, for any.
const MOST_LOOP_VERSIONS: usize = 6;
const ANY_TYPE: TypeIndex = TypeIndex(u32::MAX);
const UNDEFINED: TypeIndex = TypeIndex(0);

pub struct Compiler;

/// A compiled loop, with the types of the slots that it is entered with.
type Version = (Vec<TypeIndex>, &'static Unit);

thread_local! {
    static CALLS: RefCell<HashMap<*const Specialization, &'static Unit>> = RefCell::default();
    static LOOPS: RefCell<HashMap<(*const Specialization, Label), Vec<Version>>> = RefCell::default();
}

/// The status, and the statement to go on from.
#[repr(C)]
struct LoopExit(bool, usize);

fn fact_of(key: TypeIndex) -> Fact {
    match key {
        UNDEFINED => Fact::Never,
        ANY_TYPE => Fact::any(),
        _ => Fact::of(key.shape().datatype),
    }
}

impl Tiers for Compiler {
    fn compile(&self, specialization: &'static Specialization, urge: Urge) {
        if specialization.keys.len() > MOST_ARGUMENTS {
            return;
        }
        let world = mutator().world.get();
        compiling(|| {
            let facts: Facts = specialization.keys.iter().map(|&key| fact_of(key)).collect();
            let context =
                Inference::new(world).by_types(specialization.body, &specialization.static_parameters, &facts);
            if urge == Urge::IfInformed && !context.is_informed() {
                return;
            }
            let unit = Unit::of(context, specialization.is_inbounds, world);
            unit.compile(world);
            // SAFETY: the function was emitted in the boxed convention.
            specialization
                .entry
                .set(Some(unsafe { std::mem::transmute::<usize, BoxedEntry>(unit.compile_boxed(&facts)) }));
            specialization.restrict_to(world);
            CALLS.with_borrow_mut(|calls| calls.insert(specialization, unit));
        });
    }

    fn holds_in(&self, specialization: &'static Specialization, world: World) -> bool {
        CALLS
            .with_borrow(|calls| calls.get(&std::ptr::from_ref(specialization)).copied())
            .is_some_and(|unit| unit.validity.holds_in(world))
    }

    fn run_loop(
        &self,
        within: &'static Specialization,
        header: Label,
        slots: &mut [Value],
        urge: Urge,
    ) -> Option<Outcome<Label>> {
        let (place, world) = ((std::ptr::from_ref(within), header), mutator().world.get());
        if urge == Urge::Never && !LOOPS.with_borrow(|loops| loops.contains_key(&place)) {
            return None;
        }
        let structure = Structure::of(within.body);
        let block = structure.block_at(header as usize);
        let live = structure.blocks[block]
            .live
            .iter()
            .map(|&slot| slots[slot as usize].defined().map_or(UNDEFINED, dispatch_key));
        let mut keys: Vec<TypeIndex> = live.collect();
        let (known, others) = LOOPS.with_borrow_mut(|loops| {
            let versions = loops.entry(place).or_default();
            versions.retain(|version| version.1.validity.holds_in(world));
            let takes = |version: &&Version| {
                version.0.iter().zip(&keys).all(|(&own, &key)| own == key || own == ANY_TYPE && key != UNDEFINED)
            };
            (
                versions.iter().find(takes).map(|version| version.1),
                versions.get(MOST_LOOP_VERSIONS - 1).map(|_| versions.clone()),
            )
        });
        let unit = match known {
            Some(unit) => unit,
            None if urge != Urge::Never => compiling(|| {
                for (position, key) in keys.iter_mut().enumerate().filter(|(_, key)| **key != UNDEFINED) {
                    if others.iter().flatten().any(|other| other.0[position] != *key) {
                        *key = ANY_TYPE;
                    }
                }
                within.body.code.constants.iter().for_each(|&constant| _ = limpid_heap::pin(constant));
                let facts: Facts = keys.iter().map(|&key| fact_of(key)).collect();
                let context =
                    Inference::new(world).context(within.body, &within.static_parameters, Some(block), &facts);
                if urge == Urge::IfInformed && !context.is_informed() {
                    return None;
                }
                let unit = Unit::new(context, within.is_inbounds, Some(within), world);
                LOOPS.with_borrow_mut(|loops| loops.entry(place).or_default().push((keys, unit)));
                Some(unit)
            })?,
            None => return None,
        };
        // SAFETY: the function was emitted in the loop convention, for slots of these types, and holds in this world.
        let LoopExit(has_ended, label) = unsafe {
            let entry = std::mem::transmute::<usize, unsafe extern "C" fn(&Mutator, *mut Value) -> LoopExit>(
                unit.compile(world),
            );
            entry(mutator(), slots.as_mut_ptr())
        };
        Some(if has_ended { Ok(label as Label) } else { Err(errors::rethrow(None)) })
    }

    fn return_type(&self, signature: Value, world: World) -> Value {
        compiling(|| Inference::new(world).return_type(signature)).unwrap_or_else(limpid_object::any)
    }
}
