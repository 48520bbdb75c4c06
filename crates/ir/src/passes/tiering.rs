//! Moving a running function up a tier: counters for the lower one, and continuations for the higher.

use foldhash::HashMap;

use super::copies::Copies;
use crate::low::{Access, Binary, Call, Effect, Function, Low, Op, Region, Test, Type};
use crate::{Block, BlockData, Exit, Flow, Graph, Id, Operands};

/// Each value that a continuation takes has this many bytes.
const VALUE_BYTES: usize = 16;

/// A place with a counter: the function's entry, which is the first, or a loop's header.
pub struct Site {
    block: Block,
    /// The site of the loop around this one.
    pub parent: Option<usize>,
    /// The instructions from one count to the next, roughly.
    pub size: usize,
    /// What the rest of the function needs, the header's parameters first.
    live: Vec<Id>,
}

/// The addresses that counting code uses.
pub struct Hooks {
    /// A `u32` for each site.
    pub counters: usize,
    /// Called with `context` and the site when its counter comes to zero. It gives a continuation, or zero.
    pub function: usize,
    pub context: usize,
    /// Holds the function's best entry.
    pub entry: usize,
}

pub fn sites(function: &Function) -> Vec<Site> {
    let (graph, flow) = (&function.graph, Flow::of(&function.graph));
    let size = |blocks: &[Block]| {
        blocks.iter().filter(|&&block| !graph[block].is_cold).map(|&block| 1 + graph[block].body.len()).sum()
    };
    let mut sites = vec![Site { block: Block::ENTRY, parent: None, size: size(&flow.order), live: Vec::new() }];
    sites.extend(flow.loops().iter().map(|each| Site {
        block: each.header,
        parent: each.parent.map(|parent| parent + 1),
        size: size(&each.blocks),
        live: graph[each.header].parameters.clone(),
    }));
    if sites.len() > 1 {
        add_live_values(graph, &flow, &mut sites[1..]);
    }
    sites
}

/// Walks back from each use to its definition.
fn add_live_values(graph: &Graph<Low>, flow: &Flow, sites: &mut [Site]) {
    let mut homes = vec![Block::ENTRY; graph.nodes.len()];
    let mut uses = Vec::new();
    for &block in &flow.order {
        let data = &graph[block];
        data.parameters.iter().chain(&data.body).for_each(|id| homes[id.index()] = block);
        let used = data.body.iter().flat_map(|&id| graph[id].operands.iter().copied()).chain(data.exit.uses());
        uses.extend(
            used.filter(|&value| homes[value.index()] != block && !graph.is_constant(value))
                .map(|value| (value, block)),
        );
    }
    uses.sort_unstable();
    let site_at: HashMap<Block, usize> = sites.iter().enumerate().map(|(index, site)| (site.block, index)).collect();
    let mut last_seen = vec![None; graph.blocks.len()];
    let mut pending = Vec::new();
    for (value, block) in uses {
        pending.push(block);
        while let Some(block) = pending.pop() {
            if block != homes[value.index()] && last_seen[block.index()].replace(value) != Some(value) {
                site_at.get(&block).into_iter().for_each(|&site| sites[site].live.push(value));
                pending.extend(flow.predecessors(block));
            }
        }
    }
}

fn access(offset: usize, region: Region) -> Access {
    Access { offset: offset as i32, region, is_safe: false }
}

/// Sends recursive calls to the function's best entry, which may be better than this one.
fn call_through_entry(graph: &mut Graph<Low>, entry: usize) {
    let cell = graph.add_node(Op::Symbol("entry", entry), &[], Type::Ptr, 0);
    for block in graph.reverse_postorder() {
        for id in std::mem::take(&mut graph[block].body) {
            if let Op::CallSelf(call) = graph[id].op {
                let target = graph.append(block, Op::Load(access(0, Region::Volatile)), &[cell], Type::Ptr, 0);
                graph[id].op = Op::Call(call);
                graph[id].operands.insert(0, target);
            }
            graph[block].body.push(id);
        }
    }
}

/// The function with a counter at each site.
pub fn instrument(function: &Function, sites: &[Site], hooks: &Hooks) -> Function {
    let mut counted = function.clone();
    let graph = &mut counted.graph;
    call_through_entry(graph, hooks.entry);
    let [counters, hook, context] =
        [("counters", hooks.counters), ("tier_up", hooks.function), ("tiers", hooks.context)]
            .map(|(name, address)| graph.add_node(Op::Symbol(name, address), &[], Type::Ptr, 0));
    let bytes = sites.iter().map(|site| site.live.len()).max().unwrap_or(0) * VALUE_BYTES;
    let buffer = graph.add_node(Op::StackSlot(bytes.max(8) as u32), &[], Type::Ptr, 0);
    graph[Block::ENTRY].body.insert(0, buffer);
    for (number, site) in sites.iter().enumerate() {
        let (start, tripped) = (site.block, graph.add_block(true));
        let (slots, body) = std::mem::take(&mut graph[start].body)
            .into_iter()
            .partition(|&id| matches!(graph[id].op, Op::StackSlot(_)));
        let rest = graph.add_block(graph[start].is_cold);
        graph[rest] = BlockData { body, exit: std::mem::take(&mut graph[start].exit), ..graph[rest].clone() };
        graph[start].body = slots;

        let counter = access(4 * number, Region::Volatile);
        let [one, zero, site_number] = [1, 0, number as u128].map(|bits| graph.constant(Type::I32, bits));
        let before = graph.append(start, Op::Load(counter), &[counters], Type::I32, 0);
        let after = graph.append(start, Op::Binary(Binary::Subtract), &[before, one], Type::I32, 0);
        graph.append(start, Op::Store(counter), &[counters, after], Type::Void, 0);
        let is_due = graph.append(start, Op::Test(Test::Equal), &[after, zero], Type::I8, 0);
        graph[start].exit = Exit::Branch(is_due, Box::new([tripped.edge(), rest.edge()]));

        let call = |second: Type| Op::Call(Call { second, effect: Effect::Any });
        let continuation = graph.append(tripped, call(Type::Void), &[hook, context, site_number], Type::Ptr, 0);
        if number == 0 {
            graph[tripped].exit = Exit::Jump(rest.edge());
            continue;
        }
        let (leave, null) = (graph.add_block(true), graph.constant(Type::Ptr, 0));
        let is_ready = graph.append(tripped, Op::Test(Test::NotEqual), &[continuation, null], Type::I8, 0);
        graph[tripped].exit = Exit::Branch(is_ready, Box::new([leave.edge(), rest.edge()]));
        for (position, &value) in site.live.iter().enumerate() {
            graph.append(
                leave,
                Op::Store(access(position * VALUE_BYTES, Region::Stack)),
                &[buffer, value],
                Type::Void,
                0,
            );
        }
        let result = |position: usize| function.results.get(position).copied().unwrap_or(Type::Void);
        let first = graph.append(leave, call(result(1)), &[continuation, buffer], result(0), 0);
        let second = function.results.get(1).map(|&ty| graph.append(leave, Op::SecondResult, &[first], ty, 0));
        graph[leave].exit = Exit::Return([first].into_iter().chain(second).take(function.results.len()).collect());
    }
    counted
}

/// The rest of the function from a loop's header, as a function of the address of the site's live values.
///
/// The current iteration of each loop around that one is peeled, so that every loop is still entered by its header.
pub fn continuation(function: &Function, site: &Site, entry: usize) -> Function {
    let mut graph = function.graph.clone();
    call_through_entry(&mut graph, entry);
    let flow = Flow::of(&graph);
    let mut copies = Copies::default();
    let mut places: HashMap<Block, Block> = HashMap::default();
    for outer in flow.loops().iter().filter(|each| each.header != site.block && each.contains(&flow, site.block)) {
        let peeled: Vec<(Block, Block)> =
            outer.blocks[1..].iter().map(|&block| (block, copies.block(&mut graph, block))).collect();
        places.extend(peeled.iter().copied());
        for (_, copy) in peeled {
            graph[copy]
                .exit
                .edges_mut()
                .iter_mut()
                .for_each(|edge| edge.target = places.get(&edge.target).copied().unwrap_or(edge.target));
        }
    }
    graph[Block::ENTRY] = BlockData::default();
    let buffer = graph.add_parameter(Block::ENTRY, Type::Ptr);
    let mut arguments = Operands::new();
    for (position, &value) in site.live.iter().enumerate() {
        let loaded = graph.append(
            Block::ENTRY,
            Op::Load(access(position * VALUE_BYTES, Region::Stack)),
            &[buffer],
            graph[value].ty,
            0,
        );
        if position < graph[site.block].parameters.len() { arguments.push(loaded) } else { copies.add(loaded, value) }
    }
    graph[Block::ENTRY].exit = Exit::Jump(places.get(&site.block).unwrap_or(&site.block).with(&arguments));
    copies.restore(&mut graph);
    graph.clean();
    Function { name: format!("{}_continued", function.name), graph, results: function.results.clone() }
}
