//! Makes the tree from what the parser gives, or from an `Expr`.

use limpid_heap::Value;
use limpid_object::{Cast, Expr, GlobalRef, LineNumberNode, Module, QuoteNode, Symbol};
use limpid_syntax::NodeKind;

use crate::context::{Context, Lowered, NESTING_LIMIT, Origin, Place, fault};
use crate::export::{Provenance, to_value};
use crate::head::Head;
use crate::tree::{Kind, Node};
use crate::values;

/// `origin` gives the file, and the line until the tree names another.
pub fn from_syntax(context: &mut Context, syntax: &limpid_syntax::Node, mut origin: Origin) -> Node {
    let mut children = Vec::new();
    let kind = match &syntax.kind {
        NodeKind::Symbol(text) => Kind::Name(Symbol::new(text)),
        NodeKind::Literal(literal) => Kind::Constant(context.keep(values::literal(literal))),
        NodeKind::CoreName(name) => Kind::Global(Module::core(), Symbol::new(name)),
        NodeKind::Quote(inner) => {
            let inner = from_syntax(context, inner, origin);
            Kind::Quoted(context.keep(to_value(&inner)))
        }
        NodeKind::Line(line) => {
            let file = context.place(origin).file;
            origin = context.origin_at(file, *line);
            Kind::Line(*line, Some(file))
        }
        NodeKind::Expr(head, parts) => {
            let mut current = origin;
            children.reserve_exact(parts.len());
            for part in parts {
                let child = from_syntax(context, part, current);
                if child.is_line() {
                    current = child.origin;
                }
                children.push(child);
            }
            Kind::Form(Head::new(head))
        }
    };
    origin.span = syntax.span;
    Node::new(kind, children).at(origin)
}

pub fn from_value(context: &mut Context, value: Value, origin: Origin) -> Lowered<Node> {
    let expanded_from = context.place(origin).expanded_from;
    Importer { context, provenance: None }.node(value, Position { origin, expanded_from, depth: 0 })
}

/// Imports what a macro returned. The parts that it was given get their origins back.
pub fn from_expansion(context: &mut Context, value: Value, call: Origin, provenance: &Provenance) -> Lowered<Node> {
    let position = Position { origin: call, expanded_from: Some(call), depth: 0 };
    Importer { context, provenance: Some(provenance) }.node(value, position)
}

struct Importer<'a> {
    context: &'a mut Context,
    provenance: Option<&'a Provenance>,
}

#[derive(Clone, Copy)]
struct Position {
    origin: Origin,
    expanded_from: Option<Origin>,
    depth: u32,
}

impl Importer<'_> {
    fn node(&mut self, value: Value, mut position: Position) -> Lowered<Node> {
        let known = self.provenance.and_then(|provenance| provenance.origin(value));
        if let Some(origin) = known {
            position.origin = origin;
            position.expanded_from = self.context.place(origin).expanded_from;
        }
        let kind = if let Some(symbol) = value.cast::<Symbol>() {
            Kind::Name(symbol)
        } else if let Some(expr) = value.cast::<Expr>() {
            return self.expr(expr, position);
        } else if let Some(node) = value.cast::<LineNumberNode>() {
            let (line, file) = (node.line().try_into().unwrap_or(0), node.file().cast());
            if known.is_none() {
                let file = file.unwrap_or_else(|| self.context.place(position.origin).file);
                position.origin = self.context.new_origin(Place { file, line, expanded_from: position.expanded_from });
            }
            Kind::Line(line, file)
        } else if let Some(node) = value.cast::<QuoteNode>() {
            Kind::Quoted(self.context.keep(node.quoted()))
        } else if let Some(reference) = value.cast::<GlobalRef>() {
            Kind::Global(reference.module(), reference.name())
        } else {
            Kind::Constant(self.context.keep(value))
        };
        Ok(Node::leaf(kind).at(position.origin))
    }

    fn expr(&mut self, expr: Expr, position: Position) -> Lowered<Node> {
        if position.depth == NESTING_LIMIT {
            return fault(position.origin, "expression is nested too deeply");
        }
        let mut inner = Position { depth: position.depth + 1, ..position };
        let mut children = Vec::new();
        for &argument in expr.arguments() {
            if !argument.is_defined() {
                return fault(position.origin, "an expression has an undefined argument");
            }
            let child = self.node(argument, inner)?;
            if child.is_line() {
                inner.origin = child.origin;
            }
            children.push(child);
        }
        Ok(Node::new(Kind::Form(Head::new(expr.head().text())), children).at(position.origin))
    }
}
