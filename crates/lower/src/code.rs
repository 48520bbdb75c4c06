//! Linear code: what lowering gives, and what the interpreter and the compiler take.

use limpid_heap::Value;
use serde::{Deserialize, Serialize};

/// A local variable or temporary. The arguments come first, the function itself in slot 0.
pub type Slot = u32;
/// An index into `Code::statements`.
pub type Label = u32;
/// An index into `Code::constants`.
pub type ConstantIndex = u32;

/// The body of one method, or one top-level expression (which has no arguments, not even slot 0).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Code {
    pub statements: Vec<Statement>,
    /// For each statement, an index into `locations`.
    pub origins: Vec<u32>,
    pub locations: Vec<Location>,
    /// For each slot, its name as a constant `Symbol`; `None` for a temporary.
    pub slot_names: Vec<Option<ConstantIndex>>,
    /// Counts the function itself. A trailing vararg is one slot, which holds a tuple.
    pub argument_count: u32,
    pub is_vararg: bool,
    pub static_parameter_names: Vec<ConstantIndex>,
    pub flags: Flags,
    #[serde(skip)]
    pub constants: Vec<Value>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Flags {
    pub inlining: Inlining,
    /// Every call in the body is in bounds if the call of this method is.
    pub propagate_inbounds: bool,
    /// The result depends only on the arguments, so the compiler may run a call whose arguments are constant.
    pub foldable: bool,
    /// Bit `n` is set if slot `n` is marked `@nospecialize`.
    pub nospecialize: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inlining {
    #[default]
    ByCost,
    Always,
    Never,
}

/// Where a statement came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    /// A constant `Symbol`.
    pub file: ConstantIndex,
    pub line: u32,
    /// Bytes of the file; empty when only the line is known.
    pub span: (u32, u32),
    /// The index of the location of the macro call that this code was expanded from.
    pub expanded_from: Option<u32>,
}

/// A slot that is read is certainly defined: lowering puts `CheckDefined` before any other read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operand {
    Slot(Slot),
    Constant(ConstantIndex),
}

/// A global name: a constant `Module` and a constant `Symbol`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GlobalName {
    pub module: ConstantIndex,
    pub name: ConstantIndex,
}

/// A statement reads all its operands before it writes `to`. Every loop's back edge is a jump to a lower label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    Move {
        to: Slot,
        from: Operand,
    },
    /// `arguments[0]` is the function. `inbounds` is set inside `@inbounds`, `inlining` by `@inline f(x)`.
    Call {
        to: Slot,
        arguments: Box<[Operand]>,
        inbounds: bool,
        inlining: Inlining,
    },
    /// Reads a global, or throws `UndefVarError`.
    Global {
        to: Slot,
        name: GlobalName,
    },
    /// Converts the value to the global's declared type, and assigns it.
    SetGlobal {
        name: GlobalName,
        from: Operand,
    },
    /// Reads a static parameter, or throws `UndefVarError`.
    StaticParameter {
        to: Slot,
        index: u32,
    },
    IsStaticParameterDefined {
        to: Slot,
        index: u32,
    },
    /// Throws `UndefVarError` with the slot's name unless it holds a value.
    CheckDefined {
        slot: Slot,
    },
    IsDefined {
        to: Slot,
        slot: Slot,
    },
    /// Empties a slot, where a scope is entered again. Every slot but the arguments starts empty.
    Undefine {
        slot: Slot,
    },
    /// Gives `false` if this method was called from inside `@inbounds`, else `true`.
    BoundsCheck {
        to: Slot,
    },
    Goto {
        target: Label,
    },
    /// Throws `TypeError` unless the condition is a `Bool`.
    GotoIfNot {
        condition: Operand,
        target: Label,
    },
    /// Stands only where no handler is active and no exception is being handled.
    Return {
        value: Operand,
    },
    /// Starts a protected region. A throw inside it ends the region, pushes the exception on the task's stack and
    /// jumps to `handler`. `depth` receives the height of that stack now. The active handler of each statement is the
    /// same on every path to it.
    Enter {
        handler: Label,
        depth: Slot,
    },
    /// Ends the innermost protected region.
    Leave,
    /// The exception on top of the task's stack.
    CurrentException {
        to: Slot,
    },
    /// Cuts the task's exception stack to the height that `Enter` saved: stands on each way out of a `catch` but a throw.
    PopException {
        depth: Slot,
    },
    /// Top-level code only: continues in the latest world.
    LatestWorld,
    /// Marks the innermost loop around it as `@simd`.
    SimdLoop,
}
