//! Copying blocks. A value and its copies are definitions of one variable, until SSA form is restored.

use foldhash::{HashMap, HashSet};

use crate::low::Low;
use crate::{Block, Flow, Graph, Id};

/// The original of each copy. Operands name only originals until `restore`.
#[derive(Default)]
pub(super) struct Copies(HashMap<Id, Id>);

impl Copies {
    pub fn original(&self, value: Id) -> Id {
        self.0.get(&value).copied().unwrap_or(value)
    }

    pub fn add(&mut self, copy: Id, original: Id) {
        self.0.insert(copy, self.original(original));
    }

    /// The copy's edges lead where the block's do.
    pub fn block(&mut self, graph: &mut Graph<Low>, block: Block) -> Block {
        let mut data = graph[block].clone();
        for id in data.parameters.iter_mut().chain(&mut data.body) {
            graph.nodes.push(graph[*id].clone());
            let original = std::mem::replace(id, Id(graph.nodes.len() as u32 - 1));
            self.add(*id, original);
        }
        graph.blocks.push(data);
        Block(graph.blocks.len() as u32 - 1)
    }

    /// Points each use at the definition that reaches it, with parameters where several do.
    pub fn restore(self, graph: &mut Graph<Low>) {
        let flow = Flow::of(graph);
        let mut variable_of = vec![None; graph.nodes.len()];
        for (&copy, &original) in &self.0 {
            (variable_of[copy.index()], variable_of[original.index()]) = (Some(original), Some(original));
        }
        let mut repair = Repair::new(&flow);
        for &block in &flow.order {
            for &id in graph[block].parameters.iter().chain(&graph[block].body) {
                if let Some(variable) = variable_of[id.index()] {
                    repair.leaving.insert((variable, block), id);
                    repair.homes.entry(variable).or_default().push(block);
                }
            }
        }
        let mut local = HashMap::default();
        for &block in &flow.order {
            local.clear();
            let variable = |value: Id| variable_of.get(value.index()).copied().flatten();
            local.extend(graph[block].parameters.iter().filter_map(|&id| Some((variable(id)?, id))));
            let mut reaching = |graph: &mut Graph<Low>, local: &HashMap<Id, Id>, value: Id| {
                variable(value).map_or(value, |variable| {
                    local.get(&variable).copied().unwrap_or_else(|| repair.entering(graph, variable, block))
                })
            };
            for id in graph[block].body.clone() {
                for position in 0..graph[id].operands.len() {
                    graph[id].operands[position] = reaching(graph, &local, graph[id].operands[position]);
                }
                local.extend(variable(id).map(|variable| (variable, id)));
            }
            let mut exit = std::mem::take(&mut graph[block].exit);
            exit.uses_mut().for_each(|value| *value = reaching(graph, &local, *value));
            graph[block].exit = exit;
        }
        let mut next = 0;
        while let Some(&(variable, block)) = repair.placed.get(next) {
            for &(from, edge) in flow.incoming(block) {
                let value = repair
                    .leaving
                    .get(&(variable, from))
                    .copied()
                    .unwrap_or_else(|| repair.entering(graph, variable, from));
                graph[from].exit.edges_mut()[edge as usize].arguments.push(value);
            }
            next += 1;
        }
    }
}

struct Repair<'a> {
    flow: &'a Flow,
    /// For each block, the first blocks that it reaches and does not dominate.
    frontiers: HashMap<Block, Vec<Block>>,
    homes: HashMap<Id, Vec<Block>>,
    /// For each variable, the blocks where its definitions meet.
    meetings: HashMap<Id, HashSet<Block>>,
    leaving: HashMap<(Id, Block), Id>,
    entered: HashMap<(Id, Block), Id>,
    /// The new parameters, in the order in which edges must be given their arguments.
    placed: Vec<(Id, Block)>,
}

impl Repair<'_> {
    fn new(flow: &Flow) -> Repair<'_> {
        let mut frontiers: HashMap<Block, Vec<Block>> = HashMap::default();
        for &block in flow.order.iter().filter(|&&block| flow.incoming(block).len() > 1) {
            for mut runner in flow.predecessors(block) {
                while runner != flow.dominator(block)
                    && frontiers.get(&runner).is_none_or(|known| known.last() != Some(&block))
                {
                    frontiers.entry(runner).or_default().push(block);
                    runner = flow.dominator(runner);
                }
            }
        }
        let (homes, meetings, leaving, entered, placed) = Default::default();
        Repair { flow, frontiers, homes, meetings, leaving, entered, placed }
    }

    /// The variable's value where a block starts.
    fn entering(&mut self, graph: &mut Graph<Low>, variable: Id, start: Block) -> Id {
        let meetings = self.meetings.entry(variable).or_insert_with(|| {
            let (mut meetings, mut pending) =
                (HashSet::default(), self.homes.get(&variable).cloned().unwrap_or_default());
            while let Some(block) = pending.pop() {
                pending.extend(self.frontiers.get(&block).into_iter().flatten().filter(|&&next| meetings.insert(next)));
            }
            meetings
        });
        let mut block = start;
        let value = loop {
            if let Some(&known) = self.entered.get(&(variable, block)) {
                break known;
            }
            if block == Block::ENTRY {
                break graph.constant(graph[variable].ty, 0);
            }
            if meetings.contains(&block) {
                self.placed.push((variable, block));
                let parameter = graph.add_parameter(block, graph[variable].ty);
                self.entered.insert((variable, block), parameter);
                break parameter;
            }
            block = self.flow.dominator(block);
            if let Some(&known) = self.leaving.get(&(variable, block)) {
                break known;
            }
        };
        self.entered.insert((variable, start), value);
        value
    }
}
