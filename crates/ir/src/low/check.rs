//! Checks the types of a low-level function.

use super::{Binary, Call, Conversion, Function, Op, Test, Type, Unary};
use crate::{Block, Exit, Id};

impl Type {
    pub fn is_integer(self) -> bool {
        matches!(self, Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::I128)
    }

    fn fits_register(self) -> bool {
        !matches!(self, Type::Void | Type::I128)
    }
}

impl Binary {
    fn accepts(self, ty: Type) -> bool {
        use Binary::*;
        match self {
            Add | Subtract | Multiply | AddSigned | And | Or | Xor => ty.is_integer(),
            ShiftLeft | ShiftRight | ShiftRightSigned | RotateLeft => ty.is_integer(),
            Divide | DivideSigned | Remainder | RemainderSigned => ty.is_integer() && ty != Type::I128,
            FloatAdd | FloatSubtract | FloatMultiply | FloatDivide | LooseAdd | LooseMultiply => ty.is_float(),
            FloatMin | FloatMax | CopySign => ty.is_float(),
        }
    }
}

impl Unary {
    fn accepts(self, ty: Type) -> bool {
        use Unary::*;
        match self {
            CountOnes | LeadingZeros | TrailingZeros => ty.is_integer(),
            SwapBytes => ty.is_integer() && ty != Type::I8,
            Negate | Absolute => ty.is_integer() || ty.is_float(),
            SquareRoot | Floor | Ceiling | Truncate | Nearest => ty.is_float(),
        }
    }
}

impl Test {
    fn accepts(self, ty: Type) -> bool {
        use Test::*;
        match self {
            Equal | NotEqual => ty.is_integer() || ty == Type::Ptr,
            Less | LessOrEqual | LessSigned | LessOrEqualSigned => ty.is_integer(),
            FloatEqual | FloatNotEqual | FloatLess | FloatLessOrEqual => ty.is_float(),
            _ => ty.is_integer() && ty != Type::I128,
        }
    }
}

impl Conversion {
    fn accepts(self, from: Type, to: Type) -> bool {
        use Conversion::*;
        let are_integers = from.is_integer() && to.is_integer();
        match self {
            Narrow => are_integers && to.bytes() < from.bytes(),
            Extend | ExtendSigned => are_integers && to.bytes() > from.bytes(),
            Reinterpret => from.bytes() == to.bytes() && from.is_integer() != to.is_integer(),
            ToFloat | ToFloatSigned => matches!(from, Type::I32 | Type::I64) && to.is_float(),
            FromFloat | FromFloatSigned => from.is_float() && matches!(to, Type::I32 | Type::I64),
            ResizeFloat => from.is_float() && to.is_float() && from != to,
        }
    }
}

fn are_results(types: &[Type]) -> bool {
    types.len() <= 2 && types.iter().all(|ty| ty.fits_register())
}

impl Call {
    /// The types that the callee returns, given the type of the call itself.
    pub fn results(self, first: Type) -> smallvec::SmallVec<[Type; 2]> {
        [first, self.second].into_iter().filter(|&ty| ty != Type::Void).collect()
    }

    fn accepts(self, arguments: &[Type], first: Type) -> bool {
        arguments.iter().all(|ty| ty.fits_register())
            && are_results(&self.results(first))
            && (first != Type::Void || self.second == Type::Void)
    }
}

impl Function {
    /// The graph is in SSA form, and each operand, argument of an edge and returned value has the type it must.
    pub fn verify(&self) -> Result<(), String> {
        let graph = &self.graph;
        graph.verify()?;
        if !are_results(&self.results) || !self.parameter_types().iter().all(|ty| ty.fits_register()) {
            return Err(format!("no function can take {:?} and give {:?}", self.parameter_types(), self.results));
        }
        for block in graph.reverse_postorder() {
            if let Some(&id) = graph[block].body.iter().find(|&&id| !self.is_well_typed(block, id)) {
                let (node, operands) = (&graph[id], self.types(&graph[id].operands));
                return Err(format!("%{}: {} cannot take {operands:?} and give {}", id.0, node.op, node.ty));
            }
            self.verify_exit(&graph[block].exit).map_err(|fault| format!("block{} {fault}", block.0))?;
        }
        Ok(())
    }

    pub fn parameter_types(&self) -> Vec<Type> {
        self.types(&self.graph[Block::ENTRY].parameters)
    }

    fn types(&self, ids: &[Id]) -> Vec<Type> {
        ids.iter().map(|&id| self.graph[id].ty).collect()
    }

    fn is_well_typed(&self, block: Block, id: Id) -> bool {
        let (node, ty) = (&self.graph[id], self.graph[id].ty);
        let operands = self.types(&node.operands);
        match (node.op, &operands[..]) {
            _ if operands.contains(&Type::Void) => false,
            (Op::Binary(op), &[a, b]) => a == ty && b == ty && op.accepts(ty),
            (Op::Unary(op), &[a]) => a == ty && op.accepts(ty),
            (Op::Test(op), &[a, b]) => a == b && ty == Type::I8 && op.accepts(a),
            (Op::Convert(op), &[a]) => op.accepts(a, ty),
            (Op::FusedMultiplyAdd, all) => all == [ty; 3] && ty.is_float(),
            (Op::Select, all) => all == [Type::I8, ty, ty],
            (Op::Refine, all) => all == [ty],
            (Op::Element(_), [Type::Ptr, Type::I64]) => ty == Type::Ptr,
            (Op::Load(_), [Type::Ptr]) => ty != Type::Void,
            (Op::Store(_), [Type::Ptr, _]) => ty == Type::Void,
            (Op::StackSlot(_), []) => ty == Type::Ptr && block == Block::ENTRY,
            (Op::FrameAddress, []) => ty == Type::I64,
            (Op::Call(call), [Type::Ptr, arguments @ ..]) => call.accepts(arguments, ty),
            (Op::CallSelf(call), all) => all == self.parameter_types() && call.results(ty)[..] == self.results,
            (Op::SimdLoop, []) => ty == Type::Void,
            (Op::KeepAlive, all) => ty == Type::Void && all.iter().all(|&each| each == Type::Ptr),
            (Op::SecondResult, [_]) => {
                matches!(self.graph[node.operands[0]].op, Op::Call(call) | Op::CallSelf(call) if call.second == ty)
            }
            _ => false,
        }
    }

    fn verify_exit(&self, exit: &Exit) -> Result<(), String> {
        for edge in exit.edges() {
            let (given, taken) = (self.types(&edge.arguments), self.types(&self.graph[edge.target].parameters));
            if given != taken || given.contains(&Type::Void) || edge.target == Block::ENTRY {
                return Err(format!("gives {given:?} to block{}, which takes {taken:?}", edge.target.0));
            }
        }
        let operands = self.types(exit.operands());
        match exit {
            Exit::Branch(..) if operands != [Type::I8] => Err(format!("branches on {}", operands[0])),
            Exit::Switch(_, cases, edges) => verify_switch(operands[0], cases, edges.len()),
            Exit::Try(_) => Err("ends in a try".into()),
            Exit::Return(_) if operands != self.results => Err(format!("returns {operands:?}, not {:?}", self.results)),
            _ => Ok(()),
        }
    }
}

fn verify_switch(ty: Type, cases: &[u64], edge_count: usize) -> Result<(), String> {
    let distinct: foldhash::HashSet<u64> =
        cases.iter().copied().filter(|&case| u128::from(case) <= ty.mask()).collect();
    if !ty.is_integer() || ty == Type::I128 {
        Err(format!("switches on {ty}"))
    } else if distinct.len() != cases.len() || edge_count != cases.len() + 1 {
        Err(format!("has {edge_count} edges for the cases {cases:?} of {ty}"))
    } else {
        Ok(())
    }
}
