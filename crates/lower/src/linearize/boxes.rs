//! Decides which captured variables need a box. A variable is captured by value if it is certainly assigned before the
//! closure is made and never after. To find that out, its function is emitted once on trial, with no boxes.

use foldhash::HashSet;

use super::Emitter;
use super::variables::Storage;
use crate::code::Statement;
use crate::context::{Context, Lowered};
use crate::flow::{Effect, Event, Graph, emptiness};
use crate::unit::{FunctionId, Role, Unit, Variable, VariableId};

fn is_in_doubt(variable: &Variable) -> bool {
    variable.is_captured
        && (variable.role == Role::Local || (variable.role == Role::Argument && variable.assignments > 0))
}

pub fn decide(context: &Context, unit: &mut Unit) -> Lowered<()> {
    let doubtful = unit.variables.iter().filter(|variable| is_in_doubt(variable));
    let owners: HashSet<FunctionId> = doubtful.flat_map(|variable| variable.owner).collect();
    owners.into_iter().try_for_each(|function| decide_for(context, unit, function))
}

fn decide_for(context: &Context, unit: &mut Unit, function: FunctionId) -> Lowered<()> {
    let mut emitter = Emitter::new(context, unit, function);
    emitter.trial_captures = Some(Vec::new());
    emitter.body()?;
    let captures: HashSet<_> = emitter.trial_captures.take().into_iter().flatten().collect();
    let mut variables: Vec<Option<VariableId>> = vec![None; emitter.assembler.code.slot_names.len()];
    for (&variable, storage) in &emitter.storage {
        if let Storage::Filled(slot) | Storage::Checked(slot) = *storage {
            let is_own = unit[variable].owner == Some(function);
            variables[slot as usize] = Some(variable).filter(|_| is_own && is_in_doubt(&unit[variable]));
        }
    }
    let code = emitter.assembler.finish();
    let graph = Graph::new(&code.statements);

    // A capture stands as a check, but unlike one it says nothing of what follows it.
    let checked = |statement: &Statement| match *statement {
        Statement::CheckDefined { slot } => variables[slot as usize].map(|_| slot),
        _ => None,
    };
    let mut events = emptiness(&code.statements, checked);
    events.retain(|event| matches!(event.effect, Effect::Asks) || !captures.contains(&event.label));
    for event in graph.possible(&events, variables.len(), code.argument_count) {
        if let Some(variable) = variables[event.slot as usize] {
            unit[variable].may_be_empty = true;
            unit[variable].is_boxed |= captures.contains(&event.label);
        }
    }

    let is_captured = (0..).zip(&code.statements).filter_map(|(label, statement)| {
        let (slot, effect) = match *statement {
            Statement::CheckDefined { slot } if captures.contains(&label) => (slot, Effect::MakesTrue),
            Statement::Undefine { slot } => (slot, Effect::MakesFalse),
            _ => (statement.result()?, Effect::Asks),
        };
        variables[slot as usize].map(|_| Event { label, slot, effect })
    });
    for event in graph.possible(&is_captured.collect::<Vec<_>>(), variables.len(), u32::MAX) {
        variables[event.slot as usize].into_iter().for_each(|variable| unit[variable].is_boxed = true);
    }
    Ok(())
}
