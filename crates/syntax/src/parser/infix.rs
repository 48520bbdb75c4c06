//! Infix operators from assignment to the shifts, by precedence climbing.

use super::*;
use crate::operators::{Level, syntactic_head};

impl<'a> Parser<'a> {
    /// An expression in which bare commas make a tuple.
    pub(super) fn statement(&mut self) -> Outcome {
        self.assignment(Self::bare_tuple)
    }

    /// An expression that a comma ends.
    pub(super) fn expression(&mut self) -> Outcome {
        self.assignment(|parser| parser.infix(Level::Pair))
    }

    fn assignment(&mut self, side: fn(&mut Self) -> Outcome) -> Outcome {
        let start = self.next_solid.start;
        let left = side(self)?;
        let operator = self.peek();
        if operator.level != Level::Assignment || operator.text == "~" && self.starts_next_element(operator) {
            return Ok(left);
        }
        self.advance();
        let line = (operator.is("=") && is_signature(&left)).then(|| self.line_node(start));
        let mut right = self.nested(|parser| parser.assignment(side))?;
        if let Some(line) = line {
            right = function_body(line, right);
        }
        Ok(self.binary(operator, left, right, start))
    }

    fn bare_tuple(&mut self) -> Outcome {
        let start = self.next_solid.start;
        let first = self.infix(Level::Pair)?;
        if self.peek().kind != Kind::Comma {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") && !self.peek().is("=") {
            items.push(self.infix(Level::Pair)?);
        }
        Ok(self.finish("tuple", items, start))
    }

    /// Whether `operator` is the prefix of a new element, as in `[a -b]`.
    fn starts_next_element(&self, operator: Token<'a>) -> bool {
        if !self.context.space_separates || !operator.spaced || operator.suffixed {
            return false;
        }
        let can_be_prefix = matches!(operator.text, "+" | "-" | "⋆" | "±" | "∓" | "~")
            || matches!(operator.text, "$" | "&" | ":") && !operator.dotted;
        can_be_prefix && {
            let after = self.peek_after(operator);
            !after.spaced && after.kind != Kind::Newline
        }
    }

    pub(super) fn binary(&self, operator: Token<'a>, left: Node, right: Node, start: u32) -> Node {
        let head = match operator.level {
            Level::Assignment | Level::Or | Level::And => syntactic_head(operator.text, operator.dotted),
            Level::Comparison | Level::Arrow => ["<:", ">:", "-->"].into_iter().find(|head| operator.is(head)),
            _ => None,
        };
        match head {
            Some(head) => self.finish(head, vec![left, right], start),
            None => self.finish("call", vec![self.symbol_of(operator), left, right], start),
        }
    }

    /// An expression whose operators all bind at least as tightly as `loosest`.
    pub(super) fn infix(&mut self, loosest: Level) -> Outcome {
        self.nested(|parser| {
            let start = parser.next_solid.start;
            let mut left = parser.operand()?;
            // Operators tighter than the last one belong to its right side, which has refused them.
            let mut tightest = Level::Shift;
            loop {
                let operator = parser.peek();
                let level = if operator.is("...") { Level::Range } else { operator.level };
                if level < loosest
                    || level > tightest
                    || operator.is(":") && parser.context.colon_ends
                    || parser.starts_next_element(operator)
                {
                    return Ok(left);
                }
                parser.deepen()?;
                left = parser.apply(operator, left, start)?;
                let ends_range =
                    level == Level::Range && !parser.peek().is("...") && !(operator.is(":") && parser.peek().is(":"));
                tightest = if ends_range { Level::PipeRight } else { level };
            }
        })
    }

    fn apply(&mut self, operator: Token<'a>, left: Node, start: u32) -> Outcome {
        let right_level = match operator.level {
            Level::None => {
                self.advance();
                return Ok(self.finish("...", vec![left], start));
            }
            Level::Conditional => return self.conditional(left, start),
            Level::Comparison => return self.comparison(left, start),
            Level::Range if operator.is(":") => return self.range(left, start),
            Level::PipeRight => Level::Range,
            Level::Range => Level::Sum,
            Level::Sum => Level::Product,
            Level::Product => Level::Rational,
            Level::Rational => Level::Shift,
            Level::Shift => Level::Power,
            right_associative => right_associative,
        };
        self.advance();
        let right = self.infix(right_level)?;
        if !(operator.is("+") || operator.is("*") || operator.is("++")) {
            return Ok(self.binary(operator, left, right, start));
        }
        let mut args = vec![self.symbol_of(operator), left, right];
        while self.peek().is(operator.text) && !self.starts_next_element(self.peek()) {
            self.advance();
            args.push(self.infix(right_level)?);
        }
        Ok(self.finish("call", args, start))
    }

    fn conditional(&mut self, condition: Node, start: u32) -> Outcome {
        self.spaced_operator("`?` operator")?;
        let then = self.within(Context { colon_ends: true, ..self.context }, Self::expression)?;
        if !self.skip_newlines().is(":") {
            return Err(unexpected(self.peek(), "`:` expected in `?` expression"));
        }
        self.spaced_operator("`:` in `?` expression")?;
        let otherwise = self.expression()?;
        Ok(self.finish("if", vec![condition, then, otherwise], start))
    }

    fn spaced_operator(&mut self, what: &str) -> Outcome<()> {
        let operator = self.advance();
        if !operator.spaced {
            return Err(fault(operator.span(), format!("space required before {what}")));
        }
        if !self.next.spaced && self.next.kind != Kind::Newline {
            return Err(unexpected(self.next, format!("space required after {what}")));
        }
        Ok(())
    }

    fn comparison(&mut self, left: Node, start: u32) -> Outcome {
        let first = self.advance();
        let right = self.infix(Level::PipeLeft)?;
        if self.peek().level != Level::Comparison {
            return Ok(self.binary(first, left, right, start));
        }
        let mut args = vec![left, self.symbol_of(first), right];
        while self.peek().level == Level::Comparison {
            let operator = self.advance();
            args.push(self.symbol_of(operator));
            args.push(self.infix(Level::PipeLeft)?);
        }
        Ok(self.finish("comparison", args, start))
    }

    fn range(&mut self, first: Node, start: u32) -> Outcome {
        let mut args = vec![self.symbol_of(self.peek()), first];
        while args.len() < 4 && self.peek().is(":") && !self.starts_next_element(self.peek()) {
            let colon = self.advance();
            let next = self.peek();
            if !next.spaced && (next.is("<") || next.is(">")) {
                let message = format!("Invalid `:{0}` found, maybe replace with `{0}:`", next.text);
                return Err(fault(Span { start: colon.start, end: next.end }, message));
            } else if self.closes(next) {
                return Err(unexpected(next, "missing last argument in range expression"));
            } else if next.kind == Kind::Newline {
                return Err(unexpected(next, "line break after `:` in range expression"));
            }
            args.push(self.infix(Level::Sum)?);
        }
        Ok(self.finish("call", args, start))
    }
}
