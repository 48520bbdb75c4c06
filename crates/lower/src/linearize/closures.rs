//! Definitions, and the types and instances of closures. A closure's type has a parameter for each static parameter
//! that it captures and for each variable that it holds by value.

use foldhash::HashSet;
use limpid_heap::Value;
use limpid_object::{BOTTOM, Known, SimpleVector, Symbol, any};

use super::jumps::Exit;
use super::variables::Storage;
use super::{Emitter, Target, function_code};
use crate::code::{Operand, Statement};
use crate::context::{Lowered, fault};
use crate::tree::{Kind, Node};
use crate::unit::{Closure, DefinitionId, FunctionId, Placement, VariableId};

impl<'a> Emitter<'a> {
    fn closure_of(&self, definition: DefinitionId) -> &'a Closure {
        &self.unit[self.unit[definition].closure.expect("scopes are resolved")]
    }

    pub(super) fn simple_vector(&mut self, elements: Vec<Operand>) -> Operand {
        let constant = |element: &Operand| match *element {
            Operand::Constant(index) => Some(self.assembler.code.constants[index as usize]),
            Operand::Slot(_) => None,
        };
        match elements.iter().map(constant).collect::<Option<SimpleVector>>() {
            Some(list) => self.constant(list.value()),
            None => self.call_builtin("svec", elements),
        }
    }

    fn type_variable(&mut self, name: Value) -> Operand {
        let arguments = [name, BOTTOM, any()].map(|value| self.constant(value));
        self.call_builtin("type_var", arguments)
    }

    /// Declares the types of all closures, and adds the methods that need not wait.
    pub(super) fn hoisted_definitions(&mut self) -> Lowered<()> {
        if self.trial_captures.is_some() || self.unit.closures.iter().all(|closure| closure.type_name.is_none()) {
            return Ok(());
        }
        self.unit.closures.iter().for_each(|closure| self.declare_closure_type(closure));
        self.emit(Statement::LatestWorld);
        let mut hoisted =
            (0..).zip(&self.unit.definitions).filter(|(_, each)| each.placement == Placement::Hoisted).peekable();
        if hoisted.peek().is_some() {
            hoisted.try_for_each(|(id, _)| self.add_closure_methods(DefinitionId(id)))?;
            self.emit(Statement::LatestWorld);
        }
        Ok(())
    }

    fn declare_closure_type(&mut self, closure: &Closure) {
        let Some(name) = closure.type_name else { return };
        let mut parameters: Vec<Operand> = Vec::new();
        closure.static_parameters.iter().for_each(|&each| parameters.push(self.type_variable(self.name_of(each))));
        let (mut names, mut types, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        for &variable in &closure.variables {
            // Hygiene lets two variables have one name.
            let name = self.name_of(variable);
            let name = if seen.insert(name.word()) { name } else { Symbol::generate("captured").value() };
            names.push(self.constant(name));
            if self.unit[variable].is_boxed {
                types.push(self.constant(Known::Box.value()));
            } else {
                parameters.push(self.type_variable(name));
                types.extend(parameters.last());
            }
        }
        let [module, name, kind, count, function] = [
            self.unit.module.value(),
            name.value(),
            Symbol::new("struct").value(),
            Value::int(names.len() as i64),
            Known::Function.value(),
        ]
        .map(|value| self.constant(value));
        let [parameters, names, types, none] =
            [parameters, names, types, Vec::new()].map(|list| self.simple_vector(list));
        let own = self.call_builtin("declare_type", [module, name, parameters, names, kind, count, none]);
        self.call_builtin("set_supertype!", [own, function]);
        self.call_builtin("set_field_types!", [own, types]);
        self.call_builtin("bind_type!", [module, name, own]);
    }

    fn closure_type(&mut self, name: Symbol, parameters: Vec<Operand>) -> Operand {
        let (to, name) = (self.temporary(), self.assembler.global_name(self.unit.module, name));
        self.emit(Statement::Global { to, name });
        if parameters.is_empty() {
            return Operand::Slot(to);
        }
        self.call_builtin("apply_type", std::iter::once(Operand::Slot(to)).chain(parameters))
    }

    fn add_closure_methods(&mut self, id: DefinitionId) -> Lowered<()> {
        let closure = self.closure_of(id);
        let mut variables = Vec::new();
        for &parameter in &closure.static_parameters {
            let variable = self.type_variable(self.name_of(parameter));
            self.storage.extend(variable.slot().map(|slot| (parameter, Storage::Filled(slot))));
            variables.push(variable);
        }
        let own_type = self.closure_type(closure.type_name.expect("it is a closure"), variables.clone());
        self.add_methods(id, own_type, variables)
    }

    fn add_methods(&mut self, id: DefinitionId, own_type: Operand, captured: Vec<Operand>) -> Lowered<()> {
        let outer = self.defining.replace((own_type, captured));
        self.in_region(Exit::Nothing, &self.unit[id].body, Target::Discard)?;
        self.defining = outer;
        self.unit[id].nested.iter().try_for_each(|&nested| self.add_closure_methods(nested))
    }

    pub(super) fn define(&mut self, id: DefinitionId, subject: &'a Node) -> Lowered<Operand> {
        let (definition, closure) = (&self.unit[id], self.closure_of(id));
        let Some(type_name) = closure.type_name else { return self.define_global(id, subject) };
        if definition.placement == Placement::InPlace {
            self.add_closure_methods(id)?;
            self.emit(Statement::LatestWorld);
        }
        if !definition.makes_closure {
            return self.operand(subject);
        }
        let mut parameters: Vec<Operand> =
            closure.static_parameters.iter().map(|&each| self.read(each)).collect::<Lowered<_>>()?;
        let fields = self.capture(&closure.variables);
        for (&variable, &field) in closure.variables.iter().zip(&fields) {
            if !self.unit[variable].is_boxed {
                parameters.push(self.call_builtin("captured_type", [field]));
            }
        }
        let own_type = self.closure_type(type_name, parameters);
        let instance = self.call_builtin("new", std::iter::once(own_type).chain(fields));
        if definition.anonymous_name.is_none() {
            self.write(subject, instance);
        }
        Ok(instance)
    }

    fn define_global(&mut self, id: DefinitionId, subject: &'a Node) -> Lowered<Operand> {
        let function = match subject.kind {
            // A qualified name extends whatever it means there, however that module came by it.
            Kind::Global(module, name) if module == self.unit.module || module.constant(name).is_none() => {
                let arguments = [self.constant(module.value()), self.constant(name.value())];
                self.call_builtin("define_function", arguments)
            }
            _ => self.operand(subject)?,
        };
        let own_type = self.call_builtin("captured_type", [function]);
        self.add_methods(id, own_type, Vec::new())?;
        self.emit(Statement::LatestWorld);
        Ok(function)
    }

    /// The values or boxes of variables, as a closure holds them.
    fn capture(&mut self, variables: &[VariableId]) -> Vec<Operand> {
        let mut operands = Vec::new();
        for &variable in variables {
            let (Storage::Filled(slot) | Storage::Checked(slot) | Storage::Boxed(slot)) = self.storage(variable) else {
                unreachable!("static parameters are captured as type parameters");
            };
            if let Some(captures) = &mut self.trial_captures {
                captures.push(self.assembler.next_label());
                self.emit(Statement::CheckDefined { slot });
            }
            operands.push(Operand::Slot(slot));
        }
        operands
    }

    /// The variables that a method of a global function holds as its first constants.
    fn bound_variables(&self, function: FunctionId) -> &'a [VariableId] {
        let closure = self.unit[function].closure.map(|closure| &self.unit[closure]);
        closure.filter(|closure| closure.type_name.is_none()).map_or(&[], |closure| &closure.variables)
    }

    pub(super) fn method_code(&mut self, function: FunctionId) -> Lowered<Operand> {
        let code = match self.trial_captures {
            Some(_) => Value::NOTHING,
            None => function_code(self.context, self.unit, function)?.pack().value(),
        };
        let (code, bound) = (self.constant(code), self.capture(self.bound_variables(function)));
        Ok(if bound.is_empty() { code } else { self.call_builtin("bind_captures", std::iter::once(code).chain(bound)) })
    }

    /// Reserves the constants that `bind_captures` fills in. It must come before any other constant is made.
    pub(super) fn captured_constants(&mut self) -> Vec<Operand> {
        self.bound_variables(self.function).iter().map(|_| self.assembler.placeholder()).collect()
    }

    pub(super) fn load_captures(&mut self, constants: Vec<Operand>) -> Lowered<()> {
        let function = &self.unit[self.function];
        let Some(closure) = function.closure.map(|closure| &self.unit[closure]) else { return Ok(()) };
        if closure.type_name.is_some() && function.self_position.is_none() {
            let captures = !closure.variables.is_empty() || !closure.static_parameters.is_empty();
            return if captures {
                fault(function.origin, "a @generated function cannot capture variables")
            } else {
                Ok(())
            };
        }
        for (index, &variable) in closure.variables.iter().enumerate() {
            let value = constants.get(index).copied().unwrap_or_else(|| {
                let own = Operand::Slot(function.self_position.unwrap_or(0) as u32);
                let position = self.constant(Value::int(index as i64 + 1));
                self.call_builtin("getfield", [own, position])
            });
            self.fill(variable, value);
        }
        Ok(())
    }
}
