//! Conditions, labels, and the regions that a jump must leave in an orderly way. A `finally` block is emitted once for
//! each way out, so that no value has to say which way was taken.

use foldhash::HashMap;
use limpid_heap::Value;

use super::assembler::Mark;
use super::{Emitter, Hints, Target};
use crate::code::{Operand, Slot, Statement};
use crate::context::{Lowered, fault};
use crate::tree::{Kind, Node};
use crate::unit::LabelId;
use crate::values;

/// Copies of `finally` blocks multiply as they nest inside each other.
const CLEANUP_NESTING_LIMIT: u32 = 10;

/// What must happen on the way out of a region.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Nothing,
    /// Ends a protected region, and then runs its cleanup if it has one.
    Leave(Option<&'a Node>),
    /// Ends a `catch`.
    PopException(Slot),
    Run(&'a Node),
}

pub struct Region<'a> {
    exit: Exit<'a>,
    hints: Hints,
    /// The labels in it that are in no inner region.
    marks: HashMap<LabelId, Mark>,
}

impl<'a> Emitter<'a> {
    fn find_labels(&mut self, node: &Node, marks: &mut HashMap<LabelId, Mark>) {
        match node.kind {
            Kind::Label(label) => _ = marks.insert(label, self.assembler.mark()),
            Kind::Catch | Kind::Finally | Kind::OnExit => {}
            _ => node.children.iter().for_each(|child| self.find_labels(child, marks)),
        }
    }

    /// Emits code whose jumps outward take the exit. Falling off its end does not.
    pub(super) fn in_region(&mut self, exit: Exit<'a>, body: &'a Node, target: Target) -> Lowered<()> {
        let mut marks = HashMap::default();
        self.find_labels(body, &mut marks);
        self.regions.push(Region { exit, hints: self.hints, marks });
        self.node(body, target)?;
        self.regions.pop();
        Ok(())
    }

    fn cleanup(&mut self, exit: Exit<'a>, cleanup: &'a Node) -> Lowered<()> {
        if self.cleanup_depth == CLEANUP_NESTING_LIMIT {
            return fault(self.assembler.origin, "\"finally\" blocks are nested too deeply");
        }
        self.cleanup_depth += 1;
        self.in_region(exit, cleanup, Target::Discard)?;
        self.cleanup_depth -= 1;
        Ok(())
    }

    fn take_exit(&mut self, exit: Exit<'a>) -> Lowered<()> {
        match exit {
            Exit::Leave(_) => self.emit(Statement::Leave),
            Exit::PopException(depth) => self.emit(Statement::PopException { depth }),
            Exit::Nothing | Exit::Run(_) => {}
        }
        match exit {
            Exit::Leave(Some(cleanup)) | Exit::Run(cleanup) => self.cleanup(Exit::Nothing, cleanup),
            _ => Ok(()),
        }
    }

    /// Takes the exits of all but the outermost `kept` regions, and then emits the end of the path.
    pub(super) fn unwind(&mut self, kept: usize, end: impl FnOnce(&mut Self) -> Lowered<()>) -> Lowered<()> {
        let (mut left, hints) = (Vec::new(), self.hints);
        while self.regions.len() > kept {
            left.extend(self.regions.pop());
            let Some(&Region { exit, hints, .. }) = left.last() else { break };
            self.hints = hints;
            self.take_exit(exit)?;
        }
        end(self)?;
        self.regions.extend(left.into_iter().rev());
        self.hints = hints;
        Ok(())
    }

    fn has_exits(&self, kept: usize) -> bool {
        self.regions[kept..].iter().any(|region| !matches!(region.exit, Exit::Nothing))
    }

    pub(super) fn return_value(&mut self, value: &'a Node) -> Lowered<()> {
        if !self.has_exits(0) {
            return self.node(value, Target::Return);
        }
        let value = self.operand(value)?;
        self.leave_function(value)
    }

    pub(super) fn leave_function(&mut self, mut value: Operand) -> Lowered<()> {
        if self.is_variable(value) && self.regions.iter().any(|region| matches!(region.exit, Exit::Leave(Some(_)))) {
            value = self.copy(value);
        }
        self.unwind(1, |_| Ok(()))?;
        self.emit(Statement::Return { value });
        Ok(())
    }

    /// Ends a path that has thrown, in a way that keeps the code well formed.
    pub(super) fn unreachable(&mut self) {
        for index in (0..self.regions.len()).rev() {
            match self.regions[index].exit {
                Exit::Leave(_) => self.emit(Statement::Leave),
                Exit::PopException(depth) => self.emit(Statement::PopException { depth }),
                Exit::Nothing | Exit::Run(_) => {}
            }
        }
        let value = self.constant(Value::NOTHING);
        self.emit(Statement::Return { value });
    }

    /// The mark of a label, and how many regions enclose it.
    fn find_mark(&self, label: LabelId) -> Option<(Mark, usize)> {
        self.regions.iter().enumerate().rev().find_map(|(index, region)| Some((*region.marks.get(&label)?, index + 1)))
    }

    pub(super) fn place_label(&mut self, label: LabelId, target: Target) -> Lowered<()> {
        self.find_mark(label).into_iter().for_each(|(mark, _)| self.assembler.place(mark));
        self.may_repeat = true;
        self.deliver_nothing(target)
    }

    pub(super) fn goto(&mut self, label: LabelId) -> Lowered<()> {
        let Some((mark, kept)) = self.find_mark(label) else {
            return fault(self.assembler.origin, "misplaced label: a @goto cannot enter a try block");
        };
        self.unwind(kept, |_| Ok(()))?;
        self.assembler.goto(mark);
        Ok(())
    }

    /// Where a node jumps to, if it does nothing else.
    fn plain_jump(&self, node: &Node) -> Option<Mark> {
        let Kind::Goto(label) = node.kind else { return None };
        self.find_mark(label).filter(|&(_, kept)| !self.has_exits(kept)).map(|(mark, _)| mark)
    }

    pub(super) fn conditional(
        &mut self,
        test: &'a Node,
        then: &'a Node,
        otherwise: &'a Node,
        target: Target,
    ) -> Lowered<()> {
        for (taken, when, other) in [(otherwise, false, then), (then, true, otherwise)] {
            if let Some(mark) = self.plain_jump(taken) {
                self.jump(test, when, mark)?;
                return self.node(other, target);
            }
        }
        let (alternative, end) = (self.assembler.mark(), self.assembler.mark());
        self.jump(test, false, alternative)?;
        self.node(then, target)?;
        self.assembler.goto(end);
        self.assembler.place(alternative);
        self.node(otherwise, target)?;
        self.assembler.place(end);
        Ok(())
    }

    /// Whether a node calls the library's function of that name with so many arguments.
    fn calls_base(&self, node: &Node, name: &[u8], count: usize) -> bool {
        matches!((node.kind, node.children.first().map(|function| function.kind)),
            (Kind::Call, Some(Kind::Global(module, symbol)))
                if symbol.bytes() == name && node.children.len() == count + 1 && values::is_from_base(module, symbol))
    }

    /// Jumps to the mark if the test's value is `when`, and otherwise falls through.
    fn jump(&mut self, test: &'a Node, when: bool, mark: Mark) -> Lowered<()> {
        self.at(test, |this| match (test.kind, test.children.as_slice()) {
            _ if let Some(value) = test.as_bool() => {
                if value == when {
                    this.assembler.goto(mark);
                }
                Ok(())
            }
            (Kind::If, [condition, then, otherwise]) => this.jump_by_branch(condition, [then, otherwise], when, mark),
            (Kind::Block, [statements @ .., last]) => {
                statements.iter().try_for_each(|statement| this.node(statement, Target::Discard))?;
                this.jump(last, when, mark)
            }
            // Negations of the tests that narrow a variable's type become those tests.
            (_, [_, inner])
                if this.calls_base(test, b"!", 1) && (this.calls(inner, "isa") || this.calls(inner, "===")) =>
            {
                this.jump(inner, !when, mark)
            }
            (_, [_, compared @ ..]) if this.calls_base(test, b"!==", 2) => {
                let compared = this.operands(compared)?;
                let condition = this.call_builtin("===", compared);
                this.jump_on(condition, !when, mark);
                Ok(())
            }
            _ => this.operand(test).map(|condition| this.jump_on(condition, when, mark)),
        })
    }

    fn jump_on(&mut self, condition: Operand, when: bool, mark: Mark) {
        let skip = if when { self.assembler.mark() } else { mark };
        self.emit(Statement::GotoIfNot { condition, target: skip.0 });
        if when {
            self.assembler.goto(mark);
            self.assembler.place(skip);
        }
    }

    fn jump_by_branch(
        &mut self,
        condition: &'a Node,
        [then, otherwise]: [&'a Node; 2],
        when: bool,
        mark: Mark,
    ) -> Lowered<()> {
        let end = self.assembler.mark();
        let outcome = |value: bool| if value == when { mark } else { end };
        if let Some(value) = otherwise.as_bool() {
            self.jump(condition, false, outcome(value))?;
            self.jump(then, when, mark)?;
        } else if let Some(value) = then.as_bool() {
            self.jump(condition, true, outcome(value))?;
            self.jump(otherwise, when, mark)?;
        } else {
            let alternative = self.assembler.mark();
            self.jump(condition, false, alternative)?;
            self.jump(then, when, mark)?;
            self.assembler.goto(end);
            self.assembler.place(alternative);
            self.jump(otherwise, when, mark)?;
        }
        self.assembler.place(end);
        Ok(())
    }

    /// `Catch`, `Finally` and `OnExit`.
    pub(super) fn guarded(&mut self, node: &'a Node, target: Target) -> Lowered<()> {
        let result = (target != Target::Discard).then(|| self.temporary());
        let inner = result.map_or(Target::Discard, Target::Slot);
        let (body, second, otherwise) = (&node.children[0], &node.children[1], node.children.get(2));
        if matches!(node.kind, Kind::OnExit) {
            self.in_region(Exit::Run(second), body, inner)?;
            self.take_exit(Exit::Run(second))?;
        } else {
            let is_finally = matches!(node.kind, Kind::Finally);
            let (handler, end, depth) = (self.assembler.mark(), self.assembler.mark(), self.temporary());
            let exit = Exit::Leave(is_finally.then_some(second));
            self.emit(Statement::Enter { handler: handler.0, depth });
            self.in_region(exit, body, if otherwise.is_some() { Target::Discard } else { inner })?;
            self.take_exit(exit)?;
            otherwise.into_iter().try_for_each(|otherwise| self.in_region(Exit::Nothing, otherwise, inner))?;
            self.assembler.goto(end);
            self.assembler.place(handler);
            if is_finally {
                self.cleanup(Exit::PopException(depth), second)?;
                self.call_builtin("rethrow", []);
                self.emit(Statement::PopException { depth });
                self.unreachable();
            } else {
                self.in_region(Exit::PopException(depth), second, inner)?;
                self.emit(Statement::PopException { depth });
            }
            self.assembler.place(end);
        }
        result.map_or(Ok(()), |result| self.deliver(Operand::Slot(result), target))
    }
}
