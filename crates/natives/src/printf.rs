//! The numeric conversions of `Printf`.
//!
//! Each leaves its text in a buffer of the thread and gives the length; `limpid_take_field` copies it out.

use crate::bytes;
use crate::decimal::{Bytes, Decimal};
use std::cell::RefCell;
use std::fmt::Write;

natives!(limpid_format_float, limpid_format_integer, limpid_format_digits, limpid_take_field);

// A style has the letter of the conversion in its low byte, and these flags above.
const LEFT: i64 = 1 << 8;
const PLUS: i64 = 1 << 9;
const SPACE: i64 = 1 << 10;
const ZERO: i64 = 1 << 11;
const ALTERNATE: i64 = 1 << 12;
const NEGATIVE: i64 = 1 << 13;

thread_local! {
    static FIELD: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static DIGITS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy)]
struct Spec {
    style: i64,
    width: usize,
    precision: Option<usize>,
}

impl Spec {
    fn new(style: i64, width: usize, precision: i64, negative: bool) -> Self {
        Spec { style: if negative { style | NEGATIVE } else { style }, width, precision: precision.try_into().ok() }
    }

    fn has(self, flag: i64) -> bool {
        self.style & flag != 0
    }

    fn letter(self) -> u8 {
        (self.style as u8).to_ascii_lowercase()
    }

    /// Makes the field from a sign, a prefix, what `body` writes and padding.
    fn field(self, prefix: &str, body: impl FnOnce(&mut Vec<u8>)) -> usize {
        FIELD.with_borrow_mut(|out| {
            out.clear();
            let signs = [(NEGATIVE, b'-'), (PLUS, b'+'), (SPACE, b' ')];
            out.extend(signs.iter().find(|(flag, _)| self.has(*flag)).map(|(_, sign)| sign));
            out.extend(prefix.as_bytes());
            let start = out.len();
            body(out);
            if (self.style as u8).is_ascii_uppercase() {
                out.make_ascii_uppercase();
            }
            let padding = self.width.saturating_sub(out.len());
            let (at, filler) = match () {
                () if self.has(LEFT) => (out.len(), b' '),
                () if self.has(ZERO) => (start, b'0'),
                () => (0, b' '),
            };
            out.resize(out.len() + padding, filler);
            out[at..].rotate_right(padding);
            out.len()
        })
    }

    fn integer(mut self, digits: &[u8]) -> usize {
        if self.precision.is_some() {
            self.style &= !ZERO;
        }
        let prefix = match self.letter() {
            b'x' if self.has(ALTERNATE) => "0x",
            b'o' if self.has(ALTERNATE) => "0",
            _ => "",
        };
        self.field(prefix, |out| {
            out.resize(out.len() + self.precision.unwrap_or(0).saturating_sub(digits.len()), b'0');
            out.extend(digits);
        })
    }

    /// Lays out digits that are already rounded as the conversion asks. For `%g`, `point` chooses the notation.
    fn decimal(self, decimal: Decimal, point: i64) -> usize {
        let precision = self.precision.unwrap_or(6);
        let keep_point = self.has(ALTERNATE);
        let general = self.letter() == b'g';
        let significant = precision.max(1) as i64;
        let fixed = self.letter() == b'f' || (general && (-3..=significant).contains(&point));
        let (shown, exponent) = if fixed { (decimal, 0) } else { decimal.scientific() };
        let places = match (general, keep_point) {
            (false, _) => precision,
            (true, false) => shown.places(),
            (true, true) => (significant - if fixed { point } else { 1 }) as usize,
        };
        self.field("", |out| {
            shown.write_fixed(out, places, keep_point);
            if !fixed {
                write!(Bytes(out), "e{exponent:+03}").expect("a vector takes any text");
            }
        })
    }

    fn hexadecimal(self, magnitude: f64) -> usize {
        let subnormal = magnitude.is_subnormal();
        let bits = (if subnormal { magnitude * 2f64.powi(64) } else { magnitude }).to_bits();
        let exponent = if bits == 0 { 0 } else { (bits >> 52) as i64 - 1023 - 64 * i64::from(subnormal) };
        let mantissa = bits & ((1 << 52) - 1) | u64::from(bits != 0) << 52;
        let places = self.precision.unwrap_or(13 - mantissa.trailing_zeros().min(52) as usize / 4);
        let kept = places.min(13);
        let rounded = (mantissa as f64 / 16f64.powi(13 - kept as i32)).round_ties_even() as u64;
        let digits = format!("{rounded:0width$x}{}", "0".repeat(places - kept), width = kept + 1);
        let point = if places > 0 || self.has(ALTERNATE) { "." } else { "" };
        self.field("0x", |out| out.extend(format!("{}{point}{}p{exponent:+}", &digits[..1], &digits[1..]).bytes()))
    }
}

extern "C" fn limpid_format_float(x: f64, style: i64, width: usize, precision: i64) -> usize {
    let spec = Spec::new(style, width, precision, x.is_sign_negative() && !x.is_nan());
    if !x.is_finite() {
        let plain = Spec { style: spec.style & !ZERO & !0xff, ..spec };
        return plain.field("", |out| out.extend(if x.is_nan() { b"NaN" } else { b"Inf" }));
    }
    let count = spec.precision.unwrap_or(6);
    DIGITS.with_borrow_mut(|room| match spec.letter() {
        b'a' => spec.hexadecimal(x.abs()),
        b'f' => spec.decimal(Decimal::with_places(x.abs(), count, room), 0),
        b'e' => spec.decimal(Decimal::with_digits(x.abs(), count + 1, room), 0),
        _ => {
            // Julia chooses the notation from one digit more than it prints, so `%.3g` of 999.9 is `1000`.
            let point = Decimal::with_digits(x.abs(), count.max(1) + 1, room).point;
            spec.decimal(Decimal::with_digits(x.abs(), count, room), point)
        }
    })
}

/// Formats an integer in decimal.
extern "C" fn limpid_format_integer(n: i64, style: i64, width: usize, precision: i64) -> usize {
    Spec::new(style, width, precision, n < 0).integer(itoa::Buffer::new().format(n.unsigned_abs()).as_bytes())
}

/// Formats the digits of an integer, or of a rounded float with `point` of them before its point.
unsafe extern "C" fn limpid_format_digits(
    digits: *const u8,
    length: usize,
    point: i64,
    style: i64,
    width: usize,
    precision: i64,
) -> usize {
    // SAFETY: the pointer reaches the length.
    let digits = unsafe { bytes(digits, length) };
    let spec = Spec::new(style, width, precision, false);
    match spec.letter() {
        b'e' | b'f' | b'g' => spec.decimal(Decimal::new(digits, point), point),
        _ => spec.integer(digits),
    }
}

unsafe extern "C" fn limpid_take_field(out: *mut u8, length: usize) -> usize {
    FIELD.with_borrow(|field| {
        let length = length.min(field.len());
        // SAFETY: `out` has room for the length given, and the field has at least this many bytes.
        unsafe { out.copy_from_nonoverlapping(field.as_ptr(), length) };
        length
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn float(x: f64, letter: u8, flags: i64, width: usize, precision: i64) -> String {
        limpid_format_float(x, i64::from(letter) | flags, width, precision);
        FIELD.with_borrow(|field| field.escape_ascii().to_string())
    }

    #[test]
    fn exact_ties_round_to_even() {
        assert_eq!([0.5, 1.5, 2.5].map(|x| float(x, b'f', 0, 0, 0)), ["0", "2", "2"]);
        assert_eq!(float(0.125, b'f', 0, 0, 2), "0.12");
        assert_eq!(float(25.0, b'e', 0, 0, 0), "2e+01");
    }

    #[test]
    fn flags_place_the_padding() {
        assert_eq!([0, LEFT, ZERO].map(|flag| float(-1.5, b'f', flag, 6, 1)), ["  -1.5", "-1.5  ", "-001.5"]);
        assert_eq!(float(f64::INFINITY, b'F', ZERO | PLUS, 5, -1), " +Inf");
    }

    #[test]
    fn general_and_hexadecimal_forms() {
        let texts = [0.0, 1e-4, 1e-5, 1e5, 1e6, 1234.5678].map(|x| float(x, b'g', 0, 0, -1));
        assert_eq!(texts, ["0", "0.0001", "1e-05", "100000", "1e+06", "1234.57"]);
        assert_eq!([0.0, 5e-324, 255.5].map(|x| float(x, b'a', 0, 0, -1)), ["0x0p+0", "0x1p-1074", "0x1.ffp+7"]);
    }
}
