//! `import`, `using`, `export` and `public`.

use super::postfix::prepend;
use super::*;

impl<'a> Parser<'a> {
    /// Reads what follows `import` or `using`.
    pub(super) fn imports(&mut self, is_using: bool) -> Outcome<Vec<Node>> {
        let start = self.next_solid.start;
        let first = self.renamed_path()?;
        if !self.next.spaced && self.eat(":") {
            if head_of(&first) == "as" {
                return Err(fault(first.span, "`as` before `:` in import list"));
            }
            let names = self.comma_separated(Self::renamed_path)?;
            return Ok(vec![self.finish(":", prepend(first, names), start)]);
        }
        let rest = if self.eat(",") { self.comma_separated(Self::renamed_path)? } else { Vec::new() };
        let paths = prepend(first, rest);
        match paths.iter().find(|path| is_using && head_of(path) == "as") {
            Some(path) => Err(fault(path.span, "`using` with `as` renaming requires a `:` and context module")),
            None => Ok(paths),
        }
    }

    fn renamed_path(&mut self) -> Outcome {
        let path = self.import_path()?;
        if !self.eat("as") {
            return Ok(path);
        }
        let start = path.span.start;
        let name = self.listed_name()?;
        Ok(self.finish("as", vec![path, name], start))
    }

    fn import_path(&mut self) -> Outcome {
        let start = self.skip_newlines().start;
        let mut parts = Vec::new();
        while matches!(self.next.text, "." | ".." | "...") && !self.closes_line(self.peek_after(self.next)) {
            let dots = self.advance();
            parts.extend(dots.text.chars().map(|_| symbol(".", dots.span())));
        }
        if self.next.dotted {
            let operator = self.advance();
            parts.extend([symbol(".", operator.span()), self.undotted(operator)]);
        } else {
            parts.push(self.listed_name()?);
        }
        loop {
            let token = self.next;
            if token.dotted {
                self.advance();
                parts.push(self.undotted(token));
            } else if self.eat("...") {
                parts.push(symbol("..", token.span()));
            } else if self.eat(".") {
                if !self.closes_line(self.peek_after(self.next)) {
                    self.eat(":");
                }
                parts.push(self.listed_name()?);
            } else {
                return Ok(self.finish(".", parts, start));
            }
        }
    }

    /// A name, an operator, the name of a macro, or an interpolation.
    pub(super) fn listed_name(&mut self) -> Outcome {
        let token = self.skip_newlines();
        let name = match token.kind {
            Kind::At => self.macro_name()?,
            Kind::Operator if token.is("$") => self.prefixed_atom()?,
            Kind::OpenParen => self.quoted_atom()?,
            _ => self.atom()?,
        };
        match name.kind {
            NodeKind::Symbol(_) | NodeKind::Expr("$", _) => Ok(name),
            NodeKind::Quote(quoted) if is_symbol(&quoted) => Ok(*quoted),
            _ => Err(fault(name.span, "expected identifier")),
        }
    }
}
