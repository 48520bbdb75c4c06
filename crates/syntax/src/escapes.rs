//! Turns the text between quotes into the bytes that it stands for.

use std::ops::Range;

/// Where in the text an escape is faulty, and why.
pub(crate) type BadEscape = (Range<usize>, &'static str);

/// Appends `text` to `out`, with each escape replaced by its meaning.
pub(crate) fn unescape(text: &[u8], out: &mut Vec<u8>) -> Result<(), BadEscape> {
    let mut at = 0;
    while let Some(plain) = text[at..].iter().position(|&byte| byte == b'\\') {
        out.extend_from_slice(&text[at..at + plain]);
        let start = at + plain;
        at = start + 2;
        match text.get(start + 1).copied().unwrap_or(0) {
            b'0'..=b'7' => {
                let (value, length) = leading_digits(&text[start + 1..], 8, 3);
                at = start + 1 + length;
                out.push(u8::try_from(value).map_err(|_| (start..at, "invalid octal escape sequence"))?);
            }
            b'x' => {
                let (value, length) = leading_digits(&text[at..], 16, 2);
                if length == 0 {
                    return Err((start..at, "invalid hex escape sequence"));
                }
                at += length;
                out.push(value as u8);
            }
            letter @ (b'u' | b'U') => {
                let (value, length) = leading_digits(&text[at..], 16, if letter == b'u' { 4 } else { 8 });
                at += length;
                if length == 0 || value > 0x10ffff {
                    return Err((start..at, "invalid unicode escape sequence"));
                }
                push_code_point(value, out);
            }
            letter => out.push(match letter {
                b'n' => b'\n',
                b't' => b'\t',
                b'r' => b'\r',
                b'a' => 0x07,
                b'b' => 0x08,
                b'v' => 0x0b,
                b'f' => 0x0c,
                b'e' => 0x1b,
                b'\\' | b'\'' | b'"' | b'$' | b'`' => letter,
                _ => return Err((start..at, "invalid escape sequence")),
            }),
        }
    }
    out.extend_from_slice(&text[at..]);
    Ok(())
}

fn leading_digits(text: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = text.iter().take(most).map_while(|&byte| (byte as char).to_digit(radix));
    digits.fold((0, 0), |(value, length), digit| (value * radix + digit, length + 1))
}

fn push_code_point(code: u32, out: &mut Vec<u8>) {
    match char::from_u32(code) {
        Some(c) => out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        // Julia allows surrogates, which Rust's `char` does not.
        None => out.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
    }
}

/// Appends the text of a raw literal, where backslashes are halved only before a `quote`, the closing one included.
pub(crate) fn unescape_raw(text: &[u8], quote: u8, out: &mut Vec<u8>) {
    let mut backslashes = 0;
    for &byte in text {
        if byte == quote {
            out.truncate(out.len() - usize::div_ceil(backslashes, 2));
        }
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        out.push(byte);
    }
    out.truncate(out.len() - usize::div_ceil(backslashes, 2));
}

/// The bits of the one `Char` that `bytes` holds, which may be malformed.
pub(crate) fn single_char(bytes: &[u8]) -> Option<u32> {
    let (first, rest) = bytes.split_first()?;
    let most = if (0xc0..0xf8).contains(first) { first.leading_ones() as usize } else { 1 };
    (bytes.len() <= most && rest.iter().all(|byte| byte & 0xc0 == 0x80))
        .then(|| bytes.iter().zip([24, 16, 8, 0]).map(|(&byte, shift)| u32::from(byte) << shift).sum())
}
