//! Collects the statements, slots, constants and locations of one piece of code.

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_object::{Module, Symbol};

use crate::code::{Code, ConstantIndex, Flags, GlobalName, Label, Location, Operand, Slot, Statement};
use crate::context::{Context, Origin};

/// A place in the code, which jumps may name before it is known.
#[derive(Clone, Copy)]
pub struct Mark(pub Label);

pub struct Assembler<'a> {
    pub code: Code,
    /// Of the statements being emitted.
    pub origin: Origin,
    context: &'a Context,
    /// The macro call that the whole function came from, which is no part of its statements' locations.
    outer_expansion: Option<Origin>,
    marks: Vec<Option<Label>>,
    constants: HashMap<u64, ConstantIndex>,
    locations: HashMap<Origin, u32>,
}

impl<'a> Assembler<'a> {
    pub fn new(context: &'a Context, origin: Origin, outer_expansion: Option<Origin>) -> Assembler<'a> {
        let code = Code {
            statements: Vec::new(),
            origins: Vec::new(),
            locations: Vec::new(),
            slot_names: Vec::new(),
            argument_count: 0,
            is_vararg: false,
            static_parameter_names: Vec::new(),
            flags: Flags::default(),
            constants: Vec::new(),
        };
        let (constants, locations) = Default::default();
        Assembler { code, origin, context, outer_expansion, marks: Vec::new(), constants, locations }
    }

    pub fn constant_index(&mut self, value: Value) -> ConstantIndex {
        *self.constants.entry(value.word()).or_insert_with(|| {
            self.code.constants.push(value);
            self.code.constants.len() as ConstantIndex - 1
        })
    }

    pub fn constant(&mut self, value: Value) -> Operand {
        Operand::Constant(self.constant_index(value))
    }

    /// A constant that is shared with nothing, as its value is filled in later.
    pub fn placeholder(&mut self) -> Operand {
        self.code.constants.push(Value::NOTHING);
        Operand::Constant(self.code.constants.len() as ConstantIndex - 1)
    }

    pub fn global_name(&mut self, module: Module, name: Symbol) -> GlobalName {
        GlobalName { module: self.constant_index(module.value()), name: self.constant_index(name.value()) }
    }

    pub fn slot(&mut self, name: Option<Symbol>) -> Slot {
        let name = name.map(|name| self.constant_index(name.value()));
        self.code.slot_names.push(name);
        self.code.slot_names.len() as Slot - 1
    }

    fn location(&mut self, origin: Origin) -> u32 {
        if let Some(&index) = self.locations.get(&origin) {
            return index;
        }
        let place = self.context.place(origin);
        let call = place.expanded_from.filter(|&call| Some(call) != self.outer_expansion);
        let expanded_from = call.map(|call| self.location(call));
        let (file, span) = (self.constant_index(place.file.value()), (origin.span.start, origin.span.end));
        self.code.locations.push(Location { file, line: place.line, span, expanded_from });
        self.locations.insert(origin, self.code.locations.len() as u32 - 1);
        self.code.locations.len() as u32 - 1
    }

    pub fn next_label(&self) -> Label {
        self.code.statements.len() as Label
    }

    /// Until `finish`, the target of a jump is the number of a `Mark`.
    pub fn emit(&mut self, statement: Statement) {
        let location = self.location(self.origin);
        self.code.origins.push(location);
        self.code.statements.push(statement);
    }

    pub fn mark(&mut self) -> Mark {
        self.marks.push(None);
        Mark(self.marks.len() as Label - 1)
    }

    pub fn place(&mut self, mark: Mark) {
        self.marks[mark.0 as usize] = Some(self.next_label());
    }

    pub fn goto(&mut self, mark: Mark) {
        self.emit(Statement::Goto { target: mark.0 });
    }

    pub fn finish(mut self) -> Code {
        // A mark may stand after the last statement, where nothing can reach it.
        let value = self.constant(Value::NOTHING);
        self.emit(Statement::Return { value });
        for target in self.code.statements.iter_mut().filter_map(Statement::target_mut) {
            *target = self.marks[*target as usize].expect("each mark is placed");
        }
        self.code
    }
}
