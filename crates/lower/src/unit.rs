//! The tables that describe one top-level expression: its functions, variables, definitions and closures.

use std::ops::{Index, IndexMut};

use limpid_object::{Module, Symbol};

use crate::code::Flags;
use crate::context::Origin;
use crate::tree::{Kind, Node};

macro_rules! tables {
    ($($id:ident: $table:ident of $entry:ident,)*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for Unit {
            type Output = $entry;
            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Unit {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.$table[id.0 as usize]
            }
        }

        impl $entry {
            pub fn add_to(self, unit: &mut Unit) -> $id {
                unit.$table.push(self);
                $id(unit.$table.len() as u32 - 1)
            }
        }
    )*};
}

tables! {
    VariableId: variables of Variable,
    FunctionId: functions of Function,
    DefinitionId: definitions of Definition,
    ClosureId: closures of Closure,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LabelId(u32);

/// The top-level expression itself.
pub const TOPLEVEL: FunctionId = FunctionId(0);

pub struct Unit {
    pub module: Module,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub definitions: Vec<Definition>,
    pub closures: Vec<Closure>,
    /// Whether soft scopes assign to globals, as at the prompt.
    pub is_interactive: bool,
    /// Whether the expression may change what a constant means.
    pub declares_constants: bool,
    /// Assignments in a soft scope that make a local although a global has the name.
    pub ambiguous_assignments: Vec<(Symbol, Origin)>,
    label_count: u32,
}

impl Unit {
    pub fn new(module: Module, origin: Origin) -> Unit {
        Unit {
            module,
            variables: Vec::new(),
            functions: vec![Function { origin, ..Function::default() }],
            definitions: Vec::new(),
            closures: Vec::new(),
            is_interactive: false,
            declares_constants: false,
            ambiguous_assignments: Vec::new(),
            label_count: 0,
        }
    }

    pub fn temporary(&mut self) -> Node {
        Node::leaf(Kind::Variable(Variable::default().add_to(self)))
    }

    pub fn label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId(self.label_count)
    }
}

#[derive(Default)]
pub struct Variable {
    pub name: Option<Symbol>,
    pub role: Role,
    /// For a temporary, this is unknown until captures are collected.
    pub owner: Option<FunctionId>,
    pub declared_type: Option<Node>,
    /// How many places assign it.
    pub assignments: u32,
    /// The local function of this name.
    pub closure: Option<ClosureId>,
    pub is_captured: bool,
    pub is_boxed: bool,
    /// Whether its box is made when the function is entered, and not with its scope.
    pub is_boxed_on_entry: bool,
    /// For a boxed variable, whether it can be read before it is assigned.
    pub may_be_empty: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Temporary,
    Local,
    Argument,
    StaticParameter,
}

/// The code of one method.
pub struct Function {
    pub parameters: Vec<Node>,
    pub static_parameters: Vec<Node>,
    pub is_vararg: bool,
    pub flags: Flags,
    /// Which parameter is the function being defined, and so holds the captured variables.
    pub self_position: Option<usize>,
    pub closure: Option<ClosureId>,
    pub entry_boxes: Vec<VariableId>,
    pub uses_goto: bool,
    pub body: Node,
    pub origin: Origin,
}

impl Default for Function {
    fn default() -> Function {
        Function {
            parameters: Vec::new(),
            static_parameters: Vec::new(),
            is_vararg: false,
            flags: Flags::default(),
            self_position: None,
            closure: None,
            entry_boxes: Vec::new(),
            uses_goto: false,
            body: Node::default(),
            origin: Origin::INHERITED,
        }
    }
}

/// One definition in the source, which optional and keyword parameters turn into several methods.
#[derive(Default)]
pub struct Definition {
    /// What an anonymous function is called, such as `#12`.
    pub anonymous_name: Option<Symbol>,
    /// Adds the methods. It runs at top level, wherever the definition stands.
    pub body: Node,
    pub closure: Option<ClosureId>,
    /// Whether the closure is made here, as it is at the first definition of a local function.
    pub makes_closure: bool,
    /// The definitions inside these methods, which run with this one.
    pub nested: Vec<DefinitionId>,
    pub placement: Placement,
}

/// When the body of a definition runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Placement {
    #[default]
    InPlace,
    /// Before the rest of the top-level expression.
    Hoisted,
    /// With the definition of the method that it stands in.
    Nested,
}

/// What some methods capture.
#[derive(Default)]
pub struct Closure {
    /// `None` for methods of a global function, which hold what they capture as constants.
    pub type_name: Option<Symbol>,
    pub definition_count: u32,
    pub static_parameters: Vec<VariableId>,
    pub variables: Vec<VariableId>,
}
