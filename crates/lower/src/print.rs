//! Linear code as text.

use std::fmt::{self, Display, Formatter};

use limpid_object::{Cast, CodeInfo, Module, Symbol, describe};

use crate::code::{Code, ConstantIndex, GlobalName, Inlining, Operand, Slot, Statement};

impl Code {
    fn name_text(&self, index: ConstantIndex) -> &'static str {
        self.constants[index as usize].cast().map_or("?", Symbol::text)
    }

    /// A variable is shown by its name and slot, a temporary by its slot.
    fn slot_text(&self, slot: Slot) -> String {
        format!("{}%{slot}", self.slot_names[slot as usize].map_or("", |name| self.name_text(name)))
    }

    fn operand_text(&self, operand: Operand) -> String {
        match operand {
            Operand::Slot(slot) => self.slot_text(slot),
            Operand::Constant(index) if self.constants[index as usize].cast::<CodeInfo>().is_some() => "<code>".into(),
            Operand::Constant(index) => describe(self.constants[index as usize]),
        }
    }

    fn global_text(&self, name: GlobalName) -> String {
        let module = self.constants[name.module as usize].cast().map_or("?", |module: Module| module.name().text());
        format!("{module}.{}", self.name_text(name.name))
    }

    /// One statement, with no label.
    pub fn statement_text(&self, statement: &Statement) -> String {
        let parameter = |index: u32| self.name_text(self.static_parameter_names[index as usize]);
        let text = match *statement {
            Statement::Move { from, .. } => self.operand_text(from),
            Statement::Call { ref arguments, inbounds, inlining, .. } => {
                let texts: Vec<String> = arguments.iter().map(|&argument| self.operand_text(argument)).collect();
                let inlining = match inlining {
                    Inlining::ByCost => "",
                    Inlining::Always => "@inline ",
                    Inlining::Never => "@noinline ",
                };
                format!("{}{inlining}{}({})", if inbounds { "@inbounds " } else { "" }, texts[0], texts[1..].join(", "))
            }
            Statement::Global { name, .. } => self.global_text(name),
            Statement::SetGlobal { name, from } => format!("{} = {}", self.global_text(name), self.operand_text(from)),
            Statement::StaticParameter { index, .. } => format!("static {}", parameter(index)),
            Statement::IsStaticParameterDefined { index, .. } => format!("is defined static {}", parameter(index)),
            Statement::CheckDefined { slot } => format!("check {}", self.slot_text(slot)),
            Statement::IsDefined { slot, .. } => format!("is defined {}", self.slot_text(slot)),
            Statement::Undefine { slot } => format!("undefine {}", self.slot_text(slot)),
            Statement::BoundsCheck { .. } => "bounds check".into(),
            Statement::Goto { target } => format!("goto {target}"),
            Statement::GotoIfNot { condition, target } => {
                format!("goto {target} if not {}", self.operand_text(condition))
            }
            Statement::Return { value } => format!("return {}", self.operand_text(value)),
            Statement::Enter { handler, .. } => format!("enter, on error goto {handler}"),
            Statement::Leave => "leave".into(),
            Statement::CurrentException { .. } => "current exception".into(),
            Statement::PopException { depth } => format!("pop exceptions to {}", self.slot_text(depth)),
            Statement::LatestWorld => "latest world".into(),
            Statement::SimdLoop => "simd loop".into(),
        };
        match statement.result() {
            Some(slot) => format!("{} = {text}", self.slot_text(slot)),
            None => text,
        }
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let arguments: Vec<String> = (0..self.argument_count).map(|slot| self.slot_text(slot)).collect();
        write!(out, "code({}{})", arguments.join(", "), if self.is_vararg { "..." } else { "" })?;
        self.static_parameter_names.iter().try_for_each(|&name| write!(out, " where {}", self.name_text(name)))?;
        writeln!(out)?;
        let mut statements = self.statements.iter().enumerate();
        statements.try_for_each(|(label, statement)| writeln!(out, "{label:>4}  {}", self.statement_text(statement)))
    }
}
