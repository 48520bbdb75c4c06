//! The interpreter's loop.

use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use limpid_heap::{Mutator, Roots, Value};
use limpid_lower::code::{GlobalName, Label, Operand, Statement};
use limpid_object::errors::{type_error, undefined_variable};
use limpid_object::*;

use crate::calls::is_measuring;
use crate::{Body, Specialization, TIERS, Urge, call_at, confined, poll, set_global};

const LOOP_ENTRY_HEAT: u32 = 5000;
/// Calls with more arguments than this gather them off the stack.
const ARGUMENTS_ON_STACK: usize = 10;

/// The slots lie on the native stack, where the collector finds them.
#[inline]
pub(crate) fn interpret(thread: &Mutator, running: &'static Specialization, arguments: &[Value]) -> Outcome<Value> {
    match running.body.code.slot_names.len() {
        ..=12 => with_slots::<12>(thread, running, arguments),
        13..=48 => with_slots::<48>(thread, running, arguments),
        49..=256 => with_slots::<256>(thread, running, arguments),
        count => {
            let list = Roots::from(vec![Value::UNDEFINED; count]);
            // SAFETY: the list keeps its length, and the collector only reads it while the frame waits at a safepoint.
            let slots = unsafe { std::slice::from_raw_parts_mut(list.edit(|values| values.as_mut_ptr()), count) };
            Frame { thread, running, body: running.body, slots }.run(arguments)
        }
    }
}

#[inline(never)]
fn with_slots<const COUNT: usize>(
    thread: &Mutator,
    running: &'static Specialization,
    arguments: &[Value],
) -> Outcome<Value> {
    Frame { thread, running, body: running.body, slots: &mut [Value::UNDEFINED; COUNT] }.run(arguments)
}

struct Frame<'a> {
    thread: &'a Mutator,
    running: &'static Specialization,
    body: &'static Body,
    slots: &'a mut [Value],
}

impl Frame<'_> {
    #[inline(never)]
    fn run(&mut self, arguments: &[Value]) -> Outcome<Value> {
        let code = &self.body.code;
        self.body.has_run.set(true);
        let fixed = code.argument_count as usize - usize::from(code.is_vararg);
        self.slots.iter_mut().zip(&arguments[..fixed]).for_each(|(slot, &argument)| *slot = argument);
        if code.is_vararg {
            self.slots[fixed] = new_tuple(&arguments[fixed..]);
        }
        self.safepoint()?;
        let mut next = 0;
        loop {
            let thrown = match self.run_from(&mut next) {
                Ok(result) => return Ok(result),
                Err(thrown) => thrown,
            };
            // Compiled code leaves only with a throw that no handler of this frame takes, and has recorded it.
            let Some(failed) = next.checked_sub(1) else { return Err(thrown) };
            errors::pass_through(&[self.body.frame(failed)]);
            next = self.body.handler(failed).ok_or(thrown)? as usize;
        }
    }

    #[inline(always)]
    fn safepoint(&self) -> Outcome<()> {
        let frame = std::ptr::from_ref(self) as usize;
        if frame < self.thread.poll_limit.load(Relaxed) { poll(self.thread, frame) } else { Ok(()) }
    }

    #[inline(always)]
    fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Slot(slot) => self.slots[slot as usize],
            Operand::Constant(index) => self.body.code.constants[index as usize],
        }
    }

    /// Runs until the code returns or throws. `next` then follows the statement that threw.
    #[inline(always)]
    fn run_from(&mut self, next: &mut usize) -> Outcome<Value> {
        let (statements, sites) = (&self.body.code.statements[..], self.running.sites());
        let propagates = self.running.is_inbounds && self.body.code.flags.propagate_inbounds;
        loop {
            let here = *next;
            *next += 1;
            match statements[here] {
                Statement::Call { to, ref arguments, inbounds, .. } if arguments.len() <= ARGUMENTS_ON_STACK => {
                    let mut values = [const { MaybeUninit::uninit() }; ARGUMENTS_ON_STACK];
                    values
                        .iter_mut()
                        .zip(arguments)
                        .for_each(|(value, &argument)| _ = value.write(self.read(argument)));
                    // SAFETY: one value was just written for each argument.
                    let values = unsafe { values[..arguments.len()].assume_init_ref() };
                    self.slots[to as usize] = call_at(self.thread, &sites[here], values, inbounds || propagates)?;
                }
                Statement::Global { to, name } => {
                    let value = match self.body.globals[here].get() {
                        (world, resolved) if world == self.thread.world.get() => resolved.value(),
                        _ => None,
                    };
                    self.slots[to as usize] = value.map_or_else(|| self.resolve_global(here, name), Ok)?;
                }
                Statement::Move { to, from } => self.slots[to as usize] = self.read(from),
                Statement::Goto { target } => self.jump(next, target)?,
                Statement::GotoIfNot { condition, target } => match self.read(condition) {
                    Value::TRUE => {}
                    Value::FALSE => self.jump(next, target)?,
                    other => return Err(type_error("if", "", Known::Bool.value(), other)),
                },
                Statement::Return { value } => return Ok(self.read(value)),
                Statement::BoundsCheck { to } => self.slots[to as usize] = Value::bool(!self.running.is_inbounds),
                Statement::Undefine { slot } => self.slots[slot as usize] = Value::UNDEFINED,
                Statement::Enter { .. } if self.body.measures && is_measuring() => {
                    self.run_rare(here)?;
                    *next = 0;
                    *next = self.enter_loop(here as Label + 1, Urge::IfInformed)? as usize;
                }
                _ => self.run_rare(here)?,
            }
        }
    }

    #[inline(always)]
    fn jump(&mut self, next: &mut usize, target: Label) -> Outcome<()> {
        if let Some(length) = next.checked_sub(1 + target as usize) {
            self.safepoint()?;
            let is_hot = self.running.warm(1 + length.min(256) as u32);
            if is_hot || self.running.has_compiled_loop.get() {
                *next = 0;
                *next = self.enter_loop(target, if is_hot { Urge::Always } else { Urge::Never })? as usize;
                return Ok(());
            }
        }
        *next = target as usize;
        Ok(())
    }

    #[cold]
    fn enter_loop(&mut self, header: Label, urge: Urge) -> Outcome<Label> {
        if confined::is_confined() {
            return confined::spend(|_| true).map(|()| header);
        }
        let running = self.running;
        let mut run = |urge: Urge| TIERS.get()?.run_loop(running, header, self.slots, urge);
        let compile = || {
            running.has_compiled_loop.set(true);
            running.heat.set(0);
        };
        let Some(outcome) = run(Urge::Never).or_else(|| (urge != Urge::Never).then(compile).and_then(|()| run(urge)))
        else {
            return Ok(header);
        };
        // The code around a compiled loop is likely to be hot too.
        self.running.warm(LOOP_ENTRY_HEAT);
        outcome
    }

    #[inline(never)]
    fn resolve_global(&self, here: usize, name: GlobalName) -> Outcome<Value> {
        let ((module, name), world) = (self.body.global(name), self.thread.world.get());
        let resolved = module.resolve(name, world);
        self.body.globals[here].set((world, resolved));
        resolved.value().ok_or_else(|| undefined_variable(name, module.value()))
    }

    fn assign_global(&self, here: usize, name: GlobalName, value: Value) -> Outcome<()> {
        match self.body.globals[here].get() {
            (_, Resolved::Variable(binding, declared)) if relations::isa(value, declared) => binding.assign(value),
            _ => {
                let ((module, name), before) = (self.body.global(name), latest_world());
                set_global(module, name, value)?;
                if self.body.method.is_none() && latest_world() != before {
                    self.thread.world.set(latest_world());
                }
                let variable =
                    module.own_variable(name).map(|(binding, declared)| Resolved::Variable(binding, declared));
                self.body.globals[here].set((0, variable.unwrap_or(Resolved::Undefined)));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn run_rare(&mut self, here: usize) -> Outcome<()> {
        let code = &self.body.code;
        let parameter = |index: u32| {
            Some(self.running.static_parameters[index as usize]).filter(|value| value.cast::<TypeVar>().is_none())
        };
        let undefined = |name: Option<u32>, scope: &str| {
            undefined_variable(
                name.map_or(Symbol::new("_"), |name| self.body.constant(name)),
                Symbol::new(scope).value(),
            )
        };
        let (to, value) = match code.statements[here] {
            Statement::Call { to, ref arguments, inbounds, .. } => {
                let values = Roots::from(arguments.iter().map(|&argument| self.read(argument)).collect::<Vec<_>>());
                (to, values.with(|values| call_at(self.thread, &self.running.sites()[here], values, inbounds))?)
            }
            Statement::SetGlobal { name, from } => return self.assign_global(here, name, self.read(from)),
            Statement::StaticParameter { to, index } => (
                to,
                parameter(index)
                    .ok_or_else(|| undefined(Some(code.static_parameter_names[index as usize]), "static_parameter"))?,
            ),
            Statement::IsStaticParameterDefined { to, index } => (to, Value::bool(parameter(index).is_some())),
            Statement::CheckDefined { slot } if !self.slots[slot as usize].is_defined() => {
                return Err(undefined(code.slot_names[slot as usize], "local"));
            }
            Statement::IsDefined { to, slot } => (to, Value::bool(self.slots[slot as usize].is_defined())),
            Statement::Enter { depth, .. } => (depth, Value::int(errors::depth() as i64)),
            Statement::CurrentException { to } => (to, errors::current().unwrap_or(Value::NOTHING)),
            Statement::PopException { depth } => {
                errors::truncate(self.slots[depth as usize].inline_bits() as usize);
                return Ok(());
            }
            Statement::LatestWorld => {
                self.thread.world.set(latest_world());
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.slots[to as usize] = value;
        Ok(())
    }
}
