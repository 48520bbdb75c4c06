//! Division by a constant, as a multiplication by its scaled reciprocal (Granlund and Montgomery, 1994).

use cranelift_codegen::ir::{InstBuilder, Value, types::I64};
use limpid_ir::low::{Binary, Type};

use super::translation::{Translation, machine_type};

impl Translation<'_> {
    /// None unless the operation is a division or remainder that has a quicker form.
    pub fn divide_by_constant(&mut self, op: Binary, ty: Type, dividend: Value, divisor: u64) -> Option<Value> {
        let is_signed = matches!(op, Binary::DivideSigned | Binary::RemainderSigned);
        let is_remainder = matches!(op, Binary::Remainder | Binary::RemainderSigned);
        let divisor = if is_signed { ty.signed(divisor.into()) as u64 } else { divisor };
        if !(is_signed || is_remainder || op == Binary::Divide) || divisor < 2 || is_signed && (divisor as i64) < 0 {
            return None;
        }
        let wide = match ty {
            Type::I64 => dividend,
            _ if is_signed => self.cursor.ins().sextend(I64, dividend),
            _ => self.cursor.ins().uextend(I64, dividend),
        };
        let mut result = if is_signed { self.signed_quotient(wide, divisor) } else { self.quotient(wide, divisor) };
        if is_remainder {
            let multiple = self.multiply_by_constant(result, divisor);
            result = self.cursor.ins().isub(wide, multiple);
        }
        Some(if ty == Type::I64 { result } else { self.cursor.ins().ireduce(machine_type(ty), result) })
    }

    pub fn multiply_by_constant(&mut self, value: Value, factor: u64) -> Value {
        match factor {
            1 => value,
            _ if factor.is_power_of_two() => self.cursor.ins().ishl_imm_u(value, i64::from(factor.ilog2())),
            _ => self.cursor.ins().imul_imm_u(value, factor as i64),
        }
    }

    fn quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        let width = (divisor - 1).ilog2() + 1;
        if divisor.is_power_of_two() {
            return self.cursor.ins().ushr_imm_u(dividend, i64::from(width));
        }
        // The reciprocal has 65 bits. Its top one is the dividend itself, which is added in halves so as not to wrap.
        let reciprocal = (((1u128 << width) - u128::from(divisor)) << 64) / u128::from(divisor) + 1;
        let reciprocal = self.cursor.ins().iconst(I64, reciprocal as i64);
        let high = self.cursor.ins().umulhi(dividend, reciprocal);
        let rest = self.cursor.ins().isub(dividend, high);
        let rest = self.cursor.ins().ushr_imm_u(rest, 1);
        let sum = self.cursor.ins().iadd(high, rest);
        self.cursor.ins().ushr_imm_u(sum, i64::from(width - 1))
    }

    fn signed_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        let width = (divisor - 1).ilog2() + 1;
        let sign = self.cursor.ins().sshr_imm_u(dividend, 63);
        if divisor.is_power_of_two() {
            let bias = self.cursor.ins().ushr_imm_u(sign, i64::from(64 - width));
            let biased = self.cursor.ins().iadd(dividend, bias);
            return self.cursor.ins().sshr_imm_u(biased, i64::from(width));
        }
        // The reciprocal has its top bit set, so the signed product is short by the dividend.
        let reciprocal = (1u128 << (63 + width)) / u128::from(divisor) + 1;
        let reciprocal = self.cursor.ins().iconst(I64, reciprocal as i64);
        let high = self.cursor.ins().smulhi(dividend, reciprocal);
        let high = self.cursor.ins().iadd(high, dividend);
        let floor = self.cursor.ins().sshr_imm_u(high, i64::from(width - 1));
        self.cursor.ins().isub(floor, sign)
    }
}
