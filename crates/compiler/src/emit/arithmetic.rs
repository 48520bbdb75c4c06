//! Intrinsics as instructions.

use limpid_builtins::{Fact, Intrinsic};
use limpid_ir::Id;
use limpid_ir::low::{Binary, Conversion, Op, Region, Test, Type, Unary};
use limpid_object::*;

use super::assembler::Address;
use super::{Emitter, Held, Repr, to};

impl Emitter<'_> {
    /// Scalars of one size, as integers or as floats.
    fn alike(&mut self, operands: &[Held], as_floats: bool) -> Option<Vec<Id>> {
        let scalars = operands.iter().map(|operand| self.primitive(operand)).collect::<Option<Vec<Id>>>()?;
        let first = self.out.ty(scalars[0]);
        let fits = |&scalar: &Id| {
            self.out.ty(scalar).bytes() == first.bytes() && (!as_floats || self.out.ty(scalar).is_float())
        };
        scalars
            .iter()
            .all(fits)
            .then(|| scalars.iter().map(|&scalar| if as_floats { scalar } else { self.out.integer(scalar) }).collect())
    }

    /// Bits as a value of a primitive type of their size.
    fn typed(&mut self, bits: Id, ty: Fact, may_exceed_truth: bool) -> Option<Held> {
        let repr @ Repr::Scalar(data, scalar) = Repr::of(ty.widened()) else { return None };
        let bits = Some(bits).filter(|&bits| self.out.ty(bits).bytes() == scalar.bytes())?;
        let bits =
            if may_exceed_truth && data.is_a(Known::Bool) { self.out.binary_with(Binary::And, bits, 1) } else { bits };
        Some(Held::new(repr, &[self.out.reinterpret(bits, scalar)], ty))
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[Held], result: Fact) -> Option<Held> {
        let bits = match intrinsic {
            Intrinsic::Integer(op) | Intrinsic::Float(op) => {
                let values = self.alike(operands, matches!(intrinsic, Intrinsic::Float(_)))?;
                let ty = if let Op::Test(_) = op { Type::I8 } else { self.out.ty(values[0]) };
                let bits = if op == Op::Unary(Unary::SwapBytes) && ty == Type::I8 {
                    values[0]
                } else {
                    self.out.emit(op, &values, ty)
                };
                return self.typed(
                    bits,
                    result,
                    !matches!(op, Op::Test(_) | Op::Binary(Binary::And | Binary::Or | Binary::Xor)),
                );
            }
            Intrinsic::Negate => {
                let value = self.alike(operands, false)?[0];
                let zero = self.out.constant(self.out.ty(value), 0);
                self.out.binary(Binary::Subtract, zero, value)
            }
            Intrinsic::Not => {
                let value = self.alike(operands, false)?[0];
                let flipped = self.out.binary_with(Binary::Xor, value, if result.is(Known::Bool) { 1 } else { -1 });
                return self.typed(flipped, result, false);
            }
            Intrinsic::Shift(direction) => {
                let (value, count) = (self.alike(&operands[..1], false)?[0], self.alike(&operands[1..], false)?[0]);
                self.shift(direction, value, count)
            }
            Intrinsic::Divide(kind) => {
                let values = self.alike(operands, false)?;
                self.divide(kind, values[0], values[1])
            }
            Intrinsic::Checked(op, test) => {
                let values = self
                    .alike(operands, false)
                    .filter(|values| self.out.ty(values[0]) != Type::I128 && !operands[0].fact.is(Known::Bool))?;
                return Some(Held::of(
                    result,
                    &[self.out.binary(op, values[0], values[1]), self.out.test(test, values[0], values[1])],
                ));
            }
            Intrinsic::MultiplyAdd => {
                let values = self.alike(operands, true)?;
                if Intrinsic::fuses() {
                    self.out.emit(Op::FusedMultiplyAdd, &values, self.out.ty(values[0]))
                } else {
                    let product = self.out.binary(Binary::FloatMultiply, values[0], values[1]);
                    self.out.binary(Binary::FloatAdd, product, values[2])
                }
            }
            Intrinsic::Convert(kind) => {
                let Repr::Scalar(_, target) = Repr::of(result) else { return None };
                let value = self.primitive(&operands[1])?;
                self.conversion(kind, value, target)?
            }
            Intrinsic::Load | Intrinsic::Store => return self.through_pointer(operands, result),
        };
        self.typed(bits, result, true)
    }

    fn shift(&mut self, direction: Binary, value: Id, count: Id) -> Id {
        let ty = self.out.ty(value);
        let is_within = self.out.test_with(Test::LessOrEqual, count, (ty.bits() - 1).into());
        let (count, most) = (self.out.resize(count, ty, false), self.out.constant(ty, (ty.bits() - 1).into()));
        if direction == Binary::ShiftRightSigned {
            let count = self.out.select(is_within, count, most);
            return self.out.binary(direction, value, count);
        }
        let count = self.out.binary(Binary::And, count, most);
        let (shifted, zero) = (self.out.binary(direction, value, count), self.out.constant(ty, 0));
        self.out.select(is_within, shifted, zero)
    }

    fn divide(&mut self, kind: Binary, dividend: Id, mut divisor: Id) -> Id {
        let ty = self.out.ty(dividend);
        let (mut is_valid, is_not_minus_one) =
            (self.out.test_with(Test::NotEqual, divisor, 0), self.out.test_with(Test::NotEqual, divisor, -1));
        if kind == Binary::DivideSigned && self.out.bits(is_not_minus_one) != Some(1) {
            let is_not_least = self.out.test_with(Test::NotEqual, dividend, -1 << (ty.bits() - 1));
            let fits = self.out.binary(Binary::Or, is_not_least, is_not_minus_one);
            is_valid = self.out.both(is_valid, fits);
        }
        self.check_or_throw(is_valid, to::throw_division(), &[]);
        if kind == Binary::RemainderSigned {
            let one = self.out.constant(ty, 1);
            divisor = self.out.select(is_not_minus_one, divisor, one);
        }
        if ty != Type::I128 {
            return self.out.binary(kind, dividend, divisor);
        }
        let memory = self.scratch(32);
        self.out.store(memory, dividend);
        self.out.store(memory.plus(16), divisor);
        let flags = [
            matches!(kind, Binary::DivideSigned | Binary::RemainderSigned),
            matches!(kind, Binary::Remainder | Binary::RemainderSigned),
        ];
        let [is_signed, is_remainder] = flags.map(|flag| self.out.truth(flag));
        self.out.help(to::divide_wide(), &[memory.base, is_signed, is_remainder]);
        self.out.load(ty, Address::guarded(memory.base, 0, Region::Stack))
    }

    fn conversion(&mut self, kind: Conversion, value: Id, target: Type) -> Option<Id> {
        let (source, bits) = (self.out.ty(value), Type::integer(target.bytes())?);
        let is_signed = matches!(kind, Conversion::ExtendSigned | Conversion::ToFloatSigned);
        Some(match kind {
            Conversion::Reinterpret => value,
            Conversion::Narrow | Conversion::Extend | Conversion::ExtendSigned => {
                let value = self.out.integer(value);
                self.out.resize(value, bits, is_signed)
            }
            Conversion::ToFloat | Conversion::ToFloatSigned
                if target.is_float() && !source.is_float() && source != Type::I128 =>
            {
                // Anything narrower fits a signed conversion, which is one instruction.
                let wide = self.out.resize(
                    value,
                    if source == Type::I32 && is_signed { source } else { Type::I64 },
                    is_signed,
                );
                self.out.convert(if source == Type::I64 { kind } else { Conversion::ToFloatSigned }, wide, target)
            }
            Conversion::FromFloat | Conversion::FromFloatSigned if source.is_float() && bits != Type::I128 => {
                let wide = self.out.convert(kind, value, Type::integer(target.bytes().max(4))?);
                self.out.resize(wide, bits, false)
            }
            Conversion::ResizeFloat if source.is_float() && target.is_float() => self.out.convert(kind, value, target),
            _ => return None,
        })
    }

    /// `pointerref(pointer, index)`, or `pointerset(pointer, value, index)`.
    fn through_pointer(&mut self, operands: &[Held], result: Fact) -> Option<Held> {
        let element = operands[0].fact.exact_type().filter(|data| data.is_a(Known::Ptr))?.parameters()[0];
        let place = Place::of(element)
            .filter(|place| matches!(place.storage, Storage::Inline(index) if !index.shape().has_references()))?;
        let repr = Repr::stored(&place, element)?;
        let number = self.primitive(operands.last().filter(|index| index.fact.is(Known::Int64))?)?;
        let (address, index) = (self.primitive(&operands[0])?, self.out.binary_with(Binary::Subtract, number, 1));
        let base = self.out.reinterpret(address, Type::Ptr);
        let at = Address::guarded(self.out.element(base, index, place.size), 0, Region::Unknown);
        match operands {
            [pointer, value, _] => {
                let value = self.for_place(Some(value).filter(|value| value.fact.is_within(element))?, repr);
                self.store(&value, at);
                Some(pointer.clone())
            }
            _ => Some(Held::new(repr, &self.load(repr, at), result)),
        }
    }
}
