//! Dotted calls and operators, fused into one lazy tree.

use limpid_object::Symbol;

use super::Desugarer;
use super::calls::literal_exponent;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Kind, Node};

/// The plain operator of `.+`.
pub fn dotted_operator(node: &Node) -> Option<Node> {
    if let Some([operator]) = node.parts(Head::Dot) {
        return Some(operator.clone());
    }
    let text = node.spelling()?.text();
    let plain = Symbol::new(text.strip_prefix('.').filter(|_| limpid_syntax::is_dotted_operator(text))?);
    let kind = if let Kind::Global(module, _) = node.kind { Kind::Global(module, plain) } else { Kind::Name(plain) };
    Some(Node { kind, ..node.clone() })
}

pub fn is_broadcast(node: &Node) -> bool {
    match (node.head(), node.children.as_slice()) {
        (Some(Head::Dot), [_, arguments]) => arguments.is(Head::Tuple),
        (Some(Head::Call), [function, ..]) => dotted_operator(function).is_some(),
        (Some(Head::Comparison), parts) => parts.iter().skip(1).step_by(2).any(|each| dotted_operator(each).is_some()),
        (Some(Head::DotAnd | Head::DotOr), _) => true,
        _ => false,
    }
}

impl Desugarer<'_> {
    pub(super) fn materialize(&mut self, node: Node) -> Lowered<Node> {
        Ok(call_base("materialize", [self.fused(node)?]))
    }

    /// Leaves a broadcast lazy, and anything else as it is.
    fn fused(&mut self, node: Node) -> Lowered<Node> {
        if !is_broadcast(&node) {
            return Ok(node);
        }
        let Node { kind, children: mut arguments, origin, .. } = node;
        let mut function = match kind {
            Kind::Form(Head::Comparison) => return self.fused_comparison(arguments),
            Kind::Form(Head::DotAnd) => base_member("Broadcast", "andand"),
            Kind::Form(Head::DotOr) => base_member("Broadcast", "oror"),
            Kind::Form(Head::Call) => dotted_operator(&arguments.remove(0)).unwrap_or_default(),
            _ => {
                let [function, tuple] = self.exactly(Head::Dot, arguments)?;
                arguments = tuple.children;
                function
            }
        };
        if let Some(exponent) = literal_exponent(&function, &arguments) {
            arguments = vec![std::mem::replace(&mut function, base("literal_pow")), arguments.swap_remove(0), exponent];
        }
        let keywords = self.take_keywords(&mut arguments)?;
        let mut all = vec![function];
        for argument in arguments {
            all.push(self.fused(argument)?);
        }
        let maker = base(if keywords.is_empty() { "broadcasted" } else { "broadcasted_kwsyntax" });
        all.extend((!keywords.is_empty()).then(|| form(Head::Parameters, keywords)));
        Ok(self.call_with(maker, all)?.at(origin))
    }

    fn fused_comparison(&mut self, parts: Vec<Node>) -> Lowered<Node> {
        let (mut statements, mut tests) = (Vec::new(), Vec::new());
        for (setup, test) in self.comparison_links(parts)? {
            statements.extend(setup);
            let test = self.fused(test)?;
            tests.push(self.lower_shared(test, &mut statements)?);
        }
        let all = tests.into_iter().reduce(|all, test| call_base("broadcasted", [base("&"), all, test]));
        Ok(after(statements, all.unwrap_or_default()))
    }

    pub(super) fn broadcast_assignment(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [destination, source] = self.exactly(Head::DotAssign, children)?;
        let destination = match (destination.head(), destination.children.as_slice()) {
            (Some(Head::Ref), _) => self.index(base("dotview"), destination.children)?,
            (Some(Head::Dot), [_, member]) if !member.is(Head::Tuple) => {
                self.call_with(base("dotgetproperty"), destination.children)?
            }
            _ => self.lower(destination)?,
        };
        let source = match is_broadcast(&source) {
            true => self.fused(source)?,
            false => call_base("broadcasted", [base("identity"), self.lower(source)?]),
        };
        Ok(call_base("materialize!", [destination, source]))
    }
}
