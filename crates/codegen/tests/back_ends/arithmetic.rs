//! Each arithmetic instruction, at each type that the verifier accepts, gives what `fold` does.

use limpid_ir::Id;
use limpid_ir::low::{Binary, Conversion, Function, Op, Region, Test, Type, Unary, fold};

use crate::builder::{Builder, access, compiled};

const TYPES: [Type; 8] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128, Type::F32, Type::F64, Type::Ptr];

struct Random(u128);

impl Random {
    fn next(&mut self) -> u128 {
        self.0 = self.0.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        self.0 ^ self.0 >> 64
    }

    fn pick(&mut self, values: &[u128]) -> u128 {
        values[self.next() as usize % values.len()]
    }
}

fn edge_values(ty: Type, random: &mut Random) -> Vec<u128> {
    let mut values: Vec<u128> = (0..6).map(|_| random.next()).collect();
    if ty.is_float() {
        let small = [0.0, 5e-324, 1e-45, 0.1, 0.5, 1.0, 1.5, 2.5, 3.0, 2147483647.0, 4294967295.5];
        let large = [31, 32, 52, 63, 64, 127, 1023].map(|power| 2f64.powi(power));
        let floats = small.into_iter().chain(large).chain([f64::INFINITY, f64::NAN]).flat_map(|x| [x, -x]);
        values.extend(
            floats.map(|x| if ty == Type::F32 { (x as f32).to_bits().into() } else { u128::from(x.to_bits()) }),
        );
    } else {
        let (width, half) = (u128::from(ty.bits()), 1u128 << (ty.bits() - 1));
        let positive = [0, 1, 2, 3, 7, 8, 10, 64, width - 1, width, 1 << (width / 2), half - 1, half];
        // The last of these comes out wrong in single precision if it is rounded twice.
        values.extend(positive.into_iter().chain([(1 << 60) + (1 << 36) + 1]).flat_map(|x| [x, x.wrapping_neg()]));
    }
    values.iter().map(|value| value & ty.mask()).collect()
}

#[derive(Clone, Copy, Debug)]
struct Instruction {
    op: Op,
    arity: usize,
    from: Type,
    to: Type,
}

impl Instruction {
    /// For each of the patterns, reads three operands and writes a result, unless the pattern has a constant instead.
    fn function(self, patterns: &[[Option<u128>; 3]]) -> Function {
        let (mut builder, [rows]) = Builder::new([Type::Ptr]);
        for (row, pattern) in patterns.iter().enumerate() {
            let place = |column: usize| access(64 * row + 16 * column, Region::Bits);
            let operand = |column: usize| match pattern[column] {
                Some(bits) => builder.constant(self.from, bits),
                None => builder.put(Op::Load(place(column)), &[rows], self.from),
            };
            let operands: Vec<Id> = (0..self.arity).map(operand).collect();
            let result = builder.put(self.op, &operands, self.to);
            builder.put(Op::Store(place(3)), &[rows, result], Type::Void);
        }
        builder.finish(&[])
    }

    fn expected(self, operands: &[u128; 3]) -> Option<u128> {
        let overflows = fold(Op::Test(Test::AddOverflowsSigned), self.from, Type::I8, &operands[..2]) == Some(1);
        let is_excluded = self.op == Op::Binary(Binary::AddSigned) && overflows;
        fold(self.op, self.from, self.to, &operands[..self.arity]).filter(|_| !is_excluded)
    }

    fn assert_gives(self, actual: u128, operands: &[u128; 3], back_end: &str) {
        let expected = self.expected(operands).unwrap();
        let is_nan = |bits| fold(Op::Test(Test::FloatNotEqual), self.to, Type::I8, &[bits, bits]) == Some(1);
        let is_loose = matches!(self.op, Op::Binary(Binary::LooseAdd | Binary::LooseMultiply));
        let agrees = actual == expected
            || self.to.is_float() && is_nan(actual) && is_nan(expected)
            || is_loose && (actual | expected) & self.to.mask() >> 1 == 0;
        assert!(agrees, "{back_end}: {self:?} of {operands:x?} gave {actual:x}, not {expected:x}");
    }

    fn check(self, random: &mut Random) {
        let values = edge_values(self.from, random);
        let pairs = values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b)));
        let cases: Vec<[u128; 3]> =
            pairs.map(|(a, b)| [a, b, random.pick(&values)]).filter(|case| self.expected(case).is_some()).collect();
        assert!(!cases.is_empty());
        for (back_end, run) in compiled::<extern "C" fn(*mut u128)>(&self.function(&[[None; 3]])) {
            for case @ &[a, b, c] in &cases {
                let mut row = [a, b, c, 0];
                run(row.as_mut_ptr());
                self.assert_gives(row[3], case, back_end);
            }
        }

        // A constant operand takes other paths through both back ends.
        let sample: Vec<[u128; 3]> = (0..24).map(|_| cases[random.next() as usize % cases.len()]).collect();
        let pattern = |(row, case): (usize, &[u128; 3])| [0, 1, 2].map(|at| (row % 3 == at).then_some(case[at]));
        let patterns: Vec<_> = sample.iter().enumerate().map(pattern).collect();
        for (back_end, run) in compiled::<extern "C" fn(*mut [u128; 4])>(&self.function(&patterns)) {
            let mut rows: Vec<[u128; 4]> = sample.iter().map(|&[a, b, c]| [a, b, c, 0]).collect();
            run(rows.as_mut_ptr());
            rows.iter().zip(&sample).for_each(|(row, case)| self.assert_gives(row[3], case, back_end));
        }
    }
}

fn check_all(ops: &[Op], arity: usize) {
    let mut random = Random(1);
    for &op in ops {
        let all = TYPES.into_iter().flat_map(|from| TYPES.map(|to| Instruction { op, arity, from, to }));
        let valid: Vec<Instruction> = all.filter(|each| each.function(&[[None; 3]]).verify().is_ok()).collect();
        assert!(!valid.is_empty(), "{op} has no valid type");
        valid.iter().for_each(|each| each.check(&mut random));
    }
}

#[test]
fn integer_operations() {
    use Binary::*;
    check_all(&[Add, Subtract, Multiply, AddSigned, And, Or, Xor].map(Op::Binary), 2);
    check_all(&[ShiftLeft, ShiftRight, ShiftRightSigned, RotateLeft].map(Op::Binary), 2);
    check_all(&[Divide, DivideSigned, Remainder, RemainderSigned].map(Op::Binary), 2);
}

#[test]
fn every_constant_divisor_and_factor() {
    use Binary::*;
    let mut random = Random(2);
    for op in [Divide, DivideSigned, Remainder, RemainderSigned, Multiply].map(Op::Binary) {
        for ty in [Type::I8, Type::I16, Type::I32, Type::I64] {
            let (instruction, values) = (Instruction { op, arity: 2, from: ty, to: ty }, edge_values(ty, &mut random));
            let mut constants = values.clone();
            constants.retain(|&constant| values.iter().all(|&a| instruction.expected(&[a, constant, 0]).is_some()));
            let patterns: Vec<_> = constants.iter().map(|&constant| [None, Some(constant), None]).collect();
            for (back_end, run) in compiled::<extern "C" fn(*mut [u128; 4])>(&instruction.function(&patterns)) {
                for &a in &values {
                    let mut rows = vec![[a, 0, 0, 0]; constants.len()];
                    run(rows.as_mut_ptr());
                    rows.iter()
                        .zip(&constants)
                        .for_each(|(row, &b)| instruction.assert_gives(row[3], &[a, b, 0], back_end));
                }
            }
        }
    }
}

#[test]
fn float_operations() {
    use Binary::*;
    check_all(&[FloatAdd, FloatSubtract, FloatMultiply, FloatDivide, LooseAdd, LooseMultiply].map(Op::Binary), 2);
    check_all(&[FloatMin, FloatMax, CopySign].map(Op::Binary), 2);
    check_all(&[Op::FusedMultiplyAdd], 3);
}

#[test]
fn unary_operations() {
    use Unary::*;
    check_all(&[CountOnes, LeadingZeros, TrailingZeros, SwapBytes, Negate, Absolute].map(Op::Unary), 1);
    check_all(&[SquareRoot, Floor, Ceiling, Truncate, Nearest].map(Op::Unary), 1);
}

#[test]
fn tests() {
    use Test::*;
    check_all(&[Equal, NotEqual, Less, LessOrEqual, LessSigned, LessOrEqualSigned].map(Op::Test), 2);
    check_all(&[FloatEqual, FloatNotEqual, FloatLess, FloatLessOrEqual].map(Op::Test), 2);
    check_all(&[AddOverflows, SubtractOverflows, MultiplyOverflows].map(Op::Test), 2);
    check_all(&[AddOverflowsSigned, SubtractOverflowsSigned, MultiplyOverflowsSigned].map(Op::Test), 2);
}

#[test]
fn conversions() {
    use Conversion::*;
    check_all(&[Narrow, Extend, ExtendSigned, Reinterpret, ResizeFloat].map(Op::Convert), 1);
    check_all(&[ToFloat, ToFloatSigned, FromFloat, FromFloatSigned].map(Op::Convert), 1);
}

#[test]
fn select_gives_either_operand_of_any_type() {
    for ty in TYPES {
        let (mut builder, [condition, row]) = Builder::new([Type::I8, Type::Ptr]);
        let [a, b] = [0, 16].map(|offset| builder.put(Op::Load(access(offset, Region::Unknown)), &[row], ty));
        let chosen = builder.put(Op::Select, &[condition, a, b], ty);
        builder.put(Op::Store(access(32, Region::Unknown)), &[row, chosen], Type::Void);
        for (back_end, run) in compiled::<extern "C" fn(u64, *mut u128)>(&builder.finish(&[])) {
            for (condition, column) in [(0x101, 0), (0x100, 1)] {
                let mut row = [u128::MAX / 3, u128::MAX / 5, 0];
                run(condition, row.as_mut_ptr());
                assert_eq!(row[2], row[column] & ty.mask(), "{back_end}: {ty}");
            }
        }
    }
}

#[test]
fn a_product_is_rounded_before_it_is_added() {
    let (mut builder, [a, b]) = Builder::new([Type::F64; 2]);
    let product = builder.binary(Binary::FloatMultiply, a, a);
    let sum = builder.binary(Binary::FloatAdd, product, b);
    for (back_end, run) in compiled::<extern "C" fn(f64, f64) -> f64>(&builder.finish(&[sum])) {
        assert_eq!(run(0.1, -(0.1 * 0.1)), 0.0, "{back_end}");
    }
}
