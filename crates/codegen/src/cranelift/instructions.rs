//! Each instruction in Cranelift's terms.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{
    AbiParam, ExtFuncData, ExternalName, InstBuilder, MemFlagsData, StackSlot, StackSlotData, StackSlotKind, Value,
    types,
};
use limpid_ir::low::{Binary, Call, Conversion, Low, Op, Test, Type, Unary};
use limpid_ir::{Id, Node};

use super::translation::{Translation, machine_type, signature};

const MEMORY: MemFlagsData = MemFlagsData::new().with_notrap();

impl Translation<'_> {
    pub fn instruction(&mut self, node: &Node<Low>) -> Option<Value> {
        let ty = node.ty;
        if let Op::Element(bytes) = node.op {
            return Some(self.element(node.operands[0], node.operands[1], bytes));
        }
        let operands = self.values(&node.operands);
        Some(match (node.op, &operands[..]) {
            (Op::Binary(op), &[a, b]) => match self.graph[node.operands[1]].op {
                Op::Constant(factor, _) if op == Binary::Multiply && ty != Type::I128 => {
                    self.multiply_by_constant(a, factor)
                }
                Op::Constant(divisor, _) if let Some(result) = self.divide_by_constant(op, ty, a, divisor) => result,
                _ => self.binary(op, ty, a, b),
            },
            (Op::Unary(op), &[a]) => self.unary(op, ty, a),
            (Op::Test(op), &[a, b]) => self.test(op, a, b),
            (Op::Convert(op), &[a]) => self.convert(op, ty, a),
            (Op::FusedMultiplyAdd, &[a, b, c]) => self.cursor.ins().fma(a, b, c),
            (Op::Select, &[condition, a, b]) => self.cursor.ins().select(condition, a, b),
            (Op::Refine, &[a]) => a,
            (Op::Load(access), &[address]) => self.cursor.ins().load(machine_type(ty), MEMORY, address, access.offset),
            (Op::Store(access), &[address, value]) => {
                self.cursor.ins().store(MEMORY, value, address, access.offset);
                return None;
            }
            (Op::StackSlot(bytes), []) => {
                let slot = self.add_slot(bytes);
                self.cursor.ins().stack_addr(types::I64, slot, 0)
            }
            (Op::FrameAddress, []) => self.cursor.ins().get_stack_pointer(types::I64),
            (Op::Call(call), [callee, arguments @ ..]) => return self.call(call, ty, Some(*callee), arguments),
            (Op::CallSelf(call), arguments) => return self.call(call, ty, None, arguments),
            (Op::SecondResult, &[first]) => {
                let dfg = &self.cursor.func.dfg;
                dfg.inst_results(dfg.value_def(first).unwrap_inst())[1]
            }
            (Op::KeepAlive, objects) => {
                objects.iter().for_each(|&object| self.keep_alive(object));
                return None;
            }
            (op, _) => unreachable!("{op} with {} operands", operands.len()),
        })
    }

    fn add_slot(&mut self, bytes: u32) -> StackSlot {
        self.cursor.func.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, bytes, 4))
    }

    /// Cranelift has no instruction that only uses a value, and a store is the cheapest that it must keep.
    fn keep_alive(&mut self, object: Value) {
        let sink = self.sink.unwrap_or_else(|| self.add_slot(8));
        self.sink = Some(sink);
        self.cursor.ins().stack_store(types::I64, object, sink, 0);
    }

    /// A sum with a shifted index or a constant is the form that Cranelift folds into an address mode.
    fn element(&mut self, base: Id, index: Id, bytes: u32) -> Value {
        let base = self.value(base);
        if let Op::Constant(index, _) = self.graph[index].op {
            return self.cursor.ins().iadd_imm_s(base, index.wrapping_mul(bytes.into()) as i64);
        }
        let index = self.value(index);
        let offset = self.multiply_by_constant(index, bytes.into());
        self.cursor.ins().iadd(base, offset)
    }

    fn call(&mut self, call: Call, ty: Type, callee: Option<Value>, arguments: &[Value]) -> Option<Value> {
        let parameters = arguments.iter().map(|&argument| match self.cursor.func.dfg.value_type(argument) {
            narrow @ (types::I8 | types::I16) => AbiParam::new(narrow).uext(),
            other => AbiParam::new(other),
        });
        let signature = signature(parameters, &call.results(ty));
        let signature = self.cursor.func.import_signature(signature);
        let instruction = match callee {
            Some(callee) => self.cursor.ins().call_indirect(signature, callee, arguments),
            None => {
                let name = ExternalName::testcase("self");
                let this = ExtFuncData { name, signature, colocated: true, patchable: false };
                let this = self.cursor.func.import_function(this);
                self.cursor.ins().call(this, arguments)
            }
        };
        self.cursor.func.dfg.inst_results(instruction).first().copied()
    }

    fn binary(&mut self, op: Binary, ty: Type, a: Value, mut b: Value) -> Value {
        use Binary::*;
        if ty == Type::I128 && matches!(op, ShiftLeft | ShiftRight | ShiftRightSigned | RotateLeft) {
            b = self.cursor.ins().ireduce(types::I64, b);
        }
        let next = self.cursor.ins();
        match op {
            Add | AddSigned => next.iadd(a, b),
            Subtract => next.isub(a, b),
            Multiply => next.imul(a, b),
            And => next.band(a, b),
            Or => next.bor(a, b),
            Xor => next.bxor(a, b),
            ShiftLeft => next.ishl(a, b),
            ShiftRight => next.ushr(a, b),
            ShiftRightSigned => next.sshr(a, b),
            RotateLeft => next.rotl(a, b),
            Divide => next.udiv(a, b),
            DivideSigned => next.sdiv(a, b),
            Remainder => next.urem(a, b),
            RemainderSigned => next.srem(a, b),
            FloatAdd | LooseAdd => next.fadd(a, b),
            FloatSubtract => next.fsub(a, b),
            FloatMultiply | LooseMultiply => next.fmul(a, b),
            FloatDivide => next.fdiv(a, b),
            FloatMin => next.fmin(a, b),
            FloatMax => next.fmax(a, b),
            CopySign => next.fcopysign(a, b),
        }
    }

    fn unary(&mut self, op: Unary, ty: Type, a: Value) -> Value {
        let next = self.cursor.ins();
        match op {
            Unary::CountOnes => next.popcnt(a),
            Unary::LeadingZeros => next.clz(a),
            Unary::TrailingZeros => next.ctz(a),
            Unary::SwapBytes => next.bswap(a),
            Unary::Negate if ty.is_float() => next.fneg(a),
            Unary::Negate => next.ineg(a),
            Unary::Absolute if ty.is_float() => next.fabs(a),
            Unary::Absolute => next.iabs(a),
            Unary::SquareRoot => next.sqrt(a),
            Unary::Floor => next.floor(a),
            Unary::Ceiling => next.ceil(a),
            Unary::Truncate => next.trunc(a),
            Unary::Nearest => next.nearest(a),
        }
    }

    fn test(&mut self, op: Test, a: Value, b: Value) -> Value {
        let next = self.cursor.ins();
        match op {
            Test::Equal => next.icmp(IntCC::Equal, a, b),
            Test::NotEqual => next.icmp(IntCC::NotEqual, a, b),
            Test::Less => next.icmp(IntCC::UnsignedLessThan, a, b),
            Test::LessOrEqual => next.icmp(IntCC::UnsignedLessThanOrEqual, a, b),
            Test::LessSigned => next.icmp(IntCC::SignedLessThan, a, b),
            Test::LessOrEqualSigned => next.icmp(IntCC::SignedLessThanOrEqual, a, b),
            Test::FloatEqual => next.fcmp(FloatCC::Equal, a, b),
            Test::FloatNotEqual => next.fcmp(FloatCC::NotEqual, a, b),
            Test::FloatLess => next.fcmp(FloatCC::LessThan, a, b),
            Test::FloatLessOrEqual => next.fcmp(FloatCC::LessThanOrEqual, a, b),
            Test::AddOverflows => next.uadd_overflow(a, b).1,
            Test::SubtractOverflows => next.icmp(IntCC::UnsignedLessThan, a, b),
            Test::MultiplyOverflows => next.umul_overflow(a, b).1,
            Test::AddOverflowsSigned => next.sadd_overflow(a, b).1,
            Test::SubtractOverflowsSigned => next.ssub_overflow(a, b).1,
            Test::MultiplyOverflowsSigned => next.smul_overflow(a, b).1,
        }
    }

    fn convert(&mut self, op: Conversion, ty: Type, a: Value) -> Value {
        let (from, to) = (self.cursor.func.dfg.value_type(a), machine_type(ty));
        let next = self.cursor.ins();
        match op {
            Conversion::Narrow => next.ireduce(to, a),
            Conversion::Extend => next.uextend(to, a),
            Conversion::ExtendSigned => next.sextend(to, a),
            Conversion::Reinterpret if from == to => a,
            Conversion::Reinterpret => next.bitcast(to, MemFlagsData::new(), a),
            Conversion::ToFloat => next.fcvt_from_uint(to, a),
            Conversion::ToFloatSigned => next.fcvt_from_sint(to, a),
            Conversion::FromFloat => next.fcvt_to_uint_sat(to, a),
            Conversion::FromFloatSigned => next.fcvt_to_sint_sat(to, a),
            Conversion::ResizeFloat if ty == Type::F64 => next.fpromote(to, a),
            Conversion::ResizeFloat => next.fdemote(to, a),
        }
    }
}
