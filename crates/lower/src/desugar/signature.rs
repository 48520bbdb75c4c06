//! Takes the signature of a method apart.

use limpid_object::Symbol;

use super::Desugarer;
use super::types::TypeParameter;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Name, Node, is_placeholder};

#[derive(Clone)]
pub struct Parameter {
    pub name: Name,
    pub annotation: Option<Node>,
    pub default: Option<Node>,
    /// The tuple that the argument is destructured into.
    pub pattern: Option<Node>,
    /// For a vararg, `annotation` is the whole `Vararg` type.
    pub is_vararg: bool,
    /// Whether it holds the keywords that no other parameter takes.
    pub is_keyword_rest: bool,
    pub is_unspecialized: bool,
}

impl Parameter {
    pub fn new(name: Name, annotation: Option<Node>) -> Parameter {
        Parameter {
            name,
            annotation,
            default: None,
            pattern: None,
            is_vararg: false,
            is_keyword_rest: false,
            is_unspecialized: false,
        }
    }

    /// Its name as reflection gives it.
    pub fn label(&self) -> Symbol {
        if self.is_keyword_rest { Symbol::new(&format!("{}...", self.name.symbol)) } else { self.name.symbol }
    }

    /// The argument that passes this parameter on to another method.
    pub fn forwarded(&self) -> Node {
        if self.is_vararg { form(Head::Splat, [self.name.into()]) } else { self.name.into() }
    }
}

#[derive(Default)]
pub struct Signature {
    /// What stands before the parentheses, if anything does.
    pub callee: Option<Node>,
    pub positional: Vec<Parameter>,
    pub keywords: Vec<Parameter>,
    pub other_keywords: Option<Name>,
    /// Outermost first.
    pub type_parameters: Vec<TypeParameter>,
    pub return_type: Option<Node>,
}

fn is_vararg_type(annotation: &Node) -> bool {
    match (annotation.head(), annotation.children.first()) {
        (Some(Head::Curly | Head::Where), Some(inner)) => is_vararg_type(inner),
        _ => annotation.last_name().is_some_and(|name| name.text() == "Vararg"),
    }
}

impl Desugarer<'_> {
    /// `is_arrow` says that a call cannot be meant, so that `x::T` is a parameter.
    pub(super) fn signature(&mut self, mut node: Node, is_arrow: bool) -> Lowered<Signature> {
        let mut signature = Signature::default();
        loop {
            if node.is(Head::Where) && !node.children.is_empty() {
                for parameter in node.children.split_off(1) {
                    signature.type_parameters.extend(self.type_parameters(parameter)?);
                }
                node = node.children.remove(0);
            } else if let Some([inner, _]) = node.parts(Head::Typed)
                && !is_arrow
                && (inner.is(Head::Tuple) || inner.is_signature())
            {
                signature.return_type = node.children.pop();
                node = node.children.remove(0);
            } else {
                break;
            }
        }
        let parameters = match node.head() {
            Some(Head::Call) if !is_arrow && !node.children.is_empty() => {
                signature.callee = Some(node.children.remove(0));
                node.children
            }
            Some(Head::Tuple) => node.children,
            // The parser reads `(x; y = 1)` as a block.
            Some(Head::Block) => {
                let mut parts = super::control::statements_of(node);
                let keywords = parts.split_off(parts.len().min(1));
                prepend(form(Head::Parameters, keywords), parts)
            }
            _ => vec![node],
        };
        for parameter in parameters {
            if parameter.is(Head::Parameters) {
                self.keyword_parameters(parameter.children, &mut signature)?;
            } else {
                signature.positional.push(self.parameter(parameter)?);
            }
        }
        self.check_order(&signature.positional)?;
        Ok(signature)
    }

    fn check_order(&self, positional: &[Parameter]) -> Lowered<()> {
        for pair in positional.windows(2) {
            if pair[0].is_vararg {
                return self.fail("invalid \"...\" on non-final argument");
            }
            if pair[0].default.is_some() && pair[1].default.is_none() && !pair[1].is_vararg {
                return self.fail("optional positional arguments must occur at end");
            }
        }
        Ok(())
    }

    fn keyword_parameters(&mut self, nodes: Vec<Node>, signature: &mut Signature) -> Lowered<()> {
        for node in nodes {
            if node.is(Head::Parameters) {
                return self.fail("more than one semicolon in argument list");
            }
            let is_typed_rest = node.parts(Head::Splat).is_some_and(|[inner]| inner.is(Head::Typed));
            let parameter = self.parameter(node)?;
            if signature.other_keywords.is_some() {
                return self.fail("invalid \"...\" on non-final keyword argument");
            } else if parameter.pattern.is_some() || is_typed_rest {
                return self.fail("invalid keyword argument syntax");
            } else if parameter.is_vararg {
                signature.other_keywords = Some(parameter.name);
            } else {
                signature.keywords.push(parameter);
            }
        }
        Ok(())
    }

    pub(super) fn parameter(&mut self, mut node: Node) -> Lowered<Parameter> {
        if let Some([inner, default]) = node.take_parts(Head::Keyword).or_else(|| node.take_parts(Head::Assign)) {
            return Ok(Parameter { default: Some(default), ..self.parameter(inner)? });
        }
        if let Some([hint, inner]) = node.take_parts(Head::Meta) {
            return Ok(Parameter { is_unspecialized: hint.is_spelled("nospecialize"), ..self.parameter(inner)? });
        }
        if let Some([inner]) = node.take_parts(Head::Splat) {
            let parameter = self.parameter(inner)?;
            let element = parameter.annotation.unwrap_or_else(|| core("Any"));
            let annotation = Some(form(Head::Curly, [core("Vararg"), element]));
            return Ok(Parameter { annotation, is_vararg: true, ..parameter });
        }
        if node.is(Head::Typed) && matches!(node.children.len(), 1 | 2) {
            let annotation = node.children.pop();
            let is_vararg = annotation.as_ref().is_some_and(is_vararg_type);
            let parameter = match node.children.pop() {
                Some(inner) => self.parameter(inner)?,
                None => Parameter::new(self.private_name("#unused#"), None),
            };
            return Ok(Parameter { annotation, is_vararg, ..parameter });
        }
        match node.name() {
            Some(name) if is_placeholder(name.symbol) => Ok(Parameter::new(self.private_name("#unused#"), None)),
            Some(name) if !matches!(name.symbol.text(), "ccall" | "cglobal") => Ok(Parameter::new(name, None)),
            None if node.is(Head::Tuple) => {
                Ok(Parameter { pattern: Some(node), ..Parameter::new(self.private_name("#destructured#"), None) })
            }
            _ => self.fail(format!("{} is not a valid function argument name", self.shown(&node))),
        }
    }
}
