//! Checks the promises that linear code makes.

use crate::code::{Code, Operand, Statement};
use crate::flow::{Graph, emptiness};
use crate::inspect::{enclosing_regions, region_after};

impl Code {
    /// Describes the first broken promise, if there is one.
    pub fn verify(&self) -> Result<(), String> {
        self.verify_indices()?;
        let regions = enclosing_regions(&self.statements);
        for (label, statement) in (0..).zip(&self.statements) {
            let region = regions[label as usize];
            let is_consistent = match statement {
                Statement::Return { .. } => region.is_none(),
                Statement::Leave if region.is_none() => false,
                _ => {
                    statement.target().is_none_or(|target| regions[target as usize] == region)
                        && (!statement.falls_through()
                            || regions[label as usize + 1] == region_after(statement, label, &regions))
                }
            };
            if !is_consistent {
                return Err(format!("statement {label} leaves the active handler in doubt"));
            }
        }
        let reads = |statement: &'_ Statement| match *statement {
            Statement::PopException { depth } => vec![depth],
            _ => statement.operands().iter().filter_map(|operand| operand.slot()).collect(),
        };
        let events = emptiness(&self.statements, reads);
        match Graph::new(&self.statements).possible(&events, self.slot_names.len(), self.argument_count).first() {
            Some(read) => Err(format!("statement {} reads slot {}, which may be empty", read.label, read.slot)),
            None => Ok(()),
        }
    }

    fn verify_indices(&self) -> Result<(), String> {
        if self.statements.last().is_none_or(Statement::falls_through) {
            return Err("the code runs off its end".into());
        }
        if self.origins.len() != self.statements.len() {
            return Err("not every statement has an origin".into());
        }
        for (label, (statement, &origin)) in self.statements.iter().zip(&self.origins).enumerate() {
            let is_constant = |index: u32| (index as usize) < self.constants.len();
            let has_constants = match *statement {
                Statement::Global { name, .. } | Statement::SetGlobal { name, .. } => {
                    is_constant(name.module) && is_constant(name.name)
                }
                Statement::StaticParameter { index, .. } | Statement::IsStaticParameterDefined { index, .. } => {
                    (index as usize) < self.static_parameter_names.len()
                }
                _ => true,
            };
            let is_in_range = has_constants
                && statement.operands().iter().all(|&each| !matches!(each, Operand::Constant(at) if !is_constant(at)))
                && statement.used_slots().chain(statement.result()).all(|slot| (slot as usize) < self.slot_names.len())
                && statement.target().is_none_or(|target| (target as usize) < self.statements.len())
                && (origin as usize) < self.locations.len();
            if !is_in_range {
                return Err(format!("statement {label} has an index that is out of range"));
            }
        }
        Ok(())
    }
}
