//! What follows an atom: calls, indexing, fields, adjoints, and the arguments of macros.

use super::brackets::keywords;
use super::*;
use crate::operators::Level;

impl<'a> Parser<'a> {
    pub(super) fn postfix(&mut self, mut left: Node, start: u32) -> Outcome {
        self.scope(|parser| {
            while parser.continues_postfix(&left)? {
                parser.deepen()?;
                left = parser.apply_postfix(left, start)?;
            }
            Ok(left)
        })
    }

    fn continues_postfix(&self, left: &Node) -> Outcome<bool> {
        let next = self.peek();
        match next.kind {
            Kind::OpenParen if !next.spaced && (self.previous.kind == Kind::Number || is_number(left)) => Ok(false),
            Kind::OpenParen | Kind::OpenSquare | Kind::OpenBrace if self.context.space_separates => Ok(!next.spaced),
            Kind::OpenParen | Kind::OpenSquare | Kind::OpenBrace => self.unspaced(next).map(|()| true),
            Kind::Operator if next.level == Level::Dot => self.unspaced(next).map(|()| true),
            Kind::Apostrophe => Ok(!next.spaced),
            Kind::Quotes => Ok(!next.spaced && self.previous.kind == Kind::Name),
            _ => Ok(false),
        }
    }

    fn unspaced(&self, token: Token<'a>) -> Outcome<()> {
        if token.spaced {
            return Err(fault(Span { start: self.position, end: token.start }, "whitespace is not allowed here"));
        }
        Ok(())
    }

    fn apply_postfix(&mut self, left: Node, start: u32) -> Outcome {
        let token = self.advance();
        match token.kind {
            Kind::OpenParen => {
                let arguments = keywords(self.argument_list(")")?.arguments(true));
                let call = self.call(left, arguments, start);
                self.with_do_block(call, start)
            }
            Kind::OpenSquare => self.indexed(left, start),
            Kind::OpenBrace => {
                let parameters = self.argument_list("}")?.arguments(false);
                Ok(self.finish("curly", prepend(left, parameters), start))
            }
            Kind::Apostrophe if token.suffixed => Ok(self.finish("call", vec![self.symbol_of(token), left], start)),
            Kind::Apostrophe => Ok(self.finish("'", vec![left], start)),
            Kind::Quotes => self.string_macro(left, token, start),
            _ => self.after_dot(left, start),
        }
    }

    fn call(&self, callee: Node, arguments: Vec<Node>, start: u32) -> Node {
        // A dotted operator that is called without parentheses around it is one symbol.
        let callee = match &callee.kind {
            NodeKind::Expr(".", args) if args.len() == 1 && callee.span.start == start => {
                symbol(format!(".{}", args[0]), callee.span)
            }
            _ => callee,
        };
        self.finish("call", prepend(callee, arguments), start)
    }

    fn after_dot(&mut self, left: Node, start: u32) -> Outcome {
        let token = self.skip_newlines();
        let field = match token.kind {
            Kind::OpenParen => {
                self.unspaced(token)?;
                self.advance();
                let arguments = keywords(self.argument_list(")")?.arguments(true));
                let tuple = self.finish("tuple", arguments, token.start);
                return Ok(self.finish(".", vec![left, tuple], start));
            }
            Kind::At => {
                let name = self.macro_name()?;
                let path = self.finish(".", vec![left, quote_node(name)], start);
                return self.macro_arguments(path, start);
            }
            Kind::Apostrophe => {
                let span = Span { start: token.start - 1, end: token.end };
                return Err(fault(span, "the .' operator for transpose is discontinued"));
            }
            _ => self.field_name()?,
        };
        Ok(self.finish(".", vec![left, field], start))
    }

    fn field_name(&mut self) -> Outcome {
        let token = self.peek();
        if self.eat("$") {
            let name = self.atom()?;
            return Ok(quote_node(self.finish("$", vec![name], token.start)));
        }
        let name = self.quoted_atom()?;
        Ok(if token.is(":") && !is_symbol(&name) { name } else { quote_node(name) })
    }

    /// Reads `@name`, and gives the symbol with its `@`.
    pub(super) fn macro_name(&mut self) -> Outcome {
        let mut name = self.after_at_sign()?;
        rename(&mut name, |name| format!("@{name}"))?;
        Ok(name)
    }

    fn after_at_sign(&mut self) -> Outcome {
        let at = self.advance();
        let token = self.next;
        self.unspaced(token)?;
        let mut name = if token.is(".") {
            self.advance();
            symbol("__dot__", token.span())
        } else {
            self.quoted_atom()?
        };
        name.span.start = at.start;
        Ok(name)
    }

    /// Reads `@m …` or `@A.m …`.
    pub(super) fn macro_call(&mut self) -> Outcome {
        let start = self.next_solid.start;
        let mut path = self.after_at_sign()?;
        self.scope(|parser| {
            while !parser.next.spaced && parser.eat(".") {
                parser.deepen()?;
                let field = parser.field_name()?;
                path = parser.finish(".", vec![path, field], start);
            }
            rename(&mut path, |name| format!("@{name}"))?;
            parser.macro_arguments(path, start)
        })
    }

    fn macro_arguments(&mut self, name: Node, start: u32) -> Outcome {
        let is_doc = matches!(&last_name(&name).kind, NodeKind::Symbol(name) if name == "@doc");
        let mut args = vec![name, self.line_node(start)];
        match self.next.kind {
            Kind::OpenParen if !self.next.spaced => {
                self.advance();
                args.extend(self.argument_list(")")?.arguments(true));
                let call = self.finish("macrocall", args, start);
                return self.with_do_block(call, start);
            }
            Kind::OpenSquare | Kind::OpenBrace if !self.next.spaced => args.push(self.atom()?),
            _ => {
                let context = Context { space_separates: true, newline_is_space: false, ..self.context };
                self.within(context, |parser| parser.spaced_arguments(&mut args, is_doc))?;
            }
        }
        Ok(self.finish("macrocall", args, start))
    }

    fn spaced_arguments(&mut self, args: &mut Vec<Node>, is_doc: bool) -> Outcome<()> {
        while !(self.closes_line(self.next) || self.context.for_ends && self.next.is("for")) {
            args.push(self.statement()?);
        }
        if is_doc && args.len() == 3 && self.next.kind == Kind::Newline && !self.closes_line(self.peek_after(self.next))
        {
            args.push(self.statement()?);
        }
        Ok(())
    }

    fn string_macro(&mut self, mut name: Node, quotes: Token<'a>, start: u32) -> Outcome {
        let ending = if quotes.text.starts_with('`') { "cmd" } else { "str" };
        rename(&mut name, |name| format!("@{name}_{ending}"))?;
        let mut args = vec![name, self.line_node(start), self.raw_string(quotes)?];
        let suffix = self.next;
        if !suffix.spaced && suffix.is_word() {
            self.advance();
            args.push(literal(Literal::String(suffix.text.into()), suffix.span()));
        } else if !suffix.spaced && suffix.kind == Kind::Number {
            args.push(self.number(suffix.start, false)?);
        }
        Ok(self.finish("macrocall", args, start))
    }
}

fn is_number(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Literal(value) if !matches!(value, Literal::String(_) | Literal::Char(_)))
}

pub(super) fn prepend(first: Node, mut rest: Vec<Node>) -> Vec<Node> {
    rest.insert(0, first);
    rest
}

/// The `c` of `a.b.c`, or else the node itself.
fn last_name(path: &Node) -> &Node {
    match &path.kind {
        NodeKind::Expr(".", args) => match &args[..] {
            [_, Node { kind: NodeKind::Quote(name), .. }] => name,
            _ => path,
        },
        _ => path,
    }
}

/// Changes the last name of a path such as `a.b.c` into the name of a macro.
fn rename(path: &mut Node, change: impl FnOnce(&str) -> String) -> Outcome<()> {
    match &mut path.kind {
        NodeKind::Symbol(name) => *name = change(name),
        NodeKind::Quote(name) => rename(name, change)?,
        NodeKind::Expr(".", args) if args.len() == 2 => rename(&mut args[1], change)?,
        _ => return Err(fault(path.span, "invalid macro name")),
    }
    Ok(())
}
