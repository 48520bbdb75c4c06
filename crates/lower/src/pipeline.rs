//! Runs the passes in order.

use limpid_heap::Value;
use limpid_object::errors::error;
use limpid_object::{Cast, Expr, JuliaString, Module, Outcome, Symbol};

use crate::code::{Code, ConstantIndex};
use crate::context::{Context, Layer, Lowered, Origin};
use crate::desugar::{desugar_function, desugar_toplevel};
use crate::expand::{Reach, expand};
use crate::export::to_value;
use crate::head::Head;
use crate::hygiene::spell_out;
use crate::import::from_value;
use crate::linearize::linearize;
use crate::tree::{Name, Node};
use crate::unit::{Function, TOPLEVEL, Unit};
use crate::{Host, captures, scopes};

impl Context {
    /// The tree of an expression that has no file.
    pub fn import(&mut self, expression: Value) -> Outcome<Node> {
        let origin = self.origin_at(Symbol::new("none"), 0);
        let node = from_value(self, expression, origin);
        self.throwing(node)
    }
}

/// Lowers a top-level expression whose macros are expanded. The list holds its ambiguous assignments.
pub fn lower_expanded(
    host: &dyn Host,
    context: &mut Context,
    module: Module,
    node: Node,
) -> Lowered<(Code, Vec<(Symbol, Origin)>)> {
    let mut unit = Unit::new(module, node.origin);
    desugar_toplevel(host, context, &mut unit, node)?;
    scopes::resolve(context, &mut unit, TOPLEVEL)?;
    captures::collect(&mut unit)?;
    Ok((linearize(context, &mut unit, TOPLEVEL)?, unit.ambiguous_assignments))
}

/// `Meta.lower`: gives `Expr(:thunk, code)`, or `Expr(:error, message)`. What needs no code comes back expanded.
pub fn lower(host: &dyn Host, module: Module, expression: Value) -> Outcome<Value> {
    let mut context = Context::default();
    let mut node = context.import(expression)?;
    expand(host, &mut context, module, &mut node, Reach::Evaluation)?;
    if node.head().is_none_or(|head| head.is_toplevel_only() || matches!(head, Head::Error | Head::Incomplete)) {
        spell_out(&context, module, &mut node);
        return Ok(to_value(&node));
    }
    let (head, payload) = match lower_expanded(host, &mut context, module, node) {
        Ok((code, _)) => ("thunk", code.pack().value()),
        Err(fault) => ("error", JuliaString::new(fault.message).value()),
    };
    Ok(Expr::new(Symbol::new(head), &[payload]).value())
}

pub fn macroexpand(host: &dyn Host, module: Module, expression: Value, recursive: bool) -> Outcome<Value> {
    let mut context = Context::default();
    let mut node = context.import(expression)?;
    expand(host, &mut context, module, &mut node, if recursive { Reach::Recursive } else { Reach::Outermost })?;
    spell_out(&context, module, &mut node);
    Ok(to_value(&node))
}

/// Lowers the body that a generator returned, with the parameters and flags of the method's stub.
pub fn lower_generated(host: &dyn Host, module: Module, stub: &Code, body: Value) -> Outcome<Code> {
    let mut context = Context::default();
    let symbol = |index: ConstantIndex| stub.constants[index as usize].cast::<Symbol>().expect("a name is a symbol");
    let location = stub.locations[stub.origins[0] as usize];
    let origin = context.origin_at(symbol(location.file), location.line);
    let body = from_value(&mut context, body, origin);
    let mut body = context.throwing(body)?;
    expand(host, &mut context, module, &mut body, Reach::Evaluation)?;

    let mut seen = foldhash::HashSet::default();
    let mut parameter = |index: ConstantIndex| {
        // Unnamed parameters share one symbol.
        let layer = if seen.insert(index) { Layer::CALLER } else { context.new_layer(module, Layer::CALLER) };
        Node::from(Name { symbol: symbol(index), layer })
    };
    let names = stub.slot_names[..stub.argument_count as usize].iter().flatten();
    let parameters = names.map(|&name| parameter(name)).collect();
    let static_parameters = stub.static_parameter_names.iter().map(|&name| parameter(name)).collect();
    let (is_vararg, flags) = (stub.is_vararg, stub.flags);
    let function = Function { parameters, static_parameters, is_vararg, flags, body, origin, ..Function::default() };

    let mut unit = Unit::new(module, origin);
    let function = desugar_function(host, &mut context, &mut unit, function);
    let function = context.throwing(function)?;
    if !unit.definitions.is_empty() {
        return Err(error(
            "the code that a @generated function returns is not pure: it may hold no closure, comprehension or generator",
        ));
    }
    context.throwing(scopes::resolve(&context, &mut unit, function))?;
    context.throwing(linearize(&context, &mut unit, function))
}
