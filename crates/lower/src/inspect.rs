//! Questions about linear code, and its packed form.

use limpid_object::CodeInfo;

use crate::code::{Code, Label, Operand, Slot, Statement};

impl Code {
    pub fn pack(&self) -> CodeInfo {
        CodeInfo::new(&postcard::to_allocvec(self).expect("all of it can be serialised"), &self.constants)
    }

    pub fn unpack(info: CodeInfo) -> Code {
        let code = postcard::from_bytes(info.bytes()).expect("`pack` made the bytes");
        Code { constants: info.constants().to_vec(), ..code }
    }

    /// For each statement, where a throw in it goes. That of an `Enter` is the one outside its region.
    pub fn handlers(&self) -> Vec<Option<Label>> {
        let enclosing = enclosing_regions(&self.statements);
        let handler = |entry: Label| self.statements[entry as usize].target();
        enclosing.into_iter().map(|entry| entry.and_then(handler)).collect()
    }
}

/// For each statement, the `Enter` of the innermost protected region that it is in.
pub(crate) fn enclosing_regions(statements: &[Statement]) -> Vec<Option<Label>> {
    let mut regions = vec![None; statements.len()];
    if !statements.iter().any(|statement| matches!(statement, Statement::Enter { .. })) {
        return regions;
    }
    let mut is_seen = vec![false; statements.len()];
    let mut pending = vec![(0, None)];
    while let Some((label, region)) = pending.pop() {
        let index = label as usize;
        if index == statements.len() || std::mem::replace(&mut is_seen[index], true) {
            continue;
        }
        regions[index] = region;
        let statement = &statements[index];
        pending.extend(statement.target().map(|target| (target, region)));
        if statement.falls_through() {
            pending.push((label + 1, region_after(statement, label, &regions)));
        }
    }
    regions
}

/// The region that the next statement is in.
pub(crate) fn region_after(statement: &Statement, label: Label, regions: &[Option<Label>]) -> Option<Label> {
    match statement {
        Statement::Enter { .. } => Some(label),
        Statement::Leave => regions[label as usize].and_then(|entry| regions[entry as usize]),
        _ => regions[label as usize],
    }
}

/// Matches a statement by reference of either kind, so that reading and rewriting share one list of cases.
macro_rules! select {
    (target, $statement:expr) => {
        match $statement {
            Statement::Goto { target } | Statement::GotoIfNot { target, .. } => Some(target),
            Statement::Enter { handler, .. } => Some(handler),
            _ => None,
        }
    };
    (result, $statement:expr) => {
        match $statement {
            Statement::Move { to, .. }
            | Statement::Call { to, .. }
            | Statement::Global { to, .. }
            | Statement::StaticParameter { to, .. }
            | Statement::IsStaticParameterDefined { to, .. }
            | Statement::IsDefined { to, .. }
            | Statement::BoundsCheck { to }
            | Statement::CurrentException { to }
            | Statement::Enter { depth: to, .. } => Some(to),
            _ => None,
        }
    };
    (named, $statement:expr) => {
        match $statement {
            Statement::CheckDefined { slot }
            | Statement::IsDefined { slot, .. }
            | Statement::Undefine { slot }
            | Statement::PopException { depth: slot } => Some(slot),
            _ => None,
        }
    };
    (operands, $statement:expr, $one:path, $none:expr) => {
        match $statement {
            Statement::Call { arguments, .. } => arguments,
            Statement::Move { from: operand, .. }
            | Statement::SetGlobal { from: operand, .. }
            | Statement::GotoIfNot { condition: operand, .. }
            | Statement::Return { value: operand } => $one(operand),
            _ => $none,
        }
    };
}

impl Statement {
    /// Where it may jump to; for `Enter`, the handler.
    pub fn target(&self) -> Option<Label> {
        select!(target, self).copied()
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self, Statement::Goto { .. } | Statement::Return { .. })
    }

    /// The slot that it gives a value.
    pub fn result(&self) -> Option<Slot> {
        select!(result, self).copied()
    }

    pub fn operands(&self) -> &[Operand] {
        select!(operands, self, std::slice::from_ref, &[])
    }

    /// The slots that it reads, tests or empties.
    pub fn used_slots(&self) -> impl Iterator<Item = Slot> {
        self.operands().iter().filter_map(|operand| operand.slot()).chain(select!(named, self).copied())
    }

    pub(crate) fn target_mut(&mut self) -> Option<&mut Label> {
        select!(target, self)
    }

    pub(crate) fn result_mut(&mut self) -> Option<&mut Slot> {
        select!(result, self)
    }

    pub(crate) fn each_slot_mut(&mut self, mut visit: impl FnMut(&mut Slot)) {
        let operands: &mut [Operand] = select!(operands, self, std::slice::from_mut, &mut []);
        for operand in operands {
            if let Operand::Slot(slot) = operand {
                visit(slot);
            }
        }
        select!(named, self).map(&mut visit);
        self.result_mut().map(visit);
    }
}

impl Operand {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Operand::Slot(slot) => Some(slot),
            Operand::Constant(_) => None,
        }
    }
}
