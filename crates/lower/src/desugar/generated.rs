//! Generated functions. A generator is a hidden function that returns the method's body as a quote, with the first
//! branch of each `if @generated` interpolated.

use limpid_object::Symbol;

use super::Desugarer;
use super::methods::{Method, is_definition};
use super::signature::Parameter;
use crate::build::*;
use crate::code::Flags;
use crate::context::{Layer, Lowered};
use crate::export::to_value;
use crate::head::Head;
use crate::hygiene::spell_out;
use crate::tree::{Kind, Node};

fn is_generated_choice(node: &Node) -> bool {
    node.is(Head::If) && node.children.len() >= 2 && node.children[0].is(Head::Generated)
}

fn has_generated_choice(node: &Node) -> bool {
    let holds_statements =
        matches!(node.head(), Some(Head::Block | Head::If | Head::ElseIf | Head::Let | Head::Return))
            || (node.is(Head::Assign) && !is_definition(node))
            || matches!(node.head(), Some(Head::InboundsBlock | Head::For | Head::While | Head::Try));
    is_generated_choice(node) || (holds_statements && node.children.iter().any(has_generated_choice))
}

impl Desugarer<'_> {
    pub(super) fn generated_function(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [mut definition] = self.exactly(Head::GeneratedFunction, children)?;
        let mut inner = &mut definition;
        while inner.parts::<2>(Head::Annotate).is_some() {
            inner = &mut inner.children[1];
        }
        if !is_definition(inner) || inner.children.len() != 2 {
            return self.fail("invalid syntax; @generated must be used with a function definition");
        }
        let body = &mut inner.children[1];
        let first_line = body.children.first().filter(|first| first.is_line()).cloned();
        let choice = form(Head::If, [form(Head::Generated, []), body.take()]);
        *body = form(Head::Block, first_line.into_iter().chain([choice]).collect::<Vec<_>>());
        self.lower(definition)
    }

    /// If the method is generated, defines its generator and gives the code to read that; otherwise `nothing`.
    pub(super) fn generator_for(&mut self, method: &mut Method, out: &mut Vec<Node>) -> Lowered<Node> {
        if !has_generated_choice(&method.body) {
            return Ok(nothing());
        }
        let mut body = method.body.take();
        if let Some(return_type) = method.return_type.take() {
            body = call_form(base("convert"), [return_type, body]);
        }
        let (helper, generator) = self.helper_function(method.name, out);
        let statics = method.type_parameters.iter().map(|parameter| Parameter::new(parameter.name, None));
        let arguments = method.parameters.iter().map(|parameter| Parameter {
            is_vararg: parameter.is_vararg,
            ..Parameter::new(parameter.name, parameter.is_vararg.then(|| apply_type(core("Vararg"), [core("Any")])))
        });
        let parameters: Vec<Parameter> = std::iter::once(helper).chain(statics).chain(arguments).collect();
        self.expose_parameters(&parameters, &mut body);
        let generating = Method {
            parameters,
            self_position: None,
            type_parameters: Vec::new(),
            flags: Flags { nospecialize: !1, ..Flags::default() },
            body: self.generating_code(body),
            ..method.clone()
        };
        self.method(generating, out)?;
        Ok(generator)
    }

    /// Makes the code around each choice fit to be quoted: the parameters are plain symbols there, as they are in
    /// what a generator returns.
    fn expose_parameters(&self, parameters: &[Parameter], body: &mut Node) {
        fn visit(node: &mut Node, parameters: &[Parameter], choices: &mut Vec<Node>) {
            if is_generated_choice(node) {
                choices.push(node.children[1].take());
            } else if matches!(node.kind, Kind::Declare(_)) {
                *node = nothing();
            } else if parameters.iter().any(|parameter| Some(parameter.name) == node.name()) {
                node.layer = Layer::CALLER;
            } else {
                node.children.iter_mut().for_each(|child| visit(child, parameters, choices));
            }
        }
        fn restore(node: &mut Node, choices: &mut impl Iterator<Item = Node>) {
            if is_generated_choice(node) {
                node.children[1] = choices.next().unwrap_or_default();
            } else {
                node.children.iter_mut().for_each(|child| restore(child, choices));
            }
        }
        let mut choices = Vec::new();
        visit(body, parameters, &mut choices);
        spell_out(self.context, self.unit.module, body);
        restore(body, &mut choices.into_iter());
    }

    /// The code that builds `node`, running the first branch of each choice in it.
    fn generating_code(&self, mut node: Node) -> Node {
        if is_generated_choice(&node) {
            return node.children.swap_remove(1);
        }
        match node.head() {
            Some(head) if node.any(&is_generated_choice) => {
                let parts = node.children.into_iter().map(|child| self.generating_code(child));
                call_form(primitive("_expr"), prepend(symbol(Symbol::new(head.text())), parts))
            }
            _ => constant(to_value(&node)),
        }
    }
}
