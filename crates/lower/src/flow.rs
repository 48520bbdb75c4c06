//! Forward analysis of linear code: whether some path makes a fact about a slot true at a statement.

use crate::code::{Label, Slot, Statement};
use crate::inspect::enclosing_regions;

/// The basic blocks of some code.
pub struct Graph {
    /// For each statement, its block.
    block_of: Vec<u32>,
    /// For each block: the next, the one that it jumps to, and its handler.
    successors: Vec<[Option<u32>; 3]>,
    is_reachable: Vec<bool>,
}

#[derive(Clone, Copy)]
pub enum Effect {
    MakesTrue,
    MakesFalse,
    Asks,
}

/// What the statement at `label` does to the fact about `slot`.
#[derive(Clone, Copy)]
pub struct Event {
    pub label: Label,
    pub slot: Slot,
    pub effect: Effect,
}

impl Graph {
    /// The last statement must not fall through.
    pub fn new(statements: &[Statement]) -> Graph {
        let mut starts_block = vec![false; statements.len() + 1];
        for (index, statement) in statements.iter().enumerate() {
            if let Some(target) = statement.target() {
                starts_block[target as usize] = true;
            }
            starts_block[index + 1] |=
                statement.target().is_some() || matches!(statement, Statement::Return { .. } | Statement::Leave);
        }
        starts_block[0] = false;
        let number = |count: &mut u32, &starts: &bool| {
            *count += u32::from(starts);
            Some(*count)
        };
        let block_of: Vec<u32> = starts_block[..statements.len()].iter().scan(0, number).collect();
        let regions = enclosing_regions(statements);
        let block = |label: Label| block_of[label as usize];
        let mut successors = Vec::new();
        for (index, last) in statements.iter().enumerate().filter(|(index, _)| starts_block[index + 1]) {
            let handler = regions[index].and_then(|entry| statements[entry as usize].target());
            let next = last.falls_through().then_some(index as Label + 1);
            successors.push([next, last.target(), handler].map(|label| label.map(block)));
        }
        let mut is_reachable = vec![false; successors.len()];
        let mut pending = vec![0];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reachable[block as usize], true) {
                pending.extend(successors[block as usize].into_iter().flatten());
            }
        }
        Graph { block_of, successors, is_reachable }
    }

    pub fn is_reachable(&self, label: Label) -> bool {
        self.is_reachable[self.block_of[label as usize] as usize]
    }

    /// The questions among `events` for which the fact may be true. Events are in the order of their labels, and the
    /// fact starts out true for the slots from `first_true` on. Only slots that are asked about cost anything.
    pub fn possible(&self, events: &[Event], slot_count: usize, first_true: Slot) -> Vec<Event> {
        // Slots are analysed 64 at a time, which keeps memory linear.
        let mut positions: Vec<Option<u32>> = vec![None; slot_count];
        let mut groups: Vec<(u64, Vec<(Event, u64)>)> = Vec::new();
        let mut count = 0;
        for event in events.iter().filter(|event| matches!(event.effect, Effect::Asks)) {
            if positions[event.slot as usize].is_none() {
                positions[event.slot as usize] = Some(count);
                groups.resize_with(count as usize / 64 + 1, Default::default);
                groups[count as usize / 64].0 |= u64::from(event.slot >= first_true) << (count % 64);
                count += 1;
            }
        }
        for &event in events.iter().filter(|event| self.is_reachable(event.label)) {
            if let Some(position) = positions[event.slot as usize] {
                groups[position as usize / 64].1.push((event, 1 << (position % 64)));
            }
        }
        groups.iter().flat_map(|(initial, events)| self.solve(*initial, events)).collect()
    }

    fn solve(&self, initial: u64, events: &[(Event, u64)]) -> Vec<Event> {
        let mut entries = vec![0; self.successors.len()];
        entries[0] = initial;
        loop {
            let (mut answers, mut is_stable) = (Vec::new(), true);
            let mut events = events.iter().peekable();
            for (block, successors) in self.successors.iter().enumerate() {
                let mut facts = entries[block];
                let is_here = |(event, _): &&(Event, u64)| self.block_of[event.label as usize] as usize == block;
                while let Some(&(event, bit)) = events.next_if(is_here) {
                    match event.effect {
                        Effect::MakesTrue => facts |= bit,
                        Effect::MakesFalse => facts &= !bit,
                        Effect::Asks => answers.extend((facts & bit != 0).then_some(event)),
                    }
                }
                for successor in successors.iter().flatten().map(|&successor| successor as usize) {
                    is_stable &= successor > block || facts & !entries[successor] == 0;
                    entries[successor] |= facts;
                }
            }
            if is_stable {
                return answers;
            }
        }
    }
}

/// The events of the fact "this slot is empty". `asks` gives the slots that a statement needs to know that of.
pub fn emptiness<'a, I: IntoIterator<Item = Slot>>(
    statements: &'a [Statement],
    asks: impl Fn(&'a Statement) -> I,
) -> Vec<Event> {
    let mut events = Vec::new();
    for (label, statement) in (0..).zip(statements) {
        events.extend(asks(statement).into_iter().map(|slot| Event { label, slot, effect: Effect::Asks }));
        events.extend(match *statement {
            Statement::Undefine { slot } => Some(Event { label, slot, effect: Effect::MakesTrue }),
            Statement::CheckDefined { slot } => Some(Event { label, slot, effect: Effect::MakesFalse }),
            _ => statement.result().map(|slot| Event { label, slot, effect: Effect::MakesFalse }),
        });
    }
    events
}

/// The slot that a statement tests for a value.
pub fn tested_slot(statement: &Statement) -> Option<Slot> {
    match *statement {
        Statement::CheckDefined { slot } | Statement::IsDefined { slot, .. } => Some(slot),
        _ => None,
    }
}
