//! A number as decimal digits, and the two ways of laying them out.

use std::fmt::Write;

/// The value `0.digits × 10^point`. The digits have no zero at either end, so zero has none.
pub(crate) struct Decimal<'a> {
    pub digits: &'a [u8],
    pub point: i64,
}

/// No `f64` has more significant digits, or more decimal places, than this.
const MOST_DIGITS: usize = 1100;

impl<'a> Decimal<'a> {
    pub fn new(mut digits: &'a [u8], mut point: i64) -> Self {
        while let [b'0', rest @ ..] = digits {
            digits = rest;
            point -= 1;
        }
        while let [rest @ .., b'0'] = digits {
            digits = rest;
        }
        Decimal { digits, point: if digits.is_empty() { 1 } else { point } }
    }

    /// Reads unsigned text such as `12.5e-3`, closing up its point in place.
    pub fn read(text: &'a mut [u8]) -> Self {
        let mark = text.iter().position(|&byte| byte == b'e').unwrap_or(text.len());
        let (mantissa, suffix) = text.split_at_mut(mark);
        let digits = suffix.iter().filter(|byte| byte.is_ascii_digit());
        let magnitude = digits.fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0'));
        let exponent = if suffix.contains(&b'-') { -magnitude } else { magnitude };
        match mantissa.iter().position(|&byte| byte == b'.') {
            Some(dot) => {
                mantissa.copy_within(..dot, 1);
                Decimal::new(&mantissa[1..], dot as i64 + exponent)
            }
            None => Decimal::new(mantissa, mark as i64 + exponent),
        }
    }

    /// A finite magnitude, rounded to `count` significant digits.
    pub fn with_digits(magnitude: f64, count: usize, room: &'a mut Vec<u8>) -> Self {
        let places = count.clamp(1, MOST_DIGITS) - 1;
        Self::formatted(format_args!("{magnitude:.places$e}"), room)
    }

    /// A finite magnitude, rounded to `count` decimal places.
    pub fn with_places(magnitude: f64, count: usize, room: &'a mut Vec<u8>) -> Self {
        let places = count.min(MOST_DIGITS);
        Self::formatted(format_args!("{magnitude:.places$}"), room)
    }

    fn formatted(text: std::fmt::Arguments, room: &'a mut Vec<u8>) -> Self {
        room.clear();
        Bytes(room).write_fmt(text).expect("a vector takes any text");
        Self::read(room)
    }

    /// The nearest `f64`.
    pub fn value(&self) -> f64 {
        format!("0.{}0e{}", self.digits.escape_ascii(), self.point).parse().expect("digits make a number")
    }

    /// The number of digits after the point.
    pub fn places(&self) -> usize {
        (self.digits.len() as i64 - self.point).max(0) as usize
    }

    /// Writes the whole part and `places` decimal places, with a point if there are any or `keep_point` is set.
    pub fn write_fixed(&self, out: &mut Vec<u8>, places: usize, keep_point: bool) {
        let digit = |index: i64| *usize::try_from(index).ok().and_then(|at| self.digits.get(at)).unwrap_or(&b'0');
        out.extend((self.point.min(1) - 1..self.point).map(digit));
        if places > 0 || keep_point {
            out.push(b'.');
        }
        out.extend((self.point..self.point + places as i64).map(digit));
    }

    /// The digits with the point after the first, and the power of ten that restores the value.
    pub fn scientific(&self) -> (Decimal<'a>, i64) {
        (Decimal { digits: self.digits, point: 1 }, self.point - 1)
    }
}

/// Lets `write!` append to bytes.
pub(crate) struct Bytes<'a>(pub &'a mut Vec<u8>);

impl Write for Bytes<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}
