//! Sequences of statements, and the forms that start with a keyword.

use super::*;
use crate::operators::Level;

/// Reads one statement of a block.
type Reader<'a> = fn(&mut Parser<'a>) -> Outcome;

impl<'a> Parser<'a> {
    pub(super) fn all_lines(&mut self, statements: &mut Vec<Node>) -> Outcome<()> {
        while self.skip_newlines().kind != Kind::EndOfText {
            statements.extend([self.line_node(self.next.start), self.top_line()?]);
        }
        if statements.is_empty() {
            statements.push(self.line_node(self.position));
        }
        self.advance();
        Ok(())
    }

    /// Reads the statements of one line at top level, and the newline after them.
    pub(super) fn top_line(&mut self) -> Outcome {
        let start = self.next.start;
        let mut statements = Vec::new();
        let mut has_semicolon = false;
        while !matches!(self.next.kind, Kind::Newline | Kind::EndOfText) {
            if self.eat(";") {
                has_semicolon = true;
            } else if statements.is_empty() || self.previous.kind == Kind::Semicolon {
                statements.push(self.module_statement()?);
            } else {
                return Err(self.extra_tokens());
            }
        }
        let line = if has_semicolon { self.finish("toplevel", statements, start) } else { statements.remove(0) };
        self.advance();
        Ok(line)
    }

    fn extra_tokens(&self) -> Fault {
        let mut fault = unexpected(self.next, "extra tokens after end of expression");
        if self.next.kind != Kind::Invalid {
            let rest = self.text[self.next.start as usize..].iter().take_while(|&&byte| byte != b'\n').count();
            fault.span = Span { start: self.position, end: self.next.start + rest as u32 };
        }
        fault
    }

    fn module_statement(&mut self) -> Outcome {
        let first = self.next;
        if first.is("public") && !matches!(self.peek_after(first).text, "(" | "=" | "[") {
            self.advance();
            let names = self.comma_separated(Self::listed_name)?;
            return Ok(self.finish("public", names, first.start));
        }
        self.documented_statement()
    }

    /// Whether `statement`, which began with `first`, is a string that documents what comes next.
    fn is_docstring(&self, first: Token<'a>, statement: &Node) -> bool {
        let next = if self.next.kind == Kind::Newline { self.peek_after(self.next) } else { self.next };
        first.kind == Kind::Quotes
            && matches!(statement.kind, NodeKind::Literal(Literal::String(_)) | NodeKind::Expr("string", _))
            && !self.closes_line(next)
    }

    fn documented_statement(&mut self) -> Outcome {
        let first = self.next;
        let statement = self.statement()?;
        if first.kind != Kind::Quotes || !self.is_docstring(first, &statement) {
            return Ok(statement);
        }
        let args = vec![core_name("@doc", statement.span), self.line_node(first.start), statement, self.statement()?];
        Ok(self.finish("macrocall", args, first.start))
    }

    /// Reads statements up to a word such as `end`. An empty block holds the line that it starts on.
    fn statements(&mut self, read: Reader<'a>) -> Outcome<Vec<Node>> {
        let start = self.position;
        let mut statements = Vec::new();
        loop {
            while self.skip_newlines().kind == Kind::Semicolon {
                self.advance();
            }
            if self.closes(self.next) {
                break;
            }
            statements.extend([self.line_node(self.next.start), read(self)?]);
            if !matches!(self.next.kind, Kind::Newline | Kind::Semicolon) {
                break;
            }
        }
        if statements.is_empty() {
            statements.push(self.line_node(start));
        }
        Ok(statements)
    }

    fn block(&mut self) -> Outcome {
        let start = self.position;
        let statements = self.statements(Self::statement)?;
        Ok(self.finish("block", statements, start))
    }

    fn block_to_end(&mut self, read: Reader<'a>) -> Outcome {
        let start = self.position;
        let statements = self.statements(read)?;
        self.expect("end")?;
        Ok(self.finish("block", statements, start))
    }

    /// The body of a loop, whose last line is that of its `end`.
    fn loop_body(&mut self) -> Outcome {
        let start = self.position;
        let mut statements = self.statements(Self::statement)?;
        self.expect("end")?;
        statements.push(self.line_node(self.previous.start));
        Ok(self.finish("block", statements, start))
    }

    pub(super) fn starts_keyword_form(&self, token: Token<'a>) -> bool {
        match (token.kind, token.text) {
            (Kind::Keyword, "begin") => !self.context.indexing,
            (Kind::Keyword, word) => {
                !matches!(word, "true" | "false" | "end" | "else" | "elseif" | "catch" | "finally")
            }
            (Kind::Name, "mutable") => self.peek_after(token).is("struct"),
            (Kind::Name, "abstract" | "primitive") => self.peek_after(token).is("type"),
            _ => false,
        }
    }

    fn statement_context(&self) -> Context {
        Context { in_struct: self.context.in_struct, ..Context::default() }
    }

    pub(super) fn keyword_form(&mut self) -> Outcome {
        let keyword = self.advance();
        self.within(self.statement_context(), |parser| {
            let (head, args) = parser.after_keyword(keyword)?;
            Ok(parser.finish(head, args, keyword.start))
        })
    }

    fn after_keyword(&mut self, keyword: Token<'a>) -> Outcome<(&'static str, Vec<Node>)> {
        let flag = |value| literal(Literal::Bool(value), keyword.span());
        Ok(match keyword.text {
            "begin" => {
                let statements = self.statements(Self::documented_statement)?;
                self.expect("end")?;
                ("block", statements)
            }
            "quote" => ("quote", vec![self.block_to_end(Self::documented_statement)?]),
            "if" => ("if", self.scope(Self::branches)?),
            "while" => ("while", vec![self.infix(Level::Conditional)?, self.loop_body()?]),
            "for" => {
                let mut ranges = self.comma_separated(Self::iteration)?;
                let header =
                    if ranges.len() == 1 { ranges.remove(0) } else { self.finish("block", ranges, keyword.end) };
                ("for", vec![header, self.loop_body()?])
            }
            "let" => ("let", vec![self.let_bindings()?, self.block_to_end(Self::statement)?]),
            "try" => ("try", self.try_clauses(keyword)?),
            "function" => ("function", self.definition(keyword)?),
            "macro" => ("macro", self.definition(keyword)?),
            "return" if self.closes_line(self.next) => ("return", vec![literal(Literal::Nothing, keyword.span())]),
            "return" => ("return", vec![self.statement()?]),
            "break" => ("break", Vec::new()),
            "continue" => ("continue", Vec::new()),
            "const" | "global" | "local" => self.declaration(keyword)?,
            "struct" | "mutable" => {
                let is_mutable = keyword.text == "mutable";
                if is_mutable {
                    self.expect("struct")?;
                }
                ("struct", vec![flag(is_mutable), self.type_header()?, self.fields()?])
            }
            "abstract" | "primitive" => {
                self.expect("type")?;
                self.context.space_separates = keyword.text == "primitive";
                let mut args = vec![self.type_header()?];
                if keyword.text == "primitive" {
                    args.push(self.infix(Level::Conditional)?);
                }
                while self.skip_newlines().kind == Kind::Semicolon {
                    self.advance();
                }
                self.expect("end")?;
                (if args.len() == 1 { "abstract" } else { "primitive" }, args)
            }
            "module" | "baremodule" => {
                let line = self.line_node(keyword.start);
                self.refuse_keyword("invalid module name")?;
                let name = self.prefixed_atom()?;
                let body = function_body(line, self.block_to_end(Self::module_statement)?);
                ("module", vec![flag(keyword.text == "module"), name, body])
            }
            "import" => ("import", self.imports(false)?),
            "using" => ("using", self.imports(true)?),
            "export" => ("export", self.comma_separated(Self::listed_name)?),
            word => return Err(unexpected(keyword, format!("invalid `{word}` syntax"))),
        })
    }

    fn refuse_keyword(&mut self, message: &str) -> Outcome<()> {
        let token = self.skip_newlines();
        if token.kind == Kind::Keyword { Err(unexpected(token, message)) } else { Ok(()) }
    }

    fn type_header(&mut self) -> Outcome {
        self.refuse_keyword("invalid type name")?;
        self.infix(Level::Comparison)
    }

    fn fields(&mut self) -> Outcome {
        self.context.in_struct = true;
        let mut body = self.block_to_end(Self::field)?;
        if let NodeKind::Expr(_, items) = &mut body.kind {
            *items = std::mem::take(items)
                .into_iter()
                .flat_map(|item| match item.kind {
                    NodeKind::Expr(DOCUMENTED_FIELD, both) => both,
                    _ => vec![item],
                })
                .collect();
        }
        Ok(body)
    }

    fn field(&mut self) -> Outcome {
        let first = self.next;
        let statement = self.statement()?;
        if !self.is_docstring(first, &statement) {
            return Ok(statement);
        }
        let both = vec![statement, self.statement()?];
        Ok(self.finish(DOCUMENTED_FIELD, both, first.start))
    }

    /// Reads a whole chain of `elseif`s in a loop, and gives the arguments of its `if`.
    fn branches(&mut self) -> Outcome<Vec<Node>> {
        let mut outer = Vec::new();
        let mut branch = vec![self.condition()?, self.block()?];
        while self.eat("elseif") {
            self.deepen()?;
            let start = self.previous.start;
            let line = self.line_node(start);
            let condition = vec![line, self.condition()?];
            let inner = vec![self.finish("block", condition, start), self.block()?];
            outer.push((std::mem::replace(&mut branch, inner), start));
        }
        if self.eat("else") {
            if self.next.is("if") {
                let span = Span { start: self.previous.start, end: self.next.end };
                return Err(fault(span, "use `elseif` instead of `else if`"));
            }
            branch.push(self.block()?);
        }
        self.expect("end")?;
        Ok(outer.into_iter().rev().fold(branch, |inner, (mut args, start)| {
            args.push(self.finish("elseif", inner, start));
            args
        }))
    }

    fn condition(&mut self) -> Outcome {
        if self.next.kind == Kind::Newline || self.next.is("end") {
            return Err(fault(self.previous.span(), format!("missing condition in `{}`", self.previous.text)));
        }
        self.infix(Level::Conditional)
    }

    fn let_bindings(&mut self) -> Outcome {
        let start = self.position;
        let ends_header = |token: Token<'_>| matches!(token.kind, Kind::Newline | Kind::Semicolon) || token.is("end");
        let mut bindings = if ends_header(self.next) { Vec::new() } else { self.comma_separated(Self::expression)? };
        if !ends_header(self.next) {
            return Err(unexpected(self.next, "let variables should end in `;` or newline"));
        }
        let bindings = match &bindings[..] {
            [sole] if is_symbol(sole) || matches!(head_of(sole), "=" | "::") => bindings.remove(0),
            _ => self.finish("block", bindings, start),
        };
        if !self.next.is("end") {
            self.advance();
        }
        Ok(bindings)
    }

    fn try_clauses(&mut self, keyword: Token<'a>) -> Outcome<Vec<Node>> {
        let absent = || literal(Literal::Bool(false), keyword.span());
        let body = self.block()?;
        let (mut variable, mut handler, mut otherwise, mut cleanup) = (None, None, None, None);
        loop {
            if handler.is_none() && self.eat("catch") {
                if !self.closes_line(self.next) {
                    let name = self.expression()?;
                    if !is_symbol(&name) && head_of(&name) != "$" {
                        return Err(fault(name.span, "a variable name is expected after `catch`"));
                    }
                    variable = Some(name);
                }
                handler = Some(self.block()?);
                if cleanup.is_none() && self.eat("else") {
                    otherwise = Some(self.block()?);
                }
            } else if cleanup.is_none() && self.eat("finally") {
                cleanup = Some(self.block()?);
            } else {
                break;
            }
        }
        self.expect("end")?;
        if handler.is_none() && cleanup.is_none() {
            return Err(fault(self.span_from(keyword.start), "try without catch or finally"));
        }
        let mut args = vec![body, variable.unwrap_or_else(absent), handler.unwrap_or_else(absent)];
        if cleanup.is_some() || otherwise.is_some() {
            args.push(cleanup.unwrap_or_else(absent));
        }
        args.extend(otherwise);
        Ok(args)
    }

    fn declaration(&mut self, keyword: Token<'a>) -> Outcome<(&'static str, Vec<Node>)> {
        let mut is_const = keyword.text == "const";
        let mut scope = ["global", "local"].into_iter().find(|&word| keyword.text == word);
        if is_const {
            scope = ["global", "local"].into_iter().find(|word| self.eat(word));
        } else {
            is_const = self.eat("const");
        }
        let declared = self.statement()?;
        if is_const && head_of(&declared) != "=" && !self.context.in_struct {
            return Err(fault(self.span_from(keyword.start), "expected assignment after `const`"));
        }
        Ok(match (scope, declared) {
            (None, declared) => ("const", vec![declared]),
            (Some(scope), declared) if is_const => ("const", vec![self.finish(scope, vec![declared], keyword.start)]),
            (Some(scope), Node { kind: NodeKind::Expr("tuple", names), .. }) => (scope, names),
            (Some(scope), declared) => (scope, vec![declared]),
        })
    }

    /// Reads what follows `function` or `macro`.
    fn definition(&mut self, keyword: Token<'a>) -> Outcome<Vec<Node>> {
        let line = self.line_node(keyword.start);
        let start = self.skip_newlines().start;
        let (mut signature, mut is_complete) = if self.next.kind == Kind::OpenParen {
            self.parenthesized_signature()?
        } else {
            self.refuse_keyword(&format!("invalid {} name", keyword.text))?;
            (self.prefixed_atom()?, false)
        };
        if !is_complete {
            signature = self.postfix(signature, start)?;
            is_complete = matches!(head_of(&signature), "call" | "macrocall");
        }
        if !is_complete {
            let next = self.skip_newlines();
            if self.eat("end") {
                return Ok(vec![signature]);
            }
            let message = format!("Invalid signature in {} definition", keyword.text);
            return Err(if next.kind == Kind::EndOfText {
                unexpected(next, message)
            } else {
                fault(signature.span, message)
            });
        }
        if self.eat("::") {
            let result = self.primary()?;
            signature = self.finish("::", vec![signature, result], start);
        }
        signature = self.where_clauses(signature, start)?;
        Ok(vec![signature, function_body(line, self.block_to_end(Self::statement)?)])
    }

    /// Reads the arguments of an anonymous function or a whole signature, which are complete, or else a callee.
    fn parenthesized_signature(&mut self) -> Outcome<(Node, bool)> {
        let open = self.next;
        let inner = self.peek_after(open);
        if inner.kind == Kind::Operator && self.peek_after(inner).kind == Kind::CloseParen {
            return Ok((self.atom()?, false));
        }
        self.advance();
        let list = self.list(")")?;
        let is_callee = self.next.kind == Kind::OpenParen && !self.next.spaced || self.next.is(".");
        if let ([sole], false) = (&list.leading[..], list.has_comma) {
            if is_callee || is_signature(sole) || head_of(sole) == "..." && !list.is_tuple() {
                return Ok((self.grouped(list, open.start), !is_callee));
            } else if matches!(head_of(sole), "$" | "macrocall") && self.next_solid.is("end") {
                let message =
                    "ambiguous signature: add a comma for an anonymous function, or else drop the parentheses";
                return Err(fault(self.span_from(open.start), message));
            }
        }
        Ok((self.finish("tuple", list.arguments(true), open.start), !is_callee))
    }

    pub(super) fn with_do_block(&mut self, call: Node, start: u32) -> Outcome {
        if !self.eat("do") {
            return Ok(call);
        }
        let keyword = self.previous;
        let function = self.within(self.statement_context(), |parser| {
            let names = match parser.next.kind {
                Kind::Newline | Kind::Semicolon => {
                    parser.advance();
                    Vec::new()
                }
                _ => parser.comma_separated(|parser| parser.infix(Level::Range))?,
            };
            let names = parser.finish("tuple", names, keyword.end);
            let body = parser.block_to_end(Self::statement)?;
            Outcome::Ok(parser.finish("->", vec![names, body], keyword.start))
        })?;
        Ok(self.finish("do", vec![call, function], start))
    }
}

/// Holds a field and its docstring together until both join the body of their struct.
const DOCUMENTED_FIELD: &str = "documented field";
