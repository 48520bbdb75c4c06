//! Lists with commas and semicolons, and generators.

use super::postfix::prepend;
use super::*;
use crate::operators::Level;

/// What stands between two brackets.
#[derive(Default)]
pub(super) struct List {
    pub leading: Vec<Node>,
    /// The items after each semicolon.
    sections: Vec<(Span, Vec<Node>)>,
    pub has_comma: bool,
}

impl List {
    pub fn starting_with(first: Node) -> Self {
        List { leading: vec![first], ..List::default() }
    }

    pub fn sole_item(mut self) -> Option<Node> {
        self.leading.pop().filter(|_| !self.has_comma && self.sections.is_empty())
    }

    fn starts_with_splat(&self) -> bool {
        self.leading.first().is_some_and(|first| head_of(first) == "...")
    }

    /// Whether these items in parentheses are a tuple, and not one expression or a block.
    pub fn is_tuple(&self) -> bool {
        let has_later_items = self.sections.iter().any(|(_, items)| !items.is_empty());
        self.has_comma
            || self.starts_with_splat() && !self.sections.is_empty()
            || self.leading.is_empty() && (self.sections.len() < 2 || has_later_items)
    }

    pub fn is_argument_list(&self) -> bool {
        self.is_tuple() || self.starts_with_splat()
    }

    /// The items, with those after a semicolon first, in an `Expr(:parameters)`.
    pub fn arguments(self, has_keywords: bool) -> Vec<Node> {
        let mut parameters = None;
        for (span, items) in self.sections.into_iter().rev() {
            let items = if has_keywords { keywords(items) } else { items };
            parameters = Some(expr("parameters", parameters.into_iter().chain(items).collect(), span));
        }
        match parameters {
            Some(parameters) => prepend(parameters, self.leading),
            None => self.leading,
        }
    }
}

/// Turns each assignment among the arguments of a call into a keyword argument.
pub(super) fn keywords(mut arguments: Vec<Node>) -> Vec<Node> {
    for argument in &mut arguments {
        if let NodeKind::Expr(head @ "=", _) = &mut argument.kind {
            *head = "kw";
        }
    }
    arguments
}

impl<'a> Parser<'a> {
    pub(super) fn bracket_context(&self) -> Context {
        Context { colon_ends: false, space_separates: false, where_ends: false, newline_is_space: true, ..self.context }
    }

    /// Reads items up to and including `closer`.
    pub(super) fn list(&mut self, closer: &str) -> Outcome<List> {
        self.rest_of_list(List::default(), closer)
    }

    pub(super) fn argument_list(&mut self, closer: &str) -> Outcome<List> {
        self.within(Context { for_ends: true, ..self.context }, |parser| parser.list(closer))
    }

    pub(super) fn rest_of_list(&mut self, mut list: List, closer: &str) -> Outcome<List> {
        let (context, depth) = (self.context, self.depth);
        self.context = self.bracket_context();
        let mut after_item = !list.leading.is_empty();
        while !self.eat(closer) {
            let token = self.peek();
            if self.eat(";") {
                self.deepen()?;
                list.sections.push((token.span(), Vec::new()));
                after_item = false;
            } else if after_item && self.eat(",") {
                list.has_comma = true;
                after_item = false;
            } else if after_item || self.closes(token) {
                let expected = if after_item { "` or `," } else { "" };
                return Err(self.missing(token, &format!("{closer}{expected}")));
            } else {
                let mut item = self.expression()?;
                if self.peek().is("for") {
                    item = self.generator(item, token.start)?;
                }
                list.sections.last_mut().map_or(&mut list.leading, |(_, items)| items).push(item);
                after_item = true;
            }
        }
        (self.context, self.depth) = (context, depth);
        Ok(list)
    }

    pub(super) fn parenthesized(&mut self) -> Outcome {
        let start = self.advance().start;
        let list = self.nested(|parser| parser.list(")"))?;
        Ok(if list.is_tuple() { self.finish("tuple", list.arguments(true), start) } else { self.grouped(list, start) })
    }

    /// The one expression, or the block, in parentheses that hold no tuple.
    pub(super) fn grouped(&mut self, mut list: List, start: u32) -> Node {
        if list.sections.is_empty() {
            return list.leading.pop().expect("empty parentheses are a tuple");
        }
        let mut statements = list.leading;
        for statement in list.sections.into_iter().flat_map(|(_, items)| items) {
            statements.extend([self.line_node(statement.span.start), statement]);
        }
        self.finish("block", statements, start)
    }

    /// Reads the `for` and `if` clauses after `body`.
    pub(super) fn generator(&mut self, body: Node, start: u32) -> Outcome {
        let mut clauses = Vec::new();
        self.scope(|parser| {
            while parser.peek().is("for") {
                parser.deepen()?;
                let keyword = parser.advance();
                if !keyword.spaced {
                    return Err(fault(keyword.span(), "Expected space before `for` in generator"));
                }
                let mut ranges = parser.comma_separated(Self::iteration)?;
                if parser.eat("if") {
                    let condition = parser.infix(Level::Conditional)?;
                    ranges = vec![parser.finish("filter", prepend(condition, ranges), keyword.start)];
                }
                clauses.push(ranges);
            }
            Ok(())
        })?;
        let innermost = clauses.pop().expect("a generator starts with `for`");
        let generator = self.finish("generator", prepend(body, innermost), start);
        Ok(clauses.into_iter().rev().fold(generator, |inner, ranges| {
            self.finish("flatten", vec![self.finish("generator", prepend(inner, ranges), start)], start)
        }))
    }

    /// Reads `x in xs`, and gives `x = xs`.
    pub(super) fn iteration(&mut self) -> Outcome {
        let is_in = |token: Token<'_>| token.is("in") || token.is("=") || token.is("∈");
        let first = self.skip_newlines();
        let is_outer = first.is("outer") && {
            let after = self.peek_after(first);
            after.spaced && !is_in(after)
        };
        if is_outer {
            self.advance();
        }
        let mut variable = self.infix(Level::PipeLeft)?;
        if is_outer {
            variable = self.finish("outer", vec![variable], first.start);
        }
        if !is_in(self.peek()) {
            return Err(unexpected(self.peek(), "invalid iteration spec: expected one of `=` `in` or `∈`"));
        }
        self.advance();
        let collection = self.infix(Level::Pair)?;
        Ok(self.finish("=", vec![variable, collection], first.start))
    }
}
