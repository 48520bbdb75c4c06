//! The values of number literals.

use crate::Literal;

pub(crate) enum Number {
    Literal(Literal),
    /// An integer too wide for 64 bits: the macro of `Core` that reads it, and its digits.
    Wide(&'static str, String),
}

/// Whether a minus sign before this number is a call, and not part of the literal.
pub(crate) fn is_unsigned(spelling: &str) -> bool {
    matches!(spelling.as_bytes(), [b'0', b'x' | b'o' | b'b', ..]) && !spelling.contains(['p', 'P'])
}

/// The value of a number that the lexer has accepted.
pub(crate) fn value(spelling: &str, negative: bool) -> Result<Number, &'static str> {
    if let Ok(small) = spelling.parse::<i64>() {
        return Ok(Number::Literal(Literal::Int64(if negative { -small } else { small })));
    }
    let digits = spelling.replace('_', "").replace('−', "-");
    if is_unsigned(&digits) {
        return Ok(unsigned(digits));
    }
    let signed = if negative { format!("-{digits}") } else { digits.clone() };
    let literal = if let Some(hex) = digits.strip_prefix("0x") {
        Literal::Float64(if negative { -hex_float(hex) } else { hex_float(hex) })
    } else if digits.contains('f') {
        Literal::Float32(signed.replace('f', "e").parse().map_err(|_| "invalid numeric constant")?)
    } else if digits.contains(['.', 'e', 'E']) {
        Literal::Float64(signed.parse().map_err(|_| "invalid numeric constant")?)
    } else if let Ok(value) = signed.parse() {
        Literal::Int64(value)
    } else {
        return Ok(Number::Wide(if signed.parse::<i128>().is_ok() { "@int128_str" } else { "@big_str" }, signed));
    };
    match literal {
        Literal::Float32(value) if value.is_infinite() => Err(OVERFLOW),
        Literal::Float64(value) if value.is_infinite() => Err(OVERFLOW),
        _ => Ok(Number::Literal(literal)),
    }
}

const OVERFLOW: &str = "overflow in floating point literal";

/// The narrowest unsigned type that has room for both the value and its leading zeros.
fn unsigned(spelling: String) -> Number {
    let bits_per_digit = match spelling.as_bytes()[1] {
        b'x' => 4,
        b'o' => 3,
        _ => 1,
    };
    let digits = &spelling[2..];
    let Ok(value) = u128::from_str_radix(digits, 1 << bits_per_digit) else {
        return Number::Wide("@big_str", spelling);
    };
    let written = (digits.len() - 1) * bits_per_digit + 1;
    Number::Literal(match written.max(128 - value.leading_zeros() as usize) {
        ..=8 => Literal::UInt8(value as u8),
        9..=16 => Literal::UInt16(value as u16),
        17..=32 => Literal::UInt32(value as u32),
        33..=64 => Literal::UInt64(value as u64),
        65..=128 => return Number::Wide("@uint128_str", spelling),
        _ => return Number::Wide("@big_str", spelling),
    })
}

/// The nearest `f64` to a literal such as `1.8p3`, with ties to even.
fn hex_float(spelling: &str) -> f64 {
    let (digits, exponent) = spelling.split_once(['p', 'P']).expect("a hex float has an exponent");
    let far = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let mut exponent = i64::from(exponent.parse().unwrap_or(far));
    exponent -= 4 * digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
    let mut mantissa = 0_u128;
    for digit in digits.chars().filter_map(|c| c.to_digit(16)) {
        if mantissa >> 100 == 0 {
            mantissa = mantissa << 4 | u128::from(digit);
        } else {
            // Digits this far down can only break a tie.
            mantissa |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let top = exponent + i64::from(128 - mantissa.leading_zeros());
    if mantissa == 0 || top < -1074 {
        return 0.0;
    } else if top > 1024 {
        return f64::INFINITY;
    }
    let last_place = (top - 53).max(-1074);
    let rounded = match last_place - exponent {
        dropped @ 1.. => (mantissa + (1 << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped,
        missing => mantissa << -missing,
    };
    // The leading bit carries into the exponent field, which is right for subnormals too.
    f64::from_bits((((last_place + 1074) as u64) << 52) + rounded as u64)
}
