//! Definitions of functions and macros, as calls of `define_method`.

use limpid_heap::Value;
use limpid_object::{Module, Symbol, type_of};

use super::signature::{Parameter, Signature};
use super::types::TypeParameter;
use super::{Body, Desugarer};
use crate::build::*;
use crate::code::{Flags, Inlining};
use crate::context::{Layer, Lowered, Origin};
use crate::head::Head;
use crate::tree::{Hardness, Kind, Name, Node};
use crate::unit::{Definition, Function, FunctionId};

/// One method, whose body and types are still to be desugared.
#[derive(Clone)]
pub struct Method {
    pub name: Symbol,
    /// Starts with the function that is called.
    pub parameters: Vec<Parameter>,
    /// Which parameter is the function that the source defines.
    pub self_position: Option<usize>,
    pub type_parameters: Vec<TypeParameter>,
    pub return_type: Option<Node>,
    pub flags: Flags,
    pub origin: Origin,
    pub body: Node,
}

impl Method {
    /// The type parameters that the types of some parameters depend on.
    pub fn type_parameters_of(&self, parameters: &[Parameter]) -> Vec<TypeParameter> {
        let mut needed: Vec<TypeParameter> = Vec::new();
        for candidate in self.type_parameters.iter().rev() {
            let annotations = parameters.iter().flat_map(|parameter| &parameter.annotation);
            let bounds = needed.iter().flat_map(TypeParameter::bounds);
            if annotations.chain(bounds).any(|node| node.mentions(candidate.name)) {
                needed.insert(0, candidate.clone());
            }
        }
        needed
    }

    /// A method of the same definition that passes its arguments on.
    pub fn forwarding(&self, parameters: Vec<Parameter>, self_position: usize, body: Node) -> Method {
        let type_parameters = self.type_parameters_of(&parameters);
        let flags = Flags { propagate_inbounds: self.flags.propagate_inbounds, ..Flags::default() };
        let (name, origin) = (self.name, self.origin);
        Method {
            name,
            parameters,
            self_position: Some(self_position),
            type_parameters,
            return_type: None,
            flags,
            origin,
            body,
        }
    }
}

pub fn is_definition(node: &Node) -> bool {
    match (node.head(), node.children.as_slice()) {
        (Some(Head::Function | Head::Macro), _) => true,
        (Some(Head::Assign), [left, _]) => left.is_signature(),
        (Some(Head::Annotate | Head::GeneratedFunction | Head::Doc), [.., inner]) => is_definition(inner),
        _ => false,
    }
}

/// Applies a hint, which is a bare or quoted name.
fn apply_hint(flags: &mut Flags, hint: &Node) {
    match hint.symbol().or(hint.quoted_symbol()).map_or("", Symbol::text) {
        "inline" => flags.inlining = Inlining::Always,
        "noinline" => flags.inlining = Inlining::Never,
        "foldable" => flags.foldable = true,
        "propagate_inbounds" => (flags.propagate_inbounds, flags.inlining) = (true, Inlining::Always),
        _ => {}
    }
}

fn slot_bit(position: usize) -> u64 {
    1u64.checked_shl(position as u32).unwrap_or(0)
}

impl Desugarer<'_> {
    pub(super) fn annotated(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [hint, inner] = self.exactly(Head::Annotate, children)?;
        let defines = |node: &Node| is_definition(node) || node.is(Head::Arrow);
        let is_wrapper = matches!(inner.head(), Some(Head::Block | Head::Global | Head::Local));
        let mut statements = inner.children.iter().filter(|child| !child.is_line());
        if defines(&inner) || (is_wrapper && statements.next().is_some_and(defines) && statements.next().is_none()) {
            apply_hint(&mut self.pending_flags, &hint);
            return self.lower(inner);
        }
        let mut flags = Flags::default();
        apply_hint(&mut flags, &hint);
        Ok(Node::new(Kind::Inlining(flags.inlining), [self.lower(inner)?]))
    }

    pub(super) fn meta(&mut self, children: &[Node]) -> Lowered<Node> {
        match children {
            [hint] if hint.is_spelled("nospecialize") => self.body.flags.nospecialize = !1,
            [hint, arguments @ ..] if hint.is_spelled("nospecialize") => {
                for name in arguments.iter().flat_map(Node::bound_names) {
                    let position = self.body.parameters.iter().position(|parameter| *parameter == name);
                    self.body.flags.nospecialize |= position.map_or(0, slot_bit);
                }
            }
            hints => hints.iter().for_each(|hint| apply_hint(&mut self.body.flags, hint)),
        }
        Ok(nothing())
    }

    pub(super) fn function_form(&mut self, head: Head, mut children: Vec<Node>) -> Lowered<Node> {
        if let [name] = children.as_slice() {
            if name.last_name().is_none() {
                return self.invalid("function name", name);
            }
            self.pending_flags = Flags::default();
            let name = self.lower(children.remove(0))?;
            return Ok(self.define(Some(name), None, Vec::new()));
        }
        let [signature, body] = self.exactly(head, children)?;
        let signature = self.signature(signature, head == Head::Arrow)?;
        self.definition(signature, body)
    }

    pub(super) fn named_function(&mut self, signature: Node, body: Node) -> Lowered<Node> {
        let signature = self.signature(signature, false)?;
        self.definition(signature, body)
    }

    pub(super) fn macro_definition(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if self.body.is_method {
            return self.fail("macro definition not allowed inside a local scope");
        }
        if let [name] = children.as_mut_slice() {
            *name = self.macro_name(name.take())?;
            return self.function_form(Head::Macro, children);
        }
        let [signature, body] = self.exactly(Head::Macro, children)?;
        let mut signature = self.signature(signature, false)?;
        if !signature.keywords.is_empty() || signature.other_keywords.is_some() {
            return self.fail("macros cannot accept keyword arguments");
        }
        signature.callee = Some(self.macro_name(signature.callee.unwrap_or_default())?);
        signature.positional.iter_mut().for_each(|parameter| parameter.is_unspecialized = true);
        let implicit = [("__source__", "LineNumberNode"), ("__module__", "Module")].map(|(name, annotation)| {
            Parameter::new(Name { symbol: Symbol::new(name), layer: Layer::CALLER }, Some(core(annotation)))
        });
        signature.positional.splice(0..0, implicit);
        self.definition(signature, body)
    }

    fn macro_name(&self, mut name: Node) -> Lowered<Node> {
        let Some(plain) = name.last_name() else { return self.fail("invalid macro definition") };
        let marked = Symbol::new(&format!("@{}", plain.text()));
        match name.kind {
            Kind::Name(_) => name = global(self.unit.module, marked),
            Kind::Global(module, _) => name = global(module, marked),
            _ => name.children[1].kind = Kind::Quoted(marked.value()),
        }
        Ok(name)
    }

    /// `function` is lowered, and is `None` for an anonymous function.
    pub(super) fn define(
        &mut self,
        function: Option<Node>,
        anonymous_name: Option<Symbol>,
        methods: Vec<Node>,
    ) -> Node {
        let definition = Definition { anonymous_name, body: block(methods), ..Definition::default() };
        Node::new(Kind::Define(definition.add_to(self.unit)), [function.unwrap_or_default()])
    }

    /// The function that gets the methods, its name, and the parameter that it is passed as.
    fn callee(&mut self, callee: Option<Node>) -> Lowered<(Option<Node>, Symbol, Parameter)> {
        let own_name = Name { symbol: Symbol::new("#self#"), layer: Layer::CALLER };
        let own = Parameter::new(own_name, Some(Node::leaf(Kind::OwnType)));
        let Some(callee) = callee else { return Ok((None, Symbol::new(&format!("#{}", Module::next_counter())), own)) };
        let mut named = if callee.is(Head::Typed) { callee.children.last().unwrap_or(&callee) } else { &callee };
        while let (Some(Head::Curly | Head::Where), Some(inner)) = (named.head(), named.children.first()) {
            named = inner;
        }
        let name = named.last_name().unwrap_or_else(|| Symbol::new("Any"));
        match callee.head() {
            Some(Head::Typed | Head::Meta) => Ok((Some(nothing()), name, self.parameter(callee)?)),
            Some(Head::Curly | Head::Where) => {
                let annotation = form(Head::Curly, [core("Type"), callee]);
                Ok((Some(nothing()), name, Parameter::new(own_name, Some(annotation))))
            }
            _ if callee.is_spelled("ccall") || super::broadcast::dotted_operator(&callee).is_some() => {
                self.invalid("function name", &callee)
            }
            _ if callee.constant().is_some_and(|value| type_of(value).is_primitive()) => {
                self.invalid("function name", &callee)
            }
            _ => Ok((Some(self.lower(callee)?), name, own)),
        }
    }

    pub(super) fn definition(&mut self, signature: Signature, mut body: Node) -> Lowered<Node> {
        let Signature { callee, mut positional, keywords, other_keywords, type_parameters, return_type } = signature;
        let flags = std::mem::take(&mut self.pending_flags);
        let outer_construction = self.construction.clone();
        let constructor_self = callee.as_ref().and_then(|callee| self.enter_constructor(callee));
        let (function, name, mut own) = self.callee(callee)?;
        own.name = constructor_self.unwrap_or(own.name);
        let first_line = body.children.first().filter(|first| first.is_line() && body.is(Head::Block));
        let origin = first_line.map_or(self.origin, |line| line.origin);
        positional.insert(0, own);
        if positional.iter().any(|parameter| parameter.pattern.is_some()) {
            body = with_destructuring(&positional, body);
        }
        let method = Method {
            name,
            parameters: positional,
            self_position: Some(0),
            type_parameters,
            return_type,
            flags,
            origin,
            body,
        };
        let mut statements = Vec::new();
        if keywords.is_empty() && other_keywords.is_none() {
            self.method_with_defaults(method, &mut statements)?;
        } else {
            self.keyword_methods(method, keywords, other_keywords, &mut statements)?;
        }
        self.construction = outer_construction;
        let anonymous_name = function.is_none().then_some(name);
        Ok(self.define(function, anonymous_name, statements))
    }

    /// Adds the method, and one for each way to leave optional arguments out.
    pub(super) fn method_with_defaults(&mut self, method: Method, out: &mut Vec<Node>) -> Lowered<()> {
        let parameters = &method.parameters;
        for count in (0..parameters.len()).filter(|&count| parameters[count].default.is_some()) {
            let (given, omitted) = parameters.split_at(count);
            let mut defaults: Vec<Node> = omitted.iter().flat_map(|parameter| parameter.default.clone()).collect();
            // A default that uses another waits for the call in which that one is an argument.
            let mut names =
                omitted.iter().flat_map(|each| each.pattern.iter().flat_map(Node::bound_names).chain([each.name]));
            if names.any(|name| defaults[1..].iter().any(|default| default.mentions(name))) {
                defaults.truncate(1);
            }
            let call = form(Head::Call, given.iter().map(Parameter::forwarded).chain(defaults).collect::<Vec<_>>());
            let body = with_needed_destructuring(given, call);
            let forwarding = method.forwarding(given.to_vec(), method.self_position.unwrap_or(0), body);
            self.method(forwarding, out)?;
        }
        self.method(method, out)
    }

    /// A generic function that only lowered code names: the parameter that it is passed as, and the code to read it.
    pub(super) fn helper_function(&mut self, stem: Symbol, out: &mut Vec<Node>) -> (Parameter, Node) {
        let name = hidden_name(stem.text().trim_start_matches('#'));
        let function = self.unit.hold(call_builtin("define_function", [self.module(), symbol(name)]), out);
        let own = Parameter::new(self.private_name("#helper#"), Some(call_builtin("typeof", [function])));
        (own, global(self.unit.module, name))
    }

    pub(super) fn method(&mut self, mut method: Method, out: &mut Vec<Node>) -> Lowered<()> {
        let generator = self.generator_for(&mut method, out)?;
        let Method { name, parameters, self_position, type_parameters, return_type, mut flags, origin, body } = method;
        let static_parameters: Vec<Node> = type_parameters.iter().map(|parameter| parameter.name.into()).collect();
        let is_vararg = parameters.last().is_some_and(|last| last.is_vararg);
        let names: Vec<Node> = parameters.iter().map(|parameter| parameter.name.into()).collect();
        let argument_names = simple_vector(parameters.iter().map(Parameter::label).map(symbol));
        let mut types = Vec::new();
        for (position, parameter) in parameters.into_iter().enumerate() {
            flags.nospecialize |= if parameter.is_unspecialized { slot_bit(position) } else { 0 };
            types.push(self.lower(parameter.annotation.unwrap_or_else(|| core("Any")))?);
        }
        let variables = Node::new(Kind::TypeVariables, static_parameters.clone());
        let function = Function {
            parameters: names,
            static_parameters,
            is_vararg,
            flags,
            self_position,
            body,
            origin,
            ..Function::default()
        };
        let code = Node { layer: self.layer, ..Node::leaf(Kind::Lambda(self.function(function, return_type)?)) };
        let place = self.context.place(origin);
        let (file, line) = (symbol(place.file), constant(Value::int(place.line.into())));
        let arguments =
            [self.module(), simple_vector(types), variables, code, symbol(name), generator, argument_names, file, line];
        let addition = self.with_type_variables(type_parameters, call_builtin("define_method", arguments))?;
        out.push(scope(Hardness::Hard, addition));
        Ok(())
    }

    /// Desugars the body of a function, and adds it to the unit.
    pub(super) fn function(&mut self, mut function: Function, return_type: Option<Node>) -> Lowered<FunctionId> {
        let parameters = function.parameters.iter().flat_map(Node::name).collect();
        let inner = Body { is_method: true, parameters, flags: function.flags, ..Body::default() };
        let outer = std::mem::replace(&mut self.body, inner);
        let mut statements = Vec::new();
        let mut body = function.body.take();
        if let Some(return_type) = return_type {
            let return_type = self.lower(return_type)?;
            self.body.return_type = Some(self.unit.hold(return_type, &mut statements));
            body = form(Head::Return, [body]);
        }
        function.body = after(statements, self.lower(body)?);
        function.uses_goto = self.check_labels()?;
        function.flags = std::mem::replace(&mut self.body, outer).flags;
        Ok(function.add_to(self.unit))
    }
}

fn with_destructuring(parameters: &[Parameter], body: Node) -> Node {
    let bindings = parameters.iter().filter_map(|parameter| {
        Some(form(Head::Local, [form(Head::Assign, [parameter.pattern.clone()?, parameter.name.into()])]))
    });
    form(Head::Block, bindings.chain([body]).collect::<Vec<_>>())
}

/// Destructures arguments in a forwarding method, only if its defaults use the parts.
pub fn with_needed_destructuring(parameters: &[Parameter], body: Node) -> Node {
    let mut parts = parameters.iter().flat_map(|parameter| &parameter.pattern).flat_map(Node::bound_names);
    if parts.any(|name| body.mentions(name)) { with_destructuring(parameters, body) } else { body }
}
