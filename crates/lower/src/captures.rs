//! Finds the variables that each closure captures, and when each definition can run.

use foldhash::{HashMap, HashSet};

use crate::context::{Lowered, Origin, fault};
use crate::tree::{Kind, Node};
use crate::unit::{ClosureId, DefinitionId, FunctionId, Placement, Role, TOPLEVEL, Unit, VariableId};
use crate::values;

/// A method, or the signatures of a definition, that the walk is inside.
#[derive(Clone, Copy)]
struct Frame {
    /// Signatures are top-level code.
    function: FunctionId,
    definition: DefinitionId,
    closure: ClosureId,
    /// The parameter that holds the closure.
    own: Option<VariableId>,
}

/// Where a variable comes into being.
#[derive(Clone, Copy)]
struct Birth {
    /// How many frames are open there.
    depth: usize,
    /// How many variables come before it.
    order: usize,
}

struct Collector<'a> {
    unit: &'a mut Unit,
    frames: Vec<Frame>,
    births: HashMap<VariableId, Birth>,
    /// For each closure, the function that makes it and how many variables are born by then.
    makings: HashMap<ClosureId, (FunctionId, usize)>,
    captured: HashSet<(ClosureId, VariableId)>,
    origin: Origin,
}

pub fn collect(unit: &mut Unit) -> Lowered<()> {
    if unit.definitions.is_empty() {
        return Ok(());
    }
    let (mut body, origin) = (unit[TOPLEVEL].body.take(), unit[TOPLEVEL].origin);
    let (births, makings, captured) = Default::default();
    Collector { unit, frames: Vec::new(), births, makings, captured, origin }.node(&mut body)?;
    unit[TOPLEVEL].body = body;
    Ok(())
}

impl Collector<'_> {
    fn function(&self) -> FunctionId {
        self.frames.last().map_or(TOPLEVEL, |frame| frame.function)
    }

    fn node(&mut self, node: &mut Node) -> Lowered<()> {
        let outer = self.origin;
        self.origin = node.origin.or(outer);
        node.children.iter_mut().try_for_each(|child| self.node(child))?;
        match node.kind {
            Kind::Variable(variable) => node.kind = Kind::Variable(self.reference(variable)?),
            Kind::Fresh(variable) => _ = self.birth(variable),
            Kind::Assign => self.assignment(&node.children[0]),
            Kind::Define(definition) => {
                self.assignment(&node.children[0]);
                self.definition(definition)?;
            }
            Kind::Lambda(function) => self.method(function)?,
            _ => {}
        }
        self.origin = outer;
        Ok(())
    }

    fn assignment(&mut self, place: &Node) {
        if let Kind::Variable(variable) = place.kind {
            self.unit[variable].is_boxed |= self.unit[variable].owner != Some(self.function());
        }
    }

    /// A temporary is born where it is first seen.
    fn birth(&mut self, variable: VariableId) -> Birth {
        let (function, order) = (self.function(), self.births.len());
        self.unit[variable].owner.get_or_insert(function);
        *self.births.entry(variable).or_insert(Birth { depth: self.frames.len(), order })
    }

    /// Notes the use of a variable, and gives the one to use for it.
    fn reference(&mut self, mut variable: VariableId) -> Lowered<VariableId> {
        self.birth(variable);
        if self.unit[variable].owner == Some(self.function()) {
            return Ok(variable);
        }
        // A local function that is never reassigned is, inside its methods, what they were called with.
        if let (Some(closure), 1) = (self.unit[variable].closure, self.unit[variable].assignments) {
            let own = self.frames.iter().rev().find_map(|frame| frame.own.filter(|_| frame.closure == closure));
            variable = own.unwrap_or(variable);
        }
        let birth = self.birth(variable);
        let between = self.frames.get(birth.depth..).unwrap_or_default().to_vec();
        let methods = between.iter().filter(|frame| frame.function != TOPLEVEL).count();
        let is_in_signature = between.len() > 2 * methods;
        if is_in_signature
            && self.unit[variable].role != Role::StaticParameter
            && self.unit[variable].owner != Some(TOPLEVEL)
        {
            return self.refuse(variable, "cannot be used in closure declaration");
        }
        between.iter().try_for_each(|frame| self.capture(frame.closure, variable, birth))?;
        Ok(variable)
    }

    fn refuse<T>(&self, variable: VariableId, reason: &str) -> Lowered<T> {
        let name = self.unit[variable].name.map_or("", |name| name.text());
        fault(self.origin, format!("local variable {name} {reason}"))
    }

    fn capture(&mut self, closure: ClosureId, variable: VariableId, birth: Birth) -> Lowered<()> {
        if !self.captured.insert((closure, variable)) {
            return Ok(());
        }
        // A later method of a local function may use a variable whose scope starts after the function is made.
        let (maker, born_by_then) = self.makings[&closure];
        if birth.order >= born_by_then {
            if self.unit[variable].owner != Some(maker) || self.unit[variable].role != Role::Local {
                return self
                    .refuse(variable, "cannot be used by a method of a function that is made outside its scope");
            }
            if !std::mem::replace(&mut self.unit[variable].is_boxed_on_entry, true) {
                self.unit[maker].entry_boxes.push(variable);
            }
            (self.unit[variable].is_boxed, self.unit[variable].may_be_empty) = (true, true);
        }
        self.unit[variable].is_captured = true;
        match self.unit[variable].role {
            Role::StaticParameter => self.unit[closure].static_parameters.push(variable),
            _ => self.unit[closure].variables.push(variable),
        }
        Ok(())
    }

    fn definition(&mut self, id: DefinitionId) -> Lowered<()> {
        let closure = self.unit[id].closure.expect("scopes are resolved");
        let enclosing = self.frames.last().copied();
        let making = (self.function(), self.births.len());
        self.makings.entry(closure).or_insert(making);
        let mut body = self.unit[id].body.take();
        self.frames.push(Frame { function: TOPLEVEL, definition: id, closure, own: None });
        self.node(&mut body)?;
        self.frames.pop();
        self.unit[id].body = body;
        match enclosing {
            Some(frame) if frame.function != TOPLEVEL => {
                self.unit[id].placement = Placement::Nested;
                self.unit[frame.definition].nested.push(id);
            }
            None if self.unit[id].makes_closure && self.unit[closure].definition_count == 1 && self.can_hoist(id) => {
                self.unit[id].placement = Placement::Hoisted;
            }
            _ => {}
        }
        Ok(())
    }

    fn method(&mut self, id: FunctionId) -> Lowered<()> {
        let signatures = *self.frames.last().expect("a method stands in a definition");
        let function = &mut self.unit[id];
        function.closure = Some(signatures.closure);
        let own = function.self_position.and_then(|position| function.parameters[position].variable());
        let mut body = function.body.take();
        let parameters = function.parameters.iter().chain(&function.static_parameters);
        let parameters: Vec<VariableId> = parameters.flat_map(Node::variable).collect();
        self.frames.push(Frame { function: id, own, ..signatures });
        parameters.into_iter().for_each(|parameter| _ = self.birth(parameter));
        self.node(&mut body)?;
        self.frames.pop();
        self.unit[id].body = body;
        Ok(())
    }

    /// Whether the signatures mean the same before the rest of the top-level expression has run.
    fn can_hoist(&self, id: DefinitionId) -> bool {
        let definition = &self.unit[id];
        self.is_settled(&definition.body, &mut HashSet::default())
            && definition.nested.iter().all(|&nested| self.can_hoist(nested))
    }

    fn is_settled(&self, node: &Node, own: &mut HashSet<VariableId>) -> bool {
        match node.kind {
            Kind::Fresh(variable) => _ = own.insert(variable),
            Kind::Assign => own.extend(node.children[0].variable().filter(|&id| self.unit[id].role == Role::Temporary)),
            Kind::Variable(variable) => {
                return own.contains(&variable) || self.unit[variable].role == Role::StaticParameter;
            }
            Kind::Global(module, name) => {
                return values::settled_value(module, name).is_some()
                    || (!self.unit.declares_constants && module.constant(name).is_some());
            }
            Kind::Define(_) => return false,
            _ => {}
        }
        node.children.iter().all(|child| self.is_settled(child, own))
    }
}
