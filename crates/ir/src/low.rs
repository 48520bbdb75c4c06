//! The low-level language: machine scalars, explicit memory, and calls in C's convention.
//!
//! Layouts, boxing, barriers and errors are all spelt out, so a back end translates one instruction at a time.

mod check;
mod fold;

use std::fmt::{self, Display, Formatter};

use crate::{Graph, Language};
pub use fold::fold;

#[derive(Clone)]
pub struct Low;

#[derive(Clone)]
pub struct Function {
    /// For people: profiles and listings.
    pub name: String,
    pub graph: Graph<Low>,
    /// At most two. Neither these nor the parameters are `I128`.
    pub results: Vec<Type>,
}

/// A truth value is an `I8` that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of an instruction that gives nothing.
    Void,
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    /// An address, or a boxed value, which may be a tagged word.
    Ptr,
}

impl Type {
    pub fn bytes(self) -> u32 {
        match self {
            Type::Void => 0,
            Type::I8 => 1,
            Type::I16 => 2,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 | Type::Ptr => 8,
            Type::I128 => 16,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    pub fn integer(bytes: u32) -> Option<Type> {
        [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128].into_iter().find(|each| each.bytes() == bytes)
    }
}

/// Both operands have the type of the result. Integers wrap. A shift by the width or more, a division by zero and a
/// signed division that overflows never happen. There is no division of `I128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// An `Add` that is known not to overflow as a signed number.
    AddSigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    RotateLeft,
    Divide,
    DivideSigned,
    Remainder,
    RemainderSigned,
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    /// These two may be reassociated, and fused with their operands: they are the steps of a `@simd` reduction.
    LooseAdd,
    LooseMultiply,
    /// These two give NaN if either operand is, and order the zeros.
    FloatMin,
    FloatMax,
    CopySign,
}

/// The operand has the type of the result. The counts of zeros are defined for zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    /// Never of `I8`.
    SwapBytes,
    Negate,
    Absolute,
    SquareRoot,
    Floor,
    Ceiling,
    Truncate,
    /// Ties go to even.
    Nearest,
}

/// Gives a truth value from two operands of one type. `Ptr` has only the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    LessSigned,
    LessOrEqualSigned,
    FloatEqual,
    /// The only float test that is true of NaN.
    FloatNotEqual,
    FloatLess,
    FloatLessOrEqual,
    /// These six are never of `I128`.
    AddOverflows,
    SubtractOverflows,
    MultiplyOverflows,
    AddOverflowsSigned,
    SubtractOverflowsSigned,
    MultiplyOverflowsSigned,
}

/// From the operand's type to the result's, which differ. Floats convert only to and from `I32` and `I64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    Narrow,
    Extend,
    ExtendSigned,
    /// Between an integer and a float of one size, or between `I64` and `Ptr`.
    Reinterpret,
    ToFloat,
    ToFloatSigned,
    /// These two round towards zero and saturate, and give 0 for NaN.
    FromFloat,
    FromFloatSigned,
    ResizeFloat,
}

/// Accesses to different regions never overlap, unless one of the two is `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    Unknown,
    /// Written once, just after the object is allocated.
    Immutable,
    /// The fields of mutable structs, in classes that share no field.
    Field(u32),
    ArrayHeader,
    /// The elements of arrays that hold references.
    References,
    /// The elements of all other arrays, and the bytes of strings.
    Bits,
    Global,
    Thread,
    Stack,
    /// Changed behind the program's back, so each access really happens.
    Volatile,
}

/// The address is operand 0 plus the offset. It is aligned to the type's size, up to 8, unless the region is `Unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub offset: i32,
    pub region: Region,
    /// A load that cannot fault wherever its operand is available.
    pub is_safe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// May read and write anything.
    Any,
    /// May read anything, and writes only what belongs to the collector and the thread.
    Runtime,
    /// Touches no memory, and always returns.
    Pure,
}

/// The type of a call is that of its first result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The type of the second result, or `Void`.
    pub second: Type,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Parameter,
    /// The bits of a constant of any type: the low word, and the high word of an `I128`. Unused bits are zero.
    Constant(u64, u64),
    /// A constant `Ptr` to something outside the image, with a name for people.
    Symbol(&'static str, usize),
    Binary(Binary),
    Unary(Unary),
    Test(Test),
    Convert(Conversion),
    /// `a * b + c`, rounded once.
    FusedMultiplyAdd,
    /// Operand 1 if operand 0 is true, else operand 2.
    Select,
    /// Its operand, where a branch has proved something about it. Safe loads through it stay below that branch.
    Refine,
    /// A `Ptr` plus an `I64` times this many bytes. It lies within the same buffer whenever it is used.
    Element(u32),
    Load(Access),
    /// Stores operand 1.
    Store(Access),
    /// The address of this many bytes of the frame, aligned to 16. It stands only in the entry block.
    StackSlot(u32),
    /// An `I64` near the stack pointer.
    FrameAddress,
    /// Calls the address in operand 0 with the other operands.
    Call(Call),
    /// Calls this very function with all the operands.
    CallSelf(Call),
    /// The second result of the call that is its operand.
    SecondResult,
    /// Keeps its `Ptr` operands in registers or in the frame up to here, where the collector will see them.
    KeepAlive,
    /// Marks the innermost loop around it as `@simd`. Optimising removes it.
    SimdLoop,
}

impl Language for Low {
    type Op = Op;
    type Type = Type;
    const PARAMETER: Op = Op::Parameter;

    fn is_constant(op: &Op) -> bool {
        matches!(op, Op::Constant(..) | Op::Symbol(..))
    }

    fn has_effect(op: &Op) -> bool {
        match op {
            Op::Store(_) | Op::CallSelf(_) | Op::KeepAlive | Op::SimdLoop => true,
            Op::Call(call) => call.effect != Effect::Pure,
            _ => false,
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{self:?}")
    }
}

impl Display for Op {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Op::Constant(low, 0) if (*low as i64).unsigned_abs() < 1 << 16 => write!(out, "{}", *low as i64),
            Op::Constant(low, high) => write!(out, "{:#x}", u128::from(*high) << 64 | u128::from(*low)),
            Op::Symbol(name, _) => write!(out, "@{name}"),
            Op::Binary(op) => write!(out, "{op:?}"),
            Op::Unary(op) => write!(out, "{op:?}"),
            Op::Test(op) => write!(out, "{op:?}"),
            Op::Convert(op) => write!(out, "{op:?}"),
            Op::Load(access) => write!(out, "Load[{:?} {:+}]", access.region, access.offset),
            Op::Store(access) => write!(out, "Store[{:?} {:+}]", access.region, access.offset),
            Op::Call(_) => write!(out, "Call"),
            Op::CallSelf(_) => write!(out, "CallSelf"),
            other => write!(out, "{other:?}"),
        }
    }
}

impl Display for Function {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "function {} -> {:?}\n{}", self.name, self.results, self.graph)
    }
}
