//! What binds tighter than the shifts: `where`, juxtaposition, prefix operators, powers, `::` and `->`.

use super::brackets::keywords;
use super::*;
use crate::numbers::is_unsigned;
use crate::operators::Level;

impl<'a> Parser<'a> {
    pub(super) fn operand(&mut self) -> Outcome {
        let first = self.skip_newlines();
        if first.kind == Kind::Operator && first.is_type_relation() {
            let after = self.peek_after(first);
            if !self.leaves_operator_bare(after) && !matches!(after.kind, Kind::OpenParen | Kind::OpenBrace) {
                self.advance();
                let bound = self.nested(|parser| parser.with_where(Self::juxtaposition))?;
                return Ok(self.prefix_call(first, vec![bound]));
            }
        }
        self.with_where(Self::juxtaposition)
    }

    fn leaves_operator_bare(&self, after: Token<'a>) -> bool {
        self.closes_line(after) || after.text == "="
    }

    fn with_where(&mut self, read: fn(&mut Self) -> Outcome) -> Outcome {
        let start = self.next_solid.start;
        let body = read(self)?;
        if self.context.where_ends || !self.peek().is("where") { Ok(body) } else { self.where_clauses(body, start) }
    }

    pub(super) fn where_clauses(&mut self, mut body: Node, start: u32) -> Outcome {
        self.scope(|parser| {
            while parser.eat("where") {
                parser.deepen()?;
                let mut args = vec![body];
                if parser.skip_newlines().kind == Kind::OpenBrace {
                    match parser.braces()? {
                        Node { kind: NodeKind::Expr("braces", variables), .. } => args.extend(variables),
                        other => args.push(other),
                    }
                } else {
                    let context = Context { where_ends: true, ..parser.context };
                    args.push(parser.within(context, |parser| parser.infix(Level::Comparison))?);
                }
                body = parser.finish("where", args, start);
            }
            Ok(body)
        })
    }

    fn juxtaposition(&mut self) -> Outcome {
        let start = self.next_solid.start;
        let first = self.unary()?;
        if !self.is_juxtaposed() {
            return Ok(first);
        }
        let mut args = vec![symbol("*", Span { start: self.position, end: self.position }), first];
        while self.is_juxtaposed() {
            if self.previous.kind == Kind::Quotes && self.previous.text.starts_with('"')
                || self.next.text.starts_with('"')
            {
                return Err(fault(self.next.span(), "cannot juxtapose string literal"));
            }
            args.push(if self.next.is_radical() { self.unary()? } else { self.power()? });
        }
        Ok(self.finish("call", args, start))
    }

    fn is_juxtaposed(&self) -> bool {
        let next = self.next;
        let after_number = self.previous.kind == Kind::Number;
        !next.spaced
            && match next.kind {
                Kind::Name => !matches!(next.text, "in" | "isa" | "where"),
                Kind::Keyword => !self.closes(next) && !self.starts_keyword_form(next),
                Kind::Operator => next.is_radical(),
                Kind::OpenParen | Kind::Quotes => true,
                Kind::At => after_number,
                _ => false,
            }
            && (!self.previous.is("end") || self.context.indexing)
    }

    fn unary(&mut self) -> Outcome {
        let operator = self.skip_newlines();
        if operator.kind != Kind::Operator
            || operator.is(":")
            || is_syntactic_prefix(operator)
            || operator.is_syntactic()
        {
            return self.power();
        }
        let after = self.peek_after(operator);
        if after.kind == Kind::Number && !after.spaced && (operator.is("-") || operator.is("+")) {
            let third = self.peek_after(after);
            let binds_first = third.level == Level::Power
                || !third.spaced && matches!(third.kind, Kind::OpenSquare | Kind::OpenBrace);
            if !binds_first && (operator.is("+") || !is_unsigned(after.text)) {
                self.advance();
                let number = self.number(operator.start, operator.is("-"))?;
                return self.tight_operators(number, operator.start);
            }
        }
        if self.leaves_operator_bare(after) {
            return self.atom();
        }
        match after.kind {
            Kind::OpenParen if operator.is_unary() => self.operator_before_parens(),
            Kind::OpenParen | Kind::OpenBrace => self.power(),
            _ if operator.is_unary() => {
                self.advance();
                let argument = self.nested(Self::unary)?;
                Ok(self.prefix_call(operator, vec![argument]))
            }
            Kind::Invalid => Err(unexpected(after, "")),
            _ => Err(fault(operator.span(), "not a unary operator")),
        }
    }

    /// `-(a, b)^2` calls the operator first, and `-(a)^2` calls it last.
    fn operator_before_parens(&mut self) -> Outcome {
        let operator = self.advance();
        let open = self.advance();
        let list = self.list(")")?;
        if list.is_argument_list() {
            if open.spaced {
                let gap = Span { start: operator.end, end: open.start };
                return Err(fault(gap, "whitespace not allowed between prefix function call and argument list"));
            }
            let call = self.prefix_call(operator, keywords(list.arguments(true)));
            let called = self.postfix(call, operator.start)?;
            return self.tight_operators(called, operator.start);
        }
        let inner = self.grouped(list, open.start);
        let inner = self.postfix(inner, open.start)?;
        let argument = self.tight_operators(inner, open.start)?;
        Ok(self.prefix_call(operator, vec![argument]))
    }

    fn prefix_call(&self, operator: Token<'a>, mut args: Vec<Node>) -> Node {
        if operator.is_type_relation() {
            return self.finish(if operator.is("<:") { "<:" } else { ">:" }, args, operator.start);
        }
        args.insert(0, self.symbol_of(operator));
        self.finish("call", args, operator.start)
    }

    fn power(&mut self) -> Outcome {
        let start = self.next_solid.start;
        let base = self.primary()?;
        if self.peek().kind == Kind::Operator { self.tight_operators(base, start) } else { Ok(base) }
    }

    /// Reads any `::`, `->` and `^` after `left`.
    fn tight_operators(&mut self, mut left: Node, start: u32) -> Outcome {
        self.scope(|parser| {
            while parser.eat("::") {
                parser.deepen()?;
                let declared = parser.with_where(Self::primary)?;
                left = parser.finish("::", vec![left, declared], start);
            }
            if parser.eat("->") {
                let line = parser.line_node(start);
                let body = function_body(line, parser.expression()?);
                left = parser.finish("->", vec![left, body], start);
            }
            if parser.peek().level == Level::Power {
                let operator = parser.advance();
                let exponent = parser.nested(Self::juxtaposition)?;
                left = parser.binary(operator, left, exponent, start);
            }
            Ok(left)
        })
    }

    /// A form that starts with a keyword, or an atom with all that is applied to it.
    pub(super) fn primary(&mut self) -> Outcome {
        let first = self.skip_newlines();
        if self.starts_keyword_form(first) {
            return self.keyword_form();
        }
        let callee = self.prefixed_atom()?;
        self.postfix(callee, first.start)
    }

    /// An atom, or one of `$x`, `&x` and `::T`.
    pub(super) fn prefixed_atom(&mut self) -> Outcome {
        let operator = self.skip_newlines();
        if !is_syntactic_prefix(operator) || !operator.is("::") && self.closes_line(self.peek_after(operator)) {
            return self.atom();
        }
        self.advance();
        let (head, argument) = match operator.text {
            "$" => ("$", self.nested(Self::prefixed_atom)?),
            other => (if other == "&" { "&" } else { "::" }, self.nested(|parser| parser.with_where(Self::primary))?),
        };
        Ok(self.finish(head, vec![argument], operator.start))
    }
}

fn is_syntactic_prefix(token: Token<'_>) -> bool {
    token.kind == Kind::Operator && (token.is("$") || token.is("&") || token.is("::"))
}
