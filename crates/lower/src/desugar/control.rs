//! Blocks, conditions, loops, jumps, `let` and `try`.

use super::{Desugarer, UserLabel};
use crate::build::*;
use crate::context::{Lowered, fault};
use crate::head::Head;
use crate::tree::{Declaration, Hardness, Kind, Name, Node};
use crate::unit::LabelId;

#[derive(Clone, Copy)]
pub struct Loop {
    next: LabelId,
    exit: LabelId,
}

/// The statements of a block, or the node alone.
pub fn statements_of(node: Node) -> Vec<Node> {
    if node.is(Head::Block) { node.children.into_iter().filter(|child| !child.is_line()).collect() } else { vec![node] }
}

pub fn declare_locals(pattern: &Node) -> Vec<Node> {
    pattern.bound_names().into_iter().map(|name| declare(Declaration::Local, name)).collect()
}

/// Whether desugared code may assign to the name. What closures do is not looked into.
fn may_assign(node: &Node, name: Name) -> bool {
    node.any(&|node| match node.kind {
        Kind::Assign | Kind::Update => node.children[0].name() == Some(name),
        Kind::Define(_) => true,
        _ => false,
    })
}

impl Desugarer<'_> {
    pub(super) fn block(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let mut statements = Vec::with_capacity(children.len() / 2 + 1);
        for child in children.into_iter().filter(|child| !child.is_line()) {
            // A hint has no value, so it does not hide that of the statement before it.
            let is_hint = matches!(child.head(), Some(Head::Meta | Head::Inbounds | Head::LoopInfo));
            let statement = self.lower(child)?;
            if !is_hint {
                statements.push(statement);
            }
        }
        Ok(block(statements))
    }

    pub(super) fn conditional(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if children.len() == 2 {
            children.push(nothing());
        }
        let [condition, then, otherwise] = self.exactly(Head::If, children)?;
        if condition.is(Head::Generated) {
            return self.lower(otherwise);
        }
        Ok(branch(self.lower(condition)?, self.lower(then)?, self.lower(otherwise)?))
    }

    pub(super) fn short_circuit(&mut self, is_and: bool, children: Vec<Node>) -> Lowered<Node> {
        let operands = self.lower_all(children)?.into_iter().rev();
        let chained = operands.reduce(|rest, first| match is_and {
            true => branch(first, rest, boolean(false)),
            false => branch(first, boolean(true), rest),
        });
        Ok(chained.unwrap_or_else(|| boolean(is_and)))
    }

    fn in_loop<T>(&mut self, work: impl FnOnce(&mut Self, Loop) -> Lowered<T>) -> Lowered<T> {
        let labels = Loop { next: self.unit.label(), exit: self.unit.label() };
        let outer = self.body.innermost_loop.replace(labels);
        let result = work(self, labels);
        self.body.innermost_loop = outer;
        result
    }

    pub(super) fn while_loop(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [condition, body] = self.exactly(Head::While, children)?;
        let header = self.unit.label();
        self.in_loop(|this, Loop { next, exit }| {
            let condition = this.lower(condition)?;
            let turn = block([scope(Hardness::Soft, this.lower(body)?), label(next), goto(header)]);
            Ok(block([label(header), branch(condition, turn, nothing()), label(exit)]))
        })
    }

    pub(super) fn simd_loop(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [inner] = self.exactly(Head::Simd, children)?;
        if !inner.is(Head::For) {
            return self.fail("\"@simd\" needs a for loop");
        }
        self.for_loop(inner.children, true)
    }

    pub(super) fn for_loop(&mut self, children: Vec<Node>, is_simd: bool) -> Lowered<Node> {
        let [specifications, body] = self.exactly(Head::For, children)?;
        let mut levels = Vec::new();
        let mut outer_names = Vec::new();
        let mut specifications = statements_of(specifications).into_iter().peekable();
        while let Some(mut specification) = specifications.next() {
            let Some([mut pattern, iterable]) = specification.take_parts(Head::Assign) else {
                return self.fail("invalid iteration specification");
            };
            let declarations = match pattern.take_parts(Head::Outer) {
                Some([inner]) => {
                    pattern = inner;
                    pattern.bound_names().into_iter().map(|name| declare(Declaration::Outer, name)).collect()
                }
                None => {
                    if specifications.peek().is_some() {
                        outer_names.extend(pattern.bound_names());
                    }
                    declare_locals(&pattern)
                }
            };
            levels.push((declarations, pattern, self.lower(iterable)?));
        }
        let (mut body, Loop { next, exit }) = self.in_loop(|this, labels| Ok((this.lower(body)?, labels)))?;
        // Each turn of the innermost loop has its own copy of the outer loops' variables.
        for name in outer_names {
            if !crate::tree::is_placeholder(name.symbol) && may_assign(&body, name) {
                body = self.bind(Hardness::Soft, name.into(), name.into(), body)?;
            }
        }
        let mut turn_end = vec![label(next)];
        turn_end.extend(is_simd.then(|| Node::leaf(Kind::SimdLoop)));
        for (declarations, pattern, iterable) in levels.into_iter().rev() {
            body = self.iteration(declarations, pattern, iterable, body, std::mem::take(&mut turn_end))?;
        }
        Ok(block([body, label(exit)]))
    }

    /// One loop, with its test at the bottom.
    fn iteration(
        &mut self,
        mut turn: Vec<Node>,
        pattern: Node,
        iterable: Node,
        body: Node,
        turn_end: Vec<Node>,
    ) -> Lowered<Node> {
        let mut statements = Vec::new();
        let iterable = self.unit.hold(iterable, &mut statements);
        let (step, header) = (self.unit.temporary(), self.unit.label());
        let is_done = || is_identical(step.clone(), nothing());
        statements.push(assign(step.clone(), call_base("iterate", [iterable.clone()])));
        turn.push(self.assign_to(pattern, field(step.clone(), 1))?);
        let state = self.unit.hold(field(step.clone(), 2), &mut turn);
        let mut repeated = vec![label(header), scope(Hardness::Soft, after(turn, body))];
        repeated.extend(turn_end);
        repeated.push(assign(step.clone(), call_base("iterate", [iterable, state])));
        repeated.push(branch(is_done(), nothing(), goto(header)));
        Ok(after(statements, branch(is_done(), nothing(), block(repeated))))
    }

    pub(super) fn loop_exit(&mut self, head: Head) -> Lowered<Node> {
        match self.body.innermost_loop {
            Some(Loop { next, exit }) => Ok(goto(if head == Head::Break { exit } else { next })),
            None => self.fail("break or continue outside loop"),
        }
    }

    pub(super) fn user_label(&mut self, head: Head, children: &[Node]) -> Lowered<Node> {
        let Some(name) = children.first().and_then(Node::name) else { return self.malformed(head) };
        let new_label = || UserLabel { id: self.unit.label(), is_placed: false, origin: self.origin };
        let entry = self.body.labels.entry(name).or_insert_with(new_label);
        if head == Head::Goto {
            Ok(goto(entry.id))
        } else if std::mem::replace(&mut entry.is_placed, true) {
            self.fail(format!("label \"{}\" defined multiple times", name.symbol.text()))
        } else {
            Ok(label(entry.id))
        }
    }

    /// Checks that each `@goto` of the function has its label, and tells whether there are any.
    pub(super) fn check_labels(&self) -> Lowered<bool> {
        let missing = self.body.labels.iter().filter(|(_, label)| !label.is_placed);
        match missing.min_by_key(|(name, _)| name.symbol.text()) {
            Some((name, label)) => {
                fault(label.origin, format!("label \"{}\" referenced but not defined", name.symbol.text()))
            }
            None => Ok(!self.body.labels.is_empty()),
        }
    }

    pub(super) fn return_statement(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        let value = self.lower(children.pop().unwrap_or_default())?;
        let Some(wanted) = self.body.return_type.clone() else { return Ok(Node::new(Kind::Return, [value])) };
        let mut statements = Vec::new();
        let value = self.unit.hold(value, &mut statements);
        Ok(after(statements, Node::new(Kind::ReturnOutside, [self.unit.converted(wanted, value)])))
    }

    /// Runs `body` with the names of `pattern` as new variables. The value is computed where they are not yet seen.
    pub(super) fn bind(&mut self, hardness: Hardness, pattern: Node, value: Node, body: Node) -> Lowered<Node> {
        let mut outside = Vec::new();
        let value = self.unit.hold(value, &mut outside);
        let mut inside = declare_locals(&pattern);
        inside.push(self.assign_to(pattern, value)?);
        Ok(after(outside, scope(hardness, after(inside, body))))
    }

    pub(super) fn let_block(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let [bindings, body] = self.exactly(Head::Let, children)?;
        let mut body = scope(Hardness::Hard, self.lower(body)?);
        for mut binding in statements_of(bindings).into_iter().rev() {
            let declaration = if super::methods::is_definition(&binding) || !binding.is(Head::Assign) {
                form(Head::Local, [binding])
            } else if let Some([pattern, value]) = binding.take_parts(Head::Assign) {
                if !matches!(pattern.kind, Kind::Name(_) | Kind::Form(Head::Typed | Head::Tuple)) {
                    return self.fail("invalid let syntax");
                }
                let value = self.lower(value)?;
                body = self.bind(Hardness::Hard, pattern, value, body)?;
                continue;
            } else {
                return self.fail("invalid let syntax");
            };
            body = scope(Hardness::Hard, block([self.lower(declaration)?, body]));
        }
        Ok(body)
    }

    fn soft_scope(&mut self, body: Node) -> Lowered<Node> {
        Ok(scope(Hardness::Soft, self.lower(body)?))
    }

    /// The parts are the body, the exception's name, and the `catch`, `finally` and `else` blocks; `false` if absent.
    pub(super) fn try_block(&mut self, mut children: Vec<Node>) -> Lowered<Node> {
        if !(3..=5).contains(&children.len()) {
            return self.malformed(Head::Try);
        }
        children.resize_with(5, || boolean(false));
        let [body, name, handler, cleanup, otherwise] = self.exactly(Head::Try, children)?;
        let present = |part: Node| (part.as_bool() != Some(false)).then_some(part);
        let mut protected = self.soft_scope(body)?;
        if let Some(handler) = present(handler) {
            let mut statements = Vec::new();
            if let Some(name) = present(name) {
                statements = declare_locals(&name);
                statements.push(self.assign_to(name, Node::leaf(Kind::CurrentException))?);
            }
            let mut parts = vec![protected, scope(Hardness::Soft, after(statements, self.lower(handler)?))];
            parts.extend(present(otherwise).map(|otherwise| self.soft_scope(otherwise)).transpose()?);
            protected = Node::new(Kind::Catch, parts);
        }
        match present(cleanup) {
            Some(cleanup) => Ok(Node::new(Kind::Finally, [protected, self.soft_scope(cleanup)?])),
            None => Ok(protected),
        }
    }
}
