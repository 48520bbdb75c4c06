//! Removes what linearising emits but nothing needs: dead code, checks that cannot fail, copies and spare slots.

use limpid_heap::Value;

use crate::code::{Code, Label, Operand, Slot, Statement};
use crate::flow::{Graph, emptiness, tested_slot};

pub fn tidy(code: &mut Code) {
    shorten_jumps(&mut code.statements);
    let needed = needed_statements(code);
    retain(code, &needed);
    let needed = merge_copies(code);
    retain(code, &needed);
    renumber_slots(code);
}

/// Sends a forward jump that lands on another straight to where that one goes.
fn shorten_jumps(statements: &mut [Statement]) {
    for index in (0..statements.len()).rev() {
        let (Statement::Goto { target } | Statement::GotoIfNot { target, .. }) = statements[index] else { continue };
        if let Statement::Goto { target: last } = statements[target as usize]
            && (index as Label) < target
            && target < last
        {
            statements[index].target_mut().into_iter().for_each(|target| *target = last);
        }
    }
}

fn needed_statements(code: &mut Code) -> Vec<bool> {
    let graph = Graph::new(&code.statements);
    let mut may_fail = vec![false; code.statements.len()];
    let mut is_tested = vec![false; code.slot_names.len()];
    if code.statements.iter().any(|statement| tested_slot(statement).is_some()) {
        let events = emptiness(&code.statements, tested_slot);
        for event in graph.possible(&events, code.slot_names.len(), code.argument_count) {
            may_fail[event.label as usize] = true;
            is_tested[event.slot as usize] = true;
        }
    }
    let mut needed = Vec::with_capacity(code.statements.len());
    for (label, statement) in (0..).zip(&mut code.statements) {
        let is_needed = match *statement {
            Statement::CheckDefined { .. } => may_fail[label as usize],
            Statement::Undefine { slot } => is_tested[slot as usize],
            Statement::IsDefined { to, .. } if !may_fail[label as usize] => {
                *statement = Statement::Move { to, from: Operand::Constant(code.constants.len() as u32) };
                code.constants.push(Value::TRUE);
                true
            }
            _ => true,
        };
        needed.push(is_needed && graph.is_reachable(label));
    }
    // From the end, so that a jump over nothing but jumps that are dropped is dropped too.
    let mut next_needed = needed.len();
    for index in (0..needed.len()).rev() {
        if let Statement::Goto { target } = code.statements[index] {
            needed[index] &= !(index + 1..=next_needed).contains(&(target as usize));
        }
        next_needed = if needed[index] { index } else { next_needed };
    }
    needed
}

/// Makes a statement write straight to the slot that its result is copied to next.
fn merge_copies(code: &mut Code) -> Vec<bool> {
    let mut mentions = vec![0u32; code.slot_names.len()];
    let mut is_target = vec![false; code.statements.len()];
    for statement in &code.statements {
        statement.used_slots().chain(statement.result()).for_each(|slot| mentions[slot as usize] += 1);
        statement.target().into_iter().for_each(|target| is_target[target as usize] = true);
    }
    let mut needed = vec![true; code.statements.len()];
    let mut previous = 0;
    for index in 1..code.statements.len() {
        if let Statement::Move { to, from: Operand::Slot(from) } = code.statements[index]
            && code.slot_names[from as usize].is_none()
            && mentions[from as usize] == 2
            && !is_target[index]
            && let Some(result) = code.statements[previous].result_mut().filter(|result| **result == from)
        {
            *result = to;
            needed[index] = false;
        } else {
            previous = index;
        }
    }
    needed
}

fn retain(code: &mut Code, needed: &[bool]) {
    if !needed.contains(&false) {
        return;
    }
    let number = |count: &mut Label, &is_needed: &bool| Some(std::mem::replace(count, *count + Label::from(is_needed)));
    let labels: Vec<Label> = needed.iter().scan(0, number).collect();
    let (mut first, mut second) = (needed.iter(), needed.iter());
    code.statements.retain(|_| first.next() == Some(&true));
    code.origins.retain(|_| second.next() == Some(&true));
    code.statements.iter_mut().filter_map(Statement::target_mut).for_each(|target| *target = labels[*target as usize]);
}

fn renumber_slots(code: &mut Code) {
    let mut numbers: Vec<Option<Slot>> = (0..code.argument_count).map(Some).collect();
    numbers.resize(code.slot_names.len(), None);
    let mut names = code.slot_names[..code.argument_count as usize].to_vec();
    for statement in &mut code.statements {
        statement.each_slot_mut(|slot| {
            *slot = *numbers[*slot as usize].get_or_insert_with(|| {
                names.push(code.slot_names[*slot as usize]);
                names.len() as Slot - 1
            });
        });
    }
    code.slot_names = names;
}
