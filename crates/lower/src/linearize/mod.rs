//! Turns the resolved tree of each function into statements, and closures into types, methods and instances.

mod assembler;
mod boxes;
mod closures;
mod jumps;
mod variables;

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_object::builtin;

use self::assembler::Assembler;
use crate::code::{Code, Inlining, Label, Operand, Slot, Statement};
use crate::context::{Context, Lowered, fault};
use crate::tidy::tidy;
use crate::tree::{Kind, Node};
use crate::unit::{FunctionId, TOPLEVEL, Unit, VariableId};
use crate::values;

/// Where the value of a node goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Discard,
    Slot(Slot),
    Return,
}

/// What `@inbounds` and `@inline` say of the calls being emitted.
#[derive(Clone, Copy, Default)]
struct Hints {
    inbounds: bool,
    inlining: Inlining,
}

struct Emitter<'a> {
    context: &'a Context,
    unit: &'a Unit,
    function: FunctionId,
    assembler: Assembler<'a>,
    storage: HashMap<VariableId, variables::Storage>,
    regions: Vec<jumps::Region<'a>>,
    hints: Hints,
    /// Whether a label has been placed, without which nothing emitted so far can run twice.
    may_repeat: bool,
    cleanup_depth: u32,
    /// The type of the function whose methods are being defined, and the variables for what it captures.
    defining: Option<(Operand, Vec<Operand>)>,
    /// In a trial, which keeps every variable of the function in its slot, the checks that stand for captures.
    trial_captures: Option<Vec<Label>>,
}

pub fn linearize(context: &Context, unit: &mut Unit, function: FunctionId) -> Lowered<Code> {
    boxes::decide(context, unit)?;
    function_code(context, unit, function)
}

fn function_code(context: &Context, unit: &Unit, function: FunctionId) -> Lowered<Code> {
    let mut emitter = Emitter::new(context, unit, function);
    emitter.body()?;
    let mut code = emitter.assembler.finish();
    tidy(&mut code);
    if unit[function].uses_goto && code.verify().is_err() {
        return fault(unit[function].origin, "cannot goto a label inside a loop or an expression");
    }
    debug_assert_eq!(code.verify(), Ok(()), "in\n{code}");
    Ok(code)
}

impl<'a> Emitter<'a> {
    fn new(context: &'a Context, unit: &'a Unit, function: FunctionId) -> Emitter<'a> {
        let origin = unit[function].origin;
        let outer_expansion = context.place(origin).expanded_from.filter(|_| function != TOPLEVEL);
        Emitter {
            context,
            unit,
            function,
            assembler: Assembler::new(context, origin, outer_expansion),
            storage: HashMap::default(),
            regions: Vec::new(),
            hints: Hints::default(),
            may_repeat: false,
            cleanup_depth: 0,
            defining: None,
            trial_captures: None,
        }
    }

    fn body(&mut self) -> Lowered<()> {
        if self.function == TOPLEVEL {
            self.hoisted_definitions()?;
        } else {
            self.parameters()?;
        }
        self.entry_boxes();
        self.in_region(jumps::Exit::Nothing, &self.unit[self.function].body, Target::Return)
    }

    fn emit(&mut self, statement: Statement) {
        self.assembler.emit(statement);
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.assembler.constant(value)
    }

    fn temporary(&mut self) -> Slot {
        self.assembler.slot(None)
    }

    /// Does some work with the origin of `node` as that of the statements.
    fn at<T>(&mut self, node: &Node, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.assembler.origin;
        self.assembler.origin = node.origin.or(outer);
        let result = work(self);
        self.assembler.origin = outer;
        result
    }

    fn deliver(&mut self, from: Operand, target: Target) -> Lowered<()> {
        match target {
            Target::Return => self.leave_function(from)?,
            Target::Slot(to) if from != Operand::Slot(to) => self.emit(Statement::Move { to, from }),
            _ => {}
        }
        Ok(())
    }

    fn deliver_nothing(&mut self, target: Target) -> Lowered<()> {
        if target == Target::Discard {
            return Ok(());
        }
        let nothing = self.constant(Value::NOTHING);
        self.deliver(nothing, target)
    }

    /// Emits a statement whose result goes to the target.
    fn produce(&mut self, target: Target, statement: impl FnOnce(Slot) -> Statement) -> Lowered<()> {
        let to = if let Target::Slot(slot) = target { slot } else { self.temporary() };
        self.emit(statement(to));
        self.deliver(Operand::Slot(to), target)
    }

    fn call_builtin(&mut self, name: &str, arguments: impl IntoIterator<Item = Operand>) -> Operand {
        let arguments = std::iter::once(self.constant(builtin(name))).chain(arguments).collect();
        let to = self.temporary();
        self.emit(Statement::Call { to, arguments, inbounds: false, inlining: Inlining::ByCost });
        Operand::Slot(to)
    }

    /// The value that a node always has, if lowering knows it.
    fn known_value(&self, node: &Node) -> Option<Value> {
        match node.kind {
            Kind::Global(module, name) => values::settled_value(module, name),
            _ => node.constant(),
        }
    }

    /// Whether a node is a call of the builtin of that name.
    fn calls(&self, node: &Node, name: &str) -> bool {
        let function = node.children.first().filter(|_| matches!(node.kind, Kind::Call));
        function.and_then(|function| self.known_value(function)) == Some(builtin(name))
    }

    /// Evaluates a node. The operand may be a variable's own slot, which the next assignment changes.
    fn operand(&mut self, node: &'a Node) -> Lowered<Operand> {
        if let Some(value) = self.known_value(node) {
            return Ok(self.constant(value));
        }
        self.at(node, |this| match (node.kind, node.children.as_slice()) {
            (Kind::Variable(variable), _) => this.read(variable),
            (Kind::IfUsed, [inner]) => this.operand(inner),
            (Kind::Block, [statements @ .., last]) => {
                statements.iter().try_for_each(|statement| this.node(statement, Target::Discard))?;
                this.operand(last)
            }
            (Kind::Assign, [place, value]) => {
                let value = this.operand(value)?;
                this.write(place, value);
                Ok(value)
            }
            (Kind::OwnType, _) => Ok(this.defining.as_ref().expect("it stands in a definition").0),
            (Kind::Lambda(function), _) => this.method_code(function),
            (Kind::Define(definition), [subject]) => this.define(definition, subject),
            _ => {
                let slot = this.temporary();
                this.node(node, Target::Slot(slot))?;
                Ok(Operand::Slot(slot))
            }
        })
    }

    /// Evaluates nodes in order. A variable is copied if one of the later nodes may assign to it.
    fn operands(&mut self, nodes: &'a [Node]) -> Lowered<Vec<Operand>> {
        let assigns = |node: &Node| {
            matches!(node.kind, Kind::Assign)
                && node.children[0].variable().is_some_and(|variable| self.unit[variable].name.is_some())
        };
        let mut last_assigning = None;
        let mut operands = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let mut operand = self.operand(node)?;
            let find = || (index + 1..nodes.len()).rfind(|&later| nodes[later].any(&assigns)).unwrap_or(0);
            if self.is_variable(operand) && index < *last_assigning.get_or_insert_with(find) {
                operand = self.copy(operand);
            }
            operands.push(operand);
        }
        Ok(operands)
    }

    fn is_variable(&self, operand: Operand) -> bool {
        operand.slot().is_some_and(|slot| self.assembler.code.slot_names[slot as usize].is_some())
    }

    fn copy(&mut self, from: Operand) -> Operand {
        let to = self.temporary();
        self.emit(Statement::Move { to, from });
        Operand::Slot(to)
    }

    fn node(&mut self, node: &'a Node, target: Target) -> Lowered<()> {
        self.at(node, |this| this.node_here(node, target))
    }

    fn node_here(&mut self, node: &'a Node, target: Target) -> Lowered<()> {
        match (node.kind, node.children.as_slice()) {
            (Kind::Constant(_) | Kind::IfUsed, _) if target == Target::Discard => Ok(()),
            (Kind::IfUsed, [inner]) => self.node(inner, target),
            (Kind::Global(module, name), _) if self.known_value(node).is_none() => {
                let name = self.assembler.global_name(module, name);
                self.produce(target, |to| Statement::Global { to, name })
            }
            (Kind::Call, _) => self.call(node, target),
            (Kind::Block, []) => self.deliver_nothing(target),
            (Kind::Block, [statements @ .., last]) => {
                statements.iter().try_for_each(|statement| self.node(statement, Target::Discard))?;
                self.node(last, target)
            }
            (Kind::Assign, [place, value]) if target == Target::Discard => self.assign(place, value),
            (Kind::If, [condition, then, otherwise]) => self.conditional(condition, then, otherwise, target),
            (Kind::Label(label), _) => self.place_label(label, target),
            (Kind::Goto(label), _) => self.goto(label),
            (Kind::Return, [value]) => self.return_value(value),
            (Kind::ReturnOutside, [value]) => self.unwind(1, |this| this.node(value, Target::Return)),
            (Kind::Catch | Kind::Finally | Kind::OnExit, _) => self.guarded(node, target),
            (Kind::CurrentException, _) => self.produce(target, |to| Statement::CurrentException { to }),
            (Kind::BoundsCheck, _) => self.produce(target, |to| Statement::BoundsCheck { to }),
            (Kind::IsDefined, [place]) => self.is_defined(place, target),
            (Kind::Inbounds, [body]) => self.hinted(Hints { inbounds: true, ..self.hints }, body, target),
            (Kind::Inlining(inlining), [body]) => self.hinted(Hints { inlining, ..self.hints }, body, target),
            (Kind::SimdLoop | Kind::LatestWorld, _) => {
                self.emit(if matches!(node.kind, Kind::SimdLoop) {
                    Statement::SimdLoop
                } else {
                    Statement::LatestWorld
                });
                self.deliver_nothing(target)
            }
            (Kind::Fresh(variable), _) => {
                self.fresh(variable);
                self.deliver_nothing(target)
            }
            (Kind::TypeVariables, own) => {
                let mut all = self.defining.as_ref().map_or(Vec::new(), |(_, captured)| captured.clone());
                all.extend(self.operands(own)?);
                let list = self.simple_vector(all);
                self.deliver(list, target)
            }
            (
                Kind::Constant(_)
                | Kind::Global(..)
                | Kind::Variable(_)
                | Kind::Assign
                | Kind::OwnType
                | Kind::Lambda(_)
                | Kind::Define(_),
                _,
            ) => {
                let value = self.operand(node)?;
                self.deliver(value, target)
            }
            _ => unreachable!("earlier passes leave only core kinds, with the right children"),
        }
    }

    fn hinted(&mut self, hints: Hints, body: &'a Node, target: Target) -> Lowered<()> {
        let outer = std::mem::replace(&mut self.hints, hints);
        self.node(body, target)?;
        self.hints = outer;
        Ok(())
    }

    fn call(&mut self, node: &'a Node, target: Target) -> Lowered<()> {
        let arguments = self.operands(&node.children)?.into_boxed_slice();
        let throws = arguments.len() == 2 && self.calls(node, "throw");
        let Hints { inbounds, inlining } = self.hints;
        self.produce(if throws { Target::Discard } else { target }, |to| Statement::Call {
            to,
            arguments,
            inbounds,
            inlining,
        })?;
        if throws {
            self.unreachable();
        }
        Ok(())
    }
}
