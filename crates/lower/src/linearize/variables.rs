//! Reading and writing variables, wherever they are kept.

use limpid_heap::Value;
use limpid_object::{Known, Symbol};

use super::{Emitter, Target};
use crate::code::{Operand, Slot, Statement};
use crate::context::Lowered;
use crate::tree::{Kind, Node};
use crate::unit::{Role, VariableId};

#[derive(Clone, Copy)]
pub enum Storage {
    /// Holds the value, and is never empty where it is read.
    Filled(Slot),
    /// Holds the value, or nothing yet.
    Checked(Slot),
    /// Holds a `Core.Box`.
    Boxed(Slot),
    StaticParameter(u32),
}

impl<'a> Emitter<'a> {
    fn is_boxed(&self, variable: VariableId) -> bool {
        self.unit[variable].is_boxed && self.trial_captures.is_none()
    }

    pub(super) fn storage(&mut self, variable: VariableId) -> Storage {
        if let Some(&storage) = self.storage.get(&variable) {
            return storage;
        }
        let slot = self.assembler.slot(self.unit[variable].name);
        let storage = match self.unit[variable].role {
            _ if self.is_boxed(variable) => Storage::Boxed(slot),
            Role::Local if self.unit[variable].owner.is_none_or(|owner| owner == self.function) => {
                Storage::Checked(slot)
            }
            _ => Storage::Filled(slot),
        };
        self.storage.insert(variable, storage);
        storage
    }

    /// Gives the parameters their slots, and loads what the function has captured.
    pub(super) fn parameters(&mut self) -> Lowered<()> {
        let function = &self.unit[self.function];
        let captured = self.captured_constants();
        let parameters = function.parameters.iter().flat_map(Node::variable);
        for variable in parameters.clone() {
            let slot = self.assembler.slot(self.unit[variable].name);
            self.storage.insert(variable, Storage::Filled(slot));
        }
        let inherited = function.closure.iter().flat_map(|&closure| &self.unit[closure].static_parameters).copied();
        for (index, variable) in (0..).zip(inherited.chain(function.static_parameters.iter().flat_map(Node::variable)))
        {
            let name = self.name_of(variable);
            let name = self.assembler.constant_index(name);
            self.assembler.code.static_parameter_names.push(name);
            self.storage.insert(variable, Storage::StaticParameter(index));
        }
        let code = &mut self.assembler.code;
        (code.argument_count, code.is_vararg, code.flags) =
            (function.parameters.len() as u32, function.is_vararg, function.flags);
        self.load_captures(captured)?;
        for (slot, variable) in (0..).zip(parameters) {
            if self.is_boxed(variable) {
                self.storage.remove(&variable);
                self.new_box(variable, Some(Operand::Slot(slot)));
            }
        }
        Ok(())
    }

    pub(super) fn name_of(&self, variable: VariableId) -> Value {
        self.unit[variable].name.unwrap_or_else(|| Symbol::new("#temporary#")).value()
    }

    fn new_box(&mut self, variable: VariableId, contents: Option<Operand>) {
        let box_type = self.constant(Known::Box.value());
        let from = self.call_builtin("new", std::iter::once(box_type).chain(contents));
        self.fill(variable, from);
    }

    /// Writes to a variable's slot, even if that is for its box.
    pub(super) fn fill(&mut self, variable: VariableId, from: Operand) {
        if let Storage::Filled(to) | Storage::Checked(to) | Storage::Boxed(to) = self.storage(variable)
            && from != Operand::Slot(to)
        {
            self.emit(Statement::Move { to, from });
        }
    }

    pub(super) fn entry_boxes(&mut self) {
        self.unit[self.function].entry_boxes.iter().for_each(|&variable| self.new_box(variable, None));
    }

    pub(super) fn fresh(&mut self, variable: VariableId) {
        match self.storage(variable) {
            Storage::Boxed(_) if !self.unit[variable].is_boxed_on_entry => self.new_box(variable, None),
            Storage::Checked(slot) if self.may_repeat => self.emit(Statement::Undefine { slot }),
            _ => {}
        }
    }

    fn contents_of(&mut self, slot: Slot) -> [Operand; 2] {
        [Operand::Slot(slot), self.constant(Symbol::new("contents").value())]
    }

    pub(super) fn read(&mut self, variable: VariableId) -> Lowered<Operand> {
        match self.storage(variable) {
            Storage::Filled(slot) => Ok(Operand::Slot(slot)),
            Storage::Checked(slot) => {
                self.emit(Statement::CheckDefined { slot });
                Ok(Operand::Slot(slot))
            }
            Storage::StaticParameter(index) => {
                let to = self.temporary();
                self.emit(Statement::StaticParameter { to, index });
                Ok(Operand::Slot(to))
            }
            Storage::Boxed(slot) => self.read_box(variable, slot),
        }
    }

    fn read_box(&mut self, variable: VariableId, slot: Slot) -> Lowered<Operand> {
        let contents = self.contents_of(slot);
        if self.unit[variable].may_be_empty {
            let (empty, filled) = (self.assembler.mark(), self.assembler.mark());
            let condition = self.call_builtin("isdefined", contents);
            self.emit(Statement::GotoIfNot { condition, target: empty.0 });
            self.assembler.goto(filled);
            self.assembler.place(empty);
            let name = self.constant(self.name_of(variable));
            self.call_builtin("undefined_variable", [name]);
            self.assembler.place(filled);
        }
        let value = self.call_builtin("getfield", contents);
        // The declared type tells inference what the box holds, if it can be computed here and cannot have changed.
        let is_unusable = |node: &Node| match node.kind {
            Kind::Variable(used) => !matches!(self.storage.get(&used), Some(Storage::StaticParameter(_))),
            Kind::Call => !self.calls(node, "apply_type"),
            Kind::Global(module, name) => module.constant(name).is_none(),
            _ => node.constant().is_none(),
        };
        let Some(declared) = self.unit[variable].declared_type.as_ref().filter(|node| !node.any(&is_unusable)) else {
            return Ok(value);
        };
        let declared = self.operand(declared)?;
        Ok(self.call_builtin("typeassert", [value, declared]))
    }

    /// Assigns, when the value is not needed for anything else.
    pub(super) fn assign(&mut self, place: &Node, value: &'a Node) -> Lowered<()> {
        if let Some(Storage::Filled(slot) | Storage::Checked(slot)) = place.variable().map(|each| self.storage(each)) {
            return self.node(value, Target::Slot(slot));
        }
        self.operand(value).map(|value| self.write(place, value))
    }

    pub(super) fn write(&mut self, place: &Node, from: Operand) {
        match place.kind {
            Kind::Global(module, name) => {
                let name = self.assembler.global_name(module, name);
                self.emit(Statement::SetGlobal { name, from });
            }
            Kind::Variable(variable) => match self.storage(variable) {
                Storage::Boxed(slot) => {
                    let contents = self.contents_of(slot);
                    self.call_builtin("setfield!", contents.into_iter().chain([from]));
                }
                _ => self.fill(variable, from),
            },
            _ => unreachable!("only variables and globals are assigned"),
        }
    }

    pub(super) fn is_defined(&mut self, place: &Node, target: Target) -> Lowered<()> {
        let answer = match place.kind {
            Kind::Global(module, name) => {
                let arguments = [self.constant(module.value()), self.constant(name.value())];
                self.call_builtin("isdefinedglobal", arguments)
            }
            _ => match place.variable().map(|variable| self.storage(variable)) {
                Some(Storage::Checked(slot)) => return self.produce(target, |to| Statement::IsDefined { to, slot }),
                Some(Storage::StaticParameter(index)) => {
                    return self.produce(target, |to| Statement::IsStaticParameterDefined { to, index });
                }
                Some(Storage::Boxed(slot)) => {
                    let contents = self.contents_of(slot);
                    self.call_builtin("isdefined", contents)
                }
                _ => self.constant(Value::TRUE),
            },
        };
        self.deliver(answer, target)
    }
}
