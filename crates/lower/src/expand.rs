//! Expands macros and quotes, and marks each node with the expansion that wrote it.

use limpid_heap::Value;
use limpid_object::errors::wrap_in_load_error;
use limpid_object::{Cast, Module, Outcome, latest_world};

use crate::Host;
use crate::build::form;
use crate::context::{Context, Layer, NESTING_LIMIT, Origin, fault};
use crate::export::{Provenance, to_value, to_value_noting};
use crate::head::Head;
use crate::import::from_expansion;
use crate::quasiquote::quasiquote;
use crate::tree::{Kind, Node};
use crate::values;

/// Which macro calls to expand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// All that must be expanded before the code can run. Their errors are wrapped in `LoadError`.
    Evaluation,
    /// Also those in `toplevel` forms.
    Recursive,
    /// Only those that no macro wrote or was given.
    Outermost,
}

struct Expander<'a> {
    host: &'a dyn Host,
    context: &'a mut Context,
    module: Module,
    reach: Reach,
    depth: u32,
    expansions_entered: u32,
}

/// Expands a node that belongs to its own `layer`. Forms that are left for later keep the layer that they are in.
pub fn expand(host: &dyn Host, context: &mut Context, module: Module, node: &mut Node, reach: Reach) -> Outcome<()> {
    Expander { host, context, module, reach, depth: 0, expansions_entered: 0 }.node(node, node.layer)
}

impl Expander<'_> {
    fn fail<T>(&self, origin: Origin, message: &str) -> Outcome<T> {
        self.context.throwing(fault(origin, message))
    }

    fn node(&mut self, node: &mut Node, layer: Layer) -> Outcome<()> {
        node.layer = layer;
        match node.kind {
            Kind::Form(_) if self.depth == NESTING_LIMIT => self.fail(node.origin, "expression is nested too deeply"),
            Kind::Form(head) => {
                self.depth += 1;
                let outcome = self.form(head, node, layer);
                self.depth -= 1;
                outcome
            }
            Kind::Name(name) if layer != Layer::CALLER && matches!(name.text(), "__source__" | "__module__") => {
                node.layer = Layer::CALLER;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn form(&mut self, head: Head, node: &mut Node, layer: Layer) -> Outcome<()> {
        match (head, node.children.as_mut_slice()) {
            (Head::Escape, [inner]) => {
                let Some(caller) = self.context.caller(layer) else {
                    return self.fail(node.origin, "\"esc(...)\" used outside of macro expansion");
                };
                *node = inner.take();
                self.node(node, caller)
            }
            (Head::HygienicScope, [inner, module, ..]) => {
                let module = module.constant().and_then(|module| module.cast()).unwrap_or(self.module);
                *node = inner.take();
                let layer = self.context.new_layer(module, layer);
                self.node(node, layer)
            }
            (Head::Quote, [inner]) => {
                let built = quasiquote(self.context, inner.take());
                *node = self.context.throwing(built)?.at(node.origin);
                self.node(node, layer)
            }
            (Head::Inert, [inner]) => {
                *node = Node::leaf(Kind::Quoted(self.context.keep(to_value(inner)))).at(node.origin);
                Ok(())
            }
            (Head::Do, [call, function]) if call.is(Head::MacroCall) && call.children.len() >= 2 => {
                call.children.insert(2, function.take());
                *node = call.take();
                self.node(node, layer)
            }
            (Head::MacroCall, _) if self.reach == Reach::Outermost && self.expansions_entered > 0 => Ok(()),
            (Head::MacroCall, [name, _, text, subject]) if is_docstring_macro(name) => {
                *node = form(Head::Doc, [text.take(), subject.take()]).at(node.origin);
                self.node(node, layer)
            }
            (Head::MacroCall, [_, _, ..]) => self.macro_call(node, layer),
            (Head::Module, _) => Ok(()),
            (Head::Toplevel, _) if self.reach == Reach::Evaluation => Ok(()),
            (_, children) => children.iter_mut().try_for_each(|child| self.node(child, layer)),
        }
    }

    fn macro_call(&mut self, node: &mut Node, layer: Layer) -> Outcome<()> {
        let place = self.context.place(node.origin);
        let (file, line) = match node.children[1].kind {
            Kind::Line(line, file) => (file, line),
            _ => (Some(place.file), place.line),
        };
        self.node(&mut node.children[0], layer)?;
        let provenance = Provenance::default();
        let expansion = self.function(&node.children[0]).and_then(|function| {
            let source = values::line_number(line, file);
            let mut arguments = vec![function, provenance.keep(source), self.module.value()];
            arguments.extend(node.children[2..].iter().map(|argument| to_value_noting(argument, &provenance)));
            Ok((self.host.call_latest(&arguments)?, values::defining_module(&arguments)))
        });
        let (result, home) = expansion.map_err(|thrown| match self.reach {
            Reach::Evaluation => wrap_in_load_error(thrown, file.unwrap_or(place.file), line),
            _ => thrown,
        })?;
        let imported = from_expansion(self.context, result, node.origin, &provenance);
        *node = self.context.throwing(imported)?;
        drop(provenance);
        let home = home.unwrap_or(self.module);
        let layer = self.context.new_layer(home, layer);
        self.expansions_entered += 1;
        let outcome = self.node(node, layer);
        self.expansions_entered -= 1;
        // When all that a macro returns is one definition, Julia leaves its name as it is.
        if let Some(name) = defined_name(node).filter(|name| name.layer == layer)
            && let Some(symbol) = name.symbol()
        {
            name.kind = Kind::Global(home, symbol);
        }
        outcome
    }

    /// Evaluates the name of a macro.
    fn function(&self, name: &Node) -> Outcome<Value> {
        match (name.kind, name.children.as_slice()) {
            (Kind::Name(symbol), _) => self.context.module(name.layer, self.module).get(symbol, latest_world()),
            (Kind::Global(module, symbol), _) => module.get(symbol, latest_world()),
            (Kind::Constant(value), _) => Ok(value),
            (Kind::Form(Head::Dot), [parent, member]) => {
                match (self.function(parent)?.cast::<Module>(), member.quoted_symbol()) {
                    (Some(module), Some(symbol)) => module.get(symbol, latest_world()),
                    _ => self.fail(name.origin, "the name of a macro may only be qualified by a module"),
                }
            }
            _ => self.fail(name.origin, "invalid macro name"),
        }
    }
}

/// Whether this is the macro that the parser puts on a docstring. Skipping its call keeps start-up short.
fn is_docstring_macro(name: &Node) -> bool {
    matches!(name.kind, Kind::Global(module, symbol) if module == Module::core() && symbol.text() == "@doc")
}

/// What stands before the parentheses, if the node defines a method.
fn defined_name(node: &mut Node) -> Option<&mut Node> {
    match (node.head()?, node.children.as_mut_slice()) {
        (Head::Annotate | Head::GeneratedFunction | Head::Doc, [.., inner]) => defined_name(inner),
        (Head::Function | Head::Assign, [signature, _]) => {
            signature.is_signature().then_some(signature).and_then(callee)
        }
        _ => None,
    }
}

fn callee(signature: &mut Node) -> Option<&mut Node> {
    let is_call = signature.is(Head::Call);
    signature.children.first_mut().and_then(|first| if is_call { Some(first) } else { callee(first) })
}
