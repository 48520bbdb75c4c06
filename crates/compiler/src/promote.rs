//! A mutable object whose fields are only read and written, such as the box of a captured variable, becomes SSA values.

use foldhash::{HashMap, HashSet};
use limpid_builtins::{Builtin, Fact};
use limpid_heap::Value;
use limpid_ir::{Block, Exit, Flow, Graph, Id};
use limpid_object::{DataType, Known, field_index};

use crate::typed::{Op, Typed};

/// Each field is a parameter of every merge until the graph is cleaned, so their product is bounded.
const MOST_PARAMETERS: usize = 50_000;

/// Says whether any object was removed. The graph then needs cleaning.
pub fn run(graph: &mut Graph<Typed>) -> bool {
    let flow = Flow::of(graph);
    let objects = promotable(graph, &flow);
    let mut replaced = HashMap::default();
    let mut budget = MOST_PARAMETERS;
    for (object, home, data) in objects {
        budget = budget.saturating_sub(flow.order.len() * data.field_types().len());
        if budget > 0 {
            promote(graph, &flow, object, home, data, &mut replaced);
        }
    }
    for block in &mut graph.blocks {
        if let Exit::Try(edges) = &block.exit
            && block.body.last().is_some_and(|last| replaced.contains_key(last))
        {
            block.exit = Exit::Jump(edges[0].clone());
        }
    }
    let resolve = |value: &mut Id| {
        *value = std::iter::successors(Some(*value), |each| replaced.get(each).copied()).last().unwrap_or(*value)
    };
    graph.nodes.iter_mut().flat_map(|node| &mut node.operands).for_each(resolve);
    graph.blocks.iter_mut().flat_map(|block| block.exit.uses_mut()).for_each(resolve);
    !replaced.is_empty()
}

/// The field that an instruction reads, writes or tests, if it cannot fail on an object of this type.
fn accessed_field(graph: &Graph<Typed>, id: Id, data: DataType) -> Option<usize> {
    let node = &graph[id];
    let index = field_index(data, graph[*node.operands.get(1)?].ty.constant()?)
        .filter(|&index| !data.is_atomic_field(index))?;
    let is_safe = match (node.op, &node.operands[2..]) {
        (Op::Builtin(Builtin::GetField | Builtin::IsDefined, _), []) => true,
        (Op::Builtin(Builtin::SetField, _), &[value]) => {
            !data.is_constant_field(index) && graph[value].ty.is_within(data.field_types()[index])
        }
        _ => false,
    };
    is_safe.then_some(index)
}

fn promotable(graph: &Graph<Typed>, flow: &Flow) -> Vec<(Id, Block, DataType)> {
    let instructions = || flow.order.iter().flat_map(|&block| graph[block].body.iter().map(move |&id| (id, block)));
    let candidate = |(id, block): (Id, Block)| {
        let data = graph[id]
            .ty
            .exact_type()
            .filter(|data| matches!(graph[id].op, Op::Builtin(Builtin::New, true)) && data.is_mutable())?;
        // Lowered code tests a box before it reads it.
        (data.is_a(Known::Box) || graph[id].operands.len() > data.field_types().len()).then_some((id, block, data))
    };
    let mut objects: Vec<_> = instructions().filter_map(candidate).collect();
    let types: HashMap<Id, DataType> = objects.iter().map(|&(id, _, data)| (id, data)).collect();
    let mut is_used_whole: HashSet<Id> =
        flow.order.iter().flat_map(|&block| graph[block].exit.uses()).filter(|id| types.contains_key(id)).collect();
    for (id, _) in instructions() {
        for (position, operand) in graph[id].operands.iter().enumerate() {
            if types.get(operand).is_some_and(|&data| position > 0 || accessed_field(graph, id, data).is_none()) {
                is_used_whole.insert(*operand);
            }
        }
    }
    objects.retain(|object| !is_used_whole.contains(&object.0));
    objects
}

fn promote(
    graph: &mut Graph<Typed>,
    flow: &Flow,
    object: Id,
    home: Block,
    data: DataType,
    replaced: &mut HashMap<Id, Id>,
) {
    let [no, yes] =
        [Value::FALSE, Value::TRUE].map(|truth| graph.add_node(Op::Constant(truth), &[], Fact::Constant(truth), 0));
    let undefined = graph.add_node(Op::Undefined, &[], Fact::Never, 0);
    // Each field's value, and then whether it is defined.
    let facts: Vec<Fact> = data.field_types().iter().flat_map(|&ty| [Fact::of(ty), Fact::truth(None)]).collect();
    let takes_fields = |block: Block| block != home && flow.dominates(home, block) && flow.incoming(block).len() > 1;
    let mut leaving: HashMap<Block, Vec<Id>> = HashMap::default();
    for &block in flow.order.iter().filter(|&&block| flow.dominates(home, block)) {
        let mut fields = if block == home {
            let given =
                |index: usize| graph[object].operands.get(1 + index).map_or([undefined, no], |&value| [value, yes]);
            (0..data.field_types().len()).flat_map(given).collect()
        } else if takes_fields(block) {
            facts.iter().map(|&fact| graph.add_parameter(block, fact)).collect()
        } else {
            leaving[&flow.dominator(block)].clone()
        };
        for id in graph[block].body.clone() {
            let Some(index) =
                (graph[id].operands.first() == Some(&object)).then(|| accessed_field(graph, id, data)).flatten()
            else {
                continue;
            };
            if let Op::Builtin(Builtin::SetField, _) = graph[id].op {
                (fields[2 * index], fields[2 * index + 1]) = (graph[id].operands[2], yes);
            }
            let value = fields[2 * index + usize::from(matches!(graph[id].op, Op::Builtin(Builtin::IsDefined, _)))];
            (graph[id].op, graph[id].operands) = (Op::Narrow, [value][..].into());
            replaced.insert(id, value);
        }
        for edge in graph[block].exit.edges_mut().iter_mut().filter(|edge| takes_fields(edge.target)) {
            edge.arguments.extend_from_slice(&fields);
        }
        leaving.insert(block, fields);
    }
    replaced.insert(object, undefined);
}
