//! Methods with keyword parameters. The body becomes a hidden function that takes every argument by position; the
//! function itself, and a method of `Core.kwcall`, find the keywords' values and call it.

use limpid_object::Symbol;

use super::Desugarer;
use super::methods::{Method, with_needed_destructuring};
use super::signature::Parameter;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Declaration, Name, Node};

/// The value of a keyword that the caller left out.
fn default_value(keyword: &Parameter) -> Node {
    let missing = || call_builtin("throw", [call(core("UndefKeywordError"), [symbol(keyword.name.symbol)])]);
    keyword.default.clone().unwrap_or_else(missing)
}

/// Binds the keywords in turn, so that each default sees only those before it.
fn with_keywords(keywords: &[Parameter], values: Vec<Node>, body: Node) -> Node {
    keywords.iter().zip(values).rev().fold(body, |body, (keyword, value)| {
        let body = form(Head::Block, [declare(Declaration::Keyword, keyword.name), body]);
        form(Head::Let, [form(Head::Assign, [keyword.name.into(), value]), body])
    })
}

impl Desugarer<'_> {
    pub(super) fn keyword_methods(
        &mut self,
        mut method: Method,
        keywords: Vec<Parameter>,
        others: Option<Name>,
        out: &mut Vec<Node>,
    ) -> Lowered<()> {
        let (helper, body_function) = self.helper_function(method.name, out);
        let positional = std::mem::take(&mut method.parameters);
        let forward = |others: Option<Node>| {
            let named = keywords.iter().map(Parameter::forwarded).chain(others);
            call_form(body_function.clone(), named.chain(positional.iter().map(Parameter::forwarded)))
        };

        let no_keywords = others.map(|_| call_base("pairs", [self.labelled_tuple(tuple(Vec::new()), Vec::new())]));
        let body = with_keywords(&keywords, keywords.iter().map(default_value).collect(), forward(no_keywords));
        let plain = method.forwarding(positional.clone(), 0, with_needed_destructuring(&positional, body));

        let given = self.private_name("#keywords#");
        let body = self.sorting_body(&method, &keywords, given, others.is_some(), &positional, forward);
        let kwcall = Parameter::new(self.private_name("#kwcall#"), Some(call_builtin("typeof", [core("kwcall")])));
        let mut parameters = vec![kwcall, Parameter::new(given, Some(core("NamedTuple")))];
        parameters.extend(positional.iter().cloned());
        let sorter = method.forwarding(parameters, 2, with_needed_destructuring(&positional, body));

        let exposed = keywords.iter().map(|keyword| declare(Declaration::Keyword, keyword.name));
        method.body = form(Head::Block, exposed.chain([method.body]).collect::<Vec<_>>());
        let named = keywords
            .into_iter()
            .chain(others.map(|name| Parameter { is_keyword_rest: true, ..Parameter::new(name, None) }));
        method.parameters = std::iter::once(helper).chain(named).collect();
        method.self_position = Some(method.parameters.len());
        method.parameters.extend(positional);
        self.method(method, out)?;
        self.method_with_defaults(plain, out)?;
        self.method_with_defaults(sorter, out)
    }

    /// The body of the method of `kwcall`, which takes the keywords out of the named tuple `given`.
    fn sorting_body(
        &mut self,
        method: &Method,
        keywords: &[Parameter],
        given: Name,
        takes_others: bool,
        positional: &[Parameter],
        forward: impl Fn(Option<Node>) -> Node,
    ) -> Node {
        let found = self.unit.temporary();
        let determined = method.type_parameters_of(positional);
        let all = method.type_parameters.iter().map(|parameter| parameter.name);
        let undetermined: Vec<Name> = all.filter(|&name| determined.iter().all(|each| each.name != name)).collect();
        let mut values = Vec::new();
        for keyword in keywords {
            let name = || symbol(keyword.name.symbol);
            let mut statements = Vec::new();
            if !takes_others {
                statements.push(assign(found.clone(), call_builtin("add_int", [found.clone(), integer(1)])));
            }
            let mut value = call_builtin("getfield", [given.into(), name()]);
            // A type with a static parameter that only keywords determine is checked by the call of the body.
            let is_fixed = |annotation: &&Node| !undetermined.iter().any(|&name| annotation.mentions(name));
            if let Some(annotation) = keyword.annotation.as_ref().filter(is_fixed) {
                value = self.unit.hold(value, &mut statements);
                let place = symbol(Symbol::new("keyword argument"));
                let error =
                    call_form(primitive("new"), [core("TypeError"), place, name(), annotation.clone(), value.clone()]);
                let is_right = call_form(primitive("isa"), [value.clone(), annotation.clone()]);
                statements.push(form(Head::Or, [is_right, call_form(primitive("throw"), [error])]));
            }
            statements.push(value);
            let is_given = call_builtin("isdefined", [given.into(), name()]);
            values.push(form(Head::If, [is_given, form(Head::Block, statements), default_value(keyword)]));
        }
        if takes_others {
            let names = tuple(keywords.iter().map(|keyword| symbol(keyword.name.symbol)).collect());
            let others = match keywords {
                [] => given.into(),
                _ => call_base("structdiff", [given.into(), apply_type(core("NamedTuple"), [names])]),
            };
            return with_keywords(keywords, values, forward(Some(call_base("pairs", [others]))));
        }
        let all_known = is_identical(call_builtin("nfields", [given.into()]), found.clone());
        let refusal = call_form(base("kwerr"), prepend(given.into(), positional.iter().map(Parameter::forwarded)));
        let body = form(Head::If, [all_known, forward(None), refusal]);
        form(Head::Block, [assign(found, integer(0)), with_keywords(keywords, values, body)])
    }
}
