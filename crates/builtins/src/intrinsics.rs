//! Arithmetic on primitive types. Each intrinsic is an operation of the low-level language, which defines its meaning.

use limpid_heap::Value;
use limpid_ir::low::{self, Binary, Conversion, Op, Test, Type, Unary};
use limpid_object::errors::{error, raise, type_error};
use limpid_object::*;

use crate::expect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// The operands have one type, which the result has too, unless the operation is a test.
    Integer(Op),
    Float(Op),
    Negate,
    Not,
    /// The count is unsigned, of any width, and may exceed the operand's.
    Shift(Binary),
    /// Throws `DivideError`, except that a signed remainder by -1 is zero.
    Divide(Binary),
    /// Gives the wrapped result, and whether it overflowed.
    Checked(Binary, Test),
    /// Fused where the processor can, in every tier.
    MultiplyAdd,
    /// To the type in the first argument.
    Convert(Conversion),
    Load,
    Store,
}

/// The scalar that holds a primitive type: a float for `Float32` and `Float64`, else an integer.
pub fn machine_type(datatype: DataType) -> Option<Type> {
    match datatype.index() {
        index if index == Known::Float64.index() => Some(Type::F64),
        index if index == Known::Float32.index() => Some(Type::F32),
        _ if datatype.is_primitive() => Type::integer(datatype.layout()?.size),
        _ => None,
    }
}

#[inline]
fn width(value: Value) -> Outcome<u32> {
    let datatype = type_of(value);
    let bits = Some(datatype.laid_out().size * 8).filter(|&bits| datatype.is_primitive() && bits <= 128);
    bits.ok_or_else(|| error(format!("an intrinsic cannot take a value of type {}", describe(datatype.value()))))
}

#[inline]
fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

/// The scalar type that all the operands share.
#[inline]
fn operand_type(arguments: &[Value], is_float: bool) -> Outcome<Type> {
    let bytes = width(arguments[0])? / 8;
    for &other in &arguments[1..] {
        if width(other)? != bytes * 8 {
            return Err(error("the operands of an intrinsic must have one size"));
        }
    }
    let scalar =
        if is_float { [Type::F32, Type::F64].into_iter().find(|ty| ty.bytes() == bytes) } else { Type::integer(bytes) };
    scalar.ok_or_else(|| {
        error(format!("this intrinsic is not implemented for {}", describe(type_of(arguments[0]).value())))
    })
}

fn apply(op: Op, arguments: &[Value], is_float: bool) -> Outcome<Value> {
    let scalar = operand_type(arguments, is_float)?;
    let mut operands = [0; 3];
    arguments.iter().zip(&mut operands).for_each(|(&argument, operand)| *operand = bits_of(argument));
    let (result, datatype) =
        if let Op::Test(_) = op { (Type::I8, Known::Bool.datatype()) } else { (scalar, type_of(arguments[0])) };
    let bits = match op {
        Op::Unary(Unary::SwapBytes) if scalar == Type::I8 => Some(operands[0]),
        _ => low::fold(op, scalar, result, &operands[..arguments.len()]),
    };
    bits.map(|bits| from_bits(datatype, bits)).ok_or_else(|| error(format!("{op} is not implemented for {scalar}")))
}

impl Intrinsic {
    /// Whether `muladd` rounds once on this machine.
    pub fn fuses() -> bool {
        #[cfg(target_arch = "x86_64")]
        return std::arch::is_x86_feature_detected!("fma");
        #[cfg(not(target_arch = "x86_64"))]
        return true;
    }

    /// The commonest cases need no look at a type.
    #[inline(always)]
    pub(crate) fn run(self, arguments: &[Value]) -> Outcome<Value> {
        if let [a, b] = *arguments {
            match (self, a.small_int().zip(b.small_int()), a.small_float().zip(b.small_float())) {
                (Intrinsic::Integer(Op::Binary(Binary::Add)), Some((a, b)), _) => return Ok(Value::int(a + b)),
                (Intrinsic::Integer(Op::Binary(Binary::Subtract)), Some((a, b)), _) => return Ok(Value::int(a - b)),
                (Intrinsic::Integer(Op::Binary(Binary::Multiply)), Some((a, b)), _) => {
                    return Ok(Value::int(a.wrapping_mul(b)));
                }
                (Intrinsic::Integer(Op::Binary(Binary::And)), Some((a, b)), _) => return Ok(Value::int(a & b)),
                (Intrinsic::Integer(Op::Test(Test::Equal)), Some((a, b)), _) => return Ok(Value::bool(a == b)),
                (Intrinsic::Integer(Op::Test(Test::LessSigned)), Some((a, b)), _) => return Ok(Value::bool(a < b)),
                (Intrinsic::Integer(Op::Test(Test::LessOrEqualSigned)), Some((a, b)), _) => {
                    return Ok(Value::bool(a <= b));
                }
                (Intrinsic::Float(Op::Binary(Binary::FloatAdd)), _, Some((a, b))) => return Ok(Value::float(a + b)),
                (Intrinsic::Float(Op::Binary(Binary::FloatSubtract)), _, Some((a, b))) => {
                    return Ok(Value::float(a - b));
                }
                (Intrinsic::Float(Op::Binary(Binary::FloatMultiply)), _, Some((a, b))) => {
                    return Ok(Value::float(a * b));
                }
                (Intrinsic::Float(Op::Binary(Binary::FloatDivide)), _, Some((a, b))) => return Ok(Value::float(a / b)),
                _ => {}
            }
        }
        match (self, arguments[0].as_bool()) {
            (Intrinsic::Not, Some(truth)) => Ok(Value::bool(!truth)),
            _ => self.run_in_general(arguments),
        }
    }

    #[inline(never)]
    fn run_in_general(self, arguments: &[Value]) -> Outcome<Value> {
        let like_first = |bits: u128| from_bits(type_of(arguments[0]), bits);
        match self {
            Intrinsic::Integer(op) => apply(op, arguments, false),
            Intrinsic::Float(op) => apply(op, arguments, true),
            Intrinsic::Negate => width(arguments[0]).map(|_| like_first(bits_of(arguments[0]).wrapping_neg())),
            Intrinsic::Not => width(arguments[0]).map(|_| like_first(!bits_of(arguments[0]))),
            Intrinsic::Shift(direction) => {
                let (bits, width, _) = (bits_of(arguments[0]), width(arguments[0])?, width(arguments[1])?);
                let count = bits_of(arguments[1]).min(128) as u32;
                Ok(like_first(match direction {
                    Binary::ShiftLeft => bits.unbounded_shl(count),
                    Binary::ShiftRight => bits.unbounded_shr(count),
                    _ => signed(bits, width).unbounded_shr(count) as u128,
                }))
            }
            Intrinsic::Divide(kind) => divide(kind, arguments).map(like_first),
            Intrinsic::Checked(op, test) => {
                let wrapped = apply(Op::Binary(op), arguments, false)?;
                let is_wide = width(wrapped)? == 128;
                let overflowed = if is_wide {
                    Value::bool(overflows_wide(test, arguments))
                } else {
                    apply(Op::Test(test), arguments, false)?
                };
                Ok(new_tuple(&[wrapped, overflowed]))
            }
            Intrinsic::MultiplyAdd if Intrinsic::fuses() => apply(Op::FusedMultiplyAdd, arguments, true),
            Intrinsic::MultiplyAdd => {
                let product = apply(Op::Binary(Binary::FloatMultiply), &arguments[..2], true)?;
                apply(Op::Binary(Binary::FloatAdd), &[product, arguments[2]], true)
            }
            Intrinsic::Convert(kind) => {
                convert(kind, expect("conversion", Known::DataType, arguments[0])?, arguments[1])
            }
            Intrinsic::Load | Intrinsic::Store => access(arguments),
        }
    }
}

fn divide(kind: Binary, arguments: &[Value]) -> Outcome<u128> {
    let width = operand_type(arguments, false)?.bytes() * 8;
    let (a, b) = (bits_of(arguments[0]), bits_of(arguments[1]));
    let (signed_a, signed_b) = (signed(a, width), signed(b, width));
    let result = match kind {
        Binary::Divide => a.checked_div(b),
        Binary::Remainder => a.checked_rem(b),
        Binary::RemainderSigned => (b != 0).then(|| signed_a.wrapping_rem(signed_b) as u128),
        _ => signed_a
            .checked_div(signed_b)
            .filter(|&quotient| signed(quotient as u128, width) == quotient)
            .map(|quotient| quotient as u128),
    };
    result.ok_or_else(|| raise("DivideError", &[]))
}

fn overflows_wide(test: Test, arguments: &[Value]) -> bool {
    let (a, b) = (bits_of(arguments[0]), bits_of(arguments[1]));
    match test {
        Test::AddOverflows => a.checked_add(b).is_none(),
        Test::SubtractOverflows => a < b,
        Test::MultiplyOverflows => a.checked_mul(b).is_none(),
        Test::AddOverflowsSigned => (a as i128).checked_add(b as i128).is_none(),
        Test::SubtractOverflowsSigned => (a as i128).checked_sub(b as i128).is_none(),
        _ => (a as i128).checked_mul(b as i128).is_none(),
    }
}

fn convert(kind: Conversion, target: DataType, value: Value) -> Outcome<Value> {
    let refusal = || {
        error(format!(
            "an intrinsic cannot convert {} to {}",
            describe(type_of(value).value()),
            describe(target.value())
        ))
    };
    let size = target
        .layout()
        .map(|layout| layout.size)
        .filter(|&size| target.is_primitive() && size <= 16)
        .ok_or_else(refusal)?;
    let (bits, width) = (bits_of(value), width(value)?);
    let float = |datatype: DataType| machine_type(datatype).filter(|ty| ty.is_float());
    let fold = |from: Option<Type>, to: Option<Type>, bits: u128| low::fold(Op::Convert(kind), from?, to?, &[bits]);
    let result = match kind {
        Conversion::Reinterpret => (size * 8 == width).then_some(bits),
        Conversion::Narrow | Conversion::Extend => Some(bits),
        Conversion::ExtendSigned => Some(signed(bits, width) as u128),
        Conversion::ToFloat if width <= 64 => fold(Some(Type::I64), float(target), bits),
        Conversion::ToFloatSigned if width <= 64 => {
            fold(Some(Type::I64), float(target), (signed(bits, width) as u64).into())
        }
        Conversion::FromFloat | Conversion::FromFloatSigned if size <= 8 => {
            fold(float(type_of(value)), Type::integer(size.max(4)), bits)
        }
        Conversion::ResizeFloat if target == type_of(value) => Some(bits),
        Conversion::ResizeFloat => fold(float(type_of(value)), float(target), bits),
        _ => None,
    };
    result.map(|bits| from_bits(target, bits)).ok_or_else(refusal)
}

/// `pointerref(pointer, index)`, or `pointerset(pointer, value, index)`.
fn access(arguments: &[Value]) -> Outcome<Value> {
    let pointer = Some(type_of(arguments[0])).filter(|datatype| datatype.is_a(Known::Ptr));
    let element =
        pointer.ok_or_else(|| type_error("unsafe_load", "", Known::Ptr.value(), arguments[0]))?.parameters()[0];
    let place = crate::reflection::element_place(element)?;
    let index: i64 = expect("unsafe_load", Known::Int64, arguments[arguments.len() - 1])?;
    let step = place.size.next_multiple_of(place.alignment) as isize;
    let address =
        (bits_of(arguments[0]) as *mut u8).wrapping_offset((index as isize).wrapping_sub(1).wrapping_mul(step));
    // SAFETY: the program vouches for the pointer, as with each of Julia's `unsafe_` functions.
    unsafe {
        match *arguments {
            [_, value, _] if !relations::isa(value, element) => Err(type_error("unsafe_store!", "", element, value)),
            [pointer, value, _] => {
                place.storage.write(None, address, value, || element);
                Ok(pointer)
            }
            _ => place.storage.read(address, || element).defined().ok_or_else(errors::undefined_reference),
        }
    }
}
