//! Finds the variables that each closure captures, and when each definition can run.

use foldhash::HashSet;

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

struct Collector<'a> {
    unit: &'a mut Unit,
    frames: Vec<Frame>,
    outermost: FunctionId,
    captured: HashSet<(ClosureId, VariableId)>,
    origin: Origin,
}

pub fn collect(unit: &mut Unit, function: FunctionId) -> Lowered<()> {
    if unit.definitions.is_empty() {
        return Ok(());
    }
    let (mut body, origin) = (unit[function].body.take(), unit[function].origin);
    Collector { unit, frames: Vec::new(), outermost: function, captured: HashSet::default(), origin }
        .node(&mut body)?;
    unit[function].body = body;
    Ok(())
}

impl Collector<'_> {
    fn function(&self) -> FunctionId {
        self.frames.last().map_or(self.outermost, |frame| frame.function)
    }

    fn node(&mut self, node: &mut Node) -> Lowered<()> {
        let outer = self.origin;
        self.origin = node.origin.or(outer);
        node.children.iter_mut().try_for_each(|child| self.node(child))?;
        match node.kind {
            Kind::Variable(variable) => node.kind = Kind::Variable(self.reference(variable)?),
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

    /// Notes the use of a variable, and gives the one to use for it.
    fn reference(&mut self, mut variable: VariableId) -> Lowered<VariableId> {
        let function = self.function();
        if *self.unit[variable].owner.get_or_insert(function) == function {
            return Ok(variable);
        }
        // A local function that is never reassigned is, inside its methods, what they were called with.
        if let (Some(closure), 1) = (self.unit[variable].closure, self.unit[variable].assignments) {
            let own = self.frames.iter().rev().find_map(|frame| frame.own.filter(|_| frame.closure == closure));
            variable = own.unwrap_or(variable);
        }
        let (owner, role) = (self.unit[variable].owner, self.unit[variable].role);
        if function == TOPLEVEL && role != Role::StaticParameter {
            let name = self.unit[variable].name.map_or("", |name| name.text());
            return fault(self.origin, format!("local variable {name} cannot be used in closure declaration"));
        }
        // Signatures are top-level code too, so a top-level variable is captured all the way out.
        let is_owner = |frame: &&Frame| Some(frame.function) == owner && frame.function != TOPLEVEL;
        for frame in self.frames.iter().rev().take_while(|frame| !is_owner(frame)) {
            if self.captured.insert((frame.closure, variable)) {
                self.unit[variable].is_captured = true;
                let closure = &mut self.unit[frame.closure];
                let list =
                    if role == Role::StaticParameter { &mut closure.static_parameters } else { &mut closure.variables };
                list.push(variable);
            }
        }
        Ok(variable)
    }

    fn definition(&mut self, id: DefinitionId) -> Lowered<()> {
        let closure = self.unit[id].closure.expect("scopes are resolved");
        let enclosing = self.frames.last().copied();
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
        self.frames.push(Frame { function: id, own, ..signatures });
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
