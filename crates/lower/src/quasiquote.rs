//! Turns a quote into the calls that build its expression.

use limpid_object::{Cast, Expr, Symbol};

use crate::build::{call_form, core, form, primitive};
use crate::context::{Context, Lowered, fault};
use crate::export::to_value;
use crate::head::Head;
use crate::import::from_value;
use crate::tree::{Kind, Node};

enum Template {
    /// Has nothing to interpolate.
    Fixed(Node),
    /// Code that builds it.
    Built(Node),
}

pub fn quasiquote(context: &mut Context, node: Node) -> Lowered<Node> {
    let template = template(context, node, 0)?;
    let code = code(context, template);
    if code.is(Head::Splat) {
        return fault(code.origin, "\"...\" expression outside call");
    }
    Ok(code)
}

fn code(context: &Context, template: Template) -> Node {
    match template {
        Template::Built(code) => code,
        Template::Fixed(node) if node.constant().is_some() => node,
        Template::Fixed(node) => {
            let quoted = Node::leaf(Kind::Quoted(context.keep(to_value(&node))));
            // An `Expr` is mutable, so each evaluation gives a fresh one.
            if node.head().is_some() { call_form(primitive("copy_ast"), [quoted]) } else { quoted }
        }
    }
}

/// `depth` counts the quotes between this node and the one being evaluated.
fn template(context: &mut Context, mut node: Node, depth: u32) -> Lowered<Template> {
    let (head, depth) = match node.kind {
        Kind::Form(Head::Interpolate) if depth == 0 => return Ok(Template::Built(interpolated(node)?)),
        Kind::Form(Head::Interpolate) => (Head::Interpolate, depth - 1),
        Kind::Form(Head::Quote) => (Head::Quote, depth + 1),
        Kind::Form(head) => (head, depth),
        // The parser gives `a.$b` an interpolation inside a `QuoteNode`.
        Kind::Quoted(value) if value.cast::<Expr>().is_some() => {
            let inner = from_value(context, value, node.origin)?;
            return Ok(match template(context, inner, depth)? {
                Template::Built(inner) => Template::Built(call_form(primitive("new"), [core("QuoteNode"), inner])),
                Template::Fixed(_) => Template::Fixed(node),
            });
        }
        _ => return Ok(Template::Fixed(node)),
    };
    let children = std::mem::take(&mut node.children).into_iter();
    let parts: Vec<Template> = children.map(|child| template(context, child, depth)).collect::<Lowered<_>>()?;
    if parts.iter().all(|part| matches!(part, Template::Fixed(_))) {
        node.children = parts.into_iter().map(|(Template::Fixed(part) | Template::Built(part))| part).collect();
        return Ok(Template::Fixed(node));
    }
    let mut arguments = vec![Node::leaf(Kind::Quoted(Symbol::new(head.text()).value()))];
    arguments.extend(parts.into_iter().map(|part| code(context, part)));
    Ok(Template::Built(call_form(primitive("_expr"), arguments).at(node.origin)))
}

fn interpolated(mut node: Node) -> Lowered<Node> {
    if let Some([inner]) = node.take_parts(Head::Interpolate) {
        // `$(x = 1)` must not become a keyword argument of the call that it lands in.
        return Ok(if inner.is(Head::Assign) { form(Head::Block, [inner]) } else { inner });
    }
    // `$$(xs...)` leaves several expressions under one `$`.
    Ok(form(Head::Splat, [form(Head::Tuple, node.children)]).at(node.origin))
}
