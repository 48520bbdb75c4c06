//! `local`, `global`, `const` and docstrings.

use limpid_object::Symbol;

use super::Desugarer;
use super::methods::is_definition;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Declaration, Node};

/// Wraps each name of a pattern in `const`, which is how `assign_to` learns of it.
fn mark_constant(pattern: &mut Node) {
    match pattern.head() {
        Some(Head::Tuple | Head::Parameters | Head::Splat) => pattern.children.iter_mut().for_each(mark_constant),
        Some(Head::Curly | Head::Call | Head::Where) => {}
        _ => *pattern = form(Head::Const, [pattern.take()]),
    }
}

/// What a definition or assignment gives a meaning to.
fn subject(node: &Node) -> Option<&Node> {
    match (node.head(), node.children.as_slice()) {
        (None, _) => node.spelling().map(|_| node),
        (Some(Head::Dot), [_, member]) => member.quoted_symbol().map(|_| node),
        (Some(Head::Block | Head::Toplevel), statements) => statements.iter().find_map(|statement| {
            subject(statement).filter(|_| statement.head().is_some_and(|head| head != Head::Call))
        }),
        (Some(Head::Typed), [.., annotation]) if node.children.len() == 1 => subject(annotation),
        (Some(Head::Struct | Head::Module | Head::Annotate | Head::Doc), [_, inner, ..]) => subject(inner),
        (Some(Head::Call), [callee, ..]) if callee.is(Head::Typed) => subject(callee.children.last()?),
        (Some(Head::If | Head::For | Head::While | Head::Let | Head::Try | Head::Ref), _) => None,
        (_, children) => subject(children.first()?),
    }
}

impl Desugarer<'_> {
    pub(super) fn declaration(&mut self, head: Head, children: Vec<Node>) -> Lowered<Node> {
        let mut statements = Vec::new();
        for child in children {
            self.declare(child, (head != Head::Const).then_some(head), head == Head::Const, &mut statements)?;
        }
        Ok(block(statements))
    }

    /// `reach` is `local` or `global`, if either was written.
    fn declare(&mut self, mut node: Node, reach: Option<Head>, is_const: bool, out: &mut Vec<Node>) -> Lowered<()> {
        let declaration = if reach == Some(Head::Local) { Declaration::Local } else { Declaration::Global };
        let mut declare_names = |pattern: &Node| {
            out.extend(reach.iter().flat_map(|_| pattern.bound_names()).map(|name| declare(declaration, name)));
        };
        match node.head() {
            Some(head @ (Head::Local | Head::Global | Head::Const)) => {
                let reach = if head == Head::Const { reach } else { Some(head) };
                let is_const = is_const || head == Head::Const;
                return node.children.into_iter().try_for_each(|child| self.declare(child, reach, is_const, out));
            }
            _ if is_definition(&node) => subject(&node).into_iter().for_each(declare_names),
            Some(Head::Assign) if node.children.len() == 2 => {
                declare_names(&node.children[0]);
                if is_const {
                    mark_constant(&mut node.children[0]);
                }
            }
            _ if is_const => return self.fail("expected assignment after \"const\""),
            Some(Head::Tuple) => {
                return node.children.into_iter().try_for_each(|child| self.declare(child, reach, false, out));
            }
            Some(Head::Other(operator)) if operator.text().ends_with('=') && !node.children.is_empty() => {
                declare_names(&node.children[0]);
            }
            Some(Head::Typed) if node.children.len() == 2 && node.children[0].spelling().is_some() => {
                declare_names(&node);
                node = self.type_declaration(node.children[0].take(), node.children[1].take())?;
            }
            None if node.spelling().is_some() && reach == Some(Head::Global) => {
                node = declare(Declaration::BareGlobal, node);
            }
            None if node.symbol().is_some() => node = declare(Declaration::Local, node),
            _ => return self.fail(format!("invalid syntax in \"{}\" declaration", reach.map_or("const", Head::text))),
        }
        out.push(self.lower(node)?);
        Ok(())
    }

    pub(super) fn documented(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [text, documented] = self.exactly(Head::Doc, children)?;
        let name = subject(&documented).and_then(Node::last_name).map(|name| match documented.head() {
            Some(Head::Macro) => Symbol::new(&format!("@{}", name.text())),
            _ => name,
        });
        let is_reference = documented.last_name().is_some() || documented.is_signature();
        let mut statements = Vec::new();
        let lowered = if is_reference { nothing() } else { self.lower(documented)? };
        let result = self.unit.hold(lowered, &mut statements);
        if let Some(name) = name {
            statements.push(call_builtin("set_doc!", [self.module(), symbol(name), self.lower(text)?]));
        }
        Ok(after(statements, result))
    }
}
