//! Where the convention puts each word of a call.
//!
//! The places of arguments are numbered as one row: six integer registers, eight float registers, then the words of
//! the stack. Those of a result are two integer registers, then two float registers.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_object::errors::{error, type_error};
use limpid_object::*;
use smallvec::SmallVec;

use crate::{Passing, pointee};

pub const FIRST_FLOAT: usize = 6;
pub const FIRST_ON_STACK: usize = 14;
pub const FIRST_FLOAT_RESULT: usize = 2;
pub(crate) const RESULT_REGISTERS: usize = 4;

/// One argument, or the result.
#[derive(Debug)]
pub struct Transfer {
    pub passing: Passing,
    /// The place of each of its words.
    pub places: SmallVec<[usize; 2]>,
}

#[derive(Debug)]
pub struct Signature {
    pub arguments: Vec<Transfer>,
    pub result: Transfer,
    /// How many words of result the callee writes to an address that it takes in place 0, and gives back.
    pub result_words_in_memory: Option<usize>,
    pub place_count: usize,
    pub is_variadic: bool,
}

/// Registers of the two kinds that are still free.
struct Registers {
    integers: Range<usize>,
    floats: Range<usize>,
}

impl Registers {
    /// A value lies wholly in registers, or not at all.
    fn take(&mut self, are_floats: &[bool]) -> Option<SmallVec<[usize; 2]>> {
        let floats = are_floats.iter().filter(|&&is_float| is_float).count();
        if are_floats.len() > 2 || floats > self.floats.len() || are_floats.len() - floats > self.integers.len() {
            return None;
        }
        are_floats.iter().map(|&is_float| if is_float { self.floats.next() } else { self.integers.next() }).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Declaration {
    result: Value,
    arguments: Value,
    fixed_count: Option<usize>,
    is_callback: bool,
}

thread_local! {
    /// The keys need no rooting, as types without free variables live for ever.
    static KNOWN: RefCell<HashMap<Declaration, &'static Signature>> = RefCell::default();
}

impl Signature {
    /// `arguments` is a tuple type, of which any after the first `fixed_count` are variadic.
    pub fn of_call(result: Value, arguments: Value, fixed_count: Option<usize>) -> Outcome<&'static Signature> {
        Declaration { result, arguments, fixed_count, is_callback: false }.signature()
    }

    pub(crate) fn of_callback(result: Value, arguments: Value) -> Outcome<&'static Signature> {
        Declaration { result, arguments, fixed_count: None, is_callback: true }.signature()
    }
}

/// Julia passes such a tuple in one vector register.
fn is_vector(declared: Value) -> bool {
    let tuple = declared.cast::<DataType>().filter(|datatype| datatype.is_tuple());
    let first = tuple.and_then(|tuple| tuple.parameters().first()?.cast::<DataType>());
    first.is_some_and(|element| element.name().name().text() == "VecElement")
}

impl Declaration {
    fn signature(self) -> Outcome<&'static Signature> {
        if let Some(known) = KNOWN.with_borrow(|known| known.get(&self).copied()) {
            return Ok(known);
        }
        let signature = &*Box::leak(Box::new(self.classify()?));
        KNOWN.with_borrow_mut(|known| known.insert(self, signature));
        Ok(signature)
    }

    fn form(self) -> &'static str {
        if self.is_callback { "cfunction" } else { "ccall" }
    }

    fn passing(self, declared: Value) -> Outcome<Passing> {
        if declared.cast::<Vararg>().is_some() {
            Err(error(format!("{} method definition: Vararg not allowed for argument list", self.form())))
        } else if !is_type(declared) || has_free_variables(declared) {
            let expected = Known::Type.name().wrapper();
            Err(type_error(&format!("{} method definition", self.form()), "", expected, declared))
        } else if is_vector(declared) {
            Err(error(format!("{}: passing a vector of `VecElement` is not implemented", self.form())))
        } else {
            Ok(Passing::of(declared))
        }
    }

    fn argument_passing(self, index: usize, declared: Value) -> Outcome<Passing> {
        let is_variadic = self.fixed_count.is_some_and(|count| index >= count);
        Ok(match self.passing(declared)? {
            Passing::Nothing(BOTTOM | Value::NOTHING) => {
                let fault = format!("{} argument {} type doesn't correspond to a C type", self.form(), index + 1);
                return Err(error(fault));
            }
            Passing::Float(datatype) if is_variadic && datatype.is_a(Known::Float32) => Passing::Widened,
            // `unsafe_convert` has already made it an address.
            _ if !self.is_callback && pointee(declared).is_some() => {
                Passing::Integer { datatype: Known::UInt64.datatype(), is_signed: false }
            }
            other => other,
        })
    }

    fn classify(self) -> Outcome<Signature> {
        let passing = self.passing(self.result)?;
        if pointee(self.result) == Some(any()) {
            let form = self.form();
            return Err(error(format!("{form} return type Ref{{Any}} is invalid. Use Any or Ptr{{Any}} instead.")));
        }
        let are_floats = passing.float_words();
        let mut free = Registers { integers: 0..FIRST_FLOAT_RESULT, floats: FIRST_FLOAT_RESULT..RESULT_REGISTERS };
        let places = free.take(&are_floats);
        let result_words_in_memory = places.is_none().then_some(are_floats.len());
        let result = Transfer { passing, places: places.unwrap_or_default() };

        let types = self.arguments.cast::<DataType>().filter(|types| types.is_tuple());
        let types = types.ok_or_else(|| error(format!("{}: the argument types must be a tuple", self.form())))?;
        let first_integer = result_words_in_memory.is_some().into();
        free = Registers { integers: first_integer..FIRST_FLOAT, floats: FIRST_FLOAT..FIRST_ON_STACK };
        let (mut arguments, mut place_count) = (Vec::new(), FIRST_ON_STACK);
        for (index, &declared) in types.parameters().iter().enumerate() {
            let passing = self.argument_passing(index, declared)?;
            let are_floats = passing.float_words();
            let places = free.take(&are_floats).unwrap_or_else(|| {
                let is_wide = matches!(passing, Passing::Data(datatype) if datatype.laid_out().alignment > 8);
                let start = if is_wide { place_count.next_multiple_of(2) } else { place_count };
                place_count = start + are_floats.len();
                (start..place_count).collect()
            });
            arguments.push(Transfer { passing, places });
        }
        Ok(Signature {
            arguments,
            result,
            result_words_in_memory,
            place_count,
            is_variadic: self.fixed_count.is_some(),
        })
    }
}
