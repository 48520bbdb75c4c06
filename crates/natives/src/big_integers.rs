//! Arithmetic on the limbs of a `BigInt`.
//!
//! The collector owns the limbs, least significant first. A number is a pointer and a size: the count of limbs, negated if
//! the number is negative. The library gives each result room for its largest possible value. Operations that take linear
//! time work on the limbs where they lie, since a copy would cost as much again; `dashu` does the rest.

use crate::bytes;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::monty::MontgomeryRepr;
use dashu_int::ops::{BitTest, Gcd, SquareRoot};
use dashu_int::{IBig, Sign, UBig};
use std::cmp::Ordering;
use std::slice;

natives!(
    limpid_big_add,
    limpid_big_multiply,
    limpid_big_shift,
    limpid_big_compare,
    limpid_big_operation,
    limpid_big_power_modulo,
    limpid_big_digits,
    limpid_big_parse,
);

/// A product with a factor of at most this length takes less time than copying its operands would.
const FEW_LIMBS: usize = 8;

#[derive(Clone, Copy)]
struct Number<'a> {
    limbs: &'a [u64],
    negative: bool,
}

impl Number<'_> {
    /// # Safety
    /// The pointer must be that of a `Memory`, even an empty one, with as many limbs as the size says.
    unsafe fn new(pointer: *const u64, size: isize) -> Self {
        // SAFETY: the caller vouches for the range.
        let limbs = unsafe { slice::from_raw_parts(pointer, size.unsigned_abs()) };
        Number { limbs, negative: size < 0 }
    }

    fn magnitude(self) -> UBig {
        UBig::from_words(self.limbs)
    }

    fn value(self) -> IBig {
        IBig::from_parts(if self.negative { Sign::Negative } else { Sign::Positive }, self.magnitude())
    }

    fn small(self) -> usize {
        self.limbs.first().map_or(0, |&limb| limb as usize)
    }

    fn compare_magnitude(self, other: Self) -> Ordering {
        self.limbs.len().cmp(&other.limbs.len()).then_with(|| self.limbs.iter().rev().cmp(other.limbs.iter().rev()))
    }
}

fn size_of_result(limbs: &[u64], negative: bool) -> isize {
    let count = limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last as isize + 1);
    if negative { -count } else { count }
}

/// # Safety
/// `out` must have room for the value.
unsafe fn store(out: *mut u64, value: &IBig) -> isize {
    let (sign, limbs) = value.as_sign_words();
    // SAFETY: the caller vouches for the room, which is not the value's own.
    unsafe { out.copy_from_nonoverlapping(limbs.as_ptr(), limbs.len()) };
    size_of_result(limbs, sign == Sign::Negative)
}

/// Applies `step` limb by limb, passing its carry along. `out` is one limb longer than `long`.
#[inline(always)]
fn ripple(out: &mut [u64], long: &[u64], short: &[u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) {
    let (paired, rest) = out.split_at_mut(short.len());
    let mut carry = false;
    // Within a block of four, the carry stays in the processor's flag.
    let (blocks, _) = paired.as_chunks_mut::<4>();
    for ((block, a), b) in blocks.iter_mut().zip(long.as_chunks::<4>().0).zip(short.as_chunks::<4>().0) {
        for index in 0..4 {
            (block[index], carry) = step(a[index], b[index], carry);
        }
    }
    for index in short.len() & !3..short.len() {
        (paired[index], carry) = step(long[index], short[index], carry);
    }
    for (limb, &a) in rest.iter_mut().zip(&long[short.len()..]) {
        (*limb, carry) = step(a, 0, carry);
    }
    out[long.len()] = u64::from(carry);
}

/// `out` has room for one limb more than the longer operand.
unsafe extern "C" fn limpid_big_add(
    out: *mut u64,
    a: *const u64,
    a_size: isize,
    b: *const u64,
    b_size: isize,
) -> isize {
    // SAFETY: the library passes whole numbers, and fresh room.
    let (a, b) = unsafe { (Number::new(a, a_size), Number::new(b, b_size)) };
    let (long, short) = if a.compare_magnitude(b).is_lt() { (b, a) } else { (a, b) };
    // SAFETY: as above.
    let out = unsafe { slice::from_raw_parts_mut(out, long.limbs.len() + 1) };
    if long.negative == short.negative {
        ripple(out, long.limbs, short.limbs, u64::carrying_add);
    } else {
        ripple(out, long.limbs, short.limbs, u64::borrowing_sub);
    }
    size_of_result(out, long.negative)
}

/// `out` has room for the limbs of both operands.
unsafe extern "C" fn limpid_big_multiply(
    out: *mut u64,
    a: *const u64,
    a_size: isize,
    b: *const u64,
    b_size: isize,
) -> isize {
    // SAFETY: the library passes whole numbers, and fresh room.
    let (a, b) = unsafe { (Number::new(a, a_size), Number::new(b, b_size)) };
    let (long, short) = if a.limbs.len() < b.limbs.len() { (b.limbs, a.limbs) } else { (a.limbs, b.limbs) };
    if short.len() > FEW_LIMBS {
        // SAFETY: as above.
        return unsafe { store(out, &(a.value() * b.value())) };
    }
    // SAFETY: as above.
    let out = unsafe { slice::from_raw_parts_mut(out, long.len() + short.len()) };
    out[..long.len()].fill(0);
    for (place, factor) in short.iter().enumerate() {
        let mut carry = 0;
        for (limb, digit) in out[place..].iter_mut().zip(long) {
            (*limb, carry) = digit.carrying_mul_add(*factor, *limb, carry);
        }
        out[place + long.len()] = carry;
    }
    size_of_result(out, a.negative != b.negative)
}

/// Shifts the magnitude left, or right for a negative count, into `room` limbs.
unsafe extern "C" fn limpid_big_shift(out: *mut u64, room: usize, a: *const u64, a_size: isize, count: isize) -> isize {
    // SAFETY: the library passes a whole number, and says how much room it has made.
    let (a, out) = unsafe { (Number::new(a, a_size), slice::from_raw_parts_mut(out, room)) };
    let source = |index: isize| u128::from(*a.limbs.get(index as usize).unwrap_or(&0));
    let mut below = source(-(count >> 6) - 1);
    for (limb, index) in out.iter_mut().zip(-(count >> 6)..) {
        let own = source(index);
        *limb = ((own << 64 | below) << (count & 63) >> 64) as u64;
        below = own;
    }
    size_of_result(out, a.negative)
}

unsafe extern "C" fn limpid_big_compare(a: *const u64, a_size: isize, b: *const u64, b_size: isize) -> isize {
    // SAFETY: the library passes whole numbers.
    let (a, b) = unsafe { (Number::new(a, a_size), Number::new(b, b_size)) };
    a_size.cmp(&b_size).then_with(|| if a.negative { b.compare_magnitude(a) } else { a.compare_magnitude(b) }) as isize
}

/// Applies the operation named by a letter. The library has ruled out a zero divisor and a negative count or radicand.
unsafe extern "C" fn limpid_big_operation(
    out: *mut u64,
    a: *const u64,
    a_size: isize,
    b: *const u64,
    b_size: isize,
    letter: u8,
) -> isize {
    // SAFETY: the library passes whole numbers.
    let (a, b) = unsafe { (Number::new(a, a_size), Number::new(b, b_size)) };
    let result = match letter {
        b'/' => a.value() / b.value(),
        b'%' => a.value() % b.value(),
        b'&' => a.value() & b.value(),
        b'|' => a.value() | b.value(),
        b'x' => a.value() ^ b.value(),
        b'^' => a.value().pow(b.small()),
        b'r' => a.magnitude().sqrt().into(),
        b'g' => a.magnitude().gcd(b.magnitude()).into(),
        _ => unreachable!("the library names a known operation"),
    };
    // SAFETY: the library has made room.
    unsafe { store(out, &result) }
}

/// Replaces a positive modulus with the power of the base, for an exponent that is not negative.
unsafe extern "C" fn limpid_big_power_modulo(
    modulus: *mut u64,
    modulus_size: isize,
    base: *const u64,
    base_size: isize,
    exponent: *const u64,
    exponent_size: isize,
) -> isize {
    // SAFETY: the library passes whole numbers, which are copied before the modulus changes.
    let (divisor, base, exponent) = unsafe {
        (
            Number::new(modulus, modulus_size).magnitude(),
            Number::new(base, base_size).value(),
            Number::new(exponent, exponent_size).magnitude(),
        )
    };
    let residue = if divisor.bit(0) && !divisor.is_one() {
        MontgomeryRepr::new(divisor).reduce(base).pow(&exponent).residue()
    } else {
        ConstDivisor::new(divisor).reduce(base).pow(&exponent).residue()
    };
    // SAFETY: the residue is less than the modulus.
    unsafe { store(modulus, &residue.into()) }
}

/// Writes the digits of the magnitude in a base of up to 36, and gives their number.
unsafe extern "C" fn limpid_big_digits(out: *mut u8, room: usize, a: *const u64, a_size: isize, base: u8) -> usize {
    // SAFETY: the library passes a whole number, and says how much room it has made.
    let (a, out) = unsafe { (Number::new(a, a_size), slice::from_raw_parts_mut(out, room)) };
    let digits = a.magnitude().in_radix(base).to_string();
    out[..digits.len()].copy_from_slice(digits.as_bytes());
    digits.len()
}

/// Reads digits in a base of up to 36, and gives the size, or -1 if anything else is there.
unsafe extern "C" fn limpid_big_parse(out: *mut u64, text: *const u8, length: usize, base: u8) -> isize {
    // SAFETY: the pointer reaches the length.
    let text = unsafe { bytes(text, length) };
    let digits = str::from_utf8(text).ok().filter(|_| text.iter().all(u8::is_ascii_alphanumeric));
    match digits.and_then(|digits| UBig::from_str_radix(digits, base.into()).ok()) {
        // SAFETY: the library has made room for this many digits.
        Some(value) => unsafe { store(out, &value.into()) },
        None => -1,
    }
}
