//! Tidying that holds for any graph: needless parameters, dead instructions and needless jumps go.

use crate::{Block, BlockData, Exit, Flow, Graph, Id, Language, Operands};

/// For each value, the one that stands for it.
pub(crate) struct Aliases(Vec<Id>);

impl Aliases {
    pub fn new(count: usize) -> Aliases {
        Aliases((0..count as u32).map(Id).collect())
    }

    pub fn get(&self, mut value: Id) -> Id {
        while let Some(&next) = self.0.get(value.index()).filter(|&&next| next != value) {
            value = next;
        }
        value
    }

    pub fn set(&mut self, value: Id, replacement: Id) {
        self.0[value.index()] = replacement;
    }
}

impl<L: Language> Graph<L> {
    pub fn clean(&mut self) {
        let flow = Flow::of(self);
        for (index, block) in self.blocks.iter_mut().enumerate() {
            if !flow.is_reachable(Block(index as u32)) {
                *block = BlockData::default();
            }
        }
        let aliases = self.needless_parameters(&flow);
        self.replace_uses(&flow.order, &aliases);
        self.remove_dead(&flow);
        self.shorten_jumps(&flow);
    }

    pub(crate) fn replace_uses(&mut self, blocks: &[Block], aliases: &Aliases) {
        for block in blocks {
            let data = &mut self.blocks[block.index()];
            let operands =
                |id: &Id| self.nodes[id.index()].operands.iter_mut().for_each(|each| *each = aliases.get(*each));
            data.body.iter().for_each(operands);
            data.exit.uses_mut().for_each(|each| *each = aliases.get(*each));
        }
    }

    /// The values that the edges to a block bring for one parameter.
    pub(crate) fn brought(&self, flow: &Flow, block: Block, position: usize) -> impl Iterator<Item = Id> {
        flow.incoming(block).iter().map(move |&(from, edge)| self[from].exit.edges()[edge as usize].arguments[position])
    }

    /// Those that are only ever given one value, or always the same as an earlier one.
    fn needless_parameters(&self, flow: &Flow) -> Aliases {
        let mut aliases = Aliases::new(self.nodes.len());
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for &block in &flow.order[1..] {
                let mut kept: Vec<(Id, Operands)> = Vec::new();
                for (position, &parameter) in self[block].parameters.iter().enumerate() {
                    if aliases.get(parameter) != parameter {
                        continue;
                    }
                    let values: Operands =
                        self.brought(flow, block, position).map(|value| aliases.get(value)).collect();
                    let mut others = values.iter().copied().filter(|&value| value != parameter);
                    let only = others.next().filter(|&first| others.all(|other| other == first));
                    let is_twin = |(twin, its): &&(Id, Operands)| {
                        its.iter().zip(&values).all(|(a, b)| a == b || (*a, *b) == (*twin, parameter))
                    };
                    match only.or_else(|| kept.iter().find(is_twin).map(|twin| twin.0)) {
                        Some(replacement) => {
                            aliases.set(parameter, replacement);
                            is_changing |= flow.is_loop_header(block);
                        }
                        None => kept.push((parameter, values)),
                    }
                }
            }
        }
        aliases
    }

    fn remove_dead(&mut self, flow: &Flow) {
        let mut homes: Vec<Option<(Block, usize)>> = vec![None; self.nodes.len()];
        let mut pending = self[Block::ENTRY].parameters.clone();
        for &block in &flow.order {
            let data = &self[block];
            data.parameters
                .iter()
                .enumerate()
                .for_each(|(position, parameter)| homes[parameter.index()] = Some((block, position)));
            pending.extend(data.body.iter().filter(|&&id| L::has_effect(&self[id].op)).chain(data.exit.operands()));
        }
        let mut is_live = vec![false; self.nodes.len()];
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut is_live[value.index()], true) {
                match homes[value.index()] {
                    Some((block, position)) => pending.extend(self.brought(flow, block, position)),
                    None => pending.extend(&self[value].operands),
                }
            }
        }
        for &block in &flow.order {
            self[block].body.retain(|id| is_live[id.index()]);
            if self[block].parameters.iter().any(|parameter| !is_live[parameter.index()]) {
                let parameters = std::mem::take(&mut self[block].parameters);
                for &(from, edge) in flow.incoming(block) {
                    let mut each = parameters.iter();
                    self[from].exit.edges_mut()[edge as usize]
                        .arguments
                        .retain(|_| each.next().is_some_and(|own| is_live[own.index()]));
                }
                self[block].parameters =
                    parameters.into_iter().filter(|parameter| is_live[parameter.index()]).collect();
            }
        }
    }

    fn shorten_jumps(&mut self, flow: &Flow) {
        for &block in flow.order.iter().rev() {
            let mut exit = std::mem::take(&mut self[block].exit);
            for edge in exit.edges_mut() {
                let next = &self[edge.target];
                // An empty block stays if it alone says that its edge is cold.
                if let Exit::Jump(onward) = &next.exit
                    && next.parameters.is_empty()
                    && next.body.is_empty()
                    && (!next.is_cold || self[onward.target].is_cold)
                {
                    *edge = onward.clone();
                }
            }
            self[block].exit = match exit {
                Exit::Branch(_, edges) if edges[0] == edges[1] => Exit::Jump(edges[0].clone()),
                exit => exit,
            };
        }
        let order = self.reverse_postorder();
        let mut edge_counts = vec![0u32; self.blocks.len()];
        order.iter().flat_map(|&block| self.successors(block)).for_each(|target| edge_counts[target.index()] += 1);
        for block in order {
            while let Exit::Jump(edge) = &self[block].exit
                && edge_counts[edge.target.index()] == 1
                && edge.arguments.is_empty()
            {
                let target = edge.target;
                let next = std::mem::take(&mut self[target]);
                let data = &mut self[block];
                data.body.extend(next.body);
                (data.exit, data.is_cold) = (next.exit, (data.is_cold || next.is_cold) && block != Block::ENTRY);
            }
        }
    }
}
