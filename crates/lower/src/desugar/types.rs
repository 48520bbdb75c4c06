//! Type applications, `where`, and the declaration of a type.

use limpid_object::{Module, Symbol};

use super::Desugarer;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Declaration, Hardness, Name, Node};

#[derive(Clone)]
pub struct TypeParameter {
    pub name: Name,
    lower: Option<Node>,
    upper: Option<Node>,
}

impl TypeParameter {
    pub fn bounds(&self) -> impl Iterator<Item = &Node> {
        self.lower.iter().chain(&self.upper)
    }
}

/// `Name{parameters} <: supertype`.
pub struct Header {
    pub name: Name,
    pub parameters: Vec<TypeParameter>,
    supertype: Option<Node>,
}

/// What `declare_type` and `set_field_types!` take beyond the header.
#[derive(Default)]
pub struct Layout {
    pub kind: &'static str,
    pub field_names: Vec<Symbol>,
    pub field_types: Vec<Node>,
    pub constant_fields: Vec<usize>,
    pub atomic_fields: Vec<usize>,
    /// The bits of a primitive type, or the fewest fields that are initialised.
    pub size: Node,
}

impl Desugarer<'_> {
    /// Reads what follows `where`, or stands in the braces of a declaration.
    pub(super) fn type_parameters(&self, node: Node) -> Lowered<Vec<TypeParameter>> {
        let (name, lower, upper) = match (node.head(), node.children.as_slice()) {
            (Some(Head::Braces | Head::BracesCat), _) => {
                let nested = node.children.into_iter().map(|inner| self.type_parameters(inner));
                return Ok(nested.collect::<Lowered<Vec<_>>>()?.concat());
            }
            (None, _) => (&node, None, None),
            (Some(Head::Subtype), [name, upper]) => (name, None, Some(upper)),
            (Some(Head::Supertype), [name, lower]) => (name, Some(lower), None),
            (Some(Head::Comparison), [lower, a, name, b, upper]) if a.is_spelled("<:") && b.is_spelled("<:") => {
                (name, Some(lower), Some(upper))
            }
            (Some(Head::Comparison), [upper, a, name, b, lower]) if a.is_spelled(">:") && b.is_spelled(">:") => {
                (name, Some(lower), Some(upper))
            }
            _ => return self.fail("invalid variable expression in \"where\""),
        };
        let Some(name) = name.name() else { return self.invalid("type parameter name", name) };
        Ok(vec![TypeParameter { name, lower: lower.cloned(), upper: upper.cloned() }])
    }

    fn new_type_variable(&mut self, name: Symbol, lower: Option<Node>, upper: Option<Node>) -> Lowered<Node> {
        let [lower, upper] = [lower, upper].map(|bound| bound.map(|bound| self.lower(bound)).transpose());
        Ok(type_variable(name, lower?, upper?))
    }

    /// Runs lowered code with each parameter bound to a new `TypeVar`.
    pub(super) fn with_type_variables(&mut self, parameters: Vec<TypeParameter>, mut body: Node) -> Lowered<Node> {
        for TypeParameter { name, lower, upper } in parameters.into_iter().rev() {
            let variable = self.new_type_variable(name.symbol, lower, upper)?;
            body = self.bind(
                Hardness::Hard,
                name.into(),
                variable,
                block([declare(Declaration::TypeVariable, name), body]),
            )?;
        }
        Ok(body)
    }

    pub(super) fn where_type(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let mut parts = children.into_iter();
        let mut body = self.lower(parts.next().unwrap_or_default())?;
        for parameter in self.type_parameters(form(Head::Braces, parts.collect::<Vec<_>>()))?.into_iter().rev() {
            let closed = call_builtin("union_all", [parameter.name.into(), body]);
            body = self.with_type_variables(vec![parameter], closed)?;
        }
        Ok(body)
    }

    pub(super) fn curly(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        let (mut statements, mut implicit) = (Vec::new(), Vec::new());
        for parameter in children.iter_mut().skip(1) {
            let (lower, upper) = match parameter.head() {
                Some(Head::Parameters) => return self.fail("unexpected semicolon in type parameter list"),
                Some(Head::Assign | Head::Keyword) => return self.fail("misplaced assignment statement in type"),
                Some(Head::Subtype) if parameter.children.len() == 1 => (None, parameter.children.pop()),
                Some(Head::Supertype) if parameter.children.len() == 1 => (parameter.children.pop(), None),
                _ => continue,
            };
            let name = Symbol::new(&format!("#s{}", Module::next_counter()));
            let variable = self.new_type_variable(name, lower, upper)?;
            *parameter = self.unit.hold(variable, &mut statements);
            implicit.push(parameter.clone());
        }
        let applied = self.call_with(primitive("apply_type"), children)?;
        let closed =
            implicit.into_iter().rev().fold(applied, |body, variable| call_builtin("union_all", [variable, body]));
        Ok(after(statements, closed))
    }

    pub(super) fn header(&self, mut node: Node) -> Lowered<Header> {
        let mut supertype = None;
        if let Some([named, above]) = node.take_parts(Head::Subtype) {
            (node, supertype) = (named, Some(above));
        }
        let mut parameters = Vec::new();
        if node.is(Head::Curly) && !node.children.is_empty() {
            parameters = self.type_parameters(form(Head::Braces, node.children.split_off(1)))?;
            node = node.children.remove(0);
        }
        match node.spelling() {
            Some(symbol) => Ok(Header { name: Name { symbol, layer: node.layer }, parameters, supertype }),
            None => self.fail("invalid type signature"),
        }
    }

    /// Makes the type and binds its name. Until then the name is a local, so that the type can refer to itself.
    pub(super) fn declare_type(&mut self, header: Header, mut layout: Layout) -> Lowered<Node> {
        let Header { name, parameters, supertype } = header;
        let own = self.unit.temporary();
        let declaration = [
            self.module(),
            symbol(name.symbol),
            simple_vector(parameters.iter().map(|parameter| parameter.name.into())),
            simple_vector(layout.field_names.into_iter().map(symbol)),
            symbol(Symbol::new(layout.kind)),
            self.lower(layout.size)?,
            simple_vector(
                layout.constant_fields.into_iter().map(integer).chain(layout.atomic_fields.into_iter().map(negated)),
            ),
        ];
        let supertype = self.lower(supertype.unwrap_or_else(|| core("Any")))?;
        let mut completion = vec![call_builtin("set_supertype!", [own.clone(), supertype])];
        if matches!(layout.kind, "struct" | "mutable") {
            layout.field_types.iter_mut().for_each(|field_type| self.unqualify(field_type, name));
            let field_types = simple_vector(self.lower_all(layout.field_types)?);
            completion.push(call_builtin("set_field_types!", [own.clone(), field_types]));
        }
        let completion = match parameters.iter().any(|parameter| parameter.name == name) {
            true => block(completion),
            false => self.bind(Hardness::Hard, name.into(), own.clone(), block(completion))?,
        };
        let made = block([assign(own.clone(), call_builtin("declare_type", declaration)), completion]);
        self.unit.declares_constants = true;
        Ok(block([
            declare(Declaration::Global, name),
            self.with_type_variables(parameters, made)?,
            call_builtin("bind_type!", [self.module(), symbol(name.symbol), own]),
            latest_world(),
        ]))
    }

    /// Turns `ThisModule.Name` into `Name`, as the global is not there until the type is complete.
    fn unqualify(&self, node: &mut Node, name: Name) {
        match node.parts(Head::Dot) {
            Some([module, member])
                if member.quoted_symbol() == Some(name.symbol)
                    && module.last_name() == Some(self.unit.module.name()) =>
            {
                *node = name.into();
            }
            _ => node.children.iter_mut().for_each(|child| self.unqualify(child, name)),
        }
    }

    /// `abstract type` and `primitive type`.
    pub(super) fn fieldless_type(&mut self, head: Head, mut children: Vec<Node>) -> Lowered<Node> {
        self.require_toplevel(&format!("{} type", head.text()))?;
        if head == Head::Abstract {
            children.push(integer(0));
        }
        let [header, size] = self.exactly(head, children)?;
        self.declare_type(self.header(header)?, Layout { kind: head.text(), size, ..Layout::default() })
    }
}

/// An atomic field is listed with the constant ones, by the negative of its number.
fn negated(field: usize) -> Node {
    Node::leaf(crate::tree::Kind::Constant(limpid_heap::Value::int(-(field as i64))))
}
