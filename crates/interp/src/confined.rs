//! Running a call ahead of time, where it can neither see nor change anything that it did not make.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use foldhash::HashSet;
use limpid_builtins::{Builtin, Effect, is_fixed_field};
use limpid_heap::{Object, Value, mutator};
use limpid_lower::code::Statement;
use limpid_object::*;

use crate::{Specialization, run, set_threshold};

/// The calls and loop iterations that a run may take.
const FUEL: usize = 20_000;
const MOST_BYTES: i64 = 1 << 20;
/// C functions that touch only the memory that their pointers name.
const BYTE_FUNCTIONS: &[&str] = &[
    "memcmp",
    "memcpy",
    "memmove",
    "memset",
    "limpid_put_bytes",
    "limpid_hash_bytes",
    "limpid_find_byte",
    "limpid_is_ascii",
    "limpid_count_chars",
];

/// What a confined run did.
#[derive(Default)]
pub struct Record {
    /// The mutable objects that it made.
    pub own: HashSet<Object>,
    called: HashSet<*const Specialization>,
    pub specializations: Vec<&'static Specialization>,
    strings: Vec<Range<usize>>,
    steps: usize,
    last_byte: i64,
    has_strayed: bool,
}

thread_local! {
    static IS_CONFINED: Cell<bool> = const { Cell::new(false) };
    static RECORD: RefCell<Record> = RefCell::default();
}

#[inline(always)]
pub(crate) fn is_confined() -> bool {
    IS_CONFINED.get()
}

/// Makes a call, unless it throws, takes long, or touches any mutable state but `own`. Nothing may collect meanwhile.
pub fn call_confined(arguments: &[Value], own: HashSet<Object>) -> Option<(Value, Record)> {
    let outer = RECORD.replace(Record { own, last_byte: mutator().totals().bytes + MOST_BYTES, ..Record::default() });
    // With no heat needed, every back edge reports to `spend`.
    let (was_confined, threshold) = (IS_CONFINED.replace(true), set_threshold(0));
    let result = errors::attempt(|| call(arguments));
    IS_CONFINED.set(was_confined);
    set_threshold(threshold);
    let record = RECORD.replace(outer);
    result.filter(|_| !record.has_strayed).map(|value| (value, record))
}

/// Takes one step's fuel, and ends the run unless the step is allowed.
pub(crate) fn spend(is_allowed: impl FnOnce(&mut Record) -> bool) -> Outcome<()> {
    let has_strayed = RECORD.with_borrow_mut(|record| {
        record.steps += 1;
        record.has_strayed |= record.steps > FUEL || !is_allowed(record);
        record.has_strayed
    });
    if has_strayed { Err(errors::throw(Value::NOTHING)) } else { Ok(()) }
}

#[cold]
pub(crate) fn call(arguments: &[Value]) -> Outcome<Value> {
    let Some(builtin) = Builtin::of(arguments[0]) else {
        // A generator is run as it would be anywhere.
        let (was_confined, threshold) = (IS_CONFINED.replace(false), set_threshold(u32::MAX));
        let target = Specialization::find(arguments, false);
        IS_CONFINED.set(was_confined);
        set_threshold(threshold);
        let target = target?;
        spend(|record| record.enter(target))?;
        return run::interpret(mutator(), target, arguments);
    };
    spend(|record| builtin.takes(arguments.len() - 1) && record.allows(builtin, &arguments[1..]))?;
    let result = builtin.run(&arguments[1..])?;
    RECORD.with_borrow_mut(|record| match builtin {
        Builtin::New | Builtin::NewFromTuple | Builtin::ArrayNew if type_of(result).is_mutable() => {
            record.own.extend(result.object())
        }
        Builtin::StringPointer => {
            let bytes = JuliaString::bytes_of(arguments[1]).unwrap_or_default().as_ptr_range();
            record.strings.push(bytes.start as usize..bytes.end as usize + 1);
        }
        _ => {}
    });
    Ok(result)
}

impl Record {
    fn enter(&mut self, target: &'static Specialization) -> bool {
        let is_fixed = |statement: &Statement| match *statement {
            Statement::Global { name, .. } => {
                let (module, name) = target.body.global(name);
                !matches!(module.resolve(name, mutator().world.get()), Resolved::Variable(..))
            }
            Statement::SetGlobal { .. } => false,
            _ => true,
        };
        !self.called.insert(target) || {
            self.specializations.push(target);
            target.body.code.statements.iter().all(is_fixed)
        }
    }

    fn allows(&self, builtin: Builtin, arguments: &[Value]) -> bool {
        use Builtin::*;
        let is_own = |value: &Value| {
            !type_of(*value).is_mutable() || value.object().is_some_and(|object| self.own.contains(&object))
        };
        let is_in_string = |value: &Value| {
            !type_of(*value).is_a(Known::Ptr)
                || self.strings.iter().rev().any(|range| range.contains(&(bits_of(*value) as usize)))
        };
        let has_room = |extents: &[Value]| {
            let elements = extents
                .iter()
                .fold(1i64, |product, extent| product.saturating_mul(extent.as_int().unwrap_or(0).max(1)));
            mutator().totals().bytes.saturating_add(elements.saturating_mul(8)) < self.last_byte
        };
        match builtin {
            ObjectId => {
                JuliaString::bytes_of(arguments[0]).is_some()
                    || is_type(arguments[0])
                    || type_of(arguments[0]).is_bits()
            }
            New | NewFromTuple | StringPointer | KeepAlive => true,
            ArrayNew | StringNew => has_room(arguments),
            VectorReserve => is_own(&arguments[0]) && has_room(&arguments[2..]),
            GetField | IsDefined => {
                let datatype = type_of(arguments[0]);
                is_own(&arguments[0])
                    || field_index(datatype, arguments[1]).is_some_and(|index| is_fixed_field(datatype, index))
            }
            SizeOf => is_own(&arguments[0]) || is_type(arguments[0]) || JuliaString::bytes_of(arguments[0]).is_some(),
            SetField | ArrayLength | ArraySize | ArrayGet | ArraySet | ArrayIsAssigned | ArrayUnset
            | VectorCapacity | VectorFrontRoom | VectorSetLength | VectorShift => is_own(&arguments[0]),
            ArrayCopy => is_own(&arguments[0]) && is_own(&arguments[2]),
            Splat => arguments[1..].iter().all(is_own),
            PointerLoad | PointerStore => is_in_string(&arguments[0]),
            ForeignCall => {
                arguments[0].cast::<limpid_object::Symbol>().is_some_and(|name| BYTE_FUNCTIONS.contains(&name.text()))
                    && arguments[4..].iter().all(is_in_string)
            }
            _ => builtin.entry().effect == Effect::Pure,
        }
    }
}
