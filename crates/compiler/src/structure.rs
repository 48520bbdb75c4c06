//! The blocks of a body of linear code, and the slots that are live where each starts.

use std::cell::RefCell;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use limpid_builtins::Builtin;
use limpid_interp::Body;
use limpid_lower::code::{Label, Operand, Slot, Statement};
use limpid_object::Symbol;

pub struct Structure {
    pub blocks: Vec<Span>,
    block_of: Vec<u32>,
    /// Slots of which the code asks whether they are defined.
    pub tested: FixedBitSet,
    /// Slots that some statement writes.
    pub assigned: FixedBitSet,
    /// Temporaries that only one statement reads.
    pub read_once: FixedBitSet,
}

pub struct Span {
    pub start: usize,
    pub end: usize,
    pub live: Vec<Slot>,
    /// For a loop's header, the statement after its last back edge.
    pub loop_end: Option<usize>,
    /// Where the code ends that is compiled alone if it is entered here: that of the loop, or of a protected region.
    pub region_end: usize,
    /// The statements before this one only prepare a `throw`.
    pub throws_at: Option<usize>,
}

pub fn written(statement: &Statement) -> Option<Slot> {
    use Statement::*;
    match *statement {
        Move { to, .. } | Call { to, .. } | Global { to, .. } | StaticParameter { to, .. } | IsDefined { to, .. } => {
            Some(to)
        }
        IsStaticParameterDefined { to, .. } | BoundsCheck { to } | CurrentException { to } => Some(to),
        Undefine { slot } | Enter { depth: slot, .. } => Some(slot),
        _ => None,
    }
}

/// Whether any of these statements writes the slot.
pub fn assigns(statements: &[Statement], slot: Slot) -> bool {
    statements.iter().any(|statement| written(statement) == Some(slot))
}

fn each_read(statement: &Statement, mut visit: impl FnMut(Slot)) {
    use Statement::*;
    let operands = match statement {
        Move { from, .. } | SetGlobal { from, .. } | GotoIfNot { condition: from, .. } | Return { value: from } => {
            std::slice::from_ref(from)
        }
        Call { arguments, .. } => arguments,
        CheckDefined { slot } | IsDefined { slot, .. } | PopException { depth: slot } => return visit(*slot),
        _ => &[],
    };
    for operand in operands {
        if let Operand::Slot(slot) = operand {
            visit(*slot);
        }
    }
}

fn target(statement: &Statement) -> Option<Label> {
    match *statement {
        Statement::Goto { target } | Statement::GotoIfNot { target, .. } | Statement::Enter { handler: target, .. } => {
            Some(target)
        }
        _ => None,
    }
}

impl Structure {
    pub fn of(body: &'static Body) -> &'static Structure {
        thread_local! {
            static KNOWN: RefCell<HashMap<*const Body, &'static Structure>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| *known.entry(body).or_insert_with(|| Box::leak(Box::new(Structure::new(body)))))
    }

    fn new(body: &Body) -> Structure {
        let statements = &body.code.statements;
        let slots = || FixedBitSet::with_capacity(body.code.slot_names.len());
        let mut structure = Structure {
            blocks: Vec::new(),
            block_of: Vec::new(),
            tested: slots(),
            assigned: slots(),
            read_once: slots(),
        };
        let mut read = slots();
        let mut starts = FixedBitSet::with_capacity(statements.len() + 1);
        starts.insert(0);
        for (index, statement) in statements.iter().enumerate() {
            starts.extend(target(statement).into_iter().flat_map(|target| [target as usize, index + 1]));
            structure.assigned.extend(written(statement).map(|slot| slot as usize));
            each_read(statement, |slot| {
                structure
                    .read_once
                    .set(slot as usize, !read.put(slot as usize) && body.code.slot_names[slot as usize].is_none());
            });
            match *statement {
                Statement::Return { .. } | Statement::Leave => starts.insert(index + 1),
                // A compiled loop leaves this to the interpreter.
                Statement::LatestWorld => starts.insert(index),
                Statement::CheckDefined { slot } | Statement::IsDefined { slot, .. } => {
                    structure.tested.insert(slot as usize)
                }
                _ => {}
            }
        }
        starts.insert(statements.len());
        for (start, end) in starts.ones().zip(starts.ones().skip(1)) {
            structure.block_of.resize(end, structure.blocks.len() as u32);
            let throws_at = (start..end).find(|&index| is_throw(body, start, index));
            let region_end = match statements[..start].last() {
                Some(&Statement::Enter { handler, .. }) => handler as usize,
                _ => start,
            };
            structure.blocks.push(Span { start, end, live: Vec::new(), loop_end: None, region_end, throws_at });
        }
        for (index, statement) in statements.iter().enumerate() {
            if let Some(header) = target(statement).filter(|&target| target as usize <= index) {
                let block = structure.block_at(header as usize);
                let span = &mut structure.blocks[block];
                (span.loop_end, span.region_end) = (Some(index + 1), span.region_end.max(index + 1));
            }
        }
        structure.find_live_slots(body);
        structure
    }

    pub fn block_at(&self, statement: usize) -> usize {
        self.block_of[statement] as usize
    }

    fn find_live_slots(&mut self, body: &Body) {
        let statements = &body.code.statements;
        let mut live = FixedBitSet::with_capacity(body.code.slot_names.len());
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for block in (0..self.blocks.len()).rev() {
                let Span { start, end, .. } = self.blocks[block];
                let live_at = |label: usize| self.blocks[self.block_at(label)].live.iter().map(|&slot| slot as usize);
                let last = &statements[end - 1];
                live.clear();
                if end < statements.len() && !matches!(last, Statement::Goto { .. } | Statement::Return { .. }) {
                    live.extend(live_at(end));
                }
                live.extend(target(last).into_iter().flat_map(|label| live_at(label as usize)));
                for statement in statements[start..end].iter().rev() {
                    written(statement).into_iter().for_each(|slot| live.remove(slot as usize));
                    each_read(statement, |slot| live.insert(slot as usize));
                }
                live.extend(body.handler(start).into_iter().flat_map(|label| live_at(label as usize)));
                if live.count_ones(..) != self.blocks[block].live.len() {
                    self.blocks[block].live = live.ones().map(|slot| slot as Slot).collect();
                    is_changing = true;
                }
            }
        }
    }
}

/// Whether a statement calls `throw`. A wrong guess costs speed only: the calls before it are then left unresolved.
fn is_throw(body: &Body, block_start: usize, index: usize) -> bool {
    let statements = &body.code.statements;
    let Statement::Call { arguments, .. } = &statements[index] else { return false };
    match arguments[0] {
        Operand::Constant(constant) => Builtin::of(body.constant(constant)) == Some(Builtin::Throw),
        Operand::Slot(slot) => statements[block_start..index].iter().rev().take(32).any(|statement| {
            matches!(*statement, Statement::Global { to, name } if to == slot && body.constant::<Symbol>(name.name).bytes() == b"throw")
        }),
    }
}
