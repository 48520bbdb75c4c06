//! A recursive-descent parser. This file holds its state and entry point; each submodule holds a part of the grammar.

mod arrays;
mod atoms;
mod blocks;
mod brackets;
mod imports;
mod infix;
mod postfix;
mod prefix;
mod strings;

use crate::lexer::{Kind, Token, UNTERMINATED_COMMENT, token_at};
use crate::names::normalize;
use crate::{Diagnostic, Literal, Node, NodeKind, Span};

/// Deeper nesting is refused. Each link of a chain such as `a - b - c` or `elseif` counts as a level, since it is one in
/// the tree. At this depth an optimised build needs up to 64 MB of stack.
pub const MAX_NESTING: u32 = 10_000;

/// How much of the text to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// All of it, as an `Expr(:toplevel, …)` of the statements before the first faulty one.
    All,
    /// One line of statements, or `nothing` if there is none.
    Statement,
    /// One name, literal or bracketed expression.
    Atom,
}

#[derive(Clone, Debug)]
pub struct Parsed {
    pub tree: Node,
    pub next_offset: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses `text` from `offset`, which is on the line numbered `first_line`.
pub fn parse(text: &[u8], offset: usize, first_line: u32, rule: Rule) -> Parsed {
    let nothing = || literal(Literal::Nothing, Span::default());
    if u32::try_from(text.len()).is_err() {
        let message = "source text of 4 GiB or more is not supported".to_owned();
        let diagnostics = vec![Diagnostic { span: Span::default(), message, incomplete: false }];
        let tree = if rule == Rule::All { expr("toplevel", Vec::new(), Span::default()) } else { nothing() };
        return Parsed { tree, next_offset: text.len(), diagnostics };
    }
    let offset = offset.min(text.len()) as u32;
    let mut parser = Parser::new(text, offset, first_line);
    let mut statements = Vec::new();
    let outcome = match rule {
        Rule::All => parser.all_lines(&mut statements).map(|()| None),
        _ if parser.skip_newlines().kind == Kind::EndOfText => {
            parser.advance();
            Ok(None)
        }
        Rule::Statement => parser.top_line().map(Some),
        Rule::Atom => parser.atom().map(Some),
    };
    let (tree, next_offset, diagnostics) = match outcome {
        Ok(tree) => (tree, parser.position as usize, Vec::new()),
        Err(fault) => (None, text.len(), vec![*fault]),
    };
    let tree = match rule {
        Rule::All => expr("toplevel", statements, Span { start: offset, end: text.len() as u32 }),
        _ => tree.unwrap_or_else(nothing),
    };
    Parsed { tree, next_offset, diagnostics }
}

type Fault = Box<Diagnostic>;
type Outcome<T = Node> = Result<T, Fault>;

/// How the surroundings change the meaning of tokens.
#[derive(Clone, Copy, Default)]
struct Context {
    /// In the middle of `a ? b : c`, a colon makes no range.
    colon_ends: bool,
    /// In `[a -b]` and `@m a -b`, a space separates expressions.
    space_separates: bool,
    /// In `f(@m a for a in b)`, `for` ends the arguments of a macro.
    for_ends: bool,
    /// In `a[begin:end]`, both words are names.
    indexing: bool,
    /// In parentheses, a newline is a space.
    newline_is_space: bool,
    /// In `a where b where c`, the second `where` is not part of `b`.
    where_ends: bool,
    /// A field may be `const` without a value.
    in_struct: bool,
}

struct Parser<'a> {
    text: &'a [u8],
    /// The end of what has been consumed.
    position: u32,
    /// The last token consumed.
    previous: Token<'a>,
    next: Token<'a>,
    /// The first token from `next` on that is not a newline.
    next_solid: Token<'a>,
    context: Context,
    depth: u32,
    /// An offset and its line, from which other lines are counted.
    known_line: (u32, u32),
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8], offset: u32, first_line: u32) -> Self {
        let blank = token_at(b"", 0);
        let mut parser = Parser {
            text,
            position: offset,
            previous: blank,
            next: blank,
            next_solid: blank,
            context: Context::default(),
            depth: 0,
            known_line: (offset, first_line),
        };
        parser.move_to(offset);
        parser
    }

    fn move_to(&mut self, offset: u32) {
        let in_same_gap = offset <= self.next_solid.start && self.next.kind == Kind::Newline;
        self.position = offset;
        self.next = token_at(self.text, offset as usize);
        if self.next.kind != Kind::Newline {
            self.next_solid = self.next;
        } else if !in_same_gap {
            self.next_solid = self.past_newlines(self.next);
        }
    }

    fn past_newlines(&self, mut token: Token<'a>) -> Token<'a> {
        while token.kind == Kind::Newline {
            token = Token { spaced: true, ..token_at(self.text, token.end as usize) };
        }
        token
    }

    fn peek(&self) -> Token<'a> {
        if self.context.newline_is_space { self.next_solid } else { self.next }
    }

    /// The token that `peek` will give once `token` is consumed.
    fn peek_after(&self, token: Token<'a>) -> Token<'a> {
        let after = token_at(self.text, token.end as usize);
        if self.context.newline_is_space { self.past_newlines(after) } else { after }
    }

    fn consume(&mut self, token: Token<'a>) -> Token<'a> {
        self.previous = token;
        self.move_to(token.end);
        token
    }

    fn advance(&mut self) -> Token<'a> {
        self.consume(self.peek())
    }

    /// Moves to the next token that is not a newline, and gives it without consuming it.
    fn skip_newlines(&mut self) -> Token<'a> {
        self.next = self.next_solid;
        self.next
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        if found {
            self.advance();
        }
        found
    }

    /// Consumes `text`, which may be on a later line.
    fn expect(&mut self, text: &str) -> Outcome<()> {
        let token = self.skip_newlines();
        if self.eat(text) { Ok(()) } else { Err(self.missing(token, text)) }
    }

    /// A fault for `token` standing in the place of `text`, which belongs right after what has been consumed.
    fn missing(&self, token: Token<'_>, text: &str) -> Fault {
        let mut fault = unexpected(token, format!("Expected `{text}`"));
        if token.kind != Kind::Invalid {
            fault.span = self.span_from(self.position);
        }
        fault
    }

    /// Whether `token` can only end an expression.
    fn closes(&self, token: Token<'_>) -> bool {
        use Kind::*;
        match token.kind {
            Comma | Semicolon | CloseParen | CloseSquare | CloseBrace | EndOfText => true,
            Keyword if token.text == "end" => !self.context.indexing,
            Keyword => matches!(token.text, "else" | "elseif" | "catch" | "finally"),
            _ => false,
        }
    }

    fn closes_line(&self, token: Token<'_>) -> bool {
        token.kind == Kind::Newline || self.closes(token)
    }

    fn within<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }

    /// Counts one more level of the tree, until the enclosing `scope` ends.
    fn deepen(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(fault(self.peek().span(), format!("expression is nested more than {MAX_NESTING} levels deep")));
        }
        Ok(())
    }

    fn scope<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.depth;
        let result = read(self);
        self.depth = outer;
        result
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.scope(|parser| parser.deepen().and_then(|()| read(parser)))
    }

    fn comma_separated(&mut self, item: impl Fn(&mut Self) -> Outcome) -> Outcome<Vec<Node>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.skip_newlines();
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn line_node(&mut self, offset: u32) -> Node {
        let (known, line) = self.known_line;
        let between = &self.text[known.min(offset) as usize..known.max(offset) as usize];
        let count = between.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.known_line = (offset, if offset < known { line.wrapping_sub(count) } else { line.wrapping_add(count) });
        Node { kind: NodeKind::Line(self.known_line.1), span: Span { start: offset, end: offset } }
    }

    fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.position.max(start) }
    }

    /// An `Expr` that runs from `start` to the end of what has been consumed.
    fn finish(&self, head: &'static str, args: Vec<Node>, start: u32) -> Node {
        expr(head, args, self.span_from(start))
    }

    /// The symbol that `token` spells, with its dot and suffix.
    fn symbol_of(&self, token: Token<'_>) -> Node {
        if token.dotted || token.suffixed {
            let spelling = String::from_utf8_lossy(&self.text[token.start as usize..token.end as usize]);
            symbol(normalize(&spelling), token.span())
        } else {
            symbol(normalize(token.text), token.span())
        }
    }

    /// The operator of a dotted token, without the dot.
    fn undotted(&self, token: Token<'_>) -> Node {
        self.symbol_of(Token { start: token.start + 1, dotted: false, ..token })
    }
}

fn fault(span: Span, message: impl Into<String>) -> Fault {
    Box::new(Diagnostic { span, message: message.into(), incomplete: false })
}

/// A fault at `token`. If that is no token at all, the lexer's reason takes the place of `message`.
fn unexpected(token: Token<'_>, message: impl Into<String>) -> Fault {
    let message = if token.kind == Kind::Invalid { token.text.to_owned() } else { message.into() };
    let incomplete = token.kind == Kind::EndOfText || token.text == UNTERMINATED_COMMENT;
    Box::new(Diagnostic { span: token.span(), message, incomplete })
}

fn expr(head: &'static str, args: Vec<Node>, span: Span) -> Node {
    Node { kind: NodeKind::Expr(head, args), span }
}

fn symbol(name: impl Into<String>, span: Span) -> Node {
    Node { kind: NodeKind::Symbol(name.into()), span }
}

fn literal(value: Literal, span: Span) -> Node {
    Node { kind: NodeKind::Literal(value), span }
}

fn core_name(name: &'static str, span: Span) -> Node {
    Node { kind: NodeKind::CoreName(name), span }
}

fn quote_node(value: Node) -> Node {
    Node { span: value.span, kind: NodeKind::Quote(Box::new(value)) }
}

/// The head of an `Expr`, and an empty string for any other node.
fn head_of(node: &Node) -> &'static str {
    if let NodeKind::Expr(head, _) = node.kind { head } else { "" }
}

fn is_symbol(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Symbol(_))
}

/// Whether `node` is a call, perhaps with a return type and `where`.
fn is_signature(mut node: &Node) -> bool {
    while let NodeKind::Expr("where" | "::", args) = &node.kind
        && args.len() > 1
    {
        node = &args[0];
    }
    head_of(node) == "call"
}

/// The body of a function, as a block that starts with `line`.
fn function_body(line: Node, mut body: Node) -> Node {
    if let NodeKind::Expr("block", statements) = &mut body.kind {
        statements.insert(0, line);
        return body;
    }
    let span = body.span;
    expr("block", vec![line, body], span)
}
