//! Evaluates top-level code, one statement after another, so that each is expanded in the world that the last left.

use std::borrow::Cow;

use limpid_heap::Value;
use limpid_object::errors::{exception, throw, wrap_in_load_error};
use limpid_object::{Cast, Expr, JuliaString, Module, Outcome, Symbol};
use limpid_syntax::{Diagnostic, LineIndex, NodeKind, Rule};

use crate::Host;
use crate::code::Code;
use crate::context::{Context, Origin};
use crate::expand::{Reach, expand};
use crate::export::to_value;
use crate::head::Head;
use crate::import::from_syntax;
use crate::pipeline::lower_expanded;
use crate::tree::{Kind, Node};

pub struct Driver<'a> {
    pub host: &'a dyn Host,
    pub context: Context,
    /// The file being loaded, and the line of the statement of it that is running.
    line: Option<(Symbol, u32)>,
}

/// `Core.eval`.
pub fn evaluate(host: &dyn Host, module: Module, expression: Value) -> Outcome<Value> {
    let mut driver = Driver { host, context: Context::default(), line: None };
    let node = driver.context.import(expression)?;
    driver.statement(module, node)
}

/// Evaluates the statements of a file up to the first that does not parse, and wraps what is thrown in a `LoadError`.
pub fn evaluate_source(host: &dyn Host, module: Module, text: &[u8], file: Symbol) -> Outcome<Value> {
    let text = &*with_line_feeds(text);
    let parsed = limpid_syntax::parse(text, 0, 1, Rule::All);
    let NodeKind::Expr(_, statements) = parsed.tree.kind else { unreachable!("a file is a `toplevel` form") };
    let (mut result, mut line) = (Value::NOTHING, 1);
    for statement in statements {
        if let NodeKind::Line(number) = statement.kind {
            line = number;
            continue;
        }
        let mut driver = Driver { host, context: Context::default(), line: Some((file, line)) };
        let origin = driver.context.origin_at(file, line);
        let node = from_syntax(&mut driver.context, &statement, origin);
        let outcome = driver.statement(module, node);
        result = outcome.map_err(|thrown| wrap_in_load_error(thrown, file, driver.line.map_or(line, |last| last.1)))?;
    }
    let Some(fault) = parsed.diagnostics.first() else { return Ok(result) };
    let thrown = throw(parse_error(fault, text, file, 1));
    Err(wrap_in_load_error(thrown, file, LineIndex::new(text).line(fault.span.start)))
}

/// A file whose lines end in carriage returns alone would be one line, and its first comment would hide all the rest.
fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if text.contains(&b'\n') {
        return text.into();
    }
    text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect()
}

fn parse_error(fault: &Diagnostic, text: &[u8], file: Symbol, first_line: u32) -> Value {
    exception("ParseError", &[JuliaString::new(fault.render(text, file.text(), first_line)).value(), Value::NOTHING])
}

/// `Core.parse`. `line` is that of the byte at `offset`. Gives the expression and the offset after it.
pub fn parse_to_value(text: &[u8], file: Symbol, line: u32, offset: usize, rule: Rule) -> (Value, usize) {
    let parsed = limpid_syntax::parse(text, offset, line, rule);
    let mut context = Context::default();
    let origin = context.origin_at(file, line);
    let mut node = from_syntax(&mut context, &parsed.tree, origin);
    if let Some(fault) = parsed.diagnostics.first() {
        let lines = LineIndex::new(text);
        let first_line = line.saturating_sub(lines.line(offset as u32) - 1);
        let head = Symbol::new(if fault.incomplete { "incomplete" } else { "error" });
        let faulty = Expr::new(head, &[parse_error(fault, text, file, first_line)]).value();
        if rule != Rule::All {
            return (faulty, parsed.next_offset);
        }
        node.children.pop_if(|last| last.is_line());
        let line = first_line + lines.line(fault.span.start) - 1;
        node.children.extend([Kind::Line(line, Some(file)), Kind::Constant(faulty)].map(Node::leaf));
    }
    (to_value(&node), parsed.next_offset)
}

impl Driver<'_> {
    pub fn statement(&mut self, module: Module, mut node: Node) -> Outcome<Value> {
        expand(self.host, &mut self.context, module, &mut node, Reach::Evaluation)?;
        match node.kind {
            Kind::Constant(value) | Kind::Quoted(value) => Ok(value),
            Kind::Form(Head::Toplevel) => {
                node.children.iter_mut().for_each(|child| child.layer = node.layer);
                self.statements(module, node.children)
            }
            Kind::Form(Head::Thunk) => match node.children.first().and_then(|code| code.constant()?.cast()) {
                Some(code) => self.host.run_toplevel(module, Code::unpack(code)),
                None => self.malformed(&node),
            },
            Kind::Form(Head::Module) => self.module(module, node),
            Kind::Form(Head::Using | Head::Import) => self.imports(module, &node).map(|()| Value::NOTHING),
            Kind::Form(Head::Export | Head::Public) => self.exports(module, &node).map(|()| Value::NOTHING),
            Kind::Form(Head::Doc) if node.children.last().is_some_and(|last| last.is(Head::Module)) => {
                let definition = node.children.pop().unwrap_or_default();
                let made = self.module(module, definition)?;
                node.children.extend(made.cast().map(|made: Module| Node::leaf(Kind::Name(made.name()))));
                self.thunk(module, node).map(|_| made)
            }
            Kind::Form(Head::Error | Head::Incomplete)
                if let Some(error) = node.children.first().and_then(Node::constant)
                    && error.cast::<JuliaString>().is_none() =>
            {
                Err(throw(error))
            }
            _ => self.thunk(module, node),
        }
    }

    pub fn statements(&mut self, module: Module, statements: Vec<Node>) -> Outcome<Value> {
        let mut result = Value::NOTHING;
        for statement in statements {
            match statement.kind {
                Kind::Line(line, file) => {
                    self.line = self.line.map(|last| if Some(last.0) == file { (last.0, line) } else { last });
                }
                _ => result = self.statement(module, statement)?,
            }
        }
        Ok(result)
    }

    fn thunk(&mut self, module: Module, node: Node) -> Outcome<Value> {
        let lowered = lower_expanded(self.host, &mut self.context, module, node);
        let (code, ambiguous_assignments) = self.context.throwing(lowered)?;
        if !ambiguous_assignments.is_empty() {
            code.constants.iter().for_each(|&constant| _ = self.context.keep(constant));
            ambiguous_assignments.into_iter().try_for_each(|(name, origin)| self.warn_of_soft_scope(name, origin))?;
        }
        self.host.run_toplevel(module, code)
    }

    fn warn_of_soft_scope(&self, name: Symbol, origin: Origin) -> Outcome<()> {
        let place = self.context.place(origin);
        self.warn(&format!(
            "┌ Warning: Assignment to `{name}` in soft scope is ambiguous because a global variable by the same name \
             exists: `{name}` will be treated as a new local. Write `local {name}` to keep it so, or `global {name}` \
             to assign to the global.\n└ @ {}:{}",
            place.file, place.line
        ))
    }

    /// Prints a line on the program's own standard error, once the library has one.
    pub fn warn(&self, text: &str) -> Outcome<()> {
        let find = |name: &str| Module::base().get(Symbol::new(name), limpid_object::latest_world());
        match limpid_object::errors::attempt(|| Ok([find("println")?, find("stderr")?])) {
            Some([print, stream]) => self.host.call_latest(&[print, stream, JuliaString::new(text).value()]).map(drop),
            None => {
                eprintln!("{text}");
                Ok(())
            }
        }
    }
}
