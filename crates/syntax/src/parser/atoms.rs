//! Names, literals and quoted forms.

use super::*;
use crate::numbers::{self, Number};

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Outcome {
        let token = self.skip_newlines();
        match token.kind {
            Kind::Keyword if self.closes(token) => Err(unexpected(token, format!("unexpected `{}`", token.text))),
            Kind::Operator if token.is("=") => Err(unexpected(token, "unexpected `=`")),
            Kind::Operator if token.is_syntactic() || token.is("?") => Err(unexpected(token, "invalid identifier")),
            Kind::Operator if token.dotted => {
                self.advance();
                Ok(self.finish(".", vec![self.undotted(token)], token.start))
            }
            Kind::OpenParen => self.parenthesized(),
            _ => self.quoted_atom(),
        }
    }

    /// An atom in a place where any word or operator is a name: after `:`, `.` or `@`.
    pub(super) fn quoted_atom(&mut self) -> Outcome {
        let token = self.skip_newlines();
        match token.kind {
            Kind::Name if token.text == "var" && self.text.get(token.end as usize) == Some(&b'"') => self.var_name(),
            Kind::Keyword if matches!(token.text, "true" | "false") => {
                self.advance();
                Ok(literal(Literal::Bool(token.text == "true"), token.span()))
            }
            Kind::Operator if token.is(":") => self.nested(Self::colon),
            Kind::Name | Kind::Keyword | Kind::Operator => {
                self.advance();
                Ok(self.symbol_of(token))
            }
            Kind::Number => self.number(token.start, false),
            Kind::Apostrophe => self.character(),
            Kind::Quotes => self.string_or_command(),
            Kind::OpenParen => self.quoted_parens(),
            Kind::OpenSquare => self.array(),
            Kind::OpenBrace => self.braces(),
            Kind::At => self.nested(Self::macro_call),
            Kind::EndOfText => Err(unexpected(token, "premature end of input")),
            _ => Err(unexpected(token, format!("unexpected `{}`", token.text))),
        }
    }

    /// Parentheses, which here may hold an operator that is not a value, as in `:(=)`.
    fn quoted_parens(&mut self) -> Outcome {
        let inner = self.past_newlines(self.peek_after(self.next));
        if inner.is_syntactic() || inner.is("::") || inner.is("?") {
            let close = self.past_newlines(self.peek_after(inner));
            if close.kind == Kind::CloseParen {
                self.consume(close);
                return Ok(self.symbol_of(inner));
            }
        }
        self.parenthesized()
    }

    fn colon(&mut self) -> Outcome {
        let colon = self.advance();
        let next = self.peek();
        if self.closes_line(next) && (next.kind != Kind::Keyword || next.spaced) {
            return Ok(self.symbol_of(colon));
        }
        if next.spaced {
            let gap = Span { start: colon.end, end: next.start };
            return Err(fault(gap, "whitespace not allowed after `:` used for quoting"));
        }
        let quoted = self.within(Context { indexing: false, ..self.context }, Self::quoted_atom)?;
        Ok(match quoted.kind {
            NodeKind::Expr(..) | NodeKind::Quote(_) | NodeKind::Literal(Literal::Bool(_)) => {
                self.finish("quote", vec![quoted], colon.start)
            }
            _ => Node { span: self.span_from(colon.start), ..quote_node(quoted) },
        })
    }

    fn var_name(&mut self) -> Outcome {
        let start = self.advance().start;
        let quotes = self.advance();
        if quotes.text.len() > 1 {
            return Err(fault(quotes.span(), "`var` names cannot be triple-quoted"));
        }
        let name = self.raw_bytes(quotes)?;
        if !self.next.spaced && (self.next.is_word() || matches!(self.next.kind, Kind::Number | Kind::Quotes)) {
            return Err(fault(self.next.span(), "suffix not allowed after var\"...\" syntax"));
        }
        if name.contains(&0) {
            return Err(fault(self.span_from(start), "a name cannot hold a zero byte"));
        }
        Ok(symbol(normalize(&String::from_utf8_lossy(&name)), self.span_from(start)))
    }

    /// Reads the number token that is next. Its sign, if any, is at `start`.
    pub(super) fn number(&mut self, start: u32, negative: bool) -> Outcome {
        let token = self.advance();
        let span = self.span_from(start);
        Ok(match numbers::value(token.text, negative).map_err(|why| fault(span, why))? {
            Number::Literal(value) => literal(value, span),
            Number::Wide(reader, digits) => {
                let digits = literal(Literal::String(digits.into()), span);
                expr("macrocall", vec![core_name(reader, span), literal(Literal::Nothing, span), digits], span)
            }
        })
    }
}
