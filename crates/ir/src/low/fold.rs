//! What each arithmetic instruction computes. The optimiser uses it, and both back ends are tested against it.

use super::{Binary, Conversion, Op, Test, Type, Unary};

/// The bits of the result, from those of the operands. Unused bits are zero in both. Gives `None` for an instruction
/// that is not arithmetic, and for operands that never happen, such as a divisor of zero.
pub fn fold(op: Op, operand_type: Type, result_type: Type, operands: &[u128]) -> Option<u128> {
    let ty = operand_type;
    let bits = match (op, operands) {
        (Op::Binary(op), &[a, b]) if ty.is_float() => float_binary(op, ty, a, b)?,
        (Op::Binary(op), &[a, b]) => integer_binary(op, ty, a, b)?,
        (Op::Unary(op), &[a]) => unary(op, ty, a),
        (Op::Test(op), &[a, b]) => test(op, ty, a, b).into(),
        (Op::Convert(op), &[a]) => convert(op, ty, result_type, a),
        (Op::FusedMultiplyAdd, &[a, b, c]) if ty == Type::F32 => {
            single(a).mul_add(single(b), single(c)).to_bits().into()
        }
        (Op::FusedMultiplyAdd, &[a, b, c]) => rounded(ty, float(ty, a).mul_add(float(ty, b), float(ty, c))),
        _ => return None,
    };
    Some(bits & result_type.mask())
}

impl Type {
    pub fn bits(self) -> u32 {
        8 * self.bytes()
    }

    /// All the bits that a value of this type uses.
    pub fn mask(self) -> u128 {
        u128::MAX.checked_shr(128 - self.bits()).unwrap_or(0)
    }

    /// The bits of a value of this type, read as a signed number.
    pub fn signed(self, bits: u128) -> i128 {
        let unused = 128 - self.bits();
        (bits as i128) << unused >> unused
    }

    fn sign_bit(self) -> u128 {
        1 << (self.bits() - 1)
    }
}

fn single(bits: u128) -> f32 {
    f32::from_bits(bits as u32)
}

/// An `F32` is widened. One arithmetic step or square root that is rounded back gives what single precision would.
fn float(ty: Type, bits: u128) -> f64 {
    if ty == Type::F32 { single(bits).into() } else { f64::from_bits(bits as u64) }
}

fn rounded(ty: Type, value: f64) -> u128 {
    if ty == Type::F32 { (value as f32).to_bits().into() } else { value.to_bits().into() }
}

fn integer_binary(op: Binary, ty: Type, a: u128, b: u128) -> Option<u128> {
    let shift = u32::try_from(b).ok().filter(|&shift| shift < ty.bits());
    let overflows_in_division = a == ty.sign_bit() && b == ty.mask();
    Some(match op {
        Binary::Add | Binary::AddSigned => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => a << shift?,
        Binary::ShiftRight => a >> shift?,
        Binary::ShiftRightSigned => (ty.signed(a) >> shift?) as u128,
        Binary::RotateLeft => {
            let shift = b as u32 % ty.bits();
            a << shift | a >> ((ty.bits() - shift) % ty.bits())
        }
        Binary::Divide => a.checked_div(b)?,
        Binary::Remainder => a.checked_rem(b)?,
        Binary::DivideSigned if !overflows_in_division => ty.signed(a).checked_div(ty.signed(b))? as u128,
        Binary::RemainderSigned if !overflows_in_division => ty.signed(a).checked_rem(ty.signed(b))? as u128,
        _ => return None,
    })
}

fn float_binary(op: Binary, ty: Type, a: u128, b: u128) -> Option<u128> {
    let (x, y) = (float(ty, a), float(ty, b));
    let value = match op {
        Binary::FloatAdd | Binary::LooseAdd => x + y,
        Binary::FloatSubtract => x - y,
        Binary::FloatMultiply | Binary::LooseMultiply => x * y,
        Binary::FloatDivide => x / y,
        Binary::FloatMin | Binary::FloatMax if x.is_nan() || y.is_nan() => x + y,
        Binary::FloatMin => std::cmp::min_by(x, y, f64::total_cmp),
        Binary::FloatMax => std::cmp::max_by(x, y, f64::total_cmp),
        Binary::CopySign => return Some(a & !ty.sign_bit() | b & ty.sign_bit()),
        _ => return None,
    };
    Some(rounded(ty, value))
}

fn unary(op: Unary, ty: Type, a: u128) -> u128 {
    let unused = 128 - ty.bits();
    match op {
        Unary::CountOnes => a.count_ones().into(),
        Unary::LeadingZeros => (a.leading_zeros() - unused).into(),
        Unary::TrailingZeros => a.trailing_zeros().min(ty.bits()).into(),
        Unary::SwapBytes => a.swap_bytes() >> unused,
        Unary::Negate if ty.is_float() => a ^ ty.sign_bit(),
        Unary::Negate => a.wrapping_neg(),
        Unary::Absolute if ty.is_float() => a & !ty.sign_bit(),
        Unary::Absolute => ty.signed(a).unsigned_abs(),
        Unary::SquareRoot => rounded(ty, float(ty, a).sqrt()),
        Unary::Floor => rounded(ty, float(ty, a).floor()),
        Unary::Ceiling => rounded(ty, float(ty, a).ceil()),
        Unary::Truncate => rounded(ty, float(ty, a).trunc()),
        Unary::Nearest => rounded(ty, float(ty, a).round_ties_even()),
    }
}

fn test(op: Test, ty: Type, a: u128, b: u128) -> bool {
    let (x, y) = (ty.signed(a), ty.signed(b));
    let overflows = |exact: Option<u128>| exact.is_none_or(|exact| exact > ty.mask());
    let overflows_signed = |exact: Option<i128>| exact.is_none_or(|exact| ty.signed(exact as u128) != exact);
    match op {
        Test::Equal => a == b,
        Test::NotEqual => a != b,
        Test::Less => a < b,
        Test::LessOrEqual => a <= b,
        Test::LessSigned => x < y,
        Test::LessOrEqualSigned => x <= y,
        Test::FloatEqual => float(ty, a) == float(ty, b),
        Test::FloatNotEqual => float(ty, a) != float(ty, b),
        Test::FloatLess => float(ty, a) < float(ty, b),
        Test::FloatLessOrEqual => float(ty, a) <= float(ty, b),
        Test::AddOverflows => overflows(a.checked_add(b)),
        Test::SubtractOverflows => overflows(a.checked_sub(b)),
        Test::MultiplyOverflows => overflows(a.checked_mul(b)),
        Test::AddOverflowsSigned => overflows_signed(x.checked_add(y)),
        Test::SubtractOverflowsSigned => overflows_signed(x.checked_sub(y)),
        Test::MultiplyOverflowsSigned => overflows_signed(x.checked_mul(y)),
    }
}

fn convert(op: Conversion, from: Type, to: Type, a: u128) -> u128 {
    match op {
        Conversion::Narrow | Conversion::Extend | Conversion::Reinterpret => a,
        Conversion::ExtendSigned => from.signed(a) as u128,
        // Going through `f64` would round twice.
        Conversion::ToFloat if to == Type::F32 => (a as f32).to_bits().into(),
        Conversion::ToFloatSigned if to == Type::F32 => (from.signed(a) as f32).to_bits().into(),
        Conversion::ToFloat => rounded(to, a as f64),
        Conversion::ToFloatSigned => rounded(to, from.signed(a) as f64),
        Conversion::FromFloat => (float(from, a) as u128).min(to.mask()),
        Conversion::FromFloatSigned => {
            let least = to.signed(to.sign_bit());
            (float(from, a) as i128).clamp(least, !least) as u128
        }
        Conversion::ResizeFloat => rounded(to, float(from, a)),
    }
}
