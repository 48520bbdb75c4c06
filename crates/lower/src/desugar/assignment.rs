//! Assignment to each kind of place, and the updating operators.

use limpid_object::Symbol;

use super::Desugarer;
use crate::build::*;
use crate::context::{Layer, Lowered};
use crate::head::Head;
use crate::tree::{Declaration, Kind, Node};

pub const LOCATION: &str = "assignment location";

fn declare_with(declaration: Declaration, name: Node, value: Node) -> Node {
    Node::new(Kind::Declare(declaration), [name, value])
}

impl Desugarer<'_> {
    pub(super) fn assignment(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [place, value] = self.exactly(Head::Assign, children)?;
        if place.is_signature() {
            return self.named_function(place, value);
        }
        if super::destructuring::is_parallel(&place, &value) {
            return self.parallel_assignment(place.children, value.children);
        }
        let value = self.lower(value)?;
        self.assign_to(place, value)
    }

    /// Assigns a lowered value, which is also the result.
    pub(super) fn assign_to(&mut self, mut place: Node, value: Node) -> Lowered<Node> {
        let mut statements = Vec::new();
        match place.kind {
            Kind::Name(name) if matches!(name.bytes(), b"ccall" | b"cglobal") => self.invalid(LOCATION, &place),
            Kind::Name(_) | Kind::Global(..) | Kind::Variable(_) => Ok(assign(place, value)),
            _ if place.is_signature() => {
                let value = self.unit.hold(value, &mut statements);
                statements.push(self.named_function(place, value.clone())?);
                Ok(after(statements, if_used(value)))
            }
            Kind::Form(Head::Curly) if place.children.first().is_some_and(|name| name.spelling().is_some()) => {
                let name = std::mem::replace(&mut place.children[0], value);
                self.unit.declares_constants = true;
                Ok(declare_with(Declaration::TypeAlias, name, self.where_type(place.children)?))
            }
            Kind::Form(Head::Const) => self.assign_constant(place, value),
            Kind::Form(Head::Tuple) => self.destructure(place.children, value),
            Kind::Form(Head::Dot) if place.children.len() == 2 && !place.children[1].is(Head::Tuple) => {
                let [object, member] = self.exactly(Head::Dot, place.children)?;
                let object = self.lower_shared(object, &mut statements)?;
                let member = self.lower_shared(member, &mut statements)?;
                let value = self.unit.share(value, &mut statements);
                statements.push(call_base("setproperty!", [object, member, value.clone()]));
                Ok(after(statements, if_used(value)))
            }
            Kind::Form(Head::Ref) if !place.children.is_empty() => {
                let value = self.unit.share(value, &mut statements);
                let mut arguments = self.indexing_arguments(place.children, &mut statements)?;
                arguments.insert(1, value.clone());
                statements.push(self.call_with(base("setindex!"), arguments)?);
                Ok(after(statements, if_used(value)))
            }
            Kind::Form(Head::Typed) => {
                let Some([inner, annotation]) = place.take_parts(Head::Typed) else {
                    return self.invalid(LOCATION, &place);
                };
                if inner.spelling().is_some() {
                    return Ok(block([self.type_declaration(inner.clone(), annotation)?, assign(inner, value)]));
                }
                if inner.is(Head::Tuple) {
                    let annotation = self.lower(annotation)?;
                    return self.assign_to(inner, call_builtin("typeassert", [value, annotation]));
                }
                let inner = self.stabilize(inner, &mut statements)?;
                statements.push(self.call_with(primitive("typeassert"), vec![inner.clone(), annotation])?);
                Ok(after(statements, self.assign_to(inner, value)?))
            }
            Kind::Form(Head::Vect | Head::Hcat | Head::Vcat) => {
                self.fail("use \"(a, b) = ...\" to assign multiple values")
            }
            Kind::Form(Head::TypedHcat) => self.fail("invalid spacing in left side of indexed assignment"),
            Kind::Form(Head::TypedVcat | Head::TypedNcat) => {
                self.fail("unexpected \";\" in left side of indexed assignment")
            }
            _ => self.invalid(LOCATION, &place),
        }
    }

    /// `name::annotation`. Each assignment evaluates its own copy of the type, so one that has variables of its own is
    /// computed here instead.
    pub(super) fn type_declaration(&mut self, name: Node, annotation: Node) -> Lowered<Node> {
        let annotation = self.lower(annotation)?;
        if !annotation.any(&|node| matches!(node.kind, Kind::Assign | Kind::Define(_))) {
            return Ok(declare_with(Declaration::Type, name, annotation));
        }
        let holder = Node::from(self.private_name("#type#"));
        Ok(block([assign(holder.clone(), annotation), declare_with(Declaration::Type, name, holder)]))
    }

    /// Assigns to a name that `const` wraps, with or without its type.
    fn assign_constant(&mut self, place: Node, mut value: Node) -> Lowered<Node> {
        let [mut name] = self.exactly(Head::Const, place.children)?;
        if let Some([inner, annotation]) = name.take_parts(Head::Typed) {
            let annotation = self.lower(annotation)?;
            (name, value) = (inner, self.unit.converted(annotation, value));
        }
        if name.spelling().is_none() {
            return self.fail(format!("cannot declare {} `const`", self.shown(&name)));
        }
        self.unit.declares_constants = true;
        Ok(declare_with(Declaration::Constant, name, value))
    }

    /// Evaluates the parts of a place once, so that it can be read and then written.
    fn stabilize(&mut self, mut place: Node, statements: &mut Vec<Node>) -> Lowered<Node> {
        let parts = std::mem::take(&mut place.children);
        place.children = match (place.head(), parts.len()) {
            (Some(Head::Ref), 1..) => {
                let arguments = self.indexing_arguments(parts, statements)?.into_iter();
                let is_keyword = |argument: &Node| argument.is(Head::Keyword);
                arguments
                    .map(|each| if is_keyword(&each) { each } else { self.share_argument(each, statements) })
                    .collect()
            }
            (Some(Head::Dot), 2) if !parts[1].is(Head::Tuple) => {
                let [object, member] = self.exactly(Head::Dot, parts)?;
                let object = self.lower_shared(object, statements)?;
                let is_quoted = member.quoted_symbol().is_some();
                vec![object, if is_quoted { member } else { self.lower_shared(member, statements)? }]
            }
            (Some(Head::Typed), 2) => {
                let [inner, annotation] = self.exactly(Head::Typed, parts)?;
                vec![self.stabilize(inner, statements)?, annotation]
            }
            (Some(Head::Tuple), _) => {
                parts.into_iter().map(|part| self.stabilize(part, statements)).collect::<Lowered<_>>()?
            }
            (None, _) => parts,
            _ => return self.lower_shared(Node { children: parts, ..place }, statements),
        };
        Ok(place)
    }

    /// `x += y`, and `x .+= y`.
    pub(super) fn update(&mut self, operator: Symbol, children: Vec<Node>) -> Lowered<Node> {
        let [place, value] = self.exactly(Head::Other(operator), children)?;
        let text = operator.text();
        let (function, is_dotted) = (self.operator(&text[..text.len() - 1]), text.starts_with('.'));
        let mut statements = Vec::new();
        let mut place = match place.head() {
            _ if text == ":=" => return self.fail("unsupported assignment operator \":=\""),
            Some(head) if !is_dotted && !matches!(head, Head::Ref | Head::Dot | Head::Tuple | Head::Typed) => {
                return self.invalid(LOCATION, &place);
            }
            _ => self.stabilize(place, &mut statements)?,
        };
        let updated = call_form(function, [place.clone(), value]);
        if is_dotted {
            return Ok(after(statements, self.broadcast_assignment(vec![place, updated])?));
        }
        // `x::T += y` asserts the type of what it reads, and declares nothing.
        if let Some([inner, _]) = place.take_parts(Head::Typed) {
            place = inner;
        }
        let updated = self.lower(updated)?;
        if place.name().is_some_and(|name| name.layer != Layer::CALLER) {
            return Ok(after(statements, Node::new(Kind::Update, [place, updated])));
        }
        Ok(after(statements, self.assign_to(place, updated)?))
    }
}
