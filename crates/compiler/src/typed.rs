//! Typed SSA: Julia's own operations, after inlining, each with what is known of its value.

use std::fmt::{self, Display, Formatter};

use limpid_builtins::{Builtin, Effect, Fact};
use limpid_heap::Value;
use limpid_interp::Site;
use limpid_ir::{Graph, Language};
use limpid_object::errors::Frame;
use limpid_object::{Binding, Outcome, describe};

use crate::Unit;
use crate::template::Template;

#[derive(Clone)]
pub struct Typed;

/// The parameters are the arguments of the unit's context, or its live slots.
pub struct Function {
    pub graph: Graph<Typed>,
    /// For each origin: its statement, and the origin of the call that it was inlined into.
    pub origins: Vec<(Frame, Option<u32>)>,
}

/// Something rare that the runtime does on boxed values.
#[derive(Clone, Copy)]
pub struct Service {
    pub name: &'static str,
    pub run: fn(&[Value]) -> Outcome<Value>,
}

#[derive(Clone, Copy)]
pub enum Op {
    Parameter,
    Constant(Value),
    /// What a slot holds before it is assigned.
    Undefined,
    /// Its operand, of which the code around has shown more.
    Narrow,
    /// A literal: a fresh object like this one.
    Template(&'static Template),
    /// The flag is set where bounds, or the types of a new object's fields, need no check.
    Builtin(Builtin, bool),
    Invoke(&'static Unit),
    /// A call through an inline cache. The flag is set within `@inbounds`.
    Dynamic(&'static Site, bool),
    /// The call beside some guesses, through the interpreter's own cache, which so learns the types that they missed.
    Missed(&'static Site),
    Service(Service),
    /// Reads a global variable, or throws.
    Global(Binding),
    /// Stores a value of the variable's declared type.
    SetGlobal(Binding),
    /// Stores operand 0 in a slot of the interpreter's frame, or empties the slot if operand 1 is false.
    SetSlot(u32),
    /// Lets the runtime stop the code.
    Poll,
    SimdLoop,
}

impl Op {
    pub fn may_throw(&self) -> bool {
        match self {
            Op::Builtin(Builtin::New, true) => false,
            Op::Builtin(builtin, _) => !matches!(builtin, Builtin::Identical | Builtin::Tuple | Builtin::TypeOf),
            Op::Invoke(_) | Op::Dynamic(..) | Op::Missed(_) | Op::Service(_) | Op::Global(_) | Op::Poll => true,
            _ => false,
        }
    }
}

impl Language for Typed {
    type Op = Op;
    type Type = Fact;
    const PARAMETER: Op = Op::Parameter;

    fn is_constant(op: &Op) -> bool {
        matches!(op, Op::Constant(_) | Op::Undefined)
    }

    fn has_effect(op: &Op) -> bool {
        match op {
            Op::Builtin(builtin, _) if builtin.entry().effect == Effect::Writes => true,
            Op::SetGlobal(_) | Op::SetSlot(_) | Op::SimdLoop => true,
            _ => op.may_throw(),
        }
    }
}

impl Function {
    /// The calls that an instruction lies within, innermost first.
    pub fn frames(&self, origin: u32) -> Vec<Frame> {
        let chain =
            std::iter::successors(self.origins.get(origin as usize), |(_, outer)| self.origins.get((*outer)? as usize));
        chain.map(|&(frame, outer)| Frame { is_inlined: outer.is_some(), ..frame }).collect()
    }
}

impl Display for Op {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Op::Parameter => write!(out, "parameter"),
            Op::Constant(value) => out.write_str(&describe(*value)),
            Op::Undefined => write!(out, "#undef"),
            Op::Template(template) => write!(out, "literal {}", describe(template.value())),
            Op::Narrow => write!(out, "narrow"),
            Op::Builtin(builtin, _) => out.write_str(builtin.entry().name),
            Op::Invoke(unit) => write!(out, "invoke {}", unit.name()),
            Op::Dynamic(..) | Op::Missed(_) => write!(out, "dynamic"),
            Op::Service(service) => out.write_str(service.name),
            Op::Global(binding) => write!(out, "global {}", binding.name()),
            Op::SetGlobal(binding) => write!(out, "set global {}", binding.name()),
            Op::SetSlot(slot) => write!(out, "set slot {slot}"),
            Op::Poll => write!(out, "poll"),
            Op::SimdLoop => write!(out, "simd"),
        }
    }
}
