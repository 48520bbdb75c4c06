//! Makes an `Expr` from a tree that has not been desugared.

use std::cell::RefCell;

use foldhash::HashMap;
use limpid_heap::{Roots, Value};
use limpid_object::{Expr, GlobalRef, Module, QuoteNode, Symbol};

use crate::build::{constant, form};
use crate::context::{Context, Layer, Origin};
use crate::head::Head;
use crate::tree::{Kind, Node};

/// The origins of what a macro is given, by identity, since an `Expr` has no room for one.
#[derive(Default)]
pub struct Provenance {
    origins: RefCell<HashMap<u64, Origin>>,
    /// Keeps each address from being used again while the macro runs.
    roots: Roots,
}

impl Provenance {
    pub fn keep(&self, value: Value) -> Value {
        self.roots.push(value)
    }

    pub fn origin(&self, value: Value) -> Option<Origin> {
        self.origins.borrow().get(&value.word()).copied()
    }
}

/// The value of a tree, without regard to hygiene.
pub fn to_value(node: &Node) -> Value {
    convert(node, &mut |_, _| {})
}

pub fn to_value_noting(node: &Node, provenance: &Provenance) -> Value {
    provenance.keep(convert(node, &mut |value, origin| {
        provenance.origins.borrow_mut().insert(provenance.keep(value).word(), origin);
    }))
}

fn convert(node: &Node, note: &mut impl FnMut(Value, Origin)) -> Value {
    let value = match node.kind {
        Kind::Name(symbol) => return symbol.value(),
        Kind::Constant(value) => return value,
        Kind::Global(module, name) => return GlobalRef::new(module, name).value(),
        Kind::Quoted(value) => return QuoteNode::new(value).value(),
        Kind::Line(line, file) => crate::values::line_number(line, file),
        Kind::Form(head) => {
            let arguments: Vec<Value> = node.children.iter().map(|child| convert(child, note)).collect();
            Expr::new(Symbol::new(head.text()), &arguments).value()
        }
        _ => unreachable!("only trees that are not desugared are exported"),
    };
    note(value, node.origin);
    value
}

/// Wraps a form that is not yet expanded, so that it will be expanded in the layers that it stands in now.
pub fn with_hygienic_scopes(context: &Context, module: Module, mut node: Node) -> Node {
    let mut layer = std::mem::replace(&mut node.layer, Layer::CALLER);
    while let Some(caller) = context.caller(layer) {
        node = form(Head::HygienicScope, [node, constant(context.module(layer, module).value())]);
        layer = caller;
    }
    node
}
