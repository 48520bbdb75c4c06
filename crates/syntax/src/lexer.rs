//! Reads one token at any offset, with no state. The parser reads the insides of string and character literals.

use crate::Span;
use crate::names::{canonical, continues_name, is_reserved, starts_name};
use crate::operators::{Level, ascii_operator, is_suffix, syntactic_head, takes_dot, takes_suffix, unicode_operator};
use unicode_general_category::{GeneralCategory, get_general_category};

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Keyword,
    Operator,
    Number,
    /// The opening delimiter of a string or a command.
    Quotes,
    Apostrophe,
    At,
    Comma,
    Semicolon,
    OpenParen,
    CloseParen,
    OpenSquare,
    CloseSquare,
    OpenBrace,
    CloseBrace,
    Newline,
    EndOfText,
    /// No token at all: `text` says why.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    /// The spelling; of an operator, without its dot and suffix.
    pub text: &'a str,
    pub start: u32,
    pub end: u32,
    /// The precedence of an operator, `in` and `isa` included.
    pub level: Level,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
    pub dotted: bool,
    pub suffixed: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end }
    }

    /// Whether this is the word or the plain operator `text`.
    pub fn is(&self, text: &str) -> bool {
        self.text == text && !self.dotted && !self.suffixed
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Keyword)
    }

    pub fn is_syntactic(&self) -> bool {
        self.kind == Kind::Operator
            && matches!(self.level, Level::None | Level::Assignment | Level::Or | Level::And | Level::Dot)
            && !matches!(self.text, "≔" | "≕" | "⩴")
            && syntactic_head(self.text, false).is_some()
    }

    pub fn is_type_relation(&self) -> bool {
        self.is("<:") || self.is(">:")
    }

    pub fn is_radical(&self) -> bool {
        matches!(self.text, "√" | "∛" | "∜")
    }

    pub fn is_unary(&self) -> bool {
        self.is_type_relation()
            || self.is_radical()
            || !self.suffixed && matches!(self.text, "+" | "-" | "!" | "~" | "¬" | "⋆" | "±" | "∓")
    }
}

pub(crate) const UNTERMINATED_COMMENT: &str = "unterminated multi-line comment #= ... =#";
pub(crate) const INVALID_UTF8: &str = "invalid UTF-8 sequence";

/// The character at `at`, unless the text ends there or is not UTF-8.
pub(crate) fn char_at(text: &[u8], at: usize) -> Option<char> {
    match *text.get(at)? {
        byte if byte.is_ascii() => Some(byte as char),
        _ => text[at..text.len().min(at + 4)].utf8_chunks().next()?.valid().chars().next(),
    }
}

fn slice(text: &[u8], start: usize, end: usize) -> &str {
    str::from_utf8(&text[start..end]).expect("the lexer has decoded each character of a token")
}

fn token(kind: Kind, text: &str, start: usize, end: usize) -> Token<'_> {
    let (start, end) = (start as u32, end as u32);
    Token { kind, text, start, end, level: Level::None, spaced: false, dotted: false, suffixed: false }
}

/// The first token at or after `offset`.
pub(crate) fn token_at(text: &[u8], offset: usize) -> Token<'_> {
    match skip_space(text, offset) {
        Ok(start) => Token { spaced: start > offset, ..read_token(text, start) },
        Err(invalid) => invalid,
    }
}

fn skip_space(text: &[u8], mut at: usize) -> Result<usize, Token<'static>> {
    loop {
        match text.get(at) {
            Some(b' ' | b'\t' | b'\r' | 0x0b | 0x0c) => at += 1,
            Some(b'#') => {
                let end = comment_end(text, at).ok_or(token(Kind::Invalid, UNTERMINATED_COMMENT, at, text.len()))?;
                if let Err(error) = str::from_utf8(&text[at..end]) {
                    let bad = at + error.valid_up_to();
                    return Err(token(Kind::Invalid, INVALID_UTF8, bad, bad + 1));
                }
                at = end;
            }
            Some(0xc2 | 0xe1..=0xe3 | 0xef) => match char_at(text, at) {
                Some(c) if is_wide_space(c) => at += c.len_utf8(),
                _ => return Ok(at),
            },
            _ => return Ok(at),
        }
    }
}

fn is_wide_space(c: char) -> bool {
    matches!(c, '\u{85}' | '\u{feff}') || get_general_category(c) == GeneralCategory::SpaceSeparator
}

fn comment_end(text: &[u8], start: usize) -> Option<usize> {
    if text.get(start + 1) != Some(&b'=') {
        return Some(text[start..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |length| start + length));
    }
    let (mut at, mut depth) = (start + 2, 1_usize);
    while depth > 0 {
        match text.get(at..at + 2)? {
            b"#=" => (at, depth) = (at + 2, depth + 1),
            b"=#" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

fn read_token(text: &[u8], start: usize) -> Token<'_> {
    let single = |kind, spelling| token(kind, spelling, start, start + 1);
    let rest = &text[start..];
    match rest {
        [] => token(Kind::EndOfText, "", start, start),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => read_word(text, start),
        [b'\n', ..] => single(Kind::Newline, "\n"),
        [b'(', ..] => single(Kind::OpenParen, "("),
        [b')', ..] => single(Kind::CloseParen, ")"),
        [b'[', ..] => single(Kind::OpenSquare, "["),
        [b']', ..] => single(Kind::CloseSquare, "]"),
        [b'{', ..] => single(Kind::OpenBrace, "{"),
        [b'}', ..] => single(Kind::CloseBrace, "}"),
        [b',', ..] => single(Kind::Comma, ","),
        [b';', ..] => single(Kind::Semicolon, ";"),
        [b'@', ..] => single(Kind::At, "@"),
        [b'\'', ..] => with_suffix(text, single(Kind::Apostrophe, "'")),
        [b'"', b'"', b'"', ..] => token(Kind::Quotes, "\"\"\"", start, start + 3),
        [b'`', b'`', b'`', ..] => token(Kind::Quotes, "```", start, start + 3),
        [b'"', ..] => single(Kind::Quotes, "\""),
        [b'`', ..] => single(Kind::Quotes, "`"),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => read_number(text, start),
        [b'*', b'*', ..] => token(
            Kind::Invalid,
            "use `x^y` instead of `x**y` for exponentiation, and `x...` instead of `**x` for splatting",
            start,
            start + 2,
        ),
        [b'-', b'-', ..] if rest.get(2) != Some(&b'>') => token(Kind::Invalid, "invalid operator", start, start + 2),
        _ => {
            if rest[0] == b'.'
                && let Some(operator) = read_operator(text, start + 1).filter(|operator| takes_dot(operator.text))
            {
                return Token { start: start as u32, dotted: true, ..operator };
            }
            match char_at(text, start) {
                None => single(Kind::Invalid, INVALID_UTF8),
                Some(c) if starts_name(c) => read_word(text, start),
                Some(c) => read_operator(text, start)
                    .unwrap_or_else(|| token(Kind::Invalid, why_unknown(c), start, start + c.len_utf8())),
            }
        }
    }
}

fn why_unknown(c: char) -> &'static str {
    match c {
        '“' | '”' | '‘' | '’' => {
            "unknown unicode character: a typographic quote, where Julia needs a straight one"
        }
        _ if continues_name(c) => "identifier cannot begin with this character",
        _ if matches!(get_general_category(c), GeneralCategory::Format | GeneralCategory::Control) => {
            "invisible character"
        }
        _ => "unknown unicode character",
    }
}

fn read_word(text: &[u8], start: usize) -> Token<'_> {
    let mut end = start;
    loop {
        match text.get(end) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') => end += 1,
            Some(b'!') if text.get(end + 1) != Some(&b'=') => end += 1,
            Some(0x80..) => match char_at(text, end) {
                Some(c) if continues_name(c) => end += c.len_utf8(),
                // A joiner holds the parts of an emoji together.
                Some('\u{200d}') if char_at(text, end + 3).is_some_and(is_pictograph) => end += 3,
                _ => break,
            },
            _ => break,
        }
    }
    let word = slice(text, start, end);
    let level = if matches!(word, "in" | "isa") { Level::Comparison } else { Level::None };
    Token { level, ..token(if is_reserved(word) { Kind::Keyword } else { Kind::Name }, word, start, end) }
}

fn is_pictograph(c: char) -> bool {
    get_general_category(c) == GeneralCategory::OtherSymbol
}

fn read_operator(text: &[u8], start: usize) -> Option<Token<'_>> {
    let c = char_at(text, start)?;
    let mut end = start + c.len_utf8();
    let (name, level) = if c.is_ascii() {
        let (name, level) = ascii_operator(&text[start..])?;
        end = start + name.len();
        (name, level)
    } else {
        match (canonical(c), text.get(end)) {
            (c @ ('-' | '÷' | '⊻'), Some(b'=')) => {
                end += 1;
                (if c == '-' { "-=" } else { slice(text, start, end) }, Level::Assignment)
            }
            ('-', _) => ("-", Level::Sum),
            (c, _) => (slice(text, start, end), unicode_operator(c)?),
        }
    };
    let operator = Token { level, ..token(Kind::Operator, name, start, end) };
    Some(if text.get(end) >= Some(&0x80) && takes_suffix(name, level) { with_suffix(text, operator) } else { operator })
}

fn with_suffix<'a>(text: &[u8], mut operator: Token<'a>) -> Token<'a> {
    while let Some(c) = char_at(text, operator.end as usize).filter(|&c| !c.is_ascii() && is_suffix(c)) {
        operator.end += c.len_utf8() as u32;
        operator.suffixed = true;
    }
    operator
}

fn digits_end(text: &[u8], mut at: usize, radix: u32) -> usize {
    let is_digit = |at: usize| text.get(at).is_some_and(|&byte| (byte as char).is_digit(radix));
    while is_digit(at) {
        at += if text.get(at + 1) == Some(&b'_') && is_digit(at + 2) { 2 } else { 1 };
    }
    at
}

/// The end of the exponent at `at`, if one starts there with one of `markers`.
fn exponent_end(text: &[u8], at: usize, markers: &[u8]) -> Option<usize> {
    text.get(at).filter(|marker| markers.contains(marker))?;
    let sign = char_at(text, at + 1).filter(|c| matches!(c, '+' | '-' | '−')).map_or(0, char::len_utf8);
    let digits = text[at + 1 + sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0).then_some(at + 1 + sign + digits)
}

fn read_number(text: &[u8], start: usize) -> Token<'_> {
    const INVALID: &str = "invalid numeric constant";
    let invalid = |why, end| token(Kind::Invalid, why, start, end);
    let is_point = |at: usize| text.get(at) == Some(&b'.') && text.get(at + 1) != Some(&b'.');
    let radix = match text[start..] {
        [b'0', b'x', ..] => 16,
        [b'0', b'o', ..] => 8,
        [b'0', b'b', ..] => 2,
        _ => 10,
    };
    let mut end = digits_end(text, if radix == 10 { start } else { start + 2 }, radix);
    if radix == 10 {
        if is_point(end) {
            let point = end;
            end = digits_end(text, point + 1, 10);
            if end == point + 1 && exponent_end(text, end, b"eEf").is_none() {
                if read_operator(text, end).is_some_and(|operator| takes_dot(operator.text)) {
                    return invalid(
                        "ambiguous `.` syntax; add whitespace to clarify (eg `1.+2` might be `1.0+2` or `1 .+ 2`)",
                        end,
                    );
                }
                if char_at(text, end).is_some_and(|c| starts_name(c) || "([{@`\"".contains(c)) {
                    return invalid("numeric constant cannot be implicitly multiplied because it ends with `.`", end);
                }
            }
        }
        end = exponent_end(text, end, b"eEf").unwrap_or(end);
        if is_point(end) && read_operator(text, end + 1).is_none() {
            return invalid(INVALID, end + 1);
        }
    } else {
        let has_fraction = radix == 16 && is_point(end) && read_operator(text, end + 1).is_none();
        if has_fraction {
            end = digits_end(text, end + 1, 16);
        }
        let has_digits = end > start + 2 + usize::from(has_fraction);
        match exponent_end(text, end, b"pP").filter(|_| radix == 16) {
            Some(after) if has_digits => end = after,
            None if has_fraction => return invalid("hex float literal must contain `p` or `P`", end),
            _ if !has_digits || char_at(text, end).is_some_and(|c| c.is_ascii_digit() || starts_name(c)) => {
                return invalid(INVALID, read_word(text, end).end as usize);
            }
            _ => {}
        }
    }
    token(Kind::Number, slice(text, start, end), start, end)
}
