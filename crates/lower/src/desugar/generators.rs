//! Generators and comprehensions, which are closures passed to the library's iterators.

use super::Desugarer;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Name, Node, is_placeholder};

/// Whether there is a `return` that is not inside a function of its own.
fn has_return(node: &Node) -> bool {
    let is_function = node.is(Head::Arrow) || super::methods::is_definition(node);
    node.is(Head::Return) || (!is_function && node.children.iter().any(has_return))
}

/// A function from an element, destructured as `pattern`, to `body`.
fn element_function(this: &mut Desugarer, pattern: &Node, body: Node) -> Node {
    match pattern.name() {
        Some(name) if body.name() == Some(name) => base("identity"),
        Some(_) => form(Head::Arrow, [pattern.clone(), body]),
        None => {
            let element = Node::from(this.private_name("#element#"));
            let binding = form(Head::Local, [form(Head::Assign, [pattern.clone(), element.clone()])]);
            form(Head::Arrow, [element, form(Head::Block, [binding, body])])
        }
    }
}

fn variables_of(specification: &Node) -> Vec<Name> {
    match (specification.head(), specification.children.as_slice()) {
        (Some(Head::Filter), [_, inner @ ..]) => inner.iter().flat_map(variables_of).collect(),
        _ => specification.bound_names(),
    }
}

/// In `[... for i in a for j in b]`, gives each element its own `i` if it assigns to that.
fn copy_outer_variables(outer: &mut Node) {
    let Some((mut body, specifications)) = outer.children.split_first_mut() else { return };
    while matches!(body.head(), Some(Head::Flatten | Head::Generator)) && !body.children.is_empty() {
        body = &mut body.children[0];
    }
    for name in specifications.iter().flat_map(variables_of).filter(|name| !is_placeholder(name.symbol)) {
        let assigns = |node: &Node| {
            matches!(node.head(), Some(Head::Assign | Head::Other(_)))
                && node.children.first().is_some_and(|place| place.bound_names().contains(&name))
        };
        if body.any(&assigns) {
            *body = form(Head::Let, [form(Head::Assign, [name.into(), name.into()]), body.take()]);
        }
    }
}

impl Desugarer<'_> {
    pub(super) fn comprehension(&mut self, head: Head, mut children: Vec<Node>) -> Lowered<Node> {
        let start = usize::from(head == Head::TypedComprehension);
        if children.len() > start + 1 {
            let parts = children.split_off(start);
            children.push(form(Head::Generator, parts));
        }
        self.call_with(base("collect"), children)
    }

    pub(super) fn generator(&mut self, mut node: Node) -> Lowered<Node> {
        if let Some([mut inner]) = node.take_parts(Head::Flatten) {
            copy_outer_variables(&mut inner);
            return Ok(call(base_member("Iterators", "Flatten"), [self.lower(inner)?]));
        }
        if node.children.len() < 2 {
            return self.malformed(Head::Generator);
        }
        let body = node.children.remove(0);
        if !body.is(Head::Generator) && !body.is(Head::Flatten) && has_return(&body) {
            return self.fail("\"return\" not allowed inside comprehension or generator");
        }
        let (pattern, source) = self.generator_source(node.children)?;
        let function = element_function(self, &pattern, body);
        self.call_with(base("Generator"), vec![function, source])
    }

    /// The pattern that each element is bound to, and the iterator of the elements.
    fn generator_source(&mut self, mut specifications: Vec<Node>) -> Lowered<(Node, Node)> {
        if let [filter] = specifications.as_mut_slice()
            && filter.is(Head::Filter)
            && filter.children.len() >= 2
        {
            let condition = filter.children.remove(0);
            let (pattern, source) = self.generator_source(filter.take().children)?;
            let test = element_function(self, &pattern, condition);
            return Ok((pattern, call_form(base_member("Iterators", "Filter"), [test, source])));
        }
        let (mut patterns, mut sources) = (Vec::new(), Vec::new());
        for mut specification in specifications {
            let Some([pattern, source]) = specification.take_parts(Head::Assign) else {
                return self.fail("invalid iteration specification");
            };
            patterns.push(pattern);
            sources.push(source);
        }
        if patterns.len() == 1 {
            return Ok((patterns.remove(0), sources.remove(0)));
        }
        Ok((form(Head::Tuple, patterns), call_form(base_member("Iterators", "product"), sources)))
    }
}
