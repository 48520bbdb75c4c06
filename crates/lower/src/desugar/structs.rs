//! `struct`, its constructors, and `new`.

use std::rc::Rc;

use foldhash::HashSet;
use limpid_object::{Symbol, literal_string};

use super::Desugarer;
use super::control::statements_of;
use super::signature::{Parameter, Signature};
use super::types::{Header, Layout, TypeParameter};
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Declaration, Hardness, Kind, Name, Node};

/// The struct whose body is being rewritten.
#[derive(Clone)]
pub struct Construction {
    name: Name,
    parameter_count: usize,
    /// For each field, whether it has a type to convert to.
    is_typed: Rc<[bool]>,
    /// Inside `Name{T}(...)`, the parameter that holds the type.
    own_type: Option<Name>,
}

struct Field {
    name: Symbol,
    annotation: Option<Node>,
    is_constant: bool,
    is_atomic: bool,
}

fn is_new_name(node: &Node) -> bool {
    let name = if node.is(Head::Curly) { node.children.first().unwrap_or(node) } else { node };
    name.symbol().is_some() && name.is_spelled("new")
}

/// The fewest arguments that a call of `new` has.
fn fewest_initialized(node: &Node) -> usize {
    let own = match node.children.split_first() {
        Some((function, arguments)) if node.is(Head::Call) && is_new_name(function) => {
            if arguments.iter().any(|argument| argument.is(Head::Splat)) { usize::MAX } else { arguments.len() }
        }
        _ => usize::MAX,
    };
    node.children.iter().map(fewest_initialized).fold(own, usize::min)
}

impl Desugarer<'_> {
    pub(super) fn struct_definition(&mut self, children: Vec<Node>) -> Lowered<Node> {
        self.require_toplevel("struct")?;
        let [is_mutable, header, body] = self.exactly(Head::Struct, children)?;
        let is_mutable = is_mutable.as_bool() == Some(true);
        let header = self.header(header)?;
        let (mut fields, mut definitions) = (Vec::new(), Vec::new());
        self.sort_members(body, &mut fields, &mut definitions)?;
        let mut seen = HashSet::default();
        if let Some(field) = fields.iter().find(|field| !seen.insert(field.name)) {
            return self.fail(format!("duplicate field name: \"{}\" is not unique", field.name.text()));
        }
        if !is_mutable && fields.iter().any(|field| field.is_constant) {
            return self.fail("invalid field attribute const for immutable struct");
        }
        if !is_mutable && fields.iter().any(|field| field.is_atomic) {
            return self.fail("invalid field attribute atomic for immutable struct");
        }
        let layout = Layout {
            kind: if is_mutable { "mutable" } else { "struct" },
            field_names: fields.iter().map(|field| field.name).collect(),
            field_types: fields.iter().map(|field| field.annotation.clone().unwrap_or_else(|| core("Any"))).collect(),
            constant_fields: (1..=fields.len()).filter(|index| fields[index - 1].is_constant).collect(),
            atomic_fields: (1..=fields.len()).filter(|index| fields[index - 1].is_atomic).collect(),
            size: integer(definitions.iter().map(fewest_initialized).fold(fields.len(), usize::min)),
        };
        let is_typed =
            |field: &Field| field.annotation.as_ref().is_some_and(|annotation| !annotation.is_spelled("Any"));
        let construction = Construction {
            name: header.name,
            parameter_count: header.parameters.len(),
            is_typed: fields.iter().map(is_typed).collect(),
            own_type: None,
        };
        let outer = self.construction.replace(construction);
        let mut constructors = vec![declare(Declaration::Global, header.name)];
        if definitions.is_empty() {
            self.default_constructors(&header, &fields, fields.iter().any(is_typed), &mut constructors)?;
        } else {
            constructors.extend(self.lower_all(definitions)?);
        }
        self.construction = outer;
        Ok(block([self.declare_type(header, layout)?, scope(Hardness::Hard, block(constructors)), nothing()]))
    }

    fn sort_members(&self, body: Node, fields: &mut Vec<Field>, definitions: &mut Vec<Node>) -> Lowered<()> {
        for mut member in statements_of(body) {
            if member.is(Head::Doc) && member.children.last().is_some_and(|last| !super::methods::is_definition(last)) {
                member = member.children.pop().unwrap_or_default();
            }
            let is_constant = member.parts(Head::Const).is_some_and(|[inner]| !inner.is(Head::Assign));
            let is_atomic = member.parts::<1>(Head::Atomic).is_some();
            if is_constant || is_atomic {
                member = member.children.remove(0);
            }
            match (member.kind, member.children.as_mut_slice()) {
                (Kind::Name(name), _) => fields.push(Field { name, annotation: None, is_constant, is_atomic }),
                (Kind::Form(Head::Typed), [name, annotation]) => {
                    let Some(name) = name.spelling() else {
                        return self.fail(format!("field name {} is not a symbol", self.shown(name)));
                    };
                    fields.push(Field { name, annotation: Some(annotation.take()), is_constant, is_atomic });
                }
                (Kind::Form(Head::Block), _) => self.sort_members(member, fields, definitions)?,
                (Kind::Form(Head::Assign), [left, _]) if !left.is_signature() => {
                    return self.fail("an assignment inside type definition is reserved");
                }
                (Kind::Constant(_) | Kind::Form(Head::String), _) => {}
                _ => definitions.push(member),
            }
        }
        Ok(())
    }

    fn constructor(
        &mut self,
        callee: Node,
        type_parameters: Vec<TypeParameter>,
        positional: Vec<Parameter>,
        body: Node,
    ) -> Lowered<Node> {
        self.definition(Signature { callee: Some(callee), positional, type_parameters, ..Signature::default() }, body)
    }

    fn default_constructors(
        &mut self,
        header: &Header,
        fields: &[Field],
        is_typed: bool,
        out: &mut Vec<Node>,
    ) -> Lowered<()> {
        let layer = self.private_name("").layer;
        let names: Vec<Name> = fields.iter().map(|field| Name { symbol: field.name, layer }).collect();
        let values = || names.iter().map(|&name| Node::from(name));
        let parameters = &header.parameters;
        let mut applied = Node::from(header.name);
        if !parameters.is_empty() {
            applied = form(Head::Curly, prepend(applied, parameters.iter().map(|parameter| parameter.name.into())));
        }
        let untyped = names.iter().map(|&name| Parameter::new(name, None)).collect();
        let converting = call_form(self.operator("new"), values());
        out.push(self.constructor(applied.clone(), parameters.clone(), untyped, converting)?);

        let annotations = || fields.iter().flat_map(|field| &field.annotation);
        let is_inferable = parameters.iter().enumerate().all(|(index, parameter)| {
            let later_bounds = parameters[index + 1..].iter().flat_map(TypeParameter::bounds);
            annotations().chain(later_bounds).any(|node| node.mentions(parameter.name))
        });
        if is_typed && is_inferable {
            let typed = names.iter().zip(fields).map(|(&name, field)| Parameter::new(name, field.annotation.clone()));
            let exact = call_form(primitive("new"), prepend(applied, values()));
            out.push(self.constructor(header.name.into(), parameters.clone(), typed.collect(), exact)?);
        }
        Ok(())
    }

    /// If the callee is the whole type being defined, names the parameter from which `new` takes the type.
    pub(super) fn enter_constructor(&mut self, callee: &Node) -> Option<Name> {
        let Construction { name, parameter_count, .. } = self.construction.as_ref()?;
        let (named, count) = match callee.children.split_first() {
            Some((named, parameters)) if callee.is(Head::Curly) => (named, parameters.len()),
            _ => (callee, 0),
        };
        if named.spelling() != Some(name.symbol) || count != *parameter_count {
            return None;
        }
        let own_type = Some(self.private_name("#self#"));
        self.construction.as_mut()?.own_type = own_type;
        own_type
    }

    pub(super) fn is_new(&self, function: &Node) -> bool {
        self.construction.is_some() && is_new_name(function)
    }

    pub(super) fn new_instance(&mut self, mut function: Node, arguments: Vec<Node>) -> Lowered<Node> {
        let Some(Construction { name, parameter_count, is_typed, own_type }) = self.construction.clone() else {
            return self.fail("\"new\" outside a struct");
        };
        let is_splat = |node: &Node| node.is(Head::Splat);
        let given_count = function.children.len().saturating_sub(1);
        let wrapper = global(self.unit.module, name.symbol);
        let own_type = match own_type {
            Some(own_type) if given_count == 0 => own_type.into(),
            _ if given_count != parameter_count && !function.children.iter().any(is_splat) => {
                let amount = if given_count < parameter_count { "few" } else { "many" };
                return self.fail(format!("too {amount} type parameters specified in \"new{{...}}\""));
            }
            _ if given_count == 0 => wrapper,
            _ => {
                function.children[0] = wrapper;
                function
            }
        };
        if arguments.iter().any(|argument| argument.is(Head::Keyword) || argument.is(Head::Parameters)) {
            return self.fail("\"new\" does not accept keyword arguments");
        }
        let mut statements = Vec::new();
        let own_type = self.lower_shared(own_type, &mut statements)?;
        let values = if arguments.len() > is_typed.len() || arguments.iter().any(is_splat) {
            let all = self.tuple(arguments)?;
            let all = self.unit.hold(all, &mut statements);
            let is_whole = is_identical(call_builtin("nfields", [all.clone()]), integer(is_typed.len()));
            let message = format!("new: wrong number of arguments (expected {})", is_typed.len());
            let error = call(core("ArgumentError"), [constant(literal_string(message.as_bytes()))]);
            statements.push(branch(is_whole, nothing(), call_builtin("throw", [error])));
            (1..=is_typed.len()).map(|index| field(all.clone(), index)).collect()
        } else {
            self.lower_all(arguments)?
        };
        let mut converted = vec![own_type.clone()];
        for (index, value) in values.into_iter().enumerate() {
            let wanted = || call_builtin("fieldtype", [own_type.clone(), integer(index + 1)]);
            converted.push(if is_typed[index] { self.unit.converted(wanted(), value) } else { value });
        }
        Ok(after(statements, call_builtin("new", converted)))
    }
}
