//! The ends of blocks. Cranelift has only dense tables, so a switch becomes a search among tables and single cases.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, JumpTableData, TrapCode, Value, types};
use limpid_ir::{BlockData, Edge, Exit};
use smallvec::SmallVec;

use super::translation::Translation;

/// Up to this many cases are compared one by one, which predicts better than a jump through a table.
const MOST_COMPARED_CASES: usize = 4;
const MOST_ENTRIES_PER_CASE: u64 = 4;

struct Destination {
    block: clif::Block,
    arguments: SmallVec<[BlockArg; 8]>,
}

struct Switch {
    subject: Value,
    otherwise: Destination,
    is_cold: bool,
}

type Case = (u64, Destination);

impl Translation<'_> {
    pub fn exit(&mut self, block: &BlockData) {
        match &block.exit {
            Exit::Jump(edge) => {
                let next = self.destination(edge);
                self.cursor.ins().jump(next.block, &next.arguments);
            }
            Exit::Branch(condition, edges) => {
                let [yes, no] = edges.each_ref().map(|edge| self.destination(edge));
                let condition = self.value(*condition);
                self.cursor.ins().brif(condition, yes.block, &yes.arguments, no.block, &no.arguments);
            }
            Exit::Switch(subject, keys, edges) => {
                let mut cases: Vec<Case> =
                    keys.iter().zip(edges).map(|(&key, edge)| (key, self.destination(edge))).collect();
                if cases.len() > MOST_COMPARED_CASES {
                    cases.sort_unstable_by_key(|case| case.0);
                }
                let (subject, otherwise) = (self.value(*subject), self.destination(&edges[keys.len()]));
                self.search(&Switch { subject, otherwise, is_cold: block.is_cold }, &cases);
            }
            Exit::Return(results) => {
                let results = self.values(results);
                self.cursor.ins().return_(&results);
            }
            Exit::Unreachable => _ = self.cursor.ins().trap(TrapCode::unwrap_user(1)),
            Exit::Try(_) => unreachable!("low-level code has no handlers"),
        }
    }

    fn destination(&mut self, edge: &Edge) -> Destination {
        let arguments = edge.arguments.iter().map(|&id| BlockArg::Value(self.value(id))).collect();
        Destination { block: self.blocks[edge.target.index()], arguments }
    }

    fn search(&mut self, switch: &Switch, cases: &[Case]) {
        if cases.len() <= MOST_COMPARED_CASES {
            for (key, case) in cases {
                let is_match = self.cursor.ins().icmp_imm_u(IntCC::Equal, switch.subject, *key as i64);
                self.leave_if(is_match, case, switch.is_cold);
            }
            self.cursor.ins().jump(switch.otherwise.block, &switch.otherwise.arguments);
        } else if cases[cases.len() - 1].0 - cases[0].0 < MOST_ENTRIES_PER_CASE * cases.len() as u64 {
            self.jump_through_table(switch, cases);
        } else {
            let (below, above) = cases.split_at(cases.len() / 2);
            let lower = Destination { block: self.add_block(switch.is_cold), arguments: SmallVec::new() };
            let is_below = self.cursor.ins().icmp_imm_u(IntCC::UnsignedLessThan, switch.subject, above[0].0 as i64);
            self.leave_if(is_below, &lower, switch.is_cold);
            self.search(switch, above);
            self.cursor.goto_bottom(lower.block);
            self.search(switch, below);
        }
    }

    fn leave_if(&mut self, condition: Value, destination: &Destination, is_cold: bool) {
        let rest = self.add_block(is_cold);
        self.cursor.ins().brif(condition, destination.block, &destination.arguments, rest, &[]);
        self.cursor.goto_bottom(rest);
    }

    fn jump_through_table(&mut self, switch: &Switch, cases: &[Case]) {
        let first = cases[0].0;
        // Each entry is an edge of its own, so the entries with no case pass their arguments on through one block.
        let gap = self.add_block(switch.is_cold);
        let dfg = &mut self.cursor.func.dfg;
        let mut entries = Vec::new();
        for (key, case) in cases {
            entries.resize_with((key - first) as usize, || dfg.block_call(gap, &[]));
            entries.push(dfg.block_call(case.block, &case.arguments));
        }
        let table = JumpTableData::new(dfg.block_call(gap, &[]), &entries);
        let table = dfg.jump_tables.push(table);

        let ty = dfg.value_type(switch.subject);
        let first = self.cursor.ins().iconst(ty, first as i64);
        let mut index = self.cursor.ins().isub(switch.subject, first);
        if ty == types::I64 {
            let length = self.cursor.ins().iconst(ty, entries.len() as i64);
            index = self.cursor.ins().umin(index, length);
            index = self.cursor.ins().ireduce(types::I32, index);
        } else if ty != types::I32 {
            index = self.cursor.ins().uextend(types::I32, index);
        }
        self.cursor.ins().br_table(index, table);
        self.cursor.goto_bottom(gap);
        self.cursor.ins().jump(switch.otherwise.block, &switch.otherwise.arguments);
    }
}
