//! Predecessors, dominators and natural loops.

use smallvec::SmallVec;

use crate::{Block, Graph, Language};

const UNREACHED: u32 = u32::MAX;

/// A picture of a graph's edges, which any change to them outdates.
pub struct Flow {
    /// The reachable blocks in reverse postorder.
    pub order: Vec<Block>,
    position: Vec<u32>,
    /// For each block, each edge that leads to it: the block it leaves, and its number there.
    incoming: Vec<SmallVec<[(Block, u32); 2]>>,
    dominator: Vec<Block>,
    /// For each block, where the blocks that it dominates start and end in a walk of the dominator tree.
    extent: Vec<(u32, u32)>,
}

pub struct Loop {
    pub header: Block,
    /// In reverse postorder, those of inner loops too.
    pub blocks: Vec<Block>,
    /// The index of the loop around this one.
    pub parent: Option<usize>,
    pub is_innermost: bool,
}

impl Flow {
    pub fn of<L: Language>(graph: &Graph<L>) -> Flow {
        let count = graph.blocks.len();
        let mut flow = Flow {
            order: graph.reverse_postorder(),
            position: vec![UNREACHED; count],
            incoming: vec![SmallVec::new(); count],
            dominator: vec![Block(UNREACHED); count],
            extent: vec![(0, 1); count],
        };
        for (position, &block) in flow.order.iter().enumerate() {
            flow.position[block.index()] = position as u32;
            for (number, target) in graph.successors(block).enumerate() {
                flow.incoming[target.index()].push((block, number as u32));
            }
        }
        flow.find_dominators();
        flow
    }

    fn find_dominators(&mut self) {
        self.dominator[0] = Block::ENTRY;
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for &block in &self.order[1..] {
                let known = self.predecessors(block).filter(|each| self.dominator[each.index()].0 != UNREACHED);
                let common = known.reduce(|a, b| self.common_dominator(a, b)).expect("an earlier block leads here");
                is_changing |= std::mem::replace(&mut self.dominator[block.index()], common) != common;
            }
        }
        let mut sizes = vec![1; self.extent.len()];
        self.order[1..]
            .iter()
            .rev()
            .for_each(|block| sizes[self.dominator[block.index()].index()] += sizes[block.index()]);
        for block in &self.order[1..] {
            let parent = &mut self.extent[self.dominator[block.index()].index()];
            let start = parent.1;
            parent.1 += sizes[block.index()];
            self.extent[block.index()] = (start, start + 1);
        }
    }

    pub fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            if self.position(a) > self.position(b) { a = self.dominator(a) } else { b = self.dominator(b) }
        }
        a
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.position.get(block.index()).is_some_and(|&position| position != UNREACHED)
    }

    pub fn position(&self, block: Block) -> usize {
        self.position[block.index()] as usize
    }

    pub fn incoming(&self, block: Block) -> &[(Block, u32)] {
        &self.incoming[block.index()]
    }

    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.incoming(block).iter().map(|&(from, _)| from)
    }

    /// The nearest block that dominates this one; the entry for the entry.
    pub fn dominator(&self, block: Block) -> Block {
        self.dominator[block.index()]
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (start, end) = self.extent[above.index()];
        (start..end).contains(&self.extent[below.index()].0)
    }

    /// Whether an edge from a later block leads here.
    pub fn is_loop_header(&self, block: Block) -> bool {
        self.predecessors(block).any(|from| self.position(from) >= self.position(block))
    }

    /// The loops that have one entry, each before those within it.
    pub fn loops(&self) -> Vec<Loop> {
        let mut loops: Vec<Loop> = Vec::new();
        let mut innermost: Vec<Option<usize>> = vec![None; self.position.len()];
        for &header in &self.order {
            let mut pending: Vec<Block> =
                self.predecessors(header).filter(|&from| self.dominates(header, from)).collect();
            if pending.is_empty() {
                continue;
            }
            let this = Some(loops.len());
            let parent = std::mem::replace(&mut innermost[header.index()], this);
            let mut blocks = vec![header];
            while let Some(block) = pending.pop() {
                if std::mem::replace(&mut innermost[block.index()], this) != this {
                    blocks.push(block);
                    pending.extend(self.predecessors(block));
                }
            }
            blocks.sort_unstable_by_key(|&block| self.position(block));
            parent.into_iter().for_each(|parent| loops[parent].is_innermost = false);
            loops.push(Loop { header, blocks, parent, is_innermost: true });
        }
        loops
    }
}

impl Loop {
    pub fn contains(&self, flow: &Flow, block: Block) -> bool {
        flow.is_reachable(block)
            && self.blocks.binary_search_by_key(&flow.position(block), |&each| flow.position(each)).is_ok()
    }
}
