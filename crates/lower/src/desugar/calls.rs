//! Calls, with their splats and keywords; tuples, named tuples, properties and chained comparisons.

use foldhash::HashSet;
use limpid_object::Symbol;

use super::Desugarer;
use super::broadcast::{dotted_operator, is_broadcast};
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Kind, Node};

/// A call whose lowered arguments may still be wrapped in `...`.
pub fn splatted_call(function: Node, arguments: Vec<Node>) -> Node {
    if !arguments.iter().any(|argument| argument.is(Head::Splat)) {
        return call(function, arguments);
    }
    let (mut groups, mut plain) = (vec![function], Vec::new());
    for mut argument in arguments {
        let Some([spread]) = argument.take_parts(Head::Splat) else {
            plain.push(argument);
            continue;
        };
        if !plain.is_empty() {
            groups.push(tuple(std::mem::take(&mut plain)));
        }
        groups.push(spread);
    }
    groups.extend((!plain.is_empty()).then(|| tuple(plain)));
    call_builtin("splat", groups)
}

/// The exponent of `x^2`, as the `Val` that `literal_pow` takes.
pub fn literal_exponent(function: &Node, arguments: &[Node]) -> Option<Node> {
    match arguments {
        [x, power] if function.is_spelled("^") && power.as_int().is_some() && !x.is(Head::Splat) => {
            let instance = power.constant().and_then(crate::values::val_instance);
            Some(instance.map_or_else(|| call_builtin("new", [apply_type(base("Val"), [power.clone()])]), constant))
        }
        _ => None,
    }
}

impl Desugarer<'_> {
    pub(super) fn call(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if children.is_empty() {
            return self.malformed(Head::Call);
        }
        if dotted_operator(&children[0]).is_some() {
            return self.materialize(form(Head::Call, children));
        }
        let function = children.remove(0);
        if function.symbol().is_some() && function.is_spelled("ccall") {
            return self.foreign_call(children);
        }
        if self.is_new(&function) {
            return self.new_instance(function, children);
        }
        if let Some(exponent) = literal_exponent(&function, &children) {
            return Ok(call_base("literal_pow", [function, self.lower(children.swap_remove(0))?, exponent]));
        }
        let evaluates = !self.body.is_method
            && function.last_name().is_some_and(|name| matches!(name.text(), "eval" | "include" | "include_string"));
        let function = self.lower(function)?;
        let call = self.call_with(function, children)?;
        self.unit.declares_constants |= evaluates;
        Ok(if evaluates { self.then_latest_world(call) } else { call })
    }

    /// Lowers an argument, leaving its `...` in place.
    pub(super) fn argument(&mut self, mut argument: Node) -> Lowered<Node> {
        let Some([inner]) = argument.take_parts(Head::Splat) else { return self.lower(argument) };
        let inner = if inner.is(Head::Splat) {
            // `xs......` spreads each element of `xs`.
            splatted_call(primitive("splat"), vec![primitive("tuple"), self.argument(inner)?])
        } else {
            self.lower(inner)?
        };
        Ok(form(Head::Splat, [inner]))
    }

    pub(super) fn arguments(&mut self, arguments: Vec<Node>) -> Lowered<Vec<Node>> {
        arguments.into_iter().map(|argument| self.argument(argument)).collect()
    }

    /// Makes a lowered argument cheap to use again.
    pub(super) fn share_argument(&mut self, mut argument: Node, statements: &mut Vec<Node>) -> Node {
        match argument.take_parts(Head::Splat) {
            Some([inner]) => form(Head::Splat, [self.unit.share(inner, statements)]),
            None => self.unit.share(argument, statements),
        }
    }

    /// Takes the keywords out of the arguments of a call.
    pub(super) fn take_keywords(&self, arguments: &mut Vec<Node>) -> Lowered<Vec<Node>> {
        let mut keywords: Vec<Node> = arguments.extract_if(.., |argument| argument.is(Head::Keyword)).collect();
        for parameters in arguments.extract_if(.., |argument| argument.is(Head::Parameters)) {
            keywords.extend(parameters.children);
        }
        if keywords.iter().any(|keyword| keyword.is(Head::Parameters)) {
            return self.fail("more than one semicolon in argument list");
        }
        Ok(keywords)
    }

    /// Calls a function that is already lowered.
    pub(super) fn call_with(&mut self, function: Node, mut arguments: Vec<Node>) -> Lowered<Node> {
        if !arguments.iter().any(|argument| argument.is(Head::Keyword) || argument.is(Head::Parameters)) {
            return Ok(splatted_call(function, self.arguments(arguments)?));
        }
        let mut statements = Vec::new();
        let function = self.unit.share(function, &mut statements);
        // What stands before the semicolon is evaluated in the order that it is written.
        for argument in arguments.iter_mut().filter(|argument| !argument.is(Head::Parameters)) {
            let is_keyword = argument.parts(Head::Keyword).is_some_and(|[_, value]| !value.is(Head::Splat));
            let value = if is_keyword { &mut argument.children[1] } else { argument };
            if !value.is(Head::Keyword) {
                let lowered = self.argument(value.take())?;
                *value = self.share_argument(lowered, &mut statements);
            }
        }
        let keywords = self.take_keywords(&mut arguments)?;
        if keywords.is_empty() {
            return Ok(after(statements, splatted_call(function, arguments)));
        }
        let may_be_empty = keywords.iter().all(|keyword| keyword.is(Head::Splat));
        let keywords = self.named_tuple(keywords, "keyword argument")?;
        let keywords = self.unit.hold(keywords, &mut statements);
        let mut all = vec![keywords.clone(), function.clone()];
        all.extend(arguments.iter().cloned());
        let mut result = splatted_call(core("kwcall"), all);
        if may_be_empty {
            let is_empty = is_identical(call_builtin("nfields", [keywords]), integer(0));
            result = branch(is_empty, splatted_call(function, arguments), result);
        }
        Ok(after(statements, result))
    }

    pub(super) fn do_block(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [mut call, function] = self.exactly(Head::Do, children)?;
        let (arguments, first) = match call.head() {
            Some(Head::Call) if !call.children.is_empty() => (&mut call.children, 1),
            Some(Head::Dot) if is_broadcast(&call) => (&mut call.children[1].children, 0),
            _ => return self.malformed(Head::Do),
        };
        arguments.insert(first, function);
        self.lower(call)
    }

    pub(super) fn dot(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if children.len() == 1 {
            return Ok(call_base("BroadcastFunction", [self.lower(children.remove(0))?]));
        }
        let [object, member] = self.exactly(Head::Dot, children)?;
        if member.is(Head::Tuple) {
            return self.materialize(form(Head::Dot, [object, member]));
        }
        let object = self.lower(object)?;
        match member.quoted_symbol() {
            Some(name) => Ok(Node::new(Kind::Property(name), [object])),
            None => Ok(call_base("getproperty", [object, self.lower(member)?])),
        }
    }

    pub(super) fn tuple(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if children.iter().any(|child| child.is(Head::Parameters)) {
            let Some([parameters]) = <[Node; 1]>::try_from(children).ok() else {
                return self.fail("unexpected semicolon in tuple");
            };
            return self.named_tuple(parameters.children, "field name");
        }
        if children.iter().any(|child| child.is(Head::Assign) || child.is(Head::Keyword)) {
            return self.named_tuple(children, "field name");
        }
        children = self.arguments(children)?;
        match children.iter().any(|child| child.is(Head::Splat)) {
            true => Ok(splatted_call(primitive("tuple"), children)),
            false => Ok(tuple(children)),
        }
    }

    /// A named tuple, from a tuple of names and the lowered values.
    pub(super) fn labelled_tuple(&mut self, names: Node, values: Vec<Node>) -> Node {
        let mut statements = Vec::new();
        let names = self.unit.hold(names, &mut statements);
        let values = self.unit.hold(tuple(values), &mut statements);
        let own_type = apply_type(core("NamedTuple"), [names, call_builtin("typeof", [values.clone()])]);
        after(statements, call_builtin("new_from_tuple", [own_type, values]))
    }

    /// `noun` is what the names are called in an error.
    fn named_tuple(&mut self, entries: Vec<Node>, noun: &str) -> Lowered<Node> {
        let mut seen = HashSet::default();
        let mut parts = Vec::new();
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for mut entry in entries {
            if let Some((name, value)) = self.labelled_entry(&mut entry, noun)? {
                if !seen.insert(name) {
                    let place = if noun == "field name" { "named tuple" } else { "call" };
                    return self.fail(format!("{noun} \"{}\" repeated in {place}", name.text()));
                }
                names.push(symbol(name));
                values.push(self.lower(value)?);
                continue;
            }
            if !names.is_empty() || parts.is_empty() {
                parts.push(self.labelled_tuple(tuple(std::mem::take(&mut names)), std::mem::take(&mut values)));
            }
            parts.push(self.unlabelled_entry(entry, noun)?);
        }
        if !names.is_empty() || parts.is_empty() {
            parts.push(self.labelled_tuple(tuple(names), values));
        }
        Ok(parts.into_iter().reduce(|merged, part| call_base("merge", [merged, part])).unwrap_or_default())
    }

    /// The name and value of `a = 1`, `a` or `x.a`.
    fn labelled_entry(&self, entry: &mut Node, noun: &str) -> Lowered<Option<(Symbol, Node)>> {
        let Some([name, value]) = entry.take_parts(Head::Keyword).or_else(|| entry.take_parts(Head::Assign)) else {
            return Ok(entry.last_name().map(|name| (name, entry.take())));
        };
        match name.spelling() {
            Some(_) if value.is(Head::Splat) => self.fail("\"...\" expression cannot be used as a named value"),
            Some(name) => Ok(Some((name, value))),
            None => self.invalid(if noun == "field name" { "named tuple field name" } else { noun }, &name),
        }
    }

    /// What to merge in for `xs...` or `name => value`.
    fn unlabelled_entry(&mut self, mut entry: Node, noun: &str) -> Lowered<Node> {
        if let Some([inner]) = entry.take_parts(Head::Splat) {
            return self.lower(inner);
        }
        match entry.children.as_mut_slice() {
            [operator, name, value] if matches!(entry.kind, Kind::Form(Head::Call)) && operator.is_spelled("=>") => {
                let (name, value) = (self.lower(name.take())?, self.lower(value.take())?);
                Ok(self.labelled_tuple(tuple(vec![name]), vec![value]))
            }
            _ if noun == "field name" => self.invalid("named tuple element", &entry),
            _ => self.invalid("keyword argument syntax", &entry),
        }
    }

    pub(super) fn comparison(&mut self, children: Vec<Node>) -> Lowered<Node> {
        if children.iter().skip(1).step_by(2).any(|operator| dotted_operator(operator).is_some()) {
            return self.materialize(form(Head::Comparison, children));
        }
        let tests = self.comparison_links(children)?;
        self.short_circuit(
            true,
            tests.into_iter().map(|(setup, test)| form(Head::Block, [block(setup), test])).collect(),
        )
    }

    /// Each comparison of a chain, with the statements that compute the operands which it is first to use.
    pub(super) fn comparison_links(&mut self, children: Vec<Node>) -> Lowered<Vec<(Vec<Node>, Node)>> {
        if children.len() < 3 || children.len().is_multiple_of(2) {
            return self.malformed(Head::Comparison);
        }
        let mut parts = children.into_iter();
        let (mut links, mut setup) = (Vec::new(), Vec::new());
        let mut left = parts.next().unwrap_or_default();
        while let (Some(operator), Some(right)) = (parts.next(), parts.next()) {
            let right = if parts.len() == 0 { right } else { self.lower_shared(right, &mut setup)? };
            let shared = if parts.len() == 0 { nothing() } else { right.clone() };
            links
                .push((std::mem::take(&mut setup), call_form(operator, [std::mem::replace(&mut left, shared), right])));
        }
        Ok(links)
    }
}
