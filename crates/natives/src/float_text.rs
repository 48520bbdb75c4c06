//! Floats to and from the text that Julia shows.

use crate::bytes;
use crate::decimal::Decimal;
use std::cell::RefCell;
use std::ffi::CString;

natives!(limpid_float_size, limpid_put_float, limpid_parse_float);

// The bits of a style. A float of any width arrives as an `f64`.
const FLOAT32: i64 = 1;
const FLOAT16: i64 = 2;
/// At most six digits.
const COMPACT: i64 = 4;
/// An `f` in place of `e`.
const F_EXPONENT: i64 = 8;
/// An `f0` after a number with no exponent.
const F_SUFFIX: i64 = 16;

/// The latest float shown, since its size is asked for just before its text.
#[derive(Default)]
struct Shown {
    key: Option<(u64, i64)>,
    text: Vec<u8>,
    room: Vec<u8>,
}

fn with_text<R>(x: f64, style: i64, take: impl FnOnce(&[u8]) -> R) -> R {
    thread_local!(static SHOWN: RefCell<Shown> = RefCell::default());
    SHOWN.with_borrow_mut(|shown| {
        let key = Some((x.to_bits(), style));
        if shown.key != key {
            shown.key = key;
            shown.text.clear();
            show(&mut shown.text, x, style, &mut shown.room);
        }
        take(&shown.text)
    })
}

extern "C" fn limpid_float_size(x: f64, style: i64) -> usize {
    with_text(x, style, <[u8]>::len)
}

unsafe extern "C" fn limpid_put_float(out: *mut u8, x: f64, style: i64) -> *mut u8 {
    // SAFETY: the library has made room for the size that `limpid_float_size` gave.
    with_text(x, style, |text| unsafe {
        out.copy_from_nonoverlapping(text.as_ptr(), text.len());
        out.add(text.len())
    })
}

fn show(out: &mut Vec<u8>, x: f64, style: i64, room: &mut Vec<u8>) {
    if x.is_nan() {
        return out.extend(b"NaN");
    }
    if x.is_sign_negative() {
        out.push(b'-');
    }
    let magnitude = x.abs();
    if magnitude.is_infinite() {
        return out.extend(b"Inf");
    }
    let mut decimal = shortest(magnitude, style, room);
    let mut hides_fraction = false;
    if style & COMPACT != 0 && decimal.digits.len() > 6 {
        decimal = Decimal::with_digits(magnitude, 6, room);
        hides_fraction = decimal.places() == 0 && (decimal.value() - magnitude).abs() > 0.05;
    }
    let widest = if style & FLOAT16 != 0 { 3 } else { 6 };
    if (-3..=widest).contains(&decimal.point) && !hides_fraction {
        decimal.write_fixed(out, decimal.places().max(1), true);
        if style & F_SUFFIX != 0 {
            out.extend(b"f0");
        }
    } else {
        let (mantissa, exponent) = decimal.scientific();
        mantissa.write_fixed(out, mantissa.places().max(1), true);
        out.push(if style & F_EXPONENT != 0 { b'f' } else { b'e' });
        out.extend(itoa::Buffer::new().format(exponent).as_bytes());
    }
}

/// The fewest digits that read back as the same float.
fn shortest(magnitude: f64, style: i64, room: &mut Vec<u8>) -> Decimal<'_> {
    if style & FLOAT16 != 0 {
        let enough = |&count: &usize| rounds_to_half(Decimal::with_digits(magnitude, count, room).value(), magnitude);
        let count = (1..5).find(enough).unwrap_or(5);
        return Decimal::with_digits(magnitude, count, room);
    }
    let mut buffer = zmij::Buffer::new();
    let text =
        if style & FLOAT32 != 0 { buffer.format_finite(magnitude as f32) } else { buffer.format_finite(magnitude) };
    room.clear();
    room.extend_from_slice(text.as_bytes());
    Decimal::read(room)
}

fn rounds_to_half(candidate: f64, half: f64) -> bool {
    let exponent = ((candidate.to_bits() >> 52) as i32 - 1023).max(-14);
    let gap = 2f64.powi(exponent - 10);
    (candidate / gap).round_ties_even() * gap == half
}

/// A NaN that no text reads as.
const UNREADABLE: f64 = f64::from_bits(0x7ff8_0000_0000_0001);

/// Reads a float of the width in `style`, between optional spaces. What overflows or underflows is unreadable.
unsafe extern "C" fn limpid_parse_float(text: *const u8, length: usize, style: i64) -> f64 {
    // SAFETY: the pointer reaches the length.
    let text = unsafe { bytes(text, length) };
    parse(text.trim_ascii(), style & FLOAT32 != 0).unwrap_or(UNREADABLE)
}

fn parse(text: &[u8], single: bool) -> Option<f64> {
    let unsigned = text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text);
    let (value, mantissa, exponent_mark) = if let [b'0', b'x' | b'X', digits @ ..] = unsigned {
        let wide = parse_hexadecimal(text)?;
        (if single { f64::from(wide as f32) } else { wide }, digits, b'p')
    } else {
        let text = str::from_utf8(text).ok()?;
        (if single { f64::from(text.parse::<f32>().ok()?) } else { text.parse().ok()? }, unsigned, b'e')
    };
    let overflowed = value.is_infinite() && !unsigned[0].is_ascii_alphabetic();
    let mut digits = mantissa.iter().take_while(|byte| byte.to_ascii_lowercase() != exponent_mark);
    let underflowed = value == 0.0 && digits.any(|byte| !b"0.".contains(byte));
    (!overflowed && !underflowed).then_some(value)
}

fn parse_hexadecimal(text: &[u8]) -> Option<f64> {
    let terminated = CString::new(text).ok()?;
    let mut end = std::ptr::null_mut();
    // SAFETY: the text ends with a zero byte, and `end` may be written.
    let value = unsafe { libc::strtod(terminated.as_ptr(), &mut end) };
    (end.addr() - terminated.as_ptr().addr() == text.len()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(x: f64, style: i64) -> String {
        with_text(x, style, |text| text.escape_ascii().to_string())
    }

    #[test]
    fn the_exponent_appears_outside_a_middle_range() {
        let texts = [0.0, -0.0, 1e-4, 1e-5, 999999.0, 1e6, 12.5, 5e-324, 1e23].map(|x| shown(x, 0));
        assert_eq!(texts, ["0.0", "-0.0", "0.0001", "1.0e-5", "999999.0", "1.0e6", "12.5", "5.0e-324", "1.0e23"]);
    }

    #[test]
    fn styles_choose_digits_and_marks() {
        assert_eq!(shown(f64::from(0.1f32), FLOAT32 | F_EXPONENT | F_SUFFIX), "0.1f0");
        assert_eq!(shown(65504.0, FLOAT16), "6.55e4");
        assert_eq!([1.0 / 3.0, 123456.789].map(|x| shown(x, COMPACT)), ["0.333333", "1.23457e5"]);
    }

    #[test]
    fn text_out_of_range_is_unreadable() {
        let values = ["0x1p4", "1e400", "1e-400", "0e5", "-inf", "1e", ""].map(|text| parse(text.as_bytes(), false));
        assert_eq!(values, [Some(16.0), None, None, Some(0.0), Some(f64::NEG_INFINITY), None, None]);
    }
}
