//! Square brackets and braces: vectors, concatenations, comprehensions and indexing.

use super::brackets::{List, keywords};
use super::postfix::prepend;
use super::*;

enum Contents {
    Items(Vec<Node>),
    Comprehension(Node),
    /// Parts joined along a dimension, where 0 stands for spaces.
    Joined(usize, Vec<Node>),
}

/// An element of a concatenation, and the dimension of the separator after it.
type Element = (Node, Option<usize>);

impl<'a> Parser<'a> {
    pub(super) fn array(&mut self) -> Outcome {
        let start = self.advance().start;
        let (head, args) = match self.contents("]", self.context.indexing)? {
            Contents::Items(items) => ("vect", items),
            Contents::Comprehension(generator) => ("comprehension", vec![generator]),
            Contents::Joined(0, parts) => ("hcat", parts),
            Contents::Joined(1, parts) if !parts.is_empty() => ("vcat", parts),
            Contents::Joined(dimension, parts) => ("ncat", with_dimension(dimension, parts, self.span_from(start))),
        };
        Ok(self.finish(head, args, start))
    }

    /// Reads what follows `left[`.
    pub(super) fn indexed(&mut self, left: Node, start: u32) -> Outcome {
        let (head, args) = match self.contents("]", true)? {
            Contents::Items(items) => ("ref", keywords(items)),
            Contents::Comprehension(generator) => ("typed_comprehension", vec![generator]),
            Contents::Joined(0, parts) => ("typed_hcat", parts),
            Contents::Joined(1, parts) if !parts.is_empty() => ("typed_vcat", parts),
            Contents::Joined(dimension, parts) => ("typed_ncat", with_dimension(dimension, parts, left.span)),
        };
        Ok(self.finish(head, prepend(left, args), start))
    }

    pub(super) fn braces(&mut self) -> Outcome {
        let start = self.advance().start;
        let (head, args) = match self.contents("}", self.context.indexing)? {
            Contents::Items(items) => ("braces", items),
            Contents::Comprehension(generator) => ("braces", vec![generator]),
            Contents::Joined(1, parts) if !parts.is_empty() => ("bracescat", parts),
            Contents::Joined(dimension, parts) => ("bracescat", vec![row(dimension, parts, self.span_from(start))]),
        };
        Ok(self.finish(head, args, start))
    }

    fn contents(&mut self, closer: &str, indexing: bool) -> Outcome<Contents> {
        let context = Context {
            indexing,
            space_separates: true,
            for_ends: true,
            newline_is_space: false,
            ..self.bracket_context()
        };
        self.within(context, |parser| {
            let token = parser.skip_newlines();
            if parser.eat(closer) {
                return Ok(Contents::Items(Vec::new()));
            } else if token.kind == Kind::Semicolon {
                let dimension = parser.semicolons()?;
                parser.expect(closer)?;
                return Ok(Contents::Joined(dimension, Vec::new()));
            }
            let first = parser.expression()?;
            let next = parser.next_solid;
            if next.kind == Kind::Comma || next.is(closer) {
                Ok(Contents::Items(parser.rest_of_list(List::starting_with(first), closer)?.arguments(false)))
            } else if next.is("for") {
                let generator =
                    parser.within(parser.bracket_context(), |parser| parser.generator(first, token.start))?;
                parser.expect(closer)?;
                Ok(Contents::Comprehension(generator))
            } else {
                let (dimension, parts) = split(parser.elements(first, closer)?);
                Ok(Contents::Joined(dimension, parts))
            }
        })
    }

    fn semicolons(&mut self) -> Outcome<usize> {
        let mut count = 0;
        while self.next.kind == Kind::Semicolon {
            if count > 0 && self.next.spaced {
                let gap = Span { start: self.position, end: self.next.start };
                return Err(fault(gap, "whitespace is not allowed here"));
            }
            self.advance();
            count += 1;
        }
        Ok(count)
    }

    fn elements(&mut self, first: Node, closer: &str) -> Outcome<Vec<Element>> {
        let mut elements = Vec::new();
        let mut element = first;
        let (mut has_spaces, mut has_columns) = (false, false);
        loop {
            let after_newline = self.next.kind == Kind::Newline;
            let token = self.skip_newlines();
            let separator = match self.semicolons()? {
                0 if token.is(closer) => None,
                0 if token.kind == Kind::Comma => {
                    return Err(unexpected(token, "unexpected comma in array expression"));
                }
                0 if self.closes(token) || !token.spaced => {
                    return Err(self.missing(token, closer));
                }
                0 => Some(usize::from(after_newline)),
                // Two semicolons at the end of a line carry a row on to the next line.
                2 if has_spaces && self.next.kind == Kind::Newline => Some(0),
                count => Some(count),
            };
            has_spaces |= separator == Some(0);
            has_columns |= separator == Some(2);
            if has_spaces && has_columns {
                let message = "cannot mix space and ;; separators in an array expression, except to wrap a line";
                return Err(fault(token.span(), message));
            }
            elements.push((element, separator));
            let next = self.skip_newlines();
            if self.closes(next) {
                self.expect(closer)?;
                return Ok(elements);
            }
            element = self.expression()?;
        }
    }
}

/// Splits elements at their loosest separator, whose dimension it gives with the parts.
fn split(elements: Vec<Element>) -> (usize, Vec<Node>) {
    let dimension = elements.iter().filter_map(|&(_, separator)| separator).max().unwrap_or(0);
    let mut parts = Vec::new();
    let mut group = Vec::new();
    let count = elements.len();
    for (index, (element, separator)) in elements.into_iter().enumerate() {
        let inner = separator.filter(|&separator| separator < dimension && index + 1 < count);
        if inner.is_none() && group.is_empty() {
            parts.push(element);
            continue;
        }
        let end = element.span.end;
        group.push((element, inner));
        if inner.is_none() {
            let span = Span { start: group[0].0.span.start, end };
            let (dimension, inner_parts) = split(std::mem::take(&mut group));
            parts.push(row(dimension, inner_parts, span));
        }
    }
    (dimension, parts)
}

fn row(dimension: usize, parts: Vec<Node>, span: Span) -> Node {
    if dimension == 0 { expr("row", parts, span) } else { expr("nrow", with_dimension(dimension, parts, span), span) }
}

fn with_dimension(dimension: usize, parts: Vec<Node>, span: Span) -> Vec<Node> {
    prepend(literal(Literal::Int64(dimension as i64), span), parts)
}
